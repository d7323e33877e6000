//! The shape layer: which two drawings are showing, and how far the morph between them has come.
//! Like the goo, it is a closed form of time. docs/shapes.md has the method.

mod cast;
#[cfg(feature = "app")]
mod controls;
mod frame;
#[cfg(desktop)]
mod looping;
mod melt;
mod settings;
mod timing;

pub use frame::{ShapeFrame, TIMING_SIDE};
pub use melt::Melt;
pub use settings::ShapeSettings;

use super::goo::MIN_BLEND;
use crate::{
    Key, Result,
    drawing::{Drawing, paint::luminance},
    sim::{
        Activity, Context, Couplings, HitBounds, Layer, LiveLayer, Pointer, Reply, Setup,
        casting::{Casting, Refusal},
        lettering::{self, Hold},
        paint::Paint,
        round_for_saving,
        stage::{Area, GRAB_MARGIN},
    },
};
use frame::ShapeSide;
use glam::DVec2;
use settings::{Timing, Transition};
use std::sync::Arc;

/// The most of the picture's width or height that a fitted drawing takes.
const FITTED_SHARE: f32 = 0.84;
/// The largest factor by which fitting enlarges a drawing.
const MAX_STRETCH: f32 = 2.5;
/// A drawing and a background whose luminances are both below this are parted by a white rim.
const DARK: f32 = 0.13;
/// The width of that rim, in the world's units.
const RIM: f32 = 0.014;
/// `nothing` is eroded past its deepest point by this many units, and at the very end by this many
/// times the goo's blend as well, which is too far off to bulge the goo.
const EROSION_MARGIN: f32 = 0.01;
const EROSION_BLENDS: f32 = 1.25;

/// A drawing in the cycle.
#[derive(Clone, Debug)]
struct Entry {
    drawing: Arc<Drawing>,
    /// Its place in the cycle, which gives it its colour.
    place: usize,
}

impl Entry {
    /// The drawing whose size, field and paint it shows: `nothing` takes after the `other` end.
    fn visible<'a>(&'a self, other: &'a Self) -> &'a Drawing {
        if self.drawing.field.is_some() { &self.drawing } else { &other.drawing }
    }
}

/// A cycle of drawings. From `start` on, each morphs in and is held, and then the next.
#[derive(Clone, Debug)]
pub struct ShapeLayer {
    settings: ShapeSettings,
    /// One for each of `settings.files`, so at least one.
    drawings: Vec<Arc<Drawing>>,
    timing: Option<Arc<[f32]>>,
    /// When the first morph begins, in seconds of motion.
    start: f64,
    /// What the first morph goes from.
    from: Entry,
    /// The place of what the first morph goes to.
    to: usize,
    casting: Casting,
    hold: Hold,
}

/// Two drawings, and the seconds since the morph between them began.
struct Moment {
    from: Entry,
    to: Entry,
    age: f64,
}

impl ShapeLayer {
    fn entry(&self, place: usize) -> Entry {
        let place = place % self.drawings.len();
        Entry { drawing: self.drawings[place].clone(), place }
    }

    fn moment(&self, motion: f64) -> Moment {
        if self.settings.progress.is_some() {
            return Moment { from: self.entry(self.to), to: self.entry(self.to + 1), age: 0.0 };
        }
        let elapsed = motion - self.start;
        let period = self.settings.duration + self.settings.stay();
        let rounds = (elapsed / period) as usize;
        let from = if rounds == 0 { self.from.clone() } else { self.entry(self.to + rounds - 1) };
        Moment { from, to: self.entry(self.to + rounds), age: elapsed % period }
    }

    /// How far the transition has come: 0 at its first drawing and 1 at its second.
    fn progress(&self, moment: &Moment) -> f64 {
        let settings = &self.settings;
        let share = (moment.age / settings.duration).min(1.0);
        match settings.transition {
            Transition::Morph => settings.progress.unwrap_or_else(|| timing::ease(settings, share)),
            Transition::Melt => settings.progress.unwrap_or(share).min(1.0),
        }
    }

    /// The place in the cycle of the drawing that is showing or on its way.
    pub fn place(&self, motion: f64) -> usize {
        if self.settings.progress.is_some() { self.to } else { self.moment(motion).to.place }
    }

    /// The drawing that the picture looks most like.
    fn showing(&self, motion: f64) -> Entry {
        let moment = self.moment(motion);
        if self.progress(&moment) < 0.5 { moment.from } else { moment.to }
    }

    /// Where `drawing` stands while it makes way for a lamp.
    fn free_place(&self, drawing: &Drawing, context: &Context<'_>) -> Area {
        /// At the usual size it leaves some air in its room.
        const SHARE: f64 = 0.75;
        let size = SHARE * self.settings.size / ShapeSettings::USUAL_SIZE;
        let position = self.settings.own_position();
        lettering::place(drawing.extent, context.stage.drawing, size, position, context)
    }

    /// What the drawing that shows covers.
    fn area(&self, context: &Context<'_>) -> Area {
        let drawing = self.showing(context.motion).drawing;
        match self.settings.makes_way {
            true => self.free_place(&drawing, context),
            false => Area {
                centre: self.settings.position.as_vec2(),
                size: drawing.extent * self.size_of(&drawing, context),
            },
        }
    }

    /// The longer side of `drawing` in the picture.
    fn size_of(&self, drawing: &Drawing, context: &Context<'_>) -> f32 {
        if self.settings.makes_way {
            return self.free_place(drawing, context).size.max_element();
        }
        let size = self.settings.size as f32;
        let room =
            (2.0 * FITTED_SHARE * context.half_extent.as_vec2() / drawing.extent).min_element();
        let stretched = size * drawing.extent.min_element().recip().min(MAX_STRETCH);
        if self.settings.fit { stretched.min(room.max(size)) } else { size }
    }

    /// Starts a morph from `from` to the drawing at `place`; while stopped, that shows at once.
    fn morph(&mut self, from: Entry, place: usize, context: &Context<'_>) {
        self.from = from;
        self.to = place;
        self.start =
            context.motion - if context.is_running() { 0.0 } else { self.settings.duration };
    }

    /// Lets the drawing that it starts with form out of `drawing`.
    #[cfg(feature = "app")]
    pub fn morph_in(&mut self, drawing: Arc<Drawing>, context: &Context<'_>) {
        self.morph(Entry { drawing, place: 1 }, self.to, context);
    }

    /// The colours that take the place of the palette; often none.
    pub fn lent_colors(&self) -> &[crate::color::Color] {
        let first = &self.drawings[self.settings.first as usize % self.drawings.len()];
        let paint = first.paint.as_ref().filter(|_| self.settings.lends_colors);
        paint.map_or(&[], |paint| &paint.main_colors)
    }

    /// Whether it goes from drawing to drawing by itself.
    pub fn cycles(&self) -> bool {
        self.settings.progress.is_none() && self.drawings.len() > 1
    }

    /// Whether it will change from `motion` on.
    pub fn is_changing(&self, motion: f64) -> bool {
        self.settings.progress.is_none()
            && (self.drawings.len() > 1 || motion < self.start + self.settings.duration)
    }
}

/// The flat material shows a drawing exactly as it is, so it never has a rim.
fn rim_of(drawing: &Drawing, context: &Context<'_>) -> f32 {
    let [top, bottom] = context.look.background.ends();
    let is_dark = drawing.paint.as_ref().is_some_and(|paint| paint.edge_luminance < DARK);
    let is_lost = is_dark && luminance(top.midpoint(bottom).truncate()) < DARK;
    if is_lost && context.look.finish().is_some() { RIM } else { 0.0 }
}

impl Layer for ShapeLayer {
    type Settings = ShapeSettings;
    type Frame = ShapeFrame;

    async fn start(settings: ShapeSettings, setup: &mut Setup) -> Result<Self> {
        let mut drawings = Vec::new();
        for source in &settings.files {
            drawings.push(setup.assets.drawing(source, settings.own_colors).await?);
        }
        let file = if let Timing::Picture(file) = &settings.timing { Some(file) } else { None };
        let picture = setup.assets.picture(file, 2 * TIMING_SIDE as u32).await?;
        let place = settings.first as usize % drawings.len();
        Ok(Self {
            timing: timing::timing_map(&settings, picture.as_deref()),
            start: setup.motion - settings.duration,
            from: Entry { drawing: drawings[place].clone(), place },
            to: place,
            casting: Casting::default(),
            hold: Hold::default(),
            drawings,
            settings,
        })
    }

    fn settings(&self) -> &ShapeSettings {
        &self.settings
    }

    fn restarts(&self, new: &ShapeSettings, _: bool) -> bool {
        let old = &self.settings;
        old.files != new.files
            || old.timing != new.timing
            || old.timing_angle != new.timing_angle
            || old.first != new.first
            || old.own_colors != new.own_colors
    }

    fn retune(&mut self, new: ShapeSettings, context: &Context<'_>) {
        let ShapeSettings { duration, progress, .. } = self.settings;
        let hold = self.settings.stay();
        if progress.is_none() && (hold != new.stay() || duration != new.duration) {
            // It carries on from the same share of the same morph or hold, at the new pace.
            let Moment { from, to, age } = self.moment(context.motion);
            let held = if age > duration { (age - duration) / hold } else { 0.0 };
            self.from = from;
            self.to = to.place;
            self.start =
                context.motion - (age / duration).min(1.0) * new.duration - held * new.stay();
        }
        self.settings = new;
    }

    /// A drawing that has been added to the cycle, to be shown first, is morphed to.
    fn follow(&mut self, old: Self, context: &Context<'_>) {
        let kept = self.settings.files.split_last().map(|(_, kept)| kept);
        if kept == Some(&old.settings.files) && self.to == old.drawings.len() {
            self.morph(old.showing(context.motion), self.to, context);
        }
    }

    fn restore(&mut self, _: Self, _: &Context<'_>) {}

    fn snapshot(&self, context: &Context<'_>) -> ShapeSettings {
        ShapeSettings { first: self.place(context.motion) as u32, ..self.settings.clone() }
    }

    fn frame(&self, context: &Context<'_>) -> Option<ShapeFrame> {
        if self.casting == Casting::InWax {
            return None;
        }
        let settings = &self.settings;
        let mut moment = self.moment(context.motion);
        if settings.cast && settings.progress.is_none() {
            // The one before may have been in the wax, so this cannot form out of it.
            moment.from = moment.to.clone();
        }
        let progress = self.progress(&moment) as f32;
        let Moment { from, to, .. } = &moment;

        let ends = [from.visible(to), to.visible(from)];
        let between = |[start, end]: [f32; 2]| start + (end - start) * progress.clamp(0.0, 1.0);
        let sizes = ends.map(|drawing| self.size_of(drawing, context) * context.pulse.throb());
        let rim =
            if settings.flat { 0.0 } else { between(ends.map(|drawing| rim_of(drawing, context))) };

        let melts = settings.transition == Transition::Melt
            && (progress > 0.0 && progress < 1.0)
            && !Arc::ptr_eq(&from.drawing, &to.drawing);
        let centre = self.area(context).centre;
        let room_below = context.half_extent.y as f32 + centre.y;
        let melt = melts
            .then(|| Melt::new([&from.drawing, &to.drawing], sizes, room_below, rim, progress));
        let size = melt.map_or(between(sizes), |melt| melt.size());

        let blend = (context.goo_blend as f32).max(MIN_BLEND);
        let halo = context.look.halo() as f32;
        let side = |own: &Entry, other: &Entry, weight: f32| {
            let visible = own.visible(other);
            let erosion = if own.drawing.field.is_some() {
                0.0
            } else {
                // `nothing` is the other shape eaten away.
                let clear_of_goo = EROSION_BLENDS * blend * weight.max(0.0).powi(4);
                visible.depth * size + EROSION_MARGIN + rim + halo + clear_of_goo
            };
            let plain = settings.color.map_or(Paint::Palette(own.place), Paint::Own);
            Some(ShapeSide {
                field: visible.field.clone()?,
                erosion,
                paint: visible.paint.clone(),
                color: context.colors().linear(plain),
            })
        };
        Some(ShapeFrame {
            sides: [side(from, to, 1.0 - progress)?, side(to, from, progress)?],
            centre,
            is_flat: settings.flat,
            size,
            progress,
            timing: self.timing.clone(),
            spread: if self.timing.is_some() { settings.timing_spread as f32 } else { 0.0 },
            blend,
            own_colors: settings.own_colors || ends.iter().any(|drawing| drawing.paint.is_some()),
            rim,
            melt,
        })
    }
}

impl LiveLayer for ShapeLayer {
    fn sync(&mut self, _: &Context<'_>) {}

    fn tick(&mut self, _: &Context<'_>, _: &mut Couplings) {}

    fn activity(&self, context: &Context<'_>) -> Activity {
        Activity {
            drifts: self.casting != Casting::InWax && self.is_changing(context.motion),
            ..Activity::default()
        }
    }

    fn hit_bounds(&self, _: &Context<'_>) -> HitBounds {
        HitBounds::Everywhere
    }

    fn resize(&mut self, _: DVec2) {}

    fn notices(&self) -> Vec<&str> {
        self.drawings.iter().flat_map(|drawing| &drawing.notices).map(String::as_str).collect()
    }

    fn cast_refusal(&self) -> Option<Refusal> {
        self.casting.refusal()
    }

    fn footprint(&self, context: &Context<'_>) -> Option<Area> {
        (self.casting != Casting::InWax).then(|| self.area(context))
    }

    /// A logo is held anywhere in its box. Any other shape is held by its goo, so that more can be made in its gaps.
    fn grab(&mut self, pointer: &Pointer, context: &Context<'_>) -> bool {
        let point = pointer.position.as_vec2();
        let area = self.area(context);
        self.hold = Hold::new(area.centre, pointer);
        let is_logo = self.settings.own_colors || self.settings.flat;
        area.grown(GRAB_MARGIN).holds(point)
            && self
                .frame(context)
                .is_some_and(|frame| is_logo || frame.distance(point) < GRAB_MARGIN)
    }

    fn drag(&mut self, pointer: &Pointer, context: &Context<'_>) {
        let reach = context.half_extent.map(round_for_saving);
        self.settings.position = self.hold.position(pointer).clamp(-reach, reach);
    }

    fn key(&mut self, key: Key, context: &Context<'_>) -> Reply {
        let count = self.drawings.len();
        let steps = match key {
            Key::Left => count - 1,
            Key::Right => 1,
            _ => return Reply::Ignored,
        };
        let place = (self.place(context.motion) + steps) % count;
        self.morph(self.showing(context.motion), place, context);
        Reply::Done
    }
}
