// How a point of the room answers light, worked out before the light is known.
//
// The glass lights the room as BANDS lamps, one above the other on its axis. Light adds up, so a
// point's radiance is its own light, plus a weight for each band times that band's power. The weights
// depend only on the room. This is precomputed radiance transfer (Sloan, Kautz and Snyder, 2002).
//
// In a row of lamps the four lights are instead the lamp to the left, this one, the one to the right, and
// the mean of them all, for the light that has been round the room.

import package::common::color::brightest;
import package::lamp3d::camera::{PI, Ray, TAU, UP, lamp_from_room, room, stage};
import package::lamp3d::noise::{gaussian, value_noise};
import package::rust::{BANDS, HEIGHT};

override IS_ROW: bool = false;

// How much each of a row's lights counts at this pixel. A neighbour's fades out across the column, so
// that it is gone where the next column, which does not know it, begins.
var<private> row_weights: vec4f;

fn weigh_row(pixel: vec2f) {
    const FADE_START = 0.2;
    let across = (pixel.x - stage.column.z) / (stage.column.w - stage.column.z);
    let fades = 1.0 - smoothstep(vec2f(FADE_START), vec2f(1.0), vec2f(across, 1.0 - across));
    row_weights = vec4f(fades.x, 1.0, fades.y, 1.0);
}

// The usual share of a lamp's power that leaves each band.
const BAND_SHARES = vec4f(0.4, 0.27, 0.2, 0.13);

// The weights of a row's lights, from those of each lamp's bands.
fn row_transfer(left: vec4f, own: vec4f, right: vec4f) -> vec4f {
    return row_weights * vec4f(dot(left, BAND_SHARES), dot(own, BAND_SHARES), dot(right, BAND_SHARES), 0.0);
}

struct Response {
    // Its radiance with the lamp off.
    unlit: vec3f,
    // The radiance of its strongest colour, for a unit of power from each band.
    transfer: vec4f,
    // Its radiance in each colour, for a unit of power from all bands together.
    color: vec3f,
}

fn add(first: Response, second: Response) -> Response {
    return Response(first.unlit + second.unlit, first.transfer + second.transfer, first.color + second.color);
}

// `response`, seen through or mirrored by something that lets `tint` of it pass.
fn tinted(response: Response, tint: vec3f) -> Response {
    let color = response.color * tint;
    let kept = brightest(color) / max(brightest(response.color), 1e-9);
    return Response(response.unlit * tint, response.transfer * kept, color);
}

// `front` over `back`, where it takes `cover` of the pixel.
fn over(back: Response, front: Response, cover: f32) -> Response {
    return add(tinted(back, vec3f(1.0 - cover)), tinted(front, vec3f(cover)));
}

// Something white that shows `transfer` of each band, and has the radiance `unlit` besides.
fn white(transfer: vec4f, unlit: vec3f) -> Response {
    return Response(unlit, transfer, vec3f(dot(transfer, vec4f(1.0))));
}

// The heights of the bands' middles.
const BAND_HEIGHTS = (vec4f(0.0, 1.0, 2.0, 3.0) + 0.5) * (f32(HEIGHT) / BANDS);

// The radiance of a matt white surface at `point` of a lamp's axes, for a unit of power from each band.
fn band_transfer(point: vec3f, normal: vec3f) -> vec4f {
    // A band is no point, so its light stops growing this near, as a square.
    const BAND_SIZE = 0.15;
    // For each band, the sines of the angles below the horizon between which the base cuts it off.
    const SHADED = vec4f(-0.42, -0.8, -0.93, -0.97);
    const CLEAR = vec4f(0.12, -0.2, -0.45, -0.6);
    // The light is on its way up when it leaves, so more goes above the horizon than below.
    const UPWARD_BIAS = 0.55;

    let rise = point.y - BAND_HEIGHTS;
    let squared = dot(point.xz, point.xz) + rise * rise + BAND_SIZE;
    let inverse = inverseSqrt(squared);
    let elevation = rise * inverse;
    // A glowing cylinder has the intensity power × cos(elevation) / π².
    let intensity = sqrt(1.0 - elevation * elevation) * (1.0 + UPWARD_BIAS * elevation) / (PI * PI);
    let facing = max(-(dot(point.xz, normal.xz) + rise * normal.y) * inverse, vec4f(0.0));
    return intensity * smoothstep(SHADED, CLEAR, elevation) * facing / (PI * squared);
}

// The radiance of a matt white surface at `point` of the room, for a unit of power from each of the four lights.
fn direct_transfer(point: vec3f, normal: vec3f) -> vec4f {
    let own = band_transfer(lamp_from_room(point, stage.stand), normal);
    if !IS_ROW {
        return own;
    }
    let left = band_transfer(lamp_from_room(point, stage.left_stand), normal);
    return row_transfer(left, own, band_transfer(lamp_from_room(point, stage.right_stand), normal));
}

// The room's own light, on a surface or along a ray that faces `upwards`, from -1 to 1.
fn ambient(upwards: f32) -> vec3f {
    return mix(room.ambient_bottom.rgb, room.ambient_top.rgb, 0.5 + 0.5 * upwards);
}

// How much of a soft-edged rectangle lies along `way`, a bearing and a rise. Its middle is at `bearing` and
// a little above the horizon, and all sizes are in radians.
fn opening(way: vec2f, bearing: f32, half_size: vec2f, blur: vec2f) -> f32 {
    const ELEVATION = 0.22;
    let aside = (fract((way.x - bearing) / TAU + 0.5) - 0.5) * TAU;
    let offset = vec2f(aside, way.y - ELEVATION);
    let share = smoothstep(-blur, blur, offset + half_size) - smoothstep(-blur, blur, offset - half_size);
    return share.x * share.y;
}

// The bearings of a window with the dusk in it and of a lit doorway, and their radiances.
const WINDOW_BEARING = -1.2;
const WINDOW_LIGHT = vec3f(0.62, 0.68, 0.8);
const DOOR_BEARING = 1.75;
const DOOR_LIGHT = vec3f(0.6, 0.43, 0.27);

// What is out of the picture all round, as metal and glass mirror it. `blur` is in radians.
fn surroundings(direction: vec3f, blur: vec2f) -> vec3f {
    const WINDOW_SIZE = vec2f(0.17, 0.36);
    const MULLION_SIZE = vec2f(0.014, 2.0);
    const DOOR_SIZE = vec2f(0.05, 0.5);
    // Even a bright room has dark furniture and a dark floor, and they give a mirror its shape.
    const DARK_BEARINGS = vec2f(0.55, -2.0);
    const DARK_SIZE = vec2f(0.5, 1.5);
    const DARKEST = 0.12;
    // Other things catch the doorway's light: how many to a radian, and what share of it.
    const CLUTTER = 2.3;
    const CLUTTER_LIGHT = 0.3;
    // By day the window is brighter by this multiple.
    const WINDOW_BY_DAY = 8.0;

    let way = vec2f(atan2(direction.x, direction.z + 1e-6), direction.y);
    let mullion = opening(way, WINDOW_BEARING, MULLION_SIZE, blur);
    let window = opening(way, WINDOW_BEARING, WINDOW_SIZE, blur) * (1.0 - mullion);
    let door = opening(way, DOOR_BEARING, DOOR_SIZE, blur);
    let furniture = opening(way, DARK_BEARINGS.x, DARK_SIZE, blur + 0.5)
        + opening(way, DARK_BEARINGS.y, 0.5 * DARK_SIZE, blur + 0.5);
    let lightness = (1.0 - saturate(furniture)) * smoothstep(-1.0, 0.5, direction.y);
    let clutter = saturate(value_noise(direction.xz * CLUTTER + direction.y)) * gaussian(blur.x * CLUTTER, 1.0);
    let lights = WINDOW_LIGHT * window * (1.0 + WINDOW_BY_DAY * room.daylight) + DOOR_LIGHT * (door + CLUTTER_LIGHT * clutter * clutter);
    return lights + ambient(direction.y) * mix(DARKEST, 1.0, lightness);
}

// The radiance of a matt white surface at `point`, for a unit of power from each of the four lights, with what
// comes by way of the `wall`.
fn matt_transfer(point: vec3f, normal: vec3f, wall: vec4f) -> vec4f {
    // The halo on the wall is a second, soft light: its height, its size as a square, and the share of
    // the lamp's power that it sends on.
    const HALO_HEIGHT = 1.3;
    const HALO_SIZE = 2.5;
    const HALO_SHARE = 0.3;
    // What comes back from the rest of the room, for a unit of one lamp's power, and of a row's mean.
    const ROOM_BOUNCE = 0.0002;
    const ROW_BOUNCE = 0.0006;

    let right = cross(wall.xyz, UP);
    let lamps = vec4f(dot(stage.left_stand.xyz, right), dot(stage.stand.xyz, right), dot(stage.right_stand.xyz, right), 0.0);
    let across = select(lamps.yyyy, lamps, IS_ROW) - dot(point, right);
    let to_halo = vec2f(HALO_HEIGHT - point.y, wall.w - dot(point, wall.xyz));
    let squared = across * across + dot(to_halo, to_halo) + HALO_SIZE;
    let facing = max(dot(to_halo, vec2f(normal.y, dot(normal, wall.xyz))), 0.0);
    let halo = HALO_SHARE * facing * inverseSqrt(squared) / (PI * PI * squared);
    return direct_transfer(point, normal) + select(halo + ROOM_BOUNCE, vec4f(halo.xyz * row_weights.xyz, ROW_BOUNCE), IS_ROW);
}

// The radiance of the glass of the lamp on `stand`, along a ray of the room, for a unit of power from each
// band, as a rough mirror shows it. `blur` is in radians.
fn bands_along(in_room: Ray, stand: vec4f, blur: f32) -> vec4f {
    // The square of a band's radius.
    const BAND_SIZE = 0.1;
    let ray = Ray(lamp_from_room(in_room.origin, stand), in_room.direction);
    let rise = BAND_HEIGHTS - ray.origin.y;
    let squared = dot(ray.origin.xz, ray.origin.xz) + rise * rise;
    let cosine = (rise * ray.direction.y - dot(ray.origin.xz, ray.direction.xz)) * inverseSqrt(squared);
    // A Gaussian lobe whose integral is the band's irradiance.
    let spread = blur * blur + BAND_SIZE / squared;
    let lobe = exp(2.0 * (cosine - 1.0) / spread) / (PI * spread);
    return lobe * PI * band_transfer(ray.origin, normalize(UP - ray.origin));
}

// The radiance of the glowing glass along `ray`, for a unit of power from each of the four lights.
fn glass_along(ray: Ray, blur: f32) -> vec4f {
    let own = bands_along(ray, stage.stand, blur);
    if !IS_ROW {
        return own;
    }
    return row_transfer(bands_along(ray, stage.left_stand, blur), own, bands_along(ray, stage.right_stand, blur));
}
