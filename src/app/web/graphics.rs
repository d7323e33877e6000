//! A device for the canvas: WebGPU where there is one, and WebGL 2 elsewhere.

use super::page;
use crate::{Error, Result, app::output::Output, gpu::Gpu};
use std::{cell::Cell, rc::Rc, sync::Arc};

const NO_GRAPHICS: &str = "This browser offers neither WebGPU nor WebGL 2, so goolamp cannot draw. \
    Switch on its hardware acceleration, or try another browser.";
const NO_HALF_FLOATS: &str =
    "This browser cannot draw the bright light that goolamp needs. Update it, or try another.";
/// Devices in a row that may fail before their first frame.
const CHANCES: u32 = 4;

/// Opens the canvas's [`Output`], which a browser gives only later.
#[derive(Default)]
pub struct Graphics {
    opening: Option<Rc<Cell<Option<Result<Output>>>>>,
    failures: u32,
}

async fn open() -> Result<Output> {
    let none = |_| Error::Platform(NO_GRAPHICS.to_owned());
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    descriptor.flags.remove(wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL);
    if !page::may_use_webgpu() {
        descriptor.backends = wgpu::Backends::GL;
    }
    let instance = wgpu::util::new_instance_with_webgpu_detection(descriptor).await;
    let surface = instance.create_surface(wgpu::SurfaceTarget::Canvas(page::canvas()));
    let surface = surface.map_err(|cause| none(cause.to_string()))?;
    let wanted =
        wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
    let adapter =
        instance.request_adapter(&wanted).await.map_err(|cause| none(cause.to_string()))?;
    page::note_backend(adapter.get_info().backend.to_str());
    let uses = adapter.get_texture_format_features(wgpu::TextureFormat::Rgba16Float).allowed_usages;
    if !uses.contains(wgpu::TextureUsages::RENDER_ATTACHMENT) {
        return Err(Error::Platform(NO_HALF_FLOATS.to_owned()));
    }
    Output::new(Arc::new(Gpu::request(adapter).await?), surface, page::is_embedded())
}

impl Graphics {
    /// Gives up an output whose device or context has failed.
    pub fn abandon(&mut self, output: Output) {
        self.failures = if output.shown_since.is_some() { 0 } else { self.failures + 1 };
    }

    /// An output, if one has come. Otherwise one is asked for.
    pub fn next_output(&mut self) -> Result<Option<Output>> {
        if self.failures >= CHANCES {
            return Err(Error::Platform(
                "The graphics device keeps failing. Reload the page.".to_owned(),
            ));
        }
        if self.opening.is_none() && !page::is_context_lost() {
            let slot = self.opening.insert(Rc::default()).clone();
            wasm_bindgen_futures::spawn_local(async move { slot.set(Some(open().await)) });
        }
        let opened = self.opening.as_ref().and_then(|slot| slot.take());
        opened.inspect(|_| self.opening = None).transpose()
    }
}
