//! The hint and other short messages, which fade in and out at the foot of the picture.

use egui::{Align2, Color32};
use std::time::Duration;
use web_time::Instant;

/// What loads faster than this needs no sign.
const QUICK: Duration = Duration::from_millis(150);
const FADE_SECONDS: f32 = 0.4;
const MOST_SHOWN: usize = 3;

struct Message {
    text: String,
    is_error: bool,
    /// From when it is first drawn, so that a slow start does not use it up.
    since: Option<Instant>,
}

impl Message {
    /// Long enough to read.
    fn seconds(&self) -> f32 {
        (1.6 + self.text.len() as f32 * 0.05).min(8.0) * if self.is_error { 2.0 } else { 1.0 }
    }

    fn age(&self) -> f32 {
        self.since.map_or(0.0, |since| since.elapsed().as_secs_f32())
    }
}

fn pill(fill: Color32) -> egui::Frame {
    egui::Frame::new().fill(fill).corner_radius(14).inner_margin(egui::Margin::symmetric(14, 7))
}

fn white(text: &str) -> egui::RichText {
    egui::RichText::new(text).size(15.0).color(Color32::WHITE)
}

/// The messages now showing, oldest first.
#[derive(Default)]
pub struct Messages {
    shown: Vec<Message>,
    /// The last hint, which is not given twice running.
    hint: String,
    loading_since: Option<Instant>,
}

impl Messages {
    /// Shows a scene's hint in place of the last one's.
    pub fn hint(&mut self, text: String) {
        let last = std::mem::replace(&mut self.hint, text.clone());
        if last != text {
            self.shown.retain(|old| old.text != last);
            self.add(text, false);
        }
    }

    /// Notes whether something is loading.
    pub fn set_loading(&mut self, is_loading: bool) {
        self.loading_since = is_loading.then(|| self.loading_since.unwrap_or_else(Instant::now));
    }

    /// Shows `text`, in place of any short message of its kind.
    pub fn add(&mut self, text: String, is_error: bool) {
        self.shown.retain(|old| old.text != text && (old.is_error || old.text.len() > 30));
        self.shown.drain(..self.shown.len().saturating_sub(MOST_SHOWN - 1));
        self.shown.push(Message { text: text.chars().take(600).collect(), is_error, since: None });
    }

    /// Takes down the errors, once their cause is mended.
    pub fn clear_errors(&mut self) {
        self.shown.retain(|message| !message.is_error);
    }

    /// Whether any is left to show.
    pub fn any(&mut self) -> bool {
        self.shown.retain(|message| message.age() < message.seconds());
        !self.shown.is_empty() || self.loading_since.is_some()
    }

    /// Draws them, above the bar if that shows.
    pub fn show(&mut self, context: &egui::Context, has_bar: bool) {
        let area = egui::Area::new(egui::Id::unique("messages"))
            .anchor(Align2::CENTER_BOTTOM, [0.0, if has_bar { -72.0 } else { -20.0 }]);
        // Above the panel, which in a small window would hide its own errors.
        area.order(egui::Order::Foreground).interactable(false).show(context, |ui| {
            ui.set_max_width((context.content_rect().width() - 48.0).clamp(60.0, 640.0));
            if let Some(since) = self.loading_since {
                context.request_repaint_after(QUICK);
                if since.elapsed() > QUICK {
                    pill(Color32::from_black_alpha(200)).show(ui, |ui| {
                        ui.horizontal(|ui| (ui.spinner(), ui.label(white("loading"))))
                    });
                }
            }
            for message in &mut self.shown {
                message.since.get_or_insert_with(Instant::now);
                let left = message.seconds() - message.age();
                let opacity = (message.age().min(left) / FADE_SECONDS).clamp(0.0, 1.0);
                // No frames are needed while it stands still.
                context.request_repaint_after(Duration::from_secs_f32(if opacity < 1.0 {
                    0.0
                } else {
                    (left - FADE_SECONDS).max(0.0)
                }));
                let fill = if message.is_error {
                    Color32::from_rgb(150, 20, 40)
                } else {
                    Color32::from_black_alpha(200)
                };
                ui.scope(|ui| {
                    ui.set_opacity(opacity);
                    pill(fill).show(ui, |ui| ui.label(white(&message.text)));
                });
            }
        });
    }
}
