// One glyph of some words or of a clock: a rounded stroke of goo, in a halo that sets it off.

import package::common::field::{Body, median};
import package::common::globals::{Fragment, clamped, crisp_edge, fragment_at, globals, uv_from_world, world_from_uv};
import package::common::lighting::{Relief, shade};
import package::common::paint::painted;
import package::common::tiles::quad_corner;

struct GlyphUniform {
    color: vec3f,
    // The side of its field, in the world.
    span: f32,
    // Premultiplied. A glyph with none is flat, and so has no light either.
    halo: vec4f,
    centre: vec2f,
    // Half the width and height of its quad.
    reach: vec2f,
    // Turns the field's values into distances in the world, which are negative inside.
    distance_scale: f32,
    // Half the width of its strokes, and how far its edge is moved outwards.
    stroke: f32,
    plumpness: f32,
    halo_width: f32,
}

@group(1) @binding(0) var<uniform> glyph: GlyphUniform;
@group(1) @binding(1) var glyph_field: texture_2d<f32>;
@group(1) @binding(2) var glyph_paint: texture_2d<f32>;

@vertex
fn glyph_corner(@builtin(vertex_index) vertex: u32) -> Fragment {
    let point = glyph.centre + (2.0 * quad_corner(vertex) - 1.0) * glyph.reach;
    var at = fragment_at(uv_from_world(point));
    at.edge = crisp_edge(globals.pixel);
    return at;
}

fn glyph_uv(point: vec2f) -> vec2f {
    return (point - glyph.centre) * vec2f(1.0, -1.0) / glyph.span + 0.5;
}

fn glyph_distance(point: vec2f) -> f32 {
    let texel = textureSampleLevel(glyph_field, clamped, glyph_uv(point), 0.0);
    return median(texel.rgb) * glyph.distance_scale - glyph.plumpness;
}

// Strokes are all about as wide, so they need no solved relief. A difference across half a stroke to
// each side falls evenly from 1 at the outline to 0 on the ridge, as the lean of a cylinder does.
fn stroke_relief(point: vec2f, distance: f32) -> Relief {
    var lean = vec2f(0.0);
    for (var turn = 0u; turn < 4u; turn++) {
        // The sum of four directions, an eighth of a turn apart, counts each axis twice.
        let angle = radians(45.0) * f32(turn);
        let step = vec2f(cos(angle), sin(angle));
        let reach = glyph.stroke * step;
        lean += step * (glyph_distance(point + reach) - glyph_distance(point - reach));
    }
    lean /= 4.0 * glyph.stroke;
    return Relief(lean / max(length(lean), 1.0), max(-distance, 0.0));
}

@fragment
fn glyph_pixel(at: Fragment) -> @location(0) vec4f {
    // The share of its plain colour that it keeps however it is lit, so that no stroke is lost in shade.
    const UNLIT_SHARE = 0.4;
    let point = world_from_uv(at.uv);
    let distance = glyph_distance(point);
    let color = painted(glyph_paint, glyph.color, glyph_uv(point));
    let lit = shade(Body(distance, color, vec2f(0.0)), stroke_relief(point, distance), at);
    let body = mix(lit, vec4f(color, 1.0) * lit.a, max(UNLIT_SHARE, f32(glyph.halo.a == 0.0)));
    let nearness = 1.0 - smoothstep(0.0, 1.0, distance / glyph.halo_width);
    return body + glyph.halo * nearness * (1.0 - body.a);
}
