//! Where words, a clock and a drawing stand, so that they cover as little of the scene as they can.

use glam::Vec2;

/// What is kept clear along the picture's edges, and beside a lamp, in the world's units.
const MARGIN: f32 = 0.1;
/// A press this near to a thing takes hold of it.
pub const GRAB_MARGIN: f32 = 0.04;
/// The side of a lamp is used if it is at least this wide.
const NARROWEST_SIDE: f32 = 0.85;
/// The height of a band along the top or the foot, for one thing and for two.
const BAND_HEIGHTS: [f32; 2] = [0.42, 0.66];
/// The share of the picture's width and height that the middle has.
const MIDDLE_SHARE: Vec2 = Vec2::new(0.8, 0.58);
/// Above a clock, words have this share of the height.
const WORDS_SHARE: f32 = 0.42;

/// What a scene has that lettering should keep clear of.
#[derive(Clone, Copy, Debug)]
pub enum Subject {
    /// Nothing in particular, so the lettering is the subject.
    None,
    /// Something in the middle, such as a drawing.
    Middle,
    /// Things that lie or float low in the picture.
    Low,
    /// Lamps between these two values of x.
    Upright { left: f32, right: f32 },
}

/// A rectangle of the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    pub centre: Vec2,
    pub size: Vec2,
}

impl Area {
    /// Whether `point` is in it.
    pub fn holds(&self, point: Vec2) -> bool {
        (point - self.centre).abs().cmple(self.size / 2.0).all()
    }

    /// It, with `margin` added all round.
    pub fn grown(self, margin: f32) -> Self {
        Self { size: self.size + 2.0 * margin, ..self }
    }

    /// The part of its height between two shares of that, from the top.
    fn rows(self, from: f32, to: f32) -> Self {
        let y = self.centre.y + self.size.y * (0.5 - from.midpoint(to));
        Self { centre: self.centre.with_y(y), size: self.size.with_y(self.size.y * (to - from)) }
    }
}

/// The room for each.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stage {
    pub words: Area,
    pub clock: Area,
    pub drawing: Area,
}

impl Stage {
    /// In a picture of `half_extent` that has `subject`, and so many of words and a clock as `lettering`.
    pub fn new(half_extent: Vec2, subject: Subject, lettering: usize) -> Self {
        let has_both = lettering == 2;
        let middle = Area { centre: Vec2::ZERO, size: 2.0 * half_extent * MIDDLE_SHARE };
        let height = BAND_HEIGHTS[usize::from(has_both)];
        let band = |side: f32| Area {
            centre: Vec2::new(0.0, side * (half_extent.y - MARGIN - height / 2.0)),
            size: middle.size.with_y(height),
        };
        let [area, drawing] = match subject {
            Subject::None => [middle; 2],
            Subject::Middle => [band(-1.0), middle],
            Subject::Low => [band(1.0), middle],
            Subject::Upright { left, right } => {
                let edge = half_extent.x - MARGIN;
                let mut sides =
                    [[-edge, left - MARGIN], [right + MARGIN, edge]].map(|[from, to]| {
                        let centre = Vec2::new(from.midpoint(to), MARGIN);
                        Some(Area { centre, size: Vec2::new(to - from, 1.0) })
                    });
                // With the lamp in the middle, the left is taken first: the desk has its things on the right.
                if left + right <= -MARGIN {
                    sides.reverse();
                }
                let [wider, other] =
                    sides.map(|side| side.filter(|side| side.size.x >= NARROWEST_SIDE));
                let left_over = if lettering == 0 { wider } else { other };
                // Over the cap, a drawing hides none of the glass.
                [wider.unwrap_or(band(-1.0)), left_over.unwrap_or(band(1.0))]
            }
        };
        match has_both {
            true => Self {
                words: area.rows(0.0, WORDS_SHARE),
                clock: area.rows(WORDS_SHARE + 0.08, 1.0),
                drawing,
            },
            false => Self { words: area, clock: area, drawing },
        }
    }
}
