//! Where in the picture each lamp is, so that a pass covers only the pixels that need it.

use crate::sim::layers::lamp3d::{
    Lamp3dFrame, LampFrame, TABLE,
    bottle::{HEIGHT, Profile, Round, WALL},
};
use glam::{UVec2, Vec2, Vec3, Vec4};
use std::ops::Range;

/// An outline is blurred over less than this many pixels.
const BLUR_PIXELS: f32 = 3.0;

/// A box of whole pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// Its top left corner, and its bottom right.
    pub start: UVec2,
    pub end: UVec2,
}

impl Bounds {
    /// Round the glass and the metal of the lamp numbered `index`, within its column of a picture of
    /// `size`. It has no area if the lamp is out of sight.
    pub fn of_lamp(frame: &Lamp3dFrame, index: usize, size: UVec2) -> Self {
        Self::of_part(frame, index, size, f32::MIN..f32::MAX)
    }

    /// Round the base of the lamp numbered `index`, and round its cap.
    pub fn of_metal(frame: &Lamp3dFrame, index: usize, size: UVec2) -> [Self; 2] {
        let cap = Self::of_part(frame, index, size, HEIGHT..f32::MAX);
        let mut base = Self::of_part(frame, index, size, f32::MIN..0.0);
        // In a tiny picture their margins meet, and no pixel may be blended twice.
        base.start.y = base.start.y.max(cap.end.y).min(base.end.y);
        [base, cap]
    }

    /// Round as much of it as lies between these `heights` of its own.
    fn of_part(frame: &Lamp3dFrame, index: usize, size: UVec2, heights: Range<f32>) -> Self {
        let lamp = &frame.lamps[index];
        let design = lamp.distances.interior.bottle.design();
        let Some(Round { radius, cap_radius, top, .. }) = design.round else {
            return Self { start: UVec2::ZERO, end: size };
        };
        let radius = if heights.start < HEIGHT { radius } else { cap_radius };
        let foot = lamp.stand.lamp_from_room(Vec3::Y * TABLE).y;
        let away = (lamp.stand.origin - frame.camera.eye).with_y(0.0).normalize() * radius;
        let across = away.cross(Vec3::Y);
        let mut start = Vec2::INFINITY;
        let mut end = Vec2::NEG_INFINITY;
        for corner in [away + across, away - across, across - away, -away - across] {
            for height in [heights.start.max(foot), heights.end.min(top)] {
                let pixel = pixel_of(frame, lamp.stand.room_from_lamp(corner.with_y(height)), size);
                start = start.min(pixel - BLUR_PIXELS);
                end = end.max(pixel + BLUR_PIXELS);
            }
        }
        let column = column(frame, index, size);
        let least = Vec2::new(column.x, 0.0);
        let most = Vec2::new(column.y, size.y as f32);
        let [start, end] =
            [start.floor(), end.ceil()].map(|corner| corner.max(least).min(most).as_uvec2());
        Self { start, end }
    }

    /// Round all the lamps that are in sight.
    pub fn of_row(frame: &Lamp3dFrame, size: UVec2) -> Self {
        (0..frame.lamps.len())
            .map(|index| Self::of_lamp(frame, index, size))
            .filter(|own| own.start.cmplt(own.end).all())
            .reduce(|all, own| Self { start: all.start.min(own.start), end: all.end.max(own.end) })
            .unwrap_or(Self { start: UVec2::ZERO, end: UVec2::ONE })
    }

    /// Its left, top, right and bottom.
    pub fn edges(self) -> Vec4 {
        Vec4::from((self.start.as_vec2(), self.end.as_vec2()))
    }

    /// Its width and height.
    pub fn size(self) -> UVec2 {
        self.end - self.start
    }
}

/// The pixel at which `point` of the room is.
fn pixel_of(frame: &Lamp3dFrame, point: Vec3, size: UVec2) -> Vec2 {
    let pixels_per_unit = Vec2::new(0.5, -0.5) * size.min_element() as f32;
    size.as_vec2() / 2.0 + frame.camera.project(point) * pixels_per_unit
}

/// In pixels: the left and right of what one lamp draws, and where it is halfway to each neighbour.
/// They are the same, but that the lamps at the ends draw on to the picture's edges.
pub fn column(frame: &Lamp3dFrame, index: usize, size: UVec2) -> Vec4 {
    // A lamp is widest at its foot, so a camera that leans must part them there, or as near as it shows.
    let middle = frame.camera.eye + frame.camera.towards(Vec2::ZERO);
    let height = (middle.y - frame.camera.scale()).max(TABLE);
    let [left, right] = [-0.5, 0.5].map(|side| {
        let halfway = Vec3::new(frame.row.x_at(index as f32 + side), height, 0.0);
        pixel_of(frame, halfway, size).x.round()
    });
    let width = size.x as f32;
    let start = if index == 0 { 0.0 } else { left.clamp(0.0, width) };
    let end = if index + 1 == frame.lamps.len() { width } else { right.clamp(0.0, width) };
    Vec4::new(start, end, left, right.max(left + 1.0))
}

/// In pixels, a quad round the glass: its left and right at the top and then at the bottom, and its top
/// and bottom.
pub fn glass_quad(
    frame: &Lamp3dFrame,
    lamp: &LampFrame,
    profile: Profile,
    size: UVec2,
) -> (Vec4, Vec2) {
    /// The room that is left at each end and at each side, in the lamp's units.
    const END_MARGIN: f32 = 0.1;
    const SIDE_MARGIN: f32 = 0.015;

    // The bottle is convex, so it lies within the cone that touches it halfway up.
    let middle = HEIGHT / 2.0;
    let across = (lamp.stand.origin - frame.camera.eye).cross(Vec3::Y).normalize();
    let corner = |side: f32, height: f32| {
        let radius =
            profile.radius(middle) + profile.slope(middle) * (height - middle) + WALL + SIDE_MARGIN;
        pixel_of(frame, lamp.stand.room_from_lamp(across * side * radius + Vec3::Y * height), size)
    };
    // Seen from above, the near side of its lower end is lower than the axis there.
    let eye = lamp.stand.lamp_from_room(frame.camera.eye);
    let dip = (profile.radius(0.0) + WALL) * eye.y.max(0.0) / eye.with_y(0.0).length();
    let [top_left, top_right] = [-1.0, 1.0].map(|side| corner(side, HEIGHT + END_MARGIN));
    let [bottom_left, bottom_right] =
        [-1.0, 1.0].map(|side| corner(side, -END_MARGIN.max(dip + END_MARGIN / 2.0)));
    let sides = Vec4::new(top_left.x, top_right.x, bottom_left.x, bottom_right.x);
    let outwards = Vec4::new(-1.0, 1.0, -1.0, 1.0) * BLUR_PIXELS;
    (sides + outwards, Vec2::new(top_left.y - BLUR_PIXELS, bottom_left.y + BLUR_PIXELS))
}
