//! Paths of light through the empty bottle, listed once as runs of cells.
//!
//! The bottle never moves and wax bends no light, so the paths never change: only what is on them
//! does. That is why nothing flickers, as it would with fresh random rays for each step.

use super::{
    cells::Cells,
    rays::{Emitter, Ray},
};
use crate::sim::Random;
use glam::{Vec3, Vec4};
use std::{
    f32::consts::PI,
    ops::Range,
    sync::{Arc, Mutex, PoisonError},
};

/// The length of path that each listed cell stands for, in the lamp's units.
pub const STRIDE: f32 = 0.055;
/// The glass is cut into this many bands by height, each of which lights the room.
pub const BANDS: usize = 4;
/// Beams from each source for each thousand cells of the grid, and the cells after which one is given up.
const BULB_BEAMS: usize = 24;
const BYPASS_BEAMS: usize = 40;
const LONGEST_BEAM: usize = 60;
/// A beam is also given up when the walls have left it this share of its power.
const FAINTEST_BEAM: f32 = 0.03;
/// The cells of the path that gathers scattered light, for each cell of the grid.
const GATHERING_CELLS: f32 = 7.4;

/// A straight stretch of a path, and the wall that ends it.
pub struct Run {
    /// Within [`Paths::cells`].
    pub cells: Range<usize>,
    /// The share of the light that the next run starts with.
    pub kept: f32,
    /// The share that the wall does not send back.
    pub lost: f32,
    /// The band through which that leaves, if it ends on glass.
    pub band: Option<usize>,
}

/// A path from a source.
pub struct Beam {
    pub source: Emitter,
    /// Its share of that source's power.
    pub share: f32,
    pub runs: Vec<Run>,
}

/// One cell that a path can be in.
pub struct OpenCell {
    pub index: usize,
    /// How often the gathering path is in it.
    pub visits: f32,
    /// Turns the sum of the beams' power in it into mean radiance: STRIDE / (4π × its open volume).
    pub radiance_per_power: f32,
}

/// All the paths of one bottle.
pub struct Paths {
    pub grid: Cells,
    /// The cells of every run, as indices into `open`.
    pub cells: Vec<u16>,
    pub open: Vec<OpenCell>,
    pub beams: Vec<Beam>,
    /// One long path, which in time goes through every place in every direction equally often.
    pub gathering: Vec<Run>,
    /// The power that it carries for each unit of its radiance.
    pub gathering_power: f32,
    /// For each cell of the grid, one over the blurred number of its visits; 0 far from the bottle.
    pub normalisers: Vec<f32>,
}

/// Follows rays, and lists their cells.
struct Tracer {
    grid: Cells,
    random: Random,
    cells: Vec<u16>,
    /// How far along the next run its first cell is.
    phase: f32,
}

impl Tracer {
    /// Lists `ray` as far as the next wall, and turns it there.
    fn run(&mut self, ray: &mut Ray) -> Run {
        let length = ray.distance_to_wall(self.grid.interior);
        let first = self.cells.len();
        while self.phase < length {
            self.cells.push(self.grid.index_at(ray.at(self.phase)) as u16);
            self.phase += STRIDE;
        }
        self.phase -= length;
        let bounce = ray.bounce(length, self.grid.interior, &mut self.random);
        let band =
            ((ray.point.y / self.grid.interior.height * BANDS as f32) as usize).min(BANDS - 1);
        Run {
            cells: first..self.cells.len(),
            kept: bounce.reflectance,
            lost: 1.0 - bounce.reflectance,
            band: bounce.is_glass.then_some(band),
        }
    }

    /// The beam numbered `number`, of `count` from `source`.
    fn beam(&mut self, source: Emitter, number: usize, count: usize) -> Beam {
        let [first, second, third, fourth, phase] = low_discrepancy(number);
        let bulb = number % self.grid.interior.bulbs();
        let mut ray =
            Ray::emitted(source, self.grid.interior, bulb, [first, second, third, fourth]);
        self.phase = STRIDE * phase;
        let end = self.cells.len() + LONGEST_BEAM;
        let mut runs = Vec::new();
        let mut power = 1.0;
        while self.cells.len() < end && power > FAINTEST_BEAM && runs.len() < LONGEST_BEAM {
            power *= runs.push_mut(self.run(&mut ray)).kept;
        }
        Beam { source, share: 1.0 / count as f32, runs }
    }
}

/// Five numbers from 0 to 1 that fill their cube more evenly than random ones: multiples of the
/// fractions of the roots of primes, which is Richtmyer's sequence.
fn low_discrepancy(number: usize) -> [f32; 5] {
    [2.0_f64, 3.0, 5.0, 7.0, 11.0]
        .map(|prime| ((number as f64 + 0.5) * prime.sqrt()).fract() as f32)
}

/// The volume of the cell at `index` that is in the bottle.
fn open_volume(grid: Cells, index: usize) -> f32 {
    const SAMPLES: usize = 24;
    /// A sliver counts as this many samples, so that one beam in it is no flash.
    const FEWEST: usize = 4;
    let size = grid.size();
    let centre = grid.centre(index);
    let is_inside = |number: &usize| {
        let [x, y, z, ..] = low_discrepancy(*number);
        grid.interior.contains(centre + (Vec3::new(x, y, z) - 0.5) * size)
    };
    size.element_product() * (0..SAMPLES).filter(is_inside).count().max(FEWEST) as f32
        / SAMPLES as f32
}

impl Paths {
    /// Those through `grid`. They are listed on first use, and kept: there are few kinds of bottle.
    pub fn of(grid: Cells) -> Arc<Self> {
        static LISTED: Mutex<Vec<Arc<Paths>>> = Mutex::new(Vec::new());
        let mut listed = LISTED.lock().unwrap_or_else(PoisonError::into_inner);
        let known = listed.iter().find(|paths| paths.grid == grid).cloned();
        known.unwrap_or_else(|| listed.push_mut(Arc::new(Self::new(grid))).clone())
    }

    fn new(grid: Cells) -> Self {
        let mut tracer = Tracer { grid, random: Random::new(1, 1), cells: Vec::new(), phase: 0.0 };
        let mut ray = Ray { point: Vec3::Y, direction: Vec3::Y };
        let mut gathering = Vec::new();
        while tracer.cells.len() < (GATHERING_CELLS * grid.count() as f32) as usize {
            let run = gathering.push_mut(tracer.run(&mut ray));
            if run.band.is_some() {
                run.kept = ray.scramble(grid.interior, &mut tracer.random);
            }
        }
        let mut visits = vec![Vec4::ZERO; grid.count()];
        for cell in &tracer.cells {
            visits[usize::from(*cell)] += 1.0;
        }
        let gathered_length = tracer.cells.len() as f32 * STRIDE;

        let mut beams = Vec::new();
        for (source, density) in [(Emitter::Bulb, BULB_BEAMS), (Emitter::Bypass, BYPASS_BEAMS)] {
            let count = density * grid.count() / 1000;
            beams.extend((0..count).map(|number| tracer.beam(source, number, count)));
        }

        // Only the cells that a path is in are numbered, which keeps a sweep's fields in the cache.
        let mut used: Vec<u16> = tracer.cells.clone();
        used.sort_unstable();
        used.dedup();
        let numbered =
            tracer.cells.iter().map(|cell| used.partition_point(|other| other < cell) as u16);
        let mut volume = 0.0;
        let open_cell = |index: usize| {
            let open = open_volume(grid, index);
            volume += open;
            OpenCell {
                index,
                visits: visits[index].x,
                radiance_per_power: STRIDE / (4.0 * PI * open),
            }
        };
        let open = used.iter().map(|index| usize::from(*index)).map(open_cell).collect();

        grid.blur(&mut visits, &mut vec![Vec4::ZERO; grid.count()]);
        Self {
            grid,
            cells: numbered.collect(),
            open,
            beams,
            gathering,
            gathering_power: 4.0 * PI * volume / gathered_length,
            normalisers: visits
                .iter()
                .map(|sum| if sum.x > 0.0 { 1.0 / sum.x } else { 0.0 })
                .collect(),
        }
    }
}
