//! Slow work, on threads of its own, so that the window never waits for it.

use super::folders;
use crate::{
    Frame, Offscreen, Result, Scene, World,
    export::{Clip, Plan, ffmpeg_is_installed, palette_samples},
    gpu::Needs,
    save_png,
    scene::shape::Source,
    shape::Shape,
};
use std::{path::PathBuf, sync::Arc, thread::JoinHandle};
use winit::event_loop::EventLoopProxy;

/// Frames a second in a recorded clip.
pub const CLIP_FPS: f64 = 25.0;
/// A recorded clip's longest side, in pixels.
const CLIP_SIDE: u32 = 960;

/// What another thread tells the window.
pub enum News {
    /// A world that is ready to show: the number of its request, its name and the file to watch.
    Opened {
        request: u32,
        world: Box<World>,
        name: String,
        file: Option<PathBuf>,
    },
    /// Settings that were slow to take, and a copy of the world that has taken them.
    Rehearsed(Vec<String>, Result<Box<World>>),
    Imported(Source, Arc<Shape>),
    /// The user chose a file to open.
    Chosen(PathBuf),
    /// Frames with these needs now draw without compiling anything.
    Compiled(Needs),
    Gamepad([f64; 2]),
    Said(String),
    Failed(String),
}

/// Starts jobs.
pub struct Jobs {
    proxy: EventLoopProxy<News>,
    /// Jobs that write the user's files, which quitting waits for.
    writers: Vec<JoinHandle<()>>,
}

impl Jobs {
    /// Jobs that report to `proxy`.
    pub fn new(proxy: EventLoopProxy<News>) -> Self {
        Self { proxy, writers: Vec::new() }
    }

    /// Runs `job`, and sends its news or its error.
    pub fn start(&self, job: impl FnOnce() -> Result<News> + Send + 'static) -> JoinHandle<()> {
        let proxy = self.proxy.clone();
        std::thread::spawn(move || {
            drop(proxy.send_event(job().unwrap_or_else(|error| News::Failed(error.to_string()))))
        })
    }

    fn write(
        &mut self,
        what: &'static str,
        job: impl FnOnce() -> Result<PathBuf> + Send + 'static,
    ) {
        self.writers.retain(|writer| !writer.is_finished());
        self.writers
            .push(self.start(move || Ok(News::Said(format!("saved {}{what}", job()?.display())))));
    }

    /// Saves a scene under a new name.
    pub fn save_scene(&mut self, scene: Scene) {
        let left_out = "\nthe flow of the wax, ripples and a morph in progress are not saved";
        self.write(left_out, move || {
            folders::write_new(&folders::scenes(), "toml", |path| scene.save(path))
        });
    }

    /// Draws `frame` again off screen, so with no hint or panel, and saves it.
    pub fn save_screenshot(&mut self, frame: Frame, size: [u32; 2]) {
        self.write("", move || {
            let pixels = Offscreen::new(size)?.render(&frame)?;
            folders::write_new(&folders::pictures(), "png", |path| save_png(path, size, &pixels))
        });
    }

    /// Saves recorded frames as MP4, or as GIF where there is no ffmpeg.
    pub fn save_clip(&mut self, frames: Vec<Frame>, window: [u32; 2]) {
        let longest = window[0].max(window[1]).max(CLIP_SIDE);
        let size = window.map(|side| (side * CLIP_SIDE / longest).max(2) & !1);
        self.write("", move || {
            let (mut offscreen, count) = (Offscreen::new(size)?, frames.len() as u32);
            folders::write_new(
                &folders::pictures(),
                if ffmpeg_is_installed() { "mp4" } else { "gif" },
                |path| {
                    let samples = || {
                        palette_samples(&mut offscreen, count, |index| {
                            Ok(frames[index as usize].clone())
                        })
                    };
                    let mut clip =
                        Clip::create(path, Plan::new(path, size, CLIP_FPS, count)?, samples)?;
                    frames.iter().try_for_each(|frame| clip.push(&offscreen.render(frame)?))?;
                    clip.finish()
                },
            )
        });
    }

    /// Asks the user for a file.
    pub fn choose_file(&self) {
        self.start(|| {
            let dialog = rfd::FileDialog::new()
                .add_filter("Scenes and shapes", &["toml", "svg", "svgz", "png", "jpg", "jpeg"]);
            let advice =
                || News::Said("no file chosen; you can also drop one on the window".to_owned());
            Ok(dialog
                .set_directory(folders::scenes())
                .pick_file()
                .map_or_else(advice, News::Chosen))
        });
    }

    /// Waits until every file is written.
    pub fn finish(&mut self) {
        self.writers.drain(..).for_each(|writer| drop(writer.join()));
    }
}
