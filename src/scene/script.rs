//! The `[[script]]` list: input, as if it came from the window.

use crate::{
    Button, Command, Key,
    settings::{COORDINATE, Problem, choices, settings},
};
use glam::DVec2;

/// The latest time that can be asked for: 31 years, at which `f64` still counts microseconds.
pub const MAX_SECONDS: f64 = 1e9;
/// The most events that a script may have.
const MAX_EVENTS: usize = 100_000;

choices! {
    /// What a script event does.
    enum Action {
        Press = "press",
        Move = "move",
        Release = "release",
        Key = "key",
    }
}

settings! {
    /// The part of a scene that is its script.
    struct Script {
        /// Input, as if it came from the window.
        script: Vec<Event> = Vec::new(), 0.0..=MAX_EVENTS as f64;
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

fn is_complete(event: &Event) -> Result<(), Problem> {
    let missing = match event.r#do {
        None => r#"`do`, as in do = "press""#,
        Some(Action::Press | Action::Move) if event.position.is_none() => {
            "a `position`, as in position = [0.0, 0.0]"
        }
        Some(Action::Key) if event.key.is_none() => r#"a `key`, as in key = "space""#,
        _ => return Ok(()),
    };
    Err(Problem::new("", format!("this event needs {missing}")))
}

/// The script as timed commands, in the order of their times.
pub fn timed_commands(script: &[Event]) -> Vec<(f64, Command)> {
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
