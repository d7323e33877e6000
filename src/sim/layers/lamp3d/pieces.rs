//! Finding the connected pieces of a surface, and cutting one out as a surface of its own.

use super::{
    grid::{FLOOR, Grid, LANES},
    surface::{BAND, Canvas, Surface, share},
};
use glam::Vec3;

/// Pieces past this many wait for a later look.
const MAX_PIECES: usize = 16;
const UNSEEN: u8 = u8::MAX;

/// One connected piece.
#[derive(Clone, Copy, Debug, Default)]
pub struct Piece {
    /// In cells.
    pub volume: f32,
    /// In the lamp's units.
    pub centre: Vec3,
    pub touches_floor: bool,
}

/// The pieces of one surface, and the piece that each of its cells is in or nearest to.
pub struct Pieces {
    grid: Grid,
    pub found: Vec<Piece>,
    labels: Vec<u8>,
    /// The labelled cells: those in the wax, and then the others by their distance from it.
    queue: Vec<u32>,
}

impl Pieces {
    /// With room for `grid`.
    pub fn new(grid: Grid) -> Self {
        let (found, queue) = (Vec::with_capacity(MAX_PIECES), Vec::with_capacity(grid.count()));
        Self { grid, found, labels: vec![UNSEEN; grid.count()], queue }
    }

    /// Counts the pieces of `surface`, which is on `canvas`.
    pub fn count(&mut self, surface: &Surface, canvas: &Canvas) -> usize {
        self.queue.drain(..).for_each(|at| self.labels[at as usize] = UNSEEN);
        self.found.clear();
        for (start, distance) in surface.cells() {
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
        let (faces, floor) = (self.grid.faces(), FLOOR * self.grid.plane());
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
            let (at, piece) = (at as usize, &mut self.found[usize::from(self.labels[at as usize])]);
            let wax = share(canvas.field[at]);
            piece.volume += wax;
            piece.centre += wax * self.grid.centre(at);
            piece.touches_floor |= wax > 0.5 && at < (FLOOR + 1) * self.grid.plane();
        }
        self.found.iter_mut().for_each(|piece| piece.centre /= piece.volume);
    }

    /// After [`Self::measure`], makes `part` the surface of those pieces of `whole` that `is_kept`
    /// picks. `canvas` must be clear, and is left so.
    pub fn cut(
        &self,
        whole: &Surface,
        is_kept: impl Fn(usize) -> bool,
        canvas: &mut Canvas,
        part: &mut Surface,
    ) {
        let is_own = |at: usize| self.labels[at] != UNSEEN && is_kept(self.labels[at].into());
        canvas.add(whole);
        whole.cells().filter(|(at, _)| !is_own(*at)).for_each(|(at, _)| canvas.field[at] = BAND);
        // Where another piece was nearer, the distance is found again from the cells round about.
        let [_, _, _, row, _, level] = self.grid.faces();
        for _ in 0..BAND as usize {
            for at in whole
                .0
                .iter()
                .flat_map(|block| block.at..block.at + LANES)
                .filter(|at| !is_own(*at))
            {
                let field = &mut canvas.field;
                let mut nearest = [1, row as usize, level as usize]
                    .map(|step| field[at - step].min(field[at + step]));
                nearest.sort_by(f32::total_cmp);
                field[at] = field[at].min(next_distance(nearest)).max(1.0);
            }
        }
        canvas.copy_to(part);
        canvas.clear();
    }
}

/// The distance at a cell whose nearer neighbours along the three axes, in order, are at `a`, `b`
/// and `c`: the upwind solution of the eikonal equation.
fn next_distance([a, b, c]: [f32; 3]) -> f32 {
    if a + 1.0 <= b {
        return a + 1.0;
    }
    let from_two = (a + b + (2.0 - (a - b).powi(2)).sqrt()) / 2.0;
    if from_two <= c {
        return from_two;
    }
    let (sum, squares) = (a + b + c, a * a + b * b + c * c);
    (sum + (sum * sum - 3.0 * (squares - 1.0)).max(0.0).sqrt()) / 3.0
}
