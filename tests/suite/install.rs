//! `goolamp install` and `goolamp uninstall`.

use crate::{cli::assert_fails, goolamp, text_of};
use std::{fs, path::Path, process::Command};

fn in_home(home: &Path, arguments: &str) -> Command {
    let mut command = goolamp(arguments);
    command
        .current_dir(home)
        .env("HOME", home)
        .env_remove("XDG_CONFIG_HOME")
        .env_remove("XDG_DATA_HOME");
    command
}

/// Every folder and file in `home`, with its contents.
fn contents(home: &Path) -> Vec<(String, Option<Vec<u8>>)> {
    let paths = text_of(Command::new("find").arg(home));
    let mut all: Vec<_> =
        paths.lines().map(|path| (path.to_owned(), fs::read(path).ok())).collect();
    all.sort();
    all
}

#[test]
fn removal_leaves_a_home_as_it_was() {
    let settings: &[u8] =
        b"# Ren\xe9's\nmode: one\nprograms: \\\n\tmaze --root \\n\\\n\nlock: True\n";
    for existing in [None, Some(settings)] {
        let home = tempfile::tempdir().unwrap();
        let home = home.path();
        existing.inspect(|bytes| fs::write(home.join(".xscreensaver"), bytes).unwrap());
        let before = contents(home);
        let parts =
            ["launcher", "screensaver", "screensaver lamp3d", "wallpaper lamp --fps 20", "widget"];
        let said =
            parts.map(|part| text_of(&mut in_home(home, &format!("install {part}")))).concat();
        let written = contents(home).into_iter().filter(|entry| entry.1.is_some());
        assert_eq!(written.inspect(|(path, _)| assert!(said.contains(path), "{path}")).count(), 7);
        let listed = fs::read(home.join(".xscreensaver")).unwrap();
        assert_eq!(String::from_utf8_lossy(&listed).matches("Goolamp").count(), 1);
        text_of(&mut in_home(home, "uninstall launcher"));
        assert!(home.join(".config/autostart/goolamp-widget.desktop").exists());
        text_of(&mut in_home(home, "uninstall"));
        assert_eq!(contents(home), before);
    }
}

#[test]
fn words_stay_words_and_nothing_of_the_users_is_overwritten() {
    let home = tempfile::tempdir().unwrap();
    let entry = home.path().join(".config/autostart/goolamp-wallpaper.desktop");
    text_of(in_home(home.path(), "install wallpaper --text").arg("100% \"$(x)\""));
    assert!(fs::read_to_string(&entry).unwrap().contains(r#""--text" "100%% \\"\\$(x)\\"""#));
    assert_fails(in_home(home.path(), "install widget --text").arg("a\nExec=b"), 2, "scene file");
    assert_fails(&mut in_home(home.path(), "install widget lmap"), 2, "no preset");

    let own = entry.with_file_name("goolamp-widget.desktop");
    fs::write(&own, "mine").unwrap();
    assert_fails(&mut in_home(home.path(), "install widget"), 2, "move it away");
    text_of(&mut in_home(home.path(), "uninstall"));
    assert!(!entry.exists() && fs::read(own).unwrap() == b"mine");
}
