//! Opening scenes and changing settings, with the slow parts handed to the host. Each kind of
//! request has one place, so a newer one cancels an older, whose result can then never arrive.

#[cfg(desktop)]
use super::recording::Step;
use super::{
    Event, Player,
    arrival::{Arrival, Conditions, Start, hide_background},
    work::{Pending, take_if_done},
};
use crate::{
    Command, Frame, Result, Scene,
    drawing::Source,
    look::Background,
    scene::{Settings, presets::Preset},
    store::{Edit, Stored},
    task::Task,
    world::Prepared,
};
use rand::RngExt;
use std::collections::VecDeque;

/// All that has been asked for and has not yet come.
pub struct Loading {
    opening: Option<Pending<Result<Arrival>>>,
    /// A world that has loaded, and waits for its pipelines.
    arrival: Option<Arrival>,
    /// Whether undo should bring back the scene that this one replaces.
    pub can_be_undone: bool,
    change: Option<(Change, Pending<Result<Prepared>>)>,
    /// Drawings to add, which wait their turn so that a bad one spoils no other.
    drawings: VecDeque<Source>,
    /// Whether every scene loses its background, as in a widget.
    is_transparent: bool,
    /// The background that the playing scene has lost in that way.
    hidden_background: Option<Background>,
    random: rand_pcg::Pcg32,
}

/// A change of settings. Only what differs between its two sides is applied, so that keys pressed
/// while it loads keep their effect.
struct Change {
    before: Settings,
    after: Settings,
    /// Where the user's own edit begins, if there is one in it. What comes before that is kept already.
    edited_from: Option<Settings>,
    /// Whether it starts a shape that should form out of a blob.
    morphs_in: bool,
}

impl Loading {
    /// With nothing asked for, for a scene that has lost its `hidden_background`, if any.
    pub fn new(seed: u64, hidden_background: Option<Background>) -> Self {
        Self {
            opening: None,
            arrival: None,
            can_be_undone: false,
            change: None,
            drawings: VecDeque::new(),
            is_transparent: hidden_background.is_some(),
            hidden_background,
            random: rand_pcg::Pcg32::new(seed, 0),
        }
    }

    /// Whether a world is waiting to be shown.
    pub fn has_arrival(&self) -> bool {
        self.arrival.is_some()
    }

    /// Whether a change of settings is on its way.
    pub fn is_changing(&self) -> bool {
        self.change.is_some()
    }

    /// Gives `settings`, which are the playing scene's, the background that they have lost to be transparent.
    pub fn show_background(&self, settings: &mut Settings) {
        let shown = &mut settings.common.look.background;
        if let Some(own) =
            self.hidden_background.as_ref().filter(|_| *shown == Background::Transparent)
        {
            *shown = own.clone();
        }
    }

    /// Cancels what was meant for a world that has gone.
    pub fn forget_changes(&mut self) {
        self.change = None;
    }
}

impl Player {
    /// Gives `task` to the host.
    fn hand_over<T: Send + 'static>(&mut self, task: Task<T>) -> Pending<T> {
        let (work, pending) = Pending::start(task);
        self.events.push(Event::Work(work));
        pending
    }

    fn report(&mut self, outcome: Result<()>) {
        self.events.extend(outcome.err().map(|error| Event::Failed(error.to_string())));
    }

    /// Starts a scene; the old one plays meanwhile.
    pub(super) fn start(&mut self, start: Start) {
        let conditions = Conditions {
            seed: self.loading.random.random(),
            is_transparent: self.loading.is_transparent,
            ..self.config.conditions(self.size)
        };
        self.start_opening(Task::new(async move { start.arrive(conditions).await.flatten() }));
    }

    /// Fades to the world that has loaded, if there is one and `can_draw` takes its frame.
    pub(super) fn enter_arrival(&mut self, can_draw: impl FnOnce(&Frame) -> bool) {
        let is_ready = |arrival: &mut Arrival| {
            arrival.world.apply(Command::Resize(self.size));
            can_draw(&arrival.world.frame())
        };
        if let Some(arrival) = self.loading.arrival.take_if(is_ready) {
            if arrival.kept.origin.id != self.kept.origin.id {
                self.history.replaced = self.loading.can_be_undone.then(|| self.reference());
                self.history.forget_undone();
            }
            self.loading.hidden_background = arrival.hidden_background.clone();
            self.enter(arrival);
            // The window may have become a widget, or stopped being one, while it loaded.
            self.set_transparent(self.loading.is_transparent);
        }
    }

    fn start_opening(&mut self, task: Task<Result<Arrival>>) {
        self.loading.opening = Some(self.hand_over(task));
        self.loading.arrival = None;
    }

    /// Opens the stock `preset` with the overrides, but for any that name a blob or a light that it lacks.
    pub(super) fn open_tour_stop(&mut self, preset: &'static Preset, overrides: &[String]) {
        let outcome = Stored::stock(preset).map(|mut stored| {
            let Scene(settings) = &mut stored.scene;
            for layer in settings.layers.controls() {
                layer.suit_screensaver();
            }
            for assignment in overrides {
                let mut changed = settings.clone();
                match changed.assign([assignment], &self.config.files) {
                    Ok(()) => *settings = changed,
                    Err(error) => log::info!("left out of {}: {error}", preset.name),
                }
            }
            self.start(Start::of(stored));
        });
        self.report(outcome);
    }

    /// R, which keeps the user's edits: at once, or with a fade when a lamp must first warm up.
    pub(super) fn restart(&mut self) {
        let mut arrival = Arrival {
            world: self.world.clone(),
            kept: self.kept.clone(),
            hidden_background: self.loading.hidden_background.clone(),
            countdown_began: None,
            fault: None,
        };
        let mut task = Task::new(async move { arrival.world.restart().await.map(|()| arrival) });
        match task.run_slice() {
            Some(outcome) => {
                self.loading.opening = None;
                self.loading.arrival = None;
                let outcome = outcome.map(|arrival| drop(self.replace(arrival.world)));
                self.report(outcome);
            }
            None => self.start_opening(task),
        }
    }

    /// The settings in effect, with any change that is still loading.
    pub fn settings(&self) -> Settings {
        self.with_loading_change(self.world.settings())
    }

    /// [`Self::settings`] with the scene's own background, even in a widget.
    pub(super) fn own_settings(&self) -> Settings {
        let mut settings = self.settings();
        self.loading.show_background(&mut settings);
        settings
    }

    /// The scene as it plays, with its blobs where they are and its own background.
    pub fn scene(&self) -> Scene {
        let mut settings = self.with_loading_change(self.world.scene().0);
        self.loading.show_background(&mut settings);
        Scene(settings)
    }

    fn with_loading_change(&self, mut settings: Settings) -> Settings {
        if let Some((Change { before, after, .. }, _)) = &self.loading.change {
            settings.merge(before, after);
        }
        settings
    }

    /// The user changes the settings to `after`, which should be made from [`Self::settings`].
    pub fn change_settings(&mut self, after: Settings) {
        self.change(after, Some(self.settings()), false);
    }

    /// The user changes a setting by `KEY=VALUE`.
    pub fn assign(&mut self, assignment: &str) {
        let mut settings = self.settings();
        let outcome = settings.assign([assignment], &self.config.files);
        let outcome = outcome.map(|()| self.change_settings(settings));
        self.report(outcome);
    }

    /// Makes to what plays an `edit` that is kept already.
    pub(super) fn play_edit(&mut self, edit: &Edit) {
        let mut settings = self.own_settings();
        edit.apply_to(&mut settings);
        self.loading.hidden_background =
            self.loading.is_transparent.then(|| hide_background(&mut settings));
        self.change(settings, None, false);
    }

    /// Cancels a change that the user has asked for and that has not yet come. Says whether there was one.
    pub(super) fn cancel_edit(&mut self) -> bool {
        let cancelled = self.loading.change.take_if(|(change, _)| change.edited_from.is_some());
        let Some(unedited) = cancelled.and_then(|(change, _)| change.edited_from) else {
            return false;
        };
        self.change(unedited, None, false);
        true
    }

    /// Whether another world is on its way, to take the place of the one that plays.
    pub fn is_opening(&self) -> bool {
        self.exchange.is_opening() || self.loading.opening.is_some() || self.loading.has_arrival()
    }

    /// Whether a world, a change or a new name is on its way.
    pub fn is_loading(&self) -> bool {
        self.is_opening() || self.loading.is_changing() || self.exchange.is_keeping_as()
    }

    /// Gives this scene and every later one a transparent background, or gives it its own again.
    pub fn set_transparent(&mut self, is_transparent: bool) {
        self.loading.is_transparent = is_transparent;
        if is_transparent != self.loading.hidden_background.is_some() {
            let settings = self.own_settings();
            self.play_edit(&Edit { before: settings.clone(), after: settings });
        }
    }

    /// Adds a drawing to the cycle, switching the layer on if need be, and morphs to it.
    pub fn add_drawing(&mut self, source: Source) {
        self.loading.drawings.push_back(source);
        self.add_waiting_drawings();
    }

    fn add_waiting_drawings(&mut self) {
        while self.loading.change.is_none()
            && let Some(source) = self.loading.drawings.pop_front()
        {
            let mut settings = self.settings();
            let added = settings.add_drawing(source);
            let outcome =
                added.map(|is_first| self.change(settings, Some(self.settings()), is_first));
            self.report(outcome);
        }
    }

    /// Every change of settings starts here. One of the user's has been `edited_from` other settings.
    fn change(&mut self, after: Settings, edited_from: Option<Settings>, morphs_in: bool) {
        if let Err(problem) = after.check() {
            return self.events.push(Event::Failed(problem.message));
        }
        let mut change = Change { before: self.world.settings(), after, edited_from, morphs_in };
        // An older change is part of `after`.
        if let Some((older, _)) = self.loading.change.take() {
            change.edited_from = older.edited_from.or(change.edited_from);
            change.morphs_in |= older.morphs_in;
        }
        let mut task = Task::new(self.world.prepare(&change.after));
        match task.run_slice() {
            Some(prepared) => self.finish_change(
                change,
                prepared,
                #[cfg(desktop)]
                true,
            ),
            None => self.loading.change = Some((change, self.hand_over(task))),
        }
    }

    fn finish_change(
        &mut self,
        change: Change,
        prepared: Result<Prepared>,
        #[cfg(desktop)] was_quick: bool,
    ) {
        let before = self.world.settings();
        let changed_to = |after: &Settings| {
            let mut settings = before.clone();
            settings.merge(&change.before, after);
            settings
        };
        let known: Vec<String> = self.world.notices().map(str::to_owned).collect();
        let mut outcome =
            prepared.and_then(|prepared| self.world.retune(changed_to(&change.after), prepared));
        if outcome.is_ok() {
            if change.morphs_in {
                outcome = self.world.morph_in();
            }
            self.world.edit_opened(&before, &self.world.settings());
            if let Some(edited_from) = &change.edited_from {
                self.note_edit(changed_to(edited_from));
                self.world.pick_what_is_new(&before);
            }
            #[cfg(desktop)]
            self.record(|world| match was_quick && !change.morphs_in {
                true => Step::Retune(world.settings().into()),
                false => Step::Replace(world.clone().into()),
            });
            let fresh =
                self.world.notices().filter(|notice| !known.iter().any(|old| old == notice));
            self.events.extend(fresh.map(|notice| Event::Notice(notice.to_owned())));
        }
        self.report(outcome);
    }

    /// Takes in the results that have come, and says whether there were any.
    pub(super) fn collect_work(&mut self) -> bool {
        let opened = take_if_done(&mut self.loading.opening);
        let prepared = self.loading.change.as_ref().and_then(|(_, pending)| pending.take());
        let any = opened.is_some() || prepared.is_some();
        if let Some(outcome) = opened {
            let outcome = outcome.map(|arrival| self.loading.arrival = Some(arrival));
            self.report(outcome);
        }
        if let Some(prepared) = prepared
            && let Some((change, _)) = self.loading.change.take()
        {
            self.finish_change(
                change,
                prepared,
                #[cfg(desktop)]
                false,
            );
        }
        self.add_waiting_drawings();
        self.take_update();
        any
    }
}
