use super::frame::{JellyBody, JellyFrame};
use crate::{Command, Key, Scene, Shader, World, testing::*};
use glam::{DVec2, Vec2, Vec3};
use rand::RngExt;

#[track_caller]
fn assert_untangled(world: &World, what: &str) {
    let all = outlines(world);
    let straddles = |(a, b): (DVec2, DVec2), (c, d): (DVec2, DVec2)| {
        (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0
    };
    for (index, outline) in all.iter().enumerate() {
        let crosses = edges(outline)
            .any(|one| edges(outline).any(|two| straddles(one, two) && straddles(two, one)));
        assert!(!crosses && area(outline) > 0.0, "{what}: blob {index} crosses itself");
        assert!(
            outline.iter().all(|p| p.x.abs() < 1.779 && p.y.abs() < 1.001),
            "{what}: blob {index} is outside"
        );
        for other in all
            .iter()
            .filter(|other| *other != outline && centre(other).distance(centre(outline)) < 1.0)
        {
            let deepest =
                outline.iter().map(|point| depth_in(other, *point)).fold(f64::MIN, f64::max);
            assert!(deepest < 0.002, "{what}: blob {index} is {deepest} inside another");
        }
    }
}

fn furthest_move(before: &[Vec<DVec2>], world: &World) -> f64 {
    before
        .concat()
        .iter()
        .zip(outlines(world).concat())
        .map(|(a, b)| a.distance(b))
        .fold(0.0, f64::max)
}

#[test]
fn a_lone_blob_gains_no_spin_or_drift() {
    // Moving, so that it never sleeps.
    let mut world = world_of("gravity = [0, 0]\n[[jelly.blobs]]\nvelocity = [0.01, 0]", WIDE);
    let expected =
        [outlines(&world)[0].iter().map(|point| *point + DVec2::new(0.6, 0.0)).collect()];
    world.advance_to(60.0);
    assert!(
        world.is_animating() && furthest_move(&expected, &world) < 1e-3,
        "{}",
        furthest_move(&expected, &world)
    );
}

#[test]
fn a_pile_of_forty_settles_at_its_rest_areas_and_sleeps() {
    for seed in 0..3 {
        let mut world =
            world_of(&format!("seed = {seed}\njelly = {{grid = [8, 5], anchored = false}}"), WIDE);
        world.advance_to(20.0);
        let settled = outlines(&world);
        for (outline, blob) in settled.iter().zip(world.state().jelly.unwrap().blobs) {
            assert_near(area(outline) / blob.rest_area, 1.0, 0.03);
            assert!(centre(outline).y < 0.3);
        }
        assert_untangled(&world, "pile");
        world.advance_to(21.0);
        assert!(furthest_move(&settled, &world) < 1e-3, "{}", furthest_move(&settled, &world));
        assert!(!world.is_animating());
    }
}

#[test]
fn a_pile_of_thousands_is_not_crushed_as_it_lands() {
    // A pile of 256 is never lower than 0.36, and rests at 0.4.
    let mut world =
        world_of("jelly = {grid = [80, 80], anchored = false, particles = 8}", [100, 100]);
    for time in [0.8, 0.9, 1.0] {
        world.advance_to(time);
        let all = outlines(&world);
        let height =
            all.iter().map(|outline| centre(outline).y + 1.0).sum::<f64>() / all.len() as f64;
        assert!((0.27..0.5).contains(&height), "{height} at {time}");
    }
}

#[test]
fn throws_drags_and_blobs_inside_blobs_sort_themselves_out() {
    for seed in 0..12 {
        let mut random = rand_pcg::Pcg32::new(seed, 0);
        let spread = [1.0, 0.15, 0.0][seed as usize % 3];
        let mut blob = |_| {
            let position =
                DVec2::new(random.random_range(-1.5..1.5), random.random_range(-0.8..0.8)) * spread;
            let velocity = DVec2::from_angle(random.random_range(0.0..6.3))
                * random.random_range(0.0..20.0)
                * spread;
            let radius = random.random_range(0.04..0.35);
            format!(
                "[[jelly.blobs]]\nposition = {position}\nvelocity = {velocity}\nradius = {radius}\n"
            )
        };
        let mut world = world_of(&(0..16).map(&mut blob).collect::<String>(), WIDE);
        world.advance_to(2.0);
        assert_untangled(&world, &format!("throw {seed}"));
        let DVec2 { x, y } = centre(&outlines(&world)[0]);
        let drags = [
            (2.0, press(x, y)),
            (2.1, move_to(5.0, -3.0)),
            (3.0, move_to(-5.0, -3.0)),
            (4.0, RELEASE),
        ];
        play(&mut world, drags);
        world.advance_to(6.0);
        assert_untangled(&world, &format!("drag {seed}"));
    }
}

#[test]
fn fast_blobs_do_not_pass_through_each_other() {
    let blobs = "{position = [-1, 0], velocity = [20, 0], radius = 0.06}, {position = [1, 0], velocity = [-20, 0], radius = 0.06}";
    let mut world = world_of(&format!("gravity = [0, 0]\njelly.blobs = [{blobs}]"), WIDE);
    for tick in 1..12 {
        world.advance_to(f64::from(tick) / 60.0);
        assert!(centre(&outlines(&world)[0]).x < centre(&outlines(&world)[1]).x);
    }
}

#[test]
fn the_state_is_the_same_on_one_thread_and_two() {
    let [one, two] = [1, 2].map(|threads| {
        let mut world = world_of("jelly = {grid = [20, 12], anchored = false}", WIDE);
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| world.advance_to(1.5));
        world.state()
    });
    assert!(one == two);
}

#[test]
fn a_nudge_spreads_through_the_grid_and_j_frees_and_recalls_it() {
    let mut world = world_of("jelly.grid = [8, 5]", WIDE);
    world.advance_to(3.0);
    let at_rest = outlines(&world);
    assert!(centre(&at_rest[0]).distance(DVec2::new(-14.0 / 9.0, 0.8)) < 0.01);
    play(&mut world, [(3.0, press(-0.25, 0.05)), (3.05, RELEASE)]);
    let three_cells_away = (1..40).map(|tick| {
        world.advance_to(3.05 + f64::from(tick) / 60.0);
        centre(&outlines(&world)[22]).distance(centre(&at_rest[22]))
    });
    assert!(three_cells_away.fold(0.0, f64::max) > 0.002);
    play(&mut world, [(4.0, Command::Key(Key::J))]);
    world.advance_to(8.0);
    assert!(outlines(&world).iter().all(|outline| centre(outline).y < 0.4));
    world.apply(Command::Key(Key::J));
    world.advance_to(11.0);
    assert!(
        outlines(&world)
            .iter()
            .zip(at_rest)
            .all(|(now, before)| centre(now).distance(centre(&before)) < 0.01)
    );
    assert_untangled(&world, "recalled");
}

#[test]
fn a_click_makes_and_inflates_one_even_when_frozen_and_a_right_click_pops_it() {
    let mut world = world_of("[jelly]", WIDE);
    play(&mut world, [(0.0, Command::Key(Key::Space)), (0.0, press(0.5, 0.2)), (1.0, RELEASE)]);
    world.advance_to(2.0);
    assert!(centre(&outlines(&world)[0]).distance(DVec2::new(0.5, 0.2)) < 1e-4);
    assert_near(area(&outlines(&world)[0]), std::f64::consts::PI * 0.27 * 0.27, 0.003);
    world.apply(right_click(0.6, 0.2));
    assert!(outlines(&world).is_empty());
}

#[test]
fn too_many_are_refused_and_too_large_shrink_with_a_notice() {
    assert!(Scene::parse("jelly.grid = [128, 128]").is_ok());
    assert!(Scene::parse("jelly.grid = [200, 200]").unwrap_err().to_string().contains("32768"));
    // As high as the picture; and nine tenths of its area.
    for (blobs, share) in [("{radius = 1.5}", "67%"), (&"{radius = 0.9},".repeat(3), "92%")] {
        let world = world_of(&format!("jelly.blobs = [{blobs}]"), WIDE);
        assert!(world.notices().any(|notice| notice.contains(share)), "{share}");
    }
}

#[test]
fn a_picture_colours_the_grid_one_blob_a_pixel() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pixels.png");
    image::RgbImage::from_fn(3, 2, |x, y| image::Rgb([100 * x as u8, 200 * y as u8, 50]))
        .save(&path)
        .unwrap();
    let world =
        world_of(&format!("look.material = \"flat\"\njelly.picture = {path:?}"), [300, 200]);
    let picture = draw(&world, [300, 200]);
    assert_eq!(
        [pixel_at(&picture, -1.0, 0.5), pixel_at(&picture, 1.0, -0.5)],
        [[0, 0, 50, 255], [200, 200, 50, 255]]
    );
}

#[test]
fn a_c_shaped_outline_draws_correctly() {
    // A band of half-width 0.15 round an arc of radius 0.6, with round ends.
    let arc = |radius: f64| {
        (0..60).map(move |i| DVec2::from_angle(0.7 + f64::from(i) / 60.0 * 4.883) * radius)
    };
    let cap = |end: f64, start: f64| {
        (0..12).map(move |i| {
            DVec2::from_angle(end) * 0.6 + DVec2::from_angle(start + f64::from(i) * 0.2618) * 0.15
        })
    };
    let inner = arc(0.45).map(|point| DVec2::new(point.x, -point.y));
    let outline: Vec<DVec2> =
        arc(0.75).chain(cap(-0.7, -0.7)).chain(inner).chain(cap(0.7, 3.8416)).collect();
    for material in ["flat", "clay"] {
        let mut frame = world_of(
            &format!("look = {{material = \"{material}\", background = \"transparent\"}}"),
            WIDE,
        )
        .frame();
        frame.layers.jelly = Some(JellyFrame {
            bodies: vec![JellyBody { centre: Vec2::ZERO, radius: 0.75, color: Vec3::ONE }],
            points: outline.iter().map(|point| point.as_vec2()).collect(),
            ring: outline.len(),
            material: None,
        });
        let picture = draw_with(&frame, [300, 300], Shader::Tiled);
        for (x, y, pixel) in picture.enumerate_pixels() {
            let depth = depth_in(&outline, point_of(&picture, x, y)) * 150.0;
            assert!(depth.abs() < 1.0 || pixel[3] == if depth > 0.0 { 255 } else { 0 }, "{x} {y}");
        }
        // The band's ridge faces the viewer all the way round, where a fan would make a cone.
        let ridge: Vec<u8> = arc(0.6)
            .skip(4)
            .take(52)
            .map(|point| pixel_at(&picture, point.x, point.y)[0])
            .collect();
        assert!(ridge.iter().max().unwrap() - ridge.iter().min().unwrap() < 30, "{ridge:?}");
    }
}

#[test]
fn the_preset_stands_its_grid_to_suit_a_tall_picture() {
    let world = preset("jelly", &[], [720, 1280]);
    assert_eq!(world.scene().0.layers.jelly.unwrap().grid, Some([5, 9].into()));
}
