// The stick: three discs. docs/water.md describes them.

struct StickFrame {
    centre: vec2f,
    // From the centre.
    knob: vec2f,
    color: vec3f,
    radius: f32,
}

@group(1) @binding(0) var<uniform> stick: StickFrame;

@vertex
fn stick_corner(@builtin(vertex_index) vertex: u32) -> Dome {
    return dome_corner(vertex, stick.centre, vec2f(stick.radius), 1.4, stick.color);
}

// In radii: the base, stretched like rubber towards the knob, which is cut out of it.
@fragment
fn stick_pixel(at: Dome) -> @location(0) vec4f {
    let point = at.offset;
    let knob = stick.knob / at.radius;
    let none = vec3f(0.0);
    let rubber = blend(disc(point, 1.0, none), disc(point - 0.9 * knob, 1.0 / 3.0, none), 0.8);
    let hole = disc(point - knob, 1.0 / 3.0, none);

    // A tube between the two outlines: its lean passes from the normal of one to the other's.
    let outer = max(-rubber.distance, 0.0) + 1e-4;
    let inner = max(hole.distance, 0.0) + 1e-4;
    let outwards = (point - 0.45 * knob * saturate(dot(point, knob))) / (length(point) + outer);
    let lean = (mix(outwards, rubber.slope, 1.0 / (1.0 + 30.0 * outer * outer)) * inner - hole.slope * outer) / (outer + inner);
    let relief = Relief(lean, at.radius * outer * inner / (outer + inner));
    return shade_dome(at, max(rubber.distance, -hole.distance), relief);
}
