//! The grid of cells that anchored blobs are tied to.

use super::blob::Home;
use glam::{UVec2, Vec2};

/// The share of its cell that an anchored blob fills: more than a circle can, so it is pressed.
const PLUMP: f32 = 0.86;
/// The same for a free blob, which leaves room to tumble.
const LOOSE: f32 = 0.4;

/// Columns and rows over the whole picture.
#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    pub size: UVec2,
    pub half_extent: Vec2,
}

impl Lattice {
    /// A cell's width and height.
    pub fn cell(&self) -> Vec2 {
        2.0 * self.half_extent / self.size.as_vec2()
    }

    /// A cell's column and row, from the top left.
    pub fn place(&self, cell: u32) -> UVec2 {
        UVec2::new(cell % self.size.x, cell / self.size.x)
    }

    /// A cell's centre.
    pub fn centre(&self, cell: u32) -> Vec2 {
        ((self.place(cell).as_vec2() + 0.5) * self.cell() - self.half_extent) * Vec2::new(1.0, -1.0)
    }

    /// The radius of a cell's blob. In a very long cell it cannot fill its share.
    pub fn radius(&self, home: Home, anchored: bool) -> f32 {
        let filling =
            |share: f32| (share * self.cell().element_product() / std::f32::consts::PI).sqrt();
        let plump = filling(PLUMP).min(0.68 * self.cell().min_element());
        // Free blobs differ in size, by steps of the golden ratio, so that they pile up unevenly.
        let build = 0.65 + 0.65 * (home.cell as f32 * 0.618_034).fract();
        if anchored {
            plump
        } else {
            (filling(LOOSE) * build).min(0.49 * self.cell().min_element())
        }
    }
}
