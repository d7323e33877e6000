//! The bar at the foot of the picture, which shows while the pointer moves.

use super::{
    buttons, colors,
    icons::{self, Icon},
    style,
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

const FADE_SECONDS: f32 = 0.25;
/// The side of a button, in points: enough for a finger.
const SIDE: f32 = style::FINGER;

/// A button with a word under it is at most this wide.
const LABELLED_WIDTH: f32 = 64.0;
/// Between the bar's edge and its buttons, and between that edge and the picture's.
const PADDING: f32 = 4.0;
const MARGIN: f32 = 12.0;

/// What brings the bar up.
#[derive(Clone, Copy)]
pub enum Cause {
    Cursor,
    /// The user has taken hold of a thing, whose mark shows for as long as the bar does.
    Pick,
    /// A finger cannot hover to keep the bar, nor call it back without touching the scene.
    Finger,
}

impl Cause {
    /// How long the bar then stays.
    fn patience(self) -> Duration {
        Duration::from_secs(match self {
            Self::Cursor => 2,
            Self::Pick => 5,
            Self::Finger => 8,
        })
    }
}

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
            self.reveal(Cause::Cursor);
        }
        self.is_pinned = is_pinned;
    }

    /// Shows it, or keeps it showing.
    pub fn reveal(&mut self, cause: Cause) {
        let now = Instant::now();
        let Showing { since, until } = self.current().unwrap_or(Showing { since: now, until: now });
        self.showing = Some(Showing { since, until: until.max(now + cause.patience()) });
    }

    fn current(&self) -> Option<Showing> {
        self.showing.filter(|showing| self.is_pinned || Instant::now() < showing.until)
    }

    /// Whether any of it shows.
    pub fn is_shown(&self) -> bool {
        self.current().is_some()
    }

    /// What it leaves of the `free` part of the picture.
    pub fn leaves(&self, free: Rect) -> Rect {
        const HEIGHT: f32 = MARGIN + SIDE + 3.0 * PADDING;
        if self.is_shown() { free.with_max_y(free.bottom() - HEIGHT) } else { free }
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
            .fixed_pos(free.center_bottom() - egui::vec2(0.0, MARGIN));
        let buttons = |ui: &mut Ui| match view.is_widget {
            true => widget_buttons(ui, view, intents),
            false => window_buttons(ui, free.width() - 2.0 * (MARGIN + PADDING), view, intents),
        };
        let shown = area.fade_in(false).show(context, |ui| {
            ui.set_opacity(opacity);
            let mut frame = egui::Frame::window(ui.style()).inner_margin(PADDING);
            // Round ends would cut into the words that fingers get.
            if !style::is_for_fingers(ui) {
                frame = frame.corner_radius(SIDE / 2.0 + PADDING);
            }
            frame.shadow(egui::Shadow::NONE).show(ui, |ui| ui.horizontal(buttons));
        });
        let has_focus = context
            .memory(|memory| memory.focused())
            .and_then(|id| context.read_response(id))
            .is_some_and(|own| own.layer_id == shown.response.layer_id);
        if shown.response.contains_pointer() || has_focus || context.any_popup_open() {
            self.reveal(Cause::Cursor);
        }
    }
}

/// They have `room` points of width.
fn window_buttons(ui: &mut Ui, room: f32, view: &View, intents: &mut Vec<Intent>) {
    const COUNT: f32 = if IS_WEB { 5.0 } else { 6.0 };
    // A finger cannot hover to ask what an icon means.
    let is_labelled = style::is_for_fingers(ui);
    let size = egui::vec2((room / COUNT).clamp(SIDE, LABELLED_WIDTH), SIDE + PADDING);
    if is_labelled {
        ui.spacing_mut().item_spacing.x = 0.0;
    }
    let button = |ui: &mut Ui, icon, name| match is_labelled {
        true => buttons::action(ui, icon, name, size),
        false => button(ui, icon, name),
    };
    let above = |button: &Response| egui::Popup::menu(button).align(egui::RectAlign::TOP).gap(10.0);
    if button(ui, icons::SCENES, "Scenes").clicked() {
        intents.push(Intent::Toggle(Sheet::Picker));
    }

    let palette = button(ui, &[], "Colours");
    let centre =
        if is_labelled { buttons::icon_place(palette.rect) } else { palette.rect.center() };
    colors::paint_current(ui.painter(), centre, &view.settings);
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
