//! How the clock, words and drawings ask a 3D lamp to cast them in its wax. docs/casting.md has the method.
//!
//! Lengths here are in cells of the lamp's grid, from the middle of the room that it has for casts, with y up.

use super::stage::Area;
use crate::drawing::Drawing;
use glam::{Vec2, Vec3};
use std::sync::Arc;

/// Why something that should be cast stays in front of the lamp, as the user is told it.
pub type Refusal = &'static str;

/// A drawing whose strokes would be narrower than this on the whole is too fine.
const FINEST_STROKE: f32 = 1.9;

/// One drawing that is wanted in wax.
#[derive(Clone, Debug)]
pub struct Order {
    /// Whose it is, and which of theirs. While that and the drawing stay the same, so does the wax.
    pub slot: (&'static str, usize),
    pub drawing: Arc<Drawing>,
    pub centre: Vec2,
    /// The drawing's longer side.
    pub size: f32,
    /// How far its edge is moved outwards.
    pub plumpness: f32,
    /// In linear light. It shows wherever the drawing has no paint.
    pub color: Vec3,
    /// How far it wanders each way.
    pub wander: Vec2,
    /// Until it is due, its wax rises and waits.
    pub is_due: bool,
}

impl Order {
    /// `drawing`, to be cast now and to stay in its place.
    pub fn new(
        slot: (&'static str, usize),
        drawing: Arc<Drawing>,
        centre: Vec2,
        size: f32,
        color: Vec3,
    ) -> Self {
        Self {
            slot,
            drawing,
            centre,
            size,
            plumpness: 0.0,
            color,
            wander: Vec2::ZERO,
            is_due: true,
        }
    }

    /// Whether the wax that was cast for `other` will do for it.
    pub fn carries_on(&self, other: &Self) -> bool {
        self.slot == other.slot && Arc::ptr_eq(&self.drawing, &other.drawing)
    }

    /// Whether it has the same moulds as `other`, too.
    pub fn is_shaped_like(&self, other: &Self) -> bool {
        self.carries_on(other)
            && (self.centre, self.size, self.plumpness)
                == (other.centre, other.size, other.plumpness)
    }

    /// Whether wax could not show it.
    pub fn is_too_fine(&self) -> bool {
        self.drawing.mean_stroke * self.size < FINEST_STROKE
    }
}

impl PartialEq for Order {
    fn eq(&self, other: &Self) -> bool {
        self.is_shaped_like(other)
            && (self.color, self.wander, self.is_due) == (other.color, other.wander, other.is_due)
    }
}

/// Where something of this `shape` is cast: as large as fits `room`, times a `size` under 1.
pub fn fit(shape: Vec2, room: Area, size: f64) -> Area {
    Area { size: shape * (room.size / shape).min_element() * size.min(1.0) as f32, ..room }
}

/// How a layer stands with the lamp.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Casting {
    /// It has not asked.
    #[default]
    InFront,
    InWax,
    Refused(Refusal),
}

impl Casting {
    /// Why it stays in front, if it has asked not to.
    pub fn refusal(self) -> Option<Refusal> {
        if let Self::Refused(why) = self { Some(why) } else { None }
    }
}

/// A layer that can be cast.
pub trait Castable {
    /// Whether its settings ask for that.
    fn wants_casting(&self) -> bool;

    /// What it wants cast in `room` now.
    fn orders(&mut self, room: Area, context: &super::Context<'_>) -> Result<Vec<Order>, Refusal>;

    /// What came of it. While it is in the wax, it draws nothing itself.
    fn casting(&mut self) -> &mut Casting;
}
