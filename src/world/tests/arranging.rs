//! Carrying things about the picture.

use crate::{
    Command, Key, World,
    sim::{LiveLayer, stage::Area},
    testing::*,
};

fn drag(world: &mut World, from: [f64; 2], to: [f64; 2]) {
    let now = world.time();
    play(world, [(now, press(from[0], from[1])), (now, move_to(to[0], to[1])), (now, RELEASE)]);
}

#[test]
fn a_drawing_is_dragged_and_stays_in_the_picture() {
    let mut world = world_of("goo = {}\nshape.files = ['heart']", WIDE);
    drag(&mut world, [0.1, 0.0], [0.6, 0.25]);
    assert_eq!(world.settings().layers.shape.unwrap().position, glam::dvec2(0.5, 0.25));
    assert!(world.state().goo.unwrap().blobs.is_empty());
    drag(&mut world, [0.5, 0.25], [0.5, 40.0]);
    assert_eq!(world.settings().layers.shape.unwrap().position.y, 1.0);
}

#[test]
fn a_new_drawing_lands_clear_of_the_lamp_and_the_words_and_keeps_its_size_when_dragged() {
    let settings =
        ["lamp3d.start=cold", "words.text=Hi", "shape={files=['heart'], makes_way=true}"];
    let mut world = preset("lamp3d", &settings, WIDE);
    let layers = world.frame().layers;
    let before = layers.shape.unwrap();
    assert!(before.centre.x - before.size / 2.0 > 0.35 && layers.words.unwrap().0.centre.x < 0.0);
    let [x, y] = before.centre.as_dvec2().into();
    drag(&mut world, [x, y], [x, y - 0.3]);
    let after = world.frame().layers.shape.unwrap();
    assert_eq!(world.settings().layers.shape.unwrap().size, 1.2);
    assert!(
        (after.size - before.size).abs() < 0.01
            && (before.centre.y - after.centre.y - 0.3).abs() < 0.01
    );
}

/// What the drawing and the clock cover.
fn footprints(world: &World) -> [Option<Area>; 2] {
    let context = world.context();
    let layers = world.layers();
    [
        layers.shape.as_ref().and_then(|shape| shape.footprint(&context)),
        layers.clock.as_ref().and_then(|clock| clock.footprint(&context)),
    ]
}

#[test]
fn a_logo_and_a_countdown_leave_each_other_alone_whichever_comes_first() {
    let logo = "shape={files=['heart'], makes_way=true}";
    let countdown = "clock.countdown=300";
    for size in [[1280, 720], [750, 340], [390, 664]] {
        let with = |things: &[&str]| {
            footprints(&preset("lamp3d", &[&["lamp3d.start=cold"], things].concat(), size))
        };
        assert_eq!(with(&[logo, countdown]), [with(&[logo])[0], with(&[countdown])[1]]);
    }
}

#[test]
fn a_new_thing_lands_clear_of_one_that_was_put_in_its_room_or_that_shares_its_side() {
    let placed = "shape={files=['heart'], makes_way=true}";
    for things in [
        ["shape={files=['heart'], size=0.6, position=[-1, 0]}", "clock.countdown=300", "seed=1"],
        [placed, "clock={countdown=300, position=[1, 0]}", "seed=1"],
        [placed, "clock.countdown=300", "lamp3d.shift=-0.6"],
        [placed, "clock={countdown=300, position=[0.5, 0.6]}", "lamp3d.shift=-0.6"],
        [
            "shape={files=['heart'], makes_way=true, position=[0, -0.6]}",
            "clock.countdown=300",
            "lamp3d.shift=-0.6",
        ],
    ] {
        let world = preset("lamp3d", &[&["lamp3d.start=cold"], &things[..]].concat(), WIDE);
        let [drawing, clock] = footprints(&world).map(Option::unwrap);
        let gap = (drawing.centre - clock.centre).abs() - (drawing.size + clock.size) / 2.0;
        assert!(gap.max_element() > 0.0 && drawing.size.y > 0.4, "{things:?}");
    }
}

#[test]
fn a_flat_drawing_has_its_exact_colour_in_any_look() {
    let world = world_of(
        "look.glow = 2\nshape = {files = ['circle'], color = '#1e78c8', flat = true}",
        [160, 90],
    );
    let picture = draw(&world, [160, 90]);
    for [x, y] in [[0.0, 0.0], [0.3, 0.3], [-0.2, -0.45]] {
        assert_eq!(pixel_at(&picture, x, y), [0x1e, 0x78, 0xc8, 255]);
    }
}

#[test]
fn a_lamp_is_carried_by_its_base_across_its_room_and_along_its_row() {
    let mut world = preset("lamp3d", &["lamp3d.start=cold"], WIDE);
    drag(&mut world, [0.0, -0.6], [0.889, -0.6]);
    let lamp = world.settings().layers.lamp3d.unwrap();
    assert!((lamp.shift - 0.5).abs() < 0.01 && lamp.turn == 0.0);

    let mut world =
        preset("lamp3d", &["lamp3d.start=cold", "lamp3d.others=[{wax='#00ff00'}]"], WIDE);
    let before = world.settings().layers.lamp3d.unwrap();
    drag(&mut world, [-0.45, -0.6], [0.45, -0.6]);
    let after = world.settings().layers.lamp3d.unwrap();
    assert_eq!([after.lamp(1), after.lamp(0)], [before.lamp(0), before.lamp(1)]);
}

#[test]
fn every_bottle_is_carried_by_the_handle_that_it_shows() {
    for bottle in ["classic", "rocket", "column"] {
        let settings = ["lamp3d.start=cold", &format!("lamp3d.bottle={bottle}")];
        let mut world = preset("lamp3d", &settings, WIDE);
        let handle = world.layers().lamp3d.as_ref().unwrap().handle(&world.context()).unwrap();
        let [x, y] = handle.as_dvec2().into();
        drag(&mut world, [x, y], [x + 0.889, y]);
        assert_near(world.settings().layers.lamp3d.unwrap().shift, 0.5, 0.01);
    }
}

#[test]
fn turning_a_phone_keeps_the_wax_that_was_added_and_the_size_of_stopped_jelly() {
    let turn =
        |world: &mut World| [[844, 390], [390, 844]].map(|size| world.apply(Command::Resize(size)));
    let mut tank = preset("tank", &["lamp3d.resolution=32"], [390, 844]);
    let volume = |world: &World| world.state().lamp3d.unwrap().volume;
    let poured = volume(&tank);
    play(&mut tank, [(0.0, Command::Key(Key::Space)), (0.0, press(0.0, 0.0)), (1.5, RELEASE)]);
    let added = volume(&tank);
    turn(&mut tank);
    assert!(added > 1.05 * poured);
    assert_near(volume(&tank) / added, 1.0, 0.02);

    let mut jelly = preset("jelly", &[], [390, 844]);
    jelly.apply(Command::Key(Key::Space));
    let covered =
        |world: &World| outlines(world).iter().map(|outline| area(outline).abs()).sum::<f64>();
    let before = covered(&jelly);
    turn(&mut jelly);
    assert_near(covered(&jelly) / before, 1.0, 0.02);
}
