//! The panel's page of every setting. It is made from the settings' own declarations.

use super::{
    buttons,
    view::View,
    widgets::{self, open_table},
};
use crate::{
    app::events::Intent,
    scene::Settings,
    settings::{Control, Field, Table},
};
use egui::Ui;

/// These are made in the picture, on the first page or in a scene file.
pub const HIDDEN_KEYS: [&str; 7] =
    ["version", "photo", "blobs", "script", "lights", "others", "id"];

/// Draws it, and changes `settings` in place.
pub fn show(ui: &mut Ui, view: &View, settings: &mut Settings, intents: &mut Vec<Intent>) {
    buttons::heading(ui, "Layers");
    buttons::card(ui, |ui| ui.horizontal_wrapped(|ui| layer_switches(ui, settings)));
    let mut tables = Vec::new();
    let mut plain = Vec::new();
    for field in settings.fields() {
        if field.value.control().is_table() { &mut tables } else { &mut plain }.push(field);
    }
    buttons::card(ui, |ui| rows(ui, "", plain, intents));
    for field in tables {
        if let Some(table) = open_table(field.value.control()) {
            let header = egui::CollapsingHeader::new(format!("{} settings", label_of(field.name)));
            let prefix = format!("{}.", field.name);
            header.show_unindented(ui, |ui| {
                buttons::card(ui, |ui| rows(ui, &prefix, table.fields(), intents))
            });
        }
    }
    let milliseconds = view.frame_time.as_secs_f64() * 1e3;
    let scale = view.scale * 100.0;
    ui.weak(format!("{milliseconds:.1} ms a frame, at {scale:.0}% scale"));
}

fn layer_switches(ui: &mut Ui, settings: &mut Settings) {
    for field in settings.layers.fields() {
        let Control::Optional(layer) = field.value.control() else { continue };
        let mut on = layer.value().is_some();
        if ui.checkbox(&mut on, label_of(field.name)).on_hover_text(field.help).changed() {
            if on { _ = layer.switch_on() } else { layer.switch_off() }
        }
    }
}

/// What this page calls a key.
pub fn label_of(key: &str) -> String {
    if key == "pointer" {
        "Clicks make".to_owned()
    } else {
        buttons::capitalised(key).replace("3d", " in 3D")
    }
}

fn rows(ui: &mut Ui, prefix: &str, fields: Vec<Field<'_>>, intents: &mut Vec<Intent>) {
    for Field { name, help, range, value } in fields {
        if HIDDEN_KEYS.contains(&name) {
            continue;
        }
        let help = format!("{help}\n\nTakes {}.", value.allowed(&range)).replace('`', "");
        let row = ui.scope(|ui| {
            buttons::row(ui, &label_of(name), |ui, label| widgets::edit(ui, value, &range, label))
        });
        row.response.on_hover_text(help);
        intents.extend(row.inner.map(|text| Intent::Assign(format!("{prefix}{name}={text}"))));
    }
}
