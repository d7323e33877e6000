//! What the window does when the user asks, when the player has news, and when a job reports.

use super::{
    events::Intent,
    host::{Ending, WindowHost},
    message::Message,
    options::Mode,
    platform::FILES,
    tell,
};
use crate::{
    Command, Scene,
    drawing::{Source, text::Words},
    look::Background,
    player::{Event, Origin},
};
use winit::window::Fullscreen;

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
                // A widget is carried by whatever would turn the camera in a window.
                if let Command::Press { id, .. } = command
                    && self.options.mode == Mode::Widget
                    && self.player.world().is_looking()
                {
                    self.player.apply(Command::Release { id });
                    self.act(Intent::MoveWindow);
                }
            }
            Intent::Resized => self.pacing.start_over(),
            Intent::Change(settings) => self.player.change_settings(*settings),
            Intent::Assign(assignment) => self.player.assign(&assignment),
            Intent::Write(text) => match Words::new(&text) {
                Ok(words) => self.player.add_drawing(Source::Text(words)),
                Err(error) => self.say(error.to_string()),
            },
            Intent::TogglePanel => self.ui.shows_panel ^= true,
            Intent::ToggleHelp => self.ui.shows_help ^= true,
            Intent::Escape if self.ui.shows_panel || self.ui.shows_help => {
                (self.ui.shows_panel, self.ui.shows_help) = (false, false)
            }
            Intent::ToggleFullscreen | Intent::Escape if self.window.fullscreen().is_some() => {
                self.window.set_fullscreen(None)
            }
            Intent::ToggleFullscreen => {
                self.window.set_fullscreen(Some(Fullscreen::Borderless(None)))
            }
            Intent::Escape | Intent::Quit => self.ending = Some(Ending::Quit),
            other => self.ask_platform(other),
        }
        self.take_player_events();
    }

    /// Does what the player asks.
    pub fn take_player_events(&mut self) {
        for event in self.player.take_events() {
            match event {
                Event::Work(work) => self.jobs.load(work),
                Event::Opened => {
                    log::debug!("opened {}", self.player.origin().name);
                    self.chores.watch(self.player.origin().file.as_deref());
                    self.ui.messages.clear_errors();
                    if self.options.hint {
                        self.ui.messages.hint(self.player.world().hint());
                    }
                    self.pacing.start_over();
                }
                Event::Remark(text) => self.ui.messages.add(text, false),
                Event::Notice(text) => self.say(text),
                Event::Failed(text) => self.report(text, true),
                Event::Recorded(recording) => self.save_clip(*recording),
            }
        }
    }

    /// Takes in a message.
    pub fn receive(&mut self, message: Message) {
        self.update();
        self.stale = true;
        match message {
            Message::Loaded => {}
            Message::Scene(file) => {
                let origin =
                    Origin { name: file.path.display().to_string(), file: Some(file.path.clone()) };
                self.player.open(origin, move || Scene::from_file(file, FILES));
            }
            Message::Drawing(file) => self.player.add_drawing(Source::File(file)),
            Message::Photograph(file) => {
                let mut settings = self.player.settings();
                settings.common.look.background = Background::Picture(file);
                self.player.change_settings(settings);
            }
            Message::Input(Command::Sound { .. }) if !self.options.listens => {}
            Message::Input(command) => self.player.apply(command),
            Message::Said(text) => self.say(text),
            Message::Failed(text) | Message::NotSaved(text) => self.report(text, true),
            Message::Quit => self.ending = Some(Ending::Quit),
        }
    }
}
