//! Where the camera is put, and what it shows of the lamps and of their room.
//!
//! A room is a picture, and so can be seen from only one place. The camera stays there, and zooms and
//! pans by cropping. With no room it is free.

use super::{
    super::{
        bottle::{HEIGHT, Interior, TANK_SHOWN_SHARE},
        photo::Photo,
        settings::Lamp3dSettings,
    },
    camera::Camera,
    room::{Room, Viewpoint},
    row::{LAMP_HEIGHT, Row, Stand, TABLE},
};
use glam::{DVec2, Quat, Vec2, Vec3};
use std::f64::consts::TAU;

/// From a free camera to the lamp's axis. Zooming changes the lens, and not this.
const DISTANCE: f32 = 9.0;
/// How far it looks down, in radians.
const PITCH: f32 = 0.085;
/// A photograph is taken to be from this far off, which is an arm's length or so.
const PHOTO_DISTANCE: f32 = 7.5;
/// From a row it is at least this many times half its width, so that the end lamps are not stretched.
const DISTANCE_PER_HALF_WIDTH: f32 = 2.8;
/// The middle of a picture of whole lamps.
const MIDDLE: Vec3 = Vec3::new(0.0, 0.5, 0.0);
/// It goes no further round a row than this, in degrees, so that no lamp hides another.
pub const MAX_ROW_TURN: f64 = 20.0;
/// The nearest and the furthest that a wall is taken to be behind the lamps.
const WALL_DEPTHS: [f32; 2] = [0.8, 3.0];

/// A drifting camera swings round by this many degrees, and closes in by this share.
const DRIFT_DEGREES: f64 = 9.0;
const DRIFT_ZOOM: f32 = 0.04;
/// In a room it pans too, by this many of the world's units for each degree.
const DRIFT_PAN: f32 = 0.012;
/// The periods of the two, in seconds. They are primes, so that the path seldom repeats.
const DRIFT_SECONDS: DVec2 = DVec2::new(113.0, 71.0);
/// Before a tank it swings by only this share of that, to keep the ends out of sight.
const TANK_DRIFT: f64 = 0.4;

/// Where a room's picture lies. It covers the whole of the camera's.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    /// Its top left corner, and its width and height, in the world's units.
    pub corner: Vec2,
    pub size: Vec2,
    /// How far the wall is behind the lamps, in the room's units.
    pub wall_depth: f32,
}

/// What is to be framed.
#[derive(Clone, Copy)]
pub struct Shot<'a> {
    pub settings: &'a Lamp3dSettings,
    pub row: Row,
    /// That of the lamp that a close-up is of.
    pub picked: Stand,
    pub half_extent: Vec2,
    /// Of motion, which is what a drift goes by.
    pub seconds: f64,
}

impl Shot<'_> {
    /// The turn in degrees and the zoom that drifting adds, if it is on.
    fn drift(&self) -> (f64, f32) {
        if !self.settings.drift {
            return (0.0, 1.0);
        }
        let phases = TAU * self.seconds / DRIFT_SECONDS;
        (DRIFT_DEGREES * phases.x.sin(), 1.0 + DRIFT_ZOOM * (1.0 - phases.y.cos() as f32) / 2.0)
    }

    /// What a close-up looks at, and from 0 to 1, how much of a close-up it is.
    fn close_up(&self) -> (Vec3, f32) {
        let closeness = (2.0 - 2.0 / self.settings.zoom as f32).clamp(0.0, 1.0);
        (self.picked.room_from_lamp(Vec3::Y * self.settings.height as f32), closeness)
    }

    /// The room's units to one of the world's at which the row just fits.
    fn fitting_scale(&self) -> f32 {
        (self.row.half_size() / self.half_extent).max_element()
    }

    fn distance(&self, usual: f32) -> f32 {
        usual.max(DISTANCE_PER_HALF_WIDTH * self.row.half_size().x)
    }

    /// A free camera on the row.
    pub fn without_room(&self) -> Camera {
        let settings = self.settings;
        let (drifted_turn, drifted_zoom) = self.drift();
        let scale = self.fitting_scale() / (settings.zoom as f32 * drifted_zoom);
        let (close_target, closeness) = self.close_up();
        let mut turn = settings.turn + drifted_turn;
        if self.row.count > 1 {
            turn = settings.turn.clamp(-MAX_ROW_TURN, MAX_ROW_TURN) + drifted_turn / 2.0;
        }
        let rotation =
            Quat::from_rotation_y(turn.to_radians() as f32) * Quat::from_rotation_x(-PITCH);
        let mut camera = Camera::looking_at(
            MIDDLE.lerp(close_target, closeness),
            self.distance(DISTANCE),
            rotation,
            scale,
        );
        camera.eye -= camera.right * settings.shift as f32 * self.half_extent.x;
        camera
    }

    /// A camera that is square on to a flat `tank`, which covers the picture.
    pub fn on_tank(&self, tank: Interior) -> Camera {
        let settings = self.settings;
        let (drifted_turn, drifted_zoom) = self.drift();
        let shown = Vec2::new(tank.side.half_size(0.0).x * TANK_SHOWN_SHARE, tank.height / 2.0);
        let zoom = settings.zoom.max(1.0) as f32 * drifted_zoom;
        let scale = (shown / self.half_extent).min_element() / zoom;
        let slack = shown - self.half_extent * scale;
        let leaning =
            Vec2::new(-settings.shift as f32, 2.0 * settings.height as f32 / HEIGHT - 1.0);
        let target = (Vec2::Y * shown.y + leaning * slack).extend(0.0);
        let rotation = Quat::from_rotation_y((TANK_DRIFT * drifted_turn).to_radians() as f32);
        Camera::looking_at(target, DISTANCE, rotation, scale)
    }

    /// The camera in `room`, and where that room's picture then lies.
    pub fn in_room(&self, room: &Room) -> (Camera, Placement) {
        let aspect = room.by_day.aspect();
        let (camera, plate, view) = match (&room.baked, &self.settings.photo) {
            (Some(baked), _) => self.in_built_in(baked.viewpoint, aspect),
            (None, photo) => self.in_photo(&photo.clone().unwrap_or_default(), aspect),
        };
        let Crop { middle, scale } = view;
        let to_wall = camera.towards(Vec2::new(0.0, plate.top_left.y - plate.wall * plate.size.y));
        let wall_depth = -(camera.eye + to_wall * (TABLE - camera.eye.y) / to_wall.y.min(-1e-3)).z;
        let placement = Placement {
            corner: (plate.top_left - middle) / scale,
            size: plate.size / scale,
            wall_depth: wall_depth.clamp(WALL_DEPTHS[0], WALL_DEPTHS[1]),
        };
        let spin = (self.settings.turn + self.drift().0).to_radians() as f32;
        (
            Camera {
                right: camera.right * scale,
                up: camera.up * scale,
                crop: middle / scale,
                spin,
                ..camera
            },
            placement,
        )
    }

    /// A camera whose picture is in the room's units, with its `pitch` and `roll` in degrees.
    fn uncropped(&self, distance: f32, pitch: f32, roll: f32) -> Camera {
        let roll = Quat::from_rotation_z(roll.to_radians());
        let pitch = Quat::from_rotation_x(-pitch.to_radians());
        let tilted = Camera::looking_at(MIDDLE, self.distance(distance), pitch * roll, 1.0);
        if self.row.count == 1 {
            return tilted;
        }
        // A row is seen as through a shift lens, so that no lamp leans into its neighbour's column.
        Camera::looking_at(Vec3::Y * tilted.eye.y, tilted.eye.z, roll, 1.0)
    }

    /// `whole`, as the zoom and the drift take it closer.
    fn closer(&self, camera: &Camera, whole: Crop, zoom: f64, shift: f64) -> Crop {
        let (drifted_turn, drifted_zoom) = self.drift();
        let (close_target, closeness) = self.close_up();
        let scale = whole.scale / (zoom as f32 * drifted_zoom);
        let aside = DRIFT_PAN * drifted_turn as f32 - shift as f32 * self.half_extent.x;
        Crop {
            middle: whole.middle.lerp(camera.project(close_target), closeness)
                + Vec2::X * aside * scale,
            scale,
        }
    }

    /// The lamps are framed as they would be with no room. Where its picture would then not cover the
    /// camera's, it is enlarged round their feet.
    fn in_built_in(&self, viewpoint: Viewpoint, aspect: f32) -> (Camera, Spread, Crop) {
        let camera = self.uncropped(viewpoint.distance, viewpoint.pitch, viewpoint.roll);
        let whole = Crop { middle: camera.project(MIDDLE), scale: self.fitting_scale() };
        let view = self.closer(&camera, whole, self.settings.zoom, self.settings.shift);
        let foot = camera.project(Vec3::Y * TABLE);
        let share = Vec2::from(viewpoint.foot);
        let size = Vec2::new(aspect, 1.0) * viewpoint.height;
        let from_foot = (view.middle - foot) * DOWNWARDS;
        let reach = self.half_extent * view.scale;
        let needed = ((reach - from_foot) / share).max((reach + from_foot) / (1.0 - share));
        let size = size * (needed / size).max_element().max(1.0);
        (
            camera,
            Spread { top_left: foot - share * size * DOWNWARDS, size, wall: viewpoint.wall },
            view,
        )
    }

    /// The photograph is cropped to the picture's shape, and the lamps go where it says.
    fn in_photo(&self, photo: &Photo, aspect: f32) -> (Camera, Spread, Crop) {
        /// A crop keeps this much room round the lamps if it can, in the room's units.
        const MARGIN: Vec2 = Vec2::new(0.7, 0.3);
        let camera = self.uncropped(PHOTO_DISTANCE, photo.pitch as f32, 0.0);
        let end = |side: f32, height: f32| {
            camera.project(Vec3::new(side * self.row.x_at(0.0), TABLE + height, 0.0))
        };
        let foot = end(1.0, 0.0);
        let last_top = end(-1.0, LAMP_HEIGHT);
        let size =
            Vec2::new(aspect, 1.0) * (last_top.y - foot.y) / photo.size.unwrap_or(1.0) as f32;
        let top_left = foot - photo.foot.unwrap_or_default().as_vec2() * size * DOWNWARDS;
        let plate = Spread { top_left, size, wall: photo.wall.unwrap_or_default() as f32 };

        let scale = (size / (2.0 * self.half_extent)).min_element();
        let slack = (self.half_extent * scale - (last_top - foot) / 2.0 - MARGIN).max(Vec2::ZERO);
        let lamps = foot.midpoint(last_top);
        let panned =
            (top_left + photo.pan.as_vec2() * size * DOWNWARDS).clamp(lamps - slack, lamps + slack);
        let whole = plate.hold(Crop { middle: panned, scale }, self.half_extent);
        let view = self.closer(&camera, whole, self.settings.zoom.max(1.0), 0.0);
        (camera, plate, plate.hold(view, self.half_extent))
    }
}

/// From a picture's axes, in which y goes down, to the world's, and back.
const DOWNWARDS: Vec2 = Vec2::new(1.0, -1.0);

/// A part of an uncropped camera's picture.
#[derive(Clone, Copy)]
struct Crop {
    middle: Vec2,
    /// The room's units to one of the world's.
    scale: f32,
}

/// Where a room's picture lies in an uncropped camera's.
#[derive(Clone, Copy)]
struct Spread {
    top_left: Vec2,
    size: Vec2,
    /// How far down it the wall meets the table, as a share.
    wall: f32,
}

impl Spread {
    /// `crop`, moved until all of it is on the room's picture.
    fn hold(self, crop: Crop, half_extent: Vec2) -> Crop {
        let middle = self.top_left + self.size * DOWNWARDS / 2.0;
        let slack = (self.size / 2.0 - half_extent * crop.scale).max(Vec2::ZERO);
        Crop { middle: crop.middle.clamp(middle - slack, middle + slack), ..crop }
    }
}
