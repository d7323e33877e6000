// Signed distance fields with colour, and how two of them blend.

import package::common::globals::{Edge, FAR, globals};

// What a layer yields at a point. The distance is negative inside.
struct Body {
    distance: f32,
    color: vec3f,
    // The distance's gradient. Only the relief reads it; elsewhere the compiler drops it.
    slope: vec2f,
}

const NOTHING = Body(FAR, vec3f(0.0), vec2f(0.0));

// A disc, seen from `offset` away from its centre.
fn disc(offset: vec2f, radius: f32, color: vec3f) -> Body {
    let from_centre = length(offset);
    let slope = select(vec2f(1.0, 0.0), offset / from_centre, from_centre > 1e-6);
    return Body(from_centre - radius, color, slope);
}

// Inigo Quilez's quadratic smooth minimum, for k > 0. Colours mix over the same span as shapes.
//   h = max(k - |a - b|, 0) / k
//   d = min(a, b) - h^2 k / 4
fn blend(a: Body, b: Body, k: f32) -> Body {
    // From -1 where `a` alone counts to 1 where `b` does.
    let side = clamp((a.distance - b.distance) / k, -1.0, 1.0);
    let h = 1.0 - abs(side);
    // A smoothstep from -1 to 1. With a fused multiply-add it can come to -3e-8, and a colour
    // below 0 has no square root.
    let share = saturate(0.5 + side * (0.75 - 0.25 * side * side));
    return Body(
        min(a.distance, b.distance) - h * h * k * 0.25,
        a.color + (b.color - a.color) * share,
        mix(a.slope, b.slope, 0.5 + 0.5 * side),
    );
}

// The shortest form of `offset` on the picture's torus. (`%` would keep the dividend's sign.)
fn wrap(offset: vec2f) -> vec2f {
    return offset - globals.extent * floor(offset * globals.inverse_extent + 0.5);
}

// How far outside its edge a body can touch a pixel.
fn edge_reach() -> f32 {
    return globals.inflate + 0.5 * max(globals.softness, globals.pixel);
}

// The share of this pixel that a body covers. Call it outside branches: it takes derivatives.
fn coverage(distance: f32, edge: Edge) -> f32 {
    const SHALLOWEST_SLOPE = 0.25;
    // A blended field is shallower in necks, so measure its slope to keep edges one pixel wide.
    let slope = length(vec2f(dpdx(distance), dpdy(distance)));
    let width = max(edge.softness, clamp(slope, SHALLOWEST_SLOPE * edge.pixel, edge.pixel));
    let t = saturate(0.5 - (distance - edge.inflate) / width);
    return select(t, t * t * (3.0 - 2.0 * t), edge.softness > 0.0);
}

// The distance in a multi-channel signed distance field (MSDF).
fn median(v: vec3f) -> f32 {
    return max(min(v.x, v.y), min(max(v.x, v.y), v.z));
}
