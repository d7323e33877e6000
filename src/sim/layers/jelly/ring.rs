//! How one blob's particles are stored, and what is measured from them.
//!
//! Positions and velocities are relative to the blob's centre, which keeps `f32` exact for small
//! blobs, and lie four to a SIMD vector. Lanes past the last particle stay at zero.

use super::settings::MAX_RING;
use glam::{Vec2, Vec4};

/// Added to squares that are divided by, so that a zero gives no NaN.
pub const TINY: f32 = 1e-20;
/// A spin below this, in radians per second, is about a turn in an hour.
const NEGLIGIBLE_SPIN: f32 = 2e-3;

/// Room for one value per particle.
pub type Lanes = [Vec4; MAX_RING / 4];
/// Working space for one thread.
pub type Scratch = [Lanes; 6];

/// What all blobs share: the unit circle that they spring back to.
#[derive(Clone, Debug)]
pub struct Template {
    /// The particles in a blob.
    pub count: usize,
    /// The area of its polygon.
    pub area: f32,
    /// The particles' places on the circle.
    pub x: Vec<Vec4>,
    pub y: Vec<Vec4>,
    /// 1 in the lanes that are particles.
    live: Vec<Vec4>,
}

/// A view of one blob's particles.
pub struct Ring<'a> {
    pub template: &'a Template,
    pub x: &'a mut [Vec4],
    pub y: &'a mut [Vec4],
    pub vx: &'a mut [Vec4],
    pub vy: &'a mut [Vec4],
}

impl Template {
    /// A circle of `count` particles, anticlockwise.
    pub fn new(count: usize) -> Self {
        let step = std::f64::consts::TAU / count as f64;
        let lanes = |value: &dyn Fn(f64) -> f64| -> Vec<Vec4> {
            let lane =
                |index: usize| if index < count { value(index as f64 * step) as f32 } else { 0.0 };
            (0..count)
                .step_by(4)
                .map(|first| std::array::from_fn(|i| lane(first + i)).into())
                .collect()
        };
        let area = (count as f64 * step.sin() / 2.0) as f32;
        Self { count, area, x: lanes(&f64::cos), y: lanes(&f64::sin), live: lanes(&|_| 1.0) }
    }

    /// The vectors that one blob takes: all its x, then its y, its vx and its vy.
    pub fn stride(&self) -> usize {
        4 * self.x.len()
    }

    /// A view of the blob in `data`.
    pub fn ring<'a>(&'a self, data: &'a mut [Vec4]) -> Ring<'a> {
        let (positions, velocities) = data.split_at_mut(2 * self.x.len());
        let (x, y) = positions.split_at_mut(self.x.len());
        let (vx, vy) = velocities.split_at_mut(self.x.len());
        Ring { template: self, x, y, vx, vy }
    }

    /// The positions of the blob in `data`, four at a time.
    pub fn quads<'a>(
        &self,
        data: &'a [Vec4],
    ) -> impl Iterator<Item = (Vec4, Vec4)> + Clone + use<'a> {
        let (x, y) = data.split_at(self.x.len());
        x.iter().copied().zip(y.iter().copied())
    }

    /// The positions of the blob in `data`, one at a time.
    pub fn points<'a>(&self, data: &'a [Vec4]) -> impl Iterator<Item = Vec2> + Clone + use<'a> {
        let (x, y) = data.split_at(self.x.len());
        flat(x)[..self.count].iter().zip(flat(y)).map(|(x, y)| Vec2::new(*x, *y))
    }

    /// Writes to each particle's lane the value of the next particle, anticlockwise.
    #[inline(always)]
    pub fn copy_from_next(&self, from: &[Vec4], to: &mut [Vec4]) {
        self.copy_rotated(from, to, 1);
    }

    /// Writes to each particle's lane the value of the particle before it.
    #[inline(always)]
    pub fn copy_from_previous(&self, from: &[Vec4], to: &mut [Vec4]) {
        self.copy_rotated(from, to, self.count - 1);
    }

    /// `to[i] = from[(i + cut) % count]`.
    #[inline]
    fn copy_rotated(&self, from: &[Vec4], to: &mut [Vec4], cut: usize) {
        let from = &flat(from)[..self.count];
        let to = &mut flat_mut(to)[..self.count];
        to[..self.count - cut].copy_from_slice(&from[cut..]);
        to[self.count - cut..].copy_from_slice(&from[..cut]);
    }
}

/// `lanes` as one number for each particle.
pub fn flat(lanes: &[Vec4]) -> &[f32] {
    bytemuck::cast_slice(lanes)
}

fn flat_mut(lanes: &mut [Vec4]) -> &mut [f32] {
    bytemuck::cast_slice_mut(lanes)
}

impl Ring<'_> {
    /// The indices of the vectors.
    #[inline(always)]
    pub fn vectors(&self) -> std::ops::Range<usize> {
        0..self.x.len()
    }

    /// 1 in the lanes of vector `k` that are particles.
    #[inline(always)]
    pub fn live(&self, k: usize) -> Vec4 {
        self.template.live[k]
    }

    /// The sum of `term` over all vectors and their lanes.
    #[inline(always)]
    pub fn sum(&self, term: impl Fn(usize) -> Vec4) -> f32 {
        self.vectors().map(term).sum::<Vec4>().element_sum()
    }

    /// One particle's position and velocity.
    pub fn particle(&self, index: usize) -> (Vec2, Vec2) {
        let [x, y, vx, vy] = [&self.x, &self.y, &self.vx, &self.vy].map(|lanes| flat(lanes)[index]);
        (Vec2::new(x, y), Vec2::new(vx, vy))
    }

    /// Moves one particle and changes its velocity.
    pub fn nudge(&mut self, index: usize, shift: Vec2, kick: Vec2) {
        flat_mut(self.x)[index] += shift.x;
        flat_mut(self.y)[index] += shift.y;
        flat_mut(self.vx)[index] += kick.x;
        flat_mut(self.vy)[index] += kick.y;
    }

    /// Makes it an ellipse.
    pub fn reset(&mut self, radii: Vec2) {
        for k in self.vectors() {
            self.x[k] = self.template.x[k] * radii.x;
            self.y[k] = self.template.y[k] * radii.y;
        }
    }

    /// Enlarges it about its centre.
    pub fn scale(&mut self, factor: f32) {
        for k in self.vectors() {
            self.x[k] *= factor;
            self.y[k] *= factor;
        }
    }

    /// Takes the mean out of the positions and of the velocities, and returns the two.
    pub fn recentre(&mut self) -> (Vec2, Vec2) {
        let Template { count, live, .. } = self.template;
        let [x, y, vx, vy] = [&mut self.x, &mut self.y, &mut self.vx, &mut self.vy].map(|lanes| {
            let mean = lanes.iter().sum::<Vec4>().element_sum() / *count as f32;
            for (lane, live) in lanes.iter_mut().zip(live) {
                *lane -= mean * live;
            }
            mean
        });
        (Vec2::new(x, y), Vec2::new(vx, vy))
    }

    /// Takes away the share `wobble` of the motion that is not rigid, and `rolling` of the spin:
    /// `v ← v − wobble (v − s x⊥) − rolling s x⊥`, with the spin `s = Σ x × v / Σ |x|²`.
    ///
    /// The first term is the damping of Müller et al. 2007, "Position Based Dynamics".
    pub fn damp(&mut self, wobble: f32, rolling: f32) {
        let inertia = self.sum(|k| self.x[k] * self.x[k] + self.y[k] * self.y[k]);
        let spin = self.sum(|k| self.x[k] * self.vy[k] - self.y[k] * self.vx[k]) / (inertia + TINY);
        // A negligible spin is only rounding, which would add up, so all of it goes.
        let spin_loss = if spin.abs() < NEGLIGIBLE_SPIN { 1.0 } else { rolling };
        let kept = spin * (wobble - spin_loss);
        for k in self.vectors() {
            self.vx[k] = self.vx[k] * (1.0 - wobble) - self.y[k] * kept;
            self.vy[k] = self.vy[k] * (1.0 - wobble) + self.x[k] * kept;
        }
    }

    /// The furthest particle's distance from the centre.
    pub fn reach(&self) -> f32 {
        let squares = self.vectors().map(|k| self.x[k] * self.x[k] + self.y[k] * self.y[k]);
        squares.fold(Vec4::ZERO, Vec4::max).max_element().sqrt()
    }
}
