// One moment of a melt, as one field and one picture of its paint. It takes the place of shape.wgsl.

// See src/sim/layers/shape/melt.rs.
struct Melt {
    spans: vec2f,
    sunk: vec2f,
    tops: vec2f,
    erosion: vec2f,
    shares: vec2f,
    puddle: vec2f,
    floor: f32,
    join: f32,
    span: f32,
    rim: f32,
    drips: array<vec4f, 7>,
}

// Below 0 for an end that has paint.
struct EndColors {
    start: vec4f,
    end: vec4f,
}

@group(1) @binding(0) var<uniform> melt: Melt;
@group(1) @binding(1) var<uniform> colors: EndColors;
@group(1) @binding(2) var start_field: texture_2d<f32>;
@group(1) @binding(3) var end_field: texture_2d<f32>;
@group(1) @binding(4) var start_paint: texture_2d<f32>;
@group(1) @binding(5) var end_paint: texture_2d<f32>;

fn smooth_min(a: f32, b: f32, k: f32) -> f32 {
    let h = max(1.0 - abs(a - b) / k, 0.0);
    return min(a, b) - 0.25 * k * h * h;
}

// One drawing's colour and distance. Each column of it drops and is squashed at its own pace, and
// what passes the floor is gone.
fn sagging(field: texture_2d<f32>, paint: texture_2d<f32>, plain: vec3f, side: u32, point: vec2f) -> vec4f {
    let across = point.x / melt.spans[side];
    let lead = 0.7 * sin(11.0 * across + 1.0) + 0.2 * sin(29.0 * across);
    let sunk = melt.sunk[side];
    let own = sunk + 0.36 * sunk * (1.0 - sunk) * lead * (1.0 - 0.5 * f32(side));
    let kept = 1.0 - 0.4 * own * own;
    let y = melt.floor + melt.tops[side] * own * own * own + (point.y - melt.floor) / kept;

    let offset = vec2f(point.x, -y) / melt.spans[side];
    let inside = offset * min(1.0, 0.498 / max(max(abs(offset.x), abs(offset.y)), 1e-6));
    let depth = textureSampleLevel(field, clamped, inside + 0.5, 0.0).a / SPAN;
    let outside = (0.9 * distance(offset, inside) - depth) * melt.spans[side] * kept;
    let color = select(plain, textureSampleLevel(paint, clamped, inside + 0.5, 0.0).rgb, plain.r < 0.0);
    return vec4f(color, -smooth_min(-outside, point.y - melt.floor, 0.3 * melt.join) + melt.erosion[side]);
}

// A drop on a thread, which thins as it stretches and then snaps.
fn add_drip(body: f32, drip: vec4f, point: vec2f) -> f32 {
    let radius = drip.w;
    let on_thread = vec2f(drip.x, min(max(point.y, drip.z), drip.y));
    let thread = distance(point, on_thread) - 0.55 * radius + 0.13 * (drip.y - drip.z);
    let k = 1.6 * radius + 1e-5;
    let drop = smooth_min(distance(point, drip.xz) - radius, thread, 0.6 * k);
    return select(body, smooth_min(body, drop, k), radius > 0.0);
}

struct Melted {
    @location(0) field: vec4f,
    @location(1) bound: vec4f,
    @location(2) paint: vec4f,
}

@fragment
fn melt_fields(at: Fragment) -> Melted {
    let point = (at.uv - 0.5) * vec2f(1.0, -1.0) * melt.span;
    var start = sagging(start_field, start_paint, colors.start.rgb, 0u, point);
    let end = sagging(end_field, end_paint, colors.end.rgb, 1u, point);
    for (var index = 0; index < 7; index++) {
        start.a = add_drip(start.a, melt.drips[index], point);
    }
    let along = clamp(point.x, -melt.puddle.x, melt.puddle.x);
    let taper = 0.35 * max(melt.puddle.y, 0.0) * along * along / (melt.puddle.x * melt.puddle.x + 1e-6);
    let puddle = distance(point, vec2f(along, melt.floor)) - melt.puddle.y + taper;

    let outside = smooth_min(smooth_min(start.a, end.a, melt.join), puddle, melt.join) - melt.rim;
    let share = clamp(0.5 + 4.0 * (start.a - end.a), melt.shares.x, melt.shares.y);
    return Melted(vec4f(vec3f(outside), share), vec4f(outside), vec4f(mix(start.rgb, end.rgb, share), 1.0));
}
