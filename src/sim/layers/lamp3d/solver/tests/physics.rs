//! The wax does what a liquid does.

use super::Bench;
use crate::{Command, testing::*};
use glam::{Vec3, Vec3Swizzles};
use rand::RngExt;

#[test]
fn with_the_heat_off_all_wax_ends_at_the_bottom() {
    let mut world = preset("lamp3d", &[], WIDE);
    let before = world.state().lamp3d.unwrap();
    world.set(["lamp3d.heat=0"]).unwrap();
    world.advance_to(180.0);
    let after = world.state().lamp3d.unwrap();
    assert!(before.bodies.len() > 4);
    assert!(after.bodies.iter().all(|body| body.position[1] < 0.3), "{after:?}");
    assert_near(after.volume / before.volume, 1.0, 0.001);
}

#[test]
fn a_cube_with_no_gravity_becomes_a_ball() {
    let mut bench = Bench::new(0.0);
    let centre = Vec3::Y * 0.7;
    bench.add(0.5, |point| ((point - centre).abs() - 0.15).max_element());
    let unevenness = |bench: &Bench| {
        let grid = bench.fluid.grid;
        let body = &bench.fluid.bodies[1];
        let near = body.surface.cells().filter(|(_, distance)| distance.abs() < 0.5);
        let radii =
            near.map(|(at, distance)| grid.centre(at).distance(centre) * grid.scale() - distance);
        radii.map(|radius| (radius / body.radius() - 1.0).abs()).fold(0.0, f32::max)
    };
    assert!(unevenness(&bench) > 0.25);
    bench.run(15.0, 0.0);
    assert!(unevenness(&bench) < 0.03, "{}", unevenness(&bench));
}

#[test]
fn a_larger_drop_rises_faster_until_its_buoyancy_is_tempered() {
    const RADII: [f32; 3] = [0.07, 0.1, 0.15];
    let rise = |radius, gravity| {
        let mut bench = Bench::new(0.0);
        bench.add_ball(1.0, Vec3::Y * 0.5, radius);
        let start = bench.heights()[0];
        bench.run(5.0, gravity);
        bench.heights()[0] - start
    };
    // Buoyancy is divided by the radius, so gravity in proportion to that undoes the cheat.
    let plain = RADII.map(|radius| rise(radius, radius / RADII[2]));
    assert!(0.05 < plain[0] && plain[0] < plain[1] && plain[1] < plain[2], "{plain:?}");
    RADII.into_iter().for_each(|radius| assert_near(rise(radius, 1.0) / plain[2], 1.0, 0.1));
}

#[test]
fn a_thread_breaks_into_drops() {
    let mut bench = Bench::new(0.0);
    // Its radius varies by a tenth, at the wavelength that Rayleigh found to grow fastest.
    let radius = |y: f32| 0.04 * (1.0 + 0.1 * (y * 0.7 / 0.04).cos());
    // It is as long as the bottle allows, which is enough for one break before its ends draw in.
    bench.add(0.5, |point| {
        (point.xz().length() - radius(point.y)).max((point.y - 0.84).abs() - 0.76)
    });
    let volume = bench.fluid.state().volume;
    bench.run(20.0, 0.0);
    assert!(bench.heights().len() >= 2, "{:?}", bench.heights());
    assert_near(bench.fluid.state().volume / volume, 1.0, 0.001);
}

#[test]
fn two_blobs_pressed_together_stay_two_and_merge_at_the_coil() {
    let mut bench = Bench::new(0.06);
    bench.add_ball(0.9, Vec3::Y * 0.85, 0.14);
    bench.add_ball(0.1, Vec3::Y * 1.2, 0.14);
    bench.run(6.0, 1.0);
    let bodies = bench.fluid.state().bodies;
    let [lower, upper] = [1, 2].map(|index| {
        bench.fluid.interior.solver_from_lamp(glam::DVec3::from(bodies[index].position).as_vec3())
    });
    assert!(bodies.len() == 3 && lower.distance(upper) < 0.3, "{bodies:?}");
    bench.run(200.0, 1.0);
    assert_eq!(bench.heights().len(), 1);
}

#[test]
fn wild_settings_stirring_and_tilting_lose_no_wax_and_give_no_nan() {
    let mut random = rand_pcg::Pcg32::new(4, 0);
    for settings in [
        ["lamp3d.fill=0.35", "lamp3d.heat=3"],
        ["lamp3d.resolution=32", "lamp3d.heat=2"],
        ["lamp3d.fill=0.002", "lamp3d.heat=1"],
    ] {
        let mut world = preset("lamp3d", &settings, WIDE);
        play(&mut world, [(0.0, press(0.0, 0.2)), (0.0, move_to(0.1, 0.2))]);
        let volume = world.state().lamp3d.unwrap().volume;
        for step in 0..160 {
            if step % 32 == 0 {
                let [x, y] = [0; 2].map(|_| random.random_range(-10.0..10.0));
                world.set([format!("gravity=[{x}, {y}]")]).unwrap();
            }
            let stir = move_to(random.random_range(-0.2..0.2), random.random_range(-0.25..0.7));
            play(&mut world, [(f64::from(step) / 4.0, stir)]);
        }
        let state = world.state().lamp3d.unwrap();
        assert!(!serde_json::to_string(&state).unwrap().contains("null"), "{settings:?}");
        assert_near(state.volume / volume, 1.0, 0.005);
    }
}

#[test]
fn the_state_is_the_same_at_any_frame_rate_and_thread_count() {
    let [slow, fast] = [(7.0, 1), (144.0, 3)].map(|(fps, threads)| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            let mut world = preset("lamp3d", &[], WIDE);
            let mut frame = 0.0;
            for (time, command) in [
                (0.3, press(0.0, 0.2)),
                (0.9, move_to(0.1, 0.4)),
                (1.7, RELEASE),
                (3.0, Command::Zoom(1.0)),
            ] {
                while frame / fps < time {
                    world.advance_to(frame / fps);
                    drop(world.frame());
                    frame += 1.0;
                }
                play(&mut world, [(time, command)]);
            }
            world.state()
        })
    });
    assert_eq!(slow, fast);
}

#[test]
fn it_opens_in_full_flow_and_differently_for_each_seed_unless_it_is_cold() {
    let bodies = |setting| preset("lamp3d", &[setting], WIDE).state().lamp3d.unwrap().bodies;
    let [first, second, cold] = ["seed=1", "seed=2", "lamp3d.start=cold"].map(bodies);
    assert!(first.len() >= 5 && second.len() >= 5 && first != second);
    assert!(cold.len() == 1 && cold[0].position[1] < 0.25);
}
