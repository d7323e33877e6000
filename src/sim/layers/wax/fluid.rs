//! The two-phase liquid: its fields, and one step as a list of stages. docs/wax.md has the model.
//!
//! Lengths are in the simulation's units, in which the picture's shorter side, or the height of the
//! vessel's glass, is 2. Times are in seconds, and temperatures run from 0 to 1.

use super::{
    bulb::Bulb,
    edges::Edges,
    flow::Flow,
    forces::Forces,
    grid::Grid,
    heat,
    ledger::Ledger,
    phase::{self, WIDTH_CELLS},
    pieces::Pieces,
    settings::WaxSettings,
    transport::{Carrier, Transport},
};
use glam::Vec2;

/// The surface tension σ, when `wax.tension` is 1.
const TENSION: f32 = 0.00115;
/// Scales σ in the narrow vessel, where the usual tension would gather all the wax into one blob.
const VESSEL_TENSION_FACTOR: f32 = 0.6;
/// The viscosity μ, when `wax.viscosity` is 1.
const VISCOSITY: f32 = 0.002;
/// The drag α from the glass in front and behind, when `wax.viscosity` is 1.
const DRAG: f32 = 2.0;
/// The speed γ at which the edge restores its profile. It also bounds the flow that the edge can
/// follow.
const SHARPENING: f32 = 0.12;
/// The most that `γ ε Δt / h²` may be in a substep. Explicit diffusion is unstable past 1/4.
const MAX_DIFFUSION_NUMBER: f32 = 0.22;
/// The most that `σ Δt / (μ h)` may be in a substep, so that tension does not overshoot.
const MAX_CAPILLARY_STEP: f32 = 1.9;
/// The furthest that one pass of transport carries wax, in cells: its Courant number.
const MAX_CELLS_PER_PASS: f32 = 0.55;
/// Flow that is faster than this many passes can carry is slowed down instead.
const MAX_PASSES: f32 = 5.0;
/// The flow fades out over this distance from the vessel's glass.
const GLASS_FADE: f32 = 0.1;

/// A stirring spoon.
#[derive(Clone, Copy, Debug)]
pub struct Spoon {
    pub position: Vec2,
    pub velocity: Vec2,
}

/// What acts on the fluid from outside during a step.
#[derive(Clone, Copy)]
pub struct Drive<'a> {
    /// The bulb's power, as a multiple of the usual.
    pub heat: f32,
    /// As a multiple of normal gravity.
    pub gravity: Vec2,
    pub spoons: &'a [Spoon],
}

/// Wax and liquid on a grid.
#[derive(Clone, Debug)]
pub struct Fluid {
    pub grid: Grid,
    /// The share φ of each cell that is wax.
    pub share: Vec<f32>,
    /// The temperature of each cell's wax.
    pub temperature: Vec<f32>,
    /// The sum of `share` that the lamp holds to.
    pub amount: f64,
    /// How much wax the steps so far have had to make up or take away, in cells.
    pub corrected_cells: f64,
    /// The number of steps so far.
    pub steps: u64,
    pub bulb: Bulb,
    pub pieces: Pieces,
    pub forces: Forces,
    /// 1 in the liquid, 0 in walls and ghosts.
    pub open: Vec<f32>,
    tension: f32,
    viscosity: f32,
    edges: Edges,
    ledger: Ledger,
    flow: Flow,
    transport: Transport,
    /// The stream function ψ, at each cell's upper right corner.
    stream: Vec<f32>,
    /// Fades the stream function to 0 at the vessel's glass, so that nothing flows through it.
    stream_mask: Vec<f32>,
    /// How strongly the bulb's hot spots heat each column.
    floor_heating: Vec<f32>,
}

impl Fluid {
    /// A lamp with no wax in it.
    pub fn new(grid: Grid, settings: &WaxSettings, mut bulb: Bulb) -> Self {
        let viscosity = VISCOSITY * settings.viscosity as f32;
        let drag = DRAG * settings.viscosity as f32;
        let tension_factor = if grid.in_vessel { VESSEL_TENSION_FACTOR } else { 1.0 };
        let mut open = grid.field(0.0);
        let mut stream_mask = grid.field(0.0);
        for at in grid.cells() {
            open[at] = f32::from(grid.clearance(grid.centre(at)) > 0.0);
            let corner_clearance = grid.clearance(grid.corner(at));
            let inside = ((corner_clearance - grid.cell) / GLASS_FADE).clamp(0.0, 1.0);
            stream_mask[at] = if grid.in_vessel { inside * (2.0 - inside) } else { 1.0 };
        }
        bulb.fit(grid.size().x);
        Self {
            share: grid.field(phase::TRACE),
            temperature: grid.field(0.0),
            amount: 0.0,
            corrected_cells: 0.0,
            steps: 0,
            bulb,
            pieces: Pieces::new(&grid),
            forces: Forces::new(&grid),
            open,
            tension: TENSION * settings.tension as f32 * tension_factor,
            viscosity,
            edges: Edges::new(&grid),
            ledger: Ledger::new(&grid),
            flow: Flow::new(&grid, drag, viscosity),
            transport: Transport::new(&grid),
            stream: grid.field(0.0),
            stream_mask,
            floor_heating: vec![0.0; grid.columns],
            grid,
        }
    }

    /// Runs for `seconds`, and returns how many passes of transport that took. Allocates nothing.
    pub fn step(&mut self, seconds: f32, drive: Drive<'_>) -> u32 {
        let substeps = self.stable_substeps(seconds);
        let mut passes = 0;
        for _ in 0..substeps as u32 {
            passes += self.substep(seconds / substeps, drive);
        }
        self.exchange_heat(seconds, drive.heat);
        self.tidy(seconds);
        self.steps += 1;
        passes
    }

    /// Takes the wax that is there now as the amount to hold to.
    pub fn keep_amount(&mut self) {
        self.amount = phase::sum(&self.share);
    }

    /// The fewest substeps that keep both the edge's diffusion and its tension stable.
    fn stable_substeps(&self, seconds: f32) -> f32 {
        let cell = self.grid.cell;
        let diffusion_rate = SHARPENING * WIDTH_CELLS / cell / MAX_DIFFUSION_NUMBER;
        let capillary_rate = self.tension / self.viscosity / cell / MAX_CAPILLARY_STEP;
        (seconds * diffusion_rate.max(capillary_rate)).ceil()
    }

    /// Solves the flow once and carries the wax along it. Returns the passes that this took.
    fn substep(&mut self, seconds: f32, drive: Drive<'_>) -> u32 {
        // 1. Edges: n = ∇ℓ / |∇ℓ| and κ = -∇·n, where the level ℓ is the logit of φ.
        self.edges.find_normals(&self.share);
        self.edges.find_curvature();

        // 2. Forces: f = tension + buoyancy + repulsion.
        self.forces.find(
            &self.share,
            &self.temperature,
            &self.edges.curvature,
            &self.open,
            self.tension,
            drive.gravity,
        );

        // 3. Flow: -∇²(α - μ∇²)ψ = curl f.
        self.flow.solve(self.forces.find_curl(), &mut self.stream);
        for spoon in drive.spoons {
            self.stir(spoon);
        }
        self.fade_flow_at_glass();
        let passes = self.limit_flow(seconds);

        // 4. Transport: ∂φ/∂t + ∇·(uφ) = ∇·(γφ(1-φ)(ε∇ℓ - n)), and heat rides along.
        self.carry(seconds, passes);
        passes
    }

    /// Adds a pair of eddies that carry the spoon's surroundings along with it. A uniform flow v
    /// has `ψ = v × r`, and this is that ψ, faded out with distance and near the walls.
    fn stir(&mut self, spoon: &Spoon) {
        /// The radius of the eddies.
        const REACH: f32 = 0.4;
        /// The eddies' speed over the spoon's. Only faster eddies hold a pocket of liquid that
        /// travels with it.
        const GRIP: f32 = 1.7;
        /// The eddies fade out over this distance from a wall.
        const WALL_FADE: f32 = 0.15;
        /// Nodes this near a wall count as on it, whatever the rounding.
        const ON_WALL: f32 = 1e-4;

        let size = self.grid.size();
        for at in self.grid.near(spoon.position, REACH) {
            let node = self.grid.corner(at);
            let offset = node - spoon.position;
            let falloff = (1.0 - offset.length_squared() / (REACH * REACH)).max(0.0).powi(3);
            let to_wall = node.min(size - node).min_element();
            let off_walls = ((to_wall - ON_WALL) / WALL_FADE).clamp(0.0, 1.0);
            self.stream[at] += GRIP * spoon.velocity.perp_dot(offset) * falloff * off_walls;
        }
    }

    /// Keeps the flow inside the vessel. This is a cheat: ψ is solved for a rectangle.
    fn fade_flow_at_glass(&mut self) {
        for (stream, mask) in self.stream.iter_mut().zip(&self.stream_mask) {
            *stream *= mask;
        }
    }

    /// Keeps the flow within what transport can carry, and returns the number of passes that it
    /// needs. Scaling the stream function keeps the flow incompressible.
    fn limit_flow(&mut self, seconds: f32) -> u32 {
        let cells_travelled = self.steepest_stream_step() * seconds / self.grid.cell.powi(2);
        let passes = cells_travelled / MAX_CELLS_PER_PASS;
        if passes > MAX_PASSES {
            for stream in &mut self.stream {
                *stream *= MAX_PASSES / passes;
            }
        }
        passes.ceil().clamp(1.0, MAX_PASSES) as u32
    }

    /// The greatest `(|u| + |v|) h` anywhere, from the differences of ψ between neighbours.
    fn steepest_stream_step(&self) -> f32 {
        let stream = &self.stream;
        let neighbours = stream.iter().zip(&stream[1..]).zip(&stream[self.grid.stride()..]);
        // Positive floats order as their bits do, and an integer maximum vectorises.
        let steepest_bits = neighbours
            .map(|((here, right), up)| ((right - here).abs() + (up - here).abs()).to_bits() as i32)
            .max();
        f32::from_bits(steepest_bits.unwrap_or(0) as u32)
    }

    /// Moves the wax and its heat on by `seconds`, in `passes` along the same flow.
    fn carry(&mut self, seconds: f32, passes: u32) {
        for pass in 0..passes {
            if pass > 0 {
                self.edges.find_normals(&self.share);
            }
            let carrier = Carrier {
                edges: &self.edges,
                stream: &self.stream,
                open: &self.open,
                seconds: seconds / passes as f32,
                // Each pass sharpens for the whole substep, so the edge keeps up with fast flow.
                sharpening: SHARPENING * seconds,
            };
            self.transport.carry(&mut self.share, &mut self.temperature, &carrier);
        }
    }

    /// Warms and cools the wax, under a bulb of the given `power`.
    fn exchange_heat(&mut self, seconds: f32, power: f32) {
        self.bulb.shine(seconds, self.grid.size().x, &mut self.floor_heating);
        let thermostat = heat::thermostat(&self.grid, &self.share, &self.temperature, self.amount);
        let heater = heat::Heater { power, thermostat, spots: &self.floor_heating };
        heat::exchange(&self.grid, &mut self.temperature, &heater, seconds);
    }

    /// Applies the cheats that serve the look, and then gives back the wax that they made or lost.
    fn tidy(&mut self, seconds: f32) {
        self.ledger.open(&self.share);
        self.heal_films(seconds);
        self.pieces.tidy(&self.grid, &mut self.share, seconds);
        let repaid = self.ledger.settle(&self.grid, &mut self.share);
        let missing = phase::restore_amount(&mut self.share, self.amount);
        self.corrected_cells = self.corrected_cells + repaid + missing.abs();
    }

    /// Drains the last of the film between two bodies that have met, which the edge's sharpening
    /// would otherwise keep as a scar. A film is a valley of the level: its curvature is extreme.
    fn heal_films(&mut self, seconds: f32) {
        /// An edge that is more concave than this, per cell, is a film.
        const FILM_CURVATURE: f32 = 0.35;
        /// Scales the curvature past that, so that the deepest valley counts as 1.
        const VALLEY_GAIN: f32 = 4.0;
        /// How fast a film drains, per second.
        const DRAIN_RATE: f32 = 12.0;

        let cell = self.grid.cell;
        let drained = (DRAIN_RATE * seconds).min(1.0);
        for (share, curvature) in self.share.iter_mut().zip(&self.edges.curvature) {
            let valley = (-curvature * cell - FILM_CURVATURE).max(0.0) * VALLEY_GAIN;
            *share += drained * valley * (*share - 0.5).max(0.0) * (1.0 - *share);
        }
    }
}
