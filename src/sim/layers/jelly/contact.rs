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

/// Overlap deeper than this speed explains was not made by motion, and must not turn into it. In
/// units per second.
const PARTING_SPEED: f32 = 3.0;
/// An overlap is cleared this many times as fast as its line's firmness alone would, so that a deep
/// one takes only a few substeps.
const CLEARING_RATE: f32 = 4.0;
/// A wall is fully firm against an overlap of up to this share of the blob's reach.
const FIRM_WALL_DEPTH: f32 = 0.5;
/// In radians. Its multiples are spread evenly round the circle.
const GOLDEN_ANGLE: f32 = 2.399_963;
/// A normal starts afresh when it is 60 degrees from the direction between the centres.
const MIN_NORMAL_COSINE: f32 = 0.5;
/// A blob pushes with the part that is within this many radii of its tip.
const TIP_DEPTH: f32 = 0.15;
/// The gain with which the line turns to bring the two pushes together, per substep.
const TURN_GAIN: f32 = 0.2;
const NEWTON_STEPS: u32 = 2;
/// The share of two blobs' slip that friction tries to stop in one substep.
const SLIP_RELAXATION: f32 = 0.7;
/// Added to a sum of depths, and to a count of particles, that is divided by and may be zero.
const TINY_DEPTH: f32 = 1e-12;
const TINY_COUNT: f32 = 1e-9;

/// The line between two blobs that are near each other.
#[derive(Clone, Copy, Debug, Default)]
pub struct Contact {
    /// Their indices in the pile.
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
    positions: Q,
    velocities: Q,
    direction: Vec2,
}

impl<Q: Iterator<Item = (Vec4, Vec4)> + Clone> Side<Q> {
    /// How far each particle is from the centre, in the direction.
    fn along(&self) -> impl Iterator<Item = Vec4> {
        self.positions.clone().map(|(x, y)| x * self.direction.x + y * self.direction.y)
    }

    /// How far the outline reaches in the direction.
    fn tip(&self) -> f32 {
        self.along().fold(Vec4::ZERO, Vec4::max).max_element()
    }

    /// How far to the left of the direction the part beyond `level` lies.
    fn lean(&self, level: f32) -> f32 {
        let mut total = Vec4::ZERO;
        let mut moment = Vec4::ZERO;
        for ((x, y), along) in self.positions.clone().zip(self.along()) {
            let weight = (along - level).max(Vec4::ZERO);
            total += weight;
            moment += weight * (y * self.direction.x - x * self.direction.y);
        }
        moment.element_sum() / (total.element_sum() + TINY_DEPTH)
    }

    /// The leftward speed of the particles beyond `level`, and their depth: each a mean by depth.
    fn slip(&self, level: f32) -> Vec2 {
        let mut total = Vec4::ZERO;
        let mut speed = Vec4::ZERO;
        let mut squares = Vec4::ZERO;
        for ((vx, vy), along) in self.velocities.clone().zip(self.along()) {
            let depth = (along - level).max(Vec4::ZERO);
            total += depth;
            speed += depth * (vy * self.direction.x - vx * self.direction.y);
            squares += depth * depth;
        }
        Vec2::new(speed.element_sum(), squares.element_sum()) / (total.element_sum() + TINY_DEPTH)
    }

    /// The summed depth of the particles beyond `level`, and their number.
    fn beyond(&self, level: f32) -> Vec2 {
        let mut depth = Vec4::ZERO;
        let mut count = Vec4::ZERO;
        for along in self.along() {
            depth += (along - level).max(Vec4::ZERO);
            count += Vec4::select(along.cmpgt(Vec4::splat(level)), Vec4::ONE, Vec4::ZERO);
        }
        Vec2::new(depth.element_sum(), count.element_sum())
    }
}

/// Two blobs that face each other along `normal`. A level is a distance along it from the centre
/// of `a`.
struct Pair<'a, Q> {
    a: &'a Blob,
    b: &'a Blob,
    side_a: Side<Q>,
    side_b: Side<Q>,
    normal: Vec2,
    /// The level of the centre of `b`.
    span: f32,
    /// How far each reaches from its own centre towards the other.
    tip_a: f32,
    tip_b: f32,
}

impl<Q: Iterator<Item = (Vec4, Vec4)> + Clone> Pair<'_, Q> {
    /// The normal for the next substep. Two pushes that are not in line would turn a real massless
    /// plate, so it turns in proportion to the sideways offset between them.
    #[inline(always)]
    fn turned_normal(&self) -> Vec2 {
        let Self { a, b, normal, .. } = *self;
        let lean_a = self.side_a.lean(self.tip_a - TIP_DEPTH * a.radius);
        let lean_b = self.side_b.lean(self.tip_b - TIP_DEPTH * b.radius);
        let offset = (b.centre - a.centre).dot(normal.perp()) - lean_a - lean_b;
        (normal + normal.perp() * (TURN_GAIN * offset / (a.radius + b.radius))).normalize()
    }

    /// The level at which momentum is conserved: `m_a D_a = m_b D_b`, where `D` is the summed depth
    /// of a blob's particles past the line. It is found by Newton's method, in which the slope of
    /// `D` is the number of those particles.
    #[inline(always)]
    fn balanced_level(&self, overlap: f32, stacking: Vec2) -> f32 {
        let lowness_of_b = stacking.dot(self.normal);
        let mass_a = self.a.mass() * (1.0 - lowness_of_b);
        let mass_b = self.b.mass() * (1.0 + lowness_of_b);
        let mass_share_b = mass_b / (mass_a + mass_b);
        let mut level = self.tip_a - overlap * mass_share_b;
        for _ in 0..NEWTON_STEPS {
            let Vec2 { x: push_a, y: slope_a } = self.side_a.beyond(level) * (1.0 - mass_share_b);
            let Vec2 { x: push_b, y: slope_b } =
                self.side_b.beyond(self.span - level) * mass_share_b;
            level += (push_a - push_b) / (slope_a + slope_b + TINY_COUNT);
        }
        level
    }

    /// The share of `overlap` that motion explains, which is all that may become velocity.
    #[inline(always)]
    fn firmness(&self, overlap: f32, dt: f32) -> f32 {
        let closing_speed = (self.a.velocity - self.b.velocity).dot(self.normal).max(0.0);
        ((PARTING_SPEED + 2.0 * closing_speed) * dt / overlap).min(1.0)
    }

    /// The ratio of friction to push that would stop the slip at `level`. Both blobs get the same,
    /// because friction that is not equal and opposite would keep a pile stirring for ever.
    #[inline(always)]
    fn traction(&self, level: f32, firmness: f32, dt: f32) -> f32 {
        let Vec2 { x: surface_slip, y: depth } =
            self.side_a.slip(level) + self.side_b.slip(self.span - level);
        let slip = surface_slip + (self.a.velocity - self.b.velocity).dot(self.normal.perp());
        SLIP_RELAXATION * slip * dt / (depth * firmness + TINY_DEPTH)
    }
}

/// Ten substeps cannot carry the weight of a pile that is a hundred blobs deep, so the lower blob of each
/// pair counts as the heavier, and the load on it stops growing with depth (Macklin, Müller, Chentanez and
/// Kim 2014, "Unified Particle Physics for Real-Time Applications"). This is the share of its mass that a
/// blob gains right under another, times the direction of `gravity`. It is zero for a few `blobs`.
pub fn stacking(blobs: usize, gravity: Vec2) -> Vec2 {
    /// It grows from nothing to this, between these depths of a square pile.
    const MOST: f32 = 0.1;
    const DEPTHS: [f32; 2] = [24.0, 96.0];
    let deepness = ((blobs as f32).sqrt() - DEPTHS[0]) / (DEPTHS[1] - DEPTHS[0]);
    gravity.clamp_length_max(1.0) * MOST * deepness.clamp(0.0, 1.0)
}

impl Contact {
    /// Places the line between the blobs as they are now. See [`stacking`] for that.
    pub fn update(
        &mut self,
        blobs: &[Blob],
        particles: &[Vec4],
        template: &Template,
        stacking: Vec2,
        dt: f32,
    ) {
        let [a, b] = self.blobs.map(|index| &blobs[index as usize]);
        let apart = b.centre - a.centre;
        let between = apart.try_normalize().unwrap_or_else(|| self.parting_direction());
        self.lines = None;
        if apart.length() > a.reach + b.reach {
            self.normal = between;
            return;
        }
        if self.normal.dot(between) < MIN_NORMAL_COSINE {
            self.normal = between;
        }

        let normal = self.normal;
        let side = |index: u32, direction| {
            let data = &particles[index as usize * template.stride()..];
            Side {
                positions: template.quads(data),
                velocities: template.quads(&data[template.stride() / 2..]),
                direction,
            }
        };
        let side_a = side(self.blobs[0], normal);
        let side_b = side(self.blobs[1], -normal);
        let span = apart.dot(normal);
        let tip_a = side_a.tip();
        let tip_b = side_b.tip();
        let pair = Pair { a, b, side_a, side_b, normal, span, tip_a, tip_b };
        self.normal = pair.turned_normal();

        let overlap = tip_a + tip_b - span;
        if overlap <= 0.0 {
            return;
        }
        let level = pair.balanced_level(overlap, stacking);
        let firmness = pair.firmness(overlap, dt);
        let traction = Some(pair.traction(level, firmness, dt));
        self.lines = Some([
            Line { normal, distance: level, traction, firmness },
            Line { normal: -normal, distance: span - level, traction, firmness },
        ]);
    }

    /// Blobs on one spot part in a direction that differs from pair to pair.
    fn parting_direction(&self) -> Vec2 {
        Vec2::from_angle((self.blobs[0] + 3 * self.blobs[1]) as f32 * GOLDEN_ANGLE)
    }
}

impl Line {
    /// The picture's edges that `blob` may be touching.
    pub fn walls(blob: &Blob, half_extent: Vec2, dt: f32) -> impl Iterator<Item = Self> {
        [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y].into_iter().filter_map(move |normal| {
            let distance = normal.abs().dot(half_extent) - normal.dot(blob.centre);
            let explained =
                (PARTING_SPEED + 2.0 * blob.velocity.length()) * dt + blob.reach * FIRM_WALL_DEPTH;
            let firmness = (explained / (blob.reach - distance)).min(1.0);
            (distance < blob.reach).then_some(Self { normal, distance, traction: None, firmness })
        })
    }

    /// Pushes the particles back behind the line, with Coulomb friction. Says whether any touched.
    ///
    /// A particle at the depth `d` loses the speed `Δv_n = firmness d / dt` along the normal, and at
    /// most `friction Δv_n` along the line.
    pub fn press(&self, ring: &mut Ring<'_>, velocity: Vec2, friction: f32, dt: f32) -> bool {
        let normal = self.normal;
        let tangent = normal.perp();
        let sliding = velocity.dot(tangent);
        let share = (CLEARING_RATE * self.firmness).min(1.0);
        let mut touched = false;
        for k in ring.vectors() {
            let depth = (ring.x[k] * normal.x + ring.y[k] * normal.y - self.distance)
                .max(Vec4::ZERO)
                * ring.live(k);
            if depth.cmpgt(Vec4::ZERO).any() {
                touched = true;
                let stop = depth * (self.firmness / dt);
                let slip = ring.vx[k] * tangent.x + ring.vy[k] * tangent.y + sliding;
                let wanted = self.traction.map_or(slip, |traction| stop * traction);
                let grip = wanted.clamp(-friction * stop, friction * stop);
                ring.x[k] -= depth * share * normal.x + grip * dt * tangent.x;
                ring.y[k] -= depth * share * normal.y + grip * dt * tangent.y;
                ring.vx[k] -= stop * normal.x + grip * tangent.x;
                ring.vy[k] -= stop * normal.y + grip * tangent.y;
            }
        }
        touched
    }
}
