// The specks in the liquid: a small triangle for each, where the glass makes it appear.

import package::common::globals::{FAR, clip_from_uv};
import package::lamp3d::bottle::{Entry, IS_TANK, enter_glass, enter_pane};
import package::lamp3d::camera::{
    Ray, along, blur_at, near_lamp, pixel_of, pixel_width, region_uv, room_from_lamp, sight_line,
};
import package::lamp3d::contents::{light_at, through_liquid};
import package::lamp3d::march::{current_grid, grid_from_lamp, rough_distances_at};
import package::lamp3d::noise::gaussian;
import package::rust::{BAND, HEIGHT, SPECKS};

// Each one's place and radius.
@group(3) @binding(0) var<uniform> specks: array<vec4f, SPECKS>;

struct Speck {
    @builtin(position) position: vec4f,
    // From its middle, in widths of its Gaussian.
    @location(0) offset: vec2f,
    @location(1) @interpolate(flat, either) radiance: vec3f,
}

// How far a spot reaches, in widths of its Gaussian.
const SPECK_REACH = 2.2;

// Spots are drawn as one list of triangles, since an instance of so few vertices would leave most of a processor's lanes
// idle. These give the number of the spot that a vertex belongs to, and its place from the middle of that.
fn spot_number(vertex: u32) -> u32 {
    return vertex / 3u;
}

fn spot_offset(vertex: u32) -> vec2f {
    // The triangle round a circle of radius 1.
    let corner = vertex % 3u;
    return SPECK_REACH * select(vec2f(sqrt(3.0) * (2.0 * f32(corner) - 1.0), -1.0), vec2f(0.0, 2.0), corner == 2u);
}

// How a point in the liquid is seen.
struct Sighting {
    pixel: vec2f,
    // The line of sight in the liquid, and the share of each colour that comes back along it.
    direction: vec3f,
    transmittance: vec3f,
}

fn sight_point(point: vec3f) -> Sighting {
    const REFINEMENTS = 5;
    // One that the refinements leave further from the line of sight than this fades out.
    const LARGEST_MISS = 0.01;
    // It fades out over this distance from the outline and the metal.
    const RIM_FADE = 0.05;

    // Refraction cannot be inverted in closed form, so the pixel is moved by what its ray misses by.
    let unbent = pixel_of(room_from_lamp(point));
    var pixel = unbent;
    var entry = Entry();
    var distance = 0.0;
    for (var count = 0; count < REFINEMENTS; count++) {
        let sight = near_lamp(sight_line(pixel));
        if IS_TANK {
            entry = enter_pane(sight);
        } else {
            entry = enter_glass(sight);
        }
        distance = dot(point - entry.ray.origin, entry.ray.direction);
        pixel += unbent - pixel_of(room_from_lamp(along(entry.ray, distance)));
    }
    let miss = length(point - along(entry.ray, distance));
    let margin = select(min(entry.margin, min(entry.point.y, HEIGHT - entry.point.y)), FAR, IS_TANK);
    let visible = saturate(margin / RIM_FADE - 0.5) * gaussian(miss, LARGEST_MISS);
    return Sighting(pixel, entry.ray.direction, visible * through_liquid(distance) * clear_of_wax(entry.ray, distance));
}

// 0 if there is wax in the first `distance` of `ray`, and 1 if there is none near it.
fn clear_of_wax(ray: Ray, distance: f32) -> f32 {
    // In cells.
    const FADE = 0.5;
    const SAMPLES = 24.0;
    let grid = current_grid();
    let march = grid_from_lamp(ray);
    var clearance = f32(BAND);
    for (var sample = 1.0; sample <= SAMPLES; sample += 1.0) {
        let classes = rough_distances_at(along(march.ray, distance * march.pace * sample / SAMPLES), grid);
        clearance = min(clearance, min(classes.x, classes.y));
    }
    return saturate(clearance / FADE);
}

// A corner of the triangle for something at `place`, whose w is its radius. One smaller than the lens's `blur`
// spreads its light over that, and so cannot fall between pixels.
fn spot_corner(vertex: u32, place: vec4f, blur: f32, sighting: Sighting, radiance: vec3f) -> Speck {
    let width = length(vec2f(place.w, 0.5 * blur));
    let offset = spot_offset(vertex);
    let uv = region_uv(sighting.pixel + offset * width / pixel_width());
    return Speck(clip_from_uv(uv), offset, radiance * sighting.transmittance * (place.w * place.w) / (width * width));
}

@vertex
fn speck_corner(@builtin(vertex_index) vertex: u32) -> Speck {
    // A speck scatters this many times the mean radiance round it, since most light goes forwards.
    const BRIGHTNESS = 0.9;
    let place = specks[spot_number(vertex)];
    let blur = blur_at(room_from_lamp(place.xyz));
    return spot_corner(vertex, place, blur, sight_point(place.xyz), BRIGHTNESS * light_at(place.xyz).rgb);
}

// Added to the glass's radiance, with the share of glass left as it is.
@fragment
fn speck(at: Speck) -> @location(0) vec4f {
    return vec4f(at.radiance * gaussian(length(at.offset), 1.0), 0.0);
}
