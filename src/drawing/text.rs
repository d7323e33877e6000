//! Words as a drawing.

use crate::{
    Result,
    settings::{Control, Node, Problem, Range, Setting, Value, settings},
};

/// The built-in font's family.
pub const BUILT_IN_FAMILY: &str = "Quicksand";
/// The built-in font's file. assets/fonts/OFL.txt has its licence.
pub static BUILT_IN_FONT: &[u8] = include_bytes!("../../assets/fonts/Quicksand-Bold.ttf");
/// The font for the Cyrillic and Greek letters that it lacks, under the same licence.
pub static SECOND_FONT: &[u8] = include_bytes!("../../assets/fonts/Comfortaa-Bold.ttf");
/// A line may always have this many letters, and a word is broken only past this many.
const SHORTEST_WRAP: usize = 14;
const LONGEST_WORD: usize = 24;
/// Wrapped text has about this many times as many letters in a line as it has lines.
const LETTERS_PER_ROW: f32 = 6.0;
const MAX_LETTERS: usize = 400;
const FONT_SIZE: usize = 100;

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

    /// These words, with long lines broken into a block that is two or three times as wide as high.
    pub fn wrapped(&self) -> Self {
        let even = (LETTERS_PER_ROW * self.text.chars().count() as f32).sqrt() as usize;
        let word = self.text.split_whitespace().map(|word| word.chars().count()).max().unwrap_or(0);
        let width = even.max(SHORTEST_WRAP).max(word.min(LONGEST_WORD));
        Self { text: textwrap::fill(self.text.trim(), width), font: self.font.clone() }
    }

    /// A page with its lines centred, and room to spare round them.
    pub fn to_svg(&self) -> String {
        let lines: Vec<&str> = self.text.trim().lines().collect();
        let longest = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
        let width = 3 * FONT_SIZE * (longest + 1);
        let height = 2 * FONT_SIZE * (lines.len() + 1);
        let line = |(row, line): (usize, &&str)| {
            let y = 2 * FONT_SIZE + row * FONT_SIZE * 6 / 5;
            format!(r#"<text x="{}" y="{y}">{}</text>"#, width / 2, escape(line.trim()))
        };
        let family =
            escape(&self.font.as_deref().unwrap_or(BUILT_IN_FAMILY).replace(['\'', '\\'], ""));
        // A thin stroke plumps the letters, as goo would be.
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" xml:space="preserve"><g font-size="{FONT_SIZE}" font-family="'{family}', {BUILT_IN_FAMILY}" font-weight="bold" letter-spacing="{spacing}" text-anchor="middle" stroke="black" stroke-width="4" stroke-linejoin="round">{}</g></svg>"#,
            lines.iter().enumerate().map(line).collect::<String>(),
            spacing = if self.text.is_ascii() { 3 } else { 0 },
        )
    }
}

/// Writes `text` as character references, so that no letter can be markup. XML has none for control
/// characters, which become spaces.
fn escape(text: &str) -> String {
    let is_allowed =
        |letter: char| !letter.is_control() && !matches!(letter, '\u{fffe}' | '\u{ffff}');
    text.chars()
        .map(|letter| format!("&#{};", u32::from(if is_allowed(letter) { letter } else { ' ' })))
        .collect()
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
