//! Reading what surrounds the blocks of a body, a batch at a time.
//!
//! The fields are far larger than a processor's nearer caches. In a short loop of their own, the reads of many blocks wait for
//! memory together. Among a step's arithmetic they would wait one after another, which is half of all its time.

use super::{FarBlocks, Surroundings};
use crate::sim::layers::lamp3d::solver::{
    flow::velocity_at,
    grid::{Grid, LANES, Lanes, clamp, lanes},
    surface::BAND,
};
use glam::Vec3;

/// The blocks in a batch.
pub const BATCH: usize = 32;
/// A block is far if all its cells are at least this many from the surface. A stencil on the surface then hardly reads it.
const FAR: f32 = 2.5;
/// The furthest that a block catches up along an axis, in cells. Advection is unstable from about 1.
const LONGEST_CATCH_UP: f32 = 0.7;

/// One block, and what surrounds it.
#[derive(Clone, Copy, Default)]
pub struct Gathered {
    /// Where it starts in a field.
    pub at: usize,
    /// Its φ.
    pub distance: Lanes,
    /// The steps by which it is to move now. If none, what follows is not read.
    pub steps: u8,
    /// The flow's velocity.
    flow: [Lanes; 3],
    /// The distances to the nearest other body, and to the glass.
    pub other_body: Lanes,
    pub glass: Lanes,
}

impl Gathered {
    /// u: the share `grip` of the flow's velocity, and the body's `slip` through it.
    #[inline(always)]
    pub fn velocity(&self, grip: f32, slip: Vec3) -> [Lanes; 3] {
        let mut velocity = self.flow;
        for axis in 0..3 {
            velocity[axis] = velocity[axis].map(|speed| grip * speed + slip[axis]);
            if self.steps > 1 {
                velocity[axis] = velocity[axis]
                    .map(|speed| clamp(2.0 * speed, -LONGEST_CATCH_UP, LONGEST_CATCH_UP));
            }
        }
        velocity
    }
}

/// Fills in a `batch` whose blocks have their `at`. `has_waited` says whether a block did in the last step, and is asked in
/// the order of the grid.
#[inline(always)]
pub fn gather(
    batch: &mut [Gathered],
    grid: Grid,
    around: &Surroundings<'_>,
    mut has_waited: impl FnMut(usize) -> bool,
) {
    for block in batch.iter_mut() {
        block.distance = lanes(&around.canvas.field, block.at);
        let is_far = block.distance.iter().fold(true, |all, distance| all & (distance.abs() > FAR));
        block.steps = match around.far_blocks {
            FarBlocks::Wait if is_far => 0,
            FarBlocks::CatchUp if has_waited(block.at) => 2,
            _ => 1,
        };
    }
    for block in batch.iter_mut().filter(|block| block.steps > 0) {
        // No film is as thick as a far block is far.
        block.other_body = if block.steps == 1 {
            around.neighbours.beside(block.at, &block.distance)
        } else {
            [BAND; LANES]
        };
        block.glass = lanes(around.glass, block.at);
        let place = grid.place(block.at);
        for axis in 0..3 {
            block.flow[axis] = velocity_at(around.flow, axis, grid, place);
        }
    }
}
