//! Where the lamps stand, in what room, and where they are seen from.

mod camera;
mod daylight;
mod framing;
mod plate;
mod room;
mod row;
mod survey;

pub use camera::Camera;
pub use daylight::room_light;
pub use framing::{MAX_ROW_TURN, Placement, Shot};
pub use plate::Plate;
pub use room::Room;
pub use row::{LAMP_HEIGHT, Row, Stand, TABLE};
pub use survey::guess;
