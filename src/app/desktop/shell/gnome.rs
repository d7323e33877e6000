//! GNOME Shell's extension.

use super::{for_older, run};
use crate::{Error, Result};

const UUID: &str = "wallpaper@goolamp";
/// Its place in the user's data folder.
pub const FOLDER: &str = "gnome-shell/extensions/wallpaper@goolamp";
const SCRIPT: &str = include_str!("../../../../assets/shells/gnome/extension.js");
const METADATA: &str = include_str!("../../../../assets/shells/gnome/metadata.json");
const SCHEMA: &str = "org.gnome.shell";

/// From this version on, an extension is an ES module.
const FIRST_WITH_MODULES: u32 = 45;
const BEFORE_MODULES: [(&str, &str); 8] = [
    (r#"import Clutter from "gi://Clutter";"#, "const { Clutter } = imports.gi;"),
    (r#"import Gio from "gi://Gio";"#, "const { Gio } = imports.gi;"),
    (r#"import GLib from "gi://GLib";"#, "const { GLib } = imports.gi;"),
    (r#"import Meta from "gi://Meta";"#, "const { Meta } = imports.gi;"),
    (
        r#"import { BackgroundManager } from "resource:///org/gnome/shell/ui/background.js";"#,
        "const { BackgroundManager } = imports.ui.background;",
    ),
    (
        r#"import * as Main from "resource:///org/gnome/shell/ui/main.js";"#,
        "const Main = imports.ui.main;",
    ),
    ("export default class", "function init(metadata) { return new Wallpaper(metadata); }\nclass"),
    (r#""45", "46", "47", "48""#, r#""43", "44""#),
];

/// The shell's major version, if the extension is for that.
pub fn version() -> Option<u32> {
    let said = run("gnome-shell", &["--version"]).ok()?;
    let major = said.rsplit(' ').next()?.split('.').next()?;
    let is_listed = |text: &str| text.contains(&format!("\"{major}\""));
    (is_listed(METADATA) || is_listed(&for_older(METADATA, &BEFORE_MODULES)))
        .then(|| major.parse().ok())?
}

/// Its files, for a shell of `version`.
pub fn files(version: u32) -> Vec<(&'static str, String)> {
    let changes = if version < FIRST_WITH_MODULES { &BEFORE_MODULES[..] } else { &[] };
    vec![
        ("extension.js", for_older(SCRIPT, changes)),
        ("metadata.json", for_older(METADATA, changes)),
    ]
}

/// `list`, as gsettings prints it, with or without the extension. `None` if that is no list.
fn relisted(list: &str, is_listed: bool) -> Option<String> {
    let own = format!("'{UUID}'");
    let items = list.trim_start_matches("@as ").strip_prefix('[')?.strip_suffix(']')?;
    let others = items.split(", ").filter(|item| !item.is_empty() && *item != own);
    Some(format!("[{}]", Vec::from_iter(others.chain(is_listed.then_some(&*own))).join(", ")))
}

fn set_listed(key: &str, is_listed: bool) -> Result<()> {
    let list = run("gsettings", &["get", SCHEMA, key])?;
    if list.contains(&format!("'{UUID}'")) == is_listed {
        return Ok(());
    }
    let unread = || {
        Error::Platform(format!("cannot read GNOME's {key}; switch goolamp in the Extensions app"))
    };
    run("gsettings", &["set", SCHEMA, key, &relisted(&list, is_listed).ok_or_else(unread)?])
        .map(drop)
}

/// Enables it, and says what else it waits for.
pub fn switch_on() -> Result<Option<&'static str>> {
    set_listed("disabled-extensions", false)?;
    set_listed("enabled-extensions", true)?;
    Ok(if run("gsettings", &["get", SCHEMA, "disable-user-extensions"])? == "true" {
        Some(
            "GNOME's extensions are switched off. Switch them on in the Extensions app, and the wallpaper starts.",
        )
    } else {
        // The shell looks for new extensions only when it starts.
        let is_unknown = run("gnome-extensions", &["info", UUID]).is_err();
        is_unknown.then_some(
            "Log out and in again, and the wallpaper starts. GNOME needs that only this once.",
        )
    })
}

/// Disables it.
pub fn switch_off() -> Result<()> {
    set_listed("enabled-extensions", false)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_users_other_extensions_stay_as_they_are() {
        assert_eq!(relisted("@as []", true).unwrap(), "['wallpaper@goolamp']");
        assert_eq!(
            relisted("['a@b', 'wallpaper@goolamp', \"it's, odd\"]", false).unwrap(),
            "['a@b', \"it's, odd\"]"
        );
        assert_eq!(relisted("No such key", true), None);
    }

    #[test]
    fn an_older_shell_is_given_no_module() {
        let script = &files(43)[0].1;
        assert!(!script.contains("import ") && !script.contains("export "), "{script}");
    }
}
