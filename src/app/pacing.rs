//! When to draw, and at what resolution.

use super::scaling::{AutoScale, FrameTiming};
use std::time::Duration;
use web_time::Instant;

/// For a display that gives no rate, or one under `SLOWEST_HERTZ`, which cannot be true.
const USUAL_HERTZ: f64 = 60.0;
const SLOWEST_HERTZ: f64 = 20.0;
/// The share of `frame_time` that is the newest frame's.
const FRAME_TIME_SMOOTHING: f32 = 0.1;
const UNFOCUSED_FPS: f64 = 30.0;
const SAVING_FPS: f64 = 10.0;
/// However slow the motion, the light still changes.
const LEAST_NEEDED_FPS: f64 = 8.0;
/// Windows reports 59.94 Hz as 59. So the timer runs a little fast, and vertical sync holds it back.
const HEADROOM: f64 = 1.03;
/// A window can move to another monitor, and on Wayland it is on none at first.
const REREAD_RATE: Duration = Duration::from_secs(1);
/// A smaller window would blur for little gain, since most of its cost is in passes of a fixed size.
const FEWEST_SCALED_PIXELS: u32 = 800 * 600;

/// Spaces frames evenly, whether or not the display has vertical sync.
pub struct Pacing {
    pub is_focused: bool,
    /// Whether it draws few frames, to save a battery.
    pub saves_power: bool,
    /// What frames have taken of late.
    pub frame_time: Duration,
    /// `None` follows the display.
    fps: Option<f64>,
    /// The display's frames a second, and when to ask again.
    refresh_hertz: f64,
    reread_rate_at: Instant,
    due: Instant,
    /// When this frame began, and whether the next is to follow it at once.
    started: Instant,
    is_unbroken: bool,
    /// Whether the next has been put off, and so will not be late.
    is_stretched: bool,
    /// How long the last frame kept this thread busy.
    last_busy: Duration,
    auto_scale: AutoScale,
}

impl Pacing {
    /// The first frame is due at once.
    pub fn new(fps: Option<f64>, now: Instant) -> Self {
        Self {
            is_focused: true,
            saves_power: false,
            frame_time: Duration::ZERO,
            fps,
            refresh_hertz: USUAL_HERTZ,
            reread_rate_at: now,
            last_busy: Duration::ZERO,
            due: now,
            started: now,
            is_unbroken: false,
            is_stretched: false,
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
        self.is_focused && !self.saves_power && self.fps.is_none()
    }

    /// Notes that a frame of `size` starts `now`, and returns the time between frames. Small delays
    /// are made up for, so the rate holds; long ones are not, so there is never a burst.
    pub fn start_frame(
        &mut self,
        now: Instant,
        size: [u32; 2],
        millihertz: impl FnOnce() -> Option<u32>,
    ) -> Duration {
        if now >= self.reread_rate_at {
            let hertz = millihertz().map(|rate| f64::from(rate) / 1000.0);
            self.refresh_hertz =
                hertz.filter(|hertz| *hertz >= SLOWEST_HERTZ).unwrap_or(USUAL_HERTZ);
            self.reread_rate_at = now + REREAD_RATE;
        }
        let fps = self.fps.unwrap_or(self.refresh_hertz * HEADROOM);
        let fps = if self.is_focused { fps } else { fps.min(UNFOCUSED_FPS) };
        let fps = if self.saves_power { fps.min(SAVING_FPS) } else { fps };
        let interval = Duration::from_secs_f64(1.0 / fps);
        let was_stretched = std::mem::take(&mut self.is_stretched);
        if self.is_unbroken
            && !was_stretched
            && size[0].saturating_mul(size[1]) >= FEWEST_SCALED_PIXELS
        {
            let timing = FrameTiming { interval: now - self.started, busy: self.last_busy };
            self.auto_scale.record(timing, interval);
        }
        let is_on_time = now < self.due + interval;
        let planned_start = if is_on_time { self.due.min(now) } else { now };
        self.started = now;
        self.due = planned_start + interval;
        interval
    }

    /// Puts the next frame off, if `needed_fps` are enough. The gap is a whole number of the display's
    /// refreshes, so that motion stays even.
    pub fn stretch_to(&mut self, needed_fps: f64) {
        let refreshes = (self.refresh_hertz / needed_fps.max(LEAST_NEEDED_FPS)).floor();
        let due = self.started + Duration::from_secs_f64(refreshes / self.refresh_hertz);
        // A gap that is longer only by the timer's own lateness is not worth the drift.
        self.is_stretched = due > self.due + Duration::from_secs_f64(0.5 / self.refresh_hertz);
        if self.is_stretched {
            self.due = due;
        }
    }

    /// Notes that the frame is done, and whether the next is wanted as soon as it is due.
    pub fn end_frame(&mut self, now: Instant, goes_on: bool) {
        self.last_busy = now - self.started;
        self.frame_time = self.frame_time.mul_f32(1.0 - FRAME_TIME_SMOOTHING)
            + self.last_busy.mul_f32(FRAME_TIME_SMOOTHING);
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
    pub fn reset_scale(&mut self) {
        self.auto_scale = AutoScale::default();
    }

    /// Notes that frames may have become cheaper, so that a higher scale is worth a try.
    pub fn reconsider_scale(&mut self) {
        self.auto_scale.reconsider();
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
    fn slow_motion_skips_whole_refreshes_but_never_most_of_them() {
        let start = Instant::now();
        for (needed_fps, refreshes) in [(f64::INFINITY, 2.0), (25.0, 2.0), (19.0, 3.0), (0.0, 7.0)]
        {
            let mut pacing = Pacing::new(Some(30.0), start);
            pacing.start_frame(pacing.due(), [1; 2], || None);
            pacing.stretch_to(needed_fps);
            assert_eq!(((pacing.due() - start).as_secs_f64() * 60.0).round(), refreshes);
        }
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
