//! A clip's format, shape and length.

use crate::{Error, Result, asset::extension_of};
use std::path::{Path, PathBuf};

/// GIF counts hundredths of a second, and viewers slow down anything under two.
const MAX_GIF_FPS: f64 = 50.0;

/// What kind of file a path asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// One PNG file for each frame; a single picture is the case of one frame.
    Pngs,
    Apng,
    Gif,
    Mp4,
    WebM,
    Mov,
    WebP,
}

impl Format {
    /// Whether it can carry sound.
    pub fn has_sound(self) -> bool {
        matches!(self, Self::Mp4 | Self::WebM | Self::Mov)
    }
}

/// How much of its looks a GIF gives up, to be smaller.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thrift {
    /// In its palette.
    pub colors: u8,
    /// How much of the dither is kept, from 0 to 1.
    pub dither: f32,
    /// A pixel is left as it is until some channel has changed by more than this, out of 255.
    pub tolerance: u8,
}

/// From the finest to the smallest, each with about the share of the one before's bytes that it takes.
const THRIFTS: [(Thrift, f64); 4] = [
    (Thrift { colors: 255, dither: 1.0, tolerance: 1 }, 1.0),
    (Thrift { colors: 255, dither: 0.7, tolerance: 4 }, 0.65),
    (Thrift { colors: 127, dither: 0.5, tolerance: 7 }, 0.7),
    (Thrift { colors: 63, dither: 0.4, tolerance: 11 }, 0.7),
];

impl Thrift {
    /// The next smaller one, with the share of this one's bytes that it should take.
    pub fn next(self) -> Option<(Self, f64)> {
        THRIFTS.into_iter().skip_while(|(own, _)| *own != self).nth(1)
    }
}

/// A clip's shape and length.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub format: Format,
    pub size: [u32; 2],
    pub fps: f64,
    pub frames: u32,
    /// Whether the scene has a transparent background.
    pub is_transparent: bool,
    pub thrift: Thrift,
    /// The most bits a second for the sound, and for a video's pictures. `None` goes by quality alone.
    pub sound_rate: Option<u32>,
    pub picture_rate: Option<u32>,
}

impl Plan {
    /// The plan for `path`, or why there can be none.
    pub fn new(
        path: &Path,
        size: [u32; 2],
        fps: f64,
        frames: u32,
        is_transparent: bool,
    ) -> Result<Self> {
        let format = match &*extension_of(path) {
            "png" if frames == 1 || numbered(path, 0).is_some() => Format::Pngs,
            "png" | "apng" => Format::Apng,
            "gif" if fps > MAX_GIF_FPS => {
                let problem =
                    format!("a GIF plays at most {MAX_GIF_FPS} frames a second; lower --fps");
                return Err(Error::in_file(path, problem));
            }
            "gif" => Format::Gif,
            "mp4" => Format::Mp4,
            "webm" => Format::WebM,
            "mov" => Format::Mov,
            "webp" => Format::WebP,
            _ => {
                let problem =
                    "unknown kind of file; use .png, .gif, .apng, .webp, .mp4, .webm, .mov or -";
                return Err(Error::in_file(path, problem));
            }
        };
        Ok(Self {
            format,
            size,
            fps,
            frames,
            is_transparent,
            thrift: THRIFTS[0].0,
            sound_rate: None,
            picture_rate: None,
        })
    }
}

/// `path` with its `%d` or `%04d` replaced by `number`, if it has one.
pub fn numbered(path: &Path, number: u32) -> Option<PathBuf> {
    let (before, rest) = path.file_name()?.to_str()?.rsplit_once('%')?;
    let (digits, after) = rest.split_once('d')?;
    let width = if digits.is_empty() { 0 } else { digits.parse::<u8>().ok()?.into() };
    Some(path.with_file_name(format!("{before}{number:0width$}{after}")))
}
