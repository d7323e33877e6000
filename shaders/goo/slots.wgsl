// The goo's 64 slots, and how one of them joins the field.

struct Slot {
    // Where it was at `start`.
    position: vec2f,
    velocity: vec2f,
    start: f32,
    radius: f32,
    // k of the smooth minimum.
    blend: f32,
    color: u32,
}

struct GooUniform {
    time: f32,
    count: u32,
    @align(16) slots: array<Slot, 64>,
}

@group(1) @binding(0) var<uniform> goo: GooUniform;

// A slot as it is now: its centre, radius and k.
fn animate(slot: Slot) -> vec4f {
    return vec4f(slot.position + slot.velocity * (goo.time - slot.start), slot.radius, slot.blend);
}

// The slot's nearest copy to `point`, blended into `body`.
fn add_slot(body: Body, index: u32, point: vec2f) -> Body {
    let slot = goo.slots[index];
    let circle = animate(slot);
    return blend(body, disc(wrap(point - circle.xy), circle.z, unpack_color(slot.color)), circle.w);
}
