//! What pointers do to a stage.

use super::{
    edits::Memento,
    pointer::{Grip, Pointer},
    stage::{Stage, layer},
    stick,
};
use crate::scene::{Choice, Tool, stick::Stick};
use glam::DVec2;

/// More fingers than this at once let go of the first.
const MAX_POINTERS: usize = 32;

impl Stage {
    /// A left button or a finger goes down.
    pub fn press(&mut self, id: u64, position: DVec2, shift: bool) {
        self.release(id);
        if self.pointers.len() == MAX_POINTERS {
            self.release(self.pointers[0].id);
        }
        let grip = self
            .grab(id, position)
            .or_else(|| self.make(id, position, shift))
            .unwrap_or(Grip::Nothing);
        self.pointers.push(Pointer::new(id, grip, self.time, position));
        match grip {
            Grip::Stick => self.move_pointer(id, position),
            _ => self.touch_water(position, true),
        }
    }

    fn touch_water(&mut self, position: DVec2, pressed: bool) {
        if let Some((surface, water)) =
            self.surface().filter(|_| self.clock.is_running()).zip(self.water.as_mut())
        {
            water.touch(&surface, position.as_vec2(), pressed);
        }
    }

    /// Holds the stick at `value`, unless a pointer has it.
    pub fn steer(&mut self, value: DVec2) {
        if let Some(stick) = self
            .stick
            .as_mut()
            .filter(|_| self.pointers.iter().all(|pointer| pointer.grip != Grip::Stick))
        {
            stick.steer(value, self.time);
            self.wake_jelly();
        }
    }

    /// Wakes the jelly, whose world has changed.
    pub fn wake_jelly(&mut self) {
        self.jelly.iter_mut().for_each(|jelly| jelly.wake());
    }

    /// Takes hold of the first thing at `position` that can be held.
    fn grab(&mut self, id: u64, position: DVec2) -> Option<Grip> {
        let is_near = |settings: &Stick| {
            position.distance(stick::centre(settings, self.half_extent)) <= 1.1 * settings.radius
        };
        if self.settings.stick.as_ref().is_some_and(is_near) {
            return Some(Grip::Stick);
        }
        if layer!(mut self.jelly)
            .is_some_and(|(jelly, settings)| jelly.grab(id, position, settings))
        {
            return Some(Grip::Jelly);
        }
        self.wax.as_mut().is_some_and(|wax| wax.grab(id, position)).then_some(Grip::Spoon)
    }

    /// Makes what `pointer` names or, if that layer is off, the first that is on. Shift makes a bubble.
    fn make(&mut self, id: u64, position: DVec2, shift: bool) -> Option<Grip> {
        let is_on = |tool: &Tool| match tool {
            Tool::Goo => self.goo.is_some(),
            Tool::Wax => self.wax.is_some(),
            Tool::Jelly => self.jelly.is_some(),
        };
        let wanted = shift.then_some(Tool::Goo).into_iter().chain(self.settings.pointer);
        let tool = wanted.chain(Tool::ALL.iter().map(|tool| tool.1)).find(is_on)?;
        self.remember(self.memento(tool));
        match tool {
            Tool::Goo => layer!(mut self.goo)
                .map(|(goo, settings)| Grip::Goo(goo.press(position, shift, settings))),
            Tool::Wax => self.wax.as_mut().map(|wax| {
                self.notice = wax
                    .is_full()
                    .then(|| "the lamp is full; right click to take wax out".to_owned());
                wax.pour(position, 0.0);
                Grip::Drop
            }),
            Tool::Jelly => layer!(mut self.jelly).map(|(jelly, settings)| {
                self.notice = jelly.make(id, position, settings).err();
                Grip::NewJelly
            }),
        }
    }

    /// A copy of one layer.
    fn memento(&self, layer: Tool) -> Memento {
        match layer {
            Tool::Goo => Memento { goo: self.goo.clone(), ..Memento::default() },
            Tool::Wax => Memento { wax: self.wax.clone(), ..Memento::default() },
            Tool::Jelly => Memento { jelly: self.jelly.clone(), ..Memento::default() },
        }
    }

    /// A right click: removes the frontmost thing at `position`.
    pub fn pop(&mut self, position: DVec2) {
        for layer in [Tool::Jelly, Tool::Goo, Tool::Wax] {
            let (before, look) = (self.memento(layer), &self.settings.look);
            let popped = match layer {
                Tool::Jelly => self.jelly.as_mut().is_some_and(|jelly| jelly.pop(position)),
                Tool::Goo => layer!(mut self.goo)
                    .is_some_and(|(goo, settings)| goo.pop(position, settings, look)),
                Tool::Wax => self.wax.as_mut().is_some_and(|wax| wax.pop(position)),
            };
            if popped {
                return self.remember(before);
            }
        }
    }

    /// A pointer moves, whether or not it is down.
    pub fn move_pointer(&mut self, id: u64, position: DVec2) {
        if !self.pointers.iter().any(|pointer| pointer.id == id && pointer.grip == Grip::Stick) {
            self.touch_water(position, false);
        }
        let Some(pointer) = self.pointers.iter_mut().find(|pointer| pointer.id == id) else {
            return;
        };
        pointer.move_to(self.time, position);
        match pointer.grip {
            Grip::Goo(blob) if let Some(goo) = &mut self.goo => goo.drag(blob, position),
            Grip::Spoon if let Some(wax) = &mut self.wax => wax.drag(id, position),
            Grip::Stick if let Some((stick, settings)) = layer!(mut self.stick) => {
                stick.drag(settings, self.half_extent, position);
                self.wake_jelly();
            }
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
            Grip::Stick => self.steer(DVec2::ZERO),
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
            || self.stick.as_ref().is_some_and(|stick| stick.tap_ends.is_some())
    }

    /// Grows what is held.
    pub fn tick_hands(&mut self) {
        if self
            .stick
            .as_mut()
            .is_some_and(|stick| stick.tap_ends.take_if(|end| *end <= self.time).is_some())
        {
            self.steer(DVec2::ZERO);
        }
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
}
