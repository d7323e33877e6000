//! The two-phase liquid: its fields, and one step as a list of stages. docs/wax.md has the model.

use super::{
    bulb::Bulb,
    flow::Flow,
    grid::{Grid, from},
    ledger::Ledger,
    phase::{self, WIDTH_CELLS},
    pieces::Pieces,
    settings::WaxSettings,
    transport::Transport,
};
use glam::Vec2;

const TENSION: f32 = 0.00115;
const VISCOSITY: f32 = 0.002;
/// From the glass in front and behind.
const DRAG: f32 = 2.0;
/// Buoyancy per unit of temperature above that at which wax neither rises nor sinks.
const LIFT: f32 = 1.5;
const NEUTRAL: f32 = 0.5;
/// How fast the edge restores its profile; it also bounds the flow that the edge can follow.
const SHARPENING: f32 = 0.12;
/// The fastest flow that one substep carries, in cells.
const MAX_CELLS_PER_SUBSTEP: f32 = 0.55;
/// Faster flow than this many extra substeps can carry is slowed down instead.
const MAX_HASTE: f32 = 5.0;

/// A stirring spoon.
#[derive(Clone, Copy, Debug)]
pub struct Spoon {
    pub position: Vec2,
    pub velocity: Vec2,
}

/// What acts on the tank from outside during a step.
#[derive(Clone, Copy)]
pub struct Drive<'a> {
    pub heat: f32,
    pub gravity: Vec2,
    pub spoons: &'a [Spoon],
}

/// Wax and liquid on a grid.
#[derive(Clone, Debug)]
pub struct Tank {
    pub grid: Grid,
    /// The share of each cell that is wax.
    pub share: Vec<f32>,
    pub temperature: Vec<f32>,
    /// The sum of `share` that the tank holds to.
    pub amount: f64,
    /// How much wax the steps so far have had to make up or take away, in cells, and their number.
    pub corrected: (f64, u64),
    pub bulb: Bulb,
    pub pieces: Pieces,
    /// 1 in the liquid, 0 in walls and ghosts.
    pub open: Vec<f32>,
    tension: f32,
    viscosity: f32,
    ledger: Ledger,
    flow: Flow,
    transport: Transport,
    /// The logit of `share`: a signed distance near the edge, positive in wax.
    level: Vec<f32>,
    normal: [Vec<f32>; 2],
    curvature: Vec<f32>,
    /// On each cell's right and upper face.
    force: [Vec<f32>; 2],
    curl: Vec<f32>,
    stream: Vec<f32>,
    /// Fades the stream function to 0 at the vessel's glass, so that nothing flows through it.
    stream_mask: Vec<f32>,
    /// The extra weight that the coil gives wax near the floor, which keeps a pool there.
    coil: Vec<f32>,
    /// A potential that keeps a film of liquid between wax and the sides and top.
    repulsion: Vec<f32>,
    /// Each cell that an obstacle has added to that, with what it was before.
    obstructed: Vec<(usize, f32)>,
    floor_heating: Vec<f32>,
}

impl Tank {
    /// A tank with no wax in it.
    pub fn new(grid: Grid, settings: &WaxSettings, mut bulb: Bulb) -> Self {
        let viscosity = VISCOSITY * settings.viscosity as f32;
        let zeros = || grid.field(0.0);
        let (mut open, mut stream_mask, mut coil, mut repulsion) =
            (zeros(), zeros(), zeros(), zeros());
        for at in grid.cells() {
            let point = grid.centre(at);
            open[at] = f32::from(grid.clearance(point) > 0.0);
            let inside =
                ((grid.clearance(point + grid.cell / 2.0) - grid.cell) / 0.1).clamp(0.0, 1.0);
            stream_mask[at] = if grid.in_vessel { inside * (2.0 - inside) } else { 1.0 };
            coil[at] = 0.9 * (-(point.y / 0.11).powi(2)).exp();
            let gaps = [grid.clearance(point).max(0.0), grid.size().y - point.y];
            repulsion[at] = gaps.iter().map(|gap| 0.09 * (-gap / 0.022).exp()).sum();
        }
        bulb.fit(grid.size().x);
        Self {
            share: grid.field(phase::TRACE),
            temperature: zeros(),
            amount: 0.0,
            corrected: (0.0, 0),
            obstructed: Vec::new(),
            bulb,
            pieces: Pieces::new(&grid),
            open,
            // In the narrow vessel the usual tension would gather all the wax into one blob.
            tension: TENSION * settings.tension as f32 * if grid.in_vessel { 0.6 } else { 1.0 },
            viscosity,
            flow: Flow::new(&grid, DRAG * settings.viscosity as f32, viscosity),
            ledger: Ledger::new(&grid),
            transport: Transport::new(&grid),
            level: zeros(),
            normal: [zeros(), zeros()],
            curvature: zeros(),
            force: [zeros(), zeros()],
            curl: zeros(),
            stream: zeros(),
            stream_mask,
            coil,
            repulsion,
            floor_heating: vec![0.0; grid.columns],
            grid,
        }
    }

    /// Repels wax from an obstacle, in place of any earlier one: its centre, its longer side and its
    /// signed distance, all in the world.
    pub fn avoid(&mut self, obstacle: Option<(Vec2, f32, impl Fn(Vec2) -> f32)>) {
        // The film that it keeps round itself, and a push that is well above the wax's buoyancy.
        const FILM: f32 = 0.11;
        const PUSH: f32 = 2.0;
        self.obstructed.drain(..).for_each(|(at, before)| self.repulsion[at] = before);
        let Some((centre, side, distance)) = obstacle else { return };
        let (grid, scale) = (self.grid, self.grid.scale().min_element() as f32);
        for at in grid.near(grid.to_own(centre.as_dvec2()), (0.6 * side + FILM) / scale) {
            let depth = FILM - distance(grid.to_world(grid.centre(at)).as_vec2());
            if depth > 0.0 {
                self.obstructed.push((at, self.repulsion[at]));
                self.repulsion[at] += PUSH * depth * depth / (depth + 0.5 * FILM);
            }
        }
    }

    /// Runs for `seconds`, and returns how many substeps that took. Allocates nothing.
    pub fn step(&mut self, seconds: f32, drive: Drive<'_>) -> u32 {
        let cell = self.grid.cell;
        let diffusion_rate = SHARPENING * WIDTH_CELLS / cell / 0.22;
        let capillary_rate = self.tension / self.viscosity / cell / 1.9;
        let count = (seconds * diffusion_rate.max(capillary_rate)).ceil();
        let substeps = (0..count as u32).map(|_| self.substep(seconds / count, drive)).sum();
        self.exchange_heat(seconds, drive.heat);
        self.ledger.open(&self.share);
        self.heal_films(seconds);
        self.pieces.tidy(&self.grid, &mut self.share, seconds);
        let repaid = self.ledger.settle(&self.grid, &mut self.share);
        let missing = phase::restore_amount(&mut self.share, self.amount);
        self.corrected = (self.corrected.0 + repaid + missing.abs(), self.corrected.1 + 1);
        substeps
    }

    /// One solve of the flow, and as many passes of transport as its speed needs.
    fn substep(&mut self, seconds: f32, drive: Drive<'_>) -> u32 {
        self.find_edges();
        self.find_forces(drive.gravity);
        self.flow.solve(&self.curl, &mut self.stream);
        drive.spoons.iter().for_each(|spoon| self.stir(spoon));
        let haste = self.limit_flow(seconds);
        for pass in 0..haste {
            if pass > 0 {
                self.find_edges();
            }
            let Self { share, temperature, level, normal, stream, open, .. } = self;
            let rates = [seconds / haste as f32, SHARPENING * seconds];
            self.transport.carry(
                share,
                temperature,
                [level, &normal[0], &normal[1], stream, open],
                rates,
            );
        }
        haste
    }

    /// The level and its unit normal, which points into the wax.
    fn find_edges(&mut self) {
        let stride = self.grid.stride();
        self.level
            .iter_mut()
            .zip(&self.share)
            .for_each(|(level, share)| *level = phase::logit(*share));
        // The floor is neutral, so wax meets it squarely; other ghosts stay empty and repel.
        self.level.copy_within(stride..2 * stride, 0);
        let count = self.level.len() - 2 * stride;
        let [left, right, below, above] =
            [stride - 1, stride + 1, 0, 2 * stride].map(|start| &self.level[start..][..count]);
        let [normal_x, normal_y] =
            self.normal.each_mut().map(|field| &mut field[stride..][..count]);
        for i in 0..count {
            let (x, y) = (right[i] - left[i], above[i] - below[i]);
            let scale = 1.0 / (x * x + y * y + 0.02).sqrt();
            (normal_x[i], normal_y[i]) = (x * scale, y * scale);
        }
    }

    /// Tension, buoyancy and repulsion on the faces, and their curl on the nodes.
    fn find_forces(&mut self, gravity: Vec2) {
        let (stride, per_cell) = (self.grid.stride(), self.grid.cell.recip());
        let count = self.share.len() - 2 * stride;
        let from = |field, offset: isize| from(field, stride.wrapping_add_signed(offset), count);
        let up = stride as isize;

        let [left, right] = [-1, 1].map(|offset| from(&self.normal[0], offset));
        let [below, above] = [-up, up].map(|offset| from(&self.normal[1], offset));
        let curvature = &mut self.curvature[stride..][..count];
        for i in 0..count {
            curvature[i] =
                (0.5 * (left[i] - right[i] + below[i] - above[i])).clamp(-0.6, 0.6) * per_cell;
        }

        for (axis, next) in [1, up].into_iter().enumerate() {
            let fields = [
                &self.share,
                &self.curvature,
                &self.temperature,
                &self.coil,
                &self.repulsion,
                &self.open,
            ];
            let [share, curvature, temperature, coil, repulsion, open] =
                fields.map(|field| (from(field, 0), from(field, next)));
            let (tension, lift) = (0.5 * self.tension * per_cell, -0.5 * LIFT * gravity[axis]);
            let force = &mut self.force[axis][stride..][..count];
            for (i, force) in force.iter_mut().enumerate() {
                let (here, there) = (share.0[i], share.1[i]);
                let buoyancy = here * (temperature.0[i] - NEUTRAL - coil.0[i])
                    + there * (temperature.1[i] - NEUTRAL - coil.1[i]);
                let pull = tension * (curvature.0[i] + curvature.1[i]) * (there - here);
                let push = 0.5 * per_cell * (here + there) * (repulsion.0[i] - repulsion.1[i]);
                *force = (lift * buoyancy + pull + push) * open.0[i] * open.1[i];
            }
        }

        let [x, x_above] = [0, up].map(|offset| from(&self.force[0], offset));
        let [y, y_right] = [0, 1].map(|offset| from(&self.force[1], offset));
        let curl = &mut self.curl[stride..][..count];
        for i in 0..count {
            curl[i] = (y_right[i] - y[i] - x_above[i] + x[i]) * per_cell;
        }
    }

    /// Adds a pair of eddies that carry the spoon's surroundings along with it.
    fn stir(&mut self, spoon: &Spoon) {
        const REACH: f32 = 0.4;
        // Only eddies faster than the spoon hold a pocket of liquid that travels with it.
        const GRIP: f32 = 1.7;
        let size = self.grid.size();
        for at in self.grid.near(spoon.position, REACH) {
            let node = self.grid.centre(at) + self.grid.cell / 2.0;
            let offset = node - spoon.position;
            let falloff = (1.0 - offset.length_squared() / (REACH * REACH)).max(0.0).powi(3);
            let off_walls = ((node.min(size - node).min_element() - 1e-4) / 0.15).clamp(0.0, 1.0);
            self.stream[at] += GRIP * spoon.velocity.perp_dot(offset) * falloff * off_walls;
        }
    }

    /// Keeps the flow inside the glass and within what transport can carry; returns the number
    /// of passes that it needs. Scaling the stream function keeps the flow incompressible.
    fn limit_flow(&mut self, seconds: f32) -> u32 {
        self.stream.iter_mut().zip(&self.stream_mask).for_each(|(value, mask)| *value *= mask);
        let (stream, stride) = (&self.stream, self.grid.stride());
        let steps = stream.iter().zip(&stream[1..]).zip(&stream[stride..]);
        // Positive floats order as their bits do, and an integer maximum vectorises.
        let steepest = steps
            .map(|((here, right), up)| ((right - here).abs() + (up - here).abs()).to_bits() as i32)
            .max();
        let cells = f32::from_bits(steepest.unwrap_or(0) as u32) * seconds / self.grid.cell.powi(2);
        let haste = cells / MAX_CELLS_PER_SUBSTEP;
        if haste > MAX_HASTE {
            self.stream.iter_mut().for_each(|value| *value *= MAX_HASTE / haste);
        }
        haste.ceil().clamp(1.0, MAX_HASTE) as u32
    }

    /// Drains the last of the film between two bodies that have met, which the edge's sharpening
    /// would otherwise keep as a scar. A film is a valley of the level: its curvature is extreme.
    fn heal_films(&mut self, seconds: f32) {
        let cell = self.grid.cell;
        for (share, curvature) in self.share.iter_mut().zip(&self.curvature) {
            let valley = (-curvature * cell - 0.35).max(0.0) * 4.0;
            *share += (12.0 * seconds).min(1.0) * valley * (*share - 0.5).max(0.0) * (1.0 - *share);
        }
    }

    /// Wax warms at the hot spots, cools at the top, and slowly takes the liquid's temperature.
    fn exchange_heat(&mut self, seconds: f32, heat: f32) {
        let size = self.grid.size();
        self.bulb.shine(seconds, size.x, &mut self.floor_heating);
        let liquid = (0.33 * heat.powf(0.9)).min(1.0);
        let ceiling = (0.45 * (heat - 1.2)).max(0.0);
        // In a taller lamp wax must start hotter, and stay warm for a longer climb.
        let tallness = (size.y / 2.0).clamp(0.5, 2.5);
        let mixing = seconds * 0.015 / (tallness * tallness);
        // The bulb eases off while much warm wax is aloft, so that the pool is never spent at once.
        let aloft = self.grid.index(0, ((0.25 / self.grid.cell) as usize).min(self.grid.rows))..;
        let warm = self.share[aloft.clone()]
            .iter()
            .zip(&self.temperature[aloft])
            .filter(|(share, now)| (**share > 0.5) & (**now > 0.58));
        let thermostat = (1.7 - 4.5 * warm.count() as f32 / (self.amount as f32 + 1.0)).max(0.3);
        // Not in a tall lamp, where warm wax is aloft for so long that the bulb would starve it.
        let thermostat = if tallness > 1.4 { 1.0 } else { thermostat };
        for row in 0..self.grid.rows {
            let height = (row as f32 + 0.5) * self.grid.cell;
            let heating =
                seconds * heat * 1.45 * tallness * thermostat * (-height / 0.1).max(-20.0).exp();
            let cooling = seconds * 0.3 * ((height - size.y) / 0.12).max(-20.0).exp();
            let line = &mut self.temperature[self.grid.index(0, row)..];
            for (now, spot) in line.iter_mut().zip(&self.floor_heating) {
                *now += (heating * spot).min(1.0) * (1.0 - *now)
                    + cooling * (ceiling - *now)
                    + mixing * (liquid - *now);
            }
        }
    }

    /// Takes the wax that is there now as the amount to hold to.
    pub fn keep_amount(&mut self) {
        self.amount = phase::sum(&self.share);
    }
}
