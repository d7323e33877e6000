//! The hosts of a desktop, and all that they need of it: threads, files and the window system.

pub mod ambient;
pub mod area;
mod claim;
#[cfg(wayland)]
mod click_through;
mod crashes;
mod display_loss;
mod event_loop;
mod exports;
pub mod folder_store;
pub mod folders;
mod gamepad;
mod graphics;
pub mod install;
mod jobs;
pub mod launch;
pub mod local_time;
mod native;
pub mod placement;
mod power;
mod preferences;
mod preflight;
mod recovery;
mod routine;
mod screen_reader;
mod services;
pub mod session;
pub mod shell;
pub mod signals;
mod store_thread;
mod switches;
pub mod terminal;
mod thumbnails;
mod transparency;
pub mod wallpaper;
mod widget;
mod window;
mod window_services;

pub use event_loop::run;
