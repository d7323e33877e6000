// What every pass knows: the picture, the look and the lights.
//
// What a shader imports from `package::rust`, such as MAX_LIGHTS, is named on a `module!` line in Rust.
//
// There are three spaces. The world has its origin in the middle and y up, and the picture's
// shorter side is 2 world units. Uv runs from 0 to 1 and pixels from 0 to `size`, both with y down.

import package::rust::MAX_LIGHTS;

// False for the `flat` material.
override LIT: bool = false;
// Whether bodies show the background through them.
override REFRACTS: bool = false;
// Whether the background is the user's picture.
override PICTURE: bool = false;
// How many of `globals.lights` are in use; 0 for the standard three.
override LIGHT_COUNT: u32 = 0u;

struct Light {
    // Towards the light; unit length.
    direction: vec3f,
    // Angular radius, in radians.
    size: f32,
    color: vec3f,
}

struct Globals {
    // The target's width and height in pixels, and the reciprocals.
    size: vec2f,
    uv_per_pixel: vec2f,
    // The picture's width and height in world units, and the reciprocals.
    extent: vec2f,
    inverse_extent: vec2f,
    // One cell of the relief grid, in world units.
    cell: vec2f,
    // The share of the background picture that is in view.
    picture_crop: vec2f,
    // Premultiplied.
    background_top: vec4f,
    background_bottom: vec4f,
    // World units per pixel.
    pixel: f32,
    // The side of a tile, in pixels.
    tile: f32,
    // How far every outline is moved outwards, and the width of its blur, in world units.
    inflate: f32,
    softness: f32,
    // Entries of the profile table per world unit of depth.
    profile_scale: f32,
    // How much light bodies spill round them.
    glow: f32,
    // 1 if the reliefs lack their finest level, and else 0.
    coarseness: f32,
    // How strongly deep goo is marbled.
    marbling: f32,
    // The material; see docs/lighting.md.
    roughness: f32,
    metalness: f32,
    reflection: f32,
    translucency: f32,
    refraction: f32,
    lights: array<Light, MAX_LIGHTS>,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var profile_table: texture_2d<f32>;
@group(0) @binding(2) var background_picture: texture_2d<f32>;
@group(0) @binding(3) var clamped: sampler;

// Further than anything in a picture.
const FAR = 1e5;

fn world_from_uv(uv: vec2f) -> vec2f {
    return (uv - 0.5) * vec2f(1.0, -1.0) * globals.extent;
}

fn world_from_pixel(pixel: vec2f) -> vec2f {
    return world_from_uv(pixel * globals.uv_per_pixel);
}

fn uv_from_world(point: vec2f) -> vec2f {
    return point * globals.inverse_extent * vec2f(1.0, -1.0) + 0.5;
}

fn clip_from_uv(uv: vec2f) -> vec4f {
    return vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0);
}

// How to finish an outline: four of `globals`, which every pixel needs.
struct Edge {
    pixel: f32,
    inflate: f32,
    softness: f32,
    profile_scale: f32,
}

// A varying cannot be a struct.
alias PackedEdge = vec4f;

fn pack_edge(edge: Edge) -> PackedEdge {
    return PackedEdge(edge.pixel, edge.inflate, edge.softness, edge.profile_scale);
}

fn unpack_edge(packed: PackedEdge) -> Edge {
    return Edge(packed.x, packed.y, packed.z, packed.w);
}

// One anti-aliased pixel wide and fully domed, whatever the look does to other bodies.
fn crisp_edge(pixel: f32) -> PackedEdge {
    return pack_edge(Edge(pixel, 0.0, 0.0, 0.0));
}

// A point of the picture. Uniforms that every pixel needs ride along as flat varyings, which a
// software driver reads many times faster than a buffer.
struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) edge: PackedEdge,
}

fn fragment_at(uv: vec2f) -> Fragment {
    let edge = Edge(globals.pixel, globals.inflate, globals.softness, globals.profile_scale);
    return Fragment(clip_from_uv(uv), uv, pack_edge(edge));
}

// The uv of a corner of one triangle that covers the target.
fn triangle_corner(corner: u32) -> vec2f {
    return vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0;
}

@vertex
fn fullscreen(@builtin(vertex_index) corner: u32) -> Fragment {
    return fragment_at(triangle_corner(corner));
}

// The background behind `uv`, premultiplied.
fn background(uv: vec2f) -> vec4f {
    if PICTURE {
        let at = (uv - 0.5) * globals.picture_crop + 0.5;
        return textureSampleLevel(background_picture, clamped, at, 0.0);
    }
    return mix(globals.background_top, globals.background_bottom, uv.y);
}
