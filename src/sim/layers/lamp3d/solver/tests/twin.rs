//! The fast step of a body agrees with its plain twin.

use super::Bench;
use crate::sim::layers::lamp3d::solver::{
    body::{FarBlocks, Forces, LevelSums, Surroundings, twin},
    flow::FlowFields,
    surface::BAND,
};
use glam::Vec3;

/// Every term is at work, and no two axes are alike.
const FORCES: Forces = Forces {
    tension: 1.5,
    lift: Vec3::new(0.01, 0.02, -0.005),
    slip: Vec3::new(-0.06, 0.09, 0.03),
    rounding: 0.03,
    denting: 0.1,
    is_anchored: false,
};
/// The corrector moves a distance just under `BAND`, but not one at it. Rounding may put a cell on
/// either side, so distances are compared only up to here.
const COMPARED_BAND: f32 = BAND - 0.5;

#[test]
fn a_step_in_blocks_matches_a_step_one_cell_at_a_time() {
    // First with new surfaces in still liquid, and then with measured ones in a flow.
    for seconds in [0.0, 0.5] {
        let mut bench = Bench::new(0.06);
        bench.add_ball(0.9, Vec3::new(0.0, 0.85, 0.01), 0.14);
        bench.add_ball(0.1, Vec3::new(0.03, 1.155, 0.0), 0.14);
        bench.run(seconds, 1.0);
        assert_eq!(bench.fluid.bodies.len(), 3);
        for index in 0..3 {
            compare_steps(&mut bench, index);
        }
    }
}

/// Steps a copy of one body in both ways, and leaves the fluid as it was.
fn compare_steps(Bench { fluid, work }: &mut Bench, index: usize) {
    let grid = fluid.grid;
    let forces = Forces { is_anchored: index == 0, ..FORCES };
    fluid.bodies[index].softness = (0..grid.levels).map(|level| [1.0, 0.4][level % 2]).collect();
    let plain = twin::step(grid, &fluid.bodies, index, &fluid.glass, &fluid.flow, forces);

    let mut body = fluid.bodies[index].clone();
    let was_measured = body.measures.is_some();
    let mut flow = FlowFields::new(grid.coarse());
    fluid.flow.enlarge(&mut flow);
    fluid.find_neighbours(work);
    let mut around = Surroundings {
        grid,
        canvas: &mut work.canvas,
        neighbours: &work.neighbours,
        glass: &fluid.glass,
        flow: &mut flow,
        levels: &mut vec![LevelSums::default(); grid.levels],
        far_blocks: FarBlocks::Move,
    };
    let residual = body.step(&mut around, forces);
    let measures = body.measures.unwrap();

    let check = |what: &str, at: usize, fast: f32, plain: f32, tolerance: f32| {
        assert!((fast - plain).abs() < tolerance, "body {index}, {what} {at}: {fast} and {plain}");
    };
    for (at, distance) in plain.distances.iter().enumerate() {
        let fast = body.surface.distance(at).min(COMPARED_BAND);
        check("distance", at, fast, distance.min(COMPARED_BAND), 1e-4);
    }
    for axis in 0..3 {
        for (at, force) in plain.force.iter().enumerate() {
            check("force", at, flow.force[axis][at], force[axis], 1e-4);
        }
        check("centre", axis, measures.centre[axis], plain.measures.centre[axis], 1e-3);
    }
    for (level, curvature) in plain.local_curvature.iter().enumerate() {
        check("local curvature", level, body.local_curvature[level], *curvature, 1e-4);
    }
    check("curvature", 0, measures.curvature, plain.measures.curvature, 1e-4);
    check("pressure", 0, measures.pressure, plain.measures.pressure, 1e-4);
    check("residual", 0, residual, plain.residual, 0.02);

    // The comparison is not empty: a film presses on each body, and a measured one pushes the flow.
    assert!(measures.pressure > measures.curvature, "body {index} touches nothing");
    assert_eq!(plain.force.iter().any(|force| force.length() > 0.01), was_measured);
}
