//! The scene in a texture of its own, and its copy to a target that could not take it directly.

use crate::gpu::{
    context::{GpuContext, size_of_view},
    pipelines::PipelineList,
    program::{Binding, Group, Module, OVER, Program, module},
    recorder::{CLEAR, Recorder},
};
use glam::{IVec2, UVec2};

const PREMULTIPLIED: u8 = Alpha::Premultiplied as u8;
const COMPOSITED: u8 = Alpha::Composited as u8;

/// The copy to the target.
static MODULE: Module = module!("present"; const PREMULTIPLIED, COMPOSITED);
const SCENE: Group = &[Binding::Texture];
static PRESENT: Program = Program::fullscreen(&MODULE, "present", &[SCENE]);
static PRESENT_OVER: Program = Program { blend: OVER, ..PRESENT };
#[cfg(feature = "app")]
static FADE: Program = {
    let mix = wgpu::BlendComponent {
        src_factor: wgpu::BlendFactor::Constant,
        dst_factor: wgpu::BlendFactor::OneMinusConstant,
        operation: wgpu::BlendOperation::Add,
    };
    Program { blend: Some(wgpu::BlendState { color: mix, alpha: mix }), ..PRESENT }
};

/// Multiplies the target's colour by the blend constant, and leaves its alpha.
#[cfg(feature = "app")]
static DIM: Program = {
    use wgpu::{BlendComponent, BlendFactor};
    let keep = BlendComponent {
        src_factor: BlendFactor::Zero,
        dst_factor: BlendFactor::One,
        operation: wgpu::BlendOperation::Add,
    };
    let color = BlendComponent { dst_factor: BlendFactor::Constant, ..keep };
    let blend = Some(wgpu::BlendState { color, alpha: keep });
    Program { blend, ..Program::fullscreen(&MODULE, "nothing", &[]) }
};

/// What a target's alpha channel means; `ALPHA` in the shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alpha {
    /// Colour is multiplied by it in linear light, as blending leaves it.
    Premultiplied,
    /// Colour is independent of it, as in a PNG file.
    Straight,
    /// Colour is multiplied by it after encoding, as desktop compositors expect.
    Composited,
}

/// What becomes of what the target holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mix {
    Replace,
    /// The scene takes this share of each pixel.
    #[cfg(feature = "app")]
    Fade(f32),
    /// The scene goes over it, within one rectangle.
    Over(Viewport),
}

/// A rectangle in a target's pixels. It may reach past the target, but must overlap it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub corner: IVec2,
    pub size: UVec2,
}

/// How a scene is copied to its target.
#[derive(Clone, Copy)]
pub struct FinalCopy {
    pub format: wgpu::TextureFormat,
    pub alpha: Alpha,
    pub mix: Mix,
    /// The part of the target that the scene takes, if not all.
    pub viewport: Option<Viewport>,
}

impl FinalCopy {
    fn program(&self) -> (&'static Program, [(&'static str, f32); 2]) {
        let program = match self.mix {
            Mix::Replace => &PRESENT,
            #[cfg(feature = "app")]
            Mix::Fade(_) => &FADE,
            Mix::Over(_) => &PRESENT_OVER,
        };
        let encodes = !takes_linear_light(self.format);
        (program, [("ENCODE", encodes.into()), ("ALPHA", f32::from(self.alpha as u8))])
    }

    /// Lists the copy's pipeline.
    pub fn list_pipelines(&self, list: &mut PipelineList) {
        let (program, constants) = self.program();
        list.need(program, &constants, &[self.format]);
    }
}

/// Whether shaders write linear light to `format`: it encodes by itself, or holds floats.
pub fn takes_linear_light(format: wgpu::TextureFormat) -> bool {
    use wgpu::TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
    format.is_srgb() || matches!(format, Rg11b10Ufloat | Rgba16Float | Rgba32Float)
}

/// Leaves `target`, whose view has `format`, the share `brightness` of its light.
#[cfg(feature = "app")]
pub fn dim(
    recorder: &mut Recorder<'_>,
    target: &wgpu::TextureView,
    format: wgpu::TextureFormat,
    brightness: f32,
) {
    /// A power that is close to sRGB's curve.
    const GAMMA: f32 = 2.2;
    let share = if takes_linear_light(format) { brightness } else { brightness.powf(1.0 / GAMMA) };
    let share = f64::from(share);
    let mut pass = recorder.pass_as("dim", &[(target, format)], wgpu::LoadOp::Load);
    pass.raw.set_blend_constant(wgpu::Color { r: share, g: share, b: share, a: 1.0 });
    pass.cover(&DIM, &[], &[]);
}

/// A linear, premultiplied picture.
pub struct SceneTexture {
    pub view: wgpu::TextureView,
    group: wgpu::BindGroup,
}

impl SceneTexture {
    /// Makes a texture of `size` pixels.
    pub fn new(context: &GpuContext, size: UVec2, format: wgpu::TextureFormat) -> Self {
        let view = context.canvas(size, format);
        Self { group: context.bind(SCENE, &[&view]), view }
    }

    /// Copies it to `target`.
    pub fn present(
        &self,
        recorder: &mut Recorder<'_>,
        target: &wgpu::TextureView,
        output: FinalCopy,
    ) {
        let load = if output.mix == Mix::Replace { CLEAR } else { wgpu::LoadOp::Load };
        let mut pass = recorder.pass_as("present", &[(target, output.format)], load);
        #[cfg(feature = "app")]
        if let Mix::Fade(opacity) = output.mix {
            let share = f64::from(opacity);
            pass.raw.set_blend_constant(wgpu::Color { r: share, g: share, b: share, a: share });
        }
        if let Some(Viewport { corner, size }) = output.viewport {
            let [x, y] = corner.as_vec2().to_array();
            let [width, height] = size.as_vec2().to_array();
            pass.raw.set_viewport(x, y, width, height, 0.0, 1.0);
            let start = corner.max(IVec2::ZERO).as_uvec2();
            let shown =
                corner.saturating_add_unsigned(size).as_uvec2().min(size_of_view(target)) - start;
            pass.raw.set_scissor_rect(start.x, start.y, shown.x, shown.y);
        }
        let (program, constants) = output.program();
        pass.cover(program, &constants, &[&self.group]);
    }
}
