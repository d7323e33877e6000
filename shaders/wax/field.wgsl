// The wax: the simulation's grid, smoothed into a distance field and drawn through the shared light.

override VESSEL: bool = false;
// Whether `refine` has more texels than the grid has cells.
override ENLARGES: bool = true;

// Colour and signed distance: the simulation's cells, or those smoothed by `refine`.
@group(2) @binding(0) var wax_field: texture_2d<f32>;
@group(2) @binding(1) var wax_sampler: sampler;

fn wax_at(uv: vec2f) -> vec4f {
    return textureSampleLevel(wax_field, wax_sampler, uv, 0.0);
}

// A quad round the grid, which in a vessel is a small part of the picture.
@vertex
fn grid_corner(@builtin(vertex_index) vertex: u32) -> Fragment {
    let margin = edge_reach() + relief_reach() + 0.1;
    return fragment_at(uv_from_world(lamp.origin - margin + quad_corner(vertex) * (lamp.extent + 2.0 * margin)));
}

// Enlarges the grid with a cubic B-spline, as four bilinear taps (Sigg and Hadwiger's trick). It
// is so smooth that one bilinear tap of the result shows no grid, even at 4K.
@fragment
fn refine(at: Fragment) -> @location(0) vec4f {
    let point = world_from_uv(at.uv);
    let size = vec2f(textureDimensions(wax_field));
    let place = (point - lamp.origin) / lamp.extent * size - 0.5;
    let t = fract(place);
    let s = 1.0 - t;
    let second = (4.0 - 6.0 * t * t + 3.0 * t * t * t) / 6.0;
    let fourth = t * t * t / 6.0;
    let lower = s * s * s / 6.0 + second;
    let a = (floor(place) - 0.5 + second / lower) / size;
    let b = (floor(place) + 1.5 + fourth / (1.0 - lower)) / size;
    var wax = wax_at((place + 0.5) / size);
    if ENLARGES {
        let row_a = mix(wax_at(vec2f(b.x, a.y)), wax_at(a), lower.x);
        let row_b = mix(wax_at(b), wax_at(vec2f(a.x, b.y)), lower.x);
        wax = mix(row_b, row_a, lower.y);
    }

    // The bulb is below, so its light falls off with height.
    let height = saturate((point.y - lamp.origin.y) / lamp.extent.y);
    wax = vec4f(wax.rgb * select(1.0, 1.2 - 0.4 * height, LIT), wax.a);
    if VESSEL {
        wax.a = max(wax.a, min(glass_distance(vessel_from_world(point)) * lamp.scale + globals.inflate, 0.1));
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

// A tile's crop.
@fragment
fn wax_cull(at: Fragment) -> @location(0) u32 {
    let gap = probe_gap();
    // The field is a distance only within four cells of the edge: too little in a small picture.
    let tile = at.position.xy;
    if gap > 4.0 * lamp.cell {
        let off_grid = abs(world_from_pixel(tile * globals.tile) - lamp.origin - 0.5 * lamp.extent) - 0.5 * lamp.extent;
        return select(0u, ALL_CLEAR, max(off_grid.x, off_grid.y) > 2.0 * gap + edge_reach() + 0.1);
    }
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
    let dip = 0.7 * gap * min(0.5 * gap / lamp.cell, 1.0);
    let crop = pack_crop(plane_corners(plane - dip, slope));
    return select(crop, ALL_CLEAR, nearest - dip >= edge_reach());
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
