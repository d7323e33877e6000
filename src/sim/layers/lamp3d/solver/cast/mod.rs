//! Wax that is cast in moulds. docs/casting.md has the method. Lengths are in cells, and places are the grid's.

mod holding;
mod mould;
mod ordering;
mod screen;

pub use holding::{Dye, Hold};

use crate::sim::casting::Order;
use glam::Vec2;
use screen::Screen;

/// Where in a bottle the casts stand: upright, and facing the front.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bay {
    /// The middle of the room that they have.
    pub middle: Vec2,
    /// The row of the glass that they stand right behind, or else `None` for the bottle's middle.
    pub front: Option<f32>,
    /// How many times as tall as wide a cell looks.
    pub tallness: f32,
}

/// What is being cast in a bottle.
#[derive(Clone, Debug, Default)]
pub struct Casts {
    pub orders: Vec<Order>,
    pub bay: Bay,
    /// The real seconds that pass in one of the wax's. A clock must keep up however slow the lamp is.
    pub haste: f32,
    screen: Option<Screen>,
}

impl Casts {
    /// The distances to what free wax keeps within, in a bottle with these to its `glass`.
    pub fn fence<'a>(&'a self, glass: &'a [f32]) -> &'a [f32] {
        self.screen.as_ref().map_or(glass, |screen| &screen.distances)
    }
}
