//! What the panel offers of the water.

use super::settings::WaterSettings;
use crate::{
    look::Look,
    sim::controls::{BasicControl, Controls},
};

impl Controls for WaterSettings {
    fn title(&self) -> &'static str {
        "Water"
    }

    fn hint(&self) -> &'static str {
        "touch the water"
    }

    fn basic_controls(&mut self, _: &Look) -> Vec<BasicControl<'_>> {
        let fields = self.typed_fields();
        vec![
            BasicControl::new("Level", fields.level)
                .in_words(&["Empty", "Low", "Half", "High", "Full"]),
            BasicControl::new("Waves", fields.amplitude)
                .in_words(&["Calm", "Lively", "Rough", "High", "Wild"]),
        ]
    }
}
