//! A desktop lava-lamp toy, as a library.
//!
//! Data flows one way. A [`Scene`] starts a [`World`]; [`Command`]s and time change it; it yields
//! a [`Frame`]; and a [`Renderer`] draws that into any wgpu texture, or an [`Offscreen`] into
//! pixels.
//!
//! ```no_run
//! use goolamp::{Offscreen, Scene, World};
//!
//! let size = [1280, 720];
//! let mut world = World::new(&Scene::preset("goo")?, size)?;
//! world.advance_to(3.0);
//! let pixels = Offscreen::new(size)?.render(&world.frame())?;
//! goolamp::save_png("goo.png", size, &pixels)?;
//! # Ok::<(), goolamp::Error>(())
//! ```

#[cfg(feature = "app")]
mod app;
mod asset;
mod blocking;
mod cleanup;
#[cfg(desktop)]
mod cli;
mod color;
mod drawing;
mod error;
#[cfg(desktop)]
mod export;
#[cfg(desktop)]
mod ffmpeg;
mod files;
mod gpu;
mod input;
mod look;
mod noise;
mod picture;
#[cfg(feature = "app")]
mod player;
mod scene;
mod settings;
mod shader_struct;
mod sim;
mod slices;
#[cfg(desktop)]
mod sound;
#[cfg(feature = "app")]
mod store;
mod task;
#[cfg(test)]
mod testing;
mod world;

pub use error::{Error, Result};
pub use files::save_png;
pub use gpu::{Offscreen, Renderer, Shader};
pub use input::{Button, Command, Key, world_from_pixel};
pub use look::Material;
pub use scene::{Basics, Scene};
pub use sim::{Frame, layers::state};
pub use slices::{Change, Opening};
/// The version of wgpu that [`Renderer`] takes.
pub use wgpu;
pub use world::World;

/// For this package's own binary, tests and benchmarks. Not public API: it may change in any release.
#[doc(hidden)]
pub mod internal {
    #[cfg(all(feature = "app", target_family = "wasm"))]
    pub use crate::app::web::main;
    #[cfg(desktop)]
    pub use crate::cli::main;
    pub use crate::gpu::{Stopwatch, Timing};

    /// The flat lamp's cells, and its substeps so far.
    pub fn wax_work(world: &crate::World) -> Option<(usize, u64)> {
        world.layers().wax.as_ref().map(|wax| wax.work())
    }

    /// The residual of either lamp's solver: the share of its wax that a step loses or gains by error.
    pub fn wax_correction(world: &crate::World) -> Option<f64> {
        let layers = world.layers();
        let flat = layers.wax.as_ref().map(|wax| wax.correction_per_step());
        flat.or(layers.lamp3d.as_ref().map(|lamp| lamp.correction_per_step()))
    }
}
