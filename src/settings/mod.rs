//! How a setting is declared. Its name, default, range and help are written once, in
//! [`settings!`], and serve the file, `--set`, the panel and the reference page.

mod assign;
mod choice;
mod node;
mod setting;
mod table;
mod values;

pub use assign::assign;
pub use choice::Choice;
pub(crate) use choice::choices;
pub use node::{Node, Provenance, Value, suggest};
#[cfg(feature = "app")]
pub use setting::Optional;
pub use setting::{ColorList, Control, Field, Menu, Problem, Range, Setting, Sides, Table};
pub(crate) use table::settings;
pub use table::{read_table, write_table};

/// The range of a position or a velocity along each axis.
pub const COORDINATE: Range = -1000.0..=1000.0;
