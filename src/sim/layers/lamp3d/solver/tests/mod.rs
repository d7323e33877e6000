//! Tests of the solver.

mod driving;
mod life;
mod physics;
mod twin;

use super::{
    super::bottle::{Bottle, Interior},
    fluid::{Drive, Fluid, STEP_SECONDS, Workspace},
    grid::{Grid, USUAL_RESOLUTION},
    mood::Recipe,
    warmth::{MOLTEN, Warmth},
};
use crate::{sim::Random, task};
use glam::Vec3;

/// Makes the first lamp of `world` warm at once, with its wax where it lies.
pub fn melt(world: &mut crate::World) {
    world.layers_mut().lamp3d.as_mut().unwrap().lamps[0].fluid.warmth = Warmth::steady(1.0);
}

/// A bottle's contents to experiment on.
pub struct Bench {
    pub fluid: Fluid,
    work: Workspace,
}

impl Bench {
    /// A classic bottle with `fill` of it a pool that has just melted.
    pub fn new(fill: f32) -> Self {
        Self::at(USUAL_RESOLUTION, fill)
    }

    /// A classic bottle at any `resolution`, with `fill` of it a pool that has just melted.
    fn at(resolution: u32, fill: f32) -> Self {
        let interior = Interior::new(Bottle::Classic, 1.0);
        let grid = Grid::round(interior, resolution);
        let mut work = Workspace::new(grid);
        let recipe = Recipe { fill, blob_size: 1.0, thickness: 1.0 };
        let cold = Warmth::steady(0.0);
        let mut fluid =
            task::finish(Fluid::pour(grid, interior, recipe, cold, Random::new(1, 0), &mut work));
        fluid.warmth = Warmth::steady(1.0);
        fluid.pool.temperature.fill(MOLTEN);
        Self { fluid, work }
    }

    pub fn add(&mut self, temperature: f32, distance: impl Fn(Vec3) -> f32) {
        self.fluid.add_body(&mut self.work, temperature, 0.0..2.0, distance);
    }

    pub fn add_ball(&mut self, temperature: f32, centre: Vec3, radius: f32) {
        self.add(temperature, |point| point.distance(centre) - radius);
    }

    /// Runs with the bulb off, under `gravity` times the usual.
    fn run(&mut self, seconds: f32, gravity: f32) {
        let drive = Drive { heat: 0.0, gravity: Vec3::NEG_Y * gravity, spoon: None };
        let end = self.fluid.steps + (seconds / STEP_SECONDS) as u64;
        while self.fluid.steps < end {
            self.fluid.stride(self.fluid.longest_stride(drive), drive, &mut self.work);
        }
    }

    fn heights(&self) -> Vec<f64> {
        self.fluid.state().bodies.iter().map(|body| body.position[1]).collect()
    }
}
