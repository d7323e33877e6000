//! What a clock reads, and how it came to.

use super::settings::{ClockSettings, Hours};
use crate::sim::{Context, wall_time::DAY};

/// The seconds that a numeral takes to melt: once a minute, and once a second in a countdown.
const MINUTE_MELT: f64 = 3.2;
const SECOND_MELT: f64 = 0.55;
/// A time this close to a whole second has reached it.
const SAME_TIME: f64 = 1e-6;

/// The seconds that the countdown of `settings` has left, if there is one, after running for `passed`. Once it has
/// ended they are negative.
pub fn seconds_left(settings: &ClockSettings, passed: f64, context: &Context<'_>) -> Option<f64> {
    let to_time = settings.until.map(|until| {
        let since = (context.wall.of_day(context.time + SAME_TIME) - f64::from(until.seconds))
            .rem_euclid(DAY)
            - SAME_TIME;
        if since <= passed + SAME_TIME { -since } else { DAY - since }
    });
    let running = to_time.or(settings.countdown.map(|length| length - passed));
    running.map(|left| settings.held.unwrap_or(left))
}

/// What a clock reads, such as `9:59`, and what it read before.
pub struct Reading {
    pub before: String,
    pub now: String,
    /// How far the one has melted into the other, from 0 to 1.
    pub progress: f32,
    /// The world's time at which to look at it again, if it will ever change.
    pub due: Option<f64>,
}

impl Reading {
    /// Of a clock that has run for `passed` seconds.
    pub fn new(settings: &ClockSettings, passed: f64, context: &Context<'_>) -> Self {
        let Context { wall, time, .. } = *context;
        // What changed before a jump, or before the clock was there, is right at once.
        let watched = (time - wall.jumped_at).min(passed);
        let progress = |age: f64, melt: f64| {
            if age + SAME_TIME < watched { (age / melt).min(1.0) as f32 } else { 1.0 }
        };
        if let Some(left) = seconds_left(settings, passed, context) {
            let left = left - SAME_TIME;
            let shown = left.ceil().max(0.0);
            let runs = settings.held.is_none();
            return Self {
                before: countdown_text(shown as u32 + 1),
                now: countdown_text(shown as u32),
                progress: if runs { progress(shown - left, SECOND_MELT) } else { 1.0 },
                due: (runs && shown > 0.0).then_some(time + left - (shown - 1.0) + SAME_TIME),
            };
        }
        let is_twelve_hour = match settings.hours {
            Hours::System => wall.is_twelve_hour,
            hours => hours == Hours::Twelve,
        };
        let seconds = wall.of_day(time + SAME_TIME);
        Self {
            before: time_text(seconds + DAY - 60.0, is_twelve_hour),
            now: time_text(seconds, is_twelve_hour),
            progress: progress(seconds % 60.0, MINUTE_MELT),
            // Each second, so that a host looks at the real time soon after the machine wakes.
            due: Some(time + 1.0 - seconds.fract() + SAME_TIME),
        }
    }
}

fn time_text(seconds_of_day: f64, is_twelve_hour: bool) -> String {
    let minutes = (seconds_of_day / 60.0) as u32;
    let hour = minutes / 60 % 24;
    let minute = minutes % 60;
    match is_twelve_hour {
        true => format!("{}:{minute:02}", (hour + 11) % 12 + 1),
        false => format!("{hour:02}:{minute:02}"),
    }
}

fn countdown_text(seconds: u32) -> String {
    match [seconds / 3600, seconds / 60 % 60, seconds % 60] {
        [0, minutes, seconds] => format!("{minutes}:{seconds:02}"),
        [hours, minutes, seconds] => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}
