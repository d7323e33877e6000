//! Starting the user's ffmpeg, which writes videos and reads the rarer kinds of sound.

use std::{ffi::OsString, path::Path, process::Command};

/// ffmpeg, out of the terminal's sight.
pub fn command() -> Command {
    let mut command = Command::new("ffmpeg");
    // In a group of its own it gets no Ctrl+C, so goolamp decides whether a clip is finished.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    // A program without a console would open one for it: see "Process Creation Flags" in
    // Microsoft's documentation.
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(
        &mut command,
        windows_sys::Win32::System::Threading::CREATE_NO_WINDOW,
    );
    command
}

/// The prefix keeps ffmpeg from reading an option or a protocol into a user's path.
pub fn as_file(path: &Path) -> OsString {
    let mut name = OsString::from("file:");
    name.push(path);
    name
}
