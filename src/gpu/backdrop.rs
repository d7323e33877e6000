//! The background and the glow on it.

use super::{
    kit::{HALF_FLOATS, Kit},
    program::{Module, Program, SAMPLED, module},
    recorder::{CLEAR, Pass, Recorder},
    relief::{self, Relief},
};
use crate::{Frame, scene::look::Background};
use glam::UVec2;

/// The backdrop pass.
pub static MODULE: Module = module!("backdrop": "backdrop");
static BACKDROP: Program = Program::fullscreen(&MODULE, "backdrop", &[SAMPLED]);

/// The glow of all layers together.
pub struct Backdrop {
    glow: wgpu::TextureView,
    group: wgpu::BindGroup,
}

impl Backdrop {
    /// For a picture of `size` pixels.
    pub fn new(kit: &Kit, size: UVec2) -> Self {
        let glow = kit.canvas(relief::grid(size) / 2, HALF_FLOATS);
        Self { group: kit.bind(SAMPLED, &[&glow, &kit.clamped]), glow }
    }

    /// Sums the layers' glow.
    pub fn gather_glow<'a>(
        &self,
        recorder: &mut Recorder<'_>,
        layers: impl Iterator<Item = &'a Relief>,
    ) {
        let mut pass = recorder.pass("glow", &[&self.glow], CLEAR);
        layers.for_each(|relief| relief.spill(&mut pass));
    }

    /// The whole backdrop as one colour, if it is that simple: clearing beats drawing.
    pub fn clear_color(frame: &Frame) -> Option<wgpu::Color> {
        match &frame.look.background {
            _ if frame.look.glow > 0.0 => None,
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
        let (glows, picture) = (frame.look.glow > 0.0, frame.picture.is_some());
        pass.cover(
            &BACKDROP,
            &[("GLOWS", glows.into()), ("PICTURE", picture.into())],
            &[&self.group],
        );
    }
}
