//! What every kind of setting can do.

use super::node::Node;
use crate::{Result, asset::AssetFile, color::Color};

/// The values that a number may take, or the lengths that a list may have.
pub type Range = std::ops::RangeInclusive<f64>;

/// A type that a scene file can hold.
pub trait Setting: 'static {
    /// Replaces `self` with what `node` says.
    fn read(&mut self, node: &Node, range: &Range) -> Result<()>;

    /// The value as TOML; `None` leaves its key out.
    fn write(&self) -> Option<toml::Value>;

    /// What may be written here, in words.
    fn allowed(&self, range: &Range) -> String;

    /// The value itself, to be changed in place.
    fn control(&mut self) -> Control<'_> {
        Control::Text
    }

    /// Applies the rules that span several keys, here and in all that it holds.
    fn check(&self) -> Result<(), Problem> {
        Ok(())
    }

    /// Calls `visit` with each file that it holds.
    fn visit_files(&mut self, _visit: &mut dyn FnMut(&mut AssetFile)) {}

    /// Takes each value that differs between `before` and `after`, and keeps its others.
    fn merge(&mut self, before: &Self, after: &Self)
    where
        Self: Clone + PartialEq,
    {
        if before != after {
            self.clone_from(after);
        }
    }

    /// The table of defaults behind this setting, if it is a table or a list of them.
    #[cfg(desktop)]
    fn blank_table(&self) -> Option<Box<dyn Table>> {
        None
    }
}

/// What [`Setting::merge`] is given.
pub struct Sides<'a, T> {
    /// What is there.
    pub own: &'a T,
    /// What the change was made to.
    pub before: &'a T,
    /// What it made of that.
    pub after: &'a T,
}

/// A setting by its type: what the panel and `--set` reach through.
#[cfg_attr(not(feature = "app"), expect(dead_code, reason = "only the panel uses all of it"))]
pub enum Control<'a> {
    Number(&'a mut f64),
    Count(&'a mut u32),
    /// A whole number that names something, such as a seed.
    Id(&'a mut u64),
    Flag(&'a mut bool),
    Vector(&'a mut [f64]),
    Counts(&'a mut [u32]),
    Color(&'a mut Color),
    Menu(&'a mut dyn Menu),
    Colors(&'a mut dyn ColorList),
    Table(&'a mut dyn Table),
    Optional(&'a mut dyn Optional),
    List(&'a mut dyn List),
    /// Anything that can only be typed.
    Text,
}

impl Control<'_> {
    /// Whether it is a table, or would be one if it were on.
    pub fn is_table(&self) -> bool {
        match self {
            Self::Optional(optional) => optional.blank().control().is_table(),
            other => matches!(other, Self::Table(_)),
        }
    }
}

/// A setting that has named values.
pub trait Menu {
    /// The names of its values.
    fn names(&self) -> Vec<&'static str>;
    /// The index of its value's name, if the value has one.
    fn chosen(&self) -> Option<usize>;
    /// Takes the value that is named at `index`.
    #[cfg(feature = "app")]
    fn choose(&mut self, index: usize);
}

/// A setting that is a name or a few colours.
pub trait ColorList: Menu {
    /// Its colours now.
    fn to_list(&self) -> Vec<Color>;
    /// Becomes these colours.
    fn set_list(&mut self, colors: Vec<Color>);
    /// The most colours that the panel offers.
    #[cfg(feature = "app")]
    fn most(&self) -> usize;
}

/// A key that may be left out.
pub trait Optional {
    /// Its value, unless it is left out.
    fn value(&mut self) -> Option<&mut dyn Setting>;
    /// Its value, which becomes the default if there was none.
    fn switch_on(&mut self) -> &mut dyn Setting;
    /// Leaves it out.
    #[cfg(feature = "app")]
    fn switch_off(&mut self);
    /// The default value.
    fn blank(&self) -> Box<dyn Setting>;
}

/// A list of settings.
pub trait List {
    /// Its items.
    fn items(&mut self) -> Vec<&mut dyn Setting>;
}

/// A struct of settings.
pub trait Table {
    /// Its keys, in the order in which they are written.
    fn fields(&mut self) -> Vec<Field<'_>>;
}

/// One key of a table.
pub struct Field<'a> {
    pub name: &'static str,
    #[cfg(feature = "app")]
    pub help: &'static str,
    pub range: Range,
    pub value: &'a mut dyn Setting,
}

impl Field<'_> {
    /// A key with this one's name, help and range, for another `value`.
    #[cfg(feature = "app")]
    pub fn holding<'a>(&self, value: &'a mut dyn Setting) -> Field<'a> {
        Field { name: self.name, help: self.help, range: self.range.clone(), value }
    }
}

/// Why some keys do not go together.
#[derive(Debug)]
pub struct Problem {
    /// The key to blame, from the table that was checked.
    pub key: String,
    pub message: String,
}

impl Problem {
    /// Blames `key`.
    pub fn new(key: &str, message: String) -> Self {
        Self { key: key.to_owned(), message }
    }

    /// This problem, seen from the table in which its own is called `name`.
    pub fn within(self, name: &str) -> Self {
        Self { key: format!("{name}.{}", self.key), ..self }
    }
}
