//! What is near each cell, so that a body can feel the others.

use super::{
    grid::{Grid, LANES, Lanes, max, min},
    surface::{BAND, LevelSet},
};

/// The distances to the nearest and the second nearest body, in one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Block {
    nearest: Lanes,
    second: Lanes,
}

const EMPTY: Block = Block { nearest: [BAND; LANES], second: [BAND; LANES] };

/// For each cell, the two nearest bodies.
pub struct Neighbours {
    blocks: Vec<Block>,
    /// Whether a body has reached each block. One that none has holds nothing, and so needs no wiping.
    is_used: Vec<bool>,
}

impl Neighbours {
    /// With no bodies, and room for `grid`.
    pub fn new(grid: Grid) -> Self {
        let count = grid.count() / LANES;
        Self { blocks: vec![EMPTY; count], is_used: vec![false; count] }
    }

    /// Forgets all bodies.
    pub fn reset(&mut self) {
        self.is_used.fill(false);
    }

    /// Adds a body.
    #[inline(always)]
    pub fn add(&mut self, surface: &LevelSet) {
        for block in &surface.0 {
            let index = block.at / LANES;
            let distance = block.distance;
            let Block { nearest, second } = &mut self.blocks[index];
            if std::mem::replace(&mut self.is_used[index], true) {
                *second = std::array::from_fn(|lane| {
                    min(second[lane], max(nearest[lane], distance[lane]))
                });
                *nearest = std::array::from_fn(|lane| min(nearest[lane], distance[lane]));
            } else {
                *nearest = distance;
                *second = [BAND; LANES];
            }
        }
    }

    /// The distances to the nearest body other than the one whose own distances are `own`.
    #[inline(always)]
    pub fn beside(&self, at: usize, own: &Lanes) -> Lanes {
        let Block { nearest, second } =
            *if self.is_used[at / LANES] { &self.blocks[at / LANES] } else { &EMPTY };
        std::array::from_fn(
            |lane| if own[lane] <= nearest[lane] { second[lane] } else { nearest[lane] },
        )
    }

    /// The distance from the cell at `index` to the nearest body, or to the `glass`.
    pub fn nearest(&self, index: usize, glass: &[f32]) -> f32 {
        // No body is as far away as this, so none is left out as the cell's own.
        self.beside(index, &[f32::MAX; LANES])[index % LANES].min(glass[index])
    }
}
