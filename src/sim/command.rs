//! Input, in one form for the window, the script and other programs.

use crate::scene::script::{Action, Button, Event, Key};

/// One piece of input. Positions are in the world's units: the origin is the centre of the
/// picture, y points up, and the shorter side spans -1 to 1.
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
}

/// The script as timed commands, in the order of their times.
pub fn from_script(script: &[Event]) -> Vec<(f64, Command)> {
    let mut commands = Vec::new();
    for event in script {
        let Event { at, id, button, shift, .. } = *event;
        let mut add = |command| commands.push((at, command));
        match (event.r#do, event.position.map(Into::into), event.key) {
            (Some(Action::Press), Some(position), _) => {
                add(Command::Press { id, position, button, shift });
            }
            (Some(Action::Move), Some(position), _) => add(Command::Move { id, position }),
            (Some(Action::Release), position, _) => {
                if let Some(position) = position {
                    add(Command::Move { id, position });
                }
                add(Command::Release { id });
            }
            (Some(Action::Key), _, Some(key)) => add(Command::Key(key)),
            // A checked scene has no incomplete events.
            _ => {}
        }
    }
    commands.sort_by(|a, b| a.0.total_cmp(&b.0));
    commands
}
