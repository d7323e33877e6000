//! One run of a scene: its live settings and its layers. A restart makes a new one.

use super::{
    Random,
    assets::Assets,
    clock::{MotionClock, TICK, Ticks},
    edits::Memento,
    goo::GooLayer,
    jelly::{JellyLayer, Surroundings},
    morph::MorphLayer,
    paint::Colors,
    pointer::Pointer,
    state::{State, StickState, WaterState},
    stick::StickLayer,
    water::{Surface, WaterLayer},
    wax::WaxLayer,
};
use crate::{
    frame::{Frame, MIN_BLEND, ShapeFrame},
    scene::{Settings, stick::Steers},
};
use glam::DVec2;
use std::collections::VecDeque;

/// The gravity that the stick adds at its rim: enough to lift things when pushed up.
const STICK_GRAVITY: f64 = 1.5;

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
    motion_ticks: Ticks,
    /// Ticks of the world's time, in which held things grow even when frozen.
    hand_ticks: Ticks,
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

    /// Whether a tick of motion would change anything. If not, any length of time passes at once.
    pub fn needs_ticks(&self) -> bool {
        self.wax.is_some()
            || self.jelly.as_ref().is_some_and(|jelly| jelly.is_awake() || self.ground_moves())
            || self.water_stirs()
            || self.has_character()
    }

    /// Whether something that jelly rests on is changing.
    fn ground_moves(&self) -> bool {
        layer!(self.shape)
            .is_some_and(|(shape, settings)| shape.is_changing(settings, self.motion()))
            || self.settings.water.as_ref().is_some_and(|water| water.amplitude * water.speed > 0.0)
            || self.water_stirs()
    }

    fn water_stirs(&self) -> bool {
        self.water.as_ref().is_some_and(|water| water.is_stirring(self.gravity().as_vec2()))
    }

    fn has_character(&self) -> bool {
        self.goo.is_some()
            && self.settings.stick.as_ref().is_some_and(|stick| stick.steers == Steers::Character)
    }

    /// The scene's gravity, tilted by the stick.
    fn gravity(&self) -> DVec2 {
        let tilt = layer!(self.stick).filter(|(_, settings)| settings.steers == Steers::Gravity);
        self.settings.gravity + tilt.map_or(DVec2::ZERO, |(stick, _)| stick.value * STICK_GRAVITY)
    }

    /// The water's surface now.
    pub fn surface(&self) -> Option<Surface> {
        layer!(self.water).map(|(water, settings)| water.surface(settings, self.time, 0.0))
    }

    /// Seconds of motion so far.
    pub fn motion(&self) -> f64 {
        self.clock.at(self.time)
    }

    fn shape_frame(&self) -> Option<ShapeFrame> {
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

    /// Runs every layer up to `time`, tick by tick, with both kinds of tick in their true order.
    pub fn advance_to(&mut self, time: f64) {
        loop {
            let motion = self.needs_ticks().then(|| self.clock.time_of(self.motion_ticks.next()));
            let hand = self.hands_are_busy().then(|| self.hand_ticks.next());
            let [motion, hand] = [motion, hand].map(|due| due.unwrap_or(f64::INFINITY));
            let next = motion.min(hand);
            if next > time + Ticks::SLACK {
                break;
            }
            self.move_clocks_to(next.clamp(self.time, time));
            if hand <= motion {
                self.hand_ticks.count += 1;
                self.tick_hands();
            } else {
                self.motion_ticks.count += 1;
                self.tick_motion();
            }
        }
        self.move_clocks_to(time);
    }

    fn move_clocks_to(&mut self, time: f64) {
        self.time = time;
        if let Some(goo) = &mut self.goo {
            goo.advance_to(time);
        }
        if !self.needs_ticks() {
            self.motion_ticks.skip_to(self.clock.at(time));
        }
        if !self.hands_are_busy() {
            self.hand_ticks.skip_to(time);
        }
    }

    fn tick_motion(&mut self) {
        let (gravity, surface) = (self.gravity(), self.surface());
        if let (Some(stick), true) = (&self.stick, self.goo_is_moving())
            && let Some((goo, settings)) = layer!(mut self.goo)
        {
            goo.steer(stick.value, settings);
        }
        if let Some((wax, settings)) = layer!(mut self.wax) {
            wax.tick(settings, gravity);
        }
        let (shape, ground_moves) =
            (self.jelly.as_ref().and_then(|_| self.shape_frame()), self.ground_moves());
        if let Some((jelly, settings)) = layer!(mut self.jelly) {
            if ground_moves {
                jelly.wake();
            }
            let is_solid = self.settings.water.as_ref().is_some_and(|water| water.solid);
            let [water, ground] =
                [!is_solid, is_solid].map(|applies| surface.as_ref().filter(|_| applies));
            jelly.tick(
                settings,
                &Surroundings { gravity: gravity.as_vec2(), shape: shape.as_ref(), water, ground },
            );
        }
        if let Some((water, surface)) = self.water.as_mut().zip(surface) {
            self.jelly
                .iter()
                .filter(|jelly| jelly.is_awake())
                .for_each(|jelly| jelly.disturb(water, &surface));
            water.tick(&surface, gravity.as_vec2());
        }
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

    /// Whether the next frame would differ from this one.
    pub fn is_animating(&self) -> bool {
        let never_rests =
            self.settings.look.hue_drift != 0.0 || self.water.is_some() || self.ground_moves();
        (self.clock.is_running() && (never_rests || self.needs_ticks()))
            || self.hands_are_busy()
            || self.stick.as_ref().is_some_and(|stick| stick.is_wobbling(self.time))
            || self.goo.as_ref().is_some_and(GooLayer::is_animating)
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
