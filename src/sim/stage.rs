//! One run of a scene: its live settings and its layers. A restart makes a new one.

use super::{
    Random,
    assets::Assets,
    clock::{MotionClock, Ticks},
    edits::Memento,
    goo::GooLayer,
    jelly::JellyLayer,
    morph::MorphLayer,
    pointer::Pointer,
    stick::StickLayer,
    water::{Surface, WaterLayer},
    wax::WaxLayer,
};
use crate::scene::{Settings, stick::Steers};
use glam::DVec2;
use std::collections::VecDeque;

/// The layers and what they share. A layer is `Some` exactly when its settings are.
#[derive(Clone, Debug)]
pub struct Stage {
    pub settings: Settings,
    pub assets: Assets,
    pub half_extent: DVec2,
    pub time: f64,
    /// True after Space.
    pub frozen: bool,
    pub clock: MotionClock,
    /// Ticks of the motion clock, which step the simulations.
    pub motion_ticks: Ticks,
    /// Ticks of the world's time, in which held things grow even when frozen.
    pub hand_ticks: Ticks,
    pub pointers: Vec<Pointer>,
    /// What Ctrl+Z goes back to, oldest first.
    pub history: VecDeque<Memento>,
    pub goo: Option<GooLayer>,
    pub wax: Option<WaxLayer>,
    pub jelly: Option<JellyLayer>,
    pub shape: Option<MorphLayer>,
    pub water: Option<WaterLayer>,
    pub stick: Option<StickLayer>,
    /// Why the last gesture was refused, until someone has told the user.
    pub notice: Option<String>,
}

/// A layer and its settings, if it is on.
macro_rules! layer {
    ($stage:ident.$name:ident) => {
        $stage.$name.as_ref().zip($stage.settings.$name.as_ref())
    };
    (mut $stage:ident.$name:ident) => {
        $stage.$name.as_mut().zip($stage.settings.$name.as_ref())
    };
}
pub(super) use layer;

impl Stage {
    /// Starts `settings` at the world's `time`.
    pub fn new(settings: Settings, assets: Assets, half_extent: DVec2, time: f64) -> Self {
        let mut stage = Self {
            settings,
            assets,
            half_extent,
            time,
            frozen: false,
            clock: MotionClock::default(),
            motion_ticks: Ticks::default(),
            hand_ticks: Ticks::default(),
            pointers: Vec::new(),
            history: VecDeque::new(),
            goo: None,
            wax: None,
            jelly: None,
            shape: None,
            water: None,
            stick: None,
            notice: None,
        };
        stage.hand_ticks.skip_to(time);
        stage.switch_layers();
        stage
    }

    /// Starts the layers that the settings have and the stage lacks, and drops those switched off.
    pub fn switch_layers(&mut self) {
        fn switch<L, S>(layer: &mut Option<L>, settings: &Option<S>, start: impl FnOnce(&S) -> L) {
            *layer =
                settings.as_ref().map(|settings| layer.take().unwrap_or_else(|| start(settings)));
        }
        let Self { ref settings, half_extent, time, .. } = *self;
        // A stream for each layer, so that switching one on does not change another.
        let random = |stream| Random::new(settings.seed.unwrap_or(0), stream);
        switch(&mut self.goo, &settings.goo, |goo| {
            GooLayer::new(goo, half_extent, time, random(1))
        });
        switch(&mut self.wax, &settings.wax, |wax| WaxLayer::new(wax, half_extent, random(2)));
        let picture = self.assets.jelly_picture.as_deref();
        switch(&mut self.jelly, &settings.jelly, |jelly| {
            JellyLayer::new(jelly, picture, half_extent, random(3))
        });
        let (Assets { shapes, timing, .. }, motion) = (&self.assets, self.clock.at(time));
        switch(&mut self.shape, &settings.shape, |shape| {
            MorphLayer::new(shape, shapes, timing.clone(), motion)
        });
        switch(&mut self.water, &settings.water, |_| WaterLayer::new(half_extent, random(4)));
        switch(&mut self.stick, &settings.stick, |_| StickLayer::default());
        let has_character = self.has_character();
        self.goo.iter_mut().for_each(|goo| goo.set_character(has_character));
        self.set_clocks();
    }

    /// Brings the clocks' rates in line with the settings.
    pub fn set_clocks(&mut self) {
        let rate = |running| if running { self.settings.speed } else { 0.0 };
        let (all, goo_only) = (rate(!self.frozen), rate(self.goo_is_moving()));
        self.clock.set_rate(self.time, all);
        if let Some(goo) = &mut self.goo {
            goo.clock.set_rate(self.time, goo_only);
        }
        if let Some((water, settings)) = layer!(mut self.water) {
            water.wave_clock.set_rate(self.time, all * settings.speed);
        }
    }

    /// Whether the goo is on and not stopped.
    pub fn goo_is_moving(&self) -> bool {
        !self.frozen && self.settings.goo.as_ref().is_some_and(|goo| goo.moving)
    }

    /// Whether any layer but the goo is on.
    pub fn has_more_than_goo(&self) -> bool {
        self.wax.is_some() || self.jelly.is_some() || self.shape.is_some() || self.water.is_some()
    }

    /// Whether the stick steers a blob of the goo.
    pub fn has_character(&self) -> bool {
        self.goo.is_some()
            && self.settings.stick.as_ref().is_some_and(|stick| stick.steers == Steers::Character)
    }

    /// The water's surface now.
    pub fn surface(&self) -> Option<Surface> {
        layer!(self.water).map(|(water, settings)| water.surface(settings, self.time, 0.0))
    }

    /// Seconds of motion so far.
    pub fn motion(&self) -> f64 {
        self.clock.at(self.time)
    }

    /// Fits every layer to a new shape of picture.
    pub fn resize(&mut self, half_extent: DVec2) {
        if half_extent == self.half_extent {
            return;
        }
        self.half_extent = half_extent;
        self.history.clear();
        if let Some(goo) = &mut self.goo {
            goo.resize(half_extent);
        }
        if let Some((wax, settings)) = layer!(mut self.wax) {
            wax.refit(settings, half_extent);
        }
        if let Some(jelly) = &mut self.jelly {
            jelly.resize(half_extent);
        }
        if let Some(water) = &mut self.water {
            water.half_width = half_extent.x as f32;
        }
    }
}
