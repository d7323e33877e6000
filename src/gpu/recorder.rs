//! Recording a frame's passes with little ceremony.

use super::{
    context::GpuContext,
    pipelines::Variant,
    program::{Constants, Program},
    timer::Timer,
};

/// Records one frame.
pub struct Recorder<'a> {
    pub context: &'a GpuContext,
    encoder: &'a mut wgpu::CommandEncoder,
    globals: &'a wgpu::BindGroup,
    timer: Option<&'a mut Timer>,
}

/// An open render pass.
pub struct Pass<'a> {
    context: &'a GpuContext,
    formats: Vec<wgpu::TextureFormat>,
    /// The rows of pixels that are being drawn.
    pub rows: std::ops::Range<u32>,
    pub raw: wgpu::RenderPass<'a>,
}

/// The vertices of a quad that is drawn as two triangles.
pub const QUAD_VERTICES: u32 = 6;

/// Starts a pass on transparent black.
pub const CLEAR: wgpu::LoadOp<wgpu::Color> = wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT);

/// Starts a pass whose first draws replace every pixel, which saves clearing them.
// SAFETY: each such pass covers its whole target with programs that do not blend or discard.
pub const OVERWRITE: wgpu::LoadOp<wgpu::Color> =
    wgpu::LoadOp::DontCare(unsafe { wgpu::LoadOpDontCare::enabled() });

impl<'a> Recorder<'a> {
    /// Starts a frame in `encoder`, with `globals` as its group 0.
    pub fn new(
        context: &'a GpuContext,
        encoder: &'a mut wgpu::CommandEncoder,
        globals: &'a wgpu::BindGroup,
        timer: Option<&'a mut Timer>,
    ) -> Self {
        Self { context, encoder, globals, timer }
    }

    /// Opens a pass on `targets`, each with the format of its view. One may be a depth buffer, which
    /// starts with no pixel taken.
    pub fn pass_as(
        &mut self,
        label: &'static str,
        targets: &[(&wgpu::TextureView, wgpu::TextureFormat)],
        load: wgpu::LoadOp<wgpu::Color>,
    ) -> Pass<'_> {
        let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
        let (depths, colors): (Vec<(_, wgpu::TextureFormat)>, Vec<_>) =
            targets.iter().copied().partition(|(_, format)| format.has_depth_aspect());
        let attach_depth = |&(view, _)| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(wgpu::Operations {
                load: wgpu::LoadOp::Clear(1.0),
                store: wgpu::StoreOp::Discard,
            }),
            stencil_ops: None,
        };
        let attach = |&(view, _)| {
            Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops,
            })
        };
        let mut raw = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: &colors.iter().map(attach).collect::<Vec<_>>(),
            depth_stencil_attachment: depths.first().map(attach_depth),
            timestamp_writes: self.timer.as_mut().and_then(|timer| timer.stamp(label)),
            ..Default::default()
        });
        raw.set_bind_group(0, self.globals, &[]);
        Pass {
            context: self.context,
            formats: targets.iter().map(|&(_, format)| format).collect(),
            rows: 0..u32::MAX,
            raw,
        }
    }

    /// Opens a pass on textures of our own.
    pub fn pass(
        &mut self,
        label: &'static str,
        targets: &[&wgpu::TextureView],
        load: wgpu::LoadOp<wgpu::Color>,
    ) -> Pass<'_> {
        let targets: Vec<_> = targets.iter().map(|&view| (view, view.texture().format())).collect();
        self.pass_as(label, &targets, load)
    }
}

impl Pass<'_> {
    /// Draws only these rows, of a target `width` pixels wide, from now on.
    pub fn limit_to(&mut self, width: u32, rows: std::ops::Range<u32>) {
        self.raw.set_scissor_rect(0, rows.start, width, rows.end - rows.start);
        self.rows = rows;
    }

    /// Chooses the program and its groups, from group 1 on, leaving out the unused ones.
    pub fn set(
        &mut self,
        program: &'static Program,
        constants: Constants<'_>,
        groups: &[&wgpu::BindGroup],
    ) {
        let variant = Variant::new(program, constants, &self.formats);
        self.raw.set_pipeline(&self.context.pipelines.pipeline(&variant));
        let used = (1..).zip(program.groups).filter(|(_, group)| !group.is_empty());
        for ((number, _), group) in used.zip(groups) {
            self.raw.set_bind_group(number, *group, &[]);
        }
    }

    /// Runs a program whose vertex shader makes one quad.
    pub fn quad(
        &mut self,
        program: &'static Program,
        constants: Constants<'_>,
        groups: &[&wgpu::BindGroup],
    ) {
        self.set(program, constants, groups);
        self.raw.draw(0..QUAD_VERTICES, 0..1);
    }

    /// Runs a program over the whole target, as one triangle that covers it.
    pub fn cover(
        &mut self,
        program: &'static Program,
        constants: Constants<'_>,
        groups: &[&wgpu::BindGroup],
    ) {
        self.set(program, constants, groups);
        self.raw.draw(0..3, 0..1);
    }
}
