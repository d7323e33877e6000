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

/// Outlines are left out past this many particles, to keep the file within its limit.
const MAX_SAVED_PARTICLES: usize = 100_000;

impl Pile {
    /// Makes `settings` list the blobs as they are now.
    pub fn list_in(&self, settings: &mut JellySettings, palette: &[Color]) {
        let mut paints = PaintBox::default();
        let with_outlines = self.blobs.len() * self.template.count <= MAX_SAVED_PARTICLES;
        let list = |(index, blob): (usize, &Blob)| {
            let points =
                self.template.points(self.data(&self.particles, index)).filter(|_| with_outlines);
            JellyBlob {
                position: saved_position(blob.centre.as_dvec2()),
                radius: round_for_saving(blob.radius.into()).clamp(0.001, 10.0),
                velocity: blob.velocity.as_dvec2().map(round_for_saving),
                density: round_for_saving(blob.density.into()),
                color: paints.name(blob.paint, palette),
                cell: blob.home.map(|home| home.cell),
                outline: points
                    .map(|point| {
                        (point / blob.radius)
                            .as_dvec2()
                            .clamp_length_max(MAX_OUTLINE)
                            .map(round_for_saving)
                    })
                    .map(OutlinePoint)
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
