//! MP4, WebM, MOV and WebP, through the user's ffmpeg.

use super::plan::{Format, Plan};
use crate::{Error, Result};
use std::{
    ffi::OsString,
    io::{self, Read, Write},
    path::Path,
    process::{Child, Command, Stdio},
    thread::{self, JoinHandle},
};

/// For MP4, best first, with their options. Not every ffmpeg is built with x264.
const MP4_ENCODERS: [(&str, &str); 3] =
    [("libx264", "-crf 17"), ("libopenh264", "-b:v 12M"), ("mpeg4", "-q:v 2")];
/// The most of ffmpeg's complaints that is kept.
const MAX_LOG_BYTES: u64 = 2000;

/// Whether ffmpeg can be run.
pub fn is_installed() -> bool {
    Command::new("ffmpeg").arg("-version").output().is_ok_and(|output| output.status.success())
}

fn mp4_encoder() -> (&'static str, &'static str) {
    let listed = Command::new("ffmpeg")
        .args(["-v", "error", "-encoders"])
        .output()
        .map(|output| output.stdout);
    let listed = String::from_utf8_lossy(listed.as_deref().unwrap_or_default());
    let is_there = |(name, _): &(&str, &str)| listed.split_whitespace().any(|word| word == *name);
    MP4_ENCODERS.into_iter().find(is_there).unwrap_or(MP4_ENCODERS[0])
}

fn output_options(plan: Plan) -> String {
    let alpha = if plan.is_transparent { "a" } else { "" };
    // Halved colour, which every player takes, needs even sides: an odd one repeats its last line.
    let [right, bottom] = plan.size.map(|side| side % 2);
    let even =
        format!("pad=iw+{right}:ih+{bottom},fillborders=right={right}:bottom={bottom}:mode=smear,");
    let (first, codec) = match plan.format {
        Format::WebP => {
            return "-f webp -c:v libwebp_anim -pix_fmt bgra -quality 80 -loop 0".to_owned();
        }
        Format::Mov => {
            (String::new(), format!("yuv{alpha}444p10le -f mov -c:v prores_ks -profile:v 4444"))
        }
        Format::WebM => {
            (even, format!("yuv{alpha}420p -f webm -c:v libvpx-vp9 -crf 24 -b:v 0 -cpu-used 4"))
        }
        _ => {
            let (name, quality) = mp4_encoder();
            let over_black = if plan.is_transparent { "premultiply=inplace=1," } else { "" };
            (
                even + over_black,
                format!("yuv420p -f mp4 -c:v {name} {quality} -movflags +faststart"),
            )
        }
    };
    format!(
        "-vf {first}scale=out_color_matrix=bt709,setparams=color_primaries=bt709:color_trc=iec61966-2-1 \
         -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv -pix_fmt {codec}"
    )
}

/// The prefix keeps ffmpeg from reading an option or a protocol into a user's path.
fn as_file(path: &Path) -> OsString {
    let mut name = OsString::from("file:");
    name.push(path);
    name
}

fn sound_codec(format: Format) -> Option<&'static str> {
    match format {
        Format::Mp4 => Some("aac -b:a 192k"),
        Format::WebM => Some("libopus -b:a 160k"),
        Format::Mov => Some("pcm_s16le"),
        _ => None,
    }
}

/// A sound file for a video to carry, and its time at the first frame.
#[derive(Clone, Copy)]
pub struct Soundtrack<'a> {
    pub path: &'a Path,
    pub from: f64,
}

/// An ffmpeg that reads raw frames.
pub struct Ffmpeg {
    child: Child,
    /// Reads its errors as they come. A file would lose them on a full disk, when they matter most.
    log: Option<JoinHandle<String>>,
}

impl Ffmpeg {
    /// Starts it, writing to `path`.
    pub fn start(path: &Path, plan: Plan, sound: Option<Soundtrack<'_>>) -> Result<Self> {
        let ([width, height], fps) = (plan.size, plan.fps);
        let input = format!(
            "-v error -y -f rawvideo -pix_fmt rgba -s {width}x{height} -framerate {fps} -i -"
        );
        let mut command = Command::new("ffmpeg");
        command.args(input.split(' '));
        if let Some((Soundtrack { path, from }, codec)) = sound.zip(sound_codec(plan.format)) {
            // Padded with silence, in case it is the shorter.
            let end = from + f64::from(plan.frames) / fps;
            let options = format!(
                "-map 0:v -map 1:a:0 -af apad,atrim={from}:{end},asetpts=PTS-STARTPTS -ac 2 -ar 48000 -c:a {codec}"
            );
            command.args(["-format_whitelist", "wav,mp3,flac,ogg", "-i"]).arg(as_file(path));
            command.args(options.split(' '));
        }
        command.args(output_options(plan).split(' ')).arg(as_file(path));
        command.stdin(Stdio::piped()).stdout(Stdio::null());
        let mut child = command.stderr(Stdio::piped()).spawn().map_err(|cause| {
            Error::Platform(format!(
                "MP4, WebM, MOV and WebP need ffmpeg, which cannot be run ({cause}). Install it, or write a .gif or .apng file"
            ))
        })?;
        let log = child.stderr.take().map(|mut errors| {
            thread::spawn(move || {
                let mut said = Vec::new();
                let _ = errors.by_ref().take(MAX_LOG_BYTES).read_to_end(&mut said);
                let _ = io::copy(&mut errors, &mut io::sink());
                String::from_utf8_lossy(&said).trim().to_owned()
            })
        });
        Ok(Self { child, log })
    }

    /// Adds one frame of RGBA pixels.
    pub fn push(&mut self, pixels: &[u8]) -> Result<()> {
        if self.child.stdin.as_mut().is_some_and(|input| input.write_all(pixels).is_ok()) {
            return Ok(());
        }
        self.finish()?;
        Err(Error::Platform("ffmpeg stopped before the last frame".to_owned()))
    }

    /// Closes its input and waits for it. Any error in its log is a failure: ffmpeg 5.1 exits with
    /// 0 when the disk fills.
    pub fn finish(&mut self) -> Result<()> {
        let status = self.child.wait();
        let said = self.log.take().and_then(|log| log.join().ok()).unwrap_or_default();
        let why = match status {
            _ if !said.is_empty() => said,
            Ok(status) if status.success() => return Ok(()),
            Ok(status) => format!("it ended with {status}"),
            Err(cause) => cause.to_string(),
        };
        Err(Error::Platform(format!(
            "ffmpeg failed: {why}\nCheck that the disk has room. A .gif or .apng file needs no ffmpeg"
        )))
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
