//! Finding an adapter and opening a device on it.

use super::context::GpuContext;
use crate::{Error, Result};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use wgpu::{Backend, DeviceType, PowerPreference};

/// An open device that asks for nothing optional.
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub context: GpuContext,
    /// The errors that the device has reported, on which wgpu would otherwise panic.
    faults: Arc<Mutex<Faults>>,
}

/// The first fault of each kind; those after it are mostly its echoes.
#[derive(Default)]
struct Faults {
    /// The device is gone, and only a new one will do.
    loss: Option<String>,
    /// It refused some work, and carries on.
    error: Option<String>,
}

fn lock(faults: &Mutex<Faults>) -> MutexGuard<'_, Faults> {
    faults.lock().unwrap_or_else(PoisonError::into_inner)
}

fn keep_first(slot: &mut Option<String>, fault: String) {
    let level = if slot.is_none() { log::Level::Error } else { log::Level::Debug };
    log::log!(level, "{fault}");
    slot.get_or_insert(fault);
}

/// Installs the callbacks that record `device`'s faults.
fn watch_faults(device: &wgpu::Device) -> Arc<Mutex<Faults>> {
    let faults = Arc::<Mutex<Faults>>::default();
    let on_error = faults.clone();
    device.on_uncaptured_error(Arc::new(move |error| {
        let mut faults = lock(&on_error);
        let slot = match error {
            wgpu::Error::Validation { .. } => &mut faults.error,
            _ => &mut faults.loss,
        };
        keep_first(slot, error.to_string());
    }));
    let on_loss = faults.clone();
    device.set_device_lost_callback(move |reason, why| {
        let mut faults = lock(&on_loss);
        match reason {
            // This is not logged, since it is how every device ends.
            wgpu::DeviceLostReason::Destroyed => faults.loss = Some("it was destroyed".to_owned()),
            _ => keep_first(&mut faults.loss, format!("it was lost. {why}")),
        }
    });
    faults
}

/// An instance that honours `WGPU_BACKEND` and its kin.
pub fn instance(mut descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
    // Nothing is drawn indirectly, and this check's compute shader loses the device on GL 4.1.
    descriptor.flags.remove(wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL);
    wgpu::Instance::new(descriptor.with_env())
}

/// An instance for work without a window.
pub fn headless_instance() -> wgpu::Instance {
    instance(wgpu::InstanceDescriptor::new_without_display_handle())
}

impl Gpu {
    /// Opens the best adapter that will open, for work without a window.
    pub fn open_headless(instance: &wgpu::Instance) -> Result<Self> {
        let mut first_error = None;
        for adapter in rank_adapters(instance, None)? {
            match Self::open(adapter) {
                Ok(gpu) => return Ok(gpu),
                Err(error) => log::warn!("{}", first_error.get_or_insert(error)),
            }
        }
        Err(first_error.unwrap_or_else(no_adapter))
    }

    /// Opens a device on `adapter`.
    pub fn open(adapter: wgpu::Adapter) -> Result<Self> {
        pollster::block_on(Self::request(adapter))
    }

    /// Opens a device on `adapter` without blocking, which a web page must not do.
    pub async fn request(adapter: wgpu::Adapter) -> Result<Self> {
        log::info!("opening {:?}", adapter.get_info());
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("goolamp"),
            // Only the benchmark uses timestamps, and it does without where they are missing.
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            required_limits: wgpu::Limits::downlevel_webgl2_defaults()
                .using_resolution(adapter.limits()),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = adapter.request_device(&descriptor).await.map_err(|cause| {
            let name = adapter.get_info().name;
            Error::Platform(format!("cannot use {name}: {cause}. Update its driver"))
        })?;

        let faults = watch_faults(&device);
        Ok(Self { adapter, context: GpuContext::new(&device, &queue), faults })
    }

    /// Whether only a new device will do.
    #[cfg(feature = "app")]
    pub fn is_lost(&self) -> bool {
        lock(&self.faults).loss.is_some()
    }

    /// An error if the device has been lost or has refused any work.
    pub fn check(&self) -> Result<()> {
        let faults = lock(&self.faults);
        let Some(fault) = faults.loss.as_ref().or(faults.error.as_ref()) else { return Ok(()) };
        let remedy = match cfg!(target_family = "wasm") {
            true => "Reload the page, make its window smaller, or try another browser",
            false => {
                "Try a smaller --size, or another back end with WGPU_BACKEND=gl or WGPU_BACKEND=vulkan. RUST_LOG=warn shows more"
            }
        };
        Err(Error::Platform(format!("the graphics device failed: {fault}\n{remedy}")))
    }

    /// Waits for all submitted work.
    pub fn finish(&self) -> Result<()> {
        let waited = self.context.device.poll(wgpu::PollType::wait_indefinitely());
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

/// The adapters that can draw on `surface`, best first; never none. `WGPU_ADAPTER_NAME` narrows
/// them, and `WGPU_POWER_PREF=high` puts a discrete card before an integrated one.
pub fn rank_adapters(
    instance: &wgpu::Instance,
    surface: Option<&wgpu::Surface<'_>>,
) -> Result<Vec<wgpu::Adapter>> {
    let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    adapters.retain(|adapter| surface.is_none_or(|surface| adapter.is_surface_supported(surface)));
    if let Ok(wanted) = std::env::var("WGPU_ADAPTER_NAME") {
        adapters.retain(|adapter| {
            adapter.get_info().name.to_lowercase().contains(&wanted.to_lowercase())
        });
        if adapters.is_empty() {
            return Err(Error::Platform(format!(
                "no graphics adapter matches WGPU_ADAPTER_NAME={wanted}; `goolamp info` lists them"
            )));
        }
    }
    let power = PowerPreference::from_env().unwrap_or(PowerPreference::LowPower);
    adapters.sort_by_cached_key(|adapter| {
        let info = adapter.get_info();
        rank(info.backend, info.device_type, power)
    });
    if adapters.is_empty() { Err(no_adapter()) } else { Ok(adapters) }
}

/// Lower is better. OpenGL comes after the others, since it calls every Intel card integrated and
/// would win on power; but any real card beats a software driver.
fn rank(backend: Backend, kind: DeviceType, power: PowerPreference) -> [bool; 4] {
    let is_fast = power == PowerPreference::HighPerformance;
    let preferred = if is_fast { DeviceType::DiscreteGpu } else { DeviceType::IntegratedGpu };
    let is_card = matches!(kind, DeviceType::DiscreteGpu | DeviceType::IntegratedGpu);
    [kind == DeviceType::Cpu, backend == Backend::Gl, kind != preferred, !is_card]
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_laptop_tries_its_integrated_card_then_its_discrete_one_then_opengl() {
        use {Backend::*, DeviceType::*};
        let expected = [
            (Vulkan, IntegratedGpu),
            (Vulkan, DiscreteGpu),
            (Gl, IntegratedGpu),
            (Vulkan, Cpu),
            (Gl, Cpu),
        ];
        let mut found = expected;
        found.reverse();
        found.sort_by_key(|&(backend, kind)| rank(backend, kind, PowerPreference::LowPower));
        assert_eq!(found, expected);
        found.sort_by_key(|&(backend, kind)| rank(backend, kind, PowerPreference::HighPerformance));
        assert_eq!(found[0], (Vulkan, DiscreteGpu));
    }

    #[test]
    fn refused_work_is_no_lost_device_and_its_first_error_is_kept_with_a_label() {
        let gpu = Gpu::open_headless(&headless_instance()).unwrap();
        gpu.context.canvas(glam::UVec2::ZERO, wgpu::TextureFormat::Rgba8Unorm);
        gpu.context.buffer(4, wgpu::BufferUsages::empty());
        let message = gpu.check().unwrap_err().to_string();
        assert!(
            !gpu.is_lost() && message.contains("create_texture") && message.contains("device.rs"),
            "{message}"
        );
    }
}
