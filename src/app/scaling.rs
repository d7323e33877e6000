//! The render scale that holds the frame rate on a weak GPU.

use std::time::Duration;

const SCALES: [f32; 4] = [1.0, 0.8, 0.64, 0.5];
/// A verdict needs this many frames, so that a few stalls count for nothing.
const FRAMES: usize = 45;

/// Steps the scale down while frames are late and that helps. It steps up only when told to start
/// over, so it cannot hunt.
#[derive(Debug, Default)]
pub struct AutoScale {
    step: usize,
    intervals: Vec<Duration>,
    /// The usual interval before the last step down.
    before: Option<Duration>,
    /// Fewer pixels did not help: something else is slow.
    given_up: bool,
}

impl AutoScale {
    /// The share of the window's resolution to draw at.
    pub fn scale(&self) -> f32 {
        SCALES[self.step]
    }

    /// Notes the time between two frames that were meant to be `wanted` apart.
    pub fn record(&mut self, interval: Duration, wanted: Duration) {
        self.intervals.push(interval);
        if self.intervals.len() < FRAMES {
            return;
        }
        let usual = *self.intervals.select_nth_unstable(FRAMES / 2).1;
        self.intervals.clear();
        if self.before.take().is_some_and(|before| usual > before.mul_f32(0.93)) {
            (self.step, self.given_up) = (self.step - 1, true);
        } else if usual > wanted.mul_f32(1.25) && !self.given_up && self.step + 1 < SCALES.len() {
            (self.step, self.before) = (self.step + 1, Some(usual));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The scales passed through when a frame costs `fixed + by_pixels * scale²` milliseconds.
    fn history(fixed: f32, by_pixels: f32) -> Vec<f32> {
        let (mut auto, wanted) = (AutoScale::default(), Duration::from_millis(16));
        let frame = |_| {
            auto.record(
                Duration::from_secs_f32((fixed + by_pixels * auto.scale().powi(2)) / 1e3)
                    .max(wanted),
                wanted,
            );
            auto.scale()
        };
        let mut scales: Vec<f32> = (0..5000).map(frame).collect();
        scales.dedup();
        scales
    }

    #[test]
    fn it_settles_without_hunting() {
        assert_eq!(history(1.0, 10.0), [1.0]);
        assert_eq!(history(1.0, 36.0), [1.0, 0.8, 0.64]);
        assert_eq!(history(40.0, 1.0), [1.0, 0.8, 1.0]);
    }
}
