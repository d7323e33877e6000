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

fn circle_distance(circle: vec4f, point: vec2f) -> f32 {
    return length(wrap(point - circle.xy)) - circle.z;
}

fn add_circle(body: Body, circle: vec4f, color: u32, point: vec2f) -> Body {
    return blend(body, Body(circle_distance(circle, point), unpack_color(color)), circle.w);
}

fn add_slot(body: Body, index: u32, point: vec2f) -> Body {
    let slot = goo.slots[index];
    return add_circle(body, animate(slot), slot.color, point);
}
