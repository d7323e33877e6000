//! Carrying wax and its heat along the flow, conservatively.
//!
//! The flux is that of the conservative Allen-Cahn equation, `uφ - γφ(1-φ)(ε∇ψ - n)` with ψ the
//! logit of φ. In this form the two terms that hold the edge's profile cancel exactly on a true
//! profile at any angle, so the grid leaves no mark on a drop's shape.

use super::{
    grid::{Grid, from},
    phase::{WIDTH_CELLS, bound},
};

/// Heat conduction inside wax, in units² per second.
const CONDUCTION: f32 = 2e-4;

/// Scratch fields.
#[derive(Clone, Debug)]
pub struct Transport {
    grid: Grid,
    /// The square root of the odds φ / (1 - φ).
    root_odds: Vec<f32>,
    /// Through each cell's right and upper face, as a share of a cell.
    wax: [Vec<f32>; 2],
    heat: [Vec<f32>; 2],
}

impl Transport {
    /// For `grid`.
    pub fn new(grid: &Grid) -> Self {
        let zeros = || grid.field(0.0);
        Self { grid: *grid, root_odds: zeros(), wax: [zeros(), zeros()], heat: [zeros(), zeros()] }
    }

    /// Moves `share` and `temperature` on by `seconds`, in which the edge relaxes by `sharpening`
    /// (γ times seconds).
    pub fn carry(
        &mut self,
        share: &mut [f32],
        temperature: &mut [f32],
        [level, normal_x, normal_y, stream, open]: [&[f32]; 5],
        [seconds, sharpening]: [f32; 2],
    ) {
        let (stride, cell) = (self.grid.stride(), self.grid.cell);
        let count = share.len() - 2 * stride;
        for (root, share) in self.root_odds.iter_mut().zip(&*share) {
            *root = (share / (1.0 - share)).sqrt();
        }
        let per_area = seconds / (cell * cell);
        let (sharpening, conduction) = (sharpening / cell, CONDUCTION * per_area);

        // The flow through a face is the difference of the stream function between its ends.
        let axes = [(1, stride, per_area, normal_x), (stride, 1, -per_area, normal_y)];
        for (axis, (next, other_end, scale, normal)) in axes.into_iter().enumerate() {
            let [odds, level, normal, warmth, open] =
                [&self.root_odds[..], level, normal, temperature, open]
                    .map(|field| (from(field, stride, count), from(field, stride + next, count)));
            let ends = (from(stream, stride, count), from(stream, stride - other_end, count));
            let (wax, heat) =
                (&mut self.wax[axis][stride..][..count], &mut self.heat[axis][stride..][..count]);
            for i in 0..count {
                let liquid = 1.0 / (1.0 + odds.0[i] * odds.1[i]);
                let face = odds.0[i] * odds.1[i] * liquid;
                let excess =
                    WIDTH_CELLS * (level.1[i] - level.0[i]) - 0.5 * (normal.0[i] + normal.1[i]);
                let passable = face * open.0[i] * open.1[i];
                let flux =
                    passable * (scale * (ends.0[i] - ends.1[i]) - sharpening * liquid * excess);
                let (here, there) = (warmth.0[i], warmth.1[i]);
                wax[i] = flux;
                heat[i] = flux * if flux > 0.0 { here } else { there }
                    + conduction * passable * (here - there);
            }
        }

        let [wax, heat] = [&self.wax, &self.heat].map(|[x, y]| {
            [
                from(x, stride - 1, count),
                from(x, stride, count),
                from(y, 0, count),
                from(y, stride, count),
            ]
        });
        let (share, temperature) =
            (&mut share[stride..][..count], &mut temperature[stride..][..count]);
        for i in 0..count {
            let gained = wax[0][i] - wax[1][i] + wax[2][i] - wax[3][i];
            let warmed = heat[0][i] - heat[1][i] + heat[2][i] - heat[3][i];
            share[i] = bound(share[i] + gained);
            // The constant keeps the temperature of all but empty cells from swinging wildly.
            let change = (warmed - gained * temperature[i]) / (share[i] + 1e-4);
            temperature[i] = (temperature[i] + change).clamp(1e-3, 1.0);
        }
    }
}
