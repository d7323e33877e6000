//! The `[clock]` table, and what the panel offers of it.

use super::time_of_day::TimeOfDay;
use crate::{
    color::Color,
    drawing::text::Words,
    settings::{COORDINATE, Problem, Setting, choices, settings},
    sim::wall_time::DAY,
};
#[cfg(feature = "app")]
use crate::{
    look::Look,
    sim::{
        controls::{BasicControl, Controls, enlarge},
        lettering::CREAM,
    },
};
use glam::DVec2;

choices! {
    /// How the hours are counted.
    enum Hours {
        System = "system",
        Twelve = "12-hour",
        TwentyFour = "24-hour",
    }
}

settings! {
    /// The time of day, or a countdown, in numerals that melt.
    struct ClockSettings checked by check {
        /// Counts down from so many seconds, in place of telling the time. It starts with the scene, and stops at 0.
        countdown: Option<f64> = None, 0.0..=DAY;
        /// Counts down to the next such time of day, such as `"20:00"`, in place of `countdown`.
        until: Option<TimeOfDay> = None;
        /// Holds a countdown with so many seconds left. Taken out again, the countdown goes on from there.
        held: Option<f64> = None, 0.0..=DAY;
        /// Words that a countdown ends with, in place of 0:00.
        ending: Option<String> = None;
        /// Whether it counts the hours to 12 or to 24.
        hours: Hours = Hours::System;
        /// Left out, one that stands out from the background.
        color: Option<Color> = None;
        /// Whether each numeral takes a colour of the palette, unless there is a `color`.
        colorful: bool = false;
        /// Its centre. Left out, a place that suits the scene. Dragging it sets this.
        position: Option<DVec2> = None, COORDINATE;
        /// As a multiple of the size that suits that place.
        size: f64 = 1.0, 0.2..=3.0;
        /// Whether it moves slowly about, so that it burns nothing into a screen.
        wanders: bool = true;
        /// Whether it is made of a 3D lamp's wax, inside its glass.
        cast: bool = false;
    }
}

fn check(settings: &ClockSettings) -> Result<(), Problem> {
    let blame = |problem: Problem| Problem::new("ending", problem.message);
    settings.ending_words().map_or(Ok(()), |words| words.check().map_err(blame))
}

impl ClockSettings {
    /// Whether it counts down, and does not tell the time.
    pub fn counts_down(&self) -> bool {
        self.countdown.is_some() || self.until.is_some()
    }

    pub(super) fn ending_words(&self) -> Option<Words> {
        self.ending.clone().map(|text| Words { text, font: None })
    }
}

#[cfg(feature = "app")]
impl Controls for ClockSettings {
    fn title(&self) -> &'static str {
        "Clock"
    }

    fn hint(&self) -> &'static str {
        if self.cast { "poke a numeral" } else { "drag the clock" }
    }

    fn basic_controls(&mut self, _: &Look) -> Vec<BasicControl<'_>> {
        let tells_time = !self.counts_down();
        let fields = self.typed_fields();
        let mut rows = Vec::from_iter(tells_time.then(|| BasicControl::new("Hours", fields.hours)));
        rows.extend([
            BasicControl { usual_color: CREAM, ..BasicControl::new("Colour", fields.color) },
            BasicControl::new("Size", fields.size),
            BasicControl::new("Wander", fields.wanders),
        ]);
        rows
    }

    fn enlarge(&mut self, factor: f64) {
        enlarge(self.typed_fields().size, factor);
    }

    fn casting(&mut self) -> Option<&mut bool> {
        // The panel does not offer what would be refused.
        (!self.counts_down() || self.cast).then_some(&mut self.cast)
    }

    fn placing(&mut self) -> Option<(&mut Option<Color>, &mut Option<glam::DVec2>)> {
        Some((&mut self.color, &mut self.position))
    }

    fn follow_palette(&mut self) {
        self.color.take_if(|_| self.colorful);
    }
}
