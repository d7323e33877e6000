//! What pointers and keys do to a stage.

use super::{
    pointer::{Grip, Pointer},
    stage::Stage,
};
use crate::scene::{Choice, MAX_SPEED, script::Key};
use glam::DVec2;

/// `[` and `]` multiply by this, so two presses double or halve the speed.
const SPEED_STEP: f64 = std::f64::consts::SQRT_2;
const MIN_KEY_SPEED: f64 = 1.0 / 16.0;
/// More fingers than this at once let go of the first.
const MAX_POINTERS: usize = 32;

impl Stage {
    /// A left button or a finger goes down.
    pub fn press(&mut self, id: u64, position: DVec2) {
        self.release(id);
        if self.pointers.len() == MAX_POINTERS {
            self.release(self.pointers[0].id);
        }
        let grip = match (&mut self.goo, &self.settings.goo) {
            (Some(goo), Some(settings)) => Grip::Goo(goo.press(position, settings)),
            _ => Grip::Nothing,
        };
        self.pointers.push(Pointer::new(id, grip, self.time, position));
    }

    /// A right click.
    pub fn pop(&mut self, position: DVec2) {
        if let (Some(goo), Some(settings)) = (&mut self.goo, &self.settings.goo) {
            goo.pop(position, settings, &self.settings.look);
        }
    }

    /// A pointer moves, whether or not it is down.
    pub fn move_pointer(&mut self, id: u64, position: DVec2) {
        let Some(pointer) = self.pointers.iter_mut().find(|pointer| pointer.id == id) else {
            return;
        };
        pointer.move_to(self.time, position);
        if let (Grip::Goo(blob), Some(goo)) = (pointer.grip, &mut self.goo) {
            goo.drag(blob, position);
        }
    }

    /// A pointer lets go.
    pub fn release(&mut self, id: u64) {
        let Some(index) = self.pointers.iter().position(|pointer| pointer.id == id) else {
            return;
        };
        let pointer = self.pointers.remove(index);
        if let (Grip::Goo(blob), Some(goo)) = (pointer.grip, &mut self.goo) {
            goo.release(blob, pointer.throw(self.time));
        }
    }

    /// A key that changes this run; the world handles those that replace it.
    pub fn key(&mut self, key: Key) {
        let settings = &mut self.settings;
        match key {
            Key::Space => self.toggle_motion(),
            Key::C => self.clear(),
            Key::M => settings.look.material = settings.look.material.next(),
            Key::P => settings.look.palette = settings.look.palette.next(),
            Key::BracketLeft => {
                settings.speed =
                    (settings.speed / SPEED_STEP).max(MIN_KEY_SPEED.min(settings.speed));
            }
            Key::BracketRight => {
                settings.speed = (settings.speed * SPEED_STEP).clamp(MIN_KEY_SPEED, MAX_SPEED);
            }
            _ => {}
        }
        self.set_clocks();
    }

    /// Stops everything if anything runs, and otherwise starts everything.
    fn toggle_motion(&mut self) {
        self.frozen = self.goo_is_moving();
        if let Some(goo) = &mut self.settings.goo {
            goo.moving = !self.frozen;
        }
    }

    fn clear(&mut self) {
        if let Some(goo) = &mut self.goo {
            goo.clear();
        }
    }
}
