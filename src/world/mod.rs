//! The world: a scene running in time, fed by its script and by commands. It reads no file, starts
//! no thread unasked and has no clock; `blocking.rs` has the calls that wait.

mod casting;
mod edits;
mod gestures;
#[cfg(feature = "app")]
mod hosting;
mod keys;
mod playback;
mod simulation;
mod stepping;
#[cfg(test)]
mod tests;

pub use edits::Prepared;

use crate::{
    Button, Command, Frame, Key, Result, Scene,
    drawing::Fonts,
    input::half_extent,
    scene::{Basics, Settings, presets::Preset, script::MAX_SECONDS},
    sim::{
        Assets, Context, Setup,
        layers::{Layers, state::State},
        wall_time::DAY,
    },
    task,
};
use glam::DVec2;
use playback::Playback;
use simulation::Simulation;

/// Times this close count as equal, so that an event at 0.3 is not missed at 3 x 0.1.
const SAME_TIME: f64 = 1e-9;

/// A running scene. The same scene, size and timed commands give the same run, however the time
/// between them is divided into frames.
///
/// ```
/// use goolamp::{Button, Command, Scene, World};
///
/// let mut world = World::new(&Scene::preset("classic")?, [1280, 720])?;
/// world.apply(Command::Press { id: 0, position: [0.0, 0.0], button: Button::Left, shift: false });
/// world.advance_to(1.0);
/// assert_eq!(world.state().goo.unwrap().blobs[0].radius, 0.51);
/// # Ok::<(), goolamp::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct World {
    /// The scene as it was opened, without its script: what R goes back to.
    opened: Settings,
    assets: Assets,
    playback: Playback,
    simulation: Simulation,
}

impl World {
    /// Starts `scene` in a picture of `size` pixels, in slices.
    pub(crate) async fn open(
        Scene(mut opened): Scene,
        size: [u32; 2],
        fonts: Fonts,
    ) -> Result<Self> {
        let playback = Playback::new(std::mem::take(&mut opened.input), 0.0);
        let seed = opened.common.seed.unwrap_or(0);
        let assets = Assets::new(fonts);
        let mut setup = Setup {
            seed,
            half_extent: half_extent(size),
            time: 0.0,
            motion: 0.0,
            wall: Default::default(),
            assets,
        };
        let simulation =
            Simulation::start(opened.common.clone(), opened.layers.clone(), &mut setup).await?;
        let mut world = Self { opened, assets: setup.assets, playback, simulation };
        world.advance_to(0.0);
        Ok(world)
    }

    /// Seconds since the start.
    pub fn time(&self) -> f64 {
        self.simulation.shared.time
    }

    /// Runs on to `time`, playing every script event at or before it. Time never goes back.
    pub fn advance_to(&mut self, time: f64) {
        let time = time.max(self.time()).min(MAX_SECONDS);
        while let Some(at) = self.playback.next_time().filter(|at| *at <= time + SAME_TIME) {
            self.simulation.advance_to(at.clamp(self.time(), time));
            self.playback.take_next().into_iter().for_each(|command| self.act(command));
        }
        self.simulation.advance_to(time);
    }

    /// Applies `command` now. To give it another time, advance to that time first.
    pub fn apply(&mut self, command: Command) {
        self.simulation.remark = None;
        // Only a key from outside touches the script: one that restarted itself would never end.
        match command {
            Command::Key(Key::R) => {
                return self.remark_on_failure(|world| task::finish(world.restart()));
            }
            Command::Key(key) if Preset::on_key(key).is_some() => {
                self.playback = Playback::default()
            }
            _ => {}
        }
        self.act(command);
    }

    fn act(&mut self, command: Command) {
        let place = |position| {
            let position = DVec2::from(position);
            position.is_finite().then(|| position.clamp_length_max(1e5))
        };
        let simulation = &mut self.simulation;
        match command {
            Command::Press { id, position, button, shift } => match (place(position), button) {
                (Some(position), Button::Left) => simulation.press(id, position, shift),
                (Some(position), Button::Right) => simulation.pop(position),
                (None, _) => {}
            },
            Command::Move { id, position } => {
                place(position)
                    .into_iter()
                    .for_each(|position| simulation.move_pointer(id, position));
            }
            Command::Release { id } => simulation.release(id),
            Command::Steer(value) => {
                place(value).into_iter().for_each(|value| simulation.steer(value))
            }
            Command::Zoom(factor) if factor > 0.0 => {
                simulation.zoom(factor);
            }
            Command::Sound { level, bass, beat } => simulation.hear(level, bass, beat),
            Command::TimeOfDay { seconds, is_twelve_hour } if seconds.is_finite() => {
                let shared = &mut simulation.shared;
                shared.wall.set(shared.time, seconds.rem_euclid(DAY), is_twelve_hour);
            }
            Command::UnixTime(seconds) if seconds.is_finite() => {
                simulation.shared.wall.set_instant(simulation.shared.time, seconds);
                simulation.sync();
            }
            Command::TimeOfDay { .. }
            | Command::UnixTime(_)
            | Command::Zoom(_)
            | Command::Resize([0, _] | [_, 0]) => {}
            Command::Resize(size) => simulation.resize(half_extent(size)),
            Command::Key(Key::R) => {
                self.remark_on_failure(|world| task::finish(world.start_again()))
            }
            Command::Key(key) => match Preset::on_key(key) {
                Some(preset) => self.remark_on_failure(|world| world.open_preset(preset)),
                None => simulation.key(key),
            },
        }
    }

    fn remark_on_failure(&mut self, attempt: impl FnOnce(&mut Self) -> Result<()>) {
        if let Err(error) = attempt(self) {
            self.simulation.remark = Some(error.to_string());
        }
    }

    fn open_preset(&mut self, preset: &Preset) -> Result<()> {
        let seed = self.opened.common.seed;
        self.opened = Scene::preset(preset.name)?.0;
        self.opened.common.seed = seed;
        task::finish(self.start_again())
    }

    async fn start_again(&mut self) -> Result<()> {
        let Settings { common, layers, .. } = self.opened.clone();
        let mut setup =
            Setup { motion: 0.0, ..self.simulation.setup(&common, self.assets.clone()) };
        let hearing = self.simulation.shared.hearing;
        self.simulation = Simulation::start(common, layers, &mut setup).await?;
        self.simulation.shared.hearing = hearing;
        self.assets = setup.assets;
        Ok(())
    }

    /// What R does, in slices: starts the scene and its script again.
    pub(crate) async fn restart(&mut self) -> Result<()> {
        self.start_again().await?;
        self.playback.rewind(self.time());
        self.advance_to(self.time());
        Ok(())
    }

    /// Its usual settings, as they are now.
    pub fn basics(&self) -> Basics {
        self.settings().basics()
    }

    /// Changes its usual settings at once, with no thread and no waiting. On an error, which is a
    /// value out of range, nothing changes.
    pub fn set_basics(&mut self, basics: &Basics) -> Result<()> {
        let settings = self.settings().with_basics(basics)?;
        let prepared = task::finish(self.prepare(&settings))?;
        self.retune(settings, prepared)
    }

    /// The settings in effect.
    pub(crate) fn settings(&self) -> Settings {
        Settings {
            common: self.simulation.shared.settings.clone(),
            layers: self.simulation.layers.settings(),
            input: self.playback.script().clone(),
        }
    }

    /// The slow half of changing to `new`, which leaves this world free to run on.
    pub(crate) fn prepare(&self, new: &Settings) -> impl Future<Output = Result<Prepared>> + use<> {
        self.simulation.prepare(new.common.clone(), &new.layers, self.assets.clone())
    }

    /// The quick half: every change of settings ends here. On an error nothing changes.
    pub(crate) fn retune(&mut self, mut new: Settings, prepared: Prepared) -> Result<()> {
        let mut files = Vec::new();
        for settings in [&mut new, &mut self.opened] {
            settings.visit_files(&mut |file| files.push(file.clone()));
        }
        self.assets = self.simulation.retune(new.common, new.layers, prepared)?;
        self.assets.keep_only(&files);
        if new.input != *self.playback.script() {
            self.playback = Playback::new(new.input, self.time());
            self.advance_to(self.time());
        }
        Ok(())
    }

    /// A scene that starts where this world is now: its settings, goo and jelly, and the rest of
    /// its script. Wax, ripples, drifted hues and a morph in progress start afresh.
    pub fn scene(&self) -> Scene {
        let mut settings = Settings {
            common: self.simulation.shared.settings.clone(),
            layers: self.layers().snapshot(&self.context()),
            input: self.playback.rest(self.time()),
        };
        // Only the goo can start stopped. It must not do so alone while the rest runs.
        if self.simulation.shared.frozen && self.simulation.has_more_than_goo() {
            settings.unpause();
        }
        Scene(settings)
    }

    /// What to draw now.
    pub fn frame(&self) -> Frame {
        self.simulation.frame()
    }

    /// The world now, as numbers.
    pub fn state(&self) -> State {
        State::of(self.layers(), &self.simulation.context(), self.simulation.shared.hearing.state)
    }

    /// What the user should know about the scene: what was left out of its files, what had to
    /// shrink, or that it is empty.
    pub fn notices(&self) -> impl Iterator<Item = &str> {
        let empty = "this scene has no layer, so only its background shows; add one, such as goo";
        let is_empty = self.layers().iter().next().is_none();
        let of_layers = self
            .layers()
            .iter()
            .flat_map(|(_, layer)| layer.notices().into_iter().chain(layer.cast_refusal()));
        of_layers.chain(is_empty.then_some(empty))
    }

    /// Whether the picture is changing. While it is not, there is no need to draw again.
    pub fn is_animating(&self) -> bool {
        self.simulation.is_animating()
    }

    /// The time at which the picture next changes without a command: now while it is animating,
    /// else when the script next acts or a clock moves on, else never.
    pub fn next_frame_time(&self) -> Option<f64> {
        if self.is_animating() {
            return Some(self.time());
        }
        let context = self.context();
        let of_layers = self.layers().iter().filter_map(|(_, layer)| layer.activity(&context).due);
        of_layers.chain(self.playback.next_time()).reduce(f64::min)
    }

    /// What its layers see of it, now.
    pub(crate) fn context(&self) -> Context<'_> {
        self.simulation.context()
    }

    #[cfg(test)]
    pub(crate) fn layers_mut(&mut self) -> &mut Layers {
        &mut self.simulation.layers
    }

    pub(crate) fn layers(&self) -> &Layers {
        &self.simulation.layers
    }
}
