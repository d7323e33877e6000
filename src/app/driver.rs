//! The driver of one surface. The window, the page, the wallpaper and the screensaver all use it.
//!
//! A host's event loop goes round three steps:
//!
//! 1. [`Driver::tend`] does what falls due between frames, and gives news for the user.
//! 2. If [`Driver::frame_due`] has come, [`Driver::run_frame`] brings the world up to now and draws it.
//! 3. It sleeps until the earlier of `frame_due` and [`Driver::tending_due`], or until an event.
//!
//! A still world has no frame due, so it costs nothing. Input makes the picture *stale*, and so asks
//! for one frame. A lost device is dropped, and the next frame opens another.

use super::{
    IS_WEB,
    desktop_state::Pace,
    options::Options,
    output::{Drawn, Output, Quality},
    pacing::Pacing,
    platform::Platform,
};
#[cfg(desktop)]
use crate::Command;
#[cfg(desktop)]
use crate::player::Recording;
use crate::{
    Result, Shader,
    gpu::{GpuContext, Viewport},
    player::{Event, Player},
    store::Origin,
};
use std::{sync::Arc, time::Duration};
use web_time::Instant;

/// How soon to try again after a frame that could not be drawn.
const RETRY: Duration = Duration::from_millis(50);

/// What a driver has for its host to show or do.
pub enum News {
    /// A scene has opened or been read again, so earlier errors no longer hold.
    Opened,
    /// A word on the last command.
    Remark(String),
    Notice(String),
    Failure(String),
    #[cfg(desktop)]
    Recorded(Box<Recording>),
    /// The device has gone, with all that the host had made on it.
    DeviceLost,
}

/// A frame that has been drawn and not yet shown, for a host to add to.
pub struct Overlay<'a> {
    pub player: &'a Player,
    pub gpu: &'a GpuContext,
    pub target: &'a wgpu::TextureView,
    /// What frames have taken of late.
    pub frame_time: Duration,
    /// The share of the surface's resolution that the world was drawn at.
    pub scale: f32,
}

/// Plays a [`Player`] in a window of the type `W`.
pub struct Driver<W> {
    /// `None` until the platform has given one. It must be dropped before the window.
    pub output: Option<Output>,
    pub window: Arc<W>,
    pub player: Player,
    /// The instant at which the player's time was 0.
    pub epoch: Instant,
    /// Whether it draws no faster than the world's motion needs, as a wallpaper does.
    pub skips_frames: bool,
    /// See [`Quality`].
    pub inset: Option<Viewport>,
    pub shape: Option<[u32; 2]>,
    pacing: Pacing,
    shader: Shader,
    /// The user's render scale; `None` leaves it to `pacing`.
    fixed_scale: Option<f32>,
    /// Whether the surface shows something older than the world.
    is_stale: bool,
    /// Whether a wallpaper is covered. Its host then asks for no frames and passes on no input, so its
    /// world stands still. A minimised window just gets no frames, and the player drops the time.
    is_covered: bool,
    /// Whether pipelines are being compiled on this thread, one for each [`Self::tend`].
    is_compiling: bool,
    news: Vec<News>,
}

impl<W> Driver<W> {
    /// A driver whose first frame is due at once.
    pub fn new(window: Arc<W>, player: Player, epoch: Instant, options: &Options) -> Self {
        Self {
            output: None,
            window,
            player,
            epoch,
            skips_frames: false,
            inset: None,
            shape: None,
            pacing: Pacing::new(options.fps, Instant::now()),
            shader: options.shader,
            fixed_scale: options.scale,
            is_stale: true,
            is_covered: false,
            is_compiling: false,
            news: Vec::new(),
        }
    }

    /// Brings the world up to now, so that what is done to it next happens at its true time.
    pub fn catch_up(&mut self) {
        let epoch = self.epoch;
        let has_changed = self.player.update(&|| epoch.elapsed());
        self.is_stale |= has_changed;
    }

    /// Carries on from now, without running the world through the time that has passed.
    pub fn skip_to_now(&mut self) {
        self.player.skip_to(self.epoch.elapsed());
        self.pacing.interrupt();
        self.is_stale = true;
    }

    /// Asks for a frame, because something that shows has changed.
    pub fn mark_stale(&mut self) {
        self.is_stale = true;
    }

    /// Whether something that shows has changed since the last frame.
    pub fn is_stale(&self) -> bool {
        self.is_stale
    }

    /// Stops the world while nobody can see it, or lets it carry on from where it stopped.
    #[cfg(desktop)]
    pub fn set_covered(&mut self, is_covered: bool) {
        if self.is_covered && !is_covered {
            self.skip_to_now();
            // The end of whatever was playing went unheard.
            if self.player.world().has_heard() {
                self.player.apply(Command::Sound { level: 0.0, bass: 0.0, beat: false });
            }
        }
        self.is_covered = is_covered;
    }

    /// Whether it has been stopped in that way.
    #[cfg(desktop)]
    pub fn is_covered(&self) -> bool {
        self.is_covered
    }

    /// Slows it down or stops it, and dims it, to save power or the user's eyes.
    pub fn set_routine(&mut self, pace: Pace, brightness: f32) {
        self.pacing.saves_power = pace == Pace::Slow;
        self.player.set_resting(pace == Pace::Stop, self.epoch.elapsed());
        self.is_stale |= std::mem::replace(&mut self.player.brightness, brightness) != brightness;
    }

    /// Its frame rate and render scale.
    pub fn pacing(&mut self) -> &mut Pacing {
        &mut self.pacing
    }

    /// When the next frame should start, if there is to be one. `host_wants` is when the host's own
    /// part of the picture next changes.
    pub fn frame_due(&self, host_wants: Option<Instant>) -> Option<Instant> {
        if self.is_covered {
            return None;
        }
        let world_changes = self.player.next_frame().map(|time| self.epoch + time);
        let at_once = self.is_stale.then_some(self.epoch);
        let wanted = earliest([at_once, world_changes, host_wants])?;
        Some(wanted.max(self.pacing.due()))
    }

    /// When [`Self::tend`] next has anything to do.
    pub fn tending_due(&self) -> Option<Instant> {
        let compile = self.is_compiling.then(Instant::now);
        earliest([compile, self.tour_due()])
    }

    /// When a screensaver's tour moves on to its next scene.
    fn tour_due(&self) -> Option<Instant> {
        self.player.next_stop().filter(|_| !self.is_covered).map(|time| self.epoch + time)
    }

    /// Does what falls due between frames: moves the tour on, hands slow work and requests to
    /// `platform`, and compiles. Returns what has happened since the last call.
    pub fn tend<P: Platform<W>>(&mut self, platform: &mut P, now: Instant) -> Vec<News> {
        if self.tour_due().is_some_and(|due| due <= now) {
            self.catch_up();
        }
        for event in self.player.take_events() {
            match event {
                Event::Work(work) => platform.start_work(work),
                Event::Store(request) => platform.ask_store(request),
                Event::Opened => {
                    let Origin { id, home, .. } = self.player.origin();
                    match home.file() {
                        Some(path) => log::debug!("opened {}", path.display()),
                        None => log::debug!("opened {id}"),
                    }
                    self.pacing.reset_scale();
                    self.news.push(News::Opened);
                }
                Event::Remark(text) => self.news.push(News::Remark(text)),
                Event::Notice(text) => self.news.push(News::Notice(text)),
                Event::Failed(text) => self.news.push(News::Failure(text)),
                #[cfg(desktop)]
                Event::Recorded(recording) => self.news.push(News::Recorded(recording)),
            }
        }
        self.is_compiling =
            self.output.as_ref().is_some_and(|output| platform.compile_pipelines(&output.gpu));
        std::mem::take(&mut self.news)
    }

    /// Runs the world up to now, and draws it on `size` pixels with what `overlay` adds.
    /// `refresh_millihertz` asks the display for its rate. Says whether the world goes on moving.
    pub fn run_frame(
        &mut self,
        platform: &mut impl Platform<W>,
        size: [u32; 2],
        refresh_millihertz: impl FnOnce() -> Option<u32>,
        overlay: impl FnOnce(Overlay<'_>),
    ) -> Result<bool> {
        let interval = self.pacing.start_frame(Instant::now(), size, refresh_millihertz);
        let epoch = self.epoch;
        // A scene that has loaded waits for its pipelines, so that its first frame does not stall.
        let output = self.output.as_ref();
        let can_fade_in =
            |frame: &_| output.is_none_or(|output| output.presenter.can_fade_in(frame, size));
        self.player.start_frame(&|| epoch.elapsed(), interval, can_fade_in);

        self.draw(platform, size, overlay)?;

        if !IS_WEB {
            self.player.work_ahead();
        }
        if self.skips_frames && !self.is_stale {
            self.pacing.stretch_to(self.player.needed_fps());
        }

        let keeps_moving = self.player.next_frame().is_some_and(|time| time <= epoch.elapsed());
        self.pacing.end_frame(Instant::now(), keeps_moving);
        Ok(keeps_moving)
    }

    /// Draws the world as it stands. An error means that no device is left to try.
    pub fn draw(
        &mut self,
        platform: &mut impl Platform<W>,
        size: [u32; 2],
        overlay: impl FnOnce(Overlay<'_>),
    ) -> Result<()> {
        if self.output.is_none() {
            self.output = platform.open_output(&self.window)?;
            #[cfg(desktop)]
            self.start_compiling(platform, size);
        }
        let Some(output) = &mut self.output else {
            self.retry_soon();
            return Ok(());
        };
        let scale = self.fixed_scale.unwrap_or(self.pacing.scale());
        let frame_time = self.pacing.frame_time;
        let quality = Quality { shader: self.shader, scale, inset: self.inset, shape: self.shape };
        let drawn = output.draw(&mut self.player, size, quality, |player, gpu, target| {
            overlay(Overlay { player, gpu, target, frame_time, scale });
        });
        self.news.extend(output.take_error().map(News::Failure));
        match drawn {
            Drawn::Current => self.is_stale = false,
            Drawn::Stale => self.is_stale = true,
            Drawn::Skipped => self.retry_soon(),
            Drawn::Lost => self.give_up_device(platform),
        }
        Ok(())
    }

    /// Gives a new output a moment to compile the first frame, and a poster if that is not enough.
    #[cfg(desktop)]
    fn start_compiling(&mut self, platform: &mut impl Platform<W>, size: [u32; 2]) {
        /// A poster that showed for less than this would be a flicker.
        const PATIENCE: Duration = Duration::from_millis(250);
        const POLL: Duration = Duration::from_millis(2);
        let Some(output) = &mut self.output else { return };
        output.presenter.renderer.set_shader(self.shader);
        output.presenter.renderer.scale = self.fixed_scale.unwrap_or(self.pacing.scale());
        let frame = self.player.world().frame();
        let start = Instant::now();
        while !output.presenter.can_draw(&frame, size) {
            if start.elapsed() > PATIENCE {
                log::debug!("showing a poster");
                return output.presenter.set_poster(self.player.poster());
            }
            if !platform.compile_pipelines(&output.gpu) {
                std::thread::sleep(POLL);
            }
        }
    }

    /// Drops a device that has failed. The world holds all state, so nothing is lost with it.
    pub fn give_up_device(&mut self, platform: &mut impl Platform<W>) {
        if let Some(output) = self.output.take() {
            platform.abandon_output(output);
        }
        self.news.push(News::DeviceLost);
        self.retry_soon();
    }

    fn retry_soon(&mut self) {
        self.is_stale = true;
        self.pacing.postpone(Instant::now() + RETRY);
    }
}

/// The first of `times` that there is.
pub fn earliest(times: impl IntoIterator<Item = Option<Instant>>) -> Option<Instant> {
    times.into_iter().flatten().min()
}
