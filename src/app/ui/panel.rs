//! The panel: a page of the scene's settings, of the desktop or of every setting, over a row of actions.
//! It edits a copy of the settings.

use super::{
    advanced,
    basics::{self, Section},
    buttons,
    hotspots::{self, Hotspot},
    icons, places,
    sheets::{self, Page},
    style,
    view::View,
};
use crate::{
    Command, Key,
    app::{
        IS_WEB,
        events::{Intent, Sheet},
    },
    sim::layers::LayerId,
};
use egui::{Ui, Vec2, vec2};

const ACTIONS_HEIGHT: f32 = 44.0;

/// The page that shows.
#[derive(Clone, Copy, Debug, Default, Hash, PartialEq)]
enum Tab {
    #[default]
    Scene,
    Desktop,
    Advanced,
}

/// Where the user is in the panel.
#[derive(Default)]
pub struct Panel {
    tab: Tab,
    /// Of the first page. `None` until one has been chosen.
    section: Option<Section>,
}

impl Panel {
    /// Turns to the rows of the layer `id`, unless some of its rows show already.
    pub fn turn_to(&mut self, id: LayerId) {
        if !matches!(self.section, Some(Section::Second(own) | Section::Room(own)) if own == id) {
            self.section = Some(Section::Layer(id));
        }
    }
}

/// Draws the panel.
pub fn show(page: Page<'_>, view: &View, Panel { tab, section }: &mut Panel) {
    let mut asks_for_name = false;
    let heading = |ui: &mut Ui| asks_for_name = name_button(ui, &view.origin.title);
    let Page { context, room, intents } = page;
    let page = Page { context, room, intents: &mut *intents };
    let tools = |ui: &mut Ui, intents: &mut Vec<Intent>| title_tools(ui, view, intents);
    page.show_with_tools(
        &view.origin.title,
        f32::MAX,
        egui::Align2::RIGHT_BOTTOM,
        (heading, tools),
        |ui, height, intents| {
            let top = ui.cursor().top();
            // A phone has no room to keep the tabs in sight, so there they follow the rows.
            let tabs_follow = style::is_for_fingers(ui) && *tab == Tab::Scene;
            if !tabs_follow {
                tabs(ui, tab, true);
            }
            let mut settings = view.settings.clone();
            let section =
                (*tab == Tab::Scene).then(|| basics::choose_section(ui, &mut settings, section));
            let left =
                height - (ui.cursor().top() - top) - ACTIONS_HEIGHT - ui.spacing().item_spacing.y;
            ui.push_id((*tab, section), |ui| {
                sheets::scroll(ui, left, true, |ui| {
                    // A change would go to the scene that is leaving.
                    if view.is_opening && *tab != Tab::Desktop {
                        ui.disable();
                    }
                    match section {
                        Some(section) => basics::show(ui, section, view, &mut settings, intents),
                        None if *tab == Tab::Desktop => places::show(ui, view, intents),
                        None => advanced::show(ui, view, &mut settings, intents),
                    }
                    if tabs_follow {
                        tabs(ui, tab, false);
                    }
                })
            });
            if settings != view.settings {
                intents.push(Intent::Change(settings.into()));
            }
            actions(ui, intents);
        },
    );
    intents.extend(asks_for_name.then_some(Intent::Name));
}

/// The scene's `title` with a pencil, which is where people look to name it. Says whether it is clicked.
fn name_button(ui: &mut Ui, title: &str) -> bool {
    const PENCIL_SIDE: f32 = 16.0;
    let pencil = egui::IdSalt::new("pencil");
    let parts = (sheets::title_text(title), egui::Atom::custom(pencil, Vec2::splat(PENCIL_SIDE)));
    ui.spacing_mut().button_padding.x = 2.0;
    let button = egui::Button::new(parts).frame_when_inactive(false).truncate();
    let shown = button.min_size(style::target(ui, Vec2::ZERO)).atom_ui(ui);
    if let Some(place) = shown.rect(pencil) {
        icons::paint(ui.painter(), icons::PENCIL, place.center(), style::QUIET);
    }
    buttons::name(ui, &shown.response, egui::Role::Button, &format!("Name {title}"), None);
    shown.response.on_hover_text("Give it a name").clicked()
}

/// A button for each other page, and one for this page too if they are `on_top`, where they tell where the user is.
fn tabs(ui: &mut Ui, tab: &mut Tab, on_top: bool) {
    let mut all =
        vec![("Scene", Tab::Scene), ("Desktop", Tab::Desktop), ("Advanced", Tab::Advanced)];
    all.retain(|(_, own)| (on_top || own != tab) && !(IS_WEB && *own == Tab::Desktop));
    let gap = ui.spacing().item_spacing.x;
    let width = ((ui.available_width() + gap) / all.len() as f32 - gap).floor();
    ui.horizontal(|ui| {
        for (label, own) in all {
            let response = ui.add_sized(
                style::target(ui, vec2(width, 26.0)),
                egui::Button::new(label).selected(*tab == own),
            );
            buttons::name(ui, &response, egui::Role::Tab, label, Some(*tab == own));
            if response.clicked() {
                *tab = own;
            }
        }
    });
}

/// Beside the title, from right to left.
fn title_tools(ui: &mut Ui, view: &View, intents: &mut Vec<Intent>) {
    for (icon, label, key, is_offered) in [
        (icons::REDO, "Redo", Key::Redo, view.can_redo),
        (icons::UNDO, "Undo", Key::Undo, view.can_undo),
    ] {
        let button =
            ui.add_enabled_ui(is_offered, |ui| buttons::icon(ui, icon, label, sheets::TOOL_SIDE));
        intents.extend(button.inner.clicked().then_some(Intent::Command(Command::Key(key))));
    }
    // A phone's foot has no room for it among the other actions.
    if style::is_for_fingers(ui)
        && buttons::icon(ui, icons::HELP, "Help", sheets::TOOL_SIDE).clicked()
    {
        intents.push(Intent::Toggle(Sheet::Help));
    }
}

/// First those that keep and fetch things, then those that go back, and last the help.
fn actions(ui: &mut Ui, intents: &mut Vec<Intent>) {
    let key = |key| Intent::Command(Command::Key(key));
    let keep = "Keep as a new scene, under a name of its own";
    let mut all = vec![(icons::SAVE, "Keep as", keep, Intent::Toggle(Sheet::Naming))];
    if IS_WEB {
        all.push((icons::LINK, "Share", "Send it, or put it on your site", Intent::Share));
        all.push((icons::CAMERA, "Picture", "Download a picture", Intent::Screenshot));
    } else {
        all.push((
            icons::CAMERA,
            "Export",
            "Make a picture or a clip",
            Intent::Toggle(Sheet::Export),
        ));
    }
    all.extend([
        (icons::OPEN, "Open", "Open a scene, a drawing or a photograph", Intent::Choose),
        (icons::CLOCK, "Earlier", "Go back to an earlier version", Intent::Toggle(Sheet::Versions)),
        (icons::RESTART, "Restart", "Start the motion again, and keep your changes", key(Key::R)),
        (icons::RESET, "Reset", "Bring back the scene as it came", Intent::Reset),
    ]);
    if !style::is_for_fingers(ui) {
        all.push((
            icons::HELP,
            "Help",
            "List the gestures and the keys",
            Intent::Toggle(Sheet::Help),
        ));
    }
    let size = vec2((ui.available_width() / all.len() as f32).floor(), ACTIONS_HEIGHT);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (icon, label, detail, intent) in all {
            let button = buttons::action(ui, icon, label, size);
            if intent == Intent::Choose {
                hotspots::mark(&button, Hotspot::ChoosesFile);
            }
            intents.extend(button.on_hover_text(detail).clicked().then_some(intent));
        }
    });
}
