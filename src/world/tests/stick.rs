use crate::{Button, Command, Key, World, testing::*};
use glam::DVec2;

fn value(world: &World) -> DVec2 {
    world.state().stick.unwrap().value.into()
}

#[test]
fn the_value_is_linear_to_the_rim_clamped_beyond_and_springs_back() {
    let mut world = world_of("stick.position = [1, 0]\n[goo]", WIDE);
    world.apply(press(1.05, -0.1));
    assert!(value(&world).distance(DVec2::new(0.25, -0.5)) < 1e-12);
    let finger = Command::Press { id: 2, position: [0.0; 2], button: Button::Left, shift: false };
    play(&mut world, [(0.0, finger), (0.0, move_to(4.0, 4.0)), (0.0, Command::Steer([-1.0, 0.0]))]);
    assert!(value(&world).distance(DVec2::new(0.6, 0.8)) < 1e-12);
    assert_eq!(world.state().goo.unwrap().blobs.len(), 1);
    world.apply(RELEASE);
    world.advance_to(0.13);
    assert!(value(&world) == DVec2::ZERO && world.frame().layers.stick.unwrap().knob.x < -0.01);
    play(&mut world, [(2.0, Command::Key(Key::A))]);
    assert_eq!(value(&world), DVec2::NEG_X);
    world.advance_to(4.0);
    assert!(
        value(&world) == DVec2::ZERO
            && world.frame().layers.stick.unwrap().knob == glam::Vec2::ZERO
    );
}

#[test]
fn the_stick_is_a_stretched_base_with_the_knob_cut_out() {
    let scene = "look = {material = \"flat\", background = \"transparent\"}\nstick = {position = [0, 0], radius = 0.6}";
    let mut world = world_of(scene, [200, 200]);
    play(&mut world, [(0.0, press(0.0, 0.0)), (0.0, move_to(0.9, 0.0))]);
    let picture = draw(&world, [200, 200]);
    let solid = |x, y| pixel_at(&picture, x, y)[3] == 255;
    assert!(
        solid(0.0, 0.0)
            && solid(-0.58, 0.0)
            && !solid(-0.63, 0.0)
            && !solid(0.6, 0.17)
            && solid(0.62, 0.23)
    );
}

#[test]
fn tilting_moves_a_pile_of_jelly_that_way() {
    let mut world = world_of("jelly = {grid = [6, 3], anchored = false}\n[stick]", WIDE);
    play(&mut world, [(15.0, Command::Steer([1.0, 0.0]))]);
    world.advance_to(19.0);
    assert!(centre(&outlines(&world).concat()).x > 0.6);
}

#[test]
fn the_character_stretches_drips_and_swallows_only_smaller_blobs() {
    let blobs =
        "goo.blobs = [{position = [0.5, 0], radius = 0.12}, {position = [1.1, 0], radius = 0.3}]";
    let mut world = world_of(&format!("{blobs}\nstick.steers = \"character\""), WIDE);
    world.apply(Command::Steer([1.0, 0.0]));
    world.advance_to(1.1);
    let (radii, frame): (Vec<_>, _) = (
        world.state().goo.unwrap().blobs.iter().map(|blob| blob.radius).collect(),
        world.frame().layers.goo.unwrap(),
    );
    assert!(radii[0] == 0.3 && radii[1] > 0.185, "{radii:?}");
    assert!(
        frame.slots.len() > 5
            && frame.slots.iter().any(|slot| slot.stretch > 1.2)
            && !frame.eyes.is_empty()
    );
    world.apply(Command::Key(Key::C));
    assert_eq!(world.state().goo.unwrap().blobs.len(), 1);
}
