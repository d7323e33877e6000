//! MP4, WebM, MOV and WebP, through the user's ffmpeg.

use super::{encoders::Encoders, plan::Plan, soundtrack::Soundtrack};
use crate::{
    Error, Result,
    cleanup::Cleanup,
    ffmpeg::{as_file, command},
};
use std::{
    io::{self, Read, Write},
    path::Path,
    process::{Child, ChildStdin, Stdio},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread::{self, JoinHandle},
};

/// The most of ffmpeg's complaints that is kept.
const MAX_LOG_BYTES: u64 = 2000;
/// What its log says when the disk is full. ffmpeg 5.1 may then still exit with 0.
const FULL_DISK: [&str; 3] = ["No space left", "File too large", "quota exceeded"];

fn cannot_run(cause: io::Error) -> Error {
    Error::Platform(format!(
        "MP4, WebM, MOV and WebP need ffmpeg, which cannot be run ({cause}). Install it, or write \
         a .gif or .apng file"
    ))
}

fn list_encoders() -> Result<Encoders> {
    let listed = command().args(["-v", "error", "-encoders"]).output().map_err(cannot_run)?;
    Ok(Encoders(String::from_utf8_lossy(&listed.stdout).into_owned()))
}

/// Whether there is an ffmpeg that can write the clip of `plan`.
pub fn can_write(plan: Plan) -> bool {
    list_encoders().and_then(|encoders| encoders.picture_options(plan)).is_ok()
}

/// An ffmpeg that reads raw frames. Dropped before [`Self::finish`], it is killed.
pub struct Ffmpeg {
    input: Option<ChildStdin>,
    child: Arc<Mutex<Child>>,
    /// Reads its errors as they come. A file would lose them on a full disk, when they matter most.
    log: Option<JoinHandle<String>>,
    _killer: Cleanup,
    /// Keeps the file of samples. The pipe can take all of a small clip before ffmpeg opens that.
    _sound: Option<Arc<Soundtrack>>,
}

fn lock(child: &Mutex<Child>) -> MutexGuard<'_, Child> {
    child.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Ffmpeg {
    /// Starts it, writing to `path`.
    pub fn start(path: &Path, plan: Plan, sound: Option<Arc<Soundtrack>>) -> Result<Self> {
        let encoders = list_encoders()?;
        let Plan { size: [width, height], fps, .. } = plan;
        let frames = format!("-f rawvideo -pix_fmt rgba -s {width}x{height} -framerate {fps} -i -");
        let mut command = command();
        command.args(["-v", "error", "-xerror", "-y"]).args(frames.split(' '));
        if let Some(sound) = &sound {
            command.args(sound.input_options().split(' ')).arg("-i").arg(as_file(sound.path()));
            command.args(encoders.sound_options(plan)?.split_whitespace());
        }
        command.args(encoders.picture_options(plan)?.split_whitespace()).arg(as_file(path));
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());

        let spawn = || command.spawn().map(|child| Arc::new(Mutex::new(child)));
        let (child, killer) = Cleanup::register(spawn, |child| {
            let child = child.clone();
            move || {
                let mut child = lock(&child);
                let _ = child.kill().and_then(|()| child.wait());
            }
        })
        .map_err(cannot_run)?;
        let input = lock(&child).stdin.take();
        let log = lock(&child).stderr.take().map(|errors| thread::spawn(|| read_log(errors)));
        Ok(Self { input, child, log, _killer: killer, _sound: sound })
    }

    /// Adds one frame of RGBA pixels.
    pub fn push(&mut self, pixels: &[u8]) -> Result<()> {
        if self.input.as_mut().is_some_and(|input| input.write_all(pixels).is_ok()) {
            return Ok(());
        }
        self.finish()?;
        Err(Error::Platform("ffmpeg stopped before the last frame".to_owned()))
    }

    /// Closes its input, and waits for it to complete the file.
    pub fn finish(&mut self) -> Result<()> {
        self.input = None;
        // The log ends when ffmpeg does. Waiting for that first leaves the child free to be killed.
        let said = self.log.take().and_then(|log| log.join().ok()).unwrap_or_default();
        let status = lock(&self.child).wait();
        let is_disk_full = FULL_DISK.iter().any(|words| said.contains(words));
        let cause = match status {
            Ok(status) if status.success() && !is_disk_full => return Ok(()),
            _ if !said.is_empty() => said,
            Ok(status) => format!("it ended with {status}"),
            Err(cause) => cause.to_string(),
        };
        let remedy = if is_disk_full {
            "Make room on the disk"
        } else {
            "A .gif or .apng file needs no ffmpeg"
        };
        Err(Error::Platform(format!("ffmpeg failed: {cause}\n{remedy}")))
    }
}

/// The start of all that `errors` gives.
fn read_log(mut errors: impl Read) -> String {
    let mut said = Vec::new();
    let _ = errors.by_ref().take(MAX_LOG_BYTES).read_to_end(&mut said);
    let _ = io::copy(&mut errors, &mut io::sink());
    String::from_utf8_lossy(&said).trim().to_owned()
}
