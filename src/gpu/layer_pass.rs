//! What a layer is to the renderer.

use super::{
    context::GpuContext,
    pipelines::PipelineList,
    recorder::{Pass, Recorder},
    shared::{globals::lighting_constants, relief::Relief},
};
use crate::{Frame, look::Material};
use glam::UVec2;

/// How the goo is drawn. Both give the same picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shader {
    /// Each tile of the picture blends only the slots that matter in it.
    #[default]
    Tiled,
    /// Every pixel blends every slot, and no tile is left out: the reference, and far slower.
    Plain,
}

/// A frame, and how it is to be drawn.
pub struct View<'a> {
    pub frame: &'a Frame,
    /// The size in pixels of the texture that the layers are drawn on.
    pub size: UVec2,
    pub format: wgpu::TextureFormat,
    pub shader: Shader,
    /// The constants that choose the look's variant of the lighting.
    pub lighting: Vec<(&'static str, f32)>,
    pub lit: bool,
    pub glows: bool,
    /// Whether the reliefs and the glow have half their usual cells each way, and tiles are fewer.
    pub is_coarse: bool,
    /// Whether it is one of a window's frames, which may keep what has hardly changed since the last.
    pub is_live: bool,
}

impl<'a> View<'a> {
    /// `frame` on a texture of `size` and `format`.
    pub fn new(frame: &'a Frame, size: UVec2, format: wgpu::TextureFormat, shader: Shader) -> Self {
        Self {
            frame,
            size,
            format,
            shader,
            lighting: lighting_constants(frame, None),
            lit: frame.look.finish().is_some(),
            glows: frame.look.glow > 0.0,
            is_coarse: false,
            is_live: false,
        }
    }

    /// The lighting's constants for a layer that may have a material of its `own`.
    pub fn lighting_of(&self, own: Option<Material>) -> Vec<(&'static str, f32)> {
        lighting_constants(self.frame, own)
    }
}

/// A relief whose cells a layer has filled, and which is then solved with all the others.
pub struct FilledRelief<'a> {
    pub relief: &'a Relief,
    /// Whether the layer is lit from it, and does not only glow through it.
    pub lights: bool,
    /// Whether its colours are swirled too.
    pub marbles: bool,
    /// Whether a later layer may paint its own glow on it.
    pub is_shared: bool,
}

/// A layer's resources at one size of picture, and the passes that draw it. They exist exactly
/// while the frames have that layer.
pub trait LayerPass: Send + Sync {
    /// Lists the pipelines that `prepare` and `draw` will ask for, so that a window can compile
    /// them first. A test holds the two together.
    fn list_pipelines(view: &View<'_>, list: &mut PipelineList)
    where
        Self: Sized;

    /// Makes its resources.
    fn new(context: &GpuContext, view: &View<'_>) -> Self
    where
        Self: Sized;

    /// Uploads its frame, and records the small passes that come before the picture.
    fn prepare<'a>(
        &'a mut self,
        recorder: &mut Recorder<'_>,
        view: &View<'_>,
        reliefs: &mut Vec<FilledRelief<'a>>,
    );

    /// Draws it over the layers behind it.
    fn draw(&self, pass: &mut Pass<'_>, view: &View<'_>);

    /// Whether `draw` replaces every pixel, so that the background need not be drawn.
    fn is_opaque(&self, _: &View<'_>) -> bool {
        false
    }

    /// For a layer that bends what is behind it: where that must be drawn instead, and from which
    /// row down.
    fn behind(&self) -> Option<(&wgpu::TextureView, u32)> {
        None
    }
}
