//! A body's surface as a narrow-band level set: signed distances, kept only in the blocks that are in
//! or near the wax (Adalsteinsson and Sethian 1995).

use super::grid::{FLOOR, Grid, LANES, Lanes, clamp, lanes, lanes_mut, max, min};
use glam::Vec3;
use std::ops::Range;

/// Distances are known to this many cells on each side of a surface, and are constant beyond.
pub const BAND: f32 = 4.0;
/// The band can spread in one step from a cell that is this far inside its edge, in cells. That is a
/// little more than the fastest flow covers.
const SPREAD: f32 = 0.6;
/// The levels at the top that are never stepped, because a stencil reaches this many cells.
const STENCIL_REACH: usize = 2;

/// Eight cells' distances, negative in the wax.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    /// Where its first cell is in a field.
    pub at: usize,
    /// The signed distances to the surface, in cells.
    pub distance: Lanes,
}

/// The signed distance to a body's surface, as its blocks in the order of the grid.
#[derive(Clone, Debug, Default)]
pub struct LevelSet(pub Vec<Block>);

/// The share of a cell that is wax: a smoothed Heaviside step. Its slope is minus [`tent`], so its sum
/// over a flat surface does not depend on where that lies between cells.
#[inline(always)]
pub fn share(distance: f32) -> f32 {
    let distance = clamp(distance, -1.0, 1.0);
    0.5 - distance + 0.5 * distance * distance.abs()
}

/// How much of the surface is in a cell: a smoothed Dirac delta, two cells wide.
#[inline(always)]
pub fn tent(distance: f32) -> f32 {
    max(1.0 - distance.abs(), 0.0)
}

impl LevelSet {
    /// An empty one with room for a body of half the box, so that stepping never allocates.
    pub fn with_room(grid: Grid) -> Self {
        Self(Vec::with_capacity(grid.count() / LANES / 2))
    }

    /// Each cell's place in a field, and its distance.
    pub fn cells(&self) -> impl Iterator<Item = (usize, f32)> {
        self.0.iter().flat_map(|block| (block.at..).zip(block.distance))
    }

    /// The distance at the cell at `index`.
    pub fn distance(&self, index: usize) -> f32 {
        let block = self.0.binary_search_by_key(&(index - index % LANES), |block| block.at);
        block.map_or(BAND, |block| self.0[block].distance[index % LANES])
    }

    /// The wax in it, in cells.
    pub fn volume(&self) -> f32 {
        self.0.iter().map(|block| block.distance.map(share).iter().sum::<f32>()).sum()
    }

    /// Moves all of it in or out until it holds `volume`, by Newton's method.
    pub fn bring_to(&mut self, volume: f32) {
        /// Each round moves it at most this far, in cells, and the last leaves it within this share of the volume.
        const LONGEST_MOVE: f32 = 0.7;
        const TOLERANCE: f32 = 2e-4;
        const MOST_ROUNDS: usize = 4;
        for _ in 0..MOST_ROUNDS {
            let excess = self.volume() - volume;
            if excess.abs() < TOLERANCE * volume {
                return;
            }
            let area: f32 =
                self.0.iter().map(|block| block.distance.map(tent).iter().sum::<f32>()).sum();
            self.shrink((excess / area.max(1.0)).clamp(-LONGEST_MOVE, LONGEST_MOVE));
        }
    }

    /// Moves all of it inwards by `cells`, which takes that times its area off its volume.
    #[inline(always)]
    pub fn shrink(&mut self, cells: f32) {
        for block in &mut self.0 {
            block.distance =
                block.distance.map(|own| if own < BAND { min(own + cells, BAND) } else { BAND });
        }
    }

    /// Becomes the surface with the given signed distance, in the lamp's units, which lies within
    /// `heights`.
    pub fn shape(
        &mut self,
        grid: Grid,
        heights: Range<f32>,
        distance: impl Fn(usize, Vec3) -> f32,
    ) {
        self.0.clear();
        let reach = (BAND + 1.0) / grid.scale();
        let [low, high] =
            [heights.start - reach, heights.end + reach].map(|y| grid.first_cell_at(y));
        for at in (low..high).step_by(LANES) {
            let cell = |lane| distance(at + lane, grid.centre(at + lane)) * grid.scale();
            self.push(grid, at, std::array::from_fn(|lane| cell(lane).clamp(-BAND, BAND)));
        }
    }

    /// Adds the next block, if any of it is within the band.
    #[inline(always)]
    pub fn push(&mut self, grid: Grid, at: usize, distance: Lanes) {
        // Unlike `any`, a fold has no branches, and so is one comparison of vectors.
        let is_in_band = distance.iter().fold(false, |any, distance| any | (*distance < BAND));
        if is_in_band && is_inner(grid, at) {
            self.0.push(Block { at, distance });
        }
    }
}

/// Whether a block can be stepped with no stencil leaving the field. At the box's sides a stencil wraps
/// into the next row, which is harmless, since no wax is that far outside the glass.
#[inline(always)]
fn is_inner(grid: Grid, at: usize) -> bool {
    let place = grid.place(at);
    (FLOOR..grid.levels - STENCIL_REACH).contains(&(place.y as usize))
        && (1..grid.depth - 1).contains(&(place.z as usize))
}

/// A whole field on which one body at a time is laid out, so that stencils can run over it.
pub struct Canvas {
    grid: Grid,
    /// The distance in every cell, which is `BAND` where nothing has been added.
    pub field: Vec<f32>,
    /// A bit for each block that is in use.
    marks: Vec<u64>,
}

impl Canvas {
    /// A canvas with nothing on it.
    pub fn new(grid: Grid) -> Self {
        Self {
            grid,
            field: vec![BAND; grid.count()],
            marks: vec![0; (grid.count() / LANES).div_ceil(64)],
        }
    }

    /// Adds `surface` to what is there, and marks the blocks that it could reach in one step.
    #[inline(always)]
    pub fn add(&mut self, surface: &LevelSet) {
        self.paint(surface, |old, new| std::array::from_fn(|lane| min(old[lane], new[lane])));
    }

    /// As [`Self::add`], on a clear canvas. It need not wait to read what is there.
    #[inline(always)]
    pub fn lay(&mut self, surface: &LevelSet) {
        self.paint(surface, |_, new| new);
    }

    #[inline(always)]
    fn paint(&mut self, surface: &LevelSet, mix: impl Fn(&Lanes, Lanes) -> Lanes) {
        let row = self.grid.width;
        let level = self.grid.plane();
        for &Block { at, distance } in &surface.0 {
            let cells = lanes_mut(&mut self.field, at);
            *cells = mix(cells, distance);
            // A mirror image under the floor makes the wax meet it squarely.
            if at < 2 * FLOOR * level {
                let mirrored = at - (2 * (at / level - FLOOR) + 1) * level;
                *lanes_mut(&mut self.field, mirrored) = lanes(&self.field, at);
            }
            self.mark(at);
            let is_near = distance.map(|distance| distance < BAND - SPREAD);
            if is_near.contains(&true) {
                for neighbour in [at - row, at + row, at - level, at + level] {
                    self.mark(neighbour);
                }
                // Along x, the band spreads only from a block's end cells.
                self.mark(if is_near[0] { at - LANES } else { at });
                self.mark(if is_near[LANES - 1] { at + LANES } else { at });
            }
        }
    }

    #[inline(always)]
    fn mark(&mut self, at: usize) {
        self.marks[at / LANES / 64] |= 1 << (at / LANES % 64);
    }

    /// Where the marked blocks start, from the cell at `from` on.
    #[inline(always)]
    fn marked(marks: &[u64], from: usize) -> impl Iterator<Item = usize> {
        let first = from / LANES;
        marks.iter().enumerate().skip(first / 64).flat_map(move |(word, &bits)| {
            let bits = if word == first / 64 { bits & u64::MAX << (first % 64) } else { bits };
            // Each round clears the lowest bit that is set.
            let rest = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
            rest.take_while(|bits| *bits != 0)
                .map(move |bits| (64 * word + bits.trailing_zeros() as usize) * LANES)
        })
    }

    /// Where the marked blocks that can be stepped start, in the order of the grid and from the cell at `from` on.
    #[inline(always)]
    pub fn blocks_from(&self, from: usize) -> impl Iterator<Item = usize> {
        Self::marked(&self.marks, from).filter(|at| is_inner(self.grid, *at))
    }

    /// Adds a ball of `radius` cells round the cell at `middle`, within the band of `surface`.
    pub fn bridge(&mut self, surface: &LevelSet, middle: usize, radius: f32) {
        let middle = self.grid.place(middle).as_vec3();
        for (at, _) in surface.cells() {
            let to_ball = self.grid.place(at).as_vec3().distance(middle) - radius;
            self.field[at] = self.field[at].min(to_ball);
        }
    }

    /// Makes `surface` what is on the canvas.
    pub fn copy_to(&self, surface: &mut LevelSet) {
        surface.0.clear();
        for at in self.blocks_from(0) {
            surface.push(self.grid, at, lanes(&self.field, at));
        }
    }

    /// Wipes the marked blocks, and the mirror image under the floor.
    #[inline(always)]
    pub fn clear(&mut self) {
        Self::marked(&self.marks, 0).for_each(|at| *lanes_mut(&mut self.field, at) = [BAND; LANES]);
        self.field[..FLOOR * self.grid.plane()].fill(BAND);
        self.marks.fill(0);
    }
}

/// The volume of a ball of `radius`.
pub fn ball_volume(radius: f32) -> f32 {
    radius.powi(3) * std::f32::consts::PI / 0.75
}

/// The radius of a ball of `volume`.
pub fn ball_radius(volume: f32) -> f32 {
    (volume * 0.75 / std::f32::consts::PI).cbrt()
}
