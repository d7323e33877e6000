//! What keeps a lamp from stalling.
//!
//! The hot spots are tuned for the usual fill, heat and resolution. Away from those, the pool may be
//! too shallow or too deep, or the wax too cool to rise or too hot to sink. So a cheat watches the one
//! thing that all stalls share, that no wax leaves the pool, and answers with a *boost* from 0 to 1.
//! It stays at exactly 0 in a lamp that flows by itself.

/// A bulb weaker than this is meant to let the wax lie.
const LEAST_HEAT: f32 = 0.5;
/// A lamp has stalled when hot spots have been at work for this long, and no wax has risen.
const PATIENCE_SECONDS: f32 = 70.0;
/// A lull, in which the pool waits for wax to come back, is normal, and so is given longer.
const LULL_PATIENCE_SECONDS: f32 = 140.0;
/// A lamp that has stalled will do so again, and so its spots are given only this long.
const SHORT_PATIENCE_SECONDS: f32 = 35.0;
/// A stall brings the boost from 0 to 1 in this time, and a weak bulb takes it back as fast.
const RISING_SECONDS: f32 = 25.0;
/// What each body that rises takes off it, so that it settles at the least that keeps the wax going.
const RELIEF: f32 = 0.07;

/// How hard a lamp is being pushed to flow.
#[derive(Clone, Copy, Debug, Default)]
pub struct Boost {
    /// From 0 to 1.
    pub level: f32,
    /// Seconds for which the bulb has been on and no wax has risen from the pool.
    pub quiet_seconds: f32,
    /// The share of its patience that those have used up.
    impatience: f32,
}

impl Boost {
    /// Lets `seconds` pass with the bulb at `heat`, in a lull or with a spot at work.
    pub fn wait(&mut self, seconds: f32, heat: f32, is_lull: bool) {
        if heat < LEAST_HEAT {
            self.quiet_seconds = 0.0;
            self.impatience = 0.0;
            self.level = (self.level - seconds / RISING_SECONDS).max(0.0);
            return;
        }
        self.quiet_seconds += seconds;
        let patience = if is_lull {
            LULL_PATIENCE_SECONDS
        } else if self.level > 0.0 {
            SHORT_PATIENCE_SECONDS
        } else {
            PATIENCE_SECONDS
        };
        self.impatience += seconds / patience;
        if self.impatience > 1.0 {
            self.level = (self.level + seconds / RISING_SECONDS).min(1.0);
        }
    }

    /// Notes that a body has risen from the pool.
    pub fn relieve(&mut self) {
        self.quiet_seconds = 0.0;
        self.impatience = 0.0;
        self.level = (self.level - RELIEF).max(0.0);
    }

    /// A factor that goes from 1 with no boost to `full` with all of it.
    pub fn factor(self, full: f32) -> f32 {
        1.0 + (full - 1.0) * self.level
    }

    /// The heat that the wax feels from a bulb at `heat`: the boost draws it towards the usual 1.
    pub fn felt_heat(self, heat: f32) -> f32 {
        heat + (1.0 - heat) * self.level
    }
}
