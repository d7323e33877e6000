//! One body of wax.
//!
//! Each body has a level set of its own, so two can press together without merging. The flow carries
//! it, and it pushes back on the flow with the pressure jump across it. Tension on scales too small
//! for the flow's grid acts directly, as a motion that evens out the curvature and keeps the volume.
//!
//! `twin.rs` has the step one cell at a time, and is the place to start reading. `step.rs` is the
//! same step on blocks of eight cells, which is the one that runs.

mod gather;
mod stencil;
mod step;
#[cfg(test)]
pub mod twin;

use super::{
    cast::{Dye, Hold},
    flow::FlowFields,
    grid::Grid,
    neighbours::Neighbours,
    surface::{Canvas, LevelSet, ball_radius},
};
use glam::Vec3;

/// The film of liquid between two surfaces starts to push at this thickness, in cells.
pub const FILM: f32 = 2.2;
/// Two bodies touch where a cell is this near to both, in cells.
pub const CONTACT: f32 = 0.6 * FILM;

/// A connected piece of wax, or the pool.
#[derive(Clone, Debug)]
pub struct Body {
    /// The signed distances to its surface after the last step.
    pub surface: LevelSet,
    /// The distances as the last stride began, for drawing the moments within it.
    pub previous: LevelSet,
    /// The volume that the corrector holds it to, in cells.
    pub volume: f32,
    /// A free body is stirred by its own motion, so it has one temperature throughout.
    pub temperature: f32,
    /// Seconds since it broke off.
    pub age: f32,
    /// Seconds for which it has lain on the pool.
    pub resting: f32,
    /// Seconds for which it has been pressed against another hot body.
    pub pressed: f32,
    /// For each level of the grid: 1 where its wax is liquid, and 0 where that has set.
    pub softness: Vec<f32>,
    /// The pointer that is still pouring it.
    pub held_by: Option<u64>,
    /// The mould that it is cast in, and the colour that it has from one.
    pub hold: Option<Hold>,
    pub dye: Option<Dye>,
    /// What the last step found; `None` for a surface that has been replaced since.
    pub measures: Option<Measures>,
    /// The mean curvature of the surface near each level of the grid, per cell.
    pub local_curvature: Vec<f32>,
    /// Where the blocks that the last step moved start, if it left the far ones behind.
    moved: Vec<usize>,
}

/// What a step does with the blocks that are far from the surface. Those are over half of the band, and hardly matter to the
/// surface's motion, so in a long stride they move only once.
#[derive(Clone, Copy, PartialEq)]
pub enum FarBlocks {
    Move,
    Wait,
    /// Those that waited in the last step go twice as far.
    CatchUp,
}

/// Means over a body's surface.
#[derive(Clone, Copy, Debug, Default)]
pub struct Measures {
    /// The mean place, in cells of the grid.
    pub centre: Vec3,
    /// The mean curvature, per cell. A ball's is 2 over its radius.
    pub curvature: f32,
    /// The mean jump in pressure over the tension, which makes it a curvature too. It is that of the
    /// curvature and the film, since the weight's is measured from `centre` and so has a mean of 0.
    pub pressure: f32,
}

/// What acts on one body during a step, in cells and steps.
#[derive(Clone, Copy)]
pub struct Forces {
    /// Surface tension over viscosity.
    pub tension: f32,
    /// Buoyancy over tension.
    pub lift: Vec3,
    /// Its speed through the flow, for a drop too small for the flow to see.
    pub slip: Vec3,
    /// How fast curvature evens out over the whole body.
    pub rounding: f32,
    /// How fast its surface gives way to what presses on it.
    pub denting: f32,
    /// Whether it stands on the floor, so that where it has set, the flow does not carry it.
    pub is_anchored: bool,
}

/// The fields that a body is stepped among.
pub struct Surroundings<'a> {
    /// The fine grid.
    pub grid: Grid,
    /// A clear canvas, which is left clear.
    pub canvas: &'a mut Canvas,
    /// The distances to all bodies, from before any of them moved.
    pub neighbours: &'a Neighbours,
    /// Each cell's distance to the glass, in cells.
    pub glass: &'a [f32],
    /// The velocity that carries the body, and the force that the body adds to.
    pub flow: &'a mut FlowFields,
    /// Room for the sums of each level of the grid.
    pub levels: &'a mut [LevelSums],
    pub far_blocks: FarBlocks,
}

/// Sums over the part of a surface that is in one level of the grid.
#[derive(Clone, Copy, Default)]
pub struct LevelSums {
    area: f32,
    curvature: f32,
}

impl Body {
    /// A body with no wax, and room for any amount.
    pub fn new(grid: Grid) -> Self {
        let surface = LevelSet::with_room(grid);
        Self {
            previous: LevelSet::with_room(grid),
            volume: 0.0,
            temperature: 0.0,
            age: 0.0,
            resting: 0.0,
            pressed: 0.0,
            softness: vec![1.0; grid.levels],
            held_by: None,
            hold: None,
            dye: None,
            measures: None,
            local_curvature: vec![0.0; grid.levels],
            moved: Vec::with_capacity(surface.0.capacity()),
            surface,
        }
    }

    /// Takes its surface as new: it holds to that volume, and shows it at once.
    pub fn adopt_surface(&mut self) {
        self.volume = self.surface.volume();
        self.measures = None;
        self.previous.0.clone_from(&self.surface.0);
    }

    /// Whether neither a pointer nor a mould holds it.
    pub fn is_free(&self) -> bool {
        self.held_by.is_none() && self.hold.is_none()
    }

    /// The radius of a ball of its volume, in cells.
    pub fn radius(&self) -> f32 {
        ball_radius(self.volume)
    }
}
