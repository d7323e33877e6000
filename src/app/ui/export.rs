//! The dialog that makes a picture or a clip.

use super::{buttons, sheets::Page, view::View};
use crate::app::events::{Export, Intent};
use egui::Align2;

const WIDTH: f32 = 360.0;
const PICTURE: &str = "png";
const KINDS: [(&str, &str); 4] =
    [("Picture", PICTURE), ("Video", "mp4"), ("GIF", "gif"), ("WebP", "webp")];
/// `None` is the window's own.
const SIZES: [(&str, Option<[u32; 2]>); 6] = [
    ("As the window", None),
    ("Small", Some([480, 270])),
    ("Full HD", Some([1920, 1080])),
    ("4K", Some([3840, 2160])),
    ("Square", Some([1080, 1080])),
    ("Phone", Some([1080, 1920])),
];
const LENGTHS: [(&str, u8); 4] = [("3 s", 3), ("8 s", 8), ("20 s", 20), ("1 min", 60)];

/// What the user has chosen.
pub struct ExportDialog {
    extension: &'static str,
    size: Option<[u32; 2]>,
    seconds: u8,
    /// `None` until the user has said. It is then on unless there is a clock, which a loop would stop.
    repeats: Option<bool>,
}

impl Default for ExportDialog {
    fn default() -> Self {
        Self { extension: PICTURE, size: None, seconds: 8, repeats: None }
    }
}

impl ExportDialog {
    /// Draws it.
    pub fn show(&mut self, page: Page<'_>, view: &View) {
        page.show("Make a picture or a clip", WIDTH, Align2::CENTER_CENTER, |ui, _, intents| {
            buttons::card(ui, |ui| self.rows(ui, view));
            let size = self.size.unwrap_or(view.size);
            let (_, make) = egui::Sides::new().height(30.0).shrink_left().wrap().show(
                ui,
                |ui| ui.weak(format!("{} × {}, into your pictures folder", size[0], size[1])),
                |ui| ui.add(buttons::primary("Make it")),
            );
            if make.clicked() {
                let extension = self.extension;
                let repeats = self.repeats(view);
                let seconds = (extension != PICTURE).then_some(self.seconds.into());
                intents.extend([
                    Intent::Export(Export { extension, size, seconds, repeats }),
                    Intent::Escape,
                ]);
            }
        });
    }

    fn repeats(&self, view: &View) -> bool {
        self.repeats.unwrap_or(!view.tells_time)
    }

    fn rows(&mut self, ui: &mut egui::Ui, view: &View) {
        buttons::row(ui, "Kind", |ui, _| buttons::choose(ui, &KINDS, &mut self.extension));
        buttons::row(ui, "Size", |ui, _| buttons::choose(ui, &SIZES, &mut self.size));
        ui.add_enabled_ui(self.extension != PICTURE, |ui| {
            buttons::row(ui, "Length", |ui, _| buttons::choose(ui, &LENGTHS, &mut self.seconds));
            let repeats = self.repeats(view);
            buttons::row(ui, "Loop", |ui, _| {
                if buttons::switch(ui, "Loop", repeats) {
                    self.repeats = Some(!repeats);
                }
                if repeats && view.tells_time {
                    ui.weak("The clock will stand still.");
                }
            });
        });
    }
}
