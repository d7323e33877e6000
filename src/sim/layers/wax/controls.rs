//! What the panel offers of the wax.

use super::settings::WaxSettings;
use crate::{
    color::Color,
    look::Look,
    sim::controls::{BasicControl, Controls},
};

impl Controls for WaxSettings {
    fn title(&self) -> &'static str {
        "Wax"
    }

    fn hint(&self) -> &'static str {
        "drag to stir the wax"
    }

    fn basic_controls(&mut self, look: &Look) -> Vec<BasicControl<'_>> {
        const USUAL_LIQUID: Color = Color::hex(0x7a1fd0);
        let palette = look.palette.colors();
        let usual_wax = palette[palette.len() / 2];
        let fields = self.typed_fields();
        vec![
            BasicControl { usual_color: usual_wax, ..BasicControl::new("Wax", fields.color) },
            BasicControl {
                usual_color: USUAL_LIQUID,
                ..BasicControl::new("Liquid", fields.liquid)
            },
            BasicControl::new("Heat", fields.heat),
            BasicControl::new("In a bottle", fields.vessel),
        ]
    }

    fn follow_palette(&mut self) {
        self.color = None;
    }
}
