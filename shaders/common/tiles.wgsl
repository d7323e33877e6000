// The picture as a grid of quads, so that a layer can leave most of it undrawn.

// Where the corners of an unwanted quad go.
const COLLAPSED = vec4f(-1.0, -1.0, 0.0, 1.0);

// The corners of a unit square, as six vertices.
fn quad_corner(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32(vertex >= 2u && vertex != 3u));
}

struct TileCorner {
    tile: vec2i,
    at: Screen,
}

// Four vertices a tile, row by row; `Tiles` in gpu/tiles.rs has the indices.
fn tile_corner(vertex: u32) -> TileCorner {
    let columns = ceil(globals.size.x / globals.tile);
    let number = f32(vertex >> 2u);
    let row = floor((number + 0.5) / columns);
    let tile = vec2f(number - row * columns, row);
    let corner = vec2f(f32(vertex & 1u), f32((vertex >> 1u) & 1u));
    let pixel = min((tile + corner) * globals.tile, globals.size);
    return TileCorner(vec2i(tile), screen_at(pixel / globals.size));
}
