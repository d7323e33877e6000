//! The few things that people change in a scene, in their own words.

use super::{
    colors,
    widgets::{self, open_table},
};
use crate::{
    color::Color,
    scene::Settings,
    settings::{COORDINATE, Control, Field, Range, Table},
};

/// For each layer, its keys and their names, most wanted first.
const OF_LAYERS: [(&str, &[(&str, &str)]); 6] = [
    ("lamp3d", &[("wax", "Wax"), ("liquid", "Liquid"), ("metal", "Metal"), ("heat", "Heat")]),
    ("wax", &[("color", "Wax"), ("liquid", "Liquid"), ("heat", "Heat"), ("vessel", "In a bottle")]),
    ("shape", &[("size", "Drawing size"), ("transition", "Changes by")]),
    ("water", &[("level", "Water level"), ("amplitude", "Waves")]),
    ("jelly", &[("stiffness", "Firmness"), ("anchored", "In a grid")]),
    ("goo", &[("blend", "Stickiness"), ("random", "Blobs")]),
];
/// These fill the rows that the layers leave.
const OF_THE_LOOK: [(&str, &str); 3] =
    [("material", "Material"), ("background", "Background"), ("glow", "Glow")];
const ROWS: usize = 4;
/// A coordinate may lie far outside the picture, but its slider spans just that.
const IN_VIEW: Range = -1.0..=1.0;

fn field<'a>(table: &'a mut dyn Table, name: &str) -> Option<Field<'a>> {
    table.fields().into_iter().find(|field| field.name == name)
}

fn inner<'a>(settings: &'a mut Settings, table: &str, key: &str) -> Option<Field<'a>> {
    field(open_table(field(settings, table)?.value.control())?, key)
}

/// Draws them, and changes `settings` in place.
pub fn show(ui: &mut egui::Ui, settings: &mut Settings) {
    colors::swatches(ui, settings, 31.0);
    // Each layer has its first before any has its second.
    let by_rank = (0..ROWS).flat_map(|rank| {
        OF_LAYERS.iter().filter_map(move |(table, keys)| Some((*table, *keys.get(rank)?)))
    });
    let mut rows = Vec::from_iter(by_rank.chain(OF_THE_LOOK.map(|row| ("look", row))));
    let has_grid = (settings.layers.jelly.as_ref())
        .is_some_and(|jelly| jelly.grid.is_some() || jelly.picture.is_some());
    rows.retain(|(table, (key, _))| {
        inner(settings, table, key).is_some() && (*key != "anchored" || has_grid)
    });
    rows.truncate(ROWS);
    let palette = settings.common.look.palette.colors();
    let usual_wax = palette[palette.len() / 2];
    egui::Grid::new("basics").num_columns(2).min_col_width(88.0).spacing([6.0, 10.0]).show(
        ui,
        |ui| {
            for (table, (key, name)) in rows {
                let usual = if key == "color" { usual_wax } else { Color::hex(0x7a1fd0) };
                inner(settings, table, key)
                    .into_iter()
                    .for_each(|field| row(ui, name, field, usual));
            }
            field(settings, "speed")
                .into_iter()
                .for_each(|field| row(ui, "Speed", field, usual_wax));
        },
    );
}

/// A colour that is left out shows as `usual`.
fn row(ui: &mut egui::Ui, name: &str, Field { range, value, .. }: Field<'_>, usual: Color) {
    let label = ui.label(name).id;
    ui.push_id(name, |ui| {
        ui.horizontal(|ui| match value.control() {
            Control::Optional(optional) => {
                let own = optional.value().map(|value| value.control());
                let before = if let Some(Control::Color(color)) = own { *color } else { usual };
                let mut color = before;
                colors::edit(ui, &mut color).labelled_by(label);
                if color != before
                    && let Control::Color(own) = optional.switch_on().control()
                {
                    *own = color;
                }
            }
            _ if range == COORDINATE => drop(widgets::edit(ui, value, &IN_VIEW, label)),
            _ => drop(widgets::edit(ui, value, &range, label)),
        })
    });
    ui.end_row();
}
