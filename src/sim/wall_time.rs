//! The time of day and the instant, as the world has been told it.

/// The seconds in a day.
pub const DAY: f64 = 86_400.0;
const HOUR: f64 = 3600.0;
/// A correction of fewer seconds than this makes up for a slow frame. A larger one is a jump.
const JUMP: f64 = 2.0;

/// The time of day as a closed form of the world's time.
#[derive(Clone, Copy, Debug, Default)]
pub struct WallTime {
    /// The time of day at the world's time 0; `None` until it has been told.
    offset: Option<f64>,
    /// The instant at which [`Self::elapsed`] was 0, in seconds since 1970; `None` until it has been told.
    pub epoch: Option<f64>,
    /// How far the machine's clock has got ahead of the world's: by sleep, or by being set either way.
    missed: f64,
    /// The world's time of the last jump. Nothing that came before it is still melting.
    pub jumped_at: f64,
    /// The world's time from which it stands still, as it does in a loop.
    pub stopped_at: Option<f64>,
    pub is_twelve_hour: bool,
}

impl WallTime {
    /// The seconds since midnight at the world's `time`.
    pub fn of_day(&self, time: f64) -> f64 {
        (self.stopped_at.unwrap_or(time) + self.offset.unwrap_or(0.0)).rem_euclid(DAY)
    }

    /// The world's `time`, with all that it has missed.
    pub fn elapsed(&self, time: f64) -> f64 {
        time + self.missed
    }

    /// How far `seconds` since midnight are ahead of it at `time`, the shorter way round. `None` if it
    /// has never been told.
    pub fn lag(&self, time: f64, seconds: f64) -> Option<f64> {
        self.offset.map(|_| (seconds - self.of_day(time) + DAY / 2.0).rem_euclid(DAY) - DAY / 2.0)
    }

    /// How far the instant `seconds` is ahead of it at `time`. `None` if it has never been told one.
    pub fn instant_lag(&self, time: f64, seconds: f64) -> Option<f64> {
        self.epoch.map(|epoch| seconds - epoch - self.elapsed(time))
    }

    /// Makes it `seconds` since 1970 at `time`.
    pub fn set_instant(&mut self, time: f64, seconds: f64) {
        let lag = self.instant_lag(time, seconds).unwrap_or(0.0);
        if lag.abs() > JUMP {
            self.jumped_at = time;
        }
        self.missed += lag;
        self.epoch = self.epoch.or(Some(seconds - self.elapsed(time)));
    }

    /// Makes it `seconds` since midnight at `time`.
    pub fn set(&mut self, time: f64, seconds: f64, is_twelve_hour: bool) {
        let lag = self.lag(time, seconds);
        if lag.is_none_or(|lag| lag.abs() > JUMP) {
            self.jumped_at = time;
        }
        // A program that tells no instants leaves only this to go by. Just an hour is summer time.
        let has_passed = |lag: &f64| self.epoch.is_none() && (lag.abs() - HOUR).abs() > JUMP;
        self.missed += lag.filter(has_passed).unwrap_or(0.0);
        self.offset = Some(seconds - time);
        self.is_twelve_hour = is_twelve_hour;
    }
}

/// Measures the time since a start. It counts sleep, and never runs backwards: while the machine's clock
/// is set back it goes by the world's, and setting that forward again is not counted twice.
#[derive(Clone, Copy, Debug)]
pub struct Timer {
    /// As [`WallTime::elapsed`] counts.
    pub started: f64,
    /// The most that it has ever been ahead of the world's time.
    lead: f64,
}

impl Timer {
    /// One that starts at the world's `time`.
    pub fn start(wall: &WallTime, time: f64) -> Self {
        Self { started: wall.elapsed(time), lead: -time }
    }

    /// The seconds since its start, at the world's `time`.
    pub fn passed(&self, wall: &WallTime, time: f64) -> f64 {
        (wall.elapsed(time) - self.started).max(time + self.lead)
    }

    /// Notes how far it has got, before the machine's clock can be set back.
    pub fn sync(&mut self, wall: &WallTime) {
        self.lead = self.lead.max(wall.missed - self.started);
    }
}
