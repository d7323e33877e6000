//! Sound that only ffmpeg can decode, such as Opus, as a stream of samples.

use crate::ffmpeg;
use std::{
    io::{self, Read},
    path::Path,
    process::{Child, ChildStdout, Stdio},
};

/// ffmpeg mixes any number down to these.
pub const CHANNELS: usize = 2;
/// The frames in one stretch.
const STRETCH_FRAMES: usize = 1024;

/// An ffmpeg that decodes one file. It is ended when this is dropped.
pub struct Transcoder {
    child: Child,
    output: ChildStdout,
}

impl Transcoder {
    /// Starts decoding the file at `path` from `start` seconds on, at `sample_rate` frames a second.
    pub fn start(path: &Path, start: f64, sample_rate: u32) -> io::Result<Self> {
        let mut command = ffmpeg::command();
        // A playlist must not send it to the network.
        command.args("-v quiet -protocol_whitelist file -i".split(' ')).arg(ffmpeg::as_file(path));
        command.args(
            format!("-vn -ss {start:.6} -ac {CHANNELS} -ar {sample_rate} -f f32le -").split(' '),
        );
        let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn()?;
        let output = child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(Self { child, output })
    }

    /// The next samples, interleaved, or `None` at the end.
    pub fn next_stretch(&mut self) -> io::Result<Option<Vec<f32>>> {
        let mut bytes = Vec::new();
        let length = STRETCH_FRAMES * CHANNELS * size_of::<f32>();
        self.output.by_ref().take(length as u64).read_to_end(&mut bytes)?;
        if bytes.is_empty() {
            return if self.child.wait()?.success() {
                Ok(None)
            } else {
                Err(io::ErrorKind::InvalidData.into())
            };
        }
        Ok(Some(bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()))
    }
}

impl Drop for Transcoder {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
