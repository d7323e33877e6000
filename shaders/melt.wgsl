// One moment of a melt, as one field and one picture of its paint. It stands in for shape.wgsl.

import package::common::globals::{Fragment, clamped};
import package::common::paint::painted;
import package::rust::SPAN;

const DRIPS = 7;

// src/sim/layers/shape/melt.rs describes each member. Lengths are in world units, and a pair is for
// the drawing that goes (side 0) and the one that comes (side 1).
struct Melt {
    spans: vec2f,
    sunk: vec2f,
    tops: vec2f,
    erosion: vec2f,
    shares: vec2f,
    puddle: vec2f,
    floor: f32,
    join: f32,
    span: f32,
    rim: f32,
    drips: array<vec4f, DRIPS>,
}

// The plain colour of each end, wherever its paint is clear.
struct EndColors {
    start: vec4f,
    end: vec4f,
}

@group(1) @binding(0) var<uniform> melt: Melt;
@group(1) @binding(1) var<uniform> colors: EndColors;
@group(1) @binding(2) var start_field: texture_2d<f32>;
@group(1) @binding(3) var end_field: texture_2d<f32>;
@group(1) @binding(4) var start_paint: texture_2d<f32>;
@group(1) @binding(5) var end_paint: texture_2d<f32>;

// The quadratic smooth minimum, as in `blend`, of distances alone.
fn smooth_min(a: f32, b: f32, k: f32) -> f32 {
    let h = max(1.0 - abs(a - b) / k, 0.0);
    return min(a, b) - 0.25 * k * h * h;
}

// How far the column at `x` has sunk, from 0 to 1. Columns lead or lag by two sine waves, most of
// all half way down.
fn column_sunk(side: u32, x: f32) -> f32 {
    // Frequencies are in radians across the drawing's field.
    const BROAD_HEIGHT = 0.7;
    const BROAD_FREQUENCY = 11.0;
    const BROAD_PHASE = 1.0;
    const FINE_HEIGHT = 0.2;
    const FINE_FREQUENCY = 29.0;
    const UNEVENNESS = 0.36;
    // The drawing that rises is this much more even than the one that sinks.
    const RISING_CALM = 0.5;
    let across = x / melt.spans[side];
    let broad = BROAD_HEIGHT * sin(BROAD_FREQUENCY * across + BROAD_PHASE);
    let lead = broad + FINE_HEIGHT * sin(FINE_FREQUENCY * across);
    let sunk = melt.sunk[side];
    return sunk + UNEVENNESS * sunk * (1.0 - sunk) * lead * (1.0 - RISING_CALM * f32(side));
}

// One drawing's colour and distance. Each column of it drops and is squashed at its own pace, and
// what passes the floor is gone.
fn sagging(
    field: texture_2d<f32>,
    paint: texture_2d<f32>,
    plain: vec3f,
    side: u32,
    point: vec2f,
) -> vec4f {
    // The share of its height that a column has lost once it has sunk.
    const SQUASH = 0.4;
    // The field carries on past its texture as in `sample_beyond` in goo/shape_field.wgsl.
    const BORDER = 0.498;
    const SLOPE_BEYOND = 0.9;
    // The k of the cut at the floor, as a share of that with the puddle.
    const CUT_ROUNDING = 0.3;

    // Find where this point was in the whole drawing.
    let sunk = column_sunk(side, point.x);
    let kept = 1.0 - SQUASH * sunk * sunk;
    let y = melt.floor + melt.tops[side] * sunk * sunk * sunk + (point.y - melt.floor) / kept;

    // Read the drawing there.
    let offset = vec2f(point.x, -y) / melt.spans[side];
    let inside = offset * min(1.0, BORDER / max(max(abs(offset.x), abs(offset.y)), 1e-6));
    let depth = textureSampleLevel(field, clamped, inside + 0.5, 0.0).a / SPAN;
    let outside = (SLOPE_BEYOND * distance(offset, inside) - depth) * melt.spans[side] * kept;
    let color = painted(paint, plain, inside + 0.5);

    // Cut off what is under the floor.
    let above_floor = -smooth_min(-outside, point.y - melt.floor, CUT_ROUNDING * melt.join);
    return vec4f(color, above_floor + melt.erosion[side]);
}

// A drop on a thread, which thins as it stretches and then snaps.
fn add_drip(body: f32, drip: vec4f, point: vec2f) -> f32 {
    // The thread's radius in the drop's radii, and what it loses for each unit of its length.
    const THREAD_RADIUS = 0.55;
    const THINNING = 0.13;
    // The k between the drip and the body, in radii, and the share of it between drop and thread.
    const BODY_BLEND = 1.6;
    const THREAD_BLEND = 0.6;
    let centre = drip.xz;
    let top = drip.y;
    let radius = drip.w;
    let on_thread = vec2f(centre.x, min(max(point.y, centre.y), top));
    let thread = distance(point, on_thread) - THREAD_RADIUS * radius + THINNING * (top - centre.y);
    let k = BODY_BLEND * radius + 1e-5;
    let drop = smooth_min(distance(point, centre) - radius, thread, THREAD_BLEND * k);
    return select(body, smooth_min(body, drop, k), radius > 0.0);
}

// The puddle is a capsule along the floor that thins towards its ends.
fn puddle_distance(point: vec2f) -> f32 {
    // The share of its radius that it has lost at the ends.
    const TAPER = 0.35;
    let half_width = melt.puddle.x;
    let radius = melt.puddle.y;
    let along = clamp(point.x, -half_width, half_width);
    let taper = TAPER * max(radius, 0.0) * along * along / (half_width * half_width + 1e-6);
    return distance(point, vec2f(along, melt.floor)) - radius + taper;
}

// The first two are as in `Mixed` in shape.wgsl.
struct Melted {
    @location(0) field: vec4f,
    @location(1) bound: vec4f,
    @location(2) paint: vec4f,
}

@fragment
fn melt_fields(at: Fragment) -> Melted {
    // The reciprocal of the width over which one drawing's colour gives way to the other's.
    const COLOR_SHARPNESS = 4.0;
    let point = (at.uv - 0.5) * vec2f(1.0, -1.0) * melt.span;
    var start = sagging(start_field, start_paint, colors.start.rgb, 0u, point);
    let end = sagging(end_field, end_paint, colors.end.rgb, 1u, point);
    for (var index = 0; index < DRIPS; index++) {
        start.a = add_drip(start.a, melt.drips[index], point);
    }
    let drawings = smooth_min(start.a, end.a, melt.join);
    let outside = smooth_min(drawings, puddle_distance(point), melt.join) - melt.rim;

    let share = clamp(0.5 + COLOR_SHARPNESS * (start.a - end.a), melt.shares.x, melt.shares.y);
    let color = mix(start.rgb, end.rgb, share);
    return Melted(vec4f(vec3f(outside), share), vec4f(outside), vec4f(color, 1.0));
}
