//! The goo, ready to draw.

use super::{
    blob::{Blob, ease},
    blobs::Blobs,
    settings::{GooSettings, Op},
};
use crate::{
    look::Look,
    settings::Choice,
    shader_struct::shader_struct,
    sim::{Bead, paint::Colors},
};
use glam::{DVec2, Vec2, Vec3};

/// The shaders' clock restarts this often. An `f32` of this size counts in microseconds.
const EPOCH_SECONDS: f64 = 16.0;
/// Marbling sets in once a blob is this large. Until then it would hardly show, and costs nothing.
const MARBLED_RADIUS: f64 = 0.28;
/// Marbling reaches its full strength over this much more radius.
const MARBLING_RAMP: f64 = 0.1;

/// The goo's slots, not yet moved or wrapped: the shaders do that.
#[derive(Clone, Debug, Default)]
pub struct GooFrame {
    /// Seconds of motion since a recent epoch, so that `f32` stays exact after any length of run.
    pub time: f32,
    /// In blend order.
    pub slots: Vec<Slot>,
    /// The character's eyes, if there is one.
    pub eyes: Vec<Bead>,
    /// The character's slot.
    #[cfg(desktop)]
    pub character: Option<usize>,
    /// How strongly deep goo is marbled, from 0 to 1, if it ever is.
    pub marbling: Option<f32>,
}

#[cfg(desktop)]
impl GooFrame {
    /// Moves each blob by what `by` makes of its velocity. The character, whose eyes are drawn
    /// apart, stays.
    pub fn shift(&mut self, by: impl Fn(Vec2) -> Vec2) {
        for (index, slot) in self.slots.iter_mut().enumerate() {
            if Some(index) != self.character {
                slot.position += by(slot.velocity);
            }
        }
    }
}

impl Blobs {
    /// The slots, with every path restarted at the latest epoch so that their numbers are small.
    pub fn frame(&self, settings: &GooSettings, look: &Look, colors: Colors<'_>) -> GooFrame {
        let epoch = (self.motion() / EPOCH_SECONDS).floor() * EPOCH_SECONDS;
        // An inflated or soft blob of radius 0 still shows, so coming and going start below 0.
        let halo = look.halo();
        let slot = |blob: &Blob| {
            let start = blob.start.max(epoch);
            let presence = blob.presence_at(self.time);
            let is_smooth = matches!(blob.op, Op::Blend | Op::SmoothSubtract | Op::SmoothIntersect);
            let operator = match blob.op {
                Op::Blend | Op::Union => 0,
                Op::Subtract | Op::SmoothSubtract => SUBTRACTS,
                Op::Intersect | Op::SmoothIntersect => INTERSECTS,
            };
            let blend = if is_smooth { settings.blend * presence } else { 0.0 };
            Slot {
                turn: DVec2::from_angle(blob.rotation).as_vec2(),
                stretch: blob.stretch as f32,
                kind: blob.shape.index() as u32 | operator,
                position: self.wrap(blob.position_at(start)).as_vec2(),
                velocity: blob.velocity.as_vec2(),
                start: (start - epoch) as f32,
                radius: (self.shown_radius(blob) - halo * (1.0 - presence)) as f32,
                blend: (blend as f32).max(MIN_BLEND),
                color: pack_color(colors.linear(blob.paint)),
            }
        };
        let largest = self.blobs.iter().map(|blob| blob.radius_at(self.time)).fold(0.0, f64::max);
        GooFrame {
            time: (self.motion() - epoch) as f32,
            slots: self.blobs.iter().map(slot).collect(),
            #[cfg(desktop)]
            character: self.blobs.iter().position(|blob| self.is_character(blob)),
            eyes: self.eyes(),
            marbling: settings
                .marbled
                .then(|| ease((largest - MARBLED_RADIUS) / MARBLING_RAMP) as f32),
        }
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

/// The bit of [`Slot::kind`] for a blob that is cut out of those before it.
pub const SUBTRACTS: u32 = 1 << 8;
/// The bit of [`Slot::kind`] for a blob that keeps only what it overlaps of those before it.
pub const INTERSECTS: u32 = 1 << 9;
/// The shaders divide by k. This much is a plain union to the eye, with colours anti-aliased.
pub const MIN_BLEND: f32 = 0.001;

/// Packs a linear colour as three 10-bit square roots: finer than 8-bit sRGB everywhere, and
/// unpacked with a multiplication.
pub fn pack_color(linear: Vec3) -> u32 {
    const TEN_BIT_MAX: f32 = 1023.0;
    let roots =
        (linear.map(f32::sqrt) * TEN_BIT_MAX).round().min(Vec3::splat(TEN_BIT_MAX)).as_uvec3();
    roots.x | roots.y << 10 | roots.z << 20
}
