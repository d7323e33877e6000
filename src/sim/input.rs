//! What pointers and keys do to a stage.

use super::{
    pointer::{Grip, Pointer},
    stage::{Stage, layer},
};
use crate::scene::{Choice, MAX_SPEED, Tool, script::Key, wax::MAX_HEAT};
use glam::DVec2;

/// `[` and `]` multiply by this, so two presses double or halve the speed.
const SPEED_STEP: f64 = std::f64::consts::SQRT_2;
const MIN_KEY_SPEED: f64 = 1.0 / 16.0;
const HEAT_STEP: f64 = 0.2;
/// More fingers than this at once let go of the first.
const MAX_POINTERS: usize = 32;

impl Stage {
    /// A left button or a finger goes down.
    pub fn press(&mut self, id: u64, position: DVec2) {
        self.release(id);
        if self.pointers.len() == MAX_POINTERS {
            self.release(self.pointers[0].id);
        }
        let grip =
            self.grab(id, position).or_else(|| self.make(id, position)).unwrap_or(Grip::Nothing);
        self.pointers.push(Pointer::new(id, grip, self.time, position));
    }

    /// Takes hold of the first thing at `position` that can be held.
    fn grab(&mut self, id: u64, position: DVec2) -> Option<Grip> {
        if layer!(mut self.jelly)
            .is_some_and(|(jelly, settings)| jelly.grab(id, position, settings))
        {
            return Some(Grip::Jelly);
        }
        self.wax.as_mut().is_some_and(|wax| wax.grab(id, position)).then_some(Grip::Spoon)
    }

    /// Makes what `pointer` names or, if that layer is off, the first that is on.
    fn make(&mut self, id: u64, position: DVec2) -> Option<Grip> {
        let mut tools =
            self.settings.pointer.into_iter().chain(Tool::ALL.iter().map(|tool| tool.1));
        tools.find_map(|tool| match tool {
            Tool::Goo => {
                layer!(mut self.goo).map(|(goo, settings)| Grip::Goo(goo.press(position, settings)))
            }
            Tool::Wax => self.wax.as_mut().map(|wax| wax.pour(position, 0.0)).and(Some(Grip::Drop)),
            Tool::Jelly => layer!(mut self.jelly).map(|(jelly, settings)| {
                self.notice = jelly.make(id, position, settings).err();
                Grip::NewJelly
            }),
        })
    }

    /// A right click: removes the frontmost thing at `position`.
    pub fn pop(&mut self, position: DVec2) {
        let look = &self.settings.look;
        let _ = self.jelly.as_mut().is_some_and(|jelly| jelly.pop(position))
            || layer!(mut self.goo)
                .is_some_and(|(goo, settings)| goo.pop(position, settings, look))
            || self.wax.as_mut().is_some_and(|wax| wax.pop(position));
    }

    /// A pointer moves, whether or not it is down.
    pub fn move_pointer(&mut self, id: u64, position: DVec2) {
        let Some(pointer) = self.pointers.iter_mut().find(|pointer| pointer.id == id) else {
            return;
        };
        pointer.move_to(self.time, position);
        match pointer.grip {
            Grip::Goo(blob) if let Some(goo) = &mut self.goo => goo.drag(blob, position),
            Grip::Spoon if let Some(wax) = &mut self.wax => wax.drag(id, position),
            Grip::Jelly | Grip::NewJelly if let Some(jelly) = &mut self.jelly => {
                jelly.drag(id, position)
            }
            _ => {}
        }
    }

    /// A pointer lets go.
    pub fn release(&mut self, id: u64) {
        let Some(index) = self.pointers.iter().position(|pointer| pointer.id == id) else {
            return;
        };
        let pointer = self.pointers.remove(index);
        match pointer.grip {
            Grip::Goo(blob) if let Some(goo) = &mut self.goo => {
                goo.release(blob, pointer.throw(self.time))
            }
            Grip::Spoon if let Some(wax) = &mut self.wax => wax.release(id),
            Grip::Jelly | Grip::NewJelly
                if let Some((jelly, settings)) = layer!(mut self.jelly) =>
            {
                jelly.release(id, pointer.throw(self.time), settings);
            }
            _ => {}
        }
    }

    /// Whether something is held that grows tick by tick.
    pub fn hands_are_busy(&self) -> bool {
        self.pointers.iter().any(|pointer| matches!(pointer.grip, Grip::Drop | Grip::NewJelly))
    }

    /// Grows what is held.
    pub fn tick_hands(&mut self) {
        for pointer in &self.pointers {
            let held = self.time - pointer.pressed_at;
            match pointer.grip {
                Grip::Drop if let Some(wax) = &mut self.wax => wax.pour(pointer.position, held),
                Grip::NewJelly if let Some(jelly) = &mut self.jelly => {
                    jelly.inflate(pointer.id, !self.clock.is_running())
                }
                _ => {}
            }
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
            Key::J
                if let Some((jelly, settings)) =
                    self.jelly.as_mut().zip(settings.jelly.as_mut()) =>
            {
                settings.anchored = !settings.anchored;
                jelly.switch_arrangement(settings.anchored);
            }
            Key::Up | Key::Down if let Some(wax) = &mut settings.wax => {
                let step = if key == Key::Up { HEAT_STEP } else { -HEAT_STEP };
                // Rounded, so that five steps down from 1 are exactly off.
                wax.heat = (((wax.heat + step) * 1e6).round() / 1e6).clamp(0.0, MAX_HEAT);
            }
            _ => {}
        }
        self.set_clocks();
    }

    /// Stops everything if anything runs, and otherwise starts everything.
    fn toggle_motion(&mut self) {
        self.frozen = self.goo_is_moving() || (!self.frozen && self.has_more_than_goo());
        if let Some(goo) = &mut self.settings.goo {
            goo.moving = !self.frozen;
        }
    }

    fn clear(&mut self) {
        if let Some(goo) = &mut self.goo {
            goo.clear();
        }
        if let Some(wax) = &mut self.wax {
            wax.clear();
        }
        if let Some(jelly) = &mut self.jelly {
            jelly.clear();
        }
    }
}
