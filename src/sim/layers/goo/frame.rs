//! The goo, ready to draw.

use crate::{shader_struct::shader_struct, sim::Bead};
use glam::{Vec2, Vec3};

/// The goo's slots, not yet moved or wrapped: the shaders do that.
#[derive(Clone, Debug, Default)]
pub struct GooFrame {
    /// Seconds of motion since a recent epoch, so that `f32` stays exact after any length of run.
    pub time: f32,
    /// In blend order.
    pub slots: Vec<Slot>,
    /// The character's, if there is one.
    pub eyes: Vec<Bead>,
    /// The character's slot.
    pub character: Option<usize>,
    /// How strongly deep goo is marbled, from 0 to 1, if it ever is.
    pub marbling: Option<f32>,
}

impl GooFrame {
    /// Moves each blob by what `by` makes of its velocity. The character, whose eyes are drawn
    /// apart, stays.
    pub fn shift(&mut self, by: impl Fn(Vec2) -> Vec2) {
        let others =
            self.slots.iter_mut().enumerate().filter(|slot| Some(slot.0) != self.character);
        others.for_each(|(_, slot)| slot.position += by(slot.velocity));
    }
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
