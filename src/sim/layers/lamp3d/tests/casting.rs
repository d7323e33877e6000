//! The clock, words and drawings, cast in the wax.

use crate::{
    Command, Key, World,
    sim::layers::lamp3d::{Lamp3dBodyState, Lamp3dState},
    testing::*,
};

const SMALL: [u32; 2] = [320, 180];
const TEN: f64 = 36_000.0;

fn wax(world: &World) -> Lamp3dState {
    world.state().lamp3d.unwrap()
}

fn casts(world: &World) -> Vec<Lamp3dBodyState> {
    wax(world).bodies.into_iter().filter(|body| body.cast).collect()
}

fn tell(world: &mut World, seconds: f64) {
    world.apply(Command::TimeOfDay { seconds, is_twelve_hour: true });
}

fn clock_at(seconds: f64, size: [u32; 2]) -> World {
    let mut world = preset("wax-clock", &["clock.wanders=false"], size);
    tell(&mut world, seconds);
    world.advance_to(0.0);
    world
}

/// Which pixels have the numerals' cream, and neither the orange of the wax nor the violet of the liquid.
fn cream(world: &World) -> Vec<bool> {
    draw(world, SMALL).pixels().map(|pixel| pixel[1] > 140 && pixel[2] > 100).collect()
}

/// The pixels that are cream in both, over those that are in either.
fn likeness(a: &[bool], b: &[bool]) -> f64 {
    let count = |keep: fn(bool, bool) -> bool| {
        a.iter().zip(b).filter(|(a, b)| keep(**a, **b)).count() as f64
    };
    count(|a, b| a && b) / count(|a, b| a || b)
}

#[test]
fn the_clock_opens_formed_changes_within_three_seconds_and_keeps_its_wax() {
    let mut world = clock_at(TEN - 6.0, SMALL);
    assert!(world.frame().layers.clock.is_none());
    assert_eq!(
        casts(&world).iter().filter(|body| body.volume > 1e-4).count(),
        5,
        "9, two dots, 5 and 9"
    );
    let volume = wax(&world).volume;
    let before = cream(&world);
    world.advance_to(5.9);
    assert!(likeness(&before, &cream(&world)) > 0.8);
    world.advance_to(9.0);
    let ten = cream(&clock_at(TEN, SMALL));
    assert!(likeness(&before, &ten) < 0.5);
    let formed = likeness(&cream(&world), &ten);
    assert!(formed > 0.7, "{formed}");
    world.advance_to(20.0);
    assert_eq!(casts(&world).len(), 6);
    assert_near(wax(&world).volume / volume, 1.0, 1e-3);
}

#[test]
fn the_clock_is_right_at_once_after_a_sleep_and_keeps_time_while_it_is_stopped() {
    let mut world = clock_at(TEN + 10.0, SMALL);
    world.advance_to(1.0);
    let later = TEN + 4.0 * 3600.0 + 37.0 * 60.0;
    tell(&mut world, later + 57.0);
    world.advance_to(1.0);
    assert!(likeness(&cream(&world), &cream(&clock_at(later, SMALL))) > 0.8);
    world.apply(Command::Key(Key::Space));
    world.advance_to(5.0);
    assert!(likeness(&cream(&world), &cream(&clock_at(later + 60.0, SMALL))) > 0.8);
}

#[test]
fn on_a_phone_the_hours_stand_over_the_minutes() {
    let heights =
        Vec::from_iter(casts(&clock_at(TEN, [390, 800])).iter().map(|body| body.position[1]));
    let mean = heights.iter().sum::<f64>() / 4.0;
    assert_eq!(
        (heights.len(), heights.iter().filter(|height| **height > mean + 0.1).count()),
        (4, 2),
        "{heights:?}"
    );
}

#[test]
fn a_poked_numeral_is_dented_and_heals() {
    let mut world = clock_at(TEN, SMALL);
    let mut untouched = world.clone();
    let whole = cream(&world);
    let is_deep = |at: &usize| (0..7).all(|step| whole[at + step]);
    let at = (whole.len() * 2 / 5..).find(is_deep).unwrap() as u32 + 4;
    let [column, row] = [at % SMALL[0], at / SMALL[0]];
    let point = point_of(&draw(&world, SMALL), column, row);
    let volume = wax(&world).volume;
    play(&mut world, [(0.0, press(point.x, point.y)), (0.0, RELEASE)]);
    let [dent, scar] = [0.3, 6.0].map(|time| {
        let [poked, usual] = [&mut world, &mut untouched].map(|own| {
            own.advance_to(time);
            image::imageops::crop_imm(&draw(own, SMALL), column - 2, row - 4, 5, 9).to_image()
        });
        difference(&poked, &usual)
    });
    assert!(dent > 30 && scar < dent / 2, "{dent}, {scar}");
    assert_near(wax(&world).volume / volume, 1.0, 1e-3);
}

#[test]
fn casts_that_are_let_go_melt_and_no_wax_is_made_or_lost() {
    let plain = wax(&preset("tank", &[], SMALL)).volume;
    let mut world = preset(
        "tank",
        &[
            "words={text='Zoe and Maximilian are getting married on the fourteenth of June', cast=true}",
        ],
        SMALL,
    );
    let mut counts = Vec::new();
    for second in [0.0, 8.5, 17.5] {
        world.advance_to(second);
        counts.push(casts(&world).len());
        assert_near(wax(&world).volume / plain, 1.0, 2e-3);
    }
    assert!(
        counts[0] == counts[1] && counts[1] != counts[2] && counts[2] > 3,
        "a line at a time: {counts:?}"
    );
}

#[test]
fn what_wax_cannot_show_stays_in_front_and_says_why() {
    for (name, setting, cause) in [
        ("wax-clock", "clock.countdown=90", "too quick"),
        ("lamp3d", "words={text='Congratulations', cast=true}", "too fine"),
        ("glitter", "clock.cast=true", "too little wax"),
        ("goo", "clock.cast=true", "only a 3D lamp"),
    ] {
        let world = preset(name, &[setting], SMALL);
        assert!(world.notices().any(|notice| notice.contains(cause)), "{setting}");
        let layers = world.frame().layers;
        assert!(layers.clock.is_some() || layers.words.is_some());
        assert!(world.state().lamp3d.iter().flat_map(|lamp| &lamp.bodies).all(|body| !body.cast));
    }
}

#[test]
fn a_drawing_is_cast_in_every_bottle() {
    for bottle in ["classic", "rocket", "column", "tank"] {
        let world = preset(
            "lamp3d",
            &[&format!("lamp3d.bottle={bottle}"), "shape={files=['heart'], cast=true}"],
            SMALL,
        );
        assert_eq!(casts(&world).len(), 1, "{bottle}");
        assert!(world.frame().layers.shape.is_none());
    }
}

#[test]
#[ignore = "takes hours; GOOLAMP_HOURS shortens it"]
fn a_day_of_the_wax_clock_keeps_its_wax_and_its_numerals() {
    let hours: f64 = std::env::var("GOOLAMP_HOURS").map_or(24.0, |hours| hours.parse().unwrap());
    let mut world = preset("wax-clock", &[], WIDE);
    world.apply(Command::TimeOfDay { seconds: 0.0, is_twelve_hour: false });
    let volume = wax(&world).volume;
    let mut drift = 0.0_f64;
    let mut most_bodies = 0;
    for minute in 0..(60.0 * hours) as u32 {
        for second in [2.0, 5.0, 30.0] {
            world.advance_to(60.0 * f64::from(minute) + second);
            drift = drift.max((wax(&world).volume / volume - 1.0).abs());
            most_bodies = most_bodies.max(wax(&world).bodies.len());
        }
        assert!(casts(&world).len() >= 5 && drift < 1e-3, "minute {minute}: a drift of {drift:e}");
    }
    println!("{hours} hours: the wax drifted by {drift:.1e}, with at most {most_bodies} bodies");
}
