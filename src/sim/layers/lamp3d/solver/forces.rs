//! The forces on the pool, on a cast and on a free body.
//!
//! They are over the viscosity, in cells and steps at the usual resolution.

use super::{
    super::bottle::Tuning,
    body::{Body, Forces},
    grid::USUAL_RESOLUTION,
    pool::{Pool, buoyancy},
};
use glam::{FloatExt, Vec3};

/// The surface tension of a body that has just broken off, in cells a step.
const NEW_TENSION: f32 = 0.53;
/// That of a body in a mould.
const CAST_TENSION: f32 = 0.15;
/// What has melted out of a mould slips up and back at this speed, out of the way of what comes next.
const MELTING_SLIP: Vec3 = Vec3::new(0.0, 0.14, -0.2);
/// A body that has broken off comes to its full tension in this time.
pub const FIRMING_SECONDS: f32 = 4.0;
/// How fast a surface gives way to the film's pressure, in cells² a step.
const DENTING: f32 = 0.035;
/// How fast curvature evens out over a whole body, in cells² a step.
const ROUNDING: f32 = 0.03;

/// The radius of a usual blob, in the lamp's units.
pub const USUAL_RADIUS: f32 = 0.14;
/// A small body's buoyancy is at most this multiple of a usual one's.
const MAX_LIFT_BY_SIZE: f32 = 2.0;
/// A drop of less than this radius, in cells, is too small for the flow's grid.
const SMALL_RADIUS: f32 = 6.0;
/// The speed at which the smallest drop slips through the flow, in cells a step.
const SLIP: f32 = 0.09;
/// The smallest drop gives way to the film faster by this multiple of `DENTING`.
const SMALL_DROP_DENTING: f32 = 14.0;

/// How fast buoyancy moves wax of this `thickness`. It changes less than tension does, so thick wax draws
/// out long, and thin wax breaks soon.
pub fn mobility(thickness: f32) -> f32 {
    thickness.sqrt().recip()
}

/// The pool has no lift as a whole, since its temperature differs from cell to cell.
pub fn forces_on_pool(pool: &Pool, sinking: f32, thickness: f32, pace: f32) -> Forces {
    Forces {
        tension: pool.tension() / thickness * pace,
        lift: Vec3::ZERO,
        slip: Vec3::NEG_Y * sinking,
        rounding: 0.0,
        denting: DENTING,
        is_anchored: true,
    }
}

/// A mould bears a cast's weight, and most of its tension.
pub fn forces_on_cast(pace: f32) -> Forces {
    Forces {
        tension: CAST_TENSION * pace,
        lift: Vec3::ZERO,
        slip: Vec3::ZERO,
        rounding: 0.0,
        denting: DENTING,
        is_anchored: false,
    }
}

/// The forces on a free body, by its age, size and temperature.
pub fn forces_on(
    body: &Body,
    tuning: &Tuning,
    up: Vec3,
    thickness: f32,
    fineness: f32,
    pace: f32,
) -> Forces {
    let firmness = (body.age / FIRMING_SECONDS).min(1.0);
    // The full tension is all that a step can bear, so thin wax has no more.
    let tension = NEW_TENSION.lerp(tuning.tension, firmness) / thickness.max(1.0);
    // This is in cells of the usual resolution.
    let radius = body.radius() / fineness;
    // Tempering by size is a cheat: a large blob would race and tear, and a small one hardly move.
    let by_size = (USUAL_RADIUS * USUAL_RESOLUTION as f32 / radius).min(MAX_LIFT_BY_SIZE);
    let smallness = (1.0 - radius / SMALL_RADIUS).max(0.0);
    let rising = up * buoyancy(body.temperature) * mobility(thickness);
    let melting = body.dye.as_ref().map_or(0.0, |dye| dye.strength.sqrt());
    Forces {
        tension: tension * pace,
        // It is a curvature for each cell of height, and so goes as one over a length squared.
        lift: rising * tuning.lift * by_size / (tension * fineness * fineness),
        slip: (rising * SLIP * smallness + MELTING_SLIP * melting) * pace,
        rounding: ROUNDING * firmness,
        // A small drop is pushed away, and does not bed itself in a large one.
        denting: DENTING * (1.0 + SMALL_DROP_DENTING * smallness),
        is_anchored: false,
    }
}
