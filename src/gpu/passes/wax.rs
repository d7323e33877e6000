//! The wax's passes, and the vessel's: see `shaders/wax/`.

use crate::{
    gpu::{
        context::{GpuContext, HALF_FLOATS},
        layer_pass::{FilledRelief, LayerPass, Shader, View},
        pipelines::PipelineList,
        program::{Binding, Depth, Group, Module, OVER, Program, SAMPLED, module},
        recorder::{CLEAR, OVERWRITE, Pass, QUAD_VERTICES, Recorder},
        sampled::Sampled,
        shared::{
            relief::{CELL_FORMATS, Relief},
            tiles::Tiles,
        },
    },
    shader_struct::shader_struct,
    sim::layers::wax::{Vessel, WaxFrame},
};
use glam::{UVec2, Vec2, Vec3, Vec4};
use std::ops::Range;

/// The vessel is drawn as five trapezoids, counted from its foot: see `vessel_part` in the shader.
const BASE_PARTS: Range<u32> = 0..2;
const GLASS_PARTS: Range<u32> = 2..4;
const CAP_PARTS: Range<u32> = 4..5;
/// The liquid is also drawn behind the metal on both sides of the glass.
const LIQUID_PARTS: Range<u32> = 1..5;

/// The refined field has three texels for two of the simulation's cells, where pixels allow.
const TEXELS_PER_CELL: f32 = 1.5;
const MAX_PIXELS_PER_TEXEL: f32 = 6.0;
/// Clears the refined field, whose alpha is a distance, to far from any wax.
const FAR_FROM_WAX: wgpu::LoadOp<wgpu::Color> =
    wgpu::LoadOp::Clear(wgpu::Color { a: 2.0, ..wgpu::Color::BLACK });

shader_struct! {
    /// See `shaders/wax/vessel.wgsl`.
    struct Lamp {
        origin: Vec2,
        extent: Vec2,
        bulb: Vec3,
        scale: f32,
        glass: Vec4,
        heights: Vec3,
        cell: f32,
        liquid: Vec4,
    }
}

impl Lamp {
    fn new(wax: &WaxFrame) -> Self {
        Self {
            origin: wax.origin,
            extent: wax.extent,
            bulb: wax.bulb,
            scale: wax.vessel.map_or(1.0, |vessel| vessel.scale),
            glass: Vessel::PROFILE,
            heights: Vessel::HEIGHTS,
            cell: wax.cell(),
            liquid: wax.liquid.map_or(Vec4::ZERO, |color| color.extend(1.0)),
        }
    }
}

static MODULE: Module = module!("wax"; struct Lamp);
const CROP_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R32Uint;
const LAMP: Group = &[Binding::Uniform];
const LAMP_AND_CROPS: Group = &[Binding::Uniform, Binding::UintTable];
static CULL: Program = Program::fullscreen(&MODULE, "wax_cull", &[LAMP, SAMPLED]);
static REFINE: Program = Program { vertex: "grid_corner", fragment: "refine", ..CULL };
static CELLS: Program = Program::fullscreen(&MODULE, "wax_cells", &[LAMP, SAMPLED]);
static WAX: Program = Program {
    module: &MODULE,
    vertex: "wax_tile",
    fragment: "wax_pixel",
    groups: &[LAMP_AND_CROPS, SAMPLED, SAMPLED],
    blend: OVER,
    depth: Depth::Ignores,
};
static LIQUID: Program =
    Program { vertex: "vessel_part", fragment: "liquid", groups: &[LAMP], ..WAX };
static GLASS: Program = Program { fragment: "glass", ..LIQUID };
static SHELL: Program = Program { fragment: "shell", ..LIQUID };

fn has_vessel(view: &View<'_>) -> bool {
    view.frame.layers.wax.as_ref().is_some_and(|wax| wax.vessel.is_some())
}

fn lighting(view: &View<'_>) -> Vec<(&'static str, f32)> {
    view.lighting_of(view.frame.layers.wax.as_ref().and_then(|wax| wax.material))
}

fn pixels_per_cell(view: &View<'_>) -> f32 {
    let cell = view.frame.layers.wax.as_ref().map_or(1.0, |wax| wax.cell());
    cell * view.size.min_element() as f32 / 2.0
}

/// The size of the refined field. It is never finer than the pixels, and a small window does with
/// one texel for every two of them.
fn refined_size(view: &View<'_>) -> UVec2 {
    let finest = if view.is_coarse { 2.0 } else { 1.0 };
    let pixels_per_texel =
        (pixels_per_cell(view) / TEXELS_PER_CELL).clamp(finest, MAX_PIXELS_PER_TEXEL);
    (view.size.as_vec2() / pixels_per_texel).ceil().as_uvec2()
}

fn refine_constants(view: &View<'_>) -> [(&'static str, f32); 3] {
    let enlarges = !view.is_coarse || pixels_per_cell(view) > 2.0;
    [("VESSEL", has_vessel(view).into()), ("LIT", view.lit.into()), ("ENLARGES", enlarges.into())]
}

/// The wax's resources.
pub struct WaxPass {
    uniform: wgpu::Buffer,
    lamp: wgpu::BindGroup,
    tiles: Tiles,
    /// A texel for each tile, which says what part of the tile to draw.
    crops: wgpu::TextureView,
    lamp_and_crops: wgpu::BindGroup,
    /// The simulation's cells.
    grid: Option<Sampled>,
    /// The grid, smoothed and resampled over the picture.
    refined: Option<Sampled>,
    relief: Relief,
}

impl LayerPass for WaxPass {
    fn list_pipelines(view: &View<'_>, list: &mut PipelineList) {
        list.need(&REFINE, &refine_constants(view), &[HALF_FLOATS]);
        list.need(&CULL, &[], &[CROP_FORMAT]);
        list.need_if(view.lit || view.glows, &CELLS, &[], &CELL_FORMATS);
        list.need(&WAX, &lighting(view), &[view.format]);
        if has_vessel(view) {
            for program in [&LIQUID, &GLASS, &SHELL] {
                list.need(program, &[], &[view.format]);
            }
        }
    }

    fn new(context: &GpuContext, view: &View<'_>) -> Self {
        let uniform = context.uniform::<Lamp>();
        let tiles = Tiles::new(context, view.size, view.is_coarse);
        let lamp = context.bind(LAMP, &[&uniform]);
        let relief = Relief::new(context, view.size, view.is_coarse, &context.clamped);
        let crops = context.canvas(tiles.grid, CROP_FORMAT);
        let lamp_and_crops = context.bind(LAMP_AND_CROPS, &[&uniform, &crops]);
        Self { uniform, lamp, tiles, crops, lamp_and_crops, grid: None, refined: None, relief }
    }

    /// Uploads the grid, smooths it, and finds the tiles that show it.
    fn prepare<'a>(
        &'a mut self,
        recorder: &mut Recorder<'_>,
        view: &View<'_>,
        reliefs: &mut Vec<FilledRelief<'a>>,
    ) {
        let Some(wax) = &view.frame.layers.wax else { return };
        let context = recorder.context;
        context.write(&self.uniform, &Lamp::new(wax));
        let grid = Sampled::reuse(&mut self.grid, context, wax.size, || {
            context.table(wax.size, HALF_FLOATS)
        });
        context.fill_with_halves(&grid.view, bytemuck::cast_slice(&wax.cells));

        let size = refined_size(view);
        let refined =
            Sampled::reuse(&mut self.refined, context, size, || context.canvas(size, HALF_FLOATS));
        let load = if wax.vessel.is_some() { FAR_FROM_WAX } else { OVERWRITE };
        let mut pass = recorder.pass("wax: refine", &[&refined.view], load);
        pass.set(&REFINE, &refine_constants(view), &[&self.lamp, &grid.group]);
        pass.raw.draw(0..QUAD_VERTICES, 0..1);
        drop(pass);

        // Only the tiled shader crops its tiles.
        // A crop of 0 is the whole tile.
        let mut pass = recorder.pass("wax: cull", &[&self.crops], CLEAR);
        if view.shader == Shader::Tiled {
            pass.cover(&CULL, &[], &[&self.lamp, &refined.group]);
        }
        drop(pass);
        if view.lit || view.glows {
            self.relief.cells(recorder).cover(&CELLS, &[], &[&self.lamp, &refined.group]);
            reliefs.push(FilledRelief {
                relief: &self.relief,
                lights: view.lit,
                is_shared: true,
                marbles: false,
            });
        }
    }

    /// Draws the wax, between the vessel's liquid and its shell if it has one.
    fn draw(&self, pass: &mut Pass<'_>, view: &View<'_>) {
        let vessel = |pass: &mut Pass<'_>, program, parts: Range<u32>| {
            if has_vessel(view) {
                pass.set(program, &[], &[&self.lamp]);
                pass.raw.draw(QUAD_VERTICES * parts.start..QUAD_VERTICES * parts.end, 0..1);
            }
        };
        vessel(pass, &LIQUID, LIQUID_PARTS);
        if let Some(refined) = &self.refined {
            pass.set(
                &WAX,
                &lighting(view),
                &[&self.lamp_and_crops, &refined.group, &self.relief.map],
            );
            self.tiles.draw(pass);
        }
        vessel(pass, &SHELL, BASE_PARTS);
        vessel(pass, &GLASS, GLASS_PARTS);
        vessel(pass, &SHELL, CAP_PARTS);
    }
}
