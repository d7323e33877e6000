// The morphing shape, which is the last thing blended into the goo's field.

import package::common::field::{Body, blend, median};
import package::common::globals::{FAR, clamped};
import package::common::tiles::{PROBES, plane_corners, probe_gap, probe_place};
import package::common::paint::painted;

// Whether this draw includes the shape.
override SHAPED: bool = false;
// Whether the shape may have paint, and stays readable among the goo.
override OWN_COLORS: bool = false;

struct ShapeUniform {
    // The colours at both ends of the morph, wherever their paint is clear.
    start: vec3f,
    // The side of the field, in the world.
    span: f32,
    end: vec3f,
    // Its k with the goo.
    blend: f32,
    centre: vec2f,
    // The most that its bound changes by, for each unit of distance.
    steepness: f32,
    // The width of its white rim.
    rim: f32,
}

@group(1) @binding(1) var<uniform> current_shape: ShapeUniform;
// The field and its bound are as shape.wgsl writes them.
@group(1) @binding(2) var shape_field: texture_2d<f32>;
@group(1) @binding(3) var shape_bounds: texture_2d<f32>;
@group(1) @binding(4) var start_paint: texture_2d<f32>;
@group(1) @binding(5) var end_paint: texture_2d<f32>;

// Outside the texture, walk in towards its centre and add the way back. The shape lies in that
// direction, so the field carries on with hardly a kink and no box shows.
fn sample_beyond(field: texture_2d<f32>, shape: ShapeUniform, point: vec2f) -> vec4f {
    // From the texture's centre to just inside its border, in uv.
    const BORDER = 0.498;
    // The way back is seldom straight away from the shape, so it counts for a little less.
    const SLOPE_BEYOND = 0.9;
    let offset = (point - shape.centre) * vec2f(1.0, -1.0) / shape.span;
    let inside = offset * min(1.0, BORDER / max(max(abs(offset.x), abs(offset.y)), 1e-6));
    let way_back = SLOPE_BEYOND * distance(offset, inside) * shape.span;
    return textureSampleLevel(field, clamped, inside + 0.5, 0.0) + vec4f(vec3f(way_back), 0.0);
}

// One end's part of the colour.
fn end_color(paint: texture_2d<f32>, plain: vec3f, uv: vec2f, share: f32) -> vec3f {
    if share > 0.0 {
        return painted(paint, plain, uv) * share;
    }
    return vec3f(0.0);
}

// The shape alone. A texel holds three channels of distance, and the morph's progress there.
fn shape_body(shape: ShapeUniform, point: vec2f) -> Body {
    const RIM_COLOR = vec3f(0.9);
    // The reciprocal of the width over which paint gives way to the rim, in world units.
    const RIM_SHARPNESS = 400.0;
    let texel = sample_beyond(shape_field, shape, point);
    let distance = median(texel.rgb);
    let progress = texel.a;
    var color = mix(shape.start, shape.end, progress);
    if OWN_COLORS {
        let uv = (point - shape.centre) * vec2f(1.0, -1.0) / shape.span + 0.5;
        let start = end_color(start_paint, shape.start, uv, 1.0 - progress);
        let end = end_color(end_paint, shape.end, uv, progress);
        let in_rim = saturate((distance + shape.rim) * RIM_SHARPNESS + 0.5);
        let has_rim = saturate(shape.rim * RIM_SHARPNESS);
        color = mix(start + end, RIM_COLOR, in_rim * has_rim);
    }
    return Body(distance, color, vec2f(1.0, 0.0));
}

// With its own colours the drawing lies on top of the goo, and only tints that round it.
fn blend_shape(goo: Body, shape: Body, k: f32) -> Body {
    // Goo counts as near from this many k away.
    const NEAR = 1.5;
    // How much of the drawing's tint the goo sheds.
    const GOO_KEEPS = 0.7;
    // The drawing's shadow keeps it readable on goo of its own colour. The width is in world units.
    const SHADOW_WIDTH = 0.04;
    const SHADOW_DARKNESS = 0.85;
    // The reciprocal of the width over which the drawing's colour ends, in world units.
    const OUTLINE_SHARPNESS = 250.0;
    var both = blend(goo, shape, k);
    if OWN_COLORS {
        let nearness = saturate(NEAR - goo.distance / k);
        let around = mix(both.color, goo.color, GOO_KEEPS * nearness);
        let shadow = saturate(1.0 - shape.distance / SHADOW_WIDTH) * nearness;
        let shaded = around * (1.0 - SHADOW_DARKNESS * shadow * shadow);
        both.color = mix(shaded, shape.color, saturate(1.0 - shape.distance * OUTLINE_SHARPNESS));
    }
    return both;
}

fn shape_probe(point: vec2f) -> f32 {
    return sample_beyond(shape_bounds, current_shape, point).x;
}

// A plane under the shape's distance all over a tile, by its values at the corners.
fn shape_bound(centre: vec2f, half_side: f32) -> vec4f {
    // No point is further from a probe than this many gaps: half a diagonal, rounded up.
    const FURTHEST = 0.71;
    let right = vec2f(half_side, 0.0);
    let up = right.yx;
    let slope = 0.5 * vec2f(
        shape_probe(centre + right) - shape_probe(centre - right),
        shape_probe(centre + up) - shape_probe(centre - up),
    );
    var height = FAR;
    for (var index = 0; index < PROBES * PROBES; index++) {
        let place = probe_place(index);
        height = min(height, shape_probe(centre + place * half_side) - dot(slope, place));
    }
    let texel = current_shape.span / f32(textureDimensions(shape_bounds).x);
    let dip = (FURTHEST * probe_gap() + texel) * current_shape.steepness;
    return plane_corners(height - dip, slope);
}

// Blends the shape into the goo's field, if this draw has one.
fn add_shape(body: Body, point: vec2f) -> Body {
    if SHAPED {
        return blend_shape(body, shape_body(current_shape, point), current_shape.blend);
    }
    return body;
}

// Blends the shape in as `add_shape` does, and also gives it the slope that the relief needs.
fn add_sloped_shape(body: Body, point: vec2f) -> Body {
    if SHAPED {
        var shape = shape_body(current_shape, point);
        let slope = vec2f(dpdx(shape.distance), -dpdy(shape.distance));
        // Only its direction: on the ridge of a thin stroke the differences cancel.
        shape.slope = slope * inverseSqrt(dot(slope, slope) + 1e-8);
        return blend_shape(body, shape, current_shape.blend);
    }
    return body;
}
