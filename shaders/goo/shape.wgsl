// The morphing shape, which is the last thing blended into the goo's field.

// Whether this draw includes the shape.
override SHAPED: bool = false;
// Whether it has a timing map.
override TIMED: bool = false;

struct Morph {
    // Each end's colour, and how far its edge is eaten away.
    start: vec4f,
    end: vec4f,
    centre: vec2f,
    // The longer side of the painted area, and of the whole field, in the world.
    size: f32,
    span: f32,
    // Past 1 it overshoots.
    progress: f32,
    spread: f32,
    blend: f32,
}

@group(1) @binding(1) var<uniform> current_morph: Morph;
// Distances inwards, as shares of `size`: three channels for sharp corners, then the true one.
@group(1) @binding(2) var start_field: texture_2d<f32>;
@group(1) @binding(3) var end_field: texture_2d<f32>;
@group(1) @binding(4) var timing_map: texture_2d<f32>;
@group(1) @binding(5) var field_sampler: sampler;

// One texel, as a share of the painted area's side.
const SHAPE_TEXEL = 1.0 / 200.0;

fn median(v: vec3f) -> f32 {
    return max(min(v.x, v.y), min(max(v.x, v.y), v.z));
}

// The median is exact only near the edge; beyond that the true distance takes over.
fn decode(texel: vec4f) -> f32 {
    return -mix(median(texel.rgb), texel.a, saturate(abs(texel.a) / (1.5 * SHAPE_TEXEL) - 1.0));
}

fn shape_uv(morph: Morph, point: vec2f) -> vec2f {
    return (point - morph.centre) * vec2f(1.0, -1.0) / morph.span + 0.5;
}

// The distances to both ends of the morph.
fn end_distances(morph: Morph, uv: vec2f) -> vec2f {
    // Outside the texture, walk in towards its centre and add the way back. The shape lies in
    // that direction, so the field carries on with hardly a kink and no box shows.
    let offset = uv - 0.5;
    let inside = offset * min(1.0, 0.498 / max(max(abs(offset.x), abs(offset.y)), 1e-6));
    let ends = vec2f(
        decode(textureSampleLevel(start_field, field_sampler, inside + 0.5, 0.0)),
        decode(textureSampleLevel(end_field, field_sampler, inside + 0.5, 0.0)),
    );
    return ends * morph.size + 0.9 * distance(offset, inside) * morph.span + vec2f(morph.start.w, morph.end.w);
}

fn shape_body(morph: Morph, uv: vec2f) -> Body {
    var progress = morph.progress;
    if TIMED {
        // Every part is at 0 when the whole is, and at 1 when the whole is.
        let wait = textureSampleLevel(timing_map, field_sampler, uv, 0.0).x * morph.spread;
        let own = smoothstep(0.0, 1.0, progress * (1.0 + morph.spread) - wait);
        progress = own + max(progress - 1.0, 0.0);
    }
    let ends = end_distances(morph, uv);
    let color = mix(morph.start.rgb, morph.end.rgb, saturate(progress));
    return Body(mix(ends.x, ends.y, progress), color, vec2f(1.0, 0.0));
}

// The least that the shape's distance can be within `radius` of `point`, whatever the timing map.
fn shape_bound(point: vec2f, radius: f32) -> f32 {
    let morph = current_morph;
    let ends = end_distances(morph, shape_uv(morph, point));
    let progress = morph.progress;
    var least = mix(ends.x, ends.y, progress);
    if TIMED && progress > 0.0 && progress < 1.0 {
        least = min(ends.x, ends.y);
    }
    return least - 1.3 * (radius + SHAPE_TEXEL * morph.size) * max(2.0 * progress - 1.0, 1.0);
}

fn add_shape(body: Body, point: vec2f) -> Body {
    if SHAPED {
        return blend(body, shape_body(current_morph, shape_uv(current_morph, point)), current_morph.blend);
    }
    return body;
}

// The same with its slope, for the relief.
fn add_sloped_shape(body: Body, point: vec2f) -> Body {
    if SHAPED {
        var shape = shape_body(current_morph, shape_uv(current_morph, point));
        let slope = vec2f(dpdx(shape.distance), -dpdy(shape.distance));
        // Only its direction: on the ridge of a thin stroke the differences cancel.
        shape.slope = slope * inverseSqrt(dot(slope, slope) + 1e-8);
        return blend(body, shape, current_morph.blend);
    }
    return body;
}
