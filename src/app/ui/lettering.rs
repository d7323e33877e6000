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
        layers::{
            LayerId,
            clock::{ClockSettings, TimeOfDay},
            words::WordsSettings,
        },
    },
};
use egui::Ui;

/// A countdown starts with this many minutes, and its slider goes up to this many.
const USUAL_MINUTES: f64 = 5.0;
const MOST_MINUTES: u32 = 120;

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
    settings
        .layers
        .words
        .iter_mut()
        .for_each(|own| rows(ui, view, LayerId::Words, own, &settings.common.look));
}

/// The group for a clock.
pub fn clock_group(ui: &mut Ui, view: &View, settings: &mut Settings) {
    let cast = settings.layers.suits_new_casts();
    clock(ui, view, &mut settings.layers.clock, cast);
    settings
        .layers
        .clock
        .iter_mut()
        .for_each(|own| rows(ui, view, LayerId::Clock, own, &settings.common.look));
}

/// The rows of words, a clock or a drawing, and a way back from a colour and a place of the user's own.
pub fn rows(ui: &mut Ui, view: &View, id: LayerId, layer: &mut dyn Controls, look: &Look) {
    casting_row(ui, view, id, layer);
    let is_in_wax = layer.casting().is_some_and(|is_cast| {
        *is_cast && view.cast_refusals.iter().all(|(refused, _)| *refused != id)
    });
    layer.basic_controls(look).into_iter().for_each(|control| row(ui, control));
    ui.horizontal(|ui| {
        let hint = if is_in_wax { "Poke it in the picture." } else { "Drag it in the picture." };
        ui.label(egui::RichText::new(hint).small().weak());
        if let Some((color, position)) = layer.placing()
            && (color.is_some() || position.is_some())
            && ui.button("Back to usual").clicked()
        {
            *color = None;
            *position = None;
        }
    });
}

/// A field called `name` for the words that are `shown`, with a button to remove them. Gives what they should
/// become, when that changes.
fn words_field(ui: &mut Ui, name: &str, hint: &str, shown: Option<&str>) -> Option<Option<String>> {
    /// What the field leaves for its button.
    const BUTTON_WIDTH: f32 = 92.0;
    let id = egui::Id::unique(name);
    let pass = ui.ctx().cumulative_pass_nr();
    let as_shown = Draft { text: shown.unwrap_or_default().replace('\n', "\\n"), due: None, pass };
    let draft = ui.data(|data| data.get_temp::<Draft>(id)).filter(|own| pass <= own.pass + 1);
    let mut draft = Draft { pass, ..draft.unwrap_or(as_shown) };
    let now = ui.input(|input| input.time);
    let mut change = None;
    ui.horizontal(|ui| {
        let field = buttons::text_field(ui, &mut draft.text).hint_text(hint);
        let mut output = field.desired_width(ui.available_width() - BUTTON_WIDTH).show(ui);
        let field = output.response.response.clone();
        ui.ctx().accesskit_node_builder(field.id, |node| node.set_label(name));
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
        let is_due = draft.due.take_if(|due| is_finished || (*due <= now && !text.is_empty()));
        change = is_due.map(|_| Some(text).filter(|text| !text.is_empty()));
        if let Some(due) = draft.due.filter(|due| *due > now) {
            ui.ctx().request_repaint_after_secs((due - now) as f32);
        }
        if ui.add_enabled(shown.is_some(), egui::Button::new("Remove")).clicked() {
            change = Some(None);
        }
        ui.data_mut(|data| match is_finished {
            true => data.remove::<Draft>(id),
            false => _ = data.insert_temp(id, draft),
        });
    });
    change
}

/// The field that shows, corrects and removes the words.
pub fn words(ui: &mut Ui, settings: &mut Settings) {
    let shown = settings.layers.words.as_ref().map(|words| words.text.as_str());
    match words_field(ui, "Your words", "Your words, in goo", shown) {
        Some(Some(text)) => write(settings, text),
        Some(None) => settings.layers.words = None,
        None => {}
    }
}

/// Shows `text` in place of any other words, those among the drawings too.
fn write(settings: &mut Settings, text: String) {
    let layers = &mut settings.layers;
    let fresh = WordsSettings { cast: layers.suits_new_casts(), ..Default::default() };
    layers.words = Some(WordsSettings { text, ..layers.words.take().unwrap_or(fresh) });
    layers
        .shape
        .iter_mut()
        .for_each(|shape| shape.files.retain(|file| !matches!(file, Source::Text(_))));
    layers.shape.take_if(|shape| shape.files.is_empty());
}

/// The choice between no clock, the time and a countdown. A new clock is in the wax if it should be `cast`.
fn clock(ui: &mut Ui, view: &View, clock: &mut Option<ClockSettings>, cast: bool) {
    let chosen = clock.as_ref().map_or(0, |clock| 1 + usize::from(clock.counts_down()));
    match buttons::choice(ui, &["No clock", "The time", "A countdown"], Some(chosen)) {
        Some(0) => *clock = None,
        Some(kind) if kind != chosen => {
            let countdown = (kind == 2).then_some(60.0 * USUAL_MINUTES);
            let before = clock.take().unwrap_or_default();
            *clock = Some(ClockSettings {
                countdown,
                until: None,
                held: None,
                cast: cast && kind == 1,
                ..before
            });
        }
        _ => {}
    }
    clock
        .iter_mut()
        .filter(|clock| clock.counts_down())
        .for_each(|clock| countdown(ui, view, clock));
}

fn countdown(ui: &mut Ui, view: &View, clock: &mut ClockSettings) {
    const HOUR: u32 = 3600;
    let before = (clock.countdown, clock.until);
    let is_timed = Some(usize::from(clock.until.is_some()));
    ui.horizontal(|ui| {
        if let Some(kind) = buttons::choice(ui, &["For minutes", "To a time of day"], is_timed)
            .filter(|kind| Some(*kind) != is_timed)
        {
            let next_hour = (view.time_of_day as u32 / HOUR + 1) % 24 * HOUR;
            clock.until = (kind == 1).then_some(TimeOfDay { seconds: next_hour });
            clock.countdown = (kind == 0).then_some(60.0 * USUAL_MINUTES);
        }
        if ui.button(if clock.held.is_some() { "Go on" } else { "Hold" }).clicked() {
            clock.held =
                view.countdown.map(|[left, _]| left.ceil()).filter(|_| clock.held.is_none());
        }
    });
    let mut slider = |label, number: &mut u32, range, is_logarithmic| {
        let slider = egui::Slider::new(number, range)
            .logarithmic(is_logarithmic)
            .clamping(egui::SliderClamping::Edits);
        buttons::row(ui, label, |ui, id| ui.add(slider).labelled_by(id)).changed()
    };
    if let Some(TimeOfDay { seconds }) = &mut clock.until {
        let mut hour = *seconds / HOUR;
        let mut minute = *seconds / 60 % 60;
        if slider("Hour", &mut hour, 0..=23, false) | slider("Minute", &mut minute, 0..=59, false) {
            *seconds = HOUR * hour + 60 * minute;
        }
    } else if let Some(seconds) = &mut clock.countdown {
        let mut minutes = (*seconds / 60.0).round() as u32;
        if slider("Minutes", &mut minutes, 1..=MOST_MINUTES, true) {
            *seconds = 60.0 * f64::from(minutes);
        }
    }
    clock.held.take_if(|_| before != (clock.countdown, clock.until));
    if let Some(ending) =
        words_field(ui, "Last words", "Words to end with", clock.ending.as_deref())
    {
        clock.ending = ending;
    }
}
