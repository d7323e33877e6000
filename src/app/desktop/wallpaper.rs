//! The wallpaper, seen from outside it: starting and stopping it, and whether it shows the scene that
//! the user has chosen for it.

use super::{
    claim::{POLL, WALLPAPER},
    shell::Shell,
};
use crate::{Error, Result};
use std::{
    fs::{self, File},
    process::{Command, Stdio},
    time::{Duration, Instant},
};

/// How long to watch a new wallpaper for a failure.
const TIME_TO_START: Duration = Duration::from_secs(20);
/// The ending of a file that is there while the wallpaper shows a scene from its command line.
const SHOWS_OTHER: &str = "other";

/// Stops the wallpaper, and says whether there was one.
pub fn stop() -> Result<bool> {
    let was_running = WALLPAPER.is_taken();
    // A shell would start it again.
    Shell::here().map_or(Ok(()), Shell::switch_off)?;
    Ok(WALLPAPER.stop()? || was_running)
}

/// Starts a wallpaper with `arguments` in place of any other, as a program of its own. It waits until
/// that shows, or has said why it cannot. A shell starts it as it has been installed, and may leave something
/// for the user to do.
pub fn start(arguments: &[String]) -> Result<Option<&'static str>> {
    WALLPAPER.stop()?;
    if let Some(shell) = Shell::here() {
        return shell.switch_on();
    }
    let failed = |cause| Error::Platform(format!("cannot start the wallpaper: {cause}"));
    let log = WALLPAPER.path("log")?;
    let mut command = Command::new(std::env::current_exe().map_err(failed)?);
    command.arg("--wallpaper").args(arguments).stdin(Stdio::null()).stdout(Stdio::null());
    command.stderr(File::create(&log).map_err(Error::writing(&log))?);
    // A Ctrl+C that is meant for this program must not reach it.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    // Nor must the closing of its console.
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(
        &mut command,
        windows_sys::Win32::System::Threading::DETACHED_PROCESS,
    );
    let mut child = command.spawn().map_err(failed)?;
    let started = Instant::now();
    while !WALLPAPER.is_taken() && started.elapsed() < TIME_TO_START {
        if child.try_wait().map_err(failed)?.is_some() {
            let said = fs::read_to_string(&log).unwrap_or_default();
            let why = said.trim().trim_start_matches("error: ");
            return Err(Error::Platform(format!("the wallpaper did not start: {why}")));
        }
        std::thread::sleep(POLL);
    }
    std::thread::spawn(move || child.wait());
    Ok(None)
}

/// Notes whether the wallpaper now shows the chosen scene.
pub fn note_shows_chosen(shows_chosen: bool) {
    let Ok(marker) = WALLPAPER.path(SHOWS_OTHER) else { return };
    let _ = if shows_chosen { fs::remove_file(marker) } else { fs::write(marker, "") };
}

/// Whether it does.
pub fn shows_chosen() -> bool {
    WALLPAPER.path(SHOWS_OTHER).is_ok_and(|marker| !marker.exists())
}
