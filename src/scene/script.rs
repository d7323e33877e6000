//! The `[[script]]` list: input, as if it came from the window.

use super::{
    COORDINATE, MAX_SECONDS,
    node::Node,
    table::{choices, settings},
};
use crate::Result;
use glam::DVec2;

/// The most events that a script may have.
pub const MAX_EVENTS: usize = 100_000;

choices! {
    /// What a script event does.
    enum Action {
        Press = "press",
        Move = "move",
        Release = "release",
        Key = "key",
    }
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
    }
}

settings! {
    /// One event.
    struct Event checked by is_complete {
        /// When it happens, in seconds. Events at the same time keep their order.
        at: f64 = 0.0, 0.0..=MAX_SECONDS;
        /// What happens. Required.
        r#do: Option<Action> = None;
        /// Where the pointer is. Required for `press` and `move`.
        position: Option<DVec2> = None, COORDINATE;
        /// Which key is pressed. Required for `key`.
        key: Option<Key> = None;
        /// Which button is pressed.
        button: Button = Button::Left;
        /// Whether Shift is held during a press.
        shift: bool = false;
        /// Which pointer: 0 is the mouse, any other number a finger.
        id: u64 = 0;
    }
}

fn is_complete(event: &Event, node: &Node) -> Result<()> {
    let missing = match event.r#do {
        None => r#"`do`, as in do = "press""#,
        Some(Action::Press | Action::Move) if event.position.is_none() => {
            "a `position`, as in position = [0.0, 0.0]"
        }
        Some(Action::Key) if event.key.is_none() => r#"a `key`, as in key = "space""#,
        _ => return Ok(()),
    };
    Err(node.error(format!("this event needs {missing}")))
}
