//! The `[shape]` table.

use super::{
    COORDINATE,
    node::{Node, Value, suggest},
    table::{Choice, Kind, Range, Setting, choices, settings},
};
use crate::{Result, color::Color};
use glam::DVec2;
use std::path::PathBuf;

/// The most shapes in a cycle.
pub const MAX_SHAPES: usize = 64;
/// The built-in shape that has no area, to grow out of or melt into.
pub const NOTHING: &str = "nothing";

macro_rules! built_in {
    ($($name:literal),+) => {
        &[$(($name, include_str!(concat!("../../assets/shapes/", $name, ".svg")))),+]
    };
}

/// The built-in shapes' names and drawings.
pub const BUILT_IN: &[(&str, &str)] =
    built_in!("circle", "heart", "star", "ghost", "flower", "moon", "bolt", "cat", "note", "ring");

settings! {
    /// Drawings that morph into each other, in the goo's field.
    struct Shape {
        /// The cycle of shapes. A ready distance field is `{ file = "a.png", range = 16 }`.
        files: Vec<Source> = BUILT_IN[1..].iter().map(|shape| Source::BuiltIn(shape.0)).collect(), 1.0..=MAX_SHAPES as f64;
        /// The place in `files`, from 0, at which the cycle starts.
        first: u32 = 0, 0.0..=(MAX_SHAPES - 1) as f64;
        /// The centre of the painted area.
        position: DVec2 = DVec2::ZERO, COORDINATE;
        /// The longer side of the painted area.
        size: f64 = 1.2, 0.01..=20.0;
        /// Pins the morph from the first shape to the second. Past 1 it overshoots.
        progress: Option<f64> = None, 0.0..=1.5;
        /// Seconds for which each shape stays.
        hold: f64 = 2.5, 0.0..=3600.0;
        /// Seconds that a morph takes.
        duration: f64 = 2.0, 0.05..=3600.0;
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
    Picture(PathBuf),
}

impl Setting for Timing {
    fn kind(&self) -> Kind {
        Wipe::Even.kind()
    }

    fn read(&mut self, node: &Node, range: &Range) -> Result<()> {
        let mut wipe = Wipe::Even;
        *self = match &node.value {
            Value::Text(path) if path.contains('.') => Self::Picture(node.existing_file(path)?),
            _ => wipe.read(node, range).map(|()| Self::Wipe(wipe))?,
        };
        Ok(())
    }

    fn write(&self) -> Option<toml::Value> {
        match self {
            Self::Wipe(wipe) => wipe.write(),
            Self::Picture(path) => path.write(),
        }
    }

    fn allowed(&self, range: &Range) -> String {
        format!("{}, or a PNG or JPEG file", Wipe::ALL[0].1.allowed(range))
    }
}

/// Where a shape comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    BuiltIn(&'static str),
    /// An SVG file or a silhouette.
    File(PathBuf),
    /// A ready distance field, and its range in texels.
    Field(PathBuf, f64),
}

settings! {
    /// How a scene names a ready distance field.
    struct ReadyField {
        /// The PNG file.
        file: Option<PathBuf> = None;
        /// The range that it was made with, in texels.
        range: Option<f64> = None, 0.5..=1024.0;
    }
}

fn built_in_names() -> impl Iterator<Item = &'static str> {
    BUILT_IN.iter().map(|shape| shape.0).chain([NOTHING])
}

impl Default for Source {
    fn default() -> Self {
        Self::BuiltIn(NOTHING)
    }
}

impl Setting for Source {
    fn read(&mut self, node: &Node, range: &Range) -> Result<()> {
        let Value::Text(text) = &node.value else {
            let mut ready = ReadyField::default();
            ready.read(node, range)?;
            let (file, range) = ready
                .file
                .zip(ready.range)
                .ok_or_else(|| node.error("a ready field needs a `file` and its `range`"))?;
            *self = Self::Field(file, range);
            return Ok(());
        };
        *self = match built_in_names().find(|name| name.eq_ignore_ascii_case(text.trim())) {
            Some(name) => Self::BuiltIn(name),
            None if text.contains(['.', '/']) => Self::File(node.existing_file(text)?),
            None => {
                return Err(node.error(format!(
                    "unknown shape {text:?}; {}",
                    suggest(text, built_in_names())
                )));
            }
        };
        Ok(())
    }

    fn write(&self) -> Option<toml::Value> {
        match self {
            Self::BuiltIn(name) => Some((*name).into()),
            Self::File(path) => path.write(),
            Self::Field(file, range) => {
                ReadyField { file: Some(file.clone()), range: Some(*range) }.write()
            }
        }
    }

    fn allowed(&self, _: &Range) -> String {
        let names: Vec<_> = built_in_names().map(|name| format!("`{name}`")).collect();
        format!("an SVG file, a PNG silhouette, or one of {}", names.join(", "))
    }
}
