// Water: the scene behind it, bent, tinted and lit. Depths are in world units.

import package::common::color::{brightest, dither};
import package::common::globals::{LIT, clip_from_uv, globals, world_from_uv};
import package::common::tiles::quad_corner;

// Whether the user's picture drifts over the water.
override OVERLAID: bool = false;

struct WaterUniform {
    tint: vec3f,
    // The brightness of the caustics.
    caustics: f32,
    // The largest offset, in uv.
    bend: vec2f,
    // How far the distortion map has moved, in world units.
    drift: vec2f,
    // The uv above which there is no water.
    top: f32,
    // Segments of the surface, and how fast offsets may grow with depth.
    segments: f32,
    fade: f32,
    overlay_opacity: f32,
    // How well bright things under water keep their own colour.
    @size(16) clarity: f32,
}

@group(1) @binding(0) var<uniform> water: WaterUniform;
// Each point's height, the step to the next, and the cosine of that segment's slope.
@group(1) @binding(1) var surface: texture_2d<f32>;
// The distortion (DUDV) map: two channels of offsets, each with a mean of zero.
@group(1) @binding(2) var offsets: texture_2d<f32>;
@group(1) @binding(3) var overlay: texture_2d<f32>;
@group(1) @binding(4) var tiling: sampler;
@group(2) @binding(0) var behind: texture_2d<f32>;
@group(2) @binding(1) var behind_sampler: sampler;

struct WaterPixel {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    // The world's y, and the place along the surface in segments.
    @location(1) height: f32,
    @location(2) along: f32,
    // Where the two layers of the map are read.
    @location(3) first_layer: vec2f,
    @location(4) second_layer: vec2f,
    // Copies of the uniforms that every pixel needs; see `Fragment`.
    @location(5) @interpolate(flat, either) tint: vec3f,
    @location(6) @interpolate(flat, either) caustics: f32,
    @location(7) @interpolate(flat, either) bend: vec2f,
    @location(8) @interpolate(flat, either) fade: f32,
    @location(9) @interpolate(flat, either) pixel: f32,
    @location(10) @interpolate(flat, either) clarity: f32,
}

@vertex
fn water_corner(@builtin(vertex_index) vertex: u32) -> WaterPixel {
    // Repeats of the map per world unit, and the second layer's motion against the first's.
    const FIRST_SCALE = 0.5;
    const SECOND_SCALE = 0.75;
    const SECOND_DRIFT = vec2f(1.0, -2.0);
    let uv = mix(vec2f(0.0, water.top), vec2f(1.0), quad_corner(vertex));
    let point = world_from_uv(uv);
    // One layer alone would slide like a sheet of glass; two that cross make it churn.
    let first_layer = (point - water.drift) * FIRST_SCALE;
    let second_layer = (point + water.drift * SECOND_DRIFT) * SECOND_SCALE;
    return WaterPixel(
        clip_from_uv(uv), uv, point.y, uv.x * water.segments, first_layer, second_layer,
        water.tint, water.caustics, water.bend, water.fade, globals.pixel, water.clarity,
    );
}

// The depth, measured square to the surface; negative above it.
fn depth_under_surface(at: WaterPixel) -> f32 {
    let segment = textureLoad(surface, vec2i(i32(at.along), 0), 0);
    let height = segment.x + segment.y * fract(at.along);
    let cosine = segment.z;
    return (height - at.height) * cosine;
}

// The mean of the distortion map's two layers.
fn distortion(at: WaterPixel) -> vec2f {
    let first = textureSampleLevel(offsets, tiling, at.first_layer, 0.0).xy;
    let second = textureSampleLevel(offsets, tiling, at.second_layer, 0.0).xy;
    return 0.5 * (first + second);
}

// The scene behind the water. Offsets shrink to nothing at the surface, so they never reach above
// it; the sampler clamps them to the picture.
fn refracted_scene(at: WaterPixel, offset: vec2f, depth: f32) -> vec4f {
    let uv = at.uv + offset * at.bend * min(depth * at.fade, 1.0);
    return textureSampleLevel(behind, behind_sampler, uv, 0.0);
}

// The share of the light from above that reaches a depth.
fn daylight_at(depth: f32) -> f32 {
    const LINEAR_FALLOFF = 1.5;
    const QUADRATIC_FALLOFF = 5.0;
    return 1.0 / (1.0 + depth * (LINEAR_FALLOFF + QUADRATIC_FALLOFF * depth));
}

// A cheat for `clarity`: what is bright escapes absorption and scattering, since orange through
// blue is mud. This is how far a colour does.
fn clearness(seen: vec3f, clarity: f32) -> f32 {
    // Together they make a ramp from a brightness of 0.16 to one of 0.56.
    const GAIN = 2.5;
    const THRESHOLD = 0.4;
    return clarity * saturate(GAIN * brightest(seen) - THRESHOLD);
}

// The share of each channel that is not absorbed. Deep water is darker, and tints more.
fn transmittance(tint: vec3f, daylight: f32, clear: f32) -> vec3f {
    const DEEP_PALENESS = 0.2;
    const DAYLIT_PALENESS = 0.5;
    const WHEN_CLEAR = vec3f(0.9);
    let tinted = mix(tint, vec3f(1.0), DEEP_PALENESS + DAYLIT_PALENESS * daylight);
    return mix(tinted * (0.5 + 0.5 * daylight), WHEN_CLEAR, clear);
}

// Light gathers in a net of lines, along which one offset or the other changes sign.
fn caustic_light(brightness: f32, offset: vec2f, depth: f32, daylight: f32) -> f32 {
    // The reciprocals of a line's half width, as an offset, and of the depth that they fade in by.
    const LINE_SHARPNESS = 9.0;
    const FADE_IN = 14.0;
    let lines = saturate(1.0 - LINE_SHARPNESS * abs(offset));
    let net = dot(lines * lines, lines) * 0.5;
    return brightness * net * (0.5 + net) * daylight * min(depth * FADE_IN, 1.0);
}

// In-scattering: the water's own colour, which it sends back towards the eye.
fn in_scattered(tint: vec3f, daylight: f32, caustics: f32, clear: f32) -> vec3f {
    const AMBIENT = 0.008;
    const FROM_DAYLIGHT = 0.2;
    const FROM_CAUSTICS = 0.3;
    let light = AMBIENT + daylight * daylight * FROM_DAYLIGHT + FROM_CAUSTICS * caustics;
    return tint * (1.0 - clear) * light;
}

// A bright line along the surface, never thinner than a pixel, with a faint halo under it.
fn waterline(at: WaterPixel, depth: f32) -> vec3f {
    const LINE_WIDTH = 0.006;
    const LINE_BRIGHTNESS = 0.75;
    const HALO_BRIGHTNESS = 0.14;
    const LINEAR_FALLOFF = 40.0;
    const QUADRATIC_FALLOFF = 900.0;
    // The shares of white and of the water's colour in it.
    const WHITE = 0.6;
    const TINTED = 0.4;
    let core = saturate(1.0 - depth / (LINE_WIDTH + at.pixel)) * LINE_BRIGHTNESS;
    let halo = HALO_BRIGHTNESS / (1.0 + depth * (LINEAR_FALLOFF + QUADRATIC_FALLOFF * depth));
    return (core + halo) * (WHITE + TINTED * at.tint);
}

// Lays the user's picture over the water. It drifts with the map's first layer.
fn add_overlay(color: vec3f, at: WaterPixel, offset: vec2f) -> vec3f {
    // How far the largest offset bends it, in its own uv.
    const BEND = 0.02;
    let uv = (at.first_layer + offset * BEND) * vec2f(1.0, -1.0);
    let over = textureSampleLevel(overlay, tiling, uv, 0.0);
    return mix(color, over.rgb, over.a * water.overlay_opacity);
}

@fragment
fn water_pixel(at: WaterPixel) -> @location(0) vec4f {
    // Over a transparent background the water is as opaque as it is bright, and this much more.
    const LEAST_OPACITY = 0.3;
    let signed_depth = depth_under_surface(at);
    let depth = max(signed_depth, 0.0);
    let cover = saturate(0.5 + signed_depth / at.pixel);

    let offset = distortion(at);
    let seen = refracted_scene(at, offset, depth);
    let daylight = daylight_at(depth);
    let clear = clearness(seen.rgb, at.clarity);
    let passed = seen.rgb * transmittance(at.tint, daylight, clear);
    let caustics = caustic_light(at.caustics, offset, depth, daylight);
    let scattered = in_scattered(at.tint, daylight, caustics, clear);

    var color = passed * (1.0 + caustics) + scattered + waterline(at, depth);
    if OVERLAID {
        color = add_overlay(color, at, offset);
    }
    if LIT {
        color = dither(color, at.position.xy);
    }
    let alpha = max(seen.a, min(brightest(color) + LEAST_OPACITY, 1.0));
    return mix(seen, vec4f(color, alpha), cover);
}
