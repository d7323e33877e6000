//! My scenes: making, renaming, copying and deleting their files. None is ever put over another.

use super::{
    Edit, Home, Origin, SceneId, Scenes, Stamp, Store,
    names::{are_alike, free_name, name_of, name_problem},
    records::{DELETED, Record, is_scene_file},
};
use crate::{Error, Result, Scene};
use std::path::{Path, PathBuf};

fn taken(name: &str) -> Error {
    Error::Input(format!("there is a scene called {name} already; choose another name"))
}

impl<S: Store> Scenes<S> {
    /// The scene files in `folder`.
    pub(super) async fn scene_files(&self, folder: &Path) -> Result<Vec<(PathBuf, Stamp)>> {
        let mut files = self.store.list(folder).await?;
        files.retain(|(path, _)| is_scene_file(path));
        Ok(files)
    }

    /// A path in `folder` for a scene called `name`, or with a number after it, that no file has. Nor
    /// has any scene in `.deleted` whose file is gone.
    async fn free_path(&mut self, folder: &Path, name: &str) -> Result<PathBuf> {
        let mut paths: Vec<_> =
            self.store.list(folder).await?.into_iter().map(|own| own.0).collect();
        for summary in self.summaries().await? {
            if let Home::Deleted(path) = summary.origin.home {
                paths.extend(path.parent().is_some_and(|own| own == folder).then_some(path));
            }
        }
        paths.retain(|path| is_scene_file(path));
        let is_taken = |name: &str| paths.iter().any(|path| are_alike(&name_of(path), name));
        Ok(folder.join(free_name(name, is_taken) + ".toml"))
    }

    /// A free path in My scenes for a scene called `name`, ready for a file to be put there.
    async fn claim_free_name(&mut self, name: &str) -> Result<PathBuf> {
        let folder = self.store.scenes_folder().to_owned();
        self.finish_moves().await?;
        let path = self.free_path(&folder, name).await?;
        self.release(&path).await.map(|()| path)
    }

    /// The path for a scene called exactly `name`, or an error that says why there is none.
    async fn claim_name(&mut self, name: &str) -> Result<PathBuf> {
        if let Some(problem) = name_problem(name) {
            return Err(Error::Input(problem));
        }
        let path = self.claim_free_name(name).await?;
        if name_of(&path) == name { Ok(path) } else { Err(taken(name)) }
    }

    /// Writes down where each file is whose move was cut short, before its old name is used again.
    async fn finish_moves(&mut self) -> Result<()> {
        for summary in self.summaries().await?.iter().filter(|summary| summary.is_moving) {
            let record = Record { moving_to: None, ..self.record(&summary.origin.id).await? };
            self.write_record(&summary.origin.id, &record).await?;
        }
        Ok(())
    }

    /// If a scene's file has been taken from `path` by another program, counts that scene as deleted,
    /// so that a new one there does not inherit its changes and versions.
    async fn release(&mut self, path: &Path) -> Result<()> {
        for summary in self.summaries().await? {
            if summary.origin.home.file() == Some(path) {
                let Origin { id, title, .. } = summary.origin;
                let hidden =
                    self.free_path(&self.store.scenes_folder().join(DELETED), &title).await?;
                let file = Some(self.relative(&hidden));
                let record = Record { file, title: Some(title), ..self.record(&id).await? };
                self.write_record(&id, &record).await?;
            }
        }
        Ok(())
    }

    /// Writes `text` as a new scene at `path`, which has been claimed.
    async fn create(&mut self, path: &Path, text: &str) -> Result<Origin> {
        self.store.write(path, text.as_bytes()).await?;
        let summaries = self.summaries().await?;
        self.identify_file(path, &summaries).await
    }

    /// Adds `text` to My scenes under `name` or the like, unless it is there already.
    pub(super) async fn add_once(&mut self, name: &str, text: &str) -> Result<Origin> {
        for (path, stamp) in self.scene_files(self.store.scenes_folder()).await? {
            let own_name = name_of(&path);
            let unnumbered = own_name.trim_end_matches(|own: char| own.is_numeric() || own == ' ');
            let may_be_it = stamp.length == text.len() as u64 && name.starts_with(unnumbered);
            if may_be_it && self.read_text(&path).await?.as_deref() == Some(text) {
                let summaries = self.summaries().await?;
                return self.identify_file(&path, &summaries).await;
            }
        }
        let path = self.claim_free_name(name).await?;
        self.create(&path, text).await
    }

    /// Makes `scene` one of My scenes, called `name`.
    pub(super) async fn keep_as(&mut self, name: &str, scene: &Scene) -> Result<Origin> {
        let text = scene.to_self_contained_toml()?;
        let path = self.claim_name(name).await?;
        let origin = self.create(&path, &text).await?;
        let mut loaded = self.load(&origin.id).await?;
        self.add_version(&origin.id, &loaded.stored.scene).await?;
        self.write_home(&mut loaded).await.map(|()| origin)
    }

    /// Puts the scene `id` back as it was before this sitting. Says what [`Self::edit`] does.
    pub(super) async fn put_back(&mut self, id: &SceneId) -> Result<bool> {
        let Some(version) = self.before_this_sitting(id).await? else { return Ok(false) };
        let after = self.read_version(id, version.digest).await?.0;
        let before = self.load(id).await?.stored.scene.0;
        self.edit(id, &Edit { before, after }, false).await
    }

    /// The record of `id`, and its file, which must be or have been one of My scenes.
    async fn own_file(&mut self, id: &SceneId) -> Result<(Record, Origin, PathBuf)> {
        self.finish_moves().await?;
        let record = self.record(id).await?;
        let origin = self.origin_of(id, &record);
        let path = origin.home.file().filter(|_| origin.home.is_mine()).map(Path::to_owned);
        let path =
            path.ok_or_else(|| Error::Input(format!("{} is not in My scenes", origin.title)))?;
        Ok((record, origin, path))
    }

    /// Moves the file of `id`, which has this `record`, from `from` to `to`. If it is gone, it is made
    /// again from the record.
    async fn move_file(
        &mut self,
        id: &SceneId,
        mut record: Record,
        [from, to]: [&Path; 2],
    ) -> Result<()> {
        record.file = Some(self.relative(from));
        record.moving_to = Some(self.relative(to));
        self.write_record(id, &record).await?;
        if self.exists(from).await? {
            self.store.rename(from, to).await?;
        } else {
            let text = self.load(id).await?.base.to_self_contained_toml()?;
            self.store.write(to, text.as_bytes()).await?;
        }
        record.file = record.moving_to.take();
        self.write_record(id, &record).await
    }

    /// Gives the scene `id` another `name`, and returns its old one.
    pub(super) async fn rename(&mut self, id: &SceneId, name: &str) -> Result<String> {
        let (record, origin, from) = self.own_file(id).await?;
        let recased = from.with_file_name(format!("{name}.toml"));
        let files = self.scene_files(self.store.scenes_folder()).await?;
        // A change of case would find the scene's own file in the way.
        let is_recased = matches!(origin.home, Home::Mine(_))
            && are_alike(&origin.title, name)
            && files.iter().all(|(path, _)| *path != recased);
        let to = if is_recased { recased } else { self.claim_name(name).await? };
        if is_recased && to != from {
            self.release(&to).await?;
        }
        self.move_file(id, record, [&from, &to]).await.map(|()| origin.title)
    }

    /// Copies the scene `id` beside itself.
    pub(super) async fn copy(&mut self, id: &SceneId) -> Result<Origin> {
        let loaded = self.load(id).await?;
        let text = match self.edited_text(&loaded).await? {
            Some(text) => text,
            None => loaded.stored.scene.to_self_contained_toml()?,
        };
        let path = self.claim_free_name(&format!("{} copy", loaded.stored.origin.title)).await?;
        self.create(&path, &text).await
    }

    /// Moves the scene `id` out of sight. Whatever refers to it goes on doing so.
    pub(super) async fn delete(&mut self, id: &SceneId) -> Result<()> {
        let (mut record, origin, from) = self.own_file(id).await?;
        if matches!(origin.home, Home::Deleted(_)) {
            return Ok(());
        }
        // With the scene in its record, it opens there even if it names pictures by relative paths.
        if let Ok(mut loaded) = self.load(id).await {
            self.write_home(&mut loaded).await?;
            record = self.record(id).await?;
        }
        let to = self.free_path(&self.store.scenes_folder().join(DELETED), &origin.title).await?;
        self.move_file(id, Record { title: Some(origin.title), ..record }, [&from, &to]).await
    }

    /// Brings a deleted scene back, with a number after its name if that is taken.
    pub(super) async fn undelete(&mut self, id: &SceneId) -> Result<()> {
        let (_, origin, from) = self.own_file(id).await?;
        if matches!(origin.home, Home::Mine(_)) && self.exists(&from).await? {
            return Ok(());
        }
        let to = self.claim_free_name(&origin.title).await?;
        // Claiming its own old name has released it.
        let (record, _, from) = self.own_file(id).await?;
        self.move_file(id, record, [&from, &to]).await
    }
}
