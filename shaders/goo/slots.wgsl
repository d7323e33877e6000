// The goo's 64 slots, and how one of them joins the field.

import package::common::color::unpack_color;
import package::common::field::{Body, blend, disc, wrap};
import package::common::globals::Fragment;
import package::common::lighting::{MARBLED, shade};
import package::common::primitives::primitive;
import package::common::relief_io::{relief_at, relief_sampler};
import package::rust::{SLOTS, SUBTRACTS};

// Whether any slot is more than a plain, blended circle. Scenes without one pay nothing for them.
override ORNATE: bool = false;
// Whether any slot is more than a stretched circle.
override PRIMITIVES: bool = false;

@group(3) @binding(2) var marble: texture_2d<f32>;

// The finished pixel of goo.
fn shade_goo(body: Body, at: Fragment) -> vec4f {
    // The lean that a vein adds, for each unit by which it is brighter than the goo round it.
    const VEIN_LEAN = vec2f(0.3, -0.3);
    const CHANNEL_MEAN = vec3f(0.33);
    var own = body;
    var relief = relief_at(at.uv);
    if MARBLED {
        let swirled = textureSampleLevel(marble, relief_sampler, at.uv, 0.0);
        own.color = swirled.rgb + body.color * max(1.0 - swirled.a, 0.0);
        // The surface follows the veins a little, so that highlights run along them.
        relief.lean += VEIN_LEAN * dot(own.color - body.color, CHANNEL_MEAN);
    }
    return shade(own, relief, at);
}

// One blob, in world units and seconds.
struct Slot {
    // Where it was at `start`.
    position: vec2f,
    velocity: vec2f,
    start: f32,
    radius: f32,
    // k of the smooth minimum.
    blend: f32,
    // See `unpack_color`.
    color: u32,
    // The cosine and sine of its rotation, and how much longer it is along its own x.
    turn: vec2f,
    stretch: f32,
    // Its primitive's number, plus SUBTRACTS or INTERSECTS.
    kind: u32,
}

struct GooUniform {
    time: f32,
    count: u32,
    @align(16) slots: array<Slot, SLOTS>,
}

@group(1) @binding(0) var<uniform> goo: GooUniform;

// A slot as it is now: its centre, radius and k.
fn animate(slot: Slot) -> vec4f {
    return vec4f(slot.position + slot.velocity * (goo.time - slot.start), slot.radius, slot.blend);
}

fn is_ornate(slot: Slot) -> bool {
    return ORNATE && (slot.kind != 0u || slot.stretch != 1.0);
}

// The distance to a slot's primitive, which is turned, stretched and scaled to its radius.
fn primitive_distance(slot: Slot, offset: vec2f) -> f32 {
    const PRIMITIVE_BITS = 255u;
    let kind = select(0u, slot.kind & PRIMITIVE_BITS, PRIMITIVES);
    let size = max(slot.radius, 1e-4);
    let own = vec2f(dot(offset, slot.turn), offset.y * slot.turn.x - offset.x * slot.turn.y);
    let point = own * vec2f(1.0 / slot.stretch, slot.stretch) / size;
    // Dividing by the stretch keeps the field from changing faster than distance does.
    return primitive(kind, point) * size / slot.stretch + size - slot.radius;
}

// One slot alone, seen from `offset` away from its centre.
fn slot_body(slot: Slot, offset: vec2f) -> Body {
    var body = disc(offset, slot.radius, unpack_color(slot.color));
    if is_ornate(slot) {
        // The slope is by forward differences over this many world units.
        const STEP = 1e-3;
        body.distance = primitive_distance(slot, offset);
        let ahead = vec2f(
            primitive_distance(slot, offset + vec2f(STEP, 0.0)),
            primitive_distance(slot, offset + vec2f(0.0, STEP)),
        );
        body.slope = normalize(ahead - body.distance + 1e-9);
    }
    return body;
}

// Applies a slot's operator to the field so far. Subtracting and intersecting are blends turned
// inside out, and keep the colour that was there.
fn combine(body: Body, own: Body, slot: Slot) -> Body {
    if ORNATE && slot.kind >= SUBTRACTS {
        let sign = select(-1.0, 1.0, (slot.kind & SUBTRACTS) != 0u);
        let outside = blend(
            Body(-body.distance, body.color, -body.slope),
            Body(sign * own.distance, body.color, sign * own.slope),
            slot.blend,
        );
        return Body(-outside.distance, body.color, -outside.slope);
    }
    return blend(body, own, slot.blend);
}

// The field with a slot's nearest copy to `point` added.
fn add_slot(body: Body, index: u32, point: vec2f) -> Body {
    let slot = goo.slots[index];
    return combine(body, slot_body(slot, wrap(point - animate(slot).xy)), slot);
}
