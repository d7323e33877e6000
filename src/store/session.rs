//! One program's dealings with the store. It answers [`Request`]s, and at each [`Session::tick`] it
//! writes the edits that wait and looks for what others have changed.

use super::{
    Catalog, Command, Digest, Listing, Origin, Reply, Request, SceneId, Scenes, Stamp, Store,
    Stored, Target, Thumbnail, catalog::Lister, queue::Queue,
};
#[cfg(desktop)]
use super::{Place, Reference};
#[cfg(desktop)]
use crate::Error;
use crate::{Result, Scene};
use std::{io::Cursor, sync::Arc};

/// The scene that plays.
struct Followed {
    origin: Origin,
    /// The stamps of its files at the last tick.
    seen: Option<[Option<Stamp>; 2]>,
    /// Its stamps when the window was last told of it. `None` if that is still to be done.
    told: Option<[Option<Stamp>; 2]>,
    has_fault: bool,
}

/// The store, as one program sees it.
pub struct Session<S> {
    scenes: Scenes<S>,
    queue: Queue,
    /// How many edits the window has sent.
    edit_count: u64,
    /// Whether the user has heard that edits cannot be written.
    is_stuck: bool,
    followed: Option<Followed>,
    lister: Lister,
    listing: Option<Listing>,
    /// The last one that was sent.
    catalog: Option<Arc<Catalog>>,
    /// The scenes that this program has deleted, the latest last.
    deleted: Vec<SceneId>,
    is_drawing: bool,
    replies: Vec<Reply>,
    /// The notices that have been given, so that none is given at each edit.
    said: Vec<String>,
}

impl<S: Store> Session<S> {
    /// Opens `store` for a `sitting`, and carries over what earlier releases and programs have left.
    pub async fn start(store: S, sitting: u32) -> Self {
        let mut session = Self {
            scenes: Scenes::new(store, sitting),
            queue: Queue::default(),
            edit_count: 0,
            is_stuck: false,
            followed: None,
            lister: Lister::default(),
            listing: None,
            catalog: None,
            deleted: Vec::new(),
            is_drawing: false,
            replies: Vec::new(),
            said: Vec::new(),
        };
        let migrated = session.scenes.migrate().await;
        let taken_up = session.queue.take_up(&session.scenes).await;
        if let Err(error) = migrated.and(taken_up) {
            let notice = "some of what you kept cannot be carried over yet, and stays as it is";
            session.replies.push(Reply::Failed(format!("{notice}: {error}")));
        }
        session
    }

    /// Its back end.
    #[cfg(desktop)]
    pub fn store(&self) -> &S {
        &self.scenes.store
    }

    /// What it has to tell the window.
    pub fn take_replies(&mut self) -> Vec<Reply> {
        for notice in std::mem::take(&mut self.scenes.notices) {
            if !self.said.contains(&notice) {
                self.replies.push(Reply::Said(self.said.push_mut(notice).clone()));
            }
        }
        std::mem::take(&mut self.replies)
    }

    /// The scene that `target` names, with this program's edits.
    pub async fn open(&mut self, target: Target) -> Result<Stored> {
        let scenes = &mut self.scenes;
        let id = match &target {
            Target::Scene(id) => id.clone(),
            Target::Received { title, scene } => scenes.identify_received(title, scene),
            #[cfg(desktop)]
            Target::File(path) => {
                let summaries = scenes.summaries().await.unwrap_or_default();
                scenes.identify_file(&scenes.store.resolve(path), &summaries).await?.id
            }
        };
        let mut loaded = scenes.load(&id).await?;
        match loaded.fault {
            // Whoever names a file means what is in it now.
            #[cfg(desktop)]
            Some(fault) if matches!(target, Target::File(_)) => return Err(fault),
            Some(fault) if id.preset().is_some() => {
                let set_aside =
                    scenes.in_turn(async |scenes| scenes.load_to_change(&id).await).await;
                scenes.notices.extend(set_aside.err().map(|_| fault.to_string()));
            }
            _ => {}
        }
        self.queue.apply_to(&id, &mut loaded.stored.scene.0);
        Ok(loaded.stored)
    }

    /// What `place` refers to, if anything has been left there.
    #[cfg(desktop)]
    pub async fn reference(&self, place: Place) -> Result<Option<Reference>> {
        self.scenes.reference(place).await
    }

    /// Has `place` refer to a scene.
    #[cfg(desktop)]
    pub async fn refer(&mut self, place: Place, reference: Reference) -> Result<()> {
        self.write_edits().await;
        if !self.is_stuck {
            self.scenes.settle(&reference.scene, false).await?;
        }
        self.scenes.refer(place, reference, Some(self.scenes.sitting)).await
    }

    /// What the scene `id` is called.
    #[cfg(desktop)]
    pub async fn title_of(&mut self, id: &SceneId) -> Option<String> {
        let mut recorded = self.scenes.summaries().await.ok()?.into_iter().map(|own| own.origin);
        Some(id.preset().map(Origin::from).or(recorded.find(|own| own.id == *id))?.title)
    }

    /// Names `scene` by its contents.
    #[cfg(desktop)]
    pub fn digest_of(&mut self, scene: &Scene) -> Digest {
        self.scenes.digest_of(scene)
    }

    /// Does what the window asks.
    pub async fn handle(&mut self, request: Request) {
        match request {
            Request::Open(target, pose) => {
                let reply = match self.open(target).await {
                    Ok(stored) => Reply::Opened(stored.into(), pose),
                    Err(error) => Reply::NotOpened(error.to_string()),
                };
                self.replies.push(reply);
            }
            Request::Follow(origin) => {
                self.followed = Some(Followed { origin, seen: None, told: None, has_fault: false });
            }
            Request::Edit { scene, edit, goes_on } => {
                self.edit_count += 1;
                self.queue.push(scene, *edit, goes_on);
                self.followed.iter_mut().for_each(|followed| followed.told = None);
            }
            Request::KeepAs { from, name, scene } => self.keep_as(from, &name, &scene).await,
            Request::Command(command) => {
                self.write_edits().await;
                let outcome = self.carry_out(command).await;
                self.report(outcome);
                self.list().await;
            }
            Request::List(listing) => {
                self.listing = listing;
                self.write_edits().await;
                self.list().await;
            }
            Request::Drawn(digest, thumbnail) => {
                self.keep_thumbnail(digest, thumbnail).await;
                self.list().await;
            }
        }
    }

    /// Does what is due. Call it a few times a second, or else whenever the store has changed and for
    /// as long as this says that there is more to do.
    pub async fn tick(&mut self) -> bool {
        self.write_edits().await;
        let now = self.scenes.store.now();
        self.queue.write_large_files(&mut self.scenes, now).await;
        let is_watching = self.watch().await;
        self.list().await;
        self.scenes.pictures.forget_unused();
        is_watching || !self.queue.is_empty()
    }

    /// Writes all that waits, before the program ends.
    #[cfg(desktop)]
    pub async fn finish(&mut self) -> Result<()> {
        self.write_edits().await;
        if !self.is_stuck {
            self.queue.write_large_files(&mut self.scenes, u64::MAX).await;
        }
        let left = self.queue.leave(&mut self.scenes).await;
        left.map_err(|error| Error::Platform(format!("your last changes are not kept: {error}")))
    }

    fn report(&mut self, outcome: Result<()>) {
        self.replies.extend(outcome.err().map(|error| Reply::Failed(error.to_string())));
    }

    async fn write_edits(&mut self) {
        let outcome = self.queue.write_edits(&mut self.scenes).await;
        let was_stuck = std::mem::replace(&mut self.is_stuck, outcome.is_err());
        self.replies.extend(match outcome {
            Err(error) if !was_stuck => Some(Reply::Failed(format!(
                "your latest changes are not kept yet, and goolamp goes on trying: {error}"
            ))),
            Ok(()) if was_stuck => Some(Reply::Said("your changes are kept again".to_owned())),
            _ => None,
        });
    }

    /// Tells the window of a change to the scene that plays, once its files have stood still for a
    /// tick, so that a half-written one is not read. Says whether it is waiting for that.
    async fn watch(&mut self) -> bool {
        let Some(followed) = &mut self.followed else { return false };
        let Ok(stamps) = self.scenes.stamps_of(&followed.origin).await else { return false };
        let stands_still = followed.seen.replace(stamps) == Some(stamps);
        if followed.told == Some(stamps) || !stands_still {
            return !stands_still;
        }
        followed.told = Some(stamps);
        let id = followed.origin.id.clone();
        // Should this fail, the next edit does the same, and says why it cannot.
        if !self.is_stuck && matches!(self.scenes.settle(&id, false).await, Ok(true)) {
            self.queue.note_large_file(id.clone(), self.scenes.store.now());
        }
        let (stored, fault) = match self.scenes.load(&id).await {
            Ok(loaded) => (Some(loaded.stored), loaded.fault),
            Err(fault) => (None, Some(fault)),
        };
        if std::mem::replace(&mut followed.has_fault, fault.is_some()) && fault.is_none() {
            self.replies.push(Reply::Mended);
        }
        // A preset whose file has a fault is loaded as it came, which is no change of the user's.
        if let Some(mut stored) = stored.filter(|_| fault.is_none() || id.preset().is_none()) {
            self.queue.apply_to(&id, &mut stored.scene.0);
            followed.origin = stored.origin.clone();
            self.replies
                .push(Reply::Changed { stored: stored.into(), edit_count: self.edit_count });
        }
        self.report(fault.map_or(Ok(()), Err));
        false
    }

    async fn keep_as(&mut self, from: SceneId, name: &str, scene: &Scene) {
        self.write_edits().await;
        let kept = self.scenes.in_turn(async |scenes| scenes.keep_as(name, scene).await).await;
        self.replies.push(Reply::KeptAs(kept.as_ref().ok().cloned()));
        let new = match kept {
            Ok(origin) => origin.id,
            Err(error) => return self.report(Err(error)),
        };
        self.replies.push(Reply::Said(format!("kept {name} in My scenes")));
        let put_back = async |scenes: &mut Scenes<S>| {
            scenes.redirect(&from, &new).await?;
            scenes.put_back(&from).await
        };
        let outcome = self.scenes.in_turn(put_back).await;
        if matches!(outcome, Ok(true)) {
            self.queue.note_large_file(from, self.scenes.store.now());
        }
        self.report(outcome.map(drop));
        self.list().await;
    }

    async fn carry_out(&mut self, command: Command) -> Result<()> {
        let scenes = &mut self.scenes;
        match command {
            Command::Rename(id, new) => {
                let old = scenes.in_turn(async |scenes| scenes.rename(&id, &new).await).await?;
                self.replies.push(Reply::Renamed { old, new });
            }
            Command::Copy(id) => _ = scenes.in_turn(async |scenes| scenes.copy(&id).await).await?,
            Command::Delete(id) => {
                scenes.in_turn(async |scenes| scenes.delete(&id).await).await?;
                self.deleted.push(id);
            }
            Command::Undelete(id) => {
                scenes.in_turn(async |scenes| scenes.undelete(&id).await).await?;
                self.deleted.retain(|deleted| *deleted != id);
            }
            Command::Share(id) => {
                let Stored { origin, scene, .. } = self.open(Target::Scene(id)).await?;
                let text = scene.to_self_contained_toml()?;
                self.replies.push(Reply::Shared { title: origin.title, text });
            }
            Command::Recall(id, digest) => {
                let scene = scenes.read_version(&id, digest).await?;
                self.replies.push(Reply::Version(id, scene.into()));
            }
        }
        Ok(())
    }

    /// Sends the catalog if it has changed, and asks for the next picture that it lacks.
    async fn list(&mut self) {
        let Some(listing) = &self.listing else { return };
        let mut catalog = match self.lister.list(&mut self.scenes, listing).await {
            Ok(catalog) => catalog,
            Err(error) => return self.scenes.notices.push(error.to_string()),
        };
        let mut deleted = catalog.deleted.iter().map(|entry| &entry.origin);
        catalog.just_deleted = deleted.find(|own| Some(&own.id) == self.deleted.last()).cloned();
        if self.catalog.as_deref() != Some(&catalog) {
            self.replies.push(Reply::Catalog(self.catalog.insert(catalog.into()).clone()));
        }
        if self.is_drawing {
            return;
        }
        match self.lister.next_to_draw(&mut self.scenes).await {
            Some((digest, Ok(scene))) => {
                self.is_drawing = true;
                self.replies.push(Reply::Draw(digest, scene.into()));
            }
            Some((digest, Err(_))) => self.lister.note_thumbnail(digest, None),
            None => {}
        }
    }

    async fn keep_thumbnail(&mut self, digest: Digest, thumbnail: Thumbnail) {
        self.is_drawing = false;
        let mut png = Cursor::new(Vec::new());
        if let Some(Ok(())) =
            thumbnail.as_ref().map(|own| own.write_to(&mut png, image::ImageFormat::Png))
        {
            let path = self.scenes.thumbnail_path(digest);
            // One that cannot be kept is drawn again next time.
            let _ = self.scenes.store.write(&path, png.get_ref()).await;
        }
        self.lister.note_thumbnail(digest, thumbnail);
    }
}
