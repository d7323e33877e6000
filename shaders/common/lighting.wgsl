// The one lighting function. Every layer hands it a colour and a relief; a material is five
// numbers. It is a painter's model with physical parts, tuned by eye.

// A named material's numbers are compiled in. Below 0, they come from `globals`.
override ROUGHNESS: f32 = -1.0;
override METALNESS: f32 = -1.0;
override REFLECTION: f32 = -1.0;
override TRANSLUCENCY: f32 = -1.0;
override REFRACTION: f32 = -1.0;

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
    let place = clamp(from_edge * profile_scale, 0.0, 255.0);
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

fn gather(sum: Gathered, light: Light, normal: vec3f, blur: f32) -> Gathered {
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
    let area = 1.35 * light.size * light.size;
    let spread = area + 5.0 * blur * blur;
    let image = saturate((1.0 - miss / spread) * (0.75 + 0.45 / (0.16 + blur * 6.0)));
    let highlight = image * image * (3.0 - 2.0 * image) * area / spread;

    return Gathered(
        sum.diffuse + light.color * (diffuse * diffuse),
        sum.through + light.color * (focus * focus * focus),
        sum.highlight + light.color * highlight,
    );
}

fn gather_all(normal: vec3f, blur: f32) -> Gathered {
    var lit: Gathered;
    if LIGHT_COUNT == 0u {
        lit = gather(lit, KEY_LIGHT, normal, blur);
        lit = gather(lit, LAMP_BELOW, normal, blur);
        // So faint that only its highlight is worth having.
        lit.highlight = gather(lit, RIM_LIGHT, normal, blur).highlight;
    }
    if LIGHT_COUNT > 0u { lit = gather(lit, globals.lights[0], normal, blur); }
    if LIGHT_COUNT > 1u { lit = gather(lit, globals.lights[1], normal, blur); }
    if LIGHT_COUNT > 2u { lit = gather(lit, globals.lights[2], normal, blur); }
    if LIGHT_COUNT > 3u { lit = gather(lit, globals.lights[3], normal, blur); }
    return lit;
}

// The light that leaves a body of `color`, before tone mapping.
fn illuminate(color: vec3f, relief: Relief, at: Screen) -> vec3f {
    let roughness = setting(ROUGHNESS, globals.roughness);
    let metalness = setting(METALNESS, globals.metalness);
    let normal = liquid_normal(relief, at.edge.w);
    let mirrored = 2.0 * normal.z * normal - vec3f(0.0, 0.0, 1.0);
    // Where the normal turns fast, a sharp highlight would fall between pixels and shimmer.
    let turn = fwidth(normal.xy);
    let blur = roughness * roughness + 0.7 * (turn.x + turn.y);
    let lit = gather_all(normal, blur);

    // Beer's law at half and at twice the usual path: thin parts are pale, thick parts deep.
    let peak = brightest(color) + 1e-4;
    let pale = sqrt(color * peak);
    let deep = color * color * (1.0 / peak);
    let thickness = abs(relief.depth) / (abs(relief.depth) + 0.035);

    let scattered = color * (0.07 + 0.9 * lit.diffuse);
    let focused = mix(color, pale, 0.55 - 0.4 * thickness) * lit.through;
    let core = (0.5 * color + deep) * (0.04 + 0.2 * normal.z * normal.z + 0.16 * lit.diffuse);
    let shining = core + focused * (2.0 - 0.6 * thickness);
    var body = mix(scattered, shining, setting(TRANSLUCENCY, globals.translucency));

    let steep = 1.0 - normal.z;
    if REFRACTS {
        // Glass shows the background bent and tinted, and the room mirrored in its back face.
        let shift = normal.xy * (0.06 + 0.22 * thickness) * globals.inverse_extent;
        let behind = background(saturate(at.uv + vec2f(-shift.x, shift.y))).rgb;
        let inner = room(vec3f(-mirrored.xy * (2.0 * mirrored.z - 0.3), mirrored.z), blur + 0.02);
        let fire = color * (0.06 + inner * steep * 1.5) + focused * lit.through * 0.9;
        let glass = behind * mix(pale / peak, vec3f(1.0), 0.25) + fire;
        body = mix(body, glass, setting(REFRACTION, globals.refraction));
    }

    // Schlick's Fresnel term, with a lower power than his 5 so that the rim is wide enough to see.
    let grazing = steep * steep;
    let fresnel = 0.012 + 0.7 * grazing * grazing;
    let mirror = mix(vec3f(fresnel), mix(color, pale, 0.3 + 0.7 * grazing), metalness);
    let gleam = mix(vec3f(0.25 + 2.6 * normal.z * normal.z * normal.z), pale * 4.0, metalness);
    // A sharp horizon suits metal; on anything else it would read as a crease.
    let reflected = mirror * room(mirrored, blur + 0.3 * (1.0 - metalness)) + gleam * lit.highlight;
    return body * (1.0 - metalness) + reflected * setting(REFLECTION, globals.reflection);
}

// The finished, premultiplied pixel of a body.
fn shade(body: Body, relief: Relief, at: Screen) -> vec4f {
    var color = body.color;
    if LIT {
        color = dither(tone_map(illuminate(color, relief, at)), at.position.xy);
    }
    return vec4f(color, 1.0) * coverage(body.distance, at.edge);
}
