//! Finding an adapter and opening a device on it.

use crate::{Error, Result};
use std::sync::{Arc, Mutex, PoisonError};

/// An open device that asks for nothing optional.
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// The first failure since the device was opened; wgpu would otherwise panic.
    fault: Arc<Mutex<Option<String>>>,
}

/// An instance for work without a window. Honours `WGPU_BACKEND` and its kin.
pub fn headless_instance() -> wgpu::Instance {
    wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env())
}

impl Gpu {
    /// Opens the adapter that uses the least power, unless the environment names another.
    pub fn open(instance: &wgpu::Instance, surface: Option<&wgpu::Surface<'_>>) -> Result<Self> {
        let adapter = choose_adapter(instance, surface)?;
        let descriptor = wgpu::DeviceDescriptor {
            // Only the benchmark uses timestamps, and it does without where they are missing.
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            required_limits: wgpu::Limits::downlevel_webgl2_defaults()
                .using_resolution(adapter.limits()),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&descriptor)).map_err(|cause| {
                let name = adapter.get_info().name;
                Error::Platform(format!("cannot use {name}: {cause}. Update its driver"))
            })?;

        let fault = Arc::new(Mutex::new(None));
        let reporter = |fault: Arc<Mutex<Option<String>>>| {
            move |what| {
                fault.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(what);
            }
        };
        let (report_error, report_loss) = (reporter(fault.clone()), reporter(fault.clone()));
        device.on_uncaptured_error(Arc::new(move |error| report_error(error.to_string())));
        device.set_device_lost_callback(move |_, why| report_loss(format!("device lost {why}")));
        Ok(Self { adapter, device, queue, fault })
    }

    /// An error if the device has been lost or has refused any work.
    pub fn check(&self) -> Result<()> {
        match &*self.fault.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(fault) => Err(Error::Platform(format!(
                "the graphics device failed: {fault}\nTry a smaller --size, or another back end \
                 with WGPU_BACKEND=gl or WGPU_BACKEND=vulkan"
            ))),
            None => Ok(()),
        }
    }

    /// Waits for all submitted work.
    pub fn finish(&self) -> Result<()> {
        let waited = self.device.poll(wgpu::PollType::wait_indefinitely());
        self.check()?;
        waited.map(drop).map_err(|cause| Error::Platform(format!("the device hung: {cause}")))
    }

    /// Waits for all submitted work, then hands the contents of a mappable buffer to `read`.
    pub fn read_buffer<T>(
        &self,
        buffer: &wgpu::Buffer,
        read: impl FnOnce(&[u8]) -> T,
    ) -> Result<T> {
        self.check()?;
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        self.finish()?;
        let result = buffer.get_mapped_range(..).map(|bytes| read(&bytes));
        buffer.unmap();
        result.map_err(|cause| Error::Platform(format!("cannot read from the device: {cause}")))
    }
}

/// The adapter that [`Gpu::open`] takes.
pub fn choose_adapter(
    instance: &wgpu::Instance,
    surface: Option<&wgpu::Surface<'_>>,
) -> Result<wgpu::Adapter> {
    // wgpu's own helper for this variable panics when nothing matches.
    if let Ok(wanted) = std::env::var("WGPU_ADAPTER_NAME") {
        let adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
        let fits = |adapter: &wgpu::Adapter| {
            adapter.get_info().name.to_lowercase().contains(&wanted.to_lowercase())
                && surface.is_none_or(|surface| adapter.is_surface_supported(surface))
        };
        return adapters.into_iter().find(fits).ok_or_else(|| {
            Error::Platform(format!(
                "no graphics adapter matches WGPU_ADAPTER_NAME={wanted}; `goolamp info` lists them"
            ))
        });
    }
    let options = wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::from_env()
            .unwrap_or(wgpu::PowerPreference::LowPower),
        compatible_surface: surface,
        ..Default::default()
    };
    pollster::block_on(instance.request_adapter(&options)).map_err(|_| no_adapter())
}

/// The error for a machine on which nothing can draw.
pub fn no_adapter() -> Error {
    let chosen = std::env::var("WGPU_BACKEND")
        .map(|backend| format!(" for WGPU_BACKEND={backend}. Unset that, or install"));
    Error::Platform(format!(
        "no graphics adapter was found{} a Vulkan, Metal, DirectX 12 or OpenGL driver. On Debian \
         or Ubuntu: sudo apt install mesa-vulkan-drivers libvulkan1 libegl1 libgl1-mesa-dri",
        chosen.as_deref().unwrap_or(". Install")
    ))
}
