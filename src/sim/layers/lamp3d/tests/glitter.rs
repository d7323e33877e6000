//! Glitter rides the convection, stays spread out, and twinkles.

use crate::{
    World,
    sim::layers::lamp3d::{FLAKES, solver::FlakeFrame},
    testing::*,
};
use glam::{IVec3, Vec3, Vec3Swizzles};
use std::collections::HashMap;

fn flakes(world: &World) -> Vec<FlakeFrame> {
    world.frame().layers.lamp3d.unwrap().lamps.remove(0).flakes
}

/// The flakes' mean height, and the mean number of others that share a small cube with one.
fn height_and_crowding(world: &World) -> [f32; 2] {
    const CUBES_A_UNIT: f32 = 14.0;
    let mut cubes: HashMap<IVec3, usize> = HashMap::new();
    let mut heights = 0.0;
    for flake in flakes(world) {
        *cubes.entry((flake.place.truncate() * CUBES_A_UNIT).floor().as_ivec3()).or_default() += 1;
        heights += flake.place.y;
    }
    let pairs: usize = cubes.values().map(|count| count * (count - 1)).sum();
    [heights, pairs as f32].map(|sum| sum / FLAKES as f32)
}

/// Flakes start evenly spread, and so that is what they are compared with.
fn stays_spread_for(minutes: u32) {
    let mut world = preset("glitter", &[], WIDE);
    let [even_height, even_crowding] = height_and_crowding(&world);
    let mut worst = [0.0_f32; 2];
    for minute in 1..=minutes {
        world.advance_to(60.0 * f64::from(minute));
        let [height, crowding] = height_and_crowding(&world);
        worst =
            [worst[0].max((height - even_height).abs()), worst[1].max(crowding / even_crowding)];
    }
    println!("mean height moved by {:.3}, and crowding rose to {:.2} times", worst[0], worst[1]);
    assert!(worst[0] < 0.1 && worst[1] < 1.5);
}

#[test]
fn glitter_neither_settles_nor_clumps() {
    stays_spread_for(2);
}

#[test]
#[ignore = "takes minutes: scripts/test -- --ignored --nocapture in_an_hour"]
fn glitter_neither_settles_nor_clumps_in_an_hour() {
    stays_spread_for(60);
}

#[test]
fn flakes_rise_in_the_middle_and_sink_by_the_glass_and_each_turns_too_slowly_to_strobe() {
    const SECONDS: f32 = 0.2;
    let mut world = preset("glitter", &[], WIDE);
    world.advance_to(30.0);
    let before = flakes(&world);
    world.advance_to(30.0 + f64::from(SECONDS));
    let after = flakes(&world);
    let present = || before.iter().zip(&after).filter(|(a, b)| a.normal.w.min(b.normal.w) > 0.5);
    let rise_within = |radii: std::ops::Range<f32>| {
        let there =
            present().filter(|(flake, _)| radii.contains(&flake.place.truncate().xz().length()));
        let rises: Vec<f32> = there.map(|(a, b)| (b.place.y - a.place.y) / SECONDS).collect();
        rises.iter().sum::<f32>() / rises.len() as f32
    };
    assert!(
        rise_within(0.0..0.12) > 0.02 && rise_within(0.27..0.5) < -0.005,
        "{}",
        rise_within(0.0..0.12)
    );
    let normal = |flake: &FlakeFrame| -> Vec3 { flake.normal.truncate() };
    let fastest =
        present().map(|(a, b)| normal(a).distance(normal(b)) / SECONDS).fold(0.0, f32::max);
    assert!((0.15..0.32).contains(&fastest), "{fastest}");
}

#[test]
fn the_glass_twinkles_at_a_steady_brightness_and_sparks_move_on_the_wall() {
    let size = [400, 300];
    let mut world = preset("glitter", &[], size);
    let pictures = [0.0, 0.033, 1.5].map(|later| {
        world.advance_to(10.0 + later);
        draw(&world, size)
    });
    let change_in = |columns: std::ops::Range<u32>, later: usize| {
        let places = columns.flat_map(|x| (50..170).map(move |y| (x, y)));
        let changes = places.map(|(x, y)| {
            pictures[0].get_pixel(x, y)[2].abs_diff(pictures[later].get_pixel(x, y)[2])
        });
        changes.max().unwrap()
    };
    let [glass, wall] = [185..215, 100..160];
    assert!(change_in(glass.clone(), 1) < 70 && change_in(glass, 2) > 70);
    assert!(change_in(wall.clone(), 1) < 20 && change_in(wall, 2) > 20);
    let totals = pictures.map(|picture| picture.iter().map(|part| f64::from(*part)).sum::<f64>());
    assert_near(totals[2] / totals[0], 1.0, 0.03);
}
