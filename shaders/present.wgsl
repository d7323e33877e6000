// Copies the linear, premultiplied scene to a target that wants something else.

// Whether the target leaves the sRGB encoding to us.
override ENCODE: bool = false;
// 0: premultiplied in linear light. 1: straight. 2: premultiplied after encoding, as compositors do.
override ALPHA: u32 = 0u;

@group(1) @binding(0) var scene: texture_2d<f32>;

@fragment
fn present(at: Screen) -> @location(0) vec4f {
    var color = textureSampleLevel(scene, clamped, at.uv, 0.0);
    if ALPHA != 0u {
        color = vec4f(saturate(color.rgb / max(color.a, 1e-4)), color.a);
    }
    if ALPHA == 2u {
        color = vec4f(linear_from_srgb(srgb_from_linear(color.rgb) * color.a), color.a);
    }
    if ENCODE {
        color = vec4f(srgb_from_linear(color.rgb), color.a);
    }
    return color;
}
