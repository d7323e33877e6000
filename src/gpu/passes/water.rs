//! The water's pass: see `shaders/water.wgsl`.

use crate::{
    gpu::{
        context::{GpuContext, HALF_FLOATS},
        layer_pass::{FilledRelief, LayerPass, View},
        pipelines::PipelineList,
        program::{Binding::*, Depth, Group, Module, Program, SAMPLED, module},
        recorder::{Pass, QUAD_VERTICES, Recorder},
        sampled::Sampled,
        shared::beads::{BEADS, Beads},
    },
    noise::perlin,
    shader_struct::shader_struct,
    sim::layers::water::{MAX_POINTS, WaterFrame, WaterPictures},
};
use glam::{IVec2, UVec2, Vec2, Vec3, Vec4};
use image::RgbaImage;
use std::sync::Arc;
use wgpu::TextureFormat;

/// The largest offset at a distortion of 1, in the world's units.
const BEND: f32 = 0.042;
/// The side of the built-in offset map, in texels.
const MAP_SIDE: u32 = 192;
/// Noise cells across that map, in its two octaves. They are wider than tall, as ripples are.
const COARSE_CELLS: IVec2 = IVec2::new(5, 9);
const FINE_CELLS: IVec2 = IVec2::new(11, 17);
/// The fine octave's amplitude, against the coarse one's.
const FINE_AMPLITUDE: f32 = 0.25;
/// The most of the way up to the surface that an offset may reach.
const MAX_SHARE_OF_DEPTH: f32 = 0.8;
/// The water's pass starts this many rows of pixels above the highest wave.
const SPARE_ROWS: f32 = 2.0;

shader_struct! {
    /// See `shaders/water.wgsl`.
    struct WaterUniform {
        tint: Vec3,
        caustics: f32,
        bend: Vec2,
        drift: Vec2,
        top: f32,
        segments: f32,
        fade: f32,
        overlay_opacity: f32,
        clarity: f32,
        _padding: [f32; 3],
    }
}

static MODULE: Module = module!("water"; struct WaterUniform);
const INPUTS: Group = &[Uniform, FloatTable, Texture, Texture, Sampler];
static WATER: Program = Program {
    module: &MODULE,
    vertex: "water_corner",
    fragment: "water_pixel",
    groups: &[INPUTS, SAMPLED],
    blend: None,
    depth: Depth::Ignores,
};

/// The water's resources.
pub struct WaterPass {
    size: UVec2,
    uniform: wgpu::Buffer,
    surface: wgpu::TextureView,
    inputs: wgpu::BindGroup,
    pictures: WaterPictures,
    /// The scene that the water bends. Only its rows from `top_row` down are drawn.
    behind: Sampled,
    top_row: u32,
    spray: Beads,
}

fn constants(view: &View<'_>) -> [(&'static str, f32); 2] {
    let water = view.frame.layers.water.as_ref();
    let is_overlaid = water.is_some_and(|water| water.pictures.overlay.is_some());
    [("LIT", view.lit.into()), ("OVERLAID", is_overlaid.into())]
}

impl WaterPass {
    /// Whether it was made with `pictures`.
    fn holds(&self, pictures: &WaterPictures) -> bool {
        let addresses = |of: &WaterPictures| {
            [&of.map, &of.overlay].map(|picture| picture.as_ref().map(Arc::as_ptr))
        };
        addresses(&self.pictures) == addresses(pictures)
    }

    /// Uploads the surface, which is `width` world units wide, and returns its steepest slope. Each
    /// segment's texel holds the height at its start, its rise, and the cosine of its slope.
    fn upload_surface(&self, context: &GpuContext, heights: &[f32], width: f32) -> f32 {
        let segments = (heights.len() - 1) as f32;
        let mut table = vec![Vec4::ZERO; MAX_POINTS];
        let mut steepest = 0.0_f32;
        for (entry, pair) in table.iter_mut().zip(heights.windows(2)) {
            let rise = pair[1] - pair[0];
            let slope = rise * segments / width;
            *entry = Vec4::new(pair[0], rise, slope.hypot(1.0).recip(), 0.0);
            steepest = steepest.max(slope.abs());
        }
        context.fill(&self.surface, bytemuck::cast_slice(&table));
        steepest
    }
}

impl LayerPass for WaterPass {
    fn list_pipelines(view: &View<'_>, list: &mut PipelineList) {
        let sprays = view.frame.layers.water.as_ref().is_some_and(|water| !water.spray.is_empty());
        list.need(&WATER, &constants(view), &[view.format]);
        list.need_if(sprays, &BEADS, &view.lighting, &[view.format]);
    }

    fn new(context: &GpuContext, view: &View<'_>) -> Self {
        let View { size, format, .. } = *view;
        let water = view.frame.layers.water.as_ref();
        let pictures = water.map(|water| water.pictures.clone()).unwrap_or_default();
        let uniform = context.uniform::<WaterUniform>();
        let surface = context.table(UVec2::new(MAX_POINTS as u32, 1), TextureFormat::Rgba32Float);
        let (map_size, offsets) = offset_map(pictures.map.as_deref());
        let map = context.table(map_size, TextureFormat::Rg16Float);
        context.fill_with_halves(&map, bytemuck::cast_slice(&offsets));
        let picture = pictures.overlay.clone().unwrap_or_else(|| Arc::new(RgbaImage::new(1, 1)));
        let overlay =
            context.table_of(picture.dimensions().into(), TextureFormat::Rgba8UnormSrgb, &picture);
        // In the target's own format, the scene's pipelines serve both.
        let behind_format = if format.is_srgb() { format } else { HALF_FLOATS };
        Self {
            size,
            inputs: context.bind(INPUTS, &[&uniform, &surface, &map, &overlay, &context.repeating]),
            uniform,
            surface,
            pictures,
            spray: Beads::new(context),
            behind: Sampled::new(context, context.canvas(size, behind_format)),
            top_row: 0,
        }
    }

    fn prepare<'a>(
        &'a mut self,
        recorder: &mut Recorder<'_>,
        view: &View<'_>,
        _: &mut Vec<FilledRelief<'a>>,
    ) {
        let Some(water) = &view.frame.layers.water else { return };
        let context = recorder.context;
        if !self.holds(&water.pictures) {
            *self = Self::new(context, view);
        }
        self.spray.prepare(context, &water.spray);
        let WaterFrame { heights, settings, .. } = water;
        let pixel = 2.0 / self.size.min_element() as f32;
        let extent = self.size.as_vec2() * pixel;
        let steepest = self.upload_surface(context, heights, extent.x);

        let highest = heights.iter().copied().fold(f32::MIN, f32::max);
        let dry_rows = (extent.y / 2.0 - highest) / pixel;
        self.top_row = ((dry_rows - SPARE_ROWS) as u32).min(self.size.y);
        let bend = (settings.strength * settings.distortion).as_vec2() * BEND;
        let uniform = WaterUniform {
            tint: settings.tint.linear(),
            clarity: settings.clarity as f32,
            _padding: [0.0; 3],
            caustics: settings.caustics as f32,
            bend: bend / extent,
            drift: water.drift,
            top: self.top_row as f32 / self.size.y as f32,
            segments: (heights.len() - 1) as f32,
            // An offset this much smaller than the depth stays under a surface this steep.
            fade: MAX_SHARE_OF_DEPTH / (bend.y + bend.x * steepest.max(1.0) + 1e-6),
            overlay_opacity: settings.overlay_opacity as f32,
        };
        context.write(&self.uniform, &uniform);
    }

    /// Replaces the target's rows from `top_row` down.
    fn draw(&self, pass: &mut Pass<'_>, view: &View<'_>) {
        if self.behind().is_some() {
            pass.set(&WATER, &constants(view), &[&self.inputs, &self.behind.group]);
            pass.raw.draw(0..QUAD_VERTICES, 0..1);
        }
        self.spray.draw(pass, &view.lighting);
    }

    fn behind(&self) -> Option<(&wgpu::TextureView, u32)> {
        (self.top_row < self.size.y).then_some((&self.behind.view, self.top_row))
    }
}

/// The user's DUDV map or tiling noise, from -1 to 1 and centred so that it shifts nothing overall.
fn offset_map(picture: Option<&RgbaImage>) -> (UVec2, Vec<Vec2>) {
    let size = picture.map_or(UVec2::splat(MAP_SIDE), |picture| picture.dimensions().into());
    let offset = |index: u32| {
        let texel = UVec2::new(index % size.x, index / size.x);
        match picture {
            Some(picture) => {
                let [red, green, ..] = picture[(texel.x, texel.y)].0;
                Vec2::new(red.into(), green.into()) / 127.5 - 1.0
            }
            None => noise_offset(texel.as_vec2() / size.as_vec2()),
        }
    };
    let offsets: Vec<Vec2> = (0..size.element_product()).map(offset).collect();
    let sum: glam::DVec2 = offsets.iter().map(|offset| offset.as_dvec2()).sum();
    let mean = (sum / offsets.len() as f64).as_vec2();
    let centred = offsets.iter().map(|offset| (offset - mean).clamp(Vec2::NEG_ONE, Vec2::ONE));
    (size, centred.collect())
}

/// The built-in map at `uv`: two octaves of Perlin noise for each axis.
fn noise_offset(uv: Vec2) -> Vec2 {
    let octave = |cells: IVec2, seed| perlin(uv * cells.as_vec2(), cells, seed);
    let noise = |seed| octave(COARSE_CELLS, seed) + FINE_AMPLITUDE * octave(FINE_CELLS, seed + 2);
    Vec2::new(noise(1), noise(2))
}
