//! The goo as numbers.

use serde::Serialize;

/// The goo layer.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GooState {
    /// False while stopped.
    pub moving: bool,
    /// In blend order.
    pub blobs: Vec<GooBlobState>,
}

/// One blob of goo.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GooBlobState {
    /// Its centre, wrapped into the picture.
    pub position: [f64; 2],
    /// Its radius.
    pub radius: f64,
    /// Its velocity when moving, before the scene's `speed`.
    pub velocity: [f64; 2],
}
