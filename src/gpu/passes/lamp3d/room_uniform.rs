//! What the 3D lamps' shaders are told of the room.

use crate::{
    gpu::layer_pass::View,
    shader_struct::shader_struct,
    sim::layers::lamp3d::{Backdrop, Lamp3dFrame},
};
use glam::{FloatExt, Vec2, Vec3, Vec4};

/// A lamp's light counts for this much in a room. At night a phone's camera lifts the shadows round one
/// lamp more than round several, and by day it closes down.
const LAMPLIGHT_ALONE: f32 = 3.2;
const LAMPLIGHT_IN_A_ROW: f32 = 1.6;
const LAMPLIGHT_BY_DAY: f32 = 0.15;
/// A scene's background is the colour of a surface of this albedo, by the room's light at night.
const USUAL_ALBEDO: f32 = 0.6;
/// What a room that has no picture is taken to look like by day.
const PLAIN_ROOM: Vec3 = Vec3::splat(0.3);
/// A photograph is lit about as brightly as if its wall were this far behind, wherever that is: its
/// light falls off with only what this power leaves of the inverse square.
const USUAL_WALL_DEPTH: f32 = 2.6;
const DEPTH_MADE_UP: f32 = 1.3;
/// The share of a photograph's grain that is left to see at night.
const GRAIN_AT_NIGHT: f32 = 0.4;

shader_struct! {
    /// See `shaders/lamp3d/camera.wgsl`.
    struct RoomUniform {
        ambient_top: Vec4,
        ambient_bottom: Vec4,
        uv_per_pixel: Vec2,
        first_uv: Vec2,
        own_light: Vec3,
        daylight: f32,
        wall_depth: f32,
        albedo_gain: f32,
        baked_gain: f32,
        lamplight: f32,
        edge_pixels: f32,
        grain: f32,
        texels_per_pixel: f32,
        _end: f32,
    }
}

impl RoomUniform {
    /// For `frame` in `view`.
    pub fn new(frame: &Lamp3dFrame, view: &View<'_>) -> Self {
        /// The width over which a lens spreads an edge that is in focus, at the least and at the most.
        const EDGE_PIXELS: [f32; 2] = [1.7, 5.0];
        let daylight = frame.room_light;
        let is_black = matches!(frame.backdrop, Backdrop::Black);
        let at_night = if is_black { [Vec4::W; 2] } else { view.frame.look.background.ends() };
        let with_daylight =
            |by_day: Vec3| at_night.map(|end| end + (daylight * by_day).extend(0.0));
        let [ambient_top, ambient_bottom] = with_daylight(PLAIN_ROOM);
        let mut uniform = Self {
            ambient_top,
            ambient_bottom,
            daylight,
            wall_depth: USUAL_WALL_DEPTH,
            edge_pixels: EDGE_PIXELS[0],
            ..bytemuck::Zeroable::zeroed()
        };
        let Backdrop::Room(room, placement) = &frame.backdrop else { return uniform };

        let survey = &room.by_day.survey;
        let pixels_per_unit = view.size.min_element() as f32 / 2.0;
        let corner =
            view.size.as_vec2() / 2.0 + placement.corner * Vec2::new(1.0, -1.0) * pixels_per_unit;
        let night = at_night[0].midpoint(at_night[1]).truncate() / USUAL_ALBEDO;
        [uniform.ambient_top, uniform.ambient_bottom] = with_daylight(survey.mean);
        uniform.uv_per_pixel = (placement.size * pixels_per_unit).recip();
        uniform.first_uv = -corner * uniform.uv_per_pixel;
        uniform.texels_per_pixel = uniform.uv_per_pixel.y * room.by_day.levels[0].height() as f32;
        uniform.own_light = night.min(Vec3::ONE).lerp(Vec3::ONE, daylight);
        uniform.wall_depth = placement.wall_depth;
        uniform.albedo_gain = survey.albedo_gain;
        let by_night = if frame.lamps.len() == 1 { LAMPLIGHT_ALONE } else { LAMPLIGHT_IN_A_ROW };
        uniform.lamplight = by_night.lerp(LAMPLIGHT_BY_DAY, daylight.sqrt());
        match &room.baked {
            // It has the shadows of one lamp.
            Some(baked) if frame.lamps.len() == 1 => {
                uniform.baked_gain = baked.viewpoint.lamp_power.recip()
            }
            Some(_) => {}
            None => {
                uniform.lamplight *= (placement.wall_depth / USUAL_WALL_DEPTH).powf(DEPTH_MADE_UP);
                uniform.edge_pixels = (survey.edge_texels / uniform.texels_per_pixel)
                    .clamp(EDGE_PIXELS[0], EDGE_PIXELS[1]);
                // A pixel that is the mean of several texels has less.
                uniform.grain = survey.grain * GRAIN_AT_NIGHT.lerp(1.0, daylight)
                    / uniform.texels_per_pixel.max(1.0);
            }
        }
        uniform
    }
}
