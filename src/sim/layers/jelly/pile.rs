//! All the jelly's blobs together, and when they sleep.

use super::{
    blob::{Blob, Home},
    lattice::Lattice,
    neighbours::Neighbours,
    ring::{Ring, Template},
    settings::JellyBlob,
};
use crate::sim::{clock::TICK, paint::PaintBox};
use glam::{DVec2, Vec2, Vec4};

/// The most of the picture that jelly may cover.
pub const MAX_FILL: f32 = 0.9;
/// When nothing has moved faster than this, in units per second, for a second, the layer sleeps and
/// costs nothing.
const REST_SPEED: f32 = 0.002;
/// A blob that touches something has this higher limit, since a pile would creep on for minutes.
const CREEP_SPEED: f32 = 0.015;
const TICKS_UNTIL_SLEEP: u32 = 60;
/// How long recalled blobs pass through each other.
const HOMING_TICKS: u32 = 50;
/// The factors by which a blob of the grid may grow and shrink in one tick.
const GROWTH_PER_TICK: f32 = 1.012;
const SHRINKAGE_PER_TICK: f32 = 0.985;
/// However small the picture becomes, a blob of the grid keeps this radius.
const MIN_RADIUS: f32 = 1e-4;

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
    /// The ticks in a row in which nothing has moved.
    pub(super) calm_ticks: u32,
    /// The ticks that recalled blobs have left to reach their cells.
    pub(super) homing_ticks: u32,
}

impl Pile {
    /// Adds a blob in front of the others, inside the walls.
    pub(super) fn add(&mut self, listed: &JellyBlob) -> &mut Blob {
        let centre = listed.position.as_vec2();
        let radius = listed.radius as f32;
        let index = self.blobs.len();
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
            grab: None,
        });
        self.particles.resize(self.particles.len() + self.template.stride(), Vec4::ZERO);
        let (_, mut ring) = self.blob_and_ring(index);
        ring.reset(Vec2::splat(radius));
        // An outline saved with another number of particles no longer fits.
        if listed.outline.len() == ring.template.count {
            for (particle, point) in listed.outline.iter().enumerate() {
                let (on_circle, _) = ring.particle(particle);
                ring.nudge(particle, point.0.as_vec2() * radius - on_circle, Vec2::ZERO);
            }
        }
        self.keep_inside(index);
        self.previous.extend_from_slice(&self.particles[self.previous.len()..]);
        self.wake();
        &mut self.blobs[index]
    }

    /// Moves a blob, without a visible glide, until its outline is within the walls.
    pub(super) fn keep_inside(&mut self, index: usize) {
        let mut low = Vec2::ZERO;
        let mut high = Vec2::ZERO;
        for point in self.offsets(index) {
            low = low.min(point);
            high = high.max(point);
        }
        let blob = &mut self.blobs[index];
        blob.centre = blob.centre.min(self.half_extent - high).max(-self.half_extent - low);
        blob.previous_centre = blob.centre;
    }

    /// One blob and its particles, to change.
    pub(super) fn blob_and_ring(&mut self, index: usize) -> (&mut Blob, Ring<'_>) {
        let stride = self.template.stride();
        (
            &mut self.blobs[index],
            self.template.ring(&mut self.particles[index * stride..][..stride]),
        )
    }

    /// One blob's part of `particles`, which holds all blobs.
    fn data<'a>(&self, particles: &'a [Vec4], index: usize) -> &'a [Vec4] {
        &particles[index * self.template.stride()..][..self.template.stride()]
    }

    /// A blob's particles, from its centre.
    #[inline(always)]
    pub(super) fn offsets(&self, index: usize) -> impl Iterator<Item = Vec2> + Clone {
        self.template.points(self.data(&self.particles, index))
    }

    /// A blob's particles one tick ago, from its centre at that time.
    #[inline(always)]
    pub(super) fn previous_offsets(&self, index: usize) -> impl Iterator<Item = Vec2> {
        self.template.points(self.data(&self.previous, index))
    }

    /// A blob's particles, in the world.
    pub(super) fn outline(&self, index: usize) -> impl Iterator<Item = Vec2> + Clone {
        let centre = self.blobs[index].centre;
        self.offsets(index).map(move |point| centre + point)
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
            let (blob, mut ring) = self.blob_and_ring(index);
            blob.resize(&mut ring, blob.radius * factor);
            self.keep_inside(index);
        }
        self.store_previous();
    }

    /// Makes the present the start of the next stretch of drawing.
    pub(super) fn store_previous(&mut self) {
        self.previous.clone_from(&self.particles);
        for blob in &mut self.blobs {
            blob.previous_centre = blob.centre;
        }
    }

    /// Drops what refers to blobs by index, after their indices have changed.
    pub(super) fn renumbered(&mut self) {
        self.neighbours.clear();
        self.store_previous();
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

    /// Counts the last tick as calm, or starts the count again if anything moved in it.
    pub(super) fn count_towards_sleep(&mut self) {
        let is_calm = (0..self.blobs.len()).all(|index| self.is_at_rest(index));
        self.calm_ticks = if is_calm { self.calm_ticks + 1 } else { 0 };
        if !self.is_awake() {
            self.store_previous();
        }
    }

    /// Whether a blob is not held, and none of its particles moved noticeably in the last tick.
    fn is_at_rest(&self, index: usize) -> bool {
        let blob = &self.blobs[index];
        let limit = TICK as f32 * if blob.touching { CREEP_SPEED } else { REST_SPEED };
        let shift = blob.centre - blob.previous_centre;
        let mut particles = self.offsets(index).zip(self.previous_offsets(index));
        blob.grab.is_none()
            && particles.all(|(now, before)| (now - before + shift).length() < limit)
    }

    /// Eases the grid's blobs to the size that their arrangement calls for, as far as room allows.
    pub(super) fn resize_lattice_blobs(&mut self, anchored: bool) {
        let Some(lattice) = self.lattice else { return };
        let growth = if self.fill() < MAX_FILL { GROWTH_PER_TICK } else { 1.0 };
        for index in 0..self.blobs.len() {
            let (blob, mut ring) = self.blob_and_ring(index);
            if let Some(wanted) = blob.home.map(|home| lattice.radius(home, anchored))
                && wanted != blob.radius
            {
                let radius = wanted.clamp(blob.radius * SHRINKAGE_PER_TICK, blob.radius * growth);
                blob.resize(&mut ring, radius);
            }
        }
    }

    /// Moves the walls. Blobs keep their place relative to the picture.
    pub fn resize(&mut self, half_extent: DVec2, anchored: bool) {
        let old = self.half_extent;
        let new = half_extent.as_vec2();
        self.half_extent = new;
        let before = self.lattice;
        self.lattice = before.map(|lattice| Lattice { half_extent: new, ..lattice });
        let lattices = before.zip(self.lattice);
        for index in 0..self.blobs.len() {
            let (blob, mut ring) = self.blob_and_ring(index);
            blob.centre *= new / old;
            // The grid's blobs follow their cells at once, since no tick may come to do that.
            if let Some((home, (before, now))) = blob.home.zip(lattices) {
                let growth = now.radius(home, anchored) / before.radius(home, anchored);
                blob.resize(&mut ring, (blob.radius * growth).max(MIN_RADIUS));
            }
        }
        self.make_room();
        self.wake();
    }
}
