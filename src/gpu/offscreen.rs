//! Drawing without a window, and reading the pixels back.

use super::{
    device::{Gpu, headless_instance},
    layer_pass::Shader,
    renderer::Renderer,
    shared::present::Alpha,
};
use crate::{Error, Frame, Result};
use std::sync::Arc;
use wgpu::{BufferUsages, TextureUsages};

/// The longest side of a picture.
const MAX_SIDE: u32 = 16_384;
/// The most pixels in a picture: a little over 8K.
const MAX_PIXELS: u64 = 36_000_000;

/// Refuses a picture size past the limits.
pub fn check_size([width, height]: [u32; 2]) -> Result<()> {
    let pixels = u64::from(width) * u64::from(height);
    if pixels == 0 || pixels > MAX_PIXELS || width.max(height) > MAX_SIDE {
        return Err(Error::Input(format!(
            "a picture of {width}x{height} is past the limit; use 1 to {MAX_SIDE} pixels a side, \
             and at most {} megapixels",
            MAX_PIXELS / 1_000_000
        )));
    }
    Ok(())
}

/// Turns [`Frame`]s into pixels on a device of its own. Needs no display.
pub struct Offscreen {
    pub(crate) gpu: Arc<Gpu>,
    pub(crate) renderer: Renderer,
    pub(crate) target: wgpu::TextureView,
    readback: wgpu::Buffer,
    /// Bytes in a row of `readback`, with padding.
    stride: u32,
}

impl Offscreen {
    /// Opens a device, for pictures of `size` pixels.
    pub fn new(size: [u32; 2]) -> Result<Self> {
        check_size(size)?;
        let gpu = Arc::new(Gpu::open_headless(&headless_instance())?);
        Self::on(gpu, size, wgpu::TextureFormat::Rgba8UnormSrgb)
    }

    /// Draws on a device that is open already, to a target of an RGBA8 `format`.
    pub(crate) fn on(gpu: Arc<Gpu>, size: [u32; 2], format: wgpu::TextureFormat) -> Result<Self> {
        let context = gpu.context.clone();
        let [width, height] = size;
        let limit = context.max_side();
        if width.max(height) > limit {
            return Err(Error::Input(format!(
                "this adapter draws at most {limit} pixels a side; use a smaller size"
            )));
        }
        let stride = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let target = context.texture(size.into(), format, usage);
        let readback = context
            .buffer((stride * height) as usize, BufferUsages::MAP_READ | BufferUsages::COPY_DST);
        let mut renderer = Renderer::with_context(context, format);
        renderer.alpha = Alpha::Straight;
        gpu.check()?;
        Ok(Self { gpu, renderer, target, readback, stride })
    }

    /// Chooses how the goo is drawn.
    pub fn set_shader(&mut self, shader: Shader) {
        self.renderer.set_shader(shader);
    }

    /// The width and height of its pictures.
    pub fn size(&self) -> [u32; 2] {
        super::context::size_of_view(&self.target).into()
    }

    /// Draws `frame` as sRGB bytes, RGBA with straight alpha, top row first.
    pub fn render(&mut self, frame: &Frame) -> Result<Vec<u8>> {
        self.renderer.render(frame, &self.target);
        self.read_pixels()
    }

    /// Draws `frame` as [`Self::render`] does, for a page, which cannot wait for the device.
    #[cfg(all(feature = "app", target_family = "wasm"))]
    pub(crate) async fn render_in_slices(&mut self, frame: &Frame) -> Result<Vec<u8>> {
        self.renderer.render(frame, &self.target);
        self.copy_to_readback();
        let mapped = Arc::new(std::sync::OnceLock::new());
        let outcome = mapped.clone();
        self.readback.map_async(wgpu::MapMode::Read, .., move |own| _ = outcome.set(own));
        while mapped.get().is_none() {
            self.gpu.check()?;
            let _ = self.gpu.context.device.poll(wgpu::PollType::Poll);
            crate::task::pause().await;
        }
        let pixels = self.readback.get_mapped_range(..).map(|bytes| self.without_padding(&bytes));
        pixels.map_err(|cause| Error::Platform(format!("cannot read from the device: {cause}")))
    }

    /// Reads the target back.
    pub(crate) fn read_pixels(&self) -> Result<Vec<u8>> {
        self.copy_to_readback();
        self.gpu.read_buffer(&self.readback, |bytes| self.without_padding(bytes))
    }

    fn copy_to_readback(&self) {
        let texture = self.target.texture();
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(self.stride), ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &self.readback, layout };
        self.gpu.context.submit(|encoder| {
            encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        });
    }

    fn without_padding(&self, bytes: &[u8]) -> Vec<u8> {
        let row_bytes = 4 * self.target.texture().width() as usize;
        bytes.chunks(self.stride as usize).map(|row| &row[..row_bytes]).collect::<Vec<_>>().concat()
    }
}
