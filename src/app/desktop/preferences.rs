//! `desktop.toml`: what the wallpaper and the widget do by themselves.

use super::folders;
use crate::{
    Error, Result,
    app::desktop_state::Preferences,
    asset::{MIB, decode_text},
    files,
};

const FILE: &str = "desktop.toml";

/// The preferences. A file that will not open is set aside, and the error says where.
pub fn load() -> Result<Preferences> {
    let Some(path) = folders::config_file(FILE).ok().filter(|path| path.exists()) else {
        return Ok(Preferences::default());
    };
    let text = decode_text(&files::read_named(&path, MIB)?.bytes);
    toml::from_str(&text).or_else(|fault: toml::de::Error| {
        let kept = folders::set_aside(&path)?;
        let why = fault.message();
        Err(Error::in_file(&path, format!("{why}; it is kept as {}", kept.display())))
    })
}

/// Keeps `preferences`.
pub fn save(preferences: &Preferences) -> Result<()> {
    let text = toml::to_string(preferences).map_err(|cause| Error::Platform(cause.to_string()))?;
    folders::write_text(&folders::config_file(FILE)?, &text)
}

/// Has a scene that is left out of the round stay so under its `new` name.
pub fn note_renamed(old: &str, new: String) -> Result<()> {
    let mut preferences = load()?;
    let Some(listed) = preferences.left_out.iter_mut().find(|name| *name == old) else {
        return Ok(());
    };
    *listed = new;
    save(&preferences)
}
