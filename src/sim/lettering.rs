//! What words and a clock have in common: they lie in front of the scene, in a colour that stands out,
//! and can be dragged.

use super::{context::Context, layers::shape::Melt, pointer::Pointer, saved_position, stage::Area};
use crate::{
    color::Color,
    drawing::{
        Drawing,
        field::Field,
        paint::{Paint, luminance},
    },
};
use glam::{DVec2, Vec2, Vec3};
use std::sync::Arc;

/// The colours of lettering that names none, before a dark and before a light background.
pub const CREAM: Color = Color::hex(0xfff1dc);
const INK: Color = Color::hex(0x24124e);
/// A background of more luminance than this is light.
const LIGHT: f32 = 0.35;

/// One drawing, or one that melts into another.
#[derive(Clone, Debug)]
pub struct Glyph {
    /// Before and after. Unless it melts, only the second shows.
    pub fields: [Arc<Field>; 2],
    /// The colours of their emoji, if they have any.
    pub paints: [Option<Arc<Paint>>; 2],
    pub melt: Option<Melt>,
    pub centre: Vec2,
    /// The longer side of the drawing.
    pub size: f32,
    /// The width and height of what it may paint.
    pub extent: Vec2,
    /// Half the width of its strokes.
    pub stroke: f32,
    /// How far its edge is moved outwards.
    pub plumpness: f32,
    pub color: Vec3,
    /// Whether it has neither light nor a halo.
    pub is_flat: bool,
}

impl Glyph {
    /// `drawing` as it is, unless it is `nothing`.
    pub fn still(drawing: &Drawing, centre: Vec2, size: f32, color: Vec3) -> Option<Self> {
        let field = drawing.field.clone()?;
        Some(Self {
            fields: [field.clone(), field],
            paints: [drawing.paint.clone(), drawing.paint.clone()],
            melt: None,
            centre,
            size,
            extent: drawing.extent * size,
            stroke: drawing.depth * size,
            plumpness: 0.0,
            color,
            is_flat: false,
        })
    }

    /// The first of two drawings, `progress` of the way to having melted into the second.
    pub fn melting(
        ends: [&Drawing; 2],
        centre: Vec2,
        size: f32,
        color: Vec3,
        progress: f32,
    ) -> Option<Self> {
        if progress >= 1.0 || std::ptr::eq(ends[0], ends[1]) {
            return Self::still(ends[1], centre, size, color);
        }
        let [before, after] = [[0, 1], [1, 0]].map(|order| {
            order.into_iter().find_map(|side| Self::still(ends[side], centre, size, color))
        });
        let (before, after) = before.zip(after)?;
        let melt = Melt::new(ends, [size; 2], size, 0.0, progress);
        Some(Self {
            fields: [before.fields[0].clone(), after.fields[0].clone()],
            paints: [before.paints[0].clone(), after.paints[0].clone()],
            melt: Some(melt),
            extent: Vec2::splat(melt.span),
            stroke: before.stroke + (after.stroke - before.stroke) * progress,
            ..after
        })
    }
}

/// The user's `own` colour, or else one that stands out.
pub fn color(own: Option<Color>, context: &Context<'_>) -> Vec3 {
    let [top, bottom] = context.look.background.ends();
    let is_light = luminance(top.midpoint(bottom).truncate()) > LIGHT;
    own.unwrap_or(if is_light { INK } else { CREAM }).linear()
}

/// Where something of this `shape` stands: as large as fits `room`, times `size`, and at `position` if
/// the user has given one. It never leaves the picture.
pub fn place(
    shape: Vec2,
    room: Area,
    size: f64,
    position: Option<DVec2>,
    context: &Context<'_>,
) -> Area {
    let picture = 2.0 * context.half_extent.as_vec2();
    let scale =
        ((room.size / shape).min_element() * size as f32).min((picture / shape).min_element());
    let play = ((picture - shape * scale) / 2.0).max(Vec2::ZERO);
    let centre = position.map_or(room.centre, |own| own.as_vec2()).clamp(-play, play);
    Area { centre, size: shape * scale }
}

/// A pointer's hold on lettering.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hold {
    /// From the pointer to the lettering's centre.
    offset: DVec2,
}

impl Hold {
    /// The hold of `pointer` on lettering whose centre is at `centre`.
    pub fn new(centre: Vec2, pointer: &Pointer) -> Self {
        Self { offset: centre.as_dvec2() - pointer.position }
    }

    /// Where `pointer` has dragged the centre to.
    pub fn position(&self, pointer: &Pointer) -> DVec2 {
        saved_position(pointer.position + self.offset)
    }
}
