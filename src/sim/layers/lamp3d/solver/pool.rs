//! The heat of the wax that lies on the coil, and of the columns that rise from it.
//!
//! Each bulb heats one spot of the floor at a time. A spot burns until it has lifted its share of
//! wax, and the next waits until the pool has filled again, so that the pool is never spent.
//!
//! Temperatures run from 0, which is cold, to 1. Lengths and volumes are in the solver's axes unless
//! they are said to be in cells. The bulb's `heat` is 1 as usual.

use super::{
    super::bottle::{Interior, Plume, Tuning},
    boost::Boost,
    flow::{Flow, add_to_coarse},
    grid::{Grid, LANES, Lanes, clamp, lanes, lanes_mut, max},
    mood::Spell,
    surface::{LevelSet, share},
    warmth::{MOLTEN, Warmth},
};
use crate::sim::Random;
use glam::{Vec2, Vec3, Vec3Swizzles};
use rand::RngExt;
use std::{array::from_fn, ops::Range};

/// Wax at this temperature neither rises nor sinks.
pub const NEUTRAL: f32 = 0.5;
/// Wax has its full buoyancy at one over this from neutral.
const BUOYANCY_STEEPNESS: f32 = 4.0;

/// How fast the floor brings the pool to its resting temperature, per second.
const SETTLING: f32 = 0.35;
/// How fast wax out of the floor's reach comes to it, per second.
const SLOW_SETTLING: f32 = 0.005;
/// How fast the hot spot brings the wax over it to 1, per second.
const HEATING: f32 = 3.5;
/// Conduction, in coarse cells² a step.
const CONDUCTION: f32 = 0.004;

/// In a lamp with little wax, the pool is deep enough when it has this share of it all.
const DEEP_ENOUGH_SHARE: f32 = 0.5;
/// At the full boost, a spot's radius and the pool's buoyancy are these multiples of their own.
const BOOSTED_RADIUS: f32 = 1.2;
const BOOSTED_LIFT: f32 = 2.0;
/// A spot then lights under this share of the wax that it would otherwise wait for.
const BOOSTED_SHALLOWEST: f32 = 0.4;
/// The pool draws back from a tank's ends, so the bulbs there light under this share of the wax.
/// Otherwise those between them would send up most of it.
const END_SHALLOWEST: f32 = 0.78;
/// How long a new spot waits once the pool is deep enough.
const SPOT_WAIT_SECONDS: Range<f32> = 0.5..3.0;
/// The first spots of several bulbs light within this time, in an order that multiples of the golden
/// share scatter.
const SPOT_STAGGER_SECONDS: f32 = 14.0;
const GOLDEN_SHARE: f32 = 0.618;
/// A spot goes out at this age even if it has not lifted its portion.
const SPOT_BURN_SECONDS: f32 = 30.0;
/// The next spot is chosen when the pool's rising wax is down to this share of the last one's portion,
/// which means that the column has broken off.
const COLUMN_GONE_SHARE: f32 = 0.25;
/// It is chosen at this age of the last one in any case.
const SPOT_LIFE_SECONDS: f32 = 45.0;

/// A spot swells and shrinks by this share in this time, which leaves lumps on its column.
const THROB: f32 = 0.22;
const THROB_SECONDS: f32 = 5.5;

/// The fine cells in a coarse one.
const FINE_CELLS: f32 = 8.0;
/// A weight that keeps a mean finite where there is no wax.
const TINY_WEIGHT: f32 = 1e-6;

/// A hot spot on the floor.
#[derive(Clone, Copy, Debug)]
struct Spot {
    plume: &'static Plume,
    /// Its x and z.
    place: Vec2,
    radius: f32,
    /// The volume of wax that it is to lift.
    portion: f32,
    /// The pool's surface tension while it lasts.
    tension: f32,
    /// Seconds since it lit, times the bulb's heat. It is negative while the spot waits.
    age: f32,
    is_spent: bool,
}

impl Spot {
    fn new(
        interior: Interior,
        tuning: &Tuning,
        bulb: usize,
        spell: Spell,
        random: &mut Random,
    ) -> Self {
        let plume = choose_plume(tuning.plumes, spell, random);
        let size: f32 = random.random();
        let from_bulb = random.random_range(plume.offsets.clone()) * interior.bulb_reach();
        let bearing = Vec2::from_angle(random.random_range(0.0..std::f32::consts::TAU));
        Self {
            plume,
            place: interior.bulb(bulb) + bearing * from_bulb,
            radius: spell.girth * (plume.radius + plume.radius_spread * size),
            portion: spell.portion * (plume.portion + plume.portion_spread * size * size),
            tension: spell.tension * plume.tension,
            age: -random.random_range(SPOT_WAIT_SECONDS),
            is_spent: false,
        }
    }

    /// From 0 to 1, when it is `widening` times its own size.
    fn strength_at(&self, place: Vec2, widening: f32) -> f32 {
        // It comes up to its full strength in its first second.
        let strength = if self.is_spent { 0.0 } else { self.age.clamp(0.0, 1.0) };
        // It is even over the inner half of its area, and fades to nothing at its rim.
        let radius = self.radius * widening;
        let profile = 2.0 - 2.0 * place.distance_squared(self.place) / radius.powi(2);
        strength * profile.clamp(0.0, 1.0)
    }
}

/// One of `plumes`: mostly the one that `spell` favours, and otherwise each as often as its share.
fn choose_plume(plumes: &'static [Plume], spell: Spell, random: &mut Random) -> &'static Plume {
    if let Some(merit) = spell.favours.filter(|_| random.random::<f32>() < spell.favoured_share) {
        return plumes.iter().max_by(|a, b| merit(a).total_cmp(&merit(b))).unwrap_or(&plumes[0]);
    }
    let mut rest: f32 = random.random();
    let chosen = plumes.iter().find(|plume| {
        rest -= plume.share;
        rest < 0.0
    });
    chosen.unwrap_or(&plumes[0])
}

/// The pool's temperature, and the hot spots under it.
#[derive(Clone, Debug)]
pub struct Pool {
    grid: Grid,
    interior: Interior,
    tuning: &'static Tuning,
    /// How hard it is being pushed to send wax up.
    pub boost: Boost,
    /// The temperature on the coarse grid. It means something only where the pool has wax.
    pub temperature: Vec<f32>,
    /// One over each bulb.
    spots: Vec<Spot>,
    random: Random,
}

/// What the pool is heated under.
#[derive(Clone, Copy)]
pub struct Climate {
    /// The bulb's, which is 1 as usual.
    pub heat: f32,
    pub warmth: Warmth,
    pub spell: Spell,
}

/// What a step of the pool works on.
pub struct PoolFields {
    /// The share of each coarse cell that is the pool's wax.
    wax: Vec<f32>,
    old_temperature: Vec<f32>,
}

impl PoolFields {
    /// Fields of zeros for the coarse `grid`.
    pub fn new(grid: Grid) -> Self {
        Self { wax: vec![0.0; grid.count()], old_temperature: vec![0.0; grid.count()] }
    }
}

impl Pool {
    /// Under wax on the `fine` grid, all at `temperature`.
    pub fn new(
        fine: Grid,
        interior: Interior,
        temperature: f32,
        spell: Spell,
        mut random: Random,
    ) -> Self {
        let grid = fine.coarse();
        let tuning = fine.tuning(interior.bottle);
        let first_spot = |bulb: usize| {
            let delay = SPOT_STAGGER_SECONDS * (bulb as f32 * GOLDEN_SHARE).fract();
            Spot { age: -delay, ..Spot::new(interior, tuning, bulb, spell, &mut random) }
        };
        let spots = (0..interior.bulbs()).map(first_spot).collect();
        let temperature = vec![temperature; grid.count()];
        Self { grid, interior, tuning, boost: Boost::default(), temperature, spots, random }
    }

    /// Whether the next spots all have yet to light.
    pub fn is_waiting(&self) -> bool {
        self.spots.iter().all(|spot| spot.age < 0.0)
    }

    /// Its surface tension, in cells a step at the usual resolution.
    pub fn tension(&self) -> f32 {
        self.spots[0].tension
    }

    /// The buoyancy of its hottest wax, per cell and step at the usual resolution.
    pub fn lift(&self) -> f32 {
        self.spots[0].plume.lift * self.boost.factor(BOOSTED_LIFT)
    }

    /// Carries heat along with the pool's wax, and adds that wax's buoyancy to `force`. `lift` is the
    /// force on a fine cell of the hottest wax.
    pub fn step(
        &mut self,
        surface: &LevelSet,
        flow: &Flow,
        fields: &mut PoolFields,
        force: &mut [Vec<f32>; 3],
        lift: Vec3,
    ) {
        step(self, surface, flow, fields, force, lift);
    }

    /// After [`Self::step`], warms the pool for `seconds`. `all_wax` is the
    /// volume of the whole lamp's, and `extra_depth` is how much deeper than usual the pool is.
    pub fn warm(
        &mut self,
        fields: &PoolFields,
        all_wax: f32,
        extra_depth: f32,
        climate: Climate,
        seconds: f32,
    ) {
        let wax_a_bulb = all_wax / self.spots.len() as f32;
        for bulb in 0..self.spots.len() {
            let [lying, rising] = self.wax_over(bulb, &fields.wax, extra_depth);
            self.tend_spot(bulb, [lying, rising, wax_a_bulb], climate, seconds);
        }
        self.heat_from_floor(&fields.wax, climate, seconds);
    }

    /// The volumes of the pool's `wax` that lie and that are rising, in one bulb's share of the width.
    fn wax_over(&self, bulb: usize, wax: &[f32], extra_depth: f32) -> [f32; 2] {
        let width = self.grid.width;
        let [left, right] = [bulb, bulb + 1].map(|edge| edge * width / self.spots.len());
        let aloft = self.grid.first_cell_at(self.tuning.aloft + extra_depth);
        let mut lying_cells = 0.0;
        let mut rising_cells = 0.0;
        for row in (0..wax.len()).step_by(width) {
            let cells = row + left..row + right;
            for (wax, temperature) in wax[cells.clone()].iter().zip(&self.temperature[cells]) {
                if row < aloft {
                    lying_cells += wax;
                } else if *temperature > NEUTRAL {
                    rising_cells += wax;
                }
            }
        }
        [lying_cells, rising_cells].map(|cells| cells / self.grid.cells_per_volume())
    }

    /// Takes a bulb's spot through its life: it waits, burns, is spent, and gives way to the next.
    fn tend_spot(
        &mut self,
        bulb: usize,
        [lying, rising, all_wax]: [f32; 3],
        Climate { heat, warmth, spell }: Climate,
        seconds: f32,
    ) {
        let tuning = self.tuning;
        let bulbs = self.spots.len();
        let is_at_an_end = bulbs > 2 && (bulb == 0 || bulb == bulbs - 1);
        let share = if is_at_an_end { END_SHALLOWEST } else { 1.0 };
        let shallowest = share * tuning.shallowest.min(DEEP_ENOUGH_SHARE * all_wax) / heat.max(1.0);
        let spot = &mut self.spots[bulb];
        // Under wax that has set, the bulb's heat goes into spires.
        if warmth.liquid(heat) < MOLTEN || heat == 0.0 {
            spot.age = -SPOT_WAIT_SECONDS.start;
        } else if spot.age >= 0.0 || lying > shallowest * self.boost.factor(BOOSTED_SHALLOWEST) {
            spot.age += seconds * heat;
        }
        spot.is_spent |= spot.age > 0.0 && (rising > spot.portion || spot.age > SPOT_BURN_SECONDS);
        let has_column_gone = rising < COLUMN_GONE_SHARE * spot.portion;
        if spot.is_spent && (has_column_gone || spot.age > SPOT_LIFE_SECONDS) {
            *spot = Spot::new(self.interior, tuning, bulb, spell, &mut self.random);
        }
    }

    /// dT/dt = heating (1 − T) + settling (resting − T) + chill (liquid − T): Newton's law of cooling,
    /// towards 1 over the spot, towards the floor's temperature elsewhere, and towards a cold liquid's.
    fn heat_from_floor(&mut self, wax: &[f32], climate: Climate, seconds: f32) {
        let Climate { heat, warmth, .. } = climate;
        let throb = 1.0 + THROB * (std::f32::consts::TAU * self.spots[0].age / THROB_SECONDS).sin();
        let widening = throb * self.boost.factor(BOOSTED_RADIUS);
        let depth = self.tuning.heated_depth;
        let resting = warmth.floor(heat);
        let liquid = warmth.liquid(heat);
        let chill = warmth.chill();
        for (at, temperature) in self.temperature.iter_mut().enumerate() {
            if wax[at] > 0.0 {
                let point = self.grid.centre(at);
                let near_floor = (1.0 - (point.y / depth).powi(2)).max(0.0);
                let strengths =
                    self.spots.iter().map(|spot| spot.strength_at(point.xz(), widening));
                let in_spot = strengths.fold(0.0, f32::max);
                let heating = HEATING * heat.min(1.0) * in_spot * near_floor;
                let settling = SETTLING * near_floor * (1.0 - in_spot) + SLOW_SETTLING;
                *temperature += seconds
                    * (heating * (1.0 - *temperature)
                        + settling * (resting - *temperature)
                        + chill * (1.0 - near_floor) * (liquid - *temperature));
            }
        }
    }

    /// The temperature in the cell at `index` of the `fine` grid.
    pub fn at(&self, index: usize, fine: Grid) -> f32 {
        self.temperature[self.grid.index(fine.place(index) / 2)]
    }

    /// The mean temperature of some of the pool's wax, whose surface is on the `fine` grid.
    pub fn mean_in(&self, surface: &LevelSet, fine: Grid) -> f32 {
        let mut wax = 0.0_f32;
        let mut warmth = 0.0;
        for (at, distance) in surface.cells() {
            wax += share(distance);
            warmth += share(distance) * self.at(at, fine);
        }
        warmth / wax.max(TINY_WEIGHT)
    }

    /// Gives a temperature to the cells that have any of the wax of `surface`.
    pub fn paint(&mut self, surface: &LevelSet, fine: Grid, temperature: f32) {
        for (at, _) in surface.cells().filter(|(_, distance)| *distance < 1.0) {
            self.temperature[self.grid.index(fine.place(at) / 2)] = temperature;
        }
    }
}

/// Buoyancy by temperature, from -1 to 1. It passes quickly through 0, so that wax seldom hovers.
#[inline(always)]
pub fn buoyancy(temperature: f32) -> f32 {
    let warmth = clamp((temperature - NEUTRAL) * BUOYANCY_STEEPNESS, -1.0, 1.0);
    warmth * (2.0 - warmth.abs())
}

#[multiversion::multiversion(targets("x86_64+avx2", "aarch64+neon"))]
fn step(
    pool: &mut Pool,
    surface: &LevelSet,
    flow: &Flow,
    fields: &mut PoolFields,
    force: &mut [Vec<f32>; 3],
    lift: Vec3,
) {
    let grid = pool.grid;
    find_wax(surface, grid, &mut fields.wax);
    fields.old_temperature.copy_from_slice(&pool.temperature);
    for at in grid.inner_blocks() {
        let wax = lanes(&fields.wax, at);
        let temperature = lanes(&fields.old_temperature, at);
        if wax != [0.0; LANES] {
            *lanes_mut(&mut pool.temperature, at) =
                carry_heat(fields, flow, grid, at, &wax, &temperature);
            add_buoyancy(force, at, lift, &wax, &temperature);
        }
    }
}

/// Fills `wax` with the share of each cell of the coarse `grid` that is inside `surface`.
#[inline(always)]
fn find_wax(surface: &LevelSet, grid: Grid, wax: &mut [f32]) {
    let fine = grid.fine();
    wax.fill(0.0);
    for block in &surface.0 {
        let shares = block.distance.map(|distance| share(distance) / FINE_CELLS);
        add_to_coarse(wax, grid.index(fine.place(block.at) / 2), &shares);
    }
}

/// The new temperatures of the block at `at`, by ∂T/∂t + u·∇T = k∇²T with upwind differences.
///
/// Each is a mean of the old one and of those that flow in, so it cannot overshoot. The weights go
/// with the square of each cell's wax, so the liquid's cells, whose temperatures mean nothing, have
/// no say.
#[inline(always)]
fn carry_heat(
    fields: &PoolFields,
    flow: &Flow,
    grid: Grid,
    at: usize,
    own_wax: &Lanes,
    own: &Lanes,
) -> Lanes {
    let mut weight = own_wax.map(|wax| wax * wax + TINY_WEIGHT);
    let mut gained = [0.0; LANES];
    for (velocity, stride) in flow.velocity.iter().zip(grid.strides()) {
        // `inwards` also halves the speed, from fine cells a step to coarse ones.
        for (other, face, inwards) in [(at - stride, at, 0.5), (at + stride, at + stride, -0.5)] {
            let speed = lanes(velocity, face);
            let wax = lanes(&fields.wax, other);
            let temperature = lanes(&fields.old_temperature, other);
            for i in 0..LANES {
                let inflow = (max(inwards * speed[i], 0.0) + CONDUCTION) * wax[i] * wax[i];
                weight[i] += inflow;
                gained[i] += inflow * (temperature[i] - own[i]);
            }
        }
    }
    from_fn(|i| own[i] + gained[i] / weight[i])
}

/// f += lift × wax × buoyancy(T): Boussinesq's approximation, in which heat changes only the weight.
#[inline(always)]
fn add_buoyancy(
    force: &mut [Vec<f32>; 3],
    at: usize,
    lift: Vec3,
    wax: &Lanes,
    temperature: &Lanes,
) {
    for (axis, force) in force.iter_mut().enumerate() {
        let force = lanes_mut(force, at);
        *force =
            from_fn(|i| force[i] + FINE_CELLS * lift[axis] * wax[i] * buoyancy(temperature[i]));
    }
}
