//! One lamp: its fluid, the light in that, and what floats there.

use super::{
    ahead::{Ahead, SteadyDrive},
    bottle::Interior,
    frame::LampFrame,
    light::{Light, LightWorkspace, Optics},
    settings::{Build, LampSettings},
    solver::{
        Convection, Distances, Drive, Flakes, Fluid, Grid, Recipe, STEP_SECONDS, Specks, Warmth,
        Workspace,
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
    /// The last step's drive, if the one before had the same.
    steady: Option<SteadyDrive>,
    /// That drive in any case, unless it had a rod.
    last_drive: Option<SteadyDrive>,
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
        }
    }

    /// Whether it is the lamp that `settings` describe, but for what needs no work to change.
    pub fn matches(&self, settings: &LampSettings) -> bool {
        self.build == settings.build && self.light.optics() == optics_of(settings)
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

    /// Gives its wax the recipe in `settings`, and lights it afresh if its colours have changed.
    pub fn follow_settings(&mut self, settings: &LampSettings) {
        if self.fluid.mood.recipe != recipe_of(settings) {
            self.drop_ahead();
            self.fluid.follow_recipe(recipe_of(settings));
        }
        if !self.matches(settings) {
            self.drop_ahead();
            self.light = Light::new(optics_of(settings), &self.fluid);
            self.caches.light_work = None;
        }
    }

    /// Has the light follow the fluid.
    pub fn relight(&mut self, follow: impl FnOnce(&mut Light, &Fluid, &mut LightWorkspace)) {
        self.drop_ahead();
        let new_work = || Box::new(LightWorkspace::new(&self.light, &self.fluid));
        let work = self.caches.light_work.get_or_insert_with(new_work);
        follow(&mut self.light, &self.fluid, work);
        self.is_light_stale = false;
    }

    /// Starts the next step on another thread, if the drive is steady enough to foresee.
    #[cfg(feature = "app")]
    pub fn work_ahead(&mut self) {
        if let (Some(drive), None) = (self.caches.steady, &self.caches.ahead) {
            let mut copy = self.clone();
            copy.caches.work = self.caches.work.take();
            copy.caches.light_work = self.caches.light_work.take();
            self.caches.ahead = Some(Ahead::start(drive, move |drive| {
                copy.step_in_place(drive);
                // Its textures are made here too.
                copy.distances();
                copy
            }));
        }
    }

    /// The step that has been started, if one has.
    pub fn ahead(&self) -> Option<&Ahead<Self>> {
        self.caches.ahead.as_ref()
    }

    /// Gives up such a step, and takes the workspaces back from it.
    fn drop_ahead(&mut self) {
        if let Some(stepped) = self.caches.ahead.take().and_then(Ahead::finish) {
            self.caches.work = stepped.caches.work;
            self.caches.light_work = stepped.caches.light_work;
            self.caches.steady = None;
        }
    }

    /// Runs for one step.
    pub fn step(&mut self, drive: Drive<'_>) {
        let now = SteadyDrive::of(drive);
        let last = self.caches.last_drive;
        match self.caches.ahead.take_if(|ahead| Some(ahead.drive) == now).and_then(Ahead::finish) {
            Some(stepped) => *self = Self { gesture_count: self.gesture_count, ..stepped },
            None => self.step_in_place(drive),
        }
        self.caches.steady = now.filter(|_| now == last);
        self.caches.last_drive = now;
        self.has_run = true;
    }

    /// Works out one step on this thread.
    fn step_in_place(&mut self, drive: Drive<'_>) {
        self.edit(|fluid, work| fluid.step(drive, work));
        self.specks.step(&self.fluid);
        if let Some(flakes) = &mut self.flakes {
            flakes.step(&self.fluid, drive.heat);
        }
        self.relight(|light, fluid, work| light.step(fluid, STEP_SECONDS, work));
    }

    /// Its wax at the last two steps, as textures.
    pub fn distances(&self) -> &Arc<Distances> {
        self.caches.distances.get_or_init(|| Arc::new(Distances::new(&self.fluid)))
    }

    /// It, `between` 0 and 1 of the way through its last step. Sound brightens it, and shakes its wax.
    pub fn frame(
        &self,
        settings: &LampSettings,
        stand: Stand,
        between: f32,
        pulse: Pulse,
    ) -> LampFrame {
        // The camera makes up for part of a brighter bulb, so three times the heat is 1.5 times the light.
        let brightness = 2.0 * settings.bulb() / (1.0 + settings.bulb()) * pulse.brightness();
        let flakes = self.flakes.as_ref().map(|flakes| flakes.frame(&self.fluid, between));
        LampFrame {
            stand,
            distances: Arc::clone(self.distances()),
            between,
            quiver: pulse.quiver as f32,
            light: self.light.frame(between, brightness as f32),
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
