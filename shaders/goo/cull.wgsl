// The first pass of the tiled shader: one fragment a tile finds the slots that matter in it.
//
// No fixed reach is safe, because far blobs pull on near ones through the chain of smooth minima.
// So this runs the whole chain at the tile's centre. A field changes no faster than distance
// does, which bounds each step over the whole tile, and only steps that cannot matter are dropped.

// The count of a tile that must loop over its mask, whatever is in it.
const GENERAL = 64u;

// Writes the tile's 64-bit mask of slots, and how many it must draw: 0 if nothing shows in it.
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
    for (var index = 0u; index < count; index++) {
        let circle = animate(goo.slots[index]);
        let offset = wrap(centre - circle.xy);
        let own = length(offset) - circle.z;
        let reach = circle.w + 2.0 * radius;
        if body.distance - own > reach {
            // So much nearer than everything before it that it hides them all.
            mask = vec2u(0u);
            general = false;
        }
        if own - body.distance < reach {
            let bit = 1u << (index & 31u);
            mask |= select(vec2u(0u, bit), vec2u(bit, 0u), index < 32u);
            general |= any(abs(offset) > seam);
        }
        body = blend(body, Body(own, vec3f(0.0), vec2f(0.0)), circle.w);
    }
    let nearest = body.distance - radius;
    let kept = select(countOneBits(mask.x) + countOneBits(mask.y), GENERAL, general);
    let matters = nearest < max(edge_reach(), globals.inflate + relief_reach());
    return vec4u(select(vec2u(0u), mask, matters), select(0u, kept, nearest < edge_reach()), 0u);
}
