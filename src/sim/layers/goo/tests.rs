use crate::{Button, Command, Key, World, state::GooBlobState, testing::*};

fn blobs(world: &World) -> Vec<GooBlobState> {
    world.state().goo.unwrap().blobs
}

#[test]
fn a_held_blob_grows_to_the_cap_and_follows_the_pointer_even_when_stopped() {
    let mut world = world_of("[goo]\nmoving = false", WIDE);
    play(&mut world, [(1.0, press(0.1, 0.2)), (1.5, move_to(0.4, -0.3))]);
    assert_near(blobs(&world)[0].radius, 0.26, 1e-12);
    assert_eq!(blobs(&world)[0].position, [0.4, -0.3]);
    world.advance_to(60.0);
    assert_eq!(blobs(&world)[0].radius, 1.0);
    assert!(!world.is_animating());
}

#[test]
fn released_blobs_drift_mostly_up_or_down() {
    let mut world = world_of("[goo]", WIDE);
    play(
        &mut world,
        (0..50).flat_map(|i| [(f64::from(i), press(0.0, 0.0)), (f64::from(i), RELEASE)]),
    );
    let velocities: Vec<_> = blobs(&world).iter().map(|blob| blob.velocity).collect();
    assert!(velocities.iter().all(|[x, y]| y.abs() > x.abs() && y.abs() > 0.05));
    assert!((10..40).contains(&velocities.iter().filter(|[_, y]| *y > 0.0).count()));
}

#[test]
fn letting_go_while_moving_throws_but_not_after_a_rest() {
    for (rest, thrown) in [(0.0, true), (0.5, false)] {
        let mut world = world_of("[goo]", WIDE);
        world.apply(press(0.0, 0.0));
        play(&mut world, (1..=30).map(|i| f64::from(i) / 60.0).map(|t| (t, move_to(t, 0.0))));
        play(&mut world, [(0.5 + rest, RELEASE)]);
        assert_eq!((blobs(&world)[0].velocity[0] - 1.0).abs() < 0.01, thrown);
    }
}

#[test]
fn space_and_the_speed_keys_never_make_goo_jump() {
    let mut world = world_of("[[goo.blobs]]\nvelocity = [0.1, 0]", WIDE);
    let keys =
        [(1.0, Key::Space), (5.0, Key::Space), (6.0, Key::BracketRight), (6.0, Key::BracketRight)];
    play(&mut world, keys.map(|(time, key)| (time, Command::Key(key))));
    world.advance_to(7.0);
    assert_near(blobs(&world)[0].position[0], 0.1 + 0.1 + 0.2, 1e-12);
}

#[test]
fn the_last_slot_evicts_the_oldest_and_keeps_the_order() {
    let mut world = world_of("[goo]\nmoving = false\nrandom = 63", WIDE);
    let before = blobs(&world);
    play(&mut world, [(0.0, press(0.0, 0.0)), (0.0, RELEASE)]);
    world.advance_to(0.2);
    assert_eq!(blobs(&world).len(), 64);
    assert_near(blobs(&world)[0].radius, before[0].radius / 2.0, 1e-9);
    play(&mut world, [(0.2, press(0.5, 0.0)), (0.2, RELEASE)]);
    assert_eq!(blobs(&world)[..62], before[1..]);
    world.advance_to(1.0);
    assert_eq!(blobs(&world)[..61], before[2..]);
    assert_eq!(blobs(&world).len(), 63);
}

#[test]
fn right_click_pops_across_the_seam_c_clears_and_r_restarts() {
    let mut world = world_of("goo.blobs = [{position = [0, 0.95]}, {radius = 0.1}]", WIDE);
    let before = blobs(&world);
    play(&mut world, [(0.0, right_click(1.0, 0.0)), (0.0, right_click(0.0, -0.95))]);
    assert_eq!(blobs(&world), before[1..]);
    world.apply(Command::Key(Key::C));
    assert_eq!(blobs(&world), []);
    play(&mut world, [(3.0, Command::Key(Key::R))]);
    assert_eq!((blobs(&world), world.time()), (before, 3.0));
}

#[test]
fn each_finger_grows_its_own_blob() {
    let mut world = world_of("[goo]", WIDE);
    let finger = |id| Command::Press { id, position: [0.0; 2], button: Button::Left, shift: false };
    play(&mut world, [(0.0, finger(1)), (0.2, finger(2)), (0.4, Command::Release { id: 1 })]);
    world.advance_to(1.0);
    assert_near(blobs(&world)[0].radius, 0.21, 1e-12);
    assert_near(blobs(&world)[1].radius, 0.41, 1e-12);
}

#[test]
fn resizing_keeps_every_blob_in_its_place_in_the_picture() {
    let mut world = preset("goo", &["goo.fills=false"], [200, 100]);
    world.advance_to(1000.0);
    let before = blobs(&world);
    play(&mut world, [(0.0, Command::Resize([0, 0])), (0.0, Command::Resize([100, 300]))]);
    assert_eq!(blobs(&world).len(), before.len());
    for (after, before) in blobs(&world).iter().zip(before) {
        assert_near(after.position[0], before.position[0] / 2.0, 1e-9);
        assert_near(after.position[1], before.position[1] * 3.0, 1e-9);
    }
}

#[test]
fn a_seed_keeps_its_blobs() {
    let first = &blobs(&world_of("seed = 7\ngoo.random = 3", WIDE))[0];
    assert_near(first.radius, 0.1499076487, 1e-9);
    assert_near(first.position[0], 0.8257279176, 1e-9);
}
