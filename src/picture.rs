//! Users' PNG and JPEG files, decoded upright and within limits.

use crate::{Error, Result, files};
use image::{DynamicImage, ImageDecoder, ImageReader, RgbaImage, metadata::Orientation};
use std::{io::Cursor, path::Path};

const MAX_FILE_BYTES: u64 = 64 * files::MIB;
const MAX_SIDE: u32 = 16_384;
const MAX_PIXELS: u64 = 64_000_000;

/// Loads a picture, turned as its EXIF tag says and shrunk so that no side exceeds `longest_side`.
pub fn load(path: &Path, longest_side: u32) -> Result<RgbaImage> {
    let bytes = files::read(path, MAX_FILE_BYTES)?;
    let damaged = |cause: &dyn std::fmt::Display| {
        let problem = format!("not a readable PNG or JPEG picture ({cause}); export it again");
        Error::in_file(path, problem)
    };
    let mut decoder = ImageReader::new(Cursor::new(&bytes))
        .with_guessed_format()
        .map_err(|cause| damaged(&cause))?
        .into_decoder()
        .map_err(|cause| damaged(&cause))?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > MAX_SIDE || u64::from(width) * u64::from(height) > MAX_PIXELS {
        let problem = format!(
            "{width}x{height} is past the limit of {MAX_SIDE} pixels a side and {} megapixels; \
             scale it down",
            MAX_PIXELS / 1_000_000
        );
        return Err(Error::in_file(path, problem));
    }
    if is_cut_off_jpeg(&bytes) {
        return Err(damaged(&"it ends early"));
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut picture = DynamicImage::from_decoder(decoder).map_err(|cause| damaged(&cause))?;
    if width.max(height) > longest_side {
        picture = picture.thumbnail(longest_side, longest_side);
    }
    picture.apply_orientation(orientation);
    Ok(picture.into_rgba8())
}

/// The JPEG decoder fills a missing end with grey and says nothing, so look for the end marker.
fn is_cut_off_jpeg(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    let Some(mut rest) = bytes.strip_prefix(&[0xff, 0xd8]) else {
        return false;
    };
    // Step over the headers, whose thumbnail has an end marker of its own.
    while let [0xff, marker, high, low, ..] = *rest
        && marker != START_OF_SCAN
    {
        let length = if marker == 0xff { 1 } else { 2 + u16::from_be_bytes([high, low]) as usize };
        rest = rest.get(length..).unwrap_or_default();
    }
    !rest.windows(2).any(|pair| pair == [0xff, 0xd9])
}
