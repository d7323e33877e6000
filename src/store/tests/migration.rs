//! A home folder and a browser's local storage, from before there was a store.

use super::rig::{Host, Memory, preset, put, text_at};
use crate::{Scene, store::*, task::finish};
use std::{collections::BTreeMap, fs, path::Path};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/fb675bb");

/// Copies the fixture's folder `from` into `disk`.
fn copy_folder(disk: &mut Memory, from: &str, to: &str) {
    let files =
        fs::read_dir(Path::new(FIXTURES).join(from)).unwrap().map(|file| file.unwrap().path());
    for file in files.filter(|file| file.is_file()) {
        let text = fs::read_to_string(&file).unwrap().replace("~/Documents/goolamp", "/scenes");
        put(disk, Path::new(to).join(file.file_name().unwrap()), &text);
    }
}

fn old_home() -> Memory {
    let mut disk = Memory::default();
    copy_folder(&mut disk, "home/.config/goolamp", "/config");
    copy_folder(&mut disk, "home/.config/goolamp/presets", "/config/presets");
    copy_folder(&mut disk, "home/Documents/goolamp", "/scenes");
    copy_folder(&mut disk, "home/Documents/goolamp/.deleted", "/scenes/.deleted");
    put(&mut disk, "/config/widget-pond.toml", "look.palette = '#00ff00'");
    disk
}

fn old_browser() -> Memory {
    let mut disk = Memory::default();
    let json = fs::read(Path::new(FIXTURES).join("local-storage.json")).unwrap();
    let entries: BTreeMap<String, String> = serde_json::from_slice(&json).unwrap();
    // As the page does, with the oldest first.
    for (key, text) in entries.iter().rev() {
        put(&mut disk, key.replace("goolamp/", "/config/local-storage/"), text);
    }
    disk
}

/// Calls `check` after each way of cutting the migration short, and then running it again.
fn however_interrupted(old: fn() -> Memory, check: impl Fn(&mut Host<Memory>, &Memory)) {
    for writes in 0.. {
        let disk = old();
        let was_cut_short =
            Host::failing_after(disk.clone(), Some(writes)).said.contains("carried over");
        let mut host = Host::failing_after(disk.clone(), None);
        assert_eq!(host.said, "");
        check(&mut host, &disk);
        let before = disk.traffic();
        Host::failing_after(disk.clone(), None);
        assert_eq!(disk.traffic(), before, "there is nothing left to do");
        if !was_cut_short {
            return assert!(writes > 5);
        }
    }
}

fn titles(entries: &[Entry]) -> Vec<&str> {
    entries.iter().map(|entry| &*entry.origin.title).collect()
}

#[test]
fn a_home_folder_opens_whole() {
    let old = old_home();
    let old_scene = |path: &str| Scene::parse(&text_at(&old, path).unwrap()).unwrap();
    however_interrupted(old_home, |host, disk| {
        for (place, copy) in
            Place::ALL.into_iter().zip(["last", "widget", "wallpaper", "screensaver"])
        {
            let reference = finish(host.session.reference(place)).unwrap().unwrap();
            let shown = reference.pose.applied_to(&host.read(&reference.scene));
            assert_eq!(shown, old_scene(&format!("/config/{copy}.toml")), "{copy}");
            assert_eq!(reference.scene.preset().is_some(), place == Place::Widget);
        }
        let catalog = host.list(Listing::Scenes);
        let made = ["From the screensaver", "Mine (wallpaper)", "Mine (window)", "Mine"];
        assert_eq!([titles(&catalog.mine), titles(&catalog.deleted)], [&made[..], &["Gone"]]);
        let changed: Vec<_> = catalog.changed_presets.iter().map(SceneId::to_string).collect();
        assert_eq!(changed, ["pond", "classic", "lamp3d"]);
        for path in ["/scenes/Mine.toml", "/config/presets/lamp3d.toml"] {
            assert_eq!(text_at(disk, path), text_at(&old, path));
        }
    });
}

#[test]
fn a_browsers_storage_opens_whole() {
    let saved = text_at(&old_browser(), "/config/local-storage/scenes/Zoë's.toml").unwrap();
    however_interrupted(old_browser, |host, _| {
        let catalog = host.list(Listing::Names);
        assert_eq!(titles(&catalog.mine), ["Newer", "Zoë's"]);
        assert_eq!(host.read(&catalog.mine[1].origin.id), Scene::parse(&saved).unwrap());
        host.open(preset("classic"));
        assert_eq!(host.settings().common.speed, std::f64::consts::SQRT_2);
    });
}
