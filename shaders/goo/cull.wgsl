// The first pass of the tiled shader: one fragment a tile finds the slots that matter in it.
//
// No fixed reach is safe, because far blobs pull on near ones through the chain of smooth minima.
// So this runs the whole chain on bounds of the field over the tile, and drops only the steps that
// cannot matter anywhere in it.

import package::common::field::{Body, edge_reach, wrap};
import package::common::globals::{FAR, Fragment, globals, world_from_pixel};
import package::common::relief_io::relief_reach;
import package::common::tiles::{CORNER_X, CORNER_Y, least, pack_crop};
import package::goo::shape_field::{SHAPED, current_shape, shape_bound};
import package::goo::slots::{ORNATE, Slot, animate, goo, is_ornate, slot_body};
import package::rust::{INTERSECTS, SLOTS, SUBTRACTS};

// The count of a tile that must loop over its mask, whatever is in it.
const GENERAL = u32(SLOTS);
// Added to the count of a tile that the shape reaches into.
const HAS_SHAPE = 128u;

// A concave function below a field and a convex one above it, by their values at the tile's
// corners. Their difference is concave, so what holds at the corners holds all over the tile.
struct Bounds {
    low: vec4f,
    high: vec4f,
}

// A tile, in world units.
struct Square {
    centre: vec2f,
    half_side: f32,
    half_diagonal: f32,
    // A slot further off than this along either axis has two nearest copies within the tile.
    seam: vec2f,
}

// One slot over one tile.
struct SlotBounds {
    bounds: Bounds,
    // Whether it is more than one plain circle there.
    is_irregular: bool,
}

// The chain of smooth minima over a tile, as far as some slot.
struct Chain {
    field: Bounds,
    // A bit for each slot that matters.
    mask: vec2u,
    // How many bits that is. GLSL ES 3.00 cannot count them.
    kept: u32,
    // Whether any of those slots is irregular.
    is_general: bool,
}

// The distance that `blend` gives, at four corners at once.
fn smooth_min(a: vec4f, b: vec4f, k: f32) -> vec4f {
    let h = max(k - abs(a - b), vec4f(0.0));
    return min(a, b) - h * h * (0.25 / k);
}

// A circle's distance is convex, and lies above its tangent plane.
fn circle_bounds(own: Body, offset: vec2f, radius: f32, half_side: f32) -> Bounds {
    let x = CORNER_X * half_side;
    let y = CORNER_Y * half_side;
    let low = own.distance + own.slope.x * x + own.slope.y * y;
    let high = sqrt((offset.x + x) * (offset.x + x) + (offset.y + y) * (offset.y + y)) - radius;
    return Bounds(low, high);
}

// The smooth minimum is concave, and lies below its own tangent plane.
fn blend_bounds(a: Bounds, b: Bounds, k: f32) -> Bounds {
    // The plane is the one that touches at the mean of the four corners.
    const HALF_THE_MEAN = vec4f(0.125);
    let share = saturate(0.5 + dot(a.high - b.high, HALF_THE_MEAN) / k);
    let high = mix(a.high, b.high, share) - k * share * (1.0 - share);
    return Bounds(smooth_min(a.low, b.low, k), high);
}

// The bounds of minus the field. That swaps concave and convex, so only constants will do.
fn inside_out(a: Bounds) -> Bounds {
    return Bounds(vec4f(least(-a.high)), vec4f(-least(a.low)));
}

// The tile whose record is the texel at `position`.
fn square_at(position: vec2f) -> Square {
    let centre = world_from_pixel(position * globals.tile);
    let half_side = 0.5 * globals.tile * globals.pixel;
    return Square(centre, half_side, half_side * sqrt(2.0), 0.5 * globals.extent - half_side);
}

// Bounds one slot's own distance over a tile.
fn slot_bounds(slot: Slot, tile: Square) -> SlotBounds {
    let offset = wrap(tile.centre - animate(slot).xy);
    let body = slot_body(slot, offset);
    let on_seam = any(abs(offset) > tile.seam);
    let is_irregular = on_seam || is_ornate(slot);
    var bounds = circle_bounds(body, offset, slot.radius, tile.half_side);
    if is_irregular {
        // Any field changes no faster than distance does, but only a circle is as far from a
        // seam on one side as on the other.
        let jump = select(0.0, 2.0 * abs(slot.radius) * slot.stretch, on_seam && is_ornate(slot));
        let change = tile.half_diagonal + jump;
        bounds = Bounds(vec4f(body.distance - change), vec4f(body.distance + change));
    }
    return SlotBounds(bounds, is_irregular);
}

// Takes the chain one slot further. The slot hides all before it, joins them, or has no effect.
fn extend_chain(so_far: Chain, index: u32, tile: Square) -> Chain {
    let slot = goo.slots[index];
    let bounded = slot_bounds(slot, tile);

    // As in `combine`, the other operators are blends turned inside out.
    let cuts = ORNATE && slot.kind >= SUBTRACTS;
    var before = so_far.field;
    var own = bounded.bounds;
    if cuts {
        before = inside_out(so_far.field);
        if (slot.kind & INTERSECTS) != 0u {
            own = inside_out(own);
        }
    }

    let bit = select(vec2u(0u, 1u), vec2u(1u, 0u), index < 32u) << vec2u(index & 31u);
    var chain = so_far;
    if !cuts && least(before.low - own.high) > slot.blend {
        // It is more than k nearer than everything before it, all over the tile.
        chain = Chain(own, bit, 1u, bounded.is_irregular);
    } else if least(own.low - before.high) < slot.blend {
        // Somewhere in the tile it may be within k of them.
        chain.mask |= bit;
        chain.kept++;
        chain.is_general |= bounded.is_irregular;
        chain.field = blend_bounds(before, own, slot.blend);
        if cuts {
            chain.field = inside_out(chain.field);
        }
    }
    return chain;
}

// Writes the tile's 64-bit mask of slots, how many it must draw (0 if nothing shows), and its crop.
@fragment
fn cull(at: Fragment) -> @location(0) vec4u {
    // Two fields pull on each other within k, and the edge moves by at most a quarter of that.
    const REACH_PER_K = 1.25;
    let tile = square_at(at.position.xy);

    // Run the chain over all the slots.
    let count = goo.count;
    var chain = Chain(Bounds(vec4f(FAR), vec4f(FAR)), vec2u(0u), 0u, false);
    for (var index = 0u; index < count; index++) {
        chain = extend_chain(chain, index, tile);
    }

    // Add the shape. A field matters to the pixels or the relief only while it is under `needed`.
    var low = chain.field.low;
    var needed = max(edge_reach(), globals.inflate + relief_reach());
    var has_shape = false;
    if SHAPED {
        needed += REACH_PER_K * current_shape.blend;
        let shape_low = shape_bound(tile.centre, tile.half_side);
        has_shape = least(shape_low) < needed;
        low = smooth_min(low, shape_low, current_shape.blend);
    }

    // Far from all goo, no slot matters.
    if least(chain.field.low) >= needed {
        chain.mask = vec2u(0u);
        chain.kept = 0u;
        chain.is_general = false;
    }

    let drawn = select(max(chain.kept, 1u), GENERAL, chain.is_general);
    let shown = select(0u, drawn + select(0u, HAS_SHAPE, has_shape), least(low) < edge_reach());
    return vec4u(chain.mask, shown, pack_crop(low));
}
