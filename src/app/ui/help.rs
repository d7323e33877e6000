//! The list of gestures and keys.

use super::{
    sheets::{self, Page},
    style::WARM,
};

/// Each control and what it does. A test holds docs/reference.md to it.
pub const CONTROLS: &[(&str, &str)] = &[
    ("Click, hold", "make goo, wax or jelly, and grow it"),
    ("Drag", "throw goo, stir wax, stretch jelly, move the stick, turn the 3D lamp"),
    ("Drag a thing", "move words, a clock, a drawing or a lamp; its corners resize and remove it"),
    ("Wheel, pinch", "zoom the 3D lamp"),
    ("Double click", "show the whole lamp"),
    ("Right click", "pop"),
    ("Shift+click", "make a bubble that carves goo"),
    ("Space", "stop and start"),
    ("1 to 9, L", "presets, the picker of all scenes"),
    ("M, P", "next material or metal, next colours"),
    ("N", "next shape for new goo"),
    ("J", "anchor or free the jelly"),
    ("Up, Down", "turn the lamp's bulb"),
    ("Left, Right", "previous and next drawing"),
    ("W, A, S, D", "push the stick"),
    ("[, ]", "slower, faster"),
    ("C, R", "clear, restart the motion"),
    ("Ctrl+Z, Ctrl+Y", "undo, redo"),
    ("Ctrl+S, Ctrl+O", "keep in My scenes, open a file"),
    ("F12, G", "screenshot, start and end a clip"),
    ("Tab, H", "panel, this list"),
    ("Tab, Enter", "go through a panel, press its button"),
    ("F, F11", "fullscreen"),
    ("Alt+drag", "move the window"),
    ("Esc", "close the panel, leave fullscreen, then quit"),
    ("Ctrl+Q", "quit"),
];

const WIDTH: f32 = 720.0;
/// A narrower list has one column.
const TWO_COLUMNS_WIDTH: f32 = 640.0;
const KEYS_WIDTH: f32 = 104.0;

/// A page leaves some keys to the browser, and lacks what others do.
fn on_this_platform(control: (&'static str, &'static str)) -> Option<(&'static str, &'static str)> {
    match control {
        _ if !crate::app::IS_WEB => Some(control),
        ("Alt+drag", _) => None,
        ("Ctrl+Q", _) => Some(("Ctrl+C", "copy a link")),
        ("F12, G", _) => Some(("F12", "screenshot")),
        ("Tab, H", effect) => Some(("E, H", effect)),
        ("Esc", _) => Some(("Esc", "close the panel")),
        _ => Some(control),
    }
}

/// Fingers have other names for some gestures, and lack others.
fn for_fingers(
    (gesture, effect): (&'static str, &'static str),
) -> Option<(&'static str, &'static str)> {
    match gesture {
        "Click, hold" => Some(("Tap, hold", effect)),
        "Wheel, pinch" => Some(("Pinch", effect)),
        "Double click" => Some(("Double tap", effect)),
        "Right click" | "Shift+click" => None,
        _ => Some((gesture, effect)),
    }
}

/// Draws the list.
pub fn show(page: Page<'_>, is_touch: bool) {
    let offered = CONTROLS.iter().filter_map(|&control| on_this_platform(control));
    let controls: Vec<_> = offered
        .filter_map(|control| if is_touch { for_fingers(control) } else { Some(control) })
        .collect();
    page.show("Gestures and keys", WIDTH, egui::Align2::CENTER_CENTER, |ui, height, _| {
        let count = if ui.available_width() < TWO_COLUMNS_WIDTH { 1 } else { 2 };
        sheets::scroll(ui, height, false, |ui| {
            let arrow = |key| ui.input(|input| input.num_presses(key)) as f32;
            let rows = arrow(egui::Key::ArrowUp) - arrow(egui::Key::ArrowDown);
            ui.scroll_with_delta(egui::vec2(0.0, 60.0 * rows));
            ui.spacing_mut().interact_size.y = 0.0;
            ui.columns(count, |columns| {
                for (ui, part) in
                    columns.iter_mut().zip(controls.chunks(controls.len().div_ceil(count)))
                {
                    part.iter().for_each(|(keys, effect)| row(ui, keys, effect));
                }
            });
        });
    });
}

fn row(ui: &mut egui::Ui, keys: &str, effect: &str) {
    ui.horizontal_top(|ui| {
        let taken = ui.colored_label(WARM, keys).rect.width();
        ui.add_space((KEYS_WIDTH - taken).max(0.0));
        ui.add(egui::Label::new(effect).wrap());
    });
}
