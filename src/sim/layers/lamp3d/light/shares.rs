//! From the solver's surfaces to the share of wax in each of the light's cells.

use super::{
    super::solver::{Fluid, Grid, LANES, share},
    cells::Cells,
};
use glam::Vec3;

/// The part of one of the light's cells that one of the solver's takes, along one axis.
#[derive(Clone, Copy)]
struct Overlap {
    /// The first of the two cells that it may lie in.
    cell: usize,
    parts: [f32; 2],
}

impl Overlap {
    /// For a cell from `start` to `end`, in units of the light's `count` cells.
    fn new(start: f32, end: f32, count: usize) -> Self {
        let cell = (start.max(0.0) as usize).min(count - 2);
        let part = |cell: f32| (end.min(cell + 1.0) - start.max(cell)).max(0.0);
        Self { cell, parts: [part(cell as f32), part(cell as f32 + 1.0)] }
    }
}

/// Resamples the wax of one grid.
pub struct Shares {
    /// For each of the light's cells.
    pub values: Vec<f32>,
    /// For each of the solver's cells along x, y and z.
    overlaps: [Vec<Overlap>; 3],
    strides: [usize; 3],
}

impl Shares {
    /// From the solver's `grid` to the light's `cells`.
    pub fn new(grid: Grid, cells: Cells) -> Self {
        let along = |axis: usize, count: usize| {
            let edge = |cell: usize| {
                let point = grid.point(Vec3::splat(cell as f32 - 0.5));
                cells.place_of(cells.interior.lamp_from_solver(point))[axis]
            };
            let overlap =
                |cell| Overlap::new(edge(cell), edge(cell + 1), cells.sides[axis] as usize);
            (0..count).map(overlap).collect()
        };
        Self {
            values: vec![0.0; cells.count()],
            overlaps: [along(0, grid.width), along(1, grid.levels), along(2, grid.depth)],
            strides: cells.strides(),
        }
    }

    /// Takes the wax of `fluid` as it is now.
    pub fn measure(&mut self, fluid: &Fluid) {
        let [along_x, along_y, along_z] = &self.overlaps;
        let [_, level, row_length] = self.strides;
        self.values.fill(0.0);
        for block in fluid.bodies.iter().flat_map(|body| &body.surface.0) {
            if block.distance.iter().fold(true, |all, distance| all & (*distance >= 1.0)) {
                continue;
            }
            let place = fluid.grid.place(block.at);
            // First along the block, and then into the four rows that it may lie in.
            let columns = &along_x[place.x as usize..][..LANES];
            let first = columns[0].cell;
            let mut row = [0.0; LANES + 1];
            for (overlap, distance) in columns.iter().zip(block.distance) {
                row[overlap.cell - first] += overlap.parts[0] * share(distance);
                row[overlap.cell - first + 1] += overlap.parts[1] * share(distance);
            }
            let depth = along_z[place.z as usize];
            let height = along_y[place.y as usize];
            for (up, back) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                let part = height.parts[up] * depth.parts[back];
                if part > 0.0 {
                    let start =
                        (height.cell + up) * level + (depth.cell + back) * row_length + first;
                    for (value, wax) in self.values[start..].iter_mut().zip(row) {
                        *value += part * wax;
                    }
                }
            }
        }
    }
}
