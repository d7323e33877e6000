// The base and the cap: three cones of spun metal.

// Each is the height and radius of its lower end, and those of its upper end.
const WAIST = vec2f(-0.52, 0.175);
const FOOT = vec4f(TABLE, 0.5, WAIST);
const CUP = vec4f(WAIST, 0.0, FOOT_RADIUS + WALL + 0.006);
const CAP = vec4f(HEIGHT - 0.03, TAPER_RADIUS + TAPER_SLOPE * HEIGHT + WALL + 0.011, TOP, 0.172);

struct MetalHit {
    // The share of the pixel that it covers.
    cover: f32,
    point: vec3f,
    normal: vec3f,
}

// `blur` is the width of its edges.
fn hit_piece(ray: Ray, piece: vec4f, blur: f32) -> MetalHit {
    let slope = (piece.w - piece.y) / (piece.z - piece.x);
    let crossing = cross_cone(ray, piece.y - slope * piece.x, slope);
    let point = along(ray, crossing.near);
    let from_ends = vec2f(point.y - piece.x, piece.z - point.y);
    let cover = within(crossing.margin, blur) * within(min(from_ends.x, from_ends.y), blur);
    // Its ends are rolled over, and so catch the light.
    let rolled = 1.0 - smoothstep(vec2f(0.0), vec2f(0.016), from_ends);
    let normal = normalize(cone_normal(point, slope) + vec3f(0.0, 1.1 * (rolled.y - rolled.x), 0.0));
    return MetalHit(cover, point, normal);
}

fn hit_metal(ray: Ray, blur: f32) -> MetalHit {
    // The two cones of the base overlap a little, so that no light leaks between them.
    let foot = hit_piece(ray, FOOT + vec4f(0.0, 0.0, 0.02, -0.009), blur);
    let cup = hit_piece(ray, CUP, blur);
    var hit = hit_piece(ray, CAP, blur);
    if foot.cover > hit.cover {
        hit = foot;
    }
    if cup.cover > 0.0 && cup.cover >= hit.cover {
        hit = cup;
    }
    return hit;
}

// Spinning leaves fine rings, which smear what it mirrors up and down.
fn shade_metal(hit: MetalHit, direction: vec3f) -> vec3f {
    let height = hit.point.y;
    var rings = 0.0;
    for (var fineness = 40.0; fineness < 1200.0; fineness *= 3.0) {
        rings += ripple(vec2f(height * fineness, turned(hit.point).x * 2.0)) * hump(pixel_width() * fineness, 1.1);
    }
    let mirrored = reflect(direction, hit.normal);
    let roughness = stage.metal.w * (1.0 + 0.08 * rings);
    var light = 0.75 * surroundings(mirrored, vec2f(0.2, 1.1) * roughness) + 0.45 * surroundings(mirrored, vec2f(1.1, 1.6) * roughness);

    light *= smoothstep(0.0, 0.45, -dot(direction, hit.normal));

    // Downwards it mirrors the lit table, and backwards the lit curtain.
    let downwards = 1.0 - smoothstep(-0.55, 0.3, mirrored.y);
    let on_table = vec3f(0.3, 0.17, 0.1) * 0.2 * lamplight() + 0.004;
    light += stage.has_room * (on_table * downwards + 0.06 * lamplight() * smoothstep(0.1, 1.0, -mirrored.z));
    // With no room it stands on a desktop, which is brighter.
    light += (1.0 - stage.has_room) * (0.05 + 0.13 * hump(mirrored.x + 0.3, 0.6));
    // The foot looks up at the bottle, past the cup.
    light += lamplight() * 0.2 * smoothstep(0.2, 0.9, mirrored.y) * smoothstep(0.2, 0.55, length(hit.point.xz));
    // The rims next to the glass are lit by it.
    light += lamplight() * (0.9 * hump(height, 0.008) + 0.12 * hump(height - CAP.x, 0.012));
    let crease = 1.0 - 0.6 * hump(height - WAIST.x, 0.05) - 0.7 * hump(height - TABLE, 0.02);
    let tint = mix(stage.metal.rgb, vec3f(1.0), reflectance(-dot(direction, hit.normal)) * 0.6);
    return light * tint * crease * (1.0 + 0.055 * rings);
}
