//! Pictures and drawings, each kept once under its hash, as git keeps files. A kept scene names one as
//! `pictures/HASH/NAME`, so it stays small however often it is written.

use super::{Digest, Scenes, Store};
use crate::{
    Result, Scene,
    asset::{AssetFile, FileSource},
    scene::strings_in,
};
use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    sync::Arc,
};
use toml::Table;

const FOLDER: &str = "pictures";

/// The pictures that are in memory, so that none is read or hashed twice.
#[derive(Default)]
pub struct Pictures(Vec<(Digest, Arc<[u8]>)>);

impl Pictures {
    fn digest_of(&mut self, bytes: &Arc<[u8]>) -> Digest {
        let known = self.0.iter().find(|(_, own)| Arc::ptr_eq(own, bytes) || own == bytes);
        known.map(|(digest, _)| *digest).unwrap_or_else(|| {
            let digest = Digest::of(bytes);
            self.0.push((digest, bytes.clone()));
            digest
        })
    }

    fn get(&self, digest: Digest) -> Option<Arc<[u8]>> {
        self.0.iter().find(|(own, _)| *own == digest).map(|(_, bytes)| bytes.clone())
    }

    /// `scene` as it is kept, with its pictures named by their hashes.
    pub fn table_of(&mut self, scene: &Scene) -> Table {
        let mut scene = scene.clone();
        scene.0.visit_files(&mut |file| {
            let name = file.path.file_name().unwrap_or("file".as_ref()).to_string_lossy();
            file.path = format!("{FOLDER}/{}/{name}", self.digest_of(&file.bytes)).into();
        });
        scene.to_table()
    }

    /// Lets go of those that no scene in memory holds.
    pub fn forget_unused(&mut self) {
        self.0.retain(|(_, bytes)| Arc::strong_count(bytes) > 1);
    }
}

/// The pictures that `text` names.
pub fn named_in(text: &str) -> HashSet<Digest> {
    let after_folder = text.split(FOLDER).skip(1);
    after_folder.filter_map(|rest| Digest::parse(rest.split('/').nth(1)?)).collect()
}

impl<S: Store> Scenes<S> {
    /// The file of the picture with this `digest`.
    pub(super) fn picture_path(&self, digest: Digest) -> PathBuf {
        self.config(FOLDER).join(digest.to_string())
    }

    /// Writes `text` at `path`, after any of its pictures that the store lacks.
    pub(super) async fn write_with_pictures(&mut self, path: &Path, text: &str) -> Result<()> {
        for digest in named_in(text) {
            let picture = self.picture_path(digest);
            if let Some(bytes) = self.pictures.get(digest)
                && !self.exists(&picture).await?
            {
                self.store.write(&picture, &bytes).await?;
            }
        }
        self.store.write(path, text.as_bytes()).await
    }

    /// `base` with the keys in `text`, which is kept at `path` and may name pictures by their hashes.
    pub(super) async fn overlay(&mut self, base: &Scene, path: &Path, text: &str) -> Result<Scene> {
        let mut files = FileSource::NONE;
        // A text that is no TOML names nothing, and the scene's own parser says what is wrong with it.
        let table = if text.contains(FOLDER) { text.parse().ok() } else { None };
        for name in table.iter().flat_map(strings_in) {
            for digest in named_in(name) {
                let bytes = self.picture(digest).await?;
                let file = |bytes| AssetFile { path: name.into(), bytes, carried: true };
                files.loaded.extend(bytes.map(file));
            }
        }
        let mut scene = base.with_changes(path, text, files)?;
        scene.0.visit_files(&mut |file| {
            file.path = file.path.file_name().unwrap_or_default().into();
        });
        Ok(scene)
    }

    async fn picture(&mut self, digest: Digest) -> Result<Option<Arc<[u8]>>> {
        if self.pictures.get(digest).is_none()
            && let Some(bytes) = self.store.read(&self.picture_path(digest)).await?
        {
            self.pictures.0.push((digest, bytes.into()));
        }
        Ok(self.pictures.get(digest))
    }

    /// Removes each of `candidates` that no file in `folders` names.
    pub(super) async fn remove_unnamed_pictures(
        &mut self,
        mut candidates: HashSet<Digest>,
        folders: &[PathBuf],
    ) -> Result<()> {
        for folder in folders {
            for (path, _) in self.store.list(folder).await? {
                if candidates.is_empty() {
                    return Ok(());
                }
                let named = named_in(&self.read_text(&path).await?.unwrap_or_default());
                candidates.retain(|digest| !named.contains(digest));
            }
        }
        for digest in candidates {
            self.store.remove(&self.picture_path(digest)).await?;
        }
        Ok(())
    }
}
