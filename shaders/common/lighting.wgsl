// The one lighting function. Every layer hands it a colour and a relief; a material is five
// numbers. It is a painter's model with physical parts, tuned by eye.

// A named material's numbers are compiled in. Below 0, they come from `globals`.
override ROUGHNESS: f32 = -1.0;
override METALNESS: f32 = -1.0;
override REFLECTION: f32 = -1.0;
override TRANSLUCENCY: f32 = -1.0;
override REFRACTION: f32 = -1.0;

// Whether what is deep inside has swirled colours, under a wet sheen.
override MARBLED: bool = false;

fn setting(compiled: f32, live: f32) -> f32 {
    return select(compiled, live, compiled < 0.0);
}

const KEY_LIGHT = Light(vec3f(-0.5014, 0.6217, 0.6017), 0.25, vec3f(1.0));
const LAMP_BELOW = Light(vec3f(0.1009, -0.8575, -0.5044), 0.45, vec3f(1.1, 0.84, 0.58));
const RIM_LIGHT = Light(vec3f(0.879, 0.3102, -0.3619), 0.3, vec3f(0.2, 0.23, 0.35));

// The smooth shape of a body at a point; docs/lighting.md derives it.
struct Relief {
    // Points outwards: length 1 at the outline, 0 on a ridge. On a disc it is a sphere's normal.
    lean: vec2f,
    // Distance in from the outline, rounded off towards ridges.
    depth: f32,
}

// The surface of a liquid under tension: its slope by distance from the edge, faded on ridges.
fn liquid_normal(relief: Relief, profile_scale: f32) -> vec3f {
    let steepness = length(relief.lean);
    // Undoes the rounding, all but exactly for a disc, and without a kink where the lean is 0.
    let from_edge = 2.0 * relief.depth / (0.97 + sqrt(steepness * steepness + 0.06));
    let place = clamp(from_edge * profile_scale, 0.0, f32(PROFILE_ENTRIES - 1));
    let entry = textureLoad(profile_table, vec2i(i32(place), 0), 0).xy;
    let tilt = relief.lean * (0.995 * (entry.x + entry.y * fract(place)) / max(steepness, 1.0));
    return vec3f(tilt, sqrt(1.0 - dot(tilt, tilt)));
}

// A photographer's studio: a cool wall that dims upwards, and a floor that the lamp lights.
fn room(ray: vec3f, blur: f32) -> vec3f {
    let height = ray.y + 0.12 * ray.x + 0.1;
    let above = saturate(0.5 + height / (0.06 + 2.0 * blur));
    let wall = above * above * (3.0 - 2.0 * above) * (1.1 - 0.85 * height);
    let floor = (1.0 - above) * (0.03 + height * height * 1.2);
    return vec3f(0.9, 0.93, 1.1) * wall + vec3f(1.1, 0.75, 0.6) * floor;
}

// What the lights add up to at a point.
struct Gathered {
    diffuse: vec3f,
    through: vec3f,
    highlight: vec3f,
}

fn gather(sum: Gathered, light: Light, normal: vec3f, blur: f32, shrink: f32) -> Gathered {
    let across = dot(normal.xy, light.direction.xy);
    let facing = across + normal.z * light.direction.z;

    // Light wraps round the shoulder of a translucent body.
    let wrapped = 0.3 + 0.4 * setting(TRANSLUCENCY, globals.translucency);
    let diffuse = saturate((facing + wrapped) / (1.0 + wrapped));

    // A drop is a lens. A light in front pools on its far side; one behind shows on its near side.
    let focus = saturate(0.45 + 0.6 * across * clamp(-4.0 * light.direction.z, -1.0, 1.0));

    // Each light is a disc, here by the squared chord from its centre to the mirrored view.
    // Blurring spreads its image and dims it to match.
    let miss = 2.0 + 2.0 * light.direction.z - 4.0 * normal.z * facing;
    let area = 1.35 * light.size * light.size * shrink * shrink;
    let spread = area + 5.0 * blur * blur;
    let image = saturate((1.0 - miss / spread) * (0.75 + 0.45 / (0.16 + blur * 6.0)));
    let highlight = image * image * (3.0 - 2.0 * image) * area / spread;

    return Gathered(
        sum.diffuse + light.color * (diffuse * diffuse),
        sum.through + light.color * (focus * focus * focus),
        sum.highlight + light.color * highlight,
    );
}

fn gather_all(normal: vec3f, blur: f32, shrink: f32) -> Gathered {
    var lit: Gathered;
    if LIGHT_COUNT == 0u {
        lit = gather(lit, KEY_LIGHT, normal, blur, shrink);
        lit = gather(lit, LAMP_BELOW, normal, blur, shrink);
        // So faint that only its highlight is worth having.
        lit.highlight = gather(lit, RIM_LIGHT, normal, blur, shrink).highlight;
    }
    if LIGHT_COUNT > 0u { lit = gather(lit, globals.lights[0], normal, blur, shrink); }
    if LIGHT_COUNT > 1u { lit = gather(lit, globals.lights[1], normal, blur, shrink); }
    if LIGHT_COUNT > 2u { lit = gather(lit, globals.lights[2], normal, blur, shrink); }
    if LIGHT_COUNT > 3u { lit = gather(lit, globals.lights[3], normal, blur, shrink); }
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
    // The depth at which a body counts as half thick.
    const HALF_THICK = 0.035;
    let peak = brightest(color) + 1e-4;
    return Pigment(color, peak, sqrt(color * peak), color * color * (1.0 / peak), abs(depth) / (abs(depth) + HALF_THICK));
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
    return mix(body.color, body.pale, mix(THIN_PALENESS, THICK_PALENESS, body.thickness)) * lit.through;
}

// Light that leaves a translucent body: a deep core, and what it focuses.
fn transmitted_light(body: Pigment, lit: Gathered, normal: vec3f) -> vec3f {
    const CORE_AMBIENT = 0.04;
    // The core shows most where the eye looks straight in.
    const CORE_FACING = 0.2;
    const CORE_LIT = 0.16;
    const THIN_FOCUS = 2.0;
    const THICK_FOCUS = 1.4;
    let core = (0.5 * body.color + body.deep) * (CORE_AMBIENT + CORE_FACING * normal.z * normal.z + CORE_LIT * lit.diffuse);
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
    let mirrored = mirrored_view(normal);
    let inner = room(vec3f(-mirrored.xy * (2.0 * mirrored.z - INNER_TILT), mirrored.z), blur + INNER_BLUR);
    let fire = body.color * (INNER_AMBIENT + inner * (1.0 - normal.z) * INNER_MIRROR) + focused_light(body, lit) * lit.through * SPARKLE;
    return behind * mix(body.pale / body.peak, vec3f(1.0), CLEAR_SHARE) + fire;
}

// The room and the lights, mirrored in the surface.
fn reflected_light(body: Pigment, lit: Gathered, normal: vec3f, blur: f32, metalness: f32) -> vec3f {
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
    let mirror = mix(vec3f(fresnel), mix(body.color, body.pale, mix(METAL_PALENESS, 1.0, grazing)), metalness);
    let gleam = mix(vec3f(RIM_GLEAM + FACING_GLEAM * normal.z * normal.z * normal.z), body.pale * METAL_GLEAM, metalness);
    return mirror * room(mirrored_view(normal), blur + HORIZON_BLUR * (1.0 - metalness)) + gleam * lit.highlight;
}

// Where the eye's ray goes after the surface has mirrored it.
fn mirrored_view(normal: vec3f) -> vec3f {
    return 2.0 * normal.z * normal - vec3f(0.0, 0.0, 1.0);
}

// The light that leaves a body of `color`, before tone mapping.
fn illuminate(color: vec3f, relief: Relief, at: Fragment) -> vec3f {
    // Where the normal turns fast, a sharp highlight would fall between pixels and shimmer.
    const BLUR_PER_TURN = 0.7;
    let roughness = setting(ROUGHNESS, globals.roughness);
    let metalness = setting(METALNESS, globals.metalness);
    let normal = liquid_normal(relief, unpack_edge(at.edge).profile_scale);
    let turn = fwidth(normal.xy);
    // A wide, flat top would mirror a light as a splat, so there the lights are smaller.
    var shrink = 1.0;
    if MARBLED {
        shrink -= 0.62 * globals.marbling * smoothstep(0.1, 0.22, relief.depth);
    }
    let blur = roughness * roughness + BLUR_PER_TURN * (turn.x + turn.y);
    let lit = gather_all(normal, blur, shrink);
    let body = pigment(color, relief.depth);

    var own = mix(scattered_light(body, lit), transmitted_light(body, lit, normal), setting(TRANSLUCENCY, globals.translucency));
    if REFRACTS {
        own = mix(own, refracted_light(body, lit, normal, blur, at.uv), setting(REFRACTION, globals.refraction));
    }
    return own * (1.0 - metalness) + reflected_light(body, lit, normal, blur, metalness) * setting(REFLECTION, globals.reflection);
}

// The finished, premultiplied pixel of a body.
fn shade(body: Body, relief: Relief, at: Fragment) -> vec4f {
    var color = body.color;
    if LIT {
        color = dither(tone_map(illuminate(color, relief, at)), at.position.xy);
    }
    return vec4f(color, 1.0) * coverage(body.distance, unpack_edge(at.edge));
}
