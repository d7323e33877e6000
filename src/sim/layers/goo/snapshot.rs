//! Saving the goo, and bringing back an earlier state of it.

use super::{
    blob::Exit,
    blobs::Blobs,
    settings::{GooBlob, SLOTS},
};
use crate::{
    color::Color,
    sim::{paint::PaintBox, round_for_saving, saved_position},
};

impl Blobs {
    /// How many blobs are staying, apart from the character.
    #[cfg(feature = "app")]
    pub fn count(&self) -> u32 {
        self.blobs.iter().filter(|blob| blob.exit.is_none() && !self.is_character(blob)).count()
            as u32
    }

    /// The blobs that are staying, as a scene would list them.
    pub fn listed(&self, palette: &[Color]) -> Vec<GooBlob> {
        let mut paints = PaintBox::default();
        let staying = self.blobs.iter().filter(|blob| blob.exit.is_none());
        staying
            .map(|blob| GooBlob {
                position: saved_position(self.wrap(blob.position_at(self.motion()))),
                radius: round_for_saving(blob.radius_at(self.time)),
                velocity: blob.velocity.map(round_for_saving),
                color: paints.name(blob.paint, palette),
                shape: blob.shape,
                rotation: round_for_saving(blob.rotation.to_degrees()),
                op: blob.op,
                pinned: blob.pinned,
            })
            .collect()
    }

    /// Brings back the blobs of `before` that have gone, where they would be by now, and pops
    /// those made since. The others carry on undisturbed.
    pub fn restore(&mut self, before: &Self) {
        let mut now = std::mem::take(&mut self.blobs);
        for old in before.blobs.iter().filter(|blob| blob.exit.is_none()) {
            let kept = now.iter().position(|blob| blob.id == old.id).map(|index| now.remove(index));
            let blob = match kept {
                Some(blob) if blob.exit.is_none() => blob,
                _ => {
                    let mut revived = old.clone();
                    revived.stop_growing(before.time);
                    revived.born = self.time;
                    revived
                }
            };
            self.blobs.push(blob);
        }
        for made_since in &mut now {
            made_since.leave(Exit::Popped, self.time);
        }
        self.blobs.extend(now);
        self.blobs.truncate(SLOTS);
    }
}
