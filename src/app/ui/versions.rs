//! The sheet of a scene's earlier versions. A click goes back to one, which can be undone.

use super::{
    sheets::{self, Page},
    tiles::{SHEET_WIDTH, Textures, badge, grid, tile},
    view::View,
};
use crate::{app::events::Intent, store::Command};
use egui::Align2;

/// Draws it.
pub fn show(page: Page<'_>, view: &View, textures: &mut Textures) {
    let title = format!("Earlier versions of {}", view.origin.title);
    page.show(&title, SHEET_WIDTH, Align2::CENTER_BOTTOM, |ui, height, intents| {
        sheets::scroll(ui, height, false, |ui| {
            ui.weak(match view.catalog.versions.len() {
                0 | 1 => "There are none yet. Each change that you make adds one.",
                _ => "Choose one to go back to it. The others stay here.",
            });
            grid(ui, &view.catalog.versions, |ui, version, width| {
                let picture = textures.image(ui, &version.thumbnail);
                let tile = tile(ui, width, &version.date, picture, version.is_current);
                if version.is_before_this_sitting {
                    badge(ui, &tile, "As you found it", "As you found it");
                } else if version.is_current {
                    badge(ui, &tile, "Now", "Now");
                }
                if tile.clicked() {
                    let recall = Command::Recall(view.origin.id.clone(), version.digest);
                    intents.extend([Intent::Store(recall), Intent::Escape]);
                }
            });
        });
    });
}
