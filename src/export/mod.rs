//! Pictures and animations, written to files.

mod clip;
mod ffmpeg;
mod gif;
mod looping;

pub use clip::{Clip, Plan};
pub use ffmpeg::is_installed as ffmpeg_is_installed;
pub use looping::GooLoop;

use crate::{Frame, Offscreen, Result, files};
use image::{ExtendedColorType, ImageEncoder, codecs::png::PngEncoder};
use std::{io, path::Path};

/// Writes RGBA8 pixels, as [`Offscreen::render`](crate::Offscreen::render) gives them, to a PNG
/// file. If that fails, any old file at `path` stays whole.
pub fn save_png(path: impl AsRef<Path>, size: [u32; 2], pixels: &[u8]) -> Result<()> {
    let [width, height] = size;
    files::write_atomically(path.as_ref(), |file| {
        if pixels.len() as u64 != 4 * u64::from(width) * u64::from(height) {
            return Err(io::Error::other("the pixels do not match the size"));
        }
        let encoder = PngEncoder::new(file);
        encoder
            .write_image(pixels, width, height, ExtendedColorType::Rgba8)
            .map_err(io::Error::other)
    })
}

/// RGBA pixels from up to eight of a clip's `count` frames, which are asked for in order.
pub fn palette_samples(
    offscreen: &mut Offscreen,
    count: u32,
    mut frame: impl FnMut(u32) -> Result<Frame>,
) -> Result<Vec<u8>> {
    let mut samples = Vec::new();
    for index in (0..count).step_by(count.div_ceil(8) as usize) {
        let pixels = offscreen.render(&frame(index)?)?;
        // An odd stride, so that it does not run down one column.
        samples.extend(pixels.chunks(4).step_by((pixels.len() / 160_000) | 1).flatten());
    }
    Ok(samples)
}
