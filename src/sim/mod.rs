//! The layers, and what they are built from. A layer is one folder of `layers/`, and [`Layer`] is
//! all that the world knows of it.

mod assets;
mod bead;
pub mod casting;
pub mod clock;
mod context;
#[cfg(feature = "app")]
pub mod controls;
mod couplings;
mod dimmer;
mod frame;
mod hearing;
mod layer;
pub mod layers;
pub mod lettering;
#[cfg(desktop)]
pub mod looping;
mod paint;
mod pointer;
pub mod stage;
pub mod wall_time;

pub use assets::Assets;
pub use bead::Bead;
pub use context::{Context, Setup};
pub use couplings::Couplings;
pub use frame::Frame;
pub use hearing::{Hearing, Pulse, SoundState};
pub use layer::{Activity, HitBounds, Layer, LiveLayer, Made, Reply, Tool};
pub use pointer::{Grip, Pointer};

/// Normal gravity, in units per second squared.
const GRAVITY: f32 = 4.0;

/// A named generator, because a saved seed must keep its picture in every release.
pub(crate) type Random = rand_pcg::Pcg32;

/// A number as a saved scene has it: to a millionth, far below a pixel, so that people can read it.
pub fn round_for_saving(number: f64) -> f64 {
    (number * 1e6).round() / 1e6
}

/// A position as a saved scene has it. In an absurdly long picture it can be past what a scene may say.
fn saved_position(position: glam::DVec2) -> glam::DVec2 {
    let range = crate::settings::COORDINATE;
    position.map(|part| round_for_saving(part).clamp(*range.start(), *range.end()))
}
