//! The scene in a texture of its own, and its copy to a target that could not take it directly.

use super::{
    kit::Kit,
    program::{Binding, Group, Module, Program, module},
    recorder::Pass,
};
use glam::UVec2;

/// The copy to the target.
pub static MODULE: Module = module!("present": "present");
const SCENE: Group = &[Binding::Texture];
static PRESENT: Program = Program::fullscreen(&MODULE, "present", &[SCENE]);

static FADE: Program = {
    let mix = wgpu::BlendComponent {
        src_factor: wgpu::BlendFactor::Constant,
        dst_factor: wgpu::BlendFactor::OneMinusConstant,
        operation: wgpu::BlendOperation::Add,
    };
    Program { blend: Some(wgpu::BlendState { color: mix, alpha: mix }), ..PRESENT }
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

/// Whether shaders write linear light to `format`: it encodes by itself, or holds floats.
pub fn takes_linear_light(format: wgpu::TextureFormat) -> bool {
    use wgpu::TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
    format.is_srgb() || matches!(format, Rg11b10Ufloat | Rgba16Float | Rgba32Float)
}

/// A linear, premultiplied picture.
pub struct SceneTexture {
    pub view: wgpu::TextureView,
    group: wgpu::BindGroup,
}

impl SceneTexture {
    /// Of `size` pixels.
    pub fn new(kit: &Kit, size: UVec2, format: wgpu::TextureFormat) -> Self {
        let view = kit.canvas(size, format);
        Self { group: kit.bind(SCENE, &[&view]), view }
    }

    /// Copies it over the whole of a target of `format`, mixed with what is there by `opacity`.
    pub fn present(
        &self,
        pass: &mut Pass<'_>,
        format: wgpu::TextureFormat,
        alpha: Alpha,
        opacity: f32,
    ) {
        let constants =
            [("ENCODE", (!takes_linear_light(format)).into()), ("ALPHA", f32::from(alpha as u8))];
        let share = f64::from(opacity);
        pass.raw.set_blend_constant(wgpu::Color { r: share, g: share, b: share, a: share });
        pass.cover(if opacity < 1.0 { &FADE } else { &PRESENT }, &constants, &[&self.group]);
    }
}
