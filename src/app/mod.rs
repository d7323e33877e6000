//! The window: a thin host of the [`Player`], and the only user of winit and egui.

mod actions;
mod display_loss;
mod events;
pub mod folders;
mod gamepad;
mod graphics;
mod host;
mod jobs;
mod options;
mod pacing;
mod preflight;
mod recovery;
pub mod resume;
mod scaling;
pub mod signals;
mod transparency;
mod ui;
mod watch;
mod window;

pub use options::{Mode, Options, Placement};

use crate::{Result, player::Player};
use host::WindowHost;
use jobs::{Jobs, Message};
use winit::{
    application::ApplicationHandler,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, EventLoop},
    window::WindowId,
};

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn tell(message: impl std::fmt::Display) {
    let _ = std::io::Write::write_all(
        &mut std::io::stderr(),
        format!("goolamp: {message}\n").as_bytes(),
    );
}

/// Opens the window and plays `player` in it until the user quits. The player's time starts at 0.
pub fn run(player: Player, options: Options) -> Result<()> {
    preflight::check()?;
    let event_loop = EventLoop::new().map_err(preflight::no_display)?;
    let jobs = Jobs::new(event_loop.create_proxy())?;
    let (to_steer, to_quit) = (jobs.mailbox(), jobs.mailbox());
    gamepad::watch(move |value| to_steer.send(Message::Gamepad(value)));
    signals::on_termination(move || _ = to_quit.send(Message::Quit));
    let mut app = App { waiting: Some((player, options, jobs)), host: None, outcome: Ok(()) };
    let ended = event_loop.run_app(&mut app);
    app.outcome.and(ended.map_err(|_| display_loss::error()))
}

/// winit makes windows only once its loop runs, so the host starts in two steps.
struct App {
    waiting: Option<(Player, Options, Jobs)>,
    host: Option<WindowHost>,
    outcome: Result<()>,
}

impl App {
    fn stop_on_error(&mut self, event_loop: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() && self.outcome.is_ok() {
            self.outcome = outcome;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some((player, options, jobs)) = self.waiting.take() {
            let opened = WindowHost::open(event_loop, player, options, jobs)
                .map(|host| self.host = Some(host));
            self.stop_on_error(event_loop, opened);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(host) = &mut self.host {
            let outcome = host.handle(&event);
            self.stop_on_error(event_loop, outcome);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(host) = &mut self.host {
            event_loop.set_control_flow(host.plan());
            if host.quitting {
                event_loop.exit();
            }
        }
    }

    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        // The surface must go while the display connection is still open.
        let outcome = self.host.take().map_or(Ok(()), WindowHost::close);
        self.stop_on_error(event_loop, outcome);
    }
}
