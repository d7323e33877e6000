//! The pass of the words, the clock and a flat drawing: see `shaders/lettering.wgsl`.

use super::melt::MeltPass;
use crate::{
    Frame,
    drawing::{
        SPAN,
        field::Field,
        paint::{Paint, luminance},
    },
    gpu::{
        context::{GpuContext, HALF_FLOATS},
        layer_pass::{FilledRelief, LayerPass, View},
        pipelines::PipelineList,
        program::{Binding, Depth, Group, Module, OVER, Program, module},
        recorder::{Pass, QUAD_VERTICES, Recorder},
    },
    look::Material,
    shader_struct::shader_struct,
    sim::lettering::Glyph,
};
use glam::{UVec2, Vec2, Vec3, Vec4};
use std::sync::Arc;
use wgpu::{TextureFormat::Rgba8UnormSrgb, TextureView};

shader_struct! {
    /// See `shaders/lettering.wgsl`.
    struct GlyphUniform {
        color: Vec3,
        span: f32,
        halo: Vec4,
        centre: Vec2,
        reach: Vec2,
        distance_scale: f32,
        stroke: f32,
        plumpness: f32,
        halo_width: f32,
    }
}

static MODULE: Module = module!("lettering"; struct GlyphUniform);
const INPUT: Group = &[Binding::Uniform, Binding::Texture, Binding::Texture];
static GLYPH: Program = Program {
    module: &MODULE,
    vertex: "glyph_corner",
    fragment: "glyph_pixel",
    groups: &[INPUT],
    blend: OVER,
    depth: Depth::Ignores,
};

/// Glass or a mirror would not read, so lettering is of this whatever the look is, unless that is flat.
const MATERIAL: Option<Material> = Some(Material::Candy);
/// Lettering of more luminance than this has a dark halo, and any other a light one.
const DARK: f32 = 0.1;
const DARK_HALO: Vec4 = Vec4::new(0.004, 0.001, 0.012, 0.93);
const LIGHT_HALO: Vec4 = Vec4::new(0.8, 0.8, 0.8, 0.85);
/// The halo's width in half strokes, and at most as a share of the drawing's size, within its field.
const HALO_STROKES: f32 = 2.6;
const MAX_HALO: f32 = 0.09;

impl GlyphUniform {
    fn new(glyph: &Glyph) -> Self {
        let stroke = glyph.stroke + glyph.plumpness;
        let span = glyph.melt.map_or(glyph.size * SPAN, |melt| melt.span);
        let halo_width = (HALO_STROKES * stroke).min(MAX_HALO * glyph.size);
        Self {
            color: glyph.color,
            span,
            halo: if glyph.is_flat {
                Vec4::ZERO
            } else if luminance(glyph.color) > DARK {
                DARK_HALO
            } else {
                LIGHT_HALO
            },
            centre: glyph.centre,
            reach: (glyph.extent / 2.0 + glyph.plumpness + halo_width).min(Vec2::splat(span / 2.0)),
            distance_scale: if glyph.melt.is_some() { 1.0 } else { -glyph.size },
            stroke,
            plumpness: glyph.plumpness,
            halo_width,
        }
    }
}

fn glyphs(frame: &Frame) -> impl Iterator<Item = Glyph> {
    let drawing = frame.layers.shape.iter().filter_map(|shape| shape.glyph());
    let words = frame.layers.words.iter().map(|words| &words.0);
    drawing.chain(words.chain(frame.layers.clock.iter().flat_map(|clock| &clock.0)).cloned())
}

/// What draws one glyph. It lasts for as long as that has the same fields, and melts or does not.
struct Slot {
    fields: [Arc<Field>; 2],
    /// The texels across its paint, if it has any.
    paint_side: Option<u32>,
    melt: Option<MeltPass>,
    uniform: wgpu::Buffer,
    group: wgpu::BindGroup,
}

fn paint_side(glyph: &Glyph, pixels_across: f32) -> Option<u32> {
    glyph.paints[1].as_ref().map(|paint| paint.level(pixels_across).width())
}

impl Slot {
    fn new(context: &GpuContext, glyph: &Glyph, pixels_across: f32) -> Self {
        let upload = |field: &Field| -> TextureView {
            let texture = context.table(UVec2::splat(field.side as u32), HALF_FLOATS);
            context.fill_with_halves(&texture, bytemuck::cast_slice(&field.texels));
            texture
        };
        let upload_paint = |paint: &Option<Arc<Paint>>| -> TextureView {
            // With no paint it has one texel, which is clear.
            let level = paint.as_ref().map(|paint| paint.level(pixels_across));
            let texture =
                context.table(UVec2::splat(level.map_or(1, |level| level.width())), Rgba8UnormSrgb);
            level.inspect(|level| context.fill(&texture, level));
            texture
        };
        let [before, after] = &glyph.fields;
        let field = upload(after);
        let paint = upload_paint(&glyph.paints[1]);
        let melt = glyph.melt.map(|_| {
            let side = before.side.max(after.side) as u32;
            MeltPass::new(
                context,
                [&upload(before), &field],
                [&upload_paint(&glyph.paints[0]), &paint],
                side,
            )
        });
        let uniform = context.uniform::<GlyphUniform>();
        let group = match melt.as_ref().map(|melt| &melt.targets) {
            Some([field, _, paint]) => context.bind(INPUT, &[&uniform, field, paint]),
            None => context.bind(INPUT, &[&uniform, &field, &paint]),
        };
        Self {
            fields: glyph.fields.clone(),
            paint_side: paint_side(glyph, pixels_across),
            melt,
            uniform,
            group,
        }
    }

    fn suits(&self, glyph: &Glyph, pixels_across: f32) -> bool {
        self.paint_side == paint_side(glyph, pixels_across)
            && self.melt.is_some() == glyph.melt.is_some()
            && self.fields.iter().zip(&glyph.fields).all(|(own, other)| Arc::ptr_eq(own, other))
    }
}

/// The resources of each glyph.
pub struct LetteringPass(Vec<Slot>);

impl LayerPass for LetteringPass {
    fn list_pipelines(view: &View<'_>, list: &mut PipelineList) {
        list.need(&GLYPH, &view.lighting_of(MATERIAL), &[view.format]);
        MeltPass::list_pipelines(glyphs(view.frame).any(|glyph| glyph.melt.is_some()), list);
    }

    fn new(_: &GpuContext, _: &View<'_>) -> Self {
        Self(Vec::new())
    }

    fn prepare<'a>(
        &'a mut self,
        recorder: &mut Recorder<'_>,
        view: &View<'_>,
        _: &mut Vec<FilledRelief<'a>>,
    ) {
        let mut old = std::mem::take(&mut self.0);
        for glyph in &Vec::from_iter(glyphs(view.frame)) {
            let pixels_across = glyph.size * SPAN * view.size.min_element() as f32 / 2.0;
            let kept = old
                .iter()
                .position(|slot| slot.suits(glyph, pixels_across))
                .map(|index| old.swap_remove(index));
            let slot = kept.unwrap_or_else(|| Slot::new(recorder.context, glyph, pixels_across));
            recorder.context.write(&slot.uniform, &GlyphUniform::new(glyph));
            if let Some((pass, melt)) = slot.melt.as_ref().zip(glyph.melt) {
                pass.prepare(recorder, &melt, [glyph.color; 2]);
            }
            self.0.push(slot);
        }
    }

    fn draw(&self, pass: &mut Pass<'_>, view: &View<'_>) {
        for slot in &self.0 {
            pass.set(&GLYPH, &view.lighting_of(MATERIAL), &[&slot.group]);
            pass.raw.draw(0..QUAD_VERTICES, 0..1);
        }
    }
}
