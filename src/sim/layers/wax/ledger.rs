//! Keeping the wax where it is, while the cheats that tidy it make and destroy a little.
//!
//! Healing films and filling holes make wax where the lamp is busy. If every edge in the tank paid
//! for that, wax would pass from the quiet side to the busy one, which would grow busier still: a
//! wide lamp would end with all its wax at one end. So only the edges nearby pay.

use super::{
    grid::Grid,
    phase::{bound, edge},
};

/// About how far to each side a debt is shared.
const REACH: f32 = 0.2;

/// The wax in each column of the grid.
#[derive(Clone, Debug)]
pub struct Ledger {
    /// What each column is owed, and how much edge it has.
    owed: Vec<f32>,
    edges: Vec<f32>,
}

impl Ledger {
    /// For `grid`.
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
        add_by_column(edges, share, edge);
        let kept = (-grid.cell / REACH).exp();
        spread(owed, kept);
        spread(edges, kept);
        let moved = owed.iter().map(|owed| f64::from(owed.abs())).sum();
        owed.iter_mut()
            .zip(&*edges)
            .for_each(|(owed, edges)| *owed = (*owed / (edges + 1e-3)).clamp(-0.5, 0.5));
        for row in share.chunks_exact_mut(owed.len()) {
            row.iter_mut()
                .zip(&*owed)
                .for_each(|(share, shift)| *share = bound(*share + shift * edge(*share)));
        }
        moved
    }
}

fn add_by_column(sums: &mut [f32], field: &[f32], term: impl Fn(f32) -> f32) {
    for row in field.chunks_exact(sums.len()) {
        sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += term(*value));
    }
}

/// Blurs `values` to the right and then to the left, each place passing on the share `kept`.
fn spread(values: &mut [f32], kept: f32) {
    let pass_on = |carried: f32, value: &mut f32| {
        let all = carried + *value;
        *value = all * (1.0 - kept);
        all * kept
    };
    // What reaches a wall is turned back, so that neither side is favoured.
    let at_right = values.iter_mut().fold(0.0, pass_on);
    let at_left = values.iter_mut().rev().fold(at_right, pass_on);
    values.iter_mut().fold(at_left, |carried, value| {
        *value += carried * (1.0 - kept);
        carried * kept
    });
}
