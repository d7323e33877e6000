//! Saving, undoing and changing a world while it runs.

use crate::{Command, Key, Scene, World, scene::presets::Preset, settings::Choice, testing::*};

const SIZE: [u32; 2] = [320, 180];
const UNDO: Command = Command::Key(Key::Undo);

#[test]
fn a_saved_scene_reopens_to_the_same_picture() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved.toml");
    for (name, settings) in
        [("goo", &[][..]), ("jelly", &[]), ("jelly", &["jelly.anchored=true"]), ("morph", &[])]
    {
        let mut world = preset(name, settings, SIZE);
        let commands = [
            (0.2, press(0.3, 0.6)),
            (0.5, RELEASE),
            (0.6, Command::Key(Key::P)),
            (5.5, Command::Key(Key::Space)),
        ];
        play(&mut world, commands);
        world.scene().save(&path).unwrap();
        let reopened = World::new(&Scene::load(&path).unwrap(), SIZE).unwrap();
        // Frozen just after a tick, the live world still shows the tick before.
        let (before, after) = (draw(&world, SIZE), draw(&reopened, SIZE));
        let changed =
            before.pixels().zip(after.pixels()).filter(|(a, b)| a[1].abs_diff(b[1]) > 24).count();
        assert!(changed < 40, "{name}: {changed}");
    }
}

#[test]
fn saving_drops_the_script_that_has_played_and_shifts_the_rest() {
    let mut world = world_of(
        r#"script = [{at = 1, do = "key", key = "m"}, {at = 5, do = "key", key = "p"}]"#,
        SIZE,
    );
    world.advance_to(2.0);
    let expected =
        Scene::parse("look.material = \"wax\"\nscript = [{at = 3, do = \"key\", key = \"p\"}]");
    assert_eq!(world.scene(), expected.unwrap());
}

#[test]
fn undo_takes_back_making_popping_and_clearing() {
    let scenes =
        ["goo.blobs = [{}]", "wax = {start = \"cold\", fill = 0.45}", "jelly.blobs = [{}]"];
    for scene in scenes {
        let mut world = world_of(scene, SIZE);
        world.apply(Command::Key(Key::Space));
        let (before, spot) = (world.state(), if scene.contains("wax") { -0.5 } else { 0.0 });
        play(
            &mut world,
            [right_click(0.0, spot), press(1.0, 0.5), RELEASE, Command::Key(Key::C)]
                .map(|command| (0.0, command)),
        );
        for _ in 0..3 {
            assert_ne!(world.state(), before);
            world.apply(UNDO);
        }
        assert_eq!(world.state(), before);
    }
}

#[test]
fn settings_change_live_and_a_bad_one_changes_nothing() {
    let mut world = preset("playground", &[], SIZE);
    world.advance_to(1.0);
    let before = world.state();
    world.set(["look.glow=2", "water.speed=9", "wax.heat=2", "jelly.stiffness=9"]).unwrap();
    assert!(world.set(["stick=false", "goo.blend=-1"]).is_err());
    assert_eq!(world.state(), before);
    world.set(["water.points=2", "water.level=0.5", "wax=false"]).unwrap();
    let (surface, wax) = (world.state().water.unwrap().surface, world.state().wax);
    assert!(surface.len() == 2 && surface[0][1] > 0.3 && wax.is_none());
}

#[test]
fn a_digit_opens_its_preset() {
    let mut world = preset("classic", &[], SIZE);
    let on_keys = Key::ALL.iter().filter_map(|(_, key)| Some((*key, Preset::on_key(*key)?)));
    for (key, opened) in on_keys {
        world.apply(Command::Key(key));
        assert_eq!(world.settings(), Scene::preset(opened.name).unwrap().0);
    }
}

#[test]
fn a_change_that_is_prepared_early_ends_as_if_made_at_once() {
    let mut world = preset("goo", &[], WIDE);
    let mut settings = world.settings();
    settings.layers.wax = Some(Default::default());
    let prepared = crate::task::finish(world.prepare(&settings)).unwrap();

    play(&mut world, [(0.3, Command::Key(Key::C))]);
    let mut direct = world.clone();
    direct.set(["wax=true"]).unwrap();
    world.retune(settings, prepared).unwrap();
    assert_eq!(world.state(), direct.state());
}

#[test]
fn no_change_of_a_rate_makes_the_picture_jump() {
    // In a morph, and in a hold.
    for time in [602.5, 600.9] {
        let mut world = preset("morph", &["look.hue_drift=1.3", "water.scroll=[0.09, 0.05]"], SIZE);
        world.advance_to(time);
        let before = draw(&world, SIZE);
        for change in [
            "look.hue_drift=1.45",
            "look.hue_drift=0",
            "water.scroll=[0.3, -0.2]",
            "water.speed=3",
            "shape.hold=0.7",
            "shape.duration=1.1",
            "speed=2.5",
        ] {
            world.set([change]).unwrap();
            assert!(difference(&draw(&world, SIZE), &before) <= 1, "{change} at {time}");
        }
    }
}

#[test]
fn a_script_that_is_set_starts_then() {
    let mut world = world_of("[goo]", SIZE);
    world.advance_to(5.0);
    world.set([r#"script=[{at=1, do="press", position=[0, 0]}]"#]).unwrap();
    assert_eq!(world.next_frame_time(), Some(6.0));
    world.set(["look.glow=1"]).unwrap();
    world.advance_to(7.0);
    assert_eq!(world.state().goo.unwrap().blobs[0].radius, 0.51);
}

#[test]
fn undo_outlasts_a_change_that_restarts_nothing() {
    let mut world = world_of("wax = {start = \"cold\", resolution = 48}", SIZE);
    let area = world.state().wax.unwrap().area;
    world.apply(Command::Key(Key::C));
    world.set(["look.glow=2", "wax.resolution=64"]).unwrap();
    world.apply(UNDO);
    assert_near(world.state().wax.unwrap().area, area, 1e-3);
    assert_eq!(crate::internal::wax_work(&world).unwrap().0, 114 * 64);
}
