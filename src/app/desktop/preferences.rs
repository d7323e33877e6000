//! `desktop.toml`: what the wallpaper and the widget do by themselves.

use super::folders;
use crate::{
    Error, Result,
    app::desktop_state::Preferences,
    asset::{FileSource, MIB, decode_text},
    files,
    scene::parse_tree,
    settings::{Value, read_table, write_table},
};
use std::path::Path;

const FILE: &str = "desktop.toml";

/// Reads the preferences again and again, and reports each fault in them once.
#[derive(Default)]
pub struct Reader {
    last_fault: Option<String>,
}

impl Reader {
    /// The preferences. `report` is called with what is wrong in them, if that is new.
    pub fn read(&mut self, report: impl FnMut(String)) -> Preferences {
        let (preferences, fault) = load();
        let fault = fault.map(|fault| fault.to_string());
        let is_new = std::mem::replace(&mut self.last_fault, fault.clone()) != fault;
        fault.filter(|_| is_new).into_iter().for_each(report);
        preferences
    }
}

/// The preferences, and the first fault in their file. A wrong key has its default, and spoils no other.
fn load() -> (Preferences, Option<Error>) {
    let mut preferences = Preferences::default();
    let path = folders::config_file(FILE).ok().filter(|path| path.exists());
    let fault = path.and_then(|path| read_into(&mut preferences, &path).err());
    (preferences, fault)
}

fn read_into(preferences: &mut Preferences, path: &Path) -> Result<()> {
    let text = decode_text(&files::read_named(path, MIB)?.bytes);
    let mut tree = parse_tree(path, &text, FileSource::NONE)?;
    let Value::Table(entries) = tree.value.clone() else { return Ok(()) };
    let mut outcome = Ok(());
    for entry in entries {
        tree.value = Value::Table(vec![entry]);
        let mut changed = preferences.clone();
        outcome = outcome.and(read_table(&mut changed, &tree).map(|()| *preferences = changed));
    }
    outcome
}

/// Keeps `preferences`. A file with a fault is set aside first, since it says something that they do not.
pub fn save(preferences: &Preferences) -> Result<()> {
    let path = folders::config_file(FILE)?;
    if load().1.is_some() {
        folders::set_aside(&path)?;
    }
    folders::write_text(&path, &write_table(&mut preferences.clone()).to_string())
}

/// Has a scene that is left out of the round stay so under its `new` name.
pub fn note_renamed(old: &str, new: String) -> Result<()> {
    let (mut preferences, _) = load();
    let Some(listed) = preferences.left_out.iter_mut().find(|name| *name == old) else {
        return Ok(());
    };
    *listed = new;
    save(&preferences)
}
