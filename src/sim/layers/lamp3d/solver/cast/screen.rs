//! What keeps free wax behind the casts: an unseen pane, which it feels as it does the glass. That is a cheat.
//! Lengths are in cells, and places are the grid's.

use super::super::grid::Grid;
use std::sync::Arc;

/// Above and below the casts the pane leans out to the glass, by this much for each level. Wax slides along that.
const LEAN: f32 = 0.8;

/// The pane, while there is one.
#[derive(Clone, Debug)]
pub struct Screen {
    /// The row that it stands in.
    pub row: f32,
    /// The lowest and the highest level in which it is upright.
    pub levels: [f32; 2],
    /// Each cell's distance to it, or to the glass if that is nearer.
    pub distances: Arc<[f32]>,
}

impl Screen {
    /// One in `row`, in a bottle with these distances to its `glass`.
    pub fn new(grid: Grid, glass: &[f32], row: f32, levels: [f32; 2]) -> Self {
        let mut distances = glass.to_vec();
        for (index, cells) in distances.chunks_mut(grid.width).enumerate() {
            let place = grid.place(index * grid.width).as_vec3();
            let beyond = (levels[0] - place.y).max(place.y - levels[1]).max(0.0);
            let slant = if beyond > 0.0 { LEAN.hypot(1.0) } else { 1.0 };
            let to_pane = (row + LEAN * beyond - place.z) / slant;
            cells.iter_mut().for_each(|own| *own = own.min(to_pane));
        }
        Self { row, levels, distances: distances.into() }
    }
}
