// The finished picture: the room or a glow, and then the lamps over it.

import package::common::color::{brightest, dither};
import package::common::globals::{Fragment, clip_from_uv, globals};
import package::lamp3d::camera::{box_corner, column_uv, room, sight_line, stage};
import package::lamp3d::contents::{SHADOW_LIFT, lamplight_at, moment, tint_picture, unlit_picture};
import package::lamp3d::gbuffer::WHOLLY_GLASS;
import package::lamp3d::inside::glass_pixel;
import package::lamp3d::lens::{BLOOM, expose, inside_picture, source, source_sampler};
import package::lamp3d::noise::hash;
import package::lamp3d::response::weigh_row;
import package::lamp3d::room::{meet_room, room_response};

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

fn escaped_at(at: Sensor) -> mat4x4f {
    return mat4x4f(at.first_band, at.second_band, at.third_band, at.fourth_band);
}

// A lamp's `color` with the grain of the room's picture, which is even in sRGB and so goes as a square root here.
fn grainy(color: vec3f, pixel: vec2f) -> vec3f {
    // The difference of two numbers from 0 to 1 has a standard deviation of one over this.
    const SPREAD = 2.45;
    let speck = floor(pixel * min(room.texels_per_pixel, 1.0));
    let noise = SPREAD * room.grain * (hash(speck) - hash(-1.0 - speck.yx));
    return dither(max(color + 2.0 * noise * sqrt(color), vec3f(0.0)), pixel);
}

// The radiance of what the G-buffer holds `at` a point, which has `unlit` and `tint`.
fn relit(at: Sensor, unlit: vec3f, tint: vec3f) -> vec3f {
    // With no lamp on, the eye opens up: the dimmest things are this much brighter, and by half that at this radiance.
    const OPENING = 5.0;
    const HALF_OPEN = 0.02;
    let opened = unlit * (1.0 + at.first_band.a * (1.0 - room.daylight) * OPENING / (1.0 + brightest(unlit) / HALF_OPEN));
    return opened + lamplight_at(vec2i(at.texel), tint, escaped_at(at));
}

@vertex
fn room_sensor_corner(@builtin(vertex_index) vertex: u32) -> Sensor {
    return sensor_at(column_uv(vertex), vec2f(0.0));
}

// Lights the room, adds the bloom, and tone-maps. The result is kept as square roots, for which 8 bits are enough.
@fragment
fn light_room(at: Sensor) -> @location(0) vec4f {
    // With no lamp on, the eye opens up until the room has at least this share of its light by day.
    const AT_DUSK = 0.07;
    let pixel = at.uv * globals.size;
    weigh_row(pixel);
    let seen = room_response(meet_room(sight_line(pixel)), pixel, abs(dpdx(pixel.x)));
    let tint = seen.color / max(brightest(seen.color), 1e-9);
    let by_lamp = expose(SHADOW_LIFT * tint * (escaped_at(at) * seen.transfer).rgb + BLOOM * bloom_at(at.uv));
    // The room's picture has been through a camera already, so the lamp's light only takes from what that has left.
    let own = seen.unlit * max(room.own_light, vec3f(AT_DUSK * at.first_band.a));
    let shown = own + by_lamp * (1.0 - own);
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
    return vec4f(grainy(shown, at.position.xy), 1.0) * unlit.a;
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
    return vec4f(grainy(shown, at.position.xy), 1.0) * cover;
}

// A flat tank, which is all glass and whose region is the whole picture.
@fragment
fn show_tank(at: Fragment) -> @location(0) vec4f {
    let shown = expose(textureLoad(inside_picture, vec2i(at.position.xy), 0).rgb + BLOOM * bloom_at(at.uv));
    return vec4f(dither(shown, at.position.xy), 1.0);
}
