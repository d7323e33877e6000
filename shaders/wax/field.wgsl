// The wax: the simulation's grid, smoothed into a distance field and lit as any other body is.

import package::common::field::{Body, edge_reach};
import package::common::globals::{
    FAR, Fragment, LIT, fragment_at, globals, uv_from_world, world_from_pixel, world_from_uv,
};
import package::common::lighting::shade;
import package::common::relief_io::{Cell, cell_of, relief_at, relief_reach};
import package::common::tiles::{
    COLLAPSED, PROBES, pack_crop, plane_corners, probe_gap, probe_place, quad_corner, tile_corner, tile_of,
};
import package::wax::vessel::{glass_distance, lamp, vessel_from_world};

// Whether the wax is inside the lamp of vessel.wgsl.
override VESSEL: bool = false;
// Whether `refine` has more texels than the grid has cells.
override ENLARGES: bool = true;

// Colour and signed distance: the simulation's cells, or those smoothed by `refine`.
@group(2) @binding(0) var wax_field: texture_2d<f32>;
@group(2) @binding(1) var wax_sampler: sampler;

// How far round the grid the field is kept, beyond what edges need, in world units.
const GRID_MARGIN = 0.1;

fn wax_at(uv: vec2f) -> vec4f {
    return textureSampleLevel(wax_field, wax_sampler, uv, 0.0);
}

// A quad round the grid, which in a vessel is a small part of the picture.
@vertex
fn grid_corner(@builtin(vertex_index) vertex: u32) -> Fragment {
    let margin = edge_reach() + relief_reach() + GRID_MARGIN;
    let point = lamp.origin - margin + quad_corner(vertex) * (lamp.extent + 2.0 * margin);
    return fragment_at(uv_from_world(point));
}

// The grid at `point`. To enlarge it, this takes a cubic B-spline as four bilinear taps (Sigg and
// Hadwiger's trick). That is so smooth that one bilinear tap of the result shows no grid, even
// at 4K.
fn filtered_grid(point: vec2f) -> vec4f {
    let size = vec2f(textureDimensions(wax_field));
    let place = (point - lamp.origin) / lamp.extent * size - 0.5;
    // Along each axis the spline weighs four cells. `lower` is the first two weights together.
    let t = fract(place);
    let s = 1.0 - t;
    let second = (4.0 - 6.0 * t * t + 3.0 * t * t * t) / 6.0;
    let fourth = t * t * t / 6.0;
    let lower = s * s * s / 6.0 + second;
    // A tap between two cells weighs both.
    let a = (floor(place) - 0.5 + second / lower) / size;
    let b = (floor(place) + 1.5 + fourth / (1.0 - lower)) / size;
    var wax = wax_at((place + 0.5) / size);
    if ENLARGES {
        let row_a = mix(wax_at(vec2f(b.x, a.y)), wax_at(a), lower.x);
        let row_b = mix(wax_at(b), wax_at(vec2f(a.x, b.y)), lower.x);
        wax = mix(row_b, row_a, lower.y);
    }
    return wax;
}

// The field that the later passes read: the grid smoothed, lit by the bulb and cut to the glass.
@fragment
fn refine(at: Fragment) -> @location(0) vec4f {
    // The bulb is below, so its light falls off from the grid's floor to its top.
    const LIGHT_AT_FLOOR = 1.2;
    const LIGHT_LOST = 0.4;
    // Distances to the glass are clamped to this, in world units.
    const FURTHEST = 0.1;
    let point = world_from_uv(at.uv);
    var wax = filtered_grid(point);

    let height = saturate((point.y - lamp.origin.y) / lamp.extent.y);
    wax = vec4f(wax.rgb * select(1.0, LIGHT_AT_FLOOR - LIGHT_LOST * height, LIT), wax.a);
    if VESSEL {
        let to_glass = glass_distance(vessel_from_world(point)) * lamp.scale + globals.inflate;
        wax.a = max(wax.a, min(to_glass, FURTHEST));
    }
    return wax;
}

fn wax_body(uv: vec2f) -> Body {
    let wax = wax_at(uv);
    return Body(wax.a, wax.rgb, vec2f(1.0, 0.0));
}

@fragment
fn wax_cells(at: Fragment) -> Cell {
    return cell_of(wax_body(at.uv));
}

// The crop of a tile in which nothing shows.
const ALL_CLEAR = 0xffffffffu;

// The distance at `place`, in half sides from the centre of `tile`.
fn probe(tile: vec2f, place: vec2f) -> f32 {
    return wax_at((tile + place * vec2f(0.5, -0.5)) * globals.tile * globals.uv_per_pixel).a;
}

// A tile's crop without probes: all of it is drawn, unless it lies off the grid.
fn crop_to_grid(tile: vec2f, gap: f32) -> u32 {
    let from_middle = world_from_pixel(tile * globals.tile) - lamp.origin - 0.5 * lamp.extent;
    let off_grid = abs(from_middle) - 0.5 * lamp.extent;
    let half_side = 2.0 * gap;
    let is_off = max(off_grid.x, off_grid.y) > half_side + edge_reach() + GRID_MARGIN;
    return select(0u, ALL_CLEAR, is_off);
}

// A tile's crop, from a plane that lies under all its probes.
fn crop_to_probes(tile: vec2f, gap: f32) -> u32 {
    // No point is much further from a probe than this many gaps: half a diagonal.
    const FURTHEST = 0.7;
    let slope = 0.5 * vec2f(
        probe(tile, vec2f(1.0, 0.0)) - probe(tile, vec2f(-1.0, 0.0)),
        probe(tile, vec2f(0.0, 1.0)) - probe(tile, vec2f(0.0, -1.0)),
    );
    var nearest = FAR;
    var plane = FAR;
    for (var index = 0; index < PROBES * PROBES; index++) {
        let place = probe_place(index);
        let distance = probe(tile, place);
        nearest = min(nearest, distance);
        plane = min(plane, distance - dot(slope, place));
    }
    // The field is smooth over a cell, so between probes it dips by at most this much.
    let dip = FURTHEST * gap * min(0.5 * gap / lamp.cell, 1.0);
    let crop = pack_crop(plane_corners(plane - dip, slope));
    return select(crop, ALL_CLEAR, nearest - dip >= edge_reach());
}

// Writes a tile's crop.
@fragment
fn wax_cull(at: Fragment) -> @location(0) u32 {
    // The field is a distance only this near the edge: too little for a small picture's probes.
    const BAND_CELLS = 4.0;
    let gap = probe_gap();
    if gap > BAND_CELLS * lamp.cell {
        return crop_to_grid(at.position.xy, gap);
    }
    return crop_to_probes(at.position.xy, gap);
}

@group(1) @binding(1) var crops: texture_2d<u32>;

@vertex
fn wax_tile(@builtin(vertex_index) vertex: u32) -> Fragment {
    let crop = textureLoad(crops, tile_of(vertex), 0).x;
    var at = tile_corner(vertex, crop);
    if crop == ALL_CLEAR {
        at.position = COLLAPSED;
    }
    return at;
}

@fragment
fn wax_pixel(at: Fragment) -> @location(0) vec4f {
    return shade(wax_body(at.uv), relief_at(at.uv), at);
}
