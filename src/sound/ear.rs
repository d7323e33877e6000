//! Measuring captured sound as it comes.

use super::{SILENCE, analysis::Analysis};
use crate::Command;
use std::sync::Weak;

/// What a capture hands its samples to.
pub struct Ear<'a> {
    alive: &'a Weak<()>,
    pub report: &'a mut dyn FnMut(Result<Command, String>),
    /// For the sample rate beside it.
    analysis: Option<(u32, Analysis)>,
    last: Command,
}

impl<'a> Ear<'a> {
    /// One that is wanted while `alive` is.
    pub fn new(alive: &'a Weak<()>, report: &'a mut dyn FnMut(Result<Command, String>)) -> Self {
        Self { alive, report, analysis: None, last: SILENCE }
    }

    /// Whether to go on capturing.
    pub fn is_wanted(&self) -> bool {
        self.alive.strong_count() > 0
    }

    /// Takes interleaved `samples`. None at all means that nothing is playing.
    pub fn hear(&mut self, samples: &[f32], channels: usize, rate: u32) {
        let known = self.analysis.take().filter(|(known, _)| *known == rate);
        let (_, mut analysis) = known.unwrap_or_else(|| (rate, Analysis::new(rate)));
        let heard = samples.chunks_exact(channels).filter_map(|frame| analysis.push(frame));
        heard.chain(samples.is_empty().then_some(SILENCE)).for_each(|command| self.tell(command));
        self.analysis = Some((rate, analysis));
    }

    /// Silence is told once, so that a still toy can sleep.
    pub fn tell(&mut self, command: Command) {
        if std::mem::replace(&mut self.last, command) != SILENCE || command != SILENCE {
            (self.report)(Ok(command));
        }
    }
}
