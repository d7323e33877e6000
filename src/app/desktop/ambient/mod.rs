//! Hosts that nobody plays with: the wallpaper, the screensaver, and a guest in another program's
//! window. Each surface has a player of its own, because monitors differ in shape.

mod host;
mod screens;
mod waking;
#[cfg(all(unix, not(target_os = "macos")))]
mod wayland;

use super::{folder_store::FolderStore, launch::Launch, preflight};
use crate::{Result, app::options::Options, store::Session};
use std::time::Duration;

/// How often a host looks at the monitors, at what covers them, and at whether it should stop.
const SURVEY_PERIOD: Duration = Duration::from_millis(500);

/// Which of them it is.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Wallpaper,
    Screensaver,
    /// In the window with this id, or else in the root window.
    Guest(Option<u64>),
}

/// What is to be shown, and how.
pub struct Show {
    pub launch: Launch,
    pub session: Session<FolderStore>,
    pub options: Options,
}

/// Plays until it is told to stop.
pub fn run(role: Role, show: Show) -> Result<()> {
    preflight::check()?;
    #[cfg(all(unix, not(target_os = "macos")))]
    if role == Role::Wallpaper && super::session::is_wayland() {
        return wayland::run(show);
    }
    host::run(role, show)
}
