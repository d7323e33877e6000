//! A surface that is drawn on frame after frame, and what to do when it fails.

use super::{device::Gpu, shared::present::Alpha};
use crate::{Error, Result, task};
use wgpu::{CompositeAlphaMode, CurrentSurfaceTexture};

/// The outcome of asking for the next frame's texture.
pub enum Acquired {
    Frame(wgpu::SurfaceTexture),
    /// Try again later.
    Skipped,
    /// Only a new surface will do.
    Lost,
}

/// Any surface: a window's, a wallpaper's or a canvas's. Several may share a device.
pub struct Swapchain {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    /// The size that it is configured for, while that holds good.
    configured: Option<[u32; 2]>,
    /// What its alpha channel means.
    pub alpha: Alpha,
}

impl Swapchain {
    /// Prepares `surface` for `gpu`. If `transparent` cannot be had, it is opaque.
    pub fn new(gpu: &Gpu, surface: wgpu::Surface<'static>, transparent: bool) -> Result<Self> {
        let mut config = surface.get_default_config(&gpu.adapter, 1, 1).ok_or_else(|| {
            Error::Platform("the adapter cannot draw on this display; try WGPU_BACKEND=gl".into())
        })?;
        let offered = surface.get_capabilities(&gpu.adapter);
        config.format =
            offered.formats.iter().copied().find(|f| f.is_srgb()).unwrap_or(config.format);
        // Not `AutoVsync`: it prefers `FifoRelaxed`, which tears whenever a timer is a little late.
        config.present_mode = wgpu::PresentMode::Fifo;
        let see_through = see_through(&offered.alpha_modes, gpu.adapter.get_info().backend);
        let (alpha_mode, alpha) = match see_through {
            Some(mode) if transparent => mode,
            _ => (CompositeAlphaMode::Auto, Alpha::Premultiplied),
        };
        config.alpha_mode = alpha_mode;
        log::info!("the surface is {:?}, {:?}", config.format, config.alpha_mode);
        Ok(Self { surface, config, configured: None, alpha })
    }

    /// The format of its textures.
    pub fn format(&self) -> wgpu::TextureFormat {
        self.config.format
    }

    /// Whether what is behind it shows through.
    #[cfg(desktop)]
    pub fn is_see_through(&self) -> bool {
        self.config.alpha_mode != CompositeAlphaMode::Auto
    }

    /// The texture for the next frame, of a window of `size` pixels.
    pub fn acquire(&mut self, gpu: &Gpu, size: [u32; 2]) -> Acquired {
        let configure = |size: [u32; 2]| {
            [self.config.width, self.config.height] = size;
            let scope = gpu.context.device.push_error_scope(wgpu::ErrorFilter::Validation);
            self.surface.configure(&gpu.context.device, &self.config);
            // A browser answers later, and then the next frame fails instead.
            let refusal = task::run_slice(std::pin::pin!(scope.pop())).flatten();
            if let Some(error) = refusal {
                log::warn!("{error}");
                return false;
            }
            !gpu.is_lost()
        };
        let size = surface_size(size, gpu.context.max_side());
        acquire(&mut self.configured, size, configure, || self.surface.get_current_texture())
    }
}

/// The mode that lets the desktop show through, and what alpha then means.
fn see_through(
    offered: &[CompositeAlphaMode],
    backend: wgpu::Backend,
) -> Option<(CompositeAlphaMode, Alpha)> {
    // WebGL offers only `Opaque`, but its canvas has an alpha channel all the same.
    if cfg!(target_family = "wasm") && backend == wgpu::Backend::Gl {
        return Some((CompositeAlphaMode::Opaque, Alpha::Composited));
    }
    // Metal offers only `PostMultiplied`, and composites it premultiplied: gfx-rs/wgpu#9896.
    let post = if backend == wgpu::Backend::Metal { Alpha::Composited } else { Alpha::Straight };
    [
        (CompositeAlphaMode::PreMultiplied, Alpha::Composited),
        (CompositeAlphaMode::PostMultiplied, post),
    ]
    .into_iter()
    .find(|(mode, _)| offered.contains(mode))
}

/// Configures a surface if need be, and then asks it for a frame.
fn acquire(
    configured: &mut Option<[u32; 2]>,
    size: Option<[u32; 2]>,
    configure: impl FnOnce([u32; 2]) -> bool,
    ask: impl FnOnce() -> CurrentSurfaceTexture,
) -> Acquired {
    let Some(size) = size else { return Acquired::Skipped };
    // An unconfigured surface panics when asked for a frame.
    if configured.take() != Some(size) && !configure(size) {
        return Acquired::Lost;
    }
    let (acquired, still_fits) = match ask() {
        CurrentSurfaceTexture::Success(texture) => (Acquired::Frame(texture), true),
        // It is still shown: configuring while it is alive would panic.
        CurrentSurfaceTexture::Suboptimal(texture) => (Acquired::Frame(texture), false),
        CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {
            (Acquired::Skipped, true)
        }
        CurrentSurfaceTexture::Outdated => (Acquired::Skipped, false),
        CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => (Acquired::Lost, false),
    };
    *configured = still_fits.then_some(size);
    acquired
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
    use std::cell::Cell;

    #[test]
    fn a_surface_is_configured_only_when_it_must_be_and_never_asked_before_that() {
        // It behaves as a driver's does: once its window has changed, it is outdated until configured.
        let (window, configured_for, configurations) =
            (Cell::new(0), Cell::new(None), Cell::new(0));
        let mut configured = None;
        let mut frames = |size, count| {
            for _ in 0..count {
                let configure = |_| {
                    configurations.set(configurations.get() + 1);
                    configured_for.set(Some(window.get()));
                    true
                };
                let ask = || match configured_for.get().expect("asked before it was configured") {
                    current if current == window.get() => CurrentSurfaceTexture::Timeout,
                    _ => CurrentSurfaceTexture::Outdated,
                };
                assert!(matches!(
                    acquire(&mut configured, size, configure, ask),
                    Acquired::Skipped
                ));
            }
            (configurations.get(), configured_for.get())
        };
        assert_eq!(frames(None, 3), (0, None));
        assert_eq!(frames(Some([8, 8]), 3), (1, Some(0)));
        window.set(1);
        assert_eq!(frames(Some([8, 8]), 3), (2, Some(1)));
        assert_eq!(frames(Some([9, 8]), 3), (3, Some(1)));
        let refused =
            acquire(&mut None, Some([8, 8]), |_| false, || panic!("it is not configured"));
        assert!(matches!(refused, Acquired::Lost));
    }

    #[test]
    fn metal_is_given_premultiplied_colour_whatever_it_calls_its_mode() {
        let offered = [CompositeAlphaMode::Opaque, CompositeAlphaMode::PostMultiplied];
        let alpha = |backend| see_through(&offered, backend).unwrap().1;
        assert_eq!(
            [wgpu::Backend::Metal, wgpu::Backend::Vulkan].map(alpha),
            [Alpha::Composited, Alpha::Straight]
        );
        assert_eq!(see_through(&offered[..1], wgpu::Backend::Dx12), None);
    }

    #[test]
    fn the_surface_fits_the_device_and_is_never_empty() {
        assert_eq!(surface_size([0, 600], 2048), None);
        assert_eq!(surface_size([800, 600], 2048), Some([800, 600]));
        assert_eq!(surface_size([9000, 1000], 4500), Some([4500, 500]));
    }
}
