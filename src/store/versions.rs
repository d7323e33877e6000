//! Earlier versions. Each state that a scene is left in is a file, `versions/ID/TIME-HASH.toml`. The
//! one that a sitting found before its first change has `-SITTING` after that.

use super::{Digest, SceneId, Scenes, Store, names::name_of, pictures, records};
use crate::{Result, Scene, asset::MIB, scene::presets::Preset};
use std::{
    collections::{HashMap, HashSet},
    path::PathBuf,
};

/// The most versions of one scene.
pub const MAX_VERSIONS: usize = 50;
/// The most that they take, with the pictures that the scene itself no longer has.
pub const MAX_BYTES: u64 = 64 * MIB;
/// The latest versions are spared too, unless they are too heavy, since a mishap is noticed soon.
const SPARED_LATEST: usize = 10;
/// The versions from before this many sittings are spared: this one, and any in other windows.
const SPARED_SITTINGS: usize = 4;

/// One version of a scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Version {
    /// When the scene became so, in milliseconds since 1970. No two of one scene have the same.
    pub time: u64,
    /// Of its text.
    pub digest: Digest,
    /// The sitting whose changes began from it.
    pub before_sitting: Option<u32>,
}

impl Version {
    fn parse(name: &str) -> Option<Self> {
        let mut parts = name.split('-');
        Some(Self {
            time: parts.next()?.parse().ok()?,
            digest: Digest::parse(parts.next()?)?,
            before_sitting: parts.next().and_then(|sitting| sitting.parse().ok()),
        })
    }
}

impl<S: Store> Scenes<S> {
    fn versions_folder(&self, id: &SceneId) -> PathBuf {
        self.config("versions").join(id.to_string())
    }

    fn version_path(&self, id: &SceneId, version: Version) -> PathBuf {
        let Version { time, digest, before_sitting } = version;
        let sitting = before_sitting.map_or(String::new(), |sitting| format!("-{sitting}"));
        self.versions_folder(id).join(format!("{time}-{digest}{sitting}.toml"))
    }

    /// The picture of the scene or the version whose text has this `digest`.
    pub(super) fn thumbnail_path(&self, digest: Digest) -> PathBuf {
        self.config("thumbnails").join(format!("{digest}.png"))
    }

    /// The versions of `id`, the oldest first.
    pub(super) async fn versions(&self, id: &SceneId) -> Result<Vec<Version>> {
        let files = self.store.list(&self.versions_folder(id)).await?;
        let mut versions: Vec<_> =
            files.iter().filter_map(|(path, _)| Version::parse(&name_of(path))).collect();
        versions.sort_by_key(|version| version.time);
        Ok(versions)
    }

    /// The scene `id` as it was in the version with this `digest`.
    pub(super) async fn read_version(&mut self, id: &SceneId, digest: Digest) -> Result<Scene> {
        let gone = || crate::Error::Input("that version is no longer kept".to_owned());
        let version = self.versions(id).await?.into_iter().find(|own| own.digest == digest);
        let path = self.version_path(id, version.ok_or_else(gone)?);
        let text = self.read_text(&path).await?.ok_or_else(gone)?;
        self.overlay(&Scene(Default::default()), &path, &text).await
    }

    /// The digest that `scene` has as a version.
    pub(super) fn digest_of(&mut self, scene: &Scene) -> Digest {
        Digest::of(self.pictures.table_of(scene).to_string())
    }

    /// Makes `scene` the newest version of `id`. Gives its digest, unless it was a version already.
    pub(super) async fn add_version(
        &mut self,
        id: &SceneId,
        scene: &Scene,
    ) -> Result<Option<Digest>> {
        self.put_version(id, scene, None).await
    }

    /// Records `scene` as what this sitting is about to change. Only its first call for `id` marks it.
    pub(super) async fn note_found(&mut self, id: &SceneId, scene: &Scene) -> Result<()> {
        let is_first = self.before_this_sitting(id).await?.is_none();
        self.put_version(id, scene, is_first.then_some(self.sitting)).await.map(drop)
    }

    /// The version of `id` from before this sitting, if this sitting has changed it.
    pub(super) async fn before_this_sitting(&self, id: &SceneId) -> Result<Option<Version>> {
        let versions = self.versions(id).await?;
        Ok(versions.into_iter().find(|version| version.before_sitting == Some(self.sitting)))
    }

    async fn put_version(
        &mut self,
        id: &SceneId,
        scene: &Scene,
        before_sitting: Option<u32>,
    ) -> Result<Option<Digest>> {
        let text = self.pictures.table_of(scene).to_string();
        let digest = Digest::of(&text);
        let versions = self.versions(id).await?;
        let newest = versions.last();
        let is_newest = newest.is_some_and(|newest| newest.digest == digest);
        if is_newest && before_sitting.is_none() {
            return Ok(None);
        }
        let twin = versions.iter().find(|own| own.digest == digest && own.before_sitting.is_none());
        let time = match newest {
            Some(newest) if twin == Some(newest) => newest.time,
            // The clock may have been set back.
            Some(newest) => self.store.now().max(newest.time + 1),
            None => self.store.now(),
        };
        let path = self.version_path(id, Version { time, digest, before_sitting });
        match twin {
            Some(twin) => self.store.rename(&self.version_path(id, *twin), &path).await?,
            None => self.write_with_pictures(&path, &text).await?,
        }
        Ok(twin.is_none().then_some(digest))
    }

    /// Removes the version that a drag passed through, unless a sitting has begun from it.
    pub(super) async fn drop_version(&mut self, id: &SceneId, digest: Digest) -> Result<()> {
        let versions = self.versions(id).await?;
        let passed =
            versions.iter().find(|own| own.digest == digest && own.before_sitting.is_none());
        match passed {
            Some(passed) => self.remove_version(id, *passed).await,
            None => Ok(()),
        }
    }

    async fn remove_version(&mut self, id: &SceneId, version: Version) -> Result<()> {
        self.store.remove(&self.thumbnail_path(version.digest)).await?;
        self.store.remove(&self.version_path(id, version)).await
    }

    /// Brings the versions of `id` within their bounds. Those that stood for the shortest time go
    /// first, so a look that was lived with outlasts the steps that led to it.
    pub(super) async fn thin_versions(&mut self, id: &SceneId) -> Result<()> {
        let mut versions = Vec::new();
        let mut picture_sizes = HashMap::new();
        for version in self.versions(id).await? {
            let text = self.read_text(&self.version_path(id, version)).await?.unwrap_or_default();
            let pictures = pictures::named_in(&text);
            for digest in &pictures {
                let stamp = self.store.stamp(&self.picture_path(*digest)).await?;
                picture_sizes.insert(*digest, stamp.map_or(0, |stamp| stamp.length));
            }
            versions.push(Weighed { version, text_bytes: text.len() as u64, pictures });
        }
        while let Some(index) = next_to_go(&versions, &picture_sizes, self.sitting) {
            self.remove_version(id, versions.remove(index).version).await?;
        }

        let is_unnamed =
            |digest: &Digest| !versions.iter().any(|own| own.pictures.contains(digest));
        let unnamed: HashSet<_> = picture_sizes.into_keys().filter(is_unnamed).collect();
        if unnamed.is_empty() {
            return Ok(());
        }
        // Files that have been set aside are at the top of the config folder.
        let mut folders = Vec::from(["", "presets", records::FOLDER].map(|name| self.config(name)));
        let records = self.store.list(&self.config(records::FOLDER)).await?;
        let recorded = records.iter().filter_map(|(path, _)| SceneId::parse(&name_of(path)));
        let ids = Preset::with_gallery().map(SceneId::from).chain(recorded);
        folders.extend(ids.map(|id| self.versions_folder(&id)));
        self.remove_unnamed_pictures(unnamed, &folders).await
    }
}

/// A version with what it takes.
struct Weighed {
    version: Version,
    text_bytes: u64,
    pictures: HashSet<Digest>,
}

/// The index of the version to remove from `versions`, if they are past a bound.
fn next_to_go(
    versions: &[Weighed],
    picture_sizes: &HashMap<Digest, u64>,
    sitting: u32,
) -> Option<usize> {
    let (newest, earlier) = versions.split_last()?;
    let pictures: HashSet<_> =
        earlier.iter().flat_map(|own| own.pictures.difference(&newest.pictures)).collect();
    let picture_bytes: u64 = pictures.into_iter().map(|digest| picture_sizes[digest]).sum();
    let text_bytes: u64 = earlier.iter().map(|own| own.text_bytes).sum();
    let is_heavy = picture_bytes + text_bytes > MAX_BYTES;
    if versions.len() <= MAX_VERSIONS && !is_heavy {
        return None;
    }
    let sittings = versions.iter().rev().filter_map(|own| own.version.before_sitting);
    let spared: Vec<_> = sittings.take(SPARED_SITTINGS).chain([sitting]).collect();
    let may_go = |index: &usize| {
        earlier[*index].version.before_sitting.is_none_or(|own| !spared.contains(&own))
    };
    // Where pictures are the weight, a version that has none of its own would go in vain.
    let is_light = |index: usize| is_heavy && earlier[index].pictures.is_subset(&newest.pictures);
    let stood = |index: usize| versions[index + 1].version.time - versions[index].version.time;
    let candidates = if is_heavy { earlier.len() } else { versions.len() - SPARED_LATEST };
    (0..candidates).filter(may_go).min_by_key(|index| (is_light(*index), stood(*index)))
}
