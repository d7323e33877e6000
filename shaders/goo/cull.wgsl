// The first pass of the tiled shader: one fragment a tile finds the slots that matter in it.
//
// No fixed reach is safe, because far blobs pull on near ones through the chain of smooth minima.
// So this runs the whole chain on bounds of the field over the tile, and drops only the steps that
// cannot matter anywhere in it.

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

fn smooth_min(a: vec4f, b: vec4f, k: f32) -> vec4f {
    let h = max(k - abs(a - b), vec4f(0.0));
    return min(a, b) - h * h * (0.25 / k);
}

// A circle's distance is convex, and lies above its tangent plane.
fn circle_bounds(own: Body, offset: vec2f, radius: f32, half_side: f32) -> Bounds {
    let x = CORNER_X * half_side;
    let y = CORNER_Y * half_side;
    let high = sqrt((offset.x + x) * (offset.x + x) + (offset.y + y) * (offset.y + y)) - radius;
    return Bounds(own.distance + own.slope.x * x + own.slope.y * y, high);
}

// The smooth minimum is concave, and lies below its own tangent plane.
fn blend_bounds(a: Bounds, b: Bounds, k: f32) -> Bounds {
    let share = saturate(0.5 + dot(a.high - b.high, vec4f(0.125)) / k);
    return Bounds(smooth_min(a.low, b.low, k), mix(a.high, b.high, share) - k * share * (1.0 - share));
}

// The bounds of minus the field. That swaps concave and convex, so only constants will do.
fn inside_out(a: Bounds) -> Bounds {
    return Bounds(vec4f(least(-a.high)), vec4f(-least(a.low)));
}

// Writes the tile's 64-bit mask of slots, how many it must draw (0 if nothing shows), and its crop.
@fragment
fn cull(at: Fragment) -> @location(0) vec4u {
    let centre = world_from_pixel(at.position.xy * globals.tile);
    let half_side = 0.5 * globals.tile * globals.pixel;
    let radius = half_side * sqrt(2.0);
    // A slot further off than this along either axis has two nearest copies within the tile.
    let seam = 0.5 * globals.extent - half_side;
    let count = goo.count;
    var field = Bounds(vec4f(FAR), vec4f(FAR));
    var mask = vec2u(0u);
    // Counted here, because GLSL ES 3.00 cannot count bits.
    var kept = 0u;
    var general = false;
    for (var index = 0u; index < count; index++) {
        let slot = goo.slots[index];
        let offset = wrap(centre - animate(slot).xy);
        let body = slot_body(slot, offset);
        let on_seam = any(abs(offset) > seam);
        let is_irregular = on_seam || is_ornate(slot);
        var own = circle_bounds(body, offset, slot.radius, half_side);
        if is_irregular {
            // Any field changes no faster than distance does, but only a circle is as far from a
            // seam on one side as on the other.
            let change = radius + select(0.0, 2.0 * abs(slot.radius) * slot.stretch, on_seam && is_ornate(slot));
            own = Bounds(vec4f(body.distance - change), vec4f(body.distance + change));
        }

        // As in `combine`, the other operators are blends turned inside out.
        let cuts = ORNATE && slot.kind >= SUBTRACTS;
        var before = field;
        if cuts {
            before = inside_out(field);
            if (slot.kind & INTERSECTS) != 0u {
                own = inside_out(own);
            }
        }
        let bit = select(vec2u(0u, 1u), vec2u(1u, 0u), index < 32u) << vec2u(index & 31u);
        if !cuts && least(before.low - own.high) > slot.blend {
            // So much nearer than everything before it that it hides them all.
            mask = bit;
            kept = 1u;
            general = is_irregular;
            field = own;
        } else if least(own.low - before.high) < slot.blend {
            mask |= bit;
            kept++;
            general |= is_irregular;
            field = blend_bounds(before, own, slot.blend);
            if cuts {
                field = inside_out(field);
            }
        }
    }

    var low = field.low;
    var needed = max(edge_reach(), globals.inflate + relief_reach());
    var has_shape = false;
    if SHAPED {
        // Two fields pull on each other within k, and the edge moves by at most a quarter of that.
        needed += 1.25 * current_shape.blend;
        let shape_low = shape_bound(centre, half_side);
        has_shape = least(shape_low) < needed;
        low = smooth_min(low, shape_low, current_shape.blend);
    }
    if least(field.low) >= needed {
        mask = vec2u(0u);
        kept = 0u;
        general = false;
    }
    let drawn = select(max(kept, 1u), GENERAL, general);
    let shown = select(0u, drawn + select(0u, HAS_SHAPE, has_shape), least(low) < edge_reach());
    return vec4u(mask, shown, pack_crop(low));
}
