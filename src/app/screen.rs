//! The window's surface and device, and what to do when either fails.

use crate::{
    Error, Renderer, Result,
    gpu::{Alpha, Gpu, no_adapter},
};
use std::sync::Arc;
use wgpu::{CompositeAlphaMode, CurrentSurfaceTexture};
use winit::window::Window;

/// What a failure to get a frame calls for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Remedy {
    Skip,
    Reconfigure,
    Recreate,
}

/// A window's surface, with the device and the renderer that draw on it.
pub struct Screen {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    needs: Remedy,
    pub gpu: Gpu,
    pub renderer: Renderer,
}

impl Screen {
    /// Opens a device for `window`. If `transparent` cannot be had, the screen is opaque.
    pub fn open(
        instance: &wgpu::Instance,
        window: &Arc<Window>,
        transparent: bool,
    ) -> Result<Self> {
        let surface = instance.create_surface(window.clone()).map_err(|_| no_adapter())?;
        let gpu = Gpu::open(instance, Some(&surface))?;
        let mut config = surface.get_default_config(&gpu.adapter, 1, 1).ok_or_else(|| {
            Error::Platform("the adapter cannot draw on this display; try WGPU_BACKEND=gl".into())
        })?;
        let offered = surface.get_capabilities(&gpu.adapter);
        config.format =
            offered.formats.iter().copied().find(|f| f.is_srgb()).unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;

        let see_through = [
            (CompositeAlphaMode::PreMultiplied, Alpha::Composited),
            (CompositeAlphaMode::PostMultiplied, Alpha::Straight),
        ];
        let mut renderer = Renderer::new(&gpu.device, &gpu.queue, config.format);
        (config.alpha_mode, renderer.alpha) = (see_through.into_iter())
            .find(|(mode, _)| transparent && offered.alpha_modes.contains(mode))
            .unwrap_or((CompositeAlphaMode::Auto, Alpha::Premultiplied));
        Ok(Self {
            window: window.clone(),
            surface,
            config,
            needs: Remedy::Reconfigure,
            gpu,
            renderer,
        })
    }

    /// Whether what is behind the window shows through it.
    pub fn is_see_through(&self) -> bool {
        self.config.alpha_mode != CompositeAlphaMode::Auto
    }

    /// Whether the device or the surface is lost, so that only a new screen will do.
    pub fn is_lost(&self) -> bool {
        self.needs == Remedy::Recreate || self.gpu.check().is_err()
    }

    /// The texture to draw the next frame on; `None` means try again later.
    pub fn acquire(&mut self) -> Option<wgpu::SurfaceTexture> {
        let size = surface_size(self.window.inner_size().into(), self.renderer.kit.max_side())?;
        if self.needs == Remedy::Reconfigure || size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            self.surface.configure(&self.gpu.device, &self.config);
            // An unconfigured surface panics when asked for a frame.
            self.gpu.check().ok()?;
        }
        let (texture, remedy) = triage(self.surface.get_current_texture());
        self.needs = remedy;
        texture
    }

    /// Shows a finished frame.
    pub fn present(&self, texture: wgpu::SurfaceTexture) {
        self.window.pre_present_notify();
        self.gpu.queue.present(texture);
    }
}

/// A suboptimal frame is still shown: configuring while it is alive would panic.
fn triage(outcome: CurrentSurfaceTexture) -> (Option<wgpu::SurfaceTexture>, Remedy) {
    match outcome {
        CurrentSurfaceTexture::Success(texture) => (Some(texture), Remedy::Skip),
        CurrentSurfaceTexture::Suboptimal(texture) => (Some(texture), Remedy::Reconfigure),
        CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => (None, Remedy::Skip),
        CurrentSurfaceTexture::Outdated => (None, Remedy::Reconfigure),
        CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => (None, Remedy::Recreate),
    }
}

/// The window's size, shrunk in proportion to fit the device; `None` if it has no area.
fn surface_size(window: [u32; 2], max_side: u32) -> Option<[u32; 2]> {
    let longest = u64::from(window[0].max(window[1]).max(max_side));
    let fitted = window.map(|side| (u64::from(side) * u64::from(max_side) / longest).max(1) as u32);
    (!window.contains(&0)).then_some(fitted)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_failure_has_its_remedy() {
        for (outcome, remedy) in [
            (CurrentSurfaceTexture::Timeout, Remedy::Skip),
            (CurrentSurfaceTexture::Occluded, Remedy::Skip),
            (CurrentSurfaceTexture::Outdated, Remedy::Reconfigure),
            (CurrentSurfaceTexture::Lost, Remedy::Recreate),
        ] {
            assert_eq!(triage(outcome).1, remedy);
        }
    }

    #[test]
    fn the_surface_fits_the_device_and_is_never_empty() {
        assert_eq!(surface_size([0, 600], 2048), None);
        assert_eq!(surface_size([800, 600], 2048), Some([800, 600]));
        assert_eq!(surface_size([9000, 1000], 4500), Some([4500, 500]));
    }
}
