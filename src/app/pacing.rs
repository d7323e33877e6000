//! When to draw, and at what resolution.

use super::scaling::AutoScale;
use std::time::Duration;
use web_time::Instant;

const UNFOCUSED_FPS: f64 = 30.0;
/// Windows reports 59.94 Hz as 59. So the timer runs a little fast, and vertical sync holds it back.
const HEADROOM: f64 = 1.03;
/// A window can move to another monitor, and on Wayland it is on none at first.
const REREAD_RATE: Duration = Duration::from_secs(1);
/// A smaller window would blur for little gain, since most of its cost is in passes of a fixed size.
const FEWEST_SCALED_PIXELS: u32 = 800 * 600;

/// Spaces frames evenly, whether or not the display has vertical sync.
pub struct Pacing {
    pub focused: bool,
    /// What frames have taken of late.
    pub frame_time: Duration,
    /// `None` follows the display.
    fps: Option<f64>,
    /// The display's frames a second, and when to ask again.
    refresh_rate: (f64, Instant),
    due: Instant,
    /// When this frame began, and whether the next is to follow it at once.
    started: Instant,
    is_unbroken: bool,
    auto_scale: AutoScale,
}

impl Pacing {
    /// The first frame is due at once.
    pub fn new(fps: Option<f64>, now: Instant) -> Self {
        Self {
            focused: true,
            frame_time: Duration::ZERO,
            fps,
            refresh_rate: (60.0, now),
            due: now,
            started: now,
            is_unbroken: false,
            auto_scale: AutoScale::default(),
        }
    }

    /// When the next frame may start.
    pub fn due(&self) -> Instant {
        self.due
    }

    /// The share of the window's resolution to draw at.
    pub fn scale(&self) -> f32 {
        self.auto_scale.scale()
    }

    /// Whether only the display limits the rate.
    pub fn follows_display(&self) -> bool {
        self.focused && self.fps.is_none()
    }

    /// Notes that a frame of `size` starts `now`, and returns the time between frames. Small delays
    /// are made up for, so the rate holds; long ones are not, so there is never a burst.
    pub fn start_frame(
        &mut self,
        now: Instant,
        size: [u32; 2],
        millihertz: impl FnOnce() -> Option<u32>,
    ) -> Duration {
        if now >= self.refresh_rate.1 {
            let hertz =
                millihertz().map(|rate| f64::from(rate) / 1000.0).filter(|hertz| *hertz >= 20.0);
            self.refresh_rate = (hertz.unwrap_or(60.0), now + REREAD_RATE);
        }
        let fps = self.fps.unwrap_or(self.refresh_rate.0 * HEADROOM);
        let interval =
            Duration::from_secs_f64(1.0 / if self.focused { fps } else { fps.min(UNFOCUSED_FPS) });
        if self.is_unbroken && size[0].saturating_mul(size[1]) >= FEWEST_SCALED_PIXELS {
            self.auto_scale.record(now - self.started, interval);
        }
        let on_time = now < self.due + interval;
        (self.started, self.due) = (now, if on_time { self.due.min(now) } else { now } + interval);
        interval
    }

    /// Notes that the frame is done, and whether the next is wanted as soon as it is due.
    pub fn end_frame(&mut self, now: Instant, goes_on: bool) {
        self.frame_time = self.frame_time.mul_f32(0.9) + (now - self.started).mul_f32(0.1);
        self.is_unbroken = goes_on;
    }

    /// Notes that the gap before the next frame is no sign of a slow one.
    pub fn interrupt(&mut self) {
        self.is_unbroken = false;
    }

    /// Puts the next frame off until `retry`.
    pub fn postpone(&mut self, retry: Instant) {
        self.due = retry;
    }

    /// Goes back to full resolution, for a new scene or size.
    pub fn start_over(&mut self) {
        self.auto_scale = AutoScale::default();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME: Duration = Duration::from_millis(20);

    #[test]
    fn late_wake_ups_do_not_lower_the_rate() {
        let start = Instant::now();
        let mut pacing = Pacing::new(Some(50.0), start);
        for _ in 0..100 {
            pacing.start_frame(pacing.due() + Duration::from_millis(3), [1; 2], || None);
        }
        assert_eq!(pacing.due() - start, 100 * FRAME);
    }

    #[test]
    fn a_long_gap_causes_no_burst() {
        let mut pacing = Pacing::new(Some(50.0), Instant::now());
        let later = pacing.due() + Duration::from_secs(3600);
        pacing.start_frame(later, [1; 2], || None);
        assert_eq!(pacing.due(), later + FRAME);
    }

    #[test]
    fn it_keeps_ahead_of_a_display_that_understates_its_rate_or_tells_it_late() {
        let start = Instant::now();
        let mut pacing = Pacing::new(None, start);
        let mut hertz = |seconds, told| {
            1.0 / pacing
                .start_frame(start + Duration::from_secs(seconds), [1; 2], || told)
                .as_secs_f64()
        };
        assert!((60.0..63.0).contains(&hertz(0, None)));
        assert!((144.0..150.0).contains(&hertz(2, Some(144_000))));
        assert!((59.94..62.0).contains(&hertz(4, Some(59_000))));
    }
}
