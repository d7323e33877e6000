// The camera, and what changes only when it does, as one lamp is told it.
//
// The camera and the room are in the room's axes. The lamp has its own, in which it stands on the y axis
// and its glass starts at y = 0. For one classic lamp they are the same.

import package::common::globals::{Fragment, clip_from_uv, fragment_at, globals, uv_from_world, world_from_pixel};
import package::common::tiles::quad_corner;

struct Stage {
    eye: vec3f,
    // Along the camera's axis, from the eye to the plane of focus.
    forward: vec3f,
    // What one of the world's units spans there; `right` and `up` have this length.
    scale: f32,
    right: vec3f,
    // The metal's roughness, from 0 to 1, and its reflectance head on.
    metal_roughness: f32,
    up: vec3f,
    // See `cones`.
    rounding: f32,
    metal_reflectance: vec3f,
    // Whether that is the colour of a glossy paint.
    is_painted: u32,
    // A round bottle's `Profile`: the radius and slope of its foot, and of its taper.
    cones: vec4f,
    // The origin and the size of this lamp, and of its neighbours.
    stand: vec4f,
    left_stand: vec4f,
    right_stand: vec4f,
    // In pixels: the left and right of what this lamp draws, and where it is halfway to each neighbour.
    column: vec4f,
    // In pixels, a quad round the glass: its left and right at the top and at the bottom, and its ends.
    glass_sides: vec4f,
    glass_ends: vec2f,
    // From a flat tank's middle to its front.
    half_depth: f32,
    // See `waist`.
    foot_radius: f32,
    // In pixels: the left, top, right and bottom of boxes round the whole lamp, its base and its cap.
    bounds: vec4f,
    base_bounds: vec4f,
    cap_bounds: vec4f,
    // The region is the part of the picture that holds the lamps, and that their textures cover. These are
    // its top left corner in pixels, and the reciprocals of its width and height.
    region_corner: vec2f,
    region_per_pixel: vec2f,
    // A round bottle's `Metalwork`.
    waist: vec2f,
    cap_top: vec2f,
    has_vents: u32,
    has_fins: u32,
    // The middle of the picture is this far from the camera's axis, in the world's units.
    crop: vec2f,
}

// The room. With none, it has no light to show and no albedo.
struct RoomUniform {
    // Its own light, from above and from below, as a lamp mirrors that.
    ambient_top: vec4f,
    ambient_bottom: vec4f,
    // The place in its pictures is `first_uv` + `uv_per_pixel` × the pixel.
    uv_per_pixel: vec2f,
    first_uv: vec2f,
    // The share of each colour of its picture by day that shows.
    own_light: vec3f,
    // From 0 at night to 1 by day.
    daylight: f32,
    // How far the wall is behind the lamps.
    wall_depth: f32,
    // The factor that makes albedos of its picture by day.
    albedo_gain: f32,
    // The factor that makes its picture by a lamp that of a unit of power, or 0 if that is not to be used.
    baked_gain: f32,
    // How much a lamp's light counts in it.
    lamplight: f32,
    // The width of its sharpest edges, and its noise as a share of white in sRGB. The lamps are given both.
    edge_pixels: f32,
    grain: f32,
    texels_per_pixel: f32,
}

@group(1) @binding(0) var<uniform> stage: Stage;
@group(1) @binding(5) var<uniform> room: RoomUniform;

const PI = 3.14159265;
const TAU = 6.2831853;
const UP = vec3f(0.0, 1.0, 0.0);

struct Ray {
    origin: vec3f,
    direction: vec3f,
}

fn along(ray: Ray, distance: f32) -> vec3f {
    return ray.origin + ray.direction * distance;
}

// The line of sight through `pixel`, from the eye.
fn sight_line(pixel: vec2f) -> Ray {
    let point = world_from_pixel(pixel) + stage.crop;
    return Ray(stage.eye, normalize(stage.forward + stage.right * point.x + stage.up * point.y));
}

fn lamp_from_room(point: vec3f, stand: vec4f) -> vec3f {
    return (point - stand.xyz) / stand.w;
}

fn room_from_lamp(point: vec3f) -> vec3f {
    return stage.stand.xyz + point * stage.stand.w;
}

// A line of sight in the lamp's axes, from just before it, which keeps the roots of its quadratics precise.
fn near_lamp(sight: Ray) -> Ray {
    const LEAD = 1.3;
    let own = Ray(lamp_from_room(sight.origin, stage.stand), sight.direction);
    let to_axis = -dot(own.origin.xz, own.direction.xz) / dot(own.direction.xz, own.direction.xz);
    return Ray(along(own, to_axis - LEAD), own.direction);
}

// The pixel at which `point` of the room is.
fn pixel_of(point: vec3f) -> vec2f {
    let offset = point - stage.eye;
    let on_axis = offset * dot(stage.forward, stage.forward) / dot(offset, stage.forward);
    let world = vec2f(dot(on_axis, stage.right), dot(on_axis, stage.up)) / (stage.scale * stage.scale);
    return uv_from_world(world - stage.crop) * globals.size;
}

// The uv of a corner of this lamp's column of the picture.
fn column_uv(vertex: u32) -> vec2f {
    let corner = quad_corner(vertex);
    return vec2f(mix(stage.column.x, stage.column.y, corner.x) * globals.uv_per_pixel.x, corner.y);
}

// The pixel of a corner of a `box`.
fn box_corner(box: vec4f, vertex: u32) -> vec2f {
    return mix(box.xy, box.zw, quad_corner(vertex));
}

// The pixel of a corner of the region.
fn region_corner(vertex: u32) -> vec2f {
    return stage.region_corner + quad_corner(vertex) / stage.region_per_pixel;
}

fn region_uv(pixel: vec2f) -> vec2f {
    return (pixel - stage.region_corner) * stage.region_per_pixel;
}

// A vertex for drawing on a texture of the region. Its `uv` is still that of the whole picture.
fn in_region(pixel: vec2f) -> Fragment {
    var vertex = fragment_at(pixel * globals.uv_per_pixel);
    vertex.position = clip_from_uv(region_uv(pixel));
    return vertex;
}

// The width of a pixel at the lamp, in its units.
fn pixel_width() -> f32 {
    return globals.pixel * stage.scale / stage.stand.w;
}

// The width over which the lens spreads an edge that is in focus.
fn edge_width() -> f32 {
    return room.edge_pixels * pixel_width();
}

// The width over which it spreads an edge at `point` of the room: the circle of confusion. It is
// focused on the lamps.
fn blur_at(point: vec3f) -> f32 {
    // Blur for each unit of depth.
    const APERTURE = 0.012;
    let depth = dot(point.xz - stage.eye.xz - stage.forward.xz, normalize(stage.forward.xz));
    return edge_width() * stage.stand.w + APERTURE * abs(depth);
}

// The share of a pixel that lies within an edge of `width`, which is `margin` from its centre.
fn edge_cover(margin: f32, width: f32) -> f32 {
    return smoothstep(-0.5, 0.5, margin / width);
}
