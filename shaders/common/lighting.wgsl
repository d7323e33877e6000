// The one lighting function. Every layer hands it a colour and a relief; a material is five
// numbers. It is a painter's model with physical parts, tuned by eye. Start at `illuminate`.
//
// Directions have x right, y up and z towards the eye. `blur` is how far roughness and curvature
// scatter a mirrored ray, roughly in radians.

import package::common::color::{brightest, dither, tone_map};
import package::common::field::{Body, coverage};
import package::common::globals::{
    Fragment, LIGHT_COUNT, LIT, Light, REFRACTS, background, globals, profile_table, unpack_edge,
};
import package::rust::PROFILE_ENTRIES;

// A named material's numbers are compiled in. Below 0, they come from `globals`.
override ROUGHNESS: f32 = -1.0;
override METALNESS: f32 = -1.0;
override REFLECTION: f32 = -1.0;
override TRANSLUCENCY: f32 = -1.0;
override REFRACTION: f32 = -1.0;

// Whether what is deep inside has swirled colours, under a wet sheen.
override MARBLED: bool = false;

fn material_value(compiled: f32, live: f32) -> f32 {
    return select(compiled, live, compiled < 0.0);
}

// The standard three: white from the upper left, warm from below and behind, cool from the right.
const KEY_LIGHT = Light(vec3f(-0.5014, 0.6217, 0.6017), 0.25, vec3f(1.0));
const LAMP_BELOW = Light(vec3f(0.1009, -0.8575, -0.5044), 0.45, vec3f(1.1, 0.84, 0.58));
const RIM_LIGHT = Light(vec3f(0.879, 0.3102, -0.3619), 0.3, vec3f(0.2, 0.23, 0.35));

// The smooth shape of a body at a point; docs/lighting.md derives it.
struct Relief {
    // Minus the depth's gradient. It points outwards, with length 1 at the outline and 0 on a
    // ridge. On a disc it is the x and y of a sphere's normal.
    lean: vec2f,
    // Distance in from the outline, rounded off towards ridges.
    depth: f32,
}

// The surface of a liquid under tension: its slope by distance from the edge, faded on ridges.
fn liquid_normal(relief: Relief, profile_scale: f32) -> vec3f {
    // On a disc the distance from the edge is 2 depth / (1 + |lean|). These two round off the kink
    // that this has where the lean is 0, and leave it all but exact elsewhere.
    const KINK_ROUNDING = 0.06;
    const ONE_LESS_ROUNDING = 0.97;
    // The sine of the steepest slope. Under 1, it keeps the normal's z real.
    const MAX_TILT = 0.995;
    let steepness = length(relief.lean);
    let rounded_steepness = sqrt(steepness * steepness + KINK_ROUNDING);
    let from_edge = 2.0 * relief.depth / (ONE_LESS_ROUNDING + rounded_steepness);

    // Each entry holds a value and the step to the next.
    let place = clamp(from_edge * profile_scale, 0.0, f32(PROFILE_ENTRIES - 1));
    let entry = textureLoad(profile_table, vec2i(i32(place), 0), 0).xy;
    let profile = entry.x + entry.y * fract(place);

    let tilt = relief.lean * (MAX_TILT * profile / max(steepness, 1.0));
    return vec3f(tilt, sqrt(1.0 - dot(tilt, tilt)));
}

// The environment map, which is a photographer's studio: a cool wall that dims upwards, and a
// floor that the lamp lights.
fn room(ray: vec3f, blur: f32) -> vec3f {
    // The horizon slants, and lies a little below the eye. All three are in the ray's y.
    const HORIZON_SLANT = 0.12;
    const HORIZON_DROP = 0.1;
    const HORIZON_WIDTH = 0.06;
    const WALL_COLOR = vec3f(0.9, 0.93, 1.1);
    const WALL_AT_HORIZON = 1.1;
    const WALL_DIMMING = 0.85;
    const FLOOR_COLOR = vec3f(1.1, 0.75, 0.6);
    const FLOOR_AT_HORIZON = 0.03;
    const FLOOR_BRIGHTENING = 1.2;
    let height = ray.y + HORIZON_SLANT * ray.x + HORIZON_DROP;
    let above = saturate(0.5 + height / (HORIZON_WIDTH + 2.0 * blur));
    let wall = above * above * (3.0 - 2.0 * above) * (WALL_AT_HORIZON - WALL_DIMMING * height);
    let floor = (1.0 - above) * (FLOOR_AT_HORIZON + height * height * FLOOR_BRIGHTENING);
    return WALL_COLOR * wall + FLOOR_COLOR * floor;
}

// What the lights add up to at a point.
struct Gathered {
    diffuse: vec3f,
    // What the body focuses, as a lens.
    through: vec3f,
    highlight: vec3f,
}

// Wrap lighting: light reaches round the shoulder of a body, and further if it is translucent.
// `facing` is N.L.
fn wrapped_diffuse(facing: f32) -> f32 {
    const OPAQUE_WRAP = 0.3;
    const TRANSLUCENT_WRAP = 0.4;
    let translucency = material_value(TRANSLUCENCY, globals.translucency);
    let wrapped = OPAQUE_WRAP + TRANSLUCENT_WRAP * translucency;
    return saturate((facing + wrapped) / (1.0 + wrapped));
}

// A drop is a lens. A light in front pools on its far side; one behind shows on its near side.
// `across` is the part of N.L that lies in the picture's plane.
fn lens_focus(light: Light, across: f32) -> f32 {
    const AT_THE_CENTRE = 0.45;
    const TO_THE_SIDE = 0.6;
    // How quickly the side changes as a light passes through the picture's plane.
    const CHANGEOVER = 4.0;
    let behind = clamp(-CHANGEOVER * light.direction.z, -1.0, 1.0);
    return saturate(AT_THE_CENTRE + TO_THE_SIDE * across * behind);
}

// The specular highlight of a light that is a disc, with its radius scaled by `light_scale`.
// Blurring spreads its image and dims it to match.
fn disc_highlight(light: Light, normal: vec3f, facing: f32, blur: f32, light_scale: f32) -> f32 {
    // The image's squared radius, for each squared radian of the light and of the blur.
    const AREA_PER_SIZE = 1.35;
    const AREA_PER_BLUR = 5.0;
    // The image's edge is steep on a polished body, and falls to the softest as the blur grows.
    const SOFTEST_EDGE = 0.75;
    const EDGE_GAIN = 0.45;
    const POLISHED_WIDTH = 0.16;
    const WIDTH_PER_BLUR = 6.0;
    // |R - L|^2, the squared chord from the mirrored view to the light's centre.
    let miss = 2.0 + 2.0 * light.direction.z - 4.0 * normal.z * facing;
    let area = AREA_PER_SIZE * light.size * light.size * light_scale * light_scale;
    let spread = area + AREA_PER_BLUR * blur * blur;
    let sharpness = SOFTEST_EDGE + EDGE_GAIN / (POLISHED_WIDTH + blur * WIDTH_PER_BLUR);
    let image = saturate((1.0 - miss / spread) * sharpness);
    return image * image * (3.0 - 2.0 * image) * area / spread;
}

// Adds one light to the sum.
fn gather(sum: Gathered, light: Light, normal: vec3f, blur: f32, light_scale: f32) -> Gathered {
    let across = dot(normal.xy, light.direction.xy);
    let facing = across + normal.z * light.direction.z;
    let diffuse = wrapped_diffuse(facing);
    let focus = lens_focus(light, across);
    let highlight = disc_highlight(light, normal, facing, blur, light_scale);
    return Gathered(
        sum.diffuse + light.color * (diffuse * diffuse),
        sum.through + light.color * (focus * focus * focus),
        sum.highlight + light.color * highlight,
    );
}

fn gather_all(normal: vec3f, blur: f32, light_scale: f32) -> Gathered {
    var lit: Gathered;
    if LIGHT_COUNT == 0u {
        lit = gather(lit, KEY_LIGHT, normal, blur, light_scale);
        lit = gather(lit, LAMP_BELOW, normal, blur, light_scale);
        // So faint that only its highlight is worth having.
        lit.highlight = gather(lit, RIM_LIGHT, normal, blur, light_scale).highlight;
    }
    if LIGHT_COUNT > 0u { lit = gather(lit, globals.lights[0], normal, blur, light_scale); }
    if LIGHT_COUNT > 1u { lit = gather(lit, globals.lights[1], normal, blur, light_scale); }
    if LIGHT_COUNT > 2u { lit = gather(lit, globals.lights[2], normal, blur, light_scale); }
    if LIGHT_COUNT > 3u { lit = gather(lit, globals.lights[3], normal, blur, light_scale); }
    return lit;
}

// A body's colour after Beer's law, at half and at twice the usual path.
struct Pigment {
    color: vec3f,
    // Its brightest channel, which both keep.
    peak: f32,
    pale: vec3f,
    deep: vec3f,
    // From 0 at the outline towards 1 deep inside.
    thickness: f32,
}

fn pigment(color: vec3f, depth: f32) -> Pigment {
    // The depth at which a body counts as half thick, in world units.
    const HALF_THICK = 0.035;
    let peak = brightest(color) + 1e-4;
    let pale = sqrt(color * peak);
    let deep = color * color * (1.0 / peak);
    let thickness = abs(depth) / (abs(depth) + HALF_THICK);
    return Pigment(color, peak, pale, deep, thickness);
}

// Light that an opaque body scatters from its surface.
fn scattered_light(body: Pigment, lit: Gathered) -> vec3f {
    const AMBIENT = 0.07;
    const ALBEDO = 0.9;
    return body.color * (AMBIENT + ALBEDO * lit.diffuse);
}

// Light that has passed through the body as through a lens. Thin parts tint it less.
fn focused_light(body: Pigment, lit: Gathered) -> vec3f {
    const THIN_PALENESS = 0.55;
    const THICK_PALENESS = 0.15;
    let paleness = mix(THIN_PALENESS, THICK_PALENESS, body.thickness);
    return mix(body.color, body.pale, paleness) * lit.through;
}

// Light that leaves a translucent body: a deep core, and what it focuses.
fn transmitted_light(body: Pigment, lit: Gathered, normal: vec3f) -> vec3f {
    const CORE_AMBIENT = 0.04;
    // The core shows most where the eye looks straight in.
    const CORE_FACING = 0.2;
    const CORE_LIT = 0.16;
    const THIN_FOCUS = 2.0;
    const THICK_FOCUS = 1.4;
    let core_light = CORE_AMBIENT + CORE_FACING * normal.z * normal.z + CORE_LIT * lit.diffuse;
    let core = (0.5 * body.color + body.deep) * core_light;
    return core + focused_light(body, lit) * mix(THIN_FOCUS, THICK_FOCUS, body.thickness);
}

// Glass shows the background bent and tinted, and the room mirrored in its back face.
fn refracted_light(body: Pigment, lit: Gathered, normal: vec3f, blur: f32, uv: vec2f) -> vec3f {
    // How far the background shifts at the steepest slope, in the world.
    const THIN_SHIFT = 0.06;
    const THICK_SHIFT = 0.28;
    // The share of the background that passes untinted.
    const CLEAR_SHARE = 0.25;
    const INNER_AMBIENT = 0.06;
    const INNER_MIRROR = 1.5;
    const INNER_BLUR = 0.02;
    // Tips the second reflection, so that the room's horizon crosses the body.
    const INNER_TILT = 0.3;
    const SPARKLE = 0.9;
    let shift = normal.xy * mix(THIN_SHIFT, THICK_SHIFT, body.thickness) * globals.inverse_extent;
    let behind = background(saturate(uv + vec2f(-shift.x, shift.y))).rgb;
    let tint = mix(body.pale / body.peak, vec3f(1.0), CLEAR_SHARE);

    let mirrored = mirrored_view(normal);
    let inner_ray = vec3f(-mirrored.xy * (2.0 * mirrored.z - INNER_TILT), mirrored.z);
    let inner_room = room(inner_ray, blur + INNER_BLUR);
    let inner = body.color * (INNER_AMBIENT + inner_room * (1.0 - normal.z) * INNER_MIRROR);
    let sparkle = focused_light(body, lit) * lit.through * SPARKLE;
    return behind * tint + (inner + sparkle);
}

// The room and the lights, mirrored in the surface.
fn reflected_light(
    body: Pigment,
    lit: Gathered,
    normal: vec3f,
    blur: f32,
    metalness: f32,
) -> vec3f {
    // Schlick's Fresnel term, with a power of 4 for his 5 so that the rim is wide enough to see.
    const HEAD_ON = 0.012;
    const AT_THE_RIM = 0.7;
    // Metal tints what it mirrors, and less so at the rim.
    const METAL_PALENESS = 0.3;
    // A highlight is brightest on the part that faces the eye.
    const RIM_GLEAM = 0.25;
    const FACING_GLEAM = 2.6;
    const METAL_GLEAM = 4.0;
    // A sharp horizon suits metal; on anything else it would read as a crease.
    const HORIZON_BLUR = 0.3;
    let grazing = (1.0 - normal.z) * (1.0 - normal.z);
    let fresnel = HEAD_ON + AT_THE_RIM * grazing * grazing;
    let metal_tint = mix(body.color, body.pale, mix(METAL_PALENESS, 1.0, grazing));
    let mirror = mix(vec3f(fresnel), metal_tint, metalness);
    let dielectric_gleam = RIM_GLEAM + FACING_GLEAM * normal.z * normal.z * normal.z;
    let gleam = mix(vec3f(dielectric_gleam), body.pale * METAL_GLEAM, metalness);
    let environment = room(mirrored_view(normal), blur + HORIZON_BLUR * (1.0 - metalness));
    return mirror * environment + gleam * lit.highlight;
}

// Where the eye's ray goes after the surface has mirrored it.
fn mirrored_view(normal: vec3f) -> vec3f {
    return 2.0 * normal.z * normal - vec3f(0.0, 0.0, 1.0);
}

// A wide, flat top would mirror a light as a splat, so on marbled goo the lights are smaller there.
fn light_scale_at(depth: f32) -> f32 {
    const MOST_SHRINKING = 0.62;
    // The depths, in world units, between which the lights shrink.
    const SHALLOW = 0.1;
    const DEEP = 0.22;
    var scale = 1.0;
    if MARBLED {
        scale -= MOST_SHRINKING * globals.marbling * smoothstep(SHALLOW, DEEP, depth);
    }
    return scale;
}

// The light that leaves a body of `color`, before tone mapping.
fn illuminate(color: vec3f, relief: Relief, at: Fragment) -> vec3f {
    // Specular anti-aliasing: where the normal turns fast, a sharp highlight would fall between
    // pixels and shimmer.
    const BLUR_PER_TURN = 0.7;
    let roughness = material_value(ROUGHNESS, globals.roughness);
    let metalness = material_value(METALNESS, globals.metalness);
    let translucency = material_value(TRANSLUCENCY, globals.translucency);
    let reflection = material_value(REFLECTION, globals.reflection);

    // The surface, and the light that falls on it.
    let normal = liquid_normal(relief, unpack_edge(at.edge).profile_scale);
    let turn = fwidth(normal.xy);
    let blur = roughness * roughness + BLUR_PER_TURN * (turn.x + turn.y);
    let lit = gather_all(normal, blur, light_scale_at(relief.depth));

    // What comes out of the body.
    let body = pigment(color, relief.depth);
    var own = mix(scattered_light(body, lit), transmitted_light(body, lit, normal), translucency);
    if REFRACTS {
        let refraction = material_value(REFRACTION, globals.refraction);
        own = mix(own, refracted_light(body, lit, normal, blur, at.uv), refraction);
    }

    // What bounces off it.
    let reflected = reflected_light(body, lit, normal, blur, metalness);
    return own * (1.0 - metalness) + reflected * reflection;
}

// The finished, premultiplied pixel of a body.
fn shade(body: Body, relief: Relief, at: Fragment) -> vec4f {
    var color = body.color;
    if LIT {
        color = dither(tone_map(illuminate(color, relief, at)), at.position.xy);
    }
    return vec4f(color, 1.0) * coverage(body.distance, unpack_edge(at.edge));
}
