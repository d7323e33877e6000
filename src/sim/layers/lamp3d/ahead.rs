//! Work on another thread, such as a lamp's next stride, that goes on while frames are drawn.

#[cfg(feature = "app")]
use std::sync::{Arc, mpsc::channel};
use std::sync::{Mutex, PoisonError, mpsc::Receiver};

/// Work that has been started, and that ends in a `T`.
pub struct Ahead<T> {
    /// The lock is only there so that a world can be shared between threads.
    outcome: Mutex<Receiver<T>>,
    /// The worker holds another count of this until it is done.
    #[cfg(feature = "app")]
    worker: Arc<()>,
}

impl<T: Send + 'static> Ahead<T> {
    /// Has `work` done on rayon's pool.
    #[cfg(feature = "app")]
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, outcome) = channel();
        let worker = Arc::new(());
        let working = Arc::clone(&worker);
        rayon::spawn(move || {
            // Nobody is waiting if the scene has gone meanwhile.
            let _ = sender.send(work());
            drop(working);
        });
        Self { outcome: outcome.into(), worker }
    }

    /// Whether [`Self::finish`] would have to wait.
    #[cfg(feature = "app")]
    pub fn is_working(&self) -> bool {
        Arc::strong_count(&self.worker) > 1
    }

    /// What the work gave.
    pub fn finish(self) -> Option<T> {
        self.outcome.into_inner().unwrap_or_else(PoisonError::into_inner).recv().ok()
    }
}
