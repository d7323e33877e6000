//! Timing whole frames and their passes, for `cargo bench`.

use super::{
    layer_pass::Shader,
    offscreen::Offscreen,
    program::{Module, Program, module},
    recorder::{CLEAR, Recorder},
    shared::{globals::GlobalBindings, present::Mix},
    timer::Timer,
};
use crate::{Frame, Result};
use std::time::Instant;

/// The shader of [`Stopwatch::bare_fill`].
pub static MODULE: Module = module!("fill");
static FILL: Program = Program::fullscreen(&MODULE, "fill", &[]);

/// What one frame took, in milliseconds.
#[derive(Clone, Debug)]
pub struct Timing {
    /// From the first pass's start to the last one's end, or the wall time without timestamps.
    pub total: f64,
    /// From before recording until the device was idle.
    pub wall: f64,
    /// Each pass by its label.
    pub passes: Vec<(&'static str, f64)>,
    /// The bytes that it sent to textures and uniforms.
    pub bytes_sent: usize,
    /// The bytes of the textures that it made, to draw on.
    pub bytes_of_targets: usize,
}

/// Draws off screen, one frame at a time, and waits for each.
pub struct Stopwatch {
    offscreen: Offscreen,
    size: glam::UVec2,
    fill_target: wgpu::TextureView,
    fill_globals: GlobalBindings,
}

impl Stopwatch {
    /// Opens a device, for frames of `size` pixels.
    pub fn new(size: [u32; 2]) -> Result<Self> {
        let mut offscreen = Offscreen::new(size)?;
        let context = offscreen.renderer.context.clone();
        offscreen.renderer.timer = Timer::new(&context);
        let fill_target = context.canvas(size.into(), wgpu::TextureFormat::Rgba8Unorm);
        context.take_byte_counts();
        Ok(Self {
            offscreen,
            size: size.into(),
            fill_target,
            fill_globals: GlobalBindings::new(&context),
        })
    }

    /// Draws as a window does from now on, and not as a file.
    pub fn go_live(&mut self) {
        self.offscreen.renderer.is_live = true;
    }

    /// The adapter's name, and the clock in use.
    pub fn describe(&self) -> String {
        let info = self.offscreen.gpu.adapter.get_info();
        let timestamps = self.offscreen.renderer.timer.is_some();
        let clock = if timestamps { "GPU timestamps" } else { "wall time to completion" };
        format!("{} ({}, {}), by {clock}", info.name, info.backend, info.driver_info)
    }

    /// Times `frame`, with every pass.
    pub fn frame(&mut self, frame: &Frame, shader: Shader) -> Result<Timing> {
        self.offscreen.set_shader(shader);
        let renderer = &mut self.offscreen.renderer;
        // Compiling is no part of a frame's time.
        let pipelines = &renderer.context.pipelines;
        pipelines.request(renderer.list_pipelines(frame, self.size, Mix::Replace));
        while pipelines.compile_next() {}

        let start = Instant::now();
        renderer.render(frame, &self.offscreen.target);
        self.stop(start)
    }

    /// Times one fullscreen draw of a constant colour into RGBA8.
    pub fn bare_fill(&mut self) -> Result<Timing> {
        let start = Instant::now();
        let renderer = &mut self.offscreen.renderer;
        let context = &renderer.context;
        let globals = &self.fill_globals.group;
        context.submit(|encoder| {
            let mut recorder = Recorder::new(context, encoder, globals, renderer.timer.as_mut());
            recorder.pass("fill", &[&self.fill_target], CLEAR).cover(&FILL, &[], &[]);
        });
        self.stop(start)
    }

    fn stop(&mut self, start: Instant) -> Result<Timing> {
        self.offscreen.gpu.finish()?;
        let wall = start.elapsed().as_secs_f64() * 1e3;
        let gpu = &self.offscreen.gpu;
        let mut spans = Vec::new();
        if let Some(timer) = &mut self.offscreen.renderer.timer {
            let stamps =
                gpu.read_buffer(timer.resolve(&gpu.context), bytemuck::pod_collect_to_vec)?;
            spans = timer.take(&gpu.context, stamps);
        }
        let total = match (spans.first(), spans.last()) {
            (Some(first), Some(last)) => last.end - first.begin,
            _ => wall,
        };
        let passes = spans.iter().map(|span| (span.label, span.end - span.begin)).collect();
        let [bytes_sent, bytes_of_targets] = gpu.context.take_byte_counts();
        Ok(Timing { total, wall, passes, bytes_sent, bytes_of_targets })
    }
}
