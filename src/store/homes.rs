//! Reading a scene from its home, and changing it there.

use super::{Home, Origin, SceneId, Scenes, Stamp, Store, records::Record};
use crate::{
    Error, Result, Scene,
    asset::{AssetFile, decode_text},
    scene::{Settings, difference, presets::Preset},
};
use std::path::{Path, PathBuf};
use toml::Table;

/// A scene file of more bytes than this carries pictures. Its changes wait in its record, and are
/// written into it together.
const LARGE_FILE: u64 = 256_000;

/// One change of settings. Only what differs between its two sides counts.
#[derive(Clone, Debug)]
pub struct Edit {
    pub before: Settings,
    pub after: Settings,
}

impl Edit {
    /// Makes the same change to `settings`. Where the two would break a rule together, as with too
    /// many blobs, the edit has its way whole.
    pub fn apply_to(&self, settings: &mut Settings) {
        settings.merge(&self.before, &self.after);
        if settings.check().is_err() {
            settings.clone_from(&self.after);
        }
    }

    /// The edit that takes it back.
    pub fn reversed(&self) -> Self {
        Self { before: self.after.clone(), after: self.before.clone() }
    }
}

/// A scene as its home has it.
#[derive(Clone, Debug)]
pub struct Stored {
    pub origin: Origin,
    pub scene: Scene,
    /// What Reset brings back.
    pub original: Scene,
    /// The file that an error in it should name.
    pub file: PathBuf,
}

impl Stored {
    /// `preset` as it came.
    pub fn stock(preset: &Preset) -> Result<Self> {
        let scene = Scene::preset(preset.name)?;
        Ok(Self { origin: preset.into(), original: scene.clone(), scene, file: preset.name.into() })
    }
}

/// A scene, with what is needed to write it back.
pub struct Loaded {
    pub stored: Stored,
    /// The stock preset, the received scene, or what the file holds.
    pub base: Scene,
    /// Why its file would not open. The scene is then as it was last seen or, if a preset, as it came.
    pub fault: Option<Error>,
    /// As it was read. A preset has none.
    pub record: Option<Record>,
}

impl Loaded {
    /// Whether it is one of My scenes, and has changes that its file lacks.
    pub fn is_ahead_of_its_file(&self) -> bool {
        self.stored.origin.home.is_mine() && self.fault.is_none() && self.stored.scene != self.base
    }
}

/// `scene`, which was made from `old`, with what its author has edited to make `new`.
fn rebased(mut scene: Scene, old: &Scene, new: &Scene) -> Scene {
    if scene == *old {
        return new.clone();
    }
    Edit { before: old.0.clone(), after: new.0.clone() }.apply_to(&mut scene.0);
    scene
}

impl<S: Store> Scenes<S> {
    /// The file of the user's changes to `preset`.
    pub(super) fn preset_path(&self, preset: &Preset) -> PathBuf {
        self.config("presets").join(format!("{}.toml", preset.name))
    }

    /// The stamps of the files that make up the scene from `origin`. They change whenever it does.
    pub(super) async fn stamps_of(&self, origin: &Origin) -> Result<[Option<Stamp>; 2]> {
        let own = match origin.id.preset() {
            Some(preset) => self.preset_path(preset),
            None => self.record_path(&origin.id),
        };
        let file = match origin.home.file() {
            Some(path) => self.store.stamp(path).await?,
            None => None,
        };
        Ok([self.store.stamp(&own).await?, file])
    }

    /// The scene `id` as it now stands. It writes nothing.
    pub(super) async fn load(&mut self, id: &SceneId) -> Result<Loaded> {
        match id.preset() {
            Some(preset) => self.load_preset(preset).await,
            None => self.load_recorded(id).await,
        }
    }

    async fn load_preset(&mut self, preset: &Preset) -> Result<Loaded> {
        let mut stored = Stored { file: self.preset_path(preset), ..Stored::stock(preset)? };
        let base = stored.scene.clone();
        let changed = match self.read_text(&stored.file).await {
            Ok(Some(text)) => self.overlay(&base, &stored.file, &text).await,
            other => other.map(|_| base.clone()),
        };
        let fault = changed.map(|scene| stored.scene = scene).err();
        Ok(Loaded { stored, base, fault, record: None })
    }

    async fn load_recorded(&mut self, id: &SceneId) -> Result<Loaded> {
        let record = self.record(id).await?;
        let origin = self.origin_of(id, &record);
        let record_path = self.record_path(id);
        let file = origin.home.file().unwrap_or(&record_path).to_owned();
        let written = match origin.home.file() {
            Some(path) => Some(self.read_scene_file(path).await),
            None => None,
        };
        let Some(last_seen) = &record.base else {
            let empty = || Error::in_file(&record_path, "it holds no scene; delete this file");
            let base = written.ok_or_else(empty)??;
            let stored = Stored { origin, scene: base.clone(), original: base.clone(), file };
            return Ok(Loaded { stored, base, fault: None, record: Some(record) });
        };

        let blank = Scene(Settings::default());
        let mut base = self.overlay_table(&blank, &record_path, last_seen).await?;
        let mut scene = self.overlay_table(&base, &record_path, &record.changes).await?;
        let mut original = self.overlay_table(&base, &record_path, &record.original).await?;
        let mut fault = None;
        match written {
            Some(Ok(written)) => {
                scene = rebased(scene, &base, &written);
                original = rebased(original, &base, &written);
                base = written;
            }
            Some(Err(error)) => fault = Some(error),
            None => {}
        }
        let stored = Stored { origin, scene, original, file };
        Ok(Loaded { stored, base, fault, record: Some(record) })
    }

    async fn overlay_table(&mut self, base: &Scene, path: &Path, keys: &Table) -> Result<Scene> {
        if keys.is_empty() {
            return Ok(base.clone());
        }
        self.overlay(base, path, &keys.to_string()).await
    }

    /// The scene in the user's file at `path`.
    pub(super) async fn read_scene_file(&mut self, path: &Path) -> Result<Scene> {
        let missing =
            || Error::in_file(path, "cannot read it: there is no such file. Check the path");
        let stamp = self.store.stamp(path).await?.ok_or_else(missing)?;
        if let Some((known, known_stamp, scene)) = &self.large_file
            && known == path
            && *known_stamp == stamp
        {
            return Ok(scene.clone());
        }
        let bytes = self.store.read(path).await?.ok_or_else(missing)?.into();
        let file = AssetFile { path: path.to_owned(), bytes, carried: false };
        let scene = Scene::from_file(file, self.store.named_files())?;
        if stamp.length > LARGE_FILE {
            self.large_file = Some((path.to_owned(), stamp, scene.clone()));
        }
        Ok(scene)
    }

    /// The scene `id`, to be changed. A preset's file that makes no sense is first set aside.
    pub(super) async fn load_to_change(&mut self, id: &SceneId) -> Result<Loaded> {
        let mut loaded = self.load(id).await?;
        match loaded.fault.take_if(|_| id.preset().is_some()) {
            Some(fault @ Error::Input(_)) => {
                let what = format!("your file of changes to {}", loaded.stored.origin.title);
                self.set_aside(&loaded.stored.file, &what, &fault).await?;
            }
            Some(fault) => return Err(fault),
            None => {}
        }
        Ok(loaded)
    }

    /// Makes `edit` to the scene `id` as it now stands. If it `goes_on` with a drag, the state between
    /// is not worth a version. Says whether [`Self::settle`] is still to write it into a large file.
    pub(super) async fn edit(&mut self, id: &SceneId, edit: &Edit, goes_on: bool) -> Result<bool> {
        let mut loaded = match self.load_to_change(id).await {
            Err(_) if id.preset().is_none() => self.remake(id, &edit.before).await?,
            other => other?,
        };
        let found = loaded.stored.scene.clone();
        edit.apply_to(&mut loaded.stored.scene.0);
        if loaded.stored.scene == found {
            return Ok(false);
        }
        self.note_found(id, &found).await?;
        let passed = self.last_versions.remove(id);
        let made = self.add_version(id, &loaded.stored.scene).await?;
        self.write_home(&mut loaded).await?;
        if let Some(passed) = passed.filter(|own| goes_on && *own == self.digest_of(&found)) {
            self.drop_version(id, passed).await?;
        } else {
            self.thin_versions(id).await?;
        }
        self.last_versions.extend(made.map(|digest| (id.clone(), digest)));
        self.write_into_file(&mut loaded, LARGE_FILE).await
    }

    /// The scene `id`, whose file has gone before its record was written, as a window still has it.
    async fn remake(&mut self, id: &SceneId, settings: &Settings) -> Result<Loaded> {
        let mut record = self.record(id).await?;
        record.base.get_or_insert_with(|| self.pictures.table_of(&Scene(settings.clone())));
        self.write_record(id, &record).await?;
        self.load(id).await
    }

    /// The record that `loaded` should have.
    fn record_of(&mut self, loaded: &Loaded) -> Record {
        let base = self.pictures.table_of(&loaded.base);
        Record {
            file: loaded.stored.origin.home.file().map(|path| self.relative(path)),
            moving_to: None,
            title: loaded.record.as_ref().and_then(|record| record.title.clone()),
            changes: difference(&base, self.pictures.table_of(&loaded.stored.scene)),
            original: difference(&base, self.pictures.table_of(&loaded.stored.original)),
            base: Some(base),
        }
    }

    /// Keeps `loaded` in its preset's file or its record.
    pub(super) async fn write_home(&mut self, loaded: &mut Loaded) -> Result<()> {
        let mut record = self.record_of(loaded);
        let Stored { origin, scene, file, .. } = &loaded.stored;
        if origin.home != Home::Preset {
            return self.write_record(&origin.id, loaded.record.insert(record)).await;
        }
        record.changes.insert("version".to_owned(), i64::from(scene.0.common.version).into());
        self.write_with_pictures(file, &record.changes.to_string()).await
    }

    /// Moves the changes to one of My scenes from its record into its file, unless that is longer than
    /// `limit` bytes. Says whether they were left for that reason.
    async fn write_into_file(&mut self, loaded: &mut Loaded, limit: u64) -> Result<bool> {
        let path = loaded.stored.file.clone();
        let stamp = self.store.stamp(&path).await?;
        let Some(stamp) = stamp.filter(|_| loaded.is_ahead_of_its_file()) else { return Ok(false) };
        if !stamp.is_writable {
            let notice = "is read-only or a link, so your changes to it are kept apart";
            self.notices.push(format!("{} {notice}", path.display()));
            return Ok(false);
        }
        if stamp.length > limit {
            return Ok(true);
        }
        let Some(text) = self.edited_text(loaded).await? else { return Ok(false) };
        // An editor takes no turn, and may have saved meanwhile.
        if self.store.stamp(&path).await? != Some(stamp) {
            return Ok(true);
        }
        self.store.write(&path, text.as_bytes()).await?;
        loaded.base = loaded.stored.scene.clone();
        self.write_home(loaded).await.map(|()| false)
    }

    /// The text of the file of `loaded`, with its changes and the author's comments. `None` if the file
    /// no longer holds what was loaded, or cannot be edited so.
    pub(super) async fn edited_text(&self, loaded: &Loaded) -> Result<Option<String>> {
        let Stored { scene, file, .. } = &loaded.stored;
        let Some(bytes) = self.store.read(file).await? else { return Ok(None) };
        Ok(scene.written_over(&loaded.base, file, &decode_text(&bytes), self.store.named_files()))
    }

    /// Brings the record of `id` and its file up to date with each other. From then on the scene outlasts
    /// its file, and a change that has given way stays gone. Says whether a large file has been left
    /// behind, as it is without `writes_large_file`.
    pub(super) async fn settle(&mut self, id: &SceneId, writes_large_file: bool) -> Result<bool> {
        if id.preset().is_some() {
            return Ok(false);
        }
        let limit = if writes_large_file { u64::MAX } else { LARGE_FILE };
        let loaded = self.load(id).await?;
        let is_recorded = loaded.record.as_ref() == Some(&self.record_of(&loaded))
            && self.is_recorded(id).await?;
        if is_recorded && !loaded.is_ahead_of_its_file() {
            return Ok(false);
        }
        self.in_turn(async |scenes| {
            let mut loaded = scenes.load(id).await?;
            if !is_recorded {
                scenes.add_version(id, &loaded.stored.scene).await?;
                scenes.write_home(&mut loaded).await?;
                scenes.thin_versions(id).await?;
            }
            scenes.write_into_file(&mut loaded, limit).await
        })
        .await
    }
}
