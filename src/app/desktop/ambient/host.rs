//! The ambient hosts, on winit's windows.

use super::{Role, SURVEY_PERIOD, Show, screens::Screens, waking::Waking};
use crate::{
    Error, Result,
    app::{
        desktop::{
            area::Area,
            claim::{Claim, WALLPAPER},
            display_loss,
            graphics::Graphics,
            jobs::{Jobs, Keeps},
            native::Desktop,
            preflight::no_display,
            window::{hidden_window, no_monitor},
        },
        driver::earliest,
        tell,
    },
};
use glam::IVec2;
use std::{sync::Arc, time::Instant};
use winit::{
    application::ApplicationHandler,
    dpi::LogicalSize,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    monitor::MonitorHandle,
    window::{Fullscreen, Window, WindowId, WindowLevel},
};

const HIDDEN_ICONS: &str = "another program draws this desktop's icons on its own background, so \
    they are hidden while this wallpaper runs; goolamp --stop-wallpaper brings them back";

/// Where a window belongs: on a monitor, or else in its parent.
struct Place {
    area: Area,
    monitor: Option<MonitorHandle>,
    is_occluded: bool,
    /// The window's, as last told. Asking winit panics on Windows once the parent has gone.
    size: [u32; 2],
    /// When a hosted window asked its shell for a frame, until that has answered.
    asked_at: Option<Instant>,
    /// Whether it has been answered, and has not yet drawn.
    may_draw: bool,
}

struct Host {
    role: Role,
    screens: Screens<Window, Place>,
    /// See [`Show::hosted`].
    hosted: Vec<Area>,
    /// A screensaver and a hosted wallpaper need none, and so work on Wayland too.
    desktop: Option<Desktop>,
    claim: Option<Claim>,
    waking: Waking,
    has_told_of_icons: bool,
    /// `None` before the first.
    next_survey: Option<Instant>,
    outcome: Result<()>,
}

/// Plays in `role` until it is told to stop.
pub fn run(role: Role, show: Show) -> Result<()> {
    let mut builder = EventLoop::builder();
    let hosted = show.hosted.clone();
    let needs_desktop = role != Role::Screensaver && hosted.is_empty();
    #[cfg(wayland)]
    if needs_desktop {
        winit::platform::x11::EventLoopBuilderExtX11::with_x11(&mut builder);
    }
    #[cfg(target_os = "macos")]
    if role == Role::Wallpaper {
        use winit::platform::macos::{ActivationPolicy, EventLoopBuilderExtMacOS};
        builder
            .with_activation_policy(ActivationPolicy::Accessory)
            .with_activate_ignoring_other_apps(false);
    }
    let event_loop = builder.build().map_err(no_display)?;
    let proxy = event_loop.create_proxy();
    let jobs = Jobs::new(Keeps::Nothing, move || _ = proxy.send_event(()))?;
    let graphics = Graphics::new(event_loop.owned_display_handle(), false);
    let mut host = Host {
        role,
        screens: Screens::new(role, graphics, jobs, show)?,
        hosted,
        desktop: needs_desktop.then(Desktop::connect).transpose()?,
        claim: None,
        waking: Waking::default(),
        has_told_of_icons: false,
        next_survey: None,
        outcome: Ok(()),
    };
    let ended = event_loop.run_app(&mut host);
    host.outcome.and(ended.map_err(|_| display_loss::error()))
}

impl Host {
    /// Where there should be windows now.
    fn places(&self, event_loop: &ActiveEventLoop) -> Vec<Place> {
        let place = |area: Area, monitor| Place {
            area,
            monitor,
            is_occluded: false,
            size: area.size.into(),
            asked_at: None,
            may_draw: false,
        };
        if let (Role::Guest(parent), Some(desktop)) = (self.role, &self.desktop) {
            let area = desktop.size_of(parent).map(|size| Area { corner: IVec2::ZERO, size });
            return Vec::from_iter(area.map(|area| place(area, None)));
        }
        let on_monitor = |monitor: MonitorHandle| place(Area::of(&monitor), Some(monitor));
        let mut all: Vec<_> = match self.monitors() {
            Some(areas) => areas.into_iter().map(|area| place(area, None)).collect(),
            None => event_loop.available_monitors().map(on_monitor).collect(),
        };
        if let Some(number) = self.screens.options.monitor {
            all = all.into_iter().skip(number).take(1).collect();
        }
        match all.iter().map(|own| own.area).reduce(Area::joined) {
            Some(whole) if self.screens.spans() => vec![place(whole, None)],
            _ => all,
        }
    }

    /// The monitors, where they are known better than winit knows them.
    fn monitors(&self) -> Option<Vec<Area>> {
        let hosted = Some(self.hosted.clone()).filter(|all| !all.is_empty());
        hosted.or_else(|| self.desktop.as_ref()?.monitors())
    }

    fn draw(&mut self, index: usize) -> Result<()> {
        let screen = &self.screens.all[index];
        let Place { monitor, size, .. } = &screen.state;
        let rate = monitor.as_ref().and_then(MonitorHandle::refresh_rate_millihertz);
        let hosted = (!self.hosted.is_empty()).then(|| screen.driver.window.clone());
        self.screens.run_frame(index, *size, rate, |_| {
            hosted.iter().for_each(|own| own.pre_present_notify())
        })
    }

    fn open(&mut self, event_loop: &ActiveEventLoop, place: Place) -> Result<()> {
        let size = place.area.size;
        let scale_factor = place.monitor.as_ref().map_or(1.0, MonitorHandle::scale_factor);
        let (position, inner_size) = place.area.for_winit(scale_factor);
        let plain = hidden_window()
            .with_decorations(false)
            .with_position(position)
            .with_inner_size(inner_size);
        let attributes = match (self.role, &self.desktop) {
            (Role::Guest(parent), Some(desktop)) => {
                desktop.inside(parent, plain.with_active(false))?
            }
            (Role::Wallpaper, Some(desktop)) => desktop.behind(plain.with_active(false))?,
            (Role::Wallpaper, None) => {
                let logical = LogicalSize::new(size.x, size.y);
                plain
                    .with_title(place.area.to_string())
                    .with_inner_size(logical)
                    .with_min_inner_size(logical)
                    .with_resizable(false)
            }
            _ => plain
                .with_fullscreen(Some(Fullscreen::Borderless(place.monitor.clone())))
                .with_window_level(WindowLevel::AlwaysOnTop),
        };
        let window = Arc::new(event_loop.create_window(attributes).map_err(no_display)?);
        let place = Place { size: window.inner_size().into(), ..place };
        self.screens.add(window.clone(), size.into(), None, place)?;
        match &self.desktop {
            Some(desktop) => desktop.show_passively(&window),
            None => {
                window.set_cursor_visible(false);
                window.set_visible(true);
            }
        }
        Ok(())
    }

    /// Opens and closes windows to match the monitors, and stops those that are covered.
    fn survey(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let is_first = self.next_survey.is_none();
        let places = self.places(event_loop);
        match (self.role, self.screens.options.monitor) {
            _ if !places.is_empty() => {}
            (Role::Guest(_), _) if is_first => {
                return Err(Error::Input(
                    "there is no such window to draw in; check its id".to_owned(),
                ));
            }
            (Role::Guest(_), _) => self.screens.quitting = true,
            (_, Some(number)) if is_first => {
                return Err(no_monitor(number, event_loop.available_monitors().count()));
            }
            _ => {}
        }
        self.screens
            .all
            .retain(|screen| places.iter().any(|place| place.area == screen.state.area));
        for place in places {
            // Mirrored monitors share one window.
            if self.screens.all.iter().all(|screen| screen.state.area != place.area) {
                match self.open(event_loop, place) {
                    // The shell may be starting again; the next survey tries once more.
                    Err(error) if !is_first => log::warn!("{error}"),
                    other => other?,
                }
            }
        }
        if is_first && self.role == Role::Wallpaper {
            self.claim = Some(WALLPAPER.take()?);
        }
        self.screens.quitting |= self.claim.as_ref().is_some_and(Claim::is_revoked);
        let desktop = self.desktop.as_ref().filter(|_| self.role == Role::Wallpaper);
        let monitors = self
            .monitors()
            .unwrap_or_else(|| event_loop.available_monitors().map(|own| Area::of(&own)).collect());
        for screen in &mut self.screens.all {
            let hides_icons =
                desktop.is_some_and(|desktop| desktop.keep_behind(&screen.driver.window));
            if hides_icons && !std::mem::replace(&mut self.has_told_of_icons, true) {
                tell(HIDDEN_ICONS);
            }
            let Place { area, is_occluded, asked_at, .. } = screen.state;
            let mut own = monitors.iter().filter(|monitor| area.joined(**monitor) == area);
            let is_covered =
                desktop.is_some_and(|desktop| own.all(|monitor| desktop.is_covered(*monitor)));
            let is_unanswered = asked_at.is_some_and(|at| at.elapsed() > SURVEY_PERIOD);
            screen.driver.set_covered(is_occluded || is_covered || is_unanswered);
        }
        self.next_survey = Some(Instant::now() + SURVEY_PERIOD);
        Ok(())
    }

    /// Does what is due, and says when to come back.
    fn plan(&mut self, event_loop: &ActiveEventLoop) -> Result<Option<Instant>> {
        // A guest's parent may go at any moment, and takes the surface with it.
        let is_guest = matches!(self.role, Role::Guest(_));
        if is_guest || self.next_survey.is_none_or(|at| at <= Instant::now()) {
            self.survey(event_loop)?;
        }
        for index in 0..self.screens.all.len() {
            let screen = &mut self.screens.all[index];
            if !screen.is_due() {
                continue;
            }
            if self.hosted.is_empty() || std::mem::take(&mut screen.state.may_draw) {
                self.draw(index)?;
            } else if screen.state.asked_at.is_none() {
                // To present a frame that the shell has not asked for would wait until it does.
                screen.state.asked_at = Some(Instant::now());
                screen.driver.window.request_redraw();
            }
        }
        let tending = self.screens.tend();
        let ready = self.screens.all.iter().filter(|screen| screen.state.asked_at.is_none());
        let frames = ready.map(|screen| screen.driver.frame_due(None));
        Ok(earliest(frames.chain([tending, self.next_survey])))
    }
}

impl ApplicationHandler for Host {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        display_loss::watch(event_loop);
    }

    fn window_event(&mut self, _: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let screens = &mut self.screens;
        let Some(index) = screens.all.iter().position(|screen| screen.driver.window.id() == id)
        else {
            return;
        };
        screens.quitting |= self.role == Role::Screensaver && self.waking.wakes(id, &event);
        match event {
            WindowEvent::CloseRequested => screens.quitting = true,
            WindowEvent::Destroyed => drop(screens.all.remove(index)),
            WindowEvent::Occluded(is_occluded) => {
                screens.all[index].state.is_occluded = is_occluded
            }
            WindowEvent::Resized(size) => {
                screens.all[index].state.size = size.into();
                screens.all[index].driver.mark_stale();
            }
            WindowEvent::RedrawRequested if screens.all[index].state.asked_at.take().is_some() => {
                screens.all[index].state.may_draw = true;
                screens.all[index].driver.set_covered(false);
            }
            // On Wayland a cursor can be hidden only while it is over the window.
            WindowEvent::CursorEntered { .. } if self.role == Role::Screensaver => {
                screens.all[index].driver.window.set_cursor_visible(false)
            }
            WindowEvent::RedrawRequested => screens.all[index].driver.mark_stale(),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if !self.screens.quitting {
            match self.plan(event_loop) {
                Ok(due) => event_loop
                    .set_control_flow(due.map_or(ControlFlow::Wait, ControlFlow::WaitUntil)),
                Err(error) => {
                    self.outcome = Err(error);
                    self.screens.quitting = true;
                }
            }
        }
        if self.screens.quitting {
            event_loop.exit();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surfaces must go while the display connection is still open.
        self.screens.all.clear();
    }
}
