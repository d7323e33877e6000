// What a camera does with the light: bloom, and the film's response.

// The step between a blur's taps, in cells, and the share of the result that is left unblurred.
override STEP_X: f32 = 0.0;
override STEP_Y: f32 = 0.0;
override UNBLURRED: f32 = 0.0;

@group(2) @binding(0) var still_picture: texture_2d<f32>;
@group(2) @binding(1) var inside_picture: texture_2d<f32>;
@group(3) @binding(0) var source: texture_2d<f32>;
@group(3) @binding(1) var source_sampler: sampler;

// The mean of the bottle's light over one cell of the bloom.
@fragment
fn shrink(at: Fragment) -> @location(0) vec4f {
    let cell = fwidth(at.uv);
    let box = stage.glass_box * globals.uv_per_pixel.xyxy;
    var sum = vec4f(0.0);
    if all(at.uv + cell > box.xy) && all(at.uv - cell < box.zw) {
        for (var tap = 0; tap < 16; tap++) {
            let offset = (vec2f(vec2i(tap % 4, tap / 4)) - 1.5) / 4.0;
            sum += textureSampleLevel(source, source_sampler, at.uv + offset * cell, 0.0) / 16.0;
        }
    }
    return sum;
}

@fragment
fn blur(at: Fragment) -> @location(0) vec4f {
    let stride = vec2f(STEP_X, STEP_Y) / vec2f(textureDimensions(source)) / (1.0 + globals.coarseness);
    var sum = vec4f(0.0);
    // On a coarse grid every second tap is enough.
    let skip = 1.0 + globals.coarseness;
    for (var tap = -4.0; tap < 4.5; tap += skip) {
        let weight = skip * hump(tap, 2.2) * (1.0 - UNBLURRED) + select(0.0, 3.9 * UNBLURRED, tap == 0.0);
        sum += vec4f(textureSampleLevel(source, source_sampler, at.uv + tap * stride, 0.0).rgb, 1.0) * weight;
    }
    return sum / sum.a;
}

// Each colour of a film fills up by itself, so bright orange goes to yellow as it does in footage.
fn film(light: vec3f) -> vec3f {
    let spilt = light + 0.006 * (light.r + light.g + light.b);
    return spilt * inverseSqrt(spilt * spilt + 0.8);
}

// The uniforms that every pixel needs ride along, as in `Fragment`.
struct Print {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) glass_box: vec4f,
}

@vertex
fn print_corner(@builtin(vertex_index) corner: u32) -> Print {
    let uv = triangle_corner(corner);
    return Print(clip_from_uv(uv), uv, stage.glass_box);
}

@fragment
fn develop(at: Print) -> @location(0) vec4f {
    let pixel = at.position.xy;
    let unmoving = textureLoad(still_picture, vec2i(pixel), 0);
    var light = unmoving.rgb;
    if all(pixel > at.glass_box.xy) && all(pixel < at.glass_box.zw) {
        light += textureLoad(inside_picture, vec2i(pixel), 0).rgb;
    }
    // With no room, the glow dies away before the window's edge could cut it off.
    let from_edge = 0.5 - abs(at.uv - 0.5);
    let bloom = mix(0.3 * saturate(12.0 * min(from_edge.x, from_edge.y)), 0.13, unmoving.a);
    let color = film(light + bloom * textureSampleLevel(source, source_sampler, at.uv, 0.0).rgb);
    let alpha = mix(brightest(color), 1.0, unmoving.a);
    return vec4f(mix(color, dither(color, pixel), unmoving.a), alpha);
}
