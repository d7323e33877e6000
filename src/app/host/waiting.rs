//! What must wait for something that is still loading, since the user means the scene as it is about to be.

use super::WindowHost;
use crate::app::{IS_WEB, events::Intent, message::Message, platform::WindowPlatform};
use std::mem::take;
use web_time::Instant;

/// All that waits, the oldest first.
#[derive(Default)]
pub struct Waiting {
    pub files_being_read: usize,
    /// Pictures and drawings for a scene that has yet to open.
    pub pictures: Vec<Message>,
    intents: Vec<Intent>,
    /// When the newest of those began to wait.
    since: Option<Instant>,
}

impl Waiting {
    /// Has `intent` wait.
    pub fn hold(&mut self, intent: Intent) {
        self.intents.push(intent);
        self.since = Some(Instant::now());
    }

    /// Whether a file that the user has opened has yet to reach the player.
    pub fn is_reading(&self) -> bool {
        self.files_being_read > 0 || !self.pictures.is_empty()
    }
}

impl<P: WindowPlatform> WindowHost<P> {
    /// Whether `intent` would now get the scene that the user means.
    pub(super) fn is_ready_for(&self, intent: &Intent) -> bool {
        let player = &self.driver.player;
        let has_loaded = !self.waiting.is_reading() && !player.is_loading();
        // A page's picture is its canvas, which lags while shaders compile, and during a fade.
        let lags = || IS_WEB && (self.driver.is_stale() || player.fade().is_some());
        match intent {
            Intent::KeepAs(_) | Intent::Export(_) => has_loaded,
            Intent::Screenshot => has_loaded && !lags(),
            // What waits is meant for the scene that this would leave.
            _ if intent.opens_scene() => self.waiting.intents.is_empty(),
            _ => true,
        }
    }

    /// Does whatever need wait no longer.
    pub(super) fn end_waits(&mut self) {
        if !self.driver.player.is_opening() {
            take(&mut self.waiting.pictures).into_iter().for_each(|picture| self.receive(picture));
        }
        for intent in take(&mut self.waiting.intents) {
            if self.is_ready_for(&intent) {
                self.driver.mark_stale();
                self.bookmark.look_soon();
                self.carry_out(intent);
            } else {
                self.waiting.intents.push(intent);
            }
        }
    }

    /// Whether the window should stay open a little longer, to finish what waits. A hidden one draws no frames, and so
    /// would never finish opening a scene.
    #[cfg(desktop)]
    pub(super) fn must_finish_waiting(&self) -> bool {
        /// A disk that does not answer must not keep the window open for ever.
        const PATIENCE: std::time::Duration = std::time::Duration::from_secs(20);
        let is_patient = self.waiting.since.is_some_and(|since| since.elapsed() < PATIENCE);
        !self.waiting.intents.is_empty() && is_patient && !self.is_hidden()
    }

    /// A window that can wait no longer does with the scene that it has.
    #[cfg(desktop)]
    pub(super) fn wait_no_longer(&mut self) {
        take(&mut self.waiting.intents).into_iter().for_each(|intent| self.carry_out(intent));
    }
}
