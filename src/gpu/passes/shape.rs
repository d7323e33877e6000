//! The pass that mixes a morph's two fields, and the result bound with the goo's slots: see
//! `shaders/shape.wgsl` and `shaders/goo/shape_field.wgsl`.

use crate::{
    drawing::{SIDE, SPAN, field::Field},
    gpu::{
        context::{Context, HALF_FLOATS},
        pipelines::PipelineList,
        program::{Binding::*, Group, Module, Program, module},
        recorder::{OVERWRITE, Recorder},
    },
    shader_struct::shader_struct,
    sim::layers::shape::{ShapeFrame, TIMING_SIDE},
};
use glam::{UVec2, Vec2, Vec3};
use std::sync::Arc;
use wgpu::{TextureFormat::R16Float, TextureView};

shader_struct! {
    /// See `shaders/shape.wgsl`.
    struct Morph {
        erosion: Vec2,
        size: f32,
        progress: f32,
        spread: f32,
        _padding: [f32; 3],
    }
}

shader_struct! {
    /// See `shaders/goo/shape_field.wgsl`.
    struct ShapeUniform {
        start: Vec3,
        span: f32,
        end: Vec3,
        blend: f32,
        centre: Vec2,
        steepness: f32,
        _padding: f32,
    }
}

/// One texel of a field, as a share of the painted area's side.
const TEXEL: f32 = SPAN / SIDE as f32;

/// The mixing pass.
pub static MODULE: Module = module!("shape": "shape"; const TEXEL; struct Morph);
const MIXED_FORMATS: [wgpu::TextureFormat; 2] = [HALF_FLOATS, R16Float];
const ENDS: Group = &[Uniform, Texture, Texture, Texture];
static MIX: Program = Program::fullscreen(&MODULE, "mix_fields", &[ENDS]);

/// Group 1 of the goo's programs.
pub const FIELD: Group = &[Uniform, Uniform, Texture, Texture];

/// A field is a little steeper than a true distance beside its sharp corners.
const STEEPNESS: f32 = 1.3;

/// Owns that group. Every field has one size, so a new shape needs no new texture.
pub struct ShapePass {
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

impl ShapePass {
    /// With no shape yet.
    pub fn new(context: &Context, slots: &wgpu::Buffer) -> Self {
        let (morph, shape, side) = (
            context.uniform::<Morph>(),
            context.uniform::<ShapeUniform>(),
            UVec2::splat(SIDE as u32),
        );
        let [start, end] = [(); 2].map(|()| context.table(side, HALF_FLOATS));
        let timing = context.table(UVec2::splat(TIMING_SIDE as u32), R16Float);
        let mixed = MIXED_FORMATS.map(|format| context.canvas(side, format));
        Self {
            ends: context.bind(ENDS, &[&morph, &start, &end, &timing]),
            group: context.bind(FIELD, &[slots, &shape, &mixed[0], &mixed[1]]),
            fields: [(start, None), (end, None)],
            timing: (timing, None),
            mixed_at: None,
            morph,
            shape,
            mixed,
        }
    }

    /// Lists its pipeline.
    pub fn list_pipelines(list: &mut PipelineList) {
        list.need(&MIX, &[], &MIXED_FORMATS);
    }

    /// Uploads what has changed, and mixes the fields unless the morph has stood still.
    pub fn prepare(&mut self, recorder: &mut Recorder<'_>, shape: &ShapeFrame) {
        let context = recorder.context;
        for ((texture, held), side) in self.fields.iter_mut().zip(&shape.sides) {
            if replace_shared(held, &side.field) {
                context.fill_with_halves(texture, bytemuck::cast_slice(&side.field.texels));
                self.mixed_at = None;
            }
        }
        if let Some(map) =
            shape.timing.as_ref().filter(|map| replace_shared(&mut self.timing.1, map))
        {
            context.fill_with_halves(&self.timing.0, map);
            self.mixed_at = None;
        }

        let ShapeFrame { sides: [ref start, ref end], centre, size, progress, blend, .. } = *shape;
        let steepness = STEEPNESS * (2.0 * progress - 1.0).max(1.0);
        context.write(
            &self.shape,
            &ShapeUniform {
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
            context.write(&self.morph, &morph);
            recorder.pass("shape: mix", &self.mixed.each_ref(), OVERWRITE).cover(
                &MIX,
                &[],
                &[&self.ends],
            );
        }
    }
}

/// Keeps `wanted` in `held`, and says whether it was not there already.
fn replace_shared<T: ?Sized>(held: &mut Option<Arc<T>>, wanted: &Arc<T>) -> bool {
    held.replace(wanted.clone()).is_none_or(|before| !Arc::ptr_eq(&before, wanted))
}
