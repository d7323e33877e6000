//! What to draw, as plain data: the only thing that passes from the world to the renderer.

use crate::{layout::shader_struct, scene::look::Look};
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
    pub(crate) jelly: Option<JellyFrame>,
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

/// The classic lamp's place in the picture. Its shape, in its own units, is here so that the
/// walls that are simulated are the walls that are drawn.
#[derive(Clone, Copy, Debug)]
pub struct Vessel {
    /// The world's y of the glass's floor.
    pub floor: f32,
    /// World units per unit of the vessel.
    pub scale: f32,
}

impl Vessel {
    /// Half the glass's width at its foot, its belly and its neck, and the belly's height.
    pub const PROFILE: Vec4 = Vec4::new(0.46, 0.55, 0.27, 0.22);
    /// Of the base, the glass and the cap.
    pub const HEIGHTS: Vec3 = Vec3::new(0.85, 2.0, 0.32);
    /// A box round the glass.
    pub const GLASS: Vec2 = Vec2::new(1.125, Self::HEIGHTS.y);

    /// The largest lamp that stands in the middle of a picture.
    pub fn fit(half_extent: Vec2) -> Self {
        let height = Self::HEIGHTS.element_sum();
        let scale = (1.9 * half_extent / Vec2::new(1.3, height)).min_element();
        Self { floor: (Self::HEIGHTS.x - height / 2.0) * scale, scale }
    }

    /// Half the glass's width at `height` above its floor.
    pub fn half_width(height: f32) -> f32 {
        let [foot, belly, neck, belly_height] = Self::PROFILE.to_array();
        let (end, end_height) =
            if height < belly_height { (foot, 0.0) } else { (neck, Self::HEIGHTS.y) };
        belly + (end - belly) * (height - belly_height) / (end_height - belly_height)
    }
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
