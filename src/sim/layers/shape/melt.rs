//! The transition in which one drawing sags and drips into a puddle, and the next rises out of it.
//! It is a closed form of the progress. `shaders/melt.wgsl` draws what is worked out here.

use crate::{
    drawing::{Drawing, SPAN, field::Field},
    shader_struct::shader_struct,
};
use glam::{Vec2, Vec4};

const DRIPS: usize = 7;
/// The field's square grows by this much, to hold the puddle.
const ROOM: f32 = 1.2;
/// How far the drips fall, where there is room.
const FALL: f32 = 0.32;

shader_struct! {
    /// One moment of a melt, in the world's units from the shape's centre. Each pair is for the
    /// drawing that goes and the one that comes.
    struct Melt {
        /// The side of each one's field.
        spans: Vec2,
        /// From 0 when it is whole to 1 when it has sunk.
        sunk: Vec2,
        /// The height of its top above the floor.
        tops: Vec2,
        /// How far its edge is moved inwards.
        erosion: Vec2,
        /// The least and the most that the colour may be the second one's.
        shares: Vec2,
        /// Half the puddle's width, and its radius, which is below 0 when there is none.
        puddle: Vec2,
        floor: f32,
        /// The k with which the drawings join the puddle.
        join: f32,
        /// The side of the field that it all goes into.
        span: f32,
        /// The width of the white rim.
        rim: f32,
        /// Each drip's x, the y that it hangs from, its own y and its radius.
        drips: [Vec4; DRIPS],
    }
}

fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

impl Melt {
    /// The moment `t`, from 0 to 1, between two drawings of `sizes`. The picture's lower edge is
    /// `depth` below their centre.
    pub fn new(ends: [&Drawing; 2], sizes: [f32; 2], depth: f32, rim: f32, t: f32) -> Self {
        let [goes, comes] = ends.map(|drawing| drawing.field.is_some());
        // Nothing takes after the other drawing.
        let [start, end] = [usize::from(!goes), usize::from(comes)]
            .map(|side| ends[side].extent * sizes[side] / 2.0);
        let (size, lowest) = (sizes[0].max(sizes[1]), start.y.max(end.y));
        let radius = (0.26 * lowest).clamp(0.04 * size, 0.085 * size);
        let floor = -(lowest + FALL).min(0.66 * size).min(depth - 2.2 * radius).max(lowest);
        // With nothing at one end, the other has most of the time.
        let sunk = Vec2::new(
            if goes { t / if comes { 0.68 } else { 0.8 } } else { 1.0 },
            if comes { (1.0 - t) / if goes { 0.48 } else { 0.8 } } else { 1.0 },
        )
        .min(Vec2::ONE);
        let pooled = smoothstep(0.22, 0.5, t) * smoothstep(1.0, 0.62, t);
        // Strokes swell as they soften, and at the last it is too far off to bulge anything.
        let erosion = |sunk: f32| {
            0.5 * smoothstep(0.85, 1.2, sunk) - 0.022 * smoothstep(0.0, 0.6, sunk) * size.sqrt()
        };
        let half_width = 0.8 * start.x + (0.6 * end.x - 0.8 * start.x) * smoothstep(0.5, 0.9, t);
        let mut melt = Self {
            spans: Vec2::from(sizes) * SPAN,
            sunk,
            tops: Vec2::new(start.y, end.y) - floor,
            erosion: sunk.map(erosion),
            shares: Vec2::new(smoothstep(0.6, 0.85, t), smoothstep(0.35, 0.65, t)),
            puddle: Vec2::new(
                half_width * pooled.sqrt(),
                radius * pooled.sqrt() - 0.4 * (1.0 - pooled).powi(24),
            ),
            floor,
            join: 1e-4 + 2.2 * radius * pooled,
            span: ROOM * size * SPAN,
            rim,
            drips: [Vec4::ZERO; DRIPS],
        };
        if let Some(field) = &ends[0].field {
            let drip = |index| melt.drip(field, start, 0.5 * radius, index).unwrap_or_default();
            melt.drips = std::array::from_fn(drip);
        }
        melt
    }

    /// The longer side of the painted area that its field stands for.
    pub fn size(&self) -> f32 {
        self.span / SPAN
    }

    /// How far the column at `x` has dropped, and the share of its height that it keeps.
    fn sag(&self, side: usize, x: f32) -> (f32, f32) {
        let across = x / self.spans[side];
        let lead = 0.7 * (11.0 * across + 1.0).sin() + 0.2 * (29.0 * across).sin();
        let sunk = self.sunk[side];
        let own = sunk + 0.36 * sunk * (1.0 - sunk) * lead * [1.0, 0.5][side];
        (self.tops[side] * own * own * own, 1.0 - 0.4 * own * own)
    }

    /// A drip from the underside of the first drawing, whose half width and height are `half`.
    fn drip(&self, field: &Field, half: Vec2, radius: f32, index: usize) -> Option<Vec4> {
        // The golden ratio spreads their turns and sizes evenly, in no visible order.
        let turn = (index as f32 * 0.618).fract();
        let (size, lane) = (self.spans.x / SPAN, (index as f32 + 0.5) / DRIPS as f32);
        let places = (0..=40).flat_map(|row| {
            let y = half.y * (row as f32 / 20.0 - 1.0);
            [0.0, -0.03, 0.03].map(|aside| Vec2::new(half.x * (1.7 * (lane + aside) - 0.85), y))
        });
        let is_inside = |place: &Vec2| field.sample(Vec2::new(place.x, -place.y) / size).w > 0.004;
        let source = places.into_iter().find(is_inside)?;
        let (drop, kept) = self.sag(0, source.x);
        let top = self.floor + ((source.y - self.floor - drop) * kept).max(0.0);
        let age = ((self.sunk.x - 0.3 * turn) / 0.5).clamp(0.0, 1.0);
        let y = top + (self.floor - top) * age * age;
        let swell = smoothstep(0.0, 0.45, age) * smoothstep(0.95, 0.8, self.sunk.x);
        Some(Vec4::new(source.x, top, y, radius * (1.1 - 0.4 * turn) * swell))
    }

    /// The signed distance at `point`, without the drips and the fillets, for jelly to land on.
    pub fn distance(&self, fields: [&Field; 2], point: Vec2) -> f32 {
        let drawing = |side: usize| {
            let ((drop, kept), size) = (self.sag(side, point.x), self.spans[side] / SPAN);
            let source = Vec2::new(point.x, -self.floor - drop - (point.y - self.floor) / kept);
            let distance = fields[side].distance(source / size) * size * kept;
            distance.max(self.floor - point.y) + self.erosion[side]
        };
        let axis = Vec2::new(point.x.clamp(-self.puddle.x, self.puddle.x), self.floor);
        (point.distance(axis) - self.puddle.y).min(drawing(0)).min(drawing(1)) - self.rim
    }
}
