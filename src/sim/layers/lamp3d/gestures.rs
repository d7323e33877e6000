//! What pointers do to the 3D lamp: pour, stir, turn it and zoom.

use super::{
    Lamp3dLayer, bottle,
    camera::Camera,
    settings::MAX_ZOOM,
    tank::{STEP_SECONDS, Spoon},
};
use crate::sim::{Context, Grip, Made, Pointer, round_for_saving};
use glam::{DVec2, Vec3};

/// The smallest drop that lasts, and how a held one grows from it.
const DROP_RADIUS: f32 = 0.055;
const DROP_GROWTH: f32 = 0.09;
const MAX_DROP_RADIUS: f32 = 0.24;
/// A pointer that has moved this far stirs. If it did so this soon, it never meant to pour.
const DRAG_DISTANCE: f64 = 0.025;
const DRAG_SECONDS: f64 = 0.35;
const MAX_SPOON_SPEED: f32 = 0.3;
/// For a drag of one of the world's units.
const TURN_DEGREES: f64 = 120.0;

/// A pointer that is down on the lamp.
#[derive(Clone, Copy, Debug)]
pub struct Hand {
    id: u64,
    position: DVec2,
    task: Task,
}

#[derive(Clone, Copy, Debug)]
enum Task {
    /// Grows a drop round this point.
    Pours(Vec3),
    /// The spoon chases this point.
    Stirs(Spoon, Vec3),
    Turns,
    Pinches,
}

impl Hand {
    /// Moves its spoon on by a step, if it has one.
    pub fn step_spoon(&mut self) -> Option<Spoon> {
        let Task::Stirs(spoon, goal) = &mut self.task else { return None };
        spoon.velocity = ((*goal - spoon.point) * 6.0).clamp_length_max(MAX_SPOON_SPEED);
        spoon.point = spoon.point.lerp(*goal, 4.0 * STEP_SECONDS);
        Some(*spoon)
    }
}

impl Lamp3dLayer {
    /// A pointer goes down: in the glass, outside it, or beside another.
    pub(super) fn press(&mut self, pointer: &Pointer, context: &Context<'_>) -> Made {
        let Pointer { id, position, .. } = *pointer;
        let chord = Camera::new(&self.settings, context.half_extent).chord(position);
        let (task, grip, refusal) = if let Some(first) = self.hands.first_mut() {
            let first = std::mem::replace(first, Hand { task: Task::Pinches, ..*first });
            self.edit(|tank, work| tank.remove_held(first.id, work));
            (Task::Pinches, Grip::Looks, None)
        } else if let Some(chord) = chord {
            match self.edit(|tank, work| tank.start_drop(id, chord, work)) {
                Ok(centre) => (Task::Pours(centre), Grip::Grows, None),
                Err(why) => (Task::Pours(chord.middle()), Grip::Drags, Some(why.to_owned())),
            }
        } else {
            (Task::Turns, Grip::Looks, None)
        };
        self.hands.push(Hand { id, position, task });
        self.pour(pointer, context);
        Made { grip, refusal }
    }

    /// Brings the pointer's drop to its size for the time that it has been held.
    pub(super) fn pour(&mut self, pointer: &Pointer, context: &Context<'_>) {
        if let Some(&Hand { task: Task::Pours(centre), .. }) =
            self.hands.iter().find(|hand| hand.id == pointer.id)
        {
            let seconds = (context.time - pointer.pressed_at) as f32;
            let radius = (DROP_RADIUS + DROP_GROWTH * seconds).min(MAX_DROP_RADIUS);
            self.edit(|tank, work| tank.grow_drop(pointer.id, centre, radius, work));
        }
    }

    /// A pointer that is down moves.
    pub(super) fn move_hand(&mut self, pointer: &Pointer, context: &Context<'_>) {
        let Some(index) = self.hands.iter().position(|hand| hand.id == pointer.id) else { return };
        let camera = Camera::new(&self.settings, context.half_extent);
        let Hand { id, position: from, mut task } = self.hands[index];
        let (moved, chord) = (pointer.position - from, camera.chord(pointer.position));
        match &mut task {
            Task::Pours(_) if moved.length() < DRAG_DISTANCE => return,
            &mut Task::Pours(point) => {
                if context.time - pointer.pressed_at < DRAG_SECONDS {
                    self.edit(|tank, work| tank.remove_held(id, work));
                }
                self.tank.let_go(id);
                let spoon =
                    Spoon { point, direction: camera.turned(Vec3::Z), velocity: Vec3::ZERO };
                task = Task::Stirs(spoon, chord.map_or(point, |chord| chord.middle()));
            }
            Task::Stirs(_, goal) => *goal = chord.map_or(*goal, |chord| chord.middle()),
            Task::Turns => {
                let settings = &mut self.settings;
                let turn =
                    (settings.turn - moved.x * TURN_DEGREES + 180.0).rem_euclid(360.0) - 180.0;
                settings.turn = round_for_saving(turn);
                if settings.zoom > 1.0 {
                    let height = settings.height - moved.y * f64::from(camera.scale());
                    settings.height = round_for_saving(height.clamp(0.0, bottle::HEIGHT.into()));
                }
            }
            Task::Pinches => {
                if let Some(other) = self.hands.iter().find(|hand| hand.id != id) {
                    let [before, now] =
                        [from, pointer.position].map(|at| at.distance(other.position).max(0.05));
                    self.magnify(now / before);
                }
            }
        }
        self.hands[index] = Hand { id, position: pointer.position, task };
    }

    /// A pointer lets go.
    pub(super) fn lift_hand(&mut self, id: u64) {
        self.hands.retain(|hand| hand.id != id);
        self.tank.let_go(id);
    }

    /// Multiplies the zoom. Gestures stop at the whole lamp, though a scene may stand further back.
    pub(super) fn magnify(&mut self, factor: f64) {
        let zoom = &mut self.settings.zoom;
        *zoom = round_for_saving(*zoom * factor).clamp(zoom.min(1.0), MAX_ZOOM);
    }
}
