//! A drawing's own colours, over the same square as its field.

use super::field::{Field, bilinear, texel_centre};
use crate::color::Color;
use glam::{Vec2, Vec3, Vec4};
use image::RgbaImage;
use rayon::prelude::*;

/// The side of the smallest level that is kept.
const SMALLEST: usize = 32;
/// A colour is trusted from this many texels inside the edge. Any other has this little weight.
const TRUSTED_DEPTH: f32 = 0.7;
const UNTRUSTED_WEIGHT: f32 = 1e-3;
/// The edge's luminance is measured within this distance of it, as a share of the drawing's longer
/// side, at one texel in this many.
const EDGE_WIDTH: f32 = 0.004;
const EDGE_STRIDE: usize = 7;
/// A level is fine enough with this many texels to a pixel.
const TEXELS_PER_PIXEL: f32 = 0.8;

/// The colours carry on outwards from the drawing's edge, so that goo which touches it takes them.
#[derive(Debug, PartialEq)]
pub struct Paint {
    /// Squares, each twice the side of the one before, and premultiplied. Where they are clear, the drawing has
    /// whatever plain colour it is given.
    levels: Vec<RgbaImage>,
    /// The median luminance along its edge.
    pub edge_luminance: f32,
    /// The few that cover most of it, the commonest first. Black would not show as goo, and is left out.
    pub main_colors: Vec<Color>,
}

/// The share of white light that a linear colour has to the eye, by the weights of Rec. 709.
pub fn luminance(color: Vec3) -> f32 {
    color.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}

impl Paint {
    /// With `side` texels, a power of two. `texel` gives sRGB from 0 to 255, and alpha from 0 to 1.
    pub fn new(field: &Field, side: usize, texel: impl Fn(usize, usize) -> Vec4 + Sync) -> Self {
        let texel_width = field.span / side as f32;
        let point = |at: usize| (texel_centre(at, side) / side as f32 - 0.5) * field.span;
        let known = |at: usize| {
            let color = texel(at % side, at / side);
            // On the edge itself, a colour may be mixed with a page that has been dropped.
            let is_sure = color.w > 0.5 && field.sample(point(at)).w > TRUSTED_DEPTH * texel_width;
            color.with_w(1.0) * if is_sure { 1.0 } else { UNTRUSTED_WEIGHT * color.w }
        };
        let mut levels = Vec::new();
        let filled = fill(side, (0..side * side).into_par_iter().map(known).collect(), &mut levels);

        let on_edge = (0..side * side)
            .step_by(EDGE_STRIDE)
            .filter(|at| field.sample(point(*at)).w.abs() < EDGE_WIDTH);
        let mut edge: Vec<f32> =
            on_edge.map(|at| luminance(Color(bytes(filled[at])).linear())).collect();
        edge.sort_by(f32::total_cmp);
        let inside = (0..side * side)
            .step_by(EDGE_STRIDE)
            .filter(|at| field.sample(point(*at)).w > EDGE_WIDTH);
        let main_colors = main_colors(inside.map(|at| bytes(filled[at])));
        Self {
            levels,
            main_colors,
            edge_luminance: edge.get(edge.len() / 2).copied().unwrap_or(1.0),
        }
    }

    /// This paint, which must be black there, made clear wherever `mask` is white.
    pub fn cleared_by(mut self, mask: &Self) -> Self {
        for (level, mask) in self.levels.iter_mut().zip(&mask.levels) {
            level
                .pixels_mut()
                .zip(mask.pixels())
                .for_each(|(texel, mask)| texel[3] = u8::MAX - mask[0]);
        }
        Self { edge_luminance: 1.0, ..self }
    }

    /// Its colour in linear light, at `offset` from its middle as a share of its side, if it is `pixels` across.
    pub fn color_at(&self, offset: Vec2, pixels: f32) -> Vec4 {
        let level = self.level(pixels);
        let side = level.width() as usize;
        bilinear([side; 2], (offset + 0.5) * side as f32, |x, y| {
            let [rgb @ .., alpha] = level[(x as u32, y as u32)].0;
            Color(rgb).linear().extend(f32::from(alpha) / 255.0)
        })
    }

    /// The smallest level that has a texel for most of `pixels` pixels across, or else the largest.
    pub fn level(&self, pixels: f32) -> &RgbaImage {
        let too_small =
            self.levels.partition_point(|level| (level.width() as f32) < TEXELS_PER_PIXEL * pixels);
        &self.levels[too_small.min(self.levels.len() - 1)]
    }
}

/// The commonest of `samples` that differ clearly from each other.
fn main_colors(samples: impl Iterator<Item = [u8; 3]>) -> Vec<Color> {
    const MOST: usize = 5;
    /// A colour counts if it has this share of the samples, and more luminance than `BLACK`.
    const LEAST_SHARE: f32 = 0.02;
    const BLACK: f32 = 0.02;
    /// Two colours differ clearly at this distance in sRGB, out of 255.
    const APART: f32 = 60.0;
    // Each cell of a coarse cube of colours sums its samples, and counts them in w.
    let mut cells = std::collections::BTreeMap::<[u8; 3], Vec4>::new();
    for rgb in samples {
        *cells.entry(rgb.map(|part| part / 32)).or_default() +=
            glam::U8Vec3::from(rgb).as_vec3().extend(1.0);
    }
    let total: f32 = cells.values().map(|sum| sum.w).sum();
    let mut sums: Vec<_> = cells.into_values().filter(|sum| sum.w >= LEAST_SHARE * total).collect();
    sums.sort_by(|a, b| b.w.total_cmp(&a.w));
    let mut means: Vec<Vec4> = Vec::new();
    for mean in sums.into_iter().map(|sum| sum / sum.w) {
        if luminance(Color(bytes(mean)).linear()) > BLACK
            && means.iter().all(|other| other.distance(mean) > APART)
        {
            means.push(mean);
        }
    }
    means.into_iter().take(MOST).map(|mean| Color(bytes(mean))).collect()
}

fn bytes(color: Vec4) -> [u8; 3] {
    (color.truncate() + 0.5).as_u8vec3().into()
}

/// Fills the gaps in premultiplied `texels` from ever smaller copies of them, and keeps those copies
/// in `levels`. This is the pull-push method of Gortler et al. 1996, "The Lumigraph".
fn fill(side: usize, mut texels: Vec<Vec4>, levels: &mut Vec<RgbaImage>) -> Vec<Vec4> {
    if side == 1 {
        return vec![texels[0] / texels[0].w.max(1e-20)];
    }
    let half = side / 2;
    // Pull: each texel of the smaller copy sums four, with its weight capped at 1.
    let shrunk = (0..half * half).into_par_iter().map(|at| {
        let corner = 2 * (at / half * side + at % half);
        let sum: Vec4 = [0, 1, side, side + 1].map(|step| texels[corner + step]).iter().sum();
        sum / sum.w.max(1.0)
    });
    let smaller = fill(half, shrunk.collect(), levels);
    // Push: the smaller copy makes up the weight that each texel lacks.
    texels.par_iter_mut().enumerate().filter(|(_, texel)| texel.w < 1.0).for_each(|(at, texel)| {
        *texel += (1.0 - texel.w)
            * bilinear([half; 2], texel_centre(at, side) / 2.0, |x, y| smaller[y * half + x]);
    });
    if side >= SMALLEST {
        levels.push(RgbaImage::from_fn(side as u32, side as u32, |x, y| {
            let [r, g, b] = bytes(texels[y as usize * side + x as usize]);
            [r, g, b, 255].into()
        }));
    }
    texels
}
