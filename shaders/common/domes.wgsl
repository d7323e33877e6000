// Small bodies whose relief has a formula, each drawn as one quad.

import package::common::field::Body;
import package::common::globals::{Fragment, clip_from_uv, crisp_edge, globals, uv_from_world};
import package::common::lighting::{Relief, shade};
import package::common::tiles::quad_corner;

struct Dome {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    // From its centre, in radii.
    @location(1) offset: vec2f,
    @location(2) @interpolate(flat, either) color: vec3f,
    @location(3) @interpolate(flat, either) radius: f32,
    @location(4) @interpolate(flat, either) pixel: f32,
}

// A corner of a quad that reaches `reach` radii from the centre.
fn dome_corner(vertex: u32, centre: vec2f, radii: vec2f, reach: f32, color: vec3f) -> Dome {
    // Room for the anti-aliased edge.
    const MARGIN_PIXELS = 2.0;
    let half_size = reach + MARGIN_PIXELS * globals.pixel / radii;
    let offset = (quad_corner(vertex) * 2.0 - 1.0) * half_size;
    let uv = uv_from_world(centre + offset * radii);
    return Dome(clip_from_uv(uv), uv, offset, color, radii.x, globals.pixel);
}

// The finished pixel of a dome. `distance` is to its outline, in radii.
fn shade_dome(at: Dome, distance: f32, relief: Relief) -> vec4f {
    let body = Body(distance * at.radius, at.color, vec2f(0.0));
    return shade(body, relief, Fragment(at.position, at.uv, crisp_edge(at.pixel)));
}
