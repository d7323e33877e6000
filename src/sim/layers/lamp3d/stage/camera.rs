//! Where the lamps are seen from, and what a pointer points at through the glass.

use super::{
    super::{
        bottle::{Chord, HEIGHT, Interior, LIQUID_INDEX, TANK_SHOWN_SHARE},
        settings::Lamp3dSettings,
    },
    row::{Row, Stand},
};
use glam::{DVec2, Quat, Vec2, Vec3};
use std::f64::consts::TAU;

/// From the eye to the lamp's axis. Zooming changes the lens, and not this.
const DISTANCE: f32 = 9.0;
/// From a row it is at least this many times half its width, so that the end lamps are not stretched.
const DISTANCE_PER_HALF_WIDTH: f32 = 2.8;
/// How far it looks down, in radians.
const PITCH: f32 = 0.085;
/// The height of the middle of a picture of whole lamps.
const MIDDLE: f32 = 0.5;
/// It goes no further round a row than this, in degrees, so that no lamp hides another.
pub const MAX_ROW_TURN: f64 = 20.0;

/// A drifting camera swings round by this many degrees, and closes in by this share.
const DRIFT_DEGREES: f64 = 9.0;
const DRIFT_ZOOM: f32 = 0.04;
/// The periods of the two, in seconds. They are primes, so that the path seldom repeats.
const DRIFT_SECONDS: DVec2 = DVec2::new(113.0, 71.0);
/// Before a tank it swings by only this share of that, to keep the ends out of sight.
const TANK_DRIFT: f64 = 0.4;

/// A camera, in the room's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub eye: Vec3,
    /// From the eye to the point in the middle of the picture on which it is focused.
    pub forward: Vec3,
    /// What one of the world's units spans at that point, to the right and upwards.
    pub right: Vec3,
    pub up: Vec3,
    /// How far it has gone round, in radians.
    pub turn: f32,
}

/// The turn in degrees and the zoom that drifting adds after so many `seconds`, if it is on.
fn drift(settings: &Lamp3dSettings, seconds: f64) -> (f64, f32) {
    if !settings.drift {
        return (0.0, 1.0);
    }
    let phases = TAU * seconds / DRIFT_SECONDS;
    (DRIFT_DEGREES * phases.x.sin(), 1.0 + DRIFT_ZOOM * (1.0 - phases.y.cos() as f32) / 2.0)
}

impl Camera {
    /// On `row`, in a picture of `half_extent` after so many `seconds`. A close-up is of the lamp on
    /// `stand`.
    pub fn on_row(
        settings: &Lamp3dSettings,
        row: Row,
        stand: Stand,
        half_extent: Vec2,
        seconds: f64,
    ) -> Self {
        let (drifted_turn, drifted_zoom) = drift(settings, seconds);
        let zoom = settings.zoom as f32;
        let half_size = row.half_size();
        let scale = (half_size / half_extent).max_element() / (zoom * drifted_zoom);
        let closeness = (2.0 - 2.0 / zoom).clamp(0.0, 1.0);
        let close_target = stand.room_from_lamp(Vec3::Y * settings.height as f32);
        let target = (Vec3::Y * MIDDLE).lerp(close_target, closeness);
        let mut turn = settings.turn + drifted_turn;
        if row.count > 1 {
            turn = settings.turn.clamp(-MAX_ROW_TURN, MAX_ROW_TURN) + drifted_turn / 2.0;
        }
        let distance = DISTANCE.max(DISTANCE_PER_HALF_WIDTH * half_size.x);
        let mut camera = Self::looking_at(target, distance, PITCH, turn, scale);
        camera.eye -= camera.right * settings.shift as f32 * half_extent.x;
        camera
    }

    /// Square on to a flat `tank`, which covers the picture.
    pub fn on_tank(
        settings: &Lamp3dSettings,
        tank: Interior,
        half_extent: Vec2,
        seconds: f64,
    ) -> Self {
        let (drifted_turn, drifted_zoom) = drift(settings, seconds);
        let shown = Vec2::new(tank.side.half_size(0.0).x * TANK_SHOWN_SHARE, tank.height / 2.0);
        let zoom = settings.zoom.max(1.0) as f32 * drifted_zoom;
        let scale = (shown / half_extent).min_element() / zoom;
        let slack = shown - half_extent * scale;
        let leaning =
            Vec2::new(-settings.shift as f32, 2.0 * settings.height as f32 / HEIGHT - 1.0);
        let target = (Vec2::Y * shown.y + leaning * slack).extend(0.0);
        Self::looking_at(target, DISTANCE, 0.0, TANK_DRIFT * drifted_turn, scale)
    }

    fn looking_at(target: Vec3, distance: f32, pitch: f32, degrees: f64, scale: f32) -> Self {
        let turn = degrees.to_radians() as f32;
        let rotation = Quat::from_rotation_y(turn) * Quat::from_rotation_x(-pitch);
        let forward = rotation * Vec3::NEG_Z * distance;
        let right = rotation * Vec3::X * scale;
        let up = rotation * Vec3::Y * scale;
        Self { eye: target - forward, forward, right, up, turn }
    }

    /// The room's units to one of the world's.
    pub fn scale(&self) -> f32 {
        self.up.length()
    }

    /// From the picture's axes to the room's, but for the camera's slight pitch.
    pub fn turned(&self, vector: Vec3) -> Vec3 {
        Quat::from_rotation_y(self.turn) * vector
    }

    /// Where `point` is in the picture, in the world's units.
    pub fn project(&self, point: Vec3) -> Vec2 {
        let offset = point - self.eye;
        let on_axis = offset * self.forward.length_squared() / offset.dot(self.forward);
        Vec2::new(on_axis.dot(self.right), on_axis.dot(self.up)) / self.up.length_squared()
    }

    /// What is seen at `position` of the picture, if that is in the glass of the lamp on `stand`. The
    /// wall is thin, so only the liquid bends the line.
    pub fn chord(&self, position: DVec2, stand: Stand, interior: Interior) -> Option<Chord> {
        /// The line is followed in so many steps of this length, from this far before the axis.
        const STEPS: u32 = 400;
        const STEP: f32 = 0.005;
        const LEAD: f32 = 0.8;
        let position = position.as_vec2();
        let way =
            (self.forward + self.right * position.x + self.up * position.y).try_normalize()?;
        let eye = stand.lamp_from_room(self.eye);
        let to_axis = eye.distance(Vec3::Y * stand.lamp_from_room(self.eye + self.forward).y);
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
