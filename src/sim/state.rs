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
    /// The wax layer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wax: Option<WaxState>,
    /// The jelly layer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub jelly: Option<JellyState>,
    /// The water layer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub water: Option<WaterState>,
    /// The stick layer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stick: Option<StickState>,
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

/// The wax layer.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WaxState {
    /// Of all the wax.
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

/// The jelly layer.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct JellyState {
    /// The grid's blobs, row by row from the top, then the others in the order of their making.
    pub blobs: Vec<JellyBlobState>,
}

/// One blob of jelly.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct JellyBlobState {
    /// The area that it tries to keep.
    pub rest_area: f64,
    /// Its particles, anticlockwise. The drawn outline passes through them.
    pub points: Vec<[f64; 2]>,
}

/// The water layer.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WaterState {
    /// Its points, from the left edge to the right. It is straight between them.
    pub surface: Vec<[f64; 2]>,
}

/// The stick layer.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct StickState {
    /// Of length at most 1.
    pub value: [f64; 2],
}
