// The wood of the table, the desk and the shelf.

import package::lamp3d::noise::{fractal_noise, value_noise};

// The albedo of walnut boards. `blur` is the width of the finest detail that shows.
fn wood(place: vec2f, blur: f32) -> vec3f {
    const WALNUT = vec3f(0.25, 0.16, 0.1);
    const GRAIN_CONTRAST = vec3f(0.24, 0.28, 0.31);
    // Lines of grain to a unit, along and across the boards.
    const GRAIN = vec2f(0.22, 3.0);
    // How far they wander, and how often.
    const WANDER = 0.16;
    const WANDER_RATE = vec2f(0.45, 1.3);
    let across = place.y + WANDER * value_noise(place * WANDER_RATE);
    return WALNUT * (1.0 + GRAIN_CONTRAST * fractal_noise(vec2f(place.x, across) * GRAIN, 1.0, blur * GRAIN.y));
}
