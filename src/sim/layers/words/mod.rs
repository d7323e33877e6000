//! The words layer: some text in front of the scene.

mod cast;

#[cfg(desktop)]
use crate::sim::looping::{LoopFrames, LoopNeeds, LoopTime, Looping};
use crate::{
    Result,
    color::Color,
    drawing::{Drawing, Source, text::Words},
    settings::{COORDINATE, Problem, Setting, settings},
    sim::{
        Activity, Context, Couplings, HitBounds, Layer, LiveLayer, Pointer, Setup,
        casting::{Casting, Refusal},
        lettering::{self, Glyph, Hold},
        stage::Area,
    },
};
#[cfg(feature = "app")]
use crate::{
    look::Look,
    sim::{
        controls::{BasicControl, Controls, enlarge},
        lettering::CREAM,
    },
};
use glam::DVec2;
use std::sync::Arc;

/// The seconds that old words take to melt into new ones.
const MELT_SECONDS: f64 = 1.6;

settings! {
    /// Words that lie in front of the scene, and so always read.
    struct WordsSettings checked by is_drawable {
        /// What to write, in up to 400 letters. Long lines wrap.
        text: String = "Hello".to_owned();
        /// A font family of the system's. Left out, a built-in rounded one.
        font: Option<String> = None;
        /// Left out, one that stands out from the background.
        color: Option<Color> = None;
        /// Their centre. Left out, a place that suits the scene. Dragging them sets it.
        position: Option<DVec2> = None, COORDINATE;
        /// As a multiple of the size that suits that place.
        size: f64 = 1.0, 0.2..=3.0;
        /// Whether they are made of a 3D lamp's wax, inside its glass.
        cast: bool = false;
    }
}

impl WordsSettings {
    fn words(&self) -> Words {
        Words { text: self.text.clone(), font: self.font.clone() }
    }
}

fn is_drawable(settings: &WordsSettings) -> Result<(), Problem> {
    settings.words().check()
}

/// The words, ready to draw.
#[derive(Clone, Debug)]
pub struct WordsFrame(pub Glyph);

/// The words.
#[derive(Clone, Debug)]
pub struct WordsLayer {
    settings: WordsSettings,
    drawing: Arc<Drawing>,
    /// What they have replaced, and the world's time of that.
    before: Option<(Arc<Drawing>, f64)>,
    hold: Hold,
    casting: Casting,
    /// How they were last laid out in wax.
    pages: Option<cast::Pages>,
}

impl WordsLayer {
    /// Lets them form out of `drawing`.
    pub fn melt_from(&mut self, drawing: Arc<Drawing>, context: &Context<'_>) {
        self.before = Some((drawing, context.time));
    }

    fn area_of(&self, drawing: &Drawing, context: &Context<'_>) -> Area {
        let WordsSettings { size, position, .. } = self.settings;
        lettering::place(drawing.extent, context.stage.words, size, position, context)
    }

    /// What they are melting out of, and how far that has come.
    fn melt(&self, context: &Context<'_>) -> Option<(&Drawing, f32)> {
        let (before, since) = self.before.as_ref()?;
        let progress = (context.time - since) / MELT_SECONDS;
        (progress < 1.0).then_some((before, progress as f32))
    }
}

impl Layer for WordsLayer {
    type Settings = WordsSettings;
    type Frame = WordsFrame;

    async fn start(settings: WordsSettings, setup: &mut Setup) -> Result<Self> {
        let drawing = setup.assets.drawing(&Source::Text(settings.words().wrapped()), true).await?;
        Ok(Self {
            settings,
            drawing,
            before: None,
            hold: Hold::default(),
            casting: Casting::default(),
            pages: None,
        })
    }

    fn settings(&self) -> &WordsSettings {
        &self.settings
    }

    fn restarts(&self, new: &WordsSettings, _: bool) -> bool {
        self.settings.words() != new.words()
    }

    fn retune(&mut self, new: WordsSettings, _: &Context<'_>) {
        self.settings = new;
    }

    fn follow(&mut self, old: Self, context: &Context<'_>) {
        self.melt_from(old.drawing, context);
    }

    fn restore(&mut self, _: Self, _: &Context<'_>) {}

    fn snapshot(&self, _: &Context<'_>) -> WordsSettings {
        self.settings.clone()
    }

    fn frame(&self, context: &Context<'_>) -> Option<WordsFrame> {
        if self.casting == Casting::InWax {
            return None;
        }
        let (before, progress) = self.melt(context).unwrap_or((&self.drawing, 1.0));
        let [old, new] = [before, &self.drawing].map(|drawing| self.area_of(drawing, context));
        let size = old.size.lerp(new.size, progress).max_element() * context.pulse.throb();
        let color = lettering::color(self.settings.color, context);
        let centre = old.centre.lerp(new.centre, progress);
        Glyph::melting([before, &self.drawing], centre, size, color, progress).map(WordsFrame)
    }
}

impl LiveLayer for WordsLayer {
    fn sync(&mut self, _: &Context<'_>) {}

    fn tick(&mut self, _: &Context<'_>, _: &mut Couplings) {}

    fn activity(&self, context: &Context<'_>) -> Activity {
        Activity { settles: self.melt(context).is_some(), ..Activity::default() }
    }

    fn resize(&mut self, _: DVec2) {}

    fn hit_bounds(&self, _: &Context<'_>) -> HitBounds {
        HitBounds::Everywhere
    }

    fn footprint(&self, context: &Context<'_>) -> Option<Area> {
        (self.casting != Casting::InWax).then(|| self.area_of(&self.drawing, context))
    }

    fn notices(&self) -> Vec<&str> {
        self.drawing.notices.iter().map(String::as_str).collect()
    }

    fn cast_refusal(&self) -> Option<Refusal> {
        self.casting.refusal()
    }

    fn grab(&mut self, pointer: &Pointer, context: &Context<'_>) -> bool {
        let area = self.area_of(&self.drawing, context);
        self.hold = Hold::new(area.centre, pointer);
        self.casting != Casting::InWax && area.holds(pointer.position.as_vec2())
    }

    fn drag(&mut self, pointer: &Pointer, _: &Context<'_>) {
        self.settings.position = Some(self.hold.position(pointer));
    }
}

#[cfg(feature = "app")]
impl Controls for WordsSettings {
    fn title(&self) -> &'static str {
        "Words"
    }

    fn hint(&self) -> &'static str {
        if self.cast { "poke a letter" } else { "drag the words" }
    }

    fn basic_controls(&mut self, _: &Look) -> Vec<BasicControl<'_>> {
        let fields = self.typed_fields();
        vec![
            BasicControl { usual_color: CREAM, ..BasicControl::new("Colour", fields.color) },
            BasicControl::new("Size", fields.size),
        ]
    }

    fn enlarge(&mut self, factor: f64) {
        enlarge(self.typed_fields().size, factor);
    }

    fn casting(&mut self) -> Option<&mut bool> {
        Some(&mut self.cast)
    }

    fn placing(&mut self) -> Option<(&mut Option<Color>, &mut Option<glam::DVec2>)> {
        Some((&mut self.color, &mut self.position))
    }
}

/// They stand still, unless they come a line at a time.
#[cfg(desktop)]
impl Looping<WordsLayer> for WordsFrame {
    fn loop_needs(layer: &WordsLayer, context: &Context<'_>) -> LoopNeeds {
        let pages = layer
            .pages
            .as_ref()
            .filter(|_| layer.casting == Casting::InWax && context.is_running());
        LoopNeeds {
            period: pages.and_then(cast::Pages::period).map(|motion| motion / context.motion_rate),
            ..LoopNeeds::default()
        }
    }

    fn in_loop(_: &WordsLayer, frames: LoopFrames<'_, Self>, _: LoopTime<'_>) -> Self {
        frames.start.clone()
    }
}
