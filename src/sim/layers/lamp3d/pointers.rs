//! What pointers do to the 3D lamp: pour, stir, turn it, zoom, and carry it about.

use super::{
    Backdrop, Lamp3dLayer,
    bottle::{self, Chord},
    gestures::{Gesture, Task},
    photo::SIZES,
    settings::MAX_ZOOM,
    solver::Spoon,
    stage::{Camera, LAMP_HEIGHT, MAX_ROW_TURN, Placement, TABLE},
};
use crate::sim::{Context, Grip, Made, Pointer, round_for_saving, stage::Area};
use glam::{DVec2, Vec2, Vec3};

/// The radius that a drop starts with, in the lamp's units: the smallest that lasts.
const DROP_RADIUS: f32 = 0.055;
/// How fast a held drop's radius grows, in the lamp's units a second.
const DROP_GROWTH: f32 = 0.09;
/// The radius at which it stops growing.
const MAX_DROP_RADIUS: f32 = 0.24;
/// A pointer that has moved this far stirs, in the world's units.
const DRAG_DISTANCE: f64 = 0.025;
/// A pointer that stirs this soon after its press never meant to pour.
const DRAG_SECONDS: f64 = 0.35;
/// How far the camera turns for a drag of one of the world's units.
const TURN_DEGREES: f64 = 120.0;
/// Two fingers count as at least this far apart, in the world's units, so that the zoom cannot leap.
const MIN_PINCH: f64 = 0.05;
/// A press this near to a lamp's axis is on that lamp, in the room's units.
const LAMP_HALF_WIDTH: f32 = 0.72;

impl Lamp3dLayer {
    /// The left and right of the lamp numbered `index` in the picture, in the world's units.
    pub(super) fn span_of(&self, index: usize, camera: &Camera) -> [f32; 2] {
        let middle = camera.project(self.stand(index).origin).x;
        [-1.0, 1.0].map(|side| middle + side * LAMP_HALF_WIDTH / camera.scale())
    }

    /// What the lamp numbered `index` covers, from its foot to its cap.
    pub(super) fn area_of(&self, index: usize, context: &Context<'_>) -> Area {
        let camera = self.camera(context);
        let [foot, top] = [TABLE, TABLE + LAMP_HEIGHT]
            .map(|y| camera.project(self.stand(index).origin.with_y(y)));
        let width = 2.0 * LAMP_HALF_WIDTH / camera.scale();
        Area { centre: foot.midpoint(top), size: Vec2::new(width, top.y - foot.y + width / 4.0) }
    }

    fn chord_in(&self, index: usize, position: DVec2, context: &Context<'_>) -> Option<Chord> {
        let interior = self.lamps[index].fluid.interior;
        self.camera(context).chord(position, self.stand(index), interior)
    }

    /// The lamp whose glass is at `position`, and what is seen there.
    pub(super) fn glass_at(
        &self,
        position: DVec2,
        context: &Context<'_>,
    ) -> Option<(usize, Chord)> {
        (0..self.row().count)
            .find_map(|index| Some((index, self.chord_in(index, position, context)?)))
    }

    /// The lamp in whose part of the picture `position` is.
    fn lamp_near(&self, position: DVec2, context: &Context<'_>) -> Option<usize> {
        let camera = self.camera(context);
        (0..self.row().count).find(|index| {
            let [left, right] = self.span_of(*index, &camera);
            (left..right).contains(&(position.x as f32))
        })
    }

    /// With nothing behind it, a lamp's metal is all that there is to turn it by, and so does not carry it.
    pub(super) fn can_be_carried(&self, context: &Context<'_>) -> bool {
        !matches!(self.staging_now(context).1, Backdrop::Open)
    }

    /// A pointer goes down: in the glass, outside it, or beside another.
    pub(super) fn press(&mut self, pointer: &Pointer, context: &Context<'_>) -> Made {
        let Pointer { id, position, .. } = *pointer;
        let glass = self.glass_at(position, context);
        let under = glass.map(|(index, _)| index).or_else(|| self.lamp_near(position, context));
        let index = under.unwrap_or(self.settings.picked());
        let mut refusal = None;
        let (task, grip) = if let Some(first) = self.gestures.first_mut() {
            // A second finger makes a pinch of both, and takes back what the first has poured.
            first.task = Task::Pinches;
            self.lamps[first.lamp].edit(|fluid, work| fluid.remove_held(first.id, work));
            (Task::Pinches, Grip::Looks)
        } else if let Some((_, chord)) = glass {
            let lamp = &mut self.lamps[index];
            lamp.gesture_count += 1;
            let is_poke = lamp.edit(|fluid, _| fluid.poke(chord.points()));
            // A glitter lamp takes no wax, but is stirred like any other.
            let drop = (!lamp.build.glitter && !is_poke)
                .then(|| lamp.edit(|fluid, work| fluid.start_drop(id, chord, work)));
            refusal = drop.and_then(Result::err).map(str::to_owned);
            match drop {
                Some(Ok(centre)) => (Task::Pours(centre), Grip::Grows),
                _ => (Task::Pours(chord.middle()), Grip::Drags),
            }
        } else if under.is_some() && self.area_of(index, context).holds(position.as_vec2()) {
            (if self.can_be_carried(context) { Task::Carries } else { Task::Turns }, Grip::Looks)
        } else if self.photo_placement(context).is_some() {
            (Task::Pans, Grip::Looks)
        } else {
            (Task::Turns, Grip::Looks)
        };
        self.gestures.push(Gesture { id, lamp: index, position, task });
        self.pour(pointer, context);
        Made { grip, refusal }
    }

    /// Brings the pointer's drop to its size for the time that it has been held.
    pub(super) fn pour(&mut self, pointer: &Pointer, context: &Context<'_>) {
        if let Some(&Gesture { task: Task::Pours(centre), lamp, .. }) =
            self.gestures.iter().find(|gesture| gesture.id == pointer.id)
        {
            let seconds = (context.time - pointer.pressed_at) as f32;
            let radius = (DROP_RADIUS + DROP_GROWTH * seconds).min(MAX_DROP_RADIUS);
            self.lamps[lamp].edit(|fluid, work| fluid.grow_drop(pointer.id, centre, radius, work));
        }
    }

    /// A pointer that is down moves.
    pub(super) fn move_gesture(&mut self, pointer: &Pointer, context: &Context<'_>) {
        let Some(index) = self.gestures.iter().position(|gesture| gesture.id == pointer.id) else {
            return;
        };
        let camera = self.camera(context);
        let Gesture { id, mut lamp, position: from, mut task } = self.gestures[index];
        let moved = pointer.position - from;
        let chord = self.chord_in(lamp, pointer.position, context);
        match &mut task {
            Task::Pours(_) if moved.length() < DRAG_DISTANCE => return,
            &mut Task::Pours(point) => {
                if context.time - pointer.pressed_at < DRAG_SECONDS {
                    self.lamps[lamp].edit(|fluid, work| fluid.remove_held(id, work));
                }
                self.lamps[lamp].fluid.let_go(id);
                let spoon = Spoon {
                    point,
                    direction: camera.turned(Vec3::Z),
                    velocity: Vec3::ZERO,
                    travel: Vec3::ZERO,
                };
                task = Task::Stirs(spoon, chord.map_or(point, |chord| chord.middle()));
            }
            Task::Stirs(_, goal) => *goal = chord.map_or(*goal, |chord| chord.middle()),
            Task::Turns => self.turn_camera(moved, context),
            Task::Carries | Task::Pans => {
                if let Some(placement) = self.photo_placement(context) {
                    self.move_in_photo(moved, placement, matches!(task, Task::Carries));
                } else if self.row().count > 1 {
                    lamp = self.carry_along_row(lamp, pointer.position, context);
                } else {
                    let shift = self.settings.shift + moved.x / self.half_extent.x;
                    self.settings.shift = round_for_saving(shift.clamp(-1.0, 1.0));
                }
            }
            Task::Pinches => {
                if let Some(other) = self.gestures.iter().find(|gesture| gesture.id != id) {
                    let [before, now] = [from, pointer.position]
                        .map(|at| at.distance(other.position).max(MIN_PINCH));
                    self.magnify(now / before, context);
                }
            }
        }
        self.gestures[index] = Gesture { id, lamp, position: pointer.position, task };
    }

    /// Has the lamp numbered `index` change places with the one at `position`. Gives its number then.
    fn carry_along_row(&mut self, index: usize, position: DVec2, context: &Context<'_>) -> usize {
        let other = self.lamp_near(position, context).unwrap_or(index);
        if other != index {
            // Only the first lamp casts.
            if other.min(index) == 0 {
                self.cast(Vec::new(), context);
            }
            self.settings.swap(index, other);
            self.lamps.swap(index, other);
        }
        other
    }

    /// A drag moves the photograph, or if it `is_carrying` them, the lamps in that.
    fn move_in_photo(&mut self, moved: DVec2, placement: Placement, is_carrying: bool) {
        let Some(photo) = &mut self.settings.photo else { return };
        let in_shares = |offset: DVec2| offset * DVec2::new(1.0, -1.0) / placement.size.as_dvec2();
        let kept = |place: DVec2| place.clamp(DVec2::ZERO, DVec2::ONE).map(round_for_saving);
        let middle = in_shares(-placement.corner.as_dvec2());
        photo.pan = kept(if is_carrying { middle } else { middle - in_shares(moved) });
        if let (true, Some(foot), Some(wall)) = (is_carrying, &mut photo.foot, &mut photo.wall) {
            let before = std::mem::replace(foot, kept(*foot + in_shares(moved)));
            // The wall stays as far behind, since the lamp may now be on another table.
            *wall = round_for_saving((*wall + foot.y - before.y).clamp(0.0, 1.0));
        }
    }

    /// A drag across turns the lamps. In a close-up, a drag up or down moves the camera too.
    fn turn_camera(&mut self, moved: DVec2, context: &Context<'_>) {
        let (camera, backdrop) = self.staging_now(context);
        let turns_freely = self.row().count == 1 || matches!(backdrop, Backdrop::Room(..));
        let settings = &mut self.settings;
        let turn = settings.turn - moved.x * TURN_DEGREES;
        if turns_freely {
            settings.turn = round_for_saving((turn + 180.0).rem_euclid(360.0) - 180.0);
        } else {
            settings.turn = round_for_saving(turn.clamp(-MAX_ROW_TURN, MAX_ROW_TURN));
        }
        if settings.zoom > 1.0 {
            let height = settings.height - moved.y * f64::from(camera.scale());
            settings.height = round_for_saving(height.clamp(0.0, bottle::HEIGHT.into()));
        }
    }

    /// A pointer lets go, and picks its lamp. Any sooner, a close-up would move from under it.
    pub(super) fn end_gesture(&mut self, id: u64) {
        for gesture in self.gestures.extract_if(.., |gesture| gesture.id == id) {
            let lamp = &mut self.lamps[gesture.lamp];
            lamp.fluid.let_go(id);
            lamp.is_light_stale = true;
            if !matches!(gesture.task, Task::Pinches) {
                self.settings.pick(gesture.lamp);
            }
        }
    }

    /// Multiplies the zoom. Gestures stop at the whole lamp, though a scene may stand further back. In a
    /// photograph that shows whole, it is the lamp that grows.
    pub(super) fn magnify(&mut self, factor: f64, context: &Context<'_>) {
        let sizes_lamp = self.photo_placement(context).is_some() && self.settings.zoom <= 1.0;
        if let (true, Some(size)) =
            (sizes_lamp, self.settings.photo.as_mut().and_then(|own| own.size.as_mut()))
        {
            *size = round_for_saving(*size * factor).clamp(*SIZES.start(), *SIZES.end());
            return;
        }
        let zoom = &mut self.settings.zoom;
        *zoom = round_for_saving(*zoom * factor).clamp(zoom.min(1.0), MAX_ZOOM);
    }
}
