// The wax: the simulation's grid, smoothed into a distance field and drawn through the shared light.

override VESSEL: bool = false;

// Colour and signed distance: the simulation's cells, or those smoothed by `refine`.
@group(2) @binding(0) var wax_field: texture_2d<f32>;
@group(2) @binding(1) var wax_sampler: sampler;

fn wax_at(uv: vec2f) -> vec4f {
    return textureSampleLevel(wax_field, wax_sampler, uv, 0.0);
}

// Enlarges the grid with a cubic B-spline, as four bilinear taps (Sigg and Hadwiger's trick). It
// is so smooth that one bilinear tap of the result shows no grid, even at 4K.
@fragment
fn refine(at: Screen) -> @location(0) vec4f {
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
    let row_a = mix(wax_at(vec2f(b.x, a.y)), wax_at(a), lower.x);
    let row_b = mix(wax_at(b), wax_at(vec2f(a.x, b.y)), lower.x);
    var wax = mix(row_b, row_a, lower.y);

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
fn wax_cells(at: Screen) -> Cell {
    return cell_of(wax_body(at.uv));
}

// The field is a distance only near the edge, so a tile is probed at several points.
@vertex
fn wax_tile(@builtin(vertex_index) vertex: u32) -> Screen {
    var corner = tile_corner(vertex);
    let side = globals.tile * globals.uv_per_pixel;
    let start = (vec2f(corner.tile) + 0.25) * side;
    let top = min(wax_at(start).a, wax_at(start + vec2f(0.5, 0.0) * side).a);
    let bottom = min(wax_at(start + vec2f(0.0, 0.5) * side).a, wax_at(start + 0.5 * side).a);
    let unprobed = 0.4 * globals.tile * globals.pixel;
    // In a small picture a tile is wider than the field can vouch for.
    if min(top, bottom) > unprobed + edge_reach() && unprobed < lamp.trusted {
        corner.at.position = COLLAPSED;
    }
    return corner.at;
}

@fragment
fn wax_pixel(at: Screen) -> @location(0) vec4f {
    return shade_from_map(wax_body(at.uv), at);
}
