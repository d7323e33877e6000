// What a camera does with the light: bloom, and the sensor's response.

import package::common::color::brightest;
import package::common::globals::{Fragment, fragment_at, globals};
import package::common::tiles::quad_corner;
import package::lamp3d::camera::region_corner;
import package::lamp3d::noise::gaussian;
import package::rust::CROSSTALK;

// The step between a blur's taps, in cells, and the share of the result that is left unblurred.
override STEP_X: f32 = 0.0;
override STEP_Y: f32 = 0.0;
override UNBLURRED: f32 = 0.0;

// The share of the glass's light that blooms.
const BLOOM = 0.055;

@group(3) @binding(0) var source: texture_2d<f32>;
@group(3) @binding(1) var source_sampler: sampler;
@group(3) @binding(2) var inside_picture: texture_2d<f32>;

// The region's place in the bloom. The `uv` is the region's own.
@vertex
fn shrink_corner(@builtin(vertex_index) vertex: u32) -> Fragment {
    var corner = fragment_at(region_corner(vertex) * globals.uv_per_pixel);
    corner.uv = quad_corner(vertex);
    return corner;
}

// The mean of the glass's light over one cell of the bloom.
@fragment
fn shrink(at: Fragment) -> @location(0) vec4f {
    const SIDE = 4;
    // The pool is so much brighter than the rest that it would fog the whole picture.
    const BRIGHTEST = 5.0;
    let cell = fwidth(at.uv);
    var sum = vec3f(0.0);
    for (var tap = 0; tap < SIDE * SIDE; tap++) {
        let offset = (vec2f(vec2i(tap % SIDE, tap / SIDE)) + 0.5) / SIDE - 0.5;
        let glass = textureSampleLevel(source, source_sampler, at.uv + offset * cell, 0.0);
        sum += glass.rgb * glass.a / (1.0 + brightest(glass.rgb) / BRIGHTEST);
    }
    return vec4f(sum / (SIDE * SIDE), 1.0);
}

@fragment
fn blur(at: Fragment) -> @location(0) vec4f {
    // Taps to each side, the Gaussian's width in taps, and the sum of its weights.
    const REACH = 4.0;
    const WIDTH = 2.2;
    const TOTAL = 3.9;
    // On a coarse grid every second tap is enough.
    let skip = 1.0 + globals.coarseness;
    let stride = vec2f(STEP_X, STEP_Y) / vec2f(textureDimensions(source)) / skip;
    var sum = vec4f(0.0);
    for (var tap = -REACH; tap < REACH + 0.5; tap += skip) {
        let weight = skip * gaussian(tap, WIDTH) * (1.0 - UNBLURRED) + select(0.0, TOTAL * UNBLURRED, tap == 0.0);
        sum += vec4f(textureSampleLevel(source, source_sampler, at.uv + tap * stride, 0.0).rgb, 1.0) * weight;
    }
    return sum / sum.a;
}

// The tone map. Each colour of a sensor fills up by itself, so bright orange goes to yellow, as it does
// in footage. Each also takes a little of the others' light, so the very brightest goes to white.
fn expose(radiance: vec3f) -> vec3f {
    // Past this total, a full cell spills over into the others, green ones first.
    const FULL = 3.2;
    const SPILL = vec3f(0.05, 0.06, 0.018);
    let total = radiance.r + radiance.g + radiance.b;
    let caught = radiance + CROSSTALK * total + SPILL * max(total - FULL, 0.0);
    let squared = caught * caught;
    return caught * inverseSqrt(sqrt(1.0 + squared * squared));
}
