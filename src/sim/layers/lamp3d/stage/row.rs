//! How many lamps stand in the picture, and where. The room's units are the classic lamp's.

use super::super::{
    bottle::{Bottle, Design},
    settings::Lamp3dSettings,
};
use glam::{DVec2, Vec2, Vec3};

/// The height of whatever the lamps stand on.
pub const TABLE: f32 = -1.25;
/// About how tall a lamp of any kind is.
pub const LAMP_HEIGHT: f32 = 3.7;
/// Half the width and height of a picture of one lamp, with some table under it.
const ONE_LAMP: Vec2 = Vec2::new(0.72, 2.12);
/// Half the height of a picture of several, which shows the shelf's edge too.
const ROW_HALF_HEIGHT: f32 = 2.25;
/// The least and the most room from one lamp's axis to the next.
const SPACINGS: [f32; 2] = [1.42, 2.1];
/// A fitted row keeps this many lamps even on a phone.
const FEWEST_FITTED: usize = 2;

/// Where a lamp's own axes lie in the room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stand {
    pub origin: Vec3,
    /// The room's units to one of the lamp's.
    pub size: f32,
}

impl Stand {
    /// For `bottle`, with its axis at `x`.
    fn new(bottle: Bottle, x: f32) -> Self {
        let Design { foot, size, .. } = *bottle.design();
        Self { origin: Vec3::new(x, TABLE - foot * size, 0.0), size }
    }

    /// From the lamp's axes to the room's.
    pub fn room_from_lamp(self, point: Vec3) -> Vec3 {
        self.origin + point * self.size
    }

    /// From the room's axes to the lamp's.
    pub fn lamp_from_room(self, point: Vec3) -> Vec3 {
        (point - self.origin) / self.size
    }
}

/// The lamps that show, evenly spaced along x round the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row {
    pub count: usize,
    pub spacing: f32,
}

impl Row {
    /// Those of `settings`, in a picture of `half_extent`.
    pub fn new(settings: &Lamp3dSettings, half_extent: DVec2) -> Self {
        let [tightest, loosest] = SPACINGS;
        let width = 2.0 * ROW_HALF_HEIGHT * (half_extent.x / half_extent.y) as f32;
        let mut count = settings.count();
        if settings.fit {
            // The picked lamp always shows, since the panel changes it.
            let fitting = ((width / tightest) as usize).max(FEWEST_FITTED);
            count = count.min(fitting).max(settings.picked() + 1);
        }
        Self { count, spacing: (width / count as f32).clamp(tightest, loosest) }
    }

    /// The x of the lamp numbered `index`, or of a place between two.
    pub fn x_at(self, index: f32) -> f32 {
        (index - (self.count - 1) as f32 / 2.0) * self.spacing
    }

    /// Where the lamp numbered `index` stands, which has `bottle`.
    pub fn stand(self, index: usize, bottle: Bottle) -> Stand {
        Stand::new(bottle, self.x_at(index as f32))
    }

    /// Half the width and height of the least picture that shows it whole.
    pub fn half_size(self) -> Vec2 {
        if self.count == 1 {
            return ONE_LAMP;
        }
        Vec2::new(self.count as f32 * self.spacing / 2.0, ROW_HALF_HEIGHT)
    }
}
