// Finding the wax along a ray. The march is in cells of the wax's grid, with the textures' axes.

import package::common::globals::{FAR, clamped};
import package::lamp3d::camera::{Ray, UP, along};
import package::lamp3d::contents::{dye_volume, exact_distances, moment, rough_distances};
import package::lamp3d::noise::tetrahedron_corner;
import package::rust::{BAND, DISTANCE_BIAS, FLOOR};

// The march's shortest step, in cells. Nothing is thinner.
const SHORTEST_STEP = 0.9;
// Whether a cell is so many pixels that the corners of linear filtering would show, or so few that
// the rough distances will do for everything.
override IS_CLOSE: bool = false;
override IS_DISTANT: bool = false;

// The textures as one pixel reads them.
struct Grid {
    inverse_size: vec3f,
    between: f32,
}

fn current_grid() -> Grid {
    return Grid(1.0 / vec3f(textureDimensions(rough_distances)), moment.between);
}

// A ray in the grid, and how many cells it goes for each of the lamp's units.
struct GridRay {
    ray: Ray,
    pace: f32,
}

fn grid_from_lamp(ray: Ray) -> GridRay {
    let half_size = 0.5 * vec2f(textureDimensions(rough_distances).xy);
    // A cheat that serves the look: wax quivers to a beat because each ray is moved a little to one
    // side, by a wave up the glass. These are its height, and its radians to a unit.
    const QUIVER_HEIGHT = 0.022;
    const QUIVER_FREQUENCY = 15.0;
    let aside = vec3f(ray.direction.z, 0.0, -ray.direction.x);
    let shaken = ray.origin + aside * (QUIVER_HEIGHT * moment.quiver * sin(QUIVER_FREQUENCY * ray.origin.y));
    let origin = (shaken - UP * moment.floor) * moment.cells_per_unit + vec3f(half_size.x, FLOOR, half_size.y);
    let direction = ray.direction * moment.cells_per_unit;
    return GridRay(Ray(origin.xzy, normalize(direction).xzy), length(direction));
}

fn fetch(volume: texture_3d<f32>, cell: vec3f, inverse_size: vec3f, between: f32) -> vec2f {
    let both = textureSampleLevel(volume, clamped, cell * inverse_size, 0.0);
    return mix(both.xy, both.zw, between);
}

// The distances to the two classes of body. The pool carries on under the floor.
fn rough_distances_at(cell: vec3f, grid: Grid) -> vec2f {
    let stored = fetch(rough_distances, vec3f(cell.xy, max(cell.z, FLOOR + 0.5)), grid.inverse_size, grid.between);
    return (2.0 * stored - 1.0) * BAND;
}

fn distances_at(cell: vec3f, grid: Grid) -> vec2f {
    if IS_DISTANT {
        return rough_distances_at(cell, grid);
    }
    return fetch(exact_distances, vec3f(cell.xy, max(cell.z, FLOOR + 0.5)), grid.inverse_size, grid.between) - DISTANCE_BIAS;
}

// In a close-up, through a cubic B-spline, as eight linear fetches (Sigg and Hadwiger, GPU Gems 2,
// chapter 20). A software driver runs this even for a pixel that has returned already, so only one that
// `needs` it takes any fetches.
fn smooth_distances_at(cell: vec3f, grid: Grid, needs: bool) -> vec2f {
    if !IS_CLOSE {
        return distances_at(cell, grid);
    }
    let base = floor(cell - 0.5);
    let t = cell - 0.5 - base;
    let last = t * t * t / 6;
    let second = 2.0 / 3 - t * t * (1.0 - 0.5 * t);
    let lower = (1.0 - t) * (1.0 - t) * (1.0 - t) / 6 + second;
    let low = base - 0.5 + second / lower;
    let high = base + 1.0 + 0.5 + last / (1.0 - lower);
    var sum = vec2f(0.0);
    for (var corner = 0u; corner < select(0u, 8u, needs); corner++) {
        let is_high = (vec3u(corner) & vec3u(1u, 2u, 4u)) != vec3u(0u);
        let weight = select(lower, 1.0 - lower, is_high);
        sum += weight.x * weight.y * weight.z * distances_at(select(low, high, is_high), grid);
    }
    return sum;
}

// Where a ray next meets wax, or passes close by it.
struct Meeting {
    // Where the wax is to be shaded, and from where the march goes on.
    distance: f32,
    resume: f32,
    // How far the ray gets into it.
    depth: f32,
    // 1 for the class that it is of, and 0 for the other.
    class_mask: vec2f,
}

fn nearer_class(classes: vec2f) -> vec2f {
    return select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), classes.x < classes.y);
}

// Sphere tracing that steps right through a surface. It stops `solid` cells deep, or else where the
// distance has passed a minimum, so that an outline is known to a fraction of a pixel.
fn meet_wax(ray: Ray, start: f32, end: f32, solid: f32, grid: Grid) -> Meeting {
    const MOST_STEPS = 96;
    // The last three samples, the newest in z. Those before the start lead down to it.
    var places = start - vec3f(2.0, 1.0, 0.0) * SHORTEST_STEP;
    var classes = rough_distances_at(along(ray, start), grid);
    var gaps = min(classes.x, classes.y) + select(vec3f(-2.0, -1.0, 0.0), vec3f(2.0, 1.0, 0.0), start == 0.0);
    var entry = select(FAR, 0.0, gaps.z < 0.0 && start == 0.0);
    var is_grazing = false;
    var nearest = classes;
    for (var count = 0; count < MOST_STEPS && gaps.z > -solid && places.y < end && !is_grazing; count++) {
        nearest = classes;
        places = vec3f(places.yz, places.z + max(gaps.z, SHORTEST_STEP));
        classes = rough_distances_at(along(ray, places.z), grid);
        gaps = vec3f(gaps.yz, min(classes.x, classes.y));
        if gaps.z < 0.0 && gaps.y >= 0.0 {
            entry = min(entry, mix(places.y, places.z, gaps.y / (gaps.y - gaps.z)));
        }
        is_grazing = gaps.y <= gaps.x && gaps.y < gaps.z && gaps.y < solid;
    }
    if gaps.z <= -solid {
        return Meeting(min(entry, places.z), FAR, solid, nearer_class(classes));
    }
    if !is_grazing {
        return Meeting(end, FAR, -solid, vec2f(0.0));
    }
    // The bottom of the parabola through the three.
    let slopes = (gaps.yz - gaps.xy) / (places.yz - places.xy);
    let bottom = mix(places.x + places.y, places.y + places.z, slopes.x / (slopes.x - slopes.y)) / 2.0;
    let class_mask = nearer_class(nearest);
    let depth = -dot(smooth_distances_at(along(ray, bottom), grid, is_grazing), class_mask);
    return Meeting(min(entry, bottom), places.z, depth, class_mask);
}

// The normal of the bodies of one class at `cell`, in the lamp's axes.
fn wax_normal(cell: vec3f, class_mask: vec2f, grid: Grid) -> vec3f {
    // In cells: wide enough that the steps of the stored distances do not show.
    const REACH = 0.7;
    var gradient = vec3f(0.0, 0.0, 1e-4);
    for (var corner = 0u; corner < 4u; corner++) {
        let offset = tetrahedron_corner(corner);
        gradient += offset * dot(distances_at(cell + REACH * offset, grid), class_mask);
    }
    return normalize(gradient.xzy * moment.cells_per_unit);
}

// The colour of any cast wax at `cell`, and how much of that it has.
fn dye_at(cell: vec3f, grid: Grid) -> vec4f {
    let stored = textureSampleLevel(dye_volume, clamped, cell * grid.inverse_size, 0.0);
    let root = stored.rgb / max(stored.a, 1e-3);
    return vec4f(root * root, stored.a);
}
