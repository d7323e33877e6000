//! Saving the jelly.

use super::JellyLayer;
use crate::{
    color::Color,
    scene::jelly::{Jelly, JellyBlob, MAX_OUTLINE},
    sim::{paint::PaintBox, tidy},
};

/// Outlines are left out past this many particles, to keep the file within its limit.
const MAX_SAVED_PARTICLES: usize = 100_000;

impl JellyLayer {
    /// Makes `settings` list the blobs as they are now.
    pub fn list_in(&self, settings: &mut Jelly, palette: &[Color]) {
        let mut paints = PaintBox::default();
        let with_outlines = self.blobs.len() * self.template.count <= MAX_SAVED_PARTICLES;
        let list = |(index, blob): (usize, &super::Blob)| {
            let points =
                self.template.points(self.data(&self.particles, index)).filter(|_| with_outlines);
            JellyBlob {
                position: blob.centre.as_dvec2().map(tidy),
                radius: tidy(blob.radius.into()).max(0.001),
                velocity: blob.velocity.as_dvec2().map(tidy),
                density: tidy(blob.density.into()),
                color: paints.name(blob.paint, palette),
                cell: blob.home.map(|home| home.cell),
                outline: points
                    .map(|point| {
                        (point / blob.radius).as_dvec2().clamp_length_max(MAX_OUTLINE).map(tidy)
                    })
                    .collect(),
            }
        };
        settings.blobs = self.blobs.iter().enumerate().map(list).collect();
        settings.grid =
            self.lattice.map(|lattice| lattice.size).filter(|_| settings.lists_its_grid());
        settings.picture = None;
    }

    /// The same jelly with no hand on it.
    pub fn untouched(mut self) -> Self {
        self.blobs.iter_mut().for_each(|blob| blob.hand = None);
        self.renumbered();
        self
    }
}
