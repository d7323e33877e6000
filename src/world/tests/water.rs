use crate::{World, testing::*};
use glam::DVec2;

const SIZE: [u32; 2] = [480, 270];

fn surface(world: &World) -> Vec<[f64; 2]> {
    world.state().water.unwrap().surface
}

fn roughness(world: &World) -> f64 {
    surface(world).iter().map(|[_, y]| (y + 0.2).abs()).fold(0.0, f64::max)
}

#[test]
fn jelly_floats_by_its_density_or_sinks() {
    for density in [0.25, 0.5, 0.75, 1.5] {
        let mut world = world_of(
            &format!(
                "water.amplitude = 0\n[[jelly.blobs]]\nposition = [0, 0.5]\ndensity = {density}"
            ),
            WIDE,
        );
        world.advance_to(15.0);
        let outline = &outlines(&world)[0];
        let under: Vec<_> =
            outline.iter().map(|point| DVec2::new(point.x, point.y.min(-0.2))).collect();
        assert_near(area(&under) / area(outline), f64::min(density, 1.0), 0.05);
        assert_eq!(centre(outline).y < -0.8, density > 1.0);
    }
}

#[test]
fn a_splash_throws_spray_and_ripples_that_spread_and_die_away() {
    let mut world = world_of("water.amplitude = 0\n[[jelly.blobs]]\nposition = [0, 0.7]", WIDE);
    world.advance_to(0.85);
    assert!(roughness(&world) > 0.02 && !world.frame().layers.water.unwrap().spray.is_empty());
    world.advance_to(1.9);
    assert!(surface(&world).iter().any(|[x, y]| *x > 0.8 && (y + 0.2).abs() > 0.004));
    world.advance_to(40.0);
    assert!(roughness(&world) < 1e-6 && !world.needs_ticks());
    play(&mut world, [(40.0, move_to(-1.0, -0.25)), (40.0, move_to(-0.9, -0.25))]);
    world.advance_to(40.1);
    assert!(roughness(&world) > 0.005);
}

#[test]
fn solid_water_carries_even_heavy_jelly() {
    let mut world =
        world_of("water.solid = true\n[[jelly.blobs]]\nposition = [0, 0.5]\ndensity = 3", WIDE);
    world.advance_to(5.0);
    assert!(
        outlines(&world)[0].iter().all(|point| point.y > -0.24)
            && centre(&outlines(&world)[0]).y < 0.0
    );
}

#[test]
fn water_sloshes_to_follow_gravity_up_to_thirty_degrees() {
    for (sideways, degrees) in [(0.2, 0.2_f64.atan().to_degrees()), (-5.0, -30.0)] {
        let mut world = world_of(
            &format!("gravity = [{sideways}, -1]\nwater = {{amplitude = 0, points = 2}}"),
            WIDE,
        );
        let mut angle_at = |time| {
            world.advance_to(time);
            (DVec2::from(surface(&world)[1]) - DVec2::from(surface(&world)[0]))
                .to_angle()
                .to_degrees()
        };
        assert!(angle_at(1.0) / degrees > 1.2);
        assert_near(angle_at(30.0), degrees, 0.01);
    }
}

#[test]
fn waves_are_as_smooth_on_day_seven() {
    for start in [0.0, 604_800.0] {
        let mut world = world_of("[water]", WIDE);
        let height = |frame| {
            world.advance_to(start + f64::from(frame) / 240.0);
            surface(&world)[100][1]
        };
        let heights: Vec<f64> = (0..960).map(height).collect();
        assert!(heights.windows(3).all(|h| (h[0] - 2.0 * h[1] + h[2]).abs() < 1e-5));
        assert!(heights.iter().any(|height| (height - heights[0]).abs() > 0.003));
    }
}

#[test]
fn the_drawn_surface_is_the_simulated_one_and_above_it_nothing_changes() {
    for points in [2, 7, 256] {
        let settings =
            [&format!("water.points={points}"), "water.amplitude=0.3", "water.distortion=10"];
        let world = preset("goo", &settings, SIZE);
        let (wet, dry, line) = (
            draw(&world, SIZE),
            draw(&preset("goo", &[], SIZE), SIZE),
            world.frame().layers.water.unwrap().heights,
        );
        let line = crate::sim::layers::water::Surface {
            half_width: 16.0 / 9.0,
            heights: line,
            solid: false,
        };
        for x in 0..SIZE[0] {
            let differs = |y: &u32| {
                (0..3).any(|channel| wet[(x, *y)][channel].abs_diff(dry[(x, *y)][channel]) > 1)
            };
            let first = point_of(&wet, x, (0..SIZE[1]).find(differs).unwrap());
            assert_near(first.y, line.at(first.x as f32).0.into(), 2.0 / 270.0);
        }
    }
}

#[test]
fn distortion_is_centred_stays_under_the_surface_and_is_nothing_at_zero() {
    let picture = |distortion: f64, blobs: &str| {
        let look = "look = {material = \"flat\", background = \"#000\", palette = [\"#f00\"]}";
        let water = format!(
            "water = {{level = 0.4, amplitude = 0, tint = \"#00f\", distortion = {distortion}}}"
        );
        draw(&world_of(&format!("{look}\n{water}\ngoo.blobs = [{blobs}]"), SIZE), SIZE)
    };
    let red = |distortion, blobs| -> Vec<DVec2> {
        let (with, without) = (picture(distortion, blobs), picture(distortion, ""));
        let redder = with
            .enumerate_pixels()
            .filter(|(x, y, pixel)| pixel[0] > without[(*x, *y)][0].saturating_add(12));
        redder.map(|(x, y, _)| point_of(&with, x, y)).collect()
    };
    let disc = "{position = [0, -0.3], radius = 0.55}";
    let furthest = |points: &[DVec2]| {
        points.iter().map(|point| point.distance(DVec2::new(0.0, -0.3))).fold(0.0, f64::max)
    };
    assert_near(furthest(&red(0.0, disc)), 0.55, 0.005);
    let bent = red(2.0, disc);
    assert!(furthest(&bent) > 0.57 && centre(&bent).distance(DVec2::new(0.0, -0.3)) < 0.012);
    assert!(red(10.0, "{position = [0, 0.69], radius = 0.28}").iter().all(|point| point.y > 0.4));
}

#[test]
fn a_tilted_phone_tilts_the_water_and_changes_no_setting() {
    let mut world = preset("pond", &[], WIDE);
    let before = world.settings();
    world.lean(0.3);
    world.advance_to(6.0);
    let mut turned = preset("pond", &["gravity=[0.29552, -0.955336]"], WIDE);
    turned.advance_to(6.0);
    let mut upright = preset("pond", &[], WIDE);
    upright.advance_to(6.0);
    let [own, turned, upright] =
        [&world, &turned, &upright].map(|world| world.state().water.unwrap().surface[0][1]);
    assert!((own - turned).abs() < 0.02 && (own - upright).abs() > 0.1, "{own} {turned} {upright}");
    assert_eq!(world.settings(), before);
}
