//! Single rules, each with its figures.

use super::rig::{Host, Memory, preset, put, text_at};
use crate::{
    Scene,
    asset::AssetFile,
    look::Background,
    scene::Pose,
    store::{
        versions::{MAX_BYTES, MAX_VERSIONS},
        *,
    },
    task::finish,
};
use rand::Rng;

const MINE: &str = "/scenes/Mine.toml";

fn file(path: &str) -> Target {
    Target::File(path.into())
}

fn glow(scene: &Scene) -> f64 {
    scene.0.common.look.glow
}

#[test]
fn only_a_name_that_the_user_gave_starts_an_export() {
    let stem = |home, title: &str| {
        Origin { home, title: title.to_owned(), ..Origin::default() }.export_stem()
    };
    assert_eq!(stem(Home::Mine(MINE.into()), "100%d wax"), "100d wax");
    assert_eq!(stem(Home::Mine(MINE.into()), &"ü".repeat(120)), "ü".repeat(50));
    assert_eq!(stem(Home::Received, "../a link"), "goolamp");
}

/// Gives the scene of `host` a background of so many random `bytes`. The store never decodes one.
fn drop_photograph(host: &mut Host<Memory>, bytes: usize, seed: u64) {
    let mut noise = vec![0; bytes];
    rand_pcg::Pcg32::new(seed, 0).fill_bytes(&mut noise);
    let mut settings = host.settings().clone();
    let photograph =
        AssetFile { path: "/home/photo.jpg".into(), bytes: noise.into(), carried: false };
    settings.common.look.background = Background::Picture(photograph);
    host.edit_to(settings, false);
    host.settle();
}

#[test]
fn changes_to_an_outside_file_give_way_key_by_key_and_stay_gone() {
    let mut disk = Memory::default();
    put(&mut disk, "/a.toml", "speed = 2");
    let mut host = Host::showing(disk.clone(), file("/a.toml"));
    host.set("speed=3");
    host.set("look.glow=4");
    assert_eq!(text_at(&disk, "/a.toml").unwrap(), "speed = 2");
    for (text, speed) in [("speed = 2\nbeat = 1", 3.0), ("speed = 5", 5.0), ("speed = 2", 2.0)] {
        put(&mut disk, "/a.toml", text);
        host.settle();
        assert_eq!((host.settings().common.speed, glow(&host.shown.scene)), (speed, 4.0));
    }
    assert_eq!(host.list(Listing::Names).others[0].origin.title, "a");
}

#[test]
fn keeping_as_a_new_scene_puts_the_old_one_back_as_this_sitting_found_it() {
    let mut disk = Memory::default();
    put(&mut disk, MINE, "# mine\n[goo]\n");
    for (target, name) in [(preset("goo"), "A"), (file(MINE), "B")] {
        Host::showing(disk.clone(), target.clone()).set("look.glow=2");
        let mut host = Host::showing(disk.clone(), target);
        let old = host.id();
        host.set("look.glow=3");
        let reference = Reference { scene: old.clone(), pose: Pose::default() };
        finish(host.session.refer(Place::Wallpaper, reference)).unwrap();
        host.keep_as(name);
        assert_eq!([glow(&host.read(&old)), glow(&host.shown.scene)], [2.0, 3.0]);
        assert_eq!(
            finish(host.session.reference(Place::Wallpaper)).unwrap().unwrap().scene,
            host.id()
        );
    }
    assert_eq!(text_at(&disk, MINE).unwrap(), "# mine\n[goo]\n\n[look]\nglow = 2.0\n");
    assert_eq!(glow(&Host::showing(disk, file(MINE)).shown.original), 0.0);
}

#[test]
fn a_scene_whose_file_was_removed_can_be_brought_back_beside_a_new_one_of_its_name() {
    let mut disk = Memory::default();
    let mut host = Host::showing(disk.clone(), preset("goo"));
    host.keep_as("Mine");
    host.set("look.glow=7");
    let lost = host.id();
    finish(disk.remove(MINE.as_ref())).unwrap();
    host.open(preset("classic"));
    host.keep_as("Mine");
    assert_eq!(host.versions(&host.id()).len(), 1);
    host.command(Command::Undelete(lost));
    assert_eq!(glow(&Scene::parse(&text_at(&disk, "/scenes/Mine 2.toml").unwrap()).unwrap()), 7.0);
}

#[test]
fn with_a_large_photograph_ten_changes_write_it_once_and_an_idle_picker_reads_nothing() {
    for is_mine in [false, true] {
        let disk = Memory::default();
        let mut host = Host::showing(disk.clone(), preset("goo"));
        drop_photograph(&mut host, 5_000_000, 1);
        if is_mine {
            host.keep_as("Mine");
            host.settle();
        }
        let [written, _] = disk.traffic();
        for step in 1..=10 {
            host.set(&format!("look.glow={step}"));
            disk.wait(1000);
        }
        assert_eq!(glow(&Host::failing_after(disk.clone(), Some(0)).read(&host.id())), 10.0);
        disk.wait(10_000);
        host.settle();
        let written = disk.traffic()[0] - written;
        assert!(written < if is_mine { 7_000_000 } else { 100_000 }, "{written}");
        assert_eq!(
            text_at(&disk, MINE).map(|text| text.contains("glow = 10.0")),
            is_mine.then_some(true)
        );

        host.ask(Request::List(Some(Listing::Scenes)));
        host.settle();
        let before = disk.traffic();
        host.settle();
        assert_eq!(disk.traffic(), before);
    }
}

#[test]
fn versions_stay_within_their_bounds_and_keep_what_was_lived_with() {
    let disk = Memory::default();
    let mut host = Host::showing(disk.clone(), preset("classic"));
    for step in 1..200 {
        host.set(&format!("look.glow={}", f64::from(step) / 100.0));
        disk.wait(if step == 30 { 86_400_000 } else { 1000 + step as u64 });
    }
    let glows: Vec<_> = host.versions(&host.id()).iter().map(glow).collect();
    assert_eq!(
        (glows.len(), glows[0], &glows[MAX_VERSIONS - 2..]),
        (MAX_VERSIONS, 1.99, &[0.3, 0.0][..])
    );
    assert!(host.catalog.versions.last().unwrap().is_before_this_sitting);

    let mut other = Host::showing(disk.clone(), preset("goo"));
    drop_photograph(&mut other, 20_000_000, 0);
    (0..6).for_each(|seed| drop_photograph(&mut host, 20_000_000, seed));
    let pictures = disk.lengths("/config/pictures");
    assert_eq!(pictures.len() as u64, MAX_BYTES / 20_000_000 + 2, "with each scene's own");
    assert_eq!(Host::showing(disk, preset("goo")).shown.scene, other.shown.scene);
    assert!(host.versions(&host.id()).iter().any(|version| glow(version) == 0.3));
}

#[test]
fn a_drag_is_one_version() {
    let mut host = Host::showing(Memory::default(), preset("classic"));
    for step in 1..10 {
        let mut settings = host.settings().clone();
        settings.common.look.glow = step.into();
        host.edit_to(settings, step > 1);
        host.tick();
    }
    assert_eq!(host.versions(&host.id()).iter().map(glow).collect::<Vec<_>>(), [9.0, 0.0]);
}

#[test]
fn a_full_disk_says_so_once_loses_nothing_and_catches_up() {
    for writes_left in 0..4 {
        let mut disk = Memory::default();
        put(&mut disk, MINE, "look.glow = 1");
        let mut host = Host::showing(disk.clone(), file(MINE));
        host.writes_left.set(Some(writes_left));
        host.set("speed=2");
        host.set("beat=2");
        host.settle();
        assert_eq!(host.said.matches("no storage space").count(), 1, "{}", host.said);
        assert_eq!(glow(&Host::failing_after(disk.clone(), Some(0)).read(&host.id())), 1.0);
        assert_eq!(host.settings().common.beat, 2.0);
        host.writes_left.set(None);
        host.settle();
        assert_eq!(text_at(&disk, MINE).unwrap(), "look.glow = 1\nspeed = 2.0\nbeat = 2.0\n");
    }
}

#[test]
fn two_who_each_add_a_drawing_both_have_theirs() {
    let disk = Memory::default();
    Host::showing(disk.clone(), preset("morph")).set("shape.files=['star']");
    let mut hosts = [(); 2].map(|()| Host::showing(disk.clone(), preset("morph")));
    hosts[0].set("shape.files=['star', 'cat']");
    hosts[1].set("shape.files=['star', 'moon']");
    hosts[0].settle();
    assert!(hosts[0].shown.scene.to_toml().contains(r#"files = ["star", "cat", "moon"]"#));
}
