//! Wax sets and melts, merges and tears, and follows its recipe.

use super::Bench;
use crate::{
    World,
    sim::layers::lamp3d::solver::{Drive, Lamp3dState, STEP_SECONDS, Spoon},
    testing::*,
};
use glam::Vec3;

const COARSE: &str = "lamp3d.resolution=32";

fn state_at(world: &mut World, seconds: f64) -> Lamp3dState {
    world.advance_to(seconds);
    world.state().lamp3d.unwrap()
}

/// The height of the highest wax that is joined to the floor.
fn top_of_pool(world: &World) -> f32 {
    let fluid = &world.layers().lamp3d.as_ref().unwrap().lamps[0].fluid;
    let (at, _) = fluid.bodies[0].surface.cells().filter(|cell| cell.1 < 0.0).last().unwrap();
    fluid.interior.lamp_from_solver(fluid.grid.centre(at)).y
}

#[test]
fn from_cold_a_plug_throws_spires_which_stand_and_melt_and_then_it_flows() {
    let mut world = preset("lamp3d", &["lamp3d.start=cold", COARSE], WIDE);
    let cold = state_at(&mut world, 0.0);
    assert!(cold.solid > 0.9 && top_of_pool(&world) < 0.4);
    let spired = state_at(&mut world, 75.0);
    assert!(spired.solid > 0.3 && top_of_pool(&world) > 0.9, "{spired:?}");
    let slumped = state_at(&mut world, 135.0);
    assert!(slumped.solid < 0.02 && top_of_pool(&world) < 0.8, "{slumped:?}");
    assert!(slumped.bodies.iter().all(|body| body.position[1] < 0.8), "{slumped:?}");
    let flowing = state_at(&mut world, 240.0);
    assert!(flowing.bodies.iter().any(|body| body.position[1] > 1.2), "{flowing:?}");
    for state in [spired, slumped, flowing] {
        assert_near(state.volume / cold.volume, 1.0, 0.001);
    }
}

#[test]
fn switched_off_it_sets_and_stands_still_and_switched_on_it_melts_again() {
    let mut world = preset("lamp3d", &[COARSE], WIDE);
    world.set(["lamp3d.on=false"]).unwrap();
    let set = state_at(&mut world, 260.0);
    assert!(set.solid > 0.9 && set.bodies.len() == 1, "{set:?}");
    let later = state_at(&mut world, 290.0);
    assert_near(later.bodies[0].position[1], set.bodies[0].position[1], 1e-3);
    world.set(["lamp3d.on=true"]).unwrap();
    assert!(state_at(&mut world, 450.0).solid < 0.02);
}

#[test]
fn two_blobs_that_press_together_merge_if_they_are_hot() {
    for (temperature, bodies) in [(0.9, 1), (0.4, 2)] {
        let mut bench = Bench::new(0.0);
        bench.add_ball(temperature, Vec3::Y * 1.15, 0.16);
        bench.add_ball(temperature, Vec3::Y * 1.49, 0.16);
        let volume = bench.fluid.state().volume;
        for _ in 0..(20.0 / STEP_SECONDS) as u32 {
            bench.fluid.bodies[1..].iter_mut().for_each(|body| body.temperature = temperature);
            // Either way they are pressed to the lid.
            let gravity = Vec3::Y * (0.5 - temperature).signum();
            bench.fluid.stride(1, Drive { heat: 2.0, gravity, spoon: None }, &mut bench.work);
        }
        assert_eq!(bench.heights().len(), bodies, "at {temperature}");
        assert_near(bench.fluid.state().volume / volume, 1.0, 0.001);
    }
}

#[test]
fn a_quick_spoon_cuts_a_blob_in_two_and_a_slow_one_does_not() {
    for (steps, bodies) in [(5, 2), (30, 1)] {
        let mut bench = Bench::new(0.0);
        bench.add_ball(0.5, Vec3::Y * 0.6, 0.17);
        let volume = bench.fluid.state().volume;
        let travel = Vec3::X * 0.6 / steps as f32;
        for step in 1..=steps {
            let point = Vec3::new(-0.3, 0.6, 0.0) + travel * step as f32;
            let spoon = Some(Spoon { point, direction: Vec3::Z, velocity: Vec3::X * 0.1, travel });
            bench.fluid.stride(1, Drive { heat: 0.0, gravity: Vec3::ZERO, spoon }, &mut bench.work);
        }
        bench.run(2.0, 0.0);
        assert_eq!(bench.heights().len(), bodies, "in {steps} steps");
        assert_near(bench.fluid.state().volume / volume, 1.0, 0.001);
    }
}

#[test]
fn thick_wax_rises_more_slowly() {
    let [thin, thick] = [0.6, 2.0].map(|thickness| {
        let mut bench = Bench::new(0.0);
        bench.fluid.mood.recipe.thickness = thickness;
        bench.add_ball(1.0, Vec3::Y * 0.5, 0.12);
        let start = bench.heights()[0];
        bench.run(4.0, 1.0);
        bench.heights()[0] - start
    });
    assert!(0.0 < thick && 1.5 * thick < thin, "{thick} and {thin}");
}

#[test]
fn a_change_of_amount_flows_in_and_out_of_the_wax_that_is_there() {
    for start in ["lamp3d.start=warm", "lamp3d.start=cold"] {
        let mut world = preset("lamp3d", &[COARSE, start], WIDE);
        let before = state_at(&mut world, 1.0);
        world.set(["lamp3d.fill=0.3"]).unwrap();
        assert_eq!(world.state().lamp3d.unwrap().bodies, before.bodies);
        assert_near(state_at(&mut world, 6.0).volume / before.volume, 0.3 / 0.19, 0.05);
        for (seconds, fill) in [(14.0, 0.1), (20.0, 0.0), (27.0, 0.19)] {
            world.set([format!("lamp3d.fill={fill}")]).unwrap();
            assert_near(state_at(&mut world, seconds).volume / before.volume, fill / 0.19, 0.05);
        }
    }
}

#[test]
fn the_size_of_blobs_follows_its_setting() {
    let [small, large] = ["lamp3d.blob_size=0.6", "lamp3d.blob_size=1.6"].map(|size| {
        let mut world = preset("lamp3d", &[COARSE, size], WIDE);
        let mean_volume = |tens: u32| {
            let free = &state_at(&mut world, 10.0 * f64::from(tens)).bodies[1..];
            free.iter().map(|body| body.volume).sum::<f64>() / free.len().max(1) as f64
        };
        (8..14).map(mean_volume).sum::<f64>()
    });
    assert!(2.0 * small < large, "{small} and {large}");
}
