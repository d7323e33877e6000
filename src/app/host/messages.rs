//! Taking in what other threads, the page and the driver have to say.

#[cfg(desktop)]
use super::Ending;
use super::WindowHost;
#[cfg(desktop)]
use crate::{Command, app::options::Mode};
use crate::{
    app::{driver::News, message::Message, platform::WindowPlatform, ui::Cause},
    drawing::Source,
    look::Background,
    store::Reply,
};
use web_time::Instant;

impl<P: WindowPlatform> WindowHost<P> {
    /// Takes in a message from outside the event loop.
    pub(super) fn receive(&mut self, message: Message) {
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
            Message::Reading => self.waiting.files_being_read += 1,
            Message::Read(outcome) => {
                // The reading may have begun in the window that this one has replaced.
                self.waiting.files_being_read = self.waiting.files_being_read.saturating_sub(1);
                self.receive(*outcome);
            }
            Message::Drawing(_) | Message::Opaque { .. } if player.is_opening() => {
                self.waiting.pictures.push(message)
            }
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

    /// Shows a message in the picture, and says it outside too.
    pub(super) fn report(&mut self, text: String, is_error: bool) {
        P::tell(&text);
        self.ui.messages.add(text, is_error);
        self.driver.mark_stale();
    }

    /// Lets the driver do its work between frames, and passes its news on.
    pub(super) fn tend_driver(&mut self) {
        for news in self.driver.tend(&mut self.platform, Instant::now()) {
            match news {
                News::Opened => {
                    self.bookmark.renew();
                    self.ui.messages.clear_errors();
                    // Beside the panel, a hint would cover much of the picture.
                    if self.options.hint && self.ui.sheet().is_none() {
                        let is_touch = self.platform.surroundings().is_touch;
                        self.ui.messages.hint(self.driver.player.world().hint(), is_touch);
                        if is_touch {
                            self.ui.reveal_bar(Cause::Finger);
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
}
