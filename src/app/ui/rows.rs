//! One row of the panel's first page.

use super::{buttons, color_picker, style, tiles, view::View, widgets};
use crate::{
    settings::{COORDINATE, Control, Field, Range},
    sim::controls::{BasicControl, Controls, Unit},
    sim::layers::LayerId,
};
use egui::Ui;

/// A coordinate may lie far outside the picture, but its slider spans just that.
const IN_VIEW: Range = -1.0..=1.0;
/// A menu with more names than this drops down.
const MOST_SIDE_BY_SIDE: usize = 8;

/// Draws `control`, and changes its setting in place.
pub fn row(ui: &mut Ui, control: BasicControl<'_>) {
    let BasicControl {
        label,
        field: Field { name, range, value, .. },
        usual_color,
        unit,
        left_out,
        ..
    } = control;
    if let Control::Menu(menu) = value.control()
        && menu.names().iter().all(|own| tiles::exists(name, own))
    {
        let all = menu.names();
        let offered = Vec::from_iter(all.iter().copied().filter(|own| Some(*own) != left_out));
        let chosen =
            offered.iter().position(|own| menu.chosen().is_some_and(|index| all[index] == *own));
        let clicked = tiles::choice(ui, name, &offered, chosen);
        return clicked
            .and_then(|index| all.iter().position(|own| *own == offered[index]))
            .into_iter()
            .for_each(|index| menu.choose(index));
    }
    buttons::row(ui, label, |ui, id| match value.control() {
        Control::Number(number) => {
            slider(ui, number, if range == COORDINATE { IN_VIEW } else { range }, unit, id)
        }
        Control::Flag(is_on) => *is_on ^= buttons::switch(ui, label, *is_on),
        Control::Color(color) => color_picker::edit(ui, color, label),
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
            color_picker::edit(ui, &mut color, label);
            if color != before
                && let Control::Color(own) = optional.switch_on().control()
            {
                *own = color;
            }
        }
        _ => drop(widgets::edit(ui, value, &range, id)),
    });
}

/// A slider that says its number in `unit`, and that the label `label` names.
fn slider(ui: &mut Ui, number: &mut f64, range: Range, unit: Unit, label: egui::Id) {
    let [least, most] = [*range.start(), *range.end()];
    let say = move |number: f64, _| match unit {
        Unit::Percent => format!("{:.0}%", 100.0 * number),
        Unit::Degrees => format!("{number:.0}°"),
        Unit::Words(words) => words[(((number - least) / (most - least) * words.len() as f64)
            as usize)
            .min(words.len() - 1)]
        .to_owned(),
    };
    let read = move |text: &str| {
        let number: f64 = text.trim().trim_end_matches(['%', '°']).trim().parse().ok()?;
        Some(if matches!(unit, Unit::Degrees) { number } else { number / 100.0 })
    };
    widgets::slide(ui, number, &range, label, |slider| {
        slider.custom_formatter(say).custom_parser(read)
    });
}

/// On a lamp scene, the choice of where `layer` shows, if it can be cast. Under it is any reason why it is not.
pub fn casting_row(ui: &mut Ui, view: &View, id: LayerId, layer: &mut dyn Controls) {
    let Some(is_cast) = layer.casting() else { return };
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
