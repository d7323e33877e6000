// Jelly, in two instanced draws. The first works out each blob's signed distance and relief from
// its own outline, into its patch of an atlas. The second draws a tight octagon for each blob and
// reads that patch, so a pixel looks only at the blobs over it.

import package::common::field::Body;
import package::common::globals::{FAR, Fragment, PackedEdge, clip_from_uv, fragment_at, globals, uv_from_world};
import package::common::lighting::{Relief, shade};
import package::common::relief_io::cell_of;
import package::common::tiles::quad_corner;
import package::rust::{DATA_WIDTH, RECORD_TEXELS};

// Blob records, then outline points with their normals; see gpu/passes/jelly.rs.
@group(1) @binding(0) var jelly_data: texture_2d<f32>;
@group(2) @binding(0) var atlas: texture_2d<f32>;
@group(2) @binding(1) var atlas_sampler: sampler;

fn data_texel(index: u32) -> vec4f {
    return textureLoad(jelly_data, vec2u(index % DATA_WIDTH, index / DATA_WIDTH), 0);
}

struct JellyRecord {
    centre: vec2f,
    // Where its outline starts in the data, and its length.
    first_point: f32,
    point_count: f32,
    // What its patch covers, relative to the centre.
    low: vec2f,
    high: vec2f,
    // Its patch, in the atlas's uv.
    patch_corner: vec2f,
    patch_side: vec2f,
    color: vec4f,
    // How far it reaches at each eighth of a turn.
    reaches: array<vec4f, 2>,
}

fn jelly_record(blob: u32) -> JellyRecord {
    let at = blob * RECORD_TEXELS;
    let head = data_texel(at);
    let bounds = data_texel(at + 1u);
    let place = data_texel(at + 2u);
    let color = data_texel(at + 3u);
    let reaches = array(data_texel(at + 4u), data_texel(at + 5u));
    return JellyRecord(
        head.xy, head.z, head.w, bounds.xy, bounds.zw, place.xy, place.zw, color, reaches,
    );
}

struct Patch {
    @builtin(position) position: vec4f,
    // From the blob's centre, in world units.
    @location(0) point: vec2f,
    // Where the outline starts in the data, and its length.
    @location(1) @interpolate(flat, either) outline: vec2u,
}

@vertex
fn patch_corner(@builtin(vertex_index) vertex: u32, @builtin(instance_index) blob: u32) -> Patch {
    let record = jelly_record(blob);
    let corner = quad_corner(vertex);
    return Patch(
        clip_from_uv(record.patch_corner + corner * record.patch_side),
        mix(record.low, record.high, corner),
        vec2u(u32(record.first_point), u32(record.point_count)),
    );
}

// Keeps a squared length from being 0.
const TINY_SQUARE = 1e-14;

// A point of an outline, as seen from a texel of the patch.
struct OutlinePoint {
    offset: vec2f,
    normal: vec2f,
    inverse_distance: f32,
}

fn outline_point(index: u32, seen_from: vec2f) -> OutlinePoint {
    let texel = data_texel(index);
    let offset = texel.xy - seen_from;
    return OutlinePoint(offset, texel.zw, inverseSqrt(dot(offset, offset) + TINY_SQUARE));
}

// The squared distance from the origin to the segment between two points.
fn squared_distance_to_edge(a: vec2f, b: vec2f) -> f32 {
    let edge = b - a;
    let foot = a + edge * saturate(-dot(a, edge) / (dot(edge, edge) + TINY_SQUARE));
    return dot(foot, foot);
}

// One edge's share of mean value interpolation: the weighted normals, and in z the weights. Each
// end weighs tan(angle / 2) / distance, where the angle is the one that the edge subtends.
fn mean_value_term(a: OutlinePoint, b: OutlinePoint) -> vec3f {
    let area = a.offset.x * b.offset.y - a.offset.y * b.offset.x;
    let sine = area * a.inverse_distance * b.inverse_distance + 1e-9;
    let cosine = dot(a.offset, b.offset) * a.inverse_distance * b.inverse_distance;
    let half_tangent = sine / max(1.0 + cosine, 1e-6);
    let from_a = vec3f(a.normal, 1.0) * a.inverse_distance;
    let from_b = vec3f(b.normal, 1.0) * b.inverse_distance;
    return half_tangent * (from_a + from_b);
}

// Writes the lean, the rounded depth and the signed distance.
//
// The lean is the outline's normals, interpolated with Floater's mean value coordinates. They are
// smooth inside any outline, convex or not, and exact on a disc. The sum of their weights is
// positive only inside, and its reciprocal is a rounded depth.
@fragment
fn fill_patch(at: Patch) -> @location(0) vec4f {
    // Between 2, which is exact beside a straight edge, and pi, which is at the centre of a disc.
    const DEPTH_SCALE = 2.4;
    // Outside the outline the weights can cancel, so what is divided by their sum is clamped.
    const MAX_LEAN = 2.0;
    let end = at.outline.x + at.outline.y;
    var a = outline_point(end - 1u, at.point);
    var nearest = FAR;
    var sums = vec3f(0.0);
    for (var index = at.outline.x; index < end; index++) {
        let b = outline_point(index, at.point);
        nearest = min(nearest, squared_distance_to_edge(a.offset, b.offset));
        sums += mean_value_term(a, b);
        a = b;
    }
    let weight = sums.z;
    let distance = sqrt(nearest) * select(1.0, -1.0, weight > 0.0);
    let lean = clamp(sums.xy / weight, vec2f(-MAX_LEAN), vec2f(MAX_LEAN));
    let depth = clamp(DEPTH_SCALE / weight, -1.0, 1.0) + globals.inflate;
    return vec4f(lean, depth, distance);
}

struct JellyPixel {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) in_atlas: vec2f,
    @location(2) @interpolate(flat, either) edge: PackedEdge,
    @location(3) @interpolate(flat, either) color: vec3f,
}

fn eighth_turn(step: u32) -> vec2f {
    const QUARTER_PI = 0.78539816;
    let angle = f32(step) * QUARTER_PI;
    return vec2f(cos(angle), sin(angle));
}

// Six triangles, zigzagging across an octagon whose sides touch the blob.
@vertex
fn octagon_corner(
    @builtin(vertex_index) vertex: u32,
    @builtin(instance_index) blob: u32,
) -> JellyPixel {
    var record = jelly_record(blob);
    let along_strip = vertex / 3u + vertex % 3u;
    let side = select(along_strip / 2u, 7u - along_strip / 2u, along_strip % 2u == 1u);
    let next = (side + 1u) % 8u;
    let reach = record.reaches[side / 4u][side % 4u];
    let next_reach = record.reaches[next / 4u][next % 4u];
    // The corner is where this side meets the next: out along its normal, then along the side.
    let along_side = next_reach * sqrt(2.0) - reach;
    let point = eighth_turn(side) * reach + eighth_turn(side + 2u) * along_side;

    let in_patch = (point - record.low) / (record.high - record.low);
    let in_atlas = record.patch_corner + in_patch * record.patch_side;
    let at = fragment_at(uv_from_world(record.centre + point));
    return JellyPixel(at.position, at.uv, in_atlas, at.edge, record.color.rgb);
}

@fragment
fn jelly_pixel(at: JellyPixel) -> @location(0) vec4f {
    let texel = textureSampleLevel(atlas, atlas_sampler, at.in_atlas, 0.0);
    let body = Body(texel.w, at.color, vec2f(0.0));
    return shade(body, Relief(texel.xy, texel.z), Fragment(at.position, at.uv, at.edge));
}

// The matter of the relief's cells, for the glow.
@fragment
fn jelly_cells(at: JellyPixel) -> @location(0) vec4f {
    let distance = textureSampleLevel(atlas, atlas_sampler, at.in_atlas, 0.0).w;
    if distance > globals.inflate {
        discard;
    }
    return cell_of(Body(distance, at.color, vec2f(1.0, 0.0))).matter;
}
