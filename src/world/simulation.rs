//! One run of a scene: its layers and what they share. A restart makes a new one.

use crate::{
    Frame, Result,
    color::Color,
    look::Background,
    scene::Common,
    sim::{
        Assets, Context, Grip, Hearing, HitBounds, Layer, Pointer, Setup,
        clock::{Clock, TICK, Ticks},
        layers::{LayerId, LayerSettings, Layers, stick::Steers},
        stage::{Stage, Standing, Subject, Things},
        wall_time::WallTime,
    },
};
use glam::DVec2;
use image::RgbaImage;
use std::{collections::VecDeque, sync::Arc};

/// The share by which a `beat` of 1 strengthens the push that jelly and water get.
const BEAT_PUSH: f64 = 0.3;
/// About how far the flat lamp's vessel reaches to each side.
const VESSEL_HALF_WIDTH: f32 = 0.36;

/// The layers, and the input that is acting on them.
#[derive(Clone, Debug)]
pub struct Simulation {
    pub(super) shared: Shared,
    pub(super) layers: Layers,
    pub(super) presses: Vec<Press>,
    /// The layer of the thing that the last press took hold of, to carry it.
    pub(super) picked: Option<LayerId>,
    /// What Ctrl+Z goes back to, oldest first: copies of the layers that each gesture changed.
    pub(super) history: VecDeque<Layers>,
    /// What Ctrl+Y goes on to, the next last.
    pub(super) undone: Vec<Layers>,
    /// How many gestures have been made and not undone, even those too old for `history`.
    pub(super) gesture_count: usize,
    /// What the last command has to say to the user.
    pub(super) remark: Option<String>,
}

/// What belongs to no one layer.
#[derive(Clone, Debug)]
pub struct Shared {
    pub settings: Common,
    pub background: Option<Arc<RgbaImage>>,
    pub half_extent: DVec2,
    pub time: f64,
    /// True after Space.
    pub frozen: bool,
    /// Seconds of motion by the world's time, and minutes' worth of hue drift by motion.
    pub motion_clock: Clock,
    pub hue_clock: Clock,
    /// Ticks of motion, which step the simulations.
    pub motion_ticks: Ticks,
    /// Ticks of the world's time, in which held things grow even when frozen.
    pub pointer_ticks: Ticks,
    pub hearing: Hearing,
    pub wall: WallTime,
    /// How far a phone's tilt turns gravity, as the cosine and the sine.
    pub lean: DVec2,
    /// These two follow from the layers, in [`Simulation::sync`].
    stage: Stage,
    lent_colors: Vec<Color>,
}

/// A pointer that is down, and what it holds.
#[derive(Clone, Debug)]
pub struct Press {
    pub pointer: Pointer,
    pub holds: Option<(LayerId, Grip)>,
}

impl Shared {
    /// Seconds of motion so far.
    pub fn motion(&self) -> f64 {
        self.motion_clock.at(self.time)
    }

    /// The world round `layers`. Every way in which one layer's state reaches another is here or
    /// in [`Couplings`](crate::sim::Couplings).
    pub fn context(&self, layers: &Layers) -> Context<'_> {
        let stick = |what| layers.stick.as_ref().and_then(|stick| stick.value_for(what));
        let tilt = stick(Steers::Gravity).unwrap_or_default();
        let strength = layers.stick.as_ref().map_or(0.0, |stick| stick.settings().strength);
        let gravity = self.lean.rotate(self.settings.gravity) + tilt * strength;
        let motion = self.motion();
        Context {
            look: &self.settings.look,
            palette: match &self.lent_colors[..] {
                [] => self.settings.look.palette.colors(),
                lent => lent,
            },
            half_extent: self.half_extent,
            time: self.time,
            motion,
            motion_rate: self.motion_rate(),
            frozen: self.frozen,
            tick_share: (1.0 - (self.motion_ticks.next() - motion) / TICK).clamp(0.0, 1.0) as f32,
            hue_turns: (self.hue_clock.at(motion) / 60.0).fract() as f32,
            gravity,
            lift: tilt.y,
            steering: stick(Steers::Character),
            goo_blend: layers.goo.as_ref().map_or(0.0, |goo| goo.settings().blend),
            ground_moves: layers.shape.as_ref().is_some_and(|shape| shape.is_changing(motion))
                || layers.water.as_ref().is_some_and(|water| water.is_moving(gravity, tilt.y)),
            pulse: self.hearing.pulse(self.time, self.settings.beat),
            wall: self.wall,
            stage: self.stage,
        }
    }

    fn motion_rate(&self) -> f64 {
        if self.frozen { 0.0 } else { self.settings.speed }
    }
}

/// The picture behind a scene, if it has one.
pub async fn background(settings: &Common, assets: &mut Assets) -> Result<Option<Arc<RgbaImage>>> {
    let file =
        if let Background::Picture(file) = &settings.look.background { Some(file) } else { None };
    assets.picture(file, crate::picture::SCREEN_SIDE).await
}

impl Simulation {
    /// Starts a run at `setup`'s time.
    pub async fn start(settings: Common, layers: LayerSettings, setup: &mut Setup) -> Result<Self> {
        let mut shared = Shared {
            background: background(&settings, &mut setup.assets).await?,
            settings,
            half_extent: setup.half_extent,
            time: setup.time,
            frozen: false,
            motion_clock: Clock::default(),
            hue_clock: Clock::default(),
            motion_ticks: Ticks::default(),
            pointer_ticks: Ticks::default(),
            hearing: Hearing::default(),
            wall: setup.wall,
            lean: DVec2::X,
            stage: Stage::default(),
            lent_colors: Vec::new(),
        };
        shared.pointer_ticks.skip_to(setup.time);
        let layers = Layers::start(layers, setup).await?;
        let mut simulation = Self {
            shared,
            layers,
            presses: Vec::new(),
            picked: None,
            history: VecDeque::new(),
            undone: Vec::new(),
            gesture_count: 0,
            remark: None,
        };
        simulation.sync();
        Ok(simulation)
    }

    /// The world round its layers, now.
    pub fn context(&self) -> Context<'_> {
        self.shared.context(&self.layers)
    }

    /// Brings every clock in line with the time and the settings.
    pub fn sync(&mut self) {
        self.set_stage();
        let shared = &mut self.shared;
        shared.lent_colors.clear();
        shared.lent_colors.extend(self.layers.shape.iter().flat_map(|shape| shape.lent_colors()));
        shared.motion_clock.set_rate(shared.time, shared.motion_rate());
        shared.hue_clock.set_rate(shared.motion(), shared.settings.look.hue_drift);
        self.cast();
        let context = self.shared.context(&self.layers);
        self.layers.for_each(|_, layer| layer.sync(&context));
    }

    /// Finds room for any words, clock and drawing.
    fn set_stage(&mut self) {
        let Layers { words, clock, shape, jelly, water, stick, wax, .. } = &self.layers;
        if words.is_none() && clock.is_none() && shape.is_none() {
            return;
        }
        // With no motion, so that a drifting camera does not push the lettering about.
        let context = Context { motion: 0.0, ..self.context() };
        let half_extent = context.half_extent.as_vec2();
        let lamps = self.layers.iter().find_map(|(_, layer)| match layer.hit_bounds(&context) {
            HitBounds::Strip { left, right } => Some(Subject::Upright { left, right }),
            HitBounds::Everywhere => None,
        });
        let subject = match lamps {
            Some(lamps) => lamps,
            None if wax.as_ref().is_some_and(|wax| wax.settings().vessel) => {
                Subject::Upright { left: -VESSEL_HALF_WIDTH, right: VESSEL_HALF_WIDTH }
            }
            None if shape.is_some() => Subject::Middle,
            None if jelly.is_some() || water.is_some() || stick.is_some() => Subject::Low,
            None => Subject::None,
        };
        let things = Things {
            words: words.as_ref().map(|words| Standing::new(words.settings().position)),
            clock: clock.as_ref().map(|clock| Standing::new(clock.settings().position)),
            drawing: shape.as_ref().map(|shape| Standing::new(shape.settings().own_position())),
        };
        self.shared.stage = Stage::new(half_extent, subject, things);
    }

    /// Fits every layer to a new shape of picture.
    pub fn resize(&mut self, half_extent: DVec2) {
        if std::mem::replace(&mut self.shared.half_extent, half_extent) != half_extent {
            self.forget_gestures();
            self.layers.for_each(|_, layer| layer.resize(half_extent));
            self.set_stage();
            self.cast();
        }
    }

    /// Takes in a moment of sound.
    pub fn hear(&mut self, level: f64, bass: f64, beat: bool) {
        let [level, bass] = [level, bass].map(|part| if part > 0.0 { part.min(1.0) } else { 0.0 });
        let runs = self.shared.motion_clock.is_running();
        self.shared.hearing.hear(self.shared.time, level, bass, beat, runs.into());
        if beat && runs {
            let context = self.shared.context(&self.layers);
            let strength = (0.5 + 0.5 * level) * (1.0 + BEAT_PUSH * self.shared.settings.beat);
            self.layers.for_each(|_, layer| layer.beat(strength as f32, &context));
        }
    }

    /// Wakes the jelly if `changed` is a layer that can move it without touching it.
    pub fn wake_jelly_after(&mut self, changed: LayerId) {
        if let (LayerId::Stick | LayerId::Shape, Some(jelly)) = (changed, &mut self.layers.jelly) {
            jelly.wake();
        }
    }

    /// What to draw. Stepped layers are shown between their last two steps.
    pub fn frame(&self) -> Frame {
        let context = self.context();
        let mut look = self.shared.settings.look.clone();
        look.glow *= context.pulse.glow();
        let is_plain = matches!(look.background, Background::Color(_) | Background::Gradient(..));
        if let Some(liquid) =
            self.layers.wax.as_ref().and_then(|wax| wax.open_liquid()).filter(|_| is_plain)
        {
            look.background = liquid;
        }
        Frame {
            look,
            picture: self.shared.background.clone(),
            layers: self.layers.frames(&context),
        }
    }
}
