//! Whatever is saved opens again: anywhere, and in a picture of any shape.

use super::abuse::random_command;
use crate::{Command, Key, Scene, World, testing::*};
use proptest::{prelude::*, sample::select};
use std::fs;

fn counts(world: &World) -> (Option<usize>, Option<usize>) {
    let layers = world.scene().0.layers;
    (layers.goo.map(|goo| goo.blobs.len()), layers.jelly.map(|jelly| jelly.blobs.len()))
}

/// Saves `world`, opens it at `size`, and checks that every blob is there and inside.
fn reopen(world: &World, size: [u32; 2]) -> World {
    let reopened = World::new(&Scene::parse(&world.scene().to_toml()).unwrap(), size).unwrap();
    assert_eq!(counts(&reopened), counts(world));
    let walls = crate::input::half_extent(size) * 1.03;
    let points = reopened
        .state()
        .jelly
        .into_iter()
        .flat_map(|jelly| jelly.blobs)
        .flat_map(|blob| blob.points);
    points
        .for_each(|[x, y]| assert!(x.abs() < walls.x && y.abs() < walls.y, "{x}, {y} at {size:?}"));
    reopened
}

#[test]
fn a_full_pond_and_a_blob_as_large_as_the_picture_reopen_at_any_shape() {
    let mut full = preset("pond", &["jelly.particles=12"], WIDE);
    for step in 0..12 {
        let (time, x) = (f64::from(step) * 2.1, f64::from(step % 4) * 0.9 - 1.35);
        play(&mut full, [(time, press(x, 0.99)), (time + 2.0, RELEASE)]);
    }
    for world in [full, preset("jelly", &["jelly.grid=[1,1]", "jelly.anchored=true"], WIDE)] {
        assert_eq!(reopen(&world, WIDE).notices().count(), 0);
        assert!(reopen(&world, [700, 720]).notices().any(|notice| notice.contains("shrunk")));
        reopen(&world, [400, 1600]).advance_to(0.5);
    }
}

proptest! {
    #![proptest_config(seeded_cases())]

    #[test]
    fn random_play_saves_and_reopens_at_another_size(
        name in select(&["goo", "jelly", "morph", "pond", "roam", "classic"][..]),
        sizes in [(1..3000_u32, 1..3000_u32), (1..3000, 1..3000), (1..3000, 1..3000)],
        seed: u64,
    ) {
        let [first, second, last] = sizes.map(<[u32; 2]>::from);
        let (mut world, mut random) = (preset(name, &["jelly.particles=8"], first), rand_pcg::Pcg32::new(seed, 0));
        for step in 0..40 {
            let command = if step == 30 { Command::Resize(second) } else { random_command(&mut random) };
            // Lamps are slow to open, and save no state.
            if !matches!(command, Command::Key(Key::Digit2 | Key::Digit7 | Key::Digit9)) {
                play(&mut world, [(f64::from(step) * 0.1, command)]);
            }
        }
        reopen(&world, last).advance_to(0.05);
    }
}

#[test]
fn a_saved_scene_carries_its_files_and_names_no_folder() {
    let (mine, friends) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    for (folder, shape) in [("one", 1), ("two", 2)] {
        fs::create_dir(mine.path().join(folder)).unwrap();
        fs::write(
            mine.path().join(folder).join("my \"logo\".svg"),
            crate::drawing::BUILT_IN[shape].1,
        )
        .unwrap();
    }
    crate::save_png(mine.path().join("wall"), [2, 1], &[200, 0, 0, 255, 0, 0, 200, 255]).unwrap();
    let text = "look.background = 'wall'\nshape.files = ['one/my \"logo\".svg', 'two/my \"logo\".svg']\nshape.progress = 0.5";
    fs::write(mine.path().join("old.toml"), text).unwrap();
    let world = World::new(&Scene::load(mine.path().join("old.toml")).unwrap(), [96, 54]).unwrap();

    let (sent, folder_name) =
        (friends.path().join("sent.toml"), mine.path().file_name().unwrap().to_owned());
    drop(mine);
    world.scene().save(&sent).unwrap();
    let text = fs::read_to_string(&sent).unwrap();
    assert!(!text.contains(folder_name.to_str().unwrap()) && !text.contains("one/"), "{text}");
    let scene = Scene::load(&sent).unwrap();
    assert_eq!(scene, world.scene());
    assert_eq!(Scene::parse(&scene.to_toml()).unwrap(), scene);
    assert_eq!(draw(&World::new(&scene, [96, 54]).unwrap(), [96, 54]), draw(&world, [96, 54]));
}

#[test]
fn a_picture_larger_than_a_scenes_own_limit_is_carried_too() {
    let scene =
        Scene::parse_with_files("look.background = 'a.jpg'", &[("a.jpg", &vec![7; 20 << 20])])
            .unwrap();
    assert!(Scene::parse(&scene.to_self_contained_toml().unwrap()).unwrap() == scene);
}

#[test]
fn an_empty_scene_says_so() {
    assert!(world_of("", WIDE).notices().any(|notice| notice.contains("no layer")));
    assert_eq!(world_of("[goo]", WIDE).notices().count(), 0);
}
