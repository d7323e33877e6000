//! Passes and resources that serve every layer.

pub mod backdrop;
pub mod beads;
pub mod globals;
pub mod present;
pub mod profile;
pub mod relief;
pub mod tiles;
