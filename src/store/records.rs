//! The record that each scene but a preset has. It ties the scene's identity to its file, and holds
//! the changes that are not in that file.

use super::{Digest, Home, Origin, SceneId, Scenes, Stamp, Store, names::name_of};
use crate::{Error, Result, Scene, asset::extension_of};
use serde::{Deserialize, Serialize};
use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};
use toml::Table;

/// Where the records are, in the config folder.
pub const FOLDER: &str = "records";
/// Where deleted scenes are, in the folder of My scenes.
pub const DELETED: &str = ".deleted";

/// One scene's record.
#[derive(Clone, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct Record {
    /// Relative to the folder of My scenes, if it is in there. A received scene has none.
    pub file: Option<PathBuf>,
    /// Where the file is about to be moved to. After a crash it is at one place or the other.
    pub moving_to: Option<PathBuf>,
    /// Its name, where the file's own does not give that.
    pub title: Option<String>,
    /// The keys in which the scene differs from `base`.
    pub changes: Table,
    /// The keys in which the scene that Reset brings back differs from `base`.
    pub original: Table,
    /// The file's scene when it was last seen, which tells what its author has edited since.
    pub base: Option<Table>,
}

/// What a list of scenes needs of a record.
#[derive(Clone)]
pub struct Summary {
    pub origin: Origin,
    pub stamp: Stamp,
    pub has_changes: bool,
    /// Whether the scene could be made again without its file.
    pub has_base: bool,
    pub is_moving: bool,
}

/// What is known of the records without asking the store.
#[derive(Default)]
pub struct Records {
    /// Those of scenes that have been found and not yet written, perhaps since the disk is full.
    unwritten: HashMap<SceneId, Record>,
    summaries: HashMap<PathBuf, Summary>,
    /// The paths that are not Unicode, by the nearest text that a record can hold.
    odd_paths: HashMap<PathBuf, PathBuf>,
}

/// Whether the file at `path` has the name of one of My scenes.
pub fn is_scene_file(path: &Path) -> bool {
    extension_of(path) == "toml" && !name_of(path).starts_with('.')
}

impl<S: Store> Scenes<S> {
    /// The file of the record of `id`.
    pub(super) fn record_path(&self, id: &SceneId) -> PathBuf {
        self.config(FOLDER).join(format!("{id}.toml"))
    }

    /// `path` as a record has it, so that the user's folders can be moved.
    pub(super) fn relative(&self, path: &Path) -> PathBuf {
        let within = path.strip_prefix(self.store.scenes_folder()).unwrap_or(path);
        within.to_string_lossy().into_owned().into()
    }

    /// The record of `id`, with any move of its file brought to an end.
    pub(super) async fn record(&self, id: &SceneId) -> Result<Record> {
        let path = self.record_path(id);
        let mut record: Record = match self.read_text(&path).await? {
            Some(text) => toml::from_str(&text).map_err(|fault| {
                Error::in_file(&path, format!("{}; delete this file", fault.message()))
            })?,
            None => self.records.unwritten.get(id).cloned().ok_or_else(|| {
                Error::Input("that scene is not kept here; ask for its link or file".to_owned())
            })?,
        };
        if let Some(to) = record.moving_to.clone() {
            let folder = self.store.scenes_folder();
            let from = folder.join(record.file.clone().unwrap_or_default());
            if self.exists(&folder.join(&to)).await? && !self.exists(&from).await? {
                record.file = Some(to);
            }
        }
        Ok(record)
    }

    /// Whether the store has the record of `id`.
    pub(super) async fn is_recorded(&self, id: &SceneId) -> Result<bool> {
        self.exists(&self.record_path(id)).await
    }

    /// Keeps `record` as that of `id`.
    pub(super) async fn write_record(&mut self, id: &SceneId, record: &Record) -> Result<()> {
        let text = toml::to_string(record).map_err(|cause| Error::Platform(cause.to_string()))?;
        self.write_with_pictures(&self.record_path(id), &text).await
    }

    /// What the scene with this `record` is, and is called.
    pub(super) fn origin_of(&self, id: &SceneId, record: &Record) -> Origin {
        let folder = self.store.scenes_folder();
        let path_of = |file| folder.join(self.records.odd_paths.get(file).unwrap_or(file));
        let home = match record.file.as_ref().map(path_of) {
            None => Home::Received,
            Some(path) if !is_scene_file(&path) => Home::File(path),
            Some(path) if path.parent() == Some(folder) => Home::Mine(path),
            Some(path) if path.parent() == Some(&folder.join(DELETED)) => Home::Deleted(path),
            Some(path) => Home::File(path),
        };
        let title = match &home {
            Home::Mine(path) | Home::File(path) => Some(name_of(path)),
            _ => record.title.clone().or(home.file().map(name_of)),
        };
        Origin { id: id.clone(), home, title: title.unwrap_or_default() }
    }

    /// Every record that opens. Only those that have changed since the last call are read.
    pub(super) async fn summaries(&mut self) -> Result<Vec<Summary>> {
        let mut all = Vec::new();
        for (path, stamp) in self.store.list(&self.config(FOLDER)).await? {
            let known = self.records.summaries.get(&path);
            if let Some(known) = known.filter(|known| known.stamp == stamp && !known.is_moving) {
                all.push(known.clone());
            } else if let Some(id) = SceneId::parse(&name_of(&path))
                && let Ok(record) = self.record(&id).await
            {
                let summary = Summary {
                    origin: self.origin_of(&id, &record),
                    stamp,
                    has_changes: !record.changes.is_empty(),
                    has_base: record.base.is_some(),
                    is_moving: record.moving_to.is_some(),
                };
                self.records.summaries.insert(path, summary.clone());
                all.push(summary);
            }
        }
        Ok(all)
    }

    /// The scene in the file at `path`, among these `summaries` or else new. Every program that finds a
    /// new one gives it the same identity, so that none need write to open it.
    pub(super) async fn identify_file(
        &mut self,
        path: &Path,
        summaries: &[Summary],
    ) -> Result<Origin> {
        let record = Record { file: Some(self.relative(path)), ..Record::default() };
        if path.to_str().is_none() {
            self.records.odd_paths.insert(self.relative(path), path.to_owned());
        }
        let is_it = |own: &Path| own.to_string_lossy() == path.to_string_lossy();
        if let Some(known) =
            summaries.iter().find(|known| known.origin.home.file().is_some_and(is_it))
        {
            return Ok(known.origin.clone());
        }
        // A scene that had this name before has taken its identity with it.
        let candidate = |number| Digest::of(format!("{number} {}", path.display())).into();
        let mut number = 0;
        while self.is_recorded(&candidate(number)).await? {
            number += 1;
        }
        let id = candidate(number);
        let origin = self.origin_of(&id, &record);
        self.records.unwritten.insert(id, record);
        Ok(origin)
    }

    /// The identity of a `scene` that has come with no file. The same scene always has the same one.
    pub(super) fn identify_received(&mut self, title: &str, scene: &Scene) -> SceneId {
        let id = SceneId::from(Digest::of(format!("{title}\n{}", self.pictures.table_of(scene))));
        let base = Some(scene.to_self_contained_table());
        let record = Record { title: Some(title.to_owned()), base, ..Record::default() };
        self.records.unwritten.insert(id.clone(), record);
        id
    }
}
