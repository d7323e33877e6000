// The rooms: a desk or a shelf against a plastered wall, or a round table before a curtain.

import package::lamp3d::camera::{Ray, TAU, UP, along, blur_at, edge_cover, lamp_from_room, stage};
import package::lamp3d::cones::foot_piece;
import package::lamp3d::noise::{fractal_noise, gaussian};
import package::lamp3d::print::hang_print;
import package::lamp3d::props::{Shade, shade_of_props};
import package::lamp3d::response::{IS_ROW, Response, ambient, matt, over, white};
import package::lamp3d::rocket::{FIN_TIP, has_fins, nearest_fin};
import package::lamp3d::shelf::{SHELF_FRONT, shade_of_shelf};
import package::lamp3d::wood::wood;
import package::rust::{CURTAIN_ROOM, DESK_ROOM, NO_ROOM, SHELF_ROOM, TABLE};

// Which room it is. A constant, because a shader must not branch on a uniform alone: see
// docs/architecture.md.
override ROOM: u32 = NO_ROOM;

// The wall is the plane at this z. From behind it the camera sees through it, into the dark.
fn wall_z() -> f32 {
    return select(-1.4, -1.05, ROOM == SHELF_ROOM);
}

// Whether the mug and the books are there. A row of lamps leaves them no room.
fn has_props() -> bool {
    return ROOM == DESK_ROOM && !IS_ROW;
}

// The plane of the wall or the curtain: its normal, away from the lamps, and its distance along that.
fn backdrop_plane() -> vec4f {
    const CURTAIN_DEPTH = 3.3;
    if ROOM == CURTAIN_ROOM {
        return vec4f(normalize(vec3f(stage.forward.x, 0.0, stage.forward.z)), CURTAIN_DEPTH);
    }
    return vec4f(0.0, 0.0, -1.0, -wall_z());
}

// Where the desk ends, to each side and in front.
const DESK_CORNER = vec2f(9.0, 3.4);
const TABLE_RADIUS = 2.9;

// How far `ray` goes to the plane of the desk. One that rises never gets there.
fn distance_to_table(ray: Ray) -> f32 {
    return (TABLE - ray.origin.y) / min(ray.direction.y, -1e-3);
}

// Painted plaster. The lamp is so near that its light rakes across every bump.
fn wall(point: vec3f, blur: f32, shade: Shade) -> Response {
    const PAINT = vec3f(0.6, 0.58, 0.55);
    // Bumps to a unit, and how far they tilt the surface.
    const BUMPS = 24.0;
    const BUMP_TILT = 0.06;
    // Patches to a unit, and how much the paint varies with them.
    const PATCHES = 0.9;
    const PATCHINESS = 0.025;
    // The corner with the desk is this much darker, over this height.
    const CORNER_SHADE = 0.5;
    const CORNER_HEIGHT = 0.3;

    let place = point.xy * BUMPS;
    let tilt = vec2f(fractal_noise(place, 1.0, blur * BUMPS), fractal_noise(place.yx + BUMPS, 1.0, blur * BUMPS));
    let normal = normalize(vec3f(BUMP_TILT * tilt, 1.0));
    let plaster = PAINT * (1.0 + PATCHINESS * (fractal_noise(point.xy * PATCHES, 0.5, 0.0) + 0.5 * tilt.x));
    var albedo = plaster;
    if ROOM == DESK_ROOM {
        albedo = hang_print(point.xy, plaster, blur);
    }
    let openness = shade.openness * (1.0 - CORNER_SHADE * gaussian(point.y - TABLE, CORNER_HEIGHT));
    return matt(point, normal, albedo, openness, shade.bands);
}

// Velvet, which is always behind the lamp and slides past as the camera goes round.
fn curtain(ray: Ray) -> Response {
    const CLOTH = vec3f(0.5, 0.45, 0.48);
    // It repeats after this length, which is one turn of the camera.
    const LENGTH = 21.0;
    // Folds in that length, and the slower waves that make them uneven, with their strengths.
    const FOLDS = 26.0;
    const SWAYS = vec2f(9.0, 17.0);
    const SWAY_STRENGTHS = vec2f(1.7, 0.9);
    const SWAY_LEANS = vec2f(0.12, -0.2);
    const FOLD_TILT = 0.55;
    const HOLLOW_SHADE = 0.18;
    // A ray that would not reach it counts as this steep.
    const FLATTEST = 0.2;

    let plane = backdrop_plane();
    let away = plane.xyz;
    let right = normalize(stage.right);
    let point = along(ray, (plane.w - dot(ray.origin, away)) / max(dot(ray.direction, away), FLATTEST));
    let angle = dot(point, right) * TAU / LENGTH + stage.turn;
    let phase = FOLDS * angle + dot(SWAY_STRENGTHS, sin(SWAYS * angle + SWAY_LEANS * point.y));
    let normal = normalize(FOLD_TILT * sin(phase) * right - away);
    return matt(point, normal, CLOTH * (1.0 + HOLLOW_SHADE * (cos(phase) - 1.0)), 1.0, vec4f(1.0));
}

// What stands behind the desk along `ray`. `extra_blur` is for a ray that has been bent or mirrored.
fn backdrop(ray: Ray, extra_blur: f32, is_sharp: bool) -> Response {
    // The far side of the room, as a share of the scene's background.
    const GLOOM = 0.6;
    if ROOM == CURTAIN_ROOM {
        return curtain(ray);
    }
    let gloom = white(vec4f(0.0), GLOOM * ambient(ray.direction.y));
    if ray.direction.z >= 0.0 || ray.origin.z < wall_z() {
        return gloom;
    }
    let point = along(ray, (wall_z() - ray.origin.z) / min(ray.direction.z, -1e-3));
    var shade = Shade(1.0, vec4f(1.0));
    if is_sharp && has_props() {
        shade = shade_of_props(point);
    }
    if ROOM == SHELF_ROOM {
        shade = shade_of_shelf(point);
    }
    // A wall that is seen edge on squeezes more of itself into a pixel.
    let plaster = wall(point, (blur_at(point) + extra_blur) / -ray.direction.z, shade);
    return over(gloom, plaster, saturate(ray.origin.z - wall_z()));
}

// The lamp's flex, which runs from the base to the back: how much of it is at `place`, and its shadow.
fn flex(place: vec2f, blur: f32) -> vec2f {
    // In a row it goes straight back, to stay in its own column.
    let heading = select(vec2f(0.6, -0.8), vec2f(0.0, -1.0), IS_ROW);
    const RADIUS = 0.045;
    // It snakes by this much, at this many radians to a unit.
    const SWING = 0.26;
    const SWING_RATE = 2.1;
    let run = dot(place, heading);
    let aside = abs(dot(place, heading.yx * vec2f(-1.0, 1.0)) - SWING * sin(SWING_RATE * run - 1.0));
    return vec2f(edge_cover(RADIUS - aside, blur), gaussian(aside, 2.0 * RADIUS)) * step(0.0, run);
}

// How far `place` on the table is from what stands on it.
fn gap_to_foot(place: vec2f) -> f32 {
    let to_fin = length(nearest_fin(place) - vec2f(FIN_TIP, 0.0));
    return select(length(place) - foot_piece().y, to_fin, has_fins());
}

// The desk at `point`, without what it mirrors.
fn table(point: vec3f, blur: f32, is_sharp: bool) -> Response {
    const RUBBER = vec3f(0.02);
    // The foot darkens the wood from a little way under it to this far beside it, down to this share. In a
    // row that must end within the lamp's own column.
    const TUCK = 0.04;
    const CONTACT_REACH = 0.49;
    const ROW_CONTACT_REACH = 0.2;
    const DARKEST = 0.1;
    var shade = Shade(1.0, vec4f(1.0));
    if is_sharp && has_props() {
        shade = shade_of_props(point);
    }
    let reach = select(CONTACT_REACH, ROW_CONTACT_REACH, IS_ROW);
    let gap = gap_to_foot(lamp_from_room(point, stage.stand).xz) * stage.stand.w + TUCK;
    let contact = mix(DARKEST, 1.0, sqrt(saturate(gap / reach)));
    // Under a rocket its end would show.
    let cord = flex(point.xz - stage.stand.xz, blur) * f32(!has_fins());
    let albedo = mix(wood(point.xz, blur) * (1.0 - 0.5 * cord.y), RUBBER, cord.x);
    return matt(point, UP, albedo, contact * shade.openness, contact * shade.bands);
}

// The share of a pixel at `point`, on the plane of the desk, that is desk.
fn table_cover(point: vec3f, blur: f32) -> f32 {
    // Far away the edge would be blurred wider than the table is.
    const WIDEST_EDGE = 0.4;
    let past_row = max(abs(point.x) - stage.row_half_length, 0.0);
    var margin = TABLE_RADIUS - length(vec2f(past_row, point.z));
    if ROOM == DESK_ROOM {
        margin = min(point.z - wall_z(), min(DESK_CORNER.x - past_row, DESK_CORNER.y - point.z));
    }
    if ROOM == SHELF_ROOM {
        margin = min(point.z - wall_z(), SHELF_FRONT - point.z);
    }
    return edge_cover(margin, min(blur, WIDEST_EDGE));
}

// The room along a ray that has been bent or mirrored, and so shows no detail finer than `blur`.
fn glimpse_room(ray: Ray, blur: f32) -> Response {
    let point = along(ray, distance_to_table(ray));
    return over(backdrop(ray, blur, false), table(point, blur, false), table_cover(point, 4.0 * blur));
}
