//! A room is data: a picture of it by day, perhaps another by a lamp's light, and where a lamp stands in
//! those. A user's photograph is the first of them alone. `examples/bake_rooms` makes the built-in ones.

use super::{super::settings::Place, plate::Plate};
use image::ImageFormat;
use serde::Deserialize;
use std::sync::{Arc, LazyLock};

/// The pictures of a room. Clones share them.
#[derive(Clone, Debug)]
pub struct Room {
    pub by_day: Arc<Plate>,
    pub baked: Option<Baked>,
}

/// What a built-in room has besides.
#[derive(Clone, Debug)]
pub struct Baked {
    /// With the shadows and the highlights of one white lamp, which stands at the viewpoint's foot.
    pub by_lamp: Arc<Plate>,
    pub viewpoint: Viewpoint,
}

/// How a picture of a room was taken. Places are in shares of it, from its top left corner.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Viewpoint {
    /// Where a lamp's foot is.
    pub foot: [f32; 2],
    /// How far down it the wall meets the table, behind that.
    pub wall: f32,
    /// What it spans from top to bottom at the lamp, in the room's units.
    pub height: f32,
    /// From the eye to the lamp.
    pub distance: f32,
    /// Degrees that the camera looked down, and leaned to the left.
    pub pitch: f32,
    pub roll: f32,
    /// That of the lamp in [`Baked::by_lamp`].
    pub lamp_power: f32,
}

/// The room that has these files in `assets/rooms/`. It is decoded when it is first asked for.
macro_rules! baked {
    ($name:literal) => {{
        static ROOM: LazyLock<Room> = LazyLock::new(|| {
            Room::decode(
                include_bytes!(concat!("../../../../../assets/rooms/", $name, "-day.jpg")),
                include_bytes!(concat!("../../../../../assets/rooms/", $name, "-lamp.jpg")),
                include_str!(concat!("../../../../../assets/rooms/", $name, ".toml")),
            )
        });
        Some(ROOM.clone())
    }};
}

impl Room {
    /// The built-in room of `place`, unless that is true black.
    pub fn at(place: Place) -> Option<Self> {
        match place {
            Place::Curtain => baked!("curtain"),
            Place::Desk => baked!("desk"),
            Place::Shelf => baked!("shelf"),
            Place::Black => None,
        }
    }

    fn decode(by_day: &[u8], by_lamp: &[u8], viewpoint: &str) -> Self {
        let [by_day, by_lamp] = [by_day, by_lamp].map(|bytes| {
            let picture = image::load_from_memory_with_format(bytes, ImageFormat::Jpeg);
            Arc::new(Plate::new(picture.expect("a test opens each room").into_rgba8().into()))
        });
        let viewpoint = toml::from_str(viewpoint).expect("a test opens each room");
        Self { by_day, baked: Some(Baked { by_lamp, viewpoint }) }
    }
}
