//! A small path tracer, which follows the daylight and a white lamp along the same paths.

use crate::{
    camera::Camera,
    materials::Finish,
    mesh::{Face, Model},
};
use glam::{UVec2, Vec2, Vec3};
use obvhs::{
    BvhBuildParams,
    cwbvh::{CwBvh, builder::build_cwbvh_from_tris},
    ray::{Ray, RayHit},
    triangle::Triangle,
};
use rand::RngExt;
use rand_pcg::Pcg32;
use rayon::prelude::*;
use std::f32::consts::{PI, TAU};

/// The surfaces that a path meets, counting the first.
const BOUNCES: u32 = 3;
/// A ray starts this far from its surface.
const OFFSET: f32 = 2e-3;

/// A window to the left of the camera: its middle, half its sides, and its intensity.
const WINDOW: Vec3 = Vec3::new(-15.0, 9.0, 14.0);
const WINDOW_SIDES: [Vec3; 2] = [Vec3::new(3.5, 0.0, 3.5), Vec3::new(0.0, 5.0, 0.0)];
const WINDOW_INTENSITY: Vec3 = Vec3::new(1150.0, 1200.0, 1280.0);
/// The radiance of the rest of the room, straight up. Straight down there is none.
const SKY: Vec3 = Vec3::new(0.62, 0.58, 0.52);

/// The heights between which the lamp's glass glows, and its radius.
const GLASS: [f32; 2] = [1.25, 3.25];
const GLASS_RADIUS: f32 = 0.33;
/// Its power, at which the plate uses most of its range.
pub const LAMP_POWER: f32 = 100.0;
/// The radiance that comes back of that from the rest of the room.
const LAMP_SKY: f32 = 0.012;

/// Radiance by day, and by the lamp.
pub type Lights = [Vec3; 2];

/// The means over one pixel's paths.
#[derive(Clone, Copy, Default)]
pub struct Pixel {
    /// The light that has come straight from its source to what is seen, which has little noise.
    pub direct: Lights,
    pub indirect: Lights,
    pub albedo: Vec3,
    pub position: Vec3,
    pub normal: Vec3,
}

struct Hit {
    position: Vec3,
    /// Without its bumps, and facing the ray.
    normal: Vec3,
    finish: Finish,
}

struct Tracer {
    bvh: CwBvh,
    triangles: Vec<Triangle>,
    faces: Vec<Face>,
}

/// The pixels of a picture of `size`, row by row, with so many `paths` through each.
pub fn trace(Model { faces, .. }: Model, camera: &Camera, size: UVec2, paths: u32) -> Vec<Pixel> {
    let triangle = |face: &Face| {
        let [v0, v1, v2] = face.corners.map(|corner| corner.position.into());
        Triangle { v0, v1, v2 }
    };
    let triangles = Vec::from_iter(faces.iter().map(triangle));
    let bvh =
        build_cwbvh_from_tris(&triangles, BvhBuildParams::medium_build(), &mut Default::default());
    let tracer = Tracer { bvh, triangles, faces };
    let pixel = |index: u32| {
        let random = &mut Pcg32::new(index.into(), 0);
        let corner = UVec2::new(index % size.x, index / size.x).as_vec2();
        let shifts: [Vec2; 2] = [(); 2].map(|()| pair(random));
        let mut sum = Pixel::default();
        for path in 0..paths {
            let in_pixel = spread(path, shifts[0]);
            let on_lens =
                Vec2::from_angle(TAU * random.random::<f32>()) * random.random::<f32>().sqrt();
            let (origin, direction) = camera.ray((corner + in_pixel) / size.as_vec2(), on_lens);
            // A stride that shares no factor with `paths` keeps this apart from the place in the pixel.
            let on_light = spread(path * 7 % paths, shifts[1]);
            tracer.follow(origin, direction, on_light, random, (paths as f32).recip(), &mut sum);
        }
        sum
    };
    (0..size.x * size.y).into_par_iter().map(pixel).collect()
}

fn pair(random: &mut Pcg32) -> Vec2 {
    Vec2::new(random.random(), random.random())
}

/// Points that cover the unit square evenly: Roberts's R2 sequence.
fn spread(number: u32, shift: Vec2) -> Vec2 {
    (shift + number as f32 * Vec2::new(0.754_877_7, 0.569_840_3)).fract()
}

/// Schlick's approximation. A rough surface gains less at grazing angles.
fn mirrored_share(finish: &Finish, cosine: f32) -> Vec3 {
    finish.gloss + (0.6 - finish.roughness).max(0.0) * (1.0 - cosine).clamp(0.0, 1.0).powi(5)
}

/// Lambert's law, with a Gaussian highlight.
fn reflectance(finish: &Finish, normal: Vec3, to_eye: Vec3, to_light: Vec3) -> Vec3 {
    let halfway = (to_eye + to_light).normalize();
    let width = finish.roughness.powi(2);
    let lobe = (2.0 * (normal.dot(halfway) - 1.0) / width).exp() / (4.0 * PI * width);
    (finish.albedo / PI + mirrored_share(finish, halfway.dot(to_eye)) * lobe)
        * normal.dot(to_light).max(0.0)
}

/// A point of each light, and its intensity towards `position`.
fn sources(position: Vec3, on_light: Vec2) -> [(Vec3, Vec3); 2] {
    let on_window = WINDOW
        + WINDOW_SIDES[0] * (2.0 * on_light.x - 1.0)
        + WINDOW_SIDES[1] * (2.0 * on_light.y - 1.0);
    // The glass is brightest near the pool.
    let height = on_light.y.powf(1.5);
    let aside =
        position.cross(Vec3::Y).normalize_or_zero() * GLASS_RADIUS * (2.0 * on_light.x - 1.0);
    let on_glass = Vec3::Y * (GLASS[0] + height * (GLASS[1] - GLASS[0])) + aside;
    let rise = (position - on_glass).normalize().y;
    // The base hides what is steeply below, and the light is on its way up when it leaves.
    let clear = ((rise + 0.5 + 0.45 * height) / 0.5).clamp(0.0, 1.0);
    // A glowing cylinder has the intensity power × cos(elevation) / π².
    let intensity =
        LAMP_POWER / (PI * PI) * (1.0 - rise * rise).sqrt() * (1.0 + 0.55 * rise) * clear;
    [(on_window, WINDOW_INTENSITY), (on_glass, Vec3::splat(intensity))]
}

impl Tracer {
    fn crossing(&self, ray: &Ray, id: usize) -> f32 {
        self.triangles[self.bvh.primitive_indices[id] as usize].intersect(ray)
    }

    fn hit(&self, origin: Vec3, direction: Vec3) -> Option<Hit> {
        let ray = Ray::new_inf(origin.into(), direction.into());
        let mut hit = RayHit::none();
        self.bvh.ray_traverse(ray, &mut hit, |ray, id| self.crossing(ray, id)).then_some(())?;
        let index = self.bvh.primitive_indices[hit.primitive_id as usize] as usize;
        let Face { corners: [a, b, c], material } = &self.faces[index];
        let position = origin + direction * hit.t;
        let area = (b.position - a.position).cross(c.position - a.position);
        // The barycentric coordinates of `b` and of `c`.
        let shares = [(c, a), (a, b)].map(|(from, to)| {
            (from.position - position).cross(to.position - position).dot(area)
                / area.length_squared()
        });
        let shares = Vec2::from(shares);
        let mix = |a: Vec3, b: Vec3, c: Vec3| a + shares.x * (b - a) + shares.y * (c - a);
        let flat = Vec3::from(self.triangles[index].compute_normal());
        let flat = flat * -flat.dot(direction).signum();
        let smooth = mix(a.normal, b.normal, c.normal).normalize_or(flat);
        Some(Hit {
            position: position + flat * OFFSET,
            normal: smooth * smooth.dot(flat).signum(),
            finish: material(mix(a.own, b.own, c.own)),
        })
    }

    /// What a surface sends towards the eye of the light that comes straight from each source.
    fn direct(&self, hit: &Hit, normal: Vec3, to_eye: Vec3, on_light: Vec2) -> Lights {
        sources(hit.position, on_light).map(|(source, intensity)| {
            let (way, distance) = (source - hit.position).normalize_and_length();
            let light =
                intensity * reflectance(&hit.finish, normal, to_eye, way) / distance.powi(2);
            let ray = Ray::new(hit.position.into(), way.into(), 0.0, distance);
            let is_lit = light != Vec3::ZERO
                && self.bvh.ray_traverse_miss(ray, |ray, id| self.crossing(ray, id));
            if is_lit { light } else { Vec3::ZERO }
        })
    }

    /// Adds `weight` of one path to `pixel`.
    fn follow(
        &self,
        mut origin: Vec3,
        mut direction: Vec3,
        mut on_light: Vec2,
        random: &mut Pcg32,
        weight: f32,
        pixel: &mut Pixel,
    ) {
        /// A bounce adds no more radiance than this, so that a chance highlight leaves no speck.
        const BRIGHTEST_BOUNCE: f32 = 2.0;
        let mut carried = Vec3::splat(weight);
        let add = |sum: &mut Lights, lights: Lights, carried: Vec3| {
            *sum = [0, 1].map(|at| sum[at] + carried * lights[at])
        };
        for bounce in 0..BOUNCES {
            let Some(hit) = self.hit(origin, direction) else {
                let sky = [SKY * (0.5 + 0.5 * direction.y), Vec3::splat(LAMP_SKY)];
                return add(&mut pixel.indirect, sky, carried);
            };
            let normal = (hit.normal + hit.finish.tilt).normalize();
            let lights = self.direct(&hit, normal, -direction, on_light);
            if bounce == 0 {
                add(&mut pixel.direct, lights, carried);
                pixel.albedo += weight * (hit.finish.albedo + hit.finish.gloss);
                pixel.position += weight * hit.position;
                pixel.normal += weight * hit.normal;
            } else {
                add(
                    &mut pixel.indirect,
                    lights.map(|own| own.min(Vec3::splat(BRIGHTEST_BOUNCE))),
                    carried,
                );
            }
            let anywhere = Vec3::Y
                .rotate_z((1.0 - 2.0 * random.random::<f32>()).acos())
                .rotate_y(TAU * random.random::<f32>());
            let mirrored = mirrored_share(&hit.finish, -normal.dot(direction));
            let mirror_chance =
                mirrored.element_sum() / (mirrored + hit.finish.albedo).element_sum();
            if random.random::<f32>() < mirror_chance {
                carried *= mirrored / mirror_chance;
                direction =
                    (direction.reflect(normal) + 0.5 * hit.finish.roughness * anywhere).normalize();
            } else {
                carried *= hit.finish.albedo / (1.0 - mirror_chance);
                direction = (hit.normal + anywhere).normalize_or(hit.normal);
            }
            origin = hit.position;
            on_light = pair(random);
        }
    }
}
