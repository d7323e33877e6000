//! The cells round the bottle.
//!
//! The wax's surfaces live on a fine grid, and the flow on one of half its resolution. Both run
//! along x, then z, then y, and have solid levels under the floor and over the top. A level is one
//! horizontal layer of cells, and a block is eight cells in a row.
//!
//! The loops over blocks are in functions marked `multiversion`, which are compiled for each set of
//! vector instructions and chosen at run time. No target fuses or reorders arithmetic, so all give
//! the same result. A helper gets those instructions only if it is inlined, hence `#[inline(always)]`.

use super::super::bottle::{self, Bottle, Interior, Side, Tuning};
use glam::{FloatExt, UVec3, Vec3};

/// Cells in a block, along x: one vector register's worth.
pub const LANES: usize = 8;
/// One value for each cell of a block.
pub type Lanes = [f32; LANES];
/// The first fine level above the floor.
pub const FLOOR: usize = 2;
/// The resolution at which the model's constants are given in cells.
pub const USUAL_RESOLUTION: u32 = 48;
/// A flat tank is several bottles wide, and so is never finer than this.
const FINEST_TANK: u32 = 64;

/// A box of cells, centred on the lamp's axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    /// Cells along x, which is also the distance between rows in a field.
    pub width: usize,
    /// Cells along z: the rows in a level.
    pub depth: usize,
    /// Cells from bottom to top, the solid ones included.
    pub levels: usize,
    /// The level at which y is 0.
    floor: usize,
    /// Cells to the unit.
    resolution: usize,
    /// 2³² over the width and over the depth, for [`divide`].
    reciprocals: [u64; 2],
}

impl Grid {
    /// The fine grid of any round bottle, with `resolution` cells to the unit, or the next multiple of
    /// two blocks.
    #[inline(always)]
    pub fn new(resolution: u32) -> Self {
        let width = (resolution as usize).next_multiple_of(2 * LANES);
        Self::sized([width, width, bottle::HEIGHT as usize * width + 3 * FLOOR], FLOOR, width)
    }

    /// The fine grid round `interior`.
    pub fn round(interior: Interior, resolution: u32) -> Self {
        if let Side::Round(_) = interior.side {
            return Self::new(resolution);
        }
        let resolution = Self::new(resolution.min(FINEST_TANK)).resolution;
        let cells = |length: f32| (length * resolution as f32).round() as usize;
        let size = interior.side.box_size();
        let width = cells(size.x).next_multiple_of(2 * LANES);
        let depth = cells(size.y).next_multiple_of(LANES);
        let levels = cells(interior.solver_height()).next_multiple_of(2) + 3 * FLOOR;
        Self::sized([width, depth, levels], FLOOR, resolution)
    }

    #[inline(always)]
    fn sized([width, depth, levels]: [usize; 3], floor: usize, resolution: usize) -> Self {
        let reciprocals =
            [(1_u64 << 32).div_ceil(width as u64), (1_u64 << 32).div_ceil(depth as u64)];
        Self { width, depth, levels, floor, resolution, reciprocals }
    }

    /// The grid with half the resolution.
    #[inline(always)]
    pub fn coarse(self) -> Self {
        let sides = [self.width / 2, self.depth / 2, self.levels / 2];
        Self::sized(sides, self.floor / 2, self.resolution / 2)
    }

    /// The grid with twice the resolution.
    pub fn fine(self) -> Self {
        let sides = [self.width * 2, self.depth * 2, self.levels * 2];
        Self::sized(sides, self.floor * 2, self.resolution * 2)
    }

    /// The distance between levels in a field.
    pub fn plane(self) -> usize {
        self.width * self.depth
    }

    /// From its corner at the floor to the lamp's axis.
    fn half_size(self) -> Vec3 {
        Vec3::new(self.width as f32, 0.0, self.depth as f32) / (2.0 * self.scale())
    }

    /// How many cells it has.
    pub fn count(self) -> usize {
        self.plane() * self.levels
    }

    /// How the wax of `bottle` flows on it.
    pub fn tuning(self, bottle: Bottle) -> &'static Tuning {
        let design = bottle.design();
        let is_coarse = self.scale() < USUAL_RESOLUTION as f32;
        design.coarse_tuning.filter(|_| is_coarse).unwrap_or(design.tuning)
    }

    /// Cells to the unit.
    pub fn scale(self) -> f32 {
        self.resolution as f32
    }

    /// Its resolution, as a multiple of the usual.
    pub fn fineness(self) -> f32 {
        self.scale() / USUAL_RESOLUTION as f32
    }

    /// Cells to the unit of volume.
    pub fn cells_per_volume(self) -> f32 {
        self.scale().powi(3)
    }

    /// The distances in a field between neighbours along x, y and z.
    #[inline(always)]
    pub fn strides(self) -> [usize; 3] {
        [1, self.plane(), self.width]
    }

    /// Where the blocks that have a level below them and a level above them start.
    #[inline(always)]
    pub fn inner_blocks(self) -> impl Iterator<Item = usize> {
        (self.plane()..self.count() - self.plane()).step_by(LANES)
    }

    /// The column, level and row of the cell at `index`.
    #[inline(always)]
    pub fn place(self, index: usize) -> UVec3 {
        let index = index as u32;
        let rows = divide(index, self.reciprocals[0]);
        let level = divide(rows, self.reciprocals[1]);
        UVec3::new(index - rows * self.width as u32, level, rows - level * self.depth as u32)
    }

    /// The index in a field of the cell at a column, level and row.
    #[inline(always)]
    pub fn index(self, place: UVec3) -> usize {
        (place.y as usize * self.depth + place.z as usize) * self.width + place.x as usize
    }

    /// The point at `place`, in which a cell's centre is at whole numbers.
    pub fn point(self, place: Vec3) -> Vec3 {
        (place + 0.5 - Vec3::Y * self.floor as f32) / self.scale() - self.half_size()
    }

    /// The centre of the cell at `index`.
    pub fn centre(self, index: usize) -> Vec3 {
        self.point(self.place(index).as_vec3())
    }

    /// The cell that holds `point`, or the nearest.
    pub fn cell_at(self, point: Vec3) -> usize {
        let place = (point + self.half_size()) * self.scale() + Vec3::Y * self.floor as f32;
        let last = UVec3::new(self.width as u32, self.levels as u32, self.depth as u32) - 1;
        self.index(place.as_uvec3().min(last))
    }

    /// The first cell of the level that holds `height`, or of the nearest.
    pub fn first_cell_at(self, height: f32) -> usize {
        self.cell_at(Vec3::Y * height - self.half_size())
    }

    /// The value of `field` at `place`, between the centres of the eight cells round it.
    pub fn interpolate(self, field: &[f32], place: Vec3) -> f32 {
        let last = UVec3::new(self.width as u32, self.levels as u32, self.depth as u32) - 2;
        let low = place.as_uvec3().min(last);
        let share = (place - low.as_vec3()).clamp(Vec3::ZERO, Vec3::ONE);
        let in_row = |at: usize| field[at].lerp(field[at + 1], share.x);
        let in_level = |at: usize| in_row(at).lerp(in_row(at + self.width), share.z);
        let first = self.index(low);
        in_level(first).lerp(in_level(first + self.plane()), share.y)
    }

    /// The steps to the six cells that share a face with one.
    pub fn faces(self) -> [isize; 6] {
        let row = self.width as isize;
        let level = self.plane() as isize;
        [-1, 1, -row, row, -level, level]
    }
}

/// Division as a product with 2³² over the divisor, rounded up. It is exact while `number` times the
/// divisor is under 2³², and several times quicker.
#[inline(always)]
fn divide(number: u32, reciprocal: u64) -> u32 {
    ((u64::from(number) * reciprocal) >> 32) as u32
}

/// The block of `field` that starts at `at`.
#[inline(always)]
pub fn lanes(field: &[f32], at: usize) -> Lanes {
    *field[at..].first_chunk().expect("the grid has a border")
}

/// The block of `field` that starts at `at`, to write to.
#[inline(always)]
pub fn lanes_mut(field: &mut [f32], at: usize) -> &mut Lanes {
    field[at..].first_chunk_mut().expect("the grid has a border")
}

/// `f32::min`, without the care for NaN that keeps it from being one instruction.
#[inline(always)]
pub fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// `f32::max`, without the care for NaN that keeps it from being one instruction.
#[inline(always)]
pub fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// `f32::clamp`, in two instructions.
#[inline(always)]
pub fn clamp(value: f32, low: f32, high: f32) -> f32 {
    max(min(value, high), low)
}
