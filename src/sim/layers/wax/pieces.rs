//! Connected pieces of wax and of liquid, and the tidying of those too small to look right.

use super::{grid::Grid, phase::bound};
use glam::Vec2;

/// Drops smaller than a disc of this radius dissolve: satellites show, but leave no dust.
const SPECK_RADIUS: f32 = 0.032;
/// Liquid trapped inside wax is squeezed out if it is smaller than a disc of this radius.
const HOLE_RADIUS: f32 = 0.16;
const SURVEY_SECONDS: f32 = 0.4;
/// Bounds the list, so that it never reallocates; any more wait for the next survey.
const MAX_FLAWS: usize = 64;

/// A speck or a hole, and how fast its share changes.
#[derive(Clone, Copy, Debug)]
struct Flaw {
    centre: Vec2,
    reach: f32,
    rate: f32,
}

/// Scratch space for flood fills, and the flaws found by the last survey.
#[derive(Clone, Debug)]
pub struct Pieces {
    seen: Vec<bool>,
    members: Vec<usize>,
    flaws: Vec<Flaw>,
    until_survey: f32,
}

impl Pieces {
    /// For `grid`.
    pub fn new(grid: &Grid) -> Self {
        let count = grid.field(0.0).len();
        let (seen, members) = (vec![true; count], Vec::with_capacity(count));
        Self { seen, members, flaws: Vec::with_capacity(MAX_FLAWS), until_survey: 0.0 }
    }

    /// Calls `visit` with each piece: whether it is wax, and its cells.
    pub fn each(&mut self, grid: &Grid, share: &[f32], mut visit: impl FnMut(bool, &[usize])) {
        let Self { seen, members, .. } = self;
        grid.cells().for_each(|at| seen[at] = false);
        grid.cells().for_each(|start| {
            if std::mem::replace(&mut seen[start], true) {
                return;
            }
            let is_wax = share[start] > 0.5;
            members.clear();
            members.push(start);
            let mut done = 0;
            while let Some(&at) = members.get(done) {
                for next in [at - 1, at + 1, at - grid.stride(), at + grid.stride()] {
                    if !seen[next] && (share[next] > 0.5) == is_wax {
                        seen[next] = true;
                        members.push(next);
                    }
                }
                done += 1;
            }
            visit(is_wax, members);
        });
    }

    /// Shrinks specks and holes a little, and clears haze. This is a cheat that serves the look:
    /// it stands for the third dimension, in which trapped liquid would drain and specks merge.
    pub fn tidy(&mut self, grid: &Grid, share: &mut [f32], seconds: f32) {
        self.until_survey -= seconds;
        if self.until_survey <= 0.0 {
            self.until_survey = SURVEY_SECONDS;
            self.survey(grid, share);
        }
        for flaw in &self.flaws {
            for at in grid.near(flaw.centre, flaw.reach) {
                share[at] += (flaw.rate * seconds).clamp(-0.5, 0.5) * share[at] * (1.0 - share[at]);
            }
        }
        // Whatever is less than half wax fades, and whatever is more fills in.
        let haze = 0.3 * seconds;
        share.iter_mut().for_each(|s| *s = bound(*s + haze * *s * (1.0 - *s) * (*s - 0.5)));
    }

    fn survey(&mut self, grid: &Grid, share: &[f32]) {
        let mut flaws = std::mem::take(&mut self.flaws);
        flaws.clear();
        self.each(grid, share, |is_wax, cells| {
            let radius = (cells.len() as f32 / std::f32::consts::PI).sqrt() * grid.cell;
            if radius < if is_wax { SPECK_RADIUS } else { HOLE_RADIUS } && flaws.len() < MAX_FLAWS {
                let points = cells.iter().map(|at| grid.centre(*at));
                let (low, high) =
                    points.fold((Vec2::MAX, Vec2::MIN), |(low, high), p| (low.min(p), high.max(p)));
                let reach = (high - low).max_element() / 2.0 + 2.5 * grid.cell;
                flaws.push(Flaw {
                    centre: (low + high) / 2.0,
                    reach,
                    rate: if is_wax { -0.35 } else { 3.0 },
                });
            }
        });
        self.flaws = flaws;
    }
}
