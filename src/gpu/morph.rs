//! The shape's textures and settings, bound with the goo's slots: see `shaders/goo/shape.wgsl`.

use super::{
    kit::{HALF_FLOATS, Kit},
    program::{Binding::*, Group},
};
use crate::{
    frame::{ShapeFrame, TIMING_SIDE},
    layout::shader_struct,
    shape::{SIDE, SPAN, field::Field},
};
use glam::{UVec2, Vec2, Vec4};
use std::sync::Arc;

shader_struct! {
    /// See `shaders/goo/shape.wgsl`.
    struct Morph {
        start: Vec4,
        end: Vec4,
        centre: Vec2,
        size: f32,
        span: f32,
        progress: f32,
        spread: f32,
        blend: f32,
        _padding: f32,
    }
}

/// Group 1 of the goo's programs.
pub const FIELD: Group = &[Uniform, Uniform, Texture, Texture, Texture, Sampler];

/// Owns that group. Every field has one size, so a new shape needs no new texture.
pub struct MorphBindings {
    uniform: wgpu::Buffer,
    /// Each texture, with what it holds.
    fields: [(wgpu::TextureView, Option<Arc<Field>>); 2],
    timing: (wgpu::TextureView, Option<Arc<[f32]>>),
    pub group: wgpu::BindGroup,
}

impl MorphBindings {
    /// With no shape yet.
    pub fn new(kit: &Kit, slots: &wgpu::Buffer) -> Self {
        let uniform = kit.uniform::<Morph>();
        let [start, end] = [(); 2].map(|()| kit.table(UVec2::splat(SIDE as u32), HALF_FLOATS));
        let timing = kit.table(UVec2::splat(TIMING_SIDE as u32), wgpu::TextureFormat::R16Float);
        let group = kit.bind(FIELD, &[slots, &uniform, &start, &end, &timing, &kit.clamped]);
        Self { uniform, fields: [(start, None), (end, None)], timing: (timing, None), group }
    }

    /// Uploads what has changed.
    pub fn update(&mut self, kit: &Kit, shape: &ShapeFrame) {
        for ((texture, held), side) in self.fields.iter_mut().zip(&shape.sides) {
            if replace_shared(held, &side.field) {
                kit.fill_with_halves(texture, bytemuck::cast_slice(&side.field.texels));
            }
        }
        if let Some(map) =
            shape.timing.as_ref().filter(|map| replace_shared(&mut self.timing.1, map))
        {
            kit.fill_with_halves(&self.timing.0, map);
        }
        let [start, end] = shape.sides.each_ref().map(|side| side.color.extend(side.erosion));
        let ShapeFrame { centre, size, progress, spread, blend, .. } = *shape;
        kit.write(
            &self.uniform,
            &Morph {
                start,
                end,
                centre,
                size,
                span: size * SPAN,
                progress,
                spread,
                blend,
                _padding: 0.0,
            },
        );
    }
}

/// Keeps `wanted` in `held`, and says whether it was not there already.
pub fn replace_shared<T: ?Sized>(held: &mut Option<Arc<T>>, wanted: &Arc<T>) -> bool {
    held.replace(wanted.clone()).is_none_or(|before| !Arc::ptr_eq(&before, wanted))
}
