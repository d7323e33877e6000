// The finished picture: the room or a glow, and then the lamps over it.

import package::common::color::{brightest, dither};
import package::common::globals::{Fragment, clip_from_uv, globals};
import package::lamp3d::camera::{box_corner, column_uv, stage};
import package::lamp3d::contents::{lamplight_at, moment, tint_picture, unlit_picture};
import package::lamp3d::gbuffer::WHOLLY_GLASS;
import package::lamp3d::inside::glass_pixel;
import package::lamp3d::lens::{BLOOM, expose, inside_picture, source, source_sampler};

// Whether the room is true black.
override IS_ON_BLACK: bool = false;

// The uniforms that every pixel needs ride along, as in `Fragment`.
struct Sensor {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    // The place in the G-buffer, in texels.
    @location(1) texel: vec2f,
    // The first has the dusk in its alpha.
    @location(2) @interpolate(flat, either) first_band: vec4f,
    @location(3) @interpolate(flat, either) second_band: vec4f,
    @location(4) @interpolate(flat, either) third_band: vec4f,
    @location(5) @interpolate(flat, either) fourth_band: vec4f,
}

fn sensor_at(uv: vec2f, texel: vec2f) -> Sensor {
    let bands = moment.escaped;
    return Sensor(clip_from_uv(uv), uv, texel, vec4f(bands[0].rgb, moment.dusk), bands[1], bands[2], bands[3]);
}

fn bloom_at(uv: vec2f) -> vec3f {
    return textureSampleLevel(source, source_sampler, uv, 0.0).rgb;
}

// The radiance of what the G-buffer holds `at` a point, which has `unlit` and `tint`.
fn relit(at: Sensor, unlit: vec3f, tint: vec3f) -> vec3f {
    let escaped = mat4x4f(at.first_band, at.second_band, at.third_band, at.fourth_band);
    // With no lamp on, the eye opens up: the dimmest things are this much brighter, and by half that at this radiance.
    const OPENING = 5.0;
    const HALF_OPEN = 0.02;
    let opened = unlit * (1.0 + at.first_band.a * OPENING / (1.0 + brightest(unlit) / HALF_OPEN));
    return opened + lamplight_at(vec2i(at.texel), tint, escaped);
}

@vertex
fn room_sensor_corner(@builtin(vertex_index) vertex: u32) -> Sensor {
    let uv = column_uv(vertex);
    return sensor_at(uv, uv * vec2f(textureDimensions(tint_picture)));
}

// Lights the room's G-buffer, adds the bloom, and tone-maps. The result is kept as square roots, for which
// 8 bits are enough.
@fragment
fn light_room(at: Sensor) -> @location(0) vec4f {
    let unlit = textureLoad(unlit_picture, vec2i(at.texel), 0).rgb;
    let tint = textureLoad(tint_picture, vec2i(at.texel), 0).rgb;
    let shown = expose(relit(at, unlit, tint) + BLOOM * bloom_at(at.uv));
    return vec4f(sqrt(max(dither(shown, at.position.xy), vec3f(0.0))), 1.0);
}

// Stretches that over the picture.
@fragment
fn show_room(at: Fragment) -> @location(0) vec4f {
    let root = textureSampleLevel(source, source_sampler, at.uv, 0.0).rgb;
    return vec4f(root * root, 1.0);
}

// With no room, there is only the bloom. It has no dither, so that black stays black.
@fragment
fn glow(at: Fragment) -> @location(0) vec4f {
    // On a desktop it is this strong.
    const GLOW = 0.16;
    // There it dies away over this share of the window, before the edge could cut it off.
    const GLOW_MARGIN = 0.085;
    let from_edge = 0.5 - abs(at.uv - 0.5);
    let strength = select(GLOW * saturate(min(from_edge.x, from_edge.y) / GLOW_MARGIN), BLOOM, IS_ON_BLACK);
    let shown = expose(strength * bloom_at(at.uv));
    return vec4f(shown, max(brightest(shown), f32(IS_ON_BLACK)));
}

// The first instance is round the base, and the second round the cap.
@vertex
fn metal_sensor_corner(@builtin(vertex_index) vertex: u32, @builtin(instance_index) part: u32) -> Sensor {
    let pixel = box_corner(select(stage.base_bounds, stage.cap_bounds, part == 1u), vertex);
    return sensor_at(pixel * globals.uv_per_pixel, pixel - stage.region_corner);
}

// The metal goes over the room, and the glass over both. They are blended after the tone map, so that an
// outline is smooth however bright the glass.
@fragment
fn show_metal(at: Sensor) -> @location(0) vec4f {
    let unlit = textureLoad(unlit_picture, vec2i(at.texel), 0);
    let tint = textureLoad(tint_picture, vec2i(at.texel), 0).rgb;
    let shown = expose(relit(at, unlit.rgb, tint) + BLOOM * bloom_at(at.uv));
    return vec4f(dither(shown, at.position.xy), 1.0) * unlit.a;
}

@vertex
fn glass_sensor_corner(@builtin(vertex_index) vertex: u32) -> Sensor {
    let pixel = glass_pixel(vertex);
    return sensor_at(pixel * globals.uv_per_pixel, pixel - stage.region_corner);
}

@fragment
fn show_glass(at: Sensor) -> @location(0) vec4f {
    let texel = vec2i(at.texel);
    let cover = textureLoad(tint_picture, texel, 0).a;
    let outside = select(vec4f(0.0, 0.0, 0.0, 1.0), textureLoad(unlit_picture, texel, 0), cover > WHOLLY_GLASS);
    let within = textureLoad(inside_picture, texel, 0).rgb;
    let shown = expose(within * outside.a + outside.rgb + BLOOM * bloom_at(at.uv));
    return vec4f(dither(shown, at.position.xy), 1.0) * cover;
}

// A flat tank, which is all glass and whose region is the whole picture.
@fragment
fn show_tank(at: Fragment) -> @location(0) vec4f {
    let shown = expose(textureLoad(inside_picture, vec2i(at.position.xy), 0).rgb + BLOOM * bloom_at(at.uv));
    return vec4f(dither(shown, at.position.xy), 1.0);
}
