// The picture as a grid of quads, so that a layer can leave most of it undrawn.

import package::common::field::edge_reach;
import package::common::globals::{Fragment, fragment_at, globals};

// Where the corners of an unwanted quad go.
const COLLAPSED = vec4f(-1.0, -1.0, 0.0, 1.0);

// The corners of a unit square, as six vertices.
fn quad_corner(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32(vertex >= 2u && vertex != 3u));
}

// A tile's corners in half sides from its centre, with y up and in the vertices' order.
const CORNER_X = vec4f(-1.0, 1.0, -1.0, 1.0);
const CORNER_Y = vec4f(1.0, 1.0, -1.0, -1.0);

fn least(v: vec4f) -> f32 {
    return min(min(v.x, v.y), min(v.z, v.w));
}

// A field that is only a texture is bounded by probing it on a grid of this many points a side,
// and lowering a plane that slopes as the field does until it lies under them all.
const PROBES = 5;

// Where a probe is, in half sides from the tile's centre.
fn probe_place(index: i32) -> vec2f {
    return vec2f(vec2i(index % PROBES, index / PROBES)) * (2.0 / f32(PROBES - 1)) - 1.0;
}

// The distance between neighbouring probes, in world units.
fn probe_gap() -> f32 {
    return globals.tile * globals.pixel / f32(PROBES - 1);
}

// A plane's values at a tile's corners, from its height at the centre and its rise per half side.
fn plane_corners(height: f32, slope: vec2f) -> vec4f {
    return height + slope.x * CORNER_X + slope.y * CORNER_Y;
}

// A byte of a crop is CROP_ZERO at the edge of what shows, and CROP_STEPS more for each tile's
// side further out.
const CROP_ZERO = 128.0;
const CROP_STEPS = 64.0;

// A tile's crop: how far each corner is from being touched, a byte each. `low` are the corners of
// a concave function that lies below the field. Where that is clear is then a convex region, and a
// straight cut between two clear points takes nothing away that shows.
fn pack_crop(low: vec4f) -> u32 {
    let clearance = (low - edge_reach()) / (globals.tile * globals.pixel);
    let bytes = vec4u(vec4i(clamp(clearance * CROP_STEPS + CROP_ZERO, vec4f(0.0), vec4f(255.0))));
    let crop = bytes.x | (bytes.y << 8u) | (bytes.z << 16u) | (bytes.w << 24u);
    // With a corner deeper than a byte can hold the others are not clear either, so the whole tile
    // is drawn and clamping does no harm.
    return select(crop, 0u, least(clearance) < -CROP_ZERO / CROP_STEPS);
}

// Four vertices a tile, row by row; `Tiles` in gpu/shared/tiles.rs has the indices.
fn tile_of(vertex: u32) -> vec2i {
    let columns = ceil(globals.size.x / globals.tile);
    let number = f32(vertex >> 2u);
    let row = floor((number + 0.5) / columns);
    return vec2i(vec2f(number - row * columns, row));
}

// The whole pixels that are clear along a side, from its clear end to its touched one.
fn clear_run(clear: f32, touched: f32) -> f32 {
    return floor(globals.tile * clear / (clear - touched));
}

// A corner of a tile's quad. A clear corner slides towards what shows, so that the quad hugs the
// outline as a trapezoid or a triangle.
fn tile_corner(vertex: u32, crop: u32) -> Fragment {
    // This corner, the one beside it, the one above or below it, and the opposite one.
    let places = (vec4u(vertex & 3u) ^ vec4u(0u, 1u, 2u, 3u)) * 8u;
    let clearance = vec4f(vec4i((vec4u(crop) >> places) & vec4u(255u))) - CROP_ZERO;
    let clear = clearance > vec4f(0.0);
    var slide = vec2f(0.0);
    if clear.x && clear.y && clear.z {
        slide = vec2f(globals.tile, clear_run(clearance.y, min(clearance.w, 0.0)));
    } else if clear.x && clear.y {
        slide.y = clear_run(clearance.x, clearance.z);
    } else if clear.x && clear.z {
        slide.x = clear_run(clearance.x, clearance.y);
    }
    let corner = vec2f(f32(vertex & 1u), f32((vertex >> 1u) & 1u));
    let pixel = (vec2f(tile_of(vertex)) + corner) * globals.tile + slide * (1.0 - 2.0 * corner);
    return fragment_at(pixel / globals.size);
}
