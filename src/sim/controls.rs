//! What a layer offers to the panel and the bar, in its users' words.

use crate::{
    asset::AssetFile,
    color::Color,
    look::Look,
    settings::{Control, Field},
};
use glam::DVec2;

/// The few settings of a layer that people change. Its table of settings implements this.
pub trait Controls {
    /// The heading of its rows.
    fn title(&self) -> &'static str;

    /// The heading of its swatches and of the rows that go with those, if it has too many rows for one page.
    fn second_title(&self) -> Option<&'static str> {
        None
    }

    /// Its gestures, in a few words.
    fn hint(&self) -> &'static str;

    /// Its rows at the top of the panel, the most wanted first.
    fn basic_controls(&mut self, look: &Look) -> Vec<BasicControl<'_>>;

    /// Its own colours, if it does not take them from the look's palette.
    fn swatches(&mut self) -> Option<Swatches<'_>> {
        None
    }

    /// If it stands in a room: the rooms that there are, and the rows for the one that it is in.
    fn rooms(&mut self, _look: &Look) -> Option<Rooms<'_>> {
        None
    }

    /// Moves it to the one of those rooms that is numbered `index`.
    fn choose_room(&mut self, _index: usize) {}

    /// Makes a photograph its room, and says whether it can have one.
    fn take_photograph(&mut self, _file: &AssetFile) -> bool {
        false
    }

    /// If it is lettering, which the user colours and drags about: the colour and the place that they gave it.
    fn placing(&mut self) -> Option<(&mut Option<Color>, &mut Option<DVec2>)> {
        None
    }

    /// If it has a footprint in the picture: makes that `factor` times as large, as far as it can be.
    fn enlarge(&mut self, _factor: f64) {}

    /// If a close-up hides some of it: stands back, and says so.
    fn show_whole(&mut self) -> bool {
        false
    }

    /// If it can be cast in a lamp's wax: whether it is to be.
    fn casting(&mut self) -> Option<&mut bool> {
        None
    }

    /// If it is several things, of which those rows change one: those in a picture of `half_extent`.
    fn roster(&self, _half_extent: DVec2) -> Option<Roster> {
        None
    }

    /// Changes that roster.
    fn change_roster(&mut self, _change: RosterChange, _half_extent: DVec2) {}

    /// If the panel counts its bodies: what they are called, and the most that there can be.
    fn population(&self) -> Option<(&'static str, u32)> {
        None
    }

    /// Makes it start again with `count` of those.
    fn set_population(&mut self, _count: u32) {}

    /// A screensaver is about to show it, in which nothing should stay in one place for long.
    fn suit_screensaver(&mut self) {}

    /// The user has chosen a palette, which should now show.
    fn follow_palette(&mut self) {}

    /// Picks from its roster what is picked in `other`, which are settings of its own kind.
    fn take_selection_of(&mut self, _other: &Self)
    where
        Self: Sized,
    {
    }
}

/// One row of the panel.
pub struct BasicControl<'a> {
    pub label: &'static str,
    pub field: Field<'a>,
    /// What to show for a colour that is left out.
    pub usual_color: Color,
    /// How to say a number.
    pub unit: Unit,
    /// Whether it goes under its layer's [second title](Controls::second_title).
    pub is_second: bool,
    /// A name in its menu that would be refused.
    pub left_out: Option<&'static str>,
}

/// How a slider says its number.
#[derive(Clone, Copy)]
pub enum Unit {
    Percent,
    Degrees,
    /// One for each even part of its range.
    Words(&'static [&'static str]),
}

/// Multiplies the number in `field` by `factor`, within its range.
pub fn enlarge(field: Field<'_>, factor: f64) {
    if let Control::Number(size) = field.value.control() {
        *size =
            super::round_for_saving(*size * factor).clamp(*field.range.start(), *field.range.end());
    }
}

impl<'a> BasicControl<'a> {
    /// A row for `field`.
    pub fn new(label: &'static str, field: Field<'a>) -> Self {
        Self {
            label,
            field,
            usual_color: Color::default(),
            unit: Unit::Percent,
            is_second: false,
            left_out: None,
        }
    }

    /// It, said in these `words`.
    pub fn in_words(self, words: &'static [&'static str]) -> Self {
        Self { unit: Unit::Words(words), ..self }
    }
}

/// A layer's own colours, and the sets that one click gives them.
pub struct Swatches<'a> {
    pub current: Vec<&'a mut Color>,
    /// Each has a name, and a colour for each of `current`.
    pub choices: Vec<(&'static str, Vec<Color>)>,
}

/// The rooms that a layer can stand in.
pub struct Rooms<'a> {
    /// The built-in ones, which the user's photograph comes after. With none, no room would show.
    pub names: Vec<&'static str>,
    /// The number of the one that shows, if any does.
    pub chosen: Option<usize>,
    pub rows: Vec<BasicControl<'a>>,
}

/// The things of one layer that the panel changes one at a time.
pub struct Roster {
    /// What one is called, in lower case.
    pub noun: &'static str,
    pub count: usize,
    /// The most that there can be.
    pub most: usize,
    /// The one that the panel's rows change.
    pub picked: usize,
}

/// What the user can do to a [`Roster`].
#[derive(Clone, Copy, PartialEq)]
pub enum RosterChange {
    Pick(usize),
    /// Adds one at the end, and picks it. Its `id` is one that no other window will give to another.
    Add {
        id: u32,
    },
    /// Removes the picked one.
    Remove,
}
