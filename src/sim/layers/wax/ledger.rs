//! Keeping the wax where it is, while the cheats that tidy it make and destroy a little.
//!
//! Healing films and filling holes make wax where the lamp is busy. If every edge in the lamp paid
//! for that, wax would pass from the quiet side to the busy one, which would grow busier still: a
//! wide lamp would end with all its wax at one end. So only the edges nearby pay.

use super::{
    grid::Grid,
    phase::{self, MAX_SHIFT},
};

/// About how far to each side a debt is shared.
const REACH: f32 = 0.2;
/// Keeps the division finite in a column with no edge near it.
const LEAST_EDGE: f32 = 1e-3;

/// The wax in each column of the grid.
#[derive(Clone, Debug)]
pub struct Ledger {
    /// What each column is owed, in cells.
    owed: Vec<f32>,
    /// How much edge each column has: what it would gain if that moved out by ε.
    edges: Vec<f32>,
}

impl Ledger {
    /// An empty ledger for the columns of `grid`.
    pub fn new(grid: &Grid) -> Self {
        Self { owed: vec![0.0; grid.stride()], edges: vec![0.0; grid.stride()] }
    }

    /// Notes how much each column holds.
    pub fn open(&mut self, share: &[f32]) {
        self.owed.fill(0.0);
        add_by_column(&mut self.owed, share, |share| share);
    }

    /// Moves the edges in and near each column so as to give back what it has lost since, and
    /// returns how much wax that took, in cells.
    pub fn settle(&mut self, grid: &Grid, share: &mut [f32]) -> f64 {
        let Self { owed, edges } = self;
        edges.fill(0.0);
        add_by_column(owed, share, |share| -share);
        add_by_column(edges, share, phase::slope);

        let passed = (-grid.cell / REACH).exp();
        spread(owed, passed);
        spread(edges, passed);
        let moved = owed.iter().map(|owed| f64::from(owed.abs())).sum();

        // To spare a buffer, each debt is replaced by the shift of the edge that repays it.
        let shifts = owed;
        for (shift, edge) in shifts.iter_mut().zip(&*edges) {
            *shift = (*shift / (edge + LEAST_EDGE)).clamp(-MAX_SHIFT, MAX_SHIFT);
        }
        for row in share.chunks_exact_mut(shifts.len()) {
            for (share, shift) in row.iter_mut().zip(&*shifts) {
                *share = phase::shifted(*share, *shift);
            }
        }
        moved
    }
}

/// Adds `term` of each value in `field` to the sum of its column.
fn add_by_column(sums: &mut [f32], field: &[f32], term: impl Fn(f32) -> f32) {
    for row in field.chunks_exact(sums.len()) {
        for (sum, value) in sums.iter_mut().zip(row) {
            *sum += term(*value);
        }
    }
}

/// An exponential blur, to the right and then to the left. Each place passes on the fraction
/// `passed` of what it has. What reaches a wall is turned back, so that neither side is favoured.
fn spread(values: &mut [f32], passed: f32) {
    let pass_on = |carried: f32, value: &mut f32| {
        let all = carried + *value;
        *value = all * (1.0 - passed);
        all * passed
    };
    let at_right = values.iter_mut().fold(0.0, pass_on);
    let mut carried = values.iter_mut().rev().fold(at_right, pass_on);
    for value in values {
        *value += carried * (1.0 - passed);
        carried *= passed;
    }
}
