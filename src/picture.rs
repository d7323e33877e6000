//! Users' pictures, decoded upright, as sRGB, and within limits.

use crate::{
    Error, Result,
    asset::{AssetFile, refuse_other_kinds},
};
use image::{DynamicImage, ImageDecoder, ImageReader, RgbaImage, metadata::Orientation};
use moxcms::{ColorProfile, DataColorSpace, Layout};
use std::io::Cursor;
use zune_jpeg::zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions};

/// The usual endings of the files that can be decoded.
pub const EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "webp", "gif", "bmp"];
const WANTED: &str = "a PNG, JPEG, WebP, GIF or BMP picture";
const MAX_SIDE: u32 = 16_384;
const MAX_PIXELS: u64 = 64_000_000;

/// Whether `file` holds a picture or, failing that, is named as one.
pub fn is_picture(file: &AssetFile) -> bool {
    let named = || file.path.extension()?.to_str();
    let kind = infer::get(&file.bytes).map(|kind| kind.extension()).or_else(named);
    kind.is_some_and(|kind| EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(kind)))
}

/// Whether `file` suits a background better than a silhouette: a JPEG, or a WebP, GIF or BMP with
/// no holes. A PNG is always taken for a silhouette.
#[cfg(feature = "app")]
pub fn is_photograph(file: &AssetFile) -> bool {
    let is_opaque = |picture: RgbaImage| picture.pixels().all(|pixel| pixel[3] >= 128);
    match infer::get(&file.bytes).map(|kind| kind.extension()) {
        Some("jpg") => true,
        Some("webp" | "gif" | "bmp") => decode(file, 256).is_ok_and(is_opaque),
        _ => false,
    }
}

/// Decodes a picture, turned as its EXIF tag says and shrunk so that no side exceeds
/// `longest_side`. Of an animation it takes the first frame.
pub fn decode(file: &AssetFile, longest_side: u32) -> Result<RgbaImage> {
    let AssetFile { path, bytes, .. } = file;
    refuse_other_kinds(path, bytes, EXTENSIONS, WANTED)?;
    let damaged = |cause: &dyn std::fmt::Display| {
        Error::in_file(
            path,
            format!("not a readable picture ({cause}); export it again as {WANTED}"),
        )
    };
    let mut decoder = ImageReader::new(Cursor::new(bytes))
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
    if is_cut_off_jpeg(bytes) {
        return Err(damaged(&"it ends early"));
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let profile = decoder.icc_profile().unwrap_or_default();
    // A damaged profile, or one for other colours than the file's, is ignored, as browsers do.
    let profile = profile.and_then(|profile| ColorProfile::new_from_slice(&profile).ok());
    let space = profile.as_ref().map(|profile| profile.color_space);
    let inks = (space == Some(DataColorSpace::Cmyk)).then(|| decode_inks(bytes)).flatten();
    let own_space = match inks {
        Some(_) => DataColorSpace::Cmyk,
        None if !decoder.color_type().has_color() && space == Some(DataColorSpace::Gray) => {
            DataColorSpace::Gray
        }
        None => DataColorSpace::Rgb,
    };
    let mut picture = match inks {
        Some(inks) => DynamicImage::from(inks),
        None => DynamicImage::from_decoder(decoder).map_err(|cause| damaged(&cause))?,
    };
    if width.max(height) > longest_side {
        picture = picture.thumbnail(longest_side, longest_side);
    }
    picture.apply_orientation(orientation);
    match profile.filter(|_| space == Some(own_space)).map(|profile| to_srgb(&picture, &profile)) {
        Some(Ok(converted)) => Ok(converted),
        Some(Err(cause)) if own_space == DataColorSpace::Cmyk => Err(damaged(&cause)),
        _ => Ok(picture.into_rgba8()),
    }
}

/// The cyan, magenta, yellow and black of a JPEG file that has those, in place of a picture's four
/// channels. `image` would mix them into RGB by a formula that knows no profile.
fn decode_inks(bytes: &[u8]) -> Option<RgbaImage> {
    let options =
        DecoderOptions::default().set_strict_mode(false).jpeg_set_out_colorspace(ColorSpace::CMYK);
    let mut decoder = zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().ok()?;
    decoder.input_colorspace().filter(|space| space.num_components() == 4)?;
    let (width, height) = decoder.dimensions()?;
    // Adobe's files, and so everybody's, hold 255 for no ink.
    let inks = decoder.decode().ok()?.into_iter().map(|paper| u8::MAX - paper).collect();
    RgbaImage::from_raw(width as u32, height as u32, inks)
}

/// `picture`, whose numbers mean what `profile` says, in sRGB. Phones shoot in Display P3, which looks
/// dull when taken for sRGB, and a printer's inks look garish.
fn to_srgb(picture: &DynamicImage, profile: &ColorProfile) -> Result<RgbaImage, moxcms::CmsError> {
    let (layout, numbers) = match profile.color_space {
        DataColorSpace::Gray => (Layout::GrayAlpha, picture.to_luma_alpha8().into_raw()),
        _ => (Layout::Rgba, picture.to_rgba8().into_raw()),
    };
    let srgb = ColorProfile::new_srgb();
    let transform =
        profile.create_transform_8bit(layout, &srgb, Layout::Rgba, Default::default())?;
    let mut converted = RgbaImage::new(picture.width(), picture.height());
    transform.transform(&numbers, &mut converted).map(|()| converted)
}

/// The JPEG decoder fills a missing end with grey and says nothing, so look for the end marker.
fn is_cut_off_jpeg(bytes: &[u8]) -> bool {
    const START_OF_IMAGE: [u8; 2] = [0xff, 0xd8];
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    const START_OF_SCAN: u8 = 0xda;
    const FILL_BYTE: u8 = 0xff;
    let Some(mut rest) = bytes.strip_prefix(&START_OF_IMAGE) else {
        return false;
    };
    // Step over the headers, whose thumbnail has an end marker of its own.
    while let [0xff, marker, high, low, ..] = *rest
        && marker != START_OF_SCAN
    {
        let length =
            if marker == FILL_BYTE { 1 } else { 2 + u16::from_be_bytes([high, low]) as usize };
        rest = rest.get(length..).unwrap_or_default();
    }
    !rest.windows(2).any(|pair| pair == END_OF_IMAGE)
}
