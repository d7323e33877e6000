//! Words in a lamp's wax: all at once if they are few, and otherwise a line at a time.

use super::WordsLayer;
use crate::{
    drawing::{
        Drawing,
        text::{LINE_PITCH, Line, Words},
    },
    sim::{
        Context,
        casting::{Castable, Casting, Order, Refusal, fit},
        lettering::CREAM,
        stage::Area,
    },
};
use glam::Vec2;
use std::sync::Arc;

const TOO_FINE: Refusal = "the words are too fine for this lamp's wax, so they stay in front; use shorter words, or choose the tank";

/// The fewest cells to an em at which the Latin, Greek and Cyrillic alphabets can be read, and other scripts.
const LEAST_EMS: [f32; 2] = [12.5, 19.0];
/// The last letter of those alphabets, and the punctuation that goes with them.
const LAST_PLAIN_LETTER: char = '\u{52f}';
const PUNCTUATION: std::ops::RangeInclusive<char> = '\u{2000}'..='\u{206f}';
/// Lines that come one at a time are this many times that large, where their words allow.
const LINE_GROWTH: f32 = 1.4;
/// The most lines that show at once.
const MOST_ROWS: usize = 3;
/// The seconds of motion for which each line has its turn.
const TURN_SECONDS: f64 = 9.0;

/// The words, as they take turns in one room.
#[derive(Clone, Debug)]
pub struct Pages {
    room: Vec2,
    /// The text of each turn. There is none if they are too fine.
    texts: Vec<String>,
    /// The cells to an em, which all share.
    em: f32,
    /// When the first had its turn, in seconds of motion.
    started: f64,
    /// The number of the one that shows, its drawing, and that drawing's longer side in ems.
    shown: Option<(usize, Arc<Drawing>, f32)>,
}

impl Pages {
    fn new(words: &Words, room: Vec2, started: f64) -> Self {
        let is_plain = words
            .text
            .chars()
            .all(|letter| letter <= LAST_PLAIN_LETTER || PUNCTUATION.contains(&letter));
        let least_em = LEAST_EMS[usize::from(!is_plain)];
        let em_for = |lines: &[Line], rows: usize| {
            let width = lines.iter().map(|line| line.width).fold(0.0, f32::max);
            fit(
                Vec2::new(width, rows as f32 * LINE_PITCH),
                Area { centre: Vec2::ZERO, size: room },
                1.0,
            )
            .size
            .x / width
        };
        let blocks = (1..=MOST_ROWS)
            .map(|rows| words.in_lines(rows))
            .map(|lines| (em_for(&lines, lines.len()), lines));
        let (em, texts) = match blocks.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((em, lines)) if em >= least_em => (em, vec![Line::joined(&lines)]),
            _ => {
                let mut lines = words.within(room.x / (LINE_GROWTH * least_em));
                lines.retain(|line| line.width > 0.0);
                (em_for(&lines, 1), lines.into_iter().map(|line| line.text).collect())
            }
        };
        Self {
            room,
            texts: if em >= least_em { texts } else { Vec::new() },
            em,
            started,
            shown: None,
        }
    }

    /// The seconds of motion in which they all have a turn, if they take turns.
    #[cfg(desktop)]
    pub fn period(&self) -> Option<f64> {
        (self.texts.len() > 1).then_some(self.texts.len() as f64 * TURN_SECONDS)
    }
}

impl Castable for WordsLayer {
    fn wants_casting(&self) -> bool {
        self.settings.cast
    }

    fn orders(&mut self, room: Area, context: &Context<'_>) -> Result<Vec<Order>, Refusal> {
        let size = room.size * self.settings.size.min(1.0) as f32;
        let before = self.pages.take();
        let pages = match before {
            Some(pages) if pages.room == size => pages,
            _ => {
                let fresh = Pages::new(&self.settings.words(), size, context.motion);
                // While the lines are the same, so is their wax.
                match before.filter(|old| old.texts == fresh.texts) {
                    Some(old) => Pages { started: old.started, shown: old.shown, ..fresh },
                    None => fresh,
                }
            }
        };
        let pages = self.pages.insert(pages);
        let turn = ((context.motion - pages.started) / TURN_SECONDS) as usize;
        let turn = turn.checked_rem(pages.texts.len()).ok_or(TOO_FINE)?;
        if pages.shown.as_ref().is_none_or(|shown| shown.0 != turn) {
            let words = Words { text: pages.texts[turn].clone(), font: self.settings.font.clone() };
            pages.shown = Drawing::sketch_of(&words).map(|(drawing, ems)| (turn, drawing, ems));
        }
        let color = self.settings.color.unwrap_or(CREAM).linear();
        let order = |(_, drawing, ems): &(_, Arc<Drawing>, f32)| {
            let fitted = (ems * pages.em).min((size / drawing.extent).min_element());
            Order::new(("words", 0), drawing.clone(), room.centre, fitted, color)
        };
        Ok(pages.shown.iter().map(order).collect())
    }

    fn casting(&mut self) -> &mut Casting {
        &mut self.casting
    }
}
