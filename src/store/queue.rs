//! The edits that wait to be written. One that cannot be stays here and is tried again. Those that
//! are left when the program ends go to `waiting/`, which takes no turn, for the next one to write.

use super::{Edit, SceneId, Scenes, Store};
use crate::{Error, Result, Scene, scene::Settings};
use serde::{Deserialize, Serialize};
use std::{collections::HashMap, path::PathBuf};

const FOLDER: &str = "waiting";
/// A large file takes its changes once there has been none for this many milliseconds.
const LARGE_FILE_DELAY: u64 = 10_000;

struct Waiting {
    scene: SceneId,
    edit: Edit,
    goes_on: bool,
    /// Where it has been left.
    file: Option<PathBuf>,
}

/// Such a file.
#[derive(Deserialize, Serialize)]
struct Left {
    scene: SceneId,
    before: String,
    after: String,
}

/// What is still to be written.
#[derive(Default)]
pub struct Queue {
    /// The oldest first.
    edits: Vec<Waiting>,
    /// When each large file should take the changes in its record.
    large_files: HashMap<SceneId, u64>,
}

impl Queue {
    /// Adds `edit`, which `goes_on` with the drag of the last one or does not.
    pub fn push(&mut self, scene: SceneId, edit: Edit, goes_on: bool) {
        match self.edits.last_mut() {
            Some(last) if goes_on && last.scene == scene => last.edit.after = edit.after,
            _ => self.edits.push(Waiting { scene, edit, goes_on, file: None }),
        }
    }

    /// Whether there is nothing left to write.
    pub fn is_empty(&self) -> bool {
        self.edits.is_empty() && self.large_files.is_empty()
    }

    /// Makes to `settings` the edits that wait for the scene `id`.
    pub fn apply_to(&self, id: &SceneId, settings: &mut Settings) {
        for waiting in self.edits.iter().filter(|waiting| waiting.scene == *id) {
            waiting.edit.apply_to(settings);
        }
    }

    /// Notes that the large file of `id` lacks a change that was made at `now`.
    pub fn note_large_file(&mut self, id: SceneId, now: u64) {
        self.large_files.insert(id, now + LARGE_FILE_DELAY);
    }

    /// Writes each edit, but for those that come after one of the same scene that failed.
    pub(super) async fn write_edits<S: Store>(&mut self, scenes: &mut Scenes<S>) -> Result<()> {
        let mut outcome = Ok(());
        for waiting in std::mem::take(&mut self.edits) {
            if self.edits.iter().any(|stuck| stuck.scene == waiting.scene) {
                self.edits.push(waiting);
                continue;
            }
            let write = async |scenes: &mut Scenes<S>| {
                let is_large = scenes.edit(&waiting.scene, &waiting.edit, waiting.goes_on).await?;
                if let Some(file) = &waiting.file {
                    scenes.store.remove(file).await?;
                }
                Ok(is_large)
            };
            match scenes.in_turn(write).await {
                Ok(true) => self.note_large_file(waiting.scene, scenes.store.now()),
                Ok(false) => {}
                Err(error) => {
                    outcome = Err(error);
                    self.edits.push(waiting);
                }
            }
        }
        outcome
    }

    /// Writes the large files that are due by `time`.
    pub(super) async fn write_large_files<S: Store>(&mut self, scenes: &mut Scenes<S>, time: u64) {
        let due: Vec<_> = self.large_files.extract_if(|_, due| *due <= time).collect();
        for (id, _) in due {
            if let Err(error) = scenes.settle(&id, true).await {
                scenes.notices.push(format!("your changes are kept apart for now: {error}"));
            }
        }
    }

    /// Leaves the edits for the next program to write.
    #[cfg(desktop)]
    pub(super) async fn leave<S: Store>(&mut self, scenes: &mut Scenes<S>) -> Result<()> {
        let folder = scenes.config(FOLDER);
        let now = scenes.store.now();
        let unfiled = self.edits.drain(..).filter(|waiting| waiting.file.is_none());
        for (number, Waiting { scene, edit, .. }) in unfiled.enumerate() {
            let before = Scene(edit.before).to_self_contained_toml()?;
            let after = Scene(edit.after).to_self_contained_toml()?;
            let text = toml::to_string(&Left { scene, before, after });
            let text = text.map_err(|cause| Error::Platform(cause.to_string()))?;
            let path = folder.join(format!("{now}-{}-{number:06}.toml", scenes.sitting));
            scenes.store.write(&path, text.as_bytes()).await?;
        }
        Ok(())
    }

    /// Takes up the edits that other programs have left.
    pub(super) async fn take_up<S: Store>(&mut self, scenes: &Scenes<S>) -> Result<()> {
        let mut files = scenes.scene_files(&scenes.config(FOLDER)).await?;
        files.sort_by(|(one, _), (other, _)| one.cmp(other));
        for (path, _) in files {
            let text = scenes.read_text(&path).await?.unwrap_or_default();
            let left: Left =
                toml::from_str(&text).map_err(|fault| Error::in_file(&path, fault.message()))?;
            let before = Scene::parse_with_files(&left.before, &[])?.0;
            let after = Scene::parse_with_files(&left.after, &[])?.0;
            let edit = Edit { before, after };
            self.edits.push(Waiting { scene: left.scene, edit, goes_on: false, file: Some(path) });
        }
        Ok(())
    }
}
