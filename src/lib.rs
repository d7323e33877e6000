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

mod app;
mod cli;
mod color;
mod error;
mod export;
mod files;
mod frame;
mod gpu;
mod layout;
mod noise;
mod picture;
mod scene;
mod shape;
mod sim;
#[cfg(test)]
mod testing;

pub use error::{Error, Result};
pub use export::save_png;
pub use frame::Frame;
pub use gpu::{Offscreen, Renderer, Shader};
pub use scene::{
    Scene,
    script::{Button, Key},
};
pub use sim::{Command, World, state};
/// The version of wgpu that [`Renderer`] takes.
pub use wgpu;

/// For this package's own binary and benchmarks. Not public API: it may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::{
        cli::main,
        gpu::{Stopwatch, Timing},
    };
}
