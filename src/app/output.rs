//! One surface with its presenter, and a frame on it.

use crate::{
    Command, Result, Shader,
    gpu::{Acquired, Gpu, GpuContext, Swapchain, Viewport},
    player::{Player, Presenter},
};
use std::sync::Arc;
use web_time::Instant;

/// A device drawing on one surface. It is replaced whole when either is lost.
pub struct Output {
    pub presenter: Presenter,
    pub swapchain: Swapchain,
    pub gpu: Arc<Gpu>,
    /// When it first showed a frame.
    pub shown_since: Option<Instant>,
    has_told_error: bool,
}

/// How well to draw.
#[derive(Clone, Copy)]
pub struct Quality {
    pub shader: Shader,
    /// The share of the surface's resolution to draw at.
    pub scale: f32,
    /// Where the picture lies, if it is not just the surface: within that beside a panel, or over several monitors.
    pub inset: Option<Viewport>,
    /// The picture's shape, if that is not the surface's.
    pub shape: Option<[u32; 2]>,
}

/// How a frame went.
#[derive(Clone, Copy, PartialEq)]
pub enum Drawn {
    /// It shows the world as it is.
    Current,
    /// It shows an older look, while the new one is compiled.
    Stale,
    /// The surface gave no frame: try again later.
    Skipped,
    /// Only a new output will do.
    Lost,
}

impl Output {
    /// Prepares `surface` for `gpu`.
    pub fn new(gpu: Arc<Gpu>, surface: wgpu::Surface<'static>, transparent: bool) -> Result<Self> {
        let swapchain = Swapchain::new(&gpu, surface, transparent)?;
        let mut presenter = Presenter::new(&gpu.context, swapchain.format());
        presenter.renderer.alpha = swapchain.alpha;
        Ok(Self { presenter, swapchain, gpu, shown_since: None, has_told_error: false })
    }

    /// Shows `player` on a surface of `size` pixels, with what `overlay` adds.
    pub fn draw(
        &mut self,
        player: &mut Player,
        size: [u32; 2],
        Quality { shader, scale, inset, shape }: Quality,
        overlay: impl FnOnce(&Player, &GpuContext, &wgpu::TextureView),
    ) -> Drawn {
        if self.gpu.is_lost() {
            return Drawn::Lost;
        }
        let texture = match self.swapchain.acquire(&self.gpu, size) {
            Acquired::Frame(texture) => texture,
            Acquired::Skipped => return Drawn::Skipped,
            Acquired::Lost => return Drawn::Lost,
        };
        let target = texture.texture.create_view(&Default::default());
        self.presenter.renderer.set_shader(shader);
        self.presenter.renderer.scale = scale;
        self.presenter.renderer.inset = inset;
        // The world is resized here, and not at each of the window's events, because resampling the
        // wax is slow and blurs it.
        player.apply(Command::Resize(shape.unwrap_or(size)));
        let is_current = self.presenter.draw(player, &target);
        overlay(player, &self.gpu.context, &target);
        self.gpu.context.queue.present(texture);
        if self.gpu.is_lost() {
            return Drawn::Lost;
        }
        self.shown_since.get_or_insert_with(Instant::now);
        if is_current { Drawn::Current } else { Drawn::Stale }
    }

    /// Shows what `leader` has just drawn of `player`, in a `viewport` of its own surface of `size` pixels. `presenting`
    /// is called just before that is handed over. Says whether the surface is still of use.
    #[cfg(wayland)]
    pub fn repeat(
        &mut self,
        leader: &Self,
        player: &Player,
        (size, viewport): ([u32; 2], Viewport),
        presenting: impl FnOnce(),
    ) -> bool {
        if !Arc::ptr_eq(&self.gpu, &leader.gpu) {
            return false;
        }
        match self.swapchain.acquire(&self.gpu, size) {
            Acquired::Frame(texture) => {
                leader.presenter.repeat(
                    player,
                    &texture.texture.create_view(&Default::default()),
                    viewport,
                );
                presenting();
                self.gpu.context.queue.present(texture);
                true
            }
            Acquired::Skipped => true,
            Acquired::Lost => false,
        }
    }

    /// The first work that the device has refused, once.
    pub fn take_error(&mut self) -> Option<String> {
        let error = self.gpu.check().err().filter(|_| !self.gpu.is_lost())?;
        (!std::mem::replace(&mut self.has_told_error, true)).then(|| error.to_string())
    }
}
