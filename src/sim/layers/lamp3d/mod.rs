//! The 3D lamps: a row of them, and a camera that looks at it. docs/lamp3d.md has the model.
//!
//! There are four parts. A `bottle` is data, the `solver` moves what is in it, the `light` shines
//! through that, and the `stage` stands the lamps before a camera. `lamp.rs` joins the first three into
//! one lamp, and this file makes a row of those a layer.

mod ahead;
pub mod bottle;
mod casting;
#[cfg(feature = "app")]
mod controls;
mod frame;
mod gestures;
mod lamp;
mod lamp_table;
mod light;
#[cfg(desktop)]
mod looping;
mod photo;
mod pointers;
mod settings;
mod solver;
mod stage;
#[cfg(test)]
mod tests;
mod upgrade;

pub use frame::{Backdrop, Lamp3dFrame, LampFrame};
pub use light::{BANDS, CROSSTALK, Optics};
pub use settings::{Lamp3dSettings, Metal};
pub use solver::{
    BAND, DISTANCE_BIAS, Distances, FLAKES, FLOOR, Lamp3dBodyState, Lamp3dState, SPECKS, TexelBox,
    USUAL_RESOLUTION,
};
pub use stage::{Camera, Plate, Room, TABLE};
pub use upgrade::is_retired;

use crate::{
    Key, Result,
    look::Background,
    picture::SCREEN_SIDE,
    settings::Choice,
    sim::{
        Activity, Context, Couplings, HitBounds, Layer, LiveLayer, Made, Pointer, Reply, Setup,
        Tool, dimmer, stage::Area,
    },
    task,
};
use bottle::Interior;
use casting::CastTimes;
use gestures::Gesture;
use glam::DVec2;
use lamp::{Lamp, Opening};
use light::Light;
use rayon::prelude::*;
use settings::MAX_LAMPS;
use solver::Drive;
use solver::STEP_SECONDS;
use stage::{Placement, Row, Shot, Stand};
use std::sync::Arc;

/// Wax is slow, so it steps on every fourth tick.
const TICKS_PER_STEP: u32 = 4;
/// A room that follows the day changes its light this often, in seconds.
const MINUTE: f64 = 60.0;
/// A flat tank is poured again when the picture calls for one this many times as wide or as narrow.
/// Until then the camera crops it.
const MAX_TANK_MISFIT: f32 = 1.3;

/// The lamps, and the pointers on them.
#[derive(Clone, Debug)]
pub struct Lamp3dLayer {
    settings: Lamp3dSettings,
    seed: u64,
    half_extent: DVec2,
    /// Those that have shown so far. Any that the row has no room for now stand still.
    lamps: Vec<Lamp>,
    /// The picture of `settings.photo`.
    photo: Option<Arc<Plate>>,
    ticks_since_step: u32,
    gestures: Vec<Gesture>,
    cast_times: CastTimes,
}

impl Lamp3dLayer {
    /// The connected pieces of each lamp that shows, as `simulate` prints them.
    pub fn state(&self) -> Lamp3dState {
        let others = self.shown()[1..].iter().map(|lamp| lamp.fluid.state()).collect();
        Lamp3dState { others, ..self.lamps[0].fluid.state() }
    }

    /// The first lamp's residual: the share of the wax that a step loses or gains by error, on average.
    pub fn correction_per_step(&self) -> f64 {
        let fluid = &self.lamps[0].fluid;
        fluid.corrected / f64::from(fluid.volume()) / fluid.steps as f64
    }

    fn row(&self) -> Row {
        Row::new(&self.settings, self.half_extent)
    }

    fn shown(&self) -> &[Lamp] {
        &self.lamps[..self.row().count]
    }

    fn stand(&self, index: usize) -> Stand {
        self.row().stand(index, self.lamps[index].build.bottle)
    }

    /// The camera and what is behind the lamps, after so many `seconds` of motion.
    fn staging(&self, background: &Background, seconds: f64) -> (Camera, Backdrop) {
        let settings = &self.settings;
        let picked = self.stand(settings.picked());
        let shot = Shot {
            settings,
            row: self.row(),
            picked,
            half_extent: self.half_extent.as_vec2(),
            seconds,
        };
        if settings.bottle.fills_picture() {
            return (shot.on_tank(self.lamps[0].fluid.interior), Backdrop::Open);
        }
        if !settings.shows_room(background) {
            return (shot.without_room(), Backdrop::Open);
        }
        let own = self.photo.clone().map(|by_day| Room { by_day, baked: None });
        let Some(room) = own.or_else(|| Room::at(settings.place)) else {
            return (shot.without_room(), Backdrop::Black);
        };
        let (camera, placement) = shot.in_room(&room);
        (camera, Backdrop::Room(room, placement))
    }

    /// Those now. A drift is so slow that it can go on by the wax's steps, less than a pixel at a time.
    /// Then the frames between those have nothing more to draw than a still camera's.
    fn staging_now(&self, context: &Context<'_>) -> (Camera, Backdrop) {
        /// The steps fall on whole ticks, so half of one keeps rounding errors from counting.
        const HALF_A_TICK: f64 = 0.5 / TICKS_PER_STEP as f64;
        let step = f64::from(STEP_SECONDS);
        let steps =
            (context.motion / step - f64::from(self.step_share(context)) + HALF_A_TICK).floor();
        self.staging(&context.look.background, steps.max(0.0) * step)
    }

    fn camera(&self, context: &Context<'_>) -> Camera {
        self.staging_now(context).0
    }

    /// Where the user's photograph lies, if it shows.
    fn photo_placement(&self, context: &Context<'_>) -> Option<Placement> {
        match self.staging_now(context).1 {
            Backdrop::Room(Room { baked: None, .. }, placement) => Some(placement),
            _ => None,
        }
    }

    /// The share of a step's time that has passed since the last.
    fn step_share(&self, context: &Context<'_>) -> f32 {
        (self.ticks_since_step as f32 + context.tick_share) / TICKS_PER_STEP as f32
    }

    /// Fills in what the photograph's table leaves out.
    fn guess_in_photo(&mut self) {
        let row = self.row();
        if let Some((photo, plate)) = self.settings.photo.as_mut().zip(self.photo.as_ref()) {
            stage::guess(photo, &plate.survey, plate.aspect().into(), row, self.half_extent);
        }
    }

    fn aspect(&self) -> f32 {
        (self.half_extent.x / self.half_extent.y) as f32
    }

    /// Opens the lamps that the row lacks: see [`solver::Fluid::warm_up`] for `haste`.
    async fn fill_row(&mut self, haste: f32) {
        for index in self.lamps.len()..self.row().count {
            let opening = Opening { seed: self.seed, index, aspect: self.aspect(), haste };
            self.lamps.push(Lamp::open(self.settings.lamp(index), opening).await);
        }
    }

    /// Whether the first lamp is a flat tank of the wrong shape for the picture.
    fn is_tank_misfit(&self) -> bool {
        let wanted = Interior::new(self.settings.bottle, self.aspect());
        let ratio = wanted.breadth() / self.lamps[0].fluid.interior.breadth();
        ratio.max(ratio.recip()) > MAX_TANK_MISFIT
    }

    /// How many of its lamps, from the first on, are built as `settings` ask.
    fn lamps_that_suit(&self, settings: &Lamp3dSettings) -> usize {
        let lamps = self.lamps.iter().zip(0..settings.count());
        lamps.take_while(|(lamp, index)| lamp.build == settings.lamp(*index).build).count()
    }

    fn follow_settings(&mut self) {
        for (index, lamp) in self.lamps.iter_mut().enumerate() {
            lamp.follow_settings(&self.settings.lamp(index));
        }
    }

    /// Steps the lamps that show. They share nothing, so the threads cannot change the result.
    fn step(&mut self, context: &Context<'_>) {
        let gravity = self.camera(context).turned(context.gravity.as_vec2().extend(0.0));
        let mut spoons = [None; MAX_LAMPS];
        if let Some(gesture) = self.gestures.first_mut() {
            spoons[gesture.lamp] = gesture.step_spoon();
        }
        let count = self.row().count;
        let step = |(index, lamp): (usize, &mut Lamp)| {
            let heat = dimmer::fed(self.settings.lamp(index).bulb(), context.pulse);
            lamp.step(Drive { heat, gravity, spoon: spoons[index] });
        };
        let lamps = &mut self.lamps[..count];
        // The pool's threads must not wait for steps that are queued on that pool.
        if count == 1 || lamps.iter().any(|lamp| lamp.ahead().is_some()) {
            lamps.iter_mut().enumerate().for_each(step);
        } else {
            lamps.par_iter_mut().enumerate().for_each(step);
        }
    }
}

impl Layer for Lamp3dLayer {
    type Settings = Lamp3dSettings;
    type Frame = Lamp3dFrame;

    async fn start(settings: Lamp3dSettings, setup: &mut Setup) -> Result<Self> {
        let file = settings.photo.as_ref().map(|photo| &photo.file.0);
        let photo =
            setup.assets.picture(file, SCREEN_SIDE).await?.map(|own| Arc::new(Plate::new(own)));
        let mut layer = Self {
            photo,
            settings,
            seed: setup.seed,
            half_extent: setup.half_extent,
            lamps: Vec::new(),
            ticks_since_step: 0,
            gestures: Vec::new(),
            cast_times: CastTimes::default(),
        };
        layer.guess_in_photo();
        // The more there is to warm up, the less time each part gets.
        let first = Interior::new(layer.settings.bottle, layer.aspect());
        layer.fill_row((first.breadth() * layer.row().count as f32).sqrt()).await;
        Ok(layer)
    }

    fn settings(&self) -> &Lamp3dSettings {
        &self.settings
    }

    fn restarts(&self, new: &Lamp3dSettings, reseeded: bool) -> bool {
        let [old_file, new_file] = [&self.settings, new].map(|own| Some(&own.photo.as_ref()?.file));
        let needs_decoding = new_file.is_some() && new_file != old_file;
        reseeded
            || needs_decoding
            || self.lamps_that_suit(new) < Row::new(new, self.half_extent).count
    }

    fn retune(&mut self, new: Lamp3dSettings, _: &Context<'_>) {
        self.lamps.truncate(self.lamps_that_suit(&new));
        self.photo.take_if(|_| new.photo.is_none());
        self.settings = new;
        self.guess_in_photo();
        self.gestures.retain(|gesture| gesture.lamp < self.lamps.len());
        self.follow_settings();
    }

    /// When one lamp of several is added, removed or rebuilt, the others flow on.
    fn follow(&mut self, mut old: Self, _: &Context<'_>) {
        if old.seed != self.seed || old.settings.bottle.fills_picture() {
            return;
        }
        self.ticks_since_step = old.ticks_since_step;
        self.cast_times = old.cast_times;
        for (index, lamp) in self.lamps.iter_mut().enumerate() {
            let settings = self.settings.lamp(index);
            if let Some(found) = old.lamps.iter().position(|old| old.matches(&settings)) {
                *lamp = old.lamps.remove(found);
                lamp.let_go();
                lamp.follow_settings(&settings);
            }
        }
    }

    fn restore(&mut self, before: Self, _: &Context<'_>) {
        for (lamp, before) in self.lamps.iter_mut().zip(before.lamps) {
            let is_same_lamp = lamp.build == before.build && lamp.fluid.grid == before.fluid.grid;
            if is_same_lamp && lamp.gesture_count != before.gesture_count {
                lamp.gesture_count = before.gesture_count;
                lamp.edit(|fluid, _| *fluid = before.fluid);
                lamp.let_go();
                // What it had cast then may be out of date.
                lamp.has_run = false;
            }
        }
        self.follow_settings();
    }

    fn snapshot(&self, _: &Context<'_>) -> Lamp3dSettings {
        self.settings.clone()
    }

    fn frame(&self, context: &Context<'_>) -> Option<Lamp3dFrame> {
        let settings = &self.settings;
        let (camera, backdrop) = self.staging_now(context);
        let step_share = self.step_share(context);
        let frame = |(index, lamp): (usize, &Lamp)| {
            lamp.frame(&settings.lamp(index), self.stand(index), step_share, context.pulse)
        };
        Some(Lamp3dFrame {
            lamps: self.shown().iter().enumerate().map(frame).collect(),
            row: self.row(),
            camera,
            backdrop,
            room_light: stage::room_light(
                settings,
                (context.wall.of_day(context.time) / MINUTE).floor(),
            ),
        })
    }
}

impl LiveLayer for Lamp3dLayer {
    fn sync(&mut self, context: &Context<'_>) {
        self.lamps.iter_mut().for_each(|lamp| lamp.recolor(context.is_running()));
        // While it runs, the steps bring the light along. While it is stopped, nothing else would.
        for lamp in
            self.lamps.iter_mut().filter(|lamp| lamp.is_light_stale && !context.is_running())
        {
            if self.gestures.is_empty() {
                lamp.relight(Light::settle);
            } else {
                lamp.relight(|light, fluid, work| light.refresh(fluid, 1, work));
            }
        }
    }

    fn tick(&mut self, context: &Context<'_>, _: &mut Couplings) {
        self.ticks_since_step = (self.ticks_since_step + 1) % TICKS_PER_STEP;
        if self.ticks_since_step == 0 {
            self.step(context);
        }
    }

    fn activity(&self, context: &Context<'_>) -> Activity {
        let next_minute = context.time + MINUTE - context.wall.of_day(context.time) % MINUTE;
        Activity {
            steps: true,
            due: self.settings.follows_day.then_some(next_minute),
            ..Activity::default()
        }
    }

    #[cfg(feature = "app")]
    fn work_ahead(&mut self) {
        // A pointer that pours would spoil each stride before it was used.
        let pours =
            self.gestures.iter().any(|gesture| matches!(gesture.task, gestures::Task::Pours(_)));
        let count = if pours { 0 } else { self.row().count };
        self.lamps[..count].iter_mut().for_each(Lamp::work_ahead);
    }

    #[cfg(feature = "app")]
    fn would_wait(&self) -> bool {
        let is_due = |lamp: &&Lamp| lamp.is_ending_stride() || !self.gestures.is_empty();
        let mut started = self.shown().iter().filter(is_due).filter_map(Lamp::ahead);
        self.ticks_since_step + 1 == TICKS_PER_STEP && started.any(|ahead| ahead.is_working())
    }

    #[cfg(feature = "app")]
    fn top_speed(&self, context: &Context<'_>) -> f64 {
        /// A drifting camera moves the room no faster than this, in its units a second.
        const DRIFT_SPEED: f32 = 0.04;
        let speed = |(index, lamp): (usize, &Lamp)| {
            let interior = lamp.fluid.interior;
            // The bottle is a lens, and the solver's axes are squeezed.
            let cell = self.stand(index).size * bottle::LIQUID_INDEX.max(interior.stretch)
                / lamp.fluid.grid.scale();
            // A flake's flash is over in a few frames.
            if lamp.flakes.is_some() { f32::INFINITY } else { lamp.top_speed() * cell }
        };
        let wax = self.shown().iter().enumerate().map(speed).fold(0.0, f32::max);
        let drift = if self.settings.drift { DRIFT_SPEED } else { 0.0 };
        f64::from((wax + drift) / self.camera(context).scale())
    }

    fn hit_bounds(&self, context: &Context<'_>) -> HitBounds {
        if self.settings.bottle.fills_picture() {
            return HitBounds::Everywhere;
        }
        let camera = self.camera(context);
        let [left, _] = self.span_of(0, &camera);
        let [_, right] = self.span_of(self.row().count - 1, &camera);
        HitBounds::Strip { left, right }
    }

    fn resize(&mut self, half_extent: DVec2) {
        self.half_extent = half_extent;
        // This cannot wait, so what is new starts as it is poured.
        if self.is_tank_misfit() {
            self.gestures.clear();
            let opening =
                Opening { seed: self.seed, index: 0, aspect: self.aspect(), haste: f32::INFINITY };
            let settings = self.settings.lamp(0);
            // It stays as full as clicks have made it.
            let fill = f64::from(self.lamps[0].fluid.fill()).min(solver::MAX_FILL);
            let mut lamp =
                task::finish(Lamp::open(settings::LampSettings { fill, ..settings }, opening));
            lamp.fluid.mood.recipe = self.lamps[0].fluid.mood.recipe;
            self.lamps = vec![lamp];
        }
        task::finish(self.fill_row(f32::INFINITY));
    }

    fn footprint(&self, context: &Context<'_>) -> Option<Area> {
        let index = self.gestures.first().map_or(self.settings.picked(), |gesture| gesture.lamp);
        (!self.settings.bottle.fills_picture()).then(|| self.area_of(index, context))
    }

    /// A drag in the glass stirs, so a lamp is carried by its base.
    #[cfg(feature = "app")]
    fn handle(&self, context: &Context<'_>) -> Option<glam::Vec2> {
        /// How far the middle of the base is below that of the lamp, as a share of its height.
        const BASE_DROP: f32 = 0.34;
        let area = self.footprint(context).filter(|_| self.can_be_carried(context))?;
        Some(area.centre - glam::Vec2::Y * BASE_DROP * area.size.y)
    }

    fn tool(&self) -> Option<Tool> {
        Some(Tool::Lamp3d)
    }

    fn make(&mut self, pointer: &Pointer, context: &Context<'_>) -> Made {
        self.press(pointer, context)
    }

    fn grow(&mut self, pointer: &Pointer, context: &Context<'_>) {
        self.pour(pointer, context);
    }

    fn drag(&mut self, pointer: &Pointer, context: &Context<'_>) {
        self.move_gesture(pointer, context);
    }

    fn release(&mut self, pointer: &Pointer, _: &Context<'_>) {
        self.end_gesture(pointer.id);
    }

    fn zoom(&mut self, factor: f64, context: &Context<'_>) {
        self.magnify(factor, context);
    }

    fn pop(&mut self, position: DVec2, context: &Context<'_>) -> bool {
        let Some((index, chord)) = self.glass_at(position, context) else { return false };
        let lamp = &mut self.lamps[index];
        let Some(body) = lamp.fluid.body_on(chord) else { return false };
        lamp.gesture_count += 1;
        lamp.edit(|fluid, work| {
            if !fluid.poke(chord.points()) {
                fluid.remove(body, work);
            }
        });
        true
    }

    fn clear(&mut self) {
        for lamp in &mut self.lamps {
            lamp.gesture_count += 1;
            lamp.edit(|fluid, work| {
                for index in (0..fluid.bodies.len()).rev() {
                    fluid.remove(index, work);
                }
            });
        }
    }

    fn key(&mut self, key: Key, _: &Context<'_>) -> Reply {
        match key {
            Key::P => {
                let name = self.settings.picked_mut().next_pair();
                self.follow_settings();
                Reply::Says(name.to_owned())
            }
            Key::M => {
                let metal = self.settings.picked_mut().metal;
                *metal = metal.next();
                Reply::Says(format!("metal: {}", metal.word()))
            }
            _ => {
                for heat in self.settings.others.iter_mut().filter_map(|other| other.heat.as_mut())
                {
                    dimmer::turn(heat, key);
                }
                dimmer::turn(&mut self.settings.heat, key)
            }
        }
    }
}
