// The base and the cap, in the lamp's axes. Metal has no colour of its own to light: it is dark but for
// what it mirrors.

import package::lamp3d::bottle::outer_reflectance;
import package::lamp3d::camera::{Ray, UP, pixel_width, room, room_from_lamp, stage};
import package::lamp3d::cones::{MetalHit, cap_piece, cup_piece, foot_piece, hit_lid, hit_piece, table_height, vents};
import package::lamp3d::noise::{fractal_noise, gaussian, value_noise};
import package::lamp3d::response::{IS_ROW, Response, add, glass_along, over, surroundings, tinted, white};
import package::lamp3d::rocket::{has_fins, hit_rocket};
import package::lamp3d::room::glimpse_room;

fn hit_metal(ray: Ray, blur: f32) -> MetalHit {
    // The two cones of the base overlap, so that no light leaks between them.
    const OVERLAP = 0.03;
    let foot = hit_piece(ray, foot_piece(), OVERLAP, blur);
    let cup = hit_piece(ray, cup_piece(), 0.0, blur);
    var hit = hit_piece(ray, cap_piece(), 0.0, blur);
    let lid = hit_lid(ray, blur);
    let both = saturate(hit.cover + lid.cover);
    if lid.cover > hit.cover {
        hit = lid;
    }
    hit.cover = both;
    if foot.cover > hit.cover {
        hit = foot;
    }
    if cup.cover > 0.0 && cup.cover >= hit.cover {
        hit = cup;
    }
    hit.cover *= f32(!has_fins());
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
    // The blur of the room in it at full roughness, in the room's units.
    const ROOM_BLUR = 0.22;
    // What is left there of the sheen and the surroundings, and the share of the room's picture that shows.
    const LEFT_IN_A_ROOM = 0.45;
    const GLIMPSED = 0.65;
    // It is never quite true: dents to a unit, and how far they tilt it.
    const DENTS = 3.5;
    const DENT_TILT = 0.035;
    // Fingers have dulled it in patches: patches to a unit, and how much they vary its roughness.
    const SMUDGES = 7.0;
    const SMUDGINESS = 0.55;
    // The pale wall behind the camera, or the desktop, gives it a broad sheen of this radiance. Without that,
    // silver in a dark room would be black.
    const SHEEN = 0.05;
    const SHEEN_WIDTH = 0.7;
    // Its brightest streak is this many times that, at this sine from straight ahead and of this width.
    const STREAK = vec3f(6.0, -0.55, 0.22);
    // Paint shows its colour in that light at this radiance, and mirrors this share.
    const PAINT_LIGHT = 0.16;
    const GLOSS = 0.12;
    // By day it gets this much more. That light comes from this far to the camera's left, as a tangent.
    const PAINT_LIGHT_BY_DAY = 0.5;
    const FROM_THE_LEFT = 0.4;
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
    // An edge that turns within a pixel mirrors a wide angle. Sampled sharply, its highlights would be dots.
    let distant = mix(
        surroundings(mirrored.direction, CORE_BLUR * roughness + hit.spread),
        surroundings(mirrored.direction, SKIRT_BLUR * roughness + hit.spread),
        SKIRT_SHARE,
    );
    var seen = white(glass_along(mirrored, 0.5 * roughness + hit.spread), distant);
    let aside = dot(mirrored.direction, normalize(stage.right));
    let streak_width = STREAK.z + hit.spread;
    let sheen = gaussian(aside, SHEEN_WIDTH) + STREAK.x * gaussian(aside - STREAK.y, streak_width) * STREAK.z / streak_width;
    let facing = -dot(direction, normal);
    seen.unlit += SHEEN * sheen * saturate(facing);
    // In a room, the room's own picture takes the place of much of that.
    seen.unlit *= mix(1.0, LEFT_IN_A_ROOM, sign(room.lamplight));
    var glimpse = glimpse_room(mirrored, ROOM_BLUR * roughness + hit.spread);
    glimpse.unlit *= room.own_light * GLIMPSED;
    seen = add(seen, glimpse);
    let waist = f32(!has_fins()) * gaussian(hit.point.y - foot_piece().z, CREASE_HEIGHT);
    let creases = saturate(waist + gaussian(hit.point.y - table_height(), 0.5 * CREASE_HEIGHT));
    let reflectance = mix(stage.metal_reflectance, vec3f(1.0), 0.5 * outer_reflectance(facing));
    let bare = tinted(seen, reflectance * (1.0 + RING_CONTRAST * rings));
    var diffuse = tinted(seen, vec3f(SKIRT_SHARE));
    diffuse.unlit = vec3f((PAINT_LIGHT + PAINT_LIGHT_BY_DAY * room.daylight) * (SKIRT_SHARE + saturate(facing - FROM_THE_LEFT * dot(normal, normalize(stage.right)))));
    let painted = add(tinted(diffuse, stage.metal_reflectance), tinted(seen, vec3f(GLOSS)));
    let metal = tinted(over(bare, painted, f32(stage.is_painted)), vec3f(1.0 - CREASE_SHADE * creases));
    let own_light = select(vec4f(1.0), vec4f(0.0, 1.0, 0.0, 0.0), IS_ROW);
    return over(metal, white(VENT_LIGHT * own_light * facing * facing, vec3f(0.0)), vents(hit.point));
}
