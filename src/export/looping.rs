//! Goo that comes back to where it began.

use crate::{Error, Frame, Result, sim::layers::LayerFrames};
use glam::Vec2;
use std::f32::consts::TAU;

/// A moment of goo, turned into a loop.
pub struct GooLoop {
    start: Frame,
    extent: Vec2,
    /// Seconds of motion in one round.
    period: f32,
}

impl GooLoop {
    /// A loop of `period` seconds of motion from `start`, in a picture of `extent`.
    pub fn new(start: Frame, extent: Vec2, period: f32) -> Result<Self> {
        // Every layer is named, so that a new one cannot be forgotten.
        let LayerFrames { goo, wax, jelly, shape, water, stick: _, lamp3d } = &start.layers;
        let others =
            [wax.is_some(), jelly.is_some(), shape.is_some(), water.is_some(), lamp3d.is_some()];
        if goo.is_none() || others.contains(&true) {
            let why =
                "--loop takes a scene of goo alone; switch other layers off, as in --set wax=false";
            return Err(Error::Input(why.to_owned()));
        }
        Ok(Self { start, extent, period })
    }

    /// The frame `share` of the way round. A blob that would cross about a whole number of
    /// pictures does so exactly; any other sways along an ellipse at about its own speed.
    pub fn frame(&self, share: f32) -> Frame {
        let mut frame = self.start.clone();
        if let Some(goo) = &mut frame.layers.goo {
            for slot in &mut goo.slots {
                let travel = slot.velocity * self.period;
                let laps = (travel / self.extent).round() * self.extent;
                let (sine, cosine) = (share * TAU).sin_cos();
                let sway = (travel * sine + travel.perp() * 0.4 * (1.0 - cosine)) * (1.3 / TAU);
                slot.position +=
                    if laps.distance(travel) < 0.4 * travel.length() { laps * share } else { sway };
            }
        }
        frame
    }
}
