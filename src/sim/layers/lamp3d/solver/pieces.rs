//! Finding the connected pieces of a surface, and cutting one out as a surface of its own.

use super::{
    grid::{FLOOR, Grid, LANES},
    surface::{BAND, Block, Canvas, LevelSet, share},
};
use glam::Vec3;

/// Pieces past this many wait for a later look.
const MAX_PIECES: usize = 16;
/// The label of a cell that no flood fill has reached.
const UNSEEN: u8 = u8::MAX;

/// One connected piece.
#[derive(Clone, Copy, Debug, Default)]
pub struct Piece {
    /// Its volume, in cells.
    pub volume: f32,
    /// Its centre of volume, in the lamp's units.
    pub centre: Vec3,
    /// Whether it has wax in the lowest level.
    pub touches_floor: bool,
}

/// The pieces of one surface, and the piece that each of its cells is in or nearest to.
pub struct Pieces {
    grid: Grid,
    /// The pieces, in the order of their labels.
    pub found: Vec<Piece>,
    labels: Vec<u8>,
    /// The labelled cells: those in the wax, and then the others by their distance from it.
    queue: Vec<u32>,
}

impl Pieces {
    /// With no pieces, and room for `grid`.
    pub fn new(grid: Grid) -> Self {
        Self {
            grid,
            found: Vec::with_capacity(MAX_PIECES),
            labels: vec![UNSEEN; grid.count()],
            queue: Vec::with_capacity(grid.count()),
        }
    }

    /// Counts the pieces of `surface`, which is on `canvas`.
    pub fn count(&mut self, surface: &LevelSet, canvas: &Canvas) -> usize {
        for at in self.queue.drain(..) {
            self.labels[at as usize] = UNSEEN;
        }
        self.found.clear();
        let has_wax =
            |block: &&Block| block.distance.iter().fold(false, |any, own| any | (*own < 0.0));
        for (start, distance) in
            surface.0.iter().filter(has_wax).flat_map(|block| (block.at..).zip(block.distance))
        {
            if distance < 0.0 && self.labels[start] == UNSEEN {
                // Any more count as part of the last.
                if self.found.len() < MAX_PIECES {
                    self.found.push(Piece::default());
                }
                let first = self.queue.len();
                self.labels[start] = self.found.len() as u8 - 1;
                self.queue.push(start as u32);
                self.flood(first, canvas, 0.0);
            }
        }
        self.found.len()
    }

    /// Spreads the labels of the queue from `first` on, through cells nearer than `limit`.
    fn flood(&mut self, mut first: usize, canvas: &Canvas, limit: f32) {
        let faces = self.grid.faces();
        let floor = FLOOR * self.grid.plane();
        while let Some(at) = self.queue.get(first).map(|at| *at as usize) {
            for next in faces.map(|step| at.wrapping_add_signed(step)) {
                if next >= floor && canvas.field[next] < limit && self.labels[next] == UNSEEN {
                    self.labels[next] = self.labels[at];
                    self.queue.push(next as u32);
                }
            }
            first += 1;
        }
    }

    /// After [`Self::count`], labels the band round the pieces too, and fills in `found`.
    pub fn measure(&mut self, canvas: &Canvas) {
        self.flood(0, canvas, BAND);
        for &at in &self.queue {
            let at = at as usize;
            let piece = &mut self.found[usize::from(self.labels[at])];
            let wax = share(canvas.field[at]);
            piece.volume += wax;
            piece.centre += wax * self.grid.centre(at);
            piece.touches_floor |= wax > 0.5 && at < (FLOOR + 1) * self.grid.plane();
        }
        for piece in &mut self.found {
            piece.centre /= piece.volume;
        }
    }

    /// After [`Self::measure`], makes `part` the surface of those pieces of `whole` that `is_kept`
    /// picks. `canvas` must be clear, and is left so.
    pub fn cut(
        &self,
        whole: &LevelSet,
        is_kept: impl Fn(usize) -> bool,
        canvas: &mut Canvas,
        part: &mut LevelSet,
    ) {
        let is_own = |at: usize| self.labels[at] != UNSEEN && is_kept(self.labels[at].into());
        canvas.add(whole);
        for (at, _) in whole.cells() {
            if !is_own(at) {
                canvas.field[at] = BAND;
            }
        }
        // Where another piece was nearer, the distance is found again from the cells round about.
        // Each sweep carries it at least one cell further.
        let strides = self.grid.strides();
        let field = &mut canvas.field;
        for _ in 0..BAND as usize {
            for block in &whole.0 {
                for at in (block.at..block.at + LANES).filter(|at| !is_own(*at)) {
                    let mut nearest = strides.map(|step| field[at - step].min(field[at + step]));
                    nearest.sort_by(f32::total_cmp);
                    // From a distance of 1 on, a cell holds no wax.
                    field[at] = field[at].min(next_distance(nearest)).max(1.0);
                }
            }
        }
        canvas.copy_to(part);
        canvas.clear();
    }
}

/// The distance at a cell whose nearer neighbours along the three axes, in order, are at `a`, `b`
/// and `c`: the upwind solution of the eikonal equation |∇φ| = 1 (Zhao 2005).
fn next_distance([a, b, c]: [f32; 3]) -> f32 {
    if a + 1.0 <= b {
        return a + 1.0;
    }
    let from_two = (a + b + (2.0 - (a - b).powi(2)).sqrt()) / 2.0;
    if from_two <= c {
        return from_two;
    }
    let sum = a + b + c;
    let squares = a * a + b * b + c * c;
    (sum + (sum * sum - 3.0 * (squares - 1.0)).max(0.0).sqrt()) / 3.0
}
