//! What to draw, as plain data: the only thing that passes from the world to the renderer.

mod morph;
mod vessel;

pub use morph::{ShapeFrame, ShapeSide, TIMING_SIDE};
pub use vessel::Vessel;

use crate::{
    layout::shader_struct,
    scene::{look::Look, water::Water},
};
use glam::{UVec2, Vec2, Vec3, Vec4};
use image::RgbaImage;
use std::sync::Arc;

/// One moment of a [`World`](crate::World), ready for a [`Renderer`](crate::Renderer).
#[derive(Clone, Debug)]
pub struct Frame {
    pub(crate) look: Look,
    /// The background, if it is a picture.
    pub(crate) picture: Option<Arc<RgbaImage>>,
    pub(crate) goo: Option<GooFrame>,
    pub(crate) wax: Option<WaxFrame>,
    pub(crate) water: Option<WaterFrame>,
    pub(crate) stick: Option<StickFrame>,
    pub(crate) shape: Option<ShapeFrame>,
    pub(crate) jelly: Option<JellyFrame>,
}

/// The goo's slots, not yet moved or wrapped: the shaders do that.
#[derive(Clone, Debug, Default)]
pub struct GooFrame {
    /// Seconds of motion since a recent epoch, so that `f32` stays exact after any length of run.
    pub time: f32,
    /// In blend order.
    pub slots: Vec<Slot>,
    /// The character's, if there is one.
    pub eyes: Vec<Bead>,
}

shader_struct! {
    /// One blob.
    struct Slot {
        /// Where it was at `start`.
        position: Vec2,
        velocity: Vec2,
        /// On the clock of [`GooFrame::time`].
        start: f32,
        radius: f32,
        /// Its own k of the smooth minimum, which eases in and out as it comes and goes.
        blend: f32,
        /// See [`pack_color`].
        color: u32,
        /// The cosine and sine of its rotation.
        turn: Vec2,
        /// Lengthens it along its own x, and narrows it along y, by this factor.
        stretch: f32,
        /// Its primitive's number, plus [`SUBTRACTS`] or [`INTERSECTS`]. 0 is a plain circle.
        kind: u32,
    }
}

/// Bits of [`Slot::kind`].
pub const SUBTRACTS: u32 = 1 << 8;
/// See [`SUBTRACTS`].
pub const INTERSECTS: u32 = 1 << 9;
/// The shaders divide by k. This much is a plain union to the eye, with colours anti-aliased.
pub const MIN_BLEND: f32 = 0.001;

/// Packs a linear colour as three 10-bit square roots: finer than 8-bit sRGB everywhere, and
/// unpacked with a multiplication.
pub fn pack_color(linear: Vec3) -> u32 {
    let roots = (linear.map(f32::sqrt) * 1023.0).round().min(Vec3::splat(1023.0)).as_uvec3();
    roots.x | roots.y << 10 | roots.z << 20
}

/// The wax's grid.
#[derive(Clone, Debug)]
pub struct WaxFrame {
    /// Columns and rows.
    pub size: UVec2,
    /// Each cell's colour and signed distance, from the floor up.
    pub cells: Vec<Vec4>,
    /// The grid's lower left corner and size in the world.
    pub origin: Vec2,
    pub extent: Vec2,
    pub vessel: Option<Vessel>,
    /// The colour of the bulb's light.
    pub bulb: Vec3,
}

/// The jelly's outlines, back to front.
#[derive(Clone, Debug)]
pub struct JellyFrame {
    pub shapes: Vec<JellyShape>,
    /// `ring` points for each shape, anticlockwise and relative to its centre.
    pub points: Vec<Vec2>,
    pub ring: usize,
}

/// One blob of jelly.
#[derive(Clone, Copy, Debug)]
pub struct JellyShape {
    pub centre: Vec2,
    /// At rest; it decides how finely the blob is drawn, so that this does not change as it wobbles.
    pub radius: f32,
    pub color: Vec3,
}

/// The water's surface and look.
#[derive(Clone, Debug)]
pub struct WaterFrame {
    /// At evenly spaced points, from the left edge to the right.
    pub heights: Vec<f32>,
    pub settings: Water,
    /// How far its maps have scrolled.
    pub drift: Vec2,
    pub pictures: WaterPictures,
    pub spray: Vec<Bead>,
}

impl WaterFrame {
    /// Every layer of the water's maps is back where it began after this much drift.
    pub const DRIFT_PERIOD: f64 = 4.0;
}

/// The user's own textures for the water.
#[derive(Clone, Debug, Default)]
pub struct WaterPictures {
    pub map: Option<Arc<RgbaImage>>,
    pub overlay: Option<Arc<RgbaImage>>,
}

shader_struct! {
    /// A small ball that blends with nothing: an eye, or a drop of spray.
    struct Bead {
        centre: Vec2,
        radius: f32,
        /// Its height as a multiple of its width.
        squash: f32,
        color: Vec4,
    }
}

shader_struct! {
    /// The stick.
    struct StickFrame {
        centre: Vec2,
        /// From the centre.
        knob: Vec2,
        color: Vec3,
        radius: f32,
    }
}
