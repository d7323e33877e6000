//! The slow, viscous flow that carries the wax: the unsteady Stokes equations,
//!
//! ```text
//! ∂u/∂t = ν∇²u − ∇p + f,    ∇·u = 0,
//! ```
//!
//! on a staggered grid (Harlow and Welch 1965). Speeds are in fine cells a step, and forces are
//! divided by the viscosity. A step relaxes the velocity a few times under the old pressure, and then
//! takes out its divergence exactly: the incremental form of the projection method (Chorin 1968).

use super::{
    super::bottle::{Interior, Tuning},
    grid::{Grid, LANES, Lanes, lanes, lanes_mut, max},
    pressure::Poisson,
};
use glam::{UVec3, Vec3};
use std::{array::from_fn, sync::Arc};

/// The viscosity ν, in coarse cells² a relaxation: just under the explicit limit of 1/6.
const DIFFUSION: f32 = 0.15;
/// Turns the sum of two cells' forces into the speed that a relaxation adds to the face between them.
/// The face has half of each, each is a sum over 8 fine cells, and a coarse cell² is 4 fine ones.
const FORCE_TO_SPEED: f32 = DIFFUSION * 0.5 / 8.0 * 4.0;
/// The fastest flow that the surfaces can follow, in fine cells a step.
const MAX_SPEED: f32 = 0.55;
/// The liquid's wall lies this many fine cells outside the glass, which keeps open the film past a
/// blob that fills the neck: the coarse grid could not resolve it.
const WALL_OFFSET: f32 = 1.5;

/// This share of a distance along a stirring rod does not count, so its grip is longer than it is wide.
const STIR_ELONGATION: f32 = 0.6;
/// The cells that it may grip lie within this many reaches above and below it.
const STIR_HEIGHT: f32 = 1.5;
/// What the fastest swirl adds to the liquid's speed in a step, in fine cells a step for each unit from
/// the axis. Against the glass's drag, it holds the liquid at about `MAX_SPEED`.
const SWIRL_PUSH: f32 = 1.4;

/// What never changes.
#[derive(Debug)]
struct Walls {
    /// 1 on the faces that liquid can cross, and 0 elsewhere.
    open: [Vec<f32>; 3],
    /// Where the blocks that have any such face start.
    blocks: Vec<usize>,
    poisson: Poisson,
}

impl Walls {
    fn new(grid: Grid, interior: Interior) -> Self {
        let is_liquid = |index: usize| {
            let point = grid.centre(index);
            point.y > 0.0
                && point.y < interior.solver_height()
                && interior.solver_clearance(point) * 2.0 * grid.scale() > -WALL_OFFSET
        };
        let open: [Vec<f32>; 3] = from_fn(|axis| {
            let is_open = |at| {
                grid.place(at)[axis] > 0 && is_liquid(at) && is_liquid(at - grid.strides()[axis])
            };
            (0..grid.count()).map(|at| f32::from(is_open(at))).collect()
        });
        let blocks = grid.inner_blocks().filter(|at| (*at..at + LANES).any(is_liquid)).collect();
        Self { open, blocks, poisson: Poisson::new(grid) }
    }
}

/// The liquid's motion.
#[derive(Clone, Debug)]
pub struct Flow {
    /// The coarse grid.
    pub grid: Grid,
    walls: Arc<Walls>,
    /// The components along x, y and z, each on a cell's lower face along that axis.
    pub velocity: [Vec<f32>; 3],
    /// Scaled so that its difference across a face is the speed that a relaxation takes away there.
    pressure: Vec<f32>,
}

/// What a step of the flow takes in, gives out, and works on.
pub struct FlowFields {
    /// The force on each coarse cell: the sum over its fine ones.
    pub force: [Vec<f32>; 3],
    /// The velocity, with twice as many values along x. A row of zeros follows the last level, since
    /// [`velocity_at`] reads one row on from a block at the front of the box.
    enlarged: [Vec<f32>; 3],
    /// f − ∇p while the velocity relaxes, and then the projection's potential.
    source: Vec<f32>,
    spare: Vec<f32>,
}

impl FlowFields {
    /// Fields of zeros for the coarse `grid`.
    pub fn new(grid: Grid) -> Self {
        let count = grid.count();
        Self {
            force: from_fn(|_| vec![0.0; count]),
            enlarged: from_fn(|_| vec![0.0; 2 * (count + grid.width)]),
            source: vec![0.0; count],
            spare: vec![0.0; count],
        }
    }
}

impl Flow {
    /// Liquid at rest, on the coarse `grid`.
    pub fn new(grid: Grid, interior: Interior) -> Self {
        Self {
            grid,
            walls: Arc::new(Walls::new(grid, interior)),
            velocity: from_fn(|_| vec![0.0; grid.count()]),
            pressure: vec![0.0; grid.count()],
        }
    }

    /// Answers the forces in `fields` with `relaxations` sweeps, and clears them.
    pub fn step(&mut self, fields: &mut FlowFields, relaxations: u32) {
        for axis in 0..3 {
            gather_forces(self, fields, axis);
            relax(self, fields, axis, relaxations);
            fields.force[axis].fill(0.0);
        }
        project(self, fields, relaxations);
    }

    /// Makes `fields` ready for [`velocity_at`].
    pub fn enlarge(&self, fields: &mut FlowFields) {
        for axis in 0..3 {
            enlarge(self, fields, axis);
        }
    }

    /// The velocity at `point`, in fine cells a step.
    pub fn sample(&self, point: Vec3) -> Vec3 {
        let place = (point - self.grid.point(Vec3::ZERO)) * self.grid.scale();
        // Each component lies half a cell back along its own axis.
        let component = |axis: usize| {
            self.grid.interpolate(&self.velocity[axis], place + 0.5 * Vec3::AXES[axis])
        };
        Vec3::new(component(0), component(1), component(2))
    }

    /// Draws the liquid round a rod through `point`, along `direction`, towards the rod's `velocity`.
    pub fn stir(&mut self, point: Vec3, direction: Vec3, velocity: Vec3, tuning: &Tuning) {
        let reach = tuning.stir_reach;
        let [low, high] =
            [-reach, reach].map(|offset| self.grid.cell_at(point + Vec3::Y * STIR_HEIGHT * offset));
        for at in low..high {
            let offset = self.grid.centre(at) - point;
            let across = offset - STIR_ELONGATION * offset.project_onto_normalized(direction);
            let grip = (1.0 - across.length_squared() / (reach * reach)).max(0.0);
            for (axis, field) in self.velocity.iter_mut().enumerate() {
                field[at] += (tuning.stir_overshoot * velocity[axis] - field[at]) * grip;
            }
        }
    }

    /// Pushes all the liquid round the axis. A positive `strength` takes the side at +z towards +x.
    pub fn swirl(&mut self, strength: f32) {
        let push = SWIRL_PUSH * strength;
        let [along_x, _, along_z] = &mut self.velocity;
        for &at in &self.walls.blocks {
            let first = self.grid.centre(at);
            for i in 0..LANES {
                let x = first.x + i as f32 / self.grid.scale();
                along_x[at + i] += push * first.z * self.walls.open[0][at + i];
                along_z[at + i] -= push * x * self.walls.open[2][at + i];
            }
        }
    }
}

/// s = f − ∇p on the faces along `axis`, with the last step's pressure.
#[multiversion::multiversion(targets("x86_64+avx2", "aarch64+neon"))]
fn gather_forces(flow: &Flow, fields: &mut FlowFields, axis: usize) {
    let stride = flow.grid.strides()[axis];
    for &at in &flow.walls.blocks {
        let force = lanes(&fields.force[axis], at);
        let force_before = lanes(&fields.force[axis], at - stride);
        let pressure = lanes(&flow.pressure, at);
        let pressure_before = lanes(&flow.pressure, at - stride);
        *lanes_mut(&mut fields.source, at) = from_fn(|i| {
            FORCE_TO_SPEED * (force[i] + force_before[i]) - (pressure[i] - pressure_before[i])
        });
    }
}

/// u ← u + ν∇²u + s for the component along `axis`, `relaxations` times over, with u = 0 on the walls.
#[multiversion::multiversion(targets("x86_64+avx2", "aarch64+neon"))]
fn relax(flow: &mut Flow, fields: &mut FlowFields, axis: usize, relaxations: u32) {
    let [_, level, row] = flow.grid.strides();
    let FlowFields { source, spare, .. } = fields;
    let open = &flow.walls.open[axis];
    let velocity = &mut flow.velocity[axis];
    for sweep in 0..relaxations {
        // The projection left some flow beyond the walls, which the second sweep must not keep.
        if sweep < 2 {
            spare.fill(0.0);
        }
        for &at in &flow.walls.blocks {
            let own = lanes(velocity, at);
            let source = lanes(source, at);
            let open = lanes(open, at);
            let left = lanes(velocity, at - 1);
            let right = lanes(velocity, at + 1);
            let back = lanes(velocity, at - row);
            let front = lanes(velocity, at + row);
            let below = lanes(velocity, at - level);
            let above = lanes(velocity, at + level);
            *lanes_mut(spare, at) = from_fn(|i| {
                let around = left[i] + right[i] + back[i] + front[i] + below[i] + above[i];
                (own[i] * (1.0 - 6.0 * DIFFUSION) + DIFFUSION * around + source[i]) * open[i]
            });
        }
        std::mem::swap(velocity, spare);
    }
}

/// Takes out the divergence, with the potential q for which ∇²q = ∇·u. It is solved over the whole
/// box, as if there were no glass; the next relaxation removes what then leaks through it.
#[multiversion::multiversion(targets("x86_64+avx2", "aarch64+neon"))]
fn project(flow: &mut Flow, fields: &mut FlowFields, relaxations: u32) {
    let FlowFields { source: potential, spare, .. } = fields;
    find_inflow(flow, potential);
    flow.walls.poisson.solve(potential, &mut spare[..flow.grid.plane()]);
    let fastest = subtract_gradient(flow, potential);
    update_pressure(flow, potential, relaxations);
    limit_speed(flow, fastest);
}

/// −∇·u: what enters each cell through its faces, less what leaves.
#[inline(always)]
fn find_inflow(flow: &Flow, inflow: &mut [f32]) {
    let [_, level, row] = flow.grid.strides();
    let [u, v, w] = &flow.velocity;
    inflow.fill(0.0);
    for at in flow.grid.inner_blocks() {
        let entering = [lanes(u, at), lanes(v, at), lanes(w, at)];
        let leaving = [lanes(u, at + 1), lanes(v, at + level), lanes(w, at + row)];
        *lanes_mut(inflow, at) = from_fn(|i| {
            entering[0][i] - leaving[0][i] + entering[1][i] - leaving[1][i] + entering[2][i]
                - leaving[2][i]
        });
    }
}

/// u ← u − ∇q. Returns the greatest speed along any axis afterwards.
#[inline(always)]
fn subtract_gradient(flow: &mut Flow, potential: &[f32]) -> f32 {
    let grid = flow.grid;
    let mut fastest = [0.0; LANES];
    for (axis, velocity) in flow.velocity.iter_mut().enumerate() {
        for at in grid.inner_blocks() {
            // Nothing crosses the box's own sides, where the cell before is in another row.
            let place = grid.place(at);
            let mut here = lanes(potential, at);
            let mut before = if axis == 2 && place.z == 0 {
                here
            } else {
                lanes(potential, at - grid.strides()[axis])
            };
            if axis == 0 && place.x == 0 {
                here[0] = 0.0;
                before[0] = 0.0;
            }
            let own = lanes_mut(velocity, at);
            *own = from_fn(|i| own[i] - (here[i] - before[i]));
            fastest = from_fn(|i| max(fastest[i], own[i].abs()));
        }
    }
    fastest.into_iter().fold(0.0, max)
}

/// p ← p + q / n: the pressure that, over the n relaxations, would have prevented the divergence.
#[inline(always)]
fn update_pressure(flow: &mut Flow, potential: &[f32], relaxations: u32) {
    let share = 1.0 / relaxations as f32;
    for (pressure, potential) in flow.pressure.iter_mut().zip(potential) {
        *pressure += share * potential;
    }
}

/// Slows a flow that is too fast. It does so as a whole, which adds no divergence.
#[inline(always)]
fn limit_speed(flow: &mut Flow, fastest: f32) {
    let excess = fastest / MAX_SPEED;
    if excess > 1.0 {
        for component in &mut flow.velocity {
            for speed in component {
                *speed /= excess;
            }
        }
    }
}

/// Interpolates one component to the fine cells along x. [`velocity_at`] does y and z.
#[multiversion::multiversion(targets("x86_64+avx2", "aarch64+neon"))]
fn enlarge(flow: &Flow, fields: &mut FlowFields, axis: usize) {
    let velocity = &flow.velocity[axis];
    for at in flow.grid.inner_blocks() {
        let left = lanes(velocity, at - 1);
        let own = lanes(velocity, at);
        let right = lanes(velocity, at + 1);
        // The nearer and the further value, for each of a coarse cell's two fine ones. Along its own
        // axis, a component lies half a cell back.
        let [first, second] =
            if axis == 0 { [[own, right], [right, own]] } else { [[own, left], [own, right]] };
        let pairs: [[f32; 2]; LANES] = from_fn(|i| {
            [0.75 * first[0][i] + 0.25 * first[1][i], 0.75 * second[0][i] + 0.25 * second[1][i]]
        });
        fields.enlarged[axis][2 * at..][..2 * LANES].copy_from_slice(pairs.as_flattened());
    }
}

/// The component along `axis`, in the block of the fine `grid` that starts at `place`. It comes
/// straight from the faces, which blurs it equally each way, and so adds no divergence.
#[inline(always)]
pub fn velocity_at(fields: &FlowFields, axis: usize, grid: Grid, place: UVec3) -> Lanes {
    let enlarged = &fields.enlarged[axis];
    let row = grid.width;
    let level = grid.plane() / 2;
    // A fine cell is a quarter of the way from one coarse value to the next.
    let behind = (place + UVec3::AXES[axis]).saturating_sub(UVec3::ONE);
    let coarse = behind / 2;
    let fraction = (behind % 2).as_vec3() * 0.5 + 0.25;
    let at = coarse.y as usize * level + coarse.z as usize * row + place.x as usize;
    let below_back = lanes(enlarged, at);
    let below_front = lanes(enlarged, at + row);
    let above_back = lanes(enlarged, at + level);
    let above_front = lanes(enlarged, at + level + row);
    from_fn(|i| {
        let below = below_back[i] + (below_front[i] - below_back[i]) * fraction.z;
        let above = above_back[i] + (above_front[i] - above_back[i]) * fraction.z;
        below + (above - below) * fraction.y
    })
}

/// Adds a fine block's `values` to the four coarse cells that it lies in, the first being `at`.
#[inline(always)]
pub fn add_to_coarse(field: &mut [f32], at: usize, values: &Lanes) {
    let cells: &mut [f32; LANES / 2] =
        field[at..].first_chunk_mut().expect("the grid has a border");
    *cells = from_fn(|i| cells[i] + (values[2 * i] + values[2 * i + 1]));
}
