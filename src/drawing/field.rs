//! From an outline to a multi-channel signed distance field.
//!
//! The method is from Chlumský 2015, "Shape Decomposition for Multi-channel Distance Fields".

use super::outline::{Outline, WHITE};
use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};
use rayon::prelude::*;

/// Correcting a texel changes the cells round it, so the correction is repeated.
const CORRECTION_PASSES: u32 = 3;
/// A cell is checked at this many points along each side.
const CHECKS_PER_SIDE: i32 = 5;
/// An edge may be out of place by this many texels.
const EDGE_TOLERANCE: f32 = 0.15;
/// A point beyond the square is sampled this share of the span from the centre, just inside the
/// border, and the distance grows at this slope from there. The shaders use the same numbers.
const BORDER: f32 = 0.498;
const SLOPE_BEYOND: f32 = 0.9;

/// A square of texels, top row first. Each holds three channels whose median is the distance into
/// the shape with sharp corners, then the true distance; both in the outline's units.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub side: usize,
    /// The width of the whole square, in the outline's units.
    pub span: f32,
    pub texels: Vec<Vec4>,
}

/// The middle one of three.
pub fn median(v: Vec3) -> f32 {
    v.x.min(v.y).max(v.x.max(v.y).min(v.z))
}

/// The centre of the texel with the index `at` in rows of `side`, in texels from the corner.
#[inline(always)]
pub fn texel_centre(at: usize, side: usize) -> Vec2 {
    Vec2::new((at % side) as f32, (at / side) as f32) + 0.5
}

/// Samples a square of values at `place`, in texels from its corner, as a GPU would.
pub fn bilinear<T: Copy + std::ops::Mul<f32, Output = T> + std::ops::Add<Output = T>>(
    size: [usize; 2],
    place: Vec2,
    value: impl Fn(usize, usize) -> T,
) -> T {
    let place = (place - 0.5).clamp(Vec2::ZERO, Vec2::new(size[0] as f32, size[1] as f32) - 1.0);
    let x = place.x as usize;
    let y = place.y as usize;
    let right = place.x - x as f32;
    let down = place.y - y as f32;
    let row = |y| value(x, y) * (1.0 - right) + value((x + 1).min(size[0] - 1), y) * right;
    row(y) * (1.0 - down) + row((y + 1).min(size[1] - 1)) * down
}

impl Field {
    /// A field of `side` texels, `margin` of them free on each side of the outline. Further than
    /// `band` texels from the edge, all channels are the true distance.
    pub fn generate(outline: &Outline, side: usize, margin: f32, band: f32) -> Self {
        let mut field =
            Self { side, span: side as f32 / (side as f32 - 2.0 * margin), texels: Vec::new() };
        let band = band * field.texel();
        field.texels =
            (0..side).into_par_iter().flat_map_iter(|row| field.row(outline, row, band)).collect();
        for _ in 0..CORRECTION_PASSES {
            field.correct_errors(outline);
        }
        field
    }

    /// Gives the true distance to all channels at the corners of each cell that interpolates wrongly.
    fn correct_errors(&mut self, outline: &Outline) {
        let side = self.side;
        let cells = (0..side * (side - 1)).into_par_iter().filter(|at| at % side != side - 1);
        let wrong: Vec<usize> =
            cells.filter(|at| self.interpolates_wrongly(outline, *at)).collect();
        for cell in wrong {
            for at in [cell, cell + 1, cell + side, cell + side + 1] {
                self.texels[at] = Vec4::splat(self.texels[at].w);
            }
        }
    }

    /// The side of a texel, in the outline's units.
    pub fn texel(&self) -> f32 {
        self.span / self.side as f32
    }

    /// The point at `place`, which is in texels from the top left corner.
    pub fn point(&self, place: Vec2) -> Vec2 {
        place * self.texel() - self.span / 2.0
    }

    /// The field at `point`, clamped to its square.
    pub fn sample(&self, point: Vec2) -> Vec4 {
        bilinear([self.side; 2], (point + self.span / 2.0) / self.texel(), |x, y| {
            self.texels[y * self.side + x]
        })
    }

    /// The signed distance at `point`, which may be beyond its square, as the shaders carry it on.
    pub fn distance(&self, point: Vec2) -> f32 {
        let inside = point * (BORDER * self.span / point.abs().max_element()).min(1.0);
        SLOPE_BEYOND * point.distance(inside) - self.sample(inside).w
    }

    /// One row of texels. The sign comes from the parity of the edge's crossings to the left.
    fn row(&self, outline: &Outline, row: usize, band: f32) -> Vec<Vec4> {
        let point = |column: usize| self.point(Vec2::new(column as f32, row as f32) + 0.5);
        let crossings = outline.crossings(point(0).y);
        let mut last = &outline.segments[0];
        let texel = |column| {
            let point = point(column);
            // The last texel's segment is a tight first guess, which prunes most of the tree.
            let (nearer, squared) = outline.nearest(point, WHITE, last.distance_squared(point));
            last = nearer.unwrap_or(last);
            let is_inside = crossings.partition_point(|x| *x < point.x) % 2 == 1;
            let depth = if is_inside { squared.sqrt() } else { -squared.sqrt() };
            if depth.abs() > band || last.channels == WHITE {
                return Vec4::splat(depth);
            }
            // Each channel measures to the nearest segment that is in it, within twice the band.
            let channels = Vec3::from([1, 2, 4].map(|channel| {
                let own = (last.channels & channel != 0).then_some(last);
                let nearest = own.or_else(|| outline.nearest(point, channel, 4.0 * band * band).0);
                nearest.map_or(depth, |segment| segment.depth(point, channel))
            }));
            if (median(channels) > 0.0) == is_inside {
                channels.extend(depth)
            } else {
                Vec4::splat(depth)
            }
        };
        (0..self.side).map(texel).collect()
    }

    /// Whether the median puts an edge in the wrong place between the texel `at` and the three
    /// to its right and below, as it does where unrelated edges share a channel.
    fn interpolates_wrongly(&self, outline: &Outline, at: usize) -> bool {
        let corners = [0, 1, self.side, self.side + 1].map(|step| self.texels[at + step]);
        if corners.iter().all(|texel| *texel == Vec4::splat(texel.w)) {
            return false;
        }
        let origin = texel_centre(at, self.side);
        for row in 0..CHECKS_PER_SIDE {
            for column in 0..CHECKS_PER_SIDE {
                let share = Vec2::new(column as f32, row as f32) / (CHECKS_PER_SIDE - 1) as f32;
                let upper = corners[0].lerp(corners[1], share.x);
                let lower = corners[2].lerp(corners[3], share.x);
                let value = upper.lerp(lower, share.y);
                let is_inside = median(value.xyz()) > 0.0;
                if is_inside == (value.w > 0.0) {
                    continue;
                }
                // At a true corner the two disagree as well, and then the median is right.
                let point = self.point(origin + share);
                let (nearest, _) = outline.nearest(point, WHITE, f32::MAX);
                let exact = nearest.map_or(0.0, |edge| edge.depth(point, WHITE));
                if is_inside != (exact > 0.0) && exact.abs() > EDGE_TOLERANCE * self.texel() {
                    return true;
                }
            }
        }
        false
    }

    /// RGBA bytes as msdfgen writes them: `0.5 + distance inside / range`, both in texels.
    #[cfg(desktop)]
    pub fn to_bytes(&self, range: f32) -> Vec<u8> {
        let encode =
            |texel: &Vec4| (255.0 * (0.5 + *texel / (self.texel() * range))).round().to_array();
        self.texels.iter().flat_map(encode).map(|value| value as u8).collect()
    }
}
