//! The pass that mixes a morph's two fields, and the result bound with the goo's slots: see
//! `shaders/shape.wgsl` and `shaders/goo/shape_field.wgsl`.

use super::melt::MeltPass;
use crate::{
    Frame,
    drawing::{SIDE, SPAN, field::Field, paint::Paint},
    gpu::{
        context::{GpuContext, HALF_FLOATS},
        pipelines::PipelineList,
        program::{Binding::*, Group, Module, Program, module},
        recorder::{OVERWRITE, Recorder},
    },
    shader_struct::shader_struct,
    sim::layers::shape::{ShapeFrame, TIMING_SIDE},
};
use glam::{UVec2, Vec2, Vec3};
use std::sync::Arc;
use wgpu::{
    TextureFormat::{R16Float, Rgba8UnormSrgb},
    TextureView,
};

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
        rim: f32,
    }
}

/// The mixing pass.
static MODULE: Module = module!("shape"; const SPAN; struct Morph);
const MIXED_FORMATS: [wgpu::TextureFormat; 2] = [HALF_FLOATS, R16Float];
const ENDS: Group = &[Uniform, Texture, Texture, Texture];
static MIX: Program = Program::fullscreen(&MODULE, "mix_fields", &[ENDS]);

/// Group 1 of the goo's programs.
pub const FIELD: Group = &[Uniform, Uniform, Texture, Texture, Texture, Texture];

/// A field is a little steeper than a true distance beside its sharp corners.
const STEEPNESS: f32 = 1.3;
/// A melting field is much steeper where it is sheared.
const MELT_STEEPNESS: f32 = 4.0;

/// The sides of the textures of one end of a morph, in texels.
#[derive(Clone, Copy, PartialEq)]
struct TextureSides {
    field: u32,
    /// An end with no paint has one texel, which is clear.
    paint: u32,
}

/// The side of the finer of the two ends' fields, which is that of their mix.
fn finer_field([start, end]: [TextureSides; 2]) -> u32 {
    start.field.max(end.field)
}

/// Stands for a spread, to say that the morph has no timing map.
const UNTIMED: f32 = -1.0;

/// A texture, with the shared data that was last uploaded to it.
struct Uploaded<T: ?Sized> {
    texture: TextureView,
    held: Option<Arc<T>>,
}

impl<T: ?Sized> Uploaded<T> {
    fn empty(texture: TextureView) -> Self {
        Self { texture, held: None }
    }

    /// Holds `wanted` from now on, and says whether it is new and so must be uploaded.
    fn replace(&mut self, wanted: &Arc<T>) -> bool {
        self.held.replace(wanted.clone()).is_none_or(|before| !Arc::ptr_eq(&before, wanted))
    }
}

/// Owns the goo's [`FIELD`] group. Most drawings have the same sides, so a new one seldom needs new
/// textures.
pub struct ShapePass {
    slots: wgpu::Buffer,
    sides: [TextureSides; 2],
    paints: [Uploaded<Paint>; 2],
    morph: wgpu::Buffer,
    shape: wgpu::Buffer,
    fields: [Uploaded<Field>; 2],
    timing: Uploaded<[f32]>,
    ends: wgpu::BindGroup,
    /// The mixed field and its bound, and the moment that they hold.
    mixed: [TextureView; 2],
    mixed_at: Option<Morph>,
    group: wgpu::BindGroup,
    /// During a melt: its pass, and the group that takes the other's place.
    melting: Option<(MeltPass, wgpu::BindGroup)>,
}

impl ShapePass {
    /// Binds the goo's `slots`, with no shape yet.
    pub fn new(context: &GpuContext, slots: &wgpu::Buffer) -> Self {
        Self::with_sides(context, slots, [TextureSides { field: SIDE as u32, paint: 1 }; 2])
    }

    fn with_sides(context: &GpuContext, slots: &wgpu::Buffer, sides: [TextureSides; 2]) -> Self {
        let morph = context.uniform::<Morph>();
        let shape = context.uniform::<ShapeUniform>();
        let mixed_size = UVec2::splat(finer_field(sides));
        let [start, end] = sides.map(|side| context.table(UVec2::splat(side.field), HALF_FLOATS));
        let paints = sides.map(|side| context.table(UVec2::splat(side.paint), Rgba8UnormSrgb));
        let timing = context.table(UVec2::splat(TIMING_SIDE as u32), R16Float);
        let mixed = MIXED_FORMATS.map(|format| context.canvas(mixed_size, format));
        Self {
            ends: context.bind(ENDS, &[&morph, &start, &end, &timing]),
            group: context
                .bind(FIELD, &[slots, &shape, &mixed[0], &mixed[1], &paints[0], &paints[1]]),
            paints: paints.map(Uploaded::empty),
            slots: slots.clone(),
            sides,
            fields: [start, end].map(Uploaded::empty),
            timing: Uploaded::empty(timing),
            mixed_at: None,
            melting: None,
            morph,
            shape,
            mixed,
        }
    }

    /// Lists its pipeline.
    pub fn list_pipelines(frame: &Frame, list: &mut PipelineList) {
        match frame.layers.shape.as_ref().and_then(|shape| shape.melt) {
            Some(_) => MeltPass::list_pipelines(true, list),
            None => list.need(&MIX, &[], &MIXED_FORMATS),
        }
    }

    /// The goo's group 1.
    pub fn group(&self) -> &wgpu::BindGroup {
        self.melting.as_ref().map_or(&self.group, |(_, group)| group)
    }

    fn start_melting(&self, context: &GpuContext) -> (MeltPass, wgpu::BindGroup) {
        let fields = self.fields.each_ref().map(|field| &field.texture);
        let paints = self.paints.each_ref().map(|paint| &paint.texture);
        let pass = MeltPass::new(context, fields, paints, finer_field(self.sides));
        let [field, bound, paint] = &pass.targets;
        let group = context.bind(FIELD, &[&self.slots, &self.shape, field, bound, paint, paint]);
        (pass, group)
    }

    /// Uploads what has changed, and mixes the fields unless the morph has stood still.
    pub fn prepare(&mut self, recorder: &mut Recorder<'_>, shape: &ShapeFrame, picture: UVec2) {
        let context = recorder.context;
        let pixels_across = shape.size * SPAN * picture.min_element() as f32 / 2.0;
        self.upload_textures(context, shape, pixels_across);

        let colors = shape.sides.each_ref().map(|side| side.color);
        context.write(&self.shape, &ShapeUniform::new(shape, colors));

        // The melt's resources are dropped here once it is over.
        let melting = self.melting.take();
        if let Some(melt) = &shape.melt {
            let (pass, group) = melting.unwrap_or_else(|| self.start_melting(context));
            pass.prepare(recorder, melt, colors);
            self.melting = Some((pass, group));
        } else {
            self.mix_fields(recorder, shape);
        }
    }

    /// Uploads the paints, the fields and the timing map that are new, for a shape that is drawn
    /// `pixels_across` wide.
    fn upload_textures(&mut self, context: &GpuContext, shape: &ShapeFrame, pixels_across: f32) {
        let sides = shape.sides.each_ref().map(|side| TextureSides {
            field: side.field.side as u32,
            paint: side.paint.as_ref().map_or(1, |paint| paint.level(pixels_across).width()),
        });
        if sides != self.sides {
            *self = Self::with_sides(context, &self.slots, sides);
        }
        for (uploaded, side) in self.paints.iter_mut().zip(&shape.sides) {
            if let Some(paint) = &side.paint
                && uploaded.replace(paint)
            {
                context.fill(&uploaded.texture, paint.level(pixels_across));
            }
        }
        for (uploaded, side) in self.fields.iter_mut().zip(&shape.sides) {
            if uploaded.replace(&side.field) {
                context
                    .fill_with_halves(&uploaded.texture, bytemuck::cast_slice(&side.field.texels));
                self.mixed_at = None;
            }
        }
        if let Some(map) = &shape.timing
            && self.timing.replace(map)
        {
            context.fill_with_halves(&self.timing.texture, map);
            self.mixed_at = None;
        }
    }

    /// Mixes the two ends' fields, unless the mix already shows this moment of the morph.
    fn mix_fields(&mut self, recorder: &mut Recorder<'_>, shape: &ShapeFrame) {
        let [start, end] = &shape.sides;
        let morph = Morph {
            erosion: Vec2::new(start.erosion, end.erosion) - shape.rim,
            size: shape.size,
            progress: shape.progress,
            spread: if shape.timing.is_some() { shape.spread } else { UNTIMED },
            _padding: [0.0; 3],
        };
        if self.mixed_at.replace(morph) != Some(morph) {
            recorder.context.write(&self.morph, &morph);
            let mut pass = recorder.pass("shape: mix", &self.mixed.each_ref(), OVERWRITE);
            pass.cover(&MIX, &[], &[&self.ends]);
        }
    }
}

impl ShapeUniform {
    /// Describes `shape`, whose two ends have these plain colours.
    fn new(shape: &ShapeFrame, [start, end]: [Vec3; 2]) -> Self {
        let is_melting = shape.melt.is_some();
        let steepness = if is_melting {
            MELT_STEEPNESS
        } else {
            STEEPNESS * (2.0 * shape.progress - 1.0).max(1.0)
        };
        Self {
            start,
            span: shape.size * SPAN,
            end,
            blend: shape.blend,
            centre: shape.centre,
            steepness,
            rim: shape.rim,
        }
    }
}
