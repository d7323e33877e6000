// Adaptive sampling (Whitted, 1980). What is in the glass is mostly smooth, so it is traced first for one
// pixel in 4 or in 16. That coarse picture is stretched over the pixels where it is smooth, and takes the
// depth buffer there. The same trace is then drawn at full size, and the depth test leaves it only the edges.

import package::common::globals::{Fragment, fragment_at};
import package::lamp3d::camera::region_uv;
import package::lamp3d::inside::{compress, glass_pixel};
import package::lamp3d::lens::{source, source_sampler};

// The alpha that marks an edge. A pixel comes out negative if the filter gives it over a fifth of a marked
// texel.
const EDGE_MARK = -4.0;

// A texel of the coarse picture about as the eye will get it: tone-mapped, and evenly spaced in lightness.
fn coarse_lightness(texel: vec2i) -> vec4f {
    let last = vec2i(textureDimensions(source)) - 1;
    let glass = textureLoad(source, clamp(texel, vec2i(0), last), 0);
    return vec4f(sqrt(compress(max(glass.rgb, vec3f(0.0)))), glass.a);
}

// Copies the coarse picture, and marks where a straight line between its texels would be wrong.
@fragment
fn mark_edges(at: Fragment) -> @location(0) vec4f {
    // The greatest second difference in lightness that is smooth. Filtering is off by an eighth of it.
    const SMOOTH = 0.1;
    let texel = vec2i(at.position.xy);
    let twice_own = 2.0 * coarse_lightness(texel);
    let across = coarse_lightness(texel - vec2i(1, 0)) + coarse_lightness(texel + vec2i(1, 0)) - twice_own;
    let down = coarse_lightness(texel - vec2i(0, 1)) + coarse_lightness(texel + vec2i(0, 1)) - twice_own;
    let is_edge = any(max(abs(across), abs(down)) > vec4f(SMOOTH));
    let glass = textureLoad(source, texel, 0);
    return vec4f(glass.rgb, select(glass.a, EDGE_MARK, is_edge));
}

// The quad round the glass, with the region's own `uv`.
@vertex
fn stretch_corner(@builtin(vertex_index) vertex: u32) -> Fragment {
    return fragment_at(region_uv(glass_pixel(vertex)));
}

@fragment
fn stretch(at: Fragment) -> @location(0) vec4f {
    let glass = textureSampleLevel(source, source_sampler, at.uv, 0.0);
    if glass.a < 0.0 {
        discard;
    }
    return glass;
}
