//! A layer's relief and glow, worked out on a small grid: see `shaders/relief.wgsl`.

use crate::gpu::{
    context::{GpuContext, HALF_FLOATS},
    pipelines::PipelineList,
    program::{ADD, Binding, Group, Module, Program, SAMPLED, module},
    recorder::{CLEAR, OVERWRITE, Pass, Recorder},
};
use glam::UVec2;
use wgpu::{BindGroup, TextureView};

/// Cells along the picture's shorter side, whatever its size in pixels, so that a scene is lit
/// alike at every resolution.
const CELLS_ACROSS: f32 = 144.0;
const MAX_CELLS_ALONG: f32 = 2048.0;
/// Halvings below the grid itself.
const LEVELS: u32 = 4;

const DEPTHS: wgpu::TextureFormat = wgpu::TextureFormat::R16Float;
/// The targets of the pass in which a layer fills the cells.
pub const CELL_FORMATS: [wgpu::TextureFormat; 2] = [HALF_FLOATS, DEPTHS];

/// The relief passes.
static MODULE: Module = module!("relief"; const LEVELS);
const INPUTS: Group = &[Binding::Texture, Binding::Texture, Binding::Texture, Binding::Sampler];
static SHRINK: Program = Program::fullscreen(&MODULE, "shrink", &[INPUTS]);
static ACCUMULATE: Program = Program::fullscreen(&MODULE, "accumulate", &[INPUTS]);
static ROUND_DEPTH: Program = Program::fullscreen(&MODULE, "round_depth", &[INPUTS]);
static LEAN: Program = Program::fullscreen(&MODULE, "lean", &[INPUTS]);
static MARBLE_MODULE: Module = module!("marble"; const LEVELS);
static MARBLE: Program = Program::fullscreen(&MARBLE_MODULE, "marble", &[INPUTS]);
/// The map, its sampler, and the swirled colours.
pub const MARBLED_MAP: Group = &[Binding::Texture, Binding::Sampler, Binding::Texture];
static SPILL: Program = Program { blend: ADD, ..Program::fullscreen(&MODULE, "spill", &[INPUTS]) };

/// The grid for a picture of `size` pixels. Each side halves exactly at every level, so cells
/// are not quite square. A coarse one lacks the finest level.
pub fn grid(size: UVec2, is_coarse: bool) -> UVec2 {
    let size = size.as_vec2();
    let scale = (CELLS_ACROSS / size.min_element()).min(MAX_CELLS_ALONG / size.max_element());
    (size * scale / (1 << LEVELS) as f32).round().as_uvec2().max(UVec2::ONE)
        << (LEVELS - u32::from(is_coarse))
}

/// One fullscreen pass of the solve.
struct Step {
    program: &'static Program,
    inputs: BindGroup,
    target: TextureView,
}

impl Step {
    fn run(&self, recorder: &mut Recorder<'_>, label: &'static str) {
        let mut pass = recorder.pass(label, &[&self.target], OVERWRITE);
        pass.cover(self.program, &[], &[&self.inputs]);
    }
}

/// The textures and steps for one layer.
pub struct Relief {
    matter: TextureView,
    plain_depth: TextureView,
    /// The pyramid of blurs, down and up again. Both the glow and the lighting need it.
    blurs: Vec<Step>,
    /// The steps from the blurs to the map, which only the lighting needs.
    shaping: [Step; 2],
    marbling: Step,
    glow_inputs: BindGroup,
    /// Group 3 of a lit draw.
    pub map: BindGroup,
    /// Group 3 of a lit draw, for a layer that may be marbled.
    pub marbled_map: BindGroup,
}

impl Relief {
    /// Makes the textures for a picture of `size` pixels. `edges` says whether the layer wraps.
    pub fn new(context: &GpuContext, size: UVec2, is_coarse: bool, edges: &wgpu::Sampler) -> Self {
        let grid = grid(size, is_coarse);
        let levels = LEVELS - u32::from(is_coarse);
        let level = |halvings: u32| context.canvas(grid >> halvings, HALF_FLOATS);
        let matter = level(0);
        let plain_depth = context.canvas(grid, DEPTHS);
        let rounded_depth = context.canvas(grid, DEPTHS);
        let map = level(0);
        let inputs = |own: &TextureView, coarser: &TextureView| {
            context.bind(INPUTS, &[own, coarser, &plain_depth, edges])
        };
        let step = |program, own: &TextureView, coarser: &TextureView, target: &TextureView| Step {
            program,
            inputs: inputs(own, coarser),
            target: target.clone(),
        };

        // Down the pyramid: each level is the one before it at half the size.
        let shrunk: Vec<_> = (1..=levels).map(level).collect();
        let mut blurs = Vec::new();
        let mut finer = &matter;
        for target in &shrunk {
            blurs.push(step(&SHRINK, finer, finer, target));
            finer = target;
        }

        // Up again: each level is added to the sum of the coarser ones. The coarsest level has
        // nothing to add to, and ignores that input.
        let mut sum = shrunk[shrunk.len() - 1].clone();
        for (own, halvings) in shrunk.iter().rev().zip((1..=levels).rev()) {
            let coarser = std::mem::replace(&mut sum, level(halvings));
            blurs.push(step(&ACCUMULATE, own, &coarser, &sum));
        }
        let marble = level(0);
        Self {
            blurs,
            shaping: [
                step(&ROUND_DEPTH, &matter, &sum, &rounded_depth),
                step(&LEAN, &rounded_depth, &sum, &map),
            ],
            marbling: step(&MARBLE, &matter, &rounded_depth, &marble),
            marbled_map: context.bind(MARBLED_MAP, &[&map, edges, &marble]),
            glow_inputs: inputs(&sum, &sum),
            map: context.bind(SAMPLED, &[&map, edges]),
            matter,
            plain_depth,
        }
    }

    /// Lists the pipelines that solve any relief, for a look that is `lit` or `glows`.
    pub fn list_pipelines(lit: bool, glows: bool, list: &mut PipelineList) {
        if lit || glows {
            list.need(&SHRINK, &[], &[HALF_FLOATS]);
            list.need(&ACCUMULATE, &[], &[HALF_FLOATS]);
        }
        if lit {
            list.need(&ROUND_DEPTH, &[], &[DEPTHS]);
            list.need(&LEAN, &[], &[HALF_FLOATS]);
        }
        if glows {
            list.need(&SPILL, &[], &[HALF_FLOATS]);
        }
    }

    /// Lists the pipeline that marbling takes besides.
    pub fn list_marbling(list: &mut PipelineList) {
        list.need(&MARBLE, &[], &[HALF_FLOATS]);
    }

    /// Opens the pass in which the layer writes a `Cell` for each cell of the grid.
    pub fn cells<'a>(&self, recorder: &'a mut Recorder<'_>) -> Pass<'a> {
        recorder.pass("relief: cells", &[&self.matter, &self.plain_depth], CLEAR)
    }

    /// Opens a pass on the cells' matter alone, for a layer that has no use for the lighting.
    pub fn matter<'a>(
        &self,
        recorder: &'a mut Recorder<'_>,
        load: wgpu::LoadOp<wgpu::Color>,
    ) -> Pass<'a> {
        recorder.pass("relief: cells", &[&self.matter], load)
    }

    /// Turns the cells into the glow and, if `lit`, into the map, and the swirled colours if it
    /// `marbles`.
    pub fn solve(&self, recorder: &mut Recorder<'_>, lit: bool, marbles: bool) {
        for step in &self.blurs {
            step.run(recorder, "relief: blurs");
        }
        if lit {
            for step in &self.shaping {
                step.run(recorder, "relief: shape");
            }
        }
        if marbles {
            self.marbling.run(recorder, "relief: marble");
        }
    }

    /// Adds this layer's glow to the glow map.
    pub fn spill(&self, pass: &mut Pass<'_>) {
        pass.cover(&SPILL, &[], &[&self.glow_inputs]);
    }
}
