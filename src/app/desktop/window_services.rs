//! A desktop as the platform of a window that the user plays in. It exports, listens, looks after a
//! widget, and notes the scene for next time.

use super::{
    display_loss, exports,
    jobs::Jobs,
    placement,
    routine::Lookout,
    screen_reader,
    services::Services,
    session,
    store_thread::StoreThread,
    switches::{Job, Switches},
    terminal::tell,
    widget::{self, Handle, Widget},
    window,
};
use crate::{
    Result,
    app::{
        driver::earliest,
        events::{Intent, Sheet},
        message::Message,
        options::{Mode, Options},
        platform::{HostView, Surroundings, WindowPlatform},
    },
    input::half_extent,
    player::{Player, Recording},
    sim::HitBounds,
    sound,
    store::Reference,
    task,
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

/// How often the open panel looks for what other programs have changed.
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
    #[cfg(wayland)]
    click_through: Option<super::click_through::ClickThrough>,
    pub switches: Switches,
    /// When the open panel next looks.
    next_look: Option<Instant>,
    screen_reader: Option<accesskit_winit::Adapter>,
}

impl WindowExtras {
    /// For a new window.
    pub fn new(
        event_loop: &ActiveEventLoop,
        window: &Window,
        options: &Options,
        jobs: &Jobs,
        switches: Switches,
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
            #[cfg(wayland)]
            click_through: (is_widget && is_see_through)
                .then(|| super::click_through::ClickThrough::new(window))
                .flatten(),
            switches,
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

    /// Keeps what the panel shows of the desktop up to date, if `sheet` is that. Says when to call again.
    fn tend_panel(&mut self, sheet: Option<Sheet>, now: Instant) -> Option<Instant> {
        let is_open = sheet == Some(Sheet::Panel);
        self.next_look.take_if(|due| !is_open || *due <= now);
        if is_open && self.next_look.is_none() {
            self.switches.look();
            self.next_look = Some(now + LOOK_PERIOD);
        }
        self.next_look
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

    fn surroundings(&self) -> Surroundings {
        Surroundings {
            sets_levels: !session::is_wayland(),
            clip_progress: self.jobs.clip().map(|clip| clip.share()),
            ..Surroundings::default()
        }
    }

    fn note_reference(&mut self, player: &Player, options: &Options) {
        let place = placement::place_of(options.mode);
        let reference = reference(player, options.mode);
        // If this fails, so does the same on quitting, which says why.
        self.store.call(move |session| _ = task::finish(session.refer(place, reference)));
    }

    fn describe(&mut self, tree: egui::accesskit::TreeUpdate) {
        if let Some(screen_reader) = &mut self.extra.screen_reader {
            screen_reader.update_if_active(|| tree);
        }
    }

    fn next_message(&mut self) -> Option<Message> {
        self.jobs.next_message()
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
        let stem = player.origin().export_stem();
        match intent {
            Intent::Open(path) => return Some(self.jobs.read_file(path)),
            Intent::Choose => self.jobs.choose_file(super::folders::scenes()),
            Intent::ChoosePicture { .. } => self.jobs.choose_file(super::folders::pictures()),
            Intent::Desktop(request) => self.extra.switches.send(Job {
                request,
                scene: player.reference_to_leave_running(),
                title: player.origin().title.clone(),
            }),
            Intent::Screenshot => {
                let frame = player.world().frame();
                let size = Self::size_of(window);
                self.jobs.write(move || exports::picture(&stem, &frame, size));
            }
            Intent::Export(wanted) if wanted.seconds.is_none() => {
                let world = player.world().clone();
                self.jobs.write(move || exports::export(&stem, world, wanted, &Default::default()));
            }
            Intent::Export(wanted) => {
                let world = player.world().clone();
                self.jobs
                    .write_clip(move |progress| exports::export(&stem, world, wanted, progress));
            }
            Intent::CancelExport => self.jobs.clip().iter().for_each(|clip| clip.cancel()),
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

    fn save_clip(&mut self, stem: String, recording: Recording, size: [u32; 2]) {
        self.jobs.write_clip(move |progress| exports::recording(&stem, &recording, size, progress));
    }

    fn upkeep(&mut self, host: HostView<'_>, now: Instant) -> Option<Instant> {
        // A still world may not come this way again for hours, so a change to it is kept at once.
        let is_animating = host.player.world().is_animating();
        let was_owed = std::mem::replace(&mut self.extra.owes_snapshot, is_animating);
        let has_settled = (host.is_stale || was_owed) && !is_animating;
        if self.extra.next_snapshot.is_some_and(|due| due <= now || has_settled) {
            self.extra.next_snapshot = Some(now + SNAPSHOT_PERIOD);
            let leave = leave(host.player, host.options, &self.store);
            display_loss::keep_ready(move || leave().unwrap_or_else(tell));
        }
        let panel_due = self.extra.tend_panel(host.sheet, now);
        #[cfg(wayland)]
        if let Some(own) = &mut self.extra.click_through {
            own.take_clicks_in(host.window, solid_columns(&host));
        }
        let Some(widget) = &mut self.extra.widget else { return panel_due };
        if self.extra.is_see_through {
            widget.take_clicks_in(host.window, solid_columns(&host));
        }
        earliest([panel_due, Some(widget.update(host.window, now))])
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

/// How the next window of `mode` is to come back to the scene of `player`.
fn reference(player: &Player, mode: Mode) -> Reference {
    match mode {
        Mode::SaverSettings => player.reference_to_leave_running(),
        Mode::Window | Mode::Widget => player.reference(),
    }
}

/// A call that writes every edit, and notes the scene and the window as they are now for the next run.
pub fn leave(
    player: &Player,
    options: &Options,
    store: &StoreThread,
) -> impl FnOnce() -> Result<()> + Send + use<> {
    let Options { mode, placement, .. } = *options;
    let reference = reference(player, mode);
    let store = store.clone();
    move || {
        let noted = store.refer(placement::place_of(mode), reference);
        noted.and(placement::save(mode, placement)).unwrap_or_else(tell);
        store.finish()
    }
}
