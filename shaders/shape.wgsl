// One moment of a morph: two shapes' fields mixed into one, so that a pixel needs only one tap.

import package::common::field::median;
import package::common::globals::{Fragment, clamped};
import package::rust::SPAN;

struct Morph {
    // How far each end's edge is eaten away.
    erosion: vec2f,
    // The longer side of the painted area, in the world.
    size: f32,
    // Past 1 it overshoots.
    progress: f32,
    // How long the last part waits for the first; below 0 if there is no timing map.
    @size(16) spread: f32,
}

@group(1) @binding(0) var<uniform> morph: Morph;
// Distances inwards, as shares of `size`: three channels for sharp corners, then the true one.
@group(1) @binding(1) var start_field: texture_2d<f32>;
@group(1) @binding(2) var end_field: texture_2d<f32>;
@group(1) @binding(3) var timing_map: texture_2d<f32>;

// A field's three channels, outwards and in the world. They are exact only near the edge; beyond
// that the true distance takes over.
fn channels(field: texture_2d<f32>, at: Fragment, erosion: f32) -> vec3f {
    // The channels hold for this many texels, and then fade to the true distance over as many.
    const EXACT_TEXELS = 1.5;
    let texel = textureSampleLevel(field, clamped, at.uv, 0.0);
    let texel_width = SPAN / f32(textureDimensions(field).x);
    let beyond = saturate(abs(texel.a) / (EXACT_TEXELS * texel_width) - 1.0);
    return erosion - morph.size * mix(texel.rgb, texel.aaa, beyond);
}

struct Mixed {
    // Three channels whose median is the distance, and how far along this part is.
    @location(0) field: vec4f,
    // Never above that distance, and free of the timing map's steps, so that tiles can be culled.
    @location(1) bound: vec4f,
}

@fragment
fn mix_fields(at: Fragment) -> Mixed {
    let is_timed = morph.spread >= 0.0 && morph.progress > 0.0 && morph.progress < 1.0;
    // Every part is at 0 when the whole is, and at 1 when the whole is.
    let wait = textureSampleLevel(timing_map, clamped, at.uv, 0.0).x * morph.spread;
    let timed_progress = smoothstep(0.0, 1.0, morph.progress * (1.0 + morph.spread) - wait);
    let progress = select(morph.progress, timed_progress, is_timed);

    let start = channels(start_field, at, morph.erosion.x);
    let end = channels(end_field, at, morph.erosion.y);
    let ends = vec2f(median(start), median(end));
    let distance = mix(ends.x, ends.y, progress);
    // Two shapes' channels cannot be mixed, so each gives up its sharp corners by half way.
    let start_corners = (start - ends.x) * saturate(1.0 - 2.0 * progress);
    let end_corners = (end - ends.y) * saturate(2.0 * progress - 1.0);
    let corners = start_corners + end_corners;
    let bound = select(distance, min(ends.x, ends.y), is_timed);
    return Mixed(vec4f(distance + corners, saturate(progress)), vec4f(bound));
}
