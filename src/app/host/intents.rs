//! Doing what the user asks, by keys, pointers and the interface.

use super::{Ending, WindowHost};
use crate::{
    Command, Key,
    app::{
        IS_WEB,
        driver::Driver,
        events::{Export, Intent, Sheet},
        options::Mode,
        platform::WindowPlatform,
    },
    scene::{Pose, presets::Preset},
    store::{self, Request, Target},
};
use winit::window::Fullscreen;

impl<P: WindowPlatform> WindowHost<P> {
    /// Does what the user asks, as soon as the scene is ready for that.
    pub(super) fn act(&mut self, intent: Intent) {
        self.driver.catch_up();
        let is_move = matches!(intent, Intent::Command(Command::Move { .. }));
        if !is_move || self.driver.player.world().is_held() {
            self.driver.mark_stale();
            self.bookmark.look_soon();
        }
        if intent.may_change_frame_cost() {
            self.driver.pacing().reconsider_scale();
        }
        match self.is_ready_for(&intent) {
            true => self.carry_out(intent),
            false => self.waiting.hold(intent),
        }
    }

    /// Does it now.
    pub(super) fn carry_out(&mut self, intent: Intent) {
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
            Intent::Name => self.ui.ask_for_name(player.origin()),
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
                if matches!(
                    intent,
                    Intent::Screenshot | Intent::Export(Export { seconds: None, .. })
                ) {
                    self.ui.messages.add("saving the picture".to_owned(), false);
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
}
