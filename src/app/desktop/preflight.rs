//! Checks made before winit starts, because it panics where a system library is missing.

use crate::{Error, Result};

/// An error unless there is a display, and every library that winit loads for it.
#[cfg(wayland)]
pub fn check() -> Result<()> {
    const X11: &[(&str, &str)] = &[
        ("libX11.so.6", "libx11-6"),
        ("libX11-xcb.so.1", "libx11-xcb1"),
        ("libXcursor.so.1", "libxcursor1"),
        ("libXi.so.6", "libxi6"),
        ("libxkbcommon.so.0", "libxkbcommon0"),
        ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
    ];
    const WAYLAND: &[(&str, &str)] =
        &[("libwayland-client.so.0", "libwayland-client0"), ("libxkbcommon.so.0", "libxkbcommon0")];

    let needed = if super::session::is_wayland() {
        WAYLAND
    } else if super::session::has_variable("DISPLAY") {
        X11
    } else {
        return Err(no_display("neither DISPLAY nor WAYLAND_DISPLAY is set"));
    };
    // SAFETY: these are the system libraries that winit is about to load in the same way.
    let is_missing = |file: &str| unsafe { libloading::Library::new(file) }.is_err();
    let (files, packages): (Vec<_>, Vec<_>) =
        needed.iter().copied().filter(|(file, _)| is_missing(file)).unzip();
    if files.is_empty() {
        return Ok(());
    }
    Err(Error::Platform(format!(
        "the window needs {}, which cannot be loaded. On Debian or Ubuntu: sudo apt install {}",
        files.join(" and "),
        packages.join(" ")
    )))
}

/// Windows and macOS always have what winit needs.
#[cfg(not(all(unix, not(target_os = "macos"))))]
pub fn check() -> Result<()> {
    Ok(())
}

/// The error for a machine on which no window can open.
pub fn no_display(cause: impl std::fmt::Display) -> Error {
    // winit starts some messages with the place in its own source.
    let cause = cause.to_string();
    let cause = cause
        .split_once(".rs:")
        .and_then(|(_, rest)| rest.split_once(": "))
        .map_or(&*cause, |(_, why)| why);
    Error::Platform(format!(
        "cannot open a window on the display: {cause}. Run it on a desktop, or make a picture with \
         `goolamp render -o goo.png`"
    ))
}
