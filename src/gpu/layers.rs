//! The order of the passes, and the resources of the layers at one size of picture.

use super::{
    Shader,
    backdrop::Backdrop,
    globals::lighting_constants,
    goo::GooPasses,
    jelly::JellyPasses,
    kit::Kit,
    recorder::{CLEAR, OVERWRITE, Pass, Recorder},
    relief::Relief,
    tiles::Tiles,
    trinkets::TrinketPasses,
    water::WaterPass,
    wax::WaxPasses,
};
use crate::Frame;
use glam::UVec2;
use wgpu::{TextureFormat, TextureView};

/// A layer's resources exist exactly while the frames have that layer.
pub struct Layers {
    pub size: UVec2,
    /// Of the target that the layers are drawn on.
    pub format: TextureFormat,
    tiles: Tiles,
    backdrop: Backdrop,
    trinkets: TrinketPasses,
    wax: Option<WaxPasses>,
    goo: Option<GooPasses>,
    jelly: Option<JellyPasses>,
    /// Jelly has its own lighting and needs a relief only to glow, so it shares the wax's if it can.
    jelly_glow: Option<Relief>,
    water: Option<WaterPass>,
}

/// The resources for a layer that is `on`, made if need be. Those of one that is off are freed.
fn keep<T>(resources: &mut Option<T>, on: bool, make: impl FnOnce() -> T) -> Option<&mut T> {
    resources.take_if(|_| !on);
    on.then(|| resources.get_or_insert_with(make))
}

impl Layers {
    /// For a target of `size` pixels and `format`.
    pub fn new(kit: &Kit, size: UVec2, format: TextureFormat) -> Self {
        let (tiles, backdrop, trinkets) =
            (Tiles::new(kit, size), Backdrop::new(kit, size), TrinketPasses::new(kit));
        Self {
            size,
            format,
            tiles,
            backdrop,
            trinkets,
            wax: None,
            goo: None,
            jelly: None,
            jelly_glow: None,
            water: None,
        }
    }

    /// Uploads, and the small passes: culling, reliefs and glow.
    pub fn prepare(&mut self, recorder: &mut Recorder<'_>, frame: &Frame, shader: Shader) {
        let (kit, size) = (recorder.kit, self.size);
        let (lit, glows) = (frame.look.finish().is_some(), frame.look.glow > 0.0);
        let mut reliefs = Vec::new();

        if let (Some(passes), Some(wax)) = (
            keep(&mut self.wax, frame.wax.is_some(), || WaxPasses::new(kit, size, &self.tiles)),
            &frame.wax,
        ) {
            passes.prepare(recorder, wax, lit, shader);
            if lit || glows {
                passes.draw_cells(recorder);
                reliefs.push((&passes.relief, lit));
            }
        }
        let wraps = frame.goo.is_some();
        self.goo.take_if(|passes| passes.wraps != wraps);
        if let Some(passes) = keep(&mut self.goo, wraps || frame.shape.is_some(), || {
            GooPasses::new(kit, size, &self.tiles, wraps)
        }) {
            passes.prepare(recorder, frame, shader);
            if lit || glows {
                passes.draw_cells(recorder);
                reliefs.push((&passes.relief, lit));
            }
        }
        let glows_alone = glows && frame.jelly.is_some() && frame.wax.is_none();
        let jelly_glow =
            keep(&mut self.jelly_glow, glows_alone, || Relief::new(kit, size, &kit.clamped));
        if let (Some(passes), Some(jelly)) = (
            keep(&mut self.jelly, frame.jelly.is_some(), || JellyPasses::new(kit, size)),
            &frame.jelly,
        ) {
            passes.prepare(recorder, jelly, &frame.look);
            if let Some(relief) = jelly_glow {
                passes.draw_cells(&mut relief.matter(recorder, CLEAR));
                reliefs.push((relief, false));
            } else if let Some((wax_relief, _)) = reliefs.first().filter(|_| glows) {
                passes.draw_cells(&mut wax_relief.matter(recorder, wgpu::LoadOp::Load));
            }
        }
        reliefs.iter().for_each(|(relief, shapes)| relief.solve(recorder, *shapes));
        if glows {
            self.backdrop.gather_glow(recorder, frame, reliefs.iter().map(|(relief, _)| *relief));
        }

        self.water
            .take_if(|pass| frame.water.as_ref().is_none_or(|water| !pass.holds(&water.pictures)));
        if let Some(water) = &frame.water {
            self.water
                .get_or_insert_with(|| WaterPass::new(kit, size, self.format, &water.pictures))
                .prepare(kit, water);
        }
        self.trinkets.prepare(kit, frame);
    }

    /// The full-size passes. With water, each row of the scene is still drawn only once: those
    /// above it straight to the target, and the others to the texture that it bends.
    pub fn draw(&self, recorder: &mut Recorder<'_>, frame: &Frame, target: &TextureView) {
        let clear = Backdrop::clear_color(frame).map(wgpu::LoadOp::Clear);
        let water = self.water.as_ref().filter(|water| water.top_row < self.size.y);
        let (dry_rows, UVec2 { x: width, y: height }) =
            (water.map_or(self.size.y, |water| water.top_row), self.size);
        if let Some(water) = water {
            let mut pass = recorder.pass(
                "behind the water",
                &[&water.behind.view],
                clear.unwrap_or(wgpu::LoadOp::Load),
            );
            pass.limit_to(width, dry_rows..height);
            self.draw_bodies(&mut pass, frame);
        }
        let mut pass =
            recorder.pass_as("scene", &[(target, self.format)], clear.unwrap_or(OVERWRITE));
        if dry_rows > 0 {
            pass.limit_to(width, 0..dry_rows);
            self.draw_bodies(&mut pass, frame);
            pass.limit_to(width, 0..height);
        }
        if let Some(water) = water {
            water.draw(&mut pass, frame.look.finish().is_some());
        }
        self.trinkets.draw_front(&mut pass, frame, &lighting_constants(frame));
    }

    /// All that is behind the water, back to front.
    fn draw_bodies(&self, pass: &mut Pass<'_>, frame: &Frame) {
        let lighting = lighting_constants(frame);
        if Backdrop::clear_color(frame).is_none() {
            self.backdrop.draw(pass, frame);
        }
        if let (Some(passes), Some(wax)) = (&self.wax, &frame.wax) {
            passes.draw(pass, wax, &self.tiles, &lighting);
        }
        if let Some(passes) = &self.goo {
            passes.draw(pass, &self.tiles, &lighting);
            self.trinkets.draw_eyes(pass, &lighting);
        }
        if let Some(passes) = &self.jelly {
            passes.draw(pass, &lighting);
        }
    }
}
