//! The world and its layers. Nothing here knows of wgpu or winit.

mod assets;
mod clock;
mod command;
mod edits;
mod gestures;
mod goo;
mod jelly;
mod keys;
mod morph;
mod paint;
mod pointer;
mod stage;
pub mod state;
mod stepping;
mod stick;
#[cfg(test)]
mod tests;
mod view;
mod water;
mod wax;
mod world;

pub use command::Command;
pub use world::World;

/// A named generator, because a saved seed must keep its picture in every release.
type Random = rand_pcg::Pcg32;

/// A number as a saved scene has it: to a millionth, far below a pixel, so that people can read it.
fn tidy(number: f64) -> f64 {
    (number * 1e6).round() / 1e6
}

/// Half the width and height, in the world's units, of a picture of `size` pixels.
pub fn half_extent(size: [u32; 2]) -> glam::DVec2 {
    let size = glam::UVec2::from(size).max(glam::UVec2::ONE).as_dvec2();
    size / size.min_element()
}
