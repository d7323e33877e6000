//! Which layer a pointer goes to, and undoing what it did.

use super::simulation::{Press, Simulation};
use crate::{
    settings::Choice,
    sim::{
        Context, Grip, LiveLayer, Pointer, Tool,
        layers::{LayerId, Layers},
        stage::GRAB_MARGIN,
    },
};
use glam::DVec2;

/// More fingers than this at once let go of the first.
const MAX_POINTERS: usize = 32;
/// Steps that Ctrl+Z can take back.
const UNDO_DEPTH: usize = 24;

impl Simulation {
    /// Has the layer `id` do something, if it is on.
    fn with_layer<T>(
        &mut self,
        id: LayerId,
        act: impl FnOnce(&mut dyn LiveLayer, &Context<'_>) -> T,
    ) -> Option<T> {
        let context = self.shared.context(&self.layers);
        Some(act(self.layers.get_mut(id)?, &context))
    }

    /// A left button or a finger goes down.
    pub fn press(&mut self, id: u64, position: DVec2, shift: bool) {
        self.release(id);
        if self.presses.len() == MAX_POINTERS {
            self.release(self.presses[0].pointer.id);
        }
        let pointer = Pointer::new(id, self.shared.time, position, shift);
        let holds = self.grab(&pointer).or_else(|| self.make(&pointer));
        let context = self.context();
        let is_on = |id: &LayerId| {
            let footprint = self.layers.get(*id).and_then(|layer| layer.footprint(&context));
            footprint.is_some_and(|area| area.grown(GRAB_MARGIN).holds(position.as_vec2()))
        };
        // A press in a lamp's glass is for its wax.
        let is_added_to = |id| self.layers.get(id).is_some_and(|layer| layer.tool().is_some());
        let carried = holds.filter(|(id, grip)| !is_added_to(*id) || *grip == Grip::Looks);
        self.picked = carried.map(|(id, _)| id).filter(is_on);
        self.presses.push(Press { pointer, holds });
        self.touch(holds, position, true);
    }

    /// Takes hold of the frontmost thing that can be held.
    fn grab(&mut self, pointer: &Pointer) -> Option<(LayerId, Grip)> {
        let grabs = |id: &LayerId| {
            self.with_layer(*id, |layer, context| layer.grab(pointer, context)) == Some(true)
        };
        let id = LayerId::FRONT_TO_BACK.into_iter().find(grabs)?;
        self.wake_jelly_after(id);
        Some((id, Grip::Drags))
    }

    /// Makes what the scene's `pointer` names or, if that layer is off, the first that is on.
    /// Shift makes a bubble of goo.
    fn make(&mut self, pointer: &Pointer) -> Option<(LayerId, Grip)> {
        let wanted =
            pointer.shift.then_some(Tool::Goo).into_iter().chain(self.shared.settings.pointer);
        let layer_of = |tool| self.layers.iter().find(|(_, layer)| layer.tool() == Some(tool));
        let (id, _) = wanted.chain(Tool::ALL.iter().map(|tool| tool.1)).find_map(layer_of)?;
        let before = self.layers.copy_of(|other| other == id);
        let made = self.with_layer(id, |layer, context| layer.make(pointer, context))?;
        if made.grip != Grip::Looks {
            self.remember(before);
        }
        self.remark = made.refusal;
        Some((id, made.grip))
    }

    /// Lets every layer feel a pointer, unless it is on the stick, which is no part of the world.
    fn touch(&mut self, holds: Option<(LayerId, Grip)>, position: DVec2, pressed: bool) {
        if !matches!(holds, Some((LayerId::Stick, _))) {
            let context = self.shared.context(&self.layers);
            self.layers.for_each(|_, layer| layer.touch(position, pressed, &context));
        }
    }

    /// A pointer moves, whether or not it is down.
    pub fn move_pointer(&mut self, id: u64, position: DVec2) {
        let press = self.presses.iter_mut().find(|press| press.pointer.id == id).map(|press| {
            press.pointer.move_to(self.shared.time, position);
            press.clone()
        });
        self.touch(press.as_ref().and_then(|press| press.holds), position, false);
        if let Some(Press { pointer, holds: Some((held, _)) }) = press {
            self.with_layer(held, |layer, context| layer.drag(&pointer, context));
            self.wake_jelly_after(held);
        }
    }

    /// A pointer lets go.
    pub fn release(&mut self, id: u64) {
        let index = self.presses.iter().position(|press| press.pointer.id == id);
        if let Some(Press { pointer, holds: Some((held, _)) }) =
            index.map(|index| self.presses.remove(index))
        {
            self.with_layer(held, |layer, context| layer.release(&pointer, context));
            self.wake_jelly_after(held);
        }
    }

    /// A right click: removes the frontmost thing at `position`.
    pub fn pop(&mut self, position: DVec2) {
        for id in LayerId::FRONT_TO_BACK {
            let before = self.layers.copy_of(|other| other == id);
            if self.with_layer(id, |layer, context| layer.pop(position, context)) == Some(true) {
                return self.remember(before);
            }
        }
    }

    /// The wheel or a pinch looks `factor` times closer.
    pub fn zoom(&mut self, factor: f64) {
        for id in LayerId::FRONT_TO_BACK {
            self.with_layer(id, |layer, context| layer.zoom(factor, context));
        }
    }

    /// Holds the stick at `value`, unless a pointer has it.
    pub fn steer(&mut self, value: DVec2) {
        if let Some(stick) = &mut self.layers.stick {
            stick.steer(value, self.shared.time);
            self.wake_jelly_after(LayerId::Stick);
        } else if value != DVec2::ZERO {
            self.remark = super::keys::why_unanswered(crate::Key::W).map(str::to_owned);
        }
    }

    /// Removes all that clicks could have made.
    pub fn clear(&mut self) {
        let can_be_made = |id| self.layers.get(id).is_some_and(|layer| layer.tool().is_some());
        self.remember(self.layers.copy_of(can_be_made));
        self.layers.for_each(|_, layer| layer.clear());
    }

    fn remember(&mut self, before: Layers) {
        if self.history.len() == UNDO_DEPTH {
            self.history.pop_front();
        }
        self.history.push_back(before);
        self.undone.clear();
        self.gesture_count += 1;
    }

    /// Leaves no gesture to undo or redo, since the layers are no longer what those were made in.
    pub fn forget_gestures(&mut self) {
        self.history.clear();
        self.undone.clear();
    }

    /// Takes back the last making, popping or clearing.
    pub fn undo(&mut self) {
        self.release_all();
        let Some(before) = self.history.pop_back() else {
            return self.remark = Some("nothing to undo".to_owned());
        };
        self.undone.push(self.layers.copy_like(&before));
        self.gesture_count -= 1;
        self.layers.restore(before, &self.shared.context(&self.layers));
    }

    /// Takes back the last undo.
    pub fn redo(&mut self) {
        self.release_all();
        let Some(after) = self.undone.pop() else {
            return self.remark = Some("nothing to redo".to_owned());
        };
        self.history.push_back(self.layers.copy_like(&after));
        self.gesture_count += 1;
        self.layers.restore(after, &self.shared.context(&self.layers));
    }

    fn release_all(&mut self) {
        while let Some(press) = self.presses.last() {
            self.release(press.pointer.id);
        }
    }
}
