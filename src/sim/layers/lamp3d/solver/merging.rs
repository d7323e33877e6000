//! Hot bodies that merge, and bodies that a quick spoon cuts.

use super::{
    body::{Body, CONTACT},
    fluid::{Fluid, STEP_SECONDS, Spoon, Workspace},
    grid::Grid,
    pool::NEUTRAL,
    surface::BAND,
};
use glam::Vec3;

/// Bodies are looked at this seldom, in steps.
const SURVEY_STEPS: u64 = 4;
/// The line between two centres is searched for the film at so many points.
const PROBES: u32 = 24;
/// Two bodies can touch only if their centres are within this multiple of their radii.
const REACH: f32 = 1.35;
/// The film between them drains this many times as fast for each unit of heat above 1.
const DRAINING_PER_EXTRA_HEAT: f32 = 5.0;
/// No merged body has more than this share of all the wax, but for the second more for each unit of heat
/// above 1. That is a cheat: one that had it all would leave nothing to watch.
const MOST_SHARE: f32 = 0.54;
const SHARE_PER_EXTRA_HEAT: f32 = 0.5;
/// The radius of the neck that first joins them, in cells.
const BRIDGE: f32 = 3.0;

/// A spoon cuts wax when it goes faster than this, in the solver's axes a second.
const CUTTING_SPEED: f32 = 0.45;
/// Half the width of its cut, in cells.
const KERF: f32 = 1.3;
/// A body of less than this radius slips past it, in cells.
const SMALLEST_CUT: f32 = 5.0;

impl Fluid {
    /// Joins two hot bodies that have pressed together for as long as the film between them holds.
    pub(super) fn merge_pressed(&mut self, steps: u32, heat: f32, work: &mut Workspace) {
        if !self.has_reached(steps, SURVEY_STEPS, 0) {
            return;
        }
        let extra_heat = (heat - 1.0).max(0.0);
        let draining = 1.0 + DRAINING_PER_EXTRA_HEAT * extra_heat;
        let largest = (MOST_SHARE + SHARE_PER_EXTRA_HEAT * extra_heat) * self.volume();
        let limit = self.mood.spell().merging_seconds / draining;
        let mut is_pressed = 0_u128;
        let mut merging = None;
        for (second, body) in self.bodies.iter().enumerate().skip(1) {
            for (first, other) in self.bodies[..second].iter().enumerate().skip(1) {
                let Some(contact) = hot_contact(body, other, self.grid) else { continue };
                is_pressed |= 1 << first | 1 << second;
                if body.pressed.min(other.pressed) > limit && body.volume + other.volume < largest {
                    merging = Some((first, second, contact));
                }
            }
        }
        let seconds = SURVEY_STEPS as f32 * STEP_SECONDS;
        for (index, body) in self.bodies.iter_mut().enumerate() {
            let change = if is_pressed & 1 << index != 0 { seconds } else { -seconds };
            body.pressed = (body.pressed + change).max(0.0);
        }
        if let Some((first, second, contact)) = merging {
            self.merge(first, second, contact, work);
        }
    }

    fn merge(&mut self, first: usize, second: usize, contact: usize, work: &mut Workspace) {
        let other = self.bodies.remove(second);
        let body = &mut self.bodies[first];
        work.canvas.add(&body.surface);
        work.canvas.add(&other.surface);
        work.canvas.bridge(&other.surface, contact, BRIDGE);
        work.canvas.copy_to(&mut body.surface);
        work.canvas.clear();
        let volume = body.volume + other.volume;
        body.temperature =
            (body.temperature * body.volume + other.temperature * other.volume) / volume;
        body.volume = volume;
        body.pressed = 0.0;
        body.measures = None;
        work.recycle(other);
    }

    /// Opens a slit along the way that a quick `spoon` has just come. The corrector gives the wax back.
    pub(super) fn cut(&mut self, spoon: &Spoon) {
        if spoon.travel.length() < CUTTING_SPEED * STEP_SECONDS {
            return;
        }
        let grid = self.grid;
        let start = spoon.point - spoon.travel;
        let travel = spoon.travel.reject_from_normalized(spoon.direction);
        let to_slit = |point: Vec3| {
            let offset = (point - start).reject_from_normalized(spoon.direction);
            let along = (offset.dot(travel) / travel.length_squared().max(1e-9)).clamp(0.0, 1.0);
            offset.distance(along * travel) * grid.scale()
        };
        // Of the pool it cuts only what has risen.
        let lowest = |index| if index == 0 { grid.first_cell_at(self.tuning.aloft) } else { 0 };
        for (index, body) in self.bodies.iter_mut().enumerate() {
            let is_soft = body.softness.iter().all(|softness| *softness > 0.5);
            if body.radius() < SMALLEST_CUT * grid.fineness() || !is_soft {
                continue;
            }
            for block in body.surface.0.iter_mut().filter(|block| block.at >= lowest(index)) {
                for (at, distance) in (block.at..).zip(&mut block.distance) {
                    *distance = distance.max(KERF - to_slit(grid.centre(at))).min(BAND);
                }
            }
        }
    }
}

/// The cell in the film between two free bodies, if both are hot and they touch.
fn hot_contact(first: &Body, second: &Body, grid: Grid) -> Option<usize> {
    let centre = |body: &Body| {
        let is_hot = body.temperature > NEUTRAL && body.is_free() && body.dye.is_none();
        body.measures.filter(|_| is_hot).map(|measures| measures.centre)
    };
    let from = centre(first)?;
    let to = centre(second)?;
    if from.distance(to) > REACH * (first.radius() + second.radius()) {
        return None;
    }
    let probe = |step| grid.cell_at(grid.point(from.lerp(to, step as f32 / PROBES as f32)));
    // The distance to the further of the two surfaces is least in the middle of the film.
    let to_both = |at: &usize| first.surface.distance(*at).max(second.surface.distance(*at));
    let nearest = (1..PROBES).map(probe).min_by(|a, b| to_both(a).total_cmp(&to_both(b)));
    nearest.filter(|at| to_both(at) < CONTACT)
}
