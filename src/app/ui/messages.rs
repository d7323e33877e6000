//! The hint and other short messages, which fade in and out where no sheet is.

use egui::{Align2, Color32, Rect, vec2};
use std::time::Duration;
use web_time::Instant;

/// What loads faster than this needs no sign.
const QUICK: Duration = Duration::from_millis(150);
const FADE_SECONDS: f32 = 0.4;
const SPINNER_SIDE: f32 = 20.0;
const MOST_SHOWN: usize = 3;
/// A message of up to this many bytes gives way to the next one, unless it is an error.
const SHORT_BYTES: usize = 30;
const MAX_CHARACTERS: usize = 600;
/// The time to read a message: some to notice it and some for each byte, up to a limit.
const SECONDS_TO_NOTICE: f32 = 1.6;
const SECONDS_PER_BYTE: f32 = 0.05;
const MAX_READING_SECONDS: f32 = 8.0;
const FILL: Color32 = Color32::from_black_alpha(200);
const ERROR_FILL: Color32 = Color32::from_rgb(150, 20, 40);

const INVITATION: &str = "Click anywhere to make goo.\nHold to grow it.";

struct Message {
    text: String,
    is_error: bool,
    /// From when it is first drawn, so that a slow start does not use it up.
    since: Option<Instant>,
}

impl Message {
    /// How long it shows: long enough to read, and twice that for an error or for where a file has gone.
    fn seconds(&self) -> f32 {
        let reading = SECONDS_TO_NOTICE + self.text.len() as f32 * SECONDS_PER_BYTE;
        reading.min(MAX_READING_SECONDS)
            * if self.is_error || self.text.starts_with("saved ") { 2.0 } else { 1.0 }
    }

    fn age(&self) -> f32 {
        self.since.map_or(0.0, |since| since.elapsed().as_secs_f32())
    }

    /// Draws it as faded as its age says, and asks for the next frame that will differ.
    fn show(&mut self, ui: &mut egui::Ui) {
        self.since.get_or_insert_with(Instant::now);
        let left = self.seconds() - self.age();
        let opacity = (self.age().min(left) / FADE_SECONDS).clamp(0.0, 1.0);
        // No frames are needed while it stands still.
        let still_seconds = if opacity < 1.0 { 0.0 } else { (left - FADE_SECONDS).max(0.0) };
        ui.ctx().request_repaint_after(Duration::from_secs_f32(still_seconds));
        let fill = if self.is_error { ERROR_FILL } else { FILL };
        ui.scope(|ui| {
            ui.set_opacity(opacity);
            let label = pill(fill).show(ui, |ui| ui.label(white(&self.text))).inner;
            ui.ctx().accesskit_node_builder(label.id, |node| {
                node.set_live(egui::accesskit::Live::Polite)
            });
        });
    }
}

/// `hint` as it applies to a screen that is touched: with taps and pinches, and with no keys.
fn for_fingers(hint: &str) -> String {
    const REWORDINGS: [(&str, &str); 5] = [
        ("click", "tap"),
        ("Click", "Tap"),
        ("wheel", "pinch"),
        (", WASD or the arrows", ""),
        (" or WASD", ""),
    ];
    const NEEDS_A_DESK: [&str; 4] = ["WASD", "Left and Right", "H for", "drop in"];
    let hint = REWORDINGS.iter().fold(hint.to_owned(), |hint, (old, new)| hint.replace(old, new));
    let applies = |part: &&str| !NEEDS_A_DESK.iter().any(|words| part.contains(words));
    hint.split(" · ").filter(applies).collect::<Vec<_>>().join(" · ")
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
    /// Whether the picture is blank, and should say what to do for as long as it is.
    pub invites: bool,
}

impl Messages {
    /// Shows a scene's hint in place of the last one's.
    pub fn hint(&mut self, text: String, is_touch: bool) {
        let text = if is_touch { for_fingers(&text) } else { text };
        let last = std::mem::replace(&mut self.hint, text.clone());
        if last != text && !text.is_empty() {
            self.shown.retain(|old| old.text != last);
            self.add(text, false);
        }
    }

    /// Takes the hint down, since the user has found the interface.
    pub fn drop_hint(&mut self) {
        self.shown.retain(|old| old.text != self.hint);
    }

    /// Notes whether something is loading.
    pub fn set_loading(&mut self, is_loading: bool) {
        self.loading_since = is_loading.then(|| self.loading_since.unwrap_or_else(Instant::now));
    }

    /// Shows `text`, in place of any short message of its kind.
    pub fn add(&mut self, text: String, is_error: bool) {
        self.shown.retain(|old| old.text != text && (old.is_error || old.text.len() > SHORT_BYTES));
        self.shown.drain(..self.shown.len().saturating_sub(MOST_SHOWN - 1));
        let text = text.chars().take(MAX_CHARACTERS).collect();
        self.shown.push(Message { text, is_error, since: None });
    }

    /// Takes down the errors, once their cause is mended.
    pub fn clear_errors(&mut self) {
        self.shown.retain(|message| !message.is_error);
    }

    /// Whether any is left to show.
    pub fn any(&mut self) -> bool {
        self.shown.retain(|message| message.age() < message.seconds());
        !self.shown.is_empty() || self.loading_since.is_some() || self.invites
    }

    /// Draws them at the foot of the `free` part of the picture, above the bar if that shows. If no
    /// part is free they go along the top, and this says how far down they reach.
    pub fn show(
        &mut self,
        context: &egui::Context,
        free: Option<Rect>,
        has_bar: bool,
        is_touch: bool,
    ) -> f32 {
        let picture = context.content_rect();
        if let Some(free) = free.filter(|_| self.invites) {
            let area = egui::Area::new(egui::Id::unique("invitation")).interactable(false);
            area.pivot(Align2::CENTER_CENTER).fixed_pos(free.center()).show(context, |ui| {
                let text = if is_touch { for_fingers(INVITATION) } else { INVITATION.to_owned() };
                pill(FILL).show(ui, |ui| ui.add(egui::Label::new(white(&text)).extend()))
            });
        }
        let (pivot, place) = match free {
            Some(free) => (
                Align2::CENTER_BOTTOM,
                free.center_bottom() - vec2(0.0, if has_bar { 72.0 } else { 20.0 }),
            ),
            None => (Align2::CENTER_TOP, picture.center_top() + vec2(0.0, 6.0)),
        };
        let area = egui::Area::new(egui::Id::unique("messages")).pivot(pivot).fixed_pos(place);
        let shown = area.interactable(false).show(context, |ui| {
            ui.set_max_width((free.unwrap_or(picture).width() - 24.0).clamp(60.0, 640.0));
            if let Some(since) = self.loading_since {
                context.request_repaint_after(QUICK);
                if since.elapsed() > QUICK {
                    pill(FILL).show(ui, |ui| {
                        ui.spacing_mut().interact_size.y = SPINNER_SIDE;
                        ui.horizontal(|ui| {
                            (
                                ui.add(egui::Spinner::new().size(SPINNER_SIDE)),
                                ui.label(white("loading")),
                            )
                        })
                    });
                }
            }
            for message in &mut self.shown {
                message.show(ui);
            }
        });
        if free.is_some() { 0.0 } else { shown.response.rect.bottom() + 4.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::for_fingers;
    use crate::{Scene, testing::*};

    #[test]
    fn no_presets_hint_speaks_of_a_mouse_or_keys_to_fingers() {
        for name in Scene::presets() {
            let hint = for_fingers(&preset(name, &[], [90, 160]).hint());
            let is_for_desk = |word| hint.contains(word);
            assert!(
                !hint.is_empty()
                    && !["click", "wheel", "WASD", "help"].into_iter().any(is_for_desk),
                "{hint}"
            );
        }
        assert_eq!(
            for_fingers("steer with the stick or WASD · H for help"),
            "steer with the stick"
        );
    }
}
