// The G-buffer: what each pixel of the region sees of a lamp's metal and the outside of its glass, and how that
// answers the lamp's light. It is drawn again only when the camera, the metal or the room changes, and never for
// wax or sound.
//
// A pixel that is wholly glass holds what the glass mirrors, and the room that shows through it. Any other holds
// the metal.

import package::common::color::brightest;
import package::common::globals::{Fragment, globals};
import package::lamp3d::bottle::{Entry, cone_normal, cross_liquid, enter_glass, from_seam};
import package::lamp3d::camera::{
    Ray, along, box_corner, edge_cover, edge_width, in_region, near_lamp, room_from_lamp, sight_line, stage,
};
import package::lamp3d::metal::{hit_metal, shade_metal};
import package::lamp3d::noise::{gaussian, value_noise};
import package::lamp3d::response::{Response, surroundings, weigh_row};
import package::lamp3d::room::glimpse_room;
import package::rust::{HEIGHT, LIQUID_INDEX};

struct GBuffer {
    // `Response.unlit`. Alpha is the share that is metal, of what is not glass; or, where all is glass, the
    // share of the light from within that the seam lets by.
    @location(0) unlit: vec4f,
    @location(1) transfer: vec4f,
    // The colour of the lamp's light there, with its strongest channel at 1; or where all is glass, the room behind
    // by day. Alpha is the share of the pixel that is glass.
    @location(2) tint: vec4f,
}

// A pixel with more glass than this is wholly glass. It is the last step of 8 bits.
const WHOLLY_GLASS = 0.998;

fn pack(response: Response, alpha: f32, glass: f32) -> GBuffer {
    let tint = response.color / max(brightest(response.color), 1e-9);
    return GBuffer(vec4f(response.unlit, alpha), response.transfer, vec4f(tint, glass));
}

// What the outside of the glass mirrors, and the room behind it.
fn see_glass(entry: Entry, direction: vec3f) -> GBuffer {
    // The blur of what it mirrors, across and upwards, in radians.
    const MIRROR_BLUR = vec2f(0.02, 0.08);
    // Fingers and dust dull it in patches: patches to a unit, and by how much.
    const SMUDGES = 2.6;
    const SMUDGINESS = 0.7;
    // Both faces of the wall mirror.
    const GLARE = 1.5;
    // The bottle is a strong lens, which leaves no detail of the room finer than this.
    const LENS_BLUR = 0.035;
    // The lamp's light on the room is lifted to be seen beside the lamp. Through it, that would bleach the liquid.
    const LIT_BEHIND = 0.5;
    // The room behind is kept in 8 bits, which hold nothing darker than this.
    const DARKEST_ROOM = 0.01;

    let facing = -dot(direction, entry.normal);
    let smudge = value_noise(vec2f(entry.point.x + entry.point.z, entry.point.y) * SMUDGES);
    let blur = MIRROR_BLUR + vec2f(edge_width() / length(entry.point.xz), 0.0);
    // At the very edge it would mirror a sliver of everything, which is too fine to draw.
    let mirrors = smoothstep(0.0, 0.5, facing) * (1.0 - entry.transmitted) * (1.0 + SMUDGINESS * smudge);
    let reflection = GLARE * surroundings(reflect(direction, entry.normal), blur) * mirrors;
    let crossing = cross_liquid(entry.ray);
    let exit = along(entry.ray, crossing.far);
    let leaving = refract(entry.ray.direction, -cone_normal(exit, crossing.slope), LIQUID_INDEX);
    let behind = glimpse_room(Ray(room_from_lamp(exit), normalize(leaving + 1e-3 * direction)), LENS_BLUR);
    let transfer = LIT_BEHIND * behind.transfer / max(brightest(behind.unlit), DARKEST_ROOM);
    return GBuffer(vec4f(reflection, past_seam(entry.point)), transfer, vec4f(behind.unlit, 1.0));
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
        return see_glass(entry, sight.direction);
    }
    if metal.cover <= 0.0 {
        return pack(Response(), 0.0, glass);
    }
    let cover = saturate(metal.cover / (1.0 - glass));
    return pack(shade_metal(metal, sight.direction), cover, glass);
}
