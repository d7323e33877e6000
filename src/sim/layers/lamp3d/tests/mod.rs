//! Tests of the 3D lamp. Its statistics over minutes are in tests/suite/lamp3d.rs.

mod driving;
mod gestures;
mod glitter;
mod pace;
mod physics;
mod pictures;
mod row;
mod twin;

use super::{
    bottle::Interior,
    grid::{Grid, USUAL_RESOLUTION},
    tank::{Drive, STEP_SECONDS, Tank, Workspace},
};
use crate::{sim::Random, task};
use glam::Vec3;

/// A tank to experiment on.
struct Bench {
    tank: Tank,
    work: Workspace,
}

impl Bench {
    /// A tank with `fill` of it a cold pool.
    fn new(fill: f32) -> Self {
        Self::cold(Interior::FLUSH, USUAL_RESOLUTION, fill)
    }

    /// The same, of any shape and resolution.
    fn cold(interior: Interior, resolution: u32, fill: f32) -> Self {
        let grid = Grid::new(resolution);
        let mut work = Workspace::new(grid);
        let tank =
            task::finish(Tank::pour(grid, interior, fill, false, Random::new(1, 0), &mut work));
        Self { tank, work }
    }

    fn add(&mut self, temperature: f32, distance: impl Fn(Vec3) -> f32) {
        self.tank.add_body(&mut self.work, temperature, 0.0..2.0, distance);
    }

    fn add_ball(&mut self, temperature: f32, centre: Vec3, radius: f32) {
        self.add(temperature, |point| point.distance(centre) - radius);
    }

    /// Runs with the bulb off, under `gravity` times the usual.
    fn run(&mut self, seconds: f32, gravity: f32) {
        for _ in 0..(seconds / STEP_SECONDS) as u32 {
            self.tank.step(
                Drive { heat: 0.0, gravity: Vec3::NEG_Y * gravity, spoons: &[] },
                &mut self.work,
            );
        }
    }

    fn heights(&self) -> Vec<f64> {
        self.tank.state().bodies.iter().map(|body| body.position[1]).collect()
    }
}
