// The rocket's metal, as signed distances: a nose and a tail that carry on the glass's curve, and three fins.

import package::common::globals::FAR;
import package::lamp3d::bottle::profile_at;
import package::lamp3d::camera::{Ray, TAU, along, edge_cover, stage};
import package::lamp3d::cones::{CLEARANCE, MetalHit, table_height};
import package::lamp3d::noise::tetrahedron_corner;
import package::rust::HEIGHT;

// Whether this lamp has them, in place of cones. It is no `override`, so that a row of different lamps has
// only one shader to compile.
fn has_fins() -> bool {
    return stage.has_fins != 0u;
}

// How far from the axis a fin meets the table.
const FIN_TIP = 0.59;

// `place`, turned round the axis so that the nearest fin lies along x.
fn nearest_fin(place: vec2f) -> vec2f {
    const APART = TAU / 3.0;
    // The bearing of the first, which shows all three from the front.
    const FIRST = 0.3;
    let bearing = (fract((atan2(place.y, place.x + 1e-6) - FIRST) / APART + 0.5) - 0.5) * APART;
    return length(place) * vec2f(cos(bearing), sin(bearing));
}

// To a spindle that goes on through the glass; `hit_rocket` cuts that part away.
fn hull_distance(point: vec3f) -> f32 {
    // How fast the outline curves in past each end of the glass, and the radius of the tips.
    const CURVING = 0.12;
    const TIP = 0.025;
    // It is no true distance on a slope, and so is scaled to be safe.
    const SAFETY = 0.85;
    let end = clamp(point.y, 0.0, f32(HEIGHT));
    let past = point.y - end;
    let profile = profile_at(end);
    let radius = profile.x + CLEARANCE - TIP + profile.y * past - CURVING * past * past;
    let across = length(point.xz) - max(radius, 0.0);
    return SAFETY * (select(across, length(vec2f(across, 2.0 * radius)), radius < 0.0) - TIP);
}

// A fin is a crescent: what is in one disc and not in another, each with its centre and radius.
fn fin_distance(point: vec3f) -> f32 {
    const OUTER = vec3f(-0.56, -1.12, 1.17);
    const INNER = vec3f(-0.15, -1.35, 0.72);
    // Half its thickness at the edge, and what that gains for each unit inwards.
    const EDGE = 0.018;
    const SWELL = 0.25;
    let own = nearest_fin(point.xz);
    let side_on = vec2f(own.x, point.y);
    let crescent = max(distance(side_on, OUTER.xy) - OUTER.z, INNER.z - distance(side_on, INNER.xy));
    let outline = max(crescent, table_height() + EDGE - point.y);
    return length(max(vec2f(outline, abs(own.y) + SWELL * min(outline, 0.0)), vec2f(0.0))) - EDGE;
}

fn rocket_distance(point: vec3f) -> f32 {
    return min(hull_distance(point), fin_distance(point));
}

// Sphere tracing, which keeps its nearest miss, so that the outline can be blurred. Any other kind of
// lamp starts at the end, and so meets nothing.
fn hit_rocket(ray: Ray, blur: f32) -> MetalHit {
    const MOST_STEPS = 64;
    const LONGEST = 2.4;
    let touching = 0.1 * blur;
    var distance = select(LONGEST, 0.0, has_fins());
    var nearest = vec2f(FAR, 0.0);
    for (var count = 0; count < MOST_STEPS && distance < LONGEST && nearest.x > touching; count++) {
        let gap = rocket_distance(along(ray, distance));
        nearest = select(nearest, vec2f(gap, distance), gap < nearest.x);
        distance += gap;
    }
    let point = along(ray, nearest.y);
    var gradient = vec3f(0.0, 1e-6, 0.0);
    var mean = 0.0;
    for (var corner = 0u; corner < 4u; corner++) {
        let offset = tetrahedron_corner(corner);
        let gap = rocket_distance(point + blur * offset);
        gradient += offset * gap;
        mean += gap / 4.0;
    }
    // Round a sharp edge the corners are further off than the middle. At a miss the normal is only a guess.
    let spread = min((2.0 * abs(mean - nearest.x) + 2.0 * max(nearest.x - touching, 0.0)) / blur, 1.0);
    let past_glass = max(-point.y, point.y - HEIGHT);
    let cover = (1.0 - smoothstep(0.0, 1.0, (nearest.x - touching) / blur)) * edge_cover(past_glass, blur);
    return MetalHit(cover, point, normalize(gradient), spread);
}
