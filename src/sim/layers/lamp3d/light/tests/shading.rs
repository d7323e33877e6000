//! The light as it is drawn.

use crate::{
    Command, Key, World, color::Color, sim::layers::lamp3d::solver::tests::melt, testing::*,
};
use image::RgbaImage;
use std::path::{Path, PathBuf};

/// The lamps of which `tests/fixtures/shading/` has pictures, with their settings.
const GUARDED: [(&str, &[&str]); 4] = [
    ("desk", &[]),
    ("teal", &["lamp3d.wax=#f0f0f0", "lamp3d.liquid=#10a8c8", "lamp3d.zoom=2", "lamp3d.turn=40"]),
    ("curtain", &["lamp3d.place=curtain", "lamp3d.metal=gold"]),
    ("widget", &["look.background=transparent", "lamp3d.wax=#62f01e", "lamp3d.liquid=#1450e6"]),
];
const GUARD_SIZE: [u32; 2] = [160, 160];
/// Where [`posed`] has a blob, and where it has only liquid, in the world's units.
const BLOB: [f64; 2] = [0.0, 0.3];
const CLEAR: [f64; 2] = [0.0, 0.0];

/// A lamp that has just melted, with one blob. One that flows is chaotic, and so differs from one CPU to
/// the next.
fn posed(settings: &[&str], size: [u32; 2]) -> World {
    let mut world = preset("lamp3d", &[&["lamp3d.start=cold"], settings].concat(), size);
    melt(&mut world);
    play(&mut world, [(0.0, press(BLOB[0], BLOB[1])), (0.6, Command::Release { id: 0 })]);
    world.advance_to(1.2);
    world
}

fn guard_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/shading/{name}.png"))
}

#[test]
fn the_shading_is_that_of_the_recorded_pictures() {
    for (name, settings) in GUARDED {
        let picture = draw(&posed(settings, GUARD_SIZE), GUARD_SIZE);
        let recorded = image::open(guard_path(name)).unwrap();
        let apart = picture.iter().zip(recorded.as_bytes()).filter(|(a, b)| a.abs_diff(**b) > 3);
        // Another driver rounds a few edge pixels the other way.
        assert!(apart.count() < picture.len() / 300, "{name}");
    }
}

#[test]
#[ignore = "records the pictures, after a change that is meant to alter the shading"]
fn record_the_shading() {
    for (name, settings) in GUARDED {
        draw(&posed(settings, GUARD_SIZE), GUARD_SIZE).save(guard_path(name)).unwrap();
    }
}

/// The mean of the red, green and blue at a place, from 0 to 255.
fn lightness_at(picture: &RgbaImage, x: f64, y: f64) -> u32 {
    pixel_at(picture, x, y)[..3].iter().map(|channel| u32::from(*channel)).sum::<u32>() / 3
}

#[test]
fn any_two_pure_colours_glow_and_can_both_be_recognised() {
    let primaries = ["#ff0000", "#00ff00", "#0000ff"];
    for (wax, liquid) in (0..3).flat_map(|wax| [1, 2].map(|step| (wax, (wax + step) % 3))) {
        let colors = [
            format!("lamp3d.wax={}", primaries[wax]),
            format!("lamp3d.liquid={}", primaries[liquid]),
        ];
        let picture = draw(&posed(&[&colors[0], &colors[1]], GUARD_SIZE), GUARD_SIZE);
        for ([x, y], channel, dimmest) in [(BLOB, wax, 200), (CLEAR, liquid, 70)] {
            let pixel = pixel_at(&picture, x, y);
            let is_strongest = pixel[..3].iter().all(|other| *other <= pixel[channel]);
            assert!(is_strongest && pixel[channel] > dimmest, "{colors:?} at {y}: {pixel:?}");
        }
    }
}

#[test]
fn wax_shows_in_the_hue_and_the_lightness_that_were_picked() {
    let oklch = |[red, green, blue]: [u8; 3]| {
        color::OpaqueColor::from_rgb8(red, green, blue).convert::<color::Oklch>().components
    };
    for (wax, liquid) in [
        ("#ff5a14", "#7a1fd0"),
        ("#7a1fd0", "#ffd020"),
        ("#500010", "#ffffff"),
        ("#8b4513", "#0000ff"),
        ("#20a040", "#ff2d82"),
        ("#000000", "#ff5a14"),
        ("#cca579", "#44b916"),
        ("#f2e5b7", "#fbfbee"),
    ] {
        let colors = [format!("lamp3d.wax={wax}"), format!("lamp3d.liquid={liquid}")];
        let picture = draw(&posed(&[&colors[0], &colors[1]], GUARD_SIZE), GUARD_SIZE);
        let [red, green, blue, _] = pixel_at(&picture, BLOB[0], BLOB[1]);
        let [lightness, _, hue] = oklch([red, green, blue]);
        let [picked_lightness, chroma, picked_hue] = oklch(Color::parse(wax).unwrap().0);
        let turn = (hue - picked_hue + 180.0).rem_euclid(360.0) - 180.0;
        assert!(chroma < 0.06 || turn.abs() < 12.0, "{colors:?}: {turn}");
        assert!((lightness - picked_lightness.max(0.25)).abs() < 0.17, "{colors:?}: {lightness}");
    }
}

#[test]
fn a_lamp_that_is_off_shows_its_wax_by_the_rooms_light() {
    let picture = draw(&preset("lamp3d", &["lamp3d.on=false"], GUARD_SIZE), GUARD_SIZE);
    let [red, green, blue, _] = pixel_at(&picture, 0.0, -0.19);
    assert!((70..180).contains(&red) && red > green && green > blue, "{red} {green} {blue}");
}

#[test]
fn clear_liquid_before_a_black_wall_is_dark_and_not_smoke() {
    let settings = ["lamp3d.liquid=#ffffff", "lamp3d.room=false", "look.background=#000000"];
    let picture = draw(&posed(&settings, GUARD_SIZE), GUARD_SIZE);
    let [liquid, wax] = [CLEAR, BLOB].map(|[x, y]| lightness_at(&picture, x, y));
    assert!(2 * liquid < wax, "{liquid} beside {wax}");
}

#[test]
fn metal_keeps_its_shape_before_a_white_background() {
    let size = [400, 400];
    let picture = draw(&posed(&["lamp3d.room=false", "look.background=#ffffff"], size), size);
    let across_the_foot =
        (-10..=10).map(|step| lightness_at(&picture, 0.013 * f64::from(step), -0.75));
    let levels: Vec<u32> = across_the_foot.collect();
    assert!(levels.iter().max().unwrap() - levels.iter().min().unwrap() > 60, "{levels:?}");
}

#[test]
fn with_the_wax_stopped_the_picture_is_exactly_still_within_a_second() {
    let mut world = preset("lamp3d", &[], GUARD_SIZE);
    play(&mut world, [(2.0, Command::Key(Key::Space))]);
    let [first, later] = [3.0, 7.3].map(|time| {
        world.advance_to(time);
        draw(&world, GUARD_SIZE)
    });
    assert_eq!(difference(&first, &later), 0);
}

#[test]
fn the_light_on_the_room_follows_the_wax_smoothly_and_the_exposure_never_pumps() {
    let mut world = preset("lamp3d", &[], GUARD_SIZE);
    let mut powers = Vec::new();
    for step in 1..=15 * 40 {
        world.advance_to(f64::from(step) / 15.0);
        let light = &world.layers().lamp3d.as_ref().unwrap().lamps[0].light;
        let [before, now] = light.metered.map(|metered| light.exposure(metered).ln());
        assert!(7.5 * (now - before).abs() < 0.05, "in a second, at step {step}");
        powers.push(light.frame(1.0, 1.0).escaped[2].element_sum());
    }
    assert!(powers.windows(2).all(|pair| (pair[1] / pair[0]).ln().abs() < 0.03));
    powers.sort_by(f32::total_cmp);
    assert!(powers[powers.len() - 1] > 1.1 * powers[0], "{:?}", [powers.first(), powers.last()]);
}
