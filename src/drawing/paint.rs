//! A drawing's own colours, over the same square as its field.

use super::field::{Field, bilinear};
use crate::color::Color;
use glam::{Vec2, Vec3, Vec4};
use image::RgbaImage;
use rayon::prelude::*;

/// The smallest level that is kept.
const SMALLEST: usize = 32;

/// The colours carry on outwards from the drawing's edge, so that goo which touches it takes them.
#[derive(Debug, PartialEq)]
pub struct Paint {
    /// Opaque squares, each twice the side of the one before.
    levels: Vec<RgbaImage>,
    /// The median luminance along its edge.
    pub edge_luminance: f32,
}

/// The share of white light that a linear colour has, to the eye.
pub fn luminance(color: Vec3) -> f32 {
    color.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}

impl Paint {
    /// With `side` texels, a power of two. `texel` gives sRGB from 0 to 255, and alpha from 0 to 1.
    pub fn new(field: &Field, side: usize, texel: impl Fn(usize, usize) -> Vec4 + Sync) -> Self {
        let texel_width = field.span / side as f32;
        let point = |at: usize| (centre(at, side) / side as f32 - 0.5) * field.span;
        let known = |at: usize| {
            let color = texel(at % side, at / side);
            // On the edge itself, a colour may be mixed with a page that has been dropped.
            let is_sure = color.w > 0.5 && field.sample(point(at)).w > 0.7 * texel_width;
            color.with_w(1.0) * if is_sure { 1.0 } else { 1e-3 * color.w }
        };
        let mut levels = Vec::new();
        let filled = fill(side, (0..side * side).into_par_iter().map(known).collect(), &mut levels);

        let on_edge =
            (0..side * side).step_by(7).filter(|at| field.sample(point(*at)).w.abs() < 0.004);
        let mut edge: Vec<f32> =
            on_edge.map(|at| luminance(Color(bytes(filled[at])).linear())).collect();
        edge.sort_by(f32::total_cmp);
        Self { levels, edge_luminance: edge.get(edge.len() / 2).copied().unwrap_or(1.0) }
    }

    /// The smallest level that has a texel for most of `pixels` pixels across, or else the largest.
    pub fn level(&self, pixels: f32) -> &RgbaImage {
        let too_small = self.levels.partition_point(|level| (level.width() as f32) < 0.8 * pixels);
        &self.levels[too_small.min(self.levels.len() - 1)]
    }
}

fn centre(at: usize, side: usize) -> Vec2 {
    Vec2::new((at % side) as f32, (at / side) as f32) + 0.5
}

fn bytes(color: Vec4) -> [u8; 3] {
    (color.truncate() + 0.5).as_u8vec3().into()
}

/// Fills the gaps in premultiplied `texels` from ever smaller copies of them (the pull-push method),
/// and keeps those copies in `levels`.
fn fill(side: usize, mut texels: Vec<Vec4>, levels: &mut Vec<RgbaImage>) -> Vec<Vec4> {
    if side == 1 {
        return vec![texels[0] / texels[0].w.max(1e-20)];
    }
    let half = side / 2;
    let shrunk = (0..half * half).into_par_iter().map(|at| {
        let corner = 2 * (at / half * side + at % half);
        let sum: Vec4 = [0, 1, side, side + 1].map(|step| texels[corner + step]).iter().sum();
        sum / sum.w.max(1.0)
    });
    let smaller = fill(half, shrunk.collect(), levels);
    texels.par_iter_mut().enumerate().filter(|(_, texel)| texel.w < 1.0).for_each(|(at, texel)| {
        *texel += (1.0 - texel.w)
            * bilinear([half; 2], centre(at, side) / 2.0, |x, y| smaller[y * half + x]);
    });
    if side >= SMALLEST {
        levels.push(RgbaImage::from_fn(side as u32, side as u32, |x, y| {
            let [r, g, b] = bytes(texels[y as usize * side + x as usize]);
            [r, g, b, 255].into()
        }));
    }
    texels
}
