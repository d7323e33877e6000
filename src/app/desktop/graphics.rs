//! Opening a device for a display's surfaces, and the next when one fails.

use super::{recovery::Recovery, transparency};
use crate::{
    Error, Result,
    app::output::Output,
    gpu::{self, Gpu},
};
use std::{
    sync::{Arc, Weak},
    time::Instant,
};
use wgpu::rwh::{HasDisplayHandle, HasWindowHandle};
use winit::event_loop::ActiveEventLoop;

/// Opens [`Output`]s, which share a device.
pub struct Graphics {
    instance: wgpu::Instance,
    transparent: bool,
    shared: Weak<Gpu>,
    recovery: Recovery,
    /// Why the last output was given up.
    failure: Option<Error>,
}

impl Graphics {
    /// For surfaces on `display`.
    pub fn new(
        display: impl HasDisplayHandle + std::fmt::Debug + Send + Sync + 'static,
        transparent: bool,
    ) -> Self {
        let mut descriptor = wgpu::InstanceDescriptor::new_with_display_handle(Box::new(display));
        // On Windows only DirectComposition is sure to blend with the desktop: the usual DX12
        // swapchain is opaque, says wgpu's `Dx12SwapchainKind`, and so are many Vulkan drivers'.
        if cfg!(windows) && transparent {
            descriptor.backends = wgpu::Backends::DX12;
            descriptor.backend_options.dx12.presentation_system =
                wgpu::Dx12SwapchainKind::DxgiFromVisual;
        }
        let instance = gpu::instance(descriptor);
        let recovery = Recovery::default();
        Self { instance, transparent, shared: Weak::new(), recovery, failure: None }
    }

    /// For a window of `event_loop`, and whether that can be transparent, if that is wanted.
    pub fn for_window(event_loop: &ActiveEventLoop, wants_transparency: bool) -> (Self, bool) {
        let graphics = Self::new(event_loop.owned_display_handle(), wants_transparency);
        match wants_transparency && transparency::would_show(event_loop, &graphics.instance) {
            false if wants_transparency => {
                (Self::new(event_loop.owned_display_handle(), false), false)
            }
            transparent => (graphics, transparent),
        }
    }

    /// Gives up an output whose device or surface has failed.
    pub fn abandon(&mut self, Output { gpu, shown_since, .. }: Output) {
        if self.shared.ptr_eq(&Arc::downgrade(&gpu)) {
            let name = gpu.adapter.get_info().name;
            let unusable = format!(
                "{name} cannot show frames on this display. Update its driver, or try WGPU_BACKEND=gl"
            );
            self.note_failure(gpu.check().err().unwrap_or(Error::Platform(unusable)), shown_since);
        }
    }

    fn note_failure(&mut self, failure: Error, shown_since: Option<Instant>) {
        log::warn!("{failure}");
        self.recovery.note_failure(shown_since.map(|since| since.elapsed()));
        self.shared = Weak::new();
        self.failure = Some(failure);
    }

    /// An output on `window`, from the next adapter if need be; an error when none is left.
    pub fn open<W>(&mut self, window: &Arc<W>) -> Result<Output>
    where
        W: HasWindowHandle + HasDisplayHandle + Send + Sync + 'static,
    {
        loop {
            let surface =
                self.instance.create_surface(window.clone()).map_err(|_| gpu::no_adapter())?;
            let gpu = match self.shared.upgrade() {
                Some(gpu) => Ok(gpu),
                None => {
                    let adapters = gpu::rank_adapters(&self.instance, Some(&surface))?;
                    let Some(adapter) = adapters.into_iter().nth(self.recovery.adapter) else {
                        return Err(self.failure.take().unwrap_or_else(gpu::no_adapter));
                    };
                    Gpu::open(adapter).map(Arc::new)
                }
            };
            match gpu.and_then(|gpu| Output::new(gpu, surface, self.transparent)) {
                Ok(output) => {
                    self.shared = Arc::downgrade(&output.gpu);
                    return Ok(output);
                }
                Err(failure) => self.note_failure(failure, None),
            }
        }
    }
}
