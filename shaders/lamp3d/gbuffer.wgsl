// The G-buffers: what each pixel sees of all that does not move, and how that answers the lamp's light.
// They are drawn again only when the camera, the metal or the room changes, and never for wax or sound.
//
// The room is out of focus, so its G-buffer has fewer texels than a large picture has pixels. The lamps'
// has one for each pixel of the region. There, a pixel that is wholly glass holds what the glass mirrors,
// and the room that shows through it. Any other holds the metal.

import package::common::color::brightest;
import package::common::globals::{Fragment, fragment_at, globals};
import package::lamp3d::bottle::{Entry, cone_normal, cross_liquid, enter_glass, from_seam};
import package::lamp3d::camera::{
    Ray, UP, along, blur_at, box_corner, column_uv, edge_cover, edge_width, fragment_stride, in_region,
    lamp_from_room, near_lamp, room_from_lamp, sight_line, stage,
};
import package::lamp3d::cones::{foot_piece, hit_piece};
import package::lamp3d::metal::{hit_metal, shade_metal};
import package::lamp3d::noise::{fractal_noise, gaussian};
import package::lamp3d::props::{hit_props, shade_prop};
import package::lamp3d::response::{Response, add, over, surroundings, tinted, weigh_row, white};
import package::lamp3d::rocket::has_fins;
import package::lamp3d::room::{
    ROOM, backdrop, distance_to_table, gap_to_foot, glimpse_room, has_props, table, table_cover, wall_z,
};
import package::lamp3d::shelf::see_shelf_edge;
import package::rust::{CURTAIN_ROOM, HEIGHT, LIQUID_INDEX, NO_ROOM, SHELF_ROOM};

struct GBuffer {
    // `Response.unlit`. In the room's, alpha is the share that is wall or curtain, for sparks to land on.
    // In the lamps', it is the share that is metal, of what is not glass; or, where all is glass, the share
    // of the light from within that the seam lets by.
    @location(0) unlit: vec4f,
    @location(1) transfer: vec4f,
    // The colour of the lamp's light there, with its strongest channel at 1, and the share of the
    // pixel that is glass.
    @location(2) tint: vec4f,
}

// A pixel with more glass than this is wholly glass. It is the last step of 8 bits.
const WHOLLY_GLASS = 0.998;

fn pack(response: Response, alpha: f32, glass: f32) -> GBuffer {
    let tint = response.color / max(brightest(response.color), 1e-9);
    return GBuffer(vec4f(response.unlit, alpha), response.transfer, vec4f(tint, glass));
}

// What a line of sight sees of the room, and the share of that which is its backdrop.
struct RoomHit {
    response: Response,
    backdrop: f32,
}

fn see_room(sight: Ray) -> RoomHit {
    // The desk is seen from so low that a pixel spans this many times its width of it.
    const FORESHORTENING = 3.0;
    // The share that its varnish mirrors at that angle, and how blurred that is for each unit of height.
    const VARNISH = 0.2;
    const VARNISH_BLUR = 0.16;

    let point = along(sight, distance_to_table(sight));
    let blur = FORESHORTENING * blur_at(point);
    let cover = table_cover(point, blur);
    var seen = Response();
    if cover < 1.0 {
        seen = backdrop(sight, 0.0, true);
    }
    if cover > 0.0 {
        let mirrored = Ray(point, reflect(sight.direction, UP));
        let own = Ray(lamp_from_room(point, stage.stand), mirrored.direction);
        let gap = max(gap_to_foot(own.origin.xz), 0.0);
        let foot = hit_piece(own, foot_piece(), 0.0, edge_width() + VARNISH_BLUR * gap).cover * f32(!has_fins());
        let hidden = foot * step(dot(own.origin.xz, sight.direction.xz), 0.0) * gaussian(gap, 2.0);
        let sheen = tinted(backdrop(mirrored, 1.0, false), vec3f(VARNISH * (1.0 - hidden)));
        seen = over(seen, add(table(point, blur, true), sheen), cover);
    }
    if ROOM == SHELF_ROOM {
        seen = see_shelf_edge(sight, seen);
    }
    return RoomHit(seen, f32(point.z < wall_z() || ROOM == CURTAIN_ROOM) * (1.0 - cover));
}

// What the outside of the glass mirrors, and the room behind it.
fn see_glass(entry: Entry, direction: vec3f) -> Response {
    // The blur of what it mirrors, across and upwards, in radians.
    const MIRROR_BLUR = vec2f(0.02, 0.08);
    // Fingers and dust dull it in patches: patches to a unit, and by how much.
    const SMUDGES = 2.6;
    const SMUDGINESS = 0.7;
    // Both faces of the wall mirror.
    const GLARE = 1.5;
    // The bottle is a strong lens, which leaves no detail of the room finer than this.
    const LENS_BLUR = 0.07;

    let facing = -dot(direction, entry.normal);
    let smudge = fractal_noise(vec2f(entry.point.x + entry.point.z, entry.point.y) * SMUDGES, 0.5, 0.0);
    let blur = MIRROR_BLUR + vec2f(edge_width() / length(entry.point.xz), 0.0);
    // At the very edge it would mirror a sliver of everything, which is too fine to draw.
    let mirrors = smoothstep(0.0, 0.5, facing) * (1.0 - entry.transmitted) * (1.0 + SMUDGINESS * smudge);
    let reflection = GLARE * surroundings(reflect(direction, entry.normal), blur) * mirrors;
    if ROOM == NO_ROOM {
        return white(vec4f(0.0), reflection);
    }
    let crossing = cross_liquid(entry.ray);
    let exit = along(entry.ray, crossing.far);
    let leaving = refract(entry.ray.direction, -cone_normal(exit, crossing.slope), LIQUID_INDEX);
    var behind = glimpse_room(Ray(room_from_lamp(exit), normalize(leaving + 1e-3 * direction)), LENS_BLUR);
    behind.unlit = reflection;
    return behind;
}

// The share of the light from within that comes past the seam at `point`. It is too thin for a coarse trace.
fn past_seam(point: vec3f) -> f32 {
    // It scatters this share away, over this half width.
    const SCATTERED = 0.36;
    const HALF_WIDTH = 0.0022;
    let width = max(HALF_WIDTH, 0.5 * edge_width());
    return 1.0 - SCATTERED * gaussian(from_seam(point), width) * HALF_WIDTH / width;
}

@vertex
fn column_corner(@builtin(vertex_index) vertex: u32) -> Fragment {
    return fragment_at(column_uv(vertex));
}

@fragment
fn room_gbuffer(at: Fragment) -> GBuffer {
    let pixel = at.uv * globals.size;
    fragment_stride = abs(dpdx(pixel.x));
    weigh_row(pixel);
    let sight = sight_line(pixel);
    var room = see_room(sight);
    if has_props() {
        let props = hit_props(sight);
        if props.cover > 0.0 {
            let point = along(sight, props.distance);
            room.response = over(room.response, shade_prop(point, sight.direction, blur_at(point)), props.cover);
            room.backdrop *= 1.0 - props.cover;
        }
    }
    return pack(room.response, room.backdrop, 0.0);
}

@vertex
fn lamp_corner(@builtin(vertex_index) vertex: u32) -> Fragment {
    return in_region(box_corner(stage.bounds, vertex));
}

@fragment
fn lamp_gbuffer(at: Fragment) -> GBuffer {
    // The glass goes on this far behind the metal, so that no gap shows between them.
    const TUCKED = 0.04;
    let pixel = at.uv * globals.size;
    weigh_row(pixel);
    let sight = sight_line(pixel);
    let close = near_lamp(sight);
    let entry = enter_glass(close);
    let metal = hit_metal(close, edge_width());
    let is_between = entry.point.y > -TUCKED && entry.point.y < HEIGHT + TUCKED;
    let glass = edge_cover(entry.margin, edge_width()) * f32(is_between) * (1.0 - metal.cover);
    if glass > WHOLLY_GLASS {
        return pack(see_glass(entry, sight.direction), past_seam(entry.point), 1.0);
    }
    if metal.cover <= 0.0 {
        return pack(Response(), 0.0, glass);
    }
    var cover = saturate(metal.cover / (1.0 - glass));
    // The props are lower than the glass, and can hide only the base.
    if has_props() {
        let props = hit_props(sight);
        cover *= 1.0 - props.cover * f32(props.distance < distance(sight.origin, room_from_lamp(metal.point)));
    }
    return pack(shade_metal(metal, sight.direction), cover, glass);
}
