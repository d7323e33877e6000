//! The pass that mixes a morph's two fields, and the result bound with the goo's slots: see
//! `shaders/morph.wgsl` and `shaders/goo/shape.wgsl`.

use super::{
    kit::{HALF_FLOATS, Kit},
    program::{Binding::*, Group, Module, Program, module},
    recorder::{OVERWRITE, Recorder},
};
use crate::{
    frame::{ShapeFrame, TIMING_SIDE},
    layout::shader_struct,
    shape::{SIDE, SPAN, field::Field},
};
use glam::{UVec2, Vec2, Vec3};
use std::sync::Arc;
use wgpu::{TextureFormat::R16Float, TextureView};

shader_struct! {
    /// See `shaders/morph.wgsl`.
    struct Morph {
        erosion: Vec2,
        size: f32,
        progress: f32,
        spread: f32,
        _padding: [f32; 3],
    }
}

shader_struct! {
    /// See `shaders/goo/shape.wgsl`.
    struct Shape {
        start: Vec3,
        span: f32,
        end: Vec3,
        blend: f32,
        centre: Vec2,
        steepness: f32,
        _padding: f32,
    }
}

/// The mixing pass.
pub static MODULE: Module = module!("morph": "morph");
const ENDS: Group = &[Uniform, Texture, Texture, Texture];
static MIX: Program = Program::fullscreen(&MODULE, "mix_fields", &[ENDS]);

/// Group 1 of the goo's programs.
pub const FIELD: Group = &[Uniform, Uniform, Texture, Texture];

/// A field is a little steeper than a true distance beside its sharp corners.
const STEEPNESS: f32 = 1.3;

/// Owns that group. Every field has one size, so a new shape needs no new texture.
pub struct MorphPass {
    morph: wgpu::Buffer,
    shape: wgpu::Buffer,
    /// Each texture, with what it holds.
    fields: [(TextureView, Option<Arc<Field>>); 2],
    timing: (TextureView, Option<Arc<[f32]>>),
    ends: wgpu::BindGroup,
    /// The mixed field and its bound, and the moment that they hold.
    mixed: [TextureView; 2],
    mixed_at: Option<Morph>,
    pub group: wgpu::BindGroup,
}

impl MorphPass {
    /// With no shape yet.
    pub fn new(kit: &Kit, slots: &wgpu::Buffer) -> Self {
        let (morph, shape, side) =
            (kit.uniform::<Morph>(), kit.uniform::<Shape>(), UVec2::splat(SIDE as u32));
        let [start, end] = [(); 2].map(|()| kit.table(side, HALF_FLOATS));
        let timing = kit.table(UVec2::splat(TIMING_SIDE as u32), R16Float);
        let mixed = [HALF_FLOATS, R16Float].map(|format| kit.canvas(side, format));
        Self {
            ends: kit.bind(ENDS, &[&morph, &start, &end, &timing]),
            group: kit.bind(FIELD, &[slots, &shape, &mixed[0], &mixed[1]]),
            fields: [(start, None), (end, None)],
            timing: (timing, None),
            mixed_at: None,
            morph,
            shape,
            mixed,
        }
    }

    /// Uploads what has changed, and mixes the fields unless the morph has stood still.
    pub fn prepare(&mut self, recorder: &mut Recorder<'_>, shape: &ShapeFrame) {
        let kit = recorder.kit;
        for ((texture, held), side) in self.fields.iter_mut().zip(&shape.sides) {
            if replace_shared(held, &side.field) {
                kit.fill_with_halves(texture, bytemuck::cast_slice(&side.field.texels));
                self.mixed_at = None;
            }
        }
        if let Some(map) =
            shape.timing.as_ref().filter(|map| replace_shared(&mut self.timing.1, map))
        {
            kit.fill_with_halves(&self.timing.0, map);
            self.mixed_at = None;
        }

        let ShapeFrame { sides: [ref start, ref end], centre, size, progress, blend, .. } = *shape;
        let steepness = STEEPNESS * (2.0 * progress - 1.0).max(1.0);
        kit.write(
            &self.shape,
            &Shape {
                start: start.color,
                span: size * SPAN,
                end: end.color,
                blend,
                centre,
                steepness,
                _padding: 0.0,
            },
        );
        let spread = if shape.timing.is_some() { shape.spread } else { -1.0 };
        let morph = Morph {
            erosion: Vec2::new(start.erosion, end.erosion),
            size,
            progress,
            spread,
            _padding: [0.0; 3],
        };
        if self.mixed_at.replace(morph) != Some(morph) {
            kit.write(&self.morph, &morph);
            recorder.pass("shape: mix", &self.mixed.each_ref(), OVERWRITE).cover(
                &MIX,
                &[],
                &[&self.ends],
            );
        }
    }
}

/// Keeps `wanted` in `held`, and says whether it was not there already.
pub fn replace_shared<T: ?Sized>(held: &mut Option<Arc<T>>, wanted: &Arc<T>) -> bool {
    held.replace(wanted.clone()).is_none_or(|before| !Arc::ptr_eq(&before, wanted))
}
