// The background, and the glow that bodies spill on it.

override GLOWS: bool = false;

@group(1) @binding(0) var glow_map: texture_2d<f32>;
@group(1) @binding(1) var glow_sampler: sampler;

@fragment
fn backdrop(at: Screen) -> @location(0) vec4f {
    var color = background(at.uv);
    if GLOWS {
        let light = textureSampleLevel(glow_map, glow_sampler, at.uv, 0.0).rgb;
        // A screen blend never clips. On a transparent background the glow brings its own alpha.
        let peak = brightest(light);
        let glow = vec4f(light, peak) / (1.0 + peak);
        color += glow * (1.0 - color);
    }
    return vec4f(dither(color.rgb, at.position.xy, globals.dither * color.a), color.a);
}
