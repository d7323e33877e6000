//! The goo's passes, plain and tiled: see `shaders/goo/`.

use super::{
    Shader,
    kit::Kit,
    program::{Binding, Constants, Group, Module, OVER, Program, SAMPLED, module},
    recorder::{CLEAR, Pass, Recorder},
    relief::Relief,
    tiles::Tiles,
};
use crate::{
    frame::{GooFrame, Slot},
    layout::shader_struct,
    scene::goo::SLOTS,
};
use bytemuck::Zeroable;
use glam::UVec2;

shader_struct! {
    /// The uniform array of circles.
    struct GooUniform {
        time: f32,
        count: u32,
        _padding: [u32; 2],
        slots: [Slot; SLOTS],
    }
}

/// The goo's shaders.
pub static MODULE: Module = module!("goo": "goo/slots", "goo/plain", "goo/cull", "goo/tiled");
const FIELD: Group = &[Binding::Uniform];
const RECORDS: Group = &[Binding::UintTable];

static PLAIN_CELLS: Program = Program::fullscreen(&MODULE, "plain_cells", &[FIELD]);
static PLAIN: Program =
    Program { blend: OVER, ..Program::fullscreen(&MODULE, "plain", &[FIELD, &[], SAMPLED]) };
static CULL: Program = Program::fullscreen(&MODULE, "cull", &[FIELD]);
static TILED_CELLS: Program = Program::fullscreen(&MODULE, "tiled_cells", &[FIELD, RECORDS]);
static UNROLLED: Program = Program {
    module: &MODULE,
    vertex: "unrolled_tile",
    fragment: "unrolled",
    groups: &[FIELD, RECORDS, SAMPLED],
    blend: OVER,
};
static GENERAL: Program = Program { vertex: "general_tile", fragment: "general", ..UNROLLED };

/// The classes of tile: the fewest and the most slots in each. More classes waste less work on
/// padding, but each is another walk over all the tiles and another pipeline to compile.
static CLASSES: [(u32, u32, &Program); 4] =
    [(1, 2, &UNROLLED), (3, 5, &UNROLLED), (6, 10, &UNROLLED), (11, SLOTS as u32, &GENERAL)];

/// The goo's resources for one size of picture.
pub struct GooPasses {
    uniform: wgpu::Buffer,
    field: wgpu::BindGroup,
    /// A texel a tile, as `cull.wgsl` writes it.
    records: wgpu::TextureView,
    records_group: wgpu::BindGroup,
    pub relief: Relief,
}

impl GooPasses {
    /// For a picture of `size` pixels.
    pub fn new(kit: &Kit, size: UVec2, tiles: &Tiles) -> Self {
        let uniform = kit.uniform::<GooUniform>();
        let records = kit.canvas(tiles.grid, wgpu::TextureFormat::Rgba32Uint);
        Self {
            field: kit.bind(FIELD, &[&uniform]),
            records_group: kit.bind(RECORDS, &[&records]),
            relief: Relief::new(kit, size, &kit.repeating),

            uniform,
            records,
        }
    }

    /// Uploads the slots and culls them.
    pub fn prepare(&self, recorder: &mut Recorder<'_>, goo: &GooFrame, shader: Shader) {
        let count = goo.slots.len() as u32;
        let mut uniform = GooUniform { time: goo.time, count, ..Zeroable::zeroed() };
        uniform.slots[..goo.slots.len()].copy_from_slice(&goo.slots);
        recorder.kit.write(&self.uniform, &uniform);
        if shader == Shader::Tiled {
            recorder.pass("goo: cull", &[&self.records], CLEAR).cover(&CULL, &[], &[&self.field]);
        }
    }

    /// Fills the relief's cells.
    pub fn draw_cells(&self, recorder: &mut Recorder<'_>, shader: Shader) {
        let mut pass = self.relief.cells(recorder);
        match shader {
            Shader::Plain => pass.cover(&PLAIN_CELLS, &[], &[&self.field]),
            Shader::Tiled => pass.cover(&TILED_CELLS, &[], &[&self.field, &self.records_group]),
        }
    }

    /// Draws the goo over the scene.
    pub fn draw(
        &self,
        pass: &mut Pass<'_>,
        tiles: &Tiles,
        lighting: Constants<'_>,
        shader: Shader,
    ) {
        if shader == Shader::Plain {
            return pass.cover(&PLAIN, lighting, &[&self.field, &self.relief.map]);
        }
        for (fewest, most, program) in &CLASSES {
            let constants =
                [lighting, &[("FEWEST", *fewest as f32), ("MOST", *most as f32)]].concat();
            pass.set(program, &constants, &[&self.field, &self.records_group, &self.relief.map]);
            tiles.draw(pass);
        }
    }
}
