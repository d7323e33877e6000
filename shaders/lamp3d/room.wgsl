// The room: a round table before a curtain, which the lamp lights and the lens leaves out of focus.
// The curtain is always behind the lamp, and slides past as the camera goes round.

const TABLE_RADIUS = 2.9;
const CURTAIN = -3.3;
const TAU = 6.2831853;
// The curtain repeats after this length, which is one turn of the camera.
const CURTAIN_LENGTH = 21.0;
const FAIRY_LIGHTS = 20.0;

// The bottle's light on a surface, as if it all came from three points up its axis.
fn lit_by_lamp(point: vec3f, normal: vec3f) -> vec3f {
    var sum = 0.0;
    for (var source = 0; source < 3; source++) {
        let to = vec3f(0.0, 0.25 + 0.65 * f32(source), 0.0) - point;
        let square = dot(to, to) + 0.1;
        // Its sides shine outwards, and the base shades what is straight below.
        let outwards = smoothstep(0.12, 0.7, length(to.xz) * inverseSqrt(square));
        sum += max(dot(to, normal), 0.0) * inverseSqrt(square) / square * outwards * (1.0 - 0.25 * f32(source));
    }
    return lamplight() * sum;
}

fn ambient(height: f32) -> vec3f {
    return mix(stage.wall_bottom.rgb, stage.wall_top.rgb, saturate(0.3 + 0.2 * height));
}

// A string of small bulbs, each blurred to the disc of the lens's aperture.
fn fairy_lights(place: vec2f) -> vec3f {
    const GAP = CURTAIN_LENGTH / FAIRY_LIGHTS;
    var light = vec3f(0.0);
    for (var next = 0.0; next < 2.0; next += 1.0) {
        let index = floor(place.x / GAP - 0.5) + next;
        let own = index - FAIRY_LIGHTS * floor(index / FAIRY_LIGHTS);
        let chance = vec3f(scramble(vec2f(own, 1.0)), scramble(vec2f(own, 2.0)), scramble(vec2f(own, 3.0)));
        let across = (index + 0.25 + 0.5 * chance.x) * GAP;
        let swag = abs(cos(across * TAU / CURTAIN_LENGTH * 2.0));
        let distance = length(place - vec2f(across, 2.65 - 1.15 * swag + 0.3 * chance.y));
        let disc = (1.0 - smoothstep(0.125, 0.15, distance)) * (0.8 + 0.3 * smoothstep(0.07, 0.135, distance));
        light += vec3f(1.0, 0.5, 0.17) * (0.025 + 0.2 * chance.z * chance.z) * (disc + 0.1 * hump(distance, 0.3));
    }
    return light;
}

// `sharpness` is 0 for a ray so bent that the fairy lights are lost.
fn curtain(point: vec3f, sharpness: f32) -> vec3f {
    let place = vec2f(point.x + stage.turn / TAU * CURTAIN_LENGTH, point.y);
    let angle = place.x * TAU / CURTAIN_LENGTH;
    let phase = 26.0 * angle + 1.7 * sin(9.0 * angle + 0.12 * place.y) + 0.9 * sin(17.0 * angle + 2.0 - 0.2 * place.y);
    let normal = normalize(vec3f(0.55 * sin(phase), 0.0, 1.0));
    let hollow = 0.82 + 0.18 * cos(phase);
    // The table shades its foot, and the eye is drawn to the middle.
    let pool = hump(length((point.xy - vec2f(0.0, 0.7)) * vec2f(1.0, 0.9)), 3.0);
    let lamp = lit_by_lamp(point, normal) * (0.06 + 0.4 * pool) * smoothstep(-3.2, -0.2, point.y);
    return (lamp + ambient(point.y)) * hollow + sharpness * fairy_lights(place);
}

// Walnut boards. `blur` is the width of the finest detail that shows.
fn wood(place: vec2f, blur: f32) -> vec3f {
    let across = place.y + 0.16 * ripple(place * vec2f(0.45, 1.3)) + 0.03 * ripple(place * vec2f(1.7, 5.0));
    var figure = 0.0;
    for (var fineness = 3.0; fineness < 100.0; fineness *= 3.0) {
        figure += ripple(vec2f(place.x * (0.3 + 0.035 * fineness), across * fineness)) * hump(blur * fineness, 0.9);
    }
    return vec3f(0.24, 0.17, 0.11) * (1.0 + vec3f(0.2, 0.24, 0.27) * figure);
}

// The flex, which runs from the base over the edge of the table: how much of it is here, and its shadow.
fn flex(place: vec2f, blur: f32) -> vec2f {
    let run = dot(place, vec2f(0.6, -0.8));
    let aside = abs(dot(place, vec2f(0.8, 0.6)) - 0.3 * sin(2.1 * run - 0.9) - 0.1 * run * run);
    return vec2f(within(0.05 - aside, blur + 0.02), hump(aside, 0.1)) * step(0.3, run);
}

// The table's own colour at `point`, without what it mirrors.
fn table(point: vec3f, blur: f32) -> vec3f {
    let place = turned(point).xz;
    let contact = smoothstep(0.44, 0.85, length(place));
    let light = lit_by_lamp(point, vec3f(0.0, 1.0, 0.0)) * 1.15 + (3.0 * ambient(0.0) + 0.03) * (0.15 + 0.85 * contact);
    let cord = flex(place, blur);
    return light * mix(wood(place, blur) * (1.0 - 0.45 * cord.y), vec3f(0.02), cord.x);
}

// What is behind the camera and all round, as metal and glass mirror it: a window with the dusk in
// it, and a lit doorway. `blur` is in radians.
fn surroundings(direction: vec3f, blur: vec2f) -> vec3f {
    let way = turned(direction);
    // The sky is brightest at one side of the window, and a bar crosses it.
    let sky = opening(way, -1.25, vec2f(0.2, 0.42), blur) * 0.5 + opening(way, -1.38, vec2f(0.07, 0.4), blur * vec2f(2.0, 1.0));
    let window = sky * (1.0 - 0.9 * opening(way, -1.22, vec2f(0.016, 2.0), blur));
    let door = opening(way, 1.95, vec2f(0.09, 0.5), blur) * 0.35 + opening(way, 1.9, vec2f(0.04, 0.5), blur * vec2f(1.5, 1.0)) * 1.4;
    let far_side = opening(way, -2.9, vec2f(0.25, 0.3), blur) + opening(way, 0.55, vec2f(0.5, 0.5), blur + 0.4) * 0.05;
    return vec3f(0.75, 0.88, 1.15) * window + vec3f(1.3, 0.95, 0.65) * door + vec3f(0.3, 0.28, 0.3) * far_side + 1.5 * ambient(1.0) + 0.004;
}

// How much of a rectangle, at `bearing` and a little above the horizon, lies along `way`.
fn opening(way: vec3f, bearing: f32, half_size: vec2f, blur: vec2f) -> f32 {
    let aside = (fract((atan2(way.x, way.z + 1e-6) - bearing) / TAU + 0.5) - 0.5) * TAU;
    let offset = vec2f(aside, way.y - 0.22);
    let share = smoothstep(-blur, blur, offset + half_size) - smoothstep(-blur, blur, offset - half_size);
    return share.x * share.y;
}
