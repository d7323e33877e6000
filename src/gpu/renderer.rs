//! The renderer: a frame's layers, and the way from them to the target.

use super::{
    globals::GlobalBindings,
    kit::{HALF_FLOATS, Kit, size_of_view},
    layers::Layers,
    present::{Alpha, SceneTexture, takes_linear_light},
    recorder::{CLEAR, Recorder},
    timer::Timer,
};
use crate::{Frame, scene::look::Background};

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

/// Draws [`Frame`]s into any wgpu texture. It needs no optional feature, and no limit above
/// WebGL 2's.
pub struct Renderer {
    pub(crate) kit: Kit,
    pub(crate) alpha: Alpha,
    pub(crate) timer: Option<Timer>,
    pub(super) format: wgpu::TextureFormat,
    pub(super) shader: Shader,
    globals: GlobalBindings,
    /// The share of the target's resolution to draw at.
    pub(crate) scale: f32,
    layers: Option<Layers>,
    /// Only while the layers cannot be drawn straight to the target.
    scene: Option<SceneTexture>,
}

impl Renderer {
    /// A renderer for views of `format`. An sRGB format is the fastest; on any other 8-bit format
    /// the colours are the same, at the cost of one more pass.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: wgpu::TextureFormat) -> Self {
        Self::with_kit(Kit::new(device, queue), format)
    }

    pub(crate) fn with_kit(kit: Kit, format: wgpu::TextureFormat) -> Self {
        Self {
            globals: GlobalBindings::new(&kit),
            kit,
            alpha: Alpha::Premultiplied,
            timer: None,
            format,
            shader: Shader::default(),
            scale: 1.0,
            layers: None,
            scene: None,
        }
    }

    /// Chooses how the goo is drawn.
    pub fn set_shader(&mut self, shader: Shader) {
        self.shader = shader;
    }

    /// Draws `frame` over the whole of `target` and submits the work. The target needs the usage
    /// `RENDER_ATTACHMENT`, and the shape that the world was given. Alpha is premultiplied.
    pub fn render(&mut self, frame: &Frame, target: &wgpu::TextureView) {
        self.render_faded(frame, target, 1.0);
    }

    /// The same, but mixed into what the target holds by `opacity`.
    pub(crate) fn render_faded(&mut self, frame: &Frame, target: &wgpu::TextureView, opacity: f32) {
        let (kit, full_size) = (&self.kit, size_of_view(target));
        let size = (full_size.as_vec2() * self.scale).ceil().as_uvec2();
        let has_holes = frame.look.background == Background::Transparent;
        let alpha = if has_holes { self.alpha } else { Alpha::Premultiplied };
        let is_direct = takes_linear_light(self.format)
            && alpha == Alpha::Premultiplied
            && size == full_size
            && opacity == 1.0;
        // In the target's own format where that will do, so that the same pipelines serve.
        let format = if is_direct || (self.format.is_srgb() && !has_holes) {
            self.format
        } else {
            HALF_FLOATS
        };

        if self.layers.take_if(|layers| (layers.size, layers.format) != (size, format)).is_some()
            || is_direct
        {
            self.scene = None;
        }
        let layers = self.layers.get_or_insert_with(|| Layers::new(kit, size, format));
        self.globals.update(kit, frame, size);
        let mut recorder = Recorder::new(kit, &self.globals.group, self.timer.as_mut());
        layers.prepare(&mut recorder, frame, self.shader);
        if is_direct {
            layers.draw(&mut recorder, frame, target);
        } else {
            let scene = self.scene.get_or_insert_with(|| SceneTexture::new(kit, size, format));
            layers.draw(&mut recorder, frame, &scene.view);
            let start = if opacity < 1.0 { wgpu::LoadOp::Load } else { CLEAR };
            scene.present(
                &mut recorder.pass_as("present", &[(target, self.format)], start),
                self.format,
                alpha,
                opacity,
            );
        }
        recorder.submit();
    }
}
