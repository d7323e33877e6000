//! What layers pass to each other within one tick.

use super::layers::{
    shape::ShapeFrame,
    water::{Floater, Surface},
};

/// The world fills in the solids before the tick, and jelly the floaters during it.
#[derive(Default)]
pub struct Couplings {
    /// What jelly lands on, and wax may part round.
    pub shape: Option<ShapeFrame>,
    /// What jelly floats in or rides on.
    pub water: Option<Surface>,
    /// What makes ripples.
    pub floaters: Vec<Floater>,
}
