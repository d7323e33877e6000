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
        script::{Button, Key},
    },
};
use glam::DVec2;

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
        let script = command::from_script(&std::mem::take(&mut opened.script));
        let assets = Assets::load(&opened)?;
        if let Some(settings) = &opened.jelly
            && let Some(problem) =
                jelly::problem(settings, assets.jelly_picture.as_deref(), half_extent(size))
        {
            return Err(Error::Input(format!("jelly: {problem}")));
        }
        let stage = Stage::new(opened.clone(), assets.clone(), half_extent(size), 0.0);
        let mut world =
            Self { opened, opened_assets: assets, script, script_start: 0.0, played: 0, stage };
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
