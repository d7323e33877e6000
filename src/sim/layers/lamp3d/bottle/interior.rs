//! The part of a bottle that holds liquid. It is stated here alone, so that the walls that are
//! simulated, lit and drawn are the same walls.

use super::Bottle;
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::f32::consts::PI;

/// Of the glass that shows, in a round bottle.
pub const HEIGHT: f32 = 2.0;
/// The glass's thickness.
pub const WALL: f32 = 0.018;
/// The refractive indices of the glass and the liquid.
pub const GLASS_INDEX: f32 = 1.5;
pub const LIQUID_INDEX: f32 = 1.34;

/// Of the part of a tank that shows.
const TANK_HEIGHT: f32 = 1.4;
/// The box round a tank is this deep, and a whole number of these steps wide, up to a limit that
/// bounds its cost. The glass is this far inside the box.
const TANK_BOX_DEPTH: f32 = 2.0 / 3.0;
const TANK_BOX_STEP: f32 = 1.0 / 3.0;
const TANK_BOX_WIDTHS: [f32; 2] = [1.0, 10.0 / 3.0];
const TANK_MARGIN: f32 = 0.0625;
/// The share of a tank's width that a picture may show, so that its ends stay out of sight.
pub const TANK_SHOWN_SHARE: f32 = 0.92;
/// A tank has a bulb for about each so much of its width.
const WIDTH_PER_BULB: f32 = 0.68;

/// The inside of a round bottle: two cones, with the corner between them rounded off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Profile {
    /// Each cone's radius at y = 0, and its slope.
    pub foot: Vec2,
    pub taper: Vec2,
    /// The difference in radius over which the corner is rounded.
    pub rounding: f32,
}

impl Profile {
    /// The radius at `height`: a smooth minimum of the two cones.
    pub fn radius(self, height: f32) -> f32 {
        let foot = self.foot.x + self.foot.y * height;
        let taper = self.taper.x + self.taper.y * height;
        let overlap = (1.0 - (foot - taper).abs() / self.rounding).max(0.0);
        foot.min(taper) - overlap * overlap * self.rounding / 4.0
    }

    /// How fast the radius grows with the height.
    pub fn slope(self, height: f32) -> f32 {
        /// The rise over which it is measured.
        const RISE: f32 = 0.005;
        (self.radius(height + RISE) - self.radius(height)) / RISE
    }
}

/// The upright walls of a bottle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Round(Profile),
    /// Four panes, with half the width and half the depth between them.
    Flat(Vec2),
}

impl Side {
    /// How far `point` is inside it, along a level.
    pub fn clearance(self, point: Vec3) -> f32 {
        match self {
            Self::Round(profile) => profile.radius(point.y) - point.xz().length(),
            Self::Flat(half_size) => (half_size - point.xz().abs()).min_element(),
        }
    }

    /// Its unit normal near `point`, outwards.
    pub fn normal(self, point: Vec3) -> Vec3 {
        match self {
            Self::Round(profile) => {
                let outwards = point.xz().normalize_or_zero();
                Vec3::new(outwards.x, -profile.slope(point.y), outwards.y).normalize_or(Vec3::Y)
            }
            Self::Flat(half_size) => {
                let gaps = half_size - point.xz().abs();
                if gaps.x < gaps.y {
                    Vec3::X * point.x.signum()
                } else {
                    Vec3::Z * point.z.signum()
                }
            }
        }
    }

    /// Half its width and half its depth at `height`.
    pub fn half_size(self, height: f32) -> Vec2 {
        match self {
            Self::Round(profile) => Vec2::splat(profile.radius(height)),
            Self::Flat(half_size) => half_size,
        }
    }

    /// The width and the depth of a box round it, which its grids fill.
    pub fn box_size(self) -> Vec2 {
        match self {
            Self::Round(_) => Vec2::ONE,
            Self::Flat(half_size) => 2.0 * (half_size + TANK_MARGIN),
        }
    }
}

/// The part of a bottle that holds liquid.
///
/// The solver has axes of its own, the *solver's*: y is 0 at the floor, and is squeezed by `stretch`.
/// That is a cheat that serves the look. A round bottle magnifies what is in it sideways, by 1.34, so
/// a ball would look flattened; simulated as a ball and drawn stretched, it stands upright.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interior {
    pub bottle: Bottle,
    pub side: Side,
    /// Of the part that shows.
    pub height: f32,
    /// The heights at which the liquid starts and ends.
    pub floor: f32,
    pub top: f32,
    /// The lamp's units of height to one of the solver's.
    pub stretch: f32,
}

impl Interior {
    /// That of `bottle`, which goes on inside the base and the cap, as a real lamp's does. Only a flat
    /// one follows the picture's `aspect`, which is its width over its height.
    pub fn new(bottle: Bottle, aspect: f32) -> Self {
        if let Some(round) = bottle.design().round {
            let side = Side::Round(round.profile);
            return Self { bottle, side, height: HEIGHT, floor: -0.22, top: 2.16, stretch: 1.42 };
        }
        let wanted = TANK_HEIGHT * aspect / TANK_SHOWN_SHARE + 2.0 * TANK_MARGIN;
        let [narrowest, widest] = TANK_BOX_WIDTHS;
        let width = ((wanted / TANK_BOX_STEP).round() * TANK_BOX_STEP).clamp(narrowest, widest);
        Self {
            bottle,
            side: Side::Flat(Vec2::new(width, TANK_BOX_DEPTH) / 2.0 - TANK_MARGIN),
            height: TANK_HEIGHT,
            floor: -0.08,
            top: TANK_HEIGHT + 0.16,
            stretch: 1.15,
        }
    }

    /// How many bottles' worth of floor it has: 1 for a round one.
    pub fn breadth(self) -> f32 {
        match self.side {
            Side::Round(_) => 1.0,
            Side::Flat(half_size) => 2.0 * half_size.x / WIDTH_PER_BULB,
        }
    }

    /// How many bulbs are in a row under its floor.
    pub fn bulbs(self) -> usize {
        self.breadth().round().max(1.0) as usize
    }

    /// The x and z of the bulb numbered `index`.
    pub fn bulb(self, index: usize) -> Vec2 {
        let from_middle = (2 * index + 1) as f32 / self.bulbs() as f32 - 1.0;
        Vec2::X * from_middle * self.side.half_size(self.floor).x
    }

    /// How far each bulb's share of the floor reaches, along x and z.
    pub fn bulb_reach(self) -> Vec2 {
        self.side.half_size(self.floor) / Vec2::new(self.bulbs() as f32, 1.0)
    }

    /// Whether `point`, in the lamp's axes, is in it.
    pub fn contains(self, point: Vec3) -> bool {
        point.y > self.floor && point.y < self.top && self.side.clearance(point) > 0.0
    }

    /// From the solver's axes to the lamp's.
    pub fn lamp_from_solver(self, point: Vec3) -> Vec3 {
        point.with_y(self.floor + point.y * self.stretch)
    }

    /// From the lamp's axes to the solver's.
    pub fn solver_from_lamp(self, point: Vec3) -> Vec3 {
        point.with_y((point.y - self.floor) / self.stretch)
    }

    /// Its height in the solver's axes, which is at most [`HEIGHT`].
    pub fn solver_height(self) -> f32 {
        (self.top - self.floor) / self.stretch
    }

    /// The area of the level at a `height` in the solver's axes, less a `gap` all round.
    pub fn solver_area(self, height: f32, gap: f32) -> f32 {
        let half_size = self.side.half_size(self.floor + height * self.stretch) - gap;
        let corners = if matches!(self.side, Side::Round(_)) { PI } else { 4.0 };
        corners * half_size.element_product()
    }

    /// How far `point`, in the solver's axes, is from the sides and the top; negative outside. The floor
    /// does not count.
    pub fn solver_clearance(self, point: Vec3) -> f32 {
        let from_side = self.side.clearance(self.lamp_from_solver(point.with_y(point.y.max(0.0))));
        from_side.min(self.solver_height() - point.y)
    }

    /// The point of its box, in the solver's axes, that is at `shares` from 0 to 1 along each of them.
    pub fn solver_point(self, shares: Vec3) -> Vec3 {
        let across = (shares.xz() - 0.5) * self.side.box_size();
        Vec3::new(across.x, shares.y * self.solver_height(), across.y)
    }
}

/// The part of a line of sight that is in the liquid, in the solver's axes.
#[derive(Clone, Copy, Debug)]
pub struct Chord {
    pub start: Vec3,
    pub end: Vec3,
}
