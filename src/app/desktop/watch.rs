//! Noticing that the open scene file has been edited.

use std::{
    path::PathBuf,
    time::{Duration, Instant, SystemTime},
};

/// Looking at one file this often costs nothing, and sees every editor's way of saving.
const PERIOD: Duration = Duration::from_millis(250);

type Stamp = Option<(SystemTime, u64)>;

/// A file that is looked at now and then.
pub struct Watch {
    pub path: PathBuf,
    pub due: Instant,
    loaded: Stamp,
    seen: Stamp,
}

impl Watch {
    /// Watches `path` from its present state on.
    pub fn new(path: PathBuf) -> Self {
        let stamp = Self::stamp(&path);
        Self { path, due: Instant::now() + PERIOD, loaded: stamp, seen: stamp }
    }

    fn stamp(path: &PathBuf) -> Stamp {
        std::fs::metadata(path).ok().and_then(|file| Some((file.modified().ok()?, file.len())))
    }

    /// Whether it has changed and then stood still, so that a half-written file is not read.
    pub fn has_changed(&mut self, now: Instant) -> bool {
        if now < self.due {
            return false;
        }
        self.due = now + PERIOD;
        let before = std::mem::replace(&mut self.seen, Self::stamp(&self.path));
        self.seen.is_some()
            && before == self.seen
            && std::mem::replace(&mut self.loaded, self.seen) != self.seen
    }
}
