// Jelly, in two instanced draws. The first works out each blob's signed distance and relief from
// its own outline, into its patch of an atlas. The second draws a tight octagon for each blob and
// reads that patch, so a pixel looks only at the blobs over it.

// Blob records, then outline points with their normals; see gpu/passes/jelly.rs.
@group(1) @binding(0) var jelly_data: texture_2d<f32>;
@group(2) @binding(0) var atlas: texture_2d<f32>;
@group(2) @binding(1) var atlas_sampler: sampler;

fn datum(index: u32) -> vec4f {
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
    let head = datum(at);
    let bounds = datum(at + 1u);
    let place = datum(at + 2u);
    return JellyRecord(
        head.xy, head.z, head.w, bounds.xy, bounds.zw, place.xy, place.zw,
        datum(at + 3u), array(datum(at + 4u), datum(at + 5u)),
    );
}

struct Patch {
    @builtin(position) position: vec4f,
    @location(0) point: vec2f,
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

// The lean is the outline's normals, interpolated with Floater's mean value coordinates. They are
// smooth inside any outline, convex or not, and exact on a disc. The sum of their weights is
// positive only inside, and its reciprocal is a rounded depth.
@fragment
fn fill_patch(at: Patch) -> @location(0) vec4f {
    let end = at.outline.x + at.outline.y;
    var a = datum(end - 1u) - vec4f(at.point, 0.0, 0.0);
    var per_a = inverseSqrt(dot(a.xy, a.xy) + 1e-14);
    var nearest = FAR;
    var sums = vec3f(0.0);
    for (var index = at.outline.x; index < end; index++) {
        let b = datum(index) - vec4f(at.point, 0.0, 0.0);
        let per_b = inverseSqrt(dot(b.xy, b.xy) + 1e-14);
        let edge = b.xy - a.xy;
        let foot = a.xy + edge * saturate(-dot(a.xy, edge) / (dot(edge, edge) + 1e-14));
        nearest = min(nearest, dot(foot, foot));
        let sine = (a.x * b.y - a.y * b.x) * per_a * per_b + 1e-9;
        let half_tangent = sine / max(1.0 + dot(a.xy, b.xy) * per_a * per_b, 1e-6);
        sums += half_tangent * (vec3f(a.zw, 1.0) * per_a + vec3f(b.zw, 1.0) * per_b);
        a = b;
        per_a = per_b;
    }
    let distance = sqrt(nearest) * select(1.0, -1.0, sums.z > 0.0);
    let lean = clamp(sums.xy / sums.z, vec2f(-2.0), vec2f(2.0));
    return vec4f(lean, clamp(2.4 / sums.z, -1.0, 1.0) + globals.inflate, distance);
}

struct JellyPixel {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) in_atlas: vec2f,
    @location(2) @interpolate(flat, either) edge: PackedEdge,
    @location(3) @interpolate(flat, either) color: vec3f,
}

fn eighth_turn(step: u32) -> vec2f {
    let angle = f32(step) * 0.78539816;
    return vec2f(cos(angle), sin(angle));
}

// Six triangles, zigzagging across an octagon whose sides touch the blob.
@vertex
fn octagon_corner(@builtin(vertex_index) vertex: u32, @builtin(instance_index) blob: u32) -> JellyPixel {
    var record = jelly_record(blob);
    let along_strip = vertex / 3u + vertex % 3u;
    let side = select(along_strip / 2u, 7u - along_strip / 2u, along_strip % 2u == 1u);
    let next = (side + 1u) % 8u;
    let reach = record.reaches[side / 4u][side % 4u];
    let next_reach = record.reaches[next / 4u][next % 4u];
    let point = eighth_turn(side) * reach + eighth_turn(side + 2u) * (next_reach * sqrt(2.0) - reach);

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
