//! Where light starts in the bottle, and what the walls do to it.

use super::super::bottle::{Interior, LIQUID_INDEX, Side};
use crate::sim::Random;
use glam::{FloatExt, Vec2, Vec3};
use rand::RngExt;
use std::{f32::consts::TAU, ops::Range};

/// The share of the light that the insides of the base and the cap, and a tank's back, send back, diffusely.
pub const METAL_ALBEDO: f32 = 0.5;
/// The bulb's radiance falls as exp(-r² / this) from the axis.
const BULB_SPREAD: f32 = 0.03;
/// A source's radiance times the cosine falls as this power of the cosine, from straight up.
const BULB_BEAM: f32 = 3.0;
const BYPASS_BEAM: f32 = 6.0;
/// The heights over the floor at which the light that has slipped past the pool sets out, and how far
/// from the wall it has spread by then.
const BYPASS_HEIGHTS: Range<f32> = 0.3..0.6;
const BYPASS_GAPS: Range<f32> = 0.01..0.14;
/// In a flat tank it sets out this much lower.
const TANK_BYPASS_DROP: f32 = 0.1;
/// No straight line in any bottle is longer.
const LONGEST_CHORD: f32 = 4.0;
/// Halvings of that which find a wall to a 16,000th of a unit.
const BISECTIONS: u32 = 16;

/// Where light comes from.
#[derive(Clone, Copy, PartialEq)]
pub enum Emitter {
    Bulb,
    /// See [`Optics::bypass`](super::Optics::bypass).
    Bypass,
}

/// A ray of light, in the lamp's axes.
#[derive(Clone, Copy)]
pub struct Ray {
    pub point: Vec3,
    pub direction: Vec3,
}

/// What happened at a wall.
pub struct Bounce {
    /// The share of the light that goes on.
    pub reflectance: f32,
    /// Whether the rest leaves for the room, and is not absorbed by metal.
    pub is_glass: bool,
}

/// A direction whose density is the `power` of its cosine to `axis`, from two numbers in 0 to 1.
pub fn lobe(axis: Vec3, power: f32, chance: Vec2) -> Vec3 {
    let cosine = chance.x.powf(1.0 / (power + 1.0));
    let across = Vec2::from_angle(TAU * chance.y) * (1.0 - cosine * cosine).sqrt();
    let (first, second) = axis.any_orthonormal_pair();
    axis * cosine + first * across.x + second * across.y
}

/// Fresnel's equations for unpolarised light that meets the air from inside the liquid, at this
/// `cosine`. The glass between is thin, and counts for little. Past the critical angle of 48°, all of
/// it is reflected: that is what pipes the bulb's light up the wall.
fn fresnel(cosine: f32) -> f32 {
    let outer_squared = 1.0 - LIQUID_INDEX * LIQUID_INDEX * (1.0 - cosine * cosine);
    if outer_squared <= 0.0 {
        return 1.0;
    }
    let outer = outer_squared.sqrt();
    let across = (LIQUID_INDEX * cosine - outer) / (LIQUID_INDEX * cosine + outer);
    let along = (cosine - LIQUID_INDEX * outer) / (cosine + LIQUID_INDEX * outer);
    (across * across + along * along) / 2.0
}

impl Ray {
    /// One that leaves `source`, over the bulb numbered `bulb`. `chance` is four numbers from 0 to 1, for
    /// its place and direction.
    pub fn emitted(source: Emitter, interior: Interior, bulb: usize, chance: [f32; 4]) -> Self {
        let [spread, bearing, tilt, swing] = chance;
        let outwards = Vec2::from_angle(TAU * bearing);
        let (height, across, beam) = match source {
            Emitter::Bulb => {
                let height = interior.floor + 1e-3;
                // The inverse of a Gaussian's cumulative share, cut off at the floor's rim.
                let rim = 0.98 * interior.side.half_size(height).min_element();
                let within = 1.0 - (-rim * rim / BULB_SPREAD).exp();
                let radius = (-BULB_SPREAD * (1.0 - spread * within).ln()).sqrt();
                (height, interior.bulb(bulb) + outwards * radius, BULB_BEAM)
            }
            Emitter::Bypass => {
                let height = interior.floor + BYPASS_HEIGHTS.start.lerp(BYPASS_HEIGHTS.end, spread);
                // The number's lower digits are as good as another number.
                let gap = BYPASS_GAPS.start.lerp(BYPASS_GAPS.end, (spread * 17.0).fract());
                let reach = interior.side.half_size(height) - gap;
                match interior.side {
                    Side::Round(_) => (height, outwards * reach, BYPASS_BEAM),
                    // Only along the back, and from below what shows.
                    Side::Flat(_) => {
                        let along_back = Vec2::new(2.0 * bearing - 1.0, -1.0) * reach;
                        (height - TANK_BYPASS_DROP, along_back, BYPASS_BEAM)
                    }
                }
            }
        };
        Self {
            point: Vec3::new(across.x, height, across.y),
            direction: lobe(Vec3::Y, beam, Vec2::new(tilt, swing)),
        }
    }

    /// The point at `distance` along it.
    pub fn at(self, distance: f32) -> Vec3 {
        self.point + self.direction * distance
    }

    /// How far it goes before it meets a wall. The bottle is convex, so halving finds that.
    pub fn distance_to_wall(self, interior: Interior) -> f32 {
        let mut inside = 0.0;
        let mut outside = LONGEST_CHORD;
        for _ in 0..BISECTIONS {
            let middle = (inside + outside) / 2.0;
            if interior.contains(self.at(middle)) { inside = middle } else { outside = middle }
        }
        inside
    }

    /// Takes it `distance` on, to a wall, and turns it back there.
    pub fn bounce(&mut self, distance: f32, interior: Interior, random: &mut Random) -> Bounce {
        /// How near to the floor or the top counts as on it, and how far from a wall it starts again.
        const TOUCHING: f32 = 1e-3;
        self.point = self.at(distance);
        let outwards = if self.point.y < interior.floor + TOUCHING {
            Vec3::NEG_Y
        } else if self.point.y > interior.top - TOUCHING {
            Vec3::Y
        } else {
            interior.side.normal(self.point)
        };
        let is_painted = matches!(interior.side, Side::Flat(_)) && outwards == Vec3::NEG_Z;
        let is_glass =
            (TOUCHING..interior.height - TOUCHING).contains(&self.point.y) && !is_painted;
        // Towards the middle of the bottle, which is inwards even in a corner.
        self.point += (Vec3::Y - self.point).normalize_or_zero() * TOUCHING;
        if !is_glass {
            self.direction = lobe(-outwards, 1.0, Vec2::new(random.random(), random.random()));
            return Bounce { reflectance: METAL_ALBEDO, is_glass };
        }
        let cosine = self.direction.dot(outwards).abs();
        if self.direction.dot(outwards) > 0.0 {
            self.direction = self.direction.reflect(outwards).normalize();
        }
        Bounce { reflectance: fresnel(cosine), is_glass }
    }

    /// After a bounce off the glass, may give it a fresh direction. Returns the share that the glass
    /// mirrors into the one that it then has.
    ///
    /// A round mirror keeps a ray's spin about its axis, and its belly traps level rays, so one ray that
    /// is only ever mirrored does not try every direction. Each draw here is as likely as light is to
    /// leave that way, so none is favoured.
    pub fn scramble(&mut self, interior: Interior, random: &mut Random) -> f32 {
        /// Over this cosine the glass mirrors so little that it does not matter where that came from.
        const ESCAPING: f32 = 0.75;
        /// It does matter for any other ray, and so only this share of those is redrawn.
        const REDRAWN: f32 = 0.06;
        let inwards = -interior.side.normal(self.point);
        let chance = Vec2::new(random.random(), random.random());
        if random.random::<f32>() < REDRAWN {
            self.direction = lobe(inwards, 1.0, chance);
        } else if self.direction.dot(inwards) > ESCAPING {
            self.direction =
                lobe(inwards, 1.0, chance.with_x((ESCAPING * ESCAPING).lerp(1.0, chance.x)));
        }
        fresnel(self.direction.dot(inwards).abs())
    }
}
