//! The pictures and clips that a window makes. They are drawn again off screen, and so show no hint
//! or panel. Each goes into the user's pictures folder, under a new name that starts with a `stem`.

use super::folders;
use crate::{
    Command, Error, Frame, Offscreen, Result, World,
    app::events::Export,
    export::{Clip, Loop, Plan, ffmpeg_can_write, palette_samples},
    player::Recording,
    save_png,
};
use std::{
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
};

/// Frames a second in a clip.
const CLIP_FPS: f64 = 25.0;
/// A recorded clip's longest side, in pixels.
const RECORDING_SIDE: u32 = 960;

/// How far a clip has come, shared between the window and the thread that makes it.
#[derive(Default)]
pub struct Progress {
    frames_done: AtomicU32,
    frames_wanted: AtomicU32,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// From 0 to 1.
    pub fn share(&self) -> f32 {
        self.frames_done.load(Relaxed) as f32 / self.frames_wanted.load(Relaxed).max(1) as f32
    }

    /// Has the clip given up at its next frame.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// Whether that has been asked for.
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }

    fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::Input("it was cancelled".to_owned())) } else { Ok(()) }
    }
}

/// Saves `frame` as a PNG file of `size` pixels.
pub fn picture(stem: &str, frame: &Frame, size: [u32; 2]) -> Result<PathBuf> {
    let pixels = Offscreen::new(size)?.render(frame)?;
    folders::write_new(&folders::pictures(), stem, "png", |path| save_png(path, size, &pixels))
}

/// Saves a recording of a `window` as MP4, as WebM if it is transparent, or as GIF where there is no ffmpeg.
pub fn recording(
    stem: &str,
    recording: &Recording,
    window: [u32; 2],
    progress: &Progress,
) -> Result<PathBuf> {
    let longest = window[0].max(window[1]).max(RECORDING_SIDE);
    let size = window.map(|side| (side * RECORDING_SIDE / longest).max(2) & !1);
    let is_transparent = recording.replay().frame(0.0)?.is_transparent();
    let video = if is_transparent { "webm" } else { "mp4" };
    let plan = Plan::new(Path::new(&format!("clip.{video}")), size, CLIP_FPS, 1, false)?;
    let extension = if ffmpeg_can_write(plan) { video } else { "gif" };
    clip(stem, extension, size, recording.seconds(), is_transparent, progress, || {
        let mut replay = recording.replay();
        move |seconds| replay.frame(seconds)
    })
}

/// Saves what `wanted` asks for, of `world` as it runs on from now.
pub fn export(
    stem: &str,
    mut world: World,
    wanted: Export,
    progress: &Progress,
) -> Result<PathBuf> {
    let Export { extension, size, seconds, repeats, restarts_countdown } = wanted;
    if restarts_countdown {
        world.restart_countdown();
    }
    world.apply(Command::Resize(size));
    let Some(seconds) = seconds else { return picture(stem, &world.frame(), size) };
    if !world.is_running() {
        world.apply(Command::Key(crate::Key::Space));
    }
    let looping = repeats.then(|| Loop::new(world.clone(), seconds)).transpose()?;
    clip(stem, extension, size, seconds, world.frame().is_transparent(), progress, || {
        let mut looping = looping.clone();
        let mut world = world.clone();
        let start = world.time();
        move |time| match &mut looping {
            Some(looping) => Ok(looping.frame(time / seconds)),
            None => {
                world.advance_to(start + time);
                Ok(world.frame())
            }
        }
    })
}

/// Writes a clip. Each call of `play` starts it anew, as a function from its time to its frame.
fn clip<Frames: FnMut(f64) -> Result<Frame>>(
    stem: &str,
    extension: &str,
    size: [u32; 2],
    seconds: f64,
    is_transparent: bool,
    progress: &Progress,
    play: impl Fn() -> Frames,
) -> Result<PathBuf> {
    let count = (seconds * CLIP_FPS).ceil().max(1.0) as u32;
    progress.frames_wanted.store(count, Relaxed);
    let write = |path: &Path| {
        let mut offscreen = Offscreen::new(size)?;
        let samples = || {
            let mut preview = play();
            palette_samples(&mut offscreen, count, |index| {
                progress.check().and_then(|()| preview(f64::from(index) / CLIP_FPS))
            })
        };
        let plan = Plan::new(path, size, CLIP_FPS, count, is_transparent)?;
        let mut clip = Clip::create(path, plan, None, samples)?;
        let mut frames = play();
        for index in 0..count {
            progress.check()?;
            progress.frames_done.store(index, Relaxed);
            clip.push(&offscreen.render(&frames(f64::from(index) / CLIP_FPS)?)?)?;
        }
        clip.finish()
    };
    folders::write_new(&folders::pictures(), stem, extension, write)
        .map_err(|error| Error::Platform(format!("the clip was not saved: {error}")))
}
