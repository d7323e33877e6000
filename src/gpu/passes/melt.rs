//! The pass that takes the place of the shape's mixing during a melt: see `shaders/melt.wgsl`.

use crate::{
    drawing::SPAN,
    gpu::{
        context::{GpuContext, HALF_FLOATS},
        pipelines::PipelineList,
        program::{Binding::*, Group, Module, Program, module},
        recorder::{OVERWRITE, Recorder},
    },
    shader_struct::shader_struct,
    sim::layers::shape::Melt,
};
use glam::{UVec2, Vec3, Vec4};
use wgpu::{TextureFormat, TextureView};

shader_struct! {
    /// See `shaders/melt.wgsl`.
    struct EndColors {
        start: Vec4,
        end: Vec4,
    }
}

/// The melt's shader.
static MODULE: Module = module!("melt"; const SPAN; struct Melt, EndColors);
const FORMATS: [TextureFormat; 3] =
    [HALF_FLOATS, TextureFormat::R16Float, TextureFormat::Rgba8UnormSrgb];
const ENDS: Group = &[Uniform, Uniform, Texture, Texture, Texture, Texture];
static MELT: Program = Program::fullscreen(&MODULE, "melt_fields", &[ENDS]);
/// The smallest side of the targets. The field has no sharp corners to keep, but the paint needs
/// the detail.
const FEWEST_TEXELS: u32 = 512;

/// The resources of one melt.
pub struct MeltPass {
    melt: wgpu::Buffer,
    colors: wgpu::Buffer,
    ends: wgpu::BindGroup,
    /// The field, its bound and its paint.
    pub targets: [TextureView; 3],
}

impl MeltPass {
    /// A melt between two drawings' `fields` and `paints`. The finer field has `side` texels.
    pub fn new(
        context: &GpuContext,
        fields: [&TextureView; 2],
        paints: [&TextureView; 2],
        side: u32,
    ) -> Self {
        let melt = context.uniform::<Melt>();
        let colors = context.uniform::<EndColors>();
        let ends =
            context.bind(ENDS, &[&melt, &colors, fields[0], fields[1], paints[0], paints[1]]);
        let size = UVec2::splat(side.max(FEWEST_TEXELS));
        Self { melt, colors, ends, targets: FORMATS.map(|format| context.canvas(size, format)) }
    }

    /// Lists its pipeline: as needed if `is_needed`, or else as likely.
    pub fn list_pipelines(is_needed: bool, list: &mut PipelineList) {
        list.need_if(is_needed, &MELT, &[], &FORMATS);
    }

    /// Fills its targets.
    pub fn prepare(&self, recorder: &mut Recorder<'_>, melt: &Melt, colors: [Vec3; 2]) {
        let [start, end] = colors.map(|color| color.extend(0.0));
        recorder.context.write(&self.melt, melt);
        recorder.context.write(&self.colors, &EndColors { start, end });
        let mut pass = recorder.pass("shape: melt", &self.targets.each_ref(), OVERWRITE);
        pass.cover(&MELT, &[], &[&self.ends]);
    }
}
