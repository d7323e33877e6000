//! The panel's first page: the few things that people change, a section at a time. Each layer says what its own are.

use super::{
    buttons, colors,
    hotspots::{self, Hotspot},
    lettering,
    rows::row,
    style, tiles,
    view::View,
};
use crate::{
    app::{IS_WEB, events::Intent},
    color::Color,
    look::{Background, Look},
    scene::Settings,
    sim::{
        controls::{BasicControl, Controls, Rooms, Roster, RosterChange},
        layers::LayerId,
    },
};
use egui::Ui;
use glam::DVec2;

/// The side of a swatch, in points.
const SWATCH_SIDE: f32 = 29.0;

/// A part of the first page.
#[derive(Clone, Copy, Debug, Hash, PartialEq)]
pub enum Section {
    /// The rows of one layer, and those under its second title.
    Layer(LayerId),
    Second(LayerId),
    Room(LayerId),
    /// The shared colours, and the layers that take them.
    Look,
    Motion,
}

/// The layers that have a section even while they are off, since that is where they are added.
const ADDED: [(&str, LayerId); 3] =
    [("Drawing", LayerId::Shape), ("Words", LayerId::Words), ("Clock", LayerId::Clock)];

/// Whether the layer `id` is in the section of the look.
fn is_in_look(id: LayerId, layer: &mut dyn Controls) -> bool {
    layer.swatches().is_none() && ADDED.iter().all(|(_, added)| *added != id)
}

/// The sections that `settings` have, with their titles.
fn sections(settings: &mut Settings) -> Vec<(&'static str, Section)> {
    let mut all = Vec::new();
    let mut has_look = false;
    for (id, layer) in settings.layers.named_controls() {
        has_look |= is_in_look(id, layer);
        all.extend(layer.swatches().is_some().then(|| (layer.title(), Section::Layer(id))));
        all.extend(layer.second_title().map(|title| (title, Section::Second(id))));
        all.extend(layer.rooms(&settings.common.look).map(|_| ("Room", Section::Room(id))));
    }
    all.extend((has_look || all.is_empty()).then_some(("Look", Section::Look)));
    all.extend(ADDED.map(|(title, id)| (title, Section::Layer(id))));
    all.push(("Motion", Section::Motion));
    all
}

/// Draws a button for each section, and gives the one to show: the `chosen` one if the scene has that.
pub fn choose_section(
    ui: &mut Ui,
    settings: &mut Settings,
    chosen: &mut Option<Section>,
) -> Section {
    let all = sections(settings);
    let shown =
        chosen.filter(|chosen| all.iter().any(|(_, own)| own == chosen)).unwrap_or(all[0].1);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(2.0);
        ui.spacing_mut().button_padding.x = if all.len() > 5 { 3.5 } else { 10.0 };
        for (title, own) in all {
            let text = egui::RichText::new(title).size(13.0).color(if own == shown {
                egui::Color32::WHITE
            } else {
                style::WARM
            });
            let button = egui::Button::selectable(own == shown, text)
                .min_size(style::target(ui, egui::Vec2::ZERO));
            let response = ui.add(button.wrap_mode(egui::TextWrapMode::Extend));
            buttons::name(
                ui,
                &response,
                egui::Role::Tab,
                &format!("{title} section"),
                Some(own == shown),
            );
            if response.clicked() {
                *chosen = Some(own);
            }
        }
    });
    shown
}

/// Draws `section`, and changes `settings` in place.
pub fn show(
    ui: &mut Ui,
    section: Section,
    view: &View,
    settings: &mut Settings,
    intents: &mut Vec<Intent>,
) {
    match section {
        Section::Look => {
            buttons::card(ui, |ui| shared_colors(ui, settings));
            for (id, layer) in settings.layers.named_controls() {
                if is_in_look(id, layer) && !layer.basic_controls(&settings.common.look).is_empty()
                {
                    group(ui, layer.title(), |ui| {
                        layer_rows(ui, view, layer, &settings.common.look)
                    });
                }
            }
        }
        Section::Motion => buttons::card(ui, |ui| motion(ui, view, settings, intents)),
        Section::Layer(LayerId::Words) => {
            buttons::card(ui, |ui| lettering::words_group(ui, view, settings))
        }
        Section::Layer(LayerId::Clock) => {
            buttons::card(ui, |ui| lettering::clock_group(ui, view, settings))
        }
        Section::Layer(LayerId::Shape) => {
            buttons::card(ui, |ui| drawing(ui, view, settings, intents))
        }
        Section::Layer(id) | Section::Second(id) | Section::Room(id) => {
            let Some(layer) = settings.layers.controls_of(id) else { return };
            let look = &mut settings.common.look;
            buttons::card(ui, |ui| match section {
                Section::Room(_) => room(ui, view, layer, look, intents),
                Section::Second(_) => {
                    pick_row(ui, layer);
                    layer
                        .basic_controls(look)
                        .into_iter()
                        .filter(|own| own.is_second)
                        .for_each(|own| row(ui, own));
                }
                _ => layer_rows(ui, view, layer, look),
            });
        }
    }
}

fn motion(ui: &mut Ui, view: &View, settings: &mut Settings, intents: &mut Vec<Intent>) {
    row(ui, BasicControl::new("Speed", settings.common.typed_fields().speed));
    if view.surroundings.is_touch {
        buttons::row(ui, "Tilt", |ui, _| {
            let label = "Follow the phone's tilt";
            let switch = buttons::switch_button(ui, label, view.surroundings.tilts);
            hotspots::mark(&switch, Hotspot::TogglesTilt);
            intents.extend(switch.clicked().then_some(Intent::ToggleTilt));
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
}

fn drawing(ui: &mut Ui, view: &View, settings: &mut Settings, intents: &mut Vec<Intent>) {
    ui.horizontal_wrapped(|ui| {
        let add = ui.button("Add a logo or a drawing");
        hotspots::mark(&add, Hotspot::ChoosesFile);
        intents.extend(add.clicked().then_some(Intent::ChoosePicture { as_drawing: true }));
        if settings.layers.shape.is_some() && ui.button("Remove").clicked() {
            intents.push(Intent::Remove(LayerId::Shape));
        }
    });
    match &mut settings.layers.shape {
        Some(shape) => lettering::rows(ui, view, LayerId::Shape, shape, &settings.common.look),
        None => drop(ui.weak("An SVG file, or a picture such as a PNG.")),
    }
}

fn group(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    ui.scope_builder(egui::UiBuilder::new().scope_id(egui::Id::unique(("group", title))), |ui| {
        buttons::heading(ui, title);
        buttons::card(ui, contents);
    });
}

fn half_extent(ui: &Ui) -> DVec2 {
    let picture = ui.ctx().content_rect().size().max(egui::Vec2::splat(1.0));
    DVec2::new(picture.x.into(), picture.y.into()) / f64::from(picture.min_elem())
}

fn layer_rows(ui: &mut Ui, view: &View, layer: &mut dyn Controls, look: &Look) {
    pick_row(ui, layer);
    layer.swatches().into_iter().for_each(|own| colors::named_pairs(ui, own));
    layer
        .basic_controls(look)
        .into_iter()
        .filter(|own| !own.is_second)
        .for_each(|own| row(ui, own));
    if let Some((label, most)) = layer.population() {
        let mut count = view.population;
        let slider = buttons::row(ui, label, |ui, id| {
            ui.add(egui::Slider::new(&mut count, 0..=most)).labelled_by(id)
        });
        if slider.changed() {
            layer.set_population(count);
        }
    }
    if let Some(change) = layer.roster(half_extent(ui)).and_then(|own| add_and_remove(ui, &own)) {
        layer.change_roster(change, half_extent(ui));
    }
}

fn room(
    ui: &mut Ui,
    view: &View,
    layer: &mut dyn Controls,
    look: &mut Look,
    intents: &mut Vec<Intent>,
) {
    let Some(Rooms { mut names, chosen, rows }) = layer.rooms(look) else { return };
    let built_in = names.len();
    names.push(tiles::MY_PHOTO);
    // A widget has the desktop for its room.
    let clicked = (!view.is_widget && built_in > 0)
        .then(|| tiles::choice(ui, "place", &names, chosen))
        .flatten();
    rows.into_iter().for_each(|control| row(ui, control));
    match clicked {
        Some(index) if index == built_in => {
            intents.push(Intent::ChoosePicture { as_drawing: false })
        }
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

/// If `layer` is several things, a button for each, to say which the rows change.
fn pick_row(ui: &mut Ui, layer: &mut dyn Controls) {
    let Some(roster) = layer.roster(half_extent(ui)).filter(|roster| roster.count > 1) else {
        return;
    };
    let numbers: Vec<_> = (1..=roster.count).map(|number| number.to_string()).collect();
    if let Some(index) =
        buttons::row(ui, "Which", |ui, _| buttons::choice(ui, &numbers, Some(roster.picked)))
    {
        layer.change_roster(RosterChange::Pick(index), half_extent(ui));
    }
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
