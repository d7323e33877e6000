//! The lamp's shape, in its own units: the glass stands on y = 0 and is 2 high. It is here so that
//! the walls that are simulated are the walls that are drawn.

use glam::{Vec3, Vec3Swizzles};

/// Of the glass.
pub const HEIGHT: f32 = 2.0;
/// Its inside is two cones, each given by its radius at y = 0 and its slope, with the corner between
/// them rounded off over this much radius.
pub const FOOT_RADIUS: f32 = 0.335;
pub const FOOT_SLOPE: f32 = 0.42;
pub const TAPER_RADIUS: f32 = 0.505;
pub const TAPER_SLOPE: f32 = -0.135;
pub const BELLY_ROUNDING: f32 = 0.1;
/// The glass's thickness.
pub const WALL: f32 = 0.018;
/// The refractive indices of the glass and the liquid.
pub const GLASS_INDEX: f32 = 1.5;
pub const LIQUID_INDEX: f32 = 1.34;
/// Where the base stands, and where the cap ends.
pub const TABLE: f32 = -1.25;
pub const TOP: f32 = 2.42;

/// The radius of the inside at `height`: a smooth minimum of the two cones.
pub fn radius(height: f32) -> f32 {
    let (foot, taper) = (FOOT_RADIUS + FOOT_SLOPE * height, TAPER_RADIUS + TAPER_SLOPE * height);
    let overlap = (1.0 - (foot - taper).abs() / BELLY_ROUNDING).max(0.0);
    foot.min(taper) - overlap * overlap * BELLY_ROUNDING / 4.0
}

/// How far `point` is from the sides and the top; negative outside. The floor does not count.
pub fn clearance(point: Vec3) -> f32 {
    (radius(point.y.max(0.0)) - point.xz().length()).min(HEIGHT - point.y)
}
