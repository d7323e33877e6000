//! The world as numbers, for tests and scripts. `goolamp simulate` prints it as JSON.

use serde::Serialize;

/// A [`World`](crate::World) at one time. A layer that is off is `None`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct State {
    /// Seconds since the start.
    pub time: f64,
    /// The goo layer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goo: Option<GooState>,
}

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
