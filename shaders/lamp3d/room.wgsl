// The room, which is a picture: see src/sim/layers/lamp3d/stage/room.rs. To be lit, that is laid over two planes,
// a table and a wall that faces the camera.

import package::common::color::brightest;
import package::lamp3d::camera::{Ray, UP, along, lamp_from_room, pixel_of, room, stage};
import package::lamp3d::cones::foot_piece;
import package::lamp3d::response::{BAND_SHARES, IS_ROW, Response, matt_transfer};
import package::lamp3d::rocket::{FIN_TIP, has_fins, nearest_fin};
import package::rust::TABLE;

@group(2) @binding(0) var plate_by_day: texture_2d<f32>;
@group(2) @binding(1) var plate_by_lamp: texture_2d<f32>;
@group(2) @binding(2) var plate_sampler: sampler;

// The wall's plane: its normal, away from the camera, and its distance along that.
fn wall_plane() -> vec4f {
    let away = normalize(vec3f(stage.forward.x, 0.0, stage.forward.z));
    return vec4f(away, dot(stage.stand.xyz, away) + room.wall_depth);
}

// Where `ray` meets the table or the wall. One that comes towards the camera finds that wall mirrored.
fn meet_room(ray: Ray) -> vec3f {
    // A ray that would never reach a plane counts as this steep to it.
    const FLATTEST = vec2f(1e-3, 0.25);
    let wall = wall_plane();
    let inwards = dot(ray.direction, wall.xyz);
    let way = ray.direction + wall.xyz * (max(abs(inwards), FLATTEST.y) - inwards);
    let to_table = (TABLE - ray.origin.y) / min(way.y, -FLATTEST.x);
    return ray.origin + way * min(to_table, (wall.w - dot(ray.origin, wall.xyz)) / dot(way, wall.xyz));
}

// The share of the light that the lamp's foot leaves to `point`.
fn past_foot(point: vec3f) -> f32 {
    // It darkens the table from a little way under it to this far beside it, down to this share. In a row that
    // must end within the lamp's own column.
    const TUCK = 0.03;
    const REACHES = vec2f(0.55, 0.2);
    const DARKEST = 0.05;
    let own = lamp_from_room(point, stage.stand);
    let to_fin = length(nearest_fin(own.xz) - vec2f(FIN_TIP, 0.0));
    let gap = select(length(own.xz) - foot_piece().y, to_fin, has_fins()) * stage.stand.w + TUCK + point.y - TABLE;
    let near = 1.0 - saturate(gap / mix(REACHES.x, REACHES.y, f32(IS_ROW)));
    return 1.0 - (1.0 - DARKEST) * near * near * near;
}

// How the room at `point` answers light. It shows at `pixel`, and is seen with no detail finer than `blur` pixels.
// `unlit` is its picture by day.
fn room_response(point: vec3f, pixel: vec2f, blur: f32) -> Response {
    // The table turns into the wall over this distance, since a photograph's corner is only roughly known.
    const COVE = 0.6;
    // The nearer mipmap counts for more, which keeps the picture crisp.
    const CRISPNESS = 0.5;

    let uv = room.first_uv + pixel * room.uv_per_pixel;
    let level = log2(blur * room.uv_per_pixel.y * f32(textureDimensions(plate_by_day).y) + 1e-6) - CRISPNESS;
    let by_day = textureSampleLevel(plate_by_day, plate_sampler, uv, level).rgb;
    let by_lamp = textureSampleLevel(plate_by_lamp, plate_sampler, uv, level).rgb;

    let wall = wall_plane();
    let uprightness = smoothstep(-COVE, COVE, point.y - TABLE - (wall.w - dot(point, wall.xyz)));
    let transfer = matt_transfer(point, normalize(mix(UP, -wall.xyz, uprightness)), wall);
    // A baked picture has all of the light, and leaves the planes only to share it among the bands.
    let baked = by_lamp * room.baked_gain / dot(transfer, BAND_SHARES);
    let albedo = by_day * room.albedo_gain / max(brightest(by_day) * room.albedo_gain, 1.0);
    let openness = past_foot(point);
    let color = select(albedo, baked, room.baked_gain > 0.0) * room.lamplight * openness;
    return Response(by_day * openness, transfer * brightest(color), color * dot(transfer, vec4f(1.0)));
}

// The room along a ray that has been bent or mirrored, and so shows no detail finer than `blur` of the room's units.
fn glimpse_room(ray: Ray, blur: f32) -> Response {
    let point = meet_room(ray);
    let pixel = pixel_of(point);
    return room_response(point, pixel, distance(pixel, pixel_of(point + blur * UP)));
}
