//! One lamp: its fluid, the light in that, and what floats there.
//!
//! It moves a stride at a time, which is one step or two, and frames show the moments between the ends of the last.
//! Each stride is driven by what acted on the lamp as the one before began. So it can always be worked out ahead, on
//! another thread, with the result that it would have in place.

use super::{
    ahead::Ahead,
    bottle::Interior,
    frame::LampFrame,
    light::{Light, LightWorkspace, Optics},
    settings::{Build, LampSettings},
    solver::{
        Convection, Distances, Drive, Flakes, Fluid, Grid, Recipe, Specks, Warmth, Workspace,
    },
    stage::Stand,
};
use crate::{
    sim::{Pulse, Random, dimmer::Start},
    task::pause,
};
use rand::RngExt;
use std::sync::{Arc, OnceLock};

/// Which of the seed's random streams the first lamp's fluid and its specks draw from. Each next lamp's
/// are this many further on.
const FLUID_STREAM: u64 = 5;
const SPECK_STREAM: u64 = 6;
const STREAMS_A_LAMP: u64 = 100;

/// Where and how a lamp opens.
#[derive(Clone, Copy)]
pub struct Opening {
    pub seed: u64,
    /// Its number in the row.
    pub index: usize,
    /// The picture's width over its height.
    pub aspect: f32,
    /// See [`Fluid::warm_up`].
    pub haste: f32,
}

/// One lamp.
#[derive(Clone, Debug)]
pub struct Lamp {
    pub build: Build,
    pub fluid: Fluid,
    pub light: Light,
    /// Whether the wax has been changed by hand since the light last followed it.
    pub is_light_stale: bool,
    /// How many gestures have reached it, by which undoing tells which lamps to take back.
    pub gesture_count: u32,
    /// Whether it has been seen to move. Until then it can still open with anything already cast.
    pub has_run: bool,
    /// The colours that are asked for, which `light` may have yet to follow.
    optics: Optics,
    /// The steps in the last stride, and those of them that have been shown in full.
    stride: u32,
    steps_shown: u32,
    /// The next stride's.
    drive: Option<Drive>,
    specks: Specks,
    pub flakes: Option<Flakes>,
    caches: Caches,
}

/// What can be made again from the fluid. A copy for undoing leaves it behind.
#[derive(Default)]
struct Caches {
    work: Option<Box<Workspace>>,
    light_work: Option<Box<LightWorkspace>>,
    distances: OnceLock<Arc<Distances>>,
    /// While there is one, it has the workspaces.
    ahead: Option<Ahead<Lamp>>,
    /// The light in new colours.
    #[cfg(feature = "app")]
    recoloring: Option<Ahead<Light>>,
    /// Whether a host calls [`Lamp::work_ahead`] between its frames.
    is_worked_ahead: bool,
}

impl Clone for Caches {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl std::fmt::Debug for Caches {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str("Caches")
    }
}

fn optics_of(settings: &LampSettings) -> Optics {
    let optics = if settings.build.glitter { Optics::of_glitter } else { Optics::new };
    optics(settings.wax.linear(), settings.liquid.linear())
}

fn recipe_of(settings: &LampSettings) -> Recipe {
    let fill = if settings.build.glitter { 0.0 } else { settings.fill as f32 };
    Recipe { fill, blob_size: settings.blob_size as f32, thickness: settings.thickness as f32 }
}

impl Lamp {
    /// Fills it, and unless it starts cold, runs it into full flow.
    pub async fn open(settings: LampSettings, opening: Opening) -> Self {
        pause().await;
        let build = settings.build;
        let random =
            |stream| Random::new(opening.seed, stream + STREAMS_A_LAMP * opening.index as u64);
        let interior = Interior::new(build.bottle, opening.aspect);
        let grid = Grid::round(interior, build.resolution);
        let mut work = Box::new(Workspace::new(grid));
        let is_warm = build.start == Start::Warm && settings.bulb() > 0.0;
        let warmth = Warmth::steady(if is_warm { settings.heat as f32 } else { 0.0 });
        let recipe = recipe_of(&settings);
        let mut fluid =
            Fluid::pour(grid, interior, recipe, warmth, random(FLUID_STREAM), &mut work).await;
        if build.glitter {
            fluid.convection =
                Some(Convection::new(grid.coarse(), interior, fluid.random.random()));
        }
        if is_warm {
            fluid.warm_up(settings.heat as f32, opening.haste, &mut work).await;
        }
        pause().await;
        let light = Light::new(optics_of(&settings), &fluid);
        let light_work = Box::new(LightWorkspace::new(&light, &fluid));
        Self {
            build,
            specks: Specks::new(&fluid, random(SPECK_STREAM)),
            flakes: build.glitter.then(|| Flakes::new(&fluid, fluid.random.clone())),
            caches: Caches { work: Some(work), light_work: Some(light_work), ..Caches::default() },
            fluid,
            light,
            is_light_stale: false,
            gesture_count: 0,
            has_run: false,
            optics: optics_of(&settings),
            stride: 1,
            steps_shown: 0,
            drive: None,
        }
    }

    /// Whether it is the lamp that `settings` describe, but for what needs no work to change.
    pub fn matches(&self, settings: &LampSettings) -> bool {
        self.build == settings.build && self.optics == optics_of(settings)
    }

    /// Changes the fluid, and forgets the textures that were made from it.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Fluid, &mut Workspace) -> T) -> T {
        self.drop_ahead();
        self.caches.distances.take();
        self.is_light_stale = true;
        let work =
            self.caches.work.get_or_insert_with(|| Box::new(Workspace::new(self.fluid.grid)));
        change(&mut self.fluid, work)
    }

    /// Sets free any wax that a pointer holds.
    pub fn let_go(&mut self) {
        self.drop_ahead();
        for body in &mut self.fluid.bodies {
            body.held_by = None;
        }
    }

    /// Gives its wax the recipe in `settings`, and asks for their colours.
    pub fn follow_settings(&mut self, settings: &LampSettings) {
        if self.fluid.mood.recipe != recipe_of(settings) {
            self.drop_ahead();
            self.fluid.follow_recipe(recipe_of(settings));
        }
        self.optics = optics_of(settings);
    }

    /// Lights it afresh if its colours have changed. That takes many sweeps, so if it `may_lag`, and a host works
    /// ahead, it is left to that.
    pub fn recolor(&mut self, may_lag: bool) {
        if self.light.optics() != self.optics && !(may_lag && self.caches.is_worked_ahead) {
            self.light = Light::new(self.optics, &self.fluid);
            #[cfg(feature = "app")]
            self.caches.recoloring.take();
        }
    }

    /// Has the light follow the fluid.
    pub fn relight(&mut self, follow: impl FnOnce(&mut Light, &Fluid, &mut LightWorkspace)) {
        self.drop_ahead();
        self.caches.light_work.take_if(|work| !work.suits(&self.light));
        let new_work = || Box::new(LightWorkspace::new(&self.light, &self.fluid));
        let work = self.caches.light_work.get_or_insert_with(new_work);
        follow(&mut self.light, &self.fluid, work);
        self.is_light_stale = false;
    }

    /// Has the next stride, and the light in any new colours, worked out on other threads.
    #[cfg(feature = "app")]
    pub fn work_ahead(&mut self) {
        self.caches.is_worked_ahead = true;
        let recolored = self.caches.recoloring.take_if(|work| !work.is_working());
        if let Some(light) = recolored.and_then(Ahead::finish) {
            self.light = light;
        }
        if self.light.optics() != self.optics && self.caches.recoloring.is_none() {
            let optics = self.optics;
            let fluid = self.fluid.clone();
            self.caches.recoloring = Some(Ahead::start(move || Light::new(optics, &fluid)));
        }
        if let (Some(drive), None) = (self.drive, &self.caches.ahead) {
            let mut copy = self.clone();
            copy.caches.work = self.caches.work.take();
            copy.caches.light_work = self.caches.light_work.take();
            self.caches.ahead = Some(Ahead::start(move || {
                copy.stride_in_place(drive);
                // Its textures are made here too.
                copy.distances();
                copy
            }));
        }
    }

    /// The stride that has been started, if one has.
    pub fn ahead(&self) -> Option<&Ahead<Self>> {
        self.caches.ahead.as_ref()
    }

    /// Gives up such a stride, and takes the workspaces back from it.
    fn drop_ahead(&mut self) {
        if let Some(moved) = self.caches.ahead.take().and_then(Ahead::finish) {
            self.caches.work = moved.caches.work;
            self.caches.light_work = moved.caches.light_work;
        }
    }

    /// Whether the step that is being shown is the last of its stride.
    pub fn is_ending_stride(&self) -> bool {
        self.steps_shown + 1 >= self.stride
    }

    /// Lets a step's time pass, with `now` acting on it.
    pub fn step(&mut self, now: Drive) {
        self.has_run = true;
        let is_due = self.is_ending_stride();
        self.steps_shown += 1;
        // A stir should show at once, so it takes the place of the stride that was to come.
        if now.spoon.is_some() && self.drive.is_some_and(|next| next.spoon.is_none()) {
            self.drop_ahead();
            self.drive = Some(now);
        } else if is_due {
            let drive = self.drive.replace(now).unwrap_or(now);
            match self.caches.ahead.take().and_then(Ahead::finish) {
                Some(moved) => self.take_stride_of(moved),
                None => self.stride_in_place(drive),
            }
            self.steps_shown = 0;
        }
    }

    /// Takes what a stride has changed in `moved`, a copy of it.
    fn take_stride_of(&mut self, moved: Self) {
        // If it has changed colour meanwhile, its own light is the newer.
        if moved.light.optics() == self.light.optics() {
            self.light = moved.light;
        }
        self.is_light_stale = false;
        self.fluid = moved.fluid;
        self.stride = moved.stride;
        self.specks = moved.specks;
        self.flakes = moved.flakes;
        self.caches.work = moved.caches.work;
        self.caches.light_work = moved.caches.light_work;
        self.caches.distances = moved.caches.distances;
    }

    /// Works out one stride on this thread.
    fn stride_in_place(&mut self, drive: Drive) {
        let steps = self.fluid.longest_stride(drive);
        self.stride = steps;
        self.edit(|fluid, work| fluid.stride(steps, drive, work));
        self.specks.stride(&self.fluid, steps);
        if let Some(flakes) = &mut self.flakes {
            flakes.step(&self.fluid, drive.heat);
        }
        self.relight(|light, fluid, work| light.stride(fluid, steps, work));
    }

    /// The speed of its fastest surface, in cells a second.
    #[cfg(feature = "app")]
    pub fn top_speed(&self) -> f32 {
        self.distances().longest_move / (self.stride as f32 * super::solver::STEP_SECONDS)
    }

    /// Its wax at both ends of the last stride, as textures.
    pub fn distances(&self) -> &Arc<Distances> {
        self.caches.distances.get_or_init(|| Arc::new(Distances::new(&self.fluid)))
    }

    /// It, when `step_share` of a step's time has passed since [`Self::step`]. Sound brightens it, and shakes its wax.
    pub fn frame(
        &self,
        settings: &LampSettings,
        stand: Stand,
        step_share: f32,
        pulse: Pulse,
    ) -> LampFrame {
        let steps = (self.steps_shown as f32 + step_share).min(self.stride as f32);
        let between = steps / self.stride as f32;
        // The camera makes up for part of a brighter bulb, so three times the heat is 1.5 times the light.
        let brightness = 2.0 * settings.bulb() / (1.0 + settings.bulb()) * pulse.brightness();
        let flakes = self.flakes.as_ref().map(|flakes| flakes.frame(&self.fluid, between));
        LampFrame {
            stand,
            distances: Arc::clone(self.distances()),
            between,
            steps_shown: self.steps_shown,
            quiver: pulse.quiver as f32,
            light: self.light.frame(steps, brightness as f32),
            optics: self.light.optics(),
            specks: self.specks.frame(&self.fluid, between),
            flakes: flakes.unwrap_or_default(),
            metal: settings.metal,
            paint: settings.paint.linear(),
            set_share: self.fluid.set_share,
            brightness: brightness as f32,
        }
    }
}
