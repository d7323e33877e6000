//! `goolamp install` and `goolamp uninstall`.

use crate::{ambient::unprivileged, cli::assert_fails, desktop::Process, goolamp, text_of};
use std::{
    fs,
    os::unix::fs::PermissionsExt,
    path::Path,
    process::{Command, Stdio},
};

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

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

#[test]
fn the_users_own_screensaver_lines_outlast_a_respaced_entry() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join(".xscreensaver");
    let own = "programs: \\\n  GL: /usr/local/bin/goolamp --root pond \\n\\\n  \
               glslideshow -root /home/me/Pictures/goolamp \\n";
    fs::write(&path, own).unwrap();
    text_of(&mut in_home(home.path(), "install screensaver"));
    fs::write(&path, read(&path).replace(" \"Goolamp\" ", "\t\t\\\n\t")).unwrap();
    text_of(&mut in_home(home.path(), "uninstall"));
    assert_eq!(read(&path), own);

    text_of(&mut in_home(home.path(), "install screensaver"));
    let edited = read(&path).replace("--root \\n", "--root lamp \\n");
    fs::write(&path, &edited).unwrap();
    assert!(text_of(&mut in_home(home.path(), "uninstall")).contains("left to you"));
    assert_eq!(read(&path), edited);
}

#[test]
fn an_edited_entry_is_kept_and_named_with_or_without_checksums_in_the_manifest() {
    for is_version_1 in [false, true] {
        let home = tempfile::tempdir().unwrap();
        let home = home.path();
        for part in ["wallpaper", "widget --text a\"b", "launcher", "screensaver"] {
            text_of(&mut in_home(home, &format!("install {part}")));
        }
        if is_version_1 {
            let path = home.join(".config/goolamp/installed.json");
            let mut manifest: serde_json::Value = serde_json::from_str(&read(&path)).unwrap();
            manifest.as_object_mut().unwrap().remove("checksums").unwrap();
            fs::write(path, manifest.to_string()).unwrap();
            // That version's launcher had no actions, and opened the default scene.
            let launcher = home.join(".local/share/applications/goolamp.desktop");
            let entry = read(&launcher).replace(" --continue %f", " %f");
            fs::write(launcher, entry.split_once("Actions=").unwrap().0).unwrap();
        }
        let entry = home.join(".config/autostart/goolamp-wallpaper.desktop");
        let edited = read(&entry).replace("\"--wallpaper\"", "\"--wallpaper\" --fps 10");
        fs::write(&entry, &edited).unwrap();
        assert_fails(&mut in_home(home, "install wallpaper lamp"), 2, "has been edited");
        assert!(text_of(&mut in_home(home, "uninstall")).contains("has been edited"));
        let files: Vec<_> = contents(home).into_iter().filter_map(|entry| entry.1).collect();
        assert_eq!(files, [edited.into_bytes()]);
    }
}

#[test]
fn an_install_that_cannot_finish_changes_nothing() {
    for locked in [".config", ".local/share/icons", ".xscreensaver"] {
        let home = tempfile::tempdir().unwrap();
        let home = home.path();
        // Where another user can run it, since root may write anywhere.
        fs::copy(env!("CARGO_BIN_EXE_goolamp"), home.join("goolamp")).unwrap();
        fs::create_dir_all(home.join(".local/share/icons")).unwrap();
        fs::create_dir(home.join(".config")).unwrap();
        fs::write(home.join(".xscreensaver"), "mode: one\n").unwrap();
        let lock = |mode| fs::set_permissions(home.join(locked), fs::Permissions::from_mode(mode));
        lock(0o555).unwrap();
        let before = contents(home);
        let part = if locked.ends_with("icons") { "launcher" } else { "screensaver" };
        let mut install = unprivileged(&format!("./goolamp install {part}"), home);
        install.env_remove("XDG_CONFIG_HOME").env_remove("XDG_DATA_HOME");
        assert!(!install.status().unwrap().success(), "{locked}");
        assert!(contents(home) == before, "{locked}");
        lock(0o755).unwrap();
        assert!(install.status().unwrap().success(), "{locked}");
    }
}

#[test]
fn four_installs_at_once_are_all_noted() {
    for _ in 0..5 {
        let home = tempfile::tempdir().unwrap();
        let before = contents(home.path());
        let installs = ["launcher", "screensaver", "wallpaper", "widget"].map(|part| {
            Process::start(in_home(home.path(), &format!("install {part}")).stdout(Stdio::null()))
        });
        assert_eq!(installs.map(|mut install| install.exit_code()), [Some(0); 4]);
        text_of(&mut in_home(home.path(), "uninstall"));
        assert_eq!(contents(home.path()), before);
    }
}

#[test]
fn only_what_opens_is_installed_and_it_opens_from_any_folder() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    fs::write(home.join("bg.png"), include_bytes!("../../assets/goolamp.png")).unwrap();
    fs::write(home.join("cat.svg"), include_bytes!("../../assets/shapes/cat.svg")).unwrap();
    fs::write(home.join("bad.png"), "no picture").unwrap();
    let before = contents(home);
    for (arguments, words) in [
        ("--set look.background=bad.png", "not a readable picture"),
        ("--widget", "cannot be used with"),
    ] {
        assert_fails(&mut in_home(home, &format!("install wallpaper {arguments}")), 2, words);
    }
    assert!(contents(home) == before);

    for arguments in [
        "--set look.background=bg.png --set=shape.files=['star','cat.svg']",
        "cat.svg --set look={background='bg.png'} --set shape.files.0=bg.png",
    ] {
        let mut install = in_home(home, &format!("install wallpaper {arguments}"));
        let said = text_of(install.env("XDG_CURRENT_DESKTOP", "sway"));
        let line = said.lines().find_map(|line| line.strip_prefix("exec ")).unwrap();
        let elsewhere = line.replace("--wallpaper", "simulate --at 0");
        text_of(Command::new("sh").args(["-c", &elsewhere]).current_dir("/"));
    }
}

#[test]
fn the_wallpaper_is_refused_on_gnomes_wayland_where_no_shell_answers() {
    let home = tempfile::tempdir().unwrap();
    let mut install = in_home(home.path(), "install wallpaper");
    install
        .env("XDG_CURRENT_DESKTOP", "ubuntu:GNOME")
        .env("WAYLAND_DISPLAY", "unused")
        .env("PATH", "");
    assert_fails(&mut install, 1, "looping video");
    assert_eq!(contents(home.path()).len(), 1);
}

#[test]
fn a_screensaver_that_nothing_would_start_is_neither_installed_nor_offered() {
    for (desktop, wayland) in
        [("ubuntu:GNOME", "unused"), ("GNOME", ""), ("KDE", ""), ("sway", "unused")]
    {
        let home = tempfile::tempdir().unwrap();
        let command = |arguments| {
            let mut command = in_home(home.path(), arguments);
            command.env("XDG_CURRENT_DESKTOP", desktop).env("WAYLAND_DISPLAY", wayland);
            command
        };
        assert_fails(&mut command("install screensaver"), 1, "goolamp --screensaver");
        assert_eq!(contents(home.path()).len(), 1);
        text_of(&mut command("install launcher"));
        let entry =
            fs::read_to_string(home.path().join(".local/share/applications/goolamp.desktop"))
                .unwrap();
        assert!(!entry.contains("as screensaver") && entry.contains("--widget"), "{entry}");
        assert!(entry.contains("--wallpaper") || desktop == "ubuntu:GNOME");
    }
}
