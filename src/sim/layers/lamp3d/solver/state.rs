//! The 3D lamp as numbers.

use super::{fluid::Fluid, pieces::Pieces, surface::Canvas};
use serde::Serialize;

/// The 3D lamp, in its own units: the glass shows from y = 0 up to 2, or 1.4 in a tank, and has its
/// axis at x = z = 0.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Lamp3dState {
    /// The volume of all the wax.
    pub volume: f64,
    /// The share of that which has set.
    pub solid: f64,
    /// The connected pieces, the pool included.
    pub bodies: Vec<Lamp3dBodyState>,
    /// The other lamps that are in the picture, each in its own units.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub others: Vec<Lamp3dState>,
}

/// One connected piece of the 3D lamp's wax.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Lamp3dBodyState {
    /// Its centre of volume.
    pub position: [f64; 3],
    /// The volume inside its surface.
    pub volume: f64,
    /// Its mean temperature, from 0 to 1. Wax above 0.5 rises.
    pub temperature: f64,
    /// Whether a mould holds it.
    pub cast: bool,
}

impl Fluid {
    /// The connected pieces, measured from the surfaces that are drawn.
    pub fn state(&self) -> Lamp3dState {
        let mut canvas = Canvas::new(self.grid);
        let mut pieces = Pieces::new(self.grid);
        let cell_volume = f64::from(self.grid.scale()).powi(-3) * f64::from(self.interior.stretch);
        let mut bodies = Vec::new();
        for (index, body) in self.bodies.iter().enumerate() {
            canvas.add(&body.surface);
            pieces.count(&body.surface, &canvas);
            pieces.measure(&canvas);
            canvas.clear();
            let temperature = if index == 0 {
                self.pool.mean_in(&body.surface, self.grid)
            } else {
                body.temperature
            };
            bodies.extend(pieces.found.iter().map(|piece| Lamp3dBodyState {
                position: self.interior.lamp_from_solver(piece.centre).as_dvec3().into(),
                volume: f64::from(piece.volume) * cell_volume,
                temperature: temperature.into(),
                cast: body.hold.is_some(),
            }));
        }
        let volume =
            self.bodies.iter().map(|body| f64::from(body.surface.volume()) * cell_volume).sum();
        Lamp3dState { volume, solid: self.set_share.into(), bodies, others: Vec::new() }
    }
}
