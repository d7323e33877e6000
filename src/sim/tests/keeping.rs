//! Saving, undoing and changing a world while it runs.

use crate::{Command, Key, Scene, World, scene::presets::PRESETS, testing::*};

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
fn a_dropped_shape_joins_the_cycle_or_starts_one() {
    use crate::{scene::shape::Source, shape::Shape};
    for name in ["morph", "classic"] {
        let (mut world, source) =
            (preset(name, &["goo.random=0"], SIZE), Source::BuiltIn("circle"));
        world.add_shape(source.clone(), Shape::load(&source).unwrap()).unwrap();
        world.advance_to(3.5);
        let shape = world.scene().0.shape.unwrap();
        assert_eq!(shape.files[shape.first as usize], source);
        assert_near(
            world.frame().shape.unwrap().distance(glam::Vec2::ZERO).into(),
            -shape.size / 2.0,
            0.01,
        );
    }
}

#[test]
fn a_digit_opens_its_preset() {
    let mut world = preset("classic", &[], SIZE);
    for opened in PRESETS {
        world.apply(Command::Key(opened.key));
        assert_eq!(world.settings(), &Scene::preset(opened.name).unwrap().0);
    }
}

#[test]
fn a_slow_change_rehearsed_on_a_copy_ends_as_if_made_at_once() {
    let mut world = preset("goo", &[], WIDE);
    let [quick, slow] = ["goo.blend=0.3", "wax=true"].map(|change| [change.to_owned()]);
    assert!(world.is_slow_to_set(&slow) && !world.is_slow_to_set(&quick));
    let mut copy = world.clone();
    copy.set(&slow).unwrap();

    world.advance_to(0.3);
    world.apply(Command::Key(Key::C));
    let mut direct = world.clone();
    direct.set(&slow).unwrap();
    world.set_as_rehearsed(&slow, copy).unwrap();
    assert_eq!(world.state(), direct.state());
    assert!(!world.is_slow_to_set(&["wax.heat=2".to_owned()]));
}
