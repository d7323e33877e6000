//! The running toy: when it draws, and what it draws on.

use super::{
    Mode, Options,
    input::{Input, Intent},
    jobs::Jobs,
    pacing::Pacer,
    scaling::AutoScale,
    screen::Screen,
    show::Show,
    transparency,
    ui::{Ui, View},
    watch::Watch,
    window,
};
use crate::{Command, Result, World, scene::look::Background};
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
const UNFOCUSED_FPS: f64 = 30.0;
/// A smaller window would blur for little gain, since most of its cost is in passes of a fixed size.
const FEWEST_SCALED_PIXELS: u32 = 800 * 600;
/// A device that fails this often with no good frame between is not coming back.
const MAX_LOSSES: u32 = 5;

/// A window with a world in it.
pub struct Toy {
    pub show: Show,
    pub options: Options,
    pub ui: Ui,
    pub jobs: Jobs,
    pub watch: Option<Watch>,
    pub auto_scale: AutoScale,
    /// `None` only while a lost one is being replaced.
    pub screen: Option<Screen>,
    instance: wgpu::Instance,
    pub window: Arc<Window>,
    transparent: bool,
    input: Input,
    pacer: Pacer,
    /// Whether the screen shows something older than the world.
    pub stale: bool,
    pub quitting: bool,
    /// When the current scene opened.
    pub opened_at: Instant,
    /// The number of the last request to load a scene.
    pub loading: u32,
    /// While a slow change of settings is under way: those that have been asked for since.
    pub waiting_settings: Option<Vec<String>>,
    /// When the last frame began, if the next was to follow at once; and what frames take.
    last_frame: Option<Instant>,
    frame_time: Duration,
    hide_cursor_at: Option<Instant>,
    /// The display's frames a second.
    refresh_rate: f64,
    focused: bool,
    occluded: bool,
    losses: u32,
}

impl Toy {
    /// Opens the window, and shows it once it has a picture.
    pub fn open(
        event_loop: &ActiveEventLoop,
        world: World,
        mut options: Options,
        jobs: Jobs,
    ) -> Result<Self> {
        let display = Box::new(event_loop.owned_display_handle());
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(display),
        );
        let wants_transparency = options.mode == Mode::Widget
            || world.settings().look.background == Background::Transparent;
        let transparent = wants_transparency && transparency::would_show(event_loop, &instance);
        let window = Arc::new(window::create(event_loop, &options, transparent)?);
        let now = Instant::now();
        let mut toy = Self {
            screen: Some(Screen::open(&instance, &window, transparent)?),
            show: Show::new(world),
            ui: Ui::new(options.hint),
            jobs,
            watch: options.file.take().map(Watch::new),
            auto_scale: AutoScale::default(),
            input: Input::new(matches!(options.mode, Mode::Screensaver { .. })),
            options,
            instance,
            window,
            transparent,
            pacer: Pacer::new(now),
            stale: true,
            quitting: false,
            opened_at: now,
            loading: 0,
            waiting_settings: None,
            last_frame: None,
            frame_time: Duration::ZERO,
            hide_cursor_at: Some(now + CURSOR_PATIENCE),
            refresh_rate: 60.0,
            focused: true,
            occluded: false,
            losses: 0,
        };
        if wants_transparency && !toy.is_see_through() {
            toy.say("this display cannot show a transparent window, so it is opaque");
        }
        toy.welcome();
        toy.draw()?;
        toy.window.set_visible(true);
        toy.show.skip_to_now();
        toy.stale = true;
        Ok(toy)
    }

    /// Whether what is behind the window shows through it.
    pub fn is_see_through(&self) -> bool {
        self.screen.as_ref().is_some_and(Screen::is_see_through)
    }

    /// Answers one event.
    pub fn handle(&mut self, event: &WindowEvent) -> Result<()> {
        match event {
            WindowEvent::RedrawRequested if !self.is_hidden() => self.next_frame()?,
            WindowEvent::Occluded(occluded) => (self.occluded, self.stale) = (*occluded, true),
            WindowEvent::Focused(focused) => self.focused = *focused,
            WindowEvent::Resized(_) | WindowEvent::Moved(_) => self.note_placement(),
            WindowEvent::CursorMoved { .. } => {
                self.hide_cursor_at = Some(Instant::now() + CURSOR_PATIENCE);
                self.window.set_cursor_visible(true);
            }
            _ => {}
        }
        if !self.ui.takes(&self.window, event) {
            self.input
                .read(event, self.window.inner_size().into())
                .into_iter()
                .for_each(|intent| self.act(intent));
        }
        Ok(())
    }

    fn note_placement(&mut self) {
        let millihertz =
            self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        self.refresh_rate = millihertz
            .map(|rate| f64::from(rate) / 1000.0)
            .filter(|hertz| *hertz >= 20.0)
            .unwrap_or(60.0);
        let (placement, size) =
            (&mut self.options.placement, <[u32; 2]>::from(self.window.inner_size()));
        placement.fullscreen = self.window.fullscreen().is_some();
        if !placement.fullscreen && !size.contains(&0) {
            (placement.size, placement.position) =
                (size, self.window.outer_position().ok().map(Into::into));
        }
    }

    /// Does what is due, asks for a frame if one is, and says how long to sleep.
    pub fn plan(&mut self) -> ControlFlow {
        let now = Instant::now();
        if self.hide_cursor_at.take_if(|at| *at <= now).is_some() && !self.ui.shows_panel {
            self.window.set_cursor_visible(false);
        }
        let chores = self.do_chores(now);
        let is_moving = self.stale || self.show.is_animating();
        let wanted = [is_moving.then_some(now), self.show.next_event(), self.ui.due]
            .into_iter()
            .flatten()
            .min();
        let frame = wanted.map(|at| at.max(self.pacer.due())).and_then(|at| match () {
            () if at > now => Some(at),
            () if self.is_hidden() => {
                self.last_frame = None;
                Some(now + RETRY)
            }
            () => {
                self.window.request_redraw();
                None
            }
        });
        [frame, chores, self.hide_cursor_at]
            .into_iter()
            .flatten()
            .min()
            .map_or(ControlFlow::Wait, ControlFlow::WaitUntil)
    }

    /// Some window managers send no event on minimising, so this asks.
    fn is_hidden(&self) -> bool {
        self.occluded || self.window.is_minimized() == Some(true)
    }

    fn frame_interval(&self) -> Duration {
        let fps = self.options.fps.unwrap_or(self.refresh_rate);
        Duration::from_secs_f64(1.0 / if self.focused { fps } else { fps.min(UNFOCUSED_FPS) })
    }

    /// Brings the world up to now.
    pub fn sync(&mut self) {
        self.stale |= self.show.sync(Instant::now(), self.frame_interval());
    }

    fn next_frame(&mut self) -> Result<()> {
        let (start, interval) = (Instant::now(), self.frame_interval());
        let size = self.window.inner_size();
        if let Some(last) = self
            .last_frame
            .filter(|_| size.width.saturating_mul(size.height) >= FEWEST_SCALED_PIXELS)
        {
            self.auto_scale.record(start - last, interval);
        }
        self.pacer.start_frame(start, interval);
        self.sync();
        self.draw()?;
        self.frame_time = self.frame_time.mul_f32(0.9) + start.elapsed().mul_f32(0.1);
        self.last_frame = self.show.is_animating().then_some(start);
        Ok(())
    }

    fn draw(&mut self) -> Result<()> {
        if let Some(lost) = self.screen.take_if(|screen| screen.is_lost()) {
            self.show.forget_device();
            self.ui.forget_device();
            self.losses += 1;
            if self.losses >= MAX_LOSSES {
                lost.gpu.check()?;
            }
        }
        let screen = match &mut self.screen {
            Some(screen) => screen,
            empty => empty.insert(Screen::open(&self.instance, &self.window, self.transparent)?),
        };
        // Before egui runs: its texture uploads must not be lost with a skipped frame.
        let Some(texture) = screen.acquire() else {
            self.stale = true;
            self.pacer.postpone(Instant::now() + RETRY / 4);
            return Ok(());
        };
        let (target, scale) = (
            texture.texture.create_view(&Default::default()),
            self.options.scale.unwrap_or(self.auto_scale.scale()),
        );
        screen.renderer.set_shader(self.options.shader);
        screen.renderer.scale = scale;
        self.show.world.apply(Command::Resize(self.window.inner_size().into()));
        self.show.draw(screen, &target, &self.jobs);
        let view = View {
            settings: self.show.world.settings(),
            scene_name: &self.options.name,
            frame_time: self.frame_time,
            scale,
        };
        let intents: Vec<Intent> = self.ui.draw(&self.window, screen, &target, &view);
        screen.present(texture);
        self.stale = screen.is_lost();
        if !self.stale {
            self.losses = 0;
        }
        intents.into_iter().for_each(|intent| self.act(intent));
        Ok(())
    }
}
