//! The interface's own kinds of button. Each has a name for screen readers, and shows when it has the
//! keyboard's focus.

use super::{
    icons::{self, Icon},
    style::{self, ACCENT, CARD, WARM},
};
use egui::{
    Align2, Color32, Response, Role, Sense, Ui, Vec2, WidgetInfo, text_edit::TextEditOutput,
    text_selection::CCursorRange, vec2,
};

/// Gives `response` a name, and a ring while it has the focus.
pub fn name(ui: &Ui, response: &Response, role: Role, name: &str, is_on: Option<bool>) {
    response.widget_info(|| match is_on {
        Some(is_on) => WidgetInfo::selected(role, ui.is_enabled(), is_on, name),
        None => WidgetInfo::labeled(role, ui.is_enabled(), name),
    });
    if response.has_focus() {
        ui.painter().rect_stroke(response.rect, 8, (2.0, WARM), egui::StrokeKind::Inside);
    }
}

/// A round button, `side` points across, with only an icon.
pub fn icon(ui: &mut Ui, icon: Icon, label: &str, side: f32) -> Response {
    let side = style::target(ui, Vec2::splat(side)).x;
    let face = egui::Button::new("").frame_when_inactive(false).corner_radius(side / 2.0);
    let response = ui.add_sized([side; 2], face.sense(Sense::click_and_drag()));
    icons::paint(ui.painter(), icon, response.rect.center(), ui.visuals().strong_text_color());
    name(ui, &response, Role::Button, label, None);
    response.on_hover_text(label)
}

/// A button of `size` with an icon over a word.
pub fn action(ui: &mut Ui, icon: Icon, label: &str, size: Vec2) -> Response {
    let response = ui.add_sized(size, egui::Button::new("").frame_when_inactive(false));
    let color = ui.visuals().strong_text_color();
    icons::paint(ui.painter(), icon, icon_place(response.rect), color);
    let font = egui::TextStyle::Small.resolve(ui.style());
    let foot = response.rect.center_bottom() - vec2(0.0, 2.0);
    ui.painter().text(foot, Align2::CENTER_BOTTOM, label, font, color);
    name(ui, &response, Role::Button, label, None);
    response
}

/// The middle of the icon of such a `button`.
pub fn icon_place(button: egui::Rect) -> egui::Pos2 {
    button.center_top() + vec2(0.0, 15.0)
}

/// The button that a dialog is there for.
pub fn primary(label: &str) -> egui::Button<'static> {
    let text = egui::RichText::new(label).color(Color32::WHITE);
    egui::Button::new(text).fill(ACCENT).min_size(vec2(96.0, 30.0))
}

/// A switch called `label`. Says whether the user has flipped it.
pub fn switch(ui: &mut Ui, label: &str, is_on: bool) -> bool {
    switch_button(ui, label, is_on).clicked()
}

/// That switch, with all that has been done to it.
pub fn switch_button(ui: &mut Ui, label: &str, is_on: bool) -> Response {
    let (area, response) =
        ui.allocate_exact_size(style::target(ui, vec2(44.0, 24.0)), Sense::click());
    let track = egui::Rect::from_center_size(area.center(), vec2(38.0, 20.0));
    let radius = track.height() / 2.0;
    let fill = if is_on { ACCENT } else { ui.style().interact(&response).bg_fill };
    ui.painter().rect_filled(track, radius, fill);
    let along = ui.ctx().animate_bool(response.id, is_on);
    let x = egui::lerp(track.left() + radius..=track.right() - radius, along);
    ui.painter().circle_filled(egui::pos2(x, track.center().y), radius - 3.0, Color32::WHITE);
    name(ui, &response, Role::CheckBox, label, Some(is_on));
    response
}

/// A row of buttons of which one is `chosen`. Gives the one that is clicked.
pub fn choice(ui: &mut Ui, labels: &[impl AsRef<str>], chosen: Option<usize>) -> Option<usize> {
    let mut clicked = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(2.0);
        ui.spacing_mut().button_padding.x = if labels.len() > 4 { 3.5 } else { 6.0 };
        for (index, label) in labels.iter().enumerate() {
            let is_chosen = chosen == Some(index);
            let text = egui::RichText::new(label.as_ref()).size(13.0);
            let button =
                egui::Button::new(text).selected(is_chosen).min_size(style::target(ui, Vec2::ZERO));
            let response = ui.add(button.wrap_mode(egui::TextWrapMode::Extend));
            name(ui, &response, Role::RadioButton, label.as_ref(), Some(is_chosen));
            clicked = clicked.or(response.clicked().then_some(index));
        }
    });
    clicked
}

/// A row of buttons that sets `value` to one of `options`. Says whether the user has changed it.
pub fn choose<T: Copy + PartialEq>(ui: &mut Ui, options: &[(&str, T)], value: &mut T) -> bool {
    let labels: Vec<_> = options.iter().map(|(label, _)| *label).collect();
    let chosen = options.iter().position(|(_, option)| option == value);
    choice(ui, &labels, chosen).map(|index| *value = options[index].1).is_some()
}

/// A field for one line of `text`, as high as other controls.
pub fn text_field<'a>(ui: &Ui, text: &'a mut String) -> egui::TextEdit<'a> {
    let margin = if style::is_for_fingers(ui) { 14 } else { 5 };
    egui::TextEdit::singleline(text).margin(egui::Margin::symmetric(6, margin))
}

/// Gives a text `field` the focus, and selects all of it, so that typing replaces it.
pub fn start_typing(ui: &Ui, field: &mut TextEditOutput) {
    focus(ui, field, CCursorRange::select_all(&field.galley));
}

/// Gives it the focus with the cursor at its end.
pub fn go_on_typing(ui: &Ui, field: &mut TextEditOutput) {
    focus(ui, field, CCursorRange::one(field.galley.end()));
}

fn focus(ui: &Ui, field: &mut TextEditOutput, selection: CCursorRange) {
    field.response.request_focus();
    field.state.cursor.set_char_range(Some(selection));
    field.state.clone().store(ui.ctx(), field.response.id);
}

/// A small heading.
pub fn heading(ui: &mut Ui, text: &str) {
    ui.label(egui::RichText::new(text).size(13.0).color(WARM));
}

/// A group of controls, as wide as there is room for.
pub fn card<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let frame = egui::Frame::new().fill(CARD).corner_radius(10).inner_margin(8);
    let filled = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        contents(ui)
    };
    frame.show(ui, filled).inner
}

/// A `label` with its control beside it, which is given the label's id.
pub fn row<T>(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui, egui::Id) -> T) -> T {
    const LABEL_WIDTH: f32 = 76.0;
    /// What a slider leaves for its number.
    const NUMBER_WIDTH: f32 = 78.0;
    let contents = |ui: &mut Ui| {
        let size = vec2(LABEL_WIDTH, ui.spacing().interact_size.y);
        let layout = egui::Layout::left_to_right(egui::Align::Center);
        let shown = ui.allocate_ui_with_layout(size, layout, |ui| {
            ui.set_min_size(size);
            ui.label(label).id
        });
        ui.spacing_mut().slider_width = (ui.available_width() - NUMBER_WIDTH).max(20.0);
        ui.vertical(|ui| ui.horizontal_wrapped(|ui| control(ui, shown.inner)).inner).inner
    };
    ui.push_id(label, |ui| ui.horizontal_top(contents).inner).inner
}

/// `word` as a label: with a capital, and spaces for underscores.
pub fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect::<String>()
        .replace('_', " ")
}
