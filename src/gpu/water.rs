//! The water's pass: see `shaders/water.wgsl`.

use super::{
    kit::{HALF_FLOATS, Kit},
    program::{Binding::*, Group, Module, Program, SAMPLED, module},
    recorder::Pass,
    sampled::Sampled,
};
use crate::{
    frame::{WaterFrame, WaterPictures},
    layout::shader_struct,
    noise::perlin,
    scene::water::MAX_POINTS,
};
use glam::{IVec2, UVec2, Vec2, Vec4};
use image::RgbaImage;
use std::sync::Arc;
use wgpu::TextureFormat;

/// The largest offset at a distortion of 1, in the world's units.
const BEND: f32 = 0.042;
const MAP_SIDE: u32 = 192;

shader_struct! {
    /// See `shaders/water.wgsl`.
    struct WaterUniform {
        tint: Vec4,
        bend: Vec2,
        drift: Vec2,
        top: f32,
        segments: f32,
        fade: f32,
        overlay_opacity: f32,
    }
}

/// The water's shader.
pub static MODULE: Module = module!("water": "water");
const INPUTS: Group = &[Uniform, FloatTable, Texture, Texture, Sampler];
static WATER: Program = Program {
    module: &MODULE,
    vertex: "water_corner",
    fragment: "water_pixel",
    groups: &[INPUTS, SAMPLED],
    blend: None,
};

/// The water's resources for one size of picture.
pub struct WaterPass {
    size: UVec2,
    uniform: wgpu::Buffer,
    surface: wgpu::TextureView,
    inputs: wgpu::BindGroup,
    pictures: WaterPictures,
    /// The scene that the water bends. Only its rows from `top_row` down are drawn.
    pub behind: Sampled,
    pub top_row: u32,
}

impl WaterPass {
    /// For a picture of `size` pixels on a target of `format`.
    pub fn new(kit: &Kit, size: UVec2, format: TextureFormat, pictures: &WaterPictures) -> Self {
        let uniform = kit.uniform::<WaterUniform>();
        let surface = kit.table(UVec2::new(MAX_POINTS as u32, 1), TextureFormat::Rgba32Float);
        let (map_size, offsets) = offset_map(pictures.map.as_deref());
        let map = kit.table(map_size, TextureFormat::Rg16Float);
        kit.fill_with_halves(&map, bytemuck::cast_slice(&offsets));
        let picture = pictures.overlay.clone().unwrap_or_else(|| Arc::new(RgbaImage::new(1, 1)));
        let overlay =
            kit.table_of(picture.dimensions().into(), TextureFormat::Rgba8UnormSrgb, &picture);
        Self {
            size,
            inputs: kit.bind(INPUTS, &[&uniform, &surface, &map, &overlay, &kit.repeating]),
            uniform,
            surface,
            pictures: pictures.clone(),
            // In the target's own format, the scene's pipelines serve both.
            behind: Sampled::new(
                kit,
                kit.canvas(size, if format.is_srgb() { format } else { HALF_FLOATS }),
            ),
            top_row: 0,
        }
    }

    /// Whether it was made with `pictures`.
    pub fn holds(&self, pictures: &WaterPictures) -> bool {
        let addresses = |of: &WaterPictures| {
            [&of.map, &of.overlay].map(|picture| picture.as_ref().map(Arc::as_ptr))
        };
        addresses(&self.pictures) == addresses(pictures)
    }

    /// Uploads the surface and the settings.
    pub fn prepare(&mut self, kit: &Kit, water: &WaterFrame) {
        let WaterFrame { heights, settings, .. } = water;
        let pixel = 2.0 / self.size.min_element() as f32;
        let (extent, segments) = (self.size.as_vec2() * pixel, (heights.len() - 1) as f32);
        let mut table = vec![Vec4::ZERO; MAX_POINTS];
        let mut steepest = 0.0_f32;
        for (entry, pair) in table.iter_mut().zip(heights.windows(2)) {
            let slope = (pair[1] - pair[0]) * segments / extent.x;
            *entry = Vec4::new(pair[0], pair[1] - pair[0], slope.hypot(1.0).recip(), 0.0);
            steepest = steepest.max(slope.abs());
        }
        kit.fill(&self.surface, bytemuck::cast_slice(&table));

        let highest = heights.iter().copied().fold(f32::MIN, f32::max);
        self.top_row = (((extent.y / 2.0 - highest) / pixel - 2.0) as u32).min(self.size.y);
        let bend = (settings.strength * settings.distortion).as_vec2() * BEND;
        let uniform = WaterUniform {
            tint: settings.tint.linear().extend(settings.caustics as f32),
            bend: bend / extent,
            drift: water.drift,
            top: self.top_row as f32 / self.size.y as f32,
            segments,
            // An offset this much smaller than the depth stays under a surface this steep.
            fade: 0.8 / (bend.y + bend.x * steepest.max(1.0) + 1e-6),
            overlay_opacity: settings.overlay_opacity as f32,
        };
        kit.write(&self.uniform, &uniform);
    }

    /// Replaces the target's rows from `top_row` down.
    pub fn draw(&self, pass: &mut Pass<'_>, lit: bool) {
        let constants = [("LIT", lit.into()), ("OVERLAID", self.pictures.overlay.is_some().into())];
        pass.set(&WATER, &constants, &[&self.inputs, &self.behind.group]);
        pass.raw.draw(0..6, 0..1);
    }
}

/// The user's DUDV map or tiling noise, from -1 to 1 and centred so that it shifts nothing overall.
fn offset_map(picture: Option<&RgbaImage>) -> (UVec2, Vec<Vec2>) {
    let size = picture.map_or(UVec2::splat(MAP_SIDE), |picture| picture.dimensions().into());
    let offset = |index: u32| {
        let (x, y) = (index % size.x, index / size.x);
        let noise = |cells: IVec2, seed| {
            perlin(UVec2::new(x, y).as_vec2() / size.as_vec2() * cells.as_vec2(), cells, seed)
        };
        match picture {
            Some(picture) => {
                Vec2::new(picture[(x, y)][0].into(), picture[(x, y)][1].into()) / 127.5 - 1.0
            }
            // Wider than tall, as ripples are.
            None => Vec2::from([1, 2].map(|seed| {
                noise(IVec2::new(5, 9), seed) + 0.25 * noise(IVec2::new(11, 17), seed + 2)
            })),
        }
    };
    let offsets: Vec<Vec2> = (0..size.element_product()).map(offset).collect();
    let mean = (offsets.iter().map(|offset| offset.as_dvec2()).sum::<glam::DVec2>()
        / offsets.len() as f64)
        .as_vec2();
    (size, offsets.iter().map(|offset| (offset - mean).clamp(Vec2::NEG_ONE, Vec2::ONE)).collect())
}
