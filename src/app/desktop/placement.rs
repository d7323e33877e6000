//! Where each kind of window was on the screen, and which of the store's places it is.

use super::folders;
use crate::{
    Error, Result,
    app::options::{Mode, Placement},
    asset::MIB,
    files, gpu,
    store::Place,
};
use std::path::PathBuf;

/// The place whose scene a window of `mode` shows.
pub fn place_of(mode: Mode) -> Place {
    match mode {
        Mode::Window => Place::Window,
        Mode::Widget => Place::Widget,
        Mode::SaverSettings => Place::Screensaver,
    }
}

fn path(mode: Mode) -> Result<PathBuf> {
    folders::config_file(&format!("{}.json", place_of(mode).name()))
}

/// Keeps `placement` for the next window of `mode`.
pub fn save(mode: Mode, placement: Placement) -> Result<()> {
    let text =
        serde_json::to_string(&placement).map_err(|cause| Error::Platform(cause.to_string()))?;
    folders::write_text(&path(mode)?, &text)
}

/// Where the last window of `mode` was, if that can be read.
pub fn load(mode: Mode) -> Option<Placement> {
    let last: Placement =
        serde_json::from_slice(&files::read(&path(mode).ok()?, MIB).ok()?).ok()?;
    gpu::check_size(last.size).ok().map(|()| last)
}
