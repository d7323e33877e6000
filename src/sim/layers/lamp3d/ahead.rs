//! A lamp's next step, worked out on another thread while frames show the last one.
//!
//! The step is taken on a copy, under the drive that the lamp has now. It is used only if the drive is
//! still that when the step falls due, and nobody has touched the lamp. So the result is always the one
//! that stepping in place would give.

use super::solver::Drive;
use glam::Vec3;
#[cfg(feature = "app")]
use std::sync::Arc;
#[cfg(feature = "app")]
use std::sync::mpsc::channel;
use std::sync::{Mutex, PoisonError, mpsc::Receiver};

/// A drive with no rod in it, which is the only kind that can be foreseen.
#[derive(Clone, Copy, PartialEq)]
pub struct SteadyDrive {
    heat: f32,
    gravity: Vec3,
}

impl SteadyDrive {
    /// `drive`, if it is one.
    pub fn of(drive: Drive<'_>) -> Option<Self> {
        drive.spoons.is_empty().then_some(Self { heat: drive.heat, gravity: drive.gravity })
    }
}

/// A step that has been started, and that ends in a `T`.
pub struct Ahead<T> {
    pub drive: SteadyDrive,
    /// The lock is only there so that a world can be shared between threads.
    stepped: Mutex<Receiver<T>>,
    /// The worker holds another count of this until it is done.
    #[cfg(feature = "app")]
    worker: Arc<()>,
}

impl<T: Send + 'static> Ahead<T> {
    /// Has `step` taken under `drive`.
    #[cfg(feature = "app")]
    pub fn start(drive: SteadyDrive, step: impl FnOnce(Drive<'_>) -> T + Send + 'static) -> Self {
        let (sender, stepped) = channel();
        let worker = Arc::new(());
        let working = Arc::clone(&worker);
        rayon::spawn(move || {
            let outcome = step(Drive { heat: drive.heat, gravity: drive.gravity, spoons: &[] });
            // Nobody is waiting if the scene has gone meanwhile.
            let _ = sender.send(outcome);
            drop(working);
        });
        Self { drive, stepped: stepped.into(), worker }
    }

    /// Whether [`Self::finish`] would have to wait.
    #[cfg(feature = "app")]
    pub fn is_working(&self) -> bool {
        Arc::strong_count(&self.worker) > 1
    }

    /// What the step gave.
    pub fn finish(self) -> Option<T> {
        self.stepped.into_inner().unwrap_or_else(PoisonError::into_inner).recv().ok()
    }
}
