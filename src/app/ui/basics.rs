//! The panel's first page: the few things that people change, in a group for each layer. Each layer
//! says what its own are.

use super::{
    buttons, colors, lettering,
    rows::{casting_row, row},
    view::View,
};
use crate::{
    app::{IS_WEB, events::Intent},
    color::Color,
    look::{Background, Look},
    scene::Settings,
    sim::controls::{BasicControl, Controls, Rooms, Roster, RosterChange},
};
use egui::Ui;
use glam::DVec2;

/// The side of a swatch, in points.
const SWATCH_SIDE: f32 = 29.0;

/// Draws it, and changes `settings` in place. Layers with colours of their own come first, and then
/// the colours that the others share, so that adding a layer moves none of those rows.
pub fn show(ui: &mut Ui, view: &View, settings: &mut Settings, intents: &mut Vec<Intent>) {
    let layers = |ui: &mut Ui, settings: &mut Settings, have_own_colors: bool| {
        for layer in settings.layers.controls() {
            if has_group(layer, have_own_colors) {
                layer_group(ui, view, layer, &settings.common.look);
            }
        }
    };
    layers(ui, settings, true);
    for layer in settings.layers.controls() {
        room_group(ui, view, layer, &mut settings.common.look, intents);
    }
    if settings.layers.controls().into_iter().any(|layer| has_group(layer, false)) {
        group(ui, "Colours", |ui| shared_colors(ui, settings));
    }
    layers(ui, settings, false);
    group(ui, "Words", |ui| lettering::words_group(ui, view, settings));
    group(ui, "Clock", |ui| lettering::clock_group(ui, view, settings));
    group(ui, "Motion", |ui| {
        row(ui, BasicControl::new("Speed", settings.common.typed_fields().speed));
        if view.surroundings.is_touch {
            buttons::row(ui, "Tilt", |ui, _| {
                let label = "Follow the phone's tilt";
                let is_flipped = buttons::switch(ui, label, view.surroundings.tilts);
                intents.extend(is_flipped.then_some(Intent::ToggleTilt));
                ui.label(egui::RichText::new(label).small().weak());
            });
        }
        if !IS_WEB {
            buttons::row(ui, "Music", |ui, _| {
                let label = "Move to what is playing";
                intents.extend(
                    buttons::switch(ui, label, view.listens).then_some(Intent::ToggleListening),
                );
                ui.label(egui::RichText::new(label).small().weak());
            });
            row(ui, BasicControl::new("Beat", settings.common.typed_fields().beat));
        }
    });
}

/// Whether `layer` is among those that do, or do not, `have_own_colors`. Words and the clock are among
/// neither, since their groups are there even while they are off.
fn has_group(layer: &mut dyn Controls, have_own_colors: bool) -> bool {
    layer.placing().is_none() && layer.swatches().is_some() == have_own_colors
}

fn group(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    ui.scope_builder(egui::UiBuilder::new().scope_id(egui::Id::unique(("group", title))), |ui| {
        buttons::heading(ui, title);
        buttons::card(ui, contents);
    });
}

fn layer_group(ui: &mut Ui, view: &View, layer: &mut dyn Controls, look: &Look) {
    if layer.basic_controls(look).is_empty() {
        return;
    }
    let picture = ui.ctx().content_rect().size().max(egui::Vec2::splat(1.0));
    let half_extent =
        DVec2::new(picture.x.into(), picture.y.into()) / f64::from(picture.min_elem());
    group(ui, layer.title(), |ui| {
        let lamps = layer.roster(half_extent);
        let mut change = lamps.as_ref().and_then(|own| pick_row(ui, own));
        casting_row(ui, view, layer);
        layer.swatches().into_iter().for_each(|own| colors::own_swatches(ui, own, SWATCH_SIDE));
        layer.basic_controls(look).into_iter().for_each(|control| row(ui, control));
        if let Some((label, most)) = layer.population() {
            let mut count = view.population;
            let slider = buttons::row(ui, label, |ui, id| {
                ui.add(egui::Slider::new(&mut count, 0..=most)).labelled_by(id)
            });
            if slider.changed() {
                layer.set_population(count);
            }
        }
        change = change.or(lamps.and_then(|own| add_and_remove(ui, &own)));
        change.into_iter().for_each(|change| layer.change_roster(change, half_extent));
    });
}

fn room_group(
    ui: &mut Ui,
    view: &View,
    layer: &mut dyn Controls,
    look: &mut Look,
    intents: &mut Vec<Intent>,
) {
    let Some(Rooms { names, chosen, rows }) = layer.rooms(look) else { return };
    let built_in = names.len();
    let mut labels: Vec<_> = names.into_iter().map(buttons::capitalised).collect();
    labels.push("My photo".to_owned());
    let mut clicked = None;
    group(ui, "Room", |ui| {
        // A widget has the desktop for its room.
        if !view.is_widget && built_in > 0 {
            clicked = buttons::row(ui, "Place", |ui, _| buttons::choice(ui, &labels, chosen));
        }
        rows.into_iter().for_each(|control| row(ui, control));
    });
    match clicked {
        Some(index) if index == built_in => intents.push(Intent::Choose),
        Some(index) => {
            layer.choose_room(index);
            // Either of these would hide the room.
            if matches!(look.background, Background::Picture(_) | Background::Transparent) {
                look.background = Background::Color(Color::hex(0));
            }
        }
        None => {}
    }
}

/// A button for each of several things, to say which the rows change.
fn pick_row(ui: &mut Ui, roster: &Roster) -> Option<RosterChange> {
    let numbers: Vec<_> = (1..=roster.count).map(|number| number.to_string()).collect();
    let pick = |ui: &mut Ui| {
        buttons::row(ui, "Which", |ui, _| buttons::choice(ui, &numbers, Some(roster.picked)))
    };
    (roster.count > 1).then(|| pick(ui))?.map(RosterChange::Pick)
}

fn add_and_remove(ui: &mut Ui, roster: &Roster) -> Option<RosterChange> {
    let Roster { noun, count, most, picked } = *roster;
    let buttons = |ui: &mut Ui| {
        let add = ui.add_enabled(count < most, egui::Button::new(format!("Add a {noun}")));
        let adds = add.on_disabled_hover_text(format!("There can be at most {most}")).clicked();
        let removes = count > 1 && ui.button(format!("Remove {noun} {}", picked + 1)).clicked();
        // No two windows have been open for the same number of nanoseconds.
        let id = egui::Id::unique(ui.input(|input| input.time).to_bits()).value() as u32;
        adds.then_some(RosterChange::Add { id }).or(removes.then_some(RosterChange::Remove))
    };
    ui.horizontal(buttons).inner
}

fn shared_colors(ui: &mut Ui, settings: &mut Settings) {
    colors::palettes(ui, settings, SWATCH_SIDE);
    let look = &mut settings.common.look;
    let before = look.palette.clone();
    buttons::row(ui, "Your own", |ui, _| colors::list(ui, &mut look.palette, "Colour"));
    buttons::row(ui, "Background", |ui, _| colors::background(ui, &mut look.background));
    let fields = look.typed_fields();
    row(ui, BasicControl::new("Material", fields.material));
    row(ui, BasicControl::new("Glow", fields.glow));
    if look.palette != before {
        settings.layers.controls().into_iter().for_each(|layer| layer.follow_palette());
    }
}
