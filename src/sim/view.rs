//! A stage as others see it: a frame to draw, or numbers to print.

use super::{
    clock::TICK,
    jelly::JellyLayer,
    paint::Colors,
    stage::{Stage, layer},
    state::{State, StickState, WaterState},
    water::Surface,
    wax::WaxLayer,
};
use crate::{
    frame::{Frame, MIN_BLEND, ShapeFrame},
    scene::Settings,
};

impl Stage {
    /// The shape now, if one shows.
    pub fn shape_frame(&self) -> Option<ShapeFrame> {
        let (Settings { look, goo, .. }, (shape, settings)) = (&self.settings, layer!(self.shape)?);
        let blend = goo.as_ref().map_or(0.0, |goo| goo.blend as f32).max(MIN_BLEND);
        shape.frame(
            settings,
            self.motion(),
            blend,
            look.halo() as f32,
            Colors::new(look, self.motion()),
        )
    }

    /// What to draw. Stepped layers are shown between their last two steps.
    pub fn frame(&self) -> Frame {
        let (look, motion) = (&self.settings.look, self.motion());
        let colors = Colors::new(look, motion);
        let tick_share = (1.0 - (self.motion_ticks.next() - motion) / TICK).clamp(0.0, 1.0) as f32;
        Frame {
            look: look.clone(),
            picture: self.assets.background.clone(),
            water: layer!(self.water).map(|(water, settings)| {
                water.frame(
                    settings,
                    &self.assets.water,
                    self.time,
                    motion,
                    (1.0 - tick_share) * TICK as f32,
                )
            }),
            stick: layer!(self.stick)
                .map(|(stick, settings)| stick.frame(settings, self.half_extent, self.time)),
            shape: self.shape_frame(),
            jelly: self.jelly.as_ref().map(|jelly| jelly.frame(tick_share, colors)),
            goo: layer!(self.goo).map(|(goo, settings)| goo.frame(settings, look, colors)),
            wax: self.wax.as_ref().map(|wax| wax.frame(tick_share, self.half_extent, look, colors)),
        }
    }

    /// The layers as numbers.
    pub fn state(&self) -> State {
        State {
            time: self.time,
            goo: self.goo.as_ref().map(|goo| goo.state(self.goo_is_moving())),
            wax: self.wax.as_ref().map(WaxLayer::state),
            jelly: self.jelly.as_ref().map(JellyLayer::state),
            water: self.surface().map(|Surface { heights, .. }| {
                let x = |index: usize| {
                    (2.0 * index as f64 / (heights.len() - 1) as f64 - 1.0) * self.half_extent.x
                };
                let y = |index: usize| (f64::from(heights[index]) * 1e7).round() / 1e7;
                WaterState {
                    surface: (0..heights.len()).map(|index| [x(index), y(index)]).collect(),
                }
            }),
            stick: self.stick.as_ref().map(|stick| StickState { value: stick.value.into() }),
        }
    }
}
