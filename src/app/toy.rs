//! The running toy: input goes to the world, and the world's frames go to the screen.

use super::{
    Options,
    input::{Input, Intent},
    pacing::Pacer,
    preflight::no_display,
    screen::Screen,
};
use crate::{Command, Result, World, scene::look::Background};
use std::{
    sync::Arc,
    time::{Duration, Instant},
};
use winit::{
    dpi::PhysicalSize,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow},
    window::{Fullscreen, Window},
};

/// How soon to look again at a window that is hidden or gave no frame.
const RETRY: Duration = Duration::from_millis(200);
/// After a longer gap, simulations carry on from where they were instead of racing to catch up.
const MAX_CATCH_UP: Duration = Duration::from_millis(250);
/// A device that fails this often with no good frame between is not coming back.
const MAX_LOSSES: u32 = 5;

/// A window with a world in it.
pub struct Toy {
    world: World,
    options: Options,
    /// `None` only while a lost one is being replaced.
    screen: Option<Screen>,
    instance: wgpu::Instance,
    window: Arc<Window>,
    transparent: bool,
    input: Input,
    pacer: Pacer,
    /// The moment that the world's time stands for.
    synced: Instant,
    /// Whether the screen shows something older than the world.
    stale: bool,
    occluded: bool,
    losses: u32,
}

impl Toy {
    /// Opens the window, and shows it once it has a picture.
    pub fn open(event_loop: &ActiveEventLoop, mut world: World, options: Options) -> Result<Self> {
        let transparent = world.frame().look.background == Background::Transparent;
        let attributes = Window::default_attributes()
            .with_title("goolamp")
            .with_inner_size(PhysicalSize::<u32>::from(options.size))
            .with_transparent(transparent)
            .with_visible(false);
        let window = Arc::new(event_loop.create_window(attributes).map_err(no_display)?);
        world.apply(Command::Resize(window.inner_size().into()));
        let display = Box::new(event_loop.owned_display_handle());
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(display),
        );
        let now = Instant::now();
        let mut toy = Self {
            world,
            options,
            screen: None,
            instance,
            window,
            transparent,
            input: Input::default(),
            pacer: Pacer::new(now),
            synced: now,
            stale: true,
            occluded: false,
            losses: 0,
        };
        toy.draw()?;
        toy.window.set_visible(true);
        (toy.synced, toy.stale) = (Instant::now(), true);
        Ok(toy)
    }

    /// Answers one event.
    pub fn handle(&mut self, event_loop: &ActiveEventLoop, event: &WindowEvent) -> Result<()> {
        match event {
            WindowEvent::RedrawRequested if !self.is_hidden() => {
                self.pacer.start_frame(Instant::now(), self.frame_interval());
                self.sync();
                self.draw()?;
            }
            WindowEvent::Occluded(occluded) => (self.occluded, self.stale) = (*occluded, true),
            _ => {}
        }
        for intent in self.input.read(event, self.window.inner_size().into()) {
            self.act(event_loop, intent);
        }
        Ok(())
    }

    fn act(&mut self, event_loop: &ActiveEventLoop, intent: Intent) {
        let is_fullscreen = self.window.fullscreen().is_some();
        match intent {
            Intent::World(command) => {
                self.sync();
                self.stale |= !matches!(command, Command::Move { .. }) || self.world.is_held();
                self.world.apply(command);
            }
            Intent::ToggleFullscreen | Intent::Escape if is_fullscreen => {
                self.window.set_fullscreen(None)
            }
            Intent::ToggleFullscreen => {
                self.window.set_fullscreen(Some(Fullscreen::Borderless(None)))
            }
            Intent::Escape | Intent::Quit => event_loop.exit(),
        }
    }

    /// Asks for a frame if one is due, and says how long to sleep.
    pub fn plan(&mut self) -> ControlFlow {
        let now = Instant::now();
        if !self.stale && !self.world.is_animating() {
            let Some(next) = self.world.next_script_time() else {
                return ControlFlow::Wait;
            };
            let wake = self.synced + Duration::from_secs_f64((next - self.world.time()).max(0.0));
            if now < wake {
                return ControlFlow::WaitUntil(wake);
            }
        }
        if now < self.pacer.due() {
            return ControlFlow::WaitUntil(self.pacer.due());
        }
        if self.is_hidden() {
            return ControlFlow::WaitUntil(now + RETRY);
        }
        self.window.request_redraw();
        ControlFlow::Wait
    }

    /// Some window managers send no event on minimising, so this asks.
    fn is_hidden(&self) -> bool {
        self.occluded || self.window.is_minimized() == Some(true)
    }

    fn frame_interval(&self) -> Duration {
        let display = || {
            let millihertz = self.window.current_monitor()?.refresh_rate_millihertz()?;
            Some(f64::from(millihertz) / 1000.0).filter(|hertz| *hertz >= 20.0)
        };
        Duration::from_secs_f64(1.0 / self.options.fps.or_else(display).unwrap_or(60.0))
    }

    /// Brings the world up to now.
    fn sync(&mut self) {
        let now = Instant::now();
        let mut passed = now - self.synced;
        if self.world.needs_ticks() && self.world.is_animating() {
            passed = passed.min(MAX_CATCH_UP.max(2 * self.frame_interval()));
        }
        let time = self.world.time() + passed.as_secs_f64();
        self.stale |=
            self.world.is_animating() || self.world.next_script_time().is_some_and(|at| at <= time);
        self.world.advance_to(time);
        self.synced = now;
    }

    fn draw(&mut self) -> Result<()> {
        if let Some(lost) = self.screen.take_if(|screen| screen.is_lost()) {
            self.losses += 1;
            if self.losses >= MAX_LOSSES {
                lost.gpu.check()?;
            }
        }
        let screen = match &mut self.screen {
            Some(screen) => screen,
            empty => empty.insert(Screen::open(&self.instance, &self.window, self.transparent)?),
        };
        let Some(texture) = screen.acquire() else {
            self.stale = true;
            self.pacer.postpone(Instant::now() + RETRY / 4);
            return Ok(());
        };
        screen.renderer.set_shader(self.options.shader);
        screen
            .renderer
            .render(&self.world.frame(), &texture.texture.create_view(&Default::default()));
        screen.present(texture);
        self.stale = screen.is_lost();
        if !self.stale {
            self.losses = 0;
        }
        Ok(())
    }
}
