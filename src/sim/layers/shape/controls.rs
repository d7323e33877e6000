//! What the panel offers of the drawings.

use super::settings::ShapeSettings;
use crate::{
    look::Look,
    settings::{Field, Range},
    sim::controls::{BasicControl, Controls, enlarge},
};

/// The sizes that people use. Over the setting's whole range, a nudge of the slider would halve a logo.
const SLIDER_SIZES: Range = 0.2..=3.0;

impl Controls for ShapeSettings {
    fn title(&self) -> &'static str {
        "Drawings"
    }

    fn hint(&self) -> &'static str {
        if self.files.len() > 1 { "Left and Right change the drawing" } else { "drag the drawing" }
    }

    fn basic_controls(&mut self, _: &Look) -> Vec<BasicControl<'_>> {
        let is_in_front = !self.cast;
        let takes_turns = self.files.len() > 1;
        let fields = self.typed_fields();
        let mut rows =
            vec![BasicControl::new("Size", Field { range: SLIDER_SIZES, ..fields.size })];
        rows.extend(is_in_front.then(|| BasicControl::new("Flat", fields.flat)));
        rows.extend(
            (is_in_front && takes_turns)
                .then(|| BasicControl::new("Changes by", fields.transition)),
        );
        rows
    }

    fn enlarge(&mut self, factor: f64) {
        enlarge(self.typed_fields().size, factor);
    }

    fn casting(&mut self) -> Option<&mut bool> {
        Some(&mut self.cast)
    }

    fn follow_palette(&mut self) {
        self.lends_colors = false;
    }
}
