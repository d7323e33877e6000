//! One blob's particles and the constraints among them.
//!
//! Positions and velocities are relative to the blob's centre, which keeps `f32` exact for small
//! blobs, and lie four to a SIMD vector. Lanes past the last particle stay at zero. Each kind of
//! constraint is solved for all particles at once (Jacobi), so no order of solving can spin a blob.

use super::settings::MAX_RING;
use glam::{Vec2, Vec4};

/// An edge's rest length, as a share of its length on a circle. The skin is under tension, like a
/// balloon's, which keeps it smooth and its particles evenly spread.
const SLACK: f32 = 0.4;
/// No particle strays further than this many radii from its place on the circle.
const MAX_STRAIN: f32 = 0.8;

/// Room for one value per particle.
pub type Lanes = [Vec4; MAX_RING / 4];
/// Working space for one thread.
pub type Scratch = [Lanes; 6];

/// What all blobs share: the unit circle that they spring back to.
#[derive(Clone, Debug)]
pub struct Template {
    pub count: usize,
    /// The area of its polygon.
    pub area: f32,
    x: Vec<Vec4>,
    y: Vec<Vec4>,
    /// 1 in the lanes that are particles.
    live: Vec<Vec4>,
}

/// XPBD's share of a constraint's error to remove in one substep, for each soft constraint.
#[derive(Clone, Copy, Debug)]
pub struct Stiffness {
    edge: f32,
    shape: f32,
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

    /// The vectors that one blob takes.
    pub fn stride(&self) -> usize {
        4 * self.x.len()
    }

    /// The stiffness at which the lowest wobble has the angular frequency `omega`. With
    /// compliance α a constraint yields `1 / (w + α / dt²)`, so it does not depend on the step.
    pub fn stiffness(&self, omega: f32, dt: f32) -> Stiffness {
        let step = std::f32::consts::TAU / self.count as f32;
        let shape = 0.35 * (omega * dt).powi(2);
        let edge = 0.65 * (omega * dt).powi(2) / (3.0 * step * step * (1.0 - SLACK));
        // Each particle is in two edges that are solved at once, so it counts twice.
        Stiffness { edge: edge / (1.0 + 4.0 * edge), shape: shape / (1.0 + shape) }
    }

    /// A view of the blob in `data`.
    pub fn ring<'a>(&'a self, data: &'a mut [Vec4]) -> Ring<'a> {
        let (positions, velocities) = data.split_at_mut(2 * self.x.len());
        let ((x, y), (vx, vy)) =
            (positions.split_at_mut(self.x.len()), velocities.split_at_mut(self.x.len()));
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

    /// Writes each particle's next neighbour's value, or its previous one's.
    fn shift(&self, from: &[Vec4], to: &mut [Vec4], next: bool) {
        let (from, to) = (&flat(from)[..self.count], &mut flat_mut(to)[..self.count]);
        let cut = if next { 1 } else { self.count - 1 };
        to[..self.count - cut].copy_from_slice(&from[cut..]);
        to[self.count - cut..].copy_from_slice(&from[..cut]);
    }
}

fn flat(lanes: &[Vec4]) -> &[f32] {
    bytemuck::cast_slice(lanes)
}

fn flat_mut(lanes: &mut [Vec4]) -> &mut [f32] {
    bytemuck::cast_slice_mut(lanes)
}

fn lengths(x: Vec4, y: Vec4) -> Vec4 {
    (x * x + y * y + 1e-20).sqrt()
}

impl Ring<'_> {
    /// The indices of the vectors.
    pub fn quads(&self) -> std::ops::Range<usize> {
        0..self.x.len()
    }

    /// 1 in the lanes of vector `k` that are particles.
    pub fn live(&self, k: usize) -> Vec4 {
        self.template.live[k]
    }

    fn sum(&self, term: impl Fn(usize) -> Vec4) -> f32 {
        self.quads().map(term).sum::<Vec4>().element_sum()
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
        for k in self.quads() {
            (self.x[k], self.y[k]) = (self.template.x[k] * radii.x, self.template.y[k] * radii.y);
        }
    }

    /// Enlarges it about its centre.
    pub fn scale(&mut self, factor: f32) {
        self.x.iter_mut().chain(self.y.iter_mut()).for_each(|value| *value *= factor);
    }

    /// Moves the particles on by `dt` and solves their constraints.
    pub fn advance(&mut self, radius: f32, stiffness: Stiffness, dt: f32, scratch: &mut Scratch) {
        let [free_x, free_y, work @ ..] = scratch;
        for k in self.quads() {
            self.x[k] += self.vx[k] * dt;
            self.y[k] += self.vy[k] * dt;
            (free_x[k], free_y[k]) = (self.x[k], self.y[k]);
        }
        self.solve_edges(radius, stiffness.edge, work);
        self.solve_shape(radius, stiffness.shape);
        self.solve_area(radius * radius * self.template.area, work);
        for k in self.quads() {
            self.vx[k] += (self.x[k] - free_x[k]) * dt.recip();
            self.vy[k] += (self.y[k] - free_y[k]) * dt.recip();
        }
    }

    /// Moves each particle by `-share` times the gradient of `Σ C² / 2`, where `C` is an edge's
    /// length less its rest length.
    fn solve_edges(
        &mut self,
        radius: f32,
        share: f32,
        [ex, ey, before_x, before_y]: &mut [Lanes; 4],
    ) {
        let template = self.template;
        let rest = SLACK * radius * std::f32::consts::TAU / template.count as f32;
        template.shift(self.x, ex, true);
        template.shift(self.y, ey, true);
        for k in self.quads() {
            let (x, y) = (ex[k] - self.x[k], ey[k] - self.y[k]);
            let pull = (1.0 - rest / lengths(x, y)) * share;
            (ex[k], ey[k]) = (x * pull, y * pull);
        }
        template.shift(ex, before_x, false);
        template.shift(ey, before_y, false);
        for k in self.quads() {
            self.x[k] += (ex[k] - before_x[k]) * template.live[k];
            self.y[k] += (ey[k] - before_y[k]) * template.live[k];
        }
    }

    /// Pulls particles towards the best-fitting turned circle (Müller's shape matching). That is
    /// the jelly's inside, and its one resting shape: a fold cannot last.
    fn solve_shape(&mut self, radius: f32, share: f32) {
        let Template { x: rest_x, y: rest_y, .. } = self.template;
        let along = self.sum(|k| rest_x[k] * self.x[k] + rest_y[k] * self.y[k]);
        let across = self.sum(|k| rest_x[k] * self.y[k] - rest_y[k] * self.x[k]);
        let turn = Vec2::new(along, across).normalize_or(Vec2::X) * radius;
        for k in self.quads() {
            let x = rest_x[k] * turn.x - rest_y[k] * turn.y - self.x[k];
            let y = rest_x[k] * turn.y + rest_y[k] * turn.x - self.y[k];
            let pull = (1.0 - MAX_STRAIN * radius / lengths(x, y)).max(Vec4::splat(share));
            self.x[k] += x * pull;
            self.y[k] += y * pull;
        }
    }

    /// The polygon's area; its gradient is left in the first two of `work`.
    fn area(&self, [gx, gy, other_x, other_y]: &mut [Lanes; 4]) -> f32 {
        self.template.shift(self.y, gx, true);
        self.template.shift(self.y, other_x, false);
        self.template.shift(self.x, gy, false);
        self.template.shift(self.x, other_y, true);
        for k in self.quads() {
            (gx[k], gy[k]) = (
                (gx[k] - other_x[k]) * 0.5 * self.live(k),
                (gy[k] - other_y[k]) * 0.5 * self.live(k),
            );
        }
        self.sum(|k| self.x[k] * gx[k])
    }

    /// The area constraint has no compliance.
    fn solve_area(&mut self, rest_area: f32, work: &mut [Lanes; 4]) {
        let error = (rest_area - self.area(work)).clamp(-0.2 * rest_area, 0.2 * rest_area);
        let [gx, gy, ..] = work;
        let multiplier = error / (self.sum(|k| gx[k] * gx[k] + gy[k] * gy[k]) + 1e-3 * rest_area);
        for k in self.quads() {
            self.x[k] += gx[k] * multiplier;
            self.y[k] += gy[k] * multiplier;
        }
    }

    /// Eases an outline that doubles back, seen from its centre, towards its circle. An outline
    /// that never does so cannot cross itself.
    pub fn untangle(&mut self, radius: f32, [next_x, next_y, ..]: &mut Scratch) {
        for _ in 0..12 {
            self.template.shift(self.x, next_x, true);
            self.template.shift(self.y, next_y, true);
            let doubles_back =
                |k: usize| (self.x[k] * next_y[k] - self.y[k] * next_x[k]).cmplt(Vec4::ZERO).any();
            if !self.quads().any(doubles_back) {
                return;
            }
            self.solve_shape(radius, 0.15);
        }
    }

    /// Takes the mean out of the positions and of the velocities, and returns the two.
    pub fn recentre(&mut self) -> (Vec2, Vec2) {
        let Template { count, live, .. } = self.template;
        let [x, y, vx, vy] = [&mut self.x, &mut self.y, &mut self.vx, &mut self.vy].map(|lanes| {
            let mean = lanes.iter().sum::<Vec4>().element_sum() / *count as f32;
            lanes.iter_mut().zip(live).for_each(|(lane, live)| *lane -= mean * live);
            mean
        });
        (Vec2::new(x, y), Vec2::new(vx, vy))
    }

    /// Takes `wobble` of the motion that is not rigid, and `rolling` of the spin.
    pub fn damp(&mut self, wobble: f32, rolling: f32) {
        let inertia = self.sum(|k| self.x[k] * self.x[k] + self.y[k] * self.y[k]);
        let spin =
            self.sum(|k| self.x[k] * self.vy[k] - self.y[k] * self.vx[k]) / (inertia + 1e-20);
        // A turn in an hour is only rounding, which would add up.
        let kept = spin * (wobble - if spin.abs() < 2e-3 { 1.0 } else { rolling });
        for k in self.quads() {
            self.vx[k] = self.vx[k] * (1.0 - wobble) - self.y[k] * kept;
            self.vy[k] = self.vy[k] * (1.0 - wobble) + self.x[k] * kept;
        }
    }

    /// The furthest particle's distance from the centre.
    pub fn reach(&self) -> f32 {
        let squares = self.quads().map(|k| self.x[k] * self.x[k] + self.y[k] * self.y[k]);
        squares.fold(Vec4::ZERO, Vec4::max).max_element().sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{area, assert_near, edges};
    use glam::DVec2;

    /// Central differences of `measure` by each particle's x and y, against `gradient`.
    fn check(
        points: &[DVec2],
        measure: impl Fn(&[DVec2]) -> f64,
        gradient: impl Fn(usize) -> Vec2,
    ) {
        for (index, axis) in (0..points.len()).flat_map(|index| [(index, 0), (index, 1)]) {
            let moved = |step: f64| {
                let mut points = points.to_vec();
                points[index][axis] += step;
                measure(&points)
            };
            assert_near(gradient(index)[axis].into(), (moved(1e-6) - moved(-1e-6)) / 2e-6, 1e-5);
        }
    }

    #[test]
    fn constraint_gradients_match_finite_differences() {
        let template = Template::new(10);
        let (mut data, mut work) =
            (vec![Vec4::ZERO; template.stride()], [[Vec4::ZERO; MAX_RING / 4]; 4]);
        let mut ring = template.ring(&mut data);
        ring.reset(Vec2::new(1.0, 0.6));
        (0..10).for_each(|i| ring.nudge(i, Vec2::from_angle(i as f32 * 2.0) * 0.1, Vec2::ZERO));
        let points: Vec<DVec2> = (0..10).map(|i| ring.particle(i).0.as_dvec2()).collect();

        assert_near(ring.area(&mut work).into(), area(&points), 1e-5);
        check(&points, area, |i| Vec2::new(flat(&work[0])[i], flat(&work[1])[i]));

        let rest = f64::from(SLACK) * std::f64::consts::TAU / 10.0;
        let energy = |points: &[DVec2]| {
            edges(points).map(|(a, b)| (a.distance(b) - rest).powi(2) / 2.0).sum()
        };
        ring.solve_edges(1.0, 1.0, &mut work);
        check(&points, energy, |i| points[i].as_vec2() - ring.particle(i).0);
    }
}
