//! The disk as a [`Store`]: the config folder, and the folder of My scenes.

use super::folders;
use crate::{
    Error, Result,
    asset::FileSource,
    files::{self, DISK, Draft},
    scene::MAX_SCENE_BYTES,
    store::{Stamp, Store},
};
use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
    time::{SystemTime, UNIX_EPOCH},
};

/// The user's folders.
pub struct FolderStore {
    config: PathBuf,
    scenes: PathBuf,
    turn: Option<File>,
}

impl FolderStore {
    /// With these two folders, which need not exist.
    pub fn new(config: PathBuf, scenes: &Path) -> Self {
        Self { config, scenes: without_links(scenes), turn: None }
    }

    /// The user's own.
    pub fn of_user() -> Result<Self> {
        Ok(Self::new(folders::config().ok_or_else(folders::no_home)?, &folders::scenes()))
    }

    /// Removes what killed programs have left in either folder.
    pub fn remove_dead_drafts(&self) {
        files::remove_dead_drafts(&self.scenes);
        let mut folders = vec![self.config.clone()];
        while let Some(folder) = folders.pop() {
            files::remove_dead_drafts(&folder);
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            let is_folder =
                |entry: &fs::DirEntry| entry.file_type().is_ok_and(|kind| kind.is_dir());
            folders.extend(entries.filter(is_folder).map(|entry| entry.path()));
        }
    }
}

/// The whole `path`, with the links followed in as much of it as exists.
fn without_links(path: &Path) -> PathBuf {
    let whole = std::path::absolute(path).unwrap_or(path.to_owned());
    let followed =
        |known: &Path| Some(dunce::canonicalize(known).ok()?.join(whole.strip_prefix(known).ok()?));
    // Collecting the parts drops the slash that joining nothing leaves.
    whole.ancestors().find_map(followed).map_or(whole.clone(), |path| path.components().collect())
}

/// What was read at `path`, or nothing if nothing is there.
fn unless_missing<T>(path: &Path, read: io::Result<T>) -> Result<Option<T>> {
    match read {
        Ok(found) => Ok(Some(found)),
        Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        Err(cause) => Err(Error::Platform(format!("cannot read {}: {cause}", path.display()))),
    }
}

fn since_1970(time: SystemTime) -> std::time::Duration {
    time.duration_since(UNIX_EPOCH).unwrap_or_default()
}

impl Store for FolderStore {
    fn config_folder(&self) -> &Path {
        &self.config
    }

    fn scenes_folder(&self) -> &Path {
        &self.scenes
    }

    /// A link keeps its own name, to which its scene's paths are relative, unless it leads into My scenes.
    fn resolve(&self, path: &Path) -> PathBuf {
        let target = without_links(path);
        match path.file_name() {
            Some(name) if target.parent() != Some(&self.scenes) => {
                without_links(&Path::new(".").join(path).with_file_name("")).join(name)
            }
            _ => target,
        }
    }

    fn named_files(&self) -> FileSource {
        DISK
    }

    fn now(&self) -> u64 {
        since_1970(SystemTime::now()).as_millis() as u64
    }

    fn date_text(&self, milliseconds: u64) -> String {
        super::local_time::date_text(milliseconds)
    }

    async fn begin_turn(&mut self) -> Result<()> {
        folders::take_turn(&self.config).map(|turn| self.turn = Some(turn))
    }

    async fn end_turn(&mut self) -> Result<()> {
        self.turn = None;
        Ok(())
    }

    async fn stamp(&self, path: &Path) -> Result<Option<Stamp>> {
        let file = unless_missing(path, fs::metadata(path))?.filter(fs::Metadata::is_file);
        Ok(file.map(|file| Stamp {
            modified: file.modified().map_or(0, |time| since_1970(time).as_nanos()),
            length: file.len(),
            is_writable: !file.permissions().readonly() && !path.is_symlink(),
        }))
    }

    async fn list(&self, folder: &Path) -> Result<Vec<(PathBuf, Stamp)>> {
        let mut files = Vec::new();
        for entry in unless_missing(folder, fs::read_dir(folder))?.into_iter().flatten().flatten() {
            files.extend(self.stamp(&entry.path()).await?.map(|stamp| (entry.path(), stamp)));
        }
        Ok(files)
    }

    async fn read(&self, path: &Path) -> Result<Option<Vec<u8>>> {
        match files::read(path, MAX_SCENE_BYTES) {
            Err(cause) if cause.kind() == ErrorKind::FileTooLarge => {
                Err(Error::in_file(path, format!("{cause}; use a smaller file")))
            }
            other => unless_missing(path, other),
        }
    }

    async fn write(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        folders::make_room_for(path)?;
        let draft = Draft::new(path)?;
        draft.file().write_all(bytes).map_err(Error::writing(path))?;
        // The system's own stamps are coarse enough for two writes to get the same.
        let _ = draft.file().set_modified(SystemTime::now());
        draft.commit()
    }

    async fn rename(&mut self, from: &Path, to: &Path) -> Result<()> {
        folders::make_room_for(to)?;
        fs::rename(from, to).map_err(Error::writing(to))
    }

    async fn remove(&mut self, path: &Path) -> Result<()> {
        match fs::remove_file(path) {
            Err(cause) if cause.kind() != ErrorKind::NotFound => Err(Error::writing(path)(cause)),
            _ => Ok(()),
        }
    }
}
