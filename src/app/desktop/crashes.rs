//! Remembering that a scene has crashed the program, so that it does not do so at every start.
//!
//! A file in `crashes/` is called by the scene's digest. One that is empty is there from the start to
//! the first frame, and is locked by its program. One that is not holds the message of a panic. A scene
//! that has been changed has another digest, and so gets another try.

use super::folders;
use crate::store::Digest;
use std::{
    fs::{self, File},
    path::PathBuf,
    sync::{Mutex, Once, PoisonError},
};

/// One start that never got to a frame may have been ended by the user, or by logging out.
const MOST_UNFINISHED_STARTS: usize = 1;

/// The scene that a panic would be blamed on.
static PLAYING: Mutex<Option<Digest>> = Mutex::new(None);

fn own_file(scene: Digest, ending: &str) -> Option<PathBuf> {
    folders::config_file(&format!("crashes/{scene}-{}.{ending}", std::process::id())).ok()
}

/// The files of `scene` whose programs have gone, with their contents.
fn traces(scene: Digest) -> Vec<(PathBuf, String)> {
    let folder = folders::config_file("crashes").ok();
    let entries =
        folder.and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten().flatten();
    let trace = |entry: fs::DirEntry| {
        entry.file_name().to_str()?.strip_prefix(&scene.to_string())?;
        let file = File::open(entry.path()).ok()?;
        file.try_lock().ok()?;
        Some((entry.path(), std::io::read_to_string(file).ok()?))
    };
    entries.filter_map(trace).collect()
}

/// Why `scene` should not be started unasked, if it should not.
pub fn fault_of(scene: Digest) -> Option<String> {
    let traces = traces(scene);
    let what = match traces.iter().find(|(_, message)| !message.is_empty()) {
        Some((_, message)) => format!("it has crashed goolamp ({message})"),
        None if traces.len() > MOST_UNFINISHED_STARTS => {
            "goolamp has died while starting it".to_owned()
        }
        None => return None,
    };
    Some(format!("{what}; choose it in Scenes to try it again"))
}

/// Gives `scene` another try.
pub fn forgive(scene: Digest) {
    traces(scene).into_iter().for_each(|(path, _)| _ = fs::remove_file(path));
}

/// From now on, blames a panic in goolamp's own code on `scene`. One in a driver or a window system is
/// no reason to take a user's wallpaper away.
pub fn note_playing(scene: Digest) {
    static HOOK: Once = Once::new();
    *PLAYING.lock().unwrap_or_else(PoisonError::into_inner) = Some(scene);
    HOOK.call_once(|| {
        let usual = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            let playing = *PLAYING.lock().unwrap_or_else(PoisonError::into_inner);
            if panic.location().is_some_and(|place| place.file().starts_with("src"))
                && let Some(path) = playing.and_then(|scene| own_file(scene, "txt"))
            {
                let _ = folders::write_text(&path, &panic.to_string().replace('\n', " "));
            }
            usual(panic);
        }));
    });
}

/// A start that has not yet shown a frame. It counts against its scene unless it is dropped.
pub struct Attempt {
    scene: Digest,
    file: Option<(PathBuf, File)>,
}

impl Attempt {
    /// Notes that `scene` is about to be started. Where nothing can be written, nothing is noted.
    pub fn begin(scene: Digest) -> Self {
        note_playing(scene);
        let lock = |path: PathBuf| {
            let file = folders::lock_file(&path).ok()?;
            file.try_lock().ok().map(|()| (path, file))
        };
        Self { scene, file: own_file(scene, "starting").and_then(lock) }
    }

    /// Notes that it has shown a frame, so earlier starts did not die of the scene.
    pub fn succeed(self) {
        forgive(self.scene);
    }
}

impl Drop for Attempt {
    fn drop(&mut self) {
        if let Some((path, lock)) = self.file.take() {
            drop(lock);
            let _ = fs::remove_file(path);
        }
    }
}
