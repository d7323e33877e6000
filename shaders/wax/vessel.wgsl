// The classic lamp round the wax. In its own units the glass stands on y = 0 and is 2 high.

import package::common::color::dither;
import package::common::field::{Body, coverage};
import package::common::globals::{
    Fragment, crisp_edge, fragment_at, globals, unpack_edge, uv_from_world, world_from_uv,
};
import package::common::lighting::{Relief, shade};
import package::common::tiles::quad_corner;

struct Lamp {
    // The grid's lower left corner and size in the world.
    origin: vec2f,
    extent: vec2f,
    // The colour of the bulb's light in the liquid.
    bulb: vec3f,
    // World units per unit of the vessel.
    scale: f32,
    // Half the glass's width at its foot, its belly and its neck, and the belly's height.
    glass: vec4f,
    // The height of the base, the glass and the cap.
    heights: vec3f,
    // The side of one cell of the simulation, in the world.
    cell: f32,
    // The liquid's own colour, and 1 if it has one.
    liquid: vec4f,
}

@group(1) @binding(0) var<uniform> lamp: Lamp;

fn vessel_from_world(point: vec2f) -> vec2f {
    return vec2f(point.x, point.y - lamp.origin.y) / lamp.scale;
}

// Half the width of the whole lamp, and how fast that grows with height. The glass's two cones
// run on into the base and the cap; the base then flares out to its foot.
fn silhouette(y: f32) -> vec2f {
    // Half the base's width on the table, and what it loses for each unit of height.
    const FOOT_RADIUS = 0.58;
    const FOOT_FLARE = 0.62;
    let belly_radius = lamp.glass.y;
    let belly_height = lamp.glass.w;
    let widening = (belly_radius - lamp.glass.x) / belly_height;
    let narrowing = (lamp.glass.z - belly_radius) / (lamp.heights.y - belly_height);
    let slope = select(narrowing, widening, y < belly_height);
    let cones = vec2f(belly_radius + slope * (y - belly_height), slope);
    let foot = vec2f(FOOT_RADIUS - FOOT_FLARE * (y + lamp.heights.x), -FOOT_FLARE);
    return select(cones, foot, foot.x > cones.x);
}

// The signed distance to the inside of the glass, in the vessel's units.
fn glass_distance(point: vec2f) -> f32 {
    // It runs a little way into the metal, so that wax does not show an edge along the floor.
    const INTO_METAL = 0.08;
    let ends = abs(point.y - 0.5 * lamp.heights.y) - 0.5 * lamp.heights.y - INTO_METAL;
    return max(abs(point.x) - silhouette(point.y).x, ends);
}

// A trapezoid round one of the lamp's five straight parts, counted from its foot. Parts meet
// exactly, so that nothing is blended twice.
@vertex
fn vessel_part(@builtin(vertex_index) vertex: u32) -> Fragment {
    const MARGIN_PIXELS = 3.0;
    // How far down the base its waist is, as a share of its height.
    const WAIST = 0.46;
    let corner = quad_corner(vertex % 6u);
    let margin = MARGIN_PIXELS * globals.pixel / lamp.scale;
    let top = lamp.heights.y + lamp.heights.z + margin;
    // The heights of the six joints. The metal's parts reach a little into the glass, for their
    // anti-aliased edges.
    let lower = vec3f(-lamp.heights.x - margin, -WAIST * lamp.heights.x, margin);
    let upper = vec3f(lamp.glass.w, lamp.heights.y - margin, top);
    let joint = vertex / 6u + u32(corner.y);
    let y = select(lower, upper, joint >= 3u)[joint % 3u];
    let x = (2.0 * corner.x - 1.0) * (silhouette(y).x + margin);
    return fragment_at(uv_from_world(vec2f(x, y) * lamp.scale + vec2f(0.0, lamp.origin.y)));
}

// A point of a solid of revolution, seen from the side.
struct VesselPoint {
    point: vec2f,
    // From -1 at its left edge to 1 at its right.
    across: f32,
    // How fast its radius grows with height.
    slope: f32,
    // To the lamp's outline, in the vessel's units.
    distance: f32,
}

fn vessel_point(at: Fragment) -> VesselPoint {
    let point = vessel_from_world(world_from_uv(at.uv));
    let width = silhouette(point.y);
    let ends = max(-lamp.heights.x - point.y, point.y - lamp.heights.y - lamp.heights.z);
    let across = clamp(point.x / width.x, -1.0, 1.0);
    return VesselPoint(point, across, width.y, max(abs(point.x) - width.x, ends));
}

// The lamp keeps its shape whatever `inflate` and `softness` do to the wax.
fn with_crisp_edge(at: Fragment) -> Fragment {
    return Fragment(at.position, at.uv, crisp_edge(unpack_edge(at.edge).pixel));
}

// The share of this pixel that the lamp covers.
fn vessel_coverage(here: VesselPoint, at: Fragment) -> f32 {
    return coverage(here.distance * lamp.scale, unpack_edge(with_crisp_edge(at).edge));
}

// Behind the wax: the liquid, lit by the bulb.
@fragment
fn liquid(at: Fragment) -> @location(0) vec4f {
    // Under 1, so that the liquid keeps some thickness at the sides.
    const ROUNDNESS = 0.9;
    const AMBIENT = 0.1;
    const BULB_LIGHT = 0.55;
    // Per unit of height.
    const ABSORPTION = 1.5;
    const DEFAULT_COLOR = vec3f(0.35, 0.03, 0.6);
    const CHOSEN_COLOR_GAIN = 1.4;
    // The liquid's own colour takes over from the bulb's with height, and sooner if it was chosen.
    const OWN_AT_FLOOR = 0.55;
    const OWN_PER_HEIGHT = 0.3;
    const OPACITY = 0.45;
    let here = vessel_point(at);
    let is_chosen = lamp.liquid.a;
    let thickness = sqrt(1.0 - ROUNDNESS * here.across * here.across);
    let light = AMBIENT + BULB_LIGHT * exp(-ABSORPTION * max(here.point.y, 0.0));
    let own = mix(DEFAULT_COLOR, CHOSEN_COLOR_GAIN * lamp.liquid.rgb, is_chosen);
    let own_share = saturate(OWN_AT_FLOOR + OWN_PER_HEIGHT * (here.point.y + is_chosen));
    let tint = mix(lamp.bulb * lamp.bulb, own, own_share);
    let color = dither(tint * light * thickness, at.position.xy);
    return vec4f(color, OPACITY) * vessel_coverage(here, at);
}

// An upright band of light: 1 within `core` of `middle`, fading to 0 at `reach`. (A smoothstep that
// runs downwards is undefined.)
fn band(across: f32, middle: f32, core: f32, reach: f32) -> f32 {
    return 1.0 - smoothstep(core, reach, abs(across - middle));
}

// What the glass mirrors: a streak on each side, and a Fresnel rim. It is premultiplied.
fn reflections(here: VesselPoint, at: Fragment) -> vec4f {
    // The streaks' places and widths are in radii, as `across` is.
    const LEFT_MIDDLE = -0.62;
    const LEFT_CORE = 0.02;
    const LEFT_REACH = 0.1;
    const RIGHT_MIDDLE = 0.8;
    const RIGHT_REACH = 0.05;
    const RIGHT_SHARE = 0.3;
    const STREAK_BRIGHTNESS = 0.13;
    // The streaks fade in from the floor of the glass up to this height.
    const STREAK_START = 0.5;
    const RIM_BRIGHTNESS = 0.3;
    const COLOR = vec4f(0.9, 0.85, 1.0, 1.0);
    let left = band(here.across, LEFT_MIDDLE, LEFT_CORE, LEFT_REACH);
    let right = RIGHT_SHARE * band(here.across, RIGHT_MIDDLE, 0.0, RIGHT_REACH);
    let streaks = STREAK_BRIGHTNESS * (left + right) * smoothstep(0.0, STREAK_START, here.point.y);
    let grazing = 1.0 - sqrt(1.0 - here.across * here.across);
    let rim = RIM_BRIGHTNESS * grazing * grazing * grazing;
    return COLOR * (streaks + rim) * vessel_coverage(here, at);
}

// In front of the wax: the glass's reflections.
@fragment
fn glass(at: Fragment) -> @location(0) vec4f {
    return reflections(vessel_point(at), at);
}

// Brushed round its axis, the metal smears the lights into upright bands.
fn brushed_light(across: f32) -> f32 {
    const AMBIENT = 0.05;
    // The bands' places and widths are in radii, as `across` is.
    const KEY_BRIGHTNESS = 0.5;
    const KEY_MIDDLE = -0.5;
    const KEY_REACH = 0.55;
    const FILL_BRIGHTNESS = 0.16;
    const FILL_MIDDLE = 0.72;
    const FILL_REACH = 0.35;
    let key = KEY_BRIGHTNESS * band(across, KEY_MIDDLE, 0.0, KEY_REACH);
    let fill = FILL_BRIGHTNESS * band(across, FILL_MIDDLE, 0.0, FILL_REACH);
    return AMBIENT + key + fill;
}

// The colour of the metal. `facing` is 1 down its middle and 0 at its sides, and `within_glass` is
// minus the distance above or below the glass.
fn metal_color(here: VesselPoint, facing: f32, within_glass: f32) -> vec3f {
    const METAL = vec3f(0.62, 0.58, 0.72);
    // Parts that face upwards are brighter, by this much for each unit of slope.
    const TOP_LIGHT = 0.6;
    // The bulb's light spills from the glass, and dies away at this rate per unit of height.
    const SPILL = 0.25;
    const SPILL_FALLOFF = 9.0;
    const AT_THE_SIDES = 0.35;
    const FACING_GAIN = 0.65;
    let lit = METAL * brushed_light(here.across) * (1.0 - TOP_LIGHT * here.slope);
    let spill = lamp.bulb * SPILL * exp(SPILL_FALLOFF * min(within_glass, 0.0));
    return (lit + spill) * (AT_THE_SIDES + FACING_GAIN * facing);
}

// The base and the cap, and the last of the glass beside them.
@fragment
fn shell(at: Fragment) -> @location(0) vec4f {
    // How thick the shared lighting takes the metal to be, in world units.
    const DEPTH = 0.1;
    let here = vessel_point(at);
    let facing = sqrt(1.0 - here.across * here.across);
    // Negative above and below the glass, where the metal is.
    let within_glass = 0.5 * lamp.heights.y - abs(here.point.y - 0.5 * lamp.heights.y);
    let color = metal_color(here, facing, within_glass);
    let body = Body(max(here.distance, within_glass) * lamp.scale, color, vec2f(0.0));
    let normal = normalize(vec3f(here.across, -here.slope * facing, facing));
    let metal = shade(body, Relief(normal.xy, DEPTH), with_crisp_edge(at));
    return metal + reflections(here, at) * (1.0 - metal.a);
}
