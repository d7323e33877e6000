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
/// `None` is the whole of a countdown, and so many seconds after its end.
const LENGTHS: [(&str, Option<u8>); 5] = [
    ("3 s", Some(3)),
    ("8 s", Some(8)),
    ("20 s", Some(20)),
    ("1 min", Some(60)),
    ("Whole countdown", None),
];
const AFTER_THE_END: f64 = 5.0;
const USUAL_SECONDS: u8 = 8;

/// What the user has chosen.
pub struct ExportDialog {
    extension: &'static str,
    size: Option<[u32; 2]>,
    /// `None` until the user has said, or while they want the whole of a countdown.
    seconds: Option<u8>,
    /// `None` until the user has said. It is then on unless there is a clock, which a loop would stop.
    repeats: Option<bool>,
}

impl Default for ExportDialog {
    fn default() -> Self {
        Self { extension: PICTURE, size: None, seconds: None, repeats: None }
    }
}

impl ExportDialog {
    /// Draws it.
    pub fn show(&mut self, page: Page<'_>, view: &View) {
        page.show("Make a picture or a clip", WIDTH, Align2::CENTER_CENTER, |ui, _, intents| {
            buttons::card(ui, |ui| self.rows(ui, view));
            let size = self.size.unwrap_or(view.size);
            let extension = self.extension;
            let whole = view
                .countdown
                .filter(|_| self.length(view).is_none())
                .map(|[_, whole]| whole + AFTER_THE_END);
            let seconds =
                whole.or(self.length(view).map(f64::from)).filter(|_| extension != PICTURE);
            let (_, make) = egui::Sides::new().height(30.0).shrink_left().truncate().show(
                ui,
                |ui| ui.label(egui::RichText::new(summary(size, seconds)).small().weak()),
                |ui| ui.add(buttons::primary("Make it")),
            );
            if make.clicked() {
                let repeats = self.repeats(view);
                let restarts_countdown = whole.is_some() && seconds.is_some();
                intents.extend([
                    Intent::Export(Export {
                        extension,
                        size,
                        seconds,
                        repeats,
                        restarts_countdown,
                    }),
                    Intent::Escape,
                ]);
            }
        });
    }

    fn length(&self, view: &View) -> Option<u8> {
        self.seconds.or(view.countdown.is_none().then_some(USUAL_SECONDS))
    }

    fn repeats(&self, view: &View) -> bool {
        self.length(view).is_some() && self.repeats.unwrap_or(!view.tells_time)
    }

    fn rows(&mut self, ui: &mut egui::Ui, view: &View) {
        buttons::row(ui, "Kind", |ui, _| buttons::choose(ui, &KINDS, &mut self.extension));
        buttons::row(ui, "Size", |ui, _| buttons::choose(ui, &SIZES, &mut self.size));
        ui.add_enabled_ui(self.extension != PICTURE, |ui| {
            let lengths = Vec::from_iter(
                LENGTHS
                    .into_iter()
                    .filter(|(_, seconds)| seconds.is_some() || view.countdown.is_some()),
            );
            let mut length = self.length(view);
            if buttons::row(ui, "Length", |ui, _| buttons::choose(ui, &lengths, &mut length)) {
                self.seconds = length;
            }
            // The row stays even where it does not apply, so that nothing moves from under the pointer.
            if length.is_none() {
                ui.disable();
            }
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

/// What will be made, and where.
fn summary([width, height]: [u32; 2], seconds: Option<f64>) -> String {
    let length = seconds.map(|seconds| seconds.ceil() as u64);
    let length = length.map(|seconds| format!("{}:{:02} long, ", seconds / 60, seconds % 60));
    format!("{width} × {height}, {}into Pictures", length.unwrap_or_default())
}

/// Shows along the top of the `free` part of the window that a clip is this `share` done, with a button to give it up.
pub fn show_progress(
    context: &egui::Context,
    free: egui::Rect,
    share: f32,
    intents: &mut Vec<Intent>,
) {
    const REFRESH_SECONDS: f32 = 0.25;
    context.request_repaint_after_secs(REFRESH_SECONDS);
    let area = egui::Area::new(egui::Id::unique("progress")).pivot(Align2::CENTER_TOP);
    area.fixed_pos(free.center_top() + egui::vec2(0.0, 8.0)).show(context, |ui| {
        egui::Frame::window(ui.style()).inner_margin(8).show(ui, |ui| {
            ui.horizontal(|ui| {
                let text = format!("Making the clip: {:.0}%", 100.0 * share);
                ui.add(egui::ProgressBar::new(share).desired_width(190.0).text(text));
                intents.extend(ui.button("Cancel").clicked().then_some(Intent::CancelExport));
            })
        })
    });
}
