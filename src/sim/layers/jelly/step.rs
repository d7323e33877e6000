//! One tick of all blobs, in substeps.
//!
//! Each stage writes only to its own blob or contact and reads the others as the last stage left
//! them, so the result is the same on any number of threads.

use super::{
    blob::Blob,
    contact::Line,
    neighbours::Neighbours,
    pile::Pile,
    ring::{Ring, Scratch},
    settings::JellySettings,
    surroundings::{Surroundings, fall, keep_out},
};
use crate::sim::{GRAVITY, clock::TICK};
use glam::{Vec2, Vec4};
use rayon::prelude::*;

/// Nothing moves faster than this.
pub const MAX_SPEED: f32 = 25.0;
const SUBSTEPS: u32 = 10;
const DT: f32 = TICK as f32 / SUBSTEPS as f32;
/// The radius at which `jelly.stiffness` is stated.
const USUAL_RADIUS: f32 = 0.15;
/// Per second, while touching anything: without these a pile would roll and sway for ever.
const ROLLING_DRAG: f32 = 12.0;
const CONTACT_DRAG: f32 = 0.8;
const STICKING_SPEED: f32 = 0.08;
/// Blobs in one task. Fewer than two tasks' worth stay on the calling thread.
const BATCH: usize = 32;

/// What is the same for every blob during a tick.
struct Rules<'a> {
    settings: &'a JellySettings,
    around: &'a Surroundings<'a>,
    gravity: Vec2,
    half_extent: Vec2,
}

impl Rules<'_> {
    /// Elastic waves have one speed, so a blob's frequency goes with the inverse of its size.
    fn omega(&self, blob: &Blob) -> f32 {
        std::f32::consts::TAU * self.settings.stiffness as f32 * USUAL_RADIUS
            / blob.radius.min(0.25)
    }

    /// Forces, then free flight, then the blob's own constraints.
    fn predict(
        &self,
        blob: &mut Blob,
        ring: &mut Ring<'_>,
        anchor: Option<(Vec2, f32)>,
        scratch: &mut Scratch,
    ) {
        let is_pinched = blob.hand.is_some_and(|hand| hand.pinch.is_some());
        let stretch = self.settings.stretch as f32 * f32::from(is_pinched);
        let omega = self.omega(blob) * (1.0 - 0.55 * stretch);
        match anchor {
            Some((centre, firmness)) => {
                // An implicit, lightly damped spring, which is stable however stiff.
                let (rate, damping) = (omega * firmness, 2.0 * firmness * firmness * omega * DT);
                let pull = (centre - blob.centre) * rate * rate * DT;
                blob.velocity =
                    (blob.velocity + pull) / (1.0 + 0.3 * damping + (rate * DT).powi(2));
            }
            None if blob.hand.is_some_and(|hand| hand.pinch.is_none()) => {}
            None => fall(blob, self.around.water, self.gravity, DT),
        }
        blob.follow_hand(ring, self.half_extent, stretch, DT);
        // Less than a radius a substep, so that no two centres can swap sides unseen.
        blob.velocity = blob.velocity.clamp_length_max(MAX_SPEED.min(0.8 * blob.radius / DT));
        blob.shift(blob.velocity * DT);
        ring.advance(blob.radius, ring.template.stiffness(omega, DT), DT, scratch);
        blob.reach = ring.reach();
    }

    /// Solids, other blobs, then the walls, which have the last word.
    fn collide<'a>(
        &self,
        blob: &mut Blob,
        ring: &mut Ring<'_>,
        lines: impl Iterator<Item = &'a Line>,
    ) {
        let friction = self.settings.friction as f32;
        let is_anchored = self.settings.anchored && blob.home.is_some();
        let mut touching = false;
        if let Some(shape) = self.around.shape.filter(|_| !is_anchored) {
            touching |= keep_out(blob, ring, |point| shape.distance(point), friction, DT);
        }
        if let Some(ground) = self.around.ground.filter(|_| !is_anchored) {
            touching |= keep_out(blob, ring, |point| point.y - ground.at(point.x).0, friction, DT);
        }
        for line in lines.copied().chain(Line::walls(blob, self.half_extent, DT)) {
            touching |= line.press(ring, blob.velocity, friction, DT);
        }
        // A blob's own constraints cannot move it, so alone these are only rounding, which adds up.
        let (shift, kick) =
            Some(ring.recentre()).filter(|_| touching || blob.hand.is_some()).unwrap_or_default();
        blob.touching = touching;
        let drag = f32::from(touching) * DT;
        blob.shift(shift);
        blob.velocity = (blob.velocity + kick) * (1.0 - CONTACT_DRAG * drag);
        if touching && !is_anchored && blob.submerged == 0.0 {
            // Static friction, for the blob as a whole. Without it a pile creeps like a glacier.
            let stillness = (1.0 - blob.velocity.length() / STICKING_SPEED).max(0.0);
            let most = friction.min(0.6) * self.gravity.length() * stillness * DT;
            let held = blob.velocity.clamp_length_max(most);
            blob.velocity -= held;
            blob.shift(-held * DT);
        }
        let damping = self.settings.damping as f32 * (USUAL_RADIUS / blob.radius).max(1.0);
        ring.damp((damping * DT).min(0.5), ROLLING_DRAG * drag);
    }
}

/// A blob's list of neighbours grows with the square of the way that it must foresee. So where the
/// usual blob travels further than its radius in a tick, as small ones do in a fall, the list is
/// made several times.
fn substeps_between_searches(blobs: &[Blob]) -> u32 {
    let radii_a_substep: f32 =
        blobs.iter().map(|blob| blob.velocity.length() * DT / blob.radius).sum();
    let is_short = |substeps: &u32| radii_a_substep * *substeps as f32 <= blobs.len() as f32;
    [SUBSTEPS, SUBSTEPS / 2, SUBSTEPS / 5].into_iter().find(is_short).unwrap_or(1)
}

impl Pile {
    /// Runs one tick.
    pub(super) fn step(&mut self, settings: &JellySettings, around: &Surroundings<'_>) {
        let Self { blobs, particles, template, neighbours, .. } = self;
        let rules = Rules {
            settings,
            around,
            gravity: around.gravity * GRAVITY,
            half_extent: self.half_extent,
        };
        let lattice = self.lattice.filter(|_| settings.anchored);
        // Blobs on their way back to their cells pass through each other, or none would arrive.
        let homing = self.homing_ticks > 0;
        if homing {
            neighbours.clear();
        }
        let leg = substeps_between_searches(blobs);
        let search = |neighbours: &mut Neighbours, blobs: &[Blob]| {
            if !homing {
                neighbours.find(blobs, rules.half_extent, TICK as f32 / (SUBSTEPS / leg) as f32);
            }
        };
        search(neighbours, blobs);
        let anchor = |blob: &Blob| {
            let (lattice, home) = lattice.zip(blob.home)?;
            // Long cells press their blobs harder, and need a firmer tie not to buckle.
            let cell = lattice.cell();
            let firmness = 0.4 * (cell.max_element() / cell.min_element()).min(2.0);
            Some((lattice.centre(home.cell), firmness))
        };

        for substep in 0..=SUBSTEPS {
            let batches = blobs
                .par_chunks_mut(BATCH)
                .zip(particles.par_chunks_mut(BATCH * template.stride()));
            batches.enumerate().for_each(|(batch, (blobs, particles))| {
                let scratch: &mut Scratch = &mut [[Vec4::ZERO; _]; _];
                let rings = particles.chunks_exact_mut(template.stride());
                for ((blob, data), index) in blobs.iter_mut().zip(rings).zip(batch * BATCH..) {
                    let ring = &mut template.ring(data);
                    if substep == SUBSTEPS {
                        ring.untangle(blob.radius, scratch);
                    }
                    // The end of one substep and the start of the next share a pass over memory.
                    if substep > 0 {
                        rules.collide(blob, ring, neighbours.lines(index));
                    }
                    if substep < SUBSTEPS {
                        if homing {
                            blob.velocity *= 1.0 - 10.0 * DT;
                        }
                        rules.predict(blob, ring, anchor(blob), scratch);
                    }
                }
            });
            if substep < SUBSTEPS {
                if substep > 0 && substep % leg == 0 {
                    search(neighbours, blobs);
                }
                let contacts = neighbours.contacts.par_iter_mut().with_min_len(4 * BATCH);
                contacts.for_each(|contact| contact.update(blobs, particles, template, DT));
            }
        }
    }
}
