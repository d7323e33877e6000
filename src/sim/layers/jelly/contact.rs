//! Collisions. Two blobs that touch are parted by a straight line, as two soap bubbles are.
//!
//! The line has no mass: it slides to where the two push equally, and turns until they push at the
//! same point. Every particle of a blob is kept on its own side. So there is no edge for a fast
//! particle to slip through and no way to be stuck inside, and even two blobs on one spot part.

use super::{
    blob::Blob,
    ring::{Ring, Template},
};
use glam::{Vec2, Vec4};

/// Overlap deeper than this speed explains was not made by motion, and must not turn into it.
const PARTING_SPEED: f32 = 3.0;

/// The line between two blobs that are near each other.
#[derive(Clone, Copy, Debug, Default)]
pub struct Contact {
    pub blobs: [u32; 2],
    /// From the first blob to the second. It is kept from substep to substep.
    pub normal: Vec2,
    /// The line as each of the two meets it, while they touch.
    pub lines: Option<[Line; 2]>,
}

/// A line that a blob's particles must stay behind.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    /// Away from the blob.
    pub normal: Vec2,
    /// From the blob's centre.
    pub distance: f32,
    /// The friction along `normal.perp()` that would stop two blobs slipping, per unit of their
    /// push. `None` for a wall, which can stop each particle by itself.
    pub traction: Option<f32>,
    /// The share of a correction that becomes velocity.
    pub firmness: f32,
}

/// One blob, measured along and across a direction.
struct Side<Q> {
    quads: Q,
    velocities: Q,
    direction: Vec2,
}

impl<Q: Iterator<Item = (Vec4, Vec4)> + Clone> Side<Q> {
    fn along(&self) -> impl Iterator<Item = Vec4> {
        self.quads.clone().map(|(x, y)| x * self.direction.x + y * self.direction.y)
    }

    fn tip(&self) -> f32 {
        self.along().fold(Vec4::ZERO, Vec4::max).max_element()
    }

    /// How far to the left of the direction the part beyond `level` lies.
    fn lean(&self, level: f32) -> f32 {
        let (mut total, mut moment) = (Vec4::ZERO, Vec4::ZERO);
        for ((x, y), along) in self.quads.clone().zip(self.along()) {
            let weight = (along - level).max(Vec4::ZERO);
            total += weight;
            moment += weight * (y * self.direction.x - x * self.direction.y);
        }
        moment.element_sum() / (total.element_sum() + 1e-12)
    }

    /// The leftward speed of the particles beyond `level`, and their depth: each a mean by depth.
    fn slip(&self, level: f32) -> Vec2 {
        let (mut total, mut speed, mut squares) = (Vec4::ZERO, Vec4::ZERO, Vec4::ZERO);
        for ((vx, vy), along) in self.velocities.clone().zip(self.along()) {
            let depth = (along - level).max(Vec4::ZERO);
            total += depth;
            speed += depth * (vy * self.direction.x - vx * self.direction.y);
            squares += depth * depth;
        }
        Vec2::new(speed.element_sum(), squares.element_sum()) / (total.element_sum() + 1e-12)
    }

    /// The summed depth of the particles beyond `level`, and their number.
    fn beyond(&self, level: f32) -> Vec2 {
        let (mut depth, mut count) = (Vec4::ZERO, Vec4::ZERO);
        for along in self.along() {
            depth += (along - level).max(Vec4::ZERO);
            count += Vec4::select(along.cmpgt(Vec4::splat(level)), Vec4::ONE, Vec4::ZERO);
        }
        Vec2::new(depth.element_sum(), count.element_sum())
    }
}

impl Contact {
    /// Places the line between the blobs as they are now.
    pub fn update(&mut self, blobs: &[Blob], particles: &[Vec4], template: &Template, dt: f32) {
        let [a, b] = self.blobs.map(|index| &blobs[index as usize]);
        let apart = b.centre - a.centre;
        // Blobs on one spot part in a direction of their own, by the golden angle.
        let any_way = || Vec2::from_angle((self.blobs[0] + 3 * self.blobs[1]) as f32 * 2.399_963);
        let between = apart.try_normalize().unwrap_or_else(any_way);
        self.lines = None;
        if apart.length() > a.reach + b.reach {
            self.normal = between;
            return;
        }
        if self.normal.dot(between) < 0.5 {
            self.normal = between;
        }
        let normal = self.normal;
        let [first, second] =
            [(self.blobs[0], normal), (self.blobs[1], -normal)].map(|(index, direction)| {
                let data = &particles[index as usize * template.stride()..];
                Side {
                    quads: template.quads(data),
                    velocities: template.quads(&data[template.stride() / 2..]),
                    direction,
                }
            });
        let (span, tips) = (apart.dot(normal), [first.tip(), second.tip()]);
        let leans = [first.lean(tips[0] - 0.15 * a.radius), second.lean(tips[1] - 0.15 * b.radius)];
        let offset = apart.dot(normal.perp()) - leans[0] - leans[1];
        self.normal = (normal + normal.perp() * (0.2 * offset / (a.radius + b.radius))).normalize();

        let overlap = tips[0] + tips[1] - span;
        if overlap <= 0.0 {
            return;
        }
        // Newton's method, for the place at which momentum is conserved.
        let share = b.mass() / (a.mass() + b.mass());
        let mut level = tips[0] - overlap * share;
        for _ in 0..2 {
            let (ours, theirs) =
                (first.beyond(level) * (1.0 - share), second.beyond(span - level) * share);
            level += (ours.x - theirs.x) / (ours.y + theirs.y + 1e-9);
        }
        let closing = (a.velocity - b.velocity).dot(normal).max(0.0);
        let firmness = ((PARTING_SPEED + 2.0 * closing) * dt / overlap).min(1.0);
        // Friction that is not equal and opposite on the two would keep a pile stirring for ever.
        let Vec2 { x: slip, y: depth } = first.slip(level) + second.slip(span - level);
        let slip = slip + (a.velocity - b.velocity).dot(normal.perp());
        let traction = Some(0.7 * slip * dt / (depth * firmness + 1e-12));
        self.lines = Some([
            Line { normal, distance: level, traction, firmness },
            Line { normal: -normal, distance: span - level, traction, firmness },
        ]);
    }
}

impl Line {
    /// The picture's edges that `blob` may be touching.
    pub fn walls(blob: &Blob, half_extent: Vec2, dt: f32) -> impl Iterator<Item = Self> {
        [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y].into_iter().filter_map(move |normal| {
            let distance = normal.abs().dot(half_extent) - normal.dot(blob.centre);
            let explained = (PARTING_SPEED + 2.0 * blob.velocity.length()) * dt + blob.reach * 0.5;
            let firmness = (explained / (blob.reach - distance)).min(1.0);
            (distance < blob.reach).then_some(Self { normal, distance, traction: None, firmness })
        })
    }

    /// Pushes the particles back behind the line, with Coulomb friction. Says whether any touched.
    pub fn press(&self, ring: &mut Ring<'_>, velocity: Vec2, friction: f32, dt: f32) -> bool {
        let (normal, tangent) = (self.normal, self.normal.perp());
        let sliding = velocity.dot(tangent);
        // A deep overlap takes a few substeps to clear.
        let share = (4.0 * self.firmness).min(1.0);
        let mut touched = false;
        for k in ring.quads() {
            let depth = (ring.x[k] * normal.x + ring.y[k] * normal.y - self.distance)
                .max(Vec4::ZERO)
                * ring.live(k);
            if depth.cmpgt(Vec4::ZERO).any() {
                touched = true;
                let stop = depth * (self.firmness / dt);
                let slip = ring.vx[k] * tangent.x + ring.vy[k] * tangent.y + sliding;
                let grip = self
                    .traction
                    .map_or(slip, |traction| stop * traction)
                    .clamp(-friction * stop, friction * stop);
                ring.x[k] -= depth * share * normal.x + grip * dt * tangent.x;
                ring.y[k] -= depth * share * normal.y + grip * dt * tangent.y;
                ring.vx[k] -= stop * normal.x + grip * tangent.x;
                ring.vy[k] -= stop * normal.y + grip * tangent.y;
            }
        }
        touched
    }
}
