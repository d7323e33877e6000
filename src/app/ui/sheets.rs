//! What all sheets share: their place in the picture, their frame, their title and their scrolling.

use super::{buttons, icons, style};
use crate::app::events::{Intent, Sheet};
use egui::{Align2, Rect, Ui, Vec2, vec2};

/// Between a sheet and the edge of the picture, and between it and its contents.
const MARGIN: f32 = 8.0;
const PADDING: f32 = 12.0;
/// The side of a button beside a sheet's title.
pub const TOOL_SIDE: f32 = 28.0;
/// In a narrower picture, the panel lies along the foot.
const NARROW: f32 = 620.0;
const PANEL_WIDTH: f32 = 368.0;
/// A phone on its side is lower than this. Its panel is wider, so that the sections' larger buttons keep to one row.
const SIDEWAYS_HEIGHT: f32 = 440.0;
const SIDEWAYS_PANEL_WIDTH: f32 = 400.0;
const MAX_PANEL_HEIGHT: f32 = 760.0;
/// There it covers this share of the height, so that the scene still shows.
const FOOT_SHARE: f32 = 0.58;
/// A sheet leaves room above it for one notice, so that it need not move when one comes.
const NOTICE_HEIGHT: f32 = 44.0;

/// The part of the picture that is left for the bar and the notices, beside `sheet`. `None` if there
/// is none: notices then go along the top.
pub fn beside(picture: Rect, sheet: Option<Sheet>) -> Option<Rect> {
    match sheet {
        None => Some(picture),
        Some(Sheet::Panel) if picture.width() >= NARROW => {
            let width =
                if picture.height() < SIDEWAYS_HEIGHT { SIDEWAYS_PANEL_WIDTH } else { PANEL_WIDTH };
            Some(picture.with_max_x(picture.right() - width - MARGIN))
        }
        Some(_) => None,
    }
}

/// The part of the `window` that the picture shrinks into, if `sheet` is the panel. It keeps its shape, so that the
/// scene is laid out as it will be when the panel has gone.
pub fn inset(window: Rect, sheet: Option<Sheet>) -> Option<Rect> {
    let above = || window.with_max_y((1.0 - FOOT_SHARE) * window.height());
    let free =
        (sheet == Some(Sheet::Panel)).then(|| beside(window, sheet).unwrap_or_else(above))?;
    Some(Rect::from_center_size(
        free.center(),
        window.size() * (free.size() / window.size()).min_elem(),
    ))
}

/// The most that `sheet` may cover, when notices along the top reach down to `notices_end`.
pub fn room(picture: Rect, sheet: Sheet, notices_end: f32) -> Rect {
    let inner = picture.shrink(MARGIN);
    match (sheet, beside(picture, Some(sheet))) {
        (_, Some(free)) => {
            inner.with_min_x(free.right()).with_max_y(inner.bottom().min(MAX_PANEL_HEIGHT))
        }
        (Sheet::Panel, None) => {
            inner.with_min_y(notices_end.max((1.0 - FOOT_SHARE) * picture.height()))
        }
        _ => inner.with_min_y(notices_end.max(NOTICE_HEIGHT)),
    }
}

/// A sheet that is about to be drawn.
pub struct Page<'a> {
    pub context: &'a egui::Context,
    pub room: Rect,
    pub intents: &'a mut Vec<Intent>,
}

impl Page<'_> {
    /// Draws it at most `width` wide, with `title` and a button to close it. `contents` is given the
    /// height that is left for it.
    pub fn show(
        self,
        title: &str,
        width: f32,
        align: Align2,
        contents: impl FnOnce(&mut Ui, f32, &mut Vec<Intent>),
    ) {
        let heading = |ui: &mut Ui| _ = ui.label(title_text(title));
        self.show_with_tools(
            title,
            width,
            align,
            (heading, |_: &mut Ui, _: &mut Vec<Intent>| {}),
            contents,
        );
    }

    /// Draws it as [`Self::show`] does, with its title drawn by `heading`, and the buttons that `tools` adds before the
    /// one that closes it.
    pub fn show_with_tools(
        self,
        title: &str,
        width: f32,
        align: Align2,
        (heading, tools): (impl FnOnce(&mut Ui), impl FnOnce(&mut Ui, &mut Vec<Intent>)),
        contents: impl FnOnce(&mut Ui, f32, &mut Vec<Intent>),
    ) {
        let Self { context, room, intents } = self;
        let frame = egui::Frame::window(&context.global_style()).inner_margin(PADDING);
        let inside = (room.size() - frame.total_margin().sum()).max(vec2(60.0, 60.0));
        let area = egui::Area::new(egui::Id::unique(("sheet", width as u32))).fade_in(false);
        let area = area.pivot(align).fixed_pos(align.pos_in_rect(&room)).constrain(false);
        let shown = area.show(context, |ui| {
            frame.show(ui, |ui| {
                ui.set_width(width.min(inside.x));
                ui.set_max_height(inside.y);
                let top = ui.cursor().top();
                let sides = egui::Sides::new()
                    .height(style::target(ui, Vec2::splat(TOOL_SIDE)).y)
                    .shrink_left()
                    .truncate();
                let (_, close) = sides.show(ui, heading, |ui| {
                    let close = buttons::icon(ui, icons::CROSS, "Close", TOOL_SIDE);
                    tools(ui, intents);
                    close
                });
                intents.extend(close.clicked().then_some(Intent::Escape));
                contents(ui, inside.y - (ui.cursor().top() - top), intents);
            });
        });
        context.accesskit_node_builder(shown.response.id, |node| node.set_label(title));
    }
}

/// A sheet's `title`, in its type.
pub fn title_text(title: &str) -> egui::RichText {
    egui::RichText::new(title).heading().strong()
}

/// An area of at most `height` whose `contents` scroll, and follow the keyboard's focus.
pub fn scroll(ui: &mut Ui, height: f32, fills: bool, contents: impl FnOnce(&mut Ui)) {
    let height = height.max(30.0);
    let area = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
    area.auto_shrink([false, !fills]).show(ui, |ui| {
        contents(ui);
        let focused =
            ui.memory(|memory| memory.focused()).and_then(|id| ui.ctx().read_response(id));
        let is_inside =
            |own: &egui::Response| own.interact_rect != own.rect && own.layer_id == ui.layer_id();
        if let Some(focused) = focused.filter(|own| own.gained_focus() && is_inside(own)) {
            ui.scroll_to_rect(focused.rect, Some(egui::Align::Center));
        }
    });
}
