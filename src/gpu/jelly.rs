//! The jelly's passes: see `shaders/jelly.wgsl`.

use super::{
    kit::{HALF_FLOATS, Kit},
    program::{Binding, COLOR_ONLY, Constants, Group, Module, OVER, Program, SAMPLED, module},
    recorder::{Pass, Recorder},
    sampled::Sampled,
};
use crate::{frame::JellyFrame, layout::shader_struct, scene::look::Look};
use glam::{UVec2, Vec2, Vec4};

/// These two are in the shader too. Every device takes textures of this size.
const DATA_WIDTH: usize = 2048;
const ATLAS_SIDE: u32 = 2048;
/// A distance field is so smooth that one texel serves this many pixels each way.
const PIXELS_PER_TEXEL: f32 = 7.0;
/// An outline gets points enough that no chord strays further than this from it, in pixels.
const MAX_FACET: f32 = 0.2;

shader_struct! {
    /// See `shaders/jelly.wgsl`.
    struct JellyRecord {
        centre: Vec2,
        first_point: f32,
        point_count: f32,
        low: Vec2,
        high: Vec2,
        patch_corner: Vec2,
        patch_side: Vec2,
        color: Vec4,
        reaches: [f32; 8],
    }
}

/// The jelly's shaders.
pub static MODULE: Module = module!("jelly": "jelly");
const DATA: Group = &[Binding::FloatTable];
static PATCHES: Program = Program {
    module: &MODULE,
    vertex: "patch_corner",
    fragment: "fill_patch",
    groups: &[DATA],
    blend: None,
};
static CELLS: Program = Program {
    vertex: "octagon_corner",
    fragment: "jelly_cells",
    groups: &[DATA, SAMPLED],
    blend: COLOR_ONLY,
    ..PATCHES
};
static JELLY: Program = Program { fragment: "jelly_pixel", blend: OVER, ..CELLS };

/// The jelly's resources for one size of picture.
pub struct JellyPasses {
    /// World units per pixel.
    pixel: f32,
    texels: Vec<Vec4>,
    data: (wgpu::TextureView, wgpu::BindGroup),
    atlas: Sampled,
    count: u32,
}

fn data_texture(kit: &Kit, rows: usize) -> (wgpu::TextureView, wgpu::BindGroup) {
    let view =
        kit.table(UVec2::new(DATA_WIDTH as u32, rows as u32), wgpu::TextureFormat::Rgba32Float);
    (view.clone(), kit.bind(DATA, &[&view]))
}

impl JellyPasses {
    /// For a picture of `size` pixels.
    pub fn new(kit: &Kit, size: UVec2) -> Self {
        Self {
            pixel: 2.0 / size.min_element() as f32,
            texels: Vec::new(),
            data: data_texture(kit, 8),
            atlas: Sampled::new(kit, kit.canvas(UVec2::splat(ATLAS_SIDE), HALF_FLOATS)),
            count: 0,
        }
    }

    /// Uploads the outlines and fills the atlas.
    pub fn prepare(&mut self, recorder: &mut Recorder<'_>, jelly: &JellyFrame, look: &Look) {
        let margin = look.halo() as f32 + self.pixel;
        // Patches shrink until all fit. At their smallest the most blobs that there can be do.
        let mut detail = 1.0;
        while !self.lay_out(jelly, margin, detail) && detail > 1e-3 {
            detail *= 0.7;
        }
        let (kit, rows) = (recorder.kit, self.texels.len().div_ceil(DATA_WIDTH).max(1));
        self.texels.resize(rows * DATA_WIDTH, Vec4::ZERO);
        if rows > self.data.0.texture().height() as usize {
            self.data = data_texture(kit, rows.next_power_of_two());
        }
        kit.fill(&self.data.0, bytemuck::cast_slice(&self.texels));
        self.count = jelly.shapes.len() as u32;
        let mut pass = recorder.pass("jelly: atlas", &[&self.atlas.view], wgpu::LoadOp::Load);
        pass.set(&PATCHES, &[], &[&self.data.1]);
        pass.raw.draw(0..6, 0..self.count);
    }

    /// Writes the records and the outlines, with the patches on shelves; false if they overflow.
    fn lay_out(&mut self, jelly: &JellyFrame, margin: f32, detail: f32) -> bool {
        const RECORD_TEXELS: usize = size_of::<JellyRecord>() / size_of::<Vec4>();
        self.texels.clear();
        self.texels.resize(jelly.shapes.len() * RECORD_TEXELS, Vec4::ZERO);
        let directions: [Vec2; 8] =
            std::array::from_fn(|i| Vec2::from_angle(i as f32 * std::f32::consts::FRAC_PI_4));
        let (mut corner, mut shelf_height) = (UVec2::ZERO, 0);
        for (index, (shape, ring)) in
            jelly.shapes.iter().zip(jelly.points.chunks(jelly.ring)).enumerate()
        {
            let (radius_in_pixels, first_point) = (shape.radius / self.pixel, self.texels.len());
            let wanted_points =
                std::f32::consts::PI * (radius_in_pixels / (2.0 * MAX_FACET)).sqrt();
            let steps = (wanted_points * detail / ring.len() as f32).round().clamp(1.0, 16.0);
            add_outline(&mut self.texels, ring, steps as usize);
            let points = self.texels[first_point..].iter().map(|texel| Vec2::new(texel.x, texel.y));
            let reaches = directions.map(|way| {
                points.clone().map(|point| point.dot(way)).fold(f32::MIN, f32::max) + margin
            });

            let across = 2.0 * (shape.radius + margin) / self.pixel;
            let side = (((across / PIXELS_PER_TEXEL).max(across.min(16.0)) + 2.0).min(160.0)
                * detail)
                .max(8.0) as u32;
            if corner.x + side > ATLAS_SIDE {
                (corner, shelf_height) = (UVec2::new(0, corner.y + shelf_height), 0);
            }
            // A border of one texel keeps bilinear taps out of the next patch.
            let (low, high) =
                (-Vec2::new(reaches[4], reaches[6]), Vec2::new(reaches[0], reaches[2]));
            let border = (high - low) / (side - 2) as f32;
            let record = JellyRecord {
                centre: shape.centre,
                first_point: first_point as f32,
                point_count: (self.texels.len() - first_point) as f32,
                low: low - border,
                high: high + border,
                patch_corner: corner.as_vec2(),
                patch_side: Vec2::splat(side as f32),
                color: shape.color.extend(1.0),
                reaches,
            };
            self.texels[index * RECORD_TEXELS..][..RECORD_TEXELS]
                .copy_from_slice(bytemuck::cast_slice(&[record]));
            (corner.x, shelf_height) = (corner.x + side, shelf_height.max(side));
        }
        corner.y + shelf_height <= ATLAS_SIDE && self.texels.len() <= DATA_WIDTH * DATA_WIDTH
    }

    /// Paints its colours on a relief's cells, so that it glows.
    pub fn draw_cells(&self, pass: &mut Pass<'_>) {
        self.draw_with(pass, &CELLS, &[]);
    }

    /// Draws the jelly over the scene.
    pub fn draw(&self, pass: &mut Pass<'_>, lighting: Constants<'_>) {
        self.draw_with(pass, &JELLY, lighting);
    }

    fn draw_with(&self, pass: &mut Pass<'_>, program: &Program, constants: Constants<'_>) {
        pass.set(program, constants, &[&self.data.1, &self.atlas.group]);
        pass.raw.draw(0..18, 0..self.count);
    }
}

/// Adds `steps` points for each of `ring`'s, with their normals, along a Catmull-Rom spline.
fn add_outline(texels: &mut Vec<Vec4>, ring: &[Vec2], steps: usize) {
    for index in 0..ring.len() {
        let [before, a, b, after] =
            [ring.len() - 1, 0, 1, 2].map(|offset| ring[(index + offset) % ring.len()]);
        let (start, end) = ((b - before) / 2.0, (after - a) / 2.0);
        for t in (0..steps).map(|step| step as f32 / steps as f32) {
            let bulge = (start - (b - a)) * (1.0 - t) - (end - (b - a)) * t;
            let normal = -start.lerp(end, t).perp().normalize_or_zero();
            texels.push((a.lerp(b, t) + bulge * t * (1.0 - t), normal).into());
        }
    }
}
