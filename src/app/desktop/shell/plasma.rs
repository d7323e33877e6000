//! Plasma's wallpaper plugin.

use super::{for_older, run};
use crate::Result;
use std::path::{Path, PathBuf};

const ID: &str = "rs.goolamp.wallpaper";
/// Its place in the user's data folder.
pub const FOLDER: &str = "plasma/wallpapers/rs.goolamp.wallpaper";

macro_rules! with_text {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("../../../../assets/shells/plasma/", $name)))),+] };
}
const FILES: [(&str, &str); 4] = with_text![
    "metadata.json",
    "contents/ui/main.qml",
    "contents/ui/Host.qml",
    "contents/ui/qmldir"
];

/// The files are written for Plasma 6.
const FOR_PLASMA_5: [(&str, &str); 9] = [
    ("import QtQuick.Window\n", "import QtQuick.Window 2.15\n"),
    ("import QtQuick\n", "import QtQuick 2.15\n"),
    ("import QtWayland.Compositor\n", "import QtWayland.Compositor 1.15\n"),
    ("import QtWayland.Compositor.XdgShell\n", ""),
    ("import org.kde.plasma.plasmoid\n", ""),
    ("import org.kde.taskmanager\n", "import org.kde.taskmanager 0.1\n"),
    ("import org.kde.plasma.plasma5support\n", "import org.kde.plasma.core 2.0\n"),
    ("WallpaperItem {", "Item {"),
    ("\"KPackageStructure\"", "\"X-Plasma-MainScript\": \"ui/main.qml\", \"KPackageStructure\""),
];

/// Plasma's major version, if Qt's module for compositors is installed for that.
pub fn version() -> Option<u32> {
    let version: u32 = std::env::var("KDE_SESSION_VERSION")
        .ok()?
        .parse()
        .ok()
        .filter(|own| matches!(own, 5 | 6))?;
    let of_each_processor =
        Path::new("/usr/lib").read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut libraries =
        ["/usr/lib", "/usr/lib64"].map(PathBuf::from).into_iter().chain(of_each_processor);
    libraries
        .any(|folder| folder.join(format!("qt{version}/qml/QtWayland/Compositor/qmldir")).exists())
        .then_some(version)
}

/// Its files, for a Plasma of `version`.
pub fn files(version: u32) -> Vec<(&'static str, String)> {
    let changes = if version == 5 { &FOR_PLASMA_5[..] } else { &[] };
    FILES.map(|(name, text)| (name, for_older(text, changes))).into()
}

/// Has Plasma run `script` for each `desktop`, with the plugin's own settings at hand.
fn for_each_desktop(script: &str) -> Result<()> {
    let script = format!(
        "string:const own = '{ID}'; for (const desktop of desktops()) {{ desktop.currentConfigGroup = ['Wallpaper', own, 'General']; {script} }}"
    );
    let call = [
        "--session",
        "--print-reply",
        "--dest=org.kde.plasmashell",
        "/PlasmaShell",
        "org.kde.PlasmaShell.evaluateScript",
        &script,
    ];
    run("dbus-send", &call).map(drop)
}

/// Makes it every desktop's wallpaper. Plasma keeps each plugin's settings, so only the last one's name is noted.
pub fn switch_on() -> Result<()> {
    for_each_desktop(
        "if (desktop.wallpaperPlugin !== own) { desktop.writeConfig('before', desktop.wallpaperPlugin); desktop.wallpaperPlugin = own; }",
    )
}

/// Gives the desktops that have it the wallpaper that they had.
pub fn switch_off() -> Result<()> {
    for_each_desktop(
        "if (desktop.wallpaperPlugin === own) desktop.wallpaperPlugin = desktop.readConfig('before', 'org.kde.image');",
    )
}
