//! Saving the jelly.

use super::{
    blob::Blob,
    pile::Pile,
    settings::{JellyBlob, JellySettings, MAX_OUTLINE, OutlinePoint},
};
use crate::{
    color::Color,
    sim::{paint::PaintBox, round_for_saving, saved_position},
};
use glam::Vec2;

/// Outlines are left out past this many particles, to keep the file within its limit.
const MAX_SAVED_PARTICLES: usize = 100_000;

impl Pile {
    /// Makes `settings` list the blobs as they are now.
    pub fn list_in(&self, settings: &mut JellySettings, palette: &[Color]) {
        let mut paints = PaintBox::default();
        let with_outlines = self.blobs.len() * self.template.count <= MAX_SAVED_PARTICLES;
        let list = |(index, blob): (usize, &Blob)| {
            let saved_point = |point: Vec2| {
                let in_radii = (point / blob.radius).as_dvec2().clamp_length_max(MAX_OUTLINE);
                OutlinePoint(in_radii.map(round_for_saving))
            };
            let outline = if with_outlines {
                self.offsets(index).map(saved_point).collect()
            } else {
                Vec::new()
            };
            JellyBlob {
                position: saved_position(blob.centre.as_dvec2()),
                radius: round_for_saving(blob.radius.into()).clamp(0.001, 10.0),
                velocity: blob.velocity.as_dvec2().map(round_for_saving),
                density: round_for_saving(blob.density.into()),
                color: paints.name(blob.paint, palette),
                cell: blob.home.map(|home| home.cell),
                outline,
            }
        };
        settings.blobs = self.blobs.iter().enumerate().map(list).collect();
        settings.grid =
            self.lattice.map(|lattice| lattice.size).filter(|_| settings.lists_its_grid());
        settings.picture = None;
    }

    /// This jelly with no pointer holding it.
    pub fn without_grabs(mut self) -> Self {
        for blob in &mut self.blobs {
            blob.grab = None;
        }
        self.renumbered();
        self
    }
}
