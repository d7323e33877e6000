// The everyday things on the desk, a mug and a pile of books, as signed distances.

import package::common::globals::FAR;
import package::lamp3d::camera::{Ray, UP, along, blur_at, stage};
import package::lamp3d::noise::{fractal_noise, gaussian, tetrahedron_corner};
import package::lamp3d::response::{BAND_HEIGHTS, Response, add, glass_along, matt, surroundings, tinted, white};
import package::rust::TABLE;

const MUG = vec3f(1.62, TABLE, -0.42);
const MUG_RADIUS = 0.4;
const MUG_HEIGHT = 0.94;
const MUG_GLAZE = vec3f(0.72, 0.7, 0.66);

const BOOKS = vec3f(-2.15, TABLE, -0.42);
const PAPER = vec3f(0.7, 0.64, 0.52);
// For each book from the bottom: half its length, thickness and width, and how far it is turned.
const BOOK_SHAPES = array(vec4f(1.08, 0.15, 0.74, 0.1), vec4f(0.98, 0.1, 0.68, -0.07), vec4f(0.86, 0.125, 0.56, 0.24));
const BOOK_COVERS = array(vec3f(0.07, 0.11, 0.16), vec3f(0.5, 0.42, 0.3), vec3f(0.33, 0.07, 0.05));

// A box round them all.
const PROPS_LOW = vec3f(-3.45, TABLE, -1.3);
const PROPS_HIGH = vec3f(2.5, TABLE + 1.05, 0.6);

struct Prop {
    distance: f32,
    albedo: vec3f,
    // The share of what it mirrors that shows head on.
    gloss: f32,
}

fn rounded_box(point: vec3f, half_size: vec3f, rounding: f32) -> f32 {
    let beyond = abs(point) - half_size + rounding;
    return length(max(beyond, vec3f(0.0))) + min(max(beyond.x, max(beyond.y, beyond.z)), 0.0) - rounding;
}

fn mug_distance(point: vec3f) -> f32 {
    const HALF_WALL = 0.022;
    // The handle is a torus: its centre, its radii across and upwards, and its thickness.
    const HANDLE = vec2f(0.44, 0.5);
    const HANDLE_RADII = vec2f(0.24, 0.28);
    const HANDLE_THICKNESS = 0.045;
    // How far its foot curves in, over this height.
    const TUCK = 0.07;
    const TUCK_HEIGHT = 0.16;

    let own = point - MUG;
    let tuck = saturate(1.0 - own.y / TUCK_HEIGHT);
    let from_side = length(own.xz) - MUG_RADIUS + TUCK * tuck * tuck;
    let side = length(vec2f(from_side, max(own.y - MUG_HEIGHT, 0.0))) - HALF_WALL;
    let round_handle = (length((own.xy - HANDLE) / HANDLE_RADII) - 1.0) * HANDLE_RADII.x;
    let handle = length(vec2f(round_handle, own.z)) - HANDLE_THICKNESS;
    return min(side, max(handle, -from_side));
}

// The nearest of them to `point`.
fn nearest_prop(point: vec3f) -> Prop {
    const BOARD = 0.018;
    const SPINE_ROUNDING = 0.035;
    const GLAZE_GLOSS = 0.05;
    const COVER_GLOSS = 0.012;

    var nearest = Prop(mug_distance(point), MUG_GLAZE, GLAZE_GLOSS);
    var shapes = BOOK_SHAPES;
    var covers = BOOK_COVERS;
    var height = point.y - BOOKS.y;
    for (var book = 0; book < 3; book++) {
        let half_size = shapes[book].xyz;
        let turn = vec2f(cos(shapes[book].w), sin(shapes[book].w));
        let flat = point.xz - BOOKS.xz;
        // The middle one lies with its pages to the front.
        let spine_side = select(1.0, -1.0, book == 1);
        let own = vec3f(dot(flat, turn), height - half_size.y, spine_side * dot(flat.yx, turn * vec2f(1.0, -1.0)));
        let hollow = rounded_box(own + vec3f(0.0, 0.0, 1.0 + BOARD), half_size + vec3f(1.0, -BOARD, 1.0), 0.0);
        let cover = max(rounded_box(own, half_size, SPINE_ROUNDING * saturate(own.z)), -hollow);
        let pages = rounded_box(own, half_size - vec3f(2.0, 0.5, 2.0) * BOARD, 0.0);
        if min(cover, pages) < nearest.distance {
            nearest = Prop(min(cover, pages), select(PAPER, covers[book], cover < pages), COVER_GLOSS);
        }
        height -= 2.0 * half_size.y;
    }
    return nearest;
}

// The share of the room, and of each band of the lamp, that the props leave to `point`.
struct Shade {
    openness: f32,
    bands: vec4f,
}

fn shade_of_props(point: vec3f) -> Shade {
    // They darken what is within this distance, down to this share.
    const REACH = 0.45;
    const DARKEST = 0.25;
    // A shadow is cast by a ball of about the mug's size, with an edge this wide for each unit behind it.
    const SHADOW_RADIUS = 0.46;
    const PENUMBRA = 0.3;

    let openness = mix(DARKEST, 1.0, sqrt(saturate(nearest_prop(point).distance / REACH)));
    let to_mug = MUG + 0.5 * MUG_HEIGHT * UP - point;
    let rise = stage.stand.y + BAND_HEIGHTS * stage.stand.w - point.y;
    let ahead = (dot(to_mug.xz, -point.xz) + to_mug.y * rise) * inverseSqrt(dot(point.xz, point.xz) + rise * rise);
    let miss = sqrt(max(dot(to_mug, to_mug) - ahead * ahead, vec4f(0.0)));
    let shadowed = saturate((SHADOW_RADIUS - miss) / (PENUMBRA * abs(ahead) + 1e-3) + 0.5) * step(vec4f(0.0), ahead);
    return Shade(openness, (1.0 - shadowed) * sqrt(openness));
}

// Where a line of sight meets them, and the share of its pixel that they cover.
struct PropHit {
    cover: f32,
    distance: f32,
}

// Sphere tracing, which keeps its nearest miss, so that an outline can be blurred.
fn hit_props(sight: Ray) -> PropHit {
    const MOST_STEPS = 48;
    const TOUCHING = 0.002;
    let low = (PROPS_LOW - sight.origin) / sight.direction;
    let high = (PROPS_HIGH - sight.origin) / sight.direction;
    let entries = min(low, high);
    let exits = max(low, high);
    let end = min(exits.x, min(exits.y, exits.z));
    var distance = max(entries.x, max(entries.y, entries.z));
    var nearest = vec2f(FAR, 0.0);
    for (var count = 0; count < MOST_STEPS && distance < end && nearest.x > TOUCHING; count++) {
        let gap = nearest_prop(along(sight, distance)).distance;
        nearest = select(nearest, vec2f(gap, distance), gap < nearest.x);
        distance += gap;
    }
    let blur = blur_at(along(sight, nearest.y));
    return PropHit(1.0 - smoothstep(0.0, 1.0, (nearest.x - TOUCHING) / blur), nearest.y);
}

fn shade_prop(point: vec3f, direction: vec3f, blur: f32) -> Response {
    // How much of its light a prop has lost where it touches the desk, and over what height.
    const CONTACT_SHADE = 0.6;
    const CONTACT_HEIGHT = 0.25;
    const HIGHLIGHT_BLUR = vec2f(0.12, 0.3);
    // Pages and cloth are streaked along the book: streaks to a unit, and their strength.
    const STREAKS = vec2f(1.5, 30.0);
    const STREAK_STRENGTH = 0.14;

    // The gradient over the corners of a tetrahedron as wide as the blur, which softens inner edges.
    var gradient = vec3f(0.0, 1e-6, 0.0);
    var albedo = vec3f(0.0);
    var gloss = 0.0;
    for (var corner = 0u; corner < 4u; corner++) {
        let offset = tetrahedron_corner(corner);
        let prop = nearest_prop(point + 0.5 * blur * offset);
        gradient += offset * prop.distance;
        albedo += prop.albedo / 4.0;
        gloss += prop.gloss / 4.0;
    }
    let normal = normalize(gradient);
    if point.x < 0.0 {
        albedo *= 1.0 + STREAK_STRENGTH * fractal_noise(point.xy * STREAKS, 1.0, blur * STREAKS.y);
    }
    let openness = 1.0 - CONTACT_SHADE * gaussian(point.y - TABLE, CONTACT_HEIGHT);
    let mirrored = reflect(direction, normal);
    let highlights = white(glass_along(Ray(point, mirrored), HIGHLIGHT_BLUR.y), surroundings(mirrored, HIGHLIGHT_BLUR));
    return add(matt(point, normal, albedo, openness, vec4f(1.0)), tinted(highlights, vec3f(gloss)));
}
