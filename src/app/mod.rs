//! The window: the only user of winit.

mod input;
mod pacing;
mod preflight;
mod screen;
mod toy;

use crate::{Result, Shader, World};
use toy::Toy;
use winit::{
    application::ApplicationHandler,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, EventLoop},
    window::WindowId,
};

/// How to open the window.
#[derive(Clone, Debug)]
pub struct Options {
    /// In physical pixels.
    pub size: [u32; 2],
    pub shader: Shader,
    /// `None` follows the display.
    pub fps: Option<f64>,
}

/// Opens the window and runs `world` in it until the user quits.
pub fn run(world: World, options: Options) -> Result<()> {
    preflight::check()?;
    let event_loop = EventLoop::new().map_err(preflight::no_display)?;
    let mut app = App { waiting: Some((world, options)), toy: None, outcome: Ok(()) };
    event_loop.run_app(&mut app).map_err(preflight::no_display)?;
    app.outcome
}

/// winit makes windows only once its loop runs, so the toy starts in two steps.
struct App {
    waiting: Option<(World, Options)>,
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

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some((world, options)) = self.waiting.take() {
            let opened = Toy::open(event_loop, world, options).map(|toy| self.toy = Some(toy));
            self.stop_on_error(event_loop, opened);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(toy) = &mut self.toy {
            let outcome = toy.handle(event_loop, &event);
            self.stop_on_error(event_loop, outcome);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(toy) = &mut self.toy {
            event_loop.set_control_flow(toy.plan());
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while the display connection is still open.
        self.toy = None;
    }
}
