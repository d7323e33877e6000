//! The event loop of a desktop's window, which is made anew when it turns into a widget or back.

use super::{
    display_loss,
    folder_store::FolderStore,
    gamepad,
    graphics::Graphics,
    jobs::{Jobs, Keeps},
    launch::Launch,
    placement, preflight,
    services::Services,
    store_thread::StoreThread,
    switches::Switches,
    terminal::tell,
    window,
    window_services::{WindowExtras, leave},
};
use crate::{
    Command, Error, Result,
    app::{
        driver::Driver,
        host::{Ending, WindowHost},
        message::Message,
        options::{Mode, Options, Placement, SizeSource},
    },
    look::Background,
    player::Player,
    store::{Reply, Session},
};
use std::{sync::Arc, time::Instant};
use winit::{
    application::ApplicationHandler,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, EventLoop},
    window::WindowId,
};

type Host = WindowHost<Services<WindowExtras>>;

/// What outlasts a window.
struct Lasting {
    player: Player,
    options: Options,
    jobs: Jobs,
    store: StoreThread,
    switches: Switches,
    /// The instant at which the player's time was 0.
    epoch: Instant,
}

/// Opens the window with the first scene of `launch`, and plays until the user quits.
pub fn run(mut launch: Launch, session: Session<FolderStore>, options: Options) -> Result<()> {
    let player = launch.player(options.placement.size)?;
    preflight::check()?;
    let event_loop = EventLoop::new().map_err(preflight::no_display)?;
    let proxy = event_loop.create_proxy();
    let jobs = Jobs::new(Keeps::Scene, move || _ = proxy.send_event(()))?;
    let mailbox = jobs.mailbox();
    gamepad::watch(move |value| mailbox.send(Message::Input(Command::Steer(value))));
    let store = StoreThread::start(session, jobs.mailbox(), false)?;
    let switches = Switches::start(store.clone(), jobs.mailbox())?;
    let lasting = Lasting { player, options, jobs, store, switches, epoch: Instant::now() };
    let mut app = App { launch, waiting: Some(lasting), host: None, outcome: Ok(()) };
    let ended = event_loop.run_app(&mut app);
    app.outcome.and(ended.map_err(|_| display_loss::error()))
}

fn open(event_loop: &ActiveEventLoop, lasting: Lasting) -> Result<Host> {
    let Lasting { mut player, options, jobs, store, switches, epoch } = lasting;
    let is_widget = options.mode == Mode::Widget;
    player.set_transparent(false);
    let wants_transparency =
        is_widget || player.settings().common.look.background == Background::Transparent;
    let (mut graphics, transparent) = Graphics::for_window(event_loop, wants_transparency);
    let window = Arc::new(window::create(event_loop, &options, transparent)?);
    let output = graphics.open(&window)?;
    let is_see_through = output.swapchain.is_see_through();
    player.set_transparent(is_widget && is_see_through);

    let opaque = (wants_transparency && !is_see_through)
        .then_some("this display cannot show a transparent window, so it is opaque");
    let notices = opaque.into_iter().chain(window::opening_notice(event_loop, options.mode));
    let extra = WindowExtras::new(event_loop, &window, &options, &jobs, switches, is_see_through);
    let mut driver = Driver::new(window, player, epoch, &options);
    driver.output = Some(output);
    let services = Services { graphics, jobs, store, extra };
    WindowHost::open(driver, services, options, notices.map(|text| Message::Said(text.to_owned())))
}

/// Keeps the scene, and closes the window. If it is to open as another kind, this gives what that
/// needs. Otherwise it finishes what is being written, and fails if any file could not be.
fn close(host: Host) -> Result<Option<Lasting>> {
    let ending = host.ending();
    let (driver, Services { mut jobs, store, extra, .. }, options) = host.close();
    let switches = extra.switches;
    let left = leave(&driver.player, &options, &store)();
    if let Some(Ending::Reopen(mode)) = ending {
        left.unwrap_or_else(tell);
        let last = placement::load(mode);
        let options = Options {
            mode,
            placement: last.unwrap_or(Placement::usual(mode)),
            size_source: last.map_or(SizeSource::Usual, |_| SizeSource::Remembered),
            monitor: None,
            hint: false,
            ..options
        };
        return Ok(Some(Lasting {
            player: driver.player,
            options,
            jobs,
            store,
            switches,
            epoch: driver.epoch,
        }));
    }
    switches.finish();
    let mut failures = Vec::from_iter(left.err().map(|error| error.to_string()));
    for message in jobs.finish() {
        match message {
            Message::Said(text) | Message::Store(Reply::Said(text) | Reply::Failed(text)) => {
                tell(text)
            }
            Message::NotSaved(text) => failures.push(text),
            _ => {}
        }
    }
    if failures.is_empty() { Ok(None) } else { Err(Error::Platform(failures.join("\n"))) }
}

/// winit makes windows only once its loop runs, so the host starts in two steps.
struct App {
    launch: Launch,
    waiting: Option<Lasting>,
    host: Option<Host>,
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
        if let Some(lasting) = self.waiting.take() {
            let opened = open(event_loop, lasting).map(|host| self.host = Some(host));
            if opened.is_ok() {
                self.launch.note_first_frame();
            }
            self.stop_on_error(event_loop, opened);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        if let Some(host) = self.host.as_mut().filter(|host| host.owns(id)) {
            let outcome = host.handle(&event);
            self.stop_on_error(event_loop, outcome);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(host) = &mut self.host {
            event_loop.set_control_flow(host.plan());
        }
        if self.host.as_ref().is_some_and(|host| host.ending().is_some()) {
            self.exiting(event_loop);
            self.resumed(event_loop);
            if self.host.is_none() {
                event_loop.exit();
            }
        }
    }

    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        // The surface must go while the display connection is still open.
        let closed = self.host.take().map_or(Ok(None), close);
        let outcome = closed.map(|lasting| self.waiting = lasting);
        self.stop_on_error(event_loop, outcome);
    }
}
