//! One run of a scene: its live settings and its layers. A restart makes a new one.

use super::{
    Random, assets::Assets, clock::MotionClock, goo::GooLayer, paint::Colors, pointer::Pointer,
    state::State,
};
use crate::{frame::Frame, scene::Settings};
use glam::DVec2;

/// The layers and what they share.
#[derive(Clone, Debug)]
pub struct Stage {
    pub settings: Settings,
    pub assets: Assets,
    pub half_extent: DVec2,
    pub time: f64,
    /// True after Space.
    pub frozen: bool,
    pub clock: MotionClock,
    pub pointers: Vec<Pointer>,
    pub goo: Option<GooLayer>,
}

impl Stage {
    /// Starts `settings` at the world's `time`.
    pub fn new(settings: Settings, assets: Assets, half_extent: DVec2, time: f64) -> Self {
        // A stream for each layer, so that switching one on does not change another.
        let random = |stream| Random::new(settings.seed.unwrap_or(0), stream);
        let mut stage = Self {
            goo: settings.goo.as_ref().map(|goo| GooLayer::new(goo, half_extent, time, random(1))),
            settings,
            assets,
            half_extent,
            time,
            frozen: false,
            clock: MotionClock::default(),
            pointers: Vec::new(),
        };
        stage.set_clocks();
        stage
    }

    /// Brings the clocks' rates in line with the settings.
    pub fn set_clocks(&mut self) {
        let rate = |running| if running { self.settings.speed } else { 0.0 };
        let (all, goo_only) = (rate(!self.frozen), rate(self.goo_is_moving()));
        self.clock.set_rate(self.time, all);
        if let Some(goo) = &mut self.goo {
            goo.clock.set_rate(self.time, goo_only);
        }
    }

    /// Whether the goo is on and not stopped.
    pub fn goo_is_moving(&self) -> bool {
        !self.frozen && self.settings.goo.as_ref().is_some_and(|goo| goo.moving)
    }

    /// Runs every layer up to `time`.
    pub fn advance_to(&mut self, time: f64) {
        self.time = time;
        if let Some(goo) = &mut self.goo {
            goo.advance_to(time);
        }
    }

    /// Fits every layer to a new shape of picture.
    pub fn resize(&mut self, half_extent: DVec2) {
        if half_extent == self.half_extent {
            return;
        }
        self.half_extent = half_extent;
        if let Some(goo) = &mut self.goo {
            goo.resize(half_extent);
        }
    }

    /// Whether the next frame would differ from this one.
    pub fn is_animating(&self) -> bool {
        let hue_drifts = self.clock.is_running() && self.settings.look.hue_drift != 0.0;
        hue_drifts || self.goo.as_ref().is_some_and(GooLayer::is_animating)
    }

    /// What to draw.
    pub fn frame(&self) -> Frame {
        let Settings { look, goo, .. } = &self.settings;
        let colors = Colors::new(look, self.clock.at(self.time));
        Frame {
            look: look.clone(),
            picture: self.assets.background.clone(),
            goo: self.goo.as_ref().zip(goo.as_ref()).map(|(on, goo)| on.frame(goo, look, colors)),
        }
    }

    /// The layers as numbers.
    pub fn state(&self) -> State {
        State { time: self.time, goo: self.goo.as_ref().map(|goo| goo.state(self.goo_is_moving())) }
    }
}
