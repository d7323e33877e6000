//! The goo's passes, plain and tiled: see `shaders/goo/`.

use super::{
    Shader,
    kit::Kit,
    morph::{FIELD, MorphPass},
    program::{Binding, Constants, Group, Module, OVER, Program, SAMPLED, module},
    recorder::{OVERWRITE, Pass, Recorder},
    relief::Relief,
    tiles::Tiles,
};
use crate::{
    frame::{Frame, Slot},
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
pub static MODULE: Module = module!("goo": "common/primitives", "goo/slots", "goo/shape", "goo/plain", "goo/cull", "goo/tiled");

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
static CLASSES: [(u32, u32, &Program); 5] = [
    (1, 2, &UNROLLED),
    (3, 4, &UNROLLED),
    (5, 6, &UNROLLED),
    (7, 10, &UNROLLED),
    (11, SLOTS as u32, &GENERAL),
];

/// The same for tiles that the shape reaches into, which are fewer.
static SHAPED_CLASSES: [(u32, u32, &Program); 2] = [(1, 3, &UNROLLED), (4, SLOTS as u32, &GENERAL)];

/// The constants that say what is in the field.
fn field_constants(ornate: bool, shaped: bool) -> [(&'static str, f32); 2] {
    [("ORNATE", ornate.into()), ("SHAPED", shaped.into())]
}

/// The goo's resources for one size of picture.
pub struct GooPasses {
    uniform: wgpu::Buffer,
    morph: MorphPass,
    /// A texel a tile, as `cull.wgsl` writes it.
    records: wgpu::TextureView,
    records_group: wgpu::BindGroup,
    shader: Shader,
    count: u32,
    ornate: bool,
    shaped: bool,
    /// A shape without goo does not wrap.
    pub wraps: bool,
    pub relief: Relief,
}

impl GooPasses {
    /// For a picture of `size` pixels.
    pub fn new(kit: &Kit, size: UVec2, tiles: &Tiles, wraps: bool) -> Self {
        let uniform = kit.uniform::<GooUniform>();
        let records = kit.canvas(tiles.grid, wgpu::TextureFormat::Rgba32Uint);
        Self {
            morph: MorphPass::new(kit, &uniform),
            records_group: kit.bind(RECORDS, &[&records]),
            relief: Relief::new(kit, size, if wraps { &kit.repeating } else { &kit.clamped }),
            shader: Shader::default(),
            count: 0,
            ornate: false,
            shaped: false,
            wraps,
            uniform,
            records,
        }
    }

    /// Uploads the slots and the shape, and culls them.
    pub fn prepare(&mut self, recorder: &mut Recorder<'_>, frame: &Frame, shader: Shader) {
        let (time, slots) = frame.goo.as_ref().map_or((0.0, &[][..]), |goo| (goo.time, &goo.slots));
        let mut uniform = GooUniform { time, count: slots.len() as u32, ..Zeroable::zeroed() };
        uniform.slots[..slots.len()].copy_from_slice(slots);
        recorder.kit.write(&self.uniform, &uniform);
        if let Some(shape) = &frame.shape {
            self.morph.prepare(recorder, shape);
        }
        (self.shader, self.shaped) = (shader, frame.shape.is_some());
        self.count = uniform.count;
        self.ornate = slots.iter().any(|slot| slot.kind != 0 || slot.stretch != 1.0);
        if shader == Shader::Tiled {
            let constants = field_constants(self.ornate, self.shaped);
            recorder.pass("goo: cull", &[&self.records], OVERWRITE).cover(
                &CULL,
                &constants,
                &[&self.morph.group],
            );
        }
    }

    /// Fills the relief's cells.
    pub fn draw_cells(&self, recorder: &mut Recorder<'_>) {
        let program = if self.shader == Shader::Plain { &PLAIN_CELLS } else { &TILED_CELLS };
        let constants = field_constants(self.ornate, self.shaped);
        self.relief.cells(recorder).cover(
            program,
            &constants,
            &[&self.morph.group, &self.records_group],
        );
    }

    /// Draws the goo and the shape over the scene.
    pub fn draw(&self, pass: &mut Pass<'_>, tiles: &Tiles, lighting: Constants<'_>) {
        if self.shader == Shader::Plain {
            let constants = [lighting, &field_constants(self.ornate, self.shaped)].concat();
            return pass.cover(&PLAIN, &constants, &[&self.morph.group, &self.relief.map]);
        }
        let shaped_classes =
            SHAPED_CLASSES.iter().filter(|_| self.shaped).map(|class| (class, true));
        // A tile holds no more slots than there are, but any tile may be general.
        let classes =
            CLASSES.iter().filter(|class| class.0 <= self.count.max(1) || class.1 == SLOTS as u32);
        for (&(fewest, most, program), shaped) in
            classes.map(|class| (class, false)).chain(shaped_classes)
        {
            // Only the general class ever holds more than circles.
            let field = field_constants(self.ornate && most == SLOTS as u32, shaped);
            let constants =
                [lighting, &field, &[("FEWEST", fewest as f32), ("MOST", most as f32)]].concat();
            pass.set(
                program,
                &constants,
                &[&self.morph.group, &self.records_group, &self.relief.map],
            );
            tiles.draw(pass);
        }
    }
}
