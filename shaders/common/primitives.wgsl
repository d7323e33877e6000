// Signed distances to simple shapes. Each fits a circle of radius 1 round the origin.

fn to_segment(point: vec2f, a: vec2f, b: vec2f) -> f32 {
    let along = b - a;
    return distance(point, a + along * saturate(dot(point - a, along) / dot(along, along)));
}

fn rounded_box(point: vec2f) -> f32 {
    let beyond = abs(point) - 0.55;
    return length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0) - 0.22;
}

// A polygon with `tips` corners at radius 1, the first pointing up, and a corner at `waist`
// between each two. It is symmetric, so one edge of one wedge stands for all.
fn spiked(point: vec2f, tips: f32, waist: f32) -> f32 {
    let wedge = 3.14159265 / tips;
    let turn = atan2(point.x, point.y + 1e-9);
    let angle = abs(turn - 2.0 * wedge * round(turn / (2.0 * wedge)));
    let folded = length(point) * vec2f(cos(angle), sin(angle));
    let tip = vec2f(1.0, 0.0);
    let edge = waist * vec2f(cos(wedge), sin(wedge)) - tip;
    let side = edge.y * (folded.x - 1.0) - edge.x * folded.y;
    return to_segment(folded, tip, tip + edge) * select(-1.0, 1.0, side > 0.0);
}

// Two discs, and the tangents from them to a point below.
fn heart(point: vec2f) -> f32 {
    let folded = vec2f(abs(point.x), point.y);
    let lobe = vec2f(0.4, 0.25);
    let tip = vec2f(0.0, -0.857107);
    let along = vec2f(0.707107);
    let tangent = to_segment(folded, tip, tip + along * 1.065685);
    let below_lobe = dot(folded - lobe, along) < 0.0;
    let is_outside = folded.x - folded.y > 0.857107;
    // In the cleft, the nearest point of the outline is where the two discs cross.
    let cleft = vec2f(0.0, 0.55);
    let under_cleft = dot(folded - lobe, vec2f(0.6, 0.8)) < 0.0;
    if select(under_cleft, below_lobe, folded.x > lobe.x) {
        return select(-min(tangent, distance(folded, cleft)), tangent, is_outside);
    }
    return distance(folded, lobe) - 0.5;
}

// `kind` counts as `Primitive` in goo/settings.rs does.
fn primitive(kind: u32, point: vec2f) -> f32 {
    switch kind {
        case 1u: { return rounded_box(point); }
        case 2u: { return to_segment(point, vec2f(-0.55, 0.0), vec2f(0.55, 0.0)) - 0.45; }
        case 3u: { return abs(length(point) - 0.75) - 0.25; }
        case 4u, 5u: { return spiked(point, select(5.0, 3.0, kind == 4u), 0.5); }
        case 6u: { return heart(point); }
        default: { return length(point) - 1.0; }
    }
}
