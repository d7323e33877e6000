//! The order of the passes.

use super::{
    backdrop::Backdrop,
    globals::{GlobalBindings, lighting_constants},
    goo::GooPasses,
    jelly::JellyPasses,
    kit::{HALF_FLOATS, Kit, size_of_view},
    present::{Alpha, SceneTexture, takes_linear_light},
    recorder::{CLEAR, Recorder},
    tiles::Tiles,
    timer::Timer,
    wax::WaxPasses,
};
use crate::{Frame, scene::look::Background};
use glam::UVec2;

/// How the goo is drawn. Both give the same picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shader {
    /// Each tile of the picture blends only the slots that matter in it.
    #[default]
    Tiled,
    /// Every pixel blends every slot: the reference, and far slower.
    Plain,
}

/// Draws [`Frame`]s into any wgpu texture. It needs no optional feature, and no limit above
/// WebGL 2's.
pub struct Renderer {
    pub(crate) kit: Kit,
    pub(crate) alpha: Alpha,
    pub(crate) timer: Option<Timer>,
    format: wgpu::TextureFormat,
    shader: Shader,
    globals: GlobalBindings,
    sized: Option<Sized>,
}

/// Everything that depends on the picture's size. A layer's part is made when it first shows.
struct Sized {
    size: UVec2,
    tiles: Tiles,
    backdrop: Backdrop,
    scene: Option<SceneTexture>,
    goo: Option<GooPasses>,
    wax: Option<WaxPasses>,
    jelly: Option<JellyPasses>,
}

impl Renderer {
    /// A renderer for views of `format`. An sRGB format is the fastest; on any other 8-bit format
    /// the colours are the same, at the cost of one more pass.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: wgpu::TextureFormat) -> Self {
        Self::with_kit(Kit::new(device, queue), format)
    }

    pub(crate) fn with_kit(kit: Kit, format: wgpu::TextureFormat) -> Self {
        Self {
            globals: GlobalBindings::new(&kit),
            kit,
            alpha: Alpha::Premultiplied,
            timer: None,
            format,
            shader: Shader::default(),
            sized: None,
        }
    }

    /// Chooses how the goo is drawn.
    pub fn set_shader(&mut self, shader: Shader) {
        self.shader = shader;
    }

    /// Draws `frame` over the whole of `target` and submits the work. The target needs the usage
    /// `RENDER_ATTACHMENT`, and the shape that the world was given. Alpha is premultiplied.
    pub fn render(&mut self, frame: &Frame, target: &wgpu::TextureView) {
        let (kit, size) = (&self.kit, size_of_view(target));
        self.globals.update(kit, frame, size);
        self.sized.take_if(|sized| sized.size != size);
        let sized = self.sized.get_or_insert_with(|| Sized::new(kit, size));
        let mut recorder = Recorder {
            kit,
            encoder: kit.device.create_command_encoder(&Default::default()),
            globals: &self.globals.group,
            timer: self.timer.as_mut(),
        };

        sized.prepare(&mut recorder, frame, self.shader);
        let has_holes = frame.look.background == Background::Transparent;
        let alpha = if has_holes { self.alpha } else { Alpha::Premultiplied };
        if takes_linear_light(self.format) && alpha == Alpha::Premultiplied {
            sized.draw(&mut recorder, frame, self.shader, (target, self.format));
        } else {
            let scene = sized.scene.take().unwrap_or_else(|| SceneTexture::new(kit, size));
            sized.draw(&mut recorder, frame, self.shader, (&scene.view, HALF_FLOATS));
            let mut pass = recorder.pass_as("present", &[(target, self.format)], CLEAR);
            scene.present(&mut pass, self.format, alpha);
            sized.scene = Some(scene);
        }
        kit.queue.submit([recorder.encoder.finish()]);
    }
}

impl Sized {
    fn new(kit: &Kit, size: UVec2) -> Self {
        let (tiles, backdrop) = (Tiles::new(kit, size), Backdrop::new(kit, size));
        Self { size, tiles, backdrop, scene: None, goo: None, wax: None, jelly: None }
    }

    /// The small passes: culling, reliefs and glow.
    fn prepare(&mut self, recorder: &mut Recorder<'_>, frame: &Frame, shader: Shader) {
        let (kit, lit, glows) =
            (recorder.kit, frame.look.finish().is_some(), frame.look.glow > 0.0);
        let mut reliefs = Vec::new();
        if let Some(goo) = &frame.goo {
            let passes =
                self.goo.get_or_insert_with(|| GooPasses::new(kit, self.size, &self.tiles));
            passes.prepare(recorder, goo, shader);
            if lit || glows {
                passes.draw_cells(recorder, shader);
                passes.relief.solve(recorder, lit);
                reliefs.push(&passes.relief);
            }
        }
        if let Some(wax) = &frame.wax {
            let passes = self.wax.get_or_insert_with(|| WaxPasses::new(kit, self.size));
            passes.prepare(recorder, wax, lit);
            if lit || glows {
                passes.draw_cells(recorder);
                passes.relief.solve(recorder, lit);
                reliefs.push(&passes.relief);
            }
        }
        if let Some(jelly) = &frame.jelly {
            let passes = self.jelly.get_or_insert_with(|| JellyPasses::new(kit, self.size));
            passes.prepare(recorder, jelly, &frame.look);
            if glows {
                passes.draw_cells(recorder);
                passes.relief.solve(recorder, false);
                reliefs.push(&passes.relief);
            }
        }
        if glows {
            self.backdrop.gather_glow(recorder, reliefs.into_iter());
        }
    }

    /// The full-size pass, back to front.
    fn draw(
        &self,
        recorder: &mut Recorder<'_>,
        frame: &Frame,
        shader: Shader,
        target: (&wgpu::TextureView, wgpu::TextureFormat),
    ) {
        let clear_color = Backdrop::clear_color(frame);
        let mut pass =
            recorder.pass_as("scene", &[target], clear_color.map_or(CLEAR, wgpu::LoadOp::Clear));
        if clear_color.is_none() {
            self.backdrop.draw(&mut pass, frame);
        }
        let lighting = lighting_constants(frame);
        if let (Some(passes), Some(wax)) = (&self.wax, &frame.wax) {
            passes.draw(&mut pass, wax, &self.tiles, &lighting);
        }
        if let (Some(passes), Some(_)) = (&self.goo, &frame.goo) {
            passes.draw(&mut pass, &self.tiles, &lighting, shader);
        }
        if let (Some(passes), Some(_)) = (&self.jelly, &frame.jelly) {
            passes.draw(&mut pass, &lighting);
        }
    }
}
