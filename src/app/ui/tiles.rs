//! Scenes as a grid of small pictures, for the picker and the earlier versions.

use super::{
    buttons,
    style::{ACCENT, CARD},
};
use crate::store::Thumbnail;
use egui::{Color32, Rect, Response, TextureHandle, Ui, vec2};
use image::RgbaImage;
use std::sync::Arc;

/// Of a sheet of tiles, in points.
pub const SHEET_WIDTH: f32 = 560.0;
/// A picture's width over its height.
pub const ASPECT: f32 = 1.6;
const COLUMNS: usize = 4;
/// A narrower grid has two columns.
const FOUR_COLUMNS_WIDTH: f32 = 330.0;
const CAPTION_HEIGHT: f32 = 20.0;

/// The thumbnails that are on the device.
#[derive(Default)]
pub struct Textures(Vec<(Arc<RgbaImage>, TextureHandle)>);

impl Textures {
    /// `thumbnail` as something to draw.
    pub fn image(&mut self, ui: &Ui, thumbnail: &Thumbnail) -> Option<egui::Image<'static>> {
        let picture = thumbnail.as_ref()?;
        if !self.0.iter().any(|(known, _)| Arc::ptr_eq(known, picture)) {
            let size = [picture.width() as usize, picture.height() as usize];
            let pixels = egui::ColorImage::from_rgba_unmultiplied(size, picture);
            let texture = ui.ctx().load_texture("thumbnail", pixels, Default::default());
            self.0.push((picture.clone(), texture));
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

/// A picture over its `title`.
pub fn tile(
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
