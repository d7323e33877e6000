//! The bar at the foot of the picture, which shows while the pointer moves.

use super::{
    buttons, colors,
    icons::{self, Icon},
    view::View,
};
use crate::{
    Command, Key,
    app::{
        IS_WEB,
        events::{Intent, Sheet},
    },
};
use egui::{Align2, Rect, Response, Ui};
use std::time::Duration;
use web_time::Instant;

/// How long it stays after the pointer has come to rest.
const PATIENCE: Duration = Duration::from_secs(2);
const FADE_SECONDS: f32 = 0.25;
/// The side of a button, in points: enough for a finger.
const SIDE: f32 = super::style::FINGER;

/// The bar's state between frames.
#[derive(Default)]
pub struct Bar {
    showing: Option<Showing>,
    is_pinned: bool,
}

/// When the bar came, and when it goes.
#[derive(Clone, Copy)]
struct Showing {
    since: Instant,
    until: Instant,
}

fn button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    buttons::icon(ui, icon, name, SIDE)
}

/// The part of `free` that is above the stick of `view`, if the bar would otherwise cover that.
pub fn clear_of_stick(free: Rect, picture: Rect, view: &View) -> Rect {
    /// The most that the bar takes at the foot, with a margin for a thumb.
    const ROOM: egui::Vec2 = egui::vec2(8.0 * SIDE, 2.0 * SIDE);
    let Some(corners) = view.control_corners else { return free };
    let [start, end] = corners.map(|share| picture.lerp_inside(egui::vec2(share.x, share.y)));
    let is_in_the_way = Align2::CENTER_BOTTOM
        .anchor_size(free.center_bottom(), ROOM)
        .intersects(Rect::from_min_max(start, end));
    if is_in_the_way { free.with_max_y(start.y.max(free.center().y)) } else { free }
}

impl Bar {
    /// Keeps it showing for as long as it `is_pinned`.
    pub fn pin(&mut self, is_pinned: bool) {
        if is_pinned || self.is_pinned {
            self.reveal();
        }
        self.is_pinned = is_pinned;
    }

    /// Shows it, or keeps it showing.
    pub fn reveal(&mut self) {
        self.reveal_for(PATIENCE);
    }

    /// Does that for at least `time`.
    pub fn reveal_for(&mut self, time: Duration) {
        let now = Instant::now();
        let Showing { since, until } = self.current().unwrap_or(Showing { since: now, until: now });
        self.showing = Some(Showing { since, until: until.max(now + time) });
    }

    fn current(&self) -> Option<Showing> {
        self.showing.filter(|showing| self.is_pinned || Instant::now() < showing.until)
    }

    /// Whether any of it shows.
    pub fn is_shown(&self) -> bool {
        self.current().is_some()
    }

    /// Draws it at the foot of the `free` part of the picture, and adds what the user asks for to `intents`.
    pub fn show(
        &mut self,
        context: &egui::Context,
        free: Rect,
        view: &View,
        intents: &mut Vec<Intent>,
    ) {
        let Some(Showing { since, until }) = self.current() else {
            return;
        };
        let left = until.saturating_duration_since(Instant::now()).as_secs_f32();
        let opacity = (since.elapsed().as_secs_f32().min(left) / FADE_SECONDS).min(1.0);
        if opacity < 1.0 {
            context.request_repaint();
        } else if !self.is_pinned {
            context.request_repaint_after_secs(left - FADE_SECONDS);
        }
        let area = egui::Area::new(egui::Id::unique("bar"))
            .pivot(Align2::CENTER_BOTTOM)
            .fixed_pos(free.center_bottom() - egui::vec2(0.0, 12.0));
        let buttons = if view.is_widget { widget_buttons } else { window_buttons };
        let shown = area.fade_in(false).show(context, |ui| {
            ui.set_opacity(opacity);
            let frame =
                egui::Frame::window(ui.style()).corner_radius(SIDE / 2.0 + 4.0).inner_margin(4);
            frame
                .shadow(egui::Shadow::NONE)
                .show(ui, |ui| ui.horizontal(|ui| buttons(ui, view, intents)));
        });
        let has_focus = context
            .memory(|memory| memory.focused())
            .and_then(|id| context.read_response(id))
            .is_some_and(|own| own.layer_id == shown.response.layer_id);
        if shown.response.contains_pointer() || has_focus || context.any_popup_open() {
            self.reveal();
        }
    }
}

fn window_buttons(ui: &mut Ui, view: &View, intents: &mut Vec<Intent>) {
    let above = |button: &Response| egui::Popup::menu(button).align(egui::RectAlign::TOP).gap(10.0);
    if button(ui, icons::SCENES, "Scenes").clicked() {
        intents.push(Intent::Toggle(Sheet::Picker));
    }

    let palette = button(ui, &[], "Colours");
    colors::paint_current(ui.painter(), palette.rect.center(), &view.settings);
    above(&palette).show(|ui| {
        let mut settings = view.settings.clone();
        ui.set_width(3.6 * SIDE);
        colors::swatches(ui, &mut settings, SIDE);
        if settings != view.settings {
            intents.push(Intent::Change(settings.into()));
        }
    });

    let (motion, name) =
        if view.is_running { (icons::PAUSE, "Pause") } else { (icons::PLAY, "Play") };
    if button(ui, motion, name).clicked() {
        intents.push(Intent::Command(Command::Key(Key::Space)));
    }
    if button(ui, icons::SETTINGS, "Settings").clicked() {
        intents.push(Intent::Toggle(Sheet::Panel));
    }
    if button(ui, icons::FULLSCREEN, "Fullscreen").clicked() {
        intents.push(Intent::ToggleFullscreen);
    }
    if !IS_WEB && button(ui, icons::CROSS, "Quit").clicked() {
        intents.push(Intent::Quit);
    }
}

fn widget_buttons(ui: &mut Ui, view: &View, intents: &mut Vec<Intent>) {
    let is_pressed = |response: Response| {
        response.contains_pointer() && response.ctx.input(|input| input.pointer.primary_pressed())
    };
    if is_pressed(button(ui, icons::MOVE, "Drag to move")) {
        intents.push(Intent::MoveWindow);
    }
    egui::Popup::menu(&button(ui, icons::MENU, "Menu")).show(|ui| {
        ui.spacing_mut().button_padding = egui::vec2(10.0, 7.0);
        let on_top = view
            .is_on_top
            .map(|is_on| if is_on { "Always on top: yes" } else { "Always on top: no" });
        let entries = [
            Some(("Next colours", Intent::Command(Command::Key(Key::P)))),
            on_top.map(|label| (label, Intent::ToggleOnTop)),
            Some(("Back to a window", Intent::ToggleWidget)),
            Some(("Quit", Intent::Quit)),
        ];
        for (label, intent) in entries.into_iter().flatten() {
            if ui.button(label).clicked() {
                intents.push(intent);
            }
        }
    });
    if is_pressed(button(ui, icons::RESIZE, "Drag to resize")) {
        intents.push(Intent::ResizeWindow);
    }
}
