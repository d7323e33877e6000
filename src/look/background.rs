//! What is behind everything.

use crate::{
    Result,
    asset::AssetFile,
    color::Color,
    settings::{ColorList, Control, Menu, Node, Range, Setting, Value},
};
use glam::Vec4;

/// What is behind everything.
#[derive(Clone, Debug, PartialEq)]
pub enum Background {
    Color(Color),
    /// From the top to the bottom.
    Gradient(Color, Color),
    Transparent,
    Picture(AssetFile),
}

impl Background {
    /// Its colours at the top and the bottom, premultiplied. A picture counts as transparent.
    pub fn ends(&self) -> [Vec4; 2] {
        match self {
            Self::Color(color) => [color.linear().extend(1.0); 2],
            Self::Gradient(top, bottom) => [top, bottom].map(|end| end.linear().extend(1.0)),
            Self::Transparent | Self::Picture(_) => [Vec4::ZERO; 2],
        }
    }
}

impl Setting for Background {
    fn control(&mut self) -> Control<'_> {
        Control::Colors(self)
    }

    fn visit_files(&mut self, visit: &mut dyn FnMut(&mut AssetFile)) {
        if let Self::Picture(file) = self {
            visit(file);
        }
    }

    fn read(&mut self, node: &Node, range: &Range) -> Result<()> {
        let color = |node| {
            let mut color = Color::default();
            color.read(node, range).map(|()| color)
        };
        let names_file =
            |text: &str| text.contains('.') || (!text.starts_with('#') && node.file(text).is_ok());
        *self = match &node.value {
            Value::List(ends) if ends.len() == 1 => Self::Color(color(&ends[0])?),
            Value::List(ends) if ends.len() == 2 => {
                Self::Gradient(color(&ends[0])?, color(&ends[1])?)
            }
            Value::Text(text) if text.trim().eq_ignore_ascii_case("transparent") => {
                Self::Transparent
            }
            Value::Text(text) if names_file(text) => Self::Picture(node.file(text)?),
            Value::Text(text) if text.trim().starts_with('#') => Self::Color(color(node)?),
            _ => return Err(node.expected(self.allowed(range))),
        };
        Ok(())
    }

    fn write(&self) -> Option<toml::Value> {
        match self {
            Self::Color(color) => color.write(),
            Self::Gradient(top, bottom) => vec![*top, *bottom].write(),
            Self::Transparent => Some("transparent".into()),
            Self::Picture(file) => file.write(),
        }
    }

    fn allowed(&self, _: &Range) -> String {
        r##"a colour, `["#top", "#bottom"]`, `"transparent"`, or a picture's file"##.to_owned()
    }
}

impl Menu for Background {
    fn names(&self) -> Vec<&'static str> {
        vec!["transparent"]
    }

    fn chosen(&self) -> Option<usize> {
        (*self == Self::Transparent).then_some(0)
    }

    #[cfg(feature = "app")]
    fn choose(&mut self, _: usize) {
        *self = Self::Transparent;
    }
}

impl ColorList for Background {
    fn to_list(&self) -> Vec<Color> {
        match *self {
            Self::Color(color) => vec![color],
            Self::Gradient(top, bottom) => vec![top, bottom],
            Self::Transparent | Self::Picture(_) => Vec::new(),
        }
    }

    fn set_list(&mut self, colors: Vec<Color>) {
        *self = match colors[..] {
            [] => Self::Transparent,
            [color] => Self::Color(color),
            [top, .., bottom] => Self::Gradient(top, bottom),
        };
    }

    #[cfg(feature = "app")]
    fn most(&self) -> usize {
        2
    }
}
