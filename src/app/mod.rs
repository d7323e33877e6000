//! The window and its kin: thin hosts of the [`Player`](crate::player::Player), and the only users
//! of winit and egui. The files here serve a desktop and a page alike. What differs is behind the
//! traits in `platform.rs`, which `desktop/` and `web/` implement.

mod bookmark;
#[cfg(not(target_family = "wasm"))]
pub mod desktop;
mod desktop_state;
mod driver;
mod events;
mod host;
#[cfg(any(test, target_family = "wasm"))]
mod link;
mod message;
mod options;
mod output;
mod pacing;
mod platform;
mod scaling;
mod ui;
#[cfg(target_family = "wasm")]
pub mod web;

#[cfg(not(target_family = "wasm"))]
pub use desktop::terminal::tell;
#[cfg(desktop)]
pub use options::SizeSource;
pub use options::{Mode, Options, Placement};

/// Whether this is the page, which cannot listen, record a clip, be a widget or quit.
const IS_WEB: bool = cfg!(target_family = "wasm");
