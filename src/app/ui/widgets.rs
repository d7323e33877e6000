//! A control for each kind of setting. Each changes its setting in place.

use super::{buttons, color_picker, colors};
use crate::settings::{Control, Menu, Optional, Range, Setting, Table};
use egui::{Id, Response, Slider, Ui, emath::Numeric};
use std::ops::RangeInclusive;

/// A slider over a huge range has no place for the values that people want, so a range gets one
/// only if it is at most this wide and starts above this floor.
const MAX_SLIDER_SPAN: f64 = 4000.0;
const SLIDER_FLOOR: f64 = -1000.0;
/// A wider range of fractions, none negative, gets a logarithmic slider.
const MAX_LINEAR_SPAN: f64 = 3.0;

/// The control for `setting`, named by the label `label`. A setting that can only be typed is not
/// changed: its new text is returned, for the caller to read as `--set` would.
pub fn edit(ui: &mut Ui, setting: &mut dyn Setting, range: &Range, label: Id) -> Option<String> {
    match setting.control() {
        Control::Flag(on) => drop(ui.checkbox(on, "").labelled_by(label)),
        Control::Number(value) => number(ui, value, range, label, true),
        Control::Count(value) => number(ui, value, range, label, true),
        Control::Id(value) => number(ui, value, range, label, false),
        Control::Vector(parts) => {
            for part in parts {
                number(ui, part, range, label, false);
            }
        }
        Control::Counts(parts) => {
            for part in parts {
                number(ui, part, range, label, false);
            }
        }
        Control::Color(color) => color_picker::edit(ui, color, "Colour"),
        Control::Menu(choices) => menu(ui, choices, label),
        Control::Colors(list) => {
            menu(ui, list, label);
            ui.end_row();
            colors::list(ui, list, "Colour");
        }
        Control::Optional(optional) if !matches!(optional.blank().control(), Control::Text) => {
            return automatic(ui, optional, range, label);
        }
        Control::Optional(_) | Control::List(_) | Control::Table(_) | Control::Text => {
            return text(ui, setting.write(), label);
        }
    }
    None
}

/// The keys of a table that is on.
pub fn open_table(control: Control<'_>) -> Option<&mut dyn Table> {
    match control {
        Control::Table(table) => Some(table),
        Control::Optional(layer) => open_table(layer.value()?.control()),
        _ => None,
    }
}

/// An "Auto" checkbox for a key that may be left out, and the key's control while it is set.
fn automatic(ui: &mut Ui, optional: &mut dyn Optional, range: &Range, label: Id) -> Option<String> {
    let mut is_automatic = optional.value().is_none();
    if ui.checkbox(&mut is_automatic, "Auto").changed() {
        if is_automatic {
            optional.switch_off();
        } else if let Control::Counts(parts) = optional.switch_on().control() {
            parts.fill(*range.start() as u32);
        }
    }
    let value = optional.value()?;
    ui.end_row();
    edit(ui, value, range, label)
}

/// A slider if the row `has_room` and the range suits one, and otherwise a value to drag.
fn number<T: Numeric>(ui: &mut Ui, value: &mut T, range: &Range, label: Id, has_room: bool) {
    if has_room && range.end() - range.start() <= MAX_SLIDER_SPAN && *range.start() > SLIDER_FLOOR {
        return slide(ui, value, range, label, |slider| slider);
    }
    let speed = if T::INTEGRAL { 0.1 } else { 0.01 };
    change(value, range, label, |shown, ends, decimals| {
        ui.add(egui::DragValue::new(shown).range(ends).speed(speed).max_decimals(decimals))
    });
}

/// A slider, which `finish` may add to.
pub fn slide<T: Numeric>(
    ui: &mut Ui,
    value: &mut T,
    range: &Range,
    label: Id,
    finish: impl FnOnce(Slider<'_>) -> Slider<'_>,
) {
    let is_logarithmic =
        *range.start() >= 0.0 && range.end() - range.start() > MAX_LINEAR_SPAN && !T::INTEGRAL;
    change(value, range, label, |shown, ends, decimals| {
        let slider =
            Slider::new(shown, ends).max_decimals(decimals).clamping(egui::SliderClamping::Edits);
        ui.add(finish(slider.logarithmic(is_logarithmic).smallest_positive(0.05)))
    });
}

/// Has `show` draw a control for a copy of `value`, between two ends and with so many decimals. egui rounds what it
/// shows, so the value is touched only when the user changes that.
fn change<T: Numeric>(
    value: &mut T,
    range: &Range,
    label: Id,
    show: impl FnOnce(&mut T, RangeInclusive<T>, usize) -> Response,
) {
    let decimals = match range.end() - range.start() {
        _ if T::INTEGRAL => 0,
        ..1.0 => 3,
        _ => 2,
    };
    let mut shown = *value;
    let response =
        show(&mut shown, T::from_f64(*range.start())..=T::from_f64(*range.end()), decimals);
    if response.labelled_by(label).changed() && range.contains(&shown.to_f64()) {
        *value = shown;
    }
}

fn menu(ui: &mut Ui, setting: &mut dyn Menu, label: Id) {
    let names = setting.names();
    let chosen = setting.chosen();
    let combo = egui::ComboBox::from_id_salt("choice")
        .width(84.0)
        .selected_text(buttons::capitalised(chosen.map_or("custom", |index| names[index])));
    let shown = combo.show_ui(ui, |ui| {
        for (index, name) in names.iter().enumerate() {
            if ui.selectable_label(chosen == Some(index), buttons::capitalised(name)).clicked() {
                setting.choose(index);
            }
        }
    });
    shown.response.labelled_by(label);
}

/// A text field. It returns its text, if that has changed, when Enter takes the focus from it.
fn text(ui: &mut Ui, value: Option<toml::Value>, label: Id) -> Option<String> {
    let id = ui.scope_id().with("draft");
    let now = match value {
        Some(toml::Value::String(text)) => text,
        Some(other) => other.to_string(),
        None => String::new(),
    };
    let mut draft = ui.data_mut(|data| data.remove_temp(id)).unwrap_or(now.clone());
    let field = buttons::text_field(ui, &mut draft).hint_text("None").desired_width(170.0);
    let response = ui.add(field).labelled_by(label);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, draft.clone()));
    }
    if !response.lost_focus() || draft == now {
        return None;
    }
    // `false` leaves a key out, which is what an empty field means.
    Some(if draft.is_empty() { "false".to_owned() } else { draft })
}
