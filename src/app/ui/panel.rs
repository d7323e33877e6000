//! The panel. It is made from the settings' own declarations, and every change is a `--set`.

use super::{View, widgets};
use crate::{
    app::input::Intent,
    scene::{
        presets::PRESETS,
        table::{Field, Kind, Table},
    },
};

const WIDTH: f32 = 330.0;

/// Draws the panel, and adds what the user asks for to `intents`.
pub fn show(context: &egui::Context, view: &View<'_>, intents: &mut Vec<Intent>) {
    let room = context.content_rect().size() - egui::vec2(44.0, 46.0);
    let window = egui::Window::new("goolamp").title_bar(false).resizable(false);
    window.anchor(egui::Align2::RIGHT_TOP, [-10.0, 10.0]).default_height(room.y).show(
        context,
        |ui| {
            ui.set_width(WIDTH.min(room.x.max(40.0)));
            egui::ScrollArea::both()
                .max_height(room.y.max(40.0))
                .min_scrolled_height(room.y.max(40.0))
                .show(ui, |ui| contents(ui, view, intents));
        },
    );
}

fn contents(ui: &mut egui::Ui, view: &View<'_>, intents: &mut Vec<Intent>) {
    ui.horizontal(|ui| {
        ui.heading("goolamp");
        ui.weak(format!(
            "{:.1} ms a frame, at {:.0}% scale",
            view.frame_time.as_secs_f64() * 1e3,
            view.scale * 100.0
        ));
    });
    ui.horizontal_wrapped(|ui| {
        for (number, preset) in (1..).zip(PRESETS) {
            let button = egui::Button::new(format!("{number} {}", preset.name))
                .selected(preset.name == view.scene_name);
            if ui.add(button).on_hover_text(preset.summary()).clicked() {
                intents.push(Intent::Preset(preset.name));
            }
        }
    });
    ui.separator();
    ui.horizontal_wrapped(|ui| {
        let actions = [
            ("Open", Intent::Choose),
            ("Save", Intent::Save),
            ("Screenshot", Intent::Screenshot),
            ("Clip", Intent::Record),
        ];
        intents.extend(
            actions
                .into_iter()
                .filter(|(label, _)| ui.button(*label).clicked())
                .map(|(_, intent)| intent),
        );
    });
    ui.separator();

    let mut settings = view.settings.clone();
    let (mut tables, plain): (Vec<_>, Vec<_>) =
        settings.fields().into_iter().partition(|field| field.value.kind() == Kind::Table);
    ui.horizontal_wrapped(|ui| {
        for layer in tables.iter_mut().filter(|field| field.value.fallback().is_some()) {
            let mut on = layer.value.table().is_some();
            if ui.checkbox(&mut on, layer.name).on_hover_text(layer.help).changed() {
                intents.push(Intent::Set(format!("{}={on}", layer.name)));
            }
        }
    });
    rows(ui, "", plain.into_iter().filter(|field| field.name != "version"), intents);
    for field in tables {
        if let Some(table) = field.value.table() {
            let header = egui::CollapsingHeader::new(format!("{} settings", field.name));
            header.show(ui, |ui| rows(ui, &format!("{}.", field.name), table.fields(), intents));
        }
    }
}

fn rows<'a>(
    ui: &mut egui::Ui,
    prefix: &str,
    fields: impl IntoIterator<Item = Field<'a>>,
    intents: &mut Vec<Intent>,
) {
    egui::Grid::new(prefix).num_columns(2).min_col_width(88.0).show(ui, |ui| {
        // Blobs are made in the picture, and scripts in a file.
        for field in fields.into_iter().filter(|field| !["blobs", "script"].contains(&field.name)) {
            let name = if field.name == "pointer" {
                "a click makes".to_owned()
            } else {
                field.name.replace('_', " ")
            };
            let help = format!("{}\n\nTakes {}.", field.help, field.value.allowed(&field.range))
                .replace('`', "");
            let label = ui.label(name).on_hover_text(help);
            let changed = ui
                .push_id(field.name, |ui| {
                    // A grid centres its cells, so a row that wraps would spill into the next.
                    let row = |ui: &mut egui::Ui| {
                        ui.horizontal_wrapped(|ui| widgets::edit(ui, &field, label.id)).inner
                    };
                    ui.vertical(row).inner
                })
                .inner;
            intents.extend(
                changed.map(|value| Intent::Set(format!("{prefix}{}={value}", field.name))),
            );
            ui.end_row();
        }
    });
}
