//! What must not be left behind: unfinished files, and the programs that write them.
//!
//! A signal has to be answered whatever the other threads are busy with, so its handler cannot wait
//! for their destructors. Each such thing is listed here too, and the handler works down the list.

#[cfg(desktop)]
use std::path::Path;
use std::{
    collections::BTreeMap,
    io,
    sync::{Mutex, MutexGuard, PoisonError},
};

/// The clean-ups that have not been done, by the order in which they were registered.
type Pending = BTreeMap<u64, Box<dyn FnOnce() + Send>>;

fn pending() -> MutexGuard<'static, Pending> {
    static PENDING: Mutex<Pending> = Mutex::new(BTreeMap::new());
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A clean-up that is done when this is dropped, or when the program is stopped.
pub struct Cleanup(u64);

impl Cleanup {
    /// Makes something, and registers the clean-up that `undo` gives for it. No signal can come
    /// between the two.
    pub fn register<T, F: FnOnce() + Send + 'static>(
        make: impl FnOnce() -> io::Result<T>,
        undo: impl FnOnce(&T) -> F,
    ) -> io::Result<(T, Self)> {
        let mut pending = pending();
        let made = make()?;
        let number = pending.last_key_value().map_or(0, |(last, _)| last + 1);
        pending.insert(number, Box::new(undo(&made)));
        Ok((made, Self(number)))
    }

    /// Creates a file that must not exist yet, and is deleted unless it has been renamed.
    #[cfg(desktop)]
    pub fn create_file(path: &Path) -> io::Result<(std::fs::File, Self)> {
        let owned = path.to_owned();
        Self::register(|| std::fs::File::create_new(path), |_| || _ = std::fs::remove_file(owned))
    }
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        let mut pending = pending();
        if let Some(undo) = pending.remove(&self.0) {
            undo();
        }
    }
}

/// Does every clean-up, the newest first. The caller must then end the program: a thread that goes
/// on to make another file waits for ever.
#[cfg(desktop)]
pub fn before_exit() {
    let mut pending = pending();
    while let Some((_, undo)) = pending.pop_last() {
        undo();
    }
    std::mem::forget(pending);
}
