//! Where scenes are kept. Each has one identity and one home, and all else only refers to it.
//!
//! ```text
//! Player  --Request-->  Session  -->  Scenes  -->  Store
//!         <--Reply----  when           the rules    a folder, or IndexedDB
//! ```
//!
//! Any number of programs share a [`Store`]. Each takes a turn to write, and applies its [`Edit`]s to
//! what is there by then. A program may die between any two writes, so they are ordered: a picture
//! before what names it, and a version before the scene that it records.
//!
//! The functions are `async` because IndexedDB is. A folder's are always ready.

mod catalog;
mod homes;
mod identity;
mod migration;
mod mine;
mod names;
mod pictures;
mod protocol;
mod queue;
mod records;
mod references;
mod session;
#[cfg(test)]
pub mod tests;
mod versions;

pub use catalog::{Catalog, Entry, Listing, THUMBNAIL_SIZE, Thumbnail};
pub use homes::{Edit, Stored};
pub use identity::{Digest, Home, Origin, SceneId};
#[cfg(desktop)]
pub use names::free_name;
pub use names::{name_of, name_problem};
pub use protocol::{Command, Reply, Request, Target};
#[cfg(desktop)]
pub use records::is_scene_file;
pub use references::{Place, Reference};
pub use session::Session;

use crate::{Result, Scene, asset::FileSource};
use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

/// Files by their paths. It knows nothing of scenes.
pub trait Store {
    /// The folder of goolamp's own files.
    fn config_folder(&self) -> &Path;

    /// The folder of My scenes.
    fn scenes_folder(&self) -> &Path;

    /// The one path by which the file at `path` is known, however it was reached.
    fn resolve(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    /// Where the pictures come from that a scene file names by their paths.
    fn named_files(&self) -> FileSource;

    /// Milliseconds since 1970.
    fn now(&self) -> u64;

    /// Such a time as the user would write it.
    fn date_text(&self, milliseconds: u64) -> String;

    /// Waits until no other program has a turn. It fails rather than wait long.
    async fn begin_turn(&mut self) -> Result<()>;

    /// Ends the turn. An error means that its writes may not have been kept.
    async fn end_turn(&mut self) -> Result<()>;

    /// The state of the file at `path`, if there is one.
    async fn stamp(&self, path: &Path) -> Result<Option<Stamp>>;

    /// The files in `folder` itself. A folder that is not there has none.
    async fn list(&self, folder: &Path) -> Result<Vec<(PathBuf, Stamp)>>;

    /// The contents of the file at `path`, if there is one.
    async fn read(&self, path: &Path) -> Result<Option<Vec<u8>>>;

    /// Writes a whole file, or nothing.
    async fn write(&mut self, path: &Path, bytes: &[u8]) -> Result<()>;

    /// Moves a file, in one step.
    async fn rename(&mut self, from: &Path, to: &Path) -> Result<()>;

    /// Removes the file at `path`, if there is one.
    async fn remove(&mut self, path: &Path) -> Result<()>;
}

/// What can be known of a file without reading it. Any write changes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    /// When it was last written, in nanoseconds since 1970.
    pub modified: u128,
    /// In bytes.
    pub length: u64,
    /// False if it is marked read-only, or is a link to a file elsewhere.
    pub is_writable: bool,
}

/// The rules, over a store. Each file of this folder adds those for one kind of thing that is kept.
struct Scenes<S> {
    store: S,
    /// Names this run of the program, or this tab.
    sitting: u32,
    pictures: pictures::Pictures,
    records: records::Records,
    /// The last large scene file that was read, so that an edit need not read it again.
    large_file: Option<(PathBuf, Stamp, Scene)>,
    /// For each scene, the version that this sitting made last, which a drag that goes on replaces.
    last_versions: HashMap<SceneId, Digest>,
    /// What the user should hear of.
    notices: Vec<String>,
}

impl<S: Store> Scenes<S> {
    fn new(store: S, sitting: u32) -> Self {
        Self {
            store,
            sitting,
            pictures: Default::default(),
            records: Default::default(),
            large_file: None,
            last_versions: HashMap::new(),
            notices: Vec::new(),
        }
    }

    /// The file or folder called `name` in the config folder.
    fn config(&self, name: impl AsRef<Path>) -> PathBuf {
        self.store.config_folder().join(name)
    }

    /// Does `work` while no other program writes.
    async fn in_turn<T>(&mut self, work: impl AsyncFnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.store.begin_turn().await?;
        let outcome = work(self).await;
        let ended = self.store.end_turn().await;
        outcome.and_then(|result| ended.map(|()| result))
    }

    async fn exists(&self, path: &Path) -> Result<bool> {
        Ok(self.store.stamp(path).await?.is_some())
    }

    async fn read_text(&self, path: &Path) -> Result<Option<String>> {
        Ok(self.store.read(path).await?.map(|bytes| crate::asset::decode_text(&bytes)))
    }

    /// Moves a file that has this `fault` to where nothing will overwrite it, and tells the user.
    async fn set_aside(&mut self, path: &Path, what: &str, fault: &crate::Error) -> Result<()> {
        let mut number = 1;
        let numbered = |number| self.config(format!("goolamp-{number:04}.toml"));
        while self.exists(&numbered(number)).await? {
            number += 1;
        }
        let aside = numbered(number);
        self.store.rename(path, &aside).await?;
        let aside = aside.display();
        self.notices.push(format!("{what} would not open ({fault}), and is set aside as {aside}"));
        Ok(())
    }
}
