//! The goo's passes, plain and tiled: see `shaders/goo/`.

use super::shape::{FIELD, ShapePass};
use crate::{
    gpu::{
        context::GpuContext,
        layer_pass::{FilledRelief, LayerPass, Shader, View},
        pipelines::PipelineList,
        program::{Binding, Depth, Group, Module, OVER, Program, module},
        recorder::{OVERWRITE, Pass, Recorder},
        shared::{
            beads::{BEADS, Beads},
            relief::{CELL_FORMATS, MARBLED_MAP, Relief},
            tiles::Tiles,
        },
    },
    shader_struct::shader_struct,
    sim::layers::goo::{INTERSECTS, SLOTS, SUBTRACTS, Slot},
};
use bytemuck::Zeroable;

shader_struct! {
    /// The uniform array of circles.
    struct GooUniform {
        time: f32,
        count: u32,
        _padding: [u32; 2],
        slots: [Slot; SLOTS],
    }
}

static MODULE: Module = module!("goo";
    const SLOTS, SUBTRACTS, INTERSECTS; struct GooUniform, Slot, super::shape::ShapeUniform
);

const RECORDS: Group = &[Binding::UintTable];
const RECORD_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Uint;

static PLAIN_CELLS: Program = Program::fullscreen(&MODULE, "plain_cells", &[FIELD]);
static PLAIN: Program =
    Program { blend: OVER, ..Program::fullscreen(&MODULE, "plain", &[FIELD, &[], MARBLED_MAP]) };
static CULL: Program = Program::fullscreen(&MODULE, "cull", &[FIELD]);
static TILED_CELLS: Program = Program::fullscreen(&MODULE, "tiled_cells", &[FIELD, RECORDS]);
static UNROLLED: Program = Program {
    module: &MODULE,
    vertex: "unrolled_tile",
    fragment: "unrolled",
    groups: &[FIELD, RECORDS, MARBLED_MAP],
    blend: OVER,
    depth: Depth::Ignores,
};
static GENERAL: Program = Program { vertex: "general_tile", fragment: "general", ..UNROLLED };

/// The tiles that hold from `fewest` to `most` slots, which one pipeline draws.
struct TileClass {
    fewest: u32,
    most: u32,
}

impl TileClass {
    /// Whether it loops over any number of slots of any kind. The others are unrolled, for circles.
    fn is_general(&self) -> bool {
        self.most == SLOTS as u32
    }
}

/// The classes of tile. More classes waste less work on padding, but each is another walk over all
/// the tiles and another pipeline to compile.
const CLASSES: [TileClass; 5] = [
    TileClass { fewest: 1, most: 2 },
    TileClass { fewest: 3, most: 4 },
    TileClass { fewest: 5, most: 6 },
    TileClass { fewest: 7, most: 10 },
    TileClass { fewest: 11, most: SLOTS as u32 },
];

/// The classes of the tiles that the shape reaches into, which are fewer.
const SHAPED_CLASSES: [TileClass; 2] =
    [TileClass { fewest: 1, most: 3 }, TileClass { fewest: 4, most: SLOTS as u32 }];

/// A program with its constants.
type Draw = (&'static Program, Vec<(&'static str, f32)>);

/// What is in the field, which chooses the variant of each pass.
#[derive(Clone, Copy)]
struct Contents {
    count: u32,
    /// Whether any slot is more than a plain circle.
    ornate: bool,
    /// Whether any slot is more than a stretched circle.
    primitives: bool,
    /// Whether the shape layer is in the field.
    shaped: bool,
    own_colors: bool,
    marbled: bool,
}

/// How strongly the goo is marbled, if it can be.
fn marbling(view: &View<'_>) -> Option<f32> {
    let layers = &view.frame.layers;
    layers.goo.as_ref()?.marbling.filter(|_| view.lit && layers.shape_in_goo().is_none())
}

impl Contents {
    fn of(view: &View<'_>) -> Self {
        let slots = view.frame.layers.goo.as_ref().map_or(&[][..], |goo| &goo.slots);
        let primitives = slots.iter().any(|slot| slot.kind != 0);
        let ornate = primitives || slots.iter().any(|slot| slot.stretch != 1.0);
        let shape = view.frame.layers.shape_in_goo();
        let own_colors = shape.is_some_and(|shape| shape.own_colors);
        let marbled = marbling(view).is_some_and(|strength| strength > 0.0);
        let count = slots.len() as u32;
        Self { count, ornate, primitives, shaped: shape.is_some(), own_colors, marbled }
    }

    fn constants(self) -> Vec<(&'static str, f32)> {
        vec![
            ("ORNATE", self.ornate.into()),
            ("PRIMITIVES", (self.ornate && self.primitives).into()),
            ("SHAPED", self.shaped.into()),
            ("OWN_COLORS", (self.shaped && self.own_colors).into()),
        ]
    }

    /// The draw that finds the slots of each tile, unless the shader is the plain one.
    fn cull(self, view: &View<'_>) -> Option<Draw> {
        (view.shader == Shader::Tiled).then(|| (&CULL, self.constants()))
    }

    /// The draw that fills the relief's cells, if the look has a use for them.
    fn cells(self, view: &View<'_>) -> Option<Draw> {
        let program = if view.shader == Shader::Plain { &PLAIN_CELLS } else { &TILED_CELLS };
        (view.lit || view.glows).then(|| (program, self.constants()))
    }

    /// The full-size draws: the plain one, or one for each class of tile.
    fn draws(self, view: &View<'_>) -> Vec<Draw> {
        let lighting = [&view.lighting[..], &[("MARBLED", self.marbled.into())]].concat();
        if view.shader == Shader::Plain {
            return vec![(&PLAIN, [&lighting[..], &self.constants()].concat())];
        }
        let draw = |class: &TileClass, shaped: bool| -> Draw {
            let program = if class.is_general() { &GENERAL } else { &UNROLLED };
            // Only the general class ever holds more than circles.
            let own = Self { ornate: self.ornate && class.is_general(), shaped, ..self };
            let bounds = [("FEWEST", class.fewest as f32), ("MOST", class.most as f32)];
            (program, [&lighting[..], &own.constants(), &bounds].concat())
        };
        let mut draws = Vec::new();
        for class in &CLASSES {
            // A tile holds no more slots than there are, but any tile may be general.
            if class.fewest <= self.count.max(1) || class.is_general() {
                draws.push(draw(class, false));
            }
        }
        if self.shaped {
            draws.extend(SHAPED_CLASSES.iter().map(|class| draw(class, true)));
        }
        draws
    }

    /// Lists the pipelines that draw these contents: as needed if `is_needed`, or else as likely.
    fn list_pipelines(self, view: &View<'_>, is_needed: bool, list: &mut PipelineList) {
        if let Some((program, constants)) = self.cull(view) {
            list.need_if(is_needed, program, &constants, &[RECORD_FORMAT]);
        }
        if let Some((program, constants)) = self.cells(view) {
            list.need_if(is_needed, program, &constants, &CELL_FORMATS);
        }
        for (program, constants) in self.draws(view) {
            list.need_if(is_needed, program, &constants, &[view.format]);
        }
    }
}

/// The resources of the goo, with the shape in its field.
pub struct GooPass {
    uniform: wgpu::Buffer,
    shape: ShapePass,
    tiles: Tiles,
    /// A texel a tile, as `cull.wgsl` writes it.
    records: wgpu::TextureView,
    records_group: wgpu::BindGroup,
    /// A shape without goo does not wrap.
    wraps: bool,
    relief: Relief,
    eyes: Beads,
}

impl LayerPass for GooPass {
    fn list_pipelines(view: &View<'_>, list: &mut PipelineList) {
        let now = Contents::of(view);
        now.list_pipelines(view, true, list);

        // Clicks can fill every slot, with circles or with more, so those variants are likely.
        let full = Contents { count: SLOTS as u32, ornate: false, primitives: true, ..now };
        let ornate = Contents { ornate: true, ..full };
        let held = Contents { marbled: marbling(view).is_some(), ..full };
        let goo = view.frame.layers.goo.as_ref();
        let has_character = goo.is_some_and(|goo| !goo.eyes.is_empty());
        if has_character {
            let stretched = Contents { primitives: false, ..ornate };
            stretched.list_pipelines(view, false, list);
        }
        for likely in [full, held, ornate] {
            likely.list_pipelines(view, false, list);
        }

        if held.marbled {
            Relief::list_marbling(list);
        }
        if now.shaped {
            ShapePass::list_pipelines(view.frame, list);
        }
        if has_character {
            list.need(&BEADS, &view.lighting, &[view.format]);
        }
    }

    fn new(context: &GpuContext, view: &View<'_>) -> Self {
        let uniform = context.uniform::<GooUniform>();
        let tiles = Tiles::new(context, view.size, view.is_coarse);
        let records = context.canvas(tiles.grid, RECORD_FORMAT);
        let wraps = view.frame.layers.goo.is_some();
        let edges = if wraps { &context.repeating } else { &context.clamped };
        Self {
            shape: ShapePass::new(context, &uniform),
            records_group: context.bind(RECORDS, &[&records]),
            relief: Relief::new(context, view.size, view.is_coarse, edges),
            eyes: Beads::new(context),
            wraps,
            uniform,
            tiles,
            records,
        }
    }

    fn prepare<'a>(
        &'a mut self,
        recorder: &mut Recorder<'_>,
        view: &View<'_>,
        reliefs: &mut Vec<FilledRelief<'a>>,
    ) {
        let context = recorder.context;
        let goo = view.frame.layers.goo.as_ref();
        let contents = Contents::of(view);
        if self.wraps != goo.is_some() {
            *self = Self::new(context, view);
        }
        let mut uniform = GooUniform::zeroed();
        if let Some(goo) = goo {
            uniform.time = goo.time;
            uniform.count = contents.count;
            uniform.slots[..goo.slots.len()].copy_from_slice(&goo.slots);
            self.eyes.prepare(context, &goo.eyes);
        }
        context.write(&self.uniform, &uniform);
        if let Some(shape) = view.frame.layers.shape_in_goo() {
            self.shape.prepare(recorder, shape, view.size);
        }
        if let Some((program, constants)) = contents.cull(view) {
            let mut pass = recorder.pass("goo: cull", &[&self.records], OVERWRITE);
            pass.cover(program, &constants, &[self.shape.group()]);
        }
        if let Some((program, constants)) = contents.cells(view) {
            let mut pass = self.relief.cells(recorder);
            pass.cover(program, &constants, &[self.shape.group(), &self.records_group]);
            reliefs.push(FilledRelief {
                relief: &self.relief,
                lights: view.lit,
                is_shared: false,
                marbles: contents.marbled,
            });
        }
    }

    fn draw(&self, pass: &mut Pass<'_>, view: &View<'_>) {
        let field = self.shape.group();
        let relief = &self.relief.marbled_map;
        for (program, constants) in Contents::of(view).draws(view) {
            if view.shader == Shader::Plain {
                pass.cover(program, &constants, &[field, relief]);
            } else {
                pass.set(program, &constants, &[field, &self.records_group, relief]);
                self.tiles.draw(pass);
            }
        }
        self.eyes.draw(pass, &view.lighting);
    }
}
