// The one lighting function. Every layer hands it a colour and a relief; the material is five
// numbers in `globals`. It is a painter's model with physical parts, tuned by eye.

// The smooth shape of a body at a point; docs/lighting.md derives it.
struct Relief {
    // Points outwards: length 1 at the outline, 0 on a ridge. On a disc it is a sphere's normal.
    lean: vec2f,
    // Distance in from the outline, rounded off towards ridges.
    depth: f32,
}

// The surface of a liquid under tension: its slope by distance from the edge, faded on ridges.
fn liquid_normal(relief: Relief) -> vec3f {
    let length_of_lean = length(relief.lean);
    // Undoes the rounding; exact for a disc.
    let from_edge = 2.0 * max(relief.depth, 0.0) / (1.0 + min(length_of_lean, 1.0));
    let place = min(from_edge * globals.profile_scale, 255.0);
    let entry = textureLoad(profile_table, vec2i(i32(place), 0), 0).xy;
    let tilt = relief.lean * ((entry.x + entry.y * fract(place)) / max(length_of_lean, 1.0));
    return vec3f(tilt, sqrt(max(1.0 - dot(tilt, tilt), 1e-4)));
}

// A photographer's studio: a dim ceiling, a dark horizon, and a floor that the lamp lights.
fn room(ray: vec3f, blur: f32) -> vec3f {
    let height = ray.y + 0.12 * ray.x + 0.1;
    let above = smoothstep(-0.03 - blur, 0.03 + blur, height);
    let ceiling = mix(vec3f(0.9, 0.92, 1.05), vec3f(0.1, 0.12, 0.22), saturate(height * 1.3));
    let lamp = vec3f(1.0, 0.72, 0.55) + globals.background_bottom.rgb;
    let floor = mix(vec3f(0.02, 0.015, 0.03), lamp, height * height);
    return mix(mix(floor, ceiling, above), vec3f(0.4), min(blur, 1.0) * 0.7);
}

// What the lights add up to at a point.
struct Gathered {
    diffuse: vec3f,
    through: vec3f,
    highlight: vec3f,
}

fn gather(sum: Gathered, light: Light, normal: vec3f, mirrored: vec3f, blur: f32) -> Gathered {
    // Light wraps round the shoulder of a translucent body.
    let wrapped = 0.15 + 0.5 * globals.translucency;
    let diffuse = saturate((dot(normal, light.direction) + wrapped) / (1.0 + wrapped));

    // A drop is a lens. A light in front pools on its far side; one behind shows on its near side.
    let side = dot(normal.xy, light.direction.xy) * clamp(-4.0 * light.direction.z, -1.0, 1.0);
    let focus = saturate(0.42 + 0.62 * side);

    // Each light is a disc. Blurring spreads its image and dims it to match.
    let angle = sqrt(max(2.0 - 2.0 * dot(mirrored, light.direction), 0.0));
    let soft = 0.16 * light.size + blur;
    let disc = saturate(0.5 + (light.size - angle) / (2.0 * soft));
    let dimming = light.size * light.size / (light.size * light.size + 2.0 * blur * blur);
    let sheen = 0.012 / (0.25 + angle * angle * 4.0);
    let highlight = disc * disc * (3.0 - 2.0 * disc) * dimming + sheen;

    return Gathered(
        sum.diffuse + light.color * (diffuse * diffuse),
        sum.through + light.color * (focus * focus * focus),
        sum.highlight + light.color * highlight,
    );
}

// The light that leaves a body of `color` at `uv`, before tone mapping.
fn illuminate(color: vec3f, relief: Relief, uv: vec2f) -> vec3f {
    let normal = liquid_normal(relief);
    let mirrored = 2.0 * normal.z * normal - vec3f(0.0, 0.0, 1.0);
    // Where the normal turns fast, a sharp highlight would fall between pixels and shimmer.
    let turn = fwidth(normal.xy);
    let blur = globals.roughness * globals.roughness * 1.4 + 1.1 * (turn.x + turn.y);

    var lit: Gathered;
    lit = gather(lit, globals.lights[0], normal, mirrored, blur);
    if LIGHT_COUNT > 1u { lit = gather(lit, globals.lights[1], normal, mirrored, blur); }
    if LIGHT_COUNT > 2u { lit = gather(lit, globals.lights[2], normal, mirrored, blur); }
    if LIGHT_COUNT > 3u { lit = gather(lit, globals.lights[3], normal, mirrored, blur); }

    // Beer's law at half and at twice the usual path: thin parts are pale, thick parts deep.
    let peak = max(brightest(color), 1e-4);
    let pale = sqrt(color * peak);
    let deep = color * color / peak;
    let depth = max(relief.depth, 0.0);
    let thickness = depth / (depth + 0.035);

    let scattered = color * (0.07 + 0.85 * lit.diffuse);
    let focused = mix(color, pale, 0.55 - 0.45 * thickness) * lit.through;
    let core = mix(color, deep, 0.6) * (0.1 + 0.22 * normal.z + 0.3 * lit.diffuse);
    var body = mix(scattered, core + focused * (1.25 - 0.45 * thickness), globals.translucency);

    if REFRACTS {
        // Glass shows the background bent and tinted, and the room mirrored in its back face.
        let bent = uv_from_world(world_from_uv(uv) - normal.xy * (0.06 + 0.22 * thickness));
        let inner = room(vec3f(-mirrored.xy * (2.0 * mirrored.z - 0.3), mirrored.z), blur + 0.02);
        let clear = background(saturate(bent)).rgb * mix(pale / peak, vec3f(1.0), 0.25);
        let steep = 1.0 - normal.z;
        let fire = color * (0.05 + inner * steep * 1.3) + focused * lit.through * 0.8;
        body = mix(body, clear + fire, globals.refraction);
    }

    // Schlick's Fresnel term, with a lower power than his 5 so that the rim is wide enough to see.
    let grazing = (1.0 - normal.z) * (1.0 - normal.z);
    let fresnel = 0.03 + 0.7 * grazing * grazing;
    let mirror = mix(vec3f(fresnel), mix(color, pale, 0.5 + 0.5 * grazing), globals.metalness);
    let gleam = mix(vec3f(1.6 - 0.9 * saturate(grazing * 8.0)), pale * 4.0, globals.metalness);
    let reflected = mirror * room(mirrored, blur) + gleam * lit.highlight;
    return body * (1.0 - globals.metalness) + reflected * globals.reflection;
}

// The finished, premultiplied pixel of a body.
fn shade(body: Body, relief: Relief, pixel: vec2f) -> vec4f {
    var color = body.color;
    if LIT {
        color = dither(tone_map(illuminate(color, relief, pixel * globals.uv_per_pixel)), pixel, 1.0);
    }
    return vec4f(saturate(color), 1.0) * coverage(body.distance);
}
