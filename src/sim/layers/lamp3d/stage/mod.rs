//! Where the lamps stand, and where they are seen from. The rooms are in `shaders/lamp3d/room.wgsl`.

mod camera;
mod row;

pub use camera::{Camera, MAX_ROW_TURN};
pub use row::{Row, Stand, TABLE};
