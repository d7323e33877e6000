//! A moment of a morph, which the renderer draws and the jelly lands on.

use super::melt::Melt;
use crate::drawing::{
    SPAN,
    field::{Field, bilinear},
    paint::Paint,
};
use crate::sim::lettering::Glyph;
use glam::{Vec2, Vec3};
use std::sync::Arc;

/// The side of a timing map, which covers the same square as a shape's field.
pub const TIMING_SIDE: usize = 128;

/// One moment of a morph.
#[derive(Clone, Debug)]
pub struct ShapeFrame {
    /// Its start and its end.
    pub sides: [ShapeSide; 2],
    pub centre: Vec2,
    /// Whether it is drawn as lettering is, and not as goo.
    pub is_flat: bool,
    /// The longer side of the painted area.
    pub size: f32,
    /// From 0 at the start to 1 at the end. Past 1 it overshoots.
    pub progress: f32,
    /// Each texel's delay, from 0 to 1. With `None`, all parts move at once.
    pub timing: Option<Arc<[f32]>>,
    /// How long the last parts wait, as a multiple of the time that one part takes.
    pub spread: f32,
    /// The width `k` of its smooth minimum with the goo.
    pub blend: f32,
    /// Whether it may have paint, and keeps its colours where goo passes.
    pub own_colors: bool,
    /// The width of the white rim that sets a dark drawing off from a dark background.
    pub rim: f32,
    /// It is there while one drawing melts into the other, and takes the place of the morph.
    pub melt: Option<Melt>,
}

/// One end of a morph.
#[derive(Clone, Debug)]
pub struct ShapeSide {
    pub field: Arc<Field>,
    /// How far its edge is moved inwards.
    pub erosion: f32,
    /// Its colour, unless it has `paint`.
    pub color: Vec3,
    pub paint: Option<Arc<Paint>>,
}

impl ShapeFrame {
    /// It as lettering, if it is flat. That cannot morph, so it changes half way.
    pub fn glyph(&self) -> Option<Glyph> {
        let shown =
            if self.melt.is_some() { [0, 1] } else { [usize::from(self.progress >= 0.5); 2] };
        let sides = shown.map(|index| &self.sides[index]);
        (self.is_flat && sides[1].erosion == 0.0).then(|| Glyph {
            fields: sides.map(|side| side.field.clone()),
            paints: sides.map(|side| side.paint.clone()),
            melt: self.melt,
            centre: self.centre,
            size: self.size,
            extent: Vec2::splat(self.size * SPAN),
            stroke: self.size,
            plumpness: 0.0,
            color: sides[1].color,
            is_flat: true,
        })
    }

    /// The signed distance that the shaders draw, for jelly to land on.
    pub fn distance(&self, point: Vec2) -> f32 {
        if let Some(melt) = &self.melt {
            return melt
                .distance(self.sides.each_ref().map(|side| &*side.field), point - self.centre);
        }
        let offset = (point - self.centre) * Vec2::new(1.0, -1.0) / self.size;
        let progress = self.progress_at(offset);
        let [start, end] = self
            .sides
            .each_ref()
            .map(|side| side.erosion - self.rim + side.field.distance(offset) * self.size);
        start + (end - start) * progress
    }

    /// The progress of the part at `offset`, in the field's coordinates, after its delay `τ`:
    /// `smoothstep(progress (1 + spread) − τ spread)`, plus any overshoot.
    #[inline(always)]
    fn progress_at(&self, offset: Vec2) -> f32 {
        let Some(map) = &self.timing else { return self.progress };
        let place = (offset / SPAN + 0.5) * TIMING_SIDE as f32;
        let delay = bilinear([TIMING_SIDE; 2], place, |x, y| map[y * TIMING_SIDE + x]);
        let own = (self.progress * (1.0 + self.spread) - delay * self.spread).clamp(0.0, 1.0);
        own * own * (3.0 - 2.0 * own) + (self.progress - 1.0).max(0.0)
    }
}
