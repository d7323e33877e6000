//! A layer's relief and glow, worked out on a small grid: see `shaders/relief.wgsl`.

use super::{
    kit::{HALF_FLOATS, Kit},
    program::{ADD, Binding, Group, Module, Program, SAMPLED, module},
    recorder::{CLEAR, OVERWRITE, Pass, Recorder},
};
use glam::UVec2;
use wgpu::{BindGroup, TextureView};

/// Cells along the picture's shorter side, whatever its size in pixels, so that a scene is lit
/// alike at every resolution.
const CELLS_ACROSS: f32 = 144.0;
const MAX_CELLS_ALONG: f32 = 2048.0;
/// Halvings below the grid itself; `COARSEST` in the shader.
const LEVELS: u32 = 4;

/// The relief passes.
pub static MODULE: Module = module!("relief": "relief");
const INPUTS: Group = &[Binding::Texture, Binding::Texture, Binding::Texture, Binding::Sampler];
static SHRINK: Program = Program::fullscreen(&MODULE, "shrink", &[INPUTS]);
static ACCUMULATE: Program = Program::fullscreen(&MODULE, "accumulate", &[INPUTS]);
static ROUND_DEPTH: Program = Program::fullscreen(&MODULE, "round_depth", &[INPUTS]);
static LEAN: Program = Program::fullscreen(&MODULE, "lean", &[INPUTS]);
static SPILL: Program = Program { blend: ADD, ..Program::fullscreen(&MODULE, "spill", &[INPUTS]) };

/// The grid for a picture of `size` pixels. Each side halves exactly at every level, so cells
/// are not quite square.
pub fn grid(size: UVec2) -> UVec2 {
    let size = size.as_vec2();
    let scale = (CELLS_ACROSS / size.min_element()).min(MAX_CELLS_ALONG / size.max_element());
    (size * scale / (1 << LEVELS) as f32).round().as_uvec2().max(UVec2::ONE) << LEVELS
}

struct Step {
    program: &'static Program,
    inputs: BindGroup,
    target: TextureView,
}

/// The textures and steps for one layer.
pub struct Relief {
    matter: TextureView,
    plain_depth: TextureView,
    /// The steps that the glow needs, then those that only the lighting needs.
    blurs: Vec<Step>,
    shaping: [Step; 2],
    glow_inputs: BindGroup,
    /// Group 3 of a lit draw.
    pub map: BindGroup,
}

impl Relief {
    /// For a picture of `size` pixels. `edges` says whether the layer wraps.
    pub fn new(kit: &Kit, size: UVec2, edges: &wgpu::Sampler) -> Self {
        let grid = grid(size);
        let level = |halvings: u32| kit.canvas(grid >> halvings, HALF_FLOATS);
        let depths = || kit.canvas(grid, wgpu::TextureFormat::R16Float);
        let (matter, plain_depth, rounded_depth, map) = (level(0), depths(), depths(), level(0));
        let inputs = |own: &TextureView, coarser: &TextureView| {
            kit.bind(INPUTS, &[own, coarser, &plain_depth, edges])
        };
        let step = |program, own: &TextureView, coarser: &TextureView, target: &TextureView| Step {
            program,
            inputs: inputs(own, coarser),
            target: target.clone(),
        };

        let shrunk: Vec<_> = (1..=LEVELS).map(level).collect();
        let finer = std::iter::once(&matter).chain(&shrunk);
        let mut blurs: Vec<_> =
            finer.zip(&shrunk).map(|(from, to)| step(&SHRINK, from, from, to)).collect();
        // The coarsest level has nothing to add to, and ignores this input.
        let mut sum = shrunk[shrunk.len() - 1].clone();
        for (own, halvings) in shrunk.iter().rev().zip((1..=LEVELS).rev()) {
            let coarser = std::mem::replace(&mut sum, level(halvings));
            blurs.push(step(&ACCUMULATE, own, &coarser, &sum));
        }
        Self {
            blurs,
            shaping: [
                step(&ROUND_DEPTH, &matter, &sum, &rounded_depth),
                step(&LEAN, &rounded_depth, &sum, &map),
            ],
            glow_inputs: inputs(&sum, &sum),
            map: kit.bind(SAMPLED, &[&map, edges]),
            matter,
            plain_depth,
        }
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

    /// Turns the cells into the glow and, if `lit`, into the map.
    pub fn solve(&self, recorder: &mut Recorder<'_>, lit: bool) {
        let blurs = self.blurs.iter().map(|step| ("relief: blurs", step));
        let shaping = self.shaping.iter().filter(|_| lit).map(|step| ("relief: shape", step));
        for (label, step) in blurs.chain(shaping) {
            recorder.pass(label, &[&step.target], OVERWRITE).cover(
                step.program,
                &[],
                &[&step.inputs],
            );
        }
    }

    /// Adds this layer's glow to the glow map.
    pub fn spill(&self, pass: &mut Pass<'_>) {
        pass.cover(&SPILL, &[], &[&self.glow_inputs]);
    }
}
