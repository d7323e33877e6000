//! The lamp in a photograph, and in the built-in rooms.

use super::super::{Backdrop, Lamp3dFrame, TABLE, photo::Photo, stage::LAMP_HEIGHT};
use crate::{Command, Key, Scene, World, color::Color, testing::*};
use glam::{DVec2, Vec2, Vec3};
use image::{ImageEncoder, ImageFormat, Rgb, RgbImage, RgbaImage, codecs::jpeg::JpegEncoder};
use rand::RngExt;

const SIZE: [u32; 2] = [400, 300];
const PLACED: &str = "foot = [0.25, 0.9]\nsize = 0.7";

/// A pale wall, and a table that is lit from above and has a dark front.
fn room([width, height]: [u32; 2]) -> RgbImage {
    RgbImage::from_fn(width, height, |x, y| match 100 * y / height {
        ..62 => Rgb([150, 150, (120 + 60 * x / width) as u8]),
        62..78 => Rgb([210, 180, 140]),
        _ => Rgb([60, 40, 30]),
    })
}

fn png(picture: &RgbImage) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// A stopped lamp with the keys `lamp` in `picture`, whose table has the keys `photo`.
fn in_photo(picture: &RgbImage, lamp: &str, photo: &str, size: [u32; 2]) -> World {
    let text = format!(
        "look.background = '#000'\n[lamp3d]\nstart = 'cold'\nresolution = 32\n{lamp}\n[lamp3d.photo]\nfile = 'a.png'\n{photo}"
    );
    let scene = Scene::parse_with_files(&text, &[("a.png", &png(picture))]).unwrap();
    let mut world = World::new(&scene, size).unwrap();
    world.apply(Command::Key(Key::Space));
    world
}

fn frame(world: &World) -> Lamp3dFrame {
    world.frame().layers.lamp3d.unwrap()
}

fn photo(world: &World) -> Photo {
    world.settings().layers.lamp3d.unwrap().photo.unwrap()
}

/// Where the first lamp's axis is at `height` over the table, in the world's units.
fn axis_at(world: &World, height: f32) -> Vec2 {
    let frame = frame(world);
    frame.camera.project(frame.lamps[0].stand.origin.with_y(TABLE + height))
}

fn light_at(picture: &RgbaImage, x: u32, y: u32) -> Vec3 {
    let [red, green, blue, _] = picture.get_pixel(x, y).0;
    Color([red, green, blue]).linear()
}

fn drag(world: &mut World, from: Vec2, by: DVec2) {
    let from = from.as_dvec2();
    [press(from.x, from.y), move_to(from.x + by.x, from.y + by.y), RELEASE]
        .into_iter()
        .for_each(|own| world.apply(own));
}

#[test]
fn by_day_a_photograph_is_as_it_was_taken_with_the_lamp_where_it_says() {
    let taken = room(SIZE);
    for pitch in [0, 12, 45] {
        let world = in_photo(&taken, "daylight = 1", &format!("{PLACED}\npitch = {pitch}"), SIZE);
        assert!(axis_at(&world, 0.0).distance(Vec2::new(-2.0 / 3.0, -0.8)) < 1e-3);
        assert_near(axis_at(&world, LAMP_HEIGHT).y.into(), 0.6, 1e-3);
        let shown = draw(&world, SIZE);
        for (x, y) in [(399, 0), (330, 100), (350, 200), (399, 299)] {
            let differences = [0, 1, 2]
                .map(|own| shown.get_pixel(x, y)[own].abs_diff(taken.get_pixel(x, y)[own]));
            assert!(differences < [4; 3], "{differences:?} at {x}, {y}");
        }
        // The lamp has no gap, from under the top of its cap to its foot.
        let is_room = |y: &u32| {
            (99..=101).all(|x| (light_at(&shown, x, *y) - light_at(&shown, 10, *y)).length() < 0.02)
        };
        assert!((64..260).filter(is_room).count() < 8, "at {pitch} degrees");
    }
}

#[test]
fn at_night_the_lamp_lights_the_room_in_its_own_colours_and_its_foot_has_a_shadow() {
    let grey = RgbImage::from_pixel(400, 300, Rgb([160; 3]));
    for (color, channel) in [("#ff2010", 0), ("#20ff10", 1)] {
        let lamp = format!("daylight = 0\nwax = '{color}'\nliquid = '{color}'");
        let shown = draw(&in_photo(&grey, &lamp, PLACED, SIZE), SIZE);
        let near = light_at(&shown, 145, 130);
        assert!(near[channel] > 0.03 && near[channel] > 2.0 * near[1 - channel], "{near}");
        assert!(light_at(&shown, 390, 130)[channel] < near[channel] / 4.0);
    }
    let shown = draw(&in_photo(&grey, "daylight = 1", PLACED, SIZE), SIZE);
    assert!(light_at(&shown, 130, 270).x < 0.7 * light_at(&shown, 170, 270).x);
}

#[test]
fn the_room_shows_in_the_metal_and_through_the_liquid() {
    let [red, green] = [[230, 20, 20], [20, 230, 20]].map(|color| {
        let picture = RgbImage::from_pixel(400, 300, Rgb(color));
        draw(&in_photo(&picture, "daylight = 1\nliquid = '#ffffff'", PLACED, SIZE), SIZE)
    });
    for (x, y) in [(112, 255), (100, 130)] {
        let gain = light_at(&green, x, y) - light_at(&red, x, y);
        assert!(gain.y > 0.05 && gain.x < -0.05, "{gain} at {x}, {y}");
    }
}

#[test]
fn the_lamp_is_as_grainy_and_as_soft_as_its_photograph() {
    let mut random = crate::sim::Random::new(1, 0);
    let grainy = RgbImage::from_fn(400, 300, |_, _| Rgb([random.random_range(100..140); 3]));
    let clean = RgbImage::from_pixel(400, 300, Rgb([120; 3]));
    let [on_grainy, on_clean] = [&grainy, &clean].map(|picture| {
        let shown = draw(&in_photo(picture, "daylight = 1", PLACED, SIZE), SIZE);
        (110..150)
            .map(|y| f64::from(shown.get_pixel(100, y)[0].abs_diff(shown.get_pixel(100, y + 1)[0])))
            .sum::<f64>()
    });
    assert!(on_grainy > 2.0 * on_clean, "{on_grainy} and {on_clean}");

    let bars = RgbImage::from_fn(400, 300, |x, _| Rgb([if x / 40 % 2 == 0 { 60 } else { 200 }; 3]));
    let [sharp, soft] = [bars.clone(), image::imageops::blur(&bars, 2.0)].map(|picture| {
        let Backdrop::Room(room, _) = frame(&in_photo(&picture, "", "", SIZE)).backdrop else {
            panic!()
        };
        room.by_day.survey.edge_texels
    });
    assert!(sharp < 1.5 && soft > 3.5, "{sharp} and {soft}");
}

#[test]
fn the_first_guess_is_on_the_table_and_shows_the_lamps_whole_in_any_picture() {
    let foot = photo(&in_photo(&room(SIZE), "", "", SIZE)).foot.unwrap();
    assert!((0.62..0.78).contains(&foot.y), "{foot}");
    for taken in [[400, 300], [300, 400], [900, 100], [1, 1]] {
        for (size, lamps) in [(WIDE, ""), ([390, 844], ""), (WIDE, "others = [{}, {}]")] {
            let world = in_photo(&room(taken), lamps, "", size);
            let frame = frame(&world);
            let half_extent =
                Vec2::new(size[0] as f32, size[1] as f32) / size[0].min(size[1]) as f32;
            for (lamp, height) in
                frame.lamps.iter().flat_map(|lamp| [(lamp, 0.0), (lamp, LAMP_HEIGHT)])
            {
                let end = frame.camera.project(lamp.stand.origin.with_y(TABLE + height));
                assert!(end.abs().cmplt(half_extent).all(), "{end} of {taken:?} in {size:?}");
            }
        }
    }
}

#[test]
fn its_base_drags_the_lamp_the_wheel_sizes_it_and_the_rest_pans_the_photograph() {
    let mut world = in_photo(&room([300, 400]), "", "foot = [0.5, 0.6]\nsize = 0.2", WIDE);
    let foot = axis_at(&world, 0.0);
    let base = axis_at(&world, 0.4);
    drag(&mut world, base, DVec2::new(0.5, 0.1));
    assert!(axis_at(&world, 0.0).distance(foot + Vec2::new(0.5, 0.1)) < 2e-3);
    let placed = photo(&world).foot;

    drag(&mut world, Vec2::new(-1.2, 0.0), DVec2::new(0.3, -0.15));
    assert!(axis_at(&world, 0.0).distance(foot + Vec2::new(0.5, -0.05)) < 2e-3);
    world.apply(Command::Zoom(1.5));
    assert_eq!((photo(&world).foot, photo(&world).size), (placed, Some(0.3)));
    let reopened =
        World::new(&Scene::parse(&world.scene().to_self_contained_toml().unwrap()).unwrap(), WIDE)
            .unwrap();
    assert_eq!(photo(&reopened), photo(&world));
}

#[test]
fn a_wide_photograph_stays_put_on_a_phone_while_its_lamp_is_carried_in_from_the_edge() {
    let mut world = in_photo(&room([640, 360]), "", "foot = [0.3, 0.8]\nsize = 0.66", [390, 664]);
    let corner = |world: &World| {
        let lamps = world.layers().lamp3d.as_ref().unwrap();
        lamps.photo_placement(&world.context()).unwrap().corner
    };
    let before = corner(&world);
    let base = axis_at(&world, 0.4).as_dvec2();
    world.apply(press(base.x, base.y));
    for step in 1..=8 {
        let share = f64::from(step) / 8.0;
        world.apply(move_to(base.x + 0.8 * share, base.y - 0.3 * share));
        assert!(corner(&world).distance(before) < 0.01, "{step}: {} {before}", corner(&world));
    }
}

#[test]
fn a_photograph_is_kept_upright_and_no_larger_than_a_screen_and_without_its_metadata() {
    /// EXIF's header, and one tag that says to turn the picture a quarter clockwise.
    const TURNED: &[u8] = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    const SECRET: &[u8] = b"51.5007 N 0.1246 W";
    let mut tagged = Vec::new();
    let mut encoder = JpegEncoder::new(&mut tagged);
    encoder.set_exif_metadata([TURNED, SECRET].concat()).unwrap();
    encoder.encode_image(&room([5000, 100])).unwrap();
    let mut trailed = Vec::new();
    JpegEncoder::new(&mut trailed).encode_image(&room([50, 40])).unwrap();
    trailed.extend(SECRET);

    for (text, bytes, size) in [
        ("lamp3d.photo.file = 'a.jpg'", &tagged, (82, 4096)),
        ("lamp3d.photo.file = 'a.jpg'", &trailed, (50, 40)),
        ("look.background = 'a.jpg'", &tagged, (82, 4096)),
        ("shape.files = ['a.jpg']", &tagged, (82, 4096)),
    ] {
        let scene = Scene::parse_with_files(text, &[("a.jpg", bytes)]).unwrap();
        let mut sent = Scene::parse(&scene.to_self_contained_toml().unwrap()).unwrap();
        assert_eq!(sent, scene, "it is written anew only once");
        let mut files = Vec::new();
        sent.0.visit_files(&mut |file| files.push(file.bytes.clone()));
        assert!(!files[0].windows(SECRET.len()).any(|part| part == SECRET), "{text}");
        assert_eq!(image::load_from_memory(&files[0]).unwrap().into_rgb8().dimensions(), size);
    }
    assert!(Scene::parse("[lamp3d.photo]").unwrap_err().to_string().contains("needs a `file`"));
}

#[test]
fn no_camera_sees_past_its_room() {
    let cameras = [
        "turn = 170",
        "zoom = 0.5",
        "shift = 1\ndrift = true",
        "zoom = 3\nheight = 2\nshift = -1",
        "others = [{}, {}, {}]\nturn = 20",
    ];
    for (camera, place) in cameras.into_iter().zip(["desk", "curtain", "shelf"].into_iter().cycle())
    {
        let built_in = world_of(
            &format!("[lamp3d]\nstart = 'cold'\nresolution = 32\nplace = '{place}'\n{camera}"),
            WIDE,
        );
        for mut world in
            [built_in, in_photo(&room(SIZE), camera, "foot = [0.02, 1]\npan = [1, 0]", WIDE)]
        {
            for size in [WIDE, [390, 844], [5120, 720]] {
                world.apply(Command::Resize(size));
                let Backdrop::Room(_, placement) = frame(&world).backdrop else {
                    panic!("{camera}")
                };
                let half_extent =
                    Vec2::new(size[0] as f32, size[1] as f32) / size[0].min(size[1]) as f32;
                let middle = placement.corner + placement.size * Vec2::new(0.5, -0.5);
                let spare = placement.size / 2.0 - middle.abs() - half_extent;
                assert!(spare.min_element() > -1e-3, "{spare} with {camera} in {size:?}");
            }
        }
    }
}

#[test]
fn daylight_brightens_each_room_and_can_follow_the_day() {
    for place in ["curtain", "desk", "shelf"] {
        let mut world = preset(
            "lamp3d",
            &["lamp3d.start=cold", &format!("lamp3d.place={place}"), "lamp3d.follows_day=true"],
            SIZE,
        );
        let [night, dawn, noon] = [2.0, 7.0, 12.0].map(|hour| {
            world.apply(Command::TimeOfDay { seconds: 3600.0 * hour, is_twelve_hour: false });
            let shown = draw(&world, SIZE);
            (0..300).map(|y| light_at(&shown, 380, y).y).sum::<f32>()
        });
        assert!(2.0 * night < dawn && 2.0 * dawn < noon, "{place}: {night}, {dawn}, {noon}");
    }
}

#[test]
fn a_drifting_camera_moves_only_as_often_as_the_wax_steps() {
    let mut world = preset("lamp3d", &["lamp3d.start=cold", "lamp3d.drift=true"], WIDE);
    let mut cameras = Vec::from_iter((0..144).map(|number| {
        world.advance_to(1.0 + f64::from(number) / 144.0);
        frame(&world).camera
    }));
    cameras.dedup();
    assert!((15..=16).contains(&cameras.len()), "{}", cameras.len());
}
