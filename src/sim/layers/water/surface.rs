//! The surface as other layers meet it.

use glam::Vec2;

/// The surface at one moment: heights at evenly spaced points, from the left edge to the right.
#[derive(Clone, Debug)]
pub struct Surface {
    pub half_width: f32,
    pub heights: Vec<f32>,
    /// Whether things ride on it instead of floating in it.
    pub solid: bool,
}

impl Surface {
    /// The height and the slope at `x`.
    pub fn at(&self, x: f32) -> (f32, f32) {
        let spacing = 2.0 * self.half_width / (self.heights.len() - 1) as f32;
        let (height, step) = interpolate(&self.heights, (x + self.half_width) / spacing);
        (height, step / spacing)
    }
}

/// The value at the fractional index `place`, and the step between its two neighbours.
pub fn interpolate(values: &[f32], place: f32) -> (f32, f32) {
    let index = (place as usize).min(values.len() - 2);
    let step = values[index + 1] - values[index];
    (values[index] + step * (place - index as f32).clamp(0.0, 1.0), step)
}

/// A body that is moving through the surface.
#[derive(Clone, Copy, Debug)]
pub struct Floater {
    pub centre: Vec2,
    pub velocity: Vec2,
    pub radius: f32,
}
