// The base and the cap of most lamps: three cones of spun metal, in the lamp's axes. Their sizes are the
// bottle's `Metalwork`.

import package::lamp3d::bottle::{cone_normal, cross_cone, profile_at};
import package::lamp3d::camera::{Ray, TAU, UP, along, edge_cover, edge_width, lamp_from_room, stage};
import package::rust::{HEIGHT, TABLE, WALL};

// How far the metal stands off the inside of the glass.
const CLEARANCE = WALL + 0.008;

// Each piece is the height and radius of its lower end, and those of its upper end.
fn foot_piece() -> vec4f {
    return vec4f(table_height(), stage.foot_radius, stage.waist);
}

fn cup_piece() -> vec4f {
    return vec4f(stage.waist, 0.0, profile_at(0.0).x + CLEARANCE);
}

fn cap_piece() -> vec4f {
    return vec4f(HEIGHT, profile_at(HEIGHT).x + CLEARANCE, stage.cap_top);
}

fn table_height() -> f32 {
    return lamp_from_room(UP * TABLE, stage.stand).y;
}

// The share of the metal at `point` that is a slot: a ring of them may cool the bulb.
fn vents(point: vec3f) -> f32 {
    const SLOTS = 20.0;
    // Their middle's height, half their length, and half their width.
    const MIDDLE = -0.33;
    const HALF_LENGTH = 0.035;
    const HALF_WIDTH = 0.011;
    let across = (fract(SLOTS * atan2(point.x, point.z + 1e-6) / TAU) - 0.5) * TAU * length(point.xz) / SLOTS;
    let from_slot = length(vec2f(across, max(abs(point.y - MIDDLE) - HALF_LENGTH, 0.0)));
    return f32(stage.has_vents) * edge_cover(HALF_WIDTH - from_slot, edge_width());
}

struct MetalHit {
    // The share of the pixel that it covers.
    cover: f32,
    point: vec3f,
    normal: vec3f,
    // The radians by which that turns within the pixel.
    spread: f32,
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
    return MetalHit(cover, point, normalize(cone_normal(point, slope) + UP * (rolled.y - rolled.x)), 0.0);
}

// The flat top of the cap, which only a camera above it sees.
fn hit_lid(ray: Ray, blur: f32) -> MetalHit {
    // It is a little domed: its normal leans out by this much for each unit from the axis.
    const DOMING = 1.5;
    let steepness = max(-ray.direction.y, 1e-4);
    let point = along(ray, (ray.origin.y - stage.cap_top.x) / steepness);
    // Its outline is an ellipse, whose edge a pixel crosses faster in depth.
    let outwards = normalize(point.xz + 1e-6);
    let in_depth = dot(outwards, normalize(ray.direction.xz));
    let width = blur * sqrt(1.0 + in_depth * in_depth * (1.0 / (steepness * steepness) - 1.0));
    let cover = edge_cover(stage.cap_top.y - length(point.xz), width) * saturate(steepness * stage.cap_top.y / blur - 0.25);
    return MetalHit(cover, point, normalize(vec3f(DOMING * point.x, 1.0, DOMING * point.z)), 0.0);
}
