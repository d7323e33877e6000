//! The wax layer: a tank of heated liquid, the gestures on it, and its picture.

mod bulb;
mod flow;
mod grid;
mod phase;
mod pieces;
mod pour;
mod tank;
#[cfg(test)]
mod tests;
mod transport;

use super::{
    Random,
    clock::TICK,
    paint::Colors,
    state::{WaxBodyState, WaxState},
};
use crate::{
    frame::{Vessel, WaxFrame},
    scene::{look::Look, wax::Wax},
};
use glam::{DVec2, UVec2, Vec2, Vec4};
use grid::Grid;
use phase::WIDTH_CELLS;
use tank::{Drive, Spoon, Tank};

/// Wax is slow, so it steps on every second tick.
const TICKS_PER_STEP: u32 = 2;
/// The smallest drop that lasts, and how a held one grows from it.
const DROP_RADIUS: f64 = 0.06;
const DROP_GROWTH: f64 = 0.2;
const MAX_DROP_RADIUS: f64 = 0.35;
const MAX_SPOON_SPEED: f32 = 0.8;
/// The field knows distances only this near the edge, which bounds `look.inflate` for wax.
const MAX_INFLATE: f64 = 0.03;

/// The tank, and its previous step for drawing the moments between steps.
#[derive(Clone, Debug)]
pub struct WaxLayer {
    tank: Tank,
    previous_share: Vec<f32>,
    ticks_since_step: u32,
    /// The pointers that stir: each one's id, and where it is.
    hands: Vec<(u64, Vec2)>,
    /// One for each hand, chasing it.
    spoons: Vec<Spoon>,
    /// Substeps so far, for the benchmark.
    pub substeps: u64,
}

impl WaxLayer {
    /// A lamp that fills a picture of `half_extent`.
    pub fn new(settings: &Wax, half_extent: DVec2, random: Random) -> Self {
        let tank = Tank::open(half_extent, settings, random);
        let previous_share = tank.share.clone();
        Self {
            tank,
            previous_share,
            ticks_since_step: 0,
            hands: Vec::new(),
            spoons: Vec::new(),
            substeps: 0,
        }
    }

    /// One tick of motion.
    pub fn tick(&mut self, settings: &Wax, gravity: DVec2) {
        self.ticks_since_step = (self.ticks_since_step + 1) % TICKS_PER_STEP;
        if self.ticks_since_step != 0 {
            return;
        }
        let seconds = (TICK * f64::from(TICKS_PER_STEP)) as f32;
        for (spoon, (_, hand)) in self.spoons.iter_mut().zip(&self.hands) {
            spoon.velocity = ((hand - spoon.position) * 8.0).clamp_length_max(MAX_SPOON_SPEED);
            spoon.position += spoon.velocity * seconds;
        }
        self.previous_share.copy_from_slice(&self.tank.share);
        let drive =
            Drive { heat: settings.heat as f32, gravity: gravity.as_vec2(), spoons: &self.spoons };
        self.substeps += u64::from(self.tank.step(seconds, drive));
    }

    /// Changes the wax between steps; the change shows at once, even when frozen.
    fn edit<T>(&mut self, change: impl FnOnce(&mut Tank) -> T) -> T {
        let before = self.tank.share.clone();
        let result = change(&mut self.tank);
        for ((shown, before), now) in
            self.previous_share.iter_mut().zip(before).zip(&self.tank.share)
        {
            if before != *now {
                *shown = *now;
            }
        }
        result
    }

    /// Starts stirring if there is wax at `point`, and says whether there is.
    pub fn grab(&mut self, id: u64, point: DVec2) -> bool {
        let (grid, position) = (self.tank.grid, self.tank.grid.to_own(point));
        let inside = grid.near(position, grid.cell).next().is_some();
        let is_wax = inside && grid.sample(&self.tank.share, position) > 0.5;
        if is_wax {
            self.hands.push((id, position));
            self.spoons.push(Spoon { position, velocity: Vec2::ZERO });
        }
        is_wax
    }

    /// Moves a stirring pointer.
    pub fn drag(&mut self, id: u64, point: DVec2) {
        let position = self.tank.grid.to_own(point).clamp(Vec2::ZERO, self.tank.grid.size());
        self.hands.iter_mut().filter(|hand| hand.0 == id).for_each(|hand| hand.1 = position);
    }

    /// Stops a pointer stirring.
    pub fn release(&mut self, id: u64) {
        if let Some(index) = self.hands.iter().position(|hand| hand.0 == id) {
            self.hands.remove(index);
            self.spoons.remove(index);
        }
    }

    /// Whether it refuses more wax.
    pub fn is_full(&self) -> bool {
        self.tank.fill() >= pour::MAX_FILL
    }

    /// Adds the drop of a pointer that has been held at `point` for `seconds`.
    pub fn pour(&mut self, point: DVec2, seconds: f64) {
        let radius = (DROP_RADIUS + DROP_GROWTH * seconds).min(MAX_DROP_RADIUS) as f32;
        // Nearly neutral, so that it stays under the pointer while it grows.
        self.edit(|tank| tank.pour_drop(tank.grid.to_own(point), radius, 0.52));
    }

    /// Removes the wax at `point`, and says whether there was any.
    pub fn pop(&mut self, point: DVec2) -> bool {
        self.edit(|tank| tank.remove_at(tank.grid.to_own(point)))
    }

    /// Removes all wax.
    pub fn clear(&mut self) {
        self.edit(|tank| {
            tank.share.fill(phase::TRACE);
            tank.keep_amount();
        });
    }

    /// Moves the wax into a tank for this picture and these settings.
    pub fn refit(&mut self, settings: &Wax, half_extent: DVec2) {
        self.tank = self
            .tank
            .moved_to(Grid::new(half_extent, settings.resolution, settings.vessel), settings);
        self.previous_share.clone_from(&self.tank.share);
    }

    /// The same wax with no spoon in it.
    pub fn untouched(self) -> Self {
        Self { hands: Vec::new(), spoons: Vec::new(), ..self }
    }

    /// How many cells the grid has.
    pub fn cell_count(&self) -> usize {
        self.tank.grid.columns * self.tank.grid.rows
    }

    /// The picture at `tick_share` of the way to the next tick.
    pub fn frame(
        &self,
        tick_share: f32,
        half_extent: DVec2,
        look: &Look,
        colors: Colors<'_>,
    ) -> WaxFrame {
        let Tank { grid, share, temperature, .. } = &self.tank;
        let between = (self.ticks_since_step as f32 + tick_share) / TICKS_PER_STEP as f32;
        let width = WIDTH_CELLS * grid.cell * grid.scale().x as f32;
        let excess_inflate = (look.inflate - look.inflate.clamp(-MAX_INFLATE, MAX_INFLATE)) as f32;
        let ramp: [_; 65] = std::array::from_fn(|step| colors.along(step as f32 / 64.0));
        let mut cells = Vec::with_capacity(self.cell_count());
        grid.cells().for_each(|at| {
            let (before, now) = (phase::logit(self.previous_share[at]), phase::logit(share[at]));
            let distance = excess_inflate - width * (before + (now - before) * between);
            let warmth = ((temperature[at] - 0.2) / 0.65).clamp(0.0, 0.999) * 64.0;
            let step = warmth as usize;
            let color = ramp[step].lerp(ramp[step + 1], warmth - step as f32);
            cells.push(Vec4::from((color, distance)));
        });
        WaxFrame {
            size: UVec2::new(grid.columns as u32, grid.rows as u32),
            cells,
            origin: grid.origin.as_vec2(),
            extent: grid.extent.as_vec2(),
            vessel: grid.in_vessel.then(|| Vessel::fit(half_extent.as_vec2())),
            bulb: ramp[40],
        }
    }

    /// The connected pieces, measured inside the outline that is drawn.
    pub fn state(&self) -> WaxState {
        let Tank { grid, share, temperature, pieces, .. } = &self.tank;
        let covered =
            |at: usize| f64::from((0.5 + WIDTH_CELLS * phase::logit(share[at])).clamp(0.0, 1.0));
        let (mut bodies, mut counted) = (Vec::new(), vec![false; share.len()]);
        pieces.clone().each(grid, share, |is_wax, cells| {
            if !is_wax {
                return;
            }
            let (mut area, mut moment, mut heat) = (0.0, DVec2::ZERO, 0.0);
            let with_neighbours =
                |at: &usize| [*at, at - 1, at + 1, at - grid.stride(), at + grid.stride()];
            for at in cells.iter().flat_map(with_neighbours) {
                if !std::mem::replace(&mut counted[at], true) {
                    area += covered(at);
                    moment += covered(at) * grid.to_world(grid.centre(at));
                    heat += covered(at) * f64::from(temperature[at]);
                }
            }
            let (position, temperature) = ((moment / area).into(), heat / area);
            bodies.push(WaxBodyState { position, area: area * grid.cell_area(), temperature });
        });
        WaxState { area: phase::sum(share) * grid.cell_area(), bodies }
    }
}
