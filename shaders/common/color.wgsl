// Colour arithmetic. Everything is linear light until the target encodes it.

fn brightest(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

// Three 10-bit square roots; see `pack_color` in src/sim/layers/goo/frame.rs.
fn unpack_color(packed: u32) -> vec3f {
    let root = vec3f(vec3i(vec3u(packed, packed >> 10u, packed >> 20u) & vec3u(1023u)));
    return root * root * (1.0 / (1023.0 * 1023.0));
}

// Leaves all but bright colours alone. Above the knee all channels are scaled alike, which keeps
// hue and saturation, and only light well past white bleaches.
fn tone_map(color: vec3f) -> vec3f {
    const KNEE = 0.7;
    const ROOM = 1.0 - KNEE;
    let peak = max(brightest(color), KNEE);
    let shown = 1.0 - ROOM * ROOM / (peak - KNEE + ROOM);
    let excess = peak - shown;
    let bleach = excess * excess / (excess * excess + 9.0);
    return mix(color * (shown / peak), vec3f(shown), bleach);
}

// Noise of just under one 8-bit sRGB step, so that gradients do not band. It is to be added to the
// square root of the light, which is close to sRGB. This is Jorge Jimenez's interleaved gradient noise.
fn grain(pixel: vec2f) -> f32 {
    return (fract(52.9829189 * fract(dot(pixel, vec2f(0.06711056, 0.00583715)))) - 0.5) * (0.95 / 255.0);
}

fn dither(color: vec3f, pixel: vec2f) -> vec3f {
    return color + sqrt(abs(color) + 0.001) * (2.0 * grain(pixel));
}

fn srgb_from_linear(color: vec3f) -> vec3f {
    let curve = 1.055 * pow(max(color, vec3f(1e-6)), vec3f(1.0 / 2.4)) - 0.055;
    return select(curve, color * 12.92, color <= vec3f(0.0031308));
}

fn linear_from_srgb(color: vec3f) -> vec3f {
    let curve = pow((color + 0.055) / 1.055, vec3f(2.4));
    return select(curve, color / 12.92, color <= vec3f(0.04045));
}
