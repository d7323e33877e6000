//! The state of a pointer that is down on the 3D lamp.

use super::solver::{STEP_SECONDS, Spoon};
use glam::{DVec2, Vec3};

/// A spoon's speed for each unit that it lags behind the pointer, per second.
const SPOON_SPEED_PER_LAG: f32 = 6.0;
/// The fastest that a spoon drives the liquid, in the lamp's units a second.
const MAX_SPOON_SPEED: f32 = 0.3;
/// How fast a spoon catches up with the pointer, per second.
const SPOON_CATCH_UP: f32 = 7.0;

/// A pointer that is down on the lamp.
#[derive(Clone, Copy, Debug)]
pub struct Gesture {
    /// The pointer's id.
    pub id: u64,
    /// The number of the lamp that it acts on.
    pub lamp: usize,
    /// Where the pointer last took effect, in the world's units.
    pub position: DVec2,
    /// What it is doing.
    pub task: Task,
}

/// What a gesture does. Its points are in the lamp's units.
#[derive(Clone, Copy, Debug)]
pub enum Task {
    /// Grows a drop round this point.
    Pours(Vec3),
    /// Stirs with a spoon, which chases this point.
    Stirs(Spoon, Vec3),
    /// Turns the camera round the lamp.
    Turns,
    /// Carries a lamp about its room, or along its row.
    Carries,
    /// Slides a photograph about behind the picture's edges.
    Pans,
    /// Zooms, together with another pointer.
    Pinches,
}

impl Gesture {
    /// Moves its spoon on by a step, if it has one.
    pub fn step_spoon(&mut self) -> Option<Spoon> {
        let Task::Stirs(spoon, goal) = &mut self.task else { return None };
        let lag = *goal - spoon.point;
        spoon.velocity = (lag * SPOON_SPEED_PER_LAG).clamp_length_max(MAX_SPOON_SPEED);
        spoon.travel = lag * SPOON_CATCH_UP * STEP_SECONDS;
        spoon.point += spoon.travel;
        Some(*spoon)
    }
}
