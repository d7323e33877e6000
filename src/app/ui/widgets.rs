//! A control for each kind of setting. Each returns the new value, when the user changes it.

use crate::{
    color::Color,
    scene::table::{Field, Kind, Range},
};
use egui::{Id, Ui};
use toml::Value;

/// The control for `field`, named by the label `label`.
pub fn edit(ui: &mut Ui, field: &Field<'_>, label: Id) -> Option<Value> {
    let (value, kind) = (field.value.write(), field.value.kind());
    if let Some(fallback) = field.value.fallback().filter(|_| kind != Kind::Text) {
        let mut is_automatic = value.is_none();
        if ui.checkbox(&mut is_automatic, "auto").changed() {
            return Some(if is_automatic { false.into() } else { within(fallback, &field.range) });
        }
    }
    match (kind, value) {
        (Kind::Flag, Some(Value::Boolean(mut on))) => {
            ui.checkbox(&mut on, "").labelled_by(label).changed().then(|| on.into())
        }
        (Kind::Number, Some(value)) => number(ui, &value, &field.range, label, true),
        (Kind::Vector, Some(Value::Array(parts))) => {
            each(parts, |part| number(ui, part, &field.range, label, false))
        }
        (Kind::Color, Some(value)) => color(ui, &value),
        (Kind::Choice(words), Some(value)) => choice(ui, &words, value.as_str(), label),
        (Kind::Colors { names, colors, most }, Some(value)) => {
            choice(ui, &names, value.as_str(), label).or_else(|| color_list(ui, &colors, most))
        }
        (Kind::Text, value) => text(ui, value, label),
        _ => None,
    }
}

/// `value` with its numbers moved into `range`.
fn within(value: Value, range: &Range) -> Value {
    match value {
        Value::Integer(whole) => ((whole as f64).clamp(*range.start(), *range.end()) as i64).into(),
        Value::Array(parts) => {
            parts.into_iter().map(|part| within(part, range)).collect::<Vec<_>>().into()
        }
        other => other,
    }
}

/// Shows every part, and returns the whole list if one has changed.
fn each(mut parts: Vec<Value>, mut edit: impl FnMut(&Value) -> Option<Value>) -> Option<Value> {
    let changed = parts.iter_mut().filter_map(|part| edit(part).map(|new| *part = new)).count();
    (changed > 0).then(|| parts.into())
}

fn number(ui: &mut Ui, value: &Value, range: &Range, label: Id, has_room: bool) -> Option<Value> {
    let (is_whole, span) = (value.is_integer(), range.end() - range.start());
    let mut number = value.as_float().or(value.as_integer().map(|whole| whole as f64))?;
    let decimals = if is_whole { 0 } else { 3 };
    // A slider over a huge range has no place for the values that people want.
    let response = if has_room && span <= 4000.0 && (*range.start() > -1000.0) {
        let slider = egui::Slider::new(&mut number, range.clone())
            .max_decimals(decimals)
            .clamping(egui::SliderClamping::Edits);
        ui.add(
            slider
                .logarithmic(*range.start() >= 0.0 && span > 3.0 && !is_whole)
                .smallest_positive(0.05),
        )
    } else {
        let range = if is_whole { range.start().max(0.0)..=*range.end() } else { range.clone() };
        ui.add(
            egui::DragValue::new(&mut number)
                .range(range)
                .speed(if is_whole { 0.1 } else { 0.01 })
                .max_decimals(decimals),
        )
    };
    response
        .labelled_by(label)
        .changed()
        .then(|| if is_whole { (number.round() as i64).into() } else { number.into() })
}

fn color(ui: &mut Ui, value: &Value) -> Option<Value> {
    let mut color = Color::parse(value.as_str()?)?;
    ui.color_edit_button_srgb(&mut color.0).changed().then(|| color.to_string().into())
}

fn color_list(ui: &mut Ui, colors: &[Color], most: usize) -> Option<Value> {
    ui.spacing_mut().interact_size.x = 22.0;
    let mut list: Vec<Value> = colors.iter().map(|color| color.to_string().into()).collect();
    let edited = each(list.clone(), |part| color(ui, part));
    if list.len() < most && ui.small_button("+").clicked() {
        list.push(list.last().cloned().unwrap_or("#301050".into()));
    } else if list.len() > 1 && ui.small_button("-").clicked() {
        list.pop();
    }
    edited.or((list.len() != colors.len()).then(|| list.into()))
}

fn choice(ui: &mut Ui, words: &[&'static str], current: Option<&str>, label: Id) -> Option<Value> {
    let current = current.filter(|word| words.contains(word));
    let menu = egui::ComboBox::from_id_salt("choice")
        .width(84.0)
        .selected_text(current.unwrap_or("own"))
        .show_ui(ui, |ui| {
            words
                .iter()
                .filter(|word| ui.selectable_label(current == Some(word), **word).clicked())
                .last()
                .copied()
        });
    menu.response.labelled_by(label);
    menu.inner.flatten().map(Value::from)
}

/// Anything else is typed as it would be after `--set`, and applies on Enter.
fn text(ui: &mut Ui, value: Option<Value>, label: Id) -> Option<Value> {
    let (id, now) = (
        ui.scope_id().with("draft"),
        value
            .map_or(String::new(), |value| value.as_str().map_or(value.to_string(), str::to_owned)),
    );
    let mut draft = ui.data_mut(|data| data.remove_temp(id)).unwrap_or(now.clone());
    let response = ui
        .add(
            egui::TextEdit::singleline(&mut draft)
                .hint_text("type, then Enter")
                .desired_width(170.0),
        )
        .labelled_by(label);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, draft.clone()));
    }
    (response.lost_focus() && draft != now).then(|| {
        if draft.is_empty() { false.into() } else { draft.parse().unwrap_or(draft.into()) }
    })
}
