//! How a scene names a drawing.

use super::text::Words;
use crate::{
    Result,
    asset::AssetFile,
    settings::{Control, Node, Problem, Range, Setting, Value, settings, suggest},
};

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

/// Where a drawing comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    BuiltIn(&'static str),
    /// An SVG file or a silhouette.
    File(AssetFile),
    /// A distance field that was made elsewhere.
    Field(ReadyField),
    Text(Words),
}

settings! {
    /// How a scene names a ready distance field.
    struct ReadyField checked by is_complete {
        /// The PNG file.
        file: AssetFile = AssetFile::default();
        /// The range that it was made with, in texels.
        range: f64 = 0.0, 0.5..=1024.0;
    }
}

fn is_complete(ready: &ReadyField) -> Result<(), Problem> {
    if ready.file.path.as_os_str().is_empty() || ready.range == 0.0 {
        return Err(Problem::new(
            "file",
            "a ready field needs a `file` and its `range`".to_owned(),
        ));
    }
    Ok(())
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
    fn control(&mut self) -> Control<'_> {
        match self {
            Self::Field(ready) => ready.control(),
            Self::Text(words) => words.control(),
            Self::BuiltIn(_) | Self::File(_) => Control::Text,
        }
    }

    fn visit_files(&mut self, visit: &mut dyn FnMut(&mut AssetFile)) {
        if let Self::File(file) | Self::Field(ReadyField { file, .. }) = self {
            visit(file);
        }
    }

    fn read(&mut self, node: &Node, range: &Range) -> Result<()> {
        if ["text", "font"].iter().any(|key| node.clone().take(key).is_some()) {
            let mut words = Words::default();
            words.read(node, range)?;
            *self = Self::Text(words);
            return Ok(());
        }
        let Value::Text(text) = &node.value else {
            let mut ready = ReadyField::default();
            ready.read(node, range)?;
            *self = Self::Field(ready);
            return Ok(());
        };
        *self = match built_in_names().find(|name| name.eq_ignore_ascii_case(text.trim())) {
            Some(name) => Self::BuiltIn(name),
            None if text.contains(['.', '/']) => Self::File(node.file(text)?),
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
            Self::File(file) => file.write(),
            Self::Field(ready) => ready.write(),
            Self::Text(words) => words.write(),
        }
    }

    fn allowed(&self, _: &Range) -> String {
        let names: Vec<_> = built_in_names().map(|name| format!("`{name}`")).collect();
        format!("an SVG file, a picture, `{{ text = \"Hello\" }}`, or one of {}", names.join(", "))
    }
}
