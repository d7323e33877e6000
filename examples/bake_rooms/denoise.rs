//! Smooths the light that has bounced, which is noisy and has no fine detail of its own. This is the
//! edge-avoiding à-trous filter (Dammertz, Sewtz, Hanika and Lensch, 2010), on light over albedo.

use crate::tracer::{Lights, Pixel};
use glam::{IVec2, UVec2, Vec3};
use rayon::prelude::*;

/// The pixels between the taps of each pass.
const STRIDES: [i32; 3] = [1, 2, 4];
/// A tap counts for a third when it is this far from the pixel's plane, or its normal from the pixel's.
const PLANE_TOLERANCE: f32 = 0.02;
const NORMAL_TOLERANCE: f32 = 0.3;
/// Keeps black things from dividing by 0.
const DARKEST: f32 = 0.02;

/// The radiance of each of the `pixels` of a picture of `size`, by day and by the lamp.
pub fn finish(pixels: &[Pixel], size: UVec2) -> [Vec<Vec3>; 2] {
    let over_albedo = |own: &Pixel| own.indirect.map(|light| light / (own.albedo + DARKEST));
    let mut bounced: Vec<Lights> = pixels.iter().map(over_albedo).collect();
    let size = size.as_ivec2();
    for stride in STRIDES {
        let smooth = |(index, own): (usize, &Pixel)| {
            let place = IVec2::new(index as i32 % size.x, index as i32 / size.x);
            let mut sum = Lights::default();
            let mut total = 0.0;
            for tap in (0..25).map(|tap| IVec2::new(tap % 5, tap / 5) - 2) {
                let at = (place + stride * tap).clamp(IVec2::ZERO, size - 1);
                let at = (at.y * size.x + at.x) as usize;
                let off_plane =
                    own.normal.dot(pixels[at].position - own.position) / PLANE_TOLERANCE;
                let turned = own.normal.distance(pixels[at].normal) / NORMAL_TOLERANCE;
                let weight =
                    (-off_plane.powi(2) - turned.powi(2) - tap.length_squared() as f32 / 4.0).exp();
                sum = [0, 1].map(|light| sum[light] + weight * bounced[at][light]);
                total += weight;
            }
            sum.map(|light| light / total)
        };
        bounced = pixels.par_iter().enumerate().map(smooth).collect();
    }
    [0, 1].map(|light| {
        let whole = |(own, bounced): (&Pixel, &Lights)| {
            own.direct[light] + bounced[light] * (own.albedo + DARKEST)
        };
        pixels.iter().zip(&bounced).map(whole).collect()
    })
}
