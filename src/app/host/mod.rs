//! A window that the user plays in: a [`Driver`], with input and the panel round it. This file has its frames.

mod intents;
mod messages;
mod waiting;

use super::{
    IS_WEB,
    bookmark::Bookmark,
    desktop_state::{DesktopState, Pace},
    driver::{Driver, Overlay, earliest},
    events::{Input, Sheet},
    message::{Message, Routine},
    options::{Mode, Options},
    platform::{HostView, WindowPlatform},
    ui::{Ui, View},
};
use crate::{
    Result,
    store::{Catalog, Listing, Request},
};
use std::{sync::Arc, time::Duration};
use waiting::Waiting;
use web_time::Instant;
use winit::{event::WindowEvent, event_loop::ControlFlow, window::Window};

/// How often to ask a minimised window whether it still is.
const MINIMISED_POLL: Duration = Duration::from_millis(200);
/// How long a cursor that rests stays in sight.
const CURSOR_TIMEOUT: Duration = Duration::from_secs(3);

/// How a window ends.
#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Quit,
    /// It is made anew, as a widget or no longer as one.
    Reopen(Mode),
}

/// A window with a player in it, on the platform `P`.
pub struct WindowHost<P> {
    driver: Driver<Window>,
    platform: P,
    options: Options,
    ui: Ui,
    input: Input,
    catalog: Arc<Catalog>,
    /// What the store has been asked to keep that up to date with.
    listing: Option<Listing>,
    desktop: Arc<DesktopState>,
    bookmark: Bookmark,
    /// Only a widget has one.
    routine: Option<Routine>,
    ending: Option<Ending>,
    hide_cursor_at: Option<Instant>,
    is_occluded: bool,
    /// How many gestures the world had had before the last press.
    gestures_before_press: usize,
    /// Whether the file that is being chosen is to be a drawing.
    wants_drawing: bool,
    waiting: Waiting,
}

impl<P: WindowPlatform> WindowHost<P> {
    /// Draws the first frame in the driver's window, with any `notices` on it, and then shows it.
    pub fn open(
        driver: Driver<Window>,
        platform: P,
        options: Options,
        notices: impl IntoIterator<Item = Message>,
    ) -> Result<Self> {
        let mut host = Self {
            driver,
            platform,
            options,
            ui: Ui::default(),
            input: Input::default(),
            catalog: Arc::default(),
            // The first name that is suggested must not be one that is taken.
            listing: Some(Listing::Names),
            desktop: Arc::default(),
            bookmark: Bookmark::default(),
            routine: None,
            ending: None,
            hide_cursor_at: Some(Instant::now() + CURSOR_TIMEOUT),
            is_occluded: false,
            gestures_before_press: 0,
            wants_drawing: false,
            waiting: Waiting::default(),
        };
        host.platform.ask_store(Request::List(host.listing.clone()));
        host.tend_driver();
        notices.into_iter().for_each(|notice| host.receive(notice));
        // Wayland has no hidden windows, and shows one with its first frame. That must wait for the event loop, which draws
        // the title bar; GNOME would otherwise take the bar's height out of the picture.
        if host.driver.window.is_visible().is_some() {
            host.draw(false)?;
        }
        host.driver.window.request_redraw();
        host.driver.window.set_visible(true);
        // That frame waited for shaders, which is no time for the world to have run in.
        host.driver.skip_to_now();
        host.note_placement();
        Ok(host)
    }

    /// Answers one of the window's events.
    pub fn handle(&mut self, event: &WindowEvent) -> Result<()> {
        let window = self.driver.window.clone();
        self.platform.note_event(event, &window, &self.options);
        match event {
            WindowEvent::RedrawRequested if !self.is_hidden() => self.draw(true)?,
            WindowEvent::Occluded(is_occluded) => {
                self.is_occluded = *is_occluded;
                self.driver.mark_stale();
            }
            WindowEvent::Focused(is_focused) => self.driver.pacing().is_focused = *is_focused,
            WindowEvent::Resized(_) | WindowEvent::Moved(_) => self.note_placement(),
            WindowEvent::CursorMoved { .. } => {
                self.hide_cursor_at = Some(Instant::now() + CURSOR_TIMEOUT);
                window.set_cursor_visible(true);
            }
            _ => {}
        }
        self.input.arrows_steer = self.driver.player.world().arrows_steer();
        if self.platform.surroundings().is_embedded || !self.ui.takes(&window, event) {
            for intent in self.input.read(event, P::size_of(&window)) {
                self.act(intent);
            }
        }
        Ok(())
    }

    /// Does what is due between frames, asks for a frame if one is, and says how long to sleep.
    pub fn plan(&mut self) -> ControlFlow {
        while let Some(message) = self.platform.next_message() {
            self.receive(message);
        }
        self.end_waits();
        self.tend_driver();
        // A widget that the user is at runs as usual.
        let routine = self.routine.as_ref().filter(|_| !self.ui.is_interactive());
        let (pace, brightness) =
            routine.map_or((Pace::Full, 1.0), |own| (own.pace, own.brightness));
        self.driver.set_routine(pace, brightness);
        let now = Instant::now();
        self.list_for_sheet();
        if self.bookmark.has_moved(&self.driver.player, now) {
            self.platform.note_reference(&self.driver.player, &self.options);
        }
        let platform_due = self.with_view(|platform, view| platform.upkeep(view, now));
        let needs_cursor = self.ui.is_interactive() || self.platform.surroundings().is_embedded;
        if self.hide_cursor_at.take_if(|at| *at <= now).is_some() && !needs_cursor {
            self.driver.window.set_cursor_visible(false);
        }

        let frame_due = self.request_frame(now);
        let tending_due = self.driver.tending_due();
        earliest([frame_due, tending_due, platform_due, self.bookmark.due, self.hide_cursor_at])
            .map_or(ControlFlow::Wait, ControlFlow::WaitUntil)
    }

    /// Has the store list what the open sheet shows.
    fn list_for_sheet(&mut self) {
        let listing = match self.ui.sheet() {
            Some(Sheet::Picker) => Some(Listing::Scenes),
            Some(Sheet::Panel | Sheet::Naming) => Some(Listing::Names),
            Some(Sheet::Versions) => {
                Some(Listing::Versions(self.driver.player.origin().id.clone()))
            }
            Some(Sheet::Help | Sheet::Export) | None => None,
        };
        if std::mem::replace(&mut self.listing, listing.clone()) != listing {
            self.platform.ask_store(Request::List(listing));
        }
    }

    /// Asks the window system for a frame if one is due. Otherwise it says when to call again.
    fn request_frame(&mut self, now: Instant) -> Option<Instant> {
        let due = self.driver.frame_due(self.ui.due)?;
        if due > now {
            return Some(due);
        }
        if self.is_hidden() {
            self.driver.pacing().interrupt();
            // The end of an occlusion is an event. That of being minimised may not be.
            return (!self.is_occluded).then_some(now + MINIMISED_POLL);
        }
        self.driver.window.request_redraw();
        None
    }

    /// Some window managers send no event on minimising, so this asks.
    fn is_hidden(&self) -> bool {
        self.is_occluded || self.driver.window.is_minimized() == Some(true)
    }

    /// Draws the world with the panel over it, after running it up to now if it `advances`.
    fn draw(&mut self, advances: bool) -> Result<()> {
        let window = self.driver.window.clone();
        let size = P::size_of(&window);
        let mut intents = Vec::new();
        let surroundings = self.platform.surroundings();
        self.ui.is_touch = surroundings.is_touch;
        self.ui.is_exporting = surroundings.clip_progress.is_some();
        self.driver.inset = self.ui.inset(&window, size);
        self.input.inset = self.driver.inset;
        let is_reading = self.waiting.is_reading();
        let draw_ui = |frame: Overlay<'_>| {
            if surroundings.is_embedded {
                return;
            }
            let view = || View {
                catalog: self.catalog.clone(),
                desktop: self.desktop.clone(),
                ..View::new(&frame, &self.options, surroundings, size)
            };
            // A phone has no Space, so the button that starts a scene stays in sight.
            self.ui.pin_bar(surroundings.is_touch && !frame.player.world().is_running());
            self.ui.messages.set_loading(is_reading || frame.player.is_loading());
            self.ui.messages.invites = self.options.hint && frame.player.world().is_blank();
            intents = self.ui.draw(&window, size, frame.gpu, frame.target, view);
            window.pre_present_notify();
        };
        let mut keeps_moving = false;
        if advances {
            let refresh_rate = || window.current_monitor()?.refresh_rate_millihertz();
            keeps_moving =
                self.driver.run_frame(&mut self.platform, size, refresh_rate, draw_ui)?;
        } else {
            self.driver.draw(&mut self.platform, size, draw_ui)?;
        }
        self.end_waits();
        self.tend_driver();
        #[cfg(target_family = "wasm")]
        self.ui.fields.take_shown().into_iter().for_each(|all| self.platform.show_fields(&all));
        #[cfg(target_family = "wasm")]
        self.platform.show_hotspots(&std::mem::take(&mut self.ui.hotspots));
        self.ui.tree.take().into_iter().for_each(|tree| self.platform.describe(tree));
        intents.into_iter().for_each(|intent| self.act(intent));

        // While a window is dragged, Windows runs a loop of its own that never reaches `plan`, and
        // delivers only the redraws that are asked for here; a page's timers are coarse. On both, the
        // display sets the pace.
        if (cfg!(windows) || IS_WEB) && keeps_moving && self.driver.pacing().follows_display() {
            window.request_redraw();
        }
        Ok(())
    }

    fn note_placement(&mut self) {
        let window = &self.driver.window;
        let placement = &mut self.options.placement;
        let size = P::size_of(window);
        placement.fullscreen = window.fullscreen().is_some();
        if !placement.fullscreen && !size.contains(&0) {
            placement.size = size;
            placement.position = window.outer_position().ok().map(Into::into);
        }
    }

    fn with_view<T>(&mut self, call: impl FnOnce(&mut P, HostView<'_>) -> T) -> T {
        let view = HostView {
            #[cfg(desktop)]
            is_stale: self.driver.is_stale(),
            #[cfg(desktop)]
            shows_controls: self.ui.is_interactive(),
            sheet: self.ui.sheet(),
            #[cfg(desktop)]
            window: &self.driver.window,
            player: &mut self.driver.player,
            #[cfg(target_family = "wasm")]
            output: self.driver.output.as_mut(),
            options: &mut self.options,
        };
        call(&mut self.platform, view)
    }

    /// How the user has asked it to end, if they have and it is ready to.
    #[cfg(not(target_family = "wasm"))]
    pub fn ending(&self) -> Option<Ending> {
        self.ending.filter(|_| !self.must_finish_waiting())
    }

    /// Whether the window with this `id` is its own.
    #[cfg(not(target_family = "wasm"))]
    pub fn owns(&self, id: winit::window::WindowId) -> bool {
        self.driver.window.id() == id
    }

    /// Ends any recording and hides the window. Returns what outlasts it.
    #[cfg(not(target_family = "wasm"))]
    pub fn close(mut self) -> (Driver<Window>, P, Options) {
        self.driver.player.end_recording();
        self.wait_no_longer();
        self.tend_driver();
        self.driver.window.set_visible(false);
        (self.driver, self.platform, self.options)
    }
}
