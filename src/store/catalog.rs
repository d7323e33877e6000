//! The lists that the picker and the sheet of versions show. While nothing changes, keeping them up
//! to date takes only the files' stamps.

use super::{
    Digest, Home, Origin, SceneId, Scenes, Stamp, Store,
    names::{are_alike, free_name},
    records::DELETED,
};
use crate::{Result, Scene, scene::presets::Preset};
use image::RgbaImage;
use std::{cmp::Reverse, collections::HashMap, sync::Arc};

/// Twice the size at which the picker shows a thumbnail.
pub const THUMBNAIL_SIZE: [u32; 2] = [256, 160];

/// A scene's small picture. `None` until it has been drawn.
pub type Thumbnail = Option<Arc<RgbaImage>>;

/// What the interface shows of the store.
#[derive(Clone, Debug, PartialEq)]
pub enum Listing {
    /// The scenes, without their pictures.
    Names,
    Scenes,
    Versions(SceneId),
}

/// What the user has.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Catalog {
    /// My scenes. In each list the newest is first.
    pub mine: Vec<Entry>,
    /// Other files and links that have changes.
    pub others: Vec<Entry>,
    pub deleted: Vec<Entry>,
    /// The one of those that this window deleted last.
    pub just_deleted: Option<Origin>,
    /// The presets that have changes.
    pub changed_presets: Vec<SceneId>,
    /// Those of the scene that is listed.
    pub versions: Vec<VersionEntry>,
}

/// One scene in a list.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub origin: Origin,
    pub thumbnail: Thumbnail,
}

/// One version in a list.
#[derive(Clone, Debug, PartialEq)]
pub struct VersionEntry {
    pub digest: Digest,
    pub date: String,
    pub is_current: bool,
    pub is_before_this_sitting: bool,
    pub thumbnail: Thumbnail,
}

impl Catalog {
    /// Whether one of My scenes is called `name`.
    pub fn has_scene(&self, name: &str) -> bool {
        self.mine.iter().any(|entry| are_alike(&entry.origin.title, name))
    }

    /// `name`, with a number after it if it is taken.
    pub fn free_name(&self, name: &str) -> String {
        free_name(name, |name| self.has_scene(name))
    }
}

/// What has been found out about a scene, while its files had these stamps.
struct Known {
    stamps: [Option<Stamp>; 2],
    /// `None` if it would not open.
    digest: Option<Digest>,
    has_changes: bool,
}

/// Makes catalogs, and remembers what it had to read for them.
#[derive(Default)]
pub struct Lister {
    known: HashMap<SceneId, Known>,
    /// One that cannot be drawn is here as `None`.
    thumbnails: HashMap<Digest, Thumbnail>,
    /// The first scene of the last catalog that has no thumbnail yet, with its digest.
    undrawn: Option<(SceneId, Digest)>,
}

impl Lister {
    /// How things stand.
    pub(super) async fn list<S: Store>(
        &mut self,
        scenes: &mut Scenes<S>,
        listing: &Listing,
    ) -> Result<Catalog> {
        self.undrawn = None;
        if let Listing::Versions(id) = listing {
            return Ok(Catalog {
                versions: self.versions(scenes, id).await?,
                ..Catalog::default()
            });
        }
        let mut catalog = Catalog::default();
        let [mine, others, deleted] = origins(scenes).await?;
        for (origins, entries) in [
            (mine, &mut catalog.mine),
            (others, &mut catalog.others),
            (deleted, &mut catalog.deleted),
        ] {
            for origin in origins {
                let mut thumbnail = None;
                if *listing == Listing::Scenes
                    && let Some(digest) = self.look_at(scenes, &origin).await?.digest
                {
                    thumbnail = self.thumbnail(scenes, &origin.id, digest).await?;
                }
                entries.push(Entry { origin, thumbnail });
            }
        }
        for preset in Preset::with_gallery().filter(|_| *listing == Listing::Scenes) {
            if self.look_at(scenes, &preset.into()).await?.has_changes {
                catalog.changed_presets.push(preset.into());
            }
        }
        Ok(catalog)
    }

    async fn versions<S: Store>(
        &mut self,
        scenes: &mut Scenes<S>,
        id: &SceneId,
    ) -> Result<Vec<VersionEntry>> {
        let summaries = scenes.summaries().await?;
        let mut recorded = summaries.into_iter().map(|summary| summary.origin);
        let origin = id.preset().map(Origin::from).or(recorded.find(|origin| origin.id == *id));
        let Some(origin) = origin else { return Ok(Vec::new()) };
        let current = self.look_at(scenes, &origin).await?.digest;
        let baseline = scenes.before_this_sitting(id).await?.map(|version| version.digest);
        let mut entries = Vec::<VersionEntry>::new();
        for version in scenes.versions(id).await?.into_iter().rev() {
            if entries.iter().all(|entry| entry.digest != version.digest) {
                entries.push(VersionEntry {
                    digest: version.digest,
                    date: scenes.store.date_text(version.time),
                    is_current: current == Some(version.digest),
                    is_before_this_sitting: baseline == Some(version.digest),
                    thumbnail: self.thumbnail(scenes, id, version.digest).await?,
                });
            }
        }
        Ok(entries)
    }

    async fn look_at<S: Store>(
        &mut self,
        scenes: &mut Scenes<S>,
        origin: &Origin,
    ) -> Result<&Known> {
        let stamps = scenes.stamps_of(origin).await?;
        if self.known.get(&origin.id).is_none_or(|known| known.stamps != stamps) {
            let stored = scenes.load(&origin.id).await.ok().map(|loaded| loaded.stored);
            let known = Known {
                stamps,
                digest: stored.as_ref().map(|stored| scenes.digest_of(&stored.scene)),
                has_changes: stored.is_some_and(|stored| stored.scene != stored.original),
            };
            self.known.insert(origin.id.clone(), known);
            scenes.pictures.forget_unused();
        }
        Ok(&self.known[&origin.id])
    }

    async fn thumbnail<S: Store>(
        &mut self,
        scenes: &Scenes<S>,
        id: &SceneId,
        digest: Digest,
    ) -> Result<Thumbnail> {
        if !self.thumbnails.contains_key(&digest) {
            let file = scenes.store.read(&scenes.thumbnail_path(digest)).await?;
            match file.and_then(|file| image::load_from_memory(&file).ok()) {
                Some(picture) => self.note_thumbnail(digest, Some(picture.into_rgba8().into())),
                None => _ = self.undrawn.get_or_insert((id.clone(), digest)),
            }
        }
        Ok(self.thumbnails.get(&digest).cloned().flatten())
    }

    /// Takes the picture of the scene with this `digest`, or notes that it cannot have one.
    pub fn note_thumbnail(&mut self, digest: Digest, thumbnail: Thumbnail) {
        self.thumbnails.insert(digest, thumbnail);
    }

    /// The next scene of the last catalog whose picture is to be drawn.
    pub(super) async fn next_to_draw<S: Store>(
        &mut self,
        scenes: &mut Scenes<S>,
    ) -> Option<(Digest, Result<Scene>)> {
        let (id, digest) = self.undrawn.take()?;
        let scene = match self.known.get(&id).is_some_and(|known| known.digest == Some(digest)) {
            true => scenes.load(&id).await.map(|loaded| loaded.stored.scene),
            false => scenes.read_version(&id, digest).await,
        };
        Some((digest, scene))
    }
}

/// My scenes, the others that have changes, and the deleted ones, each with the newest first.
async fn origins<S: Store>(scenes: &mut Scenes<S>) -> Result<[Vec<Origin>; 3]> {
    let summaries = scenes.summaries().await?;
    let folder = scenes.store.scenes_folder().to_owned();
    let [mut mine, mut others, mut deleted] = [(); 3].map(|()| Vec::new());
    for (folder, list) in [(folder.join(DELETED), &mut deleted), (folder, &mut mine)] {
        for (path, stamp) in scenes.scene_files(&folder).await? {
            list.push((stamp.modified, scenes.identify_file(&path, &summaries).await?));
        }
    }
    for summary in summaries {
        let has_file = mine.iter().chain(&deleted).any(|(_, own)| own.id == summary.origin.id);
        let list = match summary.origin.home {
            Home::File(_) | Home::Received if summary.has_changes => &mut others,
            // Another program has removed its file.
            Home::Mine(_) | Home::Deleted(_) if summary.has_base && !has_file => &mut deleted,
            _ => continue,
        };
        list.push((summary.stamp.modified, summary.origin));
    }
    Ok([mine, others, deleted].map(|mut list| {
        list.sort_by_key(|(modified, origin)| (Reverse(*modified), origin.title.clone()));
        list.into_iter().map(|(_, origin)| origin).collect()
    }))
}
