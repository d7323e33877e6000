//! GNOME Shell and Plasma let no other program draw behind their icons. So each is given a small part of its own,
//! in `assets/shells/`, which starts goolamp and shows its windows as the background. docs/hosts.md has the method.

mod gnome;
mod plasma;

use super::session;
use crate::{Error, Result};
use std::{
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
};

/// The same for both: it runs the user's own command, or else the usual one.
const START: &str = include_str!("../../../../assets/shells/start.sh");

/// A shell that can host the wallpaper, with its major version.
#[derive(Clone, Copy)]
pub enum Shell {
    Gnome(u32),
    Plasma(u32),
}

impl Shell {
    /// The one of this session, if it has one. GNOME on X11 needs none.
    pub fn here() -> Option<Self> {
        static HERE: LazyLock<Option<Shell>> = LazyLock::new(|| {
            if session::is("gnome") && session::is_wayland() {
                gnome::version().map(Shell::Gnome)
            } else {
                session::is("kde").then(plasma::version)?.map(Shell::Plasma)
            }
        });
        *HERE
    }

    /// Its files under the user's `data` folder, for a wallpaper that the shell line `command` starts.
    pub fn files(self, data: &Path, command: &str) -> Vec<(PathBuf, Vec<u8>)> {
        let (folder, mut files) = match self {
            Self::Gnome(version) => (gnome::FOLDER, gnome::files(version)),
            Self::Plasma(version) => (plasma::FOLDER, plasma::files(version)),
        };
        files.push(("start.sh", START.to_owned()));
        let own = (
            data.join("goolamp/wallpaper.sh"),
            format!("exec {command} --hosted \"$1\"\n").into_bytes(),
        );
        files
            .into_iter()
            .map(|(name, text)| (data.join(folder).join(name), text.into_bytes()))
            .chain([own])
            .collect()
    }

    /// Has it show the wallpaper, now and at each login. Gives what is left for the user to do.
    pub fn switch_on(self) -> Result<Option<&'static str>> {
        match self {
            Self::Gnome(_) => gnome::switch_on(),
            Self::Plasma(_) => plasma::switch_on().map(|()| None),
        }
    }

    /// Has it show the user's own wallpaper again.
    pub fn switch_off(self) -> Result<()> {
        match self {
            Self::Gnome(_) => gnome::switch_off(),
            Self::Plasma(_) => plasma::switch_off(),
        }
    }
}

/// Why this desktop can have no wallpaper, if that is known without trying.
pub fn wallpaper_obstacle() -> Option<Error> {
    (session::is("gnome") && session::is_wayland() && Shell::here().is_none())
        .then(session::no_wallpaper)
}

/// What `program` prints, given `arguments`.
fn run(program: &str, arguments: &[&str]) -> Result<String> {
    let failed = |why: String| {
        Error::Platform(format!("cannot reach the desktop's wallpaper with {program}: {why}"))
    };
    let output = Command::new(program)
        .args(arguments)
        .output()
        .map_err(|cause| failed(format!("{cause}; install it")))?;
    let text = |bytes| String::from_utf8_lossy(bytes).trim().to_owned();
    if output.status.success() {
        Ok(text(&output.stdout))
    } else {
        Err(failed(text(&output.stderr)))
    }
}

/// `text` as an older shell needs it, by these `changes`.
fn for_older(text: &str, changes: &[(&str, &str)]) -> String {
    changes.iter().fold(text.to_owned(), |text, (new, old)| text.replace(new, old))
}
