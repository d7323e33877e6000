//! What keeps a picture of goo lively: a long one gets more blobs, and a giant sheds drops.

use super::{
    blob::Exit,
    blobs::Blobs,
    settings::{GooBlob, GooSettings, SLOTS},
};
use crate::sim::clock::TICK;
use glam::DVec2;
use rand::RngExt;

/// Slots past these are left for clicks.
const MOST_BLOBS: usize = SLOTS - 16;
/// The half extent's product in a picture of 16:9.
const USUAL_AREA: f64 = 16.0 / 9.0;
/// The radius that a giant loses in a second, and the ticks from one of its drops to the next.
const SHRINKING: f64 = 0.06;
const TICKS_PER_DROP: u32 = 84;

impl Blobs {
    /// Adds or evicts blobs to suit the picture's area. New ones grow from nothing if they `sprout`.
    pub(super) fn fill(&mut self, settings: &GooSettings, sprout: bool) {
        let spare_area = self.half_extent.element_product() / USUAL_AREA - 1.0;
        let wanted =
            (f64::from(settings.random * u32::from(settings.fills)) * spare_area).round() as usize;
        let time = self.time;
        for id in self.fillers.split_off(wanted.min(self.fillers.len())) {
            self.find(id).into_iter().for_each(|blob| blob.leave(Exit::Evicted, time));
        }
        while self.fillers.len() < wanted && self.blobs.len() < MOST_BLOBS {
            let share = self.random.random();
            let blob = self.add_random(settings, share);
            if sprout {
                (blob.born, blob.sprouts) = (time, true);
            }
            let id = blob.id;
            self.fillers.push(id);
        }
    }

    /// Whether any blob is shedding.
    pub(super) fn is_shedding(&self) -> bool {
        self.blobs.iter().any(|blob| blob.shedding.is_some())
    }

    /// One tick of motion for those that are.
    pub(super) fn shed(&mut self, settings: &GooSettings) {
        for index in 0..self.blobs.len() {
            let giant = &mut self.blobs[index];
            let Some(ticks) = giant.shedding.take() else { continue };
            if settings.sheds_past.is_none_or(|most| giant.radius <= most) || giant.exit.is_some() {
                continue;
            }
            (giant.radius, giant.shedding) = (giant.radius - SHRINKING * TICK, Some(ticks + 1));
            if ticks % TICKS_PER_DROP == 0 && self.blobs.len() < MOST_BLOBS {
                self.bud(index);
            }
        }
    }

    /// A drop swells at the rim of the blob at `index`, and pulls away from it.
    fn bud(&mut self, index: usize) {
        let (giant, time) = (self.blobs[index].clone(), self.time);
        let way = DVec2::from_angle(self.random.random_range(0.0..std::f64::consts::TAU));
        let radius = giant.radius.sqrt() * self.random.random_range(0.09..0.2);
        let position = giant.position_at(self.motion()) + way * (giant.radius - 1.2 * radius);
        let velocity = 0.5 * giant.velocity + way * self.random.random_range(0.1..0.16);
        let drop = self.add(&GooBlob { position, radius, velocity, ..GooBlob::default() });
        (drop.born, drop.sprouts) = (time, true);
    }
}
