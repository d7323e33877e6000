//! The camera that takes a room's plates.

use glam::{Quat, Vec2, Vec3};

/// The width and height of a plate at the lamp. That holds a picture of 32:9, and two lamps on a phone.
pub const PLATE: Vec2 = Vec2::new(15.2, 6.4);
/// From the eye to the lamp.
const DISTANCE: f32 = 11.0;
/// The height that it looks at.
const TARGET: Vec3 = Vec3::new(0.0, 1.75, 0.0);
/// The radius of its lens, which is focused on the lamp.
const APERTURE: f32 = 0.1;

/// How a room is seen, in degrees. A snapshot is never quite square.
#[derive(Clone, Copy)]
pub struct View {
    /// Looking down.
    pub pitch: f32,
    /// From the right.
    pub yaw: f32,
    /// Leaning to the left.
    pub roll: f32,
}

pub struct Camera {
    view: View,
    room_from_camera: Quat,
}

impl Camera {
    pub fn new(view: View) -> Self {
        let room_from_camera = Quat::from_rotation_y(view.yaw.to_radians())
            * Quat::from_rotation_x(-view.pitch.to_radians())
            * Quat::from_rotation_z(view.roll.to_radians());
        Self { view, room_from_camera }
    }

    /// The origin and direction of the ray through `uv` of the plate, from `on_lens` in the unit disc.
    pub fn ray(&self, uv: Vec2, on_lens: Vec2) -> (Vec3, Vec3) {
        let focus = ((uv - 0.5) * PLATE * Vec2::new(1.0, -1.0)).extend(0.0);
        let eye = (APERTURE * on_lens).extend(DISTANCE);
        (TARGET + self.room_from_camera * eye, self.room_from_camera * (focus - eye).normalize())
    }

    fn uv_of(&self, point: Vec3) -> Vec2 {
        let own = self.room_from_camera.inverse() * (point - TARGET);
        own.truncate() * DISTANCE / (DISTANCE - own.z) / PLATE * Vec2::new(1.0, -1.0) + 0.5
    }

    /// The room's `Viewpoint` as TOML, for a `wall` at that z and a lamp of `lamp_power`.
    pub fn describe(&self, wall: f32, lamp_power: f32) -> String {
        let [x, y] = self.uv_of(Vec3::ZERO).to_array();
        let wall = self.uv_of(Vec3::Z * wall).y;
        let View { pitch, roll, .. } = self.view;
        format!(
            "# Written by examples/bake_rooms.\nfoot = [{x:.4}, {y:.4}]\nheight = {:?}\nwall = {wall:.4}\n\
             pitch = {pitch:?}\nroll = {roll:?}\ndistance = {DISTANCE:?}\nlamp_power = {lamp_power:?}\n",
            PLATE.y
        )
    }
}
