//! Flow with no inertia, from the forces on the liquid.
//!
//! With drag α from the glass and viscosity μ, the stream function obeys
//! `-∇²(α - μ∇²)ψ = curl f`, and is 0 on the walls. A sine transform across the grid's shorter
//! side turns each factor into a tridiagonal system along the longer one, so the solve is direct
//! and takes n log n.

use super::grid::Grid;
use rustfft::{Fft, FftPlanner, num_complex::Complex32};
use std::{fmt, sync::Arc};

/// The solver for one grid. It works on nodes: a field's entry stands for its cell's upper right
/// corner.
#[derive(Clone)]
pub struct Flow {
    /// Nodes across the shorter side, and the distance between them in a field.
    modes: usize,
    mode_step: usize,
    /// The same along the longer side.
    lines: usize,
    line_step: usize,
    first_node: usize,
    fft: Arc<dyn Fft<f32>>,
    pair: Vec<Complex32>,
    scratch: Vec<Complex32>,
    /// Line by line, with a spare line so that they pair up.
    spectrum: Vec<f32>,
    /// The pivots' reciprocals for each factor, line by line.
    factors: [Vec<f32>; 2],
    gain: f32,
}

impl Flow {
    /// Factorises the equation for `grid`.
    pub fn new(grid: &Grid, drag: f32, viscosity: f32) -> Self {
        let mut sides = [(grid.columns - 1, 1), (grid.rows - 1, grid.stride())];
        sides.sort_unstable();
        let [(modes, mode_step), (lines, line_step)] = sides;
        let fft = FftPlanner::new().plan_fft_forward(2 * (modes + 1));
        let area = grid.cell * grid.cell;
        let factors = [0.0, drag * area / viscosity].map(|shift| {
            let mut pivots = vec![0.0; modes * lines];
            for mode in 0..modes {
                let angle = std::f64::consts::PI * (mode + 1) as f64 / (modes + 1) as f64;
                let diagonal = 4.0 - 2.0 * angle.cos() + f64::from(shift);
                (0..lines).fold(0.0, |above: f64, line| {
                    let pivot = (diagonal - above).recip();
                    pivots[line * modes + mode] = pivot as f32;
                    pivot
                });
            }
            pivots
        });
        Self {
            modes,
            mode_step,
            lines,
            line_step,
            first_node: grid.index(0, 0),
            pair: vec![Complex32::ZERO; fft.len()],
            scratch: vec![Complex32::ZERO; fft.get_inplace_scratch_len()],
            spectrum: vec![0.0; modes * (lines + 1)],
            // Each FFT below gives twice the sine transform, which is its own inverse but for scale.
            gain: area * area / viscosity / fft.len() as f32,
            fft,
            factors,
        }
    }

    /// Writes the stream function for the given curl of the force to the inner nodes of `stream`.
    pub fn solve(&mut self, curl: &[f32], stream: &mut [f32]) {
        let (modes, step) = (self.modes, self.mode_step);
        let mut spectrum = std::mem::take(&mut self.spectrum);
        let starts = (self.first_node..).step_by(2 * self.line_step);
        for (two_lines, start) in spectrum.chunks_exact_mut(2 * modes).zip(starts.clone()) {
            let (a, b) = (&curl[start..], &curl[start + self.line_step..]);
            self.transform(|mode| Complex32::new(a[mode * step], b[mode * step]));
            let (a, b) = two_lines.split_at_mut(modes);
            for ((a, b), value) in a.iter_mut().zip(b).zip(&self.pair[1..]) {
                (*a, *b) = (-value.im * self.gain, value.re * self.gain);
            }
        }
        let (used, spare) = spectrum.split_at_mut(modes * self.lines);
        spare.fill(0.0);
        self.factors.iter().for_each(|pivots| solve_tridiagonal(used, pivots, modes));
        for (two_lines, start) in spectrum.chunks_exact(2 * modes).zip(starts) {
            self.transform(|mode| Complex32::new(two_lines[mode], two_lines[modes + mode]));
            for (value, at) in self.pair[1..=modes].iter().zip((start..).step_by(step)) {
                (stream[at], stream[at + self.line_step]) = (-value.im, value.re);
            }
        }
        self.spectrum = spectrum;
    }

    /// Two sine transforms in one FFT: the odd extension of a real line has an imaginary
    /// spectrum, so a second line can ride in the imaginary part.
    fn transform(&mut self, value: impl Fn(usize) -> Complex32) {
        let (rising, falling) = self.pair.split_at_mut(self.modes + 1);
        (rising[0], falling[0]) = (Complex32::ZERO, Complex32::ZERO);
        for (mode, (up, down)) in rising[1..].iter_mut().zip(falling.iter_mut().rev()).enumerate() {
            *up = value(mode);
            *down = -*up;
        }
        self.fft.process_with_scratch(&mut self.pair, &mut self.scratch);
    }
}

/// The Thomas algorithm for off-diagonals of -1, on all modes at once so that it vectorises.
fn solve_tridiagonal(values: &mut [f32], pivots: &[f32], modes: usize) {
    let starts = (modes..values.len()).step_by(modes);
    for start in starts.clone() {
        let (done, rest) = values.split_at_mut(start);
        let above = done[start - modes..].iter().zip(&pivots[start - modes..]);
        rest.iter_mut().zip(above).for_each(|(value, (above, pivot))| *value += above * pivot);
    }
    let last = values.len() - modes;
    values[last..].iter_mut().zip(&pivots[last..]).for_each(|(value, pivot)| *value *= pivot);
    for start in starts.rev() {
        let (rest, done) = values.split_at_mut(start);
        let line = rest[start - modes..].iter_mut().zip(&pivots[start - modes..]);
        line.zip(&*done).for_each(|((value, pivot), below)| *value = (*value + below) * pivot);
    }
}

impl fmt::Debug for Flow {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Flow({} x {})", self.modes, self.lines)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::DVec2;

    #[test]
    fn a_product_of_sines_is_scaled_by_the_operator() {
        for half_extent in [DVec2::new(1.5, 1.0), DVec2::new(1.0, 1.52)] {
            let grid = Grid::new(half_extent, 64, false);
            let wave = glam::Vec2::new(3.0, 2.0) * std::f32::consts::PI / grid.size();
            let (mut curl, mut stream) = (grid.field(0.0), grid.field(0.0));
            for at in grid.cells() {
                curl[at] =
                    ((grid.centre(at) + grid.cell / 2.0) * wave).map(f32::sin).element_product();
            }
            Flow::new(&grid, 2.0, 0.01).solve(&curl, &mut stream);
            let operator = wave.length_squared() * (2.0 + 0.01 * wave.length_squared());
            assert!(grid.cells().all(|at| (stream[at] * operator - curl[at]).abs() < 0.005));
        }
    }
}
