//! The stick layer. Its knob's wobble is a closed form of the world's time.

use crate::{frame::StickFrame, scene::stick::Stick};
use glam::DVec2;

/// The knob's spring: radians per second, decay per second, and when it counts as still.
const WOBBLE: f64 = 24.0;
const DECAY: f64 = 7.0;
const SETTLING_SECONDS: f64 = 1.2;

/// What the stick is asked for, and how its knob gets there.
#[derive(Clone, Debug)]
pub struct StickLayer {
    /// Of length at most 1.
    pub value: DVec2,
    /// Where the knob was, relative to `value`, when that last changed; and when that was.
    lag: DVec2,
    changed_at: f64,
    /// When a scripted tap of a key ends.
    pub tap_ends: Option<f64>,
}

impl Default for StickLayer {
    fn default() -> Self {
        Self { value: DVec2::ZERO, lag: DVec2::ZERO, changed_at: -SETTLING_SECONDS, tap_ends: None }
    }
}

/// Where the stick stands in a picture of `half_extent`.
pub fn centre(settings: &Stick, half_extent: DVec2) -> DVec2 {
    settings.position.unwrap_or(1.75 * settings.radius - half_extent)
}

impl StickLayer {
    fn knob(&self, time: f64) -> DVec2 {
        let age = time - self.changed_at;
        self.value
            + if age < SETTLING_SECONDS {
                self.lag * (-DECAY * age).exp() * (WOBBLE * age).cos()
            } else {
                DVec2::ZERO
            }
    }

    /// Sets the value; the knob springs after it.
    pub fn steer(&mut self, value: DVec2, time: f64) {
        let (knob, value) = (self.knob(time), value.clamp_length_max(1.0));
        *self = Self { value, lag: knob - value, changed_at: time, tap_ends: None };
    }

    /// Sets the value, with the knob right under the pointer.
    pub fn drag(&mut self, settings: &Stick, half_extent: DVec2, pointer: DVec2) {
        let value =
            ((pointer - centre(settings, half_extent)) / settings.radius).clamp_length_max(1.0);
        *self = Self { value, ..Self::default() };
    }

    /// Whether the knob is moving by itself, or is about to.
    pub fn is_wobbling(&self, time: f64) -> bool {
        time < self.changed_at + SETTLING_SECONDS || self.tap_ends.is_some()
    }

    /// What to draw.
    pub fn frame(&self, settings: &Stick, half_extent: DVec2, time: f64) -> StickFrame {
        StickFrame {
            centre: centre(settings, half_extent).as_vec2(),
            knob: (self.knob(time).clamp_length_max(1.0) * settings.radius).as_vec2(),
            color: settings.color.linear(),
            radius: settings.radius as f32,
        }
    }
}
