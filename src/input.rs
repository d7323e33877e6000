//! Input, in one form for the window, the script and other programs.

use crate::settings::choices;
use glam::{DVec2, UVec2};

/// One piece of input. Positions are in the world's units: the origin is the centre of the
/// picture, y points up, and the shorter side spans -1 to 1; see [`world_from_pixel`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Command {
    /// A button or a finger goes down.
    Press {
        /// Which pointer: 0 is the mouse, any other number a finger.
        id: u64,
        /// Where.
        position: [f64; 2],
        /// Which button.
        button: Button,
        /// Whether Shift is held.
        shift: bool,
    },
    /// A pointer moves.
    Move {
        /// Which pointer.
        id: u64,
        /// Where to.
        position: [f64; 2],
    },
    /// A pointer lets go of whatever it holds.
    Release {
        /// Which pointer.
        id: u64,
    },
    /// A key is pressed.
    Key(Key),
    /// Keys or a gamepad hold the stick here: each axis from -1 to 1. A pointer on it goes first.
    Steer([f64; 2]),
    /// The picture changes to this width and height, in pixels. A size of zero is ignored.
    Resize([u32; 2]),
    /// The wheel or a pinch: a layer with a camera looks this many times closer.
    Zoom(f64),
    /// What is being heard from now on. Send it about 60 times a second, and zeros at the end.
    Sound {
        /// Loudness, from 0 to 1.
        level: f64,
        /// The loudness of the low notes alone, from 0 to 1.
        bass: f64,
        /// Whether a beat has just struck.
        beat: bool,
    },
    /// Sets the time that a clock shows, which then runs on with the world's. Send it at the start, and
    /// again when the two have come apart, as after sleep. Until then a clock starts at midnight.
    TimeOfDay {
        /// Since midnight.
        seconds: f64,
        /// Whether the user's clocks count to 12, and not to 24.
        is_twelve_hour: bool,
    },
    /// Tells the moment, in seconds since 1970, so that a countdown knows how long a sleep has been.
    /// Send it just before each [`Command::TimeOfDay`].
    UnixTime(f64),
}

choices! {
    /// A mouse button. A finger counts as the left one.
    #[non_exhaustive]
    enum Button {
        /// Makes and drags.
        Left = "left",
        /// Pops.
        Right = "right",
    }
}

choices! {
    /// A key that acts on the world.
    #[non_exhaustive]
    enum Key {
        /// Stops and restarts all movement.
        Space = "space",
        /// Clears the picture.
        C = "c",
        /// Undoes making, popping or clearing, as Ctrl+Z does.
        Undo = "ctrl+z",
        /// Does again what was undone, as Ctrl+Y does.
        Redo = "ctrl+y",
        /// Restarts the scene.
        R = "r",
        /// Steps to the next material.
        M = "m",
        /// Steps to the next palette.
        P = "p",
        /// Anchors or frees the jelly.
        J = "j",
        /// Steps to the next primitive for new goo.
        N = "n",
        /// Morphs to the previous shape.
        Left = "left",
        /// Morphs to the next shape.
        Right = "right",
        /// Pushes the stick up for half a second.
        W = "w",
        /// Pushes the stick left for half a second.
        A = "a",
        /// Pushes the stick down for half a second.
        S = "s",
        /// Pushes the stick right for half a second.
        D = "d",
        /// Turns the bulb up.
        Up = "up",
        /// Turns the bulb down.
        Down = "down",
        /// Slows all motion.
        BracketLeft = "[",
        /// Quickens all motion.
        BracketRight = "]",
        /// Opens the preset `goo`.
        Digit1 = "1",
        /// Opens the preset `lamp`.
        Digit2 = "2",
        /// Opens the preset `jelly`.
        Digit3 = "3",
        /// Opens the preset `morph`.
        Digit4 = "4",
        /// Opens the preset `pond`.
        Digit5 = "5",
        /// Opens the preset `roam`.
        Digit6 = "6",
        /// Opens the preset `playground`.
        Digit7 = "7",
        /// Opens the preset `classic`.
        Digit8 = "8",
        /// Opens the preset `lamp3d`.
        Digit9 = "9",
    }
}

/// Half the width and height, in the world's units, of a picture of `size` pixels.
pub fn half_extent(size: [u32; 2]) -> DVec2 {
    let size = UVec2::from(size).max(UVec2::ONE).as_dvec2();
    size / size.min_element()
}

/// The world's position of `pixel`, which counts from the top left corner of a picture of `size`.
///
/// ```
/// assert_eq!(goolamp::world_from_pixel([0.0, 25.0], [200, 100]), [-2.0, 0.5]);
/// ```
pub fn world_from_pixel(pixel: [f64; 2], size: [u32; 2]) -> [f64; 2] {
    let share = DVec2::from(pixel) / UVec2::from(size).max(UVec2::ONE).as_dvec2();
    ((share * 2.0 - 1.0) * DVec2::new(1.0, -1.0) * half_extent(size)).into()
}
