//! Words as a picture, from which their outline is traced and their colours are taken.

use super::{LINE_PITCH, Words, typesetter};
use image::{Rgba, RgbaImage, imageops};

/// The room round a line for what sticks out of it: to each side, above its baseline, and below that.
const SIDE_ROOM: f32 = 0.5;
const ROOM_ABOVE: f32 = 1.5;
const ROOM_BELOW: f32 = 0.8;
/// The width of a stroke round each letter, which plumps it as goo would be.
const PLUMPING: f32 = 0.04;
/// A pixel counts as solid from this alpha, and as coloured if black ink has left it this light. Out of 255.
const SOLID: u8 = 200;
const LIGHT: u8 = 40;

/// The picture that one line is drawn in. Lengths are in pixels.
#[derive(Clone, Copy, Debug)]
pub struct Strip {
    pub size: [u16; 2],
    /// Where the line starts, on its baseline.
    pub origin: [f32; 2],
    pub em: f32,
    /// The width of the stroke round each letter.
    pub stroke: f32,
    /// The grey of all letters but those that have colours of their own, from 0 to 255.
    pub ink: u8,
}

impl Strip {
    /// One for a line of `width` ems in the middle of a block of `block_width`, with no stroke, in black.
    pub fn new(width: f32, block_width: f32, em: f32) -> Self {
        let size = [block_width + 2.0 * SIDE_ROOM, ROOM_ABOVE + ROOM_BELOW]
            .map(|side| (side * em).ceil() as u16);
        let origin =
            [SIDE_ROOM + (block_width - width) / 2.0, ROOM_ABOVE].map(|place| (place * em).round());
        Self { size, origin, em, stroke: 0.0, ink: 0 }
    }
}

/// Some lines, centred one under another.
pub struct Print {
    /// In black ink, on nothing.
    pub picture: RgbaImage,
    /// If it has letters with colours of their own, such as emoji: white where the ink is, and black on those.
    pub inked: Option<RgbaImage>,
    /// The pixels to an em.
    pub em: f32,
}

impl Print {
    /// `words`, with up to `largest_em` pixels to an em, and about `longest_side` along or down them.
    pub fn of(words: &Words, largest_em: f32, longest_side: f32) -> Self {
        let font = words.font.as_deref();
        let (lines, _) = words.printable();
        let widths = Vec::from_iter(lines.iter().map(|line| typesetter::measure(line, font)));
        let block_width = widths.iter().copied().fold(0.0, f32::max);
        let em = largest_em.min(longest_side / block_width.max(LINE_PITCH * lines.len() as f32));
        let top_of = |row: usize| (row as f32 * LINE_PITCH * em) as u32;
        let in_ink = |ink: u8| {
            let [width, height] = Strip::new(0.0, block_width, em).size.map(u32::from);
            let mut picture = RgbaImage::new(width, height + top_of(lines.len().saturating_sub(1)));
            for (row, (line, width)) in lines.iter().zip(&widths).enumerate() {
                let strip =
                    Strip { stroke: PLUMPING * em, ink, ..Strip::new(*width, block_width, em) };
                imageops::overlay(
                    &mut picture,
                    &typesetter::draw(line, font, strip),
                    0,
                    top_of(row).into(),
                );
            }
            picture
        };
        let picture = in_ink(0);
        let is_colored = |Rgba([colors @ .., alpha]): &Rgba<u8>| {
            *alpha > SOLID && colors.iter().any(|own| *own > LIGHT)
        };
        let inked = picture.pixels().any(is_colored).then(|| {
            let mut inked = in_ink(u8::MAX);
            for (white, black) in inked.pixels_mut().zip(picture.pixels()) {
                let change = white[1].saturating_sub(black[1]);
                *white = Rgba([change, change, change, black[3]]);
            }
            inked
        });
        Self { picture, inked, em }
    }
}
