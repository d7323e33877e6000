//! All the jelly's blobs together, and when they sleep.

use super::{
    blob::{Blob, Home},
    lattice::Lattice,
    neighbours::Neighbours,
    ring::{Ring, Template},
    settings::{JellyBlob, JellySettings},
};
use crate::sim::{clock::TICK, paint::PaintBox};
use glam::{DVec2, Vec2, Vec4};

/// The most of the picture that jelly may cover.
pub const MAX_FILL: f32 = 0.9;
/// When nothing has moved faster than this for a second, the layer sleeps and costs nothing.
const REST_SPEED: f32 = 0.002;
/// A pile counts as at rest at this much more: it would creep on for minutes.
const CREEP_SPEED: f32 = 0.015;
const TICKS_UNTIL_SLEEP: u32 = 60;
const HOMING_TICKS: u32 = 50;

/// All blobs. Their particles lie end to end, in the blobs' order.
#[derive(Clone, Debug)]
pub struct Pile {
    pub(super) blobs: Vec<Blob>,
    pub(super) particles: Vec<Vec4>,
    /// The particles one tick ago, for drawing the moments between ticks.
    pub(super) previous: Vec<Vec4>,
    pub(super) template: Template,
    pub(super) neighbours: Neighbours,
    pub(super) lattice: Option<Lattice>,
    pub(super) half_extent: Vec2,
    pub(super) paints: PaintBox,
    pub(super) calm_ticks: u32,
    pub(super) homing_ticks: u32,
}

impl Pile {
    pub(super) fn add(&mut self, listed: &JellyBlob) -> &mut Blob {
        let (centre, radius, index) =
            (listed.position.as_vec2(), listed.radius as f32, self.blobs.len());
        self.blobs.push(Blob {
            centre,
            previous_centre: centre,
            velocity: listed.velocity.as_vec2(),
            remainder: Vec2::ZERO,
            radius,
            reach: radius,
            density: listed.density as f32,
            paint: self.paints.take(listed.color),
            touching: false,
            submerged: 0.0,
            home: listed.cell.map(|cell| Home { cell }),
            hand: None,
        });
        self.particles.resize(self.particles.len() + self.template.stride(), Vec4::ZERO);
        let mut ring = self.parts(index).1;
        ring.reset(Vec2::splat(radius));
        // An outline saved with another number of particles no longer fits.
        if listed.outline.len() == ring.template.count {
            for (particle, point) in listed.outline.iter().enumerate() {
                ring.nudge(
                    particle,
                    point.0.as_vec2() * radius - ring.particle(particle).0,
                    Vec2::ZERO,
                );
            }
        }
        self.keep_inside(index);
        self.previous.extend_from_slice(&self.particles[self.previous.len()..]);
        self.wake();
        &mut self.blobs[index]
    }

    pub(super) fn keep_inside(&mut self, index: usize) {
        let corners = self.template.points(self.data(&self.particles, index));
        let (low, high) =
            corners.fold((Vec2::ZERO, Vec2::ZERO), |(low, high), p| (low.min(p), high.max(p)));
        let blob = &mut self.blobs[index];
        blob.centre = blob.centre.min(self.half_extent - high).max(-self.half_extent - low);
        blob.previous_centre = blob.centre;
    }

    pub(super) fn parts(&mut self, index: usize) -> (&mut Blob, Ring<'_>) {
        let stride = self.template.stride();
        (
            &mut self.blobs[index],
            self.template.ring(&mut self.particles[index * stride..][..stride]),
        )
    }

    pub(super) fn data<'a>(&self, particles: &'a [Vec4], index: usize) -> &'a [Vec4] {
        &particles[index * self.template.stride()..][..self.template.stride()]
    }

    pub(super) fn outline(&self, index: usize) -> impl Iterator<Item = Vec2> + Clone {
        let centre = self.blobs[index].centre;
        self.template.points(self.data(&self.particles, index)).map(move |point| centre + point)
    }

    /// The share of the picture that the blobs cover.
    pub(super) fn fill(&self) -> f32 {
        let squares: f32 = self.blobs.iter().map(|blob| blob.radius * blob.radius).sum();
        squares * std::f32::consts::PI / (4.0 * self.half_extent.element_product())
    }

    /// Shrinks all blobs alike if they no longer fit, and brings any that are outside back in.
    pub(super) fn make_room(&mut self) {
        let factor = (MAX_FILL / self.fill()).sqrt().min(1.0);
        for index in 0..self.blobs.len() {
            let (blob, mut ring) = self.parts(index);
            blob.resize(&mut ring, blob.radius * factor);
            self.keep_inside(index);
        }
        self.remember();
    }

    /// Makes the present the start of the next stretch of drawing.
    pub(super) fn remember(&mut self) {
        self.previous.clone_from(&self.particles);
        self.blobs.iter_mut().for_each(|blob| blob.previous_centre = blob.centre);
    }

    pub(super) fn renumbered(&mut self) {
        self.neighbours.clear();
        self.remember();
        self.wake();
    }

    /// Starts it stepping again, after anything that could move it.
    pub fn wake(&mut self) {
        self.calm_ticks = 0;
    }

    /// Whether it needs ticks.
    pub fn is_awake(&self) -> bool {
        self.calm_ticks < TICKS_UNTIL_SLEEP && !self.blobs.is_empty()
    }

    /// Notes that `jelly.anchored` has changed.
    pub fn switch_arrangement(&mut self, anchored: bool) {
        self.homing_ticks = if anchored && self.lattice.is_some() { HOMING_TICKS } else { 0 };
        self.wake();
    }

    /// One tick of motion.
    pub fn tick(&mut self, settings: &JellySettings, around: &super::Surroundings<'_>) {
        if !self.is_awake() {
            return;
        }
        self.remember();
        self.resize_lattice_blobs(settings.anchored);
        self.measure_submersion(around);
        self.step(settings, around);
        self.homing_ticks = self.homing_ticks.saturating_sub(1);

        let is_calm = |(index, blob): (usize, &Blob)| {
            let [now, before] = [&self.particles, &self.previous]
                .map(|all| self.template.points(self.data(all, index)));
            let limit = TICK as f32 * if blob.touching { CREEP_SPEED } else { REST_SPEED };
            let shift = blob.centre - blob.previous_centre;
            blob.hand.is_none()
                && now.zip(before).all(|(now, before)| (now - before + shift).length() < limit)
        };
        self.calm_ticks =
            if self.blobs.iter().enumerate().all(is_calm) { self.calm_ticks + 1 } else { 0 };
        if !self.is_awake() {
            self.remember();
        }
    }

    /// Eases the grid's blobs to the size that their arrangement calls for, as far as room allows.
    fn resize_lattice_blobs(&mut self, anchored: bool) {
        let Some(lattice) = self.lattice else { return };
        let growth = if self.fill() < MAX_FILL { 1.012 } else { 1.0 };
        for index in 0..self.blobs.len() {
            let (blob, mut ring) = self.parts(index);
            if let Some(wanted) = blob.home.map(|home| lattice.radius(home, anchored))
                && wanted != blob.radius
            {
                blob.resize(&mut ring, wanted.clamp(blob.radius * 0.985, blob.radius * growth));
            }
        }
    }

    /// Moves the walls. Blobs keep their place relative to the picture.
    pub fn resize(&mut self, half_extent: DVec2) {
        let (old, new) = (self.half_extent, half_extent.as_vec2());
        self.half_extent = new;
        self.lattice = self.lattice.map(|lattice| Lattice { half_extent: new, ..lattice });
        // The grid's blobs shrink with their cells at once, and grow back if there is room.
        let shrink = (new / old).min_element().min(1.0);
        for index in 0..self.blobs.len() {
            let (blob, mut ring) = self.parts(index);
            blob.centre *= new / old;
            if blob.home.is_some() {
                blob.resize(&mut ring, (blob.radius * shrink).max(1e-4));
            }
        }
        self.make_room();
        self.wake();
    }
}
