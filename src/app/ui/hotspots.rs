//! The controls that a page must answer within the visitor's own tap. Safari opens a file chooser, or asks for the
//! motion sensors, only then, and the interface hears of a tap a frame later. `web/hotspots.js` has the other half.

use egui::{Id, Rect, Response};

/// What such a control does.
#[derive(Clone, Copy)]
pub enum Hotspot {
    ChoosesFile,
    TogglesTilt,
}

/// Those of one frame, each with what shows of it.
type Marked = Vec<(Hotspot, Rect)>;

fn id() -> Id {
    Id::unique("hotspots")
}

/// Notes that the control of `response` is one.
pub fn mark(response: &Response, kind: Hotspot) {
    let is_on_top =
        response.ctx.layer_id_at(response.interact_rect.center()) == Some(response.layer_id);
    if crate::app::IS_WEB && is_on_top && response.interact_rect.is_positive() {
        response.ctx.data_mut(|data| {
            data.get_temp_mut_or_default::<Marked>(id()).push((kind, response.interact_rect))
        });
    }
}

/// Five numbers for each that has been marked since the last call: its kind, and its sides in physical pixels.
#[cfg(target_family = "wasm")]
pub fn take(context: &egui::Context) -> Vec<f32> {
    let marked = context.data_mut(|data| data.remove_temp::<Marked>(id())).unwrap_or_default();
    let numbers = |(kind, place): (Hotspot, Rect)| {
        let place = place * context.pixels_per_point();
        [f32::from(kind as u8), place.left(), place.top(), place.right(), place.bottom()]
    };
    marked.into_iter().flat_map(numbers).collect()
}
