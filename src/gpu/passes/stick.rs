//! The stick's pass: see `shaders/stick.wgsl`.

use crate::{
    gpu::{
        context::GpuContext,
        layer_pass::{FilledRelief, LayerPass, View},
        pipelines::PipelineList,
        program::{Binding, Depth, Group, Module, OVER, Program, module},
        recorder::{Pass, QUAD_VERTICES, Recorder},
    },
    sim::layers::stick::StickFrame,
};

static MODULE: Module = module!("stick"; struct StickFrame);
const INPUT: Group = &[Binding::Uniform];
static STICK: Program = Program {
    module: &MODULE,
    vertex: "stick_corner",
    fragment: "stick_pixel",
    groups: &[INPUT],
    blend: OVER,
    depth: Depth::Ignores,
};

/// The stick's resources.
pub struct StickPass {
    uniform: wgpu::Buffer,
    group: wgpu::BindGroup,
}

impl LayerPass for StickPass {
    fn list_pipelines(view: &View<'_>, list: &mut PipelineList) {
        list.need(&STICK, &view.lighting, &[view.format]);
    }

    fn new(context: &GpuContext, _: &View<'_>) -> Self {
        let uniform = context.uniform::<StickFrame>();
        Self { group: context.bind(INPUT, &[&uniform]), uniform }
    }

    fn prepare<'a>(
        &'a mut self,
        recorder: &mut Recorder<'_>,
        view: &View<'_>,
        _: &mut Vec<FilledRelief<'a>>,
    ) {
        if let Some(stick) = &view.frame.layers.stick {
            recorder.context.write(&self.uniform, stick);
        }
    }

    fn draw(&self, pass: &mut Pass<'_>, view: &View<'_>) {
        pass.set(&STICK, &view.lighting, &[&self.group]);
        pass.raw.draw(0..QUAD_VERTICES, 0..1);
    }
}
