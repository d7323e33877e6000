//! The interface's colours, type and spacing.

use egui::{Color32, FontId, TextStyle, Vec2, vec2};

/// What is on or chosen.
pub const ACCENT: Color32 = Color32::from_rgb(205, 40, 110);
/// Headings, and keys in the list of them.
pub const WARM: Color32 = Color32::from_rgb(255, 176, 102);
/// Lines that explain.
pub const QUIET: Color32 = Color32::from_rgb(170, 158, 198);
/// Behind a group of controls.
pub const CARD: Color32 = Color32::from_rgb(34, 24, 58);

/// The least width and height of whatever a finger must hit, in points (Apple's and the W3C's figure).
pub const FINGER: f32 = 44.0;

/// The size of a control that is `usual` under a mouse, and larger if that is too small for a finger.
pub fn target(ui: &egui::Ui, usual: Vec2) -> Vec2 {
    if is_for_fingers(ui) { usual.max(Vec2::splat(FINGER)) } else { usual }
}

/// Whether `ui` has the style for fingers.
pub fn is_for_fingers(ui: &egui::Ui) -> bool {
    ui.ctx().global_style().spacing.interact_size.y >= FINGER
}

/// Styles `context`, for a mouse or for fingers.
pub fn apply(context: &egui::Context, is_touch: bool) {
    super::fonts::install(context);
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        colors(&mut style.visuals);
        for (text, size) in [
            (TextStyle::Heading, 19.0),
            (TextStyle::Body, 14.0),
            (TextStyle::Button, 14.0),
            (TextStyle::Small, 12.0),
        ] {
            style.text_styles.insert(text, FontId::proportional(size));
        }
        style.interaction.selectable_labels = false;
        let spacing = &mut style.spacing;
        spacing.item_spacing = vec2(6.0, 6.0);
        spacing.button_padding = vec2(8.0, 4.0);
        spacing.interact_size = if is_touch { Vec2::splat(FINGER) } else { vec2(40.0, 24.0) };
        spacing.slider_rail_height = 6.0;
        // A bar that always shows tells that there is more.
        spacing.scroll = egui::style::ScrollStyle {
            bar_width: 7.0,
            foreground_color: false,
            ..egui::style::ScrollStyle::solid()
        };
    });
}

fn colors(visuals: &mut egui::Visuals) {
    visuals.window_fill = Color32::from_rgb(22, 14, 40);
    visuals.window_stroke.color = Color32::from_rgb(70, 50, 110);
    visuals.window_corner_radius = 14.into();
    visuals.menu_corner_radius = 10.into();
    visuals.extreme_bg_color = Color32::from_rgb(12, 7, 24);
    visuals.weak_text_color = Some(QUIET);
    visuals.selection.bg_fill = ACCENT;
    visuals.selection.stroke.color = Color32::WHITE;
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Circle;
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.fg_stroke.color = Color32::from_rgb(224, 216, 242);
    widgets.noninteractive.bg_stroke.color = Color32::from_rgb(52, 38, 86);
    for (widget, shade) in [
        (&mut widgets.inactive, 0),
        (&mut widgets.open, 14),
        (&mut widgets.hovered, 24),
        (&mut widgets.active, 40),
    ] {
        widget.bg_fill = Color32::from_rgb(58 + shade, 43 + shade, 96 + shade);
        widget.weak_bg_fill = widget.bg_fill;
        widget.corner_radius = 7.into();
        widget.fg_stroke.color = Color32::from_rgb(240, 235, 252);
    }
}
