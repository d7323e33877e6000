//! A blob as a whole: its centre, its size and what pulls on it.

use super::ring::Ring;
use crate::sim::paint::Paint;
use glam::Vec2;

/// The hand's spring, in radians per second, and the most that it accelerates a blob.
const HAND_OMEGA: f32 = 24.0;
const HAND_STRENGTH: f32 = 90.0;
/// The share of the hand's pull that acts on the pinched spot, which is what stretches a blob.
const PINCH: f32 = 0.55;

/// Everything about a blob but its particles.
#[derive(Clone, Debug)]
pub struct Blob {
    pub centre: Vec2,
    pub previous_centre: Vec2,
    pub velocity: Vec2,
    /// What rounding has left out of `centre`.
    pub remainder: Vec2,
    /// At rest.
    pub radius: f32,
    /// Of its furthest particle.
    pub reach: f32,
    pub density: f32,
    pub touching: bool,
    /// The share of its area that is under water.
    pub submerged: f32,
    pub paint: Paint,
    /// Its place in the grid, if it has one.
    pub home: Option<Home>,
    pub hand: Option<Hand>,
}

/// A place in the grid.
#[derive(Clone, Copy, Debug)]
pub struct Home {
    /// Counted along rows, from the top left.
    pub cell: u32,
}

/// A pointer's hold on a blob.
#[derive(Clone, Copy, Debug)]
pub struct Hand {
    pub pointer: u64,
    pub position: Vec2,
    /// The particle that it pinches; `None` holds the middle.
    pub pinch: Option<usize>,
    /// From the pointer to what it holds.
    pub offset: Vec2,
}

impl Blob {
    /// In proportion to its true mass.
    pub fn mass(&self) -> f32 {
        self.density * self.radius * self.radius
    }

    /// Moves it. A substep's move can be near the precision of `f32`, so the sum is compensated.
    pub fn shift(&mut self, by: Vec2) {
        let (before, by) = (self.centre, by + self.remainder);
        self.centre += by;
        self.remainder = by - (self.centre - before);
    }

    /// Changes its size, particles and all.
    pub fn resize(&mut self, ring: &mut Ring<'_>, radius: f32) {
        ring.scale(radius / self.radius);
        (self.reach, self.radius) = (self.reach * radius / self.radius, radius);
    }

    /// Applies the hand's pull for `dt`. With `stretch`, more of it is on the spot, and the rest lags.
    pub fn follow_hand(&mut self, ring: &mut Ring<'_>, half_extent: Vec2, stretch: f32, dt: f32) {
        let Some(hand) = self.hand else { return };
        let held = self.centre + hand.pinch.map_or(Vec2::ZERO, |index| ring.particle(index).0);
        let target = (hand.position + hand.offset).clamp(-half_extent, half_extent);
        let pull = (target - held) * HAND_OMEGA * HAND_OMEGA - self.velocity * 1.2 * HAND_OMEGA;
        let kick = pull.clamp_length_max(HAND_STRENGTH) * dt;
        let Some(middle) = hand.pinch else {
            self.velocity += kick;
            return;
        };
        let pinch = PINCH + 0.3 * stretch;
        self.velocity = (self.velocity + kick * (1.0 - pinch)) * (1.0 - 7.0 * stretch * dt);
        // A triangle of weights over a third of the outline, with a mean of 1 over all of it.
        let (count, spread) = (ring.template.count, ring.template.count / 6 + 1);
        for step in 1..2 * spread {
            let weight =
                (spread - step.abs_diff(spread)) as f32 * count as f32 / (spread * spread) as f32;
            ring.nudge((middle + count + step - spread) % count, Vec2::ZERO, kick * pinch * weight);
        }
    }
}
