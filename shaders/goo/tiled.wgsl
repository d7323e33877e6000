// The second pass of the tiled shader: a quad for each tile that shows goo.
//
// Indexing the slots per pixel is the costly part of the plain shader. Here the vertex stage does
// it once a tile and hands the animated, wrapped circles over as flat varyings, leaving the
// fragment stage pure arithmetic. Tiles are drawn in classes by their count, each with its own
// unrolled pipeline.

import package::common::color::unpack_color;
import package::common::field::{Body, NOTHING, blend, disc, wrap};
import package::common::globals::{FAR, Fragment, PackedEdge, globals, world_from_pixel, world_from_uv};
import package::common::relief_io::{Cell, cell_of};
import package::common::tiles::{COLLAPSED, tile_corner, tile_of};
import package::goo::cull::HAS_SHAPE;
import package::goo::shape_field::{
    SHAPED, ShapeUniform, add_shape, add_sloped_shape, blend_shape, current_shape, shape_body,
};
import package::goo::slots::{add_slot, animate, goo, shade_goo};
import package::rust::SLOTS;

// This draw takes the tiles that have from FEWEST to MOST slots, and the shape if SHAPED.
override FEWEST: u32 = 1u;
override MOST: u32 = SLOTS;

// A record for each tile, as `cull` writes it: the mask in x and y, the count in z, the crop in w.
@group(2) @binding(0) var tiles: texture_2d<u32>;

// The place of the lowest set bit. GLSL ES 3.00 has no function for it, but that bit alone is a
// power of two, and so a float's exponent.
fn lowest_bit(bits: u32) -> u32 {
    const MANTISSA_BITS = 23u;
    const EXPONENT_BIAS = 127u;
    return (bitcast<u32>(f32(bits & (~bits + 1u))) >> MANTISSA_BITS) - EXPONENT_BIAS;
}

// Takes the lowest slot out of a mask; SLOTS or more if there is none.
fn take_slot(mask: ptr<function, vec2u>) -> u32 {
    let bits = *mask;
    let in_low = bits.x != 0u;
    // n & (n - 1) is n without its lowest set bit.
    let less_low_bit = vec2u(bits.x & (bits.x - 1u), bits.y);
    let less_high_bit = vec2u(0u, bits.y & (bits.y - 1u));
    *mask = select(less_high_bit, less_low_bit, in_low);
    return lowest_bit(select(bits.y, bits.x, in_low)) + select(32u, 0u, in_low);
}

// The field from the slots of the tile that holds `uv`.
fn masked_field(uv: vec2f) -> Body {
    let point = world_from_uv(uv);
    var mask = textureLoad(tiles, vec2i(uv * globals.size / globals.tile), 0).xy;
    var body = NOTHING;
    while any(mask != vec2u(0u)) {
        body = add_slot(body, take_slot(&mask), point);
    }
    return body;
}

// A cell of the relief grid.
@fragment
fn tiled_cells(at: Fragment) -> Cell {
    return cell_of(add_sloped_shape(masked_field(at.uv), world_from_uv(at.uv)));
}

// Varyings cannot be arrays, and WebGL 2 allows just these 15.
// A circle is a centre, a radius and a k.
struct Tile {
    @builtin(position) position: vec4f,
    // The uv, and the offset from the tile's centre, to which the circles are relative.
    @location(0) place: vec4f,
    @location(1) @interpolate(flat, either) edge: PackedEdge,
    @location(2) @interpolate(flat, either) colors_a: vec4u,
    @location(3) @interpolate(flat, either) colors_b: vec4u,
    @location(4) @interpolate(flat, either) colors_c: vec2u,
    @location(5) @interpolate(flat, either) circle_0: vec4f,
    @location(6) @interpolate(flat, either) circle_1: vec4f,
    @location(7) @interpolate(flat, either) circle_2: vec4f,
    @location(8) @interpolate(flat, either) circle_3: vec4f,
    @location(9) @interpolate(flat, either) circle_4: vec4f,
    @location(10) @interpolate(flat, either) circle_5: vec4f,
    @location(11) @interpolate(flat, either) circle_6: vec4f,
    @location(12) @interpolate(flat, either) circle_7: vec4f,
    @location(13) @interpolate(flat, either) circle_8: vec4f,
    @location(14) @interpolate(flat, either) circle_9: vec4f,
}

// No varying is left for the shape. Its tiles hold few circles, so it takes the last three.
fn pack_shape(tile: ptr<function, Tile>, shape: ShapeUniform, tile_centre: vec2f) {
    tile.circle_7 = vec4f(shape.start, shape.span);
    tile.circle_8 = vec4f(shape.end, shape.blend);
    tile.circle_9 = vec4f(shape.centre - tile_centre, shape.rim, 0.0);
}

fn unpack_shape(tile: Tile) -> ShapeUniform {
    // The steepness stays 0, since only `cull` reads it.
    var shape: ShapeUniform;
    shape.start = tile.circle_7.xyz;
    shape.span = tile.circle_7.w;
    shape.end = tile.circle_8.xyz;
    shape.blend = tile.circle_8.w;
    shape.centre = tile.circle_9.xy;
    shape.rim = tile.circle_9.z;
    return shape;
}

// A vertex of a tile, with the tile's centre in the world and the slots not yet taken.
struct Corner {
    at: Fragment,
    centre: vec2f,
    mask: vec2u,
}

// A corner of a tile's quad. Tiles of other classes collapse to a point.
fn class_corner(vertex: u32) -> Corner {
    let tile = tile_of(vertex);
    let record = textureLoad(tiles, tile, 0);
    var at = tile_corner(vertex, record.w);
    // This leaves HAS_SHAPE set, and so the count past MOST, where the tile and the draw disagree.
    let count = record.z ^ select(0u, HAS_SHAPE, SHAPED);
    if count < FEWEST || count > MOST {
        at.position = COLLAPSED;
    }
    return Corner(at, world_from_pixel((vec2f(tile) + 0.5) * globals.tile), record.xy);
}

struct Taken {
    circle: vec4f,
    color: u32,
}

// The corner's next slot, or a circle too far away to matter.
fn take(corner: ptr<function, Corner>, place: u32) -> Taken {
    var taken = Taken(vec4f(0.0, 0.0, -FAR, 1.0), 0u);
    if place < MOST {
        var mask = corner.mask;
        let index = take_slot(&mask);
        corner.mask = mask;
        let slot = goo.slots[index % SLOTS];
        let circle = animate(slot);
        let nearest_copy = vec4f(-wrap(corner.centre - circle.xy), circle.zw);
        taken = Taken(select(taken.circle, nearest_copy, index < SLOTS), slot.color);
    }
    return taken;
}

// A corner of a tile, carrying the tile's circles in blend order.
@vertex
fn unrolled_tile(@builtin(vertex_index) vertex: u32) -> Tile {
    var corner = class_corner(vertex);
    let taken = array(
        take(&corner, 0u), take(&corner, 1u), take(&corner, 2u), take(&corner, 3u),
        take(&corner, 4u), take(&corner, 5u), take(&corner, 6u), take(&corner, 7u),
        take(&corner, 8u), take(&corner, 9u),
    );
    var tile = Tile(
        corner.at.position,
        vec4f(corner.at.uv, world_from_uv(corner.at.uv) - corner.centre),
        corner.at.edge,
        vec4u(taken[0].color, taken[1].color, taken[2].color, taken[3].color),
        vec4u(taken[4].color, taken[5].color, taken[6].color, taken[7].color),
        vec2u(taken[8].color, taken[9].color),
        taken[0].circle, taken[1].circle, taken[2].circle, taken[3].circle, taken[4].circle,
        taken[5].circle, taken[6].circle, taken[7].circle, taken[8].circle, taken[9].circle,
    );
    if SHAPED {
        pack_shape(&tile, current_shape, corner.centre);
    }
    return tile;
}

fn circle_body(circle: vec4f, color: u32, point: vec2f) -> Body {
    return disc(point - circle.xy, circle.z, unpack_color(color));
}

fn add_circle(body: Body, circle: vec4f, color: u32, point: vec2f) -> Body {
    return blend(body, circle_body(circle, color, point), circle.w);
}

// A pixel of a tile. MOST is fixed for each pipeline, so none of these tests is left in it.
@fragment
fn unrolled(tile: Tile) -> @location(0) vec4f {
    let point = tile.place.zw;
    var body = circle_body(tile.circle_0, tile.colors_a.x, point);
    if MOST > 1u { body = add_circle(body, tile.circle_1, tile.colors_a.y, point); }
    if MOST > 2u { body = add_circle(body, tile.circle_2, tile.colors_a.z, point); }
    if MOST > 3u { body = add_circle(body, tile.circle_3, tile.colors_a.w, point); }
    if MOST > 4u { body = add_circle(body, tile.circle_4, tile.colors_b.x, point); }
    if MOST > 5u { body = add_circle(body, tile.circle_5, tile.colors_b.y, point); }
    if MOST > 6u { body = add_circle(body, tile.circle_6, tile.colors_b.z, point); }
    if MOST > 7u { body = add_circle(body, tile.circle_7, tile.colors_b.w, point); }
    if MOST > 8u { body = add_circle(body, tile.circle_8, tile.colors_c.x, point); }
    if MOST > 9u { body = add_circle(body, tile.circle_9, tile.colors_c.y, point); }
    if SHAPED {
        let shape = unpack_shape(tile);
        body = blend_shape(body, shape_body(shape, point), shape.blend);
    }
    return shade_goo(body, Fragment(tile.position, tile.place.xy, tile.edge));
}

// Tiles that the varyings cannot describe loop over their mask.
@vertex
fn general_tile(@builtin(vertex_index) vertex: u32) -> Fragment {
    return class_corner(vertex).at;
}

@fragment
fn general(at: Fragment) -> @location(0) vec4f {
    return shade_goo(add_shape(masked_field(at.uv), world_from_uv(at.uv)), at);
}
