//! Clips that come back to where they began.

mod fields;
mod seam;

use crate::{
    Frame, Result, World,
    sim::{
        Layer,
        layers::{LayerFrames, water::WaterFrame},
    },
};
use glam::Vec2;
use std::f32::consts::TAU;

/// The length of a loop that no cycle of drawings decides, and of one with a lamp in it.
const USUAL_SECONDS: f64 = 8.0;
const LAMP_SECONDS: f64 = 24.0;
/// The share of a loop over which its end is blended into its start, and the longest that takes.
const SEAM_SHARE: f64 = 0.25;
const MAX_SEAM_SECONDS: f64 = 6.0;

/// A stretch of a world, turned into a loop.
#[derive(Clone)]
pub struct Loop {
    /// The world as it runs on, and as it was one loop earlier: in the seam that leads to the start.
    world: World,
    earlier: World,
    /// The world at the start, and its frame.
    first: World,
    start: Frame,
    extent: Vec2,
    seconds: f64,
    seam_seconds: f64,
}

/// The seconds in which the drawings go round once, if they change.
fn shape_cycle(world: &World) -> Option<f64> {
    let (shape, speed) = (world.layers().shape.as_ref()?.settings(), world.settings().common.speed);
    let changes = shape.files.len() > 1 && shape.progress.is_none() && speed > 0.0;
    changes.then(|| shape.files.len() as f64 * (shape.hold + shape.duration) / speed)
}

/// How far something that would go `travel` in a loop has gone at `share` of it, in a pattern that
/// repeats with `period`. If that is about a whole number of periods, it goes exactly so far;
/// otherwise it sways along an ellipse at about its own speed.
fn closed_path(travel: Vec2, period: Vec2, share: f32) -> Vec2 {
    let laps = (travel / period).round() * period;
    let (sine, cosine) = (share * TAU).sin_cos();
    let sway = (travel * sine + travel.perp() * 0.4 * (1.0 - cosine)) * (1.3 / TAU);
    if laps.distance(travel) < 0.4 * travel.length() { laps * share } else { sway }
}

impl Loop {
    /// The length that suits `world`.
    pub fn natural_seconds(world: &World) -> f64 {
        let has_lamp = world.layers().wax.is_some() || world.layers().lamp3d.is_some();
        shape_cycle(world).unwrap_or(if has_lamp { LAMP_SECONDS } else { USUAL_SECONDS })
    }

    /// A loop of `seconds` in a picture of `extent`. It starts where `world` is or, if any layer
    /// must be blended, one seam later.
    pub fn new(mut world: World, extent: Vec2, seconds: f64) -> Result<Self> {
        world.set(["look.hue_drift=0"])?;
        let LayerFrames { wax, jelly, water, lamp3d, .. } = world.frame().layers;
        let blends = wax.is_some() || jelly.is_some() || water.is_some() || lamp3d.is_some();
        let seam_seconds = if blends { (SEAM_SHARE * seconds).min(MAX_SEAM_SECONDS) } else { 0.0 };
        let earlier = world.clone();
        world.advance_to(world.time() + seam_seconds);
        let (first, start) = (world.clone(), world.frame());
        Ok(Self { world, earlier, first, start, extent, seconds, seam_seconds })
    }

    /// The frame `share` of the way round. Frames must be asked for in order.
    pub fn frame(&mut self, share: f64) -> Frame {
        let mut frame = self.start.clone();
        // Every layer is named, so that a new one cannot be forgotten.
        let LayerFrames { goo, shape, stick: _, wax, jelly, water, lamp3d } = &mut frame.layers;
        if let Some(goo) = goo {
            let period = (self.seconds * self.first.goo_speed()) as f32;
            goo.shift(|velocity| closed_path(velocity * period, self.extent, share as f32));
        }
        if let Some(cycle) = shape_cycle(&self.first) {
            let rounds = (self.seconds / cycle).round().max(1.0);
            *shape = self.first.shape_in(share * rounds * cycle);
        }
        if self.seam_seconds > 0.0 {
            let later = self.blended(share);
            let drift = water.as_ref().map(|water| water.drift).unwrap_or_default();
            (*wax, *jelly, *water, *lamp3d) = (later.wax, later.jelly, later.water, later.lamp3d);
            if let Some(water) = water {
                let scrolled = water.settings.scroll * self.first.settings().common.speed;
                let period = Vec2::splat(WaterFrame::DRIFT_PERIOD as f32);
                water.drift =
                    drift + closed_path((scrolled * self.seconds).as_vec2(), period, share as f32);
            }
        }
        frame
    }

    /// The simulated layers at `share`, blended towards the start when the end is near.
    fn blended(&mut self, share: f64) -> LayerFrames {
        let time = self.first.time() + share * self.seconds;
        self.world.advance_to(time);
        let mut layers = self.world.frame().layers;
        let into_seam = 1.0 - (1.0 - share) * self.seconds / self.seam_seconds;
        if into_seam > 0.0 {
            self.earlier.advance_to(time - self.seconds);
            let weight = into_seam * into_seam * (3.0 - 2.0 * into_seam);
            // Jelly may have been tumbling just before the start, so it makes for the start itself.
            let jelly = self.start.layers.jelly.clone();
            seam::blend(
                &mut layers,
                &LayerFrames { jelly, ..self.earlier.frame().layers },
                weight as f32,
            );
        }
        layers
    }
}
