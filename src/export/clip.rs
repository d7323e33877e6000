//! Animations, streamed to a file a frame at a time.

use super::{
    ffmpeg::Ffmpeg,
    gif::GifWriter,
    plan::{Format, Plan, numbered},
    soundtrack::Soundtrack,
};
use crate::{Error, Result, files::Draft, save_png};
use std::{
    fs::File,
    io::{self, BufWriter},
    path::{Path, PathBuf},
    sync::Arc,
};

enum Encoder {
    Apng(Box<png::Writer<BufWriter<File>>>),
    Gif(Box<GifWriter>),
    Ffmpeg(Ffmpeg),
}

/// A clip being written. Dropped before [`Self::finish`], it leaves no file behind.
pub struct Clip {
    path: PathBuf,
    size: [u32; 2],
    written: u32,
    /// `None` for numbered frames, each of which is a whole file.
    stream: Option<(Encoder, Draft)>,
}

impl Clip {
    /// Starts a clip. A GIF takes its one palette from `samples`: RGBA pixels from all through it.
    pub fn create(
        path: &Path,
        plan: Plan,
        sound: Option<Arc<Soundtrack>>,
        samples: impl FnOnce() -> Result<Vec<u8>>,
    ) -> Result<Self> {
        let mut clip = Self { path: path.to_owned(), size: plan.size, written: 0, stream: None };
        if plan.format == Format::Pngs {
            return Ok(clip);
        }
        let draft = Draft::new(path)?;
        let file = || draft.file().try_clone().map(BufWriter::new);
        let encoder = match plan.format {
            Format::Apng => file().and_then(|file| start_apng(file, plan)).map(Encoder::Apng),
            Format::Gif => {
                let samples = samples()?;
                file()
                    .and_then(|file| GifWriter::new(file, plan, &samples))
                    .map(|gif| Encoder::Gif(gif.into()))
            }
            _ => Ok(Encoder::Ffmpeg(Ffmpeg::start(draft.path(), plan, sound)?)),
        };
        clip.stream = Some((encoder.map_err(Error::writing(path))?, draft));
        Ok(clip)
    }

    /// Adds one frame of RGBA pixels.
    pub fn push(&mut self, pixels: &[u8]) -> Result<()> {
        self.written += 1;
        match self.stream.as_mut().map(|stream| &mut stream.0) {
            None => save_png(
                numbered(&self.path, self.written - 1).as_ref().unwrap_or(&self.path),
                self.size,
                pixels,
            ),
            Some(Encoder::Apng(apng)) => apng
                .write_image_data(pixels)
                .map_err(io::Error::from)
                .map_err(Error::writing(&self.path)),
            Some(Encoder::Gif(gif)) => gif.push(pixels).map_err(Error::writing(&self.path)),
            Some(Encoder::Ffmpeg(ffmpeg)) => ffmpeg.push(pixels),
        }
    }

    /// Completes the file and puts it in its place.
    pub fn finish(self) -> Result<()> {
        self.finish_within(u64::MAX).map(drop)
    }

    /// Completes the file, and keeps it only if it has at most `limit` bytes. Returns how many it had.
    pub fn finish_within(self, limit: u64) -> Result<u64> {
        let Some((encoder, draft)) = self.stream else { return Ok(0) };
        match encoder {
            Encoder::Apng(apng) => {
                apng.finish().map_err(io::Error::from).map_err(Error::writing(&self.path))
            }
            Encoder::Gif(gif) => gif.finish().map_err(Error::writing(&self.path)),
            Encoder::Ffmpeg(mut ffmpeg) => ffmpeg.finish(),
        }?;
        let bytes = draft.file().metadata().map_err(Error::writing(&self.path))?.len();
        if bytes <= limit {
            draft.commit()?;
        }
        Ok(bytes)
    }
}

fn start_apng(file: BufWriter<File>, plan: Plan) -> io::Result<Box<png::Writer<BufWriter<File>>>> {
    let mut encoder = png::Encoder::new(file, plan.size[0], plan.size[1]);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_animated(plan.frames, 0)?;
    // The delay is a fraction of two 16-bit numbers.
    let scale =
        if plan.fps.fract() == 0.0 { 1.0 } else { (60_000.0 / plan.fps).floor().min(1000.0) };
    encoder.set_frame_delay(scale as u16, (plan.fps * scale).round() as u16)?;
    Ok(encoder.write_header()?.into())
}
