//! Putting wax into a lamp and taking it out.

use super::{
    bulb::Bulb,
    fluid::{Drive, Fluid},
    grid::Grid,
    phase::{self, TRACE, WIDTH_CELLS},
    settings::WaxSettings,
};
use crate::{
    sim::{Random, dimmer::Start},
    task::pause,
};
use glam::{DVec2, Vec2};
use rand::RngExt;
use std::ops::Range;

/// Wax past this share of the lamp is refused.
pub const MAX_FILL: f64 = 0.45;
/// A warm lamp has run this long, on a coarse grid and in long steps so that it opens at once.
const WARM_UP_SECONDS: f32 = 100.0;
const WARM_UP_RESOLUTION: u32 = 72;
const WARM_UP_STEP: f32 = 1.0 / 15.0;
/// A very long lamp has more cells than this. It gets less time, so that it opens as fast.
const WARM_UP_CELLS: f32 = 10_000.0;
/// The budget for settling on the true grid, in cells times steps, and in steps.
const SETTLING_CELL_STEPS: usize = 3_000_000;
const MAX_SETTLING_STEPS: usize = 100;
/// The pool's first temperature in a cold lamp and in a warm one.
const COLD_POOL_TEMPERATURE: f32 = 0.05;
const WARM_POOL_TEMPERATURE: f32 = 0.45;
/// The fraction of a warm lamp's wax that starts as drops.
const SCATTERED_FRACTION: f64 = 0.5;

/// A right click on the pool takes out this much of it.
const SCOOP_RADIUS: f32 = 0.25;
/// A right click hits wax that is within this distance.
const HIT_MARGIN: f32 = 0.03;

impl Fluid {
    /// A lamp as a scene opens with it.
    pub async fn open(half_extent: DVec2, settings: &WaxSettings, mut random: Random) -> Self {
        let grid = |resolution| Grid::new(half_extent, resolution, settings.vessel);
        let bulb = Bulb::new(Random::new(random.random(), 0));
        if settings.start == Start::Cold || settings.heat == 0.0 {
            let mut fluid = Self::new(grid(settings.resolution), settings, bulb);
            fluid.pour_pool(settings.fill, COLD_POOL_TEMPERATURE);
            return fluid;
        }
        // The usual liquid, under the usual gravity: other settings could take far longer.
        let mut fluid = Self::new(grid(WARM_UP_RESOLUTION), &WaxSettings::default(), bulb);
        fluid.scatter_drops(settings.fill * SCATTERED_FRACTION, &mut random);
        fluid.pour_pool(settings.fill, WARM_POOL_TEMPERATURE);
        let drive = Drive { heat: settings.heat as f32, gravity: Vec2::NEG_Y, spoons: &[] };
        let seconds = WARM_UP_SECONDS * (WARM_UP_CELLS / fluid.share.len() as f32).min(1.0);
        for _ in 0..(seconds / WARM_UP_STEP) as u32 {
            pause().await;
            fluid.step(WARM_UP_STEP, drive);
        }
        // A moment on the true grid smooths what the coarse one left rough.
        let mut fluid = fluid.moved_to(grid(settings.resolution), settings);
        for _ in 0..(SETTLING_CELL_STEPS / fluid.share.len()).min(MAX_SETTLING_STEPS) {
            pause().await;
            fluid.step(WARM_UP_STEP / 2.0, drive);
        }
        fluid
    }

    /// The share of the lamp that is wax.
    pub fn fill(&self) -> f64 {
        self.amount / phase::sum(&self.open)
    }

    /// Drops at all stages of the cycle, so that no two start in step.
    fn scatter_drops(&mut self, fill: f64, random: &mut Random) {
        const TRIES: u32 = 400;
        /// As fractions of the lamp's height.
        const HEIGHTS: Range<f32> = 0.2..0.95;
        const RADII: Range<f32> = 0.08..0.17;
        const TEMPERATURES: Range<f32> = 0.2..0.9;
        /// The least gap between two drops.
        const GAP: f32 = 0.03;

        for _ in 0..TRIES {
            let centre =
                Vec2::new(random.random(), random.random_range(HEIGHTS)) * self.grid.size();
            let radius = random.random_range(RADII);
            let is_free = self.grid.near(centre, radius + GAP).all(|at| self.share[at] < 0.5);
            if is_free && self.grid.clearance(centre) > radius && self.fill() < fill {
                self.pour_drop(centre, radius, random.random_range(TEMPERATURES));
            }
        }
    }

    /// Raises a pool on the floor until the lamp holds `fill`.
    fn pour_pool(&mut self, fill: f64, temperature: f32) {
        let wanted = fill * phase::sum(&self.open);
        let mut depth = 0.0;
        let mut missing = wanted - self.amount;
        for row in self.open.chunks(self.grid.stride()) {
            let width = phase::sum(row).max(0.0);
            if width > 0.0 && missing > 0.0 {
                depth += (missing / width).min(1.0) as f32 * self.grid.cell;
                missing -= width;
            }
        }
        if depth > 0.0 {
            self.pour(self.grid.cells(), temperature, |point| depth - point.y);
        }
        self.hold(wanted);
    }

    /// Moves the edges until the lamp holds `amount`, and keeps to that from now on.
    fn hold(&mut self, amount: f64) {
        /// Each correction is bounded and only right to first order, so it takes several.
        const CORRECTIONS: u32 = 8;
        self.amount = amount;
        for _ in 0..CORRECTIONS {
            phase::restore_amount(&mut self.share, amount);
        }
    }

    /// Adds a disc of wax, unless the lamp is full.
    pub fn pour_drop(&mut self, centre: Vec2, radius: f32, temperature: f32) {
        /// Further out than this many cells, the drop's soft edge is next to nothing.
        const SOFT_EDGE_CELLS: f32 = 8.0;
        if self.fill() < MAX_FILL {
            let cells = self.grid.near(centre, radius + SOFT_EDGE_CELLS * self.grid.cell);
            self.pour(cells, temperature, |point| radius - point.distance(centre));
        }
    }

    /// Adds the wax whose distance inwards is `depth`.
    pub fn pour(
        &mut self,
        cells: impl Iterator<Item = usize>,
        temperature: f32,
        depth: impl Fn(Vec2) -> f32,
    ) {
        for at in cells {
            let share =
                phase::share_at(depth(self.grid.centre(at)) / self.grid.cell) * self.open[at];
            if share > self.share[at] {
                self.temperature[at] +=
                    (temperature - self.temperature[at]) * (1.0 - self.share[at] / share);
                self.share[at] = share;
            }
        }
        self.keep_amount();
    }

    /// Removes the piece of wax at `point`; of the pool, only a scoop. Says whether there was one.
    pub fn remove_at(&mut self, point: Vec2) -> bool {
        let grid = self.grid;
        let Some(hit) = grid.near(point, HIT_MARGIN).find(|at| self.share[*at] > 0.5) else {
            return false;
        };
        let mut piece = Vec::new();
        self.pieces.each(&grid, &self.share, |_, cells| {
            if cells.contains(&hit) {
                piece = cells.to_vec();
            }
        });
        let is_pool = piece.iter().any(|at| *at < grid.index(0, 1));
        if is_pool {
            self.scoop(piece, point);
        } else {
            self.erase(&piece);
        }
        self.keep_amount();
        true
    }

    /// Cuts a disc at `point` out of the `pool`'s cells. The cut must have an edge's usual profile:
    /// a sharp one would ring, and fill the pool with a chequerboard.
    fn scoop(&mut self, mut pool: Vec<usize>, point: Vec2) {
        let grid = self.grid;
        let rim = grid.near(point, SCOOP_RADIUS).filter(|at| self.share[*at] <= 0.5);
        pool.extend(rim);
        for at in pool {
            let outside = (grid.centre(at).distance(point) - SCOOP_RADIUS) / grid.cell;
            self.share[at] = self.share[at].min(phase::share_at(outside));
        }
    }

    /// Empties the cells of a `piece`. Its soft edge goes too, but no other piece's wax.
    fn erase(&mut self, piece: &[usize]) {
        const ERASED_EDGE_CELLS: f32 = 3.0;
        let grid = self.grid;
        for &member in piece {
            self.share[member] = TRACE;
        }
        for &member in piece {
            for at in grid.near(grid.centre(member), ERASED_EDGE_CELLS * grid.cell) {
                if self.share[at] <= 0.5 {
                    self.share[at] = TRACE;
                }
            }
        }
    }

    /// This wax on another grid, stretched to it and filling the same share of it.
    pub fn moved_to(&self, grid: Grid, settings: &WaxSettings) -> Self {
        let mut fluid = Self::new(grid, settings, self.bulb.clone());
        let stretch = self.grid.size() / grid.size();
        let cells_per_level =
            WIDTH_CELLS * self.grid.cell / grid.cell / stretch.element_product().sqrt();
        let level: Vec<f32> = self.share.iter().map(|share| phase::logit(*share)).collect();
        for at in grid.cells() {
            let point = grid.centre(at) * stretch;
            // Shallower than a true edge, the far field would turn into a haze of wax.
            let cells = self.grid.sample(&level, point) * cells_per_level.max(WIDTH_CELLS);
            fluid.share[at] = phase::bound(phase::share_at(cells) * fluid.open[at]);
            fluid.temperature[at] = self.grid.sample(&self.temperature, point);
        }
        fluid.hold(self.fill() * phase::sum(&fluid.open));
        fluid
    }
}
