//! How wide a block of words should be. The typesetter breaks the lines to that width.

use super::{Words, typesetter};

/// Wrapped text may always be this wide, and a word is broken only if it is wider than that.
const NARROWEST_BLOCK: f32 = 8.5;
const LONGEST_WORD: f32 = 15.0;
/// Wrapped text is about this many ems wide for each line that it has.
const WIDTH_PER_ROW: f32 = 3.5;
/// The width that evens lines out is found to within this.
const TOLERANCE: f32 = 0.25;
/// The marks that make a line run from left to right, and from right to left (Unicode's annex 9).
const DIRECTION_MARKS: [char; 2] = ['\u{200e}', '\u{200f}'];

/// One line of words.
#[derive(Clone, Debug)]
pub struct Line {
    pub text: String,
    pub width: f32,
}

impl Line {
    /// The text of all `lines`.
    pub fn joined(lines: &[Self]) -> String {
        Vec::from_iter(lines.iter().map(|line| line.text.as_str())).join("\n")
    }
}

impl Words {
    /// Their lines, broken at `width`. A word that is wider is left whole, up to `longest_word`.
    fn broken(&self, width: f32, longest_word: f32) -> Vec<Line> {
        let font = self.font.as_deref();
        let mut lines = Vec::new();
        for paragraph in self.text.trim().lines() {
            let paragraph = paragraph.replace(char::is_control, " ");
            let is_right_to_left = typesetter::is_right_to_left(&paragraph);
            for whole in typesetter::wrap(paragraph.trim(), font, width, false) {
                for part in typesetter::wrap(whole.trim(), font, longest_word.max(width), true) {
                    let mut text = part.trim().to_owned();
                    // On its own, a line would take its direction from its first word.
                    if typesetter::is_right_to_left(&text) != is_right_to_left {
                        text.insert(0, DIRECTION_MARKS[usize::from(is_right_to_left)]);
                    }
                    lines.push(Line { width: typesetter::measure(&text, font), text });
                }
            }
        }
        lines
    }

    /// Their lines, none wider than `width` unless it is one word.
    pub fn within(&self, width: f32) -> Vec<Line> {
        self.broken(width, LONGEST_WORD)
    }

    /// Their lines, as narrow as they can be in `rows`. There are more only if they were written so.
    pub fn in_lines(&self, rows: usize) -> Vec<Line> {
        /// No line of the most letters that there may be is wider.
        const WIDEST: f32 = 1e4;
        let mut best = self.within(WIDEST);
        let mut too_narrow = 0.0;
        let mut enough = best.iter().map(|line| line.width).fold(0.0, f32::max);
        while rows > 1 && enough - too_narrow > TOLERANCE {
            let width = enough.midpoint(too_narrow);
            let lines = self.within(width);
            if lines.len() <= rows {
                enough = width;
                best = lines;
            } else {
                too_narrow = width;
            }
        }
        best
    }

    /// These words, with long lines broken into a block that is two or three times as wide as high.
    pub fn wrapped(&self) -> Self {
        let written = self.in_lines(1);
        let length: f32 = written.iter().map(|line| line.width).sum();
        let rows = self.within((WIDTH_PER_ROW * length).sqrt().max(NARROWEST_BLOCK)).len();
        let lines = if rows > written.len() { self.in_lines(rows) } else { written };
        Self { text: Line::joined(&lines), font: self.font.clone() }
    }
}
