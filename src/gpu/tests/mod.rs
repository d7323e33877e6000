//! Tests that draw, and tests of the shaders' text.

mod field;
mod lighting;
mod primitives;
mod resources;
mod shaders;
mod translation;

use super::{Gpu, Offscreen, Shader};
use crate::{Frame, Scene, World, look::Material, settings::Choice};
use image::RgbaImage;
use std::sync::{Arc, Mutex, PoisonError};

/// The back end that the usual one is compared with. Only Linux is sure to have OpenGL; elsewhere
/// two devices of the usual one are compared.
pub const SECOND_BACKEND: wgpu::Backends = if cfg!(target_os = "linux") {
    wgpu::Backends::GL
} else {
    wgpu::Backends::PRIMARY.union(wgpu::Backends::GL)
};

/// Draws on a device that all tests of one back end share, one at a time.
pub fn draw_on(
    backends: wgpu::Backends,
    format: wgpu::TextureFormat,
    frame: &Frame,
    size: [u32; 2],
    shader: Shader,
) -> RgbaImage {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let mut offscreen = Offscreen::on(shared_gpu(backends), size, format).unwrap();
    offscreen.set_shader(shader);
    RgbaImage::from_raw(size[0], size[1], offscreen.render(frame).unwrap()).unwrap()
}

/// That device.
pub fn shared_gpu(backends: wgpu::Backends) -> Arc<Gpu> {
    static OPEN: Mutex<Vec<(wgpu::Backends, Arc<Gpu>)>> = Mutex::new(Vec::new());
    let mut open = OPEN.lock().unwrap_or_else(PoisonError::into_inner);
    let known = open.iter().find(|(known, _)| *known == backends).map(|(_, gpu)| gpu.clone());
    known.unwrap_or_else(|| open.push_mut((backends, open_gpu(backends).into())).1.clone())
}

/// A device of a test's own.
pub fn open_gpu(backends: wgpu::Backends) -> Gpu {
    let descriptor = wgpu::InstanceDescriptor {
        backends,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    };
    Gpu::open_headless(&super::instance(descriptor)).unwrap()
}

/// Frames that between them choose every branch that a shader has a constant for.
fn frames_of_every_kind() -> Vec<Frame> {
    let icon: &[u8] = include_bytes!("../../../assets/goolamp.png");
    let everything = "goo.random = 9\nwax = {start = 'cold', resolution = 48}\njelly.blobs = [{}]\n\
                      shape.files = ['star']\nwater = true\nstick.steers = 'character'\n";
    let mut scenes: Vec<String> = Material::ALL
        .iter()
        .map(|(name, _)| format!("{everything}look = {{glow = 1, material = '{name}'}}"))
        .collect();
    scenes.extend([
        format!("{everything}look = {{refraction = 0.5, background = 'a.png', lights = [{{}}, {{}}, {{}}, {{}}]}}"),
        "look = {background = 'transparent', glow = 1}\njelly.blobs = [{}]\nwater.overlay = 'a.png'".to_owned(),
        "look = {material = 'flat', background = '#000'}\ngoo = true\nwax = {start = 'cold', vessel = true}".to_owned(),
        "goo = {random = 3, marbled = true}\nlook.material = 'gem'".to_owned(),
        "goo.random = 3\nshape = {files = ['a.png'], own_colors = true}".to_owned(),
        "words.text = 'a'\nshape = {files = ['star', 'heart'], transition = 'melt'}".to_owned(),
        "lamp3d.start = 'cold'".to_owned(),
        "lamp3d = {start = 'cold', room = false}".to_owned(),
        "lamp3d = {start = 'cold', place = 'desk'}".to_owned(),
        "lamp3d = {start = 'cold', photo = {file = 'a.png'}}".to_owned(),
        "lamp3d = {start = 'cold', bottle = 'tank', glitter = true, resolution = 32}".to_owned(),
        "lamp3d = {start = 'cold', place = 'black', bottle = 'column'}".to_owned(),
        "lamp3d = {start = 'cold', place = 'shelf', bottle = 'rocket', glitter = true, others = [{}]}"
            .to_owned(),
    ]);
    let frame = |text: &String| {
        World::new(&Scene::parse_with_files(text, &[("a.png", icon)]).unwrap(), [64; 2])
            .unwrap()
            .frame()
    };
    scenes.iter().map(frame).collect()
}
