// A drawing's own colours.

import package::common::globals::clamped;

// The colour at `uv` of a drawing that is `plain` wherever its premultiplied `paint` is clear.
fn painted(paint: texture_2d<f32>, plain: vec3f, uv: vec2f) -> vec3f {
    let texel = textureSampleLevel(paint, clamped, uv, 0.0);
    return texel.rgb + (1.0 - texel.a) * plain;
}
