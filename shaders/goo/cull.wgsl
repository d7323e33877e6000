// The first pass of the tiled shader: one fragment a tile finds the slots that matter in it.
//
// No fixed reach is safe, because far blobs pull on near ones through the chain of smooth minima.
// So this runs the whole chain at the tile's centre. A field changes no faster than distance
// does, which bounds each step over the whole tile, and only steps that cannot matter are dropped.

// The count of a tile that must loop over its mask, whatever is in it.
const GENERAL = 64u;

// Writes the tile's 64-bit mask of slots; how many it must draw, 0 if nothing shows in it; and
// whether the shape matters in it.
@fragment
fn cull(at: Screen) -> @location(0) vec4u {
    let centre = world_from_pixel(at.position.xy * globals.tile);
    let half_side = 0.5 * globals.tile * globals.pixel;
    let radius = half_side * sqrt(2.0);
    // A slot further off than this along either axis has two nearest copies within the tile.
    let seam = 0.5 * globals.extent - half_side;
    let count = goo.count;
    var body = NOTHING;
    var mask = vec2u(0u);
    var general = false;
    // How much more than `radius` the field can change across the tile.
    var slack = 0.0;
    for (var index = 0u; index < count; index++) {
        let slot = goo.slots[index];
        let offset = wrap(centre - animate(slot).xy);
        let own = slot_body(slot, offset);
        let on_seam = any(abs(offset) > seam);
        // How far this slot is from having any effect.
        var lead = own.distance - body.distance;
        let adds = !ORNATE || slot.kind < SUBTRACTS;
        if !adds {
            lead = body.distance + select(-own.distance, own.distance, (slot.kind & SUBTRACTS) != 0u);
        }
        // Only a circle is as far from a seam on one side as on the other.
        let jump = select(0.0, 2.0 * abs(slot.radius) * slot.stretch, on_seam && is_ornate(slot));
        let reach = slot.blend + 2.0 * radius + slack + jump;
        if adds && lead < -reach {
            // So much nearer than everything before it that it hides them all.
            mask = vec2u(0u);
            general = false;
            slack = 0.0;
        }
        if lead < reach {
            let bit = 1u << (index & 31u);
            mask |= select(vec2u(0u, bit), vec2u(bit, 0u), index < 32u);
            general |= on_seam || is_ornate(slot);
            slack = max(slack, jump);
        }
        body = combine(body, own, slot);
    }

    var nearest = body.distance - radius - slack;
    var needed = max(edge_reach(), globals.inflate + relief_reach());
    var has_shape = false;
    let goo_nearest = nearest;
    if SHAPED {
        // Two fields pull on each other within k, and the edge moves by at most a quarter of that.
        needed += 1.25 * current_morph.blend;
        let shape_nearest = shape_bound(centre, radius);
        has_shape = shape_nearest < needed;
        nearest = blend(Body(nearest, vec3f(0.0), vec2f(0.0)), Body(shape_nearest, vec3f(0.0), vec2f(0.0)), current_morph.blend).distance;
    }
    if goo_nearest >= needed {
        mask = vec2u(0u);
        general = false;
    }
    let kept = select(max(countOneBits(mask.x) + countOneBits(mask.y), 1u), GENERAL, general);
    return vec4u(mask, select(0u, kept, nearest < edge_reach()), u32(has_shape));
}
