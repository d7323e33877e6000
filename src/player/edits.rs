//! What the user does to a scene's settings: undoing it, resetting it, and having it remembered.

use super::{Event, Origin, Player, loading::Cause};
use crate::{
    Command, Key, Scene,
    scene::{Settings, presets::Preset},
    settings::write_table,
};
use std::{collections::HashMap, time::Duration};

/// The steps that can be undone, of all scenes together.
const UNDO_DEPTH: usize = 200;
/// Changes to the same keys that follow each other this closely are one step, as a slider's are.
const ONE_DRAG: Duration = Duration::from_millis(600);

/// One change of settings. Only what differs between its two sides counts.
#[derive(Clone)]
pub struct Edit {
    pub before: Settings,
    pub after: Settings,
    /// Whether it brings the stock scene back, so that all earlier edits are to be forgotten.
    pub is_reset: bool,
}

impl Edit {
    /// Makes the same change to `settings`, unless that would break one of their rules.
    pub fn apply_to(&self, settings: &mut Settings) {
        let mut edited = settings.clone();
        edited.merge(&self.before, &self.after);
        if edited.check().is_ok() {
            *settings = edited;
        }
    }

    /// The same to a preset as the user has left it. A reset brings back its `stock` scene.
    pub fn apply_to_preset(&self, scene: &mut Scene, stock: &Scene) {
        match self.is_reset {
            true => scene.clone_from(stock),
            false => self.apply_to(&mut scene.0),
        }
    }

    /// The keys that it changes, as a scene file calls them.
    fn keys(&self) -> Vec<String> {
        let [before, after] =
            [&self.before, &self.after].map(|side| write_table(&mut side.clone()));
        let mut keys = Vec::new();
        for (name, new) in after.iter().filter(|(name, new)| before.get(*name) != Some(new)) {
            match (before.get(name), new.as_table()) {
                (Some(old), Some(table)) => {
                    let changed = table.iter().filter(|(key, value)| old.get(key) != Some(value));
                    keys.extend(changed.map(|(key, _)| format!("{name}.{key}")));
                }
                _ => keys.push(name.clone()),
            }
        }
        keys
    }
}

/// Where a host keeps the user's edits from one run to the next.
pub trait Memory: Send + Sync {
    /// Takes note of an edit. It is called between frames, so it must not wait for anything.
    fn note(&self, origin: &Origin, edit: &Edit);

    /// `preset` as the user has left it. It is called with the player's slow work.
    fn recall(&self, preset: &'static Preset) -> crate::Result<Scene>;

    /// Gives up what [`Self::recall`] gave, since no world can start from it.
    fn reject(&self, preset: &'static Preset, fault: &crate::Error);
}

/// An edit that can be undone.
struct Step {
    origin: Origin,
    edit: Edit,
    at: Duration,
    /// How many gestures the world had had by then. Those made since are undone first.
    gesture_count: usize,
}

/// The edits of this run.
#[derive(Default)]
pub struct History {
    steps: Vec<Step>,
    /// For each scene that no [`Memory`] keeps, all its edits since it was last saved, as one.
    unsaved: HashMap<Origin, Edit>,
    /// The scene that a file has taken the place of, which the last undo brings back.
    pub replaced: Option<(Origin, Scene)>,
}

impl History {
    /// Notes that another world is playing, which has none of the old one's gestures.
    pub fn forget_gestures(&mut self) {
        self.steps.iter_mut().for_each(|step| step.gesture_count = 0);
    }

    /// What has been done to the scene from `origin` and not saved.
    pub fn unsaved(&self, origin: &Origin) -> Option<Edit> {
        self.unsaved.get(origin).cloned()
    }

    fn push(&mut self, step: Step) {
        let goes_on = |last: &&mut Step| {
            step.at < last.at + ONE_DRAG
                && last.origin == step.origin
                && last.gesture_count == step.gesture_count
                && !(last.edit.is_reset || step.edit.is_reset)
                && last.edit.keys() == step.edit.keys()
        };
        match self.steps.last_mut().filter(goes_on) {
            Some(last) => {
                last.edit.after.merge(&step.edit.before, &step.edit.after);
                last.at = step.at;
            }
            None => self.steps.push(step),
        }
        self.steps.drain(..self.steps.len().saturating_sub(UNDO_DEPTH));
    }
}

impl Player {
    /// Notes that the user has just changed the settings from `before`.
    pub(super) fn note_edit(&mut self, mut before: Settings, cause: Cause) {
        let mut after = self.world.settings();
        self.world.edit_opened(&before, &after);
        self.loading.show_background(&mut before);
        self.loading.show_background(&mut after);
        let is_reset = cause == Cause::Reset;
        if before == after && !is_reset {
            return;
        }
        let origin = self.origin.clone();
        let edit = Edit { before, after, is_reset };
        self.config.memory.iter().for_each(|memory| memory.note(&origin, &edit));
        let is_remembered = origin.preset().is_some() && self.config.memory.is_some();
        let can_come_back = origin.preset().is_some() || origin.file.is_some();
        if is_reset {
            self.history.unsaved.remove(&origin);
        } else if can_come_back && !is_remembered {
            let all = self.history.unsaved.entry(origin.clone()).or_insert_with(|| edit.clone());
            all.after.merge(&edit.before, &edit.after);
        }
        if cause != Cause::Undo && edit.before != edit.after {
            let gesture_count = self.world.gesture_count();
            self.history.push(Step { origin, edit, at: self.now, gesture_count });
        }
    }

    /// Whether `command` is one by which the user may change a setting.
    pub(super) fn may_edit(&self, command: Command) -> bool {
        match command {
            // Stopping is no part of a scene that the user would want back.
            Command::Key(key) => !matches!(key, Key::Space | Key::Undo),
            Command::Zoom(_) => true,
            Command::Move { .. } => self.world.is_looking() || self.world.is_arranging(),
            _ => false,
        }
    }

    /// Opens a scene file that the user has brought, in a way that can be undone.
    pub fn open_file(
        &mut self,
        origin: Origin,
        read: impl FnOnce() -> crate::Result<Scene> + Send + 'static,
    ) {
        self.open(origin, read);
        self.loading.can_be_undone = true;
    }

    /// Opens a scene that has all its edits in it already, as one from a page's history has.
    #[cfg(target_family = "wasm")]
    pub fn open_afresh(
        &mut self,
        origin: Origin,
        read: impl FnOnce() -> crate::Result<Scene> + Send + 'static,
    ) {
        self.history.unsaved.remove(&origin);
        self.open(origin, read);
    }

    /// Whether Ctrl+Z would do anything.
    pub fn can_undo(&self) -> bool {
        self.world.can_undo()
            || self.history.replaced.is_some()
            || self.history.steps.iter().any(|step| step.origin == self.origin)
    }

    /// Takes back this scene's last edit, unless a gesture has come since. Says whether it did.
    pub(super) fn undo_edit(&mut self) -> bool {
        if self.loading.cancel_edit() {
            return true;
        }
        let steps = &mut self.history.steps;
        let Some(index) = steps.iter().rposition(|step| step.origin == self.origin) else {
            let replaced = self.history.replaced.take_if(|_| !self.world.can_undo());
            return replaced.map(|(origin, scene)| self.open(origin, || Ok(scene))).is_some();
        };
        if self.world.can_undo() && self.world.gesture_count() > steps[index].gesture_count {
            return false;
        }
        let Edit { before, after, .. } = steps.remove(index).edit;
        let mut settings = self.settings();
        settings.merge(&after, &before);
        self.change(settings, Cause::Undo, false);
        true
    }

    /// Brings back the stock preset or, for any other scene, what was opened or last saved.
    pub fn reset(&mut self) {
        let stock = self.origin.preset().and_then(|preset| Scene::preset(preset.name).ok());
        let mut settings = stock.map_or_else(|| self.unedited.clone(), |Scene(stock)| stock);
        let now = self.settings();
        settings.common.seed = now.common.seed;
        if let Some((goo, now)) = settings.layers.goo.as_mut().zip(now.layers.goo) {
            goo.moving = now.moving;
        }
        self.loading.hide_background(&mut settings);
        self.change(settings, Cause::Reset, false);
        self.events.push(Event::Remark("reset; Undo brings your changes back".to_owned()));
    }

    /// The scene as it should be saved: with its own background, even in a widget.
    pub fn scene(&self) -> Scene {
        let mut scene = self.world.scene();
        self.loading.show_background(&mut scene.0);
        scene
    }

    /// Notes that the scene that came from `old` is now known as `new`, since it was saved or renamed.
    pub fn move_origin(&mut self, old: &Origin, new: Origin, is_saved: bool) {
        let unsaved = self.history.unsaved.remove(old).filter(|_| !is_saved);
        self.history.unsaved.extend(unsaved.map(|edit| (new.clone(), edit)));
        for step in self.history.steps.iter_mut().filter(|step| step.origin == *old) {
            step.origin = new.clone();
        }
        if self.origin == *old {
            self.origin = new;
            if is_saved {
                self.unedited = self.world.settings();
                self.loading.show_background(&mut self.unedited);
            }
        }
    }
}
