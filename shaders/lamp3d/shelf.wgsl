// The shelf: a long board on the wall. Its top is the room's table.

import package::lamp3d::camera::{Ray, along, blur_at, edge_cover};
import package::lamp3d::props::Shade;
import package::lamp3d::response::{Response, matt, over};
import package::lamp3d::wood::wood;
import package::rust::TABLE;

// The z of its front edge, and its thickness.
const SHELF_FRONT = 0.72;
const SHELF_THICKNESS = 0.17;

// What it leaves of the light to `point` on the wall. Under it there is only the room's own.
fn shade_of_shelf(point: vec3f) -> Shade {
    // Its shadow fades from the one share to the other over this height.
    const OPENNESS = vec2f(0.35, 0.9);
    const FADE = 2.5;
    let drop = TABLE - point.y;
    // The board itself hides the first part of the wall under it.
    let is_under = step(0.5 * SHELF_THICKNESS, drop);
    let openness = mix(OPENNESS.x, OPENNESS.y, saturate(drop / FADE));
    return Shade(mix(1.0, openness, is_under), vec4f(1.0 - is_under));
}

// `behind`, with the board's front edge over it wherever `sight` meets that.
fn see_shelf_edge(sight: Ray, behind: Response) -> Response {
    // Its upper corner is rounded over this height, and so catches the light.
    const ROUNDING = 0.035;
    // The grain is this much finer on it than on the top.
    const GRAIN = 4.0;
    let point = along(sight, (SHELF_FRONT - sight.origin.z) / min(sight.direction.z, -1e-3));
    let drop = TABLE - point.y;
    let blur = blur_at(point);
    let cover = edge_cover(min(drop + blur, SHELF_THICKNESS - drop), blur) * step(SHELF_FRONT, sight.origin.z);
    let normal = normalize(vec3f(0.0, 2.0 * saturate(1.0 - drop / ROUNDING), 1.0));
    let albedo = wood(vec2f(point.x, GRAIN * drop), GRAIN * blur);
    return over(behind, matt(point, normal, albedo, 1.0, vec4f(1.0)), cover);
}
