// The second pass of the tiled shader: a quad for each tile that shows goo.
//
// Indexing the slots per pixel is the costly part of the plain shader. Here the vertex stage does
// it once a tile and hands the animated circles over as flat varyings, leaving the fragment stage
// pure arithmetic. Tiles are drawn in classes by their count, each with its own unrolled pipeline.

// This draw takes the tiles that have from FEWEST to MOST slots.
override FEWEST: u32 = 1u;
override MOST: u32 = 64u;

@group(2) @binding(0) var tiles: texture_2d<u32>;

// Takes the lowest slot out of a mask; 64 or more if there is none.
fn take_slot(mask: ptr<function, vec2u>) -> u32 {
    let bits = *mask;
    let in_low = bits.x != 0u;
    *mask = select(vec2u(0u, bits.y & (bits.y - 1u)), vec2u(bits.x & (bits.x - 1u), bits.y), in_low);
    return select(32u + countTrailingZeros(bits.y), countTrailingZeros(bits.x), in_low);
}

// The field from the slots of the tile that holds `pixel`.
fn masked_field(pixel: vec2f) -> Body {
    let point = world_from_pixel(pixel);
    var mask = textureLoad(tiles, vec2i(pixel / globals.tile), 0).xy;
    var body = NOTHING;
    while any(mask != vec2u(0u)) {
        body = add_slot(body, take_slot(&mask), point);
    }
    return body;
}

@fragment
fn tiled_cells(at: Screen) -> Cell {
    return cell_of(masked_field(at.uv * globals.size));
}

// Varyings cannot be arrays.
struct Tile {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) colors_a: vec4u,
    @location(1) @interpolate(flat, either) colors_b: vec4u,
    @location(2) @interpolate(flat, either) colors_c: vec2u,
    @location(3) @interpolate(flat, either) circle_0: vec4f,
    @location(4) @interpolate(flat, either) circle_1: vec4f,
    @location(5) @interpolate(flat, either) circle_2: vec4f,
    @location(6) @interpolate(flat, either) circle_3: vec4f,
    @location(7) @interpolate(flat, either) circle_4: vec4f,
    @location(8) @interpolate(flat, either) circle_5: vec4f,
    @location(9) @interpolate(flat, either) circle_6: vec4f,
    @location(10) @interpolate(flat, either) circle_7: vec4f,
    @location(11) @interpolate(flat, either) circle_8: vec4f,
    @location(12) @interpolate(flat, either) circle_9: vec4f,
}

struct Corner {
    position: vec4f,
    mask: vec2u,
}

// A corner of a tile's quad. Tiles of other classes collapse to a point.
fn class_corner(vertex: u32) -> Corner {
    let corner = tile_corner(vertex);
    let record = textureLoad(tiles, corner.tile, 0);
    let in_class = record.z >= FEWEST && record.z <= MOST;
    return Corner(select(COLLAPSED, corner.position, in_class), record.xy);
}

struct Taken {
    circle: vec4f,
    color: u32,
}

// The mask's next slot, or a circle too far away to matter.
fn take(mask: ptr<function, vec2u>, place: u32) -> Taken {
    var taken = Taken(vec4f(0.0, 0.0, -FAR, 0.0), 0u);
    if place < MOST {
        let index = take_slot(mask);
        let slot = goo.slots[index & 63u];
        taken = Taken(select(taken.circle, animate(slot), index < 64u), slot.color);
    }
    return taken;
}

@vertex
fn unrolled_tile(@builtin(vertex_index) vertex: u32) -> Tile {
    let corner = class_corner(vertex);
    var mask = corner.mask;
    let t = array(
        take(&mask, 0u), take(&mask, 1u), take(&mask, 2u), take(&mask, 3u), take(&mask, 4u),
        take(&mask, 5u), take(&mask, 6u), take(&mask, 7u), take(&mask, 8u), take(&mask, 9u),
    );
    return Tile(
        corner.position,
        vec4u(t[0].color, t[1].color, t[2].color, t[3].color),
        vec4u(t[4].color, t[5].color, t[6].color, t[7].color),
        vec2u(t[8].color, t[9].color),
        t[0].circle, t[1].circle, t[2].circle, t[3].circle, t[4].circle,
        t[5].circle, t[6].circle, t[7].circle, t[8].circle, t[9].circle,
    );
}

@fragment
fn unrolled(tile: Tile) -> @location(0) vec4f {
    let point = world_from_pixel(tile.position.xy);
    var body = Body(circle_distance(tile.circle_0, point), unpack_color(tile.colors_a.x));
    if MOST > 1u { body = add_circle(body, tile.circle_1, tile.colors_a.y, point); }
    if MOST > 2u { body = add_circle(body, tile.circle_2, tile.colors_a.z, point); }
    if MOST > 3u { body = add_circle(body, tile.circle_3, tile.colors_a.w, point); }
    if MOST > 4u { body = add_circle(body, tile.circle_4, tile.colors_b.x, point); }
    if MOST > 5u { body = add_circle(body, tile.circle_5, tile.colors_b.y, point); }
    if MOST > 6u { body = add_circle(body, tile.circle_6, tile.colors_b.z, point); }
    if MOST > 7u { body = add_circle(body, tile.circle_7, tile.colors_b.w, point); }
    if MOST > 8u { body = add_circle(body, tile.circle_8, tile.colors_c.x, point); }
    if MOST > 9u { body = add_circle(body, tile.circle_9, tile.colors_c.y, point); }
    return shade_from_map(body, tile.position.xy);
}

// Tiles with more slots than the varyings hold loop over their mask.
@vertex
fn crowded_tile(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return class_corner(vertex).position;
}

@fragment
fn crowded(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return shade_from_map(masked_field(position.xy), position.xy);
}
