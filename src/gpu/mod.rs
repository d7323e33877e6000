//! Drawing a [`Frame`](crate::Frame) with wgpu. Nothing here sees the world.

mod backdrop;
mod device;
mod globals;
mod goo;
mod jelly;
mod kit;
mod layers;
mod morph;
mod needs;
mod offscreen;
mod pipelines;
mod present;
mod profile;
mod program;
mod recorder;
mod relief;
mod renderer;
mod sampled;
mod stopwatch;
#[cfg(test)]
pub mod tests;
mod tiles;
mod timer;
mod trinkets;
mod water;
mod wax;

#[cfg(all(unix, not(target_os = "macos")))]
pub use device::choose_adapter;
pub use device::{Gpu, headless_instance, no_adapter};
pub use needs::Needs;
pub use offscreen::{Offscreen, check_size};
pub use present::Alpha;
pub use renderer::{Renderer, Shader};
pub use stopwatch::{Stopwatch, Timing};
