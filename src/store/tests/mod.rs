//! The store's rules, on a store in memory that can fail at any write, and on a real folder.

mod migration;
mod model;
pub mod rig;
mod rules;
