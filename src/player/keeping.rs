//! The player's side of the store: it asks for scenes, sends each edit, and takes in what others change.

use super::{Event, Player, arrival::Start};
use crate::{
    Scene,
    scene::{Pose, Settings},
    store::{Edit, Origin, Reference, Reply, Request, Stored, Target},
};

/// What is under way between a player and its store.
#[derive(Default)]
pub struct Exchange {
    /// How many edits have been sent. A scene that comes back with fewer in it is out of date.
    edit_count: u64,
    /// How many of the scenes that have been asked for are still to come.
    unanswered_opens: usize,
    /// One that waits until no change is loading.
    update: Option<(Box<Stored>, u64)>,
    new_scene: Option<NewScene>,
    /// The world's count of gestures when its blobs were last kept.
    pub kept_gestures: usize,
}

impl Exchange {
    /// Whether the store has yet to hand over a scene that has been asked for.
    pub fn is_opening(&self) -> bool {
        self.unanswered_opens > 0
    }

    /// Whether it has yet to say that a new scene is in My scenes.
    pub fn is_keeping_as(&self) -> bool {
        self.new_scene.is_some()
    }
}

/// A scene that is on its way into My scenes.
struct NewScene {
    from: Origin,
    settings: Settings,
    /// Those made meanwhile, which belong to whichever scene plays afterwards.
    edits: Vec<Edit>,
}

impl Player {
    /// Asks the store for the scene that `target` names, and opens it in `pose`.
    pub fn open(&mut self, target: Target, pose: Pose) {
        self.loading.can_be_undone = false;
        self.exchange.unanswered_opens += 1;
        self.ask(Request::Open(target, pose));
    }

    /// Opens a scene that the user has brought, in a way that can be undone.
    pub fn open_brought(&mut self, target: Target) {
        self.open(target, Pose::default());
        self.loading.can_be_undone = true;
    }

    fn ask(&mut self, request: Request) {
        self.events.push(Event::Store(request));
    }

    /// Has the store tell of each change to the scene that plays.
    pub(super) fn follow(&mut self) {
        if self.config.follows {
            self.ask(Request::Follow(self.kept.origin.clone()));
        }
    }

    /// Has the scene kept as `settings`. `goes_on` says that this carries on the last edit's drag.
    pub(super) fn keep(&mut self, settings: Settings, goes_on: bool) {
        self.kept.is_touched = true;
        let before = std::mem::replace(&mut self.kept.settings, settings.clone());
        let edit = Edit { before, after: settings };
        let origin = &self.kept.origin;
        match self.exchange.new_scene.as_mut().filter(|new| new.from == *origin) {
            _ if edit.before == edit.after => {}
            Some(new) => new.edits.push(edit),
            None => self.send(origin.clone(), edit, goes_on),
        }
    }

    fn send(&mut self, origin: Origin, edit: Edit, goes_on: bool) {
        self.exchange.edit_count += 1;
        self.ask(Request::Edit { scene: origin.id, edit: edit.into(), goes_on });
    }

    /// The scene as it plays, but for what the command line has given.
    fn scene_to_keep(&self) -> Settings {
        let before = self.kept.overridden(&self.kept.settings);
        self.kept.after(&Edit { before, after: self.scene().0 })
    }

    /// Makes the blobs, as they now stand, part of the scene.
    pub fn keep_blobs(&mut self) {
        let settings =
            Settings { layers: self.scene_to_keep().layers, ..self.kept.settings.clone() };
        self.keep_with_blobs(settings);
    }

    /// In one of My scenes that is stopped, where the user puts blobs is a change like any other.
    pub(super) fn keep_placed_blobs(&mut self) {
        let count = self.world.gesture_count();
        if self.world.is_held()
            || std::mem::replace(&mut self.exchange.kept_gestures, count) == count
        {
            return;
        }
        if self.kept.origin.home.is_mine() && !self.world.is_running() {
            let mut settings =
                Settings { layers: self.scene_to_keep().layers, ..self.kept.settings.clone() };
            settings.pause_like(&self.kept.settings);
            self.keep_with_blobs(settings);
        }
    }

    fn keep_with_blobs(&mut self, settings: Settings) {
        self.world.edit_opened(&self.kept.settings, &settings);
        self.keep(settings, false);
    }

    /// Takes the scene as it plays to a new `name` in My scenes.
    pub fn keep_as(&mut self, name: String) {
        let scene = self.scene();
        let from = self.kept.origin.clone();
        if !self.exchange.is_keeping_as() {
            self.ask(Request::KeepAs { from: from.id.clone(), name, scene: scene.clone().into() });
            self.exchange.new_scene = Some(NewScene { from, settings: scene.0, edits: Vec::new() });
        }
    }

    /// How to come back to the scene as it now stands.
    pub fn reference(&self) -> Reference {
        self.reference_to(self.scene_to_keep())
    }

    /// How a wallpaper or a screensaver is to show what plays: in motion, and anew at each start.
    #[cfg(desktop)]
    pub fn reference_to_leave_running(&self) -> Reference {
        let Scene(mut settings) = self.scene();
        settings.common.seed = None;
        settings.unpause();
        self.reference_to(settings)
    }

    fn reference_to(&self, played: Settings) -> Reference {
        let pose = Pose::between(&Scene(self.kept.settings.clone()), &Scene(played));
        Reference { scene: self.kept.origin.id.clone(), pose }
    }

    /// Takes in what the store says. Gives back a reply that is not for a player.
    pub fn receive(&mut self, reply: Reply) -> Option<Reply> {
        if matches!(reply, Reply::Opened(..) | Reply::NotOpened(_)) {
            // A wallpaper is also sent scenes that its player has not asked for.
            self.exchange.unanswered_opens = self.exchange.unanswered_opens.saturating_sub(1);
        }
        match reply {
            Reply::Opened(stored, pose) => self.start(Start { pose, ..Start::of(*stored) }),
            Reply::NotOpened(why) => self.events.push(Event::Failed(why)),
            Reply::Changed { stored, edit_count } => {
                self.exchange.update = Some((stored, edit_count));
                self.take_update();
            }
            Reply::Mended => self.events.push(Event::Opened),
            Reply::KeptAs(origin) => self.become_new_scene(origin),
            Reply::Version(id, scene) if id == self.kept.origin.id => {
                if self.go_back_to(scene.0) {
                    self.events.push(Event::Remark("gone back; Undo returns".to_owned()));
                }
            }
            other => return Some(other),
        }
        None
    }

    /// Carries over to what plays the changes that others have made to the scene.
    pub(super) fn take_update(&mut self) {
        let is_busy = self.loading.is_changing() || self.exchange.is_keeping_as();
        let Some((stored, edit_count)) = self.exchange.update.take_if(|_| !is_busy) else { return };
        if edit_count != self.exchange.edit_count || stored.origin.id != self.kept.origin.id {
            return;
        }
        let edit = self.kept.update(*stored);
        let before = self.own_settings();
        let mut after = before.clone();
        edit.apply_to(&mut after);
        // It keeps its seed, so that only the edit shows.
        after.common.seed = after.common.seed.or(before.common.seed);
        if self.kept.is_touched {
            after.layers.take_selection_of(&before.layers);
        }
        if self.config.is_unattended {
            after.pause_like(&before);
        }
        if after != before {
            self.play_edit(&Edit { before, after });
        }
    }

    /// Goes over to the scene that has been made, if it could be.
    fn become_new_scene(&mut self, made: Option<Origin>) {
        let Some(NewScene { from, mut settings, edits }) = self.exchange.new_scene.take() else {
            return;
        };
        if let Some(made) = &made {
            self.history.move_steps(&from.id, &made.id);
            if self.kept.origin.id == from.id {
                self.kept.drop_overrides();
                self.kept.origin = made.clone();
                self.kept.original = settings.clone();
                edits.iter().for_each(|edit| edit.apply_to(&mut settings));
                self.kept.settings = settings;
                self.follow();
            }
        }
        let home = made.unwrap_or(from);
        edits.into_iter().for_each(|edit| self.send(home.clone(), edit, false));
    }
}
