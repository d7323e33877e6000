//! Slow work, in slices.
//!
//! Slow work is an `async` function that awaits [`pause`] before each slice. No executor is
//! involved: whoever holds the [`Task`] runs it a slice at a time, on any thread or between
//! frames, and cancels it by dropping it. Work that never pauses is quick enough to do at once.

use std::{
    pin::{Pin, pin},
    task::{Context, Poll, Waker},
};

/// Work that has not finished yet.
pub struct Task<T>(Pin<Box<dyn Future<Output = T> + Send>>);

impl<T> Task<T> {
    /// Does none of `work` yet.
    pub fn new(work: impl Future<Output = T> + Send + 'static) -> Self {
        Self(Box::pin(work))
    }

    /// Runs to the next pause. Once it has given its result, it must not be run again.
    pub fn run_slice(&mut self) -> Option<T> {
        run_slice(self.0.as_mut())
    }
}

/// Runs `work` to its next pause.
pub fn run_slice<T>(work: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    match work.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

/// Runs every slice of `work`, here and now.
pub fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Some(result) = run_slice(work.as_mut()) {
            return result;
        }
    }
}

/// Ends a slice.
pub async fn pause() {
    let mut paused = false;
    std::future::poll_fn(|_| match std::mem::replace(&mut paused, true) {
        true => Poll::Ready(()),
        false => Poll::Pending,
    })
    .await;
}
