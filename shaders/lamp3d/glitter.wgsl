// Glitter: flakes that flash when they mirror the bulb into the eye, and the sparks that they throw on
// the wall when they mirror it there.

import package::common::globals::{clip_from_uv, globals};
import package::lamp3d::bottle::IS_TANK;
import package::lamp3d::camera::{Ray, UP, along, edge_width, pixel_of, room, room_from_lamp, stage};
import package::lamp3d::contents::{light_at, moment};
import package::lamp3d::inside::bare_glass;
import package::lamp3d::noise::gaussian;
import package::lamp3d::room::{plate_by_day, plate_sampler, wall_plane};
import package::lamp3d::specks::{Speck, sight_point, spot_corner, spot_number, spot_offset};
import package::rust::{FLAKES_A_ROW, TABLE, WALL};

// `FlakeFrame`s: see src/sim/layers/lamp3d/solver/flakes.rs.
@group(3) @binding(0) var flakes: texture_2d<f32>;

struct Flake {
    // With its radius.
    place: vec4f,
    normal: vec3f,
    // The light that falls on it, in the colour that it mirrors, and the way that the bulb's goes.
    light: vec3f,
    from_bulb: vec3f,
}

fn flake_numbered(index: u32) -> Flake {
    let texel = vec2u(2u * (index % FLAKES_A_ROW), index / FLAKES_A_ROW);
    let place = textureLoad(flakes, texel, 0);
    let normal = textureLoad(flakes, texel + vec2u(1u, 0u), 0);
    // A tank has bulbs all along its floor.
    let bulb = vec3f(select(0.0, place.x, IS_TANK), moment.floor - WALL, 0.0);
    let light = light_at(place.xyz).rgb * moment.wax_albedo * normal.w;
    return Flake(place, normal.xyz, light, normalize(place.xyz - bulb));
}

@vertex
fn flake_corner(@builtin(vertex_index) vertex: u32) -> Speck {
    let index = spot_number(vertex);
    // As multiples of the mean radiance round it: face on, and at the height of a flash.
    const SHEEN = 0.9;
    const FLASH = 40.0;
    // How far its normal may be from a mirror's before the flash has faded, in radians. It is no true
    // mirror, and the bulb is no point.
    const FLASH_WIDTH = 0.17;

    let flake = flake_numbered(index);
    let sighting = sight_point(flake.place.xyz);
    let halfway = normalize(sighting.direction + flake.from_bulb);
    let flash = gaussian(length(cross(flake.normal, halfway)), FLASH_WIDTH);
    let facing = abs(dot(flake.normal, sighting.direction));
    return spot_corner(vertex, flake.place, edge_width(), sighting, flake.light * facing * (SHEEN + FLASH * flash));
}

@vertex
fn spark_corner(@builtin(vertex_index) vertex: u32) -> Speck {
    let index = spot_number(vertex);
    // Its radiance at a unit's distance, as a multiple of the mean radiance round its flake.
    const BRIGHTNESS = 0.08;
    // Its width beside the lamp, and what that gains for each unit that it is thrown.
    const WIDTH = 0.012;
    const SPREAD = 0.015;
    // The glass traps light that is steeper than these sines, and a flatter cosine to the wall than
    // these would make it race along.
    const TRAPPED = vec2f(0.45, 0.7);
    const GRAZING = vec2f(0.35, 0.7);

    let flake = flake_numbered(index);
    let ray = Ray(room_from_lamp(flake.place.xyz), reflect(flake.from_bulb, flake.normal));
    let plane = wall_plane();
    let squareness = dot(ray.direction, plane.xyz);
    let distance = (plane.w - dot(ray.origin, plane.xyz)) / max(squareness, GRAZING.x);
    let escapes = bare_glass(flake.place.y) * (1.0 - smoothstep(TRAPPED.x, TRAPPED.y, abs(ray.direction.y)));
    let lands = smoothstep(GRAZING.x, GRAZING.y, squareness) * saturate(along(ray, distance).y - TABLE);
    let caught = abs(dot(flake.normal, flake.from_bulb));
    let strength = BRIGHTNESS * room.lamplight * escapes * lands * caught / (distance * distance);

    let offset = spot_offset(vertex);
    // One that does not show has no area.
    let width = (WIDTH + SPREAD * distance) * sign(strength);
    let stretched = offset * width * vec2f(1.0 / max(squareness, GRAZING.x), 1.0);
    let corner = along(ray, distance) + normalize(stage.right) * stretched.x + UP * stretched.y;
    return Speck(clip_from_uv(pixel_of(corner) * globals.uv_per_pixel), offset, flake.light * strength);
}

// Added to the finished room. A spark is too dim to need the tone map.
@fragment
fn spark(at: Speck) -> @location(0) vec4f {
    let uv = room.first_uv + at.position.xy * room.uv_per_pixel;
    let albedo = saturate(textureSampleLevel(plate_by_day, plate_sampler, uv, 0.0).rgb * room.albedo_gain);
    return vec4f(albedo * at.radiance * gaussian(length(at.offset), 1.0), 0.0);
}
