//! The wax as numbers.

use super::{
    fluid::Fluid,
    phase::{self, WIDTH_CELLS},
};
use glam::DVec2;
use serde::Serialize;

/// The wax layer.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WaxState {
    /// The area of all the wax.
    pub area: f64,
    /// The connected pieces, the pool included.
    pub bodies: Vec<WaxBodyState>,
}

/// One connected piece of wax.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WaxBodyState {
    /// Its centre of area.
    pub position: [f64; 2],
    /// The area inside its outline.
    pub area: f64,
    /// Its mean temperature, from 0 to 1. Wax above 0.5 rises.
    pub temperature: f64,
}

impl Fluid {
    /// The connected pieces, measured inside the outline that is drawn.
    pub fn state(&self) -> WaxState {
        let Fluid { grid, share, temperature, pieces, .. } = self;
        let covered =
            |at: usize| f64::from((0.5 + WIDTH_CELLS * phase::logit(share[at])).clamp(0.0, 1.0));
        let mut bodies = Vec::new();
        let mut counted = vec![false; share.len()];
        pieces.clone().each(grid, share, |is_wax, cells| {
            if !is_wax {
                return;
            }
            let mut area = 0.0;
            let mut moment = DVec2::ZERO;
            let mut heat = 0.0;
            // The outline also cuts through the cells just outside the piece.
            let with_neighbours =
                |at: &usize| [*at, at - 1, at + 1, at - grid.stride(), at + grid.stride()];
            for at in cells.iter().flat_map(with_neighbours) {
                if !std::mem::replace(&mut counted[at], true) {
                    area += covered(at);
                    moment += covered(at) * grid.to_world(grid.centre(at));
                    heat += covered(at) * f64::from(temperature[at]);
                }
            }
            bodies.push(WaxBodyState {
                position: (moment / area).into(),
                area: area * grid.cell_area(),
                temperature: heat / area,
            });
        });
        WaxState { area: phase::sum(share) * grid.cell_area(), bodies }
    }
}
