// The stick: three discs. docs/water.md describes them.

import package::common::domes::{Dome, dome_corner, shade_dome};
import package::common::field::{Body, blend, disc};
import package::common::lighting::Relief;

struct StickFrame {
    centre: vec2f,
    // From the centre.
    knob: vec2f,
    color: vec3f,
    radius: f32,
}

@group(1) @binding(0) var<uniform> stick: StickFrame;

@vertex
fn stick_corner(@builtin(vertex_index) vertex: u32) -> Dome {
    // In radii; it leaves room for the base to stretch.
    const REACH = 1.4;
    return dome_corner(vertex, stick.centre, vec2f(stick.radius), REACH, stick.color);
}

// The relief of a tube between two outlines: its lean passes from one's normal to the other's.
// All is in radii of the base, which is `radius` world units.
fn tube_relief(point: vec2f, knob: vec2f, rubber: Body, hole: Body, radius: f32) -> Relief {
    // On the knob's side, the middle of the base moves this share of the way to the knob.
    const MIDDLE_SHIFT = 0.45;
    // The rubber's own slope has creases inside, so it fades by this times the squared depth.
    const SLOPE_FADE = 30.0;
    let to_outer = max(-rubber.distance, 0.0) + 1e-4;
    let to_inner = max(hole.distance, 0.0) + 1e-4;
    let width = to_outer + to_inner;
    let middle = MIDDLE_SHIFT * knob * saturate(dot(point, knob));
    let radial = (point - middle) / (length(point) + to_outer);
    let outwards = mix(radial, rubber.slope, 1.0 / (1.0 + SLOPE_FADE * to_outer * to_outer));
    let lean = (outwards * to_inner - hole.slope * to_outer) / width;
    return Relief(lean, radius * to_outer * to_inner / width);
}

// The base, stretched like rubber towards the knob, which is cut out of it. Lengths are in radii.
@fragment
fn stick_pixel(at: Dome) -> @location(0) vec4f {
    const KNOB_RADIUS = 1.0 / 3.0;
    // The disc that stretches the base is this share of the way to the knob, and joins with this k.
    const PULL = 0.9;
    const RUBBER_BLEND = 0.8;
    const NO_COLOR = vec3f(0.0);
    let point = at.offset;
    let knob = stick.knob / at.radius;
    let base = disc(point, 1.0, NO_COLOR);
    let rubber = blend(base, disc(point - PULL * knob, KNOB_RADIUS, NO_COLOR), RUBBER_BLEND);
    let hole = disc(point - knob, KNOB_RADIUS, NO_COLOR);
    let relief = tube_relief(point, knob, rubber, hole, at.radius);
    return shade_dome(at, max(rubber.distance, -hole.distance), relief);
}
