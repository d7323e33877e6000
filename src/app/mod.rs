//! The window: the only user of winit and egui.

mod actions;
mod folders;
mod gamepad;
mod input;
mod jobs;
mod opening;
mod pacing;
mod preflight;
mod resume;
mod scaling;
mod screen;
mod show;
mod toy;
mod transparency;
mod ui;
mod watch;
mod window;

pub use resume::{Placement, load as load_last};

use crate::{Result, Shader, World};
use jobs::{Jobs, News};
use std::hash::{BuildHasher, RandomState};
use toy::Toy;
use winit::{
    application::ApplicationHandler,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, EventLoop},
    window::WindowId,
};

/// What kind of window it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Window,
    Widget,
    Screensaver { tours: bool },
}

/// How to open the window.
#[derive(Clone, Debug)]
pub struct Options {
    /// The scene's name, and the file to reload it from when that is edited.
    pub name: String,
    pub file: Option<std::path::PathBuf>,
    pub mode: Mode,
    pub placement: Placement,
    pub monitor: Option<usize>,
    pub shader: Shader,
    /// `None` follows the display.
    pub fps: Option<f64>,
    /// `None` adapts.
    pub scale: Option<f32>,
    pub hint: bool,
}

/// A seed for a scene that names none, short enough to read out to a friend.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

/// Opens the window and runs `world` in it until the user quits.
pub fn run(world: World, options: Options) -> Result<()> {
    preflight::check()?;
    let event_loop = EventLoop::with_user_event().build().map_err(preflight::no_display)?;
    let (jobs, proxy) = (Jobs::new(event_loop.create_proxy()), event_loop.create_proxy());
    gamepad::watch(move |value| proxy.send_event(News::Gamepad(value)).is_ok());
    let mut app = App { waiting: Some((world, options, jobs)), toy: None, outcome: Ok(()) };
    event_loop.run_app(&mut app).map_err(preflight::no_display)?;
    app.outcome
}

/// winit makes windows only once its loop runs, so the toy starts in two steps.
struct App {
    waiting: Option<(World, Options, Jobs)>,
    toy: Option<Toy>,
    outcome: Result<()>,
}

impl App {
    fn stop_on_error(&mut self, event_loop: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler<News> for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some((world, options, jobs)) = self.waiting.take() {
            let opened =
                Toy::open(event_loop, world, options, jobs).map(|toy| self.toy = Some(toy));
            self.stop_on_error(event_loop, opened);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(toy) = &mut self.toy {
            let outcome = toy.handle(&event);
            self.stop_on_error(event_loop, outcome);
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, news: News) {
        if let Some(toy) = &mut self.toy {
            toy.hear(news);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(toy) = &mut self.toy {
            event_loop.set_control_flow(toy.plan());
            if toy.quitting {
                event_loop.exit();
            }
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while the display connection is still open.
        if let Some(mut toy) = self.toy.take() {
            toy.close();
        }
    }
}
