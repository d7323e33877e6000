//! The heat of a glitter lamp's liquid, which has no wax to lift it and so convects by itself.
//!
//! ∂T/∂t + u·∇T = heating (1 − T) − cooling T, with the force f = lift T: Boussinesq's approximation.
//! The temperature T is 0 in the glass, so the walls cool what passes them.

use super::{super::bottle::Interior, flow::Flow, grid::Grid};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::f32::consts::TAU;

/// The force on a coarse cell at a temperature of 1, in the units of `forces.rs`.
const LIFT: f32 = 0.5;
/// How fast a bulb brings the liquid over it to 1, and how fast all liquid cools, per second.
const HEATING: f32 = 1.5;
const COOLING: f32 = 0.08;
/// A bulb's heat reaches this far across, and this far up.
const HEATED_RADIUS: f32 = 0.17;
const HEATED_DEPTH: f32 = 0.2;
/// The hottest place goes round the bulb at this distance, in this time. It is a cheat that stands for
/// the swaying of a real plume, which a flow without inertia lacks.
const WANDER_RADIUS: f32 = 0.07;
const WANDER_SECONDS: f32 = 70.0;

/// The liquid's temperature on the flow's grid.
#[derive(Clone, Debug)]
pub struct Convection {
    grid: Grid,
    interior: Interior,
    /// The cells that are in the liquid.
    liquid: Vec<usize>,
    temperature: Vec<f32>,
    old_temperature: Vec<f32>,
    /// How far round the hottest place has gone, from 0 to 1.
    wander: f32,
}

impl Convection {
    /// Cold liquid, on the coarse `grid`.
    pub fn new(grid: Grid, interior: Interior, wander: f32) -> Self {
        let is_liquid = |at: &usize| interior.contains(interior.lamp_from_solver(grid.centre(*at)));
        Self {
            grid,
            interior,
            liquid: (0..grid.count()).filter(is_liquid).collect(),
            temperature: vec![0.0; grid.count()],
            old_temperature: vec![0.0; grid.count()],
            wander,
        }
    }

    /// One substep of so many `seconds`, with the bulb at `heat`. It adds the liquid's buoyancy to
    /// `force`. `up` is that of `Fluid::substep`, scaled for the resolution.
    pub fn step(
        &mut self,
        flow: &Flow,
        force: &mut [Vec<f32>; 3],
        up: Vec3,
        heat: f32,
        seconds: f32,
    ) {
        let lift = up * LIFT;
        self.wander = (self.wander + seconds / WANDER_SECONDS).fract();
        let wandered = Vec2::from_angle(TAU * self.wander) * WANDER_RADIUS;
        std::mem::swap(&mut self.temperature, &mut self.old_temperature);
        for &at in &self.liquid {
            let carried = self.carried_to(at, flow);
            let heating = HEATING * heat * self.nearness_to_bulb(self.grid.centre(at), wandered);
            let temperature = carried + seconds * (heating * (1.0 - carried) - COOLING * carried);
            self.temperature[at] = temperature;
            for (axis, force) in force.iter_mut().enumerate() {
                force[at] += lift[axis] * temperature;
            }
        }
    }

    /// The temperature where the liquid in the cell at `at` came from: semi-Lagrangian advection
    /// (Stam 1999).
    fn carried_to(&self, at: usize, flow: &Flow) -> f32 {
        let strides = self.grid.strides();
        // The mean of two faces, halved again from fine cells to coarse ones.
        let travel =
            |axis: usize| (flow.velocity[axis][at] + flow.velocity[axis][at + strides[axis]]) / 4.0;
        let origin = self.grid.place(at).as_vec3() - Vec3::new(travel(0), travel(1), travel(2));
        self.grid.interpolate(&self.old_temperature, origin)
    }

    /// From 1 at the floor over any bulb, to 0.
    fn nearness_to_bulb(&self, point: Vec3, wandered: Vec2) -> f32 {
        if point.y > HEATED_DEPTH {
            return 0.0;
        }
        let distances = (0..self.interior.bulbs())
            .map(|bulb| point.xz().distance(self.interior.bulb(bulb) + wandered));
        let from_bulb = distances.fold(f32::MAX, f32::min) / HEATED_RADIUS;
        (1.0 - from_bulb * from_bulb).max(0.0) * (1.0 - point.y / HEATED_DEPTH)
    }
}
