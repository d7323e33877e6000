//! The wax's passes, and the vessel's: see `shaders/wax/`.

use super::{
    Shader,
    kit::{HALF_FLOATS, Kit},
    program::{Binding, Constants, Group, Module, OVER, Program, SAMPLED, module},
    recorder::{CLEAR, OVERWRITE, Pass, Recorder},
    relief::Relief,
    sampled::Sampled,
    tiles::Tiles,
};
use crate::{
    frame::{Vessel, WaxFrame},
    layout::shader_struct,
};
use glam::{UVec2, Vec2, Vec3, Vec4};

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
    }
}

/// The wax's shaders.
pub static MODULE: Module = module!("wax": "wax/vessel", "wax/field");
const LAMP: Group = &[Binding::Uniform];
const LAMP_AND_CROPS: Group = &[Binding::Uniform, Binding::UintTable];
static CULL: Program = Program::fullscreen(&MODULE, "wax_cull", &[LAMP, SAMPLED]);
static REFINE: Program = Program::fullscreen(&MODULE, "refine", &[LAMP, SAMPLED]);
static CELLS: Program = Program::fullscreen(&MODULE, "wax_cells", &[LAMP, SAMPLED]);
static WAX: Program = Program {
    module: &MODULE,
    vertex: "wax_tile",
    fragment: "wax_pixel",
    groups: &[LAMP_AND_CROPS, SAMPLED, SAMPLED],
    blend: OVER,
};
static LIQUID: Program =
    Program { vertex: "vessel_quad", fragment: "liquid", groups: &[LAMP], ..WAX };
static SHELL: Program = Program { fragment: "shell", ..LIQUID };

/// The wax's resources for one size of picture.
pub struct WaxPasses {
    size: UVec2,
    uniform: wgpu::Buffer,
    lamp: wgpu::BindGroup,
    /// A texel a tile.
    crops: wgpu::TextureView,
    lamp_and_crops: wgpu::BindGroup,
    grid: Option<Sampled>,
    refined: Option<Sampled>,
    pub relief: Relief,
}

impl WaxPasses {
    /// For a picture of `size` pixels.
    pub fn new(kit: &Kit, size: UVec2, tiles: &Tiles) -> Self {
        let uniform = kit.uniform::<Lamp>();
        let (lamp, relief) = (kit.bind(LAMP, &[&uniform]), Relief::new(kit, size, &kit.clamped));
        let crops = kit.canvas(tiles.grid, wgpu::TextureFormat::R32Uint);
        let lamp_and_crops = kit.bind(LAMP_AND_CROPS, &[&uniform, &crops]);
        Self { size, uniform, lamp, crops, lamp_and_crops, grid: None, refined: None, relief }
    }

    /// Uploads the grid, smooths it, and finds the tiles that show it.
    pub fn prepare(
        &mut self,
        recorder: &mut Recorder<'_>,
        wax: &WaxFrame,
        lit: bool,
        shader: Shader,
    ) {
        let kit = recorder.kit;
        let cell = (wax.extent / wax.size.as_vec2()).min_element();
        let lamp = Lamp {
            origin: wax.origin,
            extent: wax.extent,
            bulb: wax.bulb,
            scale: wax.vessel.map_or(1.0, |vessel| vessel.scale),
            glass: Vessel::PROFILE,
            heights: Vessel::HEIGHTS,
            cell,
        };
        kit.write(&self.uniform, &lamp);
        let grid =
            Sampled::reuse(&mut self.grid, kit, wax.size, || kit.table(wax.size, HALF_FLOATS));
        kit.fill_with_halves(&grid.view, bytemuck::cast_slice(&wax.cells));

        // Three texels for two cells, or one for every six pixels if that is more, but never finer than pixels.
        let pixels_per_cell = cell * self.size.min_element() as f32 / 2.0;
        let size =
            (self.size.as_vec2() / (pixels_per_cell / 1.5).clamp(1.0, 6.0)).ceil().as_uvec2();
        let refined =
            Sampled::reuse(&mut self.refined, kit, size, || kit.canvas(size, HALF_FLOATS));
        let constants = [("VESSEL", wax.vessel.is_some().into()), ("LIT", lit.into())];
        recorder.pass("wax: refine", &[&refined.view], OVERWRITE).cover(
            &REFINE,
            &constants,
            &[&self.lamp, &grid.group],
        );
        // A crop of 0 is the whole tile.
        let mut pass = recorder.pass("wax: cull", &[&self.crops], CLEAR);
        if shader == Shader::Tiled {
            pass.cover(&CULL, &[], &[&self.lamp, &refined.group]);
        }
    }

    /// Fills the relief's cells.
    pub fn draw_cells(&self, recorder: &mut Recorder<'_>) {
        if let Some(refined) = &self.refined {
            self.relief.cells(recorder).cover(&CELLS, &[], &[&self.lamp, &refined.group]);
        }
    }

    /// Draws the wax, between the vessel's liquid and its shell if it has one.
    pub fn draw(
        &self,
        pass: &mut Pass<'_>,
        wax: &WaxFrame,
        tiles: &Tiles,
        lighting: Constants<'_>,
    ) {
        let vessel = |pass: &mut Pass<'_>, program| {
            if wax.vessel.is_some() {
                pass.set(program, &[], &[&self.lamp]);
                pass.raw.draw(0..6, 0..1);
            }
        };
        vessel(pass, &LIQUID);
        if let Some(refined) = &self.refined {
            pass.set(&WAX, lighting, &[&self.lamp_and_crops, &refined.group, &self.relief.map]);
            tiles.draw(pass);
        }
        vessel(pass, &SHELL);
    }
}
