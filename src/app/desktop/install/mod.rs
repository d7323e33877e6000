//! `goolamp install` and `goolamp uninstall`. A list of what was written is kept in the config
//! folder, so that removal takes away exactly that.

mod entries;
mod xscreensaver;

use super::folders;
use crate::{Error, Result, asset::MIB, files};
use serde::{Deserialize, Serialize};
use std::{
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
};

/// What can be installed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum)]
pub enum Part {
    /// An entry with an icon in the desktop's menu
    Launcher,
    /// An entry in the list of screensavers
    Screensaver,
    /// The wallpaper, at each login
    Wallpaper,
    /// The widget, at each login
    Widget,
}

/// What has been installed.
#[derive(Default, Serialize, Deserialize)]
struct Manifest {
    files: BTreeMap<Part, Vec<PathBuf>>,
    /// Those that did not exist before, outermost first.
    folders: Vec<PathBuf>,
    xscreensaver: Option<xscreensaver::Addition>,
}

fn no_home() -> Error {
    Error::Platform("there is no home folder; set HOME".to_owned())
}

impl Manifest {
    fn path() -> Result<PathBuf> {
        Ok(folders::config().ok_or_else(no_home)?.join("installed.json"))
    }

    fn load() -> Result<Self> {
        let path = Self::path()?;
        match files::read(&path, MIB).and_then(|bytes| Ok(serde_json::from_slice(&bytes)?)) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(Self::default()),
            other => other.map_err(|cause| Error::in_file(&path, format!("{cause}; delete it"))),
        }
    }

    /// Saves it or, with nothing left installed, removes it and the folders that are empty.
    fn save(&mut self) -> Result<()> {
        let path = Self::path()?;
        if self.files.is_empty() {
            remove(&path)?;
            self.folders.iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
            return Ok(());
        }
        self.make_folder_for(&path)?;
        files::write_atomically(&path, |file| Ok(serde_json::to_writer_pretty(file, self)?))
    }

    fn make_folder_for(&mut self, file: &Path) -> Result<()> {
        let missing: Vec<_> =
            file.ancestors().skip(1).take_while(|folder| !folder.exists()).collect();
        for folder in missing.into_iter().rev() {
            fs::create_dir(folder).map_err(Error::writing(folder))?;
            self.folders.push(folder.to_owned());
        }
        Ok(())
    }

    fn add(&mut self, part: Part, plan: entries::Plan, say: &mut dyn FnMut(String)) -> Result<()> {
        let own = self.files.entry(part).or_default();
        let is_foreign = |(path, bytes): &&(PathBuf, Vec<u8>)| {
            !own.contains(path) && fs::read(path).is_ok_and(|old| old != *bytes)
        };
        if let Some((path, _)) = plan.files.iter().find(is_foreign) {
            return Err(Error::in_file(
                path,
                "goolamp did not write this file; move it away first",
            ));
        }
        for (path, bytes) in plan.files {
            self.make_folder_for(&path)?;
            files::write_atomically(&path, |file| file.write_all(&bytes))?;
            #[cfg(unix)]
            if bytes.starts_with(b"#!") {
                let runnable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
                fs::set_permissions(&path, runnable).map_err(Error::writing(&path))?;
            }
            say(format!("wrote {}", path.display()));
            let own = self.files.entry(part).or_default();
            own.extend((!own.contains(&path)).then_some(path));
        }
        if let Some((path, command)) = plan.xscreensaver {
            self.xscreensaver.take().map_or(Ok(()), |old| old.undo())?;
            self.xscreensaver = Some(xscreensaver::Addition::make(path.clone(), &command)?);
            say(format!("added a line to {}", path.display()));
        }
        plan.advice.into_iter().for_each(say);
        Ok(())
    }

    fn take_out(&mut self, part: Part, say: &mut dyn FnMut(String)) -> Result<()> {
        for path in self.files.get(&part).into_iter().flatten() {
            remove(path)?;
            say(format!("removed {}", path.display()));
        }
        if let Some(addition) = self.xscreensaver.as_ref().filter(|_| part == Part::Screensaver) {
            addition.undo()?;
            say(format!("took goolamp out of {}", addition.path.display()));
            self.xscreensaver = None;
        }
        self.files.remove(&part);
        Ok(())
    }
}

fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(Error::writing(path)(cause)),
        _ => Ok(()),
    }
}

/// Installs `part`, which will run with `arguments`, and says what it writes.
pub fn install(part: Part, arguments: &[String], say: &mut dyn FnMut(String)) -> Result<()> {
    let home = directories::BaseDirs::new().ok_or_else(no_home)?;
    let (plan, mut manifest) = (entries::plan(part, arguments, &home)?, Manifest::load()?);
    let outcome = manifest.add(part, plan, say);
    manifest.files.retain(|_, files| !files.is_empty());
    manifest.save().and(outcome)?;
    say(format!("noted that in {}", Manifest::path()?.display()));
    Ok(())
}

/// Removes `part`, or else everything, and says what it removes.
pub fn uninstall(part: Option<Part>, say: &mut dyn FnMut(String)) -> Result<()> {
    let mut manifest = Manifest::load()?;
    let mut parts = Vec::from_iter(manifest.files.keys().copied());
    parts.retain(|own| part.is_none_or(|part| part == *own));
    if parts.is_empty() {
        say("there is nothing to remove".to_owned());
    }
    let outcome = parts.into_iter().try_for_each(|part| manifest.take_out(part, say));
    manifest.save().and(outcome)
}
