//! The stick layer. Its knob's wobble is a closed form of the world's time.

#[cfg(desktop)]
use crate::sim::looping::{LoopFrames, LoopNeeds, LoopTime, Looping};
use crate::{
    Key, Result,
    color::Color,
    settings::{COORDINATE, choices, settings},
    shader_struct::shader_struct,
    sim::{Activity, Context, Couplings, HitBounds, Layer, LiveLayer, Pointer, Reply, Setup},
};
#[cfg(feature = "app")]
use crate::{
    look::Look,
    sim::controls::{BasicControl, Controls},
};
use glam::{DVec2, Vec2, Vec3};
use serde::Serialize;

/// The angular frequency ω of the knob's spring, in radians per second.
const WOBBLE_FREQUENCY: f64 = 24.0;
/// The spring's decay λ, per second.
const WOBBLE_DECAY: f64 = 7.0;
/// After this long the knob counts as still.
const SETTLING_SECONDS: f64 = 1.2;
/// Left to itself, its centre is this many radii from the picture's left and lower edges.
const CORNER_INSET: f64 = 1.75;
/// A press within this many radii of its centre takes hold of it.
const GRAB_REACH: f64 = 1.1;
/// How long a script's key holds it.
const TAP_SECONDS: f64 = 0.5;

choices! {
    /// What the stick controls.
    enum Steers {
        Gravity = "gravity",
        Character = "character",
    }
}

settings! {
    /// An elastic on-screen joystick.
    struct StickSettings {
        /// Its centre. Left out, it is in the lower left corner.
        position: Option<DVec2> = None, COORDINATE;
        /// The radius of its base, and the furthest that its knob goes.
        radius: f64 = 0.2, 0.02..=2.0;
        /// Whether it tilts gravity, or steers a character that lives in the goo layer.
        steers: Steers = Steers::Gravity;
        /// The gravity that it adds at its rim, as a multiple of normal. Past 1 it can lift things.
        strength: f64 = 1.5, 0.0..=10.0;
        /// Whether the arrow keys push it too.
        arrows: bool = false;
        /// Leaves it out of the picture, for keys and a gamepad alone.
        hidden: bool = false;
        /// Its colour.
        color: Color = Color::hex(0xb9c4ff);
    }
}

shader_struct! {
    /// The stick.
    struct StickFrame {
        centre: Vec2,
        /// The knob's offset from the centre.
        knob: Vec2,
        color: Vec3,
        radius: f32,
    }
}

/// The stick layer.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct StickState {
    /// Which way it is pushed and how far, with a length of at most 1.
    pub value: [f64; 2],
}

/// What the stick is asked for, and how its knob gets there.
#[derive(Clone, Debug)]
pub struct StickLayer {
    settings: StickSettings,
    /// Which way it is pushed and how far, with a length of at most 1.
    value: DVec2,
    /// Where the knob was, relative to `value`, when that last changed.
    lag: DVec2,
    /// When the knob began to spring after `value`. Minus infinity means no wobble.
    changed_at: f64,
    /// The ids of the pointers that hold it.
    pointers: Vec<u64>,
    /// When a scripted tap of a key ends.
    tap_ends: Option<f64>,
}

impl StickLayer {
    /// Its value, if it is what steers `what`.
    pub fn value_for(&self, what: Steers) -> Option<DVec2> {
        (self.settings.steers == what).then_some(self.value)
    }

    /// Sets the value, unless a pointer has it; the knob springs after it.
    pub fn steer(&mut self, value: DVec2, time: f64) {
        if self.pointers.is_empty() {
            let knob = self.knob(time);
            self.value = value.clamp_length_max(1.0);
            self.lag = knob - self.value;
            self.changed_at = time;
            self.tap_ends = None;
        }
    }

    /// Whether a scripted tap is holding it.
    pub fn is_tapped(&self) -> bool {
        self.tap_ends.is_some()
    }

    /// Ends a tap whose time is up, and says whether there was one.
    pub fn end_tap(&mut self, time: f64) -> bool {
        let has_ended = self.tap_ends.take_if(|end| *end <= time).is_some();
        if has_ended {
            self.steer(DVec2::ZERO, time);
        }
        has_ended
    }

    /// The value as `simulate` prints it.
    pub fn state(&self) -> StickState {
        StickState { value: self.value.into() }
    }

    fn centre(&self, half_extent: DVec2) -> DVec2 {
        self.settings.position.unwrap_or(CORNER_INSET * self.settings.radius - half_extent)
    }

    /// The knob's offset in radii. It is a damped spring: `value + lag exp(-λt) cos(ωt)`.
    fn knob(&self, time: f64) -> DVec2 {
        let age = time - self.changed_at;
        if age < SETTLING_SECONDS {
            self.value + self.lag * (-WOBBLE_DECAY * age).exp() * (WOBBLE_FREQUENCY * age).cos()
        } else {
            self.value
        }
    }
}

#[cfg(feature = "app")]
impl Controls for StickSettings {
    fn title(&self) -> &'static str {
        "Stick"
    }

    fn hint(&self) -> &'static str {
        match (self.steers, self.arrows) {
            (Steers::Gravity, _) => "WASD tilts it all",
            (Steers::Character, true) => "steer with the stick, WASD or the arrows",
            (Steers::Character, false) => "steer with the stick or WASD",
        }
    }

    fn basic_controls(&mut self, _: &Look) -> Vec<BasicControl<'_>> {
        Vec::new()
    }
}

/// Nobody holds it in a clip, so it stays as it starts.
#[cfg(desktop)]
impl Looping<StickLayer> for StickFrame {
    fn loop_needs(_: &StickLayer, _: &Context<'_>) -> LoopNeeds {
        LoopNeeds::default()
    }

    fn in_loop(_: &StickLayer, frames: LoopFrames<'_, Self>, _: LoopTime<'_>) -> Self {
        *frames.start
    }
}

impl Layer for StickLayer {
    type Settings = StickSettings;
    type Frame = StickFrame;

    async fn start(settings: StickSettings, _: &mut Setup) -> Result<Self> {
        Ok(Self {
            settings,
            value: DVec2::ZERO,
            lag: DVec2::ZERO,
            changed_at: f64::NEG_INFINITY,
            pointers: Vec::new(),
            tap_ends: None,
        })
    }

    fn settings(&self) -> &StickSettings {
        &self.settings
    }

    fn restarts(&self, _: &StickSettings, _: bool) -> bool {
        false
    }

    fn retune(&mut self, new: StickSettings, _: &Context<'_>) {
        self.settings = new;
    }

    fn restore(&mut self, _: Self, _: &Context<'_>) {}

    fn snapshot(&self, _: &Context<'_>) -> StickSettings {
        self.settings.clone()
    }

    fn frame(&self, context: &Context<'_>) -> Option<StickFrame> {
        (!self.settings.hidden).then(|| StickFrame {
            centre: self.centre(context.half_extent).as_vec2(),
            knob: (self.knob(context.time).clamp_length_max(1.0) * self.settings.radius).as_vec2(),
            color: self.settings.color.linear(),
            radius: self.settings.radius as f32,
        })
    }
}

impl LiveLayer for StickLayer {
    fn sync(&mut self, _: &Context<'_>) {}

    fn tick(&mut self, _: &Context<'_>, _: &mut Couplings) {}

    fn activity(&self, context: &Context<'_>) -> Activity {
        Activity {
            settles: context.time < self.changed_at + SETTLING_SECONDS,
            ..Activity::default()
        }
    }

    fn hit_bounds(&self, _: &Context<'_>) -> HitBounds {
        // What it steers may be anywhere.
        HitBounds::Everywhere
    }

    fn resize(&mut self, _: DVec2) {}

    fn grab(&mut self, pointer: &Pointer, context: &Context<'_>) -> bool {
        let is_near = !self.settings.hidden
            && pointer.position.distance(self.centre(context.half_extent))
                <= GRAB_REACH * self.settings.radius;
        if is_near {
            self.pointers.push(pointer.id);
            self.drag(pointer, context);
        }
        is_near
    }

    /// The knob is right under the pointer.
    fn drag(&mut self, pointer: &Pointer, context: &Context<'_>) {
        let offset = pointer.position - self.centre(context.half_extent);
        self.value = (offset / self.settings.radius).clamp_length_max(1.0);
        self.changed_at = f64::NEG_INFINITY;
        self.tap_ends = None;
    }

    fn release(&mut self, pointer: &Pointer, context: &Context<'_>) {
        self.pointers.retain(|id| *id != pointer.id);
        self.steer(DVec2::ZERO, context.time);
    }

    fn key(&mut self, key: Key, context: &Context<'_>) -> Reply {
        let direction = match (key, self.settings.arrows) {
            (Key::W, _) | (Key::Up, true) => DVec2::Y,
            (Key::A, _) | (Key::Left, true) => DVec2::NEG_X,
            (Key::S, _) | (Key::Down, true) => DVec2::NEG_Y,
            (Key::D, _) | (Key::Right, true) => DVec2::X,
            _ => return Reply::Ignored,
        };
        self.steer(direction, context.time);
        self.tap_ends = Some(context.time + TAP_SECONDS);
        Reply::Done
    }
}
