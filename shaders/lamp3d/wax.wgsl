// What moves: the wax and the liquid, marched through along each line of sight in the glass.
//
// The march is in cells of the wax's grid, with the textures' axes: x, z and y.

// How far the moment is between the two steps that the textures hold.
@group(2) @binding(0) var<uniform> moment: vec4f;
// See `Contents` in src/sim/layers/lamp3d/frame.rs.
@group(2) @binding(1) var distances: texture_3d<f32>;
@group(2) @binding(2) var lights: texture_3d<f32>;
@group(2) @binding(3) var room_through: texture_2d<f32>;
// The distances again in 8 bits, which are quicker to filter and good enough to march by.
@group(2) @binding(4) var rough_distances: texture_3d<f32>;

// The march's shortest step. Nothing is thinner.
const STRIDE = 0.9;
// Wax this deep under its outline hides what is behind it, in the lamp's units.
const TRANSLUCENT_RIM = 0.002;
// Whether a cell is so many pixels that the corners of linear filtering would show, or so few that
// the rough distances will do for everything.
override IS_CLOSE: bool = false;
override IS_DISTANT: bool = false;

const BULB_COLOR = vec3f(1.0, 0.86, 0.2);

// The textures as one pixel reads them.
struct Grid {
    inverse_size: vec3f,
    between: f32,
}

fn fetch(volume: texture_3d<f32>, cell: vec3f, inverse_size: vec3f, between: f32) -> vec2f {
    let both = textureSampleLevel(volume, clamped, cell * inverse_size, 0.0);
    return mix(both.xy, both.zw, between);
}

// A cubic B-spline, as eight linear fetches (Sigg and Hadwiger, GPU Gems 2, chapter 20).
fn fetch_smoothly(volume: texture_3d<f32>, cell: vec3f, inverse_size: vec3f, between: f32) -> vec2f {
    let base = floor(cell - 0.5);
    let t = cell - 0.5 - base;
    let last = t * t * t / 6.0;
    let second = 2.0 / 3.0 - t * t * (1.0 - 0.5 * t);
    let lower = (1.0 - t) * (1.0 - t) * (1.0 - t) / 6.0 + second;
    let low = base - 0.5 + second / lower;
    let high = base + 1.5 + last / (1.0 - lower);
    var sum = vec2f(0.0);
    for (var corner = 0u; corner < 8u; corner++) {
        let is_high = (vec3u(corner) & vec3u(1u, 2u, 4u)) != vec3u(0u);
        let weight = select(lower, 1.0 - lower, is_high);
        sum += weight.x * weight.y * weight.z * fetch(volume, select(low, high, is_high), inverse_size, between);
    }
    return sum;
}

// The distances to the two classes of body. The pool carries on under the floor.
fn distances_at(cell: vec3f, grid: Grid) -> vec2f {
    if IS_DISTANT {
        return rough_distances_at(cell, grid);
    }
    return fetch(distances, vec3f(cell.xy, max(cell.z, FLOOR + 0.5)), grid.inverse_size, grid.between);
}

fn rough_distances_at(cell: vec3f, grid: Grid) -> vec2f {
    let stored = fetch(rough_distances, vec3f(cell.xy, max(cell.z, FLOOR + 0.5)), grid.inverse_size, grid.between);
    return (2.0 * stored - 1.0) * BAND;
}

fn exact_distances_at(cell: vec3f, grid: Grid) -> vec2f {
    if IS_CLOSE {
        return fetch_smoothly(distances, vec3f(cell.xy, max(cell.z, FLOOR + 1.5)), grid.inverse_size, grid.between);
    }
    return distances_at(cell, grid);
}

fn height_of(cell: vec3f) -> f32 {
    return max(cell.z - FLOOR, 0.0) / stage.resolution;
}

// The bulb's light and the wax's glow. Both fade on the way up.
fn light_at(cell: vec3f, grid: Grid) -> vec2f {
    let height = height_of(cell);
    return fetch(lights, cell, grid.inverse_size, grid.between) * stage.bulb / (1.0 + height * (0.25 + 0.2 * height));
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

// Sphere tracing that steps right through a surface. It stops `solid` cells deep, or else where the
// distance has passed a minimum, so that an outline is known to a fraction of a pixel.
fn meet_wax(ray: Ray, start: f32, end: f32, solid: f32, grid: Grid) -> Meeting {
    // The last three samples, the newest in z. Those before the start lead down to it.
    var places = start - vec3f(2.0, 1.0, 0.0) * STRIDE;
    var classes = rough_distances_at(along(ray, start), grid);
    var gaps = min(classes.x, classes.y) + select(vec3f(-2.0, -1.0, 0.0), vec3f(2.0, 1.0, 0.0), start == 0.0);
    var entry = select(FAR, 0.0, gaps.z < 0.0 && start == 0.0);
    var is_grazing = false;
    var nearest = classes;
    for (var count = 0; count < 96 && gaps.z > -solid && places.y < end && !is_grazing; count++) {
        nearest = classes;
        places = vec3f(places.yz, places.z + max(gaps.z, STRIDE));
        classes = rough_distances_at(along(ray, places.z), grid);
        gaps = vec3f(gaps.yz, min(classes.x, classes.y));
        if gaps.z < 0.0 && gaps.y >= 0.0 {
            entry = min(entry, mix(places.y, places.z, gaps.y / (gaps.y - gaps.z)));
        }
        is_grazing = gaps.y <= gaps.x && gaps.y < gaps.z && gaps.y < solid;
    }
    if gaps.z <= -solid {
        return Meeting(min(entry, places.z), FAR, solid, select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), classes.x < classes.y));
    }
    if !is_grazing {
        return Meeting(end, FAR, -solid, vec2f(0.0));
    }
    // The bottom of the parabola through the three.
    let slopes = (gaps.yz - gaps.xy) / (places.yz - places.xy);
    let bottom = mix(places.x + places.y, places.y + places.z, slopes.x / (slopes.x - slopes.y)) / 2.0;
    let class_mask = select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), nearest.x < nearest.y);
    return Meeting(min(entry, bottom), places.z, -dot(exact_distances_at(along(ray, bottom), grid), class_mask), class_mask);
}

// Wax has no gloss: light goes in from below, is scattered many times, and comes out everywhere.
// The further it has gone, the less is left and the deeper its colour.
fn shade_wax(cell: vec3f, direction: vec3f, class_mask: vec2f, grid: Grid) -> vec3f {
    var slope = vec3f(0.0, 0.0, 1e-4);
    for (var corner = 0u; corner < 4u; corner++) {
        // The corners of a tetrahedron.
        let way = select(vec3f(-1.0), vec3f(1.0), (vec3u(3u, 5u, 9u) & vec3u(1u << corner)) != vec3u(0u));
        slope += way * dot(distances_at(cell + way * select(0.5, 0.7, IS_DISTANT), grid), class_mask);
    }
    let normal = normalize(slope);
    let cells = stage.resolution / 48.0;
    let light = light_at(cell - normal * cells, grid);
    let underside = 0.5 - 0.5 * normal.z;
    let facing = saturate(-dot(normal, direction));

    // The bulb is right under the pool, which shines from within.
    let in_pool = stage.bulb * exp(-5.5 * height_of(cell));
    let from_below = (0.3 * stage.bulb + light.x) * (0.3 + 3.6 * underside * underside * (0.4 + 0.6 * underside));
    // Where it is seen edge on, there is little wax behind the surface to glow.
    let from_within = (9.0 * light.y + 2.0 * in_pool) * (0.2 + 0.8 * facing);
    let lit = from_below + from_within;
    let deep = stage.wax * (0.4 + 0.6 * stage.wax / max(brightest(stage.wax), 0.01));
    let shallow = mix(stage.wax, sqrt(stage.wax) * BULB_COLOR, 0.5);
    let from_room = stage.wax * 0.035 * (1.2 + normal.z + facing);
    // A green as bright as a red would burn out.
    let exposure = 1.15 / (0.55 + dot(stage.wax, vec3f(0.2, 1.1, 0.2)));
    return mix(deep, shallow, smoothstep(0.0, 2.8, lit)) * lit * exposure + from_room;
}

// The light in the middle of each third of a ray.
fn lights_along(ray: Ray, end: f32, grid: Grid) -> mat3x2f {
    let third = end / 3.0;
    return mat3x2f(light_at(along(ray, 0.5 * third), grid), light_at(along(ray, 1.5 * third), grid), light_at(along(ray, 2.5 * third), grid));
}

// The light that the liquid scatters towards the eye from the first `length` of a ray, which is this
// `share` of it.
fn shade_liquid(ray: Ray, thirds: mat3x2f, length: f32, share: f32) -> vec3f {
    let weights = saturate(3.0 * share - vec3f(-1e-3, 1.0, 2.0));
    let light = thirds * weights / (weights.x + weights.y + weights.z);
    let height = height_of(ray.origin);
    let beam = light.x * light.x * 0.65 + light.x * 0.3 + 0.55 * stage.bulb * exp(-3.5 * height) + 0.02;
    let halo = stage.wax * (0.25 + 0.75 * sqrt(stage.liquid)) * light.y * 1.2;
    return (stage.liquid * beam + halo) * (length / stage.resolution);
}

// The box round the glass, narrowed as the glass tapers.
@vertex
fn glass_corner(@builtin(vertex_index) vertex: u32) -> Fragment {
    const NECK = 0.58;
    let corner = quad_corner(vertex);
    let across = 0.5 + (corner.x - 0.5) * mix(NECK, 1.13, corner.y);
    let pixel = mix(stage.glass_box.xy, stage.glass_box.zw, vec2f(across, corner.y));
    return fragment_at(pixel * globals.uv_per_pixel);
}

@fragment
fn wax_and_liquid(at: Fragment) -> @location(0) vec4f {
    let through = textureLoad(room_through, vec2i(at.position.xy), 0);
    if through.a <= 0.0 {
        return vec4f(0.0);
    }
    let passage = enter_glass(sight_line(at.position.xy));
    let cells = stage.resolution;
    let ray = Ray((turned(passage.ray.origin).xzy + vec3f(0.5, 0.5, 0.0)) * cells + vec3f(0.0, 0.0, FLOOR), turned(passage.ray.direction).xzy);
    let end = passage.chord * cells;
    let pixel = pixel_width() * cells;
    let grid = Grid(1.0 / vec3f(textureDimensions(distances)), moment.x);
    let rim = vec2f(-0.75 * pixel, 0.75 * pixel + TRANSLUCENT_RIM * cells);

    let thirds = lights_along(ray, end, grid);

    // From the front to the back, through the rims of up to three bodies.
    var color = vec3f(0.0);
    var left = 1.0;
    var resume = 0.0;
    for (var body = 0; body < 4; body++) {
        let meeting = meet_wax(ray, resume, end, rim.y + 0.3, grid);
        let cover = select(smoothstep(rim.x, rim.y, meeting.depth), 1.0, meeting.depth >= rim.y + 0.3);
        resume = meeting.resume;
        if cover > 0.0 {
            let wax = shade_wax(along(ray, meeting.distance), ray.direction, meeting.class_mask, grid);
            let seen = wax * through_liquid(meeting.distance / cells) + 0.3 * shade_liquid(ray, thirds, meeting.distance, saturate(meeting.distance / max(end, 1e-3)));
            color += left * cover * seen;
            left *= 1.0 - cover;
        }
        // At the foot of the loop, since a software driver runs all that follows a test once more.
        if left <= 0.004 || resume >= FAR {
            break;
        }
    }
    if left > 0.004 {
        color += left * (shade_liquid(ray, thirds, end, 1.0) + through.rgb);
    }
    // Seen edge on, the wall mirrors the inside away.
    let past_wall = smoothstep(0.2 * WALL - pixel_width(), 0.9 * WALL + pixel_width(), passage.margin);
    // A pixel half covered by very bright wax must not come out as bright as a whole one.
    let share = through.a / (1.0 + max(0.95 - through.a, 0.0) * brightest(color));
    return vec4f(color * share * (0.25 + 0.75 * past_wall), 1.0);
}
