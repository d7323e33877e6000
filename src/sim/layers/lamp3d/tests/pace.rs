//! What a host can do to keep its frames coming, and to draw fewer.

use crate::{Command, Key, World, testing::*};

#[test]
fn a_step_is_worked_out_ahead_once_the_drive_is_steady() {
    let mut world = preset("lamp3d", &["lamp3d.start=cold"], WIDE);
    let is_ahead =
        |world: &World| world.layers().lamp3d.as_ref().unwrap().lamps[0].ahead().is_some();
    world.advance_to(0.2);
    world.work_ahead();
    assert!(is_ahead(&world) && !is_ahead(&world.clone()));
    world.apply(Command::Key(Key::Up));
    world.advance_to(0.27);
    world.work_ahead();
    assert!(!is_ahead(&world));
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
