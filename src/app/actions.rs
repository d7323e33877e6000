//! What the toy does when the user asks, and when a job reports.

use super::{
    Mode,
    input::Intent,
    jobs::{CLIP_FPS, News},
    resume,
    scaling::AutoScale,
    show::MAX_CLIP_SECONDS,
    toy::Toy,
};
use crate::{
    Command, Key, Scene,
    scene::{presets::PRESETS, table::Setting},
};
use std::time::{Duration, Instant};
use winit::window::Fullscreen;

/// How long a screensaver shows each preset.
const TOUR_STOP: Duration = Duration::from_secs(40);

impl Toy {
    /// Shows a message, and prints it for those who started the toy from a terminal.
    pub fn say(&mut self, text: impl ToString) {
        self.report(text.to_string(), false);
    }

    /// The same, as an error or not.
    pub fn report(&mut self, text: String, is_error: bool) {
        crate::error::tell(&text);
        self.ui.messages.add(text, is_error);
        self.stale = true;
    }

    /// Does what the user asks.
    pub fn act(&mut self, intent: Intent) {
        self.sync();
        let size: [u32; 2] = self.window.inner_size().into();
        self.stale |=
            !matches!(intent, Intent::World(Command::Move { .. })) || self.show.world.is_held();
        match intent {
            // A refit is slow and blurs the wax, so only the size that is drawn reaches the world.
            Intent::World(Command::Resize(_)) => self.auto_scale = AutoScale::default(),
            Intent::World(Command::Key(Key::R)) => self.restart(),
            Intent::World(command) => self.command(command),
            Intent::Set(assignment) => self.set(vec![assignment]),
            Intent::Preset(name) => self.load(name.to_owned(), None, move || Scene::preset(name)),
            Intent::Open(path) => self.open_file(path),
            Intent::Choose => self.jobs.choose_file(),
            Intent::Save => self.jobs.save_scene(self.show.world.scene()),
            Intent::Screenshot => self.jobs.save_screenshot(self.show.world.frame(), size),
            Intent::Record if self.show.recording.is_some() => self.end_clip(),
            Intent::Record => {
                self.show.recording = Some((self.show.world.time(), vec![self.show.world.frame()]));
                self.say(format!("recording for up to {MAX_CLIP_SECONDS} seconds; G ends it"));
            }
            Intent::TogglePanel => self.ui.shows_panel ^= true,
            Intent::ToggleHelp => self.ui.shows_help ^= true,
            Intent::MoveWindow => drop(self.window.drag_window()),
            Intent::Escape if self.ui.shows_panel || self.ui.shows_help => {
                (self.ui.shows_panel, self.ui.shows_help) = (false, false)
            }
            Intent::ToggleFullscreen | Intent::Escape if self.window.fullscreen().is_some() => {
                self.window.set_fullscreen(None)
            }
            Intent::ToggleFullscreen => {
                self.window.set_fullscreen(Some(Fullscreen::Borderless(None)))
            }
            Intent::Escape | Intent::Quit => self.quitting = true,
        }
    }

    /// Passes a command on, and names what a key changed where the picture does not show it.
    fn command(&mut self, command: Command) {
        self.show.world.apply(command);
        let settings = self.show.world.settings();
        let word = |setting: &dyn Setting| {
            setting.write().and_then(|value| value.as_str().map(str::to_owned))
        };
        let news = match command {
            Command::Key(Key::M) => {
                word(&settings.look.material).map(|name| format!("material: {name}"))
            }
            Command::Key(Key::P) => {
                word(&settings.look.palette).map(|name| format!("palette: {name}"))
            }
            Command::Key(Key::N) => settings
                .goo
                .as_ref()
                .and_then(|goo| word(&goo.shape))
                .map(|name| format!("new goo: {name}")),
            Command::Key(Key::Up | Key::Down) => {
                settings.wax.as_ref().map(|wax| format!("bulb: {:.1}", wax.heat))
            }
            Command::Key(Key::BracketLeft | Key::BracketRight) => {
                Some(format!("speed: {:.2}", settings.speed))
            }
            _ => None,
        };
        if let Some(text) = news.or(self.show.world.take_refusal()) {
            self.ui.messages.add(text, false);
        }
    }

    fn end_clip(&mut self) {
        if let Some((_, frames)) = self.show.recording.take() {
            self.jobs.save_clip(frames, self.window.inner_size().into());
            self.say("saving the clip");
        }
    }

    /// Takes in what another thread has to say.
    pub fn hear(&mut self, news: News) {
        self.sync();
        self.stale = true;
        match news {
            // Only the last of several quick requests is wanted.
            News::Opened { request, .. } if request != self.loading => {}
            News::Opened { world, name, file, .. } => self.enter(*world, name, file),
            News::Rehearsed(assignments, copy) => {
                self.finish_setting(&assignments, copy.map(|copy| *copy))
            }
            News::Imported(source, shape) => {
                shape.notices.iter().for_each(|notice| self.say(notice));
                if let Err(error) = self.show.world.add_shape(source, shape) {
                    self.report(error.to_string(), true);
                }
            }
            News::Chosen(path) => self.open_file(path),
            News::Compiled(needs) => self.show.note_compiled(needs),
            News::Gamepad(value) => self.command(Command::Steer(value)),
            News::Said(text) => self.say(text),
            News::Failed(text) => self.report(text, true),
        }
    }

    /// Reloads an edited file, ends a full clip and moves a tour on. Returns when to come back.
    pub fn do_chores(&mut self, now: Instant) -> Option<Instant> {
        if let Some(path) =
            self.watch.as_mut().and_then(|watch| watch.has_changed(now).then(|| watch.path.clone()))
        {
            self.load(self.options.name.clone(), Some(path.clone()), move || Scene::load(path));
        }
        if self
            .show
            .recording
            .as_ref()
            .is_some_and(|(_, frames)| frames.len() as f64 >= MAX_CLIP_SECONDS * CLIP_FPS)
        {
            self.end_clip();
        }
        let tours = self.options.mode == (Mode::Screensaver { tours: true });
        if tours && now >= self.opened_at + TOUR_STOP {
            // These two are still until someone plays with them.
            let moving = PRESETS
                .iter()
                .map(|preset| preset.name)
                .filter(|name| !["classic", "jelly"].contains(name));
            let next = moving
                .cycle()
                .take(2 * PRESETS.len())
                .skip_while(|name| *name != self.options.name)
                .nth(1);
            self.opened_at = now;
            self.act(Intent::Preset(next.unwrap_or("goo")));
        }
        self.watch.as_ref().map(|watch| watch.due).or(tours.then(|| self.opened_at + TOUR_STOP))
    }

    /// Finishes what is being written, and keeps the scene for `--resume`.
    pub fn close(&mut self) {
        self.window.set_visible(false);
        self.end_clip();
        if self.options.mode == Mode::Window
            && let Err(error) = resume::save(&self.show.world.scene(), self.options.placement)
        {
            self.say(error);
        }
        self.jobs.finish();
    }
}
