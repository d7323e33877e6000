//! The picker: the user's own scenes and the presets, as pictures to choose from.

use super::{
    buttons, icons,
    sheets::{self, Page},
    style::{ACCENT, CARD},
    view::View,
};
use crate::{
    app::{
        IS_WEB,
        events::Intent,
        home::{Request, SavedScene},
    },
    scene::presets::Preset,
};
use egui::{Align2, Color32, Rect, Response, TextureHandle, Ui, pos2, vec2};
use std::sync::Arc;

/// One for each preset, side by side. `scripts/docs` makes it.
const THUMBNAILS: &[u8] = include_bytes!("../../../assets/thumbnails.jpg");
const WIDTH: f32 = 560.0;
const COLUMNS: usize = 4;
/// A narrower picker has two columns.
const FOUR_COLUMNS_WIDTH: f32 = 330.0;
const ASPECT: f32 = 1.6;
const CAPTION_HEIGHT: f32 = 20.0;

/// The picker's pictures on the device.
#[derive(Default)]
pub struct Picker {
    presets: Option<TextureHandle>,
    saved: Vec<(Arc<egui::ColorImage>, TextureHandle)>,
}

impl Picker {
    /// Draws it. Gives the scene that the user wants to rename, if any.
    pub fn show(&mut self, page: Page<'_>, view: &View) -> Option<SavedScene> {
        let mut to_rename = None;
        page.show("Scenes", WIDTH, Align2::CENTER_BOTTOM, |ui, height, intents| {
            sheets::scroll(ui, height, false, |ui| {
                to_rename = self.saved_scenes(ui, view, intents);
                self.presets(ui, view, intents);
            });
        });
        to_rename
    }

    fn presets(&mut self, ui: &mut Ui, view: &View, intents: &mut Vec<Intent>) {
        let strip = self.presets.get_or_insert_with(|| {
            let strip = image::load_from_memory(THUMBNAILS).unwrap_or_default().into_rgb8();
            // Some devices take no texture that is wider.
            let limit = ui.input(|input| input.max_texture_side) as u32;
            let strip =
                image::imageops::thumbnail(&strip, strip.width().min(limit), strip.height());
            let size = [strip.width() as usize, strip.height() as usize];
            ui.ctx().load_texture(
                "presets",
                egui::ColorImage::from_rgb(size, &strip),
                Default::default(),
            )
        });
        let mut all: Vec<_> = Preset::all().iter().enumerate().collect();
        all.sort_by_key(|(_, preset)| preset.place());
        for group in all.chunk_by(|(_, a), (_, b)| a.place().1 == b.place().1) {
            buttons::heading(ui, group[0].1.place().1);
            grid(ui, group, |ui, &(index, preset), width| {
                // A little is left off each side, where the next thumbnail bleeds in.
                let [left, right] =
                    [0.02, 0.98].map(|x| (index as f32 + x) / Preset::all().len() as f32);
                let part = Rect::from_min_max(pos2(left, 0.02), pos2(right, 0.98));
                let picture = egui::Image::new(&*strip).uv(part);
                let is_current = view.origin.preset() == Some(preset);
                let tile = tile(ui, width, preset.title(), Some(picture), is_current);
                let mut detail = preset.summary();
                if view.home.changed_presets.contains(&preset.name) {
                    mark_as_changed(ui, &tile, preset.title());
                    detail = "It opens with your changes. Reset, in Settings, takes them back.";
                }
                if tile.on_hover_text(detail).clicked() {
                    intents.extend([Intent::OpenPreset(preset), Intent::Escape]);
                }
            });
        }
    }

    fn saved_scenes(
        &mut self,
        ui: &mut Ui,
        view: &View,
        intents: &mut Vec<Intent>,
    ) -> Option<SavedScene> {
        let home = &view.home;
        let shown: Vec<_> =
            home.scenes.iter().filter_map(|scene| scene.thumbnail.as_ref()).collect();
        self.saved.retain(|(old, _)| shown.iter().any(|image| Arc::ptr_eq(image, old)));
        if home.scenes.is_empty() && home.deleted.is_none() {
            return None;
        }
        buttons::heading(ui, "My scenes");
        if let Some(name) = &home.deleted {
            buttons::card(ui, |ui| {
                let (_, undo) = egui::Sides::new().shrink_left().truncate().show(
                    ui,
                    |ui| ui.label(format!("Deleted {name}")),
                    |ui| ui.button("Undo"),
                );
                intents.extend(undo.clicked().then_some(Intent::Home(Request::Undelete)));
            });
        }
        let mut to_rename = None;
        grid(ui, &home.scenes, |ui, scene, width| {
            let texture = scene.thumbnail.as_ref().map(|image| self.texture(ui.ctx(), image));
            let is_current = view.origin.file.as_ref() == Some(&scene.path);
            let tile =
                tile(ui, width, &scene.name, texture.as_ref().map(egui::Image::new), is_current);
            if tile.clicked() {
                intents.extend([Intent::Open(scene.path.clone()), Intent::Escape]);
            }
            let mut entries = |ui: &mut Ui| {
                if menu(ui, scene, intents) {
                    to_rename = Some(scene.clone());
                }
            };
            egui::Popup::menu(&more_button(ui, &tile, &scene.name)).show(&mut entries);
            egui::Popup::context_menu(&tile).show(entries);
        });
        to_rename
    }

    fn texture(&mut self, context: &egui::Context, image: &Arc<egui::ColorImage>) -> TextureHandle {
        let known = self.saved.iter().find(|(old, _)| Arc::ptr_eq(image, old));
        known.map(|(_, texture)| texture.clone()).unwrap_or_else(|| {
            let texture = context.load_texture("saved", image.clone(), Default::default());
            self.saved.push((image.clone(), texture.clone()));
            texture
        })
    }
}

/// Lays out `items` in rows. `cell` is given each with its width.
fn grid<T>(ui: &mut Ui, items: &[T], mut cell: impl FnMut(&mut Ui, &T, f32)) {
    let room = ui.available_width();
    let columns = if room < FOUR_COLUMNS_WIDTH { 2 } else { COLUMNS };
    let gap = ui.spacing().item_spacing.x;
    let width = ((room + gap) / columns as f32 - gap).floor();
    for row in items.chunks(columns) {
        ui.horizontal(|ui| row.iter().for_each(|item| cell(ui, item, width)));
    }
}

/// A picture over its `title`.
fn tile(
    ui: &mut Ui,
    width: f32,
    title: &str,
    picture: Option<egui::Image<'_>>,
    is_current: bool,
) -> Response {
    let size = vec2(width, (width / ASPECT).round());
    let (area, response) =
        ui.allocate_exact_size(size + vec2(0.0, CAPTION_HEIGHT), egui::Sense::click());
    let place = Rect::from_min_size(area.min, size);
    let painter = ui.painter();
    painter.rect_filled(place, 8, CARD);
    picture.into_iter().for_each(|picture| picture.corner_radius(8).paint_at(ui, place));
    let outline = match (is_current, response.hovered()) {
        (_, true) => (2.0, Color32::WHITE),
        (true, _) => (3.0, ACCENT),
        _ => (1.0, Color32::from_white_alpha(24)),
    };
    painter.rect_stroke(place, 8, outline, egui::StrokeKind::Inside);

    let font = egui::TextStyle::Small.resolve(ui.style());
    let mut caption =
        egui::text::LayoutJob::simple_singleline(title.to_owned(), font, Color32::WHITE);
    caption.wrap = egui::text::TextWrapping::truncate_at_width(width - 2.0);
    painter.galley(
        place.left_bottom() + vec2(2.0, 3.0),
        painter.layout_job(caption),
        Color32::WHITE,
    );
    buttons::name(ui, &response, egui::Role::Button, title, None);
    response
}

/// Puts a badge on a preset's `tile`, whose picture does not show the user's changes.
fn mark_as_changed(ui: &Ui, tile: &Response, title: &str) {
    let font = egui::TextStyle::Small.resolve(ui.style());
    let text = ui.painter().layout_no_wrap("Changed".to_owned(), font, Color32::WHITE);
    let margin = vec2(5.0, 1.0);
    let area = Rect::from_min_size(tile.rect.min + vec2(4.0, 4.0), text.size() + 2.0 * margin);
    ui.painter().rect_filled(area, 6, ACCENT);
    ui.painter().galley(area.min + margin, text, Color32::WHITE);
    let badge = ui.interact(area, tile.id.with("changed"), egui::Sense::hover());
    buttons::name(ui, &badge, egui::Role::Image, &format!("{title} has your changes"), None);
}

/// The button in the corner of a saved scene's `tile`, which opens its menu.
fn more_button(ui: &mut Ui, tile: &Response, name: &str) -> Response {
    let corner = tile.rect.right_top() + vec2(-3.0, 3.0);
    let area = Align2::RIGHT_TOP.anchor_size(corner, vec2(28.0, 22.0));
    let response = ui.interact(area, tile.id.with("more"), egui::Sense::click());
    let fill = if response.hovered() { ACCENT } else { Color32::from_black_alpha(200) };
    ui.painter().rect_filled(area, 7, fill);
    icons::paint(ui.painter(), icons::MORE, area.center(), Color32::WHITE);
    buttons::name(ui, &response, egui::Role::Button, &format!("More for {name}"), None);
    response
}

/// What can be done to a saved `scene`. Says whether the user wants to rename it.
fn menu(ui: &mut Ui, scene: &SavedScene, intents: &mut Vec<Intent>) -> bool {
    ui.spacing_mut().button_padding = vec2(10.0, 5.0);
    let renames = ui.button("Rename").clicked();
    let path = || scene.path.clone();
    for (label, request) in [
        ("Make a copy", Request::Copy(path())),
        ("Share as a file", Request::Share(path())),
        ("Show in its folder", Request::ShowInFolder(path())),
        ("Delete", Request::Delete(path())),
    ] {
        if IS_WEB && matches!(request, Request::ShowInFolder(_)) {
            continue;
        }
        intents.extend(ui.button(label).clicked().then_some(Intent::Home(request)));
    }
    renames
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_preset_has_a_thumbnail_and_a_place_and_the_lamp_comes_first() {
        let strip = image::load_from_memory(THUMBNAILS).unwrap();
        let count = strip.width() as f32 / (ASPECT * strip.height() as f32);
        assert_eq!(count.round() as usize, Preset::all().len(), "run scripts/docs");
        assert_eq!(Preset::named("lamp3d").unwrap().place(), (1, "Lamps"));
        assert!(Preset::all().iter().all(|preset| preset.place().1 != "More"));
    }
}
