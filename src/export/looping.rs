//! Goo and drawings that come back to where they began.

use crate::{
    Error, Frame, Result, World,
    sim::{Layer, layers::LayerFrames},
};
use glam::Vec2;
use std::f32::consts::TAU;

/// The length of a loop that no cycle of drawings decides.
const USUAL_SECONDS: f64 = 8.0;

/// A moment of a world, turned into a loop.
pub struct Loop {
    world: World,
    start: Frame,
    extent: Vec2,
    /// Seconds of the goo's motion in one round, and of the drawings': a whole number of their cycles.
    period: f32,
    shape_seconds: f64,
}

/// The seconds in which the drawings go round once, if they change.
fn shape_cycle(world: &World) -> Option<f64> {
    let (shape, speed) = (world.layers().shape.as_ref()?.settings(), world.settings().common.speed);
    let changes = shape.files.len() > 1 && shape.progress.is_none() && speed > 0.0;
    changes.then(|| shape.files.len() as f64 * (shape.hold + shape.duration) / speed)
}

impl Loop {
    /// The length that suits `world`.
    pub fn natural_seconds(world: &World) -> f64 {
        shape_cycle(world).unwrap_or(USUAL_SECONDS)
    }

    /// A loop of `seconds` from where `world` is, in a picture of `extent`.
    pub fn new(world: &World, extent: Vec2, seconds: f64) -> Result<Self> {
        let start = world.frame();
        // Every layer is named, so that a new one cannot be forgotten.
        let LayerFrames { goo: _, shape: _, stick: _, wax, jelly, water, lamp3d } = &start.layers;
        if wax.is_some() || jelly.is_some() || water.is_some() || lamp3d.is_some() {
            let why = "--loop takes only goo and drawings; switch other layers off, as in --set wax=false";
            return Err(Error::Input(why.to_owned()));
        }
        let shape_seconds =
            shape_cycle(world).map_or(0.0, |cycle| cycle * (seconds / cycle).round().max(1.0));
        let period = (seconds * world.goo_speed()) as f32;
        Ok(Self { world: world.clone(), start, extent, period, shape_seconds })
    }

    /// The frame `share` of the way round. A blob that would cross about a whole number of
    /// pictures does so exactly; any other sways along an ellipse at about its own speed.
    pub fn frame(&self, share: f32) -> Frame {
        let mut frame = self.start.clone();
        if self.shape_seconds > 0.0 {
            let mut later = self.world.clone();
            later.advance_to(later.time() + self.shape_seconds * f64::from(share));
            frame.layers.shape = later.frame().layers.shape;
        }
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
