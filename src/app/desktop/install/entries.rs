//! The files that make each platform start goolamp, with the user's words quoted for each.

use crate::{
    Error, Result,
    app::desktop::{
        session,
        shell::{self, Shell},
    },
};
use directories::BaseDirs;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

const DESKTOP_ENTRY: &str = include_str!("../../../../assets/goolamp.desktop");
/// The command in that file, which an installed entry has its own in place of.
const PLAIN_COMMAND: &str = "goolamp %f";
const ICON: &[u8] = include_bytes!("../../../../assets/goolamp.png");
const XSCREENSAVER_PAGE: &[u8] = include_bytes!("../../../../assets/goolamp.xml");

/// What a right click on the launcher offers: the part that it needs, an id, a name and goolamp's arguments.
const ACTIONS: [(Part, &str, &str, &str); 7] = [
    (Part::Wallpaper, "wallpaper", "Set as wallpaper", "--wallpaper --continue"),
    (Part::Wallpaper, "no-wallpaper", "Stop the wallpaper for now", "--stop-wallpaper"),
    (Part::Widget, "widget", "Put on the desk", "--widget --continue"),
    (Part::Screensaver, "screensaver", "Use as screensaver", "install screensaver"),
    (Part::Screensaver, "no-screensaver", "Stop using as screensaver", "uninstall screensaver"),
    (Part::Wallpaper, "login", "Start at login", "install wallpaper --continue"),
    (Part::Wallpaper, "no-login", "Do not start at login", "uninstall wallpaper"),
];

/// From Apple's "Information Property List" reference. Without the usage description, macOS gives
/// `--listen` silence and asks nothing. Without the priority, it runs an app that is a script under
/// Rosetta. cpal links against taps on an output, which came with 14.2.
const MACOS_APP_KEYS: &str = "<key>CFBundleExecutable</key><string>goolamp</string>\
    <key>CFBundleIconFile</key><string>goolamp.png</string>\
    <key>CFBundleIdentifier</key><string>rs.goolamp.app</string>\
    <key>LSMinimumSystemVersion</key><string>14.2</string>\
    <key>LSArchitecturePriority</key><array><string>arm64</string><string>x86_64</string></array>\
    <key>NSAudioCaptureUsageDescription</key>\
    <string>goolamp moves to what this Mac is playing. It keeps no sound.</string>";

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

impl Part {
    /// Why it would not work on this desktop, if it would not.
    pub fn obstacle(self) -> Option<Error> {
        match self {
            Self::Screensaver => session::screensaver_obstacle(),
            Self::Wallpaper => shell::wallpaper_obstacle(),
            Self::Launcher | Self::Widget => None,
        }
    }

    /// The flag that starts goolamp as this part.
    pub fn flag(self) -> Option<&'static str> {
        match self {
            Self::Launcher => None,
            Self::Screensaver => Some("--root"),
            Self::Wallpaper => Some("--wallpaper"),
            Self::Widget => Some("--widget"),
        }
    }
}

/// What installing a part takes.
#[derive(Default)]
pub struct Plan {
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// xscreensaver's settings, and the command to list in them.
    pub xscreensaver: Option<(PathBuf, String)>,
    /// What is left for the user to do.
    pub advice: Option<String>,
}

/// The plan for `part` on this platform.
pub fn plan(part: Part, arguments: &[String], home: &BaseDirs) -> Result<Plan> {
    part.obstacle().map_or(Ok(()), Err)?;
    let lost = |cause| Error::Platform(format!("cannot find this program's own file: {cause}"));
    let program = std::env::current_exe().map_err(lost)?;
    let flag = part.flag();
    let mut words = vec![program.display().to_string()];
    words.extend(flag.map(str::to_owned).into_iter().chain(arguments.iter().cloned()));
    let is_unsafe =
        |letter: char| letter.is_control() || letter == if cfg!(windows) { '"' } else { '\\' };
    if let Some(word) = words.iter().find(|word| word.contains(is_unsafe)) {
        let remedy = "put it in a scene file with a plain name";
        return Err(Error::Input(format!(
            "{word:?} cannot be part of a start-up command; {remedy}"
        )));
    }
    let name = flag.map_or("goolamp".to_owned(), |flag| format!("goolamp{}", &flag[1..]));
    match std::env::consts::OS {
        "windows" if part == Part::Screensaver => {
            let copy = home.data_local_dir().join(r"goolamp\goolamp.scr");
            let advice = Some(format!("Right click {}, and choose Install.", copy.display()));
            Ok(Plan {
                files: vec![(copy, std::fs::read(program).map_err(lost)?)],
                advice,
                ..Plan::default()
            })
        }
        #[cfg(windows)]
        "windows" => windows(part, &name, &words, home),
        "macos" => Ok(macos(part, &name, &words, home)),
        _ => Ok(freedesktop(part, &name, &words, home)),
    }
}

fn shell_command(words: &[String]) -> String {
    // It refuses only a NUL, which is a control character.
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
}

/// By the Desktop Entry Specification: quoted for `Exec`, and then as a string.
fn exec_command(words: &[String]) -> String {
    let quote = |word: &String| {
        let escaped = ['"', '`', '$'].iter().fold(word.replace('%', "%%"), |word, letter| {
            word.replace(*letter, &format!(r"\\{letter}"))
        });
        format!("\"{escaped}\"")
    };
    words.iter().map(quote).collect::<Vec<_>>().join(" ")
}

fn desktop_entry(command: &str) -> String {
    DESKTOP_ENTRY.replace(PLAIN_COMMAND, command)
}

/// The menu's entry for `words`, with those of the [`ACTIONS`] that work here.
fn launcher_entry(words: &[String]) -> String {
    let program = exec_command(&words[..1]);
    // A scene and a dropped file cannot both be named.
    let command = match words.len() {
        1 => format!("{program} --continue %f"),
        _ => exec_command(words),
    };
    let mut ids = String::new();
    let mut groups = String::new();
    for (_, id, name, arguments) in ACTIONS.into_iter().filter(|own| own.0.obstacle().is_none()) {
        ids += &format!("{id};");
        groups += &format!("\n[Desktop Action {id}]\nName={name}\nExec={program} {arguments}\n");
    }
    format!("{}Actions={ids}\n{groups}", desktop_entry(&command))
}

/// Whether `contents` have exactly the form in which format version 1 wrote the file at `path`. Its
/// manifest has no checksums, so this is the only proof that such a file has not been edited.
pub fn is_as_version_1_wrote(path: &Path, contents: &[u8]) -> bool {
    let text = String::from_utf8_lossy(contents);
    let has_lines = |start: &str, count| text.starts_with(start) && text.lines().count() == count;
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("desktop") => {
            let (before, after) = DESKTOP_ENTRY.split_once(PLAIN_COMMAND).unwrap_or_default();
            let command = text.strip_prefix(before).and_then(|rest| rest.strip_suffix(after));
            command.is_some_and(|command| is_all_quoted(command.trim_end_matches(" %f")))
        }
        Some("png") => contents == ICON,
        Some("xml") => contents == XSCREENSAVER_PAGE,
        Some("scr") => contents.starts_with(b"MZ"),
        Some("url") => has_lines("[InternetShortcut]\r\n", 4),
        Some("cmd") => has_lines("@chcp 65001 >nul\r\n@start ", 2),
        Some("plist") => has_lines("<plist version=\"1.0\"><dict><key>", 1),
        _ => has_lines("#!/bin/sh\nexec ", 2),
    }
}

/// Whether each word of a desktop entry's `command` is in quotes, as goolamp writes them and people
/// do not.
fn is_all_quoted(command: &str) -> bool {
    let unescaped = command.replace(r#"\\""#, "");
    let words = unescaped.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    words.is_some_and(|words| !words.replace("\" \"", "").contains(['"', '\n']))
}

/// What the user must do for `words` to start at login, on a desktop that reads no autostart entries.
fn login_advice(words: &[String]) -> Option<String> {
    let (file, order) = if session::is("sway") {
        ("Sway runs no autostart entries. Add this line to ~/.config/sway/config", "exec")
    } else if session::is("hyprland") {
        (
            "Hyprland runs no autostart entries. Add this line to ~/.config/hypr/hyprland.conf",
            "exec-once =",
        )
    } else {
        return None;
    };
    Some(format!("{file}:\n{order} {}", shell_command(words)))
}

fn freedesktop(part: Part, name: &str, words: &[String], home: &BaseDirs) -> Plan {
    let data = home.data_dir();
    let mut plan = Plan::default();
    match part {
        Part::Launcher => {
            let entry = launcher_entry(words).into_bytes();
            plan.files.push((data.join("applications/goolamp.desktop"), entry));
            plan.files.push((data.join("icons/hicolor/128x128/apps/goolamp.png"), ICON.to_vec()));
        }
        Part::Screensaver => {
            let settings = data.join("goolamp/goolamp.xml");
            let copy =
                ["sudo", "cp", &settings.display().to_string(), "/usr/share/xscreensaver/config/"];
            let copy = shell_command(&copy.map(str::to_owned));
            plan.advice = Some(format!("For its page of settings in xscreensaver, run: {copy}"));
            plan.files.push((settings, XSCREENSAVER_PAGE.to_vec()));
            plan.xscreensaver = Some((home.home_dir().join(".xscreensaver"), shell_command(words)));
        }
        Part::Wallpaper if let Some(shell) = Shell::here() => {
            plan.files = shell.files(data, &shell_command(words));
        }
        Part::Wallpaper | Part::Widget => {
            plan.files.push((
                home.config_dir().join(format!("autostart/{name}.desktop")),
                desktop_entry(&exec_command(words)).into_bytes(),
            ));
            plan.advice = login_advice(words);
        }
    }
    plan
}

#[cfg(windows)]
fn windows(part: Part, name: &str, words: &[String], home: &BaseDirs) -> Result<Plan> {
    let menu = home.config_dir().join(r"Microsoft\Windows\Start Menu\Programs");
    let file = if part == Part::Launcher {
        let usual = ["--continue".to_owned()];
        let arguments = if words.len() > 1 { &words[1..] } else { &usual };
        (menu.join("goolamp.lnk"), super::shortcut::to_program(&words[0], arguments)?)
    } else {
        let quoted: Vec<_> =
            words.iter().map(|word| format!("\"{}\"", word.replace('%', "%%"))).collect();
        let text = format!("@chcp 65001 >nul\r\n@start \"\" {}\r\n", quoted.join(" "));
        (menu.join(format!(r"Startup\{name}.cmd")), text.into_bytes())
    };
    Ok(Plan { files: vec![file], ..Plan::default() })
}

fn macos(part: Part, name: &str, words: &[String], home: &BaseDirs) -> Plan {
    let list =
        |keys: String| format!("<plist version=\"1.0\"><dict>{keys}</dict></plist>\n").into_bytes();
    let text = |word: &String| {
        format!("<string>{}</string>", word.replace('&', "&amp;").replace('<', "&lt;"))
    };
    let files = match part {
        Part::Launcher => {
            let app = home.home_dir().join("Applications/goolamp.app/Contents");
            let script = format!("#!/bin/sh\nexec {}\n", shell_command(words));
            vec![
                (app.join("MacOS/goolamp"), script.into_bytes()),
                (app.join("Resources/goolamp.png"), ICON.to_vec()),
                (app.join("Info.plist"), list(MACOS_APP_KEYS.to_owned())),
            ]
        }
        _ => {
            let arguments: String = words.iter().map(text).collect();
            let keys = format!(
                "<key>Label</key><string>{name}</string><key>RunAtLoad</key><true/>\
                 <key>ProgramArguments</key><array>{arguments}</array>"
            );
            vec![(home.home_dir().join(format!("Library/LaunchAgents/{name}.plist")), list(keys))]
        }
    };
    Plan { files, ..Plan::default() }
}
