//! The jelly's passes: see `shaders/jelly.wgsl`.

use crate::{
    gpu::{
        context::{GpuContext, HALF_FLOATS, size_of_view},
        layer_pass::{FilledRelief, LayerPass, View},
        pipelines::PipelineList,
        program::{
            Binding, COLOR_ONLY, Constants, Depth, Group, Module, OVER, Program, SAMPLED, module,
        },
        recorder::{CLEAR, Pass, QUAD_VERTICES, Recorder},
        sampled::Sampled,
        shared::relief::Relief,
    },
    shader_struct::shader_struct,
    sim::layers::jelly::JellyFrame,
};
use glam::{UVec2, Vec2, Vec4};
use std::f32::consts::{FRAC_PI_4, PI};

/// The width of the table of records and outlines. Every device takes textures of this size.
const DATA_WIDTH: usize = 2048;
/// A GPU that draws in tiles stores the whole atlas each frame, so it is no larger than need be.
const ATLAS_SIDES: [u32; 4] = [256, 512, 1024, 2048];
const RECORD_TEXELS: usize = size_of::<JellyRecord>() / size_of::<Vec4>();
/// A distance field is so smooth that one texel serves this many pixels each way.
const PIXELS_PER_TEXEL: f32 = 7.0;
/// An outline gets points enough that no chord strays further than this from it, in pixels.
const MAX_FACET: f32 = 0.2;
/// The most points that an outline gets for each point of the simulated ring.
const MAX_SUBDIVISIONS: f32 = 16.0;
/// The limits of a patch's side, in texels.
const MIN_PATCH_SIDE: f32 = 8.0;
const MAX_PATCH_SIDE: f32 = 160.0;
/// A small blob gets a texel for each pixel, up to this many across.
const FULL_DETAIL_TEXELS: f32 = 16.0;
/// A border of one texel on each side keeps bilinear taps out of the next patch.
const BORDER_TEXELS: u32 = 2;
/// While the patches overflow the atlas, their detail is multiplied by this, down to `MIN_DETAIL`.
const DETAIL_STEP: f32 = 0.7;
const MIN_DETAIL: f32 = 1e-3;
/// Each blob is drawn as its bounding octagon, which takes six triangles.
const OCTAGON_VERTICES: u32 = 18;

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

static MODULE: Module = module!("jelly"; const DATA_WIDTH, RECORD_TEXELS; struct JellyRecord);
const DATA: Group = &[Binding::FloatTable];
static PATCHES: Program = Program {
    module: &MODULE,
    vertex: "patch_corner",
    fragment: "fill_patch",
    groups: &[DATA],
    blend: None,
    depth: Depth::Ignores,
};
static CELLS: Program = Program {
    vertex: "octagon_corner",
    fragment: "jelly_cells",
    groups: &[DATA, SAMPLED],
    blend: COLOR_ONLY,
    ..PATCHES
};
static JELLY: Program = Program { fragment: "jelly_pixel", blend: OVER, ..CELLS };

/// The jelly's resources.
pub struct JellyPass {
    /// World units per pixel.
    pixel: f32,
    /// What goes in `data`: a record for each blob, and then the points of all outlines.
    texels: Vec<Vec4>,
    /// The texels and the `look.inflate` that the atlas shows, so that a still pile keeps it.
    texels_in_atlas: Vec<Vec4>,
    inflate_in_atlas: f64,
    data: DataTable,
    /// A square patch of distance field for each blob.
    atlas: Sampled,
    /// Jelly has its own lighting and needs a relief only to glow, so it shares one if it can.
    glow: Option<Relief>,
    count: u32,
}

/// The texture from which the shaders load records and outlines.
struct DataTable {
    view: wgpu::TextureView,
    group: wgpu::BindGroup,
}

impl DataTable {
    fn new(context: &GpuContext, rows: usize) -> Self {
        let size = UVec2::new(DATA_WIDTH as u32, rows as u32);
        let view = context.table(size, wgpu::TextureFormat::Rgba32Float);
        Self { group: context.bind(DATA, &[&view]), view }
    }
}

fn lighting(view: &View<'_>) -> Vec<(&'static str, f32)> {
    view.lighting_of(view.frame.layers.jelly.as_ref().and_then(|jelly| jelly.material))
}

fn atlas(context: &GpuContext, side: u32) -> Sampled {
    Sampled::new(context, context.canvas(UVec2::splat(side), HALF_FLOATS))
}

/// Puts squares of `sides` on shelves, and gives their corners; `None` if they overflow the atlas.
fn shelve(sides: &[u32], atlas_side: u32) -> Option<Vec<UVec2>> {
    let mut corners = Vec::with_capacity(sides.len());
    let mut corner = UVec2::ZERO;
    let mut shelf_height = 0;
    for &side in sides {
        if corner.x + side > atlas_side {
            corner = UVec2::new(0, corner.y + shelf_height);
            shelf_height = 0;
        }
        if corner.y + side > atlas_side {
            return None;
        }
        corners.push(corner);
        corner.x += side;
        shelf_height = shelf_height.max(side);
    }
    Some(corners)
}

/// The smallest atlas that holds patches of `sides`: its side, and the patches' corners. It
/// shrinks from `current_side` only by two steps, so that a blob at a threshold does not remake it
/// each frame.
fn choose_atlas(sides: &[u32], current_side: u32) -> Option<(u32, Vec<UVec2>)> {
    let mut candidates = ATLAS_SIDES.into_iter().filter(|side| 2 * side != current_side);
    candidates.find_map(|side| Some((side, shelve(sides, side)?)))
}

impl LayerPass for JellyPass {
    fn list_pipelines(view: &View<'_>, list: &mut PipelineList) {
        list.need(&PATCHES, &[], &[HALF_FLOATS]);
        list.need_if(view.glows, &CELLS, &[], &[HALF_FLOATS]);
        list.need(&JELLY, &lighting(view), &[view.format]);
    }

    fn new(context: &GpuContext, view: &View<'_>) -> Self {
        Self {
            pixel: 2.0 / view.size.min_element() as f32,
            texels: Vec::new(),
            texels_in_atlas: Vec::new(),
            inflate_in_atlas: 0.0,
            data: DataTable::new(context, 8),
            atlas: atlas(context, ATLAS_SIDES[0]),
            glow: None,
            count: 0,
        }
    }

    /// Uploads the outlines, fills the atlas, and paints the glow.
    fn prepare<'a>(
        &'a mut self,
        recorder: &mut Recorder<'_>,
        view: &View<'_>,
        reliefs: &mut Vec<FilledRelief<'a>>,
    ) {
        let Some(jelly) = &view.frame.layers.jelly else { return };
        let context = recorder.context;
        let margin = view.frame.look.halo() as f32 + self.pixel;
        // Patches shrink until all fit. At their smallest the most blobs that there can be do.
        let mut detail = 1.0;
        while !self.lay_out(context, jelly, margin, detail) && detail > MIN_DETAIL {
            detail *= DETAIL_STEP;
        }
        self.texels.resize(self.texels.len().max(1).next_multiple_of(DATA_WIDTH), Vec4::ZERO);
        self.count = jelly.bodies.len() as u32;
        let inflate = view.frame.look.inflate;
        if self.texels != self.texels_in_atlas || inflate != self.inflate_in_atlas {
            self.fill_atlas(recorder);
            std::mem::swap(&mut self.texels, &mut self.texels_in_atlas);
            self.inflate_in_atlas = inflate;
        }

        // The glow goes on an earlier layer's relief if that is shared, and otherwise on its own.
        let shared = reliefs.iter().find(|filled| filled.is_shared).map(|filled| filled.relief);
        if !view.glows || shared.is_some() {
            self.glow = None;
        } else if self.glow.is_none() {
            self.glow = Some(Relief::new(context, view.size, view.is_coarse, &context.clamped));
        }
        if let Some(relief) = &self.glow {
            self.draw_with(&mut relief.matter(recorder, CLEAR), &CELLS, &[]);
            reliefs.push(FilledRelief { relief, lights: false, is_shared: false, marbles: false });
        } else if let Some(relief) = shared.filter(|_| view.glows) {
            self.draw_with(&mut relief.matter(recorder, wgpu::LoadOp::Load), &CELLS, &[]);
        }
    }

    fn draw(&self, pass: &mut Pass<'_>, view: &View<'_>) {
        self.draw_with(pass, &JELLY, &lighting(view));
    }
}

impl JellyPass {
    /// The side in texels of the patch for a blob of `radius`, with `margin` round it.
    fn patch_side(&self, radius: f32, margin: f32, detail: f32) -> u32 {
        let pixels = 2.0 * (radius + margin) / self.pixel;
        let texels = (pixels / PIXELS_PER_TEXEL).max(pixels.min(FULL_DETAIL_TEXELS));
        let side = (texels + BORDER_TEXELS as f32).min(MAX_PATCH_SIDE);
        (side * detail).max(MIN_PATCH_SIDE) as u32
    }

    /// How many points of outline to make for each of a ring's `ring_points`.
    ///
    /// On a circle of radius r, each of n chords strays about r (π / n)² / 2 from the arc, so n is
    /// π sqrt(r / (2 `MAX_FACET`)).
    fn subdivisions(&self, radius: f32, ring_points: usize, detail: f32) -> usize {
        let radius_in_pixels = radius / self.pixel;
        let wanted_points = PI * (radius_in_pixels / (2.0 * MAX_FACET)).sqrt();
        (wanted_points * detail / ring_points as f32).round().clamp(1.0, MAX_SUBDIVISIONS) as usize
    }

    /// Sizes the atlas, and writes the records and the outlines; false if they overflow.
    fn lay_out(
        &mut self,
        context: &GpuContext,
        jelly: &JellyFrame,
        margin: f32,
        detail: f32,
    ) -> bool {
        let sides: Vec<u32> =
            jelly.bodies.iter().map(|body| self.patch_side(body.radius, margin, detail)).collect();
        let current_side = size_of_view(&self.atlas.view).x;
        let Some((atlas_side, corners)) = choose_atlas(&sides, current_side) else { return false };
        if atlas_side != current_side {
            self.atlas = atlas(context, atlas_side);
            self.texels_in_atlas.clear();
        }

        self.texels.clear();
        self.texels.resize(jelly.bodies.len() * RECORD_TEXELS, Vec4::ZERO);
        let directions: [Vec2; 8] = std::array::from_fn(|i| Vec2::from_angle(i as f32 * FRAC_PI_4));
        let rings = jelly.points.chunks(jelly.ring);
        for (index, (body, ring)) in jelly.bodies.iter().zip(rings).enumerate() {
            let first_point = self.texels.len();
            let steps = self.subdivisions(body.radius, ring.len(), detail);
            add_outline(&mut self.texels, ring, steps);

            // The bounding octagon, and from it the box that the patch covers.
            let outline = &self.texels[first_point..];
            let reaches = directions.map(|direction| reach(outline, direction) + margin);
            let [right, _, up, _, left, _, down, _] = reaches;
            let low = -Vec2::new(left, down);
            let high = Vec2::new(right, up);

            let corner = corners[index];
            let side = sides[index];
            let border = (high - low) / (side - BORDER_TEXELS) as f32;
            let record = JellyRecord {
                centre: body.centre,
                first_point: first_point as f32,
                point_count: (self.texels.len() - first_point) as f32,
                low: low - border,
                high: high + border,
                patch_corner: corner.as_vec2() / atlas_side as f32,
                patch_side: Vec2::splat(side as f32 / atlas_side as f32),
                color: body.color.extend(1.0),
                reaches,
            };
            self.texels[index * RECORD_TEXELS..][..RECORD_TEXELS]
                .copy_from_slice(bytemuck::cast_slice(&[record]));
        }
        self.texels.len() <= DATA_WIDTH * DATA_WIDTH
    }

    fn fill_atlas(&mut self, recorder: &mut Recorder<'_>) {
        let rows = self.texels.len() / DATA_WIDTH;
        if rows > self.data.view.texture().height() as usize {
            self.data = DataTable::new(recorder.context, rows.next_power_of_two());
        }
        recorder.context.fill(&self.data.view, bytemuck::cast_slice(&self.texels));
        let mut pass = recorder.pass("jelly: atlas", &[&self.atlas.view], CLEAR);
        pass.set(&PATCHES, &[], &[&self.data.group]);
        pass.raw.draw(0..QUAD_VERTICES, 0..self.count);
    }

    fn draw_with(&self, pass: &mut Pass<'_>, program: &'static Program, constants: Constants<'_>) {
        pass.set(program, constants, &[&self.data.group, &self.atlas.group]);
        pass.raw.draw(0..OCTAGON_VERTICES, 0..self.count);
    }
}

/// How far `outline` extends in `direction`: its support function.
fn reach(outline: &[Vec4], direction: Vec2) -> f32 {
    outline.iter().map(|texel| Vec2::new(texel.x, texel.y).dot(direction)).fold(f32::MIN, f32::max)
}

/// Adds `steps` points for each of `ring`'s, with their normals, along a Catmull-Rom spline.
fn add_outline(texels: &mut Vec<Vec4>, ring: &[Vec2], steps: usize) {
    for index in 0..ring.len() {
        let [before, a, b, after] =
            [ring.len() - 1, 0, 1, 2].map(|offset| ring[(index + offset) % ring.len()]);
        let start_tangent = (b - before) / 2.0;
        let end_tangent = (after - a) / 2.0;
        let chord = b - a;
        for step in 0..steps {
            let t = step as f32 / steps as f32;
            // The cubic Hermite curve, written as the chord plus a bulge that is 0 at both ends.
            let bulge = (start_tangent - chord) * (1.0 - t) - (end_tangent - chord) * t;
            let normal = -start_tangent.lerp(end_tangent, t).perp().normalize_or_zero();
            texels.push((a.lerp(b, t) + bulge * t * (1.0 - t), normal).into());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Shader, gpu::tests::shared_gpu, testing::preset};

    #[test]
    fn the_atlas_is_no_larger_than_the_blobs_need() {
        let context = &shared_gpu(wgpu::Backends::PRIMARY).context;
        let size = [1920, 1080];
        for (name, settings, side) in
            [("pond", &[][..], 256), ("jelly", &["jelly.grid=[96,54]"], 2048)]
        {
            let frame = preset(name, settings, size).frame();
            let mut pass = JellyPass::new(
                context,
                &View::new(&frame, size.into(), HALF_FLOATS, Shader::Tiled),
            );
            assert!(pass.lay_out(context, frame.layers.jelly.as_ref().unwrap(), 0.002, 1.0));
            assert_eq!(size_of_view(&pass.atlas.view), UVec2::splat(side), "{name}");
        }
    }
}
