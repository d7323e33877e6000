//! Words, in any script. A typesetter shapes them, orders them and says where lines may break: parley on
//! a desktop, and the browser's own on the page. Lengths are in ems unless they say otherwise.

mod lines;
mod print;
#[cfg(test)]
mod tests;
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "native.rs")]
pub mod typesetter;

pub use lines::Line;
pub use print::{Print, Strip};

use crate::{
    Result,
    settings::{Control, Node, Problem, Range, Setting, Value, settings},
};

/// The built-in font's family.
pub const BUILT_IN_FAMILY: &str = "Quicksand";
/// The built-in font's file. assets/fonts/OFL.txt has its licence.
pub static BUILT_IN_FONT: &[u8] = include_bytes!("../../../assets/fonts/Quicksand-Bold.ttf");
/// The family of [`SECOND_FONT`].
const SECOND_FAMILY: &str = "Comfortaa";
/// The font for the Cyrillic and Greek letters that it lacks, under the same licence.
pub static SECOND_FONT: &[u8] = include_bytes!("../../../assets/fonts/Comfortaa-Bold.ttf");
/// From one line's baseline to the next.
pub const LINE_PITCH: f32 = 1.2;
/// The room that is added between plain Latin letters. It would part the letters of a joined script.
const SPACING: f32 = 0.03;
const MAX_LETTERS: usize = 400;

settings! {
    /// How a scene names some text.
    struct Words checked by is_drawable {
        /// What to write. It may have several lines.
        text: String = String::new();
        /// A font family of the system's. Left out, a built-in rounded one.
        font: Option<String> = None;
    }
}

fn is_drawable(words: &Words) -> Result<(), Problem> {
    let problem = match words.text.trim().chars().count() {
        0 => "the text is empty; write something".to_owned(),
        1..=MAX_LETTERS => return Ok(()),
        count => {
            format!("the text has {count} letters, past the limit of {MAX_LETTERS}; shorten it")
        }
    };
    Err(Problem::new("text", problem))
}

impl Words {
    /// `text` in the built-in font.
    pub fn new(text: &str) -> Result<Self> {
        let words = Self { text: text.to_owned(), font: None };
        is_drawable(&words).map_err(|problem| crate::Error::Input(problem.message))?;
        Ok(words)
    }

    /// Its lines, without the letters that no font has, and those letters.
    fn printable(&self) -> (Vec<String>, Vec<char>) {
        let plain = |line: &str| line.replace(char::is_control, " ");
        let lines: Vec<String> = self.text.trim().lines().map(plain).collect();
        let lacking = typesetter::lacking(&lines.join(" "), self.font.as_deref());
        (
            lines.iter().map(|line| line.replace(&lacking[..], "").trim().to_owned()).collect(),
            lacking,
        )
    }

    /// What will not be drawn as it was asked for.
    pub fn notices(&self) -> Vec<String> {
        let unknown = self.font.iter().filter(|font| !typesetter::has_family(font));
        let unknown = unknown.map(|font| {
            format!("there is no font called {font:?} here, so {BUILT_IN_FAMILY} is used")
        });
        let lacking =
            self.printable().1.into_iter().map(|letter| format!("U+{:04X}", u32::from(letter)));
        let lacking = lacking.reduce(|list, letter| format!("{list}, {letter}"));
        unknown
            .chain(
                lacking
                    .map(|list| format!("no font has these letters, so they are left out: {list}")),
            )
            .collect()
    }
}

/// The room that is added between the letters of `text`.
fn spacing_of(text: &str) -> f32 {
    if text.is_ascii() { SPACING } else { 0.0 }
}

impl Setting for String {
    fn control(&mut self) -> Control<'_> {
        Control::Text
    }

    fn read(&mut self, node: &Node, range: &Range) -> Result<()> {
        let Value::Text(text) = &node.value else { return Err(node.expected(self.allowed(range))) };
        self.clone_from(text);
        Ok(())
    }

    fn write(&self) -> Option<toml::Value> {
        Some(self.as_str().into())
    }

    fn allowed(&self, _: &Range) -> String {
        "text in quotes".to_owned()
    }
}
