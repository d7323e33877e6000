//! The renderer: a frame's layers, and the way from them to the target.

use super::{
    context::{GpuContext, HALF_FLOATS, size_of_view},
    layer_pass::{Shader, View},
    passes::Passes,
    pipelines::PipelineList,
    recorder::Recorder,
    shared::{
        globals::GlobalBindings,
        present::{Alpha, FinalCopy, Mix, SceneTexture, Viewport, takes_linear_light},
    },
    timer::Timer,
};
use crate::{Frame, look::Background};
use glam::UVec2;

/// Under this many pixels, a coarse relief's cells are about as large as the usual ones at 1080p.
const SMALL_SIDE: u32 = 580;

/// Draws [`Frame`]s into any wgpu texture. It needs no optional feature, and no limit above
/// WebGL 2's.
pub struct Renderer {
    pub(crate) context: GpuContext,
    pub(crate) alpha: Alpha,
    pub(crate) timer: Option<Timer>,
    /// The share of the target's resolution to draw at.
    pub(crate) scale: f32,
    /// The part of the target to draw in, if not all. The rest is cleared.
    pub(crate) inset: Option<Viewport>,
    /// Whether it draws in a window. A small picture then gets coarser reliefs, and a frame may keep parts
    /// of the last. A file's picture is lit alike at any size, and depends on nothing before it.
    pub(crate) is_live: bool,
    format: wgpu::TextureFormat,
    shader: Shader,
    globals: GlobalBindings,
    passes: Option<Passes>,
    /// Only while the layers cannot be drawn straight to the target.
    scene: Option<SceneTexture>,
}

impl Renderer {
    /// A renderer for views of `format`. An sRGB format is the fastest; on any other 8-bit format
    /// the colours are the same, at the cost of one more pass.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: wgpu::TextureFormat) -> Self {
        Self::with_context(GpuContext::new(device, queue), format)
    }

    /// A renderer that shares its pipelines with all others on `context`.
    pub(crate) fn with_context(context: GpuContext, format: wgpu::TextureFormat) -> Self {
        Self {
            globals: GlobalBindings::new(&context),
            context,
            alpha: Alpha::Premultiplied,
            timer: None,
            format,
            shader: Shader::default(),
            scale: 1.0,
            inset: None,
            is_live: false,
            passes: None,
            scene: None,
        }
    }

    /// Another renderer that draws as this one does, with resources of its own.
    #[cfg(feature = "app")]
    pub(crate) fn duplicate(&self) -> Self {
        let Self { alpha, shader, scale, is_live, .. } = *self;
        Self {
            alpha,
            shader,
            scale,
            is_live,
            ..Self::with_context(self.context.clone(), self.format)
        }
    }

    /// Chooses how the goo is drawn.
    pub fn set_shader(&mut self, shader: Shader) {
        self.shader = shader;
    }

    /// Draws `frame` over the whole of `target` and submits the work. The target needs the usage
    /// `RENDER_ATTACHMENT`, and the shape that the world was given. Alpha is premultiplied.
    pub fn render(&mut self, frame: &Frame, target: &wgpu::TextureView) {
        self.render_mixed(frame, target, Mix::Replace);
    }

    /// As [`Self::render`], but `mix` says what becomes of what the target holds.
    pub(crate) fn render_mixed(&mut self, frame: &Frame, target: &wgpu::TextureView, mix: Mix) {
        self.context.clone().submit(|encoder| self.record_mixed(frame, encoder, target, mix));
    }

    /// Copies the picture that it has just drawn in an inset to a `viewport` of another `target`.
    #[cfg(wayland)]
    pub(crate) fn repeat(&self, target: &wgpu::TextureView, viewport: Viewport, mix: Mix) {
        let Some(scene) = &self.scene else { return };
        let copy = FinalCopy {
            format: self.format,
            alpha: Alpha::Premultiplied,
            mix,
            viewport: Some(viewport),
        };
        self.context.submit(|encoder| {
            scene.present(
                &mut Recorder::new(&self.context, encoder, &self.globals.group, None),
                target,
                copy,
            );
        });
    }

    /// Leaves the picture in `target` the share `brightness` of its light.
    #[cfg(feature = "app")]
    pub(crate) fn dim(&self, target: &wgpu::TextureView, brightness: f32) {
        self.context.submit(|encoder| {
            let mut recorder = Recorder::new(&self.context, encoder, &self.globals.group, None);
            super::shared::present::dim(&mut recorder, target, self.format, brightness);
        });
    }

    /// As [`Self::render`], but into your own `encoder`. Submit that before this renderer draws
    /// again, since a frame's data is uploaded through the queue.
    pub fn record(
        &mut self,
        frame: &Frame,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
    ) {
        self.record_mixed(frame, encoder, target, Mix::Replace);
    }

    /// As [`Self::record`], but only within `viewport`: its left, top, width and height in pixels,
    /// of the shape that the world was given. What `target` holds shows through a transparent
    /// background.
    pub fn record_over(
        &mut self,
        frame: &Frame,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        viewport: [u32; 4],
    ) {
        let [left, top, width, height] = viewport;
        let corner = UVec2::new(left, top);
        let size = UVec2::new(width, height);
        if corner.cmplt(size_of_view(target)).all() && size.min_element() > 0 {
            self.record_mixed(
                frame,
                encoder,
                target,
                Mix::Over(Viewport { corner: corner.as_ivec2(), size }),
            );
        }
    }

    /// How `frame` is drawn for a target of `full_size` and, unless that is straight to the
    /// target, how it is then copied there.
    fn route<'a>(
        &self,
        frame: &'a Frame,
        full_size: UVec2,
        mix: Mix,
    ) -> (View<'a>, Option<FinalCopy>) {
        let has_holes = frame.look.background == Background::Transparent;
        let viewport = if let Mix::Over(viewport) = mix { Some(viewport) } else { self.inset };
        let full_size = viewport.map_or(full_size, |viewport| viewport.size);
        let alpha = match mix {
            Mix::Over(_) if takes_linear_light(self.format) => Alpha::Premultiplied,
            Mix::Over(_) => Alpha::Composited,
            _ if has_holes => self.alpha,
            _ => Alpha::Premultiplied,
        };
        let size = (full_size.as_vec2() * self.scale).ceil().as_uvec2();
        let is_direct = takes_linear_light(self.format)
            && alpha == Alpha::Premultiplied
            && size == full_size
            && mix == Mix::Replace
            && viewport.is_none();
        // In the target's own format where that will do, so that the same pipelines serve.
        let is_own_format = is_direct || (self.format.is_srgb() && !has_holes);
        let format = if is_own_format { self.format } else { HALF_FLOATS };
        let final_copy =
            (!is_direct).then_some(FinalCopy { format: self.format, alpha, mix, viewport });
        let is_coarse = self.is_live && size.min_element() < SMALL_SIDE;
        (
            View {
                is_coarse,
                is_live: self.is_live,
                ..View::new(frame, size, format, self.shader)
            },
            final_copy,
        )
    }

    /// The pipelines that drawing `frame` on a target of `size` takes.
    pub(crate) fn list_pipelines(&self, frame: &Frame, size: UVec2, mix: Mix) -> PipelineList {
        let (view, final_copy) = self.route(frame, size, mix);
        let mut list = PipelineList::default();
        Passes::list_pipelines(&view, &mut list);
        if let Some(final_copy) = final_copy {
            final_copy.list_pipelines(&mut list);
        }
        list
    }

    fn record_mixed(
        &mut self,
        frame: &Frame,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        mix: Mix,
    ) {
        let context = &self.context;
        let (view, final_copy) = self.route(frame, size_of_view(target), mix);

        // Resources last for as long as the size and the format do.
        let outgrown =
            self.passes.take_if(|passes| passes.size != view.size || passes.format != view.format);
        if outgrown.is_some() || final_copy.is_none() {
            self.scene = None;
        }
        let passes = self.passes.get_or_insert_with(|| Passes::new(context, &view));
        self.globals.update(context, frame, view.size, view.is_coarse);
        let mut recorder =
            Recorder::new(context, encoder, &self.globals.group, self.timer.as_mut());
        passes.prepare(&mut recorder, &view);
        let Some(final_copy) = final_copy else {
            passes.draw(&mut recorder, &view, target);
            return;
        };
        let scene =
            self.scene.get_or_insert_with(|| SceneTexture::new(context, view.size, view.format));
        passes.draw(&mut recorder, &view, &scene.view);
        scene.present(&mut recorder, target, final_copy);
    }
}
