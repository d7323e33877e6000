//! The background and the glow on it.

use super::relief::{self, Relief};
use crate::{
    Frame,
    gpu::{
        context::{GpuContext, HALF_FLOATS},
        pipelines::PipelineList,
        program::{Module, Program, SAMPLED, module},
        recorder::{CLEAR, OVERWRITE, Pass, Recorder},
        sampled::Sampled,
    },
    look::Background,
};
use glam::UVec2;

/// The backdrop pass.
static MODULE: Module = module!("backdrop");
static WASH: Program = Program::fullscreen(&MODULE, "wash", &[SAMPLED]);
static BACKDROP: Program = Program { vertex: "backdrop_corner", fragment: "backdrop", ..WASH };

const WASH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgb10a2Unorm;

fn constants(frame: &Frame) -> [(&'static str, f32); 4] {
    [
        ("LIT", frame.look.finish().is_some().into()),
        ("WASHED", is_washed(frame).into()),
        ("GLOWS", (frame.look.glow > 0.0).into()),
        ("PICTURE", frame.picture.is_some().into()),
    ]
}

/// Whether the backdrop is drawn from the wash, which has no alpha and none of a picture's detail.
fn is_washed(frame: &Frame) -> bool {
    frame.look.glow > 0.0
        && matches!(frame.look.background, Background::Color(_) | Background::Gradient(..))
}

/// The glow of all layers together.
pub struct Backdrop {
    glow: Sampled,
    /// The glow on a background of one colour or a gradient.
    wash: Sampled,
}

impl Backdrop {
    /// Makes the textures for a picture of `size` pixels.
    pub fn new(context: &GpuContext, size: UVec2, is_coarse: bool) -> Self {
        let half_grid = relief::grid(size, is_coarse) / 2;
        Self {
            glow: Sampled::new(context, context.canvas(half_grid, HALF_FLOATS)),
            wash: Sampled::new(context, context.canvas(half_grid, WASH_FORMAT)),
        }
    }

    /// Lists its pipelines, for a target of `format`.
    pub fn list_pipelines(frame: &Frame, format: wgpu::TextureFormat, list: &mut PipelineList) {
        if is_washed(frame) {
            list.need(&WASH, &[], &[WASH_FORMAT]);
        }
        if Self::clear_color(frame).is_none() {
            list.need(&BACKDROP, &constants(frame), &[format]);
        }
    }

    /// Sums the layers' glow.
    pub fn gather_glow<'a>(
        &self,
        recorder: &mut Recorder<'_>,
        frame: &Frame,
        layers: impl Iterator<Item = &'a Relief>,
    ) {
        let mut pass = recorder.pass("glow", &[&self.glow.view], CLEAR);
        for relief in layers {
            relief.spill(&mut pass);
        }
        drop(pass);
        if is_washed(frame) {
            let mut pass = recorder.pass("glow", &[&self.wash.view], OVERWRITE);
            pass.cover(&WASH, &[], &[&self.glow.group]);
        }
    }

    /// The whole backdrop as one colour, if it is that simple: clearing beats drawing.
    pub fn clear_color(frame: &Frame) -> Option<wgpu::Color> {
        if frame.look.glow > 0.0 {
            return None;
        }
        match &frame.look.background {
            Background::Color(color) => {
                let [r, g, b] = color.linear().as_dvec3().into();
                Some(wgpu::Color { r, g, b, a: 1.0 })
            }
            Background::Transparent => Some(wgpu::Color::TRANSPARENT),
            Background::Gradient(..) | Background::Picture(_) => None,
        }
    }

    /// Covers the target.
    pub fn draw(&self, pass: &mut Pass<'_>, frame: &Frame) {
        let small = if is_washed(frame) { &self.wash } else { &self.glow };
        pass.cover(&BACKDROP, &constants(frame), &[&small.group]);
    }
}
