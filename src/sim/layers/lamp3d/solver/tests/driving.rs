//! The bulb and the spoon keep the wax moving, and each step can be drawn from its start.

use super::Bench;
use crate::sim::layers::lamp3d::solver::{
    fluid::{Drive, STEP_SECONDS, Spoon},
    grid::USUAL_RESOLUTION,
};
use glam::{Vec3, Vec3Swizzles};

/// The coarsest grid stalls soonest, and is the quickest to run.
const COARSEST: u32 = 32;

/// Whether, within ten minutes of melting, blobs have `trips` times sunk through the middle of the
/// glass and risen through it.
fn keeps_flowing(fill: f32, heat: f32, trips: u32) -> bool {
    const SECONDS: u32 = 600;
    let Bench { mut fluid, mut work } = Bench::at(COARSEST, fill);
    let mut high_before = 0;
    let mut rises = 0;
    let mut falls = 0;
    for second in 1..=SECONDS {
        while (fluid.steps as f32) < second as f32 / STEP_SECONDS {
            fluid.run_by_itself(heat, &mut work);
        }
        let centres = fluid.bodies[1..].iter().filter_map(|body| body.measures);
        let heights = centres.map(|measures| fluid.grid.point(measures.centre).y);
        let high = heights.filter(|height| *height > fluid.interior.solver_height() / 2.0).count();
        // Only a rise that follows a fall shows that the wax goes round.
        rises += u32::from(high > high_before && falls > 0);
        falls += u32::from(high < high_before);
        high_before = high;
        if rises >= trips && falls >= trips {
            return true;
        }
    }
    false
}

#[test]
fn no_lamp_stalls_with_little_wax_or_much_or_a_weak_bulb_or_a_strong_one() {
    for (fill, heat) in [(0.01, 0.5), (0.06, 1.0), (0.19, 0.5), (0.3, 1.0), (0.19, 3.0)] {
        assert!(keeps_flowing(fill, heat, 2), "{fill}, {heat}");
    }
}

#[test]
fn a_stride_of_several_substeps_keeps_the_surface_that_it_started_from() {
    for resolution in [USUAL_RESOLUTION, 64, 112] {
        let mut bench = Bench::at(resolution, 0.05);
        bench.add_ball(1.0, Vec3::Y * 0.7, 0.1);
        bench.run(0.2, 1.0);
        let before = bench.fluid.bodies.clone();
        bench.fluid.run_by_itself(1.0, &mut bench.work);
        assert_eq!(bench.fluid.bodies.len(), 2);
        for (body, before) in bench.fluid.bodies.iter().zip(&before) {
            assert!(body.previous.cells().eq(before.surface.cells()), "{resolution}");
            assert!(body.surface.cells().ne(before.surface.cells()), "{resolution}");
        }
    }
}

#[test]
fn a_brisk_stir_swirls_the_wax_round_and_then_dies_away() {
    /// The rod goes to and fro through the axis, at a spoon's greatest speed, for two seconds.
    const SPEED: f32 = 0.3;
    const STIRRING_STEPS: u32 = 30;
    const STEPS_A_STROKE: u32 = 5;
    let mut bench = Bench::at(USUAL_RESOLUTION, 0.1);
    bench.add_ball(0.5, Vec3::new(0.0, 0.6, 0.2), 0.1);
    let volume = bench.fluid.state().volume;
    let place = |bench: &Bench| glam::DVec3::from(bench.fluid.state().bodies[1].position).xz();
    let mut turned = 0.0;
    let mut last_turn = 0.0;
    for step in 0..8 * STIRRING_STEPS {
        let way = if (step / STEPS_A_STROKE).is_multiple_of(2) { Vec3::X } else { Vec3::NEG_X };
        let spoon = Spoon {
            point: Vec3::Y * 0.8,
            direction: Vec3::Z,
            velocity: way * SPEED,
            travel: Vec3::ZERO,
        };
        let spoon = (step < STIRRING_STEPS).then_some(spoon);
        let drive = Drive { heat: 0.0, gravity: Vec3::ZERO, spoon };
        let before = place(&bench);
        bench.fluid.stride(1, drive, &mut bench.work);
        last_turn = before.angle_to(place(&bench));
        turned += last_turn;
    }
    assert!(turned.abs() > 3.0 && last_turn.abs() < 1e-3, "{turned}, {last_turn}");
    assert!((bench.fluid.state().volume / volume - 1.0).abs() < 0.001);
}
