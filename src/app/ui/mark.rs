//! The frame round the thing that is picked, with a corner to resize it by and one to remove it.

use super::{
    buttons, icons, style,
    view::{Picked, View},
};
use crate::app::events::Intent;
use egui::{Align2, Color32, Pos2, Rect, Response, Vec2, vec2};

const HANDLE_SIDE: f32 = 26.0;
/// Between the thing and its frame, in points.
const GAP: f32 = 5.0;

fn disc(centre: Pos2) -> egui::Shape {
    egui::Shape::circle_filled(centre, HANDLE_SIDE / 2.0 + 1.0, style::ACCENT)
}

/// Draws it, if anything is picked in the `picture`. Its buttons keep within the `free` part of the window.
pub fn show(
    context: &egui::Context,
    picture: Rect,
    free: Rect,
    view: &View,
    intents: &mut Vec<Intent>,
) {
    let Some(Picked { layer, corners, handle, can_be_removed }) = view.picked else { return };
    let place_of = |share: glam::Vec2| picture.lerp_inside(vec2(share.x, share.y));
    let [start, end] = corners.map(place_of);
    let frame = Rect::from_min_max(start, end).expand(GAP).intersect(picture.shrink(1.0));
    let painter = context.layer_painter(egui::LayerId::background());
    for stroke in [(3.0, Color32::from_black_alpha(140)), (1.2, Color32::WHITE)] {
        painter.rect_stroke(frame, 6, stroke, egui::StrokeKind::Middle);
    }
    // This is only a sign: a press on it goes to the thing. It would hide where that is being put down.
    let is_held = context.input(|input| input.pointer.any_down());
    if let Some(centre) = handle.map(place_of).filter(|at| frame.contains(*at) && !is_held) {
        painter.add(disc(centre));
        icons::paint(&painter, icons::MOVE, centre, Color32::WHITE);
    }

    // Outside the corners, so that they cover nothing of a small thing.
    let corner = |name: &str, icon, pivot: Align2, place: Pos2| -> Response {
        let area =
            egui::Area::new(egui::Id::unique(name)).order(egui::Order::Foreground).fade_in(false);
        let button = |ui: &mut egui::Ui| {
            let behind = ui.painter().add(egui::Shape::Noop);
            let response = buttons::icon(ui, icon, name, HANDLE_SIDE);
            ui.painter().set(behind, disc(response.rect.center()));
            response
        };
        area.pivot(pivot).fixed_pos(place).constrain_to(free).show(context, button).inner
    };
    let overlap = Vec2::splat(HANDLE_SIDE / 3.0);
    if can_be_removed
        && corner(
            "Remove this",
            icons::CROSS,
            Align2::LEFT_BOTTOM,
            frame.right_top() - overlap * vec2(1.0, -1.0),
        )
        .clicked()
    {
        intents.push(Intent::Remove(layer));
    }
    let grip = corner(
        "Drag to resize this",
        icons::RESIZE,
        Align2::LEFT_TOP,
        frame.right_bottom() - overlap,
    );
    if let Some(pointer) = grip.interact_pointer_pos().filter(|_| grip.drag_delta() != Vec2::ZERO) {
        let [before, now] = [pointer - grip.drag_delta(), pointer]
            .map(|at| at.distance(frame.center()).max(HANDLE_SIDE));
        intents.push(Intent::Enlarge(layer, f64::from(now / before)));
    }
}
