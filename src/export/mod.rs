//! Pictures and animations, written to files.

use crate::{Result, files};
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
