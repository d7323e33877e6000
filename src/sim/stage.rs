//! Where words, a clock and a drawing stand, so that they cover as little of the scene as they can.

use glam::{DVec2, Vec2};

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
/// A side that a drawing shares with lettering is this high, and the drawing's room there is at most this wide.
const SHARED_HEIGHT: f32 = 1.8;
const WIDEST_DRAWING: f32 = 2.0;
/// A thing whose centre the user has put this near to a room is in the way there.
const REACH: f32 = 0.3;
/// The share of a room's height that is left between two things in it.
const GAP_SHARE: f32 = 0.08;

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

    /// How far `point` is outside it.
    fn distance_to(self, point: Vec2) -> f32 {
        ((point - self.centre).abs() - self.size / 2.0).max(Vec2::ZERO).length()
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

/// Where a thing stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    /// In its room.
    Placed,
    /// With its centre here, where the user has put it.
    At(Vec2),
}

impl Standing {
    /// At the user's own `position`, if there is one.
    pub fn new(position: Option<DVec2>) -> Self {
        position.map_or(Self::Placed, |own| Self::At(own.as_vec2()))
    }

    /// Whether the user has put it in the way in `room`, and more so than in the `other`.
    fn blocks(self, room: Area, other: Area) -> bool {
        let Self::At(centre) = self else { return false };
        room.distance_to(centre) < other.distance_to(centre).min(REACH)
    }
}

/// The things that a scene has.
#[derive(Clone, Copy, Debug)]
pub struct Things {
    pub words: Option<Standing>,
    pub clock: Option<Standing>,
    pub drawing: Option<Standing>,
}

impl Things {
    fn lettering(self) -> impl Iterator<Item = Standing> {
        self.words.into_iter().chain(self.clock)
    }
}

impl Stage {
    /// In a picture of `half_extent` that has `subject` and `things`.
    pub fn new(half_extent: Vec2, subject: Subject, things: Things) -> Self {
        let has_both = things.lettering().count() == 2;
        let middle = Area { centre: Vec2::ZERO, size: 2.0 * half_extent * MIDDLE_SHARE };
        let height = BAND_HEIGHTS[usize::from(has_both)];
        let [foot, top] = [-1.0, 1.0].map(|side| Area {
            centre: Vec2::new(0.0, side * (half_extent.y - MARGIN - height / 2.0)),
            size: middle.size.with_y(height),
        });
        let [area, drawing] = match subject {
            Subject::None => [middle; 2],
            Subject::Middle => [foot, middle],
            Subject::Low => [top, middle],
            Subject::Upright { left, right } => match sides(half_extent, left, right) {
                [Some(wider), Some(other)] => one_each([wider, other], things),
                [Some(side), None] => share(side, things),
                // Over the cap, a drawing hides none of the glass.
                [None, _] => one_each([foot, top], things),
            },
        };
        match has_both {
            true => Self {
                words: area.rows(0.0, WORDS_SHARE),
                clock: area.rows(WORDS_SHARE + GAP_SHARE, 1.0),
                drawing,
            },
            false => Self { words: area, clock: area, drawing },
        }
    }
}

/// The rooms beside lamps that stand from `left` to `right`, if they are wide enough. The wider is first.
fn sides(half_extent: Vec2, left: f32, right: f32) -> [Option<Area>; 2] {
    let edge = half_extent.x - MARGIN;
    let mut sides = [[-edge, left - MARGIN], [right + MARGIN, edge]].map(|[from, to]| Area {
        centre: Vec2::new(from.midpoint(to), MARGIN),
        size: Vec2::new(to - from, 1.0),
    });
    // With the lamp in the middle, the left is taken first: the desk has its things on the right.
    if left + right <= -MARGIN {
        sides.reverse();
    }
    sides.map(|side| Some(side).filter(|side| side.size.x >= NARROWEST_SIDE))
}

/// The rooms of the lettering and of a drawing, where there is one for each. Each has its own whether or not the other
/// is there, so that adding one moves nothing. It leaves that only if the user has put the other in it.
fn one_each([for_lettering, for_drawing]: [Area; 2], things: Things) -> [Area; 2] {
    let lettering_moves = things.drawing.is_some_and(|own| own.blocks(for_lettering, for_drawing));
    let drawing_moves = things.lettering().count() > 0
        && things.lettering().all(|own| own.blocks(for_drawing, for_lettering));
    [
        if lettering_moves { for_drawing } else { for_lettering },
        if drawing_moves { for_lettering } else { for_drawing },
    ]
}

/// Their rooms where only one `side` is free. Each has half of it, unless no drawing is there.
fn share(side: Area, things: Things) -> [Area; 2] {
    let column = Area { centre: side.centre.with_y(0.0), size: side.size.with_y(SHARED_HEIGHT) };
    let half = (1.0 - GAP_SHARE) / 2.0;
    let upper = column.rows(0.0, half);
    let upper = Area { size: upper.size.with_x(upper.size.x.min(WIDEST_DRAWING)), ..upper };
    let [for_lettering, for_drawing] = one_each([column.rows(1.0 - half, 1.0), upper], things);
    let is_shared = things.drawing.is_some_and(|own| match own {
        Standing::Placed => true,
        Standing::At(centre) => column.distance_to(centre) < REACH,
    });
    [if is_shared { for_lettering } else { side }, for_drawing]
}
