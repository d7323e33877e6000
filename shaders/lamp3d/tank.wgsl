// The flat tank, which fills the picture. Its front is clear, and its back is painted in the liquid's colour.

import package::common::globals::{FAR, Fragment, globals};
import package::lamp3d::bottle::enter_pane;
import package::lamp3d::camera::{along, edge_cover, edge_width, near_lamp, sight_line, stage};
import package::lamp3d::contents::through_liquid;
import package::lamp3d::inside::{compress, expand, liquid_radiance, wall_radiance, wax_radiance};
import package::lamp3d::march::{current_grid, dye_at, grid_from_lamp, meet_wax, wax_normal};

// The radiance along a line of sight.
@fragment
fn tank(at: Fragment) -> @location(0) vec4f {
    // The lens is focused on the front pane. Behind it an outline is blurred by this much for each unit
    // of depth, up to what the distances can tell, in cells.
    const DEFOCUS = 0.036;
    const SOFTEST = 1.1;
    // The march goes this many cells past that, since the rough distances may be off by a little.
    const SPARE_DEPTH = 0.3;
    // The normal is taken this many cells before the wax. At the outline of a thin stem it turns so
    // sharply that it would draw a line in the blur.
    const STAND_OFF = 1.8;
    const HIDDEN = 0.004;

    let pixel = at.uv * globals.size;
    let ray = enter_pane(near_lamp(sight_line(pixel))).ray;
    let depth = -2.0 * stage.half_depth / ray.direction.z;
    let grid = current_grid();
    let march = grid_from_lamp(ray);
    var shown = vec3f(0.0);
    var uncovered = 1.0;
    var resume = 0.0;
    for (var body = 0; body < 4; body++) {
        let meeting = meet_wax(march.ray, resume, depth * march.pace, SOFTEST + SPARE_DEPTH, grid);
        let distance = meeting.distance / march.pace;
        let half_edge = min((0.5 * edge_width() + DEFOCUS * distance) * march.pace, SOFTEST);
        let cover = edge_cover(meeting.depth, 2.0 * half_edge);
        resume = meeting.resume;
        if cover > 0.0 {
            let normal = wax_normal(along(march.ray, meeting.distance - STAND_OFF), meeting.class_mask, grid);
            let wax = wax_radiance(ray, distance, normal, dye_at(along(march.ray, meeting.distance), grid));
            shown += uncovered * cover * compress(liquid_radiance(ray, distance) + wax);
            uncovered *= 1.0 - cover;
        }
        if uncovered <= HIDDEN || resume >= FAR {
            break;
        }
    }
    let back = wall_radiance(along(ray, depth));
    shown += uncovered * compress(liquid_radiance(ray, depth) + through_liquid(depth) * back);
    return vec4f(expand(shown), 1.0);
}
