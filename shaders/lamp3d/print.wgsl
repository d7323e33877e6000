// The framed print that hangs on the wall, partly behind the lamp, so that the glass has something to bend.

import package::lamp3d::camera::edge_cover;
import package::lamp3d::noise::{fractal_noise, gaussian, value_noise};

// Its middle, and half its size.
const PRINT_CENTRE = vec2f(1.0, 1.72);
const PRINT_HALF_SIZE = vec2f(0.74, 0.95);

// The albedo of the print, which is of ridges in mist. `place` is from its middle.
fn misty_ridges(place: vec2f, blur: f32) -> vec3f {
    const SKY = vec3f(0.6, 0.58, 0.54);
    const INK = vec3f(0.03, 0.035, 0.04);
    const RIDGES = 4.0;
    // The height of the furthest, and the drop to each next one.
    const HORIZON = 0.22;
    const DROP = 0.19;
    // Peaks to a unit, and their height.
    const PEAKS = 1.9;
    const PEAK_HEIGHT = 0.11;
    const PEAK_ROUGHNESS = 0.45;
    // Mist half hides the furthest ridge this far under its crest.
    const MIST_DEPTH = 0.4;

    var albedo = SKY;
    for (var ridge = 0.0; ridge < RIDGES; ridge += 1.0) {
        let peaks = fractal_noise(vec2f(place.x + ridge, ridge) * PEAKS, PEAK_ROUGHNESS, blur);
        let crest = HORIZON - DROP * ridge + PEAK_HEIGHT * peaks;
        let mist = 0.5 * saturate((crest - place.y) / MIST_DEPTH) * (1.0 - ridge / RIDGES);
        let darkness = sqrt((ridge + 0.5) / RIDGES) * (1.0 - mist);
        albedo = mix(albedo, mix(SKY, INK, darkness), edge_cover(crest - place.y, blur));
    }
    return albedo;
}

// The albedo of the wall at `place` with the print hung on it, where the `plaster` has this one.
fn hang_print(place: vec2f, plaster: vec3f, blur: f32) -> vec3f {
    const OAK = vec3f(0.09, 0.06, 0.04);
    // Patches in the oak to a unit, and how much they vary it.
    const FIGURE = 4.0;
    const FIGURE_CONTRAST = 0.3;
    const CARD = vec3f(0.74, 0.73, 0.7);
    // From the outside in: where the frame ends, and where the card does.
    const FRAME_WIDTH = 0.075;
    const CARD_WIDTH = 0.24;
    // The frame stands off the wall, and so has a soft shadow on both sides, which is this dark.
    const SHADOW_DEPTH = 0.45;
    // Its rounded edge catches the light: how far in, over what width, and how strongly.
    const BEAD = vec3f(0.016, 0.012, 2.2);

    let own = place - PRINT_CENTRE;
    let margins = PRINT_HALF_SIZE - abs(own);
    let inset = min(margins.x, margins.y);
    let shadow = 1.0 - SHADOW_DEPTH * gaussian(inset - 0.5 * FRAME_WIDTH, FRAME_WIDTH + 0.5 * blur);
    if inset < -3.0 * (FRAME_WIDTH + blur) {
        return plaster;
    }
    let bead = BEAD.z * gaussian(inset - BEAD.x, BEAD.y + 0.5 * blur) * BEAD.y / (BEAD.y + 0.5 * blur);
    let oak = OAK * (1.0 + bead) * (1.0 + FIGURE_CONTRAST * value_noise(own * FIGURE));
    let mounted = mix(CARD * shadow, misty_ridges(own, blur), edge_cover(inset - CARD_WIDTH, blur));
    return mix(plaster * shadow, mix(oak, mounted, edge_cover(inset - FRAME_WIDTH, blur)), edge_cover(inset, blur));
}
