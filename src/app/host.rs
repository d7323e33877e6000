//! The running window: when it draws, and what it draws on.

use super::{
    display_loss,
    events::Input,
    graphics::{self, Graphics},
    jobs::Jobs,
    options::{Mode, Options},
    pacing::Pacing,
    transparency,
    ui::{PanelView, Ui},
    watch::Watch,
    window,
};
use crate::{Command, Result, gpu::Acquired, look::Background, player::Player};
use std::{
    sync::Arc,
    time::{Duration, Instant},
};
use winit::{
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow},
    window::Window,
};

/// How soon to look again at a window that is hidden or gave no frame.
const RETRY: Duration = Duration::from_millis(200);
const CURSOR_PATIENCE: Duration = Duration::from_secs(3);

/// A window with a player in it.
pub struct WindowHost {
    pub player: Player,
    pub options: Options,
    pub ui: Ui,
    pub jobs: Jobs,
    pub watch: Option<Watch>,
    pub pacing: Pacing,
    graphics: Graphics,
    pub window: Arc<Window>,
    input: Input,
    /// The player's time 0.
    epoch: Instant,
    /// Whether the window shows something older than the world.
    pub stale: bool,
    pub quitting: bool,
    hide_cursor_at: Option<Instant>,
    /// When to keep the scene ready again, on a display that can vanish without warning.
    pub next_keepsake: Option<Instant>,
    occluded: bool,
}

impl WindowHost {
    /// Opens the window, and shows it once it has a picture.
    pub fn open(
        event_loop: &ActiveEventLoop,
        player: Player,
        options: Options,
        jobs: Jobs,
    ) -> Result<Self> {
        let is_widget = options.mode == Mode::Widget;
        let wants_transparency =
            is_widget || player.settings().common.look.background == Background::Transparent;
        let mut instance = graphics::instance(event_loop, wants_transparency);
        let transparent = wants_transparency && transparency::would_show(event_loop, &instance);
        if cfg!(windows) && wants_transparency && !transparent {
            instance = graphics::instance(event_loop, false);
        }
        let now = Instant::now();
        let mut host = Self {
            next_keepsake: display_loss::watch(event_loop).then_some(now),
            window: Arc::new(window::create(event_loop, &options, transparent)?),
            graphics: Graphics::new(instance, transparent),
            ui: Ui::new(options.hint),
            pacing: Pacing::new(options.fps, now),
            input: Input::new(options.mode == Mode::Screensaver),
            player,
            options,
            jobs,
            watch: None,
            epoch: now,
            stale: true,
            quitting: false,
            hide_cursor_at: Some(now + CURSOR_PATIENCE),
            occluded: false,
        };
        if host.graphics.output(&host.window)?.swapchain.is_see_through() {
            is_widget.then(|| host.player.make_transparent());
        } else if wants_transparency {
            host.say("this display cannot show a transparent window, so it is opaque");
        }
        if let Some(notice) = window::stacking_notice(event_loop).filter(|_| is_widget) {
            host.say(notice);
        }
        host.take_player_events();
        host.draw()?;
        host.window.set_visible(true);
        host.player.skip_to(host.epoch.elapsed());
        host.note_placement();
        host.stale = true;
        Ok(host)
    }

    /// Answers one event.
    pub fn handle(&mut self, event: &WindowEvent) -> Result<()> {
        match event {
            WindowEvent::RedrawRequested if !self.is_hidden() => self.next_frame()?,
            WindowEvent::Occluded(occluded) => (self.occluded, self.stale) = (*occluded, true),
            WindowEvent::Focused(focused) => self.pacing.focused = *focused,
            WindowEvent::Resized(_) | WindowEvent::Moved(_) => self.note_placement(),
            WindowEvent::CursorMoved { .. } => {
                self.hide_cursor_at = Some(Instant::now() + CURSOR_PATIENCE);
                self.window.set_cursor_visible(true);
            }
            _ => {}
        }
        // An X11 window manager takes this only from a window that it has shown.
        if self.options.mode == Mode::Widget
            && matches!(event, WindowEvent::Occluded(_) | WindowEvent::Focused(_))
        {
            self.window.set_window_level(winit::window::WindowLevel::AlwaysOnTop);
        }
        if !self.ui.takes(&self.window, event) {
            for intent in self.input.read(event, self.window.inner_size().into()) {
                self.act(intent);
            }
        }
        Ok(())
    }

    fn note_placement(&mut self) {
        let (placement, size) =
            (&mut self.options.placement, <[u32; 2]>::from(self.window.inner_size()));
        placement.fullscreen = self.window.fullscreen().is_some();
        if !placement.fullscreen && !size.contains(&0) {
            (placement.size, placement.position) =
                (size, self.window.outer_position().ok().map(Into::into));
        }
    }

    /// Brings the player up to now.
    pub fn update(&mut self) {
        let epoch = self.epoch;
        self.stale |= self.player.update(&|| epoch.elapsed());
    }

    /// Does what is due, asks for a frame if one is, and says how long to sleep.
    pub fn plan(&mut self) -> ControlFlow {
        let now = Instant::now();
        if self.hide_cursor_at.take_if(|at| *at <= now).is_some() && !self.ui.shows_panel {
            self.window.set_cursor_visible(false);
        }
        if self.player.next_stop().is_some_and(|at| self.epoch + at <= now) {
            self.update();
        }
        self.do_chores(now);
        let compiles = self.graphics.current().is_some_and(|output| self.jobs.compile(&output.gpu));

        let [changes, stop] =
            [self.player.next_frame(), self.player.next_stop()].map(|at| Some(self.epoch + at?));
        let wanted = [self.stale.then_some(now), changes, self.ui.due].into_iter().flatten().min();
        let frame = wanted.map(|at| at.max(self.pacing.due())).and_then(|at| match () {
            () if at > now => Some(at),
            () if self.is_hidden() => {
                self.pacing.interrupt();
                Some(now + RETRY)
            }
            () => {
                self.window.request_redraw();
                None
            }
        });
        let watch = self.watch.as_ref().map(|watch| watch.due);
        let due = [frame, stop, watch, compiles.then_some(now), self.hide_cursor_at];
        due.into_iter().flatten().min().map_or(ControlFlow::Wait, ControlFlow::WaitUntil)
    }

    /// Some window managers send no event on minimising, so this asks.
    fn is_hidden(&self) -> bool {
        self.occluded || self.window.is_minimized() == Some(true)
    }

    fn next_frame(&mut self) -> Result<()> {
        let (epoch, size) = (self.epoch, self.window.inner_size().into());
        let refresh_rate = || self.window.current_monitor()?.refresh_rate_millihertz();
        let interval = self.pacing.start_frame(Instant::now(), size, refresh_rate);
        let output = self.graphics.current();
        let can_draw =
            |frame: &_| output.is_none_or(|output| output.presenter.can_fade_in(frame, size));
        self.player.start_frame(&|| epoch.elapsed(), interval, can_draw);
        self.take_player_events();
        self.draw()?;
        let goes_on = self.player.next_frame().is_some_and(|at| at <= epoch.elapsed());
        self.pacing.end_frame(Instant::now(), goes_on);
        // While a window is dragged, Windows runs a loop of its own that never reaches `plan`, and
        // delivers only the redraws that are asked for here. The display then sets the pace.
        if cfg!(windows) && goes_on && self.pacing.follows_display() {
            self.window.request_redraw();
        }
        Ok(())
    }

    fn draw(&mut self) -> Result<()> {
        let size = self.window.inner_size().into();
        let output = self.graphics.output(&self.window)?;
        // Before egui runs: its texture uploads must not be lost with a skipped frame.
        let acquired = if output.gpu.is_lost() {
            Acquired::Lost
        } else {
            output.swapchain.acquire(&output.gpu, size)
        };
        let Acquired::Frame(texture) = acquired else {
            if matches!(acquired, Acquired::Lost) {
                self.ui.forget_device();
                self.graphics.abandon();
            }
            self.stale = true;
            self.pacing.postpone(Instant::now() + RETRY / 4);
            return Ok(());
        };
        let (target, scale) = (
            texture.texture.create_view(&Default::default()),
            self.options.scale.unwrap_or(self.pacing.scale()),
        );
        output.presenter.renderer.set_shader(self.options.shader);
        output.presenter.renderer.scale = scale;
        // A refit is slow and blurs the wax, so only the size that is drawn reaches the world.
        self.player.apply(Command::Resize(size));
        let is_current = output.presenter.draw(&self.player, &target);
        let panel = || PanelView {
            settings: self.player.settings(),
            scene_name: self.player.origin().name.clone(),
            frame_time: self.pacing.frame_time,
            scale,
        };
        let intents = self.ui.draw(&self.window, &output.gpu.context, &target, panel);
        self.window.pre_present_notify();
        output.gpu.context.queue.present(texture);

        self.stale = !is_current || output.gpu.is_lost();
        if !output.gpu.is_lost() {
            output.shown_since.get_or_insert_with(Instant::now);
            if let Err(error) = output.gpu.check()
                && !std::mem::replace(&mut output.has_told_error, true)
            {
                self.report(error.to_string(), true);
            }
        }
        intents.into_iter().for_each(|intent| self.act(intent));
        Ok(())
    }
}
