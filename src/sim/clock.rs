//! Time that runs at a changeable rate.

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
