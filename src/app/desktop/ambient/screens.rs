//! Several surfaces on one device, each with its driver, on any window system.

use super::{Role, Show};
use crate::{
    Result,
    app::{
        desktop::{
            graphics::Graphics, jobs::Jobs, launch::Launch, preferences, routine::Lookout,
            services::Services, store_thread::StoreThread, terminal::tell,
        },
        desktop_state::Pace,
        driver::{Driver, News, earliest},
        message::{Message, Routine},
        options::Options,
    },
    player::Start,
    sound::Listener,
    store::Reply,
};
use std::{sync::Arc, time::Instant};
use wgpu::rwh::{HasDisplayHandle, HasWindowHandle};

/// One surface in a window of the type `W`, and what its host knows of it.
pub struct Screen<W, State> {
    pub driver: Driver<W>,
    pub state: State,
}

impl<W, State> Screen<W, State> {
    /// Whether it wants a frame now.
    pub fn is_due(&self) -> bool {
        self.driver.frame_due(None).is_some_and(|due| due <= Instant::now())
    }
}

/// All of a host's screens.
pub struct Screens<W, State> {
    pub all: Vec<Screen<W, State>>,
    pub options: Options,
    pub quitting: bool,
    pub services: Services,
    /// Whether the command line, and whether the preferences, ask for one picture.
    spans: [bool; 2],
    launch: Launch,
    listener: Option<Listener>,
    /// Only a wallpaper has these.
    lookout: Option<Lookout>,
    routine: Option<Routine>,
}

impl<W: HasWindowHandle + HasDisplayHandle + Send + Sync + 'static, State> Screens<W, State> {
    /// With none yet.
    pub fn new(role: Role, graphics: Graphics, jobs: Jobs, show: Show) -> Result<Self> {
        let Show { launch, session, options, spans, .. } = show;
        let prefers_span =
            role == Role::Wallpaper && preferences::Reader::default().read(drop).spans;
        let store = StoreThread::start(session, jobs.mailbox(), true)?;
        let lookout = (role == Role::Wallpaper)
            .then(|| Lookout::for_wallpaper(jobs.mailbox(), store.clone()));
        let services = Services { graphics, jobs, store, extra: () };
        Ok(Self {
            all: Vec::new(),
            options,
            quitting: false,
            services,
            spans: [spans, prefers_span],
            launch,
            listener: None,
            lookout,
            routine: None,
        })
    }

    /// Whether there should be one picture across all monitors. macOS shows no window on two.
    pub fn spans(&self) -> bool {
        self.spans.contains(&true) && self.options.monitor.is_none() && !cfg!(target_os = "macos")
    }

    /// Starts a player on `window`, which has `size` pixels, and draws its first, black frame. Its picture may
    /// have another `shape`.
    pub fn add(
        &mut self,
        window: Arc<W>,
        size: [u32; 2],
        shape: Option<[u32; 2]>,
        state: State,
    ) -> Result<()> {
        let player = self.launch.player(shape.unwrap_or(size))?;
        let mut driver = Driver::new(window, player, Instant::now(), &self.options);
        driver.shape = shape;
        driver.skips_frames = self.lookout.is_some();
        driver.player.fade_in();
        driver.draw(&mut self.services, size, |_| {})?;
        self.launch.note_first_frame();
        // That frame compiled the shaders, which must not use up the fade.
        driver.skip_to_now();
        driver.player.fade_in();
        self.routine.iter().for_each(|own| driver.set_routine(own.pace, own.brightness));
        self.all.push(Screen { driver, state });
        Ok(())
    }

    /// Runs a frame of the screen at `index`. `presenting` is called just before it is handed over.
    pub fn run_frame(
        &mut self,
        index: usize,
        size: [u32; 2],
        refresh_millihertz: Option<u32>,
        presenting: impl FnOnce(&mut State),
    ) -> Result<()> {
        let Screen { driver, state } = &mut self.all[index];
        driver.run_frame(&mut self.services, size, || refresh_millihertz, |_| presenting(state))?;
        Ok(())
    }

    /// Passes on messages and news, and says when there is next anything to do but draw.
    pub fn tend(&mut self) -> Option<Instant> {
        let is_seen = self.all.iter().any(|screen| !screen.driver.is_covered());
        let is_stopped = self.routine.as_ref().is_some_and(|routine| routine.pace == Pace::Stop);
        if self.options.listens && is_seen && !is_stopped {
            self.listener.get_or_insert_with(|| self.services.jobs.listen());
        } else {
            self.listener = None;
        }
        while let Some(message) = self.services.jobs.next_message() {
            self.receive(message);
        }
        for Screen { driver, .. } in &mut self.all {
            for news in driver.tend(&mut self.services, Instant::now()) {
                if let News::Notice(text) | News::Failure(text) = news {
                    tell(text);
                }
            }
        }
        earliest(self.all.iter().map(|screen| screen.driver.tending_due()))
    }

    fn receive(&mut self, message: Message) {
        for Screen { driver, .. } in self.all.iter_mut().filter(|own| !own.driver.is_covered()) {
            driver.catch_up();
            if let Message::Input(command) = message {
                driver.player.apply(command);
            }
        }
        match message {
            Message::Said(text) | Message::Store(Reply::Said(text) | Reply::Failed(text)) => {
                tell(text)
            }
            Message::Store(reply) => {
                if let Reply::Opened(stored, pose) = &reply {
                    self.launch
                        .put_first(Start { pose: pose.clone(), ..Start::of(*stored.clone()) });
                }
                for Screen { driver, .. } in &mut self.all {
                    driver.player.receive(reply.clone());
                    driver.mark_stale();
                }
            }
            Message::Routine(routine) => {
                for Screen { driver, .. } in &mut self.all {
                    driver.set_routine(routine.pace, routine.brightness);
                }
                self.spans[1] = routine.spans;
                self.routine = Some(routine);
            }
            Message::Quit => self.quitting = true,
            _ => {}
        }
    }
}
