//! The order of the solver's stages during one tick. docs/jelly.md has the equations together.
//!
//! The method is position-based dynamics with compliance (Macklin, Müller and Chentanez 2016,
//! "XPBD: Position-Based Simulation of Compliant Constrained Dynamics"), in many substeps of one
//! iteration each (Macklin et al. 2019, "Small Steps in Physics Simulation"). A substep is:
//!
//! 1. Predict: forces, free flight and each blob's own constraints (`Substep::predict`).
//! 2. Place a line between each pair of blobs that touch (`Contact::update`).
//! 3. Collide: push each blob behind its lines, then apply friction (`Substep::collide`).
//!
//! Each stage writes only to its own blob or contact and reads the others as the last stage left
//! them, so the result is the same on any number of threads.

use super::{
    blob::Blob,
    contact::stacking,
    pile::Pile,
    ring::{Ring, Scratch, Template},
    settings::JellySettings,
    substep::{DT, SUBSTEPS, Substep},
    surroundings::Surroundings,
};
use crate::sim::{GRAVITY, clock::TICK};
use glam::{Vec2, Vec4};
use rayon::prelude::*;

/// Blobs in one task. Fewer than two tasks' worth stay on the calling thread.
const BLOBS_PER_TASK: usize = 32;
const CONTACTS_PER_TASK: usize = 4 * BLOBS_PER_TASK;

impl Pile {
    /// Moves everything on by one tick, unless it is asleep.
    pub fn tick(&mut self, settings: &JellySettings, around: &Surroundings<'_>) {
        if !self.is_awake() {
            return;
        }
        self.store_previous();
        self.resize_lattice_blobs(settings.anchored);
        self.measure_submersion(around);
        self.step(settings, around);
        self.homing_ticks = self.homing_ticks.saturating_sub(1);
        self.count_towards_sleep();
    }

    /// Runs the solver for the substeps of one tick.
    pub(super) fn step(&mut self, settings: &JellySettings, around: &Surroundings<'_>) {
        let Self { blobs, particles, template, neighbours, .. } = self;
        let half_extent = self.half_extent;
        let is_homing = self.homing_ticks > 0;
        let substep = Substep {
            settings,
            around,
            gravity: around.gravity * GRAVITY,
            half_extent,
            anchors: self.lattice.filter(|_| settings.anchored),
            is_homing,
        };

        // Anchored blobs feel no gravity.
        let falling = if substep.anchors.is_some() { 0 } else { blobs.len() };
        let stacking = stacking(falling, around.gravity);
        // Blobs that fall side by side come no nearer to each other, which in a deep pile saves searches.
        let mean_velocity =
            || blobs.iter().map(|blob| blob.velocity).sum::<Vec2>() / blobs.len() as f32;
        let common_velocity = if stacking == Vec2::ZERO { Vec2::ZERO } else { mean_velocity() };
        let search_interval = substeps_between_searches(blobs, common_velocity);
        let search_seconds = TICK as f32 / (SUBSTEPS / search_interval) as f32;
        if is_homing {
            // Blobs on their way back to their cells pass through each other, or none would arrive.
            neighbours.clear();
        } else {
            neighbours.find(blobs, half_extent, search_seconds, common_velocity);
        }

        for number in 0..SUBSTEPS {
            // Stage 3 of the last substep and stage 1 of this one share a pass over memory.
            for_each_blob(blobs, particles, template, |index, blob, ring, scratch| {
                if number > 0 {
                    substep.collide(blob, ring, neighbours.lines(index));
                }
                substep.predict(blob, ring, scratch);
            });
            if !is_homing && number > 0 && number % search_interval == 0 {
                neighbours.find(blobs, half_extent, search_seconds, common_velocity);
            }
            // Stage 2.
            let contacts = neighbours.contacts.par_iter_mut().with_min_len(CONTACTS_PER_TASK);
            contacts.for_each(|contact| contact.update(blobs, particles, template, stacking, DT));
        }

        // Stage 3 of the final substep. Folds are undone first, so that collisions come last.
        for_each_blob(blobs, particles, template, |index, blob, ring, scratch| {
            ring.untangle(blob.radius, scratch);
            substep.collide(blob, ring, neighbours.lines(index));
        });
    }
}

/// Runs `stage` in parallel on every blob, with its index, its particles and working space.
#[inline(always)]
fn for_each_blob(
    blobs: &mut [Blob],
    particles: &mut [Vec4],
    template: &Template,
    stage: impl Fn(usize, &mut Blob, &mut Ring<'_>, &mut Scratch) + Sync,
) {
    let tasks = blobs
        .par_chunks_mut(BLOBS_PER_TASK)
        .zip(particles.par_chunks_mut(BLOBS_PER_TASK * template.stride()));
    tasks.enumerate().for_each(|(task, (blobs, particles))| {
        let scratch: &mut Scratch = &mut [[Vec4::ZERO; _]; _];
        let rings = particles.chunks_exact_mut(template.stride());
        for ((blob, data), index) in blobs.iter_mut().zip(rings).zip(task * BLOBS_PER_TASK..) {
            stage(index, blob, &mut template.ring(data), scratch);
        }
    });
}

/// A blob's list of neighbours grows with the square of the way that it must foresee. So where the
/// usual blob travels further than its radius in a tick, as small ones do in a fall, the list is
/// made several times.
fn substeps_between_searches(blobs: &[Blob], common_velocity: Vec2) -> u32 {
    let total_radii_per_substep: f32 =
        blobs.iter().map(|blob| blob.velocity.distance(common_velocity) * DT / blob.radius).sum();
    for substeps in [SUBSTEPS, SUBSTEPS / 2, SUBSTEPS / 5] {
        if total_radii_per_substep * substeps as f32 <= blobs.len() as f32 {
            return substeps;
        }
    }
    1
}
