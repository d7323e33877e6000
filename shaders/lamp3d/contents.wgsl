// What is in the bottle at this moment: its materials, its light and the distances to its wax.

import package::common::globals::clamped;
import package::lamp3d::camera::UP;

struct Moment {
    // The powers of the four lights of `Response`, one to a column.
    escaped: mat4x4f,
    // The share of the light that one scattering in the wax's skin leaves. Most is scattered there twice.
    wax_albedo: vec3f,
    // How far the moment is between the two ends of a stride, which the distances hold.
    between: f32,
    // For a unit of length.
    liquid_scattering: vec3f,
    // The heights of the liquid's floor and top.
    floor: f32,
    liquid_extinction: vec3f,
    top: f32,
    // The power of the light that slips past the pool.
    bypass: vec3f,
    // How far a beat has shaken the wax, from about -1 to 1.
    quiver: f32,
    // Cells of the wax's grid to a unit, along each axis.
    cells_per_unit: vec3f,
    // The share of the wax that has set.
    set_share: f32,
    // The share of the light's volume that a unit takes.
    light_per_unit: vec3f,
    // From 0 beside a lit lamp, to 1 when the eye has only the room's own light.
    dusk: f32,
    // The share of the light that the film on the inside of the glass scatters.
    wall_albedo: vec3f,
    // The wax's colour by the room's light.
    wax_color: vec3f,
    // How far a light of another colour tints the wax, from 0 to 1.
    tinting: f32,
    // The colour of the light for which the albedos were solved. Its channels add up to 1.
    usual_light: vec3f,
    // The sum of that light's channels.
    usual_level: f32,
}

@group(1) @binding(1) var<uniform> moment: Moment;
// The axes of these are x, z and y. See `Distances` and `LightFrame` in src/sim/layers/lamp3d/.
@group(1) @binding(2) var light_volume: texture_3d<f32>;
@group(1) @binding(3) var exact_distances: texture_3d<f32>;
// The distances again in 8 bits, which are quicker to filter and good enough to march by.
@group(1) @binding(4) var rough_distances: texture_3d<f32>;
@group(1) @binding(6) var dye_volume: texture_3d<f32>;

// The G-buffer.
@group(2) @binding(0) var unlit_picture: texture_2d<f32>;
@group(2) @binding(1) var transfer_picture: texture_2d<f32>;
@group(2) @binding(2) var tint_picture: texture_2d<f32>;

// A cheat that serves the look: the eye, like a phone's camera, lifts the room beside a lamp by this much.
const SHADOW_LIFT = 2.1;

// The lamp's light on what the G-buffer holds at `texel`, which has `tint`.
fn lamplight_at(texel: vec2i, tint: vec3f, escaped: mat4x4f) -> vec3f {
    return SHADOW_LIFT * tint * (escaped * textureLoad(transfer_picture, texel, 0)).rgb;
}

// The mean radiance at `point`, and the share of wax there.
fn light_at(point: vec3f) -> vec4f {
    let place = ((point - UP * moment.floor) * moment.light_per_unit).xzy + vec3f(0.5, 0.5, 0.0);
    return textureSampleLevel(light_volume, clamped, place, 0.0);
}

// What something of `albedo` scatters of `light`. A cheat takes the light's hue halfway to the usual one, and
// keeps how bright that thing is. Three channels make it change much faster along its way than a whole spectrum
// would, so that yellow wax would be green near the bulb. With a `tinting` of 0 it takes the hue all the way.
fn scattered(light: vec3f, albedo: vec3f, tinting: f32) -> vec3f {
    let usual = moment.usual_light * dot(light, albedo) / max(dot(moment.usual_light, albedo), 1e-9);
    return albedo * mix(usual, sqrt(max(light * usual, vec3f(0.0))), tinting);
}

// The share of each colour that comes through `distance` of the liquid.
fn through_liquid(distance: f32) -> vec3f {
    return exp(-moment.liquid_extinction * distance);
}
