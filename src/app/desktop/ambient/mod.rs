//! Hosts that nobody plays with: the wallpaper, the screensaver, and a guest in another program's
//! window. Each surface has a player of its own, because monitors differ in shape, unless the wallpaper
//! spans them all.

mod host;
mod screens;
mod waking;
#[cfg(wayland)]
mod wayland;

use super::{area::Area, folder_store::FolderStore, launch::Launch, preflight};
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
    /// Whether the wallpaper is one picture across all monitors, whatever the user's preferences say.
    pub spans: bool,
    /// The monitors of the shell that hosts the wallpaper, in logical pixels, if one does.
    pub hosted: Vec<Area>,
}

/// Plays until it is told to stop.
pub fn run(role: Role, show: Show) -> Result<()> {
    preflight::check()?;
    #[cfg(wayland)]
    if role == Role::Wallpaper && show.hosted.is_empty() && super::session::is_wayland() {
        return wayland::run(show);
    }
    host::run(role, show)
}
