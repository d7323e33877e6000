//! The shapes that wax is cast in: one for each connected piece of a drawing. Lengths are in cells.

use super::super::surface::{BAND, share};
use crate::{drawing::field::bilinear, sim::casting::Order};
use glam::{Vec2, Vec3};
use std::f32::consts::SQRT_2;

/// A mould's outline is sampled this far apart.
const SPACING: f32 = 0.5;
/// The samples go on this far past the wax.
const MARGIN: f32 = BAND + 1.0;
/// Strokes are fattened to this width, which is the least that the grid draws smoothly.
const NARROWEST_STROKE: f32 = 2.6;
/// Half the thickness of a cast is that of its widest stroke, within these.
const HALF_THICKNESSES: [f32; 2] = [2.0, 4.5];
/// A piece of less area than this, such as the dot of an i, shares the mould of the nearest larger one. So do
/// all but the largest so many.
const LEAST_AREA: f32 = 16.0;
const MOST_PIECES: usize = 22;

/// Values on a rectangle of samples, bottom row first.
#[derive(Debug)]
struct Map<T> {
    /// The place of the first sample.
    first: Vec2,
    size: [usize; 2],
    values: Vec<T>,
}

impl<T: Copy> Map<T> {
    /// The `value` at each place within `half_size` of the origin.
    fn new(half_size: Vec2, value: impl Fn(Vec2) -> T) -> Self {
        let reach = (half_size / SPACING).ceil();
        let size = reach.to_array().map(|reach| 2 * reach as usize + 1);
        let mut map = Self { first: -reach * SPACING, size, values: Vec::new() };
        map.values = (0..size[0] * size[1]).map(|index| value(map.place(index))).collect();
        map
    }

    fn place(&self, index: usize) -> Vec2 {
        self.first
            + SPACING * Vec2::new((index % self.size[0]) as f32, (index / self.size[0]) as f32)
    }

    fn nearest(&self, place: Vec2) -> T {
        let sample = (place - self.first) / SPACING + 0.5;
        let column = (sample.x as usize).min(self.size[0] - 1);
        let row = (sample.y as usize).min(self.size[1] - 1);
        self.values[row * self.size[0] + column]
    }
}

impl Map<f32> {
    /// The distance at `place`, carried on past the last samples.
    fn distance(&self, place: Vec2) -> f32 {
        let beyond = (place.abs() + self.first).max(Vec2::ZERO).length();
        let sample = (place - self.first) / SPACING + 0.5;
        beyond + bilinear(self.size, sample, |column, row| self.values[row * self.size[0] + column])
    }

    /// The samples of each connected piece in which the distance is negative, the largest first.
    fn pieces(&self) -> Vec<Vec<usize>> {
        let mut is_open: Vec<bool> = self.values.iter().map(|distance| *distance < 0.0).collect();
        let mut pieces = Vec::new();
        for start in 0..is_open.len() {
            let mut piece = Vec::new();
            let mut to_visit = vec![start];
            while let Some(index) = to_visit.pop() {
                if is_open.get_mut(index).is_some_and(std::mem::take) {
                    piece.push(index);
                    let row = self.size[0];
                    to_visit.extend([
                        index.wrapping_sub(1),
                        index + 1,
                        index.wrapping_sub(row),
                        index + row,
                    ]);
                }
            }
            pieces.extend((!piece.is_empty()).then_some(piece));
        }
        pieces.sort_by_key(|piece| std::cmp::Reverse(piece.len()));
        pieces
    }

    /// Spreads its least values outwards as distances, in a sweep each way (Borgefors 1986).
    fn chamfer(&mut self) {
        let row = self.size[0];
        let steps = [(1, 1.0), (row - 1, SQRT_2), (row, 1.0), (row + 1, SQRT_2)];
        for _ in 0..2 {
            for index in row + 1..self.values.len() {
                // A step past a side lands in the other side's margin, which is no nearer to anything.
                let by_way_of =
                    steps.map(|(step, length)| self.values[index - step] + SPACING * length);
                self.values[index] = by_way_of.into_iter().fold(self.values[index], f32::min);
            }
            self.values.reverse();
        }
    }
}

/// The shape of one body: an outline, blown up like a pillow.
#[derive(Debug)]
pub struct Mould {
    /// From the middle of its order to its own.
    pub offset: Vec2,
    /// Half its width, height and thickness.
    pub half_size: Vec3,
    pub volume: f32,
    outline: Map<f32>,
    /// The drawing's own colours in linear light, premultiplied by how much they cover.
    paint: Option<Map<glam::Vec4>>,
}

impl Mould {
    /// Those of `order`, from left to right, on a grid whose cells look `tallness` times as tall as wide.
    pub fn of(order: &Order, tallness: f32) -> Vec<Self> {
        let Some(field) = &order.drawing.field else { return Vec::new() };
        let drawing = &order.drawing;
        let cell = Vec2::new(1.0, -tallness) / order.size;
        let plumpness =
            order.plumpness.max((NARROWEST_STROKE - drawing.mean_stroke * order.size) / 2.0);
        let half_thickness = (drawing.depth * order.size + plumpness)
            .clamp(HALF_THICKNESSES[0], HALF_THICKNESSES[1]);
        let half_size = drawing.extent / cell.abs() / 2.0 + plumpness + MARGIN;
        let whole =
            Map::new(half_size, |place| field.distance(place * cell) * order.size - plumpness);

        let mould = |piece: Vec<usize>| {
            let [low, high] = bounds(&whole, &piece);
            let offset = (low.midpoint(high) / SPACING).round() * SPACING;
            let half_size = (high - low) / 2.0 + SPACING;
            let mut is_own = Map {
                values: vec![false; whole.values.len()],
                first: whole.first,
                size: whole.size,
            };
            piece.iter().for_each(|index| is_own.values[*index] = true);
            let mut outline = Map::new(half_size + MARGIN, |place| {
                if is_own.nearest(offset + place) { 0.0 } else { f32::MAX }
            });
            outline.chamfer();
            // The drawing's own distances are exact, but where another piece is nearer they are too short. The
            // chamfer's are too long by at most this share, and a sample.
            const CHAMFER_ERROR: f32 = 0.09;
            for index in 0..outline.values.len() {
                let exact = whole.nearest(offset + outline.place(index));
                let rough = &mut outline.values[index];
                *rough = if *rough == 0.0 {
                    exact
                } else {
                    exact.abs().max(*rough * (1.0 - CHAMFER_ERROR) - 2.0 * SPACING)
                };
            }
            let paint = drawing.paint.as_ref().map(|paint| {
                Map::new(half_size + MARGIN, |place| {
                    paint.color_at((offset + place) * cell / field.span, field.span * order.size)
                })
            });
            let mut mould = Self {
                offset,
                half_size: half_size.extend(half_thickness),
                volume: 0.0,
                outline,
                paint,
            };
            mould.volume = mould.measure();
            mould
        };
        let mut moulds: Vec<_> = grouped(&whole).into_iter().map(mould).collect();
        moulds.sort_by(|a, b| a.offset.x.total_cmp(&b.offset.x));
        moulds
    }

    /// The signed distance from `place`, which is from its middle, to its outline.
    pub fn to_outline(&self, place: Vec2) -> f32 {
        self.outline.distance(place)
    }

    /// The signed distance to its surface, from a point that is `to_outline` and `depth` before its middle.
    #[inline(always)]
    pub fn to_surface(&self, to_outline: f32, depth: f32) -> f32 {
        let radius = self.half_size.z;
        let across = (to_outline + radius).max(0.0);
        (across * across + depth * depth).sqrt() - radius
    }

    /// Its colour at `place`, if it is `plain` where it has no paint.
    pub fn color(&self, place: Vec2, plain: Vec3) -> Vec3 {
        let paint = self.paint.as_ref().map_or(glam::Vec4::ZERO, |paint| paint.nearest(place));
        paint.truncate() + (1.0 - paint.w) * plain
    }

    fn measure(&self) -> f32 {
        let reach = self.half_size.z as i32 + 2;
        let column = |to_outline: &f32| -> f32 {
            (-reach..=reach).map(|depth| share(self.to_surface(*to_outline, depth as f32))).sum()
        };
        self.outline.values.iter().map(column).sum::<f32>() * SPACING * SPACING
    }
}

/// The bottom left and the top right of some samples of `map`.
fn bounds(map: &Map<f32>, samples: &[usize]) -> [Vec2; 2] {
    let places = samples.iter().map(|index| map.place(*index));
    places.fold([Vec2::MAX, Vec2::MIN], |[low, high], place| [low.min(place), high.max(place)])
}

/// The pieces of `map`, with the small ones joined to the large.
fn grouped(map: &Map<f32>) -> Vec<Vec<usize>> {
    let mut groups: Vec<(Vec2, Vec<usize>)> = Vec::new();
    for piece in map.pieces() {
        let [low, high] = bounds(map, &piece);
        let middle = low.midpoint(high);
        let is_large =
            piece.len() as f32 * SPACING * SPACING >= LEAST_AREA && groups.len() < MOST_PIECES;
        let nearest =
            groups.iter_mut().min_by(|a, b| a.0.distance(middle).total_cmp(&b.0.distance(middle)));
        match nearest {
            Some((_, samples)) if !is_large => samples.extend(piece),
            _ => groups.push((middle, piece)),
        }
    }
    groups.into_iter().map(|(_, samples)| samples).collect()
}
