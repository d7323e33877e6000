//! Small round things that any layer may add to its frame.

use crate::shader_struct::shader_struct;
use glam::{Vec2, Vec4};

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
