//! The wax layer: a flat lamp's heated liquid, and the gestures on it. docs/wax.md has the model.

mod bulb;
#[cfg(feature = "app")]
mod controls;
mod edges;
mod flow;
mod fluid;
mod forces;
mod frame;
mod grid;
mod heat;
mod ledger;
#[cfg(desktop)]
mod looping;
mod phase;
mod pieces;
mod pour;
mod settings;
mod state;
#[cfg(test)]
mod tests;
mod transport;
mod vessel;

pub use frame::WaxFrame;
pub use settings::WaxSettings;
pub use state::{WaxBodyState, WaxState};
pub use vessel::Vessel;

use crate::{
    Key, Result,
    color::Color,
    look::Background,
    sim::{
        Activity, Context, Couplings, Grip, HitBounds, Layer, LiveLayer, Made, Pointer, Reply,
        Setup, Tool, clock::TICK, dimmer,
    },
};
use fluid::{Drive, Fluid, Spoon};
use forces::Obstacle;
use glam::{DVec2, Vec2};
use grid::Grid;

/// Wax is slow, so it steps on every second tick.
const TICKS_PER_STEP: u32 = 2;
/// The smallest drop that lasts.
const DROP_RADIUS: f64 = 0.06;
/// The radius that a held drop gains in a second.
const DROP_GROWTH: f64 = 0.2;
const MAX_DROP_RADIUS: f64 = 0.35;
/// A new drop is nearly neutral, so that it stays under the pointer while it grows.
const DROP_TEMPERATURE: f32 = 0.52;
/// How fast a spoon closes on its pointer, per second.
const SPOON_CHASE_RATE: f32 = 8.0;
/// In units per second.
const MAX_SPOON_SPEED: f32 = 0.8;
/// The brightness of the open liquid at the two ends of its gradient.
const LIQUID_DARK: f32 = 0.16;
const LIQUID_LIGHT: f32 = 0.6;

/// A pointer that stirs.
#[derive(Clone, Copy, Debug)]
struct Stirrer {
    pointer: u64,
    /// In the simulation's units.
    position: Vec2,
}

/// The fluid, and its previous step for drawing the moments between steps.
#[derive(Clone, Debug)]
pub struct WaxLayer {
    settings: WaxSettings,
    fluid: Fluid,
    previous_share: Vec<f32>,
    ticks_since_step: u32,
    stirrers: Vec<Stirrer>,
    /// One for each stirrer, chasing it.
    spoons: Vec<Spoon>,
    substeps: u64,
}

impl WaxLayer {
    /// The connected pieces, as `simulate` prints them.
    pub fn state(&self) -> WaxState {
        self.fluid.state()
    }

    /// The background that its liquid makes, if that has a colour and no vessel round it.
    pub fn open_liquid(&self) -> Option<Background> {
        let liquid = self.settings.liquid.filter(|_| !self.settings.vessel)?;
        let dimmed = |factor: f32| Color(liquid.0.map(|part| (f32::from(part) * factor) as u8));
        Some(Background::Gradient(dimmed(LIQUID_DARK), dimmed(LIQUID_LIGHT)))
    }

    /// The grid's cells and the substeps so far, for the benchmark.
    pub fn work(&self) -> (usize, u64) {
        (self.fluid.grid.columns * self.fluid.grid.rows, self.substeps)
    }

    /// The share of the wax that a step has had to put right, on average.
    pub fn correction_per_step(&self) -> f64 {
        self.fluid.corrected_cells / self.fluid.amount / self.fluid.steps as f64
    }

    /// Moves each spoon towards its pointer.
    fn move_spoons(&mut self, seconds: f32) {
        for (spoon, stirrer) in self.spoons.iter_mut().zip(&self.stirrers) {
            let to_pointer = stirrer.position - spoon.position;
            spoon.velocity = (to_pointer * SPOON_CHASE_RATE).clamp_length_max(MAX_SPOON_SPEED);
            spoon.position += spoon.velocity * seconds;
        }
    }

    /// Changes the wax between steps; the change shows at once, even when frozen.
    fn edit<T>(&mut self, change: impl FnOnce(&mut Fluid) -> T) -> T {
        let before = self.fluid.share.clone();
        let result = change(&mut self.fluid);
        for ((shown, before), now) in
            self.previous_share.iter_mut().zip(before).zip(&self.fluid.share)
        {
            if before != *now {
                *shown = *now;
            }
        }
        result
    }
}

impl Layer for WaxLayer {
    type Settings = WaxSettings;
    type Frame = WaxFrame;

    async fn start(settings: WaxSettings, setup: &mut Setup) -> Result<Self> {
        let fluid = Fluid::open(setup.half_extent, &settings, setup.random(2)).await;
        Ok(Self {
            settings,
            previous_share: fluid.share.clone(),
            fluid,
            ticks_since_step: 0,
            stirrers: Vec::new(),
            spoons: Vec::new(),
            substeps: 0,
        })
    }

    fn settings(&self) -> &WaxSettings {
        &self.settings
    }

    fn restarts(&self, new: &WaxSettings, reseeded: bool) -> bool {
        reseeded || (self.settings.fill, self.settings.start) != (new.fill, new.start)
    }

    fn retune(&mut self, new: WaxSettings, context: &Context<'_>) {
        let old = std::mem::replace(&mut self.settings, new);
        let built_into_fluid =
            |all: &WaxSettings| (all.tension, all.viscosity, all.resolution, all.vessel);
        if built_into_fluid(&old) != built_into_fluid(&self.settings) {
            self.resize(context.half_extent);
        }
    }

    fn restore(&mut self, before: Self, context: &Context<'_>) {
        let unstirred = Self { stirrers: Vec::new(), spoons: Vec::new(), ..before };
        let now = std::mem::replace(self, unstirred);
        self.retune(now.settings, context);
    }

    fn snapshot(&self, _: &Context<'_>) -> WaxSettings {
        self.settings.clone()
    }

    fn frame(&self, context: &Context<'_>) -> Option<WaxFrame> {
        let between = (self.ticks_since_step as f32 + context.tick_share) / TICKS_PER_STEP as f32;
        Some(WaxFrame::new(&self.fluid, &self.previous_share, between, &self.settings, context))
    }
}

impl LiveLayer for WaxLayer {
    fn sync(&mut self, _: &Context<'_>) {}

    fn tick(&mut self, context: &Context<'_>, couplings: &mut Couplings) {
        self.ticks_since_step = (self.ticks_since_step + 1) % TICKS_PER_STEP;
        if self.ticks_since_step != 0 {
            return;
        }
        let seconds = (TICK * f64::from(TICKS_PER_STEP)) as f32;
        self.move_spoons(seconds);
        let shape = couplings.shape.as_ref().filter(|_| self.settings.parts);
        self.fluid.forces.avoid(shape.map(|shape| Obstacle {
            centre: shape.centre,
            longer_side: shape.size,
            distance: |point| shape.distance(point),
        }));
        self.previous_share.copy_from_slice(&self.fluid.share);
        let drive = Drive {
            heat: dimmer::fed(self.settings.heat, context.pulse),
            gravity: context.gravity.as_vec2(),
            spoons: &self.spoons,
        };
        self.substeps += u64::from(self.fluid.step(seconds, drive));
    }

    fn activity(&self, _: &Context<'_>) -> Activity {
        Activity { steps: true, ..Activity::default() }
    }

    /// An edge moves by the change in its share of wax, over the slope of that share.
    #[cfg(feature = "app")]
    fn top_speed(&self, context: &Context<'_>) -> f64 {
        /// Shares within this of a half are on an edge. A flatter slope, for a cell, is of wax that is parting.
        const ON_EDGE: f32 = 0.2;
        const FLATTEST: f32 = 0.1;
        let columns = self.fluid.grid.columns;
        let share = &self.fluid.share;
        let cells_moved = |at: usize| {
            let slope = (share[at + 1] - share[at - 1])
                .hypot(share[at + columns] - share[at - columns])
                / 2.0;
            (share[at] - self.previous_share[at]).abs() / slope.max(FLATTEST)
        };
        let edge = (columns..share.len() - columns).filter(|at| (share[*at] - 0.5).abs() < ON_EDGE);
        let cells = f64::from(edge.map(cells_moved).fold(0.0, f32::max));
        cells * 2.0 * context.half_extent.x / columns as f64 / (TICK * f64::from(TICKS_PER_STEP))
    }

    fn hit_bounds(&self, _: &Context<'_>) -> HitBounds {
        HitBounds::Everywhere
    }

    fn resize(&mut self, half_extent: DVec2) {
        let grid = Grid::new(half_extent, self.settings.resolution, self.settings.vessel);
        self.fluid = self.fluid.moved_to(grid, &self.settings);
        self.previous_share.clone_from(&self.fluid.share);
    }

    fn tool(&self) -> Option<Tool> {
        Some(Tool::Wax)
    }

    fn grab(&mut self, pointer: &Pointer, _: &Context<'_>) -> bool {
        let grid = self.fluid.grid;
        let position = grid.to_own(pointer.position);
        let inside = grid.near(position, grid.cell).next().is_some();
        let is_wax = inside && grid.sample(&self.fluid.share, position) > 0.5;
        if is_wax {
            self.stirrers.push(Stirrer { pointer: pointer.id, position });
            self.spoons.push(Spoon { position, velocity: Vec2::ZERO });
        }
        is_wax
    }

    fn make(&mut self, pointer: &Pointer, context: &Context<'_>) -> Made {
        let is_full = self.fluid.fill() >= pour::MAX_FILL;
        self.grow(pointer, context);
        let refusal = is_full.then(|| "the lamp is full; right click to take wax out".to_owned());
        Made { grip: Grip::Grows, refusal }
    }

    fn grow(&mut self, pointer: &Pointer, context: &Context<'_>) {
        let seconds = context.time - pointer.pressed_at;
        let radius = (DROP_RADIUS + DROP_GROWTH * seconds).min(MAX_DROP_RADIUS) as f32;
        let centre = self.fluid.grid.to_own(pointer.position);
        self.edit(|fluid| fluid.pour_drop(centre, radius, DROP_TEMPERATURE));
    }

    fn drag(&mut self, pointer: &Pointer, _: &Context<'_>) {
        let position =
            self.fluid.grid.to_own(pointer.position).clamp(Vec2::ZERO, self.fluid.grid.size());
        for stirrer in &mut self.stirrers {
            if stirrer.pointer == pointer.id {
                stirrer.position = position;
            }
        }
    }

    fn release(&mut self, pointer: &Pointer, _: &Context<'_>) {
        if let Some(index) = self.stirrers.iter().position(|stirrer| stirrer.pointer == pointer.id)
        {
            self.stirrers.remove(index);
            self.spoons.remove(index);
        }
    }

    fn pop(&mut self, position: DVec2, _: &Context<'_>) -> bool {
        self.edit(|fluid| fluid.remove_at(fluid.grid.to_own(position)))
    }

    fn clear(&mut self) {
        self.edit(|fluid| {
            fluid.share.fill(phase::TRACE);
            fluid.keep_amount();
        });
    }

    fn key(&mut self, key: Key, _: &Context<'_>) -> Reply {
        if key == Key::P {
            self.settings.color = None;
        }
        dimmer::turn(&mut self.settings.heat, key)
    }
}
