//! What the panel offers of the goo.

use super::settings::{GooSettings, SLOTS};
use crate::{
    look::Look,
    sim::controls::{BasicControl, Controls},
};

impl Controls for GooSettings {
    fn title(&self) -> &'static str {
        "Goo"
    }

    fn hint(&self) -> &'static str {
        "click to make goo, hold to grow it"
    }

    fn basic_controls(&mut self, _: &Look) -> Vec<BasicControl<'_>> {
        vec![
            BasicControl::new("Stickiness", self.typed_fields().blend)
                .in_words(&["Little", "Some", "Gooey", "Runny"]),
        ]
    }

    fn population(&self) -> Option<(&'static str, u32)> {
        Some(("Blobs", SLOTS as u32))
    }

    fn set_population(&mut self, count: u32) {
        self.blobs.truncate(count as usize);
        self.random = count - self.blobs.len() as u32;
        // The number is now the user's, whatever the shape of the picture.
        self.fills = false;
    }
}
