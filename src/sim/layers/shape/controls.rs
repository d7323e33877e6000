//! What the panel offers of the drawings.

use super::settings::ShapeSettings;
use crate::{
    look::Look,
    sim::controls::{BasicControl, Controls},
};

impl Controls for ShapeSettings {
    fn title(&self) -> &'static str {
        "Drawings"
    }

    fn hint(&self) -> &'static str {
        if self.files.len() > 1 { "Left and Right change the drawing" } else { "drop in a drawing" }
    }

    fn basic_controls(&mut self, _: &Look) -> Vec<BasicControl<'_>> {
        let fields = self.typed_fields();
        vec![
            BasicControl::new("Size", fields.size),
            BasicControl::new("Changes by", fields.transition),
        ]
    }

    fn follow_palette(&mut self) {
        self.lends_colors = false;
    }
}
