//! egui on a window and a device.

use super::style;
use crate::{app::IS_WEB, gpu::GpuContext};
use std::time::Duration;
use winit::window::Window;

/// Every device takes a texture this wide.
const MAX_TEXTURE_SIDE: usize = 2048;
/// The interface shrinks in a window of fewer points than this, down to `MIN_ZOOM`. On a page it never does: fingers
/// stay the same size, and that would undo the browser's own zoom.
const FULL_SIZE_ROOM: egui::Vec2 = egui::vec2(380.0, 480.0);
const MIN_ZOOM: f32 = if IS_WEB { 1.0 } else { 0.55 };
/// It grows a little in a window that is higher than this.
const LARGE_HEIGHT: f32 = 1000.0;
const LARGE_ZOOM: f32 = 1.25;

/// How large the interface is in a window that has `room`, in the system's points.
pub fn zoom_for(room: egui::Vec2) -> f32 {
    let largest = if room.y > LARGE_HEIGHT { LARGE_ZOOM } else { 1.0 };
    (room / FULL_SIZE_ROOM).min_elem().clamp(MIN_ZOOM, largest)
}

/// egui's state and its renderer.
pub struct Painter {
    pub state: egui_winit::State,
    renderer: egui_wgpu::Renderer,
}

/// What a frame of the interface leaves to do.
pub struct Painted {
    /// How soon it wants to be drawn again.
    pub delay: Option<Duration>,
    /// What it holds, if AccessKit is on.
    pub tree: Option<egui::accesskit::TreeUpdate>,
}

impl Painter {
    /// For views of `format` on `window`.
    pub fn new(
        window: &Window,
        gpu: &GpuContext,
        format: wgpu::TextureFormat,
        is_touch: bool,
    ) -> Self {
        let context = egui::Context::default();
        style::apply(&context, is_touch);
        let root = egui::ViewportId::ROOT;
        Self {
            state: egui_winit::State::new(
                context,
                root,
                window,
                None,
                None,
                Some(MAX_TEXTURE_SIDE),
            ),
            renderer: egui_wgpu::Renderer::new(&gpu.device, format, Default::default()),
        }
    }

    /// Adds `event` to the next frame's input.
    pub fn push(&mut self, event: egui::Event) {
        self.state.egui_input_mut().events.push(event);
    }

    /// Draws `contents` over `target`, which shows a `window` of `window_size` pixels. Only while it
    /// `has_window` may egui set the cursor and the input method.
    pub fn paint(
        &mut self,
        (window, window_size): (&Window, [u32; 2]),
        (gpu, target): (&GpuContext, &wgpu::TextureView),
        has_window: bool,
        mut contents: impl FnMut(&egui::Context),
    ) -> Painted {
        let context = self.state.egui_ctx().clone();
        let size = egui::Vec2::from(window_size.map(|side| side.max(1) as f32));
        let room = size / window.scale_factor() as f32;
        context.set_zoom_factor(zoom_for(room));
        let mut input = self.state.take_egui_input(window);
        // A page's canvas loses the focus to the input element over the very field that is typed in.
        input.focused |= IS_WEB;
        input.screen_rect =
            Some(egui::Rect::from_min_size(egui::Pos2::ZERO, room / context.zoom_factor()));
        let mut output = run(&context, input, &mut contents);
        let tree = output.platform_output.accesskit_update.take();
        if has_window {
            self.state.handle_platform_output(window, std::mem::take(&mut output.platform_output));
        }
        let delay =
            output.viewport_output.get(&egui::ViewportId::ROOT).map(|root| root.repaint_delay);
        let pixels_per_point = output.pixels_per_point * target.texture().width() as f32 / size.x;
        self.render(gpu, target, output, pixels_per_point);
        Painted { delay, tree }
    }

    fn render(
        &mut self,
        gpu: &GpuContext,
        target: &wgpu::TextureView,
        mut output: egui::FullOutput,
        pixels_per_point: f32,
    ) {
        let GpuContext { device, queue, .. } = gpu;
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.iter().for_each(|delta| self.renderer.update_texture(device, queue, id, delta));
        }
        let shapes = std::mem::take(&mut output.shapes);
        let meshes = self.state.egui_ctx().tessellate(shapes, output.pixels_per_point);
        let size_in_pixels = [target.texture().width(), target.texture().height()];
        let screen = egui_wgpu::ScreenDescriptor { size_in_pixels, pixels_per_point };
        let mut encoder = device.create_command_encoder(&Default::default());
        let uploads = self.renderer.update_buffers(device, queue, &mut encoder, &meshes, &screen);
        let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
        let attachment = wgpu::RenderPassColorAttachment {
            view: target,
            depth_slice: None,
            resolve_target: None,
            ops,
        };
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("interface"),
            color_attachments: &[Some(attachment)],
            ..Default::default()
        });
        self.renderer.render(&mut pass.forget_lifetime(), &meshes, &screen);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        output.textures_delta.free.drain().for_each(|id| self.renderer.free_texture(&id));
    }
}

/// Runs `contents` on `input`. A slider misses a press that ends in the same pass, as a tap's always does, so such a
/// release gets a pass of its own.
fn run(
    context: &egui::Context,
    mut input: egui::RawInput,
    contents: &mut impl FnMut(&egui::Context),
) -> egui::FullOutput {
    let first = |is_press: bool| {
        input.events.iter().position(
            |event| matches!(event, egui::Event::PointerButton { pressed, .. } if *pressed == is_press),
        )
    };
    let mut output = egui::FullOutput::default();
    if let Some((_, release)) =
        first(true).zip(first(false)).filter(|(press, release)| press < release)
    {
        let later = input.events.split_off(release);
        output = context.run_ui(input.clone(), |ui| contents(ui.ctx()));
        input.events = later;
    }
    output.append(context.run_ui(input, |ui| contents(ui.ctx())));
    output
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_within_one_frame_moves_a_slider_and_presses_a_button_once() {
        let context = egui::Context::default();
        let mut value = 0.0;
        let mut clicks = 0;
        let mut tap_at = |pos: Option<egui::Pos2>| {
            let button = egui::PointerButton::Primary;
            let modifiers = egui::Modifiers::NONE;
            let tap = |pos| {
                [true, false].map(|pressed| egui::Event::PointerButton {
                    pos,
                    button,
                    pressed,
                    modifiers,
                })
            };
            let input = egui::RawInput {
                events: pos.into_iter().flat_map(tap).collect(),
                ..Default::default()
            };
            let mut places = [egui::Pos2::ZERO; 2];
            let mut output = run(&context, input, &mut |context| {
                egui::Area::new(egui::Id::unique("panel")).show(context, |ui| {
                    let slider = ui.add(egui::Slider::new(&mut value, 0.0..=1.0).show_value(false));
                    let button = ui.button("Press");
                    clicks += u32::from(button.clicked());
                    places = [slider.rect.center(), button.rect.center()];
                });
            });
            output.textures_delta.clear();
            places
        };
        tap_at(None);
        for place in tap_at(None) {
            tap_at(Some(place));
        }
        assert!((0.4..0.6).contains(&value) && clicks == 1, "{value} {clicks}");
    }
}
