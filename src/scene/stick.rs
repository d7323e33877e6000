//! The `[stick]` table.

use super::{
    COORDINATE,
    table::{choices, settings},
};
use crate::color::Color;
use glam::DVec2;

choices! {
    /// What the stick controls.
    enum Steers {
        Gravity = "gravity",
        Character = "character",
    }
}

settings! {
    /// An elastic on-screen joystick.
    struct Stick {
        /// Its centre. Left out, it is in the lower left corner.
        position: Option<DVec2> = None, COORDINATE;
        /// The radius of its base, and the furthest that its knob goes.
        radius: f64 = 0.2, 0.02..=2.0;
        /// Whether it tilts gravity, or steers a character that lives in the goo layer.
        steers: Steers = Steers::Gravity;
        /// Its colour.
        color: Color = Color::hex(0xb9c4ff);
    }
}
