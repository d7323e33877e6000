//! Perlin's gradient noise, with a period, so that textures tile and time can wrap round.

use glam::{IVec2, Vec2};

/// Noise from about -1 to 1 that repeats every `period` units along each axis.
pub fn perlin(point: Vec2, period: IVec2, seed: u32) -> f32 {
    let (cell, offset) = (point.floor().as_ivec2(), point - point.floor());
    let slope_at = |corner: IVec2| {
        let [x, y] = (cell + corner).rem_euclid(period).as_uvec2().to_array();
        let mut hash = x.wrapping_mul(0x9e37_79b1)
            ^ y.wrapping_mul(0x85eb_ca77)
            ^ seed.wrapping_mul(0xc2b2_ae3d);
        hash = (hash ^ hash >> 15).wrapping_mul(0x2c1b_3c6d);
        hash = (hash ^ hash >> 13).wrapping_mul(0x297a_2d39);
        Vec2::from_angle((hash >> 16) as f32 / 65_536.0 * std::f32::consts::TAU)
            .dot(offset - corner.as_vec2())
    };
    let fade = offset * offset * offset * (offset * (offset * 6.0 - 15.0) + 10.0);
    let row = |y| slope_at(IVec2::new(0, y)) * (1.0 - fade.x) + slope_at(IVec2::new(1, y)) * fade.x;
    (row(0) * (1.0 - fade.y) + row(1) * fade.y) * std::f32::consts::SQRT_2
}
