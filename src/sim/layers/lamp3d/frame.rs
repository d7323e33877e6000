//! What the renderer needs of the 3D lamps.

use super::{
    light::{LightFrame, Optics},
    settings::Metal,
    solver::{Distances, FlakeFrame, SPECKS},
    stage::{Camera, Placement, Room, Row, Stand},
};
use glam::{Vec3, Vec4};
use std::sync::Arc;

/// The 3D lamps at one moment.
#[derive(Clone, Debug)]
pub struct Lamp3dFrame {
    /// From left to right. There is at least one.
    pub lamps: Vec<LampFrame>,
    pub row: Row,
    pub camera: Camera,
    pub backdrop: Backdrop,
    /// The share of its light by day that their room has.
    pub room_light: f32,
}

/// What is behind them.
#[derive(Clone, Debug)]
pub enum Backdrop {
    /// The scene's background.
    Open,
    Black,
    Room(Room, Placement),
}

/// One of them.
#[derive(Clone, Debug)]
pub struct LampFrame {
    pub stand: Stand,
    pub distances: Arc<Distances>,
    /// How far the moment is through the last stride: from 0 to 1, and in whole steps.
    pub between: f32,
    pub steps_shown: u32,
    /// How far a beat has shaken the wax, from about -1 to 1.
    pub quiver: f32,
    pub light: LightFrame,
    pub optics: Optics,
    /// Each one's place and radius.
    pub specks: [Vec4; SPECKS],
    /// Empty unless it is a glitter lamp.
    pub flakes: Vec<FlakeFrame>,
    pub metal: Metal,
    /// The colour of painted metal, in linear light.
    pub paint: Vec3,
    /// The share of the wax that has set.
    pub set_share: f32,
    /// The bulb's light, which is 1 as usual.
    pub brightness: f32,
}
