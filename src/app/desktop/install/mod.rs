//! `goolamp install` and `goolamp uninstall`. Each first works out all its changes, touching only
//! what the manifest proves to be goolamp's own, and then makes all of them or none.

mod entries;
mod manifest;
#[cfg(windows)]
mod shortcut;
mod transaction;
mod xscreensaver;

pub use entries::Part;

use super::{
    folders::{self, no_home},
    shell::Shell,
    wallpaper,
};
use crate::{Error, Result};
use directories::BaseDirs;
use manifest::{Checksum, Manifest, Owner};
use std::{fs::File, path::PathBuf};
use transaction::{Change, read_if_present};

const MANIFEST: &str = "installed.json";

/// What an install or an uninstall has to say.
#[derive(Default)]
pub struct Report {
    /// A line for each thing done.
    pub done: Vec<String>,
    /// What is left for the user to do.
    pub advice: Option<String>,
}

impl Report {
    fn advise(&mut self, line: String) {
        self.advice = Some(self.advice.take().map_or(line.clone(), |old| format!("{old}\n{line}")));
    }
}

/// One install or uninstall that is being worked out. Nothing has been touched yet.
struct Job {
    manifest: Manifest,
    manifest_path: PathBuf,
    changes: Vec<Change>,
    /// What to tell the user once it is done.
    report: Report,
    _turn: File,
}

/// Waits until no other install of this user's runs. The turn lasts as long as the result does.
fn take_turn(home: &BaseDirs) -> Result<File> {
    // Unix can lock a folder, which leaves no file behind.
    let (path, opened) = if cfg!(unix) {
        let folder = home.runtime_dir().filter(|folder| folder.exists()).unwrap_or(home.home_dir());
        (folder.to_owned(), File::open(folder))
    } else {
        let path = std::env::temp_dir().join("goolamp-install.lock");
        (path.clone(), File::options().append(true).read(true).create(true).open(path))
    };
    opened.and_then(|file| file.lock().map(|()| file)).map_err(Error::writing(&path))
}

impl Job {
    fn start(home: &BaseDirs) -> Result<Self> {
        let turn = take_turn(home)?;
        // What follows is quick, and must not stop half way.
        super::signals::on_termination(|| {});
        let manifest_path = folders::config_file(MANIFEST)?;
        let manifest = Manifest::load(&manifest_path)?;
        Ok(Self {
            manifest,
            manifest_path,
            changes: Vec::new(),
            report: Report::default(),
            _turn: turn,
        })
    }

    fn write_file(&mut self, part: Part, path: PathBuf, contents: Vec<u8>) -> Result<()> {
        let refusal = match self.manifest.owner_of(&path)? {
            Owner::Nobody | Owner::Goolamp => None,
            // Byte for byte what goolamp writes, so nothing of the user's can be lost with it.
            _ if !path.is_symlink() && read_if_present(&path)?.as_ref() == Some(&contents) => None,
            Owner::UserByEditing => Some("it has been edited since goolamp wrote it"),
            Owner::User => Some("goolamp did not write this file"),
        };
        if let Some(why) = refusal {
            return Err(Error::in_file(&path, format!("{why}; move it away first")));
        }
        let listed = self.manifest.files.entry(part).or_default();
        if !listed.contains(&path) {
            listed.push(path.clone());
        }
        self.manifest.checksums.insert(path.clone(), Checksum::of(&contents));
        self.report.done.push(format!("wrote {}", path.display()));
        self.changes.push(Change { path, contents: Some(contents) });
        Ok(())
    }

    /// Removes the files of `part`, but for those that are `wanted`.
    fn remove_files(&mut self, part: Part, wanted: &[PathBuf]) -> Result<()> {
        let listed = self.manifest.files.get(&part).cloned().unwrap_or_default();
        let (staying, going): (Vec<_>, Vec<_>) =
            listed.into_iter().partition(|path| wanted.contains(path));
        for path in going {
            let name = path.display();
            match self.manifest.owner_of(&path)? {
                Owner::Nobody => self.report.done.push(format!("{name} has gone already")),
                Owner::Goolamp => {
                    self.report.done.push(format!("removed {name}"));
                    self.changes.push(Change { path: path.clone(), contents: None });
                }
                Owner::UserByEditing | Owner::User => self.report.advise(format!(
                    "kept {name}, which has been edited; delete it yourself if you no longer want it"
                )),
            }
            self.manifest.checksums.remove(&path);
        }
        self.manifest.files.insert(part, staying);
        self.manifest.files.retain(|_, paths| !paths.is_empty());
        Ok(())
    }

    /// Takes goolamp's entry out of xscreensaver's list, and puts one for `command` in its place.
    fn relist_screensaver(&mut self, path: PathBuf, command: Option<&str>) -> Result<()> {
        let mut settings = xscreensaver::Settings::new(read_if_present(&path)?);
        let name = path.display();
        if let Some(old) = self.manifest.xscreensaver.take() {
            if !settings.take_out(&old) {
                self.report.advise(format!(
                    "the line that goolamp added to {name} has been edited or removed, so it is \
                     left to you"
                ));
            } else if command.is_none() {
                self.report.done.push(format!("took goolamp out of {name}"));
            }
        }
        if let Some(command) = command {
            self.manifest.xscreensaver = settings.add(&path, command);
            self.report.done.push(match self.manifest.xscreensaver {
                Some(_) => format!("added a line to {name}"),
                None => format!("{name} has such a line already"),
            });
        }
        self.changes.push(Change { path, contents: settings.into_bytes() });
        Ok(())
    }
}

/// The parts that are installed.
pub fn installed() -> Vec<Part> {
    let manifest = folders::config_file(MANIFEST).and_then(|path| Manifest::load(&path));
    let mut files = manifest.unwrap_or_default().files;
    files.retain(|_, paths| paths.iter().any(|path| path.exists()));
    files.into_keys().collect()
}

/// Installs `part`, which will run with `arguments`, and says what it has written.
pub fn install(part: Part, arguments: &[String]) -> Result<Report> {
    let home = BaseDirs::new().ok_or_else(no_home)?;
    let plan = entries::plan(part, arguments, &home)?;
    let mut job = Job::start(&home)?;
    // An earlier install may have made other files.
    job.remove_files(part, &plan.files.iter().map(|(path, _)| path.clone()).collect::<Vec<_>>())?;
    for (path, contents) in plan.files {
        job.write_file(part, path, contents)?;
    }
    if let Some((path, command)) = plan.xscreensaver {
        job.relist_screensaver(path, Some(&command))?;
    }

    let paths = job.changes.iter().map(|change| &*change.path).chain([&*job.manifest_path]);
    let new_folders = transaction::missing_folders(paths);
    job.manifest.folders.extend_from_slice(&new_folders);
    // The manifest goes first, so that not even a power cut leaves a file that it does not list.
    job.changes.insert(0, job.manifest.saved_at(&job.manifest_path)?);
    transaction::commit(&new_folders, &job.changes)?;
    job.report.done.push(format!("noted that in {}", job.manifest_path.display()));
    plan.advice.into_iter().for_each(|advice| job.report.advise(advice));
    Ok(job.report)
}

/// Removes `part`, or else everything, and says what it has removed.
pub fn uninstall(part: Option<Part>) -> Result<Report> {
    let mut job = Job::start(&BaseDirs::new().ok_or_else(no_home)?)?;
    let mut parts = Vec::from_iter(job.manifest.files.keys().copied());
    parts.retain(|installed| part.is_none_or(|part| part == *installed));
    if parts.is_empty() {
        return Ok(Report { done: vec!["there is nothing to remove".to_owned()], advice: None });
    }
    for part in parts {
        // The shell must let go of the files, and have its own wallpaper back, before they go.
        if part == Part::Wallpaper && Shell::here().is_some() {
            wallpaper::stop()?;
        }
        job.remove_files(part, &[])?;
        if let (Part::Screensaver, Some(addition)) = (part, &job.manifest.xscreensaver) {
            job.relist_screensaver(addition.path.clone(), None)?;
        }
    }

    // The manifest goes last, for the same reason that it goes first in an install.
    job.changes.push(job.manifest.saved_at(&job.manifest_path)?);
    transaction::commit(&[], &job.changes)?;
    if job.manifest.files.is_empty() {
        transaction::remove_empty_folders(&job.manifest.folders);
    }
    Ok(job.report)
}
