// The bare fill: the least that a frame can cost, and the benchmark's unit.

import package::common::globals::fullscreen;

@fragment
fn fill() -> @location(0) vec4f {
    return vec4f(0.2, 0.4, 0.6, 1.0);
}
