//! What the panel offers of the jelly.

use super::settings::JellySettings;
use crate::{
    look::Look,
    sim::controls::{BasicControl, Controls},
};

impl Controls for JellySettings {
    fn title(&self) -> &'static str {
        "Jelly"
    }

    fn hint(&self) -> &'static str {
        "pull and throw the jelly"
    }

    fn basic_controls(&mut self, _: &Look) -> Vec<BasicControl<'_>> {
        let has_grid = self.grid.is_some() || self.picture.is_some();
        let fields = self.typed_fields();
        let mut rows = vec![
            BasicControl::new("Firmness", fields.stiffness)
                .in_words(&["Runny", "Soft", "Springy", "Firm"]),
        ];
        rows.extend(has_grid.then(|| BasicControl::new("In a grid", fields.anchored)));
        rows
    }
}
