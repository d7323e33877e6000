//! The panel's groups for words and for a clock, which any scene can be given.

use super::{
    buttons,
    rows::{casting_row, row},
    view::View,
};
use crate::{
    drawing::Source,
    look::Look,
    scene::Settings,
    sim::{
        controls::Controls,
        layers::{clock::ClockSettings, words::WordsSettings},
    },
};
use egui::Ui;

/// A countdown starts with this many minutes, and its slider goes up to this many.
const USUAL_MINUTES: f64 = 5.0;
const MOST_MINUTES: f64 = 120.0;

/// Words show once the typing has paused for this many seconds, if not before.
const TYPING_PAUSE: f64 = 0.8;

/// What is being typed.
#[derive(Clone)]
struct Draft {
    text: String,
    /// When it is to be shown, as egui counts seconds. `None` once it has been.
    due: Option<f64>,
    /// egui's last pass that had the field. A draft from before the panel closed may be another scene's.
    pass: u64,
}

/// The group for words.
pub fn words_group(ui: &mut Ui, view: &View, settings: &mut Settings) {
    words(ui, settings);
    settings.layers.words.iter_mut().for_each(|own| rows(ui, view, own, &settings.common.look));
}

/// The group for a clock.
pub fn clock_group(ui: &mut Ui, view: &View, settings: &mut Settings) {
    let cast = settings.layers.suits_cast_lettering();
    clock(ui, &mut settings.layers.clock, cast);
    settings.layers.clock.iter_mut().for_each(|own| rows(ui, view, own, &settings.common.look));
}

/// The rows of either, and a way back from a colour and a place of the user's own.
fn rows(ui: &mut Ui, view: &View, layer: &mut dyn Controls, look: &Look) {
    casting_row(ui, view, layer);
    let is_in_wax = layer.casting().is_some_and(|(id, is_cast)| {
        *is_cast && view.cast_refusals.iter().all(|(refused, _)| *refused != id)
    });
    layer.basic_controls(look).into_iter().for_each(|control| row(ui, control));
    ui.horizontal(|ui| {
        let hint =
            if is_in_wax { "Poke it in the picture." } else { "Drag in the picture to move." };
        ui.label(egui::RichText::new(hint).small().weak());
        if let Some((color, position)) = layer.placing()
            && (color.is_some() || position.is_some())
            && ui.small_button("Back to usual").clicked()
        {
            *color = None;
            *position = None;
        }
    });
}

/// The field that shows, corrects and removes the words.
pub fn words(ui: &mut Ui, settings: &mut Settings) {
    let shown = settings.layers.words.as_ref().map(|words| words.text.replace('\n', "\\n"));
    let id = egui::Id::unique("words");
    let pass = ui.ctx().cumulative_pass_nr();
    let as_shown = Draft { text: shown.clone().unwrap_or_default(), due: None, pass };
    let draft = ui.data(|data| data.get_temp::<Draft>(id)).filter(|own| pass <= own.pass + 1);
    let mut draft = Draft { pass, ..draft.unwrap_or(as_shown) };
    let now = ui.input(|input| input.time);
    ui.horizontal(|ui| {
        let field = egui::TextEdit::singleline(&mut draft.text).hint_text("Your words, in goo");
        let mut output = field.margin(5).desired_width(ui.available_width() - 78.0).show(ui);
        let field = output.response.response.clone();
        ui.ctx().accesskit_node_builder(field.id, |node| node.set_label("Your words"));
        if field.changed() {
            draft.due = Some(now + TYPING_PAUSE);
        }
        let is_finished = !field.has_focus();
        // The next letters are for the next words, and no shortcuts of the toy's.
        if field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
            buttons::start_typing(ui, &mut output);
        }
        let text = draft.text.trim().replace("\\n", "\n");
        // A field is also empty on the way to other words, which should keep their colour and place.
        match draft.due.take_if(|due| is_finished || (*due <= now && !text.is_empty())) {
            Some(_) if text.is_empty() => settings.layers.words = None,
            Some(_) => write(settings, text),
            None => {}
        }
        if let Some(due) = draft.due.filter(|due| *due > now) {
            ui.ctx().request_repaint_after_secs((due - now) as f32);
        }
        if ui.add_enabled(shown.is_some(), egui::Button::new("Remove")).clicked() {
            settings.layers.words = None;
        }
        ui.data_mut(|data| match is_finished {
            true => data.remove::<Draft>(id),
            false => _ = data.insert_temp(id, draft),
        });
    });
}

/// Shows `text` in place of any other words, those among the drawings too.
fn write(settings: &mut Settings, text: String) {
    let layers = &mut settings.layers;
    let fresh = WordsSettings { cast: layers.suits_cast_lettering(), ..Default::default() };
    layers.words = Some(WordsSettings { text, ..layers.words.take().unwrap_or(fresh) });
    layers
        .shape
        .iter_mut()
        .for_each(|shape| shape.files.retain(|file| !matches!(file, Source::Text(_))));
    layers.shape.take_if(|shape| shape.files.is_empty());
}

/// The choice between no clock, the time and a countdown. A new clock is in the wax if it should be `cast`.
fn clock(ui: &mut Ui, clock: &mut Option<ClockSettings>, cast: bool) {
    let chosen = clock.as_ref().map_or(0, |clock| 1 + usize::from(clock.countdown.is_some()));
    match buttons::choice(ui, &["No clock", "The time", "A countdown"], Some(chosen)) {
        Some(0) => *clock = None,
        Some(kind) if kind != chosen => {
            clock.get_or_insert(ClockSettings { cast, ..Default::default() }).countdown =
                (kind == 2).then_some(60.0 * USUAL_MINUTES);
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
