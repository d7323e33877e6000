//! From winit's events to the world's commands and the window's own actions.

use crate::{Button, Command, Key, scene::Choice, sim::half_extent};
use glam::DVec2;
use winit::{
    dpi::PhysicalPosition,
    event::{ElementState, KeyEvent, MouseButton, Touch, TouchPhase, WindowEvent},
    keyboard::{self, KeyCode, ModifiersState, NamedKey, PhysicalKey},
};

const MOUSE: u64 = 0;

/// What an event asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Intent {
    World(Command),
    ToggleFullscreen,
    /// Leave fullscreen, or else quit.
    Escape,
    Quit,
}

/// The state that winit leaves to us: where the cursor is, and what is down.
#[derive(Default)]
pub struct Input {
    cursor: PhysicalPosition<f64>,
    modifiers: ModifiersState,
    down: Vec<u64>,
}

impl Input {
    /// What `event` asks for, in a window of `size` physical pixels.
    pub fn read(&mut self, event: &WindowEvent, size: [u32; 2]) -> Vec<Intent> {
        let mut commands = Vec::new();
        match *event {
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } => {
                return self.key(event).into_iter().collect();
            }
            WindowEvent::CloseRequested => return vec![Intent::Quit],
            WindowEvent::Resized(size) => commands.push(Command::Resize(size.into())),
            WindowEvent::CursorMoved { position, .. } => {
                self.cursor = position;
                commands.push(Command::Move { id: MOUSE, position: to_world(position, size) });
            }
            WindowEvent::MouseInput { state: ElementState::Pressed, button, .. } => {
                let position = to_world(self.cursor, size);
                commands.extend(match button {
                    MouseButton::Left => Some(self.press(MOUSE, position, Button::Left)),
                    MouseButton::Right => Some(self.press(MOUSE, position, Button::Right)),
                    _ => None,
                });
            }
            WindowEvent::MouseInput { state: ElementState::Released, .. } => {
                commands.push(self.release(MOUSE));
            }
            WindowEvent::Touch(Touch { phase, location, id, .. }) => {
                let (id, position) = (id.saturating_add(1), to_world(location, size));
                commands.push(match phase {
                    TouchPhase::Started => self.press(id, position, Button::Left),
                    TouchPhase::Moved => Command::Move { id, position },
                    TouchPhase::Ended | TouchPhase::Cancelled => self.release(id),
                });
            }
            // The release may go to another window.
            WindowEvent::Focused(false) => {
                commands.extend(self.down.drain(..).map(|id| Command::Release { id }));
            }
            _ => {}
        }
        commands.into_iter().map(Intent::World).collect()
    }

    fn press(&mut self, id: u64, position: [f64; 2], button: Button) -> Command {
        self.down.push(id);
        Command::Press { id, position, button, shift: self.modifiers.shift_key() }
    }

    fn release(&mut self, id: u64) -> Command {
        self.down.retain(|held| *held != id);
        Command::Release { id }
    }

    fn key(&self, event: &KeyEvent) -> Option<Intent> {
        if event.repeat || !event.state.is_pressed() {
            return None;
        }
        // AltGr, which some layouts need for brackets, arrives as Ctrl with Alt.
        let control = self.modifiers.control_key() && !self.modifiers.alt_key();
        let shortcut = control || self.modifiers.super_key();
        Some(match (shortcut, key_name(event)?.as_str()) {
            (true, "q") => Intent::Quit,
            (true, _) => return None,
            (_, "f" | "f11") => Intent::ToggleFullscreen,
            (_, "escape") => Intent::Escape,
            (_, name) => Intent::World(Command::Key(Key::named(name)?)),
        })
    }
}

/// The key as a script would name it. Where a layout has no Latin letter or needs Shift for a
/// digit, the key's place decides.
fn key_name(event: &KeyEvent) -> Option<String> {
    let by_place = |code: KeyCode| {
        let name = format!("{code:?}");
        name.strip_prefix("Key").or(name.strip_prefix("Digit")).map(str::to_lowercase)
    };
    match (&event.logical_key, event.physical_key) {
        (keyboard::Key::Named(NamedKey::Space), _) => Some("space".to_owned()),
        (keyboard::Key::Named(named), _) => {
            Some(format!("{named:?}").to_lowercase().replace("arrow", ""))
        }
        (keyboard::Key::Character(text), _)
            if text.chars().all(|c| c.is_ascii_alphanumeric() || "[]".contains(c)) =>
        {
            Some(text.to_lowercase())
        }
        (_, PhysicalKey::Code(code)) => by_place(code),
        _ => None,
    }
}

/// Both are in physical pixels, so the scale factor plays no part.
fn to_world(position: PhysicalPosition<f64>, size: [u32; 2]) -> [f64; 2] {
    let share = DVec2::new(position.x, position.y) / DVec2::from(size.map(f64::from));
    ((share * 2.0 - 1.0) * DVec2::new(1.0, -1.0) * half_extent(size)).into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use winit::event::DeviceId;

    fn touch(id: u64, phase: TouchPhase, x: f64) -> WindowEvent {
        let location = PhysicalPosition::new(x, 25.0);
        WindowEvent::Touch(Touch { device_id: DeviceId::dummy(), phase, location, force: None, id })
    }

    #[test]
    fn each_finger_is_a_pointer_and_losing_focus_lets_go_of_all() {
        let mut input = Input::default();
        let mut read = |event| input.read(&event, [200, 100]);
        let press =
            |id, position| Command::Press { id, position, button: Button::Left, shift: false };
        let release = |id| Intent::World(Command::Release { id });
        assert_eq!(
            read(touch(0, TouchPhase::Started, 0.0)),
            [Intent::World(press(1, [-2.0, 0.5]))]
        );
        assert_eq!(
            read(touch(7, TouchPhase::Started, 150.0)),
            [Intent::World(press(8, [1.0, 0.5]))]
        );
        read(touch(9, TouchPhase::Started, 10.0));
        assert_eq!(read(touch(7, TouchPhase::Cancelled, 150.0)), [release(8)]);
        assert_eq!(read(WindowEvent::Focused(false)), [release(1), release(10)]);
    }
}
