//! MP4 and WebM, through the user's ffmpeg.

use super::clip::{Format, Plan};
use crate::{Error, Result};
use std::{
    ffi::OsString,
    fs::File,
    io::{Read, Seek, Write},
    path::Path,
    process::{Child, Command, Stdio},
};

/// Whether ffmpeg can be run.
pub fn is_installed() -> bool {
    Command::new("ffmpeg").arg("-version").output().is_ok_and(|output| output.status.success())
}

/// An ffmpeg that reads raw frames.
pub struct Ffmpeg {
    child: Child,
    /// A file, because a full pipe would block ffmpeg while we block on it.
    log: File,
}

impl Ffmpeg {
    /// Starts it, writing to `path`.
    pub fn start(path: &Path, plan: Plan) -> Result<Self> {
        let [width, height] = plan.size;
        // Halved colour, which every player takes, needs even sides.
        let layout = if (width | height) % 2 == 0 { "yuv420p" } else { "yuv444p" };
        let codec = match plan.format {
            Format::WebM => "-f webm -c:v libvpx-vp9 -crf 24 -b:v 0 -cpu-used 4",
            _ => "-f mp4 -crf 17 -movflags +faststart",
        };
        let options = format!(
            "-v error -y -f rawvideo -pix_fmt rgba -s {width}x{height} -framerate {} -i - \
             -vf scale=out_color_matrix=bt709 -colorspace bt709 -pix_fmt {layout} {codec}",
            plan.fps
        );
        // The prefix keeps ffmpeg from reading an option or a protocol into the user's path.
        let mut target = OsString::from("file:");
        target.push(path);
        let log = tempfile::tempfile().map_err(Error::writing(&std::env::temp_dir()))?;
        let mut command = Command::new("ffmpeg");
        command.args(options.split(' ')).arg(target).stdin(Stdio::piped()).stdout(Stdio::null());
        let child = log.try_clone().and_then(|log| command.stderr(log).spawn()).map_err(|cause| {
            Error::Platform(format!(
                "MP4 and WebM need ffmpeg, which cannot be run ({cause}). Install it, or write a .gif or .apng file"
            ))
        })?;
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

    /// Closes its input and waits for it.
    pub fn finish(&mut self) -> Result<()> {
        if self.child.wait().is_ok_and(|status| status.success()) {
            return Ok(());
        }
        let mut said = String::new();
        let _ = self.log.rewind().and_then(|()| self.log.read_to_string(&mut said));
        Err(Error::Platform(format!(
            "ffmpeg failed: {}\nA .gif or .apng file needs no ffmpeg",
            said.trim()
        )))
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
