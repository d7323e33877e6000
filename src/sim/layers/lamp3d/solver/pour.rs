//! The wax that is poured into a bottle, as it opens and when its amount is changed. Lengths and volumes are in the lamp's
//! units unless they are said to be in cells.

use super::{
    super::bottle::{Interior, Tuning},
    body::FILM,
    fluid::{Drive, Fluid, Workspace},
    forces::FIRMING_SECONDS,
    grid::Grid,
    mood::Recipe,
    surface::{ball_radius, ball_volume},
    warmth::{MOLTEN, Warmth},
};
use crate::{sim::Random, task::pause};
use glam::{Vec2, Vec3};
use rand::RngExt;
use std::{f32::consts::TAU, ops::Range};

/// Wax past this share of the bottle is refused.
pub const MAX_FILL: f64 = 0.35;

/// A change of amount flows in or out at this share of the bottle a second.
const TOPPING_RATE: f32 = 0.04;
/// Where there is no pool to top up, one starts with this share of the bottle, or all that is owed.
const FIRST_LAYER: f32 = 0.03;

/// The pool is poured this far from the glass and the blobs, in cells.
const POOL_GAP: f32 = 0.6 * FILM;
/// The pool's depth is found by adding up discs of this thickness.
const SLICE: f32 = 1e-3;

/// The most blobs that a warm lamp starts with, for each bulb.
const FREE_BODIES: usize = 7;
/// How many of them are large.
const LARGE_BODIES: usize = 3;
/// How many random balls are tried in all, and how many of those may be large.
const ATTEMPTS: usize = 600;
const LARGE_ATTEMPTS: usize = 400;
/// The radii of the blobs that are not large.
const SMALL_RADII: Range<f32> = 0.05..0.12;
/// A blob has this radius even if less wax is left.
const MIN_RADIUS: f32 = 0.04;
/// Where a blob's centre may be: its distance from its bulb, and its height.
const BLOB_OFFSETS: Range<f32> = 0.0..0.3;
const BLOB_HEIGHTS: Range<f32> = 0.62..1.9;
/// The room that a blob leaves to the next, and to the glass.
const BLOB_GAP: f32 = 0.05;
const GLASS_GAP: f32 = 0.03;
/// The blobs are by turns hot enough to rise, and cool enough to hover or sink.
const HOT_TEMPERATURES: Range<f32> = 0.65..0.9;
const COOL_TEMPERATURES: Range<f32> = 0.35..0.55;
/// A warm lamp runs this many steps before it shows, and up to as many again by its seed: enough for
/// its blobs to take their shapes, and for a column to be on its way.
const WARM_UP_STEPS: u32 = 90;

impl Fluid {
    /// A bottle of wax, which has not run yet. If its `warmth` melts wax, some of
    /// that is in blobs.
    pub async fn pour(
        grid: Grid,
        interior: Interior,
        recipe: Recipe,
        warmth: Warmth,
        random: Random,
        work: &mut Workspace,
    ) -> Self {
        let mut fluid = Self::new(grid, interior, recipe, warmth, random);
        let volume = recipe.fill * fluid.cells_when_full() / grid.cells_per_volume();
        if warmth.liquid(1.0) > MOLTEN {
            fluid.scatter_blobs(fluid.tuning.free_share * volume, work).await;
        }
        fluid.pour_pool(volume - fluid.volume() / grid.cells_per_volume(), work);
        fluid.soften(work);
        fluid
    }

    /// The wax that would fill the whole bottle, in cells.
    pub(super) fn cells_when_full(&self) -> f32 {
        self.capacity() / self.interior.stretch * self.grid.cells_per_volume()
    }

    /// Takes a new `recipe`. The steps that follow make up any difference in its amount.
    pub fn follow_recipe(&mut self, recipe: Recipe) {
        let change = recipe.fill - self.mood.recipe.fill;
        let now = self.fill();
        let promised = now + self.owed / self.cells_when_full();
        let wanted = (promised + change).clamp(0.0, now.max(MAX_FILL as f32));
        if change != 0.0 {
            self.owed = (wanted - now) * self.cells_when_full();
        }
        self.mood.recipe = recipe;
    }

    /// Adds a step's share of what is owed to the pool, or takes it evenly from all the wax.
    pub(super) fn top_up(&mut self, seconds: f32, work: &mut Workspace) {
        let most = TOPPING_RATE * seconds * self.cells_when_full();
        let change = self.owed.clamp(-most, most);
        if change > 0.0 && self.bodies[0].surface.volume() == 0.0 {
            let layer = self.owed.min(FIRST_LAYER * self.cells_when_full());
            let volume = self.bodies[0].volume + layer;
            self.pour_pool(volume / self.grid.cells_per_volume(), work);
            self.pool.temperature.fill(self.warmth.liquid(1.0));
            self.bodies[0].volume = volume;
            self.owed -= layer;
            return;
        }
        if change > 0.0 {
            self.bodies[0].volume += change;
        } else if change < 0.0 {
            let kept = (1.0 + change / self.volume()).max(0.0);
            self.bodies.iter_mut().for_each(|body| body.volume *= kept);
        }
        self.owed -= change;
    }

    /// Runs it into full flow under a bulb at `heat`. With a `haste` above 1 it takes fewer steps.
    pub async fn warm_up(&mut self, heat: f32, haste: f32, work: &mut Workspace) {
        // A finer grid gets less time too, to open as fast.
        let steps = self.random.random_range(WARM_UP_STEPS..2 * WARM_UP_STEPS) as f32
            / self.grid.fineness().max(1.0).powi(3)
            / haste;
        let end = self.steps + steps as u64;
        while self.steps < end {
            pause().await;
            self.run_by_itself(heat, work);
        }
    }

    /// Takes a stride in which nothing acts on it but a bulb at `heat`.
    pub fn run_by_itself(&mut self, heat: f32, work: &mut Workspace) {
        let drive = Drive { heat, gravity: Vec3::NEG_Y, spoon: None };
        self.stride(self.longest_stride(drive), drive, work);
    }

    /// The share of the bottle that is wax.
    pub fn fill(&self) -> f32 {
        self.volume() / self.cells_when_full()
    }

    /// Adds blobs at all stages of the cycle, with about `volume` of wax in all.
    async fn scatter_blobs(&mut self, volume: f32, work: &mut Workspace) {
        let size = self.mood.recipe.blob_size;
        let balls = choose_balls(volume, size, self.interior, self.tuning, &mut self.random);
        for (index, Ball { centre, radius }) in balls.into_iter().enumerate() {
            pause().await;
            let temperatures = if index % 2 == 0 { HOT_TEMPERATURES } else { COOL_TEMPERATURES };
            let temperature = self.random.random_range(temperatures);
            let heights = centre.y - radius..centre.y + radius;
            self.add_body(work, temperature, heights, |point| point.distance(centre) - radius);
        }
    }

    /// Makes the pool a flat layer of `volume`, which keeps clear of the glass and the blobs.
    fn pour_pool(&mut self, volume: f32, work: &mut Workspace) {
        let grid = self.grid;
        let gap = POOL_GAP / grid.scale();
        let mut depth = 0.0;
        let mut poured = 0.0;
        while poured < volume {
            poured += SLICE * self.interior.solver_area(depth, gap);
            depth += SLICE;
        }
        if depth > 0.0 {
            self.find_neighbours(work);
            let clear = |at| gap - work.neighbours.nearest(at, &self.glass) / grid.scale();
            let pool = &mut self.bodies[0];
            pool.surface.shape(grid, 0.0..depth, |at, point| (point.y - depth).max(clear(at)));
            pool.adopt_surface();
        }
    }

    /// Adds a free body with the given signed distance, which lies within `heights`.
    pub fn add_body(
        &mut self,
        work: &mut Workspace,
        temperature: f32,
        heights: Range<f32>,
        distance: impl Fn(Vec3) -> f32,
    ) {
        let mut body = work.take_body(self.grid);
        body.surface.shape(self.grid, heights, |_, point| distance(point));
        body.adopt_surface();
        body.temperature = temperature;
        // It has not just broken off, so it has its full tension at once.
        body.age = FIRMING_SECONDS;
        self.bodies.push(body);
    }
}

struct Ball {
    centre: Vec3,
    radius: f32,
}

/// Balls that keep clear of each other and of the glass, by rejection sampling until `volume` is
/// used up. The large ones come first, while there is room for them.
fn choose_balls(
    mut volume: f32,
    blob_size: f32,
    interior: Interior,
    tuning: &Tuning,
    random: &mut Random,
) -> Vec<Ball> {
    let mut balls: Vec<Ball> = Vec::new();
    let bulbs = interior.bulbs();
    for attempt in 0..ATTEMPTS * bulbs {
        let is_large = balls.len() < LARGE_BODIES * bulbs && attempt < LARGE_ATTEMPTS * bulbs;
        let radii = if is_large { tuning.large_radii.clone() } else { SMALL_RADII };
        let radius =
            (blob_size * random.random_range(radii)).min(ball_radius(volume).max(MIN_RADIUS));
        let from_bulb =
            Vec2::from_angle(random.random_range(0.0..TAU)) * random.random_range(BLOB_OFFSETS);
        let across = interior.bulb(balls.len() % bulbs) + from_bulb;
        let centre = Vec3::new(across.x, random.random_range(BLOB_HEIGHTS), across.y);
        let is_apart =
            |other: &Ball| centre.distance(other.centre) > radius + other.radius + BLOB_GAP;
        let fits =
            balls.iter().all(is_apart) && interior.solver_clearance(centre) > radius + GLASS_GAP;
        if fits && volume > 0.0 && balls.len() < FREE_BODIES * bulbs {
            balls.push(Ball { centre, radius });
            volume -= ball_volume(radius);
        }
    }
    balls
}
