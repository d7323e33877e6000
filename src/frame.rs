//! What to draw, as plain data: the only thing that passes from the world to the renderer.

use crate::{layout::shader_struct, scene::look::Look};
use glam::{Vec2, Vec3};
use image::RgbaImage;
use std::sync::Arc;

/// One moment of a [`World`](crate::World), ready for a [`Renderer`](crate::Renderer).
#[derive(Clone, Debug)]
pub struct Frame {
    pub(crate) look: Look,
    /// The background, if it is a picture.
    pub(crate) picture: Option<Arc<RgbaImage>>,
    pub(crate) goo: Option<GooFrame>,
}

/// The goo's slots, not yet moved or wrapped: the shaders do that.
#[derive(Clone, Debug, Default)]
pub struct GooFrame {
    /// Seconds of motion since a recent epoch, so that `f32` stays exact after any length of run.
    pub time: f32,
    /// In blend order.
    pub slots: Vec<Slot>,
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
    }
}

/// Packs a linear colour as three 10-bit square roots: finer than 8-bit sRGB everywhere, and
/// unpacked with a multiplication.
pub fn pack_color(linear: Vec3) -> u32 {
    let roots = (linear.map(f32::sqrt) * 1023.0).round().min(Vec3::splat(1023.0)).as_uvec3();
    roots.x | roots.y << 10 | roots.z << 20
}
