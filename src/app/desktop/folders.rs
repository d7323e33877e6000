//! Where the window puts what it saves.

use crate::{Error, Result, cleanup::Cleanup, files};
use directories::UserDirs;
use std::{
    fs::{self, File, TryLockError},
    io::ErrorKind,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

fn user_folder(own: fn(&UserDirs) -> Option<&Path>, usual: &str) -> PathBuf {
    let folders = UserDirs::new();
    folders
        .map(|folders| own(&folders).map_or_else(|| folders.home_dir().join(usual), Path::to_owned))
        .unwrap_or_default()
}

/// Where goolamp keeps its own files, if the user has a home.
pub fn config() -> Option<PathBuf> {
    Some(directories::ProjectDirs::from("", "", "goolamp")?.config_dir().to_owned())
}

/// The error for a user who has no such folders.
pub fn no_home() -> Error {
    Error::Platform("there is no home folder; set HOME".to_owned())
}

/// The file called `name` in the config folder.
pub fn config_file(name: &str) -> Result<PathBuf> {
    Ok(config().ok_or_else(no_home)?.join(name))
}

/// Makes the folder that `path` is to be in.
pub fn make_room_for(path: &Path) -> Result<()> {
    let folder = path.with_file_name("");
    fs::create_dir_all(&folder).map_err(Error::writing(&folder))
}

/// Writes `text` to the file at `path`, all or nothing.
pub fn write_text(path: &Path, text: &str) -> Result<()> {
    make_room_for(path)?;
    files::write_atomically(path, |file| file.write_all(text.as_bytes()))
}

/// Opens an empty file that serves to be locked.
pub fn lock_file(path: &Path) -> Result<File> {
    make_room_for(path)?;
    let opened = File::options().read(true).write(true).create(true).truncate(false).open(path);
    opened.map_err(Error::writing(path))
}

/// Waits until no other goolamp is changing what is kept. The turn lasts as long as the result does.
pub fn take_turn(config_folder: &Path) -> Result<File> {
    /// A turn takes some milliseconds, so whoever holds one for this long has been stopped.
    const PATIENCE: Duration = Duration::from_secs(1);
    const POLL: Duration = Duration::from_millis(5);
    let path = config_folder.join(".lock");
    let lock = lock_file(&path)?;
    let start = Instant::now();
    loop {
        match lock.try_lock() {
            Ok(()) => return Ok(lock),
            Err(TryLockError::Error(cause)) => return Err(Error::writing(&path)(cause)),
            Err(TryLockError::WouldBlock) if start.elapsed() > PATIENCE => {
                let problem = format!("another program has locked {}; end it", path.display());
                return Err(Error::Platform(problem));
            }
            Err(TryLockError::WouldBlock) => std::thread::sleep(POLL),
        }
    }
}

/// Moves a kept file that would not open to where nothing will overwrite it, and says where.
pub fn set_aside(path: &Path) -> Result<PathBuf> {
    let keep = |kept: &Path| fs::rename(path, kept).map_err(Error::writing(kept));
    write_new(&config().ok_or_else(no_home)?, "goolamp", "toml", keep)
}

/// For files that matter only while goolamp runs.
pub fn runtime() -> Option<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "goolamp")?;
    Some(folders.runtime_dir().unwrap_or(folders.cache_dir()).to_owned())
}

/// For screenshots and clips.
pub fn pictures() -> PathBuf {
    user_folder(UserDirs::picture_dir, "Pictures")
}

/// For scenes that are to be sent to somebody.
pub fn downloads() -> PathBuf {
    user_folder(UserDirs::download_dir, "Downloads")
}

/// For My scenes.
pub fn scenes() -> PathBuf {
    user_folder(UserDirs::document_dir, "Documents").join("goolamp")
}

/// Opens the folder that `path` is in, if the desktop has a way to. Gives the path in any case.
pub fn show(path: &Path) -> String {
    if let Err(cause) = open::that_detached(path.with_file_name("")) {
        log::info!("no file manager: {cause}");
    }
    path.display().to_string()
}

/// Has `write` fill a file in `folder` under a name that starts with `stem` and that nothing had, and returns its path.
pub fn write_new(
    folder: &Path,
    stem: &str,
    extension: &str,
    write: impl FnOnce(&Path) -> Result<()>,
) -> Result<PathBuf> {
    fs::create_dir_all(folder).map_err(Error::writing(folder))?;
    files::remove_dead_drafts(folder);
    let mut number = 0;
    loop {
        number += 1;
        let path = folder.join(format!("{stem}-{number:04}.{extension}"));
        // The name is claimed by a hidden file, so that nobody finds an empty picture under it.
        let claim = folder.join(format!(".{stem}-{number:04}.{extension}.claim"));
        match (!path.exists()).then(|| Cleanup::create_file(&claim)) {
            Some(Ok(_claim)) => return write(&path).map(|()| path),
            Some(Err(cause)) if cause.kind() != ErrorKind::AlreadyExists => {
                return Err(Error::writing(&path)(cause));
            }
            _ => {}
        }
    }
}
