//! The bottle's contents, and one stride of them as a list of stages. docs/lamp3d.md has the model.

use super::{
    super::bottle::{Interior, Tuning},
    body::{Body, FarBlocks, LevelSums, Surroundings},
    cast::Casts,
    convection::Convection,
    flow::{Flow, FlowFields},
    forces::{forces_on, forces_on_cast, forces_on_pool, mobility},
    grid::{Grid, USUAL_RESOLUTION},
    mood::{Mood, Recipe},
    neighbours::Neighbours,
    pieces::Pieces,
    pool::{Pool, PoolFields},
    spires::Spires,
    surface::{BAND, Canvas, LevelSet},
    warmth::Warmth,
};
use crate::sim::Random;
use glam::{FloatExt, Vec3};
use rand::RngExt;
use std::{mem::swap, sync::Arc};

/// The length of a step.
pub const STEP_SECONDS: f32 = 1.0 / 15.0;
/// The steps in a usual stride. Only the surfaces and the flow need each step; all else is done once a stride. No surface goes
/// much over a cell in one, so the moments within it can be drawn by mixing its ends.
const LONG_STRIDE: u32 = 2;
/// The most bodies that a round bottle holds, counting the pool. A flat tank holds twice as many.
const MAX_BODIES: usize = 24;

/// The strongest gravity that the wax feels, as a multiple of normal.
const MAX_GRAVITY: f32 = 2.0;
/// The flow's sweeps of viscosity in a substep, at the usual resolution.
const RELAXATIONS: f32 = 6.0;

/// While a rod stirs, each step moves the wax this many times. That is a cheat: no step can carry a surface
/// further than half a cell, and a stir should show at once.
const STIRRED_PASSES: u32 = 2;
/// The swirl that a rod leaves dies down to 1/e in this time.
const SWIRL_SECONDS: f32 = 2.5;
/// A swirl slower than this has stopped.
const LEAST_SWIRL: f32 = 0.02;

fn most_bodies(grid: Grid) -> usize {
    if grid.width > grid.depth { 2 * MAX_BODIES } else { MAX_BODIES }
}

/// What acts on the fluid from outside during a step.
#[derive(Clone, Copy, Debug)]
pub struct Drive {
    /// The bulb's heat, which is 1 as usual.
    pub heat: f32,
    /// Gravity, as a multiple of normal.
    pub gravity: Vec3,
    /// The rod that is stirring.
    pub spoon: Option<Spoon>,
}

/// A rod that stirs.
#[derive(Clone, Copy, Debug)]
pub struct Spoon {
    /// The middle of its grip on the liquid, in the lamp's units.
    pub point: Vec3,
    /// A unit vector along its length.
    pub direction: Vec3,
    /// Its velocity, in the lamp's units a second.
    pub velocity: Vec3,
    /// How far it has come in the last step. That may be much further than it can drive the liquid.
    pub travel: Vec3,
}

/// One move of the surfaces and the flow, which the other files call a step.
#[derive(Clone, Copy)]
struct Substep {
    /// Turns speeds at the usual resolution into cells a substep. Rates in cells², such as fairing's, work at the scale of
    /// the grid, and so are not scaled.
    pace: f32,
    /// Whether it starts a stride.
    is_first: bool,
    far_blocks: FarBlocks,
}

/// Wax and liquid in the bottle.
#[derive(Clone, Debug)]
pub struct Fluid {
    /// The fine grid, which the surfaces are on.
    pub grid: Grid,
    /// The shape that holds it all. The solver's lengths are in the solver's axes, which this defines.
    pub interior: Interior,
    /// The numbers that go with that shape.
    pub tuning: &'static Tuning,
    /// The first is the pool: all wax that is joined to the floor, if there is any.
    pub bodies: Vec<Body>,
    /// The heat of the first body.
    pub pool: Pool,
    /// The heat of the liquid, in a lamp that has glitter in place of wax.
    pub convection: Option<Convection>,
    /// The motion of the liquid and the wax together.
    pub flow: Flow,
    /// Each cell's distance to the glass, in cells.
    pub glass: Arc<[f32]>,
    /// The steps taken so far.
    pub steps: u64,
    /// The sum of the steps' residuals so far, in cells.
    pub corrected: f64,
    /// The generator that decides how a warm lamp opens.
    pub random: Random,
    /// How warm the lamp as a whole is.
    pub warmth: Warmth,
    /// The share of the wax that has set.
    pub set_share: f32,
    pub mood: Mood,
    pub casts: Casts,
    pub(super) spires: Spires,
    /// The wax that a change of recipe has yet to add, in cells. It is negative for wax to take away.
    pub(super) owed: f32,
    /// How fast the pool sinks under its spires, in cells a step.
    sinking: f32,
    /// How fast stirring has set the liquid turning round the axis, from -1 to 1.
    swirl: f32,
}

/// Fields that hold nothing from one step to the next, and so are never copied with a [`Fluid`].
pub struct Workspace {
    /// Clear between uses.
    pub canvas: Canvas,
    /// Filled in by [`Fluid::find_neighbours`].
    pub neighbours: Neighbours,
    /// The pieces of the body that was last looked at.
    pub pieces: Pieces,
    /// Bodies that are not in use.
    pub spare: Vec<Body>,
    flow: FlowFields,
    pub(super) pool: PoolFields,
    levels: Vec<LevelSums>,
    /// The pool's wax in each level of the grid, in cells, while any has set.
    pub level_wax: Vec<f32>,
    /// A surface for passing use.
    pub stand_in: LevelSet,
    /// The surface of the mould that was last looked at.
    pub mould: LevelSet,
}

impl Workspace {
    /// Allocates all that steps on `grid` will need.
    pub fn new(grid: Grid) -> Self {
        let mut spare = Vec::with_capacity(3 * most_bodies(grid));
        spare.extend((0..=most_bodies(grid)).map(|_| Body::new(grid)));
        Self {
            canvas: Canvas::new(grid),
            neighbours: Neighbours::new(grid),
            pieces: Pieces::new(grid),
            spare,
            flow: FlowFields::new(grid.coarse()),
            pool: PoolFields::new(grid.coarse()),
            levels: vec![LevelSums::default(); grid.levels],
            level_wax: vec![0.0; grid.levels],
            stand_in: LevelSet::with_room(grid),
            mould: LevelSet::default(),
        }
    }

    /// A body with no wax.
    pub fn take_body(&mut self, grid: Grid) -> Body {
        let mut body = self.spare.pop().unwrap_or_else(|| Body::new(grid));
        body.surface.0.clear();
        body.age = 0.0;
        body.resting = 0.0;
        body.pressed = 0.0;
        body.held_by = None;
        body.hold = None;
        body.dye = None;
        body
    }

    /// Keeps a body's memory for another.
    pub fn recycle(&mut self, body: Body) {
        if self.spare.len() < self.spare.capacity() {
            self.spare.push(body);
        }
    }
}

impl Fluid {
    /// Liquid with no wax in it.
    pub fn new(
        grid: Grid,
        interior: Interior,
        recipe: Recipe,
        warmth: Warmth,
        mut random: Random,
    ) -> Self {
        let [for_pool, for_mood, for_spires] = [(); 3].map(|()| Random::new(random.random(), 0));
        let mood = Mood::new(recipe, grid.tuning(interior.bottle).giantism, for_mood);
        let glass = (0..grid.count())
            .map(|at| (interior.solver_clearance(grid.centre(at)) * grid.scale()).min(BAND));
        let mut bodies = Vec::with_capacity(most_bodies(grid));
        bodies.push(Body::new(grid));
        Self {
            grid,
            interior,
            tuning: grid.tuning(interior.bottle),
            bodies,
            pool: Pool::new(grid, interior, warmth.liquid(1.0), mood.spell(), for_pool),
            convection: None,
            flow: Flow::new(grid.coarse(), interior),
            glass: glass.collect(),
            steps: 0,
            corrected: 0.0,
            warmth,
            set_share: 0.0,
            mood,
            casts: Casts::default(),
            spires: Spires::new(grid, interior, for_spires),
            owed: 0.0,
            sinking: 0.0,
            swirl: 0.0,
            random,
        }
    }

    /// All its wax, in cells.
    pub fn volume(&self) -> f32 {
        self.bodies.iter().map(|body| body.volume).sum()
    }

    /// The volume of its bottle, in the lamp's own units.
    pub fn capacity(&self) -> f32 {
        self.tuning.capacity * self.interior.breadth()
    }

    /// Whether it can take no more bodies, besides those in moulds.
    pub fn is_crowded(&self) -> bool {
        self.bodies.iter().filter(|body| body.hold.is_none()).count() >= most_bodies(self.grid)
    }

    /// About how far a deep pool's surface is above a usual one's.
    pub fn extra_depth(&self) -> f32 {
        let volume = self.bodies[0].volume / self.grid.cells_per_volume() / self.interior.breadth();
        // In a lamp that has stalled, any pool with more wax than a spot needs counts as deep.
        let deep = self.tuning.deep_pool.lerp(self.tuning.shallowest, self.pool.boost.level);
        (volume - deep).max(0.0) / self.tuning.pool_area
    }

    /// How many steps its next stride may have: only one while anything in it moves fast.
    pub fn longest_stride(&self, drive: Drive) -> u32 {
        let is_brisk =
            drive.spoon.is_some() || self.convection.is_some() || self.is_any_mould_moving();
        if is_brisk { 1 } else { LONG_STRIDE }
    }

    /// Runs for so many `steps`. Allocates nothing, unless it is casting.
    pub fn stride(&mut self, steps: u32, drive: Drive, work: &mut Workspace) {
        let seconds = steps as f32 * STEP_SECONDS;
        self.steps += u64::from(steps);
        // Bodies split and merge first, so that a body's surfaces at both ends are always of the same wax.
        self.split_bodies(steps, work);
        self.top_up(seconds, work);
        self.merge_at_coil(seconds, work);
        self.merge_pressed(steps, drive.heat, work);
        self.lift_puddle(work);
        self.tend_moulds(seconds, drive.spoon);
        drive.spoon.inspect(|spoon| self.cut(spoon));
        self.soften(work);
        // A finer grid takes shorter steps.
        let substeps = self.grid.fineness().ceil();
        let passes = if drive.spoon.is_some() { STIRRED_PASSES } else { 1 };
        for step in 0..steps {
            self.sinking = self.raise_spires(drive.heat, work) / (substeps * passes as f32);
            for substep in 0..substeps as u32 * passes {
                let far_blocks = match step {
                    _ if steps != LONG_STRIDE || substeps > 1.0 => FarBlocks::Move,
                    0 => FarBlocks::Wait,
                    _ => FarBlocks::CatchUp,
                };
                let pace = self.grid.fineness() / substeps;
                self.substep(
                    drive,
                    work,
                    Substep { pace, is_first: step == 0 && substep == 0, far_blocks },
                );
            }
            self.wind_swirl(drive.spoon);
        }
        self.hold_casts(steps, work);
        self.exchange_heat(drive.heat, seconds, work);
    }

    /// Whether the last stride, of so many `steps`, reached a multiple of `period` when `offset` is added.
    pub(super) fn has_reached(&self, steps: u32, period: u64, offset: u64) -> bool {
        (self.steps + offset) % period < steps.into()
    }

    /// Moves the wax with the flow, gathers the forces on the flow, and lets the flow answer them.
    fn substep(&mut self, drive: Drive, work: &mut Workspace, substep: Substep) {
        let pace = substep.pace;
        let up = -drive.gravity.clamp_length_max(MAX_GRAVITY);
        let fineness = self.grid.fineness();
        if let Some(convection) = &mut self.convection {
            let scaled_up = up * pace / (fineness * fineness);
            let seconds = STEP_SECONDS * pace / fineness;
            convection.step(&self.flow, &mut work.flow.force, scaled_up, drive.heat, seconds);
        } else {
            self.flow.enlarge(&mut work.flow);
            self.find_neighbours(work);
            self.move_bodies(work, up, substep);
            self.move_pool_heat(work, up, pace);
        }
        self.stir(drive.spoon, pace);
        self.flow.step(&mut work.flow, (RELAXATIONS * self.grid.fineness()).ceil() as u32);
    }

    /// Fills in `work.neighbours`.
    pub fn find_neighbours(&self, work: &mut Workspace) {
        find_neighbours(self, &mut work.neighbours);
    }

    /// ∂φ/∂t + u·∇φ = 0 for each body that no pointer holds. Each adds its push to the flow's force.
    fn move_bodies(&mut self, work: &mut Workspace, up: Vec3, substep: Substep) {
        let Substep { pace, is_first, far_blocks } = substep;
        let fineness = self.grid.fineness();
        let thickness = self.mood.recipe.thickness;
        let Workspace { canvas, neighbours, flow, levels, stand_in, .. } = work;
        let mut around = Surroundings {
            grid: self.grid,
            canvas,
            neighbours,
            glass: &self.glass,
            flow,
            levels,
            far_blocks,
        };
        for (index, body) in self.bodies.iter_mut().enumerate() {
            if body.held_by.is_some() {
                continue;
            }
            let is_before_screen = body.hold.is_some() || body.dye.is_some();
            around.glass =
                if is_before_screen { &self.glass } else { self.casts.fence(&self.glass) };
            let forces = if index == 0 {
                forces_on_pool(&self.pool, self.sinking, thickness, pace)
            } else if body.hold.is_some() {
                forces_on_cast(pace)
            } else {
                forces_on(body, self.tuning, up, thickness, fineness, pace)
            };
            // A body's step overwrites `previous`. The drawing needs that to be the surface before the
            // stride's first substep, so it is put aside during the others.
            if !is_first {
                swap(&mut body.previous, stand_in);
            }
            self.corrected += f64::from(body.step(&mut around, forces));
            if !is_first {
                swap(&mut body.previous, stand_in);
            }
        }
    }

    /// ∂T/∂t + u·∇T = k∇²T in the pool, whose buoyancy is added to the flow's force.
    fn move_pool_heat(&mut self, work: &mut Workspace, up: Vec3, pace: f32) {
        let fineness = self.grid.fineness();
        let lift = self.pool.lift() * mobility(self.mood.recipe.thickness) * (1.0 - self.set_share);
        let lift = up * lift * pace / (fineness * fineness);
        let surface = &self.bodies[0].surface;
        self.pool.step(surface, &self.flow, &mut work.pool, &mut work.flow.force, lift);
    }

    /// Lets the rod, and the swirl that it has left, drive the liquid.
    fn stir(&mut self, spoon: Option<Spoon>, pace: f32) {
        if let Some(spoon) = spoon {
            let cells_a_substep = spoon.velocity * USUAL_RESOLUTION as f32 * STEP_SECONDS * pace;
            self.flow.stir(spoon.point, spoon.direction, cells_a_substep, self.tuning);
        }
        if self.swirl != 0.0 {
            self.flow.swirl(self.swirl * pace);
        }
    }

    /// Lets the rod wind the swirl up, and time wind it down. The swirl is a cheat: the flow is so
    /// viscous that it would stop with the rod, where a real lamp's watery liquid goes on turning.
    fn wind_swirl(&mut self, spoon: Option<Spoon>) {
        self.swirl *= 1.0 - STEP_SECONDS / SWIRL_SECONDS;
        if self.swirl.abs() < LEAST_SWIRL && spoon.is_none() {
            self.swirl = 0.0;
        }
        if let Some(spoon) = spoon {
            // The near side starts off after the rod. From then on the swirl keeps its sense, so that
            // strokes to and fro add up.
            let across = spoon.direction.cross(spoon.velocity).y;
            let sense = if self.swirl == 0.0 { across.signum() } else { self.swirl.signum() };
            let gain = self.tuning.swirl_per_travel * spoon.velocity.length() * STEP_SECONDS;
            self.swirl = (self.swirl + sense * gain).clamp(-1.0, 1.0);
        }
    }
}

#[multiversion::multiversion(targets("x86_64+avx2", "aarch64+neon"))]
fn find_neighbours(fluid: &Fluid, neighbours: &mut Neighbours) {
    neighbours.reset();
    for body in &fluid.bodies {
        neighbours.add(&body.surface);
    }
}
