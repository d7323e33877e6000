//! A clip in the making. It keeps the world as it was and what has happened to it since, and no
//! frames: a run can be repeated, so they are made afterwards, one at a time.

use crate::{Command, Frame, Result, World, scene::Settings, task};

/// Something that happened to the world.
pub enum Step {
    Apply(Command),
    /// A change of settings that took no slow work.
    Retune(Box<Settings>),
    /// Anything else: the world as it was just afterwards.
    Replace(Box<World>),
}

/// A stretch of play.
pub struct Recording {
    start: World,
    /// Each step, with the clip's time and the world's just before it.
    steps: Vec<(f64, f64, Step)>,
    /// The world's time at the clip's time 0, which changes when the world does.
    origin: f64,
    seconds: f64,
}

impl Recording {
    /// The longest clip.
    pub const MAX_SECONDS: f64 = 12.0;

    /// Starts with `world` as it is now.
    pub fn new(world: &World) -> Self {
        Self { start: world.clone(), steps: Vec::new(), origin: world.time(), seconds: 0.0 }
    }

    /// Its length so far.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// Notes that the world has run on to `time`.
    pub fn advance_to(&mut self, time: f64) {
        self.seconds = (time - self.origin).min(Self::MAX_SECONDS);
    }

    /// Notes a step at the world's `time`.
    pub fn push(&mut self, time: f64, step: Step) {
        let at = time - self.origin;
        if let Step::Replace(world) = &step {
            self.origin = world.time() - at;
        }
        self.steps.push((at, time, step));
    }

    /// Plays it from the start.
    pub fn replay(&self) -> Replay<'_> {
        Replay { world: self.start.clone(), steps: &self.steps, origin: self.start.time() }
    }
}

/// A [`Recording`] being played.
pub struct Replay<'a> {
    world: World,
    steps: &'a [(f64, f64, Step)],
    origin: f64,
}

impl Replay<'_> {
    /// The frame at `seconds` into the clip. They must be asked for in order.
    pub fn frame(&mut self, seconds: f64) -> Result<Frame> {
        while let Some(((at, time, step), rest)) =
            self.steps.split_first().filter(|(next, _)| next.0 <= seconds)
        {
            self.steps = rest;
            self.world.advance_to(*time);
            match step {
                Step::Apply(command) => self.world.apply(*command),
                Step::Retune(settings) => {
                    let prepared = task::finish(self.world.prepare(settings))?;
                    self.world.retune(Settings::clone(settings), prepared)?;
                }
                Step::Replace(world) => {
                    (self.world, self.origin) = (World::clone(world), world.time() - at)
                }
            }
        }
        self.world.advance_to(self.origin + seconds);
        Ok(self.world.frame())
    }
}
