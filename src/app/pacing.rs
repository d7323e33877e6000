//! When to draw, and how far the world moves on between frames.

use std::time::{Duration, Instant};

/// Spaces frames evenly, whether or not the display has vertical sync.
pub struct Pacer {
    due: Instant,
}

impl Pacer {
    /// The first frame is due at once.
    pub fn new(now: Instant) -> Self {
        Self { due: now }
    }

    /// When the next frame may start.
    pub fn due(&self) -> Instant {
        self.due
    }

    /// Notes that a frame starts `now`. Small delays are made up for, so the rate holds; long
    /// ones are not, so there is never a burst.
    pub fn start_frame(&mut self, now: Instant, interval: Duration) {
        let on_time = now < self.due + interval;
        self.due = if on_time { self.due.min(now) } else { now } + interval;
    }

    /// Puts the next frame off until `retry`.
    pub fn postpone(&mut self, retry: Instant) {
        self.due = retry;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME: Duration = Duration::from_millis(20);

    #[test]
    fn late_wake_ups_do_not_lower_the_rate() {
        let start = Instant::now();
        let mut pacer = Pacer::new(start);
        for _ in 0..100 {
            pacer.start_frame(pacer.due() + Duration::from_millis(3), FRAME);
        }
        assert_eq!(pacer.due() - start, 100 * FRAME);
    }

    #[test]
    fn a_long_gap_causes_no_burst() {
        let mut pacer = Pacer::new(Instant::now());
        let later = pacer.due() + Duration::from_secs(3600);
        pacer.start_frame(later, FRAME);
        assert_eq!(pacer.due(), later + FRAME);
    }
}
