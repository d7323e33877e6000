//! A desktop as the platform of a window that the user plays in. It saves, listens, looks after a
//! widget, and keeps the scene for next time.

use super::{
    display_loss, exports,
    jobs::Jobs,
    library, resume,
    routine::Lookout,
    screen_reader,
    services::Services,
    steward::{Errand, Steward},
    terminal::tell,
    widget::{self, Handle, Widget},
    window,
};
use crate::{
    Result, Scene,
    app::{
        driver::earliest,
        events::{Intent, Sheet},
        home::Request,
        message::Message,
        options::{Mode, Options},
        platform::{HostView, WindowPlatform},
    },
    asset::AssetFile,
    files::DISK,
    input::half_extent,
    player::{Player, Recording},
    sim::HitBounds,
    sound,
};
use std::{
    ops::Range,
    time::{Duration, Instant},
};
use winit::{
    event::WindowEvent,
    event_loop::ActiveEventLoop,
    window::{Window, WindowLevel},
};

/// The most play that a vanishing display can lose.
const SNAPSHOT_PERIOD: Duration = Duration::from_secs(1);

/// How often an open sheet looks for what other programs have changed.
const LOOK_PERIOD: Duration = Duration::from_secs(1);

/// What such a window has beyond the [`Services`] of any surface.
pub struct WindowExtras {
    listener: Option<sound::Listener>,
    /// When to take the scene's next snapshot, on a display that can vanish without warning.
    next_snapshot: Option<Instant>,
    /// Whether the scene may have changed since the last.
    owes_snapshot: bool,
    widget: Option<Widget>,
    _lookout: Option<Lookout>,
    is_see_through: bool,
    pub steward: Steward,
    /// The sheet that is open, and when it next looks.
    next_look: Option<(Sheet, Instant)>,
    screen_reader: Option<accesskit_winit::Adapter>,
}

impl WindowExtras {
    /// For a new window.
    pub fn new(
        event_loop: &ActiveEventLoop,
        window: &Window,
        options: &Options,
        jobs: &Jobs,
        steward: Steward,
        is_see_through: bool,
    ) -> Self {
        let is_widget = options.mode == Mode::Widget;
        Self {
            listener: options.listens.then(|| jobs.listen()),
            next_snapshot: display_loss::watch(event_loop).then(Instant::now),
            owes_snapshot: true,
            widget: is_widget.then(window::native_desktop).flatten().map(Widget::new),
            _lookout: is_widget.then(|| Lookout::for_widget(jobs.mailbox())),
            is_see_through,
            steward,
            next_look: None,
            screen_reader: screen_reader::connect(event_loop, window, jobs.mailbox()),
        }
    }

    /// Puts `window` on top, or lets others cover it, as `options` say.
    fn set_level(&self, window: &Window, options: &Options) {
        window.set_window_level(match &self.widget {
            _ if window::is_on_top(options) => WindowLevel::AlwaysOnTop,
            Some(widget) => widget.coverable_level(),
            None => WindowLevel::Normal,
        });
    }

    fn request(&self, request: Request, player: &Player) {
        let all = (request, player.origin().clone(), player.scene());
        self.steward.send(Errand::Request(all.into()));
    }

    /// Has edits written, and keeps what an open `sheet` shows up to date. Says when to call again.
    fn tend_home(&mut self, sheet: Option<Sheet>, now: Instant) -> Option<Instant> {
        if self.steward.keeper.take_due(now) {
            self.steward.send(Errand::WriteEdits);
        }
        self.next_look.take_if(|(open, due)| Some(*open) != sheet || *due <= now);
        if let (Some(sheet), None) = (sheet, self.next_look) {
            self.steward.send(Errand::Look { needs_thumbnails: sheet == Sheet::Picker });
            self.next_look = Some((sheet, now + LOOK_PERIOD));
        }
        earliest([self.steward.keeper.due(), self.next_look.map(|(_, due)| due)])
    }

    fn start_drag(&mut self, window: &Window, handle: Handle) {
        match &mut self.widget {
            Some(widget) => widget.start_drag(window, handle),
            None => widget::drag_by_system(window, handle),
        }
    }
}

impl WindowPlatform for Services<WindowExtras> {
    fn size_of(window: &Window) -> [u32; 2] {
        window.inner_size().into()
    }

    fn tell(text: &str) {
        tell(text);
    }

    fn parse_scene(file: AssetFile) -> Result<Scene> {
        Scene::from_file(file, DISK)
    }

    fn describe(&mut self, tree: egui::accesskit::TreeUpdate) {
        if let Some(screen_reader) = &mut self.extra.screen_reader {
            screen_reader.update_if_active(|| tree);
        }
    }

    fn next_message(&mut self) -> Option<Message> {
        self.jobs
            .next_message()
            .or_else(|| self.extra.steward.keeper.take_notice().map(Message::Said))
    }

    fn note_event(&mut self, event: &WindowEvent, window: &Window, options: &Options) {
        self.extra.screen_reader.iter_mut().for_each(|own| own.process_event(window, event));
        let Some(widget) = &self.extra.widget else { return };
        match event {
            WindowEvent::MouseInput { .. } => widget.note_click(window),
            // An X11 window manager takes a level only from a window that it has shown.
            WindowEvent::Occluded(_) | WindowEvent::Focused(_) => {
                self.extra.set_level(window, options)
            }
            _ => {}
        }
    }

    fn carry_out(&mut self, intent: Intent, host: HostView<'_>) -> Option<Message> {
        let HostView { window, player, options, .. } = host;
        match intent {
            Intent::Open(path) => self.jobs.read_file(path),
            Intent::Choose => self.jobs.choose_file(),
            Intent::Save => {
                match player.origin().file.clone().filter(|path| library::holds(path)) {
                    Some(path) => self.extra.request(Request::Update(path), player),
                    None => return Some(Message::NeedsName),
                }
            }
            Intent::Home(request) => self.extra.request(request, player),
            Intent::Screenshot => {
                let frame = player.world().frame();
                let size = Self::size_of(window);
                self.jobs.write(move || exports::picture(&frame, size));
            }
            Intent::Export(wanted) => {
                let world = player.world().clone();
                self.jobs.write(move || exports::export(world, wanted));
                let notice = "making the clip; you can play on meanwhile";
                return wanted.seconds.map(|_| Message::Said(notice.to_owned()));
            }
            Intent::Record => {
                let has_started = player.toggle_recording();
                let limit = Recording::MAX_SECONDS;
                let notice = format!("recording for up to {limit} seconds; G ends it");
                return has_started.then_some(Message::Said(notice));
            }
            Intent::ToggleListening => {
                options.listens ^= true;
                self.extra.listener = options.listens.then(|| self.jobs.listen());
                player.apply(sound::SILENCE);
            }
            Intent::MoveWindow => self.extra.start_drag(window, Handle::Move),
            Intent::ResizeWindow => self.extra.start_drag(window, Handle::Resize),
            Intent::ToggleOnTop => {
                options.placement.is_coverable ^= true;
                self.extra.set_level(window, options);
            }
            _ => {}
        }
        None
    }

    fn save_clip(&mut self, recording: Recording, size: [u32; 2]) {
        self.jobs.write(move || exports::recording(&recording, size));
    }

    fn upkeep(&mut self, host: HostView<'_>, now: Instant) -> Option<Instant> {
        // A still world may not come this way again for hours, so a change to it is kept at once.
        let is_animating = host.player.world().is_animating();
        let was_owed = std::mem::replace(&mut self.extra.owes_snapshot, is_animating);
        let has_settled = (host.is_stale || was_owed) && !is_animating;
        if self.extra.next_snapshot.is_some_and(|due| due <= now || has_settled) {
            self.extra.next_snapshot = Some(now + SNAPSHOT_PERIOD);
            display_loss::keep_ready(snapshot(host.player, host.options));
        }
        let home_due = self.extra.tend_home(host.sheet, now);
        let Some(widget) = &mut self.extra.widget else { return home_due };
        if self.extra.is_see_through {
            widget.take_clicks_in(host.window, solid_columns(&host));
        }
        earliest([home_due, Some(widget.update(host.window, now))])
    }
}

/// The columns of pixels that a click should reach.
fn solid_columns(host: &HostView<'_>) -> Range<u32> {
    let size = host.window.inner_size();
    let half_width = half_extent(size.into()).x as f32;
    let column = |x: f32| ((x / half_width + 1.0) / 2.0 * size.width as f32) as u32;
    match host.player.world().hit_bounds() {
        HitBounds::Strip { left, right } if !host.shows_controls => {
            column(left)..column(right).min(size.width)
        }
        _ => 0..size.width,
    }
}

/// A call that saves the scene and the window, as they are now, for the next run.
pub fn snapshot(player: &Player, options: &Options) -> impl FnOnce() + Send + use<> {
    let scene = player.scene();
    let origin = player.origin().clone();
    let Options { mode, placement, .. } = *options;
    move || resume::save(mode, origin, &scene, placement).unwrap_or_else(tell)
}
