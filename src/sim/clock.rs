//! Time that runs at a changeable rate.

/// The fixed step of every simulation, in seconds.
pub const TICK: f64 = 1.0 / 60.0;

/// How many ticks of some clock have been run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ticks {
    pub count: u64,
}

impl Ticks {
    /// A tick due this soon counts as due now, whichever way its time was rounded.
    pub const SLACK: f64 = 1e-9;

    /// When the next is due, on its own clock.
    pub fn next(&self) -> f64 {
        (self.count + 1) as f64 * TICK
    }

    /// Counts every tick up to `time` as run.
    pub fn skip_to(&mut self, time: f64) {
        self.count = self.count.max(((time + Self::SLACK) / TICK) as u64);
    }
}

/// Seconds of motion as a function of the world's time. It is re-anchored only when its rate
/// changes, never summed frame by frame, so it reads the same at any frame rate.
#[derive(Clone, Copy, Debug, Default)]
pub struct MotionClock {
    anchor_time: f64,
    anchor_motion: f64,
    rate: f64,
}

impl MotionClock {
    /// Seconds of motion at `time`.
    pub fn at(&self, time: f64) -> f64 {
        self.anchor_motion + (time - self.anchor_time) * self.rate
    }

    /// When it will read `motion`: never, if it is stopped.
    pub fn time_of(&self, motion: f64) -> f64 {
        if self.is_running() {
            self.anchor_time + (motion - self.anchor_motion) / self.rate
        } else {
            f64::INFINITY
        }
    }

    /// Changes the rate from `time` on, with no jump.
    pub fn set_rate(&mut self, time: f64, rate: f64) {
        if rate != self.rate {
            *self = Self { anchor_time: time, anchor_motion: self.at(time), rate };
        }
    }

    /// Whether it advances.
    pub fn is_running(&self) -> bool {
        self.rate > 0.0
    }
}
