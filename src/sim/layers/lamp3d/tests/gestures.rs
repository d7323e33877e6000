//! The 3D lamp under pointers and keys.

use super::super::solver::tests::melt;
use crate::{
    Button, Command, Key, World,
    sim::{
        Layer,
        layers::lamp3d::{Lamp3dSettings, Lamp3dState},
    },
    testing::*,
};

fn frozen_lamp(settings: &[&str]) -> World {
    let mut world = preset("lamp3d", &[&["lamp3d.start=cold"], settings].concat(), WIDE);
    world.apply(Command::Key(Key::Space));
    world
}

fn wax(world: &World) -> Lamp3dState {
    world.state().lamp3d.unwrap()
}

fn settings(world: &World) -> &Lamp3dSettings {
    world.layers().lamp3d.as_ref().unwrap().settings()
}

#[test]
fn a_click_adds_wax_under_the_pointer_holding_grows_it_and_a_right_click_takes_it_out() {
    let mut world = frozen_lamp(&["lamp3d.turn=90"]);
    let before = wax(&world);
    play(&mut world, [(0.0, press(0.1, 0.25))]);
    let small = wax(&world).bodies[1].clone();
    play(&mut world, [(1.0, RELEASE)]);
    assert!(wax(&world).bodies[1].volume > 5.0 * small.volume);
    // A quarter turn has brought -z to the right.
    let [x, y, z] = small.position;
    assert!(x.abs() < 0.1 && (y - 1.03).abs() < 0.06 && (-0.25..-0.1).contains(&z), "{small:?}");
    world.apply(right_click(0.1, 0.25));
    assert_eq!(wax(&world), before);
    world.apply(Command::Key(Key::Undo));
    assert_eq!(wax(&world).bodies.len(), 2);
}

#[test]
fn a_click_on_the_pool_adds_wax_above_it_and_a_full_lamp_says_so() {
    let mut world = frozen_lamp(&[]);
    play(&mut world, [(0.0, press(0.0, -0.2)), (0.0, RELEASE)]);
    assert_eq!(wax(&world).bodies.len(), 2);
    for click in 0..30 {
        play(&mut world, [(0.0, press(0.0, f64::from(click) / 50.0)), (0.0, RELEASE)]);
    }
    world.apply(press(0.0, 0.6));
    assert!(world.take_remark().unwrap().contains("full"));
}

#[test]
fn a_drag_in_the_glass_stirs_and_adds_nothing() {
    let [still, stirred] = [false, true].map(|stirs| {
        let mut world = frozen_lamp(&[]);
        play(&mut world, [(0.0, press(0.0, 0.3)), (0.5, RELEASE), (0.5, Command::Key(Key::Space))]);
        if stirs {
            play(&mut world, [(0.5, press(-0.08, 0.3))]);
            play(
                &mut world,
                (0..20).map(|step| {
                    (0.55 + 0.05 * f64::from(step), move_to(0.01 * f64::from(step) - 0.05, 0.3))
                }),
            );
        }
        world.advance_to(2.0);
        wax(&world)
    });
    assert_near(stirred.volume / still.volume, 1.0, 0.001);
    assert!(
        stirred.bodies[1].position[0] > still.bodies[1].position[0] + 0.03,
        "{still:?} {stirred:?}"
    );
}

#[test]
fn the_camera_moves_while_the_wax_is_frozen_and_leaves_nothing_to_undo() {
    let mut world = frozen_lamp(&[]);
    let before = wax(&world);
    play(&mut world, [(0.0, press(1.0, 0.0)), (0.1, move_to(0.5, 0.0)), (0.2, RELEASE)]);
    assert_eq!(settings(&world).turn, 60.0);
    for (factor, zoom) in
        [(2.0, 2.0), (f64::NAN, 2.0), (-1.0, 2.0), (f64::INFINITY, 12.0), (1e-9, 1.0)]
    {
        world.apply(Command::Zoom(factor));
        assert_eq!(settings(&world).zoom, zoom);
    }
    let finger =
        |id, x| Command::Press { id, position: [x, 0.3], button: Button::Left, shift: false };
    let spread = Command::Move { id: 2, position: [0.6, 0.3] };
    play(&mut world, [(1.0, finger(1, 0.0)), (1.05, finger(2, 0.2)), (1.2, spread)]);
    assert_near(settings(&world).zoom, 3.0, 1e-6);
    assert_eq!(wax(&world), before);

    let mut world = frozen_lamp(&[]);
    play(&mut world, [(0.0, press(1.0, 0.0)), (0.1, RELEASE), (0.2, Command::Key(Key::Undo))]);
    assert_eq!(world.take_remark().unwrap(), "nothing to undo");
}

#[test]
fn keys_step_through_colours_and_metals_and_turn_the_bulb() {
    let mut world = frozen_lamp(&[]);
    for (key, count) in [(Key::P, 8), (Key::M, 5)] {
        let mut seen = Vec::new();
        while !seen.contains(settings(&world)) {
            seen.push(settings(&world).clone());
            world.apply(Command::Key(key));
        }
        assert_eq!(seen.len(), count);
    }
    world.apply(Command::Key(Key::Up));
    assert_eq!(settings(&world).heat, 1.2);
}

#[test]
fn gravity_tilts_the_pool_across_the_picture_whatever_the_turn() {
    for (turn, axis, sign) in [("lamp3d.turn=0", 0, 1.0), ("lamp3d.turn=90", 2, -1.0)] {
        let mut world = preset("lamp3d", &["lamp3d.heat=0", "gravity=[0.7, -0.7]", turn], WIDE);
        melt(&mut world);
        world.advance_to(8.0);
        assert!(sign * wax(&world).bodies[0].position[axis] > 0.03, "{:?}", wax(&world));
    }
}
