// Signed distance fields with colour, and how two of them blend.

// What a layer yields at a point. The distance is negative inside.
struct Body {
    distance: f32,
    color: vec3f,
}

const NOTHING = Body(FAR, vec3f(0.0));

// Inigo Quilez's quadratic smooth minimum. Colours mix over the same span as shapes do, and over
// at least a pixel, so that a plain union is anti-aliased inside too.
fn blend(a: Body, b: Body, k: f32) -> Body {
    let gap = a.distance - b.distance;
    let per_span = 1.0 / max(k, globals.pixel);
    let h = max(k - abs(gap), 0.0) * per_span;
    let side = clamp(gap * per_span, -1.0, 1.0);
    let share = 0.5 + side * (0.75 - 0.25 * side * side);
    return Body(min(a.distance, b.distance) - h * h * k * 0.25, mix(a.color, b.color, share));
}

// The shortest form of `offset` on the picture's torus. (`%` would keep the dividend's sign.)
fn wrap(offset: vec2f) -> vec2f {
    return offset - globals.extent * floor(offset * globals.inverse_extent + 0.5);
}

// How far outside its edge a body can touch a pixel.
fn edge_reach() -> f32 {
    return globals.inflate + 0.5 * max(globals.softness, globals.pixel);
}

// The share of this pixel that a body covers. Call it outside branches: it takes derivatives.
fn coverage(distance: f32) -> f32 {
    // A blended field is shallower in necks, so measure its slope to keep edges one pixel wide.
    let slope = length(vec2f(dpdx(distance), dpdy(distance)));
    let width = max(globals.softness, clamp(slope, 0.25 * globals.pixel, globals.pixel));
    let t = saturate(0.5 - (distance - globals.inflate) / width);
    return select(t, t * t * (3.0 - 2.0 * t), globals.softness > 0.0);
}
