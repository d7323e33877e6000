//! The `[shape]` table.

use crate::{
    Error, Result,
    asset::AssetFile,
    color::Color,
    drawing::{BUILT_IN, Source},
    settings::{COORDINATE, Control, Menu, Node, Range, Setting, Sides, Value, choices, settings},
};
use glam::DVec2;

/// The most shapes in a cycle.
const MAX_SHAPES: usize = 64;
settings! {
    /// Drawings that morph into each other, in the goo's field.
    struct ShapeSettings merged by merge_drawings {
        /// The cycle of shapes. A ready distance field is `{ file = "a.png", range = 16 }`. Text may name a `font`.
        files: Vec<Source> = BUILT_IN[1..].iter().map(|shape| Source::BuiltIn(shape.0)).collect(), 1.0..=MAX_SHAPES as f64;
        /// The place in `files`, from 0, at which the cycle starts.
        first: u32 = 0, 0.0..=(MAX_SHAPES - 1) as f64;
        /// The centre of the painted area. Dragging it sets this.
        position: DVec2 = DVec2::ZERO, COORDINATE;
        /// The longer side of the painted area.
        size: f64 = ShapeSettings::USUAL_SIZE, ShapeSettings::LEAST_SIZE..=20.0;
        /// Enlarges a wide or tall drawing by up to 2.5 times, as far as the picture has room.
        fit: bool = false;
        /// Is sized for a room in which it hides no lamp, which a `size` of 1.2 fills. It stands there while `position` is 0, 0.
        makes_way: bool = false;
        /// Lies in front of the scene in its exact colours, with no light, and joins no goo.
        flat: bool = false;
        /// Files keep their own colours, and goo never covers a shape.
        own_colors: bool = false;
        /// With `own_colors`, the main colours of the drawing at `first` take the place of the palette.
        lends_colors: bool = false;
        /// Pins the morph from the first shape to the second. Past 1 it overshoots.
        progress: Option<f64> = None, 0.0..=1.5;
        /// Seconds for which each shape stays.
        hold: f64 = 2.5, 0.0..=3600.0;
        /// Seconds that a morph takes.
        duration: f64 = 2.0, 0.05..=3600.0;
        /// How one shape becomes the next. `melt` takes no easing, overshoot or timing map.
        transition: Transition = Transition::Morph;
        /// How a morph gathers and loses speed.
        easing: Easing = Easing::Smooth;
        /// How far past 1 a morph swings before it settles.
        overshoot: f64 = 0.0, 0.0..=0.5;
        /// Which parts go first. In a picture, the dark ones.
        timing: Timing = Timing::Wipe(Wipe::Even);
        /// Turns the timing map anticlockwise, in degrees. Unturned, `linear` runs left to right.
        timing_angle: f64 = 0.0, -360.0..=360.0;
        /// How long the last parts wait, as a multiple of the time that one part takes.
        timing_spread: f64 = 1.0, 0.0..=10.0;
        /// Left out, each shape takes the next colour of the palette.
        color: Option<Color> = None;
        /// Whether they are made of a 3D lamp's wax, inside its glass. Each then stays for at least 12 seconds.
        cast: bool = false;
    }
}

/// Adds and removes single drawings, so that two who each add one both have theirs.
fn merge_drawings(
    merged: &mut ShapeSettings,
    Sides { own, before, after }: Sides<'_, ShapeSettings>,
) {
    if own.files == before.files || before.files == after.files {
        return;
    }
    let stays = |file: &&Source| after.files.contains(file) || !before.files.contains(file);
    let is_new = |file: &&Source| !before.files.contains(file) && !own.files.contains(file);
    let added = after.files.iter().filter(is_new);
    let files: Vec<_> = own.files.iter().filter(stays).chain(added).cloned().collect();
    if (1..=MAX_SHAPES).contains(&files.len()) {
        let first = after.files.get(after.first as usize);
        merged.first = files.iter().position(|file| Some(file) == first).unwrap_or(0) as u32;
        merged.files = files;
    }
}

impl ShapeSettings {
    /// At this `size`, a drawing that is cast takes all the room that its lamp has.
    pub(super) const USUAL_SIZE: f64 = 1.2;
    const LEAST_SIZE: f64 = 0.01;

    /// Where the user has put it, unless it is left to find its own place.
    pub fn own_position(&self) -> Option<DVec2> {
        Some(self.position).filter(|position| !self.makes_way || *position != DVec2::ZERO)
    }

    /// The seconds for which each shape stays. Wax needs time to rise and take shape.
    pub(super) fn stay(&self) -> f64 {
        const LEAST_IN_WAX: f64 = 12.0;
        if self.cast { self.hold.max(LEAST_IN_WAX) } else { self.hold }
    }

    /// Takes the drawing at `place` out of the cycle, unless that is the only one. Says whether it did.
    #[cfg(feature = "app")]
    pub fn remove(&mut self, place: usize) -> bool {
        let has_others = self.files.len() > 1;
        if has_others {
            self.files.remove(place % self.files.len());
            self.first = (place % self.files.len()) as u32;
        }
        has_others
    }

    /// Adds a drawing to the end of the cycle, to be shown first, whole and in its own colours.
    pub fn add(&mut self, source: Source) -> Result<()> {
        if self.files.len() == MAX_SHAPES {
            return Err(Error::Input(format!(
                "the cycle holds at most {MAX_SHAPES} shapes; undo some, or reset the scene"
            )));
        }
        (self.first, self.progress) = (self.files.len() as u32, None);
        (self.own_colors, self.fit, self.transition) = (true, true, Transition::Melt);
        self.lends_colors = true;
        self.files.push(source);
        Ok(())
    }
}

choices! {
    /// How one shape becomes the next.
    enum Transition {
        /// Each point's distance goes from one to the other.
        Morph = "morph",
        /// It sags and drips into a puddle, from which the next rises.
        Melt = "melt",
    }
}

choices! {
    /// How a morph gathers and loses speed.
    enum Easing {
        Smooth = "smooth",
        Linear = "linear",
        Snap = "snap",
    }
}

choices! {
    /// A built-in timing map.
    enum Wipe {
        Even = "none",
        Linear = "linear",
        Radial = "radial",
        Conical = "conical",
        Noise = "noise",
    }
}

/// Where a timing map comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Timing {
    Wipe(Wipe),
    Picture(AssetFile),
}

impl Setting for Timing {
    fn control(&mut self) -> Control<'_> {
        Control::Menu(self)
    }

    fn visit_files(&mut self, visit: &mut dyn FnMut(&mut AssetFile)) {
        if let Self::Picture(file) = self {
            visit(file);
        }
    }

    fn read(&mut self, node: &Node, range: &Range) -> Result<()> {
        let mut wipe = Wipe::Even;
        *self = match &node.value {
            Value::Text(path) if path.contains('.') => Self::Picture(node.file(path)?),
            _ => wipe.read(node, range).map(|()| Self::Wipe(wipe))?,
        };
        Ok(())
    }

    fn write(&self) -> Option<toml::Value> {
        match self {
            Self::Wipe(wipe) => wipe.write(),
            Self::Picture(file) => file.write(),
        }
    }

    fn allowed(&self, range: &Range) -> String {
        format!("{}, or a picture's file", Wipe::Even.allowed(range))
    }
}

impl Menu for Timing {
    fn names(&self) -> Vec<&'static str> {
        Wipe::Even.names()
    }

    fn chosen(&self) -> Option<usize> {
        if let Self::Wipe(wipe) = self { wipe.chosen() } else { None }
    }

    #[cfg(feature = "app")]
    fn choose(&mut self, index: usize) {
        let mut wipe = Wipe::Even;
        wipe.choose(index);
        *self = Self::Wipe(wipe);
    }
}
