//! What moves in a bottle: the liquid, the wax and its heat, and what floats there. It knows no light,
//! camera or colour. Start at `fluid.rs`, which lists the stages of a step.

mod body;
mod boost;
mod cast;
mod convection;
mod cooling;
mod distances;
mod drops;
mod flakes;
mod flow;
mod fluid;
mod forces;
mod grid;
mod merging;
mod mood;
mod neighbours;
mod pieces;
mod pool;
mod pour;
mod pressure;
mod setting;
mod specks;
mod spires;
mod state;
mod surface;
#[cfg(test)]
pub mod tests;
mod topology;
mod warmth;

// Driving it.
pub use cast::Bay;
pub use convection::Convection;
pub use fluid::{Drive, Fluid, STEP_SECONDS, Spoon, Workspace};
pub use grid::{FLOOR, Grid, LANES, USUAL_RESOLUTION};
pub use mood::Recipe;
pub use pour::MAX_FILL;
pub use warmth::Warmth;

// What it gives to the light, the renderer and `simulate`.
pub use distances::{DISTANCE_BIAS, Distances, TexelBox};
pub use flakes::{FLAKES, FlakeFrame, Flakes};
pub use specks::{SPECKS, Specks};
pub use state::{Lamp3dBodyState, Lamp3dState};
pub use surface::{BAND, share};
