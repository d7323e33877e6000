//! The clock layer: the time or a countdown, of which only the numerals that change melt. It is a closed
//! form of time.

mod cast;
mod reading;
mod settings;
#[cfg(test)]
mod tests;
mod time_of_day;

pub use settings::ClockSettings;
#[cfg(feature = "app")]
pub use time_of_day::TimeOfDay;

#[cfg(desktop)]
use crate::sim::looping::{LoopFrames, LoopNeeds, LoopTime, Looping};
use crate::{
    Result,
    drawing::{Drawing, Source, text::Words},
    sim::{
        Activity, Context, Couplings, HitBounds, Layer, LiveLayer, Pointer, Setup,
        casting::{Casting, Refusal},
        lettering::{self, Glyph, Hold},
        paint::Paint,
        stage::Area,
        wall_time::Timer,
    },
};
use glam::{DVec2, FloatExt, Vec2};
use reading::Reading;
use serde::Serialize;
use std::{f64::consts::TAU, sync::Arc};

/// All of these are in heights of a numeral. Each numeral has the same width, so that none moves.
const NUMERAL_WIDTH: f32 = 0.9;
const COLON_WIDTH: f32 = 0.34;
/// A colon's dots: their diameter, and how far each is from the middle.
const DOT_SIZE: f32 = 0.17;
const DOT_HEIGHT: f32 = 0.2;
/// Numerals are this much fatter than the font's, to read from across a room.
const PLUMPNESS: f32 = 0.022;
/// A countdown's seconds have no time to melt. Each numeral lands, from this share larger.
const LANDING: f32 = 0.14;
/// The height that is kept for it, with room for drips.
const HEIGHT: f32 = 1.15;
/// How far it wanders each way. That is more than a stroke's width, so no pixel stays lit.
const WANDER: Vec2 = Vec2::new(0.2, 0.2);
/// The seconds of motion in which it goes to and fro along each axis. They share no factor.
const WANDER_PERIODS: DVec2 = DVec2::new(307.0, 193.0);

/// The clock, ready to draw.
#[derive(Clone, Debug)]
pub struct ClockFrame(pub Vec<Glyph>);

/// The clock, as `simulate` prints it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ClockState {
    /// What it reads, such as `9:59`.
    pub text: String,
}

/// The clock.
#[derive(Clone, Debug)]
pub struct ClockLayer {
    settings: ClockSettings,
    /// 0 to 9.
    numerals: Vec<Arc<Drawing>>,
    dot: Arc<Drawing>,
    nothing: Arc<Drawing>,
    /// The words that a countdown ends with.
    ending: Option<Arc<Drawing>>,
    /// Since it was switched on, or its countdown was set.
    timer: Timer,
    hold: Hold,
    casting: Casting,
}

fn width_of(letter: char) -> f32 {
    if letter == ':' { COLON_WIDTH } else { NUMERAL_WIDTH }
}

impl ClockLayer {
    /// What it reads.
    pub fn state(&self, context: &Context<'_>) -> ClockState {
        let ending = self.settings.ending.clone().filter(|_| self.ending(context).is_some());
        ClockState { text: ending.unwrap_or_else(|| self.reading(context).now) }
    }

    /// When its countdown began, if it has one, as its [`Timer`] counts.
    #[cfg(feature = "app")]
    pub fn countdown_began(&self) -> Option<f64> {
        self.settings
            .countdown
            .filter(|_| self.settings.until.is_none())
            .map(|_| self.timer.started)
    }

    /// Has its countdown carry on from having begun then.
    #[cfg(feature = "app")]
    pub fn resume_countdown(&mut self, began: f64) {
        if self.settings.until.is_none() {
            self.timer.started = began;
        }
    }

    /// The seconds that its countdown has left, and those that it would have if it started now.
    #[cfg(feature = "app")]
    pub fn countdown(&self, context: &Context<'_>) -> Option<[f64; 2]> {
        let whole = reading::seconds_left(
            &ClockSettings { held: None, ..self.settings.clone() },
            0.0,
            context,
        )?;
        Some([self.seconds_left(context)?.max(0.0), whole.max(0.0)])
    }

    /// Has its countdown run from its start.
    #[cfg(desktop)]
    pub fn restart(&mut self, context: &Context<'_>) {
        self.settings.held = None;
        self.timer = Timer::start(&context.wall, context.time);
    }

    #[cfg(feature = "app")]
    fn seconds_left(&self, context: &Context<'_>) -> Option<f64> {
        reading::seconds_left(
            &self.settings,
            self.timer.passed(&context.wall, context.time),
            context,
        )
    }

    /// The words that its countdown has ended with, if it has, and what they cover.
    fn ending(&self, context: &Context<'_>) -> Option<(&Drawing, Area)> {
        let has_ended = |_: &_| self.settings.counts_down() && self.reading(context).now == "0:00";
        let words = self.ending.as_ref().filter(has_ended)?;
        let ClockSettings { size, position, .. } = self.settings;
        Some((words, lettering::place(words.extent, context.stage.clock, size, position, context)))
    }

    fn reading(&self, context: &Context<'_>) -> Reading {
        Reading::new(&self.settings, self.timer.passed(&context.wall, context.time), context)
    }

    /// How far it has wandered, in heights of a numeral.
    fn wander(&self, context: &Context<'_>) -> Vec2 {
        let phases = (TAU * context.motion / WANDER_PERIODS).map(f64::sin).as_vec2();
        if self.settings.wanders { WANDER * phases } else { Vec2::ZERO }
    }

    /// What it covers. While it gains or loses a numeral, that changes smoothly.
    fn area(&self, reading: &Reading, context: &Context<'_>) -> Area {
        let [before, now] =
            [&reading.before, &reading.now].map(|text| text.chars().map(width_of).sum::<f32>());
        let eased = reading.progress.smoothstep(0.0, 1.0);
        let shape = Vec2::new(before.lerp(now, eased), HEIGHT);
        let ClockSettings { size, position, wanders, .. } = self.settings;
        let roamed = shape + if wanders { 2.0 * WANDER } else { Vec2::ZERO };
        let room = lettering::place(roamed, context.stage.clock, size, position, context);
        let scale = room.size.y / roamed.y;
        Area { centre: room.centre + scale * self.wander(context), size: scale * shape }
    }

    fn numeral(&self, letter: Option<char>) -> &Drawing {
        let digit = letter.and_then(|letter| letter.to_digit(10));
        digit.map_or(&self.nothing, |digit| &self.numerals[digit as usize])
    }

    /// The glyphs of `reading`, from the right, where its places stay the same.
    fn glyphs(&self, reading: &Reading, context: &Context<'_>) -> Vec<Glyph> {
        if let Some((words, area)) = self.ending(context) {
            let color = lettering::color(self.settings.color, context);
            let size = area.size.max_element() * context.pulse.throb();
            return Vec::from_iter(Glyph::melting(
                [&self.nothing, words],
                area.centre,
                size,
                color,
                reading.progress,
            ));
        }
        let area = self.area(reading, context);
        let height = area.size.y / HEIGHT;
        let size = height * context.pulse.throb();
        let mut right = area.centre.x + area.size.x / 2.0;
        let mut before = reading.before.chars().rev();
        let mut now = reading.now.chars().rev();
        let mut glyphs = Vec::new();
        for place in 0.. {
            let letters = [before.next(), now.next()];
            let Some(letter) = letters[0].or(letters[1]) else { break };
            let centre = area.centre.with_x(right - height * width_of(letter) / 2.0);
            right -= height * width_of(letter);
            let color = match self.settings.color {
                None if self.settings.colorful => context.colors().linear(Paint::Palette(place)),
                own => lettering::color(own, context),
            };
            if letter == ':' {
                let presence = f32::from(letters[0].is_some())
                    .lerp(letters[1].is_some().into(), reading.progress);
                let dot = |side: f32| {
                    Glyph::still(
                        &self.dot,
                        centre + side * DOT_HEIGHT * height * Vec2::Y,
                        DOT_SIZE * size * presence,
                        color,
                    )
                };
                glyphs.extend([1.0, -1.0].into_iter().filter(|_| presence > 0.0).filter_map(dot));
            } else if place < 2 && self.settings.counts_down() {
                let swelling = 1.0
                    + LANDING
                        * (1.0 - reading.progress).powi(3)
                        * f32::from(letters[0] != letters[1]);
                glyphs.extend(Glyph::still(
                    self.numeral(letters[1]),
                    centre,
                    size * swelling,
                    color,
                ));
            } else {
                let ends = letters.map(|letter| self.numeral(letter));
                glyphs.extend(Glyph::melting(ends, centre, size, color, reading.progress));
            }
        }
        glyphs.iter_mut().for_each(|glyph| glyph.plumpness = PLUMPNESS * height);
        glyphs
    }
}

impl Layer for ClockLayer {
    type Settings = ClockSettings;
    type Frame = ClockFrame;

    async fn start(settings: ClockSettings, setup: &mut Setup) -> Result<Self> {
        let mut numerals = Vec::new();
        for digit in 0..10 {
            let source = Source::Text(Words::new(&digit.to_string())?);
            numerals.push(setup.assets.drawing(&source, false).await?);
        }
        let ending = match settings.ending_words() {
            Some(words) => Some(setup.assets.drawing(&Source::Text(words.wrapped()), true).await?),
            None => None,
        };
        Ok(Self {
            settings,
            numerals,
            ending,
            dot: setup.assets.drawing(&Source::BuiltIn("circle"), false).await?,
            nothing: setup.assets.drawing(&Source::default(), false).await?,
            timer: Timer::start(&setup.wall, setup.time),
            hold: Hold::default(),
            casting: Casting::default(),
        })
    }

    fn settings(&self) -> &ClockSettings {
        &self.settings
    }

    fn restarts(&self, new: &ClockSettings, _: bool) -> bool {
        new.ending != self.settings.ending
    }

    fn retune(&mut self, new: ClockSettings, context: &Context<'_>) {
        let old = std::mem::replace(&mut self.settings, new);
        let new = &self.settings;
        if (new.countdown, new.until) != (old.countdown, old.until) {
            self.timer = Timer::start(&context.wall, context.time);
        } else if let (Some(left), Some(length), None, None) =
            (old.held, new.countdown, new.held, new.until)
        {
            self.timer = Timer::start(&context.wall, context.time);
            self.timer.started -= length - left;
        }
    }

    /// A countdown goes on under other last words.
    fn follow(&mut self, old: Self, context: &Context<'_>) {
        let new = std::mem::replace(&mut self.settings, old.settings);
        self.timer = old.timer;
        self.retune(new, context);
    }

    fn restore(&mut self, _: Self, _: &Context<'_>) {}

    fn snapshot(&self, _: &Context<'_>) -> ClockSettings {
        self.settings.clone()
    }

    fn frame(&self, context: &Context<'_>) -> Option<ClockFrame> {
        (self.casting != Casting::InWax)
            .then(|| ClockFrame(self.glyphs(&self.reading(context), context)))
    }
}

impl LiveLayer for ClockLayer {
    fn sync(&mut self, context: &Context<'_>) {
        self.timer.sync(&context.wall);
    }

    fn tick(&mut self, _: &Context<'_>, _: &mut Couplings) {}

    /// It keeps the time even while motion is stopped.
    fn activity(&self, context: &Context<'_>) -> Activity {
        let Reading { progress, due, .. } = self.reading(context);
        if self.casting == Casting::InWax {
            return Activity { due, ..Activity::default() };
        }
        Activity { drifts: self.settings.wanders, settles: progress < 1.0, due, steps: false }
    }

    fn resize(&mut self, _: DVec2) {}

    fn hit_bounds(&self, _: &Context<'_>) -> HitBounds {
        HitBounds::Everywhere
    }

    fn cast_refusal(&self) -> Option<Refusal> {
        self.casting.refusal()
    }

    fn notices(&self) -> Vec<&str> {
        self.ending.iter().flat_map(|words| &words.notices).map(String::as_str).collect()
    }

    fn footprint(&self, context: &Context<'_>) -> Option<Area> {
        let area = self
            .ending(context)
            .map_or_else(|| self.area(&self.reading(context), context), |(_, area)| area);
        (self.casting != Casting::InWax).then_some(area)
    }

    fn grab(&mut self, pointer: &Pointer, context: &Context<'_>) -> bool {
        let Some(area) = self.footprint(context) else { return false };
        let wandered =
            if self.ending(context).is_some() { Vec2::ZERO } else { self.wander(context) };
        self.hold = Hold::new(area.centre - wandered * area.size.y / HEIGHT, pointer);
        area.holds(pointer.position.as_vec2())
    }

    fn drag(&mut self, pointer: &Pointer, _: &Context<'_>) {
        self.settings.position = Some(self.hold.position(pointer));
    }
}

/// Time does not come round again, so in a loop it stands still.
#[cfg(desktop)]
impl Looping<ClockLayer> for ClockFrame {
    fn loop_needs(_: &ClockLayer, _: &Context<'_>) -> LoopNeeds {
        LoopNeeds::default()
    }

    fn in_loop(layer: &ClockLayer, _: LoopFrames<'_, Self>, time: LoopTime<'_>) -> Self {
        Self(layer.glyphs(&Reading { progress: 1.0, ..layer.reading(time.context) }, time.context))
    }
}
