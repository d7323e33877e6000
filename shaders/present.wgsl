// Copies the linear, premultiplied scene to a target that wants something else.

import package::common::color::{linear_from_srgb, srgb_from_linear};
import package::common::globals::{Fragment, clamped};
import package::rust::{COMPOSITED, PREMULTIPLIED};

// Whether the target leaves the sRGB encoding to us.
override ENCODE: bool = false;
// What the target's alpha means: see `Alpha` in gpu/shared/present.rs.
override ALPHA: u32 = PREMULTIPLIED;

@group(1) @binding(0) var scene: texture_2d<f32>;

@fragment
fn present(at: Fragment) -> @location(0) vec4f {
    var color = textureSampleLevel(scene, clamped, at.uv, 0.0);
    if ALPHA != PREMULTIPLIED {
        color = vec4f(saturate(color.rgb / max(color.a, 1e-4)), color.a);
    }
    if ALPHA == COMPOSITED {
        color = vec4f(linear_from_srgb(srgb_from_linear(color.rgb) * color.a), color.a);
    }
    if ENCODE {
        color = vec4f(srgb_from_linear(color.rgb), color.a);
    }
    return color;
}

// For dimming a finished picture, which the blend state does alone.
@fragment
fn nothing() -> @location(0) vec4f {
    return vec4f(0.0);
}
