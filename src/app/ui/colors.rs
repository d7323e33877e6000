//! Choosing colours: swatches of the named sets, and lists of any.

use super::{
    buttons,
    color_picker::{edit, shown},
    style,
};
use crate::{
    color::Color,
    look::{Background, Palette},
    scene::Settings,
    settings::{ColorList, Menu},
    sim::controls::Swatches,
};
use egui::{Color32, Painter, Pos2, Role, Ui, Vec2, vec2};

/// What a list that has no colour starts with.
const NEW_COLOR: Color = Color::hex(0x301050);

/// Paints the first six of `colors` as a ring of dots.
fn paint(painter: &Painter, centre: Pos2, radius: f32, colors: &[Color]) {
    for (index, color) in colors.iter().take(6).enumerate() {
        let angle = std::f32::consts::TAU * index as f32 / colors.len().min(6) as f32;
        let offset = Vec2::angled(angle - 2.0) * 0.48 * radius * f32::from(colors.len() > 1);
        painter.circle_filled(centre + offset, 0.52 * radius, shown(*color));
    }
}

/// The colours that `settings` have now, as an icon.
pub fn paint_current(painter: &Painter, centre: Pos2, settings: &Settings) {
    const RADIUS: f32 = 12.0;
    match first_swatches(&mut settings.clone()) {
        Some(own) => paint(painter, centre, RADIUS, &current_colors(&own)),
        None => paint(painter, centre, RADIUS, settings.common.look.palette.colors()),
    }
}

/// The swatches of the first layer that has colours of its own.
fn first_swatches(settings: &mut Settings) -> Option<Swatches<'_>> {
    settings.layers.controls().into_iter().find_map(|layer| layer.swatches())
}

fn current_colors(swatches: &Swatches<'_>) -> Vec<Color> {
    swatches.current.iter().map(|color| **color).collect()
}

/// The colour that `settings` are mostly seen in.
pub fn main_color(settings: &mut Settings) -> Color {
    let own = first_swatches(settings).and_then(|own| current_colors(&own).pop());
    own.unwrap_or(settings.common.look.palette.colors()[0])
}

/// Shows a swatch of `side` points for each of a layer's own sets of colours, or else for each palette.
pub fn swatches(ui: &mut Ui, settings: &mut Settings, side: f32) {
    match first_swatches(settings) {
        Some(own) => own_swatches(ui, own, side),
        None => palettes(ui, settings, side),
    }
}

/// Says whether it is clicked.
fn swatch(ui: &mut Ui, name: &str, colors: &[Color], is_current: bool, side: f32) -> bool {
    ui.spacing_mut().item_spacing = Vec2::splat(side / 8.0);
    let side = style::target(ui, Vec2::splat(side)).x;
    let response =
        ui.add(egui::Button::new("").min_size(Vec2::splat(side)).corner_radius(side / 2.0));
    let centre = response.rect.center();
    paint(ui.painter(), centre, 0.38 * side, colors);
    if is_current {
        ui.painter().circle_stroke(centre, side / 2.0 - 1.0, (2.0, Color32::WHITE));
    }
    let name = buttons::capitalised(name);
    buttons::name(ui, &response, Role::RadioButton, &name, Some(is_current));
    response.on_hover_text(name).clicked()
}

/// A swatch for each of a layer's `own` sets of colours.
fn own_swatches(ui: &mut Ui, mut own: Swatches<'_>, side: f32) {
    let current = current_colors(&own);
    ui.horizontal_wrapped(|ui| {
        for (name, colors) in own.choices {
            if swatch(ui, name, &colors, colors == current, side) {
                own.current.iter_mut().zip(colors).for_each(|(own, chosen)| **own = chosen);
            }
        }
    });
}

/// For each of a layer's `own` pairs of colours, a little lamp in them beside their name.
pub fn named_pairs(ui: &mut Ui, mut own: Swatches<'_>) {
    const COLUMNS: usize = 4;
    const GAP: f32 = 3.0;
    let current = current_colors(&own);
    let size = style::target(
        ui,
        vec2(((ui.available_width() + GAP) / COLUMNS as f32 - GAP).floor(), 33.0),
    );
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        for (name, colors) in own.choices {
            let name = buttons::capitalised(name);
            let response = ui.add(egui::Button::new("").min_size(size).selected(colors == current));
            let lamp = response.rect.left_center() + vec2(12.0, 0.0);
            if let [liquid, wax] = colors[..] {
                let glass = [
                    [-4.0, -13.0],
                    [4.0, -13.0],
                    [9.0, 7.0],
                    [6.0, 13.0],
                    [-6.0, 13.0],
                    [-9.0, 7.0],
                ];
                ui.painter().add(egui::Shape::convex_polygon(
                    glass.map(|corner| lamp + Vec2::from(corner)).into(),
                    shown(liquid),
                    egui::Stroke::NONE,
                ));
                for (place, radius) in [(vec2(-1.0, 6.0), 5.0), (vec2(1.0, -5.0), 3.0)] {
                    ui.painter().circle_filled(lamp + place, radius, shown(wax));
                }
            }
            let font = egui::FontId::proportional(11.5);
            ui.painter().text(
                lamp + vec2(12.0, 0.0),
                egui::Align2::LEFT_CENTER,
                name.replacen(' ', "\n", 1),
                font,
                Color32::WHITE,
            );
            buttons::name(ui, &response, Role::RadioButton, &name, Some(colors == current));
            if response.clicked() {
                own.current.iter_mut().zip(colors).for_each(|(own, chosen)| **own = chosen);
            }
        }
    });
}

/// A swatch for each palette, which brings a background that suits it.
pub fn palettes(ui: &mut Ui, settings: &mut Settings, side: f32) {
    let look = &mut settings.common.look;
    let mut palette = Palette::default();
    ui.horizontal_wrapped(|ui| {
        for (index, name) in palette.names().into_iter().enumerate() {
            palette.choose(index);
            if !swatch(ui, name, palette.colors(), palette == look.palette, side) {
                continue;
            }
            look.palette = palette.clone();
            // A picture, or none at all, is a choice that no palette overrules.
            if let Some([top, bottom]) =
                palette.background().filter(|_| !look.background.to_list().is_empty())
            {
                look.background = Background::Gradient(top, bottom);
            }
            settings.layers.controls().into_iter().for_each(|layer| layer.follow_palette());
        }
    });
}

/// A button for each colour of `setting`, and two to have more or fewer. Each is called `name`, with its number.
pub fn list(ui: &mut Ui, setting: &mut dyn ColorList, name: &str) {
    ui.spacing_mut().interact_size.x = style::target(ui, Vec2::splat(26.0)).x;
    ui.spacing_mut().item_spacing.x = 3.0;
    let mut list = setting.to_list();
    for (index, color) in list.iter_mut().enumerate() {
        edit(ui, color, &format!("{name} {}", index + 1));
    }
    ui.end_row();
    let small = |label| egui::Button::new(egui::RichText::new(label).small());
    if ui.add_enabled(list.len() < setting.most(), small("Add one")).clicked() {
        list.push(list.last().copied().unwrap_or(NEW_COLOR));
    }
    if ui.add_enabled(list.len() > 1, small("Remove one")).clicked() {
        list.pop();
    }
    if list != setting.to_list() {
        setting.set_list(list);
    }
}

/// The colours at the top and the bottom of `background`, or what it has in their place.
pub fn background(ui: &mut Ui, background: &mut Background) {
    let colors = background.to_list();
    let (Some(&top), Some(&bottom)) = (colors.first(), colors.last()) else {
        ui.label(if *background == Background::Transparent { "None" } else { "A picture" });
        if ui.button("Use a colour").clicked() {
            *background = Background::Color(NEW_COLOR);
        }
        return;
    };
    let mut ends = [top, bottom];
    for (label, color) in ["top", "bottom"].into_iter().zip(&mut ends) {
        edit(ui, color, &format!("Background at the {label}"));
        ui.label(egui::RichText::new(label).small().weak());
    }
    if ends != [top, bottom] {
        background.set_list(ends.into());
    }
}
