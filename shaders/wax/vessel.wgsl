// The classic lamp round the wax. In its own units the glass stands on y = 0 and is 2 high.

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
    let widening = (lamp.glass.y - lamp.glass.x) / lamp.glass.w;
    let narrowing = (lamp.glass.z - lamp.glass.y) / (lamp.heights.y - lamp.glass.w);
    let slope = select(narrowing, widening, y < lamp.glass.w);
    let cones = vec2f(lamp.glass.y + slope * (y - lamp.glass.w), slope);
    let foot = vec2f(0.58 - 0.62 * (y + lamp.heights.x), -0.62);
    return select(cones, foot, foot.x > cones.x);
}

fn glass_distance(point: vec2f) -> f32 {
    // A little way into the metal, so that wax does not show an edge along the floor.
    let ends = abs(point.y - 0.5 * lamp.heights.y) - 0.5 * lamp.heights.y - 0.08;
    return max(abs(point.x) - silhouette(point.y).x, ends);
}

// A trapezoid round one of the lamp's five straight parts, counted from its foot. Parts meet exactly,
// so that nothing is blended twice.
@vertex
fn vessel_part(@builtin(vertex_index) vertex: u32) -> Fragment {
    let corner = quad_corner(vertex % 6u);
    let margin = 3.0 * globals.pixel / lamp.scale;
    let top = lamp.heights.y + lamp.heights.z + margin;
    // The metal's parts reach a little into the glass, for their anti-aliased edges.
    let lower = vec3f(-lamp.heights.x - margin, -0.46 * lamp.heights.x, margin);
    let upper = vec3f(lamp.glass.w, lamp.heights.y - margin, top);
    let joint = vertex / 6u + u32(corner.y);
    let y = select(lower, upper, joint >= 3u)[joint % 3u];
    let x = (2.0 * corner.x - 1.0) * (silhouette(y).x + margin);
    return fragment_at(uv_from_world(vec2f(x, y) * lamp.scale + vec2f(0.0, lamp.origin.y)));
}

// A point of a solid of revolution, seen from the side.
struct Turned {
    point: vec2f,
    // From -1 at its left edge to 1 at its right.
    across: f32,
    slope: f32,
    // To the lamp's outline, in the vessel's units.
    distance: f32,
}

fn turned(at: Fragment) -> Turned {
    let point = vessel_from_world(world_from_uv(at.uv));
    let width = silhouette(point.y);
    let ends = max(-lamp.heights.x - point.y, point.y - lamp.heights.y - lamp.heights.z);
    return Turned(point, clamp(point.x / width.x, -1.0, 1.0), width.y, max(abs(point.x) - width.x, ends));
}

// The lamp keeps its shape whatever `inflate` and `softness` do to the wax.
fn crisp(at: Fragment) -> Fragment {
    return Fragment(at.position, at.uv, crisp_edge(unpack_edge(at.edge).pixel));
}

// Behind the wax: the liquid, lit by the bulb.
@fragment
fn liquid(at: Fragment) -> @location(0) vec4f {
    let here = turned(at);
    let thickness = sqrt(1.0 - 0.9 * here.across * here.across);
    let light = 0.1 + 0.55 * exp(-1.5 * max(here.point.y, 0.0));
    let own = mix(vec3f(0.35, 0.03, 0.6), 1.4 * lamp.liquid.rgb, lamp.liquid.a);
    let tint = mix(lamp.bulb * lamp.bulb, own, saturate(0.55 + 0.3 * (here.point.y + lamp.liquid.a)));
    let color = dither(tint * light * thickness, at.position.xy);
    return vec4f(color, 0.45) * coverage(here.distance * lamp.scale, unpack_edge(crisp(at).edge));
}

// 1 within `core` of `middle`, fading to 0 at `reach`. (A smoothstep that runs downwards is undefined.)
fn band(across: f32, middle: f32, core: f32, reach: f32) -> f32 {
    return 1.0 - smoothstep(core, reach, abs(across - middle));
}

fn reflections(here: Turned, at: Fragment) -> vec4f {
    let streak = band(here.across, -0.62, 0.02, 0.1) + 0.3 * band(here.across, 0.8, 0.0, 0.05);
    let grazing = 1.0 - sqrt(1.0 - here.across * here.across);
    let gleam = 0.13 * streak * smoothstep(0.0, 0.5, here.point.y) + 0.3 * grazing * grazing * grazing;
    return vec4f(0.9, 0.85, 1.0, 1.0) * gleam * coverage(here.distance * lamp.scale, unpack_edge(crisp(at).edge));
}

// In front of the wax: the glass's reflections.
@fragment
fn glass(at: Fragment) -> @location(0) vec4f {
    return reflections(turned(at), at);
}

// The base and the cap, and the last of the glass beside them.
@fragment
fn shell(at: Fragment) -> @location(0) vec4f {
    let here = turned(at);
    let facing = sqrt(1.0 - here.across * here.across);
    let outside_glass = 0.5 * lamp.heights.y - abs(here.point.y - 0.5 * lamp.heights.y);
    // Brushed round its axis, the metal smears the lights into upright bands.
    let bands = 0.05 + 0.5 * band(here.across, -0.5, 0.0, 0.55) + 0.16 * band(here.across, 0.72, 0.0, 0.35);
    let spill = lamp.bulb * 0.25 * exp(9.0 * min(outside_glass, 0.0));
    let color = (vec3f(0.62, 0.58, 0.72) * bands * (1.0 - 0.6 * here.slope) + spill) * (0.35 + 0.65 * facing);
    let body = Body(max(here.distance, outside_glass) * lamp.scale, color, vec2f(0.0));
    let metal = shade(body, Relief(normalize(vec3f(here.across, -here.slope * facing, facing)).xy, 0.1), crisp(at));
    return metal + reflections(here, at) * (1.0 - metal.a);
}
