//! Poisson's equation on the flow's box, solved directly: cosine transforms along x and z turn it
//! into a tridiagonal system up each column (Hockney 1965). The box is so narrow that a transform is
//! quickest as a product with a matrix.

use super::grid::{Grid, LANES, lanes, lanes_mut};
use std::{array::from_fn, f64::consts::PI};

/// The rows of a product that are summed together, so that the sums do not wait on each other.
const ROWS: usize = 4;

/// The orthonormal cosine basis along one axis.
#[derive(Debug)]
struct Basis {
    /// C, with a row for each mode.
    matrix: Vec<f32>,
    /// Cᵀ, which is also its inverse.
    transposed: Vec<f32>,
}

impl Basis {
    fn new(count: usize) -> Self {
        let cosine = |mode: usize, place: usize| {
            let norm = (if mode == 0 { 1.0 } else { 2.0 } / count as f64).sqrt();
            (norm * (PI * mode as f64 * (place as f64 + 0.5) / count as f64).cos()) as f32
        };
        Self {
            matrix: (0..count * count).map(|at| cosine(at / count, at % count)).collect(),
            transposed: (0..count * count).map(|at| cosine(at % count, at / count)).collect(),
        }
    }
}

/// The solver for one grid.
#[derive(Debug)]
pub struct Poisson {
    grid: Grid,
    along_x: Basis,
    along_z: Basis,
    /// The reciprocals of the tridiagonal systems' pivots, level by level.
    pivots: Vec<f32>,
}

impl Poisson {
    /// Factorises the equation for `grid`, through whose sides nothing flows.
    pub fn new(grid: Grid) -> Self {
        Self {
            grid,
            along_x: Basis::new(grid.width),
            along_z: Basis::new(grid.depth),
            pivots: factorise(grid),
        }
    }

    /// Replaces `field` by the function whose Laplacian is minus it. `scratch` holds one level.
    pub fn solve(&self, field: &mut [f32], scratch: &mut [f32]) {
        solve(self, field, scratch);
    }
}

/// The pivots' reciprocals for each mode's system up a column, −q₋ + (2 + λx + λz) q − q₊ = f.
fn factorise(grid: Grid) -> Vec<f32> {
    let width = grid.width;
    // Minus the second difference multiplies a cosine by this λ.
    let eigenvalue =
        |mode: usize, count: usize| 2.0 - 2.0 * (PI * mode as f64 / count as f64).cos();
    let mut pivots = vec![0.0; grid.count()];
    for mode in 0..grid.plane() {
        let across = eigenvalue(mode % width, width) + eigenvalue(mode / width, grid.depth);
        let mut below = 0.0;
        for level in 0..grid.levels {
            // The equation leaves the constant mode's value free, so its top is tied to 0.
            let is_end = level == 0 || (level == grid.levels - 1 && mode > 0);
            let neighbours = if is_end { 1.0 } else { 2.0 };
            let pivot = f64::recip(across + neighbours - below);
            pivots[level * grid.plane() + mode] = pivot as f32;
            below = pivot;
        }
    }
    pivots
}

#[multiversion::multiversion(targets("x86_64+avx2", "aarch64+neon"))]
fn solve(poisson: &Poisson, field: &mut [f32], scratch: &mut [f32]) {
    let Poisson { grid, along_x, along_z, pivots } = poisson;
    // Each level F becomes its modes, Cz F Cxᵀ.
    for level in field.chunks_exact_mut(grid.plane()) {
        multiply(&along_z.matrix, level, scratch, grid.depth, grid.width);
        multiply(scratch, &along_x.transposed, level, grid.width, grid.width);
    }
    solve_columns(field, pivots, grid.plane());
    // Each level's modes Q become values again, Czᵀ Q Cx.
    for level in field.chunks_exact_mut(grid.plane()) {
        multiply(&along_z.transposed, level, scratch, grid.depth, grid.width);
        multiply(scratch, &along_x.matrix, level, grid.width, grid.width);
    }
}

/// The Thomas algorithm, on all modes at once: it eliminates upwards, and then substitutes downwards.
#[inline(always)]
fn solve_columns(field: &mut [f32], pivots: &[f32], plane: usize) {
    for at in (plane..field.len()).step_by(LANES) {
        let below = lanes(field, at - plane);
        let pivot = lanes(pivots, at - plane);
        let own = lanes_mut(field, at);
        *own = from_fn(|lane| own[lane] + below[lane] * pivot[lane]);
    }
    for at in (0..field.len()).step_by(LANES).rev() {
        let above = if at + plane < field.len() { lanes(field, at + plane) } else { [0.0; LANES] };
        let pivot = lanes(pivots, at);
        let own = lanes_mut(field, at);
        *own = from_fn(|lane| (own[lane] + above[lane]) * pivot[lane]);
    }
}

/// The product of two matrices. `left` has `terms` columns, and the other two have `width`.
#[inline(always)]
fn multiply(left: &[f32], right: &[f32], product: &mut [f32], terms: usize, width: usize) {
    for (left, product) in
        left.chunks_exact(ROWS * terms).zip(product.chunks_exact_mut(ROWS * width))
    {
        let rows: [&[f32]; ROWS] = from_fn(|row| &left[row * terms..][..terms]);
        for column in (0..width).step_by(LANES) {
            let mut sums = [[0.0; LANES]; ROWS];
            for (inner, right) in right.chunks_exact(width).enumerate().take(terms) {
                let right = lanes(right, column);
                for (sum, row) in sums.iter_mut().zip(rows) {
                    let factor = row[inner];
                    *sum = from_fn(|lane| sum[lane] + factor * right[lane]);
                }
            }
            for (row, sum) in sums.into_iter().enumerate() {
                *lanes_mut(product, row * width + column) = sum;
            }
        }
    }
}
