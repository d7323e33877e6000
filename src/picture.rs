//! Users' pictures, decoded upright, as sRGB, and within limits.

use crate::{
    Error, Result,
    asset::{AssetFile, refuse_other_kinds},
};
use image::{
    DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage, codecs::jpeg::JpegEncoder,
    metadata::Orientation,
};
use moxcms::{ColorProfile, DataColorSpace, Layout};
use std::io::Cursor;
use zune_jpeg::zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions};

/// The usual endings of the files that can be decoded.
pub const EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "webp", "gif", "bmp"];
const WANTED: &str = "a PNG, JPEG, WebP, GIF or BMP picture";
const MAX_SIDE: u32 = 16_384;
const MAX_PIXELS: u64 = 64_000_000;
/// A side that is enough for a 4K display.
pub const SCREEN_SIDE: u32 = 4096;
/// The markers at the two ends of a JPEG file.
const START_OF_IMAGE: [u8; 2] = [0xff, 0xd8];
const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];

/// Whether `file` holds a picture or, failing that, is named as one.
pub fn is_picture(file: &AssetFile) -> bool {
    let named = || file.path.extension()?.to_str();
    let kind = infer::get(&file.bytes).map(|kind| kind.extension()).or_else(named);
    kind.is_some_and(|kind| EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(kind)))
}

/// Whether `file` holds a picture with no holes, which could be a photograph.
#[cfg(feature = "app")]
pub fn is_opaque(file: &AssetFile) -> bool {
    /// A hole that matters still shows at this size.
    const SIDE: u32 = 256;
    let is_solid = |picture: RgbaImage| picture.pixels().all(|pixel| pixel[3] >= 128);
    file.bytes.starts_with(&START_OF_IMAGE) || decode(file, SIDE).is_ok_and(is_solid)
}

/// `file` without the place, the date and the camera that a picture may hold. Any other file is as it was.
pub fn without_metadata(file: AssetFile) -> Result<AssetFile> {
    let reader = ImageReader::new(Cursor::new(&file.bytes[..])).with_guessed_format();
    let has_metadata =
        reader.ok().and_then(|own| own.into_decoder().ok()).is_some_and(|mut own| {
            let kinds = [own.exif_metadata(), own.xmp_metadata(), own.iptc_metadata()];
            kinds.iter().any(|kind| matches!(kind, Ok(Some(_))))
        });
    match has_metadata {
        true => written_anew(&file, file.bytes.starts_with(&START_OF_IMAGE)),
        false => Ok(file),
    }
}

/// `file` as a photograph is kept: a JPEG of no more than [`SCREEN_SIDE`], with nothing in it but its pixels.
pub fn as_photograph(file: AssetFile) -> Result<AssetFile> {
    /// The markers of the tables and of the frame that a plain JPEG needs, and of JFIF's header.
    const NEEDED: [u8; 5] = [0xc0, 0xc4, 0xdb, 0xdd, 0xe0];
    let is_bare = jpeg_parts(&file.bytes).is_some_and(|(markers, scan)| {
        let end = scan.windows(2).position(|pair| pair == END_OF_IMAGE);
        markers.iter().all(|own| NEEDED.contains(own)) && end.is_some_and(|at| at + 2 == scan.len())
    });
    let size =
        ImageReader::with_format(Cursor::new(&file.bytes[..]), ImageFormat::Jpeg).into_dimensions();
    let fits = size.is_ok_and(|(width, height)| width.max(height) <= SCREEN_SIDE);
    if is_bare && fits { Ok(file) } else { written_anew(&file, true) }
}

/// The pixels of `file`, upright and in sRGB, as a JPEG or else a PNG. It keeps its name.
fn written_anew(file: &AssetFile, as_jpeg: bool) -> Result<AssetFile> {
    const JPEG_QUALITY: u8 = 90;
    let picture = DynamicImage::from(decode(file, SCREEN_SIDE)?);
    let mut bytes = Vec::new();
    let outcome = match as_jpeg {
        true => JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY)
            .encode_image(&picture.into_rgb8()),
        false => picture.write_to(Cursor::new(&mut bytes), ImageFormat::Png),
    };
    outcome.map_err(|cause| {
        Error::in_file(&file.path, format!("{cause}; export it again as {WANTED}"))
    })?;
    Ok(AssetFile { bytes: bytes.into(), ..file.clone() })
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
    // The thumbnail in the headers has an end marker of its own.
    jpeg_parts(bytes).is_some_and(|(_, scan)| !scan.windows(2).any(|pair| pair == END_OF_IMAGE))
}

/// The markers of a JPEG file's headers, and all that follows those.
fn jpeg_parts(bytes: &[u8]) -> Option<(Vec<u8>, &[u8])> {
    const START_OF_SCAN: u8 = 0xda;
    const FILL_BYTE: u8 = 0xff;
    let mut rest = bytes.strip_prefix(&START_OF_IMAGE)?;
    let mut markers = Vec::new();
    while let [0xff, marker, high, low, ..] = *rest
        && marker != START_OF_SCAN
    {
        let length =
            if marker == FILL_BYTE { 1 } else { 2 + u16::from_be_bytes([high, low]) as usize };
        rest = rest.get(length..).unwrap_or_default();
        markers.push(marker);
    }
    Some((markers, rest))
}
