//! Drawing a [`Frame`](crate::Frame) with wgpu. Nothing here sees the world.
//!
//! `passes/` has a file for each layer, and `shared/` the passes that serve them all. The files
//! beside this one are plumbing.

mod context;
mod device;
mod layer_pass;
mod offscreen;
mod passes;
mod pipelines;
mod program;
mod recorder;
mod renderer;
mod sampled;
mod shared;
mod stopwatch;
#[cfg(feature = "app")]
mod swapchain;
#[cfg(test)]
pub mod tests;
mod timer;

pub use layer_pass::Shader;
pub use offscreen::Offscreen;
pub use renderer::Renderer;
pub use stopwatch::{Stopwatch, Timing};
#[cfg(feature = "app")]
pub use {
    context::GpuContext,
    device::Gpu,
    shared::present::{Mix, Viewport},
    swapchain::{Acquired, Swapchain},
};
#[cfg(desktop)]
pub use {
    device::{headless_instance, instance, no_adapter, rank_adapters},
    offscreen::check_size,
};
