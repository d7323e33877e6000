//! The 3D lamps' passes: the G-buffer, the inside of the glass, the bloom, the room's light and the
//! finished picture. See `shaders/lamp3d/`, and `staleness.rs` for how often each is drawn.
//!
//! Each lamp of a row draws its own column of the picture, as if it were alone.

mod bloom;
mod bounds;
mod plates;
mod programs;
mod resources;
mod room_uniform;
mod staleness;
mod targets;
mod uniforms;
mod variants;

use crate::{
    gpu::{
        context::{GpuContext, HALF_FLOATS},
        layer_pass::{FilledRelief, LayerPass, View},
        pipelines::PipelineList,
        program::Program,
        recorder::{CLEAR, OVERWRITE, Pass, QUAD_VERTICES, Recorder},
        sampled::Sampled,
    },
    sim::layers::lamp3d::{Backdrop, FLAKES, Lamp3dFrame, SPECKS},
};
use bloom::Bloom;
use bounds::Bounds;
use plates::Plates;
use programs::{
    FLAKE, GLOW, GLOW_OVER, INSIDE, LAMP_GBUFFER, LIGHT_ROOM, MARK_EDGES, SHOW_GLASS, SHOW_METAL,
    SHOW_ROOM, SHOW_TANK, SPARK, SPECK, STRETCH, TANK,
};
use resources::LampResources;
use room_uniform::RoomUniform;
use staleness::{Drawn, Stale, take_stale};
use targets::{GBUFFER_FORMATS, ROOM_FORMAT, Region, RegionNeeds, TRACE_FORMATS, room_size};
use uniforms::{Moment, Stage};
use variants::{Detail, is_tank, room};

/// So many of a lamp's flakes throw sparks on the wall.
const SPARKS: u32 = 2048;
/// A speck, a flake or a spark is one triangle.
const SPOT_VERTICES: u32 = 3;

fn inside(frame: &Lamp3dFrame) -> &'static Program {
    if is_tank(frame) { &TANK } else { &INSIDE }
}

fn glow(frame: &Lamp3dFrame) -> &'static Program {
    if matches!(frame.backdrop, Backdrop::Black) { &GLOW } else { &GLOW_OVER }
}

/// The 3D lamps' resources.
pub struct Lamp3dPass {
    lamps: Vec<LampResources>,
    /// What the G-buffer shows in each column. It is drawn again only when this changes.
    staged: Vec<(Stage, RoomUniform)>,
    drawn: Vec<Drawn>,
    plates: Option<Plates>,
    /// The finished room.
    room: Option<Sampled>,
    region: Option<Region>,
    bloom: Bloom,
}

impl LayerPass for Lamp3dPass {
    fn list_pipelines(view: &View<'_>, list: &mut PipelineList) {
        let Some(frame) = &view.frame.layers.lamp3d else { return };
        for lamp in &frame.lamps {
            // The wheel can call for any of them.
            for detail in Detail::ALL {
                let is_needed = detail == Detail::of(frame, lamp, view);
                list.need_if(is_needed, inside(frame), &detail.constants(), &TRACE_FORMATS);
            }
            if !lamp.flakes.is_empty() {
                list.need(&FLAKE, &variants::walls(frame), &TRACE_FORMATS);
                if room(frame).is_some() {
                    list.need(&SPARK, &[], &[view.format]);
                }
            }
        }
        list.need(&MARK_EDGES, &[], &[HALF_FLOATS]);
        list.need(&STRETCH, &[], &TRACE_FORMATS);
        list.need(&SPECK, &variants::walls(frame), &TRACE_FORMATS);
        Bloom::list_pipelines(list);
        if is_tank(frame) {
            return list.need(&SHOW_TANK, &[], &[view.format]);
        }
        list.need(&LAMP_GBUFFER, &variants::lights(frame), &GBUFFER_FORMATS);
        list.need(&SHOW_METAL, &[], &[view.format]);
        list.need(&SHOW_GLASS, &[], &[view.format]);
        if room(frame).is_some() {
            list.need(&LIGHT_ROOM, &variants::lights(frame), &[ROOM_FORMAT]);
            list.need(&SHOW_ROOM, &[], &[view.format]);
        } else {
            list.need(glow(frame), &variants::sensor(frame), &[view.format]);
        }
    }

    fn new(context: &GpuContext, view: &View<'_>) -> Self {
        let bloom = Bloom::new(context, view);
        Self {
            lamps: Vec::new(),
            staged: Vec::new(),
            drawn: Vec::new(),
            plates: None,
            room: None,
            region: None,
            bloom,
        }
    }

    fn prepare<'a>(
        &'a mut self,
        recorder: &mut Recorder<'_>,
        view: &View<'_>,
        _: &mut Vec<FilledRelief<'a>>,
    ) {
        let Some(frame) = &view.frame.layers.lamp3d else { return };
        self.upload(recorder.context, frame, view);
        let has_moved = self.set_stage(recorder.context, frame, view);
        let at_least = if has_moved { Stale::Stage } else { Stale::Nothing };
        let stale = take_stale(&mut self.drawn, frame, view, at_least);
        for (own, lamp) in self.lamps.iter().zip(&frame.lamps).filter(|_| stale >= Stale::Coarse) {
            own.upload_light(recorder.context, lamp);
        }
        let (Some(region), Some(plates)) = (&self.region, &self.plates) else { return };
        if stale == Stale::Stage && !is_tank(frame) {
            let mut pass =
                recorder.pass("lamp3d: G-buffer", &region.gbuffer.views.each_ref(), CLEAR);
            for own in &self.lamps {
                pass.quad(&LAMP_GBUFFER, &variants::lights(frame), &[&own.group, &plates.group]);
            }
        }
        self.record_inside(recorder, frame, view, region, stale);
        if stale < Stale::Light {
            return;
        }
        self.bloom.record(recorder, &self.lamps[0].group, &region.fine.light);
        if let Some(room) = &self.room {
            let mut pass = recorder.pass("lamp3d: room", &[&room.view], OVERWRITE);
            for own in &self.lamps {
                pass.quad(
                    &LIGHT_ROOM,
                    &variants::lights(frame),
                    &[&own.group, &plates.group, &region.lens_group],
                );
            }
        }
    }

    fn draw(&self, pass: &mut Pass<'_>, view: &View<'_>) {
        let (Some(frame), Some(region)) = (&view.frame.layers.lamp3d, &self.region) else { return };
        if is_tank(frame) {
            return pass.cover(&SHOW_TANK, &[], &[&region.lens_group]);
        }
        match self.room.as_ref().zip(self.plates.as_ref()) {
            Some((room, plates)) => self.draw_room(pass, frame, room, plates),
            None => pass.cover(glow(frame), &variants::sensor(frame), &[&region.lens_group]),
        }
        for own in &self.lamps {
            let groups = [&own.group, &region.gbuffer.group, &region.lens_group];
            pass.set(&SHOW_METAL, &[], &groups);
            // The base, and the cap.
            pass.raw.draw(0..QUAD_VERTICES, 0..2);
            pass.quad(&SHOW_GLASS, &[], &groups);
        }
    }

    fn is_opaque(&self, view: &View<'_>) -> bool {
        let frame = view.frame.layers.lamp3d.as_ref();
        frame.is_some_and(|frame| !matches!(frame.backdrop, Backdrop::Open) || is_tank(frame))
    }
}

impl Lamp3dPass {
    /// Gives each lamp resources of its size, and sends it.
    fn upload(&mut self, context: &GpuContext, frame: &Lamp3dFrame, view: &View<'_>) {
        let suiting = self.lamps.iter().zip(&frame.lamps).take_while(|(own, lamp)| own.suit(lamp));
        self.lamps.truncate(suiting.count());
        self.staged.truncate(self.lamps.len());
        for (index, lamp) in frame.lamps.iter().enumerate() {
            if index == self.lamps.len() {
                self.lamps.push(LampResources::new(context, lamp));
            }
            let needs_exact = Detail::of(frame, lamp, view) != Detail::Distant;
            self.lamps[index].upload(context, lamp, &Moment::new(frame, index), needs_exact);
        }
    }

    /// Fits the targets and the stages to the camera, and says whether anything in them has changed.
    fn set_stage(&mut self, context: &GpuContext, frame: &Lamp3dFrame, view: &View<'_>) -> bool {
        if self.plates.take_if(|own| !own.are_of(room(frame))).is_some() {
            self.staged.clear();
        }
        self.plates.get_or_insert_with(|| Plates::new(context, room(frame)));
        match room(frame).map(|own| room_size(own, view.size)) {
            Some(size) => {
                _ = Sampled::reuse(&mut self.room, context, size, || {
                    context.canvas(size, ROOM_FORMAT)
                })
            }
            None => self.room = None,
        }
        let spacings = frame.lamps.iter().map(|lamp| variants::spacing(frame, lamp, view));
        let needs = RegionNeeds {
            bounds: Bounds::of_row(frame, view.size),
            spacing: spacings.min().unwrap_or(1),
            has_metal: !is_tank(frame),
        };
        if self.region.take_if(|region| !region.follow(needs)).is_some() {
            self.staged.clear();
        }
        let region =
            self.region.get_or_insert_with(|| Region::new(context, needs, self.bloom.view()));

        let stage = |index| {
            (Stage::new(frame, index, view, region.bounds()), RoomUniform::new(frame, view))
        };
        let staged: Vec<_> = (0..frame.lamps.len()).map(stage).collect();
        if staged == self.staged {
            return false;
        }
        for (own, (stage, room)) in self.lamps.iter().zip(&staged) {
            context.write(&own.stage, stage);
            context.write(&own.room, room);
        }
        self.staged = staged;
        true
    }

    /// Traces the glass coarsely, and then again at its edges: see `shaders/lamp3d/refine.wgsl`.
    fn record_inside(
        &self,
        recorder: &mut Recorder<'_>,
        frame: &Lamp3dFrame,
        view: &View<'_>,
        region: &Region,
        stale: Stale,
    ) {
        let trace = |pass: &mut Pass<'_>| {
            for (own, lamp) in self.lamps.iter().zip(&frame.lamps) {
                let detail = Detail::of(frame, lamp, view).constants();
                pass.quad(inside(frame), &detail, &[&own.group, &region.gbuffer.group]);
            }
        };
        // Outside the quads round the glass it stays clear for as long as the camera rests.
        let load = if stale == Stale::Stage { CLEAR } else { wgpu::LoadOp::Load };
        if stale >= Stale::Coarse {
            trace(&mut recorder.pass("lamp3d: coarse", &region.coarse.targets(), load));
            let mut pass = recorder.pass("lamp3d: edges", &[&region.marked.view], OVERWRITE);
            pass.cover(&MARK_EDGES, &[], &[&region.coarse.light.group]);
        }
        let mut pass = recorder.pass("lamp3d: fine", &region.fine.targets(), load);
        for own in &self.lamps {
            pass.quad(&STRETCH, &[], &[&own.group, &region.marked.group]);
        }
        trace(&mut pass);
        for (own, lamp) in self.lamps.iter().zip(&frame.lamps) {
            pass.set(&SPECK, &variants::walls(frame), &[&own.group, &own.specks_group]);
            pass.raw.draw(0..SPOT_VERTICES * SPECKS as u32, 0..1);
            if !lamp.flakes.is_empty() {
                pass.set(&FLAKE, &variants::walls(frame), &[&own.group, &own.flakes_group]);
                pass.raw.draw(0..SPOT_VERTICES * FLAKES as u32, 0..1);
            }
        }
    }

    fn draw_room(&self, pass: &mut Pass<'_>, frame: &Lamp3dFrame, room: &Sampled, plates: &Plates) {
        pass.cover(&SHOW_ROOM, &[], &[&room.group]);
        for (own, lamp) in self.lamps.iter().zip(&frame.lamps) {
            if !lamp.flakes.is_empty() {
                pass.set(&SPARK, &[], &[&own.group, &plates.group, &own.flakes_group]);
                pass.raw.draw(0..SPOT_VERTICES * SPARKS, 0..1);
            }
        }
    }
}
