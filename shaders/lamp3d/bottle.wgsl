// The bottle, and how it bends a line of sight. src/sim/layers/lamp3d/bottle/ has its shape.

import package::common::globals::FAR;
import package::lamp3d::camera::{Ray, along, stage};
import package::rust::{GLASS_INDEX, LIQUID_INDEX, WALL};

// Whether it is a flat tank.
override IS_TANK: bool = false;

// Where a ray meets the cone whose radius is `radius` + `slope` * y.
struct Crossing {
    near: f32,
    far: f32,
    // How far inside the outline it passes; negative for a miss, which gives the nearest point.
    margin: f32,
    slope: f32,
}

fn cross_cone(ray: Ray, radius: f32, slope: f32) -> Crossing {
    // Keeps a ray along the cone's own side from dividing by 0.
    const LEAST_STEEPNESS = 1e-3;
    let at_origin = radius + slope * ray.origin.y;
    let widening = slope * ray.direction.y;
    let steepness = max(dot(ray.direction.xz, ray.direction.xz) - widening * widening, LEAST_STEEPNESS);
    let middle = (at_origin * widening - dot(ray.origin.xz, ray.direction.xz)) / steepness;
    let there = max(at_origin + widening * middle, 0.0);
    let from_axis = length(along(ray, middle).xz);
    let half_chord = sqrt(max(there * there - from_axis * from_axis, 0.0) / steepness);
    return Crossing(middle - half_chord, middle + half_chord, there - from_axis, slope);
}

fn cone_normal(point: vec3f, slope: f32) -> vec3f {
    return normalize(vec3f(point.x, -slope * length(point.xz), point.z + 1e-6));
}

// The radius and the slope of the inside of the glass at `height`.
fn profile_at(height: f32) -> vec2f {
    let foot = stage.cones.x + stage.cones.y * height;
    let taper = stage.cones.z + stage.cones.w * height;
    let share = saturate(0.5 + 0.5 * (foot - taper) / stage.rounding);
    let radius = mix(foot, taper, share) - stage.rounding * share * (1.0 - share);
    return vec2f(radius, mix(stage.cones.y, stage.cones.w, share));
}

// Crosses the surface that is `outside` the inside of the glass, by the cone that touches it at
// `height`: a guess at where the crossing is.
fn cross_wall(ray: Ray, height: f32, outside: f32) -> Crossing {
    let profile = profile_at(height);
    return cross_cone(ray, profile.x - profile.y * height + outside, profile.y);
}

// Where a ray that is in the liquid next meets the side.
fn cross_liquid(ray: Ray) -> Crossing {
    // A guess goes no further than this, since a steep ray may never meet the first cone.
    const LONGEST_GUESS = 1.0;
    let guess = min(cross_wall(ray, ray.origin.y, 0.0).far, LONGEST_GUESS);
    return cross_wall(ray, along(ray, guess).y, 0.0);
}

// Schlick's approximation of the share that glass mirrors from outside.
fn outer_reflectance(cosine: f32) -> f32 {
    const HEAD_ON = 0.04;
    let grazing = 1.0 - saturate(cosine);
    return mix(HEAD_ON, 1.0, grazing * grazing * grazing * grazing * grazing);
}

// Fresnel's equations for light in the liquid that meets the air. It is 1 past the critical angle.
fn inner_reflectance(cosine: f32) -> f32 {
    let outer = sqrt(max(1.0 - LIQUID_INDEX * LIQUID_INDEX * (1.0 - cosine * cosine), 0.0));
    let across = (LIQUID_INDEX * cosine - outer) / (LIQUID_INDEX * cosine + outer + 1e-6);
    let parallel = (cosine - LIQUID_INDEX * outer) / (cosine + LIQUID_INDEX * outer + 1e-6);
    return 0.5 * (across * across + parallel * parallel);
}

// How far `point` is round the glass from the seam that its mould has left.
fn from_seam(point: vec3f) -> f32 {
    // The normal of the plane between the mould's halves.
    const PARTING = vec2f(0.951, -0.309);
    return dot(point.xz, PARTING);
}

// Blown glass is not quite true. This is added to its normal at `point`: slow waves, the finer rings
// that the mould's turning leaves, and the seam's ridge.
fn waviness(point: vec3f) -> vec3f {
    const WAVE_TILT = 0.026;
    const WAVE_NUMBERS = mat3x3f(3.1, 9.3, -2.2, -4.7, 15.1, 3.3, 2.3, -23.9, 5.9);
    const RING_TILT = 0.011;
    const RING_NUMBER = 47.0;
    const SEAM_TILT = 0.05;
    const SEAM_WIDTH = 0.012;
    let waves = sin(point * WAVE_NUMBERS);
    let rings = sin(RING_NUMBER * point.y + 2.0 * waves.x + waves.y);
    let seam = from_seam(point) / SEAM_WIDTH;
    let ridge = SEAM_TILT * seam / (1.0 + seam * seam * seam * seam);
    return WAVE_TILT * vec3f(waves.x, 0.5 * (waves.y + waves.z), waves.y) + vec3f(ridge, RING_TILT * rings, 0.0);
}

// A line of sight's way into the glass.
struct Entry {
    // How far inside the outline of the glass it is.
    margin: f32,
    // Where it meets the outside.
    point: vec3f,
    normal: vec3f,
    // From where it enters the liquid.
    ray: Ray,
    // The share of the light from within that comes out.
    transmitted: f32,
}

fn enter_glass(sight: Ray) -> Entry {
    // The wall is never crossed at a flatter cosine than this.
    const FLATTEST = 0.3;
    let to_axis = -dot(sight.origin.xz, sight.direction.xz) / dot(sight.direction.xz, sight.direction.xz);
    let outline = cross_wall(sight, along(sight, to_axis).y, WALL);
    let outer = cross_wall(sight, along(sight, outline.near).y, WALL);
    let point = along(sight, outer.near);
    let true_normal = cone_normal(point, outer.slope);
    let facing = saturate(-dot(sight.direction, true_normal));
    // Edge on, a tilt could turn the glass away from the eye.
    let normal = normalize(true_normal + waviness(point) * saturate(4.0 * facing));

    // The wall is thin, so its two faces count as parallel.
    let in_glass = refract(sight.direction, normal, 1.0 / GLASS_INDEX);
    let inner = point + in_glass * (WALL / max(-dot(in_glass, normal), FLATTEST));
    let bent = refract(in_glass, cone_normal(inner, outer.slope), GLASS_INDEX / LIQUID_INDEX);
    return Entry(outline.margin, point, normal, Ray(inner, bent), 1.0 - outer_reflectance(facing));
}

// Where a line of sight enters the liquid through a tank's front pane, which is true and has no outline.
fn enter_pane(sight: Ray) -> Entry {
    const FRONT = vec3f(0.0, 0.0, 1.0);
    let point = along(sight, (stage.half_depth - sight.origin.z) / sight.direction.z);
    return Entry(FAR, point, FRONT, Ray(point, refract(sight.direction, FRONT, 1.0 / LIQUID_INDEX)), 1.0);
}
