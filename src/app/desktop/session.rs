//! Which desktop the user is logged in to, as its environment variables tell.

use crate::{Error, scene::presets::SHOWPIECE};
use std::process::Command;

/// Whether `name` is set to something.
pub fn has_variable(name: &str) -> bool {
    std::env::var_os(name).is_some_and(|value| !value.is_empty())
}

/// Whether the desktop is Wayland's.
pub fn is_wayland() -> bool {
    has_variable("WAYLAND_DISPLAY") || has_variable("WAYLAND_SOCKET")
}

/// Whether there is a desktop at all.
pub fn has_display() -> bool {
    cfg!(any(windows, target_os = "macos")) || is_wayland() || has_variable("DISPLAY")
}

/// Whether `desktop`, such as `kde`, is among the session's names. Sway started from a console has
/// none, and is known by its socket.
pub fn is(desktop: &str) -> bool {
    let names = std::env::var("XDG_CURRENT_DESKTOP").unwrap_or_default();
    names.split(':').any(|name| name.eq_ignore_ascii_case(desktop))
        || (desktop == "sway" && has_variable("SWAYSOCK"))
}

/// Why nothing here would start goolamp as a screensaver, if nothing would.
pub fn screensaver_obstacle() -> Option<Error> {
    /// These have lockers of their own, which take no other program.
    const WITH_OWN_LOCKERS: [&str; 8] =
        ["gnome", "kde", "x-cinnamon", "mate", "xfce", "unity", "pantheon", "budgie"];
    let ask_xscreensaver = || Command::new("xscreensaver-command").arg("--version").output();
    let obstacle = match std::env::consts::OS {
        "windows" => return None,
        "macos" => "macOS takes only its own kind of screensaver",
        _ => match ask_xscreensaver() {
            Ok(answer) if answer.status.success() => return None,
            _ if is_wayland() => {
                "goolamp joins xscreensaver, which this Wayland desktop does not run"
            }
            _ if WITH_OWN_LOCKERS.into_iter().any(is) => {
                "goolamp joins xscreensaver, which this desktop does not run; start that in place of its own locker"
            }
            Ok(_) => return None,
            Err(_) => "goolamp joins xscreensaver, which is not installed; install and start that",
        },
    };
    let remedy = "A shortcut or an idle timer can also run `goolamp --screensaver`";
    Some(Error::Platform(format!("{obstacle}. {remedy}")))
}

/// The error for a Wayland desktop that has no place for a wallpaper.
pub fn no_wallpaper() -> Error {
    Error::Platform(format!(
        "this desktop lets no program draw its wallpaper: it lacks wlr-layer-shell, and no GNOME Shell answers. \
         Make a looping video for a video wallpaper instead:\n  \
         goolamp render {SHOWPIECE} --loop --size 1920x1080 -o wallpaper.mp4"
    ))
}
