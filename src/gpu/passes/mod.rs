//! The layers' passes, and the order in which they are drawn.

mod goo;
mod jelly;
mod lamp3d;
mod lettering;
mod melt;
mod shape;
mod stick;
mod water;
mod wax;

use super::{
    context::GpuContext,
    layer_pass::{LayerPass, View},
    pipelines::PipelineList,
    recorder::{OVERWRITE, Pass, Recorder},
    shared::{backdrop::Backdrop, relief::Relief},
};
use crate::sim::layers::LayerFrames;
use glam::UVec2;
use wgpu::{TextureFormat, TextureView};

/// Each kind of pass from the back to the front, and whether `frames` has anything for it.
fn kinds(frames: &LayerFrames) -> [(Kind, bool); 7] {
    // Every layer is named, so that a new one cannot be forgotten.
    let LayerFrames { lamp3d, wax, goo, shape, jelly, water, words, clock, stick } = frames;
    let is_flat = shape.as_ref().map(|shape| shape.is_flat);
    [
        (Kind::of::<lamp3d::Lamp3dPass>(), lamp3d.is_some()),
        (Kind::of::<wax::WaxPass>(), wax.is_some()),
        // The shape is part of the goo's field, unless it is flat.
        (Kind::of::<goo::GooPass>(), goo.is_some() || is_flat == Some(false)),
        (Kind::of::<jelly::JellyPass>(), jelly.is_some()),
        (Kind::of::<water::WaterPass>(), water.is_some()),
        (
            Kind::of::<lettering::LetteringPass>(),
            words.is_some() || clock.is_some() || is_flat == Some(true),
        ),
        (Kind::of::<stick::StickPass>(), stick.is_some()),
    ]
}

/// The functions of a [`LayerPass`] that need none of its resources.
struct Kind {
    list_pipelines: fn(&View<'_>, &mut PipelineList),
    new: fn(&GpuContext, &View<'_>) -> Box<dyn LayerPass>,
}

impl Kind {
    fn of<P: LayerPass + 'static>() -> Self {
        Self {
            list_pipelines: P::list_pipelines,
            new: |context, view| Box::new(P::new(context, view)),
        }
    }
}

/// The resources of all layers, for one size and format of picture.
pub struct Passes {
    pub size: UVec2,
    pub format: TextureFormat,
    backdrop: Backdrop,
    /// In the order of [`kinds`].
    layers: Vec<Option<Box<dyn LayerPass>>>,
}

impl Passes {
    /// With no layer yet.
    pub fn new(context: &GpuContext, view: &View<'_>) -> Self {
        let layers = kinds(&view.frame.layers).map(|_| None).into();
        Self {
            size: view.size,
            format: view.format,
            backdrop: Backdrop::new(context, view.size, view.is_coarse),
            layers,
        }
    }

    /// Lists the pipelines that drawing `view` takes.
    pub fn list_pipelines(view: &View<'_>, list: &mut PipelineList) {
        Backdrop::list_pipelines(view.frame, view.format, list);
        Relief::list_pipelines(view.lit, view.glows, list);
        for (kind, _) in kinds(&view.frame.layers).iter().filter(|(_, is_on)| *is_on) {
            (kind.list_pipelines)(view, list);
        }
    }

    /// Uploads, and the small passes: each layer's own, then the reliefs and the glow.
    pub fn prepare(&mut self, recorder: &mut Recorder<'_>, view: &View<'_>) {
        let mut reliefs = Vec::new();
        for (slot, (kind, is_on)) in self.layers.iter_mut().zip(kinds(&view.frame.layers)) {
            slot.take_if(|_| !is_on);
            if is_on {
                let layer = slot.get_or_insert_with(|| (kind.new)(recorder.context, view));
                layer.prepare(recorder, view, &mut reliefs);
            }
        }
        reliefs
            .iter()
            .for_each(|filled| filled.relief.solve(recorder, filled.lights, filled.marbles));
        if view.glows {
            self.backdrop.gather_glow(
                recorder,
                view.frame,
                reliefs.iter().map(|filled| filled.relief),
            );
        }
    }

    /// The full-size passes. With water, each row of the scene is still drawn only once: those
    /// above it straight to the target, and the others to the texture that it bends.
    pub fn draw(&self, recorder: &mut Recorder<'_>, view: &View<'_>, target: &TextureView) {
        let layers: Vec<&dyn LayerPass> = self.layers.iter().flatten().map(Box::as_ref).collect();
        let bending = layers.iter().position(|layer| layer.behind().is_some());
        let (back, front) = layers.split_at(bending.unwrap_or(layers.len()));
        let is_hidden = back.iter().any(|layer| layer.is_opaque(view));
        let clear =
            Backdrop::clear_color(view.frame).filter(|_| !is_hidden).map(wgpu::LoadOp::Clear);
        let draw_back = |pass: &mut Pass<'_>, rows| {
            pass.limit_to(self.size.x, rows);
            if clear.is_none() && !is_hidden {
                self.backdrop.draw(pass, view.frame);
            }
            back.iter().for_each(|layer| layer.draw(pass, view));
        };

        let (behind, height) = (front.first().and_then(|layer| layer.behind()), self.size.y);
        let dry_rows = behind.map_or(height, |(_, top_row)| top_row);
        if let Some((texture, _)) = behind {
            let load = clear.unwrap_or(wgpu::LoadOp::Load);
            draw_back(&mut recorder.pass("behind the water", &[texture], load), dry_rows..height);
        }
        let mut pass =
            recorder.pass_as("scene", &[(target, self.format)], clear.unwrap_or(OVERWRITE));
        if dry_rows > 0 {
            draw_back(&mut pass, 0..dry_rows);
        }
        pass.limit_to(self.size.x, 0..height);
        front.iter().for_each(|layer| layer.draw(&mut pass, view));
    }
}
