//! One row of the panel's first page.

use super::{buttons, colors, style, view::View, widgets};
use crate::{
    settings::{COORDINATE, Control, Field, Range},
    sim::controls::{BasicControl, Controls},
};
use egui::Ui;

/// A coordinate may lie far outside the picture, but its slider spans just that.
const IN_VIEW: Range = -1.0..=1.0;
/// A menu with more names than this drops down.
const MOST_SIDE_BY_SIDE: usize = 8;

/// Draws `control`, and changes its setting in place.
pub fn row(ui: &mut Ui, control: BasicControl<'_>) {
    let BasicControl { label, field: Field { range, value, .. }, usual_color } = control;
    buttons::row(ui, label, |ui, id| match value.control() {
        Control::Flag(is_on) => *is_on ^= buttons::switch(ui, label, *is_on),
        Control::Color(color) => colors::edit(ui, color, label),
        Control::Menu(menu) if menu.names().len() <= MOST_SIDE_BY_SIDE => {
            let names: Vec<_> = menu.names().into_iter().map(buttons::capitalised).collect();
            buttons::choice(ui, &names, menu.chosen())
                .into_iter()
                .for_each(|index| menu.choose(index));
        }
        Control::Optional(optional) => {
            let before = match optional.value().map(|value| value.control()) {
                Some(Control::Color(color)) => *color,
                _ => usual_color,
            };
            let mut color = before;
            colors::edit(ui, &mut color, label);
            if color != before
                && let Control::Color(own) = optional.switch_on().control()
            {
                *own = color;
            }
        }
        _ if range == COORDINATE => drop(widgets::edit(ui, value, &IN_VIEW, id)),
        _ => drop(widgets::edit(ui, value, &range, id)),
    });
}

/// On a lamp scene, the choice of where `layer` shows, if it can be cast. Under it is any reason why it is not.
pub fn casting_row(ui: &mut Ui, view: &View, layer: &mut dyn Controls) {
    let Some((id, is_cast)) = layer.casting() else { return };
    if view.settings.layers.can_cast() || *is_cast {
        let chosen = Some(usize::from(!*is_cast));
        let clicked = buttons::row(ui, "Where", |ui, _| {
            buttons::choice(ui, &["In the wax", "In front"], chosen)
        });
        *is_cast = clicked.map_or(*is_cast, |index| index == 0);
    }
    for (_, why) in view.cast_refusals.iter().filter(|(refused, _)| *refused == id) {
        ui.label(egui::RichText::new(buttons::capitalised(why) + ".").small().color(style::WARM));
    }
}
