//! Poisson's equation on the flow's box, solved directly: cosine transforms along x and z turn it
//! into a tridiagonal system up each column. The box is so narrow that a transform is quickest as a
//! product with a matrix.

use super::grid::{Grid, LANES, lanes, lanes_mut, vectorised};

/// The solver for one grid.
#[derive(Debug)]
pub struct Poisson {
    grid: Grid,
    /// The orthonormal cosine basis by mode and then place, and by place and then mode.
    bases: [Vec<f32>; 2],
    /// The pivots' reciprocals, level by level.
    pivots: Vec<f32>,
}

impl Poisson {
    /// Factorises the equation for `grid`, through whose sides nothing flows.
    pub fn new(grid: Grid) -> Self {
        use std::f64::consts::PI;
        let (width, plane) = (grid.width, grid.plane());
        let cosine = |mode: usize, place: usize| {
            let norm = (if mode == 0 { 1.0 } else { 2.0 } / width as f64).sqrt();
            (norm * (PI * mode as f64 * (place as f64 + 0.5) / width as f64).cos()) as f32
        };
        let by_mode = (0..plane).map(|at| cosine(at / width, at % width)).collect();
        let by_place = (0..plane).map(|at| cosine(at % width, at / width)).collect();
        let mut pivots = vec![0.0; grid.count()];
        for mode in 0..plane {
            let across: f64 = [mode % width, mode / width]
                .iter()
                .map(|mode| 2.0 - 2.0 * (PI * *mode as f64 / width as f64).cos())
                .sum();
            (0..grid.levels).fold(0.0, |below: f64, level| {
                // The constant mode has no level of its own, so its top is tied to 0.
                let is_end = level == 0 || (level == grid.levels - 1 && mode > 0);
                let pivot = (across + if is_end { 1.0 } else { 2.0 } - below).recip();
                pivots[level * plane + mode] = pivot as f32;
                pivot
            });
        }
        Self { grid, bases: [by_mode, by_place], pivots }
    }

    /// Replaces `field` by the function whose Laplacian is minus it. `scratch` holds one level.
    pub fn solve(&self, field: &mut [f32], scratch: &mut [f32]) {
        solve(self, field, scratch);
    }
}

vectorised! {
    fn solve(poisson: &Poisson, field: &mut [f32], scratch: &mut [f32]) {
        let Poisson { grid, bases: [by_mode, by_place], pivots } = poisson;
        let (width, plane) = (grid.width, grid.plane());
        for level in field.chunks_exact_mut(plane) {
            multiply(by_mode, level, scratch, width);
            multiply(scratch, by_place, level, width);
        }
        // The Thomas algorithm, on all modes at once.
        for at in (plane..field.len()).step_by(LANES) {
            let (below, pivot) = (lanes(field, at - plane), lanes(pivots, at - plane));
            let own = lanes_mut(field, at);
            *own = std::array::from_fn(|lane| own[lane] + below[lane] * pivot[lane]);
        }
        for at in (0..field.len()).step_by(LANES).rev() {
            let above = if at + plane < field.len() { lanes(field, at + plane) } else { [0.0; LANES] };
            let (pivot, own) = (lanes(pivots, at), lanes_mut(field, at));
            *own = std::array::from_fn(|lane| (own[lane] + above[lane]) * pivot[lane]);
        }
        for level in field.chunks_exact_mut(plane) {
            multiply(by_place, level, scratch, width);
            multiply(scratch, by_mode, level, width);
        }
    }
}

/// The product of two square matrices, four rows at a time so that the sums do not wait on each other.
#[inline(always)]
fn multiply(left: &[f32], right: &[f32], product: &mut [f32], width: usize) {
    for (left, product) in left.chunks_exact(4 * width).zip(product.chunks_exact_mut(4 * width)) {
        let rows: [&[f32]; 4] = std::array::from_fn(|row| &left[row * width..][..width]);
        for column in (0..width).step_by(LANES) {
            let mut sums = [[0.0; LANES]; 4];
            for (inner, right) in right.chunks_exact(width).enumerate().take(width) {
                let right = lanes(right, column);
                for (sum, row) in sums.iter_mut().zip(rows) {
                    let factor = row[inner];
                    *sum = std::array::from_fn(|lane| sum[lane] + factor * right[lane]);
                }
            }
            for (row, sum) in sums.into_iter().enumerate() {
                *lanes_mut(product, row * width + column) = sum;
            }
        }
    }
}
