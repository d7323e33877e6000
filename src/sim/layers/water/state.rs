//! The water as numbers.

use serde::Serialize;

/// The water layer.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WaterState {
    /// Its points, from the left edge to the right. It is straight between them.
    pub surface: Vec<[f64; 2]>,
}
