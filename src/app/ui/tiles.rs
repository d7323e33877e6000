//! Small pictures with names: of scenes, and of the things that the panel chooses among.

use super::{
    buttons,
    hotspots::{self, Hotspot},
    icons,
    style::{ACCENT, CARD},
};
use crate::store::Thumbnail;
use egui::{Color32, Rect, Response, TextureHandle, Ui, vec2};
use image::RgbaImage;
use std::sync::Arc;

/// Of a sheet of tiles, in points.
pub const SHEET_WIDTH: f32 = 560.0;
/// A picture's width over its height.
const ASPECT: f32 = 1.6;
/// The name of the tile that asks for a photograph.
pub const MY_PHOTO: &str = "my photo";
const COLUMNS: usize = 4;
/// A narrower grid has two columns.
const FOUR_COLUMNS_WIDTH: f32 = 330.0;
const CAPTION_HEIGHT: f32 = 20.0;

/// The built-in pictures, by names such as `scene-goo` and `metal-gold`. `scripts/docs` makes them.
const BUILT_IN: &[(&str, &[u8])] = &include!(concat!(env!("OUT_DIR"), "/tiles.rs"));

fn file_of(kind: &str, name: &str) -> Option<&'static [u8]> {
    let wanted = format!("{kind}-{name}");
    BUILT_IN.iter().find(|(own, _)| *own == wanted).map(|(_, bytes)| *bytes)
}

/// Whether there is a built-in picture of the thing of this `kind` and `name`.
pub fn exists(kind: &str, name: &str) -> bool {
    file_of(kind, name).is_some()
}

/// That picture, as something to draw.
pub fn built_in(ui: &Ui, kind: &str, name: &str) -> Option<egui::Image<'static>> {
    let id = egui::Id::unique(("tile", kind, name));
    let texture = ui.data(|data| data.get_temp::<TextureHandle>(id)).or_else(|| {
        let texture = upload(ui, &image::load_from_memory(file_of(kind, name)?).ok()?.into_rgba8());
        ui.data_mut(|data| data.insert_temp(id, texture.clone()));
        Some(texture)
    })?;
    Some(egui::Image::new(&texture))
}

fn upload(ui: &Ui, picture: &RgbaImage) -> TextureHandle {
    let size = [picture.width() as usize, picture.height() as usize];
    ui.ctx().load_texture(
        "tile",
        egui::ColorImage::from_rgba_unmultiplied(size, picture),
        Default::default(),
    )
}

/// The thumbnails that are on the device.
#[derive(Default)]
pub struct Textures(Vec<(Arc<RgbaImage>, TextureHandle)>);

impl Textures {
    /// `thumbnail` as something to draw.
    pub fn image(&mut self, ui: &Ui, thumbnail: &Thumbnail) -> Option<egui::Image<'static>> {
        let picture = thumbnail.as_ref()?;
        if !self.0.iter().any(|(known, _)| Arc::ptr_eq(known, picture)) {
            self.0.push((picture.clone(), upload(ui, picture)));
        }
        let (_, texture) = self.0.iter().find(|(known, _)| Arc::ptr_eq(known, picture))?;
        Some(egui::Image::new(texture))
    }
}

/// Lays out `items` in rows. `cell` is given each with its width.
pub fn grid<T>(ui: &mut Ui, items: &[T], mut cell: impl FnMut(&mut Ui, &T, f32)) {
    let room = ui.available_width();
    let columns = if room < FOUR_COLUMNS_WIDTH { 2 } else { COLUMNS };
    let gap = ui.spacing().item_spacing.x;
    let width = ((room + gap) / columns as f32 - gap).floor();
    for row in items.chunks(columns) {
        ui.horizontal(|ui| row.iter().for_each(|item| cell(ui, item, width)));
    }
}

/// A row of pictures of one `kind`, by their `names`, of which one is `chosen`. Gives the one that is clicked.
pub fn choice(ui: &mut Ui, kind: &str, names: &[&str], chosen: Option<usize>) -> Option<usize> {
    const ASPECT: f32 = 1.2;
    const WIDEST: f32 = 60.0;
    let gap = ui.spacing().item_spacing.x;
    let width = ((ui.available_width() + gap) / names.len() as f32 - gap).floor().min(WIDEST);
    let tiles = |ui: &mut Ui| {
        let mut clicked = None;
        for (index, name) in names.iter().enumerate() {
            let title = buttons::capitalised(name);
            let is_chosen = chosen == Some(index);
            let response = sized_tile(
                ui,
                vec2(width, (width / ASPECT).round()),
                &title,
                built_in(ui, kind, name),
                is_chosen,
            );
            buttons::name(ui, &response, egui::Role::RadioButton, &title, Some(is_chosen));
            if *name == MY_PHOTO {
                icons::paint(
                    ui.painter(),
                    icons::CAMERA,
                    response.rect.center() - vec2(0.0, CAPTION_HEIGHT / 2.0),
                    Color32::WHITE,
                );
                hotspots::mark(&response, Hotspot::ChoosesFile);
            }
            clicked = clicked.or(response.clicked().then_some(index));
        }
        clicked
    };
    ui.horizontal(tiles).inner
}

/// A scene's picture over its `title`.
pub fn tile(
    ui: &mut Ui,
    width: f32,
    title: &str,
    picture: Option<egui::Image<'_>>,
    is_current: bool,
) -> Response {
    let response =
        sized_tile(ui, vec2(width, (width / ASPECT).round()), title, picture, is_current);
    buttons::name(ui, &response, egui::Role::Button, title, None);
    response
}

fn sized_tile(
    ui: &mut Ui,
    size: egui::Vec2,
    title: &str,
    picture: Option<egui::Image<'_>>,
    is_current: bool,
) -> Response {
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
    caption.wrap = egui::text::TextWrapping::truncate_at_width(size.x - 2.0);
    painter.galley(
        place.left_bottom() + vec2(2.0, 3.0),
        painter.layout_job(caption),
        Color32::WHITE,
    );
    response
}

/// Puts `text` in the corner of a `tile`. A screen reader says `name`.
pub fn badge(ui: &Ui, tile: &Response, text: &str, name: &str) {
    let font = egui::TextStyle::Small.resolve(ui.style());
    let text = ui.painter().layout_no_wrap(text.to_owned(), font, Color32::WHITE);
    let margin = vec2(5.0, 1.0);
    let area = Rect::from_min_size(tile.rect.min + vec2(4.0, 4.0), text.size() + 2.0 * margin);
    ui.painter().rect_filled(area, 6, ACCENT);
    ui.painter().galley(area.min + margin, text, Color32::WHITE);
    let badge = ui.interact(area, tile.id.with("badge"), egui::Sense::hover());
    buttons::name(ui, &badge, egui::Role::Image, name, None);
}
