//! What the other layers do to jelly.

use super::{blob::Blob, pile::Pile, ring::Ring};
use crate::sim::layers::{
    shape::ShapeFrame,
    water::{Floater, Surface},
};
use glam::Vec2;

/// The fastest that the shape pushes out what is inside it.
const EXPULSION_SPEED: f32 = 1.5;

/// How fast a beat throws a blob up. It lands again within a third of a second.
const BOUNCE_SPEED: f32 = 0.75;
/// More than this many floaters add nothing but cost to the ripples.
const MAX_SPLASHERS: usize = 128;

/// The world round the jelly during one tick.
#[derive(Clone, Copy, Default)]
pub struct Surroundings<'a> {
    /// As a multiple of normal gravity.
    pub gravity: Vec2,
    pub shape: Option<&'a ShapeFrame>,
    /// Water to float in.
    pub water: Option<&'a Surface>,
    /// Water to ride on.
    pub ground: Option<&'a Surface>,
}

impl Pile {
    /// Integrates each outline's depth under the surface along x, which is the area under water.
    pub(super) fn measure_submersion(&mut self, around: &Surroundings<'_>) {
        for index in 0..self.blobs.len() {
            let area = around.water.map_or(0.0, |water| {
                let depths = self
                    .outline(index)
                    .map(|point| (point.x, (water.at(point.x).0 - point.y).max(0.0)));
                depths
                    .clone()
                    .zip(depths.cycle().skip(1))
                    .map(|(a, b)| (b.0 - a.0) * (a.1 + b.1) / 2.0)
                    .sum()
            });
            let blob = &mut self.blobs[index];
            blob.submerged =
                (area / (blob.radius * blob.radius * self.template.area)).clamp(0.0, 1.0);
        }
    }

    /// Tosses the blobs as a drum's skin would: each that is not already on its way up, and no two
    /// quite alike.
    pub fn bounce(&mut self, strength: f32) {
        for (index, blob) in self.blobs.iter_mut().enumerate() {
            let toss = strength * BOUNCE_SPEED * (0.7 + 0.3 * (index as f32 * 0.618).fract());
            if blob.touching || blob.submerged > 0.0 || blob.velocity.length() < 0.3 {
                blob.velocity.y = blob.velocity.y.max(toss * (1.0 - 0.5 * blob.submerged));
            }
        }
        self.wake();
    }

    /// The blobs that are moving through the surface.
    pub fn floaters(&self) -> impl Iterator<Item = Floater> {
        let is_afloat =
            |blob: &&Blob| (0.01..0.97).contains(&blob.submerged) && blob.velocity.length() > 0.02;
        let afloat = self.blobs.iter().filter(is_afloat).take(MAX_SPLASHERS);
        afloat.map(|blob| Floater {
            centre: blob.centre,
            velocity: blob.velocity,
            radius: blob.radius,
        })
    }
}

/// Applies gravity, with buoyancy and drag for the part of a blob that is under water.
pub fn fall(blob: &mut Blob, water: Option<&Surface>, gravity: Vec2, dt: f32) {
    let Some(water) = water.filter(|_| blob.submerged > 0.0) else {
        blob.velocity += gravity * dt;
        return;
    };
    // Pressure pushes square to the surface, so waves carry floaters along; deep down they do not.
    let slope = water.at(blob.centre.x).1;
    let up = Vec2::new(-slope * (1.0 - blob.submerged.powi(4)), 1.0) * gravity.y.abs()
        - Vec2::X * gravity.x * blob.submerged.powi(4);
    // The water that it drags along adds to its mass, which keeps a light blob from shooting out.
    let per_mass = dt / (blob.density + 0.5 * blob.submerged);
    blob.velocity += (gravity * blob.density + up * blob.submerged) * per_mass;
    blob.velocity /= 1.0 + (2.2 + 1.5 * blob.velocity.length()) * blob.submerged.sqrt() * per_mass;
}

/// Keeps a blob out of the solid whose signed distance is `distance`. Says whether it touches.
pub fn keep_out(
    blob: &mut Blob,
    ring: &mut Ring<'_>,
    distance: impl Fn(Vec2) -> f32,
    friction: f32,
    dt: f32,
) -> bool {
    let clearance = distance(blob.centre);
    if clearance > 1.3 * blob.reach {
        return false;
    }
    let outwards = |point: Vec2, here: f32| {
        (Vec2::new(distance(point + Vec2::X * 0.004), distance(point + Vec2::Y * 0.004)) - here)
            .normalize_or(Vec2::Y)
    };
    // A solid that appears inside a blob touches no particle, so the middle is pushed out too.
    if clearance < 0.4 * blob.radius {
        let normal = outwards(blob.centre, clearance);
        blob.velocity +=
            normal * (0.5 * EXPULSION_SPEED - blob.velocity.dot(normal)).max(0.0) * 0.1;
    }
    if clearance < 0.0 {
        return false;
    }
    // Particles have a radius, so that a sharp tip cannot slip between two.
    let skin = 2.0 * blob.radius / ring.template.count as f32;
    let mut touches = false;
    for index in 0..ring.template.count {
        let (offset, own_velocity) = ring.particle(index);
        let (point, velocity) = (blob.centre + offset, blob.velocity + own_velocity);
        let gap = distance(point);
        if gap < skin {
            let normal = outwards(point, gap);
            let stop = ((skin - gap) / dt).min(EXPULSION_SPEED - velocity.dot(normal)).max(0.0);
            let grip = velocity.dot(normal.perp()).clamp(-friction * stop, friction * stop);
            let kick = normal * stop - normal.perp() * grip;
            ring.nudge(index, kick * dt, kick);
            touches = true;
        }
    }
    touches
}
