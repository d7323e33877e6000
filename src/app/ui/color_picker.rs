//! A button that opens a picker for any one colour.

use super::{buttons, style};
use crate::color::Color;
use egui::{Color32, Role, Sense, Ui, Vec2, ecolor::HsvaGamma, vec2};

/// `color` as egui has it.
pub fn shown(Color([r, g, b]): Color) -> Color32 {
    Color32::from_rgb(r, g, b)
}

/// A button in `color`, called `name`, which opens a picker.
pub fn edit(ui: &mut Ui, color: &mut Color, name: &str) {
    let focus_before = ui.memory(|memory| memory.focused());
    let face =
        egui::Button::new("").fill(shown(*color)).stroke((1.0, Color32::from_white_alpha(90)));
    let button = ui.add(face.min_size(ui.spacing().interact_size));
    buttons::name(ui, &button, Role::ColorWell, name, None);
    let popup =
        egui::Popup::menu(&button).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    let is_open = popup.show(|ui| picker(ui, color)).is_some();
    // When the picker closes, the keyboard goes back to whatever had it before.
    let id = button.id.with("focus before");
    match ui.data(|data| data.get_temp::<Option<egui::Id>>(id)) {
        None if is_open => _ = ui.data_mut(|data| data.insert_temp(id, focus_before)),
        Some(before) if !is_open => {
            ui.data_mut(|data| data.remove::<Option<egui::Id>>(id));
            ui.memory_mut(|memory| match before {
                Some(before) => memory.request_focus(before),
                None => memory.stop_text_input(),
            });
        }
        _ => {}
    }
}

/// A colour as CSS or a drawing program writes it. Any alpha is dropped.
fn read(text: &str) -> Option<Color> {
    let text = text.trim_matches(|letter: char| letter.is_whitespace() || "\"';".contains(letter));
    let bare = format!("#{}", text.trim_start_matches("0x"));
    let parsed = color::parse_color(text).or_else(|_| color::parse_color(&bare)).ok()?;
    let [red, green, blue, _] = parsed.to_alpha_color::<color::Srgb>().to_rgba8().to_u8_array();
    Some(Color([red, green, blue]))
}

/// A pad for saturation and value, a strip for hue, and a field for the hex code.
fn picker(ui: &mut Ui, color: &mut Color) {
    let id = ui.make_persistent_id("picker");
    // A grey has no hue, and half a code is no colour, so both are kept while they still apply.
    let kept = ui.data(|data| data.get_temp::<(Color, HsvaGamma, String)>(id));
    let (mut hsv, mut code) = match kept {
        Some((kept_for, hsv, code)) if kept_for == *color => (hsv, code),
        _ => (shown(*color).into(), color.to_string()),
    };
    let before = hsv;
    let shade_at = |at: Vec2| HsvaGamma { s: at.x, v: 1.0 - at.y, ..before };
    if let Some(at) = pad(ui, "Shade", 130.0, vec2(hsv.s, 1.0 - hsv.v), shade_at) {
        hsv = shade_at(at);
    }
    let hue_at = |at: Vec2| HsvaGamma { h: at.x, s: 1.0, v: 1.0, a: 1.0 };
    if let Some(at) = pad(ui, "Hue", 22.0, vec2(hsv.h, 0.5), hue_at) {
        hsv.h = at.x;
    }
    if hsv != before {
        let [r, g, b, _] = Color32::from(hsv).to_array();
        *color = Color([r, g, b]);
        code = color.to_string();
    }
    ui.horizontal(|ui| {
        let label = ui.label("Hex");
        let is_readable = read(&code).is_some();
        let field = buttons::text_field(ui, &mut code).desired_width(150.0);
        let mut output = field.text_color_opt((!is_readable).then_some(style::WARM)).show(ui);
        // A page gives a field the focus between frames, which `gained_focus` misses.
        let has_focus = output.response.has_focus();
        let had_focus = ui.data_mut(|data| {
            std::mem::replace(data.get_temp_mut_or_default(id.with("has focus")), has_focus)
        });
        if (has_focus && !had_focus) || output.response.clicked() {
            buttons::start_typing(ui, &mut output);
        }
        let field = output.response.response.labelled_by(label.id);
        let typed = read(&code);
        if let Some(typed) = typed.filter(|_| field.changed()) {
            *color = typed;
            hsv = shown(typed).into();
        }
    });
    if read(&code).is_none() {
        ui.label(egui::RichText::new("Not a colour yet. Try #ff8800.").small().color(style::WARM));
    }
    ui.data_mut(|data| data.insert_temp(id, (*color, hsv, code)));
}

/// A field of the colours that `at` gives for each place from 0 to 1, with a ring at `mark`. Gives
/// the place that is pressed, or that the arrow keys move the ring to.
fn pad(
    ui: &mut Ui,
    name: &str,
    height: f32,
    mark: Vec2,
    at: impl Fn(Vec2) -> HsvaGamma,
) -> Option<Vec2> {
    const STEPS: u32 = 12;
    const KEY_STEP: f32 = 0.03;
    let (area, response) =
        ui.allocate_exact_size(style::target(ui, vec2(190.0, height)), Sense::click_and_drag());
    let mut mesh = egui::Mesh::default();
    for row in 0..=STEPS {
        for column in 0..=STEPS {
            let place = vec2(column as f32, row as f32) / STEPS as f32;
            mesh.colored_vertex(area.lerp_inside(place), at(place).into());
            if row > 0 && column > 0 {
                let own = row * (STEPS + 1) + column;
                let above = own - (STEPS + 1);
                mesh.add_triangle(own, own - 1, above);
                mesh.add_triangle(own - 1, above, above - 1);
            }
        }
    }
    ui.painter().add(mesh);
    ui.painter().circle_stroke(area.lerp_inside(mark), 6.0, (2.0, Color32::WHITE));
    buttons::name(ui, &response, Role::ColorWell, name, None);
    if response.has_focus() {
        let arrows = egui::EventFilter {
            horizontal_arrows: true,
            vertical_arrows: true,
            ..Default::default()
        };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));
        let count = |key| ui.input(|input| input.num_presses(key)) as f32;
        let right = count(egui::Key::ArrowRight) - count(egui::Key::ArrowLeft);
        let down = count(egui::Key::ArrowDown) - count(egui::Key::ArrowUp);
        if right != 0.0 || down != 0.0 {
            return Some((mark + KEY_STEP * vec2(right, down)).clamp(Vec2::ZERO, Vec2::ONE));
        }
    }
    let pressed = response.interact_pointer_pos()?;
    Some(((pressed - area.min) / area.size()).clamp(Vec2::ZERO, Vec2::ONE))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_is_read_as_people_paste_it() {
        for text in [
            "#112233",
            "112233",
            " #112233ff\n",
            "#123",
            "rgb(17, 34, 51)",
            "rgba(17 34 51 / 50%);",
            "0x112233",
            "\"#112233\"",
        ] {
            assert_eq!(read(text), Some(Color::hex(0x112233)), "{text}");
        }
        assert_eq!(read("Teal"), Some(Color::hex(0x008080)));
        assert_eq!(["", "#12345", "blurple", "é"].map(read), [None; 4]);
    }
}
