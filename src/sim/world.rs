//! The world: a scene running in time, fed by its script and by commands.

use super::{
    assets::Assets,
    command::{self, Command},
    half_extent, jelly,
    stage::Stage,
    state::State,
};
use crate::{
    Error, Frame, Result, Scene,
    scene::{
        MAX_SECONDS, Settings,
        presets::PRESETS,
        script::{Button, Event, Key},
        shape::{self, MAX_SHAPES, Source},
    },
    shape::Shape,
};
use glam::DVec2;
use std::sync::Arc;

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
    opened_assets: Assets,
    /// The script as it was written, and as commands in the order of their times.
    events: Vec<Event>,
    script: Vec<(f64, Command)>,
    /// The world's time at the script's time 0.
    script_start: f64,
    played: usize,
    stage: Stage,
}

impl World {
    /// Starts `scene` in a picture of `size` pixels, loading the files that it names.
    pub fn new(scene: &Scene, size: [u32; 2]) -> Result<Self> {
        let mut opened = scene.0.clone();
        let events = std::mem::take(&mut opened.script);
        let script = command::from_script(&events);
        let assets = Assets::load(&opened)?;
        if let Some(settings) = &opened.jelly
            && let Some(problem) =
                jelly::problem(settings, assets.jelly_picture.as_deref(), half_extent(size))
        {
            return Err(Error::Input(format!("jelly: {problem}")));
        }
        let stage = Stage::new(opened.clone(), assets.clone(), half_extent(size), 0.0);
        let mut world = Self {
            opened,
            opened_assets: assets,
            events,
            script,
            script_start: 0.0,
            played: 0,
            stage,
        };
        world.advance_to(0.0);
        Ok(world)
    }

    /// Seconds since the start.
    pub fn time(&self) -> f64 {
        self.stage.time
    }

    /// Runs on to `time`, playing every script event at or before it. Time never goes back.
    pub fn advance_to(&mut self, time: f64) {
        let time = time.max(self.time()).min(MAX_SECONDS);
        while let Some(at) = self.next_script_time().filter(|at| *at <= time + SAME_TIME) {
            self.stage.advance_to(at.clamp(self.time(), time));
            self.played += 1;
            self.act(self.script[self.played - 1].1);
        }
        self.stage.advance_to(time);
    }

    /// Applies `command` now. To give it another time, advance to that time first.
    pub fn apply(&mut self, command: Command) {
        self.act(command);
        // Only a key from outside touches the script: one that restarted itself would never end.
        if let Command::Key(key) = command {
            if key == Key::R {
                (self.script_start, self.played) = (self.time(), 0);
                self.advance_to(self.time());
            } else if PRESETS.iter().any(|preset| preset.key == key) {
                self.script.clear();
            }
        }
    }

    fn act(&mut self, command: Command) {
        let place = |position| {
            let position = DVec2::from(position);
            position.is_finite().then(|| position.clamp_length_max(1e5))
        };
        match command {
            Command::Press { id, position, button, shift } => match (place(position), button) {
                (Some(position), Button::Left) => self.stage.press(id, position, shift),
                (Some(position), Button::Right) => self.stage.pop(position),
                (None, _) => {}
            },
            Command::Move { id, position } => {
                if let Some(position) = place(position) {
                    self.stage.move_pointer(id, position);
                }
            }
            Command::Release { id } => self.stage.release(id),
            Command::Steer(value) => {
                if let Some(value) = place(value) {
                    self.stage.steer(value);
                }
            }
            Command::Resize([0, _] | [_, 0]) => {}
            Command::Resize(size) => self.stage.resize(half_extent(size)),
            Command::Key(Key::R) => self.restart(),
            Command::Key(key) => match PRESETS.iter().find(|preset| preset.key == key) {
                Some(preset) => self.open_preset(preset.text),
                None => self.stage.key(key),
            },
        }
    }

    fn restart(&mut self) {
        let (settings, assets) = (self.opened.clone(), self.opened_assets.clone());
        self.stage = Stage::new(settings, assets, self.stage.half_extent, self.time());
    }

    fn open_preset(&mut self, text: &str) {
        // Presets name no files and a test opens each, so this does not fail.
        if let Ok(Scene(settings)) = Scene::parse(text)
            && let Ok(assets) = Assets::load(&settings)
        {
            self.opened = Settings { seed: self.opened.seed, ..settings };
            self.opened_assets = assets;
            self.restart();
        }
    }

    /// Changes settings while it runs, with `KEY=VALUE` assignments as `--set` takes them. A layer
    /// starts again only if they change what it starts from. On an error nothing changes.
    pub fn set(&mut self, assignments: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
        self.stage.retune(self.settings_after(assignments)?, None)
    }

    fn settings_after(
        &self,
        assignments: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Settings> {
        let mut scene = Scene(self.stage.settings.clone());
        scene.set(assignments)?;
        Ok(Settings { script: Vec::new(), ..scene.0 })
    }

    /// Whether [`Self::set`] would take many frames.
    pub(crate) fn is_slow_to_set(&self, assignments: &[String]) -> bool {
        self.settings_after(assignments).is_ok_and(|new| self.stage.is_slow_to_retune(new))
    }

    /// [`Self::set`], made quick by a copy of this world that has already taken `assignments`.
    pub(crate) fn set_as_rehearsed(&mut self, assignments: &[String], copy: Self) -> Result<()> {
        self.stage.retune(self.settings_after(assignments)?, Some(copy.stage))
    }

    /// Whether R would take many frames.
    pub(crate) fn is_slow_to_restart(&self) -> bool {
        self.opened.wax.is_some()
    }

    /// A scene that starts where this world is now: its settings, goo and jelly, and the rest of
    /// its script. Wax, ripples, drifted hues and a morph in progress start afresh.
    pub fn scene(&self) -> Scene {
        let elapsed = self.time() - self.script_start;
        let is_to_come = |event: &&Event| {
            self.next_script_time().is_some_and(|next| self.script_start + event.at >= next)
        };
        let shifted =
            |event: &Event| Event { at: super::tidy(event.at - elapsed).max(0.0), ..event.clone() };
        Scene(Settings {
            script: self.events.iter().filter(is_to_come).map(shifted).collect(),
            ..self.stage.snapshot()
        })
    }

    /// The settings in effect.
    pub(crate) fn settings(&self) -> &Settings {
        &self.stage.settings
    }

    /// Seconds of the goo's motion per second.
    pub(crate) fn goo_speed(&self) -> f64 {
        if self.stage.goo_is_moving() { self.stage.settings.speed } else { 0.0 }
    }

    /// Why the last gesture was refused, once.
    pub(crate) fn take_refusal(&mut self) -> Option<String> {
        self.stage.notice.take()
    }

    /// Lets the shape form out of a round blob.
    pub(crate) fn morph_in(&mut self) -> Result<()> {
        let (blob, motion) = (Shape::load(&Source::BuiltIn("circle"))?, self.stage.motion());
        self.stage.shape.iter_mut().for_each(|layer| layer.enter_from(blob.clone(), motion));
        Ok(())
    }

    /// Adds an imported shape to the cycle, switching the layer on if need be, and morphs to it.
    pub(crate) fn add_shape(&mut self, source: Source, shape: Arc<Shape>) -> Result<()> {
        let stage = &mut self.stage;
        let (motion, running) = (stage.motion(), stage.clock.is_running());
        let settings = stage
            .settings
            .shape
            .get_or_insert_with(|| shape::Shape { files: Vec::new(), ..Default::default() });
        if settings.files.len() == MAX_SHAPES {
            return Err(Error::Input(format!(
                "the cycle holds at most {MAX_SHAPES} shapes; press R to start again"
            )));
        }
        settings.files.push(source);
        settings.progress = None;
        stage.assets.shapes.push(shape.clone());
        if let Some(layer) = &mut stage.shape {
            layer.add(settings, shape, motion, running);
            return Ok(());
        }
        stage.switch_layers();
        if running { self.morph_in() } else { Ok(()) }
    }

    /// When the script next does something.
    pub(crate) fn next_script_time(&self) -> Option<f64> {
        self.script.get(self.played).map(|(at, _)| self.script_start + at)
    }

    /// Whether time passes only tick by tick, so that a long jump takes long to compute.
    pub(crate) fn needs_ticks(&self) -> bool {
        self.stage.needs_ticks()
    }

    /// The wax's cells and its substeps so far, for the benchmark.
    #[doc(hidden)]
    pub fn wax_work(&self) -> Option<(usize, u64)> {
        self.stage.wax.as_ref().map(|wax| (wax.cell_count(), wax.substeps))
    }

    /// What was left out of the scene's files.
    pub fn notices(&self) -> impl Iterator<Item = &str> {
        self.stage.assets.shapes.iter().flat_map(|shape| &shape.notices).map(String::as_str)
    }

    /// Whether any pointer is down.
    pub(crate) fn is_held(&self) -> bool {
        !self.stage.pointers.is_empty()
    }

    /// Whether the picture is changing. While it is not, there is no need to draw again.
    pub fn is_animating(&self) -> bool {
        self.stage.is_animating()
    }

    /// What to draw now.
    pub fn frame(&self) -> Frame {
        self.stage.frame()
    }

    /// The world now, as numbers.
    pub fn state(&self) -> State {
        self.stage.state()
    }
}
