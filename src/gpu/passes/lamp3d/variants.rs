//! The values of the shaders' `override` constants that a lamp calls for.

use crate::{
    gpu::layer_pass::View,
    sim::layers::lamp3d::{Backdrop, Lamp3dFrame, LampFrame, Room, USUAL_RESOLUTION},
};

type Constant = (&'static str, f32);

/// The pixels to a cell of the wax's grid from which its detail is usual, and close.
const USUAL_PIXELS: f32 = 4.0;
const CLOSE_PIXELS: f32 = 14.0;

/// How finely the wax is read.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Distant,
    Usual,
    Close,
}

impl Detail {
    pub const ALL: [Self; 3] = [Self::Distant, Self::Usual, Self::Close];

    /// That for `lamp` of `frame`.
    pub fn of(frame: &Lamp3dFrame, lamp: &LampFrame, view: &View<'_>) -> Self {
        /// A grid coarser than the usual one has small blobs of so few cells that their corners show
        /// from this many.
        const COARSE_CLOSE_PIXELS: f32 = 6.0;
        let is_coarse = lamp.distances.resolution() < USUAL_RESOLUTION as f32;
        match pixels_per_cell(frame, lamp, view) {
            ..USUAL_PIXELS => Self::Distant,
            COARSE_CLOSE_PIXELS.. if is_coarse => Self::Close,
            ..CLOSE_PIXELS => Self::Usual,
            _ => Self::Close,
        }
    }

    /// See `shaders/lamp3d/march.wgsl`.
    pub fn constants(self) -> [Constant; 2] {
        [
            ("IS_DISTANT", f32::from(self == Self::Distant)),
            ("IS_CLOSE", f32::from(self == Self::Close)),
        ]
    }
}

/// The pixels from one line of sight of the coarse picture of `lamp` to the next: see `shaders/lamp3d/refine.wgsl`.
pub fn spacing(frame: &Lamp3dFrame, lamp: &LampFrame, view: &View<'_>) -> u32 {
    if pixels_per_cell(frame, lamp, view) < CLOSE_PIXELS { 2 } else { 4 }
}

/// The width in pixels of a cell of the grid of `lamp`, which is in `frame`.
pub fn pixels_per_cell(frame: &Lamp3dFrame, lamp: &LampFrame, view: &View<'_>) -> f32 {
    let cells_across = 2.0 * frame.camera.scale() / lamp.stand.size * lamp.distances.resolution();
    view.size.min_element() as f32 / cells_across
}

/// Whether `frame` is of a flat tank.
pub fn is_tank(frame: &Lamp3dFrame) -> bool {
    frame.lamps[0].distances.interior.bottle.fills_picture()
}

/// The walls that a line of sight crosses: see `shaders/lamp3d/bottle.wgsl`.
pub fn walls(frame: &Lamp3dFrame) -> [Constant; 1] {
    [("IS_TANK", f32::from(is_tank(frame)))]
}

/// The room that it stands in, if any.
pub fn room(frame: &Lamp3dFrame) -> Option<&Room> {
    if let Backdrop::Room(room, _) = &frame.backdrop { Some(room) } else { None }
}

/// See `shaders/lamp3d/response.wgsl`.
pub fn lights(frame: &Lamp3dFrame) -> [Constant; 1] {
    [("IS_ROW", f32::from(frame.lamps.len() > 1))]
}

/// See `shaders/lamp3d/compose.wgsl`.
pub fn sensor(frame: &Lamp3dFrame) -> [Constant; 1] {
    [("IS_ON_BLACK", f32::from(matches!(frame.backdrop, Backdrop::Black)))]
}
