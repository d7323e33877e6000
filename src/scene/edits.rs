//! Changes that a player or its host makes to a scene, so that neither has to know its layers.

use super::settings::Settings;
use crate::{Result, drawing::Source, sim::layers::shape::ShapeSettings};

impl Settings {
    /// Is stopped or not as `other` is.
    pub fn pause_like(&mut self, other: &Self) {
        if let Some((goo, other)) = self.layers.goo.as_mut().zip(other.layers.goo.as_ref()) {
            goo.moving = other.moving;
        }
    }

    /// Adds a drawing to the cycle, and says whether that has switched its layer on.
    pub fn add_drawing(&mut self, source: Source) -> Result<bool> {
        let is_first = self.layers.shape.is_none();
        let empty = ShapeSettings {
            files: Vec::new(),
            cast: self.layers.suits_new_casts(),
            makes_way: self.layers.has_lamp(),
            ..Default::default()
        };
        self.layers.shape.get_or_insert(empty).add(source)?;
        Ok(is_first)
    }

    /// Takes the wobble and the speed from jelly, and the last decimals from every blob.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn roughen(&mut self) {
        /// A thousandth of the world's unit is half a pixel at 1080p.
        const STEPS_PER_UNIT: f64 = 1000.0;
        let round = |number: f64| (number * STEPS_PER_UNIT).round() / STEPS_PER_UNIT;
        let round_radius = |radius: f64| round(radius).max(1.0 / STEPS_PER_UNIT);
        for blob in self.layers.jelly.iter_mut().flat_map(|jelly| &mut jelly.blobs) {
            blob.outline.clear();
            blob.velocity = glam::DVec2::ZERO;
            blob.position = blob.position.map(round);
            blob.radius = round_radius(blob.radius);
        }
        for blob in self.layers.goo.iter_mut().flat_map(|goo| &mut goo.blobs) {
            blob.velocity = blob.velocity.map(round);
            blob.position = blob.position.map(round);
            blob.radius = round_radius(blob.radius);
        }
    }
}
