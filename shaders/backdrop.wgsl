// The background, and the glow that bodies spill on it.
//
// A gradient and a glow are both smooth, so they are combined on the small glow map (`wash`), and
// the full-size pass only enlarges that. It holds 10-bit square roots, which are quicker to filter
// than half floats and still finer than the target.

import package::common::color::{brightest, dither, dither_noise};
import package::common::globals::{Fragment, LIT, PICTURE, background, clip_from_uv, globals, triangle_corner};

// Whether bodies spill any light.
override GLOWS: bool = false;
// Whether `small` is the wash, and not the bare glow.
override WASHED: bool = false;

@group(1) @binding(0) var small: texture_2d<f32>;
@group(1) @binding(1) var small_sampler: sampler;

// A screen blend never clips. On a transparent background the glow brings its own alpha.
fn add_glow(color: vec4f, uv: vec2f) -> vec4f {
    let light = textureSampleLevel(small, small_sampler, uv, 0.0).rgb;
    let peak = brightest(light);
    return color + vec4f(light, peak) / (1.0 + peak) * (1.0 - color);
}

@fragment
fn wash(at: Fragment) -> @location(0) vec4f {
    return sqrt(add_glow(background(at.uv), at.uv));
}

struct Backdrop {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) gradient: vec4f,
}

@vertex
fn backdrop_corner(@builtin(vertex_index) corner: u32) -> Backdrop {
    let uv = triangle_corner(corner);
    let gradient = mix(globals.background_top, globals.background_bottom, uv.y);
    return Backdrop(clip_from_uv(uv), uv, gradient);
}

@fragment
fn backdrop(at: Backdrop) -> @location(0) vec4f {
    var color = at.gradient;
    if PICTURE {
        color = background(at.uv);
    }
    if WASHED {
        let noise = select(0.0, dither_noise(at.position.xy), LIT);
        let root = textureSampleLevel(small, small_sampler, at.uv, 0.0).rgb + noise;
        return vec4f(root * root, 1.0);
    }
    if GLOWS {
        color = add_glow(color, at.uv);
    }
    if LIT {
        // The dither is weighted by alpha, so that what is transparent stays clean.
        color = vec4f(mix(color.rgb, dither(color.rgb, at.position.xy), color.a), color.a);
    }
    return color;
}
