//! Beads, such as eyes and spray: see `shaders/beads.wgsl`.

use crate::{
    gpu::{
        context::GpuContext,
        program::{Binding, Constants, Depth, Group, Module, OVER, Program, module},
        recorder::{Pass, QUAD_VERTICES},
    },
    sim::Bead,
};

const MAX_BEADS: usize = 96;

/// The beads' shader.
static MODULE: Module = module!("beads"; const MAX_BEADS; struct Bead);
const INPUT: Group = &[Binding::Uniform];
/// Draws a quad for each bead. It takes the look's lighting constants.
pub static BEADS: Program = Program {
    module: &MODULE,
    vertex: "bead_corner",
    fragment: "bead_pixel",
    groups: &[INPUT],
    blend: OVER,
    depth: Depth::Ignores,
};

/// One layer's beads.
pub struct Beads {
    uniform: wgpu::Buffer,
    group: wgpu::BindGroup,
    count: u32,
}

impl Beads {
    /// Makes the buffer, with no beads in it yet.
    pub fn new(context: &GpuContext) -> Self {
        let uniform = context.uniform::<[Bead; MAX_BEADS]>();
        Self { group: context.bind(INPUT, &[&uniform]), uniform, count: 0 }
    }

    /// Uploads as many of `beads` as fit.
    pub fn prepare(&mut self, context: &GpuContext, beads: &[Bead]) {
        let beads = &beads[..beads.len().min(MAX_BEADS)];
        self.count = beads.len() as u32;
        if self.count > 0 {
            context.queue.write_buffer(&self.uniform, 0, bytemuck::cast_slice(beads));
        }
    }

    /// Draws the beads that were last uploaded.
    pub fn draw(&self, pass: &mut Pass<'_>, lighting: Constants<'_>) {
        if self.count > 0 {
            pass.set(&BEADS, lighting, &[&self.group]);
            pass.raw.draw(0..QUAD_VERTICES * self.count, 0..1);
        }
    }
}
