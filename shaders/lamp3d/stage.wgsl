// The 3D lamp's camera and colours. Everything is in the lamp's units and the camera's axes: the
// lamp stands on the y axis, and the eye is out along z.

struct Stage {
    eye: vec3f,
    // How far the camera has gone round, in radians.
    turn: f32,
    // From the eye to the axis, in the middle of the picture.
    forward: vec3f,
    // What one of the world's units spans there, across and upwards.
    scale: f32,
    up: vec3f,
    // The bulb's light, as a multiple of the usual.
    bulb: f32,
    wax: vec3f,
    // Cells of the wax's grid to a unit.
    resolution: f32,
    liquid: vec3f,
    has_room: f32,
    // Reflectance, and roughness.
    metal: vec4f,
    // The room's own light: the scene's background.
    wall_top: vec4f,
    wall_bottom: vec4f,
    // The left, top, right and bottom of a box round the glass, in pixels.
    glass_box: vec4f,
}

@group(1) @binding(0) var<uniform> stage: Stage;

struct Ray {
    origin: vec3f,
    direction: vec3f,
}

fn along(ray: Ray, distance: f32) -> vec3f {
    return ray.origin + ray.direction * distance;
}

// The line of sight through `pixel`. It starts just before the lamp, which keeps roots precise.
fn sight_line(pixel: vec2f) -> Ray {
    let point = world_from_pixel(pixel);
    let way = stage.forward + vec3f(stage.scale * point.x, 0.0, 0.0) + stage.up * point.y;
    return Ray(stage.eye + way * 0.85, normalize(way));
}

// The width of a pixel at the lamp.
fn pixel_width() -> f32 {
    return globals.pixel * stage.scale;
}

// From the camera's axes to those of the wax and the room.
fn turned(vector: vec3f) -> vec3f {
    let turn = vec2f(cos(stage.turn), sin(stage.turn));
    return vec3f(dot(vector.xz, turn), vector.y, dot(vector.zx, turn * vec2f(1.0, -1.0)));
}

// The light that the whole bottle gives off.
fn lamplight() -> vec3f {
    return stage.bulb * (0.55 * stage.wax / (0.7 + 1.2 * stage.wax.g) + 0.2 * stage.liquid + 0.07 * vec3f(1.0, 0.75, 0.5));
}

// Where a ray meets the cone whose radius is `radius` + `slope` * y.
struct Crossing {
    near: f32,
    far: f32,
    // How far inside the outline it passes; negative for a miss, which gives the nearest point.
    margin: f32,
}

fn cross_cone(ray: Ray, radius: f32, slope: f32) -> Crossing {
    let at_origin = radius + slope * ray.origin.y;
    let widening = slope * ray.direction.y;
    let a = max(dot(ray.direction.xz, ray.direction.xz) - widening * widening, 1e-3);
    let middle = (at_origin * widening - dot(ray.origin.xz, ray.direction.xz)) / a;
    let there = max(at_origin + widening * middle, 0.0);
    let from_axis = length(along(ray, middle).xz);
    let half_chord = sqrt(max(there * there - from_axis * from_axis, 0.0) / a);
    return Crossing(middle - half_chord, middle + half_chord, there - from_axis);
}

fn cone_normal(point: vec3f, slope: f32) -> vec3f {
    return normalize(vec3f(point.x, -slope * length(point.xz), point.z + 1e-6));
}

// The share of a pixel `width` wide that lies within an edge `margin` from its centre.
fn within(margin: f32, width: f32) -> f32 {
    return saturate(margin / width + 0.5);
}

// A smooth hump: 1 at 0, and a third of that at `width`.
fn hump(x: f32, width: f32) -> f32 {
    return exp(-x * x / (width * width));
}

// From 0 to 1, for a whole-numbered `cell`. This is the multiply and shift of any integer hash.
fn scramble(cell: vec2f) -> f32 {
    var bits = dot(bitcast<vec2u>(vec2i(cell)), vec2u(0x9e3779b1u, 0x85ebca77u));
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 12u)) * 0x297a2d39u;
    return f32(bits >> 16u) / 65535.0;
}

// Value noise, from -1 to 1.
fn ripple(point: vec2f) -> f32 {
    let cell = floor(point);
    let share = smoothstep(vec2f(0.0), vec2f(1.0), point - cell);
    let low = mix(scramble(cell), scramble(cell + vec2f(1.0, 0.0)), share.x);
    let high = mix(scramble(cell + vec2f(0.0, 1.0)), scramble(cell + 1.0), share.x);
    return 2.0 * mix(low, high, share.y) - 1.0;
}
