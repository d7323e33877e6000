//! The player: a world on the wall clock, with presets, the tour, cross-fades and loading.
//!
//! It knows no window and starts no thread. A host hands it input and the time, takes its
//! [`Event`]s, and has a [`Presenter`] draw it on each surface.

mod arrival;
mod catch_up;
mod edits;
mod keeping;
mod kept;
mod loading;
#[cfg(desktop)]
mod poster;
mod presenter;
#[cfg(desktop)]
mod recording;
#[cfg(test)]
mod tests;
mod tour;
mod work;

pub use arrival::{Arrival, Conditions, Start};
pub use catch_up::WallClock;
pub use presenter::Presenter;
#[cfg(desktop)]
pub use recording::Recording;
pub use work::Work;

use crate::{
    Command, Frame, Key, World,
    asset::FileSource,
    drawing::Fonts,
    scene::{Pose, presets::Preset},
    store::{Origin, Request, Target},
};
#[cfg(desktop)]
use crate::{Scene, task};
use catch_up::CatchUp;
use edits::History;
use keeping::Exchange;
use kept::Kept;
use loading::Loading;
#[cfg(desktop)]
use recording::Step;
use std::time::Duration;

const FADE: Duration = Duration::from_millis(700);

/// How far a clock may be off, in seconds.
const MAX_CLOCK_ERROR: f64 = 0.4;
/// How often a clock is drawn while the world rests.
const RESTING_CLOCK_PERIOD: Duration = Duration::from_secs(5);

/// What a host decides for its player.
#[derive(Clone)]
pub struct Config {
    /// Makes it a tour of the presets, each with these assignments from the command line.
    pub tour: Option<Vec<String>>,
    /// Decides the seeds of scenes that name none.
    pub seed: u64,
    pub files: FileSource,
    pub fonts: Fonts,
    /// Reads the machine's clock.
    pub local_time: Option<fn() -> LocalTime>,
    /// Whether its first scene takes the changes that are made to it elsewhere. Later ones always do,
    /// but for a tour's.
    pub follows: bool,
    /// Whether nobody is there to start a scene that is stopped.
    pub is_unattended: bool,
}

impl Config {
    /// What a scene starts in, on `size` pixels.
    pub fn conditions(&self, size: [u32; 2]) -> Conditions {
        let Self { seed, fonts, is_unattended, .. } = *self;
        Conditions {
            size,
            seed,
            files: self.files.clone(),
            fonts,
            is_transparent: false,
            is_unattended,
        }
    }
}

/// What the machine's clock says.
#[derive(Clone, Copy)]
pub struct LocalTime {
    /// In seconds since 1970.
    pub instant: f64,
    /// In seconds since midnight.
    pub of_day: f64,
    /// Whether the user's clocks count to 12.
    /// Whether the user's clocks count to 12. Finding out may mean running a program, so only a clock asks.
    pub is_twelve_hour: fn() -> bool,
}

/// What the player has for its host.
pub enum Event {
    /// Run this, and then call [`Player::update`].
    Work(Work),
    /// Pass this to the store, and its replies to [`Player::receive`].
    Store(Request),
    /// A scene has opened or been read again, so earlier errors no longer hold.
    Opened,
    /// A word on the last command.
    Remark(String),
    Notice(String),
    Failed(String),
    #[cfg(desktop)]
    Recorded(Box<Recording>),
}

/// The world that is fading out, and since when.
struct Leaving {
    world: World,
    since: Duration,
}

/// Plays one world at a time.
pub struct Player {
    config: Config,
    world: World,
    kept: Kept,
    exchange: Exchange,
    history: History,
    /// Whether the world stands still, to save power.
    is_resting: bool,
    /// Whether the user asks for less motion, so that each scene opens stopped.
    opens_stopped: bool,
    /// The share of its light that the picture is shown with.
    pub brightness: f32,
    size: [u32; 2],
    /// The time of the last update, and of the scene's opening.
    now: Duration,
    opened_at: Duration,
    catch_up: CatchUp,
    has_said_slow: bool,
    leaving: Option<Leaving>,
    loading: Loading,
    #[cfg(desktop)]
    recording: Option<Recording>,
    events: Vec<Event>,
}

impl Player {
    /// Starts playing `arrival`, which was made for `size`, at `now`.
    pub fn new(arrival: Arrival, size: [u32; 2], config: Config, now: Duration) -> Self {
        let Arrival { world, kept, hidden_background, countdown_began, fault } = arrival;
        let mut player = Self {
            loading: Loading::new(config.seed, hidden_background),
            exchange: Exchange::default(),
            history: History::default(),
            is_resting: false,
            opens_stopped: false,
            brightness: 1.0,
            config,
            world,
            kept,
            size,
            now,
            opened_at: now,
            catch_up: CatchUp::new(now),
            has_said_slow: false,
            leaving: None,
            #[cfg(desktop)]
            recording: None,
            events: Vec::new(),
        };
        player.begin(countdown_began, fault);
        player
    }

    /// The world that is playing.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Where its scene came from.
    pub fn origin(&self) -> &Origin {
        &self.kept.origin
    }

    /// What has happened since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Makes `now` the world's present, without running it.
    pub fn skip_to(&mut self, now: Duration) {
        self.now = now;
        self.catch_up = CatchUp::new(now);
    }

    /// Holds the world still from `now` on, or lets it carry on. Edits and new scenes still show.
    pub fn set_resting(&mut self, is_resting: bool, now: Duration) {
        if std::mem::replace(&mut self.is_resting, is_resting) != is_resting {
            self.skip_to(now);
        }
    }

    /// Stops this scene, and has each later one open stopped; or no longer does so.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn set_opens_stopped(&mut self, opens_stopped: bool) {
        if std::mem::replace(&mut self.opens_stopped, opens_stopped) != opens_stopped {
            self.stop_if_asked();
        }
    }

    fn stop_if_asked(&mut self) {
        if self.opens_stopped && self.world.is_running() {
            self.world.apply(Command::Key(Key::Space));
            let remark = "paused, because you ask for less motion; Play starts it";
            self.events.push(Event::Remark(remark.to_owned()));
        }
    }

    /// Turns gravity as a tilted phone does: see [`World::lean`].
    #[cfg(target_family = "wasm")]
    pub fn lean(&mut self, angle: f64) {
        self.world.lean(angle);
    }

    /// Brings the world up to now, so that input comes at its true time, and takes in finished work.
    /// Says whether the picture may have changed.
    pub fn update(&mut self, clock: WallClock<'_>) -> bool {
        self.run(clock, |catch_up, world| catch_up.run(world, clock))
    }

    /// Brings the world up to now before a frame, which follows the last by `interval`. A scene that has
    /// loaded fades in once `can_draw` says that its frames will not stall.
    pub fn start_frame(
        &mut self,
        clock: WallClock<'_>,
        interval: Duration,
        can_draw: impl FnOnce(&Frame) -> bool,
    ) {
        self.run(clock, |catch_up, world| catch_up.run_for_frame(world, clock, interval));
        if let Some(share) = self.catch_up.slowed_to().filter(|_| !self.has_said_slow) {
            self.has_said_slow = true;
            self.events.push(Event::Notice(format!(
                "this scene is too heavy for this machine, and runs at {:.0}% of its speed",
                (100.0 * share).ceil()
            )));
        }
        self.enter_arrival(can_draw);
    }

    fn run(
        &mut self,
        clock: WallClock<'_>,
        catch_up: impl FnOnce(&mut CatchUp, &mut World) -> f64,
    ) -> bool {
        self.now = clock();
        let was_due = self.next_frame().is_some_and(|due| due <= self.now);
        let passed =
            if self.is_resting { 0.0 } else { catch_up(&mut self.catch_up, &mut self.world) };
        self.tell_the_time();
        self.leaving.take_if(|leaving| self.now >= leaving.since + FADE);
        if let Some(leaving) = &mut self.leaving {
            CatchUp::run_another(&mut leaving.world, passed, clock);
        }
        #[cfg(desktop)]
        self.advance_recording();
        if self.next_stop().is_some_and(|due| due <= self.now)
            && let Some(overrides) = self.config.tour.clone()
        {
            self.opened_at = self.now;
            self.open_tour_stop(tour::after(self.kept.origin.id.preset()), &overrides);
        }
        self.collect_work() || was_due
    }

    /// Sets the world's clocks if they are off, as they are after sleep, a slow spell or a change of zone.
    fn tell_the_time(&mut self) {
        let Some(LocalTime { instant, mut of_day, is_twelve_hour }) =
            self.config.local_time.map(|ask| ask())
        else {
            return;
        };
        let is_twelve_hour = self.world.tells_time() && is_twelve_hour();
        // A world that rests would never finish a melt, so it is shown the middle of each minute.
        if self.is_resting {
            of_day += 30.0 - of_day % 60.0;
        }
        let wall = self.world.context().wall;
        let time = self.world.time();
        let is_off = |lag: Option<f64>| lag.is_none_or(|lag| lag.abs() > MAX_CLOCK_ERROR);
        if is_off(wall.instant_lag(time, instant))
            || is_off(wall.lag(time, of_day))
            || wall.is_twelve_hour != is_twelve_hour
        {
            for command in
                [Command::UnixTime(instant), Command::TimeOfDay { seconds: of_day, is_twelve_hour }]
            {
                #[cfg(desktop)]
                self.record(|_| Step::Apply(command));
                self.world.apply(command);
            }
        }
    }

    /// When the picture next changes without input, if it ever does.
    pub fn next_frame(&self) -> Option<Duration> {
        #[cfg(desktop)]
        if self.recording.is_some() {
            return Some(self.now);
        }
        if self.leaving.is_some() || self.loading.has_arrival() {
            return Some(self.now);
        }
        if self.is_resting {
            return self.world.tells_time().then_some(self.now + RESTING_CLOCK_PERIOD);
        }
        let time = self.world.next_frame_time()?;
        Some(self.catch_up.moment_of(&self.world, time))
    }

    /// Lets slow layers start their next steps on other threads, for a host that has any.
    pub fn work_ahead(&mut self) {
        self.world.work_ahead();
    }

    /// The frames a second at which nothing moves by more than a pixel from one to the next.
    pub fn needed_fps(&self) -> f64 {
        if self.leaving.is_some() {
            return f64::INFINITY;
        }
        let pixels_per_unit = f64::from(self.size[0].min(self.size[1])) / 2.0;
        self.world.top_speed() * pixels_per_unit
    }

    /// When the tour moves on, for which [`Self::update`] must be called.
    pub fn next_stop(&self) -> Option<Duration> {
        self.config.tour.as_ref().map(|_| self.opened_at + tour::STOP)
    }

    /// The frame of the world that is fading out, and the share of the picture that the new one has.
    pub fn fade(&self) -> Option<(Frame, f32)> {
        let Leaving { world, since } = self.leaving.as_ref()?;
        Some((world.frame(), (self.now - *since).div_duration_f32(FADE).powi(2)))
    }

    /// Lets the picture rise out of black from now on.
    #[cfg(desktop)]
    pub fn fade_in(&mut self) {
        let black = Scene::parse_with_files("look = {material = 'flat', background = '#000'}", &[])
            .and_then(|scene| task::finish(World::open(scene, self.size, self.config.fonts)));
        self.leaving = black.ok().map(|world| Leaving { world, since: self.now });
    }

    /// Applies input now. Keys that start a scene do so in slices, and with a fade.
    pub fn apply(&mut self, command: Command) {
        match command {
            Command::Resize(size) if size == self.size || size.contains(&0) => return,
            Command::Resize(size) => self.size = size,
            Command::Key(Key::R) => return self.restart(),
            Command::Key(key) if let Some(preset) = Preset::on_key(key) => {
                return self.open(Target::Scene(preset.into()), Pose::default());
            }
            Command::Key(Key::Undo) if self.undo_edit() => return,
            Command::Key(Key::Redo) if self.redo_edit() => return,
            Command::Press { .. } => self.kept.is_touched = true,
            _ => {}
        }
        #[cfg(desktop)]
        self.record(|_| Step::Apply(command));
        let before = self.may_edit(command).then(|| self.world.settings());
        let gesture_count = self.world.gesture_count();
        self.world.apply(command);
        if self.world.gesture_count() > gesture_count && command != Command::Key(Key::Redo) {
            self.history.forget_undone();
        }
        before.into_iter().for_each(|before| self.note_edit(before));
        self.keep_placed_blobs();
        self.events.extend(self.world.take_remark().map(Event::Remark));
    }

    /// Starts a recording, or ends the one that is being made. Says whether it started one.
    #[cfg(desktop)]
    pub fn toggle_recording(&mut self) -> bool {
        let starts = self.recording.is_none();
        self.end_recording();
        self.recording = starts.then(|| Recording::new(&self.world));
        starts
    }

    /// Has any recording keep up with the world, and ends it at its longest.
    #[cfg(desktop)]
    fn advance_recording(&mut self) {
        let Some(recording) = &mut self.recording else { return };
        recording.advance_to(self.world.time());
        if recording.seconds() >= Recording::MAX_SECONDS {
            self.end_recording();
        }
    }

    /// Hands any recording to the host.
    #[cfg(desktop)]
    pub fn end_recording(&mut self) {
        self.events
            .extend(self.recording.take().map(|recording| Event::Recorded(recording.into())));
    }

    #[cfg(desktop)]
    fn record(&mut self, step: impl FnOnce(&World) -> Step) {
        if let Some(recording) = &mut self.recording {
            recording.push(self.world.time(), step(&self.world));
        }
    }

    /// Puts `world` in the place of the one that is playing, and returns that.
    fn replace(&mut self, world: World) -> World {
        #[cfg(desktop)]
        self.record(|_| Step::Replace(world.clone().into()));
        self.loading.forget_changes();
        self.history.forget_gestures();
        self.exchange.kept_gestures = world.gesture_count();
        let old = std::mem::replace(&mut self.world, world);
        self.stop_if_asked();
        old
    }

    fn enter(&mut self, arrival: Arrival) {
        self.leaving = Some(Leaving { world: self.replace(arrival.world), since: self.now });
        self.kept = arrival.kept;
        self.opened_at = self.now;
        self.has_said_slow = false;
        self.skip_to(self.now);
        self.config.follows = self.config.tour.is_none();
        self.begin(arrival.countdown_began, arrival.fault);
    }

    /// What is done for each scene that starts to play.
    fn begin(&mut self, countdown_began: Option<f64>, fault: Option<String>) {
        self.tell_the_time();
        countdown_began.into_iter().for_each(|began| self.world.resume_countdown(began));
        self.follow();
        self.events.push(Event::Opened);
        self.events.extend(fault.map(Event::Failed));
        self.events.extend(self.world.notices().map(|notice| Event::Notice(notice.to_owned())));
    }
}
