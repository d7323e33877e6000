// The first pass of the tiled shader: one fragment a tile finds the slots that matter in it.
//
// No fixed reach is safe, because far blobs pull on near ones through the chain of smooth minima.
// So this runs the whole chain at the tile's centre. A field changes no faster than distance
// does, which bounds each step over the whole tile, and only steps that cannot matter are dropped.

// Writes the tile's 64-bit mask of slots, and how many it must draw: 0 if nothing shows in it.
@fragment
fn cull(at: Screen) -> @location(0) vec4u {
    let centre = world_from_pixel(at.position.xy * globals.tile);
    let radius = globals.tile * globals.pixel * 0.70711;
    var body = NOTHING;
    var mask = vec2u(0u);
    for (var index = 0u; index < goo.count; index++) {
        let circle = animate(goo.slots[index]);
        let own = circle_distance(circle, centre);
        let reach = max(circle.w, globals.pixel) + 2.0 * radius;
        // So much nearer than everything before it that it hides them all.
        mask = select(mask, vec2u(0u), body.distance - own > reach);
        // Near enough to change the field.
        let bit = select(0u, 1u << (index & 31u), own - body.distance < reach);
        mask |= select(vec2u(0u, bit), vec2u(bit, 0u), index < 32u);
        body = blend(body, Body(own, vec3f(0.0)), circle.w);
    }
    let nearest = body.distance - radius;
    let count = select(0u, countOneBits(mask.x) + countOneBits(mask.y), nearest < edge_reach());
    let matters = nearest < max(edge_reach(), globals.inflate + relief_reach());
    return vec4u(select(vec2u(0u), mask, matters), count, 0u);
}
