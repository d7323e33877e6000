//! From an outline to a multi-channel signed distance field.

use super::outline::{Outline, WHITE};
use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};
use rayon::prelude::*;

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

/// Samples a square of values at `place`, in texels from its corner, as a GPU would.
pub fn bilinear<T: Copy + std::ops::Mul<f32, Output = T> + std::ops::Add<Output = T>>(
    size: [usize; 2],
    place: Vec2,
    value: impl Fn(usize, usize) -> T,
) -> T {
    let place = (place - 0.5).clamp(Vec2::ZERO, Vec2::new(size[0] as f32, size[1] as f32) - 1.0);
    let (x, y) = (place.x as usize, place.y as usize);
    let (right, down) = (place.x - x as f32, place.y - y as f32);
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
        for _ in 0..3 {
            let cells = (0..side * (side - 1)).into_par_iter().filter(|at| at % side != side - 1);
            let wrong: Vec<usize> =
                cells.filter(|at| field.interpolates_wrongly(outline, *at)).collect();
            for at in wrong.iter().flat_map(|at| [*at, at + 1, at + side, at + side + 1]) {
                field.texels[at] = Vec4::splat(field.texels[at].w);
            }
        }
        field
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
        let inside = point * (0.498 * self.span / point.abs().max_element()).min(1.0);
        0.9 * point.distance(inside) - self.sample(inside).w
    }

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
        let origin = Vec2::new((at % self.side) as f32, (at / self.side) as f32) + 0.5;
        (0..25).map(|step| Vec2::new((step % 5) as f32, (step / 5) as f32) / 4.0).any(|share| {
            let value = corners[0]
                .lerp(corners[1], share.x)
                .lerp(corners[2].lerp(corners[3], share.x), share.y);
            let (sharp, point) = (median(value.xyz()), self.point(origin + share));
            // At a true corner the two disagree as well, and then the median is right.
            (sharp > 0.0) != (value.w > 0.0) && {
                let exact = outline
                    .nearest(point, WHITE, f32::MAX)
                    .0
                    .map_or(0.0, |edge| edge.depth(point, WHITE));
                (sharp > 0.0) != (exact > 0.0) && exact.abs() > 0.15 * self.texel()
            }
        })
    }

    /// RGBA bytes as msdfgen writes them: `0.5 + distance inside / range`, both in texels.
    pub fn to_bytes(&self, range: f32) -> Vec<u8> {
        let encode =
            |texel: &Vec4| (255.0 * (0.5 + *texel / (self.texel() * range))).round().to_array();
        self.texels.iter().flat_map(encode).map(|value| value as u8).collect()
    }
}
