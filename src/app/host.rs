//! A window that the user plays in: a [`Driver`], with input and the panel round it.

use super::{
    IS_WEB,
    bookmark::Bookmark,
    desktop_state::{DesktopState, Pace},
    driver::{Driver, News, Overlay, earliest},
    events::{Input, Intent, Sheet},
    message::{Message, Routine},
    options::{Mode, Options},
    platform::{HostView, WindowPlatform},
    ui::{Ui, View},
};
use crate::{
    Command, Key, Result,
    drawing::Source,
    look::Background,
    scene::{Pose, presets::Preset},
    store::{self, Catalog, Listing, Reply, Request, Target},
};
use std::{sync::Arc, time::Duration};
use web_time::Instant;
use winit::{
    event::WindowEvent,
    event_loop::ControlFlow,
    window::{Fullscreen, Window},
};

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
            self.ui.messages.set_loading(frame.player.is_loading());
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

    /// Shows a message in the picture, and says it outside too.
    fn report(&mut self, text: String, is_error: bool) {
        P::tell(&text);
        self.ui.messages.add(text, is_error);
        self.driver.mark_stale();
    }

    /// Lets the driver do its work between frames, and passes its news on.
    fn tend_driver(&mut self) {
        for news in self.driver.tend(&mut self.platform, Instant::now()) {
            match news {
                News::Opened => {
                    self.bookmark.renew();
                    self.ui.messages.clear_errors();
                    if self.options.hint {
                        let is_touch = self.platform.surroundings().is_touch;
                        self.ui.messages.hint(self.driver.player.world().hint(), is_touch);
                        if is_touch {
                            self.ui.reveal_bar_to_finger();
                        }
                    }
                }
                News::Remark(text) => {
                    P::remark(&text);
                    self.ui.messages.add(text, false);
                }
                News::Notice(text) => self.report(text, false),
                News::Failure(text) => self.report(text, true),
                #[cfg(desktop)]
                News::Recorded(recording) => {
                    let stem = self.driver.player.origin().export_stem();
                    self.platform.save_clip(stem, *recording, P::size_of(&self.driver.window));
                    self.report("saving the clip".to_owned(), false);
                }
                News::DeviceLost => self.ui.forget_device(),
            }
        }
    }

    /// Does what the user asks.
    fn act(&mut self, intent: Intent) {
        self.driver.catch_up();
        let is_move = matches!(intent, Intent::Command(Command::Move { .. }));
        if !is_move || self.driver.player.world().is_held() {
            self.driver.mark_stale();
            self.bookmark.look_soon();
        }
        if intent.may_change_frame_cost() {
            self.driver.pacing().reconsider_scale();
        }
        let Driver { player, window, .. } = &mut self.driver;
        let is_fullscreen = || window.fullscreen().is_some();
        match intent {
            Intent::Command(Command::Key(Key::Undo))
                if self.ui.sheet() == Some(Sheet::Picker)
                    && let Some(deleted) = &self.catalog.just_deleted =>
            {
                self.act(Intent::Store(store::Command::Undelete(deleted.id.clone())));
            }
            // The wheel is for the thing that is marked.
            Intent::Command(Command::Zoom(factor))
                if self.ui.is_interactive()
                    && let Some(id) = player.world().picked_for_wheel() =>
            {
                self.act(Intent::Enlarge(id, factor));
            }
            Intent::Command(command) => self.apply(command),
            Intent::PressAgain(press) => {
                let mut settings = player.settings();
                if !settings.layers.controls().into_iter().any(|layer| layer.show_whole()) {
                    return self.apply(press);
                }
                // The first click was not meant to make anything.
                if player.world().gesture_count() > self.gestures_before_press {
                    player.apply(Command::Key(Key::Undo));
                }
                player.change_settings(settings);
            }
            Intent::Enlarge(id, factor) => {
                let mut settings = player.settings();
                settings.layers.controls_of(id).into_iter().for_each(|layer| layer.enlarge(factor));
                player.change_settings(settings);
                self.ui.note_pick(id);
            }
            Intent::Remove(id) => {
                player
                    .world()
                    .without(player.settings(), id)
                    .into_iter()
                    .for_each(|rest| player.change_settings(rest));
            }
            Intent::Surprise(seed) => match Preset::surprise(seed) {
                Ok(scene) => {
                    let target =
                        Target::Received { title: "Surprise".to_owned(), scene: scene.into() };
                    player.open(target, Pose::default());
                }
                Err(error) => self.report(error.to_string(), true),
            },
            Intent::Resized => self.driver.pacing().reset_scale(),
            Intent::OpenScene(id) => player.open(Target::Scene(id), Pose::default()),
            Intent::Save if player.origin().home.is_mine() => {
                player.keep_blobs();
                let notice =
                    format!("{} is kept, with its blobs where they are", player.origin().title);
                self.report(notice, false);
            }
            Intent::Save => self.ui.open(Some(Sheet::Naming)),
            Intent::KeepAs(name) => player.keep_as(name),
            Intent::Store(command) => self.ask_after_edits(Request::Command(command)),
            Intent::Change(settings) => player.change_settings(*settings),
            Intent::Assign(assignment) => player.assign(&assignment),
            Intent::Reset => player.reset(),
            Intent::Toggle(sheet) => {
                self.ui.open(Some(sheet).filter(|_| self.ui.sheet() != Some(sheet)))
            }
            Intent::Escape if self.ui.sheet().is_some() => self.ui.open(None),
            Intent::ToggleFullscreen | Intent::Escape if is_fullscreen() => {
                window.set_fullscreen(None)
            }
            // A page makes all of itself fullscreen, so that its input elements still show.
            Intent::ToggleFullscreen if !IS_WEB => {
                window.set_fullscreen(Some(Fullscreen::Borderless(None)))
            }
            Intent::Escape | Intent::Quit => self.ending = Some(Ending::Quit),
            Intent::ToggleWidget => {
                let is_widget = self.options.mode == Mode::Widget;
                let other = if is_widget { Mode::Window } else { Mode::Widget };
                self.ending = Some(Ending::Reopen(other));
            }
            _ => {
                self.wants_drawing = intent == Intent::ChoosePicture { as_drawing: true };
                // The release of the button will go to the window system.
                if matches!(intent, Intent::MoveWindow | Intent::ResizeWindow) {
                    self.ui.let_go();
                }
                self.tend_driver();
                if let Some(outcome) = self.with_view(|own, view| own.carry_out(intent, view)) {
                    self.receive(outcome);
                }
            }
        }
    }

    /// Passes `request` to the store, behind any edits that the player has yet to hand over.
    fn ask_after_edits(&mut self, request: Request) {
        self.tend_driver();
        self.platform.ask_store(request);
    }

    fn apply(&mut self, command: Command) {
        log::trace!("{command:?}");
        let player = &mut self.driver.player;
        if let Command::Press { .. } = command {
            self.gestures_before_press = player.world().gesture_count();
        }
        player.apply(command);
        if player.world().is_held()
            && self.options.mode != Mode::Widget
            && let Some((id, _)) = player.world().picked()
        {
            self.ui.note_pick(id);
        }
        // A widget is carried by whatever would turn the camera in a window.
        if let Command::Press { id, .. } = command
            && self.options.mode == Mode::Widget
            && player.world().is_looking()
        {
            player.apply(Command::Release { id });
            self.act(Intent::MoveWindow);
        }
    }

    /// Takes in a message from outside the event loop.
    fn receive(&mut self, message: Message) {
        self.driver.catch_up();
        self.driver.mark_stale();
        match message {
            #[cfg(desktop)]
            Message::Input(_) => {}
            _ => self.bookmark.look_soon(),
        }
        let player = &mut self.driver.player;
        match message {
            // Catching up has taken in the result.
            Message::Loaded => {}
            Message::Scene(target) => player.open_brought(target),
            #[cfg(target_family = "wasm")]
            Message::Typed(typed) => self.ui.fields.push(typed),
            #[cfg(target_family = "wasm")]
            Message::ContextLost => self.driver.give_up_device(&mut self.platform),
            Message::Drawing(file) => {
                self.wants_drawing = false;
                player.add_drawing(Source::File(file));
            }
            Message::Opaque { file, .. } if std::mem::take(&mut self.wants_drawing) => {
                player.add_drawing(Source::File(file))
            }
            Message::Opaque { file, photograph } => {
                let mut settings = player.settings();
                if settings
                    .layers
                    .controls()
                    .into_iter()
                    .any(|layer| layer.take_photograph(&photograph))
                {
                    player.change_settings(settings);
                } else if infer::image::is_png(&file.bytes) {
                    // A logo is usually a PNG, and may be on white.
                    player.add_drawing(Source::File(file));
                } else {
                    settings.common.look.background = Background::Picture(file);
                    player.change_settings(settings);
                }
            }
            #[cfg(desktop)]
            Message::Input(Command::Sound { .. }) if !self.options.listens => {}
            #[cfg(desktop)]
            Message::Input(command) => player.apply(command),
            Message::Store(reply) => match player.receive(reply) {
                Some(Reply::Catalog(catalog)) => self.catalog = catalog,
                Some(Reply::Said(text)) => self.report(text, false),
                Some(Reply::Failed(text)) => self.report(text, true),
                _ => {}
            },
            #[cfg(desktop)]
            Message::Desktop(state) => self.desktop = state,
            #[cfg(desktop)]
            Message::Routine(routine) if self.options.mode == Mode::Widget => {
                self.routine = Some(routine)
            }
            #[cfg(desktop)]
            Message::Routine(_) => {}
            #[cfg(desktop)]
            Message::ScreenReader(request) => self.ui.answer_screen_reader(request),
            Message::Said(text) => self.report(text, false),
            Message::Failed(text) => self.report(text, true),
            #[cfg(desktop)]
            Message::NotSaved(text) => self.report(text, true),
            #[cfg(desktop)]
            Message::Quit => self.ending = Some(Ending::Quit),
        }
    }

    /// How the user has asked it to end, if they have.
    #[cfg(not(target_family = "wasm"))]
    pub fn ending(&self) -> Option<Ending> {
        self.ending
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
        self.tend_driver();
        self.driver.window.set_visible(false);
        (self.driver, self.platform, self.options)
    }
}
