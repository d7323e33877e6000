//! What the user does to a scene's settings: undoing it, doing it again, and going back to an earlier state.

use super::{Event, Player, arrival::Start};
use crate::{
    Command, Key, Scene,
    scene::Settings,
    store::{Edit, Reference, SceneId, Stored, Target},
};
use std::time::Duration;

/// The steps that can be undone, of all scenes together.
const UNDO_DEPTH: usize = 200;
/// Changes to the same keys that follow each other this closely are one step, as a slider's are.
const ONE_DRAG: Duration = Duration::from_millis(600);

/// An edit that can be undone.
struct Step {
    scene: SceneId,
    /// What it did to the settings that play, and to those that are kept.
    played: Edit,
    kept: Edit,
    /// When it was last added to. `None` if it is no part of a drag.
    at: Option<Duration>,
    /// How many gestures the world had had by then. Those made since are undone first.
    gesture_count: usize,
}

impl Step {
    fn keys(&self) -> Vec<String> {
        Scene(self.played.before.clone()).keys_changed_in(&Scene(self.played.after.clone()))
    }
}

/// What Undo has taken back.
enum Undone {
    Step(Box<Step>),
    /// The world has it.
    Gesture,
}

/// The edits of this run.
#[derive(Default)]
pub struct History {
    steps: Vec<Step>,
    /// Of the scene that plays. The next to be done again is last.
    undone: Vec<Undone>,
    /// The scene that a file has taken the place of, which the last undo brings back.
    pub replaced: Option<Reference>,
}

impl History {
    /// Notes that another world is playing, which has none of the old one's gestures.
    pub fn forget_gestures(&mut self) {
        self.steps.iter_mut().for_each(|step| step.gesture_count = 0);
    }

    /// Leaves nothing to redo.
    pub fn forget_undone(&mut self) {
        self.undone.clear();
    }

    /// Notes that the changes to the scene `old` have become the scene `new`.
    pub fn move_steps(&mut self, old: &SceneId, new: &SceneId) {
        self.steps
            .iter_mut()
            .filter(|step| step.scene == *old)
            .for_each(|step| step.scene = new.clone());
        self.undone.clear();
    }

    /// Adds `step`, and says whether it goes on with the last one.
    fn push(&mut self, step: Step) -> bool {
        self.undone.clear();
        let goes_on = |last: &&mut Step| {
            step.at.zip(last.at).is_some_and(|(now, then)| now < then + ONE_DRAG)
                && last.scene == step.scene
                && last.gesture_count == step.gesture_count
                && last.keys() == step.keys()
        };
        if let Some(last) = self.steps.last_mut().filter(goes_on) {
            step.played.apply_to(&mut last.played.after);
            step.kept.apply_to(&mut last.kept.after);
            last.at = step.at;
            return true;
        }
        self.steps.push(step);
        self.steps.drain(..self.steps.len().saturating_sub(UNDO_DEPTH));
        false
    }
}

impl Player {
    /// Notes that the user has just changed the settings from `before`.
    pub(super) fn note_edit(&mut self, mut before: Settings) {
        let mut after = self.world.settings();
        self.world.edit_opened(&before, &after);
        self.loading.show_background(&mut before);
        self.loading.show_background(&mut after);
        if before != after {
            let played = Edit { before, after };
            self.make_step(self.kept.after(&played), played, Some(self.now));
        }
    }

    /// Has `kept` kept, as one step with `played`.
    fn make_step(&mut self, kept: Settings, played: Edit, at: Option<Duration>) {
        let goes_on = self.history.push(Step {
            scene: self.kept.origin.id.clone(),
            played,
            kept: Edit { before: self.kept.settings.clone(), after: kept.clone() },
            at,
            gesture_count: self.world.gesture_count(),
        });
        self.keep(kept, goes_on);
    }

    /// Whether `command` is one by which the user may change a setting.
    pub(super) fn may_edit(&self, command: Command) -> bool {
        match command {
            // Stopping is no part of a scene that the user would want back.
            Command::Key(key) => !matches!(key, Key::Space | Key::Undo | Key::Redo),
            Command::Zoom(_) => true,
            Command::Move { .. } => self.world.is_looking() || self.world.is_arranging(),
            _ => false,
        }
    }

    /// Whether Ctrl+Z would do anything.
    pub fn can_undo(&self) -> bool {
        self.world.can_undo()
            || self.history.replaced.is_some()
            || self.history.steps.iter().any(|step| step.scene == self.kept.origin.id)
    }

    /// Whether Ctrl+Y would do anything.
    pub fn can_redo(&self) -> bool {
        let can_be_done = |own: &Undone| matches!(own, Undone::Step(_)) || self.world.can_redo();
        self.history.undone.iter().any(can_be_done)
    }

    /// Takes back this scene's last edit, unless a gesture has come since. Says whether it did.
    pub(super) fn undo_edit(&mut self) -> bool {
        if self.cancel_edit() {
            return true;
        }
        let steps = &mut self.history.steps;
        let last = steps.iter().rposition(|step| step.scene == self.kept.origin.id);
        let is_later = |index: usize| self.world.gesture_count() > steps[index].gesture_count;
        if self.world.can_undo() && last.is_none_or(is_later) {
            self.history.undone.push(Undone::Gesture);
            return false;
        }
        if let Some(index) = last {
            let step = steps.remove(index);
            self.replay(&step.played.reversed(), &step.kept.reversed());
            self.history.undone.push(Undone::Step(step.into()));
        } else if let Some(Reference { scene, pose }) = self.history.replaced.take() {
            self.open(Target::Scene(scene), pose);
        } else {
            return false;
        }
        true
    }

    /// Makes again what was undone last, unless that is a gesture. Says whether the world need not.
    pub(super) fn redo_edit(&mut self) -> bool {
        while let Some(undone) = self.history.undone.pop() {
            match undone {
                Undone::Gesture if self.world.can_redo() => return false,
                Undone::Gesture => {}
                Undone::Step(step) => {
                    self.replay(&step.played, &step.kept);
                    let gesture_count = self.world.gesture_count();
                    self.history.steps.push(Step { at: None, gesture_count, ..*step });
                    return true;
                }
            }
        }
        self.events.push(Event::Remark("nothing to redo".to_owned()));
        true
    }

    /// Makes one edit to the settings that play, and another to those that are kept.
    fn replay(&mut self, played: &Edit, kept: &Edit) {
        let mut settings = self.kept.settings.clone();
        kept.apply_to(&mut settings);
        self.keep(settings, false);
        self.play_edit(played);
    }

    /// Brings back the scene as it came.
    pub fn reset(&mut self) {
        let remark = match self.go_back_to(self.kept.original.clone()) {
            true => "reset; Undo brings your changes back",
            false => "this scene is as it came already",
        };
        self.events.push(Event::Remark(remark.to_owned()));
    }

    /// Makes the scene `wanted`, in one step that can be undone. Says whether that changes anything.
    pub(super) fn go_back_to(&mut self, wanted: Settings) -> bool {
        self.cancel_edit();
        let mut played = Edit { before: self.own_settings(), after: wanted.clone() };
        played.after.common.seed = wanted.common.seed.or(played.before.common.seed);
        played.after.pause_like(&played.before);
        if played.before == played.after && wanted == self.kept.settings {
            return false;
        }
        self.kept.drop_overrides();
        // Blobs that were placed by hand are in no setting that plays, so only a fresh start moves them.
        if self.kept.origin.home.is_mine() && self.world.gesture_count() > 0 {
            played.before = self.scene().0;
            self.start(Start::of(Stored {
                origin: self.kept.origin.clone(),
                scene: Scene(wanted.clone()),
                original: Scene(self.kept.original.clone()),
                file: self.kept.origin.title.clone().into(),
            }));
        } else {
            self.play_edit(&played);
        }
        self.make_step(wanted, played, None);
        true
    }
}
