//! What the window does when the user asks, when the player has news, and when a job reports.

use super::{
    display_loss, events::Intent, host::WindowHost, jobs::Message, options::Mode, resume, tell,
    watch::Watch,
};
use crate::{
    Command, Error, Result, Scene,
    drawing::{Source, text::Words},
    files::DISK,
    look::Background,
    player::{Event, Origin, Recording},
};
use std::time::{Duration, Instant};
use winit::window::Fullscreen;

/// The most play that a vanishing display can lose.
const KEEPSAKE_PERIOD: Duration = Duration::from_secs(1);

impl WindowHost {
    /// Shows a message, and prints it for those who started the toy from a terminal.
    pub fn say(&mut self, text: impl ToString) {
        self.report(text.to_string(), false);
    }

    /// The same, as an error or not.
    pub fn report(&mut self, text: String, is_error: bool) {
        tell(&text);
        self.ui.messages.add(text, is_error);
        self.stale = true;
    }

    /// Does what the user asks.
    pub fn act(&mut self, intent: Intent) {
        self.update();
        self.stale |= !matches!(intent, Intent::Command(Command::Move { .. }))
            || self.player.world().is_held();
        match intent {
            Intent::Command(command) => {
                log::trace!("{command:?}");
                self.player.apply(command);
            }
            Intent::Resized => self.pacing.start_over(),
            Intent::Change(settings) => self.player.change_settings(*settings),
            Intent::Assign(assignment) => self.player.assign(&assignment),
            Intent::Write(text) => match Words::new(&text) {
                Ok(words) => self.player.add_drawing(Source::Text(words)),
                Err(error) => self.say(error.to_string()),
            },
            Intent::Open(path) => self.jobs.read_file(path),
            Intent::Choose => self.jobs.choose_file(),
            Intent::Save => self.jobs.save_scene(self.player.world().scene()),
            Intent::Screenshot => self
                .jobs
                .save_screenshot(self.player.world().frame(), self.window.inner_size().into()),
            Intent::Record if self.player.toggle_recording() => {
                self.say(format!(
                    "recording for up to {} seconds; G ends it",
                    Recording::MAX_SECONDS
                ));
            }
            Intent::Record => {}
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
        self.take_player_events();
    }

    /// Does what the player asks.
    pub fn take_player_events(&mut self) {
        for event in self.player.take_events() {
            match event {
                Event::Work(work) => self.jobs.load(work),
                Event::Opened => {
                    let (file, old) = (self.player.origin().file.clone(), self.watch.take());
                    self.watch = file.map(|file| {
                        old.filter(|old| old.path == file).unwrap_or_else(|| Watch::new(file))
                    });
                    self.ui.messages.clear_errors();
                    self.pacing.start_over();
                }
                Event::Remark(text) => self.ui.messages.add(text, false),
                Event::Notice(text) => self.say(text),
                Event::Failed(text) => self.report(text, true),
                Event::Recorded(recording) => {
                    self.jobs.save_clip(*recording, self.window.inner_size().into());
                    self.say("saving the clip");
                }
            }
        }
    }

    /// Takes in what another thread has to say.
    fn receive(&mut self, message: Message) {
        self.update();
        self.stale = true;
        match message {
            Message::Loaded => {}
            Message::Scene(file) => {
                let origin =
                    Origin { name: file.path.display().to_string(), file: Some(file.path.clone()) };
                self.player.open(origin, move || Scene::from_file(file, DISK));
            }
            Message::Drawing(file) => self.player.add_drawing(Source::File(file)),
            Message::Photograph(file) => {
                let mut settings = self.player.settings();
                settings.common.look.background = Background::Picture(file);
                self.player.change_settings(settings);
            }
            Message::Gamepad(value) => self.player.apply(Command::Steer(value)),
            Message::Said(text) => self.say(text),
            Message::Failed(text) | Message::NotSaved(text) => self.report(text, true),
            Message::Quit => self.quitting = true,
        }
    }

    /// Takes in messages, reloads an edited file, and keeps the scene ready for `--resume`.
    pub fn do_chores(&mut self, now: Instant) {
        while let Some(message) = self.jobs.next_message() {
            self.receive(message);
        }
        if let Some(path) =
            self.watch.as_mut().and_then(|watch| watch.has_changed(now).then(|| watch.path.clone()))
        {
            self.player.reload(move || Scene::load(path));
        }
        self.take_player_events();
        // A still world has no next chore, so it is kept at once.
        let is_due = |at: Instant| at <= now || (self.stale && !self.player.world().is_animating());
        if self.options.mode == Mode::Window && self.next_keepsake.is_some_and(is_due) {
            self.next_keepsake = Some(now + KEEPSAKE_PERIOD);
            let (scene, placement) = (self.player.world().scene(), self.options.placement);
            display_loss::keep_ready(move || resume::save(&scene, placement).unwrap_or_else(tell));
        }
    }

    /// Keeps the scene for `--resume`, and finishes what is being written. An error if any of the
    /// user's files could not be.
    pub fn close(mut self) -> Result<()> {
        if self.options.mode == Mode::Window {
            resume::save(&self.player.world().scene(), self.options.placement).unwrap_or_else(tell);
        }
        self.player.end_recording();
        self.take_player_events();
        self.window.set_visible(false);
        let mut failures = Vec::new();
        for message in self.jobs.finish() {
            match message {
                Message::Said(text) => tell(text),
                Message::NotSaved(text) => failures.push(text),
                _ => {}
            }
        }
        if failures.is_empty() { Ok(()) } else { Err(Error::Platform(failures.join("\n"))) }
    }
}
