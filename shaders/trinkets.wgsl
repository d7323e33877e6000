// Small things whose relief has a formula: beads (eyes and spray), and the stick.

struct Bead {
    centre: vec2f,
    radius: f32,
    // Its height as a multiple of its width.
    squash: f32,
    color: vec4f,
}

struct StickFrame {
    centre: vec2f,
    // From the centre.
    knob: vec2f,
    color: vec3f,
    radius: f32,
}

struct Trinkets {
    stick: StickFrame,
    beads: array<Bead, 96>,
}

@group(1) @binding(0) var<uniform> trinkets: Trinkets;

struct Trinket {
    @builtin(position) position: vec4f,
    // The uv, and the offset from the centre in radii.
    @location(0) place: vec4f,
    // The colour and the radius.
    @location(1) @interpolate(flat, either) look: vec4f,
    @location(2) @interpolate(flat, either) pixel: f32,
}

fn trinket_corner(vertex: u32, centre: vec2f, radii: vec2f, reach: f32, color: vec3f) -> Trinket {
    let offset = (quad_corner(vertex) * 2.0 - 1.0) * (reach + 2.0 * globals.pixel / radii);
    let uv = uv_from_world(centre + offset * radii);
    return Trinket(clip_from_uv(uv), vec4f(uv, offset), vec4f(color, radii.x), globals.pixel);
}

// Trinkets are full domes with crisp edges, whatever the look does to other bodies.
fn shade_trinket(at: Trinket, distance: f32, relief: Relief) -> vec4f {
    let body = Body(distance * at.look.w, at.look.rgb, vec2f(0.0));
    return shade(body, relief, Screen(at.position, at.place.xy, Edge(at.pixel, 0.0, 0.0, 0.0)));
}

@vertex
fn bead_corner(@builtin(vertex_index) vertex: u32) -> Trinket {
    let bead = trinkets.beads[vertex / 6u];
    return trinket_corner(vertex % 6u, bead.centre, bead.radius * vec2f(1.0, bead.squash) + 1e-6, 1.0, bead.color.rgb);
}

@fragment
fn bead_pixel(at: Trinket) -> @location(0) vec4f {
    let offset = at.place.zw;
    return shade_trinket(at, length(offset) - 1.0, Relief(offset, 0.5 * at.look.w * (1.0 - dot(offset, offset))));
}

@vertex
fn stick_corner(@builtin(vertex_index) vertex: u32) -> Trinket {
    let stick = trinkets.stick;
    return trinket_corner(vertex, stick.centre, vec2f(stick.radius), 1.4, stick.color);
}

// In radii: the base, stretched like rubber towards the knob, which is cut out of it.
@fragment
fn stick_pixel(at: Trinket) -> @location(0) vec4f {
    let point = at.place.zw;
    let knob = trinkets.stick.knob / at.look.w;
    let none = vec3f(0.0);
    let rubber = blend(disc(point, 1.0, none), disc(point - 0.9 * knob, 1.0 / 3.0, none), 0.8);
    let hole = disc(point - knob, 1.0 / 3.0, none);

    // A tube between the two outlines: its lean passes from the normal of one to the other's.
    let outer = max(-rubber.distance, 0.0) + 1e-4;
    let inner = max(hole.distance, 0.0) + 1e-4;
    let outwards = (point - 0.45 * knob * saturate(dot(point, knob))) / (length(point) + outer);
    let lean = (mix(outwards, rubber.slope, 1.0 / (1.0 + 30.0 * outer * outer)) * inner - hole.slope * outer) / (outer + inner);
    let relief = Relief(lean, at.look.w * outer * inner / (outer + inner));
    return shade_trinket(at, max(rubber.distance, -hole.distance), relief);
}
