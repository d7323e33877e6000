//! What a host can do to keep its frames coming, and to draw fewer.

use super::super::Lamp;
use crate::{Button, Command, Key, World, testing::*};

fn first_lamp(world: &World) -> &Lamp {
    &world.layers().lamp3d.as_ref().unwrap().lamps[0]
}

#[test]
fn a_stride_is_worked_out_ahead_under_sound_and_while_it_is_stirred() {
    let mut world = preset("lamp3d", &["lamp3d.start=cold"], WIDE);
    world.advance_to(0.2);
    world.apply(Command::Press { id: 0, position: [0.0, 0.3], button: Button::Left, shift: false });
    for frame in 1..60 {
        let swing = f64::from(frame).sin();
        world.apply(Command::Move { id: 0, position: [0.08 * swing, 0.3] });
        world.apply(Command::Sound { level: swing.abs(), bass: swing.abs(), beat: false });
        world.advance_to(0.2 + f64::from(frame) / 60.0);
        world.work_ahead();
        assert!(first_lamp(&world).ahead().is_some(), "{frame}");
    }
    assert!(first_lamp(&world.clone()).ahead().is_none());
}

#[test]
fn new_colours_are_lit_on_another_thread_but_at_once_in_a_copy_or_while_stopped() {
    let optics = |world: &World| first_lamp(world).light.optics();
    let mut world = preset("lamp3d", &["lamp3d.start=cold"], WIDE);
    world.work_ahead();
    let old = optics(&world);
    world.apply(Command::Key(Key::P));
    let mut copy = world.clone();
    copy.advance_to(0.01);
    assert!(optics(&world) == old && optics(&copy) != old);
    while optics(&world) != optics(&copy) {
        world.advance_to(world.time() + 0.01);
        world.work_ahead();
        assert!(world.time() < 600.0);
    }
    // The stride that was started in the old colours does not bring them back.
    world.advance_to(world.time() + 0.5);
    assert!(optics(&world) == optics(&copy));
    world.apply(Command::Key(Key::Space));
    world.apply(Command::Key(Key::P));
    assert!(optics(&world) != optics(&copy));
}

#[test]
fn the_top_speed_is_that_of_the_wax_and_unknown_for_what_has_none() {
    let top_speed = |name, settings: &[&str]| {
        let mut world = preset(name, settings, WIDE);
        world.advance_to(0.3);
        world.top_speed()
    };
    for name in ["lamp3d", "lamp"] {
        let [usual, slow] = [&[][..], &["speed=0.25"]].map(|settings| top_speed(name, settings));
        assert!((0.01..0.6).contains(&usual) && slow < 0.6 * usual, "{name}: {usual} {slow}");
    }
    assert_eq!(["glitter", "goo"].map(|name| top_speed(name, &[])), [f64::INFINITY; 2]);
}
