//! The dialog that asks for a scene's name. It suggests some, so that a mouse is enough.

use super::{buttons, colors, sheets::Page, view::View};
use crate::{
    app::events::Intent,
    color::Color,
    store::{Command, Origin, name_problem},
};
use egui::{Align2, Ui};

const WIDTH: f32 = 340.0;

/// What has been typed, and what for.
#[derive(Default)]
pub struct Naming {
    /// With none, the scene that plays is being kept as a new one.
    pub renamed: Option<Origin>,
    /// `None` until it is first drawn.
    text: Option<String>,
    /// What was typed before its field could take keys.
    typed_ahead: String,
}

impl Naming {
    /// Draws it.
    pub fn show(&mut self, page: Page<'_>, view: &View) {
        let title = if self.renamed.is_some() { "Rename" } else { "Name your scene" };
        page.show(title, WIDTH, Align2::CENTER_CENTER, |ui, _, intents| {
            self.contents(ui, view, intents)
        });
    }

    fn contents(&mut self, ui: &mut Ui, view: &View, intents: &mut Vec<Intent>) {
        let old_name = self.renamed.as_ref().map(|scene| &scene.title);
        let is_playing = self.renamed.as_ref().is_none_or(|scene| view.origin.id == scene.id);
        let suggestions = suggestions(view, is_playing);
        let is_new = self.text.is_none() || ui.is_sizing_pass();
        let text = self.text.get_or_insert_with(|| old_name.unwrap_or(&suggestions[0]).clone());
        if is_new {
            self.typed_ahead.push_str(&take_typed(ui));
        }
        let is_typed_ahead = is_new && !self.typed_ahead.is_empty();
        if is_typed_ahead {
            text.clone_from(&self.typed_ahead);
        }
        let field = buttons::text_field(ui, text).desired_width(f32::INFINITY);
        let mut field = field.show(ui);
        ui.ctx().accesskit_node_builder(field.response.id, |node| node.set_label("Name"));
        let is_entered =
            field.response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        if is_typed_ahead {
            buttons::go_on_typing(ui, &mut field);
        } else if is_new {
            buttons::start_typing(ui, &mut field);
        } else if ui.memory(|memory| memory.focused().is_none()) {
            field.response.request_focus();
        }
        let chosen = suggestions.iter().position(|name| name == text);
        if let Some(index) = buttons::choice(ui, &suggestions, chosen) {
            text.clone_from(&suggestions[index]);
        }

        let name = text.trim().to_owned();
        let is_own = old_name.is_some_and(|old| old.to_lowercase() == name.to_lowercase());
        let problem = name_problem(&name).or_else(|| {
            (view.catalog.has_scene(&name) && !is_own)
                .then(|| "You have a scene of that name already.".to_owned())
        });
        let label = if old_name.is_some() { "Rename it" } else { "Keep it" };
        if old_name.is_none() {
            let title = &view.origin.title;
            ui.weak(format!(
                "It keeps all that you have made. The original {title} goes back to how you found it."
            ));
        }
        ui.add_space(4.0);
        let (_, button) = egui::Sides::new().height(30.0).shrink_left().wrap().show(
            ui,
            |ui| ui.weak(problem.as_deref().unwrap_or_default()),
            |ui| ui.add_enabled(problem.is_none(), buttons::primary(label)),
        );
        if problem.is_none() && (is_entered || button.clicked()) {
            let intent = match &self.renamed {
                Some(scene) if scene.title == name => None,
                Some(scene) => Some(Intent::Store(Command::Rename(scene.id.clone(), name))),
                None => Some(Intent::KeepAs(name)),
            };
            intents.extend(intent.into_iter().chain([Intent::Escape]));
        }
    }
}

/// Takes the letters that have been typed out of this frame's input.
fn take_typed(ui: &Ui) -> String {
    let mut typed = String::new();
    ui.input_mut(|input| {
        input.events.retain(|event| match event {
            egui::Event::Text(letters) => {
                typed.push_str(letters);
                false
            }
            _ => true,
        })
    });
    typed
}

/// Names that none of My scenes has. The first tells of the scene's colour, if it `is_playing`.
fn suggestions(view: &View, is_playing: bool) -> Vec<String> {
    let mut settings = view.settings.clone();
    let main_color = colors::main_color(&mut settings);
    let kind = match (view.origin.id.preset(), settings.layers.controls().first()) {
        (Some(preset), _) => preset.title(),
        (None, Some(layer)) => layer.title(),
        (None, None) => "scene",
    };
    let by_color =
        is_playing.then(|| format!("{} {}", color_name(main_color), kind.to_lowercase()));
    let moods = ["Favourite", "Evening", "Calm"].map(str::to_owned);
    by_color.into_iter().chain(moods).map(|name| view.catalog.free_name(&name)).collect()
}

/// The everyday word for `color`.
fn color_name(Color([r, g, b]): Color) -> &'static str {
    /// Each hue's name, and where it ends on the colour wheel, in degrees.
    const HUES: [(&str, f32); 8] = [
        ("Red", 12.0),
        ("Orange", 38.0),
        ("Yellow", 68.0),
        ("Green", 160.0),
        ("Teal", 195.0),
        ("Blue", 250.0),
        ("Purple", 295.0),
        ("Pink", 347.0),
    ];
    let [most, least] = [r.max(g).max(b), r.min(g).min(b)].map(f32::from);
    if most - least < 0.25 * most.max(128.0) {
        return if most < 128.0 { "Dark" } else { "White" };
    }
    let [r, g, b] = [r, g, b].map(f32::from);
    let hue = f32::atan2(3.0_f32.sqrt() * (g - b), 2.0 * r - g - b).to_degrees().rem_euclid(360.0);
    HUES.iter().find(|(_, end)| hue < *end).map_or("Red", |(name, _)| name)
}
