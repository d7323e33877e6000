use crate::{Button, Command, Key, World, testing::*};

fn tell(world: &mut World, [hours, minutes, seconds]: [u8; 3], is_twelve_hour: bool) {
    let seconds = 3600.0 * f64::from(hours) + 60.0 * f64::from(minutes) + f64::from(seconds);
    world.apply(Command::TimeOfDay { seconds, is_twelve_hour });
}

/// What it reads, and how many numerals are melting.
fn reading(world: &World) -> (String, usize) {
    let glyphs = world.frame().layers.clock.unwrap().0;
    (world.state().clock.unwrap().text, glyphs.iter().filter(|glyph| glyph.melt.is_some()).count())
}

#[test]
fn only_the_numerals_that_change_melt_and_a_jump_is_right_at_once() {
    let mut world = preset("clock", &[], WIDE);
    for (time, is_twelve_hour, before, after, melting) in [
        ([9, 59, 59], false, "09:59", "10:00", 4),
        ([9, 59, 59], true, "9:59", "10:00", 4),
        ([12, 59, 59], true, "12:59", "1:00", 4),
        ([12, 59, 59], false, "12:59", "13:00", 3),
        ([23, 59, 59], false, "23:59", "00:00", 4),
        ([23, 59, 59], true, "11:59", "12:00", 3),
        ([10, 41, 59], false, "10:41", "10:42", 1),
    ] {
        tell(&mut world, time, is_twelve_hour);
        assert_eq!(reading(&world), (before.to_owned(), 0));
        world.advance_to(world.time() + 2.0);
        assert_eq!(reading(&world), (after.to_owned(), melting));
        world.advance_to(world.time() + 3.0);
        assert_eq!(reading(&world), (after.to_owned(), 0));
    }
    tell(&mut world, [7, 30, 1], false);
    assert_eq!(reading(&world), ("07:30".to_owned(), 0));
    world.apply(Command::Key(Key::R));
    world.apply(Command::Key(Key::Space));
    assert!(!world.is_animating() && world.next_frame_time().is_some());
    world.advance_to(world.time() + 65.0);
    assert_eq!(reading(&world), ("07:31".to_owned(), 0));
}

#[test]
fn a_countdown_counts_through_sleep_but_not_summer_time_and_stops_at_nothing() {
    let mut world = world_of("clock.countdown = 3601", WIDE);
    tell(&mut world, [1, 0, 0], false);
    assert_eq!(reading(&world), ("1:00:01".to_owned(), 0));
    world.advance_to(2.0);
    assert_eq!(reading(&world).0, "59:59");
    tell(&mut world, [1, 10, 2], false);
    tell(&mut world, [2, 10, 2], false);
    assert_eq!(reading(&world).0, "49:59");
    world.advance_to(5000.0);
    assert_eq!(reading(&world), ("0:00".to_owned(), 0));
}

#[test]
fn it_wanders_by_more_than_a_stroke_and_stays_in_the_picture() {
    let mut world = preset("clock", &["goo=false"], [390, 700]);
    let (mut low, mut high, mut stroke) = (glam::Vec2::MAX, glam::Vec2::MIN, 0.0);
    for second in (10..900).step_by(20) {
        world.advance_to(second.into());
        let glyphs = world.frame().layers.clock.unwrap().0;
        assert!(glyphs.iter().all(|glyph| glyph.centre.x.abs() + glyph.extent.x / 2.0 < 1.0));
        (low, high) = (low.min(glyphs[0].centre), high.max(glyphs[0].centre));
        stroke = 2.0 * (glyphs[0].stroke + glyphs[0].plumpness);
    }
    assert!((high - low).min_element() > stroke, "{low} to {high}, with strokes of {stroke}");
}

#[test]
fn lettering_stands_clear_of_a_lamp_and_of_each_other_and_can_be_dragged() {
    let mut world =
        preset("lamp3d", &["lamp3d.start=cold", "words.text=Starting soon", "clock=true"], WIDE);
    let words = |world: &World| world.frame().layers.words.unwrap().0;
    let (before, numeral) = (words(&world), world.frame().layers.clock.unwrap().0.remove(0));
    assert!(before.centre.x + before.extent.x / 2.0 < -0.3 && numeral.centre.x < -0.3);
    assert!(before.centre.y - before.extent.y / 2.0 > numeral.centre.y + numeral.size / 2.0);

    let position = before.centre.as_dvec2().into();
    world.apply(Command::Press { id: 0, position, button: Button::Left, shift: false });
    world.apply(Command::Move { id: 0, position: [0.5, -0.25] });
    let reopened = World::new(&world.scene(), WIDE).unwrap();
    assert!(words(&reopened).centre.distance(glam::vec2(0.5, -0.25)) < 1e-5);
}

#[test]
fn told_the_instant_a_countdown_counts_any_sleep_and_no_setting_of_the_clock() {
    const HOUR: f64 = 3600.0;
    let after = |jumps: &[f64], zone_change: f64| {
        let mut world = world_of("clock.countdown = 600", WIDE);
        let mut instant = 1.8e9;
        for (jump, zone) in
            [(0.0, 0.0)].into_iter().chain(jumps.iter().map(|jump| (*jump, zone_change)))
        {
            instant += jump;
            world.apply(Command::UnixTime(instant + world.time()));
            world.apply(Command::TimeOfDay {
                seconds: instant + zone + world.time(),
                is_twelve_hour: false,
            });
            world.advance_to(world.time() + 5.0);
        }
        reading(&world).0
    };
    assert_eq!(after(&[14.0 * HOUR], 0.0), "0:00");
    assert_eq!(after(&[HOUR], 0.0), "0:00");
    assert_eq!(after(&[120.0], 0.0), "7:50");
    assert_eq!(after(&[-300.0], 0.0), "9:50");
    assert_eq!(after(&[-300.0, 300.0], 0.0), "9:45");
    assert_eq!(after(&[0.0], 5.0 * HOUR), "9:50");
}

#[test]
fn a_countdown_runs_to_a_time_of_day_and_ends_with_words() {
    let mut world = world_of("clock = {until = '0:00', ending = 'Happy new year'}", WIDE);
    world.apply(crate::Command::TimeOfDay { seconds: 86_400.0 - 3601.0, is_twelve_hour: false });
    for (time, text) in [
        (0.0, "1:00:01"),
        (3600.5, "0:01"),
        (3601.0, "Happy new year"),
        (100_000.0, "Happy new year"),
    ] {
        world.advance_to(time);
        assert_eq!(world.state().clock.unwrap().text, text);
    }
    assert_eq!(world.frame().layers.clock.unwrap().0.len(), 1);
    for bad in ["until = '24:00'", "until = '8'", "ending = ' '"] {
        assert!(crate::Scene::parse(&format!("clock.{bad}")).is_err(), "{bad}");
    }
}

#[test]
fn a_countdown_is_held_goes_on_from_there_and_never_melts_its_last_numeral() {
    let mut world = world_of("clock.countdown = 100", WIDE);
    for (setting, time, text) in [
        ("speed=1", 10.2, "1:30"),
        ("clock.held=90", 500.0, "1:30"),
        ("clock.ending=Hi", 501.0, "1:30"),
        ("clock.held=false", 506.2, "1:25"),
    ] {
        world.set([setting]).unwrap();
        world.advance_to(time);
        assert_eq!(world.state().clock.unwrap().text, text);
        assert!(world.frame().layers.clock.unwrap().0[0].melt.is_none());
    }
}
