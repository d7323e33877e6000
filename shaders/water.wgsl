// Water: the scene behind it, bent, tinted and lit.

override OVERLAID: bool = false;

struct WaterUniform {
    tint: vec3f,
    // Their brightness.
    caustics: f32,
    // The largest offset, in uv.
    bend: vec2f,
    drift: vec2f,
    // The uv above which there is no water.
    top: f32,
    // Segments of the surface, and how fast offsets may grow with depth.
    segments: f32,
    fade: f32,
    overlay_opacity: f32,
    @size(16) clarity: f32,
}

@group(1) @binding(0) var<uniform> water: WaterUniform;
// Each point's height, the step to the next, and the cosine of that segment's slope.
@group(1) @binding(1) var surface: texture_2d<f32>;
// Two channels of offsets, each with a mean of zero.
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
    let uv = mix(vec2f(0.0, water.top), vec2f(1.0), quad_corner(vertex));
    let point = world_from_uv(uv);
    // One layer alone would slide like a sheet of glass; two that cross make it churn.
    let first_layer = (point - water.drift) * 0.5;
    let second_layer = (point + water.drift * vec2f(1.0, -2.0)) * 0.75;
    return WaterPixel(
        clip_from_uv(uv), uv, point.y, uv.x * water.segments, first_layer, second_layer,
        water.tint, water.caustics, water.bend, water.fade, globals.pixel, water.clarity,
    );
}

// Square to the surface; negative above it.
fn depth_under_surface(at: WaterPixel) -> f32 {
    let segment = textureLoad(surface, vec2i(i32(at.along), 0), 0);
    let height = segment.x + segment.y * fract(at.along);
    let cosine = segment.z;
    return (height - at.height) * cosine;
}

@fragment
fn water_pixel(at: WaterPixel) -> @location(0) vec4f {
    let depth = depth_under_surface(at);
    let below = max(depth, 0.0);
    let cover = saturate(0.5 + depth / at.pixel);

    let offset = 0.5 * (textureSampleLevel(offsets, tiling, at.first_layer, 0.0).xy + textureSampleLevel(offsets, tiling, at.second_layer, 0.0).xy);
    // Offsets shrink to nothing at the surface, so they never reach above it; the sampler clamps
    // them to the picture.
    let seen = textureSampleLevel(behind, behind_sampler, at.uv + offset * at.bend * min(below * at.fade, 1.0), 0.0);

    // Each channel is absorbed at its own rate, and the water scatters its own colour back.
    let daylight = 1.0 / (1.0 + below * (1.5 + 5.0 * below));
    // A cheat for `clarity`: what is bright escapes both, since orange through blue is mud.
    let clear = at.clarity * saturate(2.5 * brightest(seen.rgb) - 0.4);
    let passed = seen.rgb * mix(mix(at.tint, vec3f(1.0), 0.2 + 0.5 * daylight) * (0.5 + 0.5 * daylight), vec3f(0.9), clear);
    // Light gathers in a net of lines, along which one offset or the other changes sign.
    let lines = saturate(1.0 - 9.0 * abs(offset));
    let net = dot(lines * lines, lines) * 0.5;
    let caustics = at.caustics * net * (0.5 + net) * daylight * min(below * 14.0, 1.0);
    let waterline = saturate(1.0 - below / (0.006 + at.pixel)) * 0.75 + 0.14 / (1.0 + below * (40.0 + 900.0 * below));
    var color = passed * (1.0 + caustics) + at.tint * (1.0 - clear) * (0.008 + daylight * daylight * 0.2 + 0.3 * caustics) + waterline * (0.6 + 0.4 * at.tint);
    if OVERLAID {
        let over = textureSampleLevel(overlay, tiling, (at.first_layer + offset * 0.02) * vec2f(1.0, -1.0), 0.0);
        color = mix(color, over.rgb, over.a * water.overlay_opacity);
    }
    if LIT {
        color = dither(color, at.position.xy);
    }
    // Over a transparent background the water is as opaque as it is bright.
    return mix(seen, vec4f(color, max(seen.a, min(brightest(color) + 0.3, 1.0))), cover);
}
