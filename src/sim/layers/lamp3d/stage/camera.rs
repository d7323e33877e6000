//! A camera, and what a pointer points at through the glass.

use super::{
    super::bottle::{Chord, Interior, LIQUID_INDEX},
    row::Stand,
};
use glam::{DVec2, Quat, Vec2, Vec3};

/// A camera, in the room's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub eye: Vec3,
    /// Along its axis, from the eye to the plane on which it is focused.
    pub forward: Vec3,
    /// What one of the world's units spans in that plane, to the right and upwards.
    pub right: Vec3,
    pub up: Vec3,
    /// The middle of the picture is this far from its axis, in the world's units, as in a crop.
    pub crop: Vec2,
    /// How far each lamp is turned on its foot, in radians.
    pub spin: f32,
}

impl Camera {
    /// One that is `distance` from its `target`, and sees `scale` of the room's units to one of the world's.
    pub fn looking_at(target: Vec3, distance: f32, rotation: Quat, scale: f32) -> Self {
        let forward = rotation * Vec3::NEG_Z * distance;
        let right = rotation * Vec3::X * scale;
        let up = rotation * Vec3::Y * scale;
        Self { eye: target - forward, forward, right, up, crop: Vec2::ZERO, spin: 0.0 }
    }

    /// It as the lamp on `stand` has it. To turn a lamp is to take the camera round it, with the room.
    pub fn round(&self, stand: Stand) -> Self {
        Self {
            eye: self.spun(self.eye, stand),
            forward: self.forward.rotate_y(self.spin),
            right: self.right.rotate_y(self.spin),
            up: self.up.rotate_y(self.spin),
            spin: 0.0,
            ..*self
        }
    }

    /// Where `point` of the room has gone when it is taken [round](Self::round) the lamp on `stand`.
    pub fn spun(&self, point: Vec3, stand: Stand) -> Vec3 {
        stand.origin + (point - stand.origin).rotate_y(self.spin)
    }

    /// The way from the eye to `position` of the picture, at the plane of focus.
    pub fn towards(&self, position: Vec2) -> Vec3 {
        let on_plane = position + self.crop;
        self.forward + self.right * on_plane.x + self.up * on_plane.y
    }

    /// The room's units to one of the world's.
    pub fn scale(&self) -> f32 {
        self.up.length()
    }

    /// From the picture's axes to a lamp's, but for the camera's pitch and roll.
    pub fn turned(&self, vector: Vec3) -> Vec3 {
        vector.rotate_y((-self.forward.x).atan2(-self.forward.z) + self.spin)
    }

    /// Where `point` is in the picture, in the world's units.
    pub fn project(&self, point: Vec3) -> Vec2 {
        let offset = point - self.eye;
        let on_axis = offset * self.forward.length_squared() / offset.dot(self.forward);
        Vec2::new(on_axis.dot(self.right), on_axis.dot(self.up)) / self.up.length_squared()
            - self.crop
    }

    /// What is seen at `position` of the picture, if that is in the glass of the lamp on `stand`. The
    /// wall is thin, so only the liquid bends the line.
    pub fn chord(&self, position: DVec2, stand: Stand, interior: Interior) -> Option<Chord> {
        /// The line is followed in so many steps of this length, from this far before the axis.
        const STEPS: u32 = 400;
        const STEP: f32 = 0.005;
        const LEAD: f32 = 0.8;
        let camera = self.round(stand);
        let way = camera.towards(position.as_vec2()).try_normalize()?;
        let eye = stand.lamp_from_room(camera.eye);
        let to_axis = -eye.with_y(0.0).dot(way) / way.with_y(0.0).length_squared();
        let is_inside =
            |point: &Vec3| (0.0..interior.height).contains(&point.y) && interior.contains(*point);
        let along =
            |from: Vec3, way: Vec3| (0..STEPS).map(move |step| from + way * STEP * step as f32);
        let start = along(eye + way * (to_axis - LEAD), way).find(is_inside)?;
        let bent = way.refract(interior.side.normal(start), 1.0 / LIQUID_INDEX);
        let end = along(start, bent).take_while(is_inside).last()?;
        let [start, end] = [start, end].map(|point| interior.solver_from_lamp(point));
        Some(Chord { start, end })
    }
}

impl Chord {
    /// Halfway along it.
    pub fn middle(self) -> Vec3 {
        self.start.midpoint(self.end)
    }

    /// Points along it from the front, less than a cell apart.
    pub fn points(self) -> impl Iterator<Item = Vec3> {
        (0..=64).map(move |step| self.start.lerp(self.end, step as f32 / 64.0))
    }
}
