//! The window's device, surface and presenter, which are replaced together when one is lost.

use super::recovery::Recovery;
use crate::{
    Error, Result,
    gpu::{self, Gpu, Swapchain},
    player::Presenter,
};
use std::{sync::Arc, time::Instant};
use winit::{event_loop::ActiveEventLoop, window::Window};

/// One device, drawing on the window.
pub struct Output {
    pub presenter: Presenter,
    pub swapchain: Swapchain,
    pub gpu: Gpu,
    /// When it first showed a frame.
    pub shown_since: Option<Instant>,
    /// Whether the user has been told of work that it refused.
    pub has_told_error: bool,
}

/// Keeps an [`Output`] open.
pub struct Graphics {
    output: Option<Output>,
    instance: wgpu::Instance,
    transparent: bool,
    recovery: Recovery,
    /// Why the last output was given up.
    failure: Option<Error>,
}

/// An instance for the display of `event_loop`.
pub fn instance(event_loop: &ActiveEventLoop, transparent: bool) -> wgpu::Instance {
    let mut descriptor = wgpu::InstanceDescriptor::new_with_display_handle(Box::new(
        event_loop.owned_display_handle(),
    ));
    // On Windows only DirectComposition is sure to blend with the desktop: the usual DX12 swapchain
    // is opaque, says wgpu's `Dx12SwapchainKind`, and so are those of many Vulkan drivers.
    if cfg!(windows) && transparent {
        descriptor.backends = wgpu::Backends::DX12;
        descriptor.backend_options.dx12.presentation_system =
            wgpu::Dx12SwapchainKind::DxgiFromVisual;
    }
    gpu::instance(descriptor)
}

impl Graphics {
    /// With no output yet.
    pub fn new(instance: wgpu::Instance, transparent: bool) -> Self {
        Self { output: None, instance, transparent, recovery: Recovery::default(), failure: None }
    }

    /// The output, if one is open.
    pub fn current(&self) -> Option<&Output> {
        self.output.as_ref()
    }

    /// Gives up the output, whose device or surface has failed.
    pub fn abandon(&mut self) {
        if let Some(Output { gpu, shown_since, .. }) = self.output.take() {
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
        self.failure = Some(failure);
    }

    /// The output, opened on the next adapter if need be; an error when none is left.
    pub fn output(&mut self, window: &Arc<Window>) -> Result<&mut Output> {
        loop {
            if let Some(output) = self.output.take() {
                return Ok(self.output.insert(output));
            }
            let surface =
                self.instance.create_surface(window.clone()).map_err(|_| gpu::no_adapter())?;
            let adapters = gpu::rank_adapters(&self.instance, Some(&surface))?;
            let Some(adapter) = adapters.into_iter().nth(self.recovery.adapter) else {
                return Err(self.failure.take().unwrap_or_else(gpu::no_adapter));
            };
            match Output::open(adapter, surface, self.transparent) {
                Ok(output) => self.output = Some(output),
                Err(failure) => self.note_failure(failure, None),
            }
        }
    }
}

impl Output {
    fn open(
        adapter: wgpu::Adapter,
        surface: wgpu::Surface<'static>,
        transparent: bool,
    ) -> Result<Self> {
        let gpu = Gpu::open(adapter)?;
        let swapchain = Swapchain::new(&gpu, surface, transparent)?;
        let mut presenter = Presenter::new(&gpu.context, swapchain.format());
        presenter.renderer.alpha = swapchain.alpha;
        Ok(Self { presenter, swapchain, gpu, shown_since: None, has_told_error: false })
    }
}
