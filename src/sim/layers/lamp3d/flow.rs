//! The slow, viscous flow that carries the wax: the unsteady Stokes equations on a staggered grid.
//!
//! Speeds are in fine cells a step, and forces are divided by the viscosity. A step relaxes the
//! velocity a few times under the old pressure, and then takes out its divergence exactly.

use super::{
    bottle,
    grid::{Grid, LANES, Lanes, lanes, lanes_mut, max, vectorised},
    pressure::Poisson,
};
use glam::{UVec3, Vec3};
use std::sync::Arc;

/// The viscosity of one relaxation, just under the explicit limit of 1/6.
const DIFFUSION: f32 = 0.15;
/// The fastest flow that the surfaces can follow. Faster flow is slowed as a whole.
const MAX_SPEED: f32 = 0.55;
/// The liquid's wall lies this many fine cells outside the glass, which keeps open the film past a
/// blob that fills the neck: the coarse grid could not resolve it.
const SLIP: f32 = 1.5;

/// What never changes.
#[derive(Debug)]
struct Walls {
    /// 1 on the faces that liquid can cross, and 0 elsewhere.
    open: [Vec<f32>; 3],
    /// Where the blocks that have any such face start.
    blocks: Vec<usize>,
    poisson: Poisson,
}

/// The liquid's motion.
#[derive(Clone, Debug)]
pub struct Flow {
    pub grid: Grid,
    walls: Arc<Walls>,
    /// On each cell's lower face along x, y and z.
    pub velocity: [Vec<f32>; 3],
    pressure: Vec<f32>,
}

/// What a step of the flow takes in, gives out, and works on.
pub struct FlowFields {
    /// The sum over each coarse cell's fine ones.
    pub force: [Vec<f32>; 3],
    /// The velocity, with twice as many values along x.
    enlarged: [Vec<f32>; 3],
    drive: Vec<f32>,
    spare: Vec<f32>,
}

impl FlowFields {
    /// For the coarse `grid`.
    pub fn new(grid: Grid) -> Self {
        let field = |times: usize| vec![0.0; times * grid.count()];
        Self {
            force: [1; 3].map(field),
            enlarged: [2; 3].map(field),
            drive: field(1),
            spare: field(1),
        }
    }
}

/// The distances between neighbours along x, y and z.
fn strides(grid: Grid) -> [usize; 3] {
    [1, grid.plane(), grid.width]
}

/// Where the blocks that have neighbours on all sides start.
fn inner_blocks(grid: Grid) -> impl Iterator<Item = usize> {
    (grid.plane()..grid.count() - grid.plane()).step_by(LANES)
}

impl Flow {
    /// At rest, on the coarse `grid`.
    pub fn new(grid: Grid) -> Self {
        let is_liquid = |index: usize| {
            let point = grid.centre(index);
            point.y > 0.0
                && point.y < bottle::HEIGHT
                && bottle::clearance(point) * 2.0 * grid.scale() > -SLIP
        };
        let open: [Vec<f32>; 3] = [0, 1, 2].map(|axis| {
            let is_open = |at| {
                grid.place(at)[axis] > 0 && is_liquid(at) && is_liquid(at - strides(grid)[axis])
            };
            (0..grid.count()).map(|at| f32::from(is_open(at))).collect()
        });
        let blocks = inner_blocks(grid).filter(|at| (*at..at + LANES).any(is_liquid)).collect();
        let still = || vec![0.0; grid.count()];
        Self {
            grid,
            walls: Walls { open, blocks, poisson: Poisson::new(grid) }.into(),
            velocity: [(); 3].map(|()| still()),
            pressure: still(),
        }
    }

    /// Answers the forces in `fields` with `relaxations` sweeps, and clears them.
    pub fn step(&mut self, fields: &mut FlowFields, relaxations: u32) {
        for axis in 0..3 {
            relax(self, fields, axis, relaxations);
            fields.force[axis].fill(0.0);
        }
        project(self, fields, relaxations);
    }

    /// Makes `fields` ready for [`velocity_at`].
    pub fn enlarge(&self, fields: &mut FlowFields) {
        (0..3).for_each(|axis| enlarge(self, fields, axis));
    }

    /// Draws the liquid round a rod through `point`, along `direction`, towards the rod's `velocity`.
    pub fn stir(&mut self, point: Vec3, direction: Vec3, velocity: Vec3) {
        const REACH: f32 = 0.16;
        let [low, high] =
            [-REACH, REACH].map(|offset| self.grid.cell_at(point + Vec3::Y * 1.5 * offset));
        for at in low..high {
            let offset = self.grid.centre(at) - point;
            let across = offset - 0.6 * offset.project_onto_normalized(direction);
            let grip = (1.0 - across.length_squared() / (REACH * REACH)).max(0.0);
            for (axis, field) in self.velocity.iter_mut().enumerate() {
                // The relaxations that follow spread most of this, so it overshoots.
                field[at] += (2.5 * velocity[axis] - field[at]) * grip;
            }
        }
    }
}

vectorised! {
    /// Viscosity, the forces and the old pressure, for one component.
    fn relax(flow: &mut Flow, fields: &mut FlowFields, axis: usize, relaxations: u32) {
        let (grid, open) = (flow.grid, &flow.walls.open[axis]);
        let ([_, level, row], back) = (strides(grid), strides(grid)[axis]);
        let FlowFields { force, drive, spare, .. } = fields;
        // A face has half of two cells' force, which is a mean over 8 fine cells, and a coarse cell
        // is 2 of them wide.
        const PER_FACE: f32 = DIFFUSION * 0.5 / 8.0 * 4.0;
        for &at in &flow.walls.blocks {
            let (pushes, pressures) = ([at, at - back].map(|at| lanes(&force[axis], at)), [at, at - back].map(|at| lanes(&flow.pressure, at)));
            *lanes_mut(drive, at) =
                std::array::from_fn(|i| PER_FACE * (pushes[0][i] + pushes[1][i]) - (pressures[0][i] - pressures[1][i]));
        }
        let velocity = &mut flow.velocity[axis];
        for sweep in 0..relaxations {
            // The projection left some flow beyond the walls, which the second sweep must not keep.
            if sweep < 2 {
                spare.fill(0.0);
            }
            for &at in &flow.walls.blocks {
                let (own, drive, open) = (lanes(velocity, at), lanes(drive, at), lanes(open, at));
                let (left, right) = (lanes(velocity, at - 1), lanes(velocity, at + 1));
                let (back, front) = (lanes(velocity, at - row), lanes(velocity, at + row));
                let (below, above) = (lanes(velocity, at - level), lanes(velocity, at + level));
                *lanes_mut(spare, at) = std::array::from_fn(|i| {
                    let around = left[i] + right[i] + back[i] + front[i] + below[i] + above[i];
                    (own[i] * (1.0 - 6.0 * DIFFUSION) + DIFFUSION * around + drive[i]) * open[i]
                });
            }
            std::mem::swap(velocity, spare);
        }
    }
}

vectorised! {
    /// Takes out the divergence, and moves the pressure towards what would have prevented it.
    fn project(flow: &mut Flow, fields: &mut FlowFields, relaxations: u32) {
        let (grid, FlowFields { drive: potential, spare, .. }) = (flow.grid, fields);
        let ([_, level, row], [u, v, w]) = (strides(grid), &mut flow.velocity);
        potential.fill(0.0);
        for at in inner_blocks(grid) {
            let (entering, leaving) =
                ([lanes(u, at), lanes(v, at), lanes(w, at)], [lanes(u, at + 1), lanes(v, at + level), lanes(w, at + row)]);
            *lanes_mut(potential, at) = std::array::from_fn(|i| {
                entering[0][i] - leaving[0][i] + entering[1][i] - leaving[1][i] + entering[2][i] - leaving[2][i]
            });
        }
        flow.walls.poisson.solve(potential, &mut spare[..level]);

        let mut fastest = [0.0; LANES];
        for (axis, velocity) in [u, v, w].into_iter().enumerate() {
            for at in inner_blocks(grid) {
                // Nothing crosses the box's own sides, where the cell before is in another row.
                let place = grid.place(at);
                let mut here = lanes(potential, at);
                let mut before = if axis == 2 && place.z == 0 { here } else { lanes(potential, at - strides(grid)[axis]) };
                if axis == 0 && place.x == 0 {
                    (here[0], before[0]) = (0.0, 0.0);
                }
                let own = lanes_mut(velocity, at);
                *own = std::array::from_fn(|i| own[i] - (here[i] - before[i]));
                fastest = std::array::from_fn(|i| max(fastest[i], own[i].abs()));
            }
        }
        let share = 1.0 / relaxations as f32;
        flow.pressure.iter_mut().zip(&*potential).for_each(|(pressure, potential)| *pressure += share * potential);
        let haste = fastest.into_iter().fold(0.0, max) / MAX_SPEED;
        if haste > 1.0 {
            flow.velocity.iter_mut().flatten().for_each(|speed| *speed /= haste);
        }
    }
}

vectorised! {
    /// Interpolates one component to the fine cells along x.
    fn enlarge(flow: &Flow, fields: &mut FlowFields, axis: usize) {
        let velocity = &flow.velocity[axis];
        for at in inner_blocks(flow.grid) {
            let (left, own, right) = (lanes(velocity, at - 1), lanes(velocity, at), lanes(velocity, at + 1));
            // Along its own axis, a component lies half a cell back.
            let [first, second] = if axis == 0 { [[own, right], [right, own]] } else { [[own, left], [own, right]] };
            let pairs: [[f32; 2]; LANES] = std::array::from_fn(|i| [0.75 * first[0][i] + 0.25 * first[1][i], 0.75 * second[0][i] + 0.25 * second[1][i]]);
            fields.enlarged[axis][2 * at..][..2 * LANES].copy_from_slice(pairs.as_flattened());
        }
    }
}

/// The component along `axis`, in the block of the fine `grid` that starts at `place`. It comes
/// straight from the faces, which blurs it equally each way, and so adds no divergence.
#[inline(always)]
pub fn velocity_at(fields: &FlowFields, axis: usize, grid: Grid, place: UVec3) -> Lanes {
    let (enlarged, row, level) = (&fields.enlarged[axis], grid.width, grid.plane() / 2);
    // A fine cell is a quarter of the way from one coarse value to the next.
    let behind = (place + UVec3::AXES[axis]).saturating_sub(UVec3::ONE);
    let (low, high) = (behind / 2, (behind % 2).as_vec3() * 0.5 + 0.25);
    let at = low.y as usize * level + low.z as usize * row + place.x as usize;
    let (a, b) = (lanes(enlarged, at), lanes(enlarged, at + row));
    let (c, d) = (lanes(enlarged, at + level), lanes(enlarged, at + level + row));
    std::array::from_fn(|i| {
        let (below, above) = (a[i] + (b[i] - a[i]) * high.z, c[i] + (d[i] - c[i]) * high.z);
        below + (above - below) * high.y
    })
}

/// Adds a fine block's `values` to the four coarse cells that it lies in, the first being `at`.
#[inline(always)]
pub fn add_to_coarse(field: &mut [f32], at: usize, values: &Lanes) {
    let cells: &mut [f32; LANES / 2] =
        field[at..].first_chunk_mut().expect("the grid has a border");
    *cells = std::array::from_fn(|i| cells[i] + (values[2 * i] + values[2 * i + 1]));
}
