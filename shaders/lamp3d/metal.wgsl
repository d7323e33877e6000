// The base and the cap, in the lamp's axes. Metal has no colour of its own to light: it is dark but for
// what it mirrors.

// Whose they are. A rocket's are in rocket.wgsl, and the others' are three cones of spun metal. It is no
// `override`, so that a row of different lamps has only one shader to compile.
fn is_rocket() -> bool {
    return stage.bottle == ROCKET;
}

fn is_column() -> bool {
    return stage.bottle == COLUMN;
}

// How far the metal stands off the inside of the glass.
const CLEARANCE = WALL + 0.008;

// Each piece is the height and radius of its lower end, and those of its upper end.
fn foot_piece() -> vec4f {
    const FLARED = vec4f(0.0, 0.5, -0.52, 0.175);
    const PLINTH = vec4f(0.0, 0.385, -0.53, 0.326);
    return vec4f(table_height(), select(FLARED, PLINTH, is_column()).yzw);
}

fn cup_piece() -> vec4f {
    return vec4f(foot_piece().zw, 0.0, profile_at(0.0).x + CLEARANCE);
}

fn cap_piece() -> vec4f {
    const TAPERED_TOP = vec2f(2.42, 0.172);
    const STRAIGHT_TOP = vec2f(2.22, 0.326);
    return vec4f(HEIGHT, profile_at(HEIGHT).x + CLEARANCE, select(TAPERED_TOP, STRAIGHT_TOP, is_column()));
}

fn table_height() -> f32 {
    return lamp_from_room(UP * TABLE, stage.stand).y;
}

// How far `place` on the table is from what stands on it.
fn gap_to_foot(place: vec2f) -> f32 {
    let to_fin = length(nearest_fin(place) - vec2f(FIN_TIP, 0.0));
    return select(length(place) - foot_piece().y, to_fin, is_rocket());
}

// The share of the metal at `point` that is a slot: a column has a ring of them, to cool its bulb.
fn vents(point: vec3f) -> f32 {
    const SLOTS = 20.0;
    // Their middle's height, half their length, and half their width.
    const MIDDLE = -0.33;
    const HALF_LENGTH = 0.035;
    const HALF_WIDTH = 0.011;
    let across = (fract(SLOTS * atan2(point.x, point.z + 1e-6) / TAU) - 0.5) * TAU * length(point.xz) / SLOTS;
    let from_slot = length(vec2f(across, max(abs(point.y - MIDDLE) - HALF_LENGTH, 0.0)));
    return f32(is_column()) * edge_cover(HALF_WIDTH - from_slot, edge_width());
}

struct MetalHit {
    // The share of the pixel that it covers.
    cover: f32,
    point: vec3f,
    normal: vec3f,
}

// `blur` is the width of its edges. It reaches `overlap` past its upper end.
fn hit_piece(ray: Ray, piece: vec4f, overlap: f32, blur: f32) -> MetalHit {
    // Its ends are rolled over this much height, and so catch the light.
    const ROLL = 0.014;
    let slope = (piece.w - piece.y) / (piece.z - piece.x);
    let crossing = cross_cone(ray, piece.y - slope * piece.x, slope);
    let point = along(ray, crossing.near);
    let from_ends = vec2f(point.y - piece.x, piece.z + overlap - point.y);
    let cover = edge_cover(crossing.margin, blur) * edge_cover(min(from_ends.x, from_ends.y), blur);
    let rolled = (1.0 - smoothstep(vec2f(0.0), vec2f(ROLL + blur), from_ends)) * ROLL / (ROLL + blur);
    return MetalHit(cover, point, normalize(cone_normal(point, slope) + UP * (rolled.y - rolled.x)));
}

fn hit_metal(ray: Ray, blur: f32) -> MetalHit {
    // The two cones of the base overlap, so that no light leaks between them.
    const OVERLAP = 0.03;
    let foot = hit_piece(ray, foot_piece(), OVERLAP, blur);
    let cup = hit_piece(ray, cup_piece(), 0.0, blur);
    var hit = hit_piece(ray, cap_piece(), 0.0, blur);
    if foot.cover > hit.cover {
        hit = foot;
    }
    if cup.cover > 0.0 && cup.cover >= hit.cover {
        hit = cup;
    }
    hit.cover *= f32(!is_rocket());
    let rocket = hit_rocket(ray, blur);
    if rocket.cover > 0.0 {
        hit = rocket;
    }
    return hit;
}

fn shade_metal(hit: MetalHit, direction: vec3f) -> Response {
    // Spinning leaves fine rings, which smear what it mirrors up and down: rings to a unit, round and
    // upwards, and how much they vary its brightness.
    const RINGS = vec2f(1.5, 40.0);
    const RING_CONTRAST = 0.06;
    // At full roughness: the blur of a highlight's core and of its skirt, across and upwards, in radians.
    const CORE_BLUR = vec2f(0.2, 1.0);
    const SKIRT_BLUR = vec2f(1.0, 1.5);
    const SKIRT_SHARE = 0.3;
    // It is never quite true: dents to a unit, and how far they tilt it.
    const DENTS = 3.5;
    const DENT_TILT = 0.035;
    // Fingers have dulled it in patches: patches to a unit, and how much they vary its roughness.
    const SMUDGES = 7.0;
    const SMUDGINESS = 0.55;
    // With no room, it stands on a desktop of this radiance.
    const DESKTOP = 0.1;
    // The waist and the foot are this much darker, over this height.
    const CREASE_SHADE = 0.65;
    const CREASE_HEIGHT = 0.05;
    // The radiance of a vent, for a unit of the lamp's power.
    const VENT_LIGHT = 0.03;

    let place = vec2f(hit.point.x + hit.point.z, hit.point.y);
    let rings = fractal_noise(place * RINGS, 1.0, pixel_width() * RINGS.y);
    let normal = normalize(hit.normal + DENT_TILT * value_noise(place * DENTS) * normalize(stage.right));
    let mirrored = Ray(room_from_lamp(hit.point), reflect(direction, normal));
    let smudge = fractal_noise(place * SMUDGES, 0.9, pixel_width() * SMUDGES);
    let roughness = stage.metal_roughness * (1.0 + SMUDGINESS * smudge / (1.0 + abs(smudge)));
    let distant = mix(
        surroundings(mirrored.direction, CORE_BLUR * roughness),
        surroundings(mirrored.direction, SKIRT_BLUR * roughness),
        SKIRT_SHARE,
    );
    var seen = white(glass_along(mirrored, 0.5 * roughness), distant);
    if ROOM == NO_ROOM {
        let sheen = gaussian(dot(mirrored.direction, normalize(stage.right)) + 0.5, 0.5);
        seen.unlit += DESKTOP * (SKIRT_SHARE + sheen) * saturate(-dot(direction, normal));
    } else {
        const TAPS = 4.0;
        for (var tap = 0.5; tap < TAPS; tap += 1.0) {
            let smeared = normalize(mirrored.direction + UP * roughness * (tap / TAPS - 0.5));
            let room = glimpse_room(Ray(mirrored.origin, smeared), roughness);
            // What it mirrors of the room's own light is in `distant` already.
            seen = add(seen, Response(vec3f(0.0), room.transfer / TAPS, room.color / TAPS));
        }
    }
    let waist = f32(!is_rocket()) * gaussian(hit.point.y - foot_piece().z, CREASE_HEIGHT);
    let creases = saturate(waist + gaussian(hit.point.y - table_height(), 0.5 * CREASE_HEIGHT));
    let facing = -dot(direction, normal);
    let reflectance = mix(stage.metal_reflectance, vec3f(1.0), 0.5 * outer_reflectance(facing));
    let metal = tinted(seen, reflectance * (1.0 - CREASE_SHADE * creases) * (1.0 + RING_CONTRAST * rings));
    let own_light = select(vec4f(1.0), vec4f(0.0, 1.0, 0.0, 0.0), IS_ROW);
    return over(metal, white(VENT_LIGHT * own_light * facing * facing, vec3f(0.0)), vents(hit.point));
}
