//! Drawing a player on one surface.

use super::Player;
use crate::{
    Frame, Renderer,
    gpu::{GpuContext, Mix},
};
use glam::UVec2;

/// Draws a [`Player`] on views of one format. Presenters on one [`GpuContext`] share their pipelines.
///
/// It never stalls a frame to compile, but for the very first if it has no poster. What is missing is queued in the
/// context's cache, for the host to compile, and an older look shows meanwhile.
pub struct Presenter {
    pub renderer: Renderer,
    /// For the world that is fading out.
    leaving: Option<Renderer>,
    /// The last frame that could be drawn.
    drawn: Option<Frame>,
    /// What stands in until there has been one.
    poster: Option<Frame>,
}

impl Presenter {
    /// For views of `format`.
    pub fn new(context: &GpuContext, format: wgpu::TextureFormat) -> Self {
        let mut renderer = Renderer::with_context(context.clone(), format);
        renderer.is_live = true;
        Self { renderer, leaving: None, drawn: None, poster: None }
    }

    fn request(&self, frame: &Frame, size: UVec2, mix: Mix) -> bool {
        self.renderer.context.pipelines.request(self.renderer.list_pipelines(frame, size, mix))
    }

    /// Whether `frame` could be drawn on a view of `size` with nothing to compile. Queues what is not.
    #[cfg(desktop)]
    pub fn can_draw(&self, frame: &Frame, size: [u32; 2]) -> bool {
        self.request(frame, size.into(), Mix::Replace)
    }

    /// Has it show `poster` until the first frame can be drawn.
    #[cfg(desktop)]
    pub fn set_poster(&mut self, poster: Frame) {
        self.poster = Some(poster);
    }

    /// Whether `frame` could fade in on a view of `size` with nothing to compile. Queues what is not.
    pub fn can_fade_in(&self, frame: &Frame, size: [u32; 2]) -> bool {
        [Mix::Replace, Mix::Fade(0.0)].map(|mix| self.request(frame, size.into(), mix)) == [true; 2]
    }

    /// Shows what it has just drawn of `player` in a `viewport` of another `target` too.
    #[cfg(wayland)]
    pub fn repeat(
        &self,
        player: &Player,
        target: &wgpu::TextureView,
        viewport: crate::gpu::Viewport,
    ) {
        let fade = self.leaving.as_ref().zip(player.fade());
        fade.iter().for_each(|(leaving, _)| leaving.repeat(target, viewport, Mix::Replace));
        self.renderer.repeat(
            target,
            viewport,
            fade.map_or(Mix::Replace, |(_, (_, share))| Mix::Fade(share)),
        );
        if player.brightness < 1.0 {
            self.renderer.dim(target, player.brightness);
        }
    }

    /// Draws `player` over the whole of `target`. Returns false if it had to show something older.
    pub fn draw(&mut self, player: &Player, target: &wgpu::TextureView) -> bool {
        let fade = player.fade();
        let size = UVec2::new(target.texture().width(), target.texture().height());
        let mix = fade.as_ref().map_or(Mix::Replace, |(_, share)| Mix::Fade(*share));
        match fade {
            Some((old, _)) => {
                let leaving = self.leaving.get_or_insert_with(|| self.renderer.duplicate());
                leaving.inset = self.renderer.inset;
                leaving.render(&old, target);
            }
            None => self.leaving = None,
        }

        let frame = player.world().frame();
        let is_ready = self.request(&frame, size, mix);
        self.poster.take_if(|_| is_ready);
        if let Some(poster) = &self.poster {
            self.renderer.render(poster, target);
            return false;
        }
        let older = self.drawn.take().filter(|_| !is_ready);
        let is_current = older.is_none();
        let frame = match older {
            None => frame,
            Some(older) => {
                // With the old look the motion can go on, unless a layer is new too.
                let moved = Frame { layers: frame.layers, ..older.clone() };
                if self.request(&moved, size, mix) { moved } else { older }
            }
        };
        self.renderer.render_mixed(&frame, target, mix);
        if player.brightness < 1.0 {
            self.renderer.dim(target, player.brightness);
        }
        self.drawn = Some(frame);
        is_current
    }
}
