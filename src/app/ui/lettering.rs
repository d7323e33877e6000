//! The panel's groups for words and for a clock, which any scene can be given.

use super::buttons;
use crate::{
    drawing::Source,
    scene::Settings,
    sim::layers::{clock::ClockSettings, words::WordsSettings},
};
use egui::Ui;

/// A countdown starts with this many minutes, and its slider goes up to this many.
const USUAL_MINUTES: f64 = 5.0;
const MOST_MINUTES: f64 = 120.0;

/// The field that shows, corrects and removes the words.
pub fn words(ui: &mut Ui, settings: &mut Settings) {
    let shown = settings
        .layers
        .words
        .as_ref()
        .map_or(String::new(), |words| words.text.replace('\n', "\\n"));
    // What is being typed is kept for as long as the words that it started from are.
    let id = egui::Id::unique("words");
    let draft =
        ui.data(|data| data.get_temp::<(String, String)>(id)).filter(|(from, _)| *from == shown);
    let mut text = draft.map_or(shown.clone(), |(_, text)| text);
    let field_and_button = |ui: &mut Ui| {
        let field = egui::TextEdit::singleline(&mut text).hint_text("Your words, in goo").margin(5);
        let mut output = field.desired_width(ui.available_width() - 78.0).show(ui);
        let field = &output.response;
        ui.ctx().accesskit_node_builder(field.id, |node| node.set_label("Your words"));
        let is_entered =
            field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        // The next letters are for the next words, and no shortcuts of the toy's.
        if is_entered {
            buttons::start_typing(ui, &mut output);
        }
        if text == shown && !shown.is_empty() {
            return ui.button("Remove").clicked().then(String::new);
        }
        let show = ui.add_enabled(text != shown, egui::Button::new("Show"));
        (show.clicked() || is_entered).then(|| text.trim().replace("\\n", "\n"))
    };
    let entered = ui.horizontal(field_and_button).inner;
    ui.data_mut(|data| data.insert_temp(id, (shown, text)));
    match entered {
        Some(text) if text.is_empty() => settings.layers.words = None,
        Some(text) => write(settings, text),
        None => {}
    }
}

/// Shows `text` in place of any other words, those among an older scene's drawings too.
fn write(settings: &mut Settings, text: String) {
    let layers = &mut settings.layers;
    layers.words = Some(WordsSettings { text, ..layers.words.take().unwrap_or_default() });
    layers
        .shape
        .iter_mut()
        .for_each(|shape| shape.files.retain(|file| !matches!(file, Source::Text(_))));
    layers.shape.take_if(|shape| shape.files.is_empty());
}

/// The choice between no clock, the time and a countdown.
pub fn clock(ui: &mut Ui, clock: &mut Option<ClockSettings>) {
    let chosen = clock.as_ref().map_or(0, |clock| 1 + usize::from(clock.countdown.is_some()));
    match buttons::choice(ui, &["No clock", "The time", "A countdown"], Some(chosen)) {
        Some(0) => *clock = None,
        Some(kind) if kind != chosen => {
            clock.get_or_insert_default().countdown = (kind == 2).then_some(60.0 * USUAL_MINUTES);
        }
        _ => {}
    }
    if let Some(seconds) = clock.as_mut().and_then(|clock| clock.countdown.as_mut()) {
        let mut minutes = (*seconds / 60.0).round();
        let slider =
            egui::Slider::new(&mut minutes, 1.0..=MOST_MINUTES).integer().logarithmic(true);
        let slider = slider.clamping(egui::SliderClamping::Edits);
        if buttons::row(ui, "Minutes", |ui, id| ui.add(slider).labelled_by(id)).changed() {
            *seconds = 60.0 * minutes;
        }
    }
}
