//! What a window may keep from one frame to the next. Wax is slow, so the smooth parts of the picture
//! need drawing less often than its edges. A file's frames keep nothing.

use super::variants::{pixels_per_cell, spacing};
use crate::{
    gpu::layer_pass::View,
    sim::layers::lamp3d::{Distances, Lamp3dFrame, LampFrame, Optics},
};
use glam::Vec3;
use std::sync::{Arc, Weak};

/// A change in the light by this share is under one step of 8 bits.
const VISIBLE_CHANGE: f32 = 0.01;
/// The wax may move by this share of a coarse texel before it leaves the edges that were marked for it.
const MARKED_MARGIN: f32 = 0.75;

/// How much must be drawn again, besides the edges in the glass. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stale {
    Nothing,
    /// The light's volume, and the coarse picture of the glass.
    Coarse,
    /// The bloom, and the light in the room.
    Light,
    /// The G-buffer.
    Stage,
}

/// A lamp as it was when those were last drawn.
pub struct Drawn {
    distances: Weak<Distances>,
    optics: Optics,
    power: Vec3,
    /// These three are of the coarse picture.
    between: f32,
    steps_shown: u32,
    quiver: f32,
}

impl Drawn {
    fn of(lamp: &LampFrame) -> Self {
        Self {
            distances: Arc::downgrade(&lamp.distances),
            optics: lamp.optics,
            power: lamp.light.escaped.iter().sum(),
            between: lamp.between,
            steps_shown: lamp.steps_shown,
            quiver: lamp.quiver,
        }
    }

    /// What is stale now that it is `lamp` of `frame`.
    fn staleness(&self, frame: &Lamp3dFrame, lamp: &LampFrame, view: &View<'_>) -> Stale {
        let now = Self::of(lamp);
        let is_relit = (now.power - self.power).abs().cmpgt(VISIBLE_CHANGE * self.power).any();
        if is_relit || now.optics != self.optics || !now.distances.ptr_eq(&self.distances) {
            return Stale::Light;
        }
        let cells_moved = (now.between - self.between).abs() * lamp.distances.longest_move;
        let margin = MARKED_MARGIN * spacing(frame, lamp, view) as f32;
        let has_left = cells_moved * pixels_per_cell(frame, lamp, view) > margin;
        let has_stepped = now.steps_shown != self.steps_shown;
        if has_left || has_stepped || now.quiver != self.quiver {
            Stale::Coarse
        } else {
            Stale::Nothing
        }
    }
}

/// What must be drawn for `frame`, which is `at_least` that. It notes in `drawn` that it then has been.
pub fn take_stale(
    drawn: &mut Vec<Drawn>,
    frame: &Lamp3dFrame,
    view: &View<'_>,
    at_least: Stale,
) -> Stale {
    let at_least = if view.is_live { at_least } else { at_least.max(Stale::Light) };
    let each = drawn.iter().zip(&frame.lamps).map(|(own, lamp)| own.staleness(frame, lamp, view));
    let stale = each.fold(at_least, Stale::max);
    if stale >= Stale::Light {
        *drawn = frame.lamps.iter().map(Drawn::of).collect();
    } else if stale == Stale::Coarse {
        for (own, lamp) in drawn.iter_mut().zip(&frame.lamps) {
            own.between = lamp.between;
            own.steps_shown = lamp.steps_shown;
            own.quiver = lamp.quiver;
        }
    }
    stale
}
