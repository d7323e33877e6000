//! The files that make each platform start goolamp, with the user's words quoted for each.

use super::Part;
use crate::{Error, Result};
use directories::BaseDirs;
use std::path::PathBuf;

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
    let lost = |cause| Error::Platform(format!("cannot find this program's own file: {cause}"));
    let program = std::env::current_exe().map_err(lost)?;
    let flag = match part {
        Part::Launcher => None,
        Part::Screensaver => Some("--root"),
        Part::Wallpaper => Some("--wallpaper"),
        Part::Widget => Some("--widget"),
    };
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
            let advice = Some("Right click that file, and choose Install.".to_owned());
            Ok(Plan {
                files: vec![(copy, std::fs::read(program).map_err(lost)?)],
                advice,
                ..Plan::default()
            })
        }
        "windows" => Ok(windows(part, &name, &words, home)),
        "macos" => macos(part, &name, &words, home),
        _ => Ok(freedesktop(part, &name, &words, home)),
    }
}

fn shell_command(words: &[String]) -> String {
    // It refuses only a NUL, which is a control character.
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
}

/// By the Desktop Entry Specification: quoted for `Exec`, and then as a string.
fn desktop_entry(words: &[String], files: &str) -> Vec<u8> {
    let quote = |word: &String| {
        let escaped = ['"', '`', '$'].iter().fold(word.replace('%', "%%"), |word, letter| {
            word.replace(*letter, &format!(r"\\{letter}"))
        });
        format!("\"{escaped}\"")
    };
    let command = words.iter().map(quote).collect::<Vec<_>>().join(" ") + files;
    include_str!("../../../../assets/goolamp.desktop").replace("goolamp %f", &command).into_bytes()
}

fn freedesktop(part: Part, name: &str, words: &[String], home: &BaseDirs) -> Plan {
    let (data, mut plan) = (home.data_dir(), Plan::default());
    match part {
        Part::Launcher => {
            let icon = include_bytes!("../../../../assets/goolamp.png").to_vec();
            // A scene and a dropped file cannot both be named.
            let entry = desktop_entry(words, if words.len() == 1 { " %f" } else { "" });
            plan.files.push((data.join("applications/goolamp.desktop"), entry));
            plan.files.push((data.join("icons/hicolor/128x128/apps/goolamp.png"), icon));
        }
        Part::Screensaver => {
            let settings = data.join("goolamp/goolamp.xml");
            let copy =
                ["sudo", "cp", &settings.display().to_string(), "/usr/share/xscreensaver/config/"];
            let copy = shell_command(&copy.map(str::to_owned));
            plan.advice = Some(format!("For its page of settings in xscreensaver, run: {copy}"));
            plan.files.push((settings, include_bytes!("../../../../assets/goolamp.xml").to_vec()));
            plan.xscreensaver = Some((home.home_dir().join(".xscreensaver"), shell_command(words)));
        }
        Part::Wallpaper | Part::Widget => {
            plan.files.push((
                home.config_dir().join(format!("autostart/{name}.desktop")),
                desktop_entry(words, ""),
            ));
        }
    }
    plan
}

fn windows(part: Part, name: &str, words: &[String], home: &BaseDirs) -> Plan {
    let menu = home.config_dir().join(r"Microsoft\Windows\Start Menu\Programs");
    let file = if part == Part::Launcher {
        // An Internet shortcut is plain text, and can have an icon. It takes no arguments.
        let (program, address) = (&words[0], words[0].replace('%', "%25").replace('#', "%23"));
        let text = format!(
            "[InternetShortcut]\r\nURL=file:///{address}\r\nIconFile={program}\r\nIconIndex=0\r\n"
        );
        (menu.join("goolamp.url"), text.into_bytes())
    } else {
        let quoted: Vec<_> =
            words.iter().map(|word| format!("\"{}\"", word.replace('%', "%%"))).collect();
        let text = format!("@chcp 65001 >nul\r\n@start \"\" {}\r\n", quoted.join(" "));
        (menu.join(format!(r"Startup\{name}.cmd")), text.into_bytes())
    };
    Plan { files: vec![file], ..Plan::default() }
}

fn macos(part: Part, name: &str, words: &[String], home: &BaseDirs) -> Result<Plan> {
    let list =
        |keys: String| format!("<plist version=\"1.0\"><dict>{keys}</dict></plist>\n").into_bytes();
    let text = |word: &String| {
        format!("<string>{}</string>", word.replace('&', "&amp;").replace('<', "&lt;"))
    };
    let files = match part {
        Part::Launcher => {
            let app = home.home_dir().join("Applications/goolamp.app/Contents");
            let script = format!("#!/bin/sh\nexec {}\n", shell_command(words));
            let keys = "<key>CFBundleExecutable</key><string>goolamp</string>\
                <key>CFBundleIconFile</key><string>goolamp.png</string>";
            vec![
                (app.join("MacOS/goolamp"), script.into_bytes()),
                (
                    app.join("Resources/goolamp.png"),
                    include_bytes!("../../../../assets/goolamp.png").to_vec(),
                ),
                (app.join("Info.plist"), list(keys.to_owned())),
            ]
        }
        Part::Screensaver => {
            let problem = "macOS takes only its own kind of screensaver; run goolamp --screensaver";
            return Err(Error::Platform(problem.to_owned()));
        }
        Part::Wallpaper | Part::Widget => {
            let arguments: String = words.iter().map(text).collect();
            let keys = format!(
                "<key>Label</key><string>{name}</string><key>RunAtLoad</key><true/>\
                 <key>ProgramArguments</key><array>{arguments}</array>"
            );
            vec![(home.home_dir().join(format!("Library/LaunchAgents/{name}.plist")), list(keys))]
        }
    };
    Ok(Plan { files, ..Plan::default() })
}
