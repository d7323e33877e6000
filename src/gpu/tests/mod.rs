//! Tests that draw, and tests of the shaders' text.

mod field;
mod lighting;
mod primitives;
mod resources;
mod shaders;

use super::{Gpu, Offscreen, Shader, kit::Kit};
use crate::Frame;
use image::RgbaImage;
use std::sync::{Arc, Mutex, PoisonError};

/// Draws on a device that all tests of one back end share, one at a time.
pub fn draw_on(
    backends: wgpu::Backends,
    format: wgpu::TextureFormat,
    frame: &Frame,
    size: [u32; 2],
    shader: Shader,
) -> RgbaImage {
    static OPEN: Mutex<Vec<(wgpu::Backends, Arc<Gpu>, Kit)>> = Mutex::new(Vec::new());
    let mut open = OPEN.lock().unwrap_or_else(PoisonError::into_inner);
    if !open.iter().any(|(known, ..)| *known == backends) {
        let gpu = open_gpu(backends);
        let kit = Kit::new(&gpu.device, &gpu.queue);
        open.push((backends, Arc::new(gpu), kit));
    }
    let (_, gpu, kit) = open.iter().find(|(known, ..)| *known == backends).unwrap();
    let mut offscreen = Offscreen::on(gpu.clone(), kit.clone(), size, format).unwrap();
    offscreen.set_shader(shader);
    RgbaImage::from_raw(size[0], size[1], offscreen.render(frame).unwrap()).unwrap()
}

fn open_gpu(backends: wgpu::Backends) -> Gpu {
    let descriptor = wgpu::InstanceDescriptor {
        backends,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    };
    Gpu::open(&wgpu::Instance::new(descriptor), None).unwrap()
}
