//! The heat of the wax that lies on the coil, and of the columns that rise from it.
//!
//! The bulb heats one spot of the floor at a time. A spot burns until it has lifted its share of
//! wax, and the next waits until the pool has filled again, so that the pool is never spent.

use super::{
    bottle,
    flow::{Flow, add_to_coarse},
    grid::{Grid, LANES, lanes, lanes_mut, max, min, vectorised},
    surface::{Surface, share},
};
use crate::sim::Random;
use glam::{Vec2, Vec3, Vec3Swizzles};
use rand::RngExt;

/// Wax at this temperature neither rises nor sinks.
pub const NEUTRAL: f32 = 0.5;
/// The temperature of the pool away from the hot spot, with the bulb at 1.
const RESTING: f32 = 0.3;
/// Per second: how fast the floor brings the pool to that, and the hot spot brings it to 1.
const SETTLING: f32 = 0.35;
const HEATING: f32 = 3.5;
/// The depth that the floor's heat reaches.
const DEPTH: f32 = 0.16;
/// Conduction, in coarse cells² a step.
const CONDUCTION: f32 = 0.004;
/// Wax above this height is on its way up.
const ALOFT: f32 = 0.27;
/// No spot lights while less wax than this lies below that.
const SHALLOWEST: f32 = 0.054;

#[derive(Clone, Copy, Debug)]
struct Spot {
    place: Vec2,
    radius: f32,
    /// The volume of wax that it is to lift.
    portion: f32,
    /// Negative while it waits.
    age: f32,
    is_spent: bool,
}

/// The pool's temperature, and the hot spot under it.
#[derive(Clone, Debug)]
pub struct Pool {
    grid: Grid,
    /// On the coarse grid; it means something only where the pool has wax.
    pub temperature: Vec<f32>,
    spot: Spot,
    random: Random,
}

/// What a step of the pool works on.
pub struct PoolFields {
    /// The share of each coarse cell that is the pool's wax.
    wax: Vec<f32>,
    spare: Vec<f32>,
}

impl PoolFields {
    /// For the coarse `grid`.
    pub fn new(grid: Grid) -> Self {
        Self { wax: vec![0.0; grid.count()], spare: vec![0.0; grid.count()] }
    }
}

impl Pool {
    /// On the coarse `grid`, all at `temperature`. The first spot lights after `wait` seconds.
    pub fn new(grid: Grid, temperature: f32, wait: f32, mut random: Random) -> Self {
        let spot = Spot { age: -wait, ..new_spot(&mut random) };
        Self { grid, temperature: vec![temperature; grid.count()], spot, random }
    }

    /// Carries heat along with the pool's wax, and adds that wax's buoyancy to `force`. `lift` is the
    /// force on a fine cell of the hottest wax.
    pub fn step(
        &mut self,
        surface: &Surface,
        flow: &Flow,
        fields: &mut PoolFields,
        force: &mut [Vec<f32>; 3],
        lift: Vec3,
    ) {
        step(self, surface, flow, fields, force, lift);
    }

    /// After [`Self::step`], warms the pool for `seconds` with the bulb at `heat`.
    pub fn warm(&mut self, fields: &PoolFields, heat: f32, seconds: f32) {
        let (grid, spot) = (self.grid, &mut self.spot);
        let aloft = grid.cell_at(Vec3::new(-0.5, ALOFT, -0.5));
        let volume = |cells: f32| cells / grid.scale().powi(3);
        let rising = fields.wax[aloft..]
            .iter()
            .zip(&self.temperature[aloft..])
            .filter(|(_, heat)| **heat > NEUTRAL);
        let (low, high) =
            (volume(fields.wax[..aloft].iter().sum()), volume(rising.map(|(wax, _)| wax).sum()));
        if spot.age >= 0.0 || low > SHALLOWEST / heat.max(1.0) {
            spot.age += seconds * heat;
        }
        spot.is_spent |= spot.age > 0.0 && (high > spot.portion || spot.age > 30.0);
        if spot.is_spent && (high < 0.25 * spot.portion || spot.age > 45.0) {
            *spot = new_spot(&mut self.random);
        }

        let flare = if spot.is_spent { 0.0 } else { spot.age.clamp(0.0, 1.0) };
        let resting = (RESTING * heat.min(1.0) + 0.1 * (heat - 1.0).max(0.0)).min(0.45);
        for (at, temperature) in
            self.temperature.iter_mut().enumerate().filter(|(at, _)| fields.wax[*at] > 0.0)
        {
            let point = grid.centre(at);
            let near_floor = (1.0 - (point.y / DEPTH).powi(2)).max(0.0);
            let in_spot = flare
                * (2.0 - 2.0 * point.xz().distance_squared(spot.place) / spot.radius.powi(2))
                    .clamp(0.0, 1.0);
            let settling = SETTLING * near_floor * (1.0 - in_spot) + 0.005;
            *temperature += seconds
                * (HEATING * heat.min(1.0) * in_spot * near_floor * (1.0 - *temperature)
                    + settling * (resting - *temperature));
        }
    }

    /// The mean temperature of some of the pool's wax, whose surface is on the `fine` grid.
    pub fn mean_in(&self, surface: &Surface, fine: Grid) -> f32 {
        let cell = |(at, distance)| {
            share(distance) * Vec2::new(1.0, self.temperature[self.grid.index(fine.place(at) / 2)])
        };
        let sums: Vec2 = surface.cells().map(cell).sum();
        sums.y / sums.x.max(1e-6)
    }

    /// Gives the cells of `surface` a temperature.
    pub fn paint(&mut self, surface: &Surface, fine: Grid, temperature: f32) {
        for (at, _) in surface.cells().filter(|(_, distance)| *distance < 1.0) {
            self.temperature[self.grid.index(fine.place(at) / 2)] = temperature;
        }
    }
}

fn new_spot(random: &mut Random) -> Spot {
    let size: f32 = random.random();
    let from_axis = random.random_range(0.1..0.55) * bottle::FOOT_RADIUS;
    Spot {
        place: Vec2::from_angle(random.random_range(0.0..std::f32::consts::TAU)) * from_axis,
        radius: 0.098 + 0.04 * size,
        portion: 0.003 + 0.007 * size * size,
        age: -random.random_range(0.5..3.0),
        is_spent: false,
    }
}

/// Buoyancy by temperature, from -1 to 1. It passes quickly through 0, so that wax seldom hovers.
#[inline(always)]
pub fn buoyancy(temperature: f32) -> f32 {
    let warmth = max(min((temperature - NEUTRAL) * 4.0, 1.0), -1.0);
    warmth * (2.0 - warmth.abs())
}

vectorised! {
    fn step(pool: &mut Pool, surface: &Surface, flow: &Flow, fields: &mut PoolFields, force: &mut [Vec<f32>; 3], lift: Vec3) {
        let (grid, PoolFields { wax, spare }) = (pool.grid, fields);
        let fine = Grid::new(2 * grid.width as u32);
        wax.fill(0.0);
        for block in &surface.0 {
            add_to_coarse(wax, grid.index(fine.place(block.at) / 2), &block.distance.map(|distance| share(distance) / 8.0));
        }
        let (strides, temperature) = ([1, grid.plane(), grid.width], &mut pool.temperature);
        spare.copy_from_slice(temperature);
        for at in (grid.plane()..grid.count() - grid.plane()).step_by(LANES) {
            let (own_wax, own) = (lanes(wax, at), lanes(spare, at));
            if own_wax == [0.0; LANES] {
                continue;
            }
            // The new temperature is a mean of the old and of that which flows in, by their wax.
            let mut mass = own_wax.map(|wax| wax * wax + 1e-6);
            let mut gained = [0.0; LANES];
            for (velocity, stride) in flow.velocity.iter().zip(strides) {
                for (other, face, inwards) in [(at - stride, at, 0.5), (at + stride, at + stride, -0.5)] {
                    let (speed, wax, heat) = (lanes(velocity, face), lanes(wax, other), lanes(spare, other));
                    for i in 0..LANES {
                        let inflow = (max(inwards * speed[i], 0.0) + CONDUCTION) * wax[i] * wax[i];
                        (mass[i], gained[i]) = (mass[i] + inflow, gained[i] + inflow * (heat[i] - own[i]));
                    }
                }
            }
            *lanes_mut(temperature, at) = std::array::from_fn(|i| own[i] + gained[i] / mass[i]);
            for (axis, force) in force.iter_mut().enumerate() {
                let force = lanes_mut(force, at);
                *force = std::array::from_fn(|i| force[i] + 8.0 * lift[axis] * own_wax[i] * buoyancy(own[i]));
            }
        }
    }
}
