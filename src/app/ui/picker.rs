//! The picker: the user's own scenes and the presets, as pictures to choose from.

use super::{
    buttons, icons,
    sheets::{self, Page},
    style::{self, ACCENT},
    tiles::{self, SHEET_WIDTH, Textures, badge, grid, tile},
    view::View,
};
use crate::{
    app::{IS_WEB, desktop_state::DesktopRequest, events::Intent},
    scene::presets::Preset,
    store::{Command, Entry, Origin},
};
use egui::{Align2, Color32, Response, Ui, vec2};

/// The picker's pictures on the device.
#[derive(Default)]
pub struct Picker {
    shows_gallery: bool,
    own: Textures,
}

impl Picker {
    /// Draws it. Gives the scene that the user wants to rename, if any.
    pub fn show(&mut self, page: Page<'_>, view: &View) -> Option<Origin> {
        let mut to_rename = None;
        page.show("Scenes", SHEET_WIDTH, Align2::CENTER_BOTTOM, |ui, height, intents| {
            let top = ui.cursor().top();
            ui.horizontal(|ui| {
                buttons::choose(
                    ui,
                    &[("All kinds", false), ("Gallery of lamps", true)],
                    &mut self.shows_gallery,
                );
                if ui.button("Surprise me").clicked() {
                    intents.extend([
                        Intent::Surprise(
                            egui::Id::unique(ui.input(|input| input.time).to_bits()).value(),
                        ),
                        Intent::Escape,
                    ]);
                }
            });
            let height = height - (ui.cursor().top() - top);
            ui.push_id(self.shows_gallery, |ui| {
                sheets::scroll(ui, height, true, |ui| {
                    to_rename = self.my_scenes(ui, view, intents);
                    if self.shows_gallery {
                        return presets(ui, Preset::gallery(), view, intents);
                    }
                    presets(ui, Preset::all(), view, intents);
                    self.other_scenes(ui, view, intents);
                })
            });
        });
        to_rename
    }

    fn my_scenes(&mut self, ui: &mut Ui, view: &View, intents: &mut Vec<Intent>) -> Option<Origin> {
        let catalog = &view.catalog;
        if catalog.mine.is_empty() && catalog.just_deleted.is_none() {
            return None;
        }
        buttons::heading(ui, "My scenes");
        if let Some(deleted) = &catalog.just_deleted {
            buttons::card(ui, |ui| {
                let (_, undo) = egui::Sides::new().shrink_left().truncate().show(
                    ui,
                    |ui| ui.label(format!("Deleted {}", deleted.title)),
                    |ui| ui.button("Undo"),
                );
                let undelete = || Intent::Store(Command::Undelete(deleted.id.clone()));
                intents.extend(undo.clicked().then(undelete));
            });
        }
        let mut to_rename = None;
        grid(ui, &catalog.mine, |ui, entry, width| {
            let tile = self.tile_that_opens(ui, width, entry, view, intents);
            let mut entries = |ui: &mut Ui| {
                if menu(ui, &entry.origin, intents) {
                    to_rename = Some(entry.origin.clone());
                }
            };
            egui::Popup::menu(&more_button(ui, &tile, &entry.origin.title)).show(&mut entries);
            egui::Popup::context_menu(&tile).show(entries);
        });
        to_rename
    }

    fn other_scenes(&mut self, ui: &mut Ui, view: &View, intents: &mut Vec<Intent>) {
        let catalog = &view.catalog;
        if !catalog.others.is_empty() {
            buttons::heading(ui, "Files and links that you have changed");
            grid(ui, &catalog.others, |ui, entry, width| {
                self.tile_that_opens(ui, width, entry, view, intents);
            });
        }
        if !catalog.deleted.is_empty() {
            buttons::heading(ui, "Deleted");
            grid(ui, &catalog.deleted, |ui, Entry { origin, thumbnail }, width| {
                let picture = self.own.image(ui, thumbnail).map(|own| own.tint(Color32::GRAY));
                let tile = tile(ui, width, &format!("Bring back {}", origin.title), picture, false);
                intents.extend(
                    tile.clicked().then(|| Intent::Store(Command::Undelete(origin.id.clone()))),
                );
            });
        }
    }

    fn tile_that_opens(
        &mut self,
        ui: &mut Ui,
        width: f32,
        Entry { origin, thumbnail }: &Entry,
        view: &View,
        intents: &mut Vec<Intent>,
    ) -> Response {
        let picture = self.own.image(ui, thumbnail);
        let tile = tile(ui, width, &origin.title, picture, view.origin.id == origin.id);
        if tile.clicked() {
            intents.extend([Intent::OpenScene(origin.id.clone()), Intent::Escape]);
        }
        tile
    }
}

/// Tiles for `all`, in their groups.
fn presets(ui: &mut Ui, all: &'static [Preset], view: &View, intents: &mut Vec<Intent>) {
    let mut all = Vec::from_iter(all);
    all.sort_by_key(|preset| preset.place());
    for group in all.chunk_by(|a, b| a.place().1 == b.place().1) {
        buttons::heading(ui, group[0].place().1);
        grid(ui, group, |ui, &preset, width| {
            let is_current = view.origin.id.preset() == Some(preset);
            let tile = tile(
                ui,
                width,
                preset.title(),
                tiles::built_in(ui, "scene", preset.name),
                is_current,
            );
            let mut detail = preset.summary();
            if view.catalog.changed_presets.contains(&preset.into()) {
                // Its picture does not show them.
                badge(ui, &tile, "Changed", &format!("{} has your changes", preset.title()));
                detail = "It opens with your changes. Reset, in Settings, takes them back.";
            }
            if tile.on_hover_text(detail).clicked() {
                intents.extend([Intent::OpenScene(preset.into()), Intent::Escape]);
            }
        });
    }
}

/// The button in the corner of the `tile` of one of My scenes, which opens its menu.
fn more_button(ui: &mut Ui, tile: &Response, name: &str) -> Response {
    let corner = tile.rect.right_top() + vec2(-3.0, 3.0);
    let area = Align2::RIGHT_TOP.anchor_size(corner, vec2(28.0, 22.0));
    let response = ui.interact(
        Align2::RIGHT_TOP.anchor_size(corner, style::target(ui, area.size())),
        tile.id.with("more"),
        egui::Sense::click(),
    );
    let fill = if response.hovered() { ACCENT } else { Color32::from_black_alpha(200) };
    ui.painter().rect_filled(area, 7, fill);
    icons::paint(ui.painter(), icons::MORE, area.center(), Color32::WHITE);
    buttons::name(ui, &response, egui::Role::Button, &format!("More for {name}"), None);
    response
}

/// What can be done to one of My scenes. Says whether the user wants to rename it.
fn menu(ui: &mut Ui, scene: &Origin, intents: &mut Vec<Intent>) -> bool {
    ui.spacing_mut().button_padding = vec2(10.0, 5.0);
    let renames = ui.button("Rename").clicked();
    let command = |make: fn(_) -> Command| Some(Intent::Store(make(scene.id.clone())));
    let file = scene.home.file().filter(|_| !IS_WEB);
    let show_file = file.map(|path| Intent::Desktop(DesktopRequest::ShowInFolder(path.to_owned())));
    for (label, intent) in [
        ("Make a copy", command(Command::Copy)),
        ("Share as a file", command(Command::Share)),
        ("Show in its folder", show_file),
        ("Delete", command(Command::Delete)),
    ] {
        intents.extend(intent.filter(|_| ui.button(label).clicked()));
    }
    renames
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_preset_has_a_picture_and_a_place_and_the_wax_clock_comes_first() {
        for preset in Preset::with_gallery() {
            assert!(
                tiles::exists("scene", preset.name),
                "run scripts/docs --assets for {}",
                preset.name
            );
            assert_ne!(preset.place().1, "More");
        }
        assert_eq!(Preset::named("wax-clock").unwrap().place(), (1, "Lamps"));
    }
}
