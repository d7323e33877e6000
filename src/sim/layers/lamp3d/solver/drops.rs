//! The drops that clicks put into a bottle, and the blobs that right clicks take out.

use super::{
    super::bottle::Chord,
    body::FILM,
    fluid::{Fluid, Workspace},
    pool::NEUTRAL,
    pour::MAX_FILL,
};
use glam::Vec3;

/// A drop starts this far from anything else, in cells.
const ROOM: f32 = 3.5;
/// The rim of a dent in a held drop is rounded over this many cells.
const RIM_ROUNDING: f32 = 3.0;
/// A held drop keeps this far from the glass and other wax, in cells.
const HELD_GAP: f32 = 0.7 * FILM;
/// A drop starts above this height, in the lamp's units.
const LOWEST_START: f32 = 0.08;
/// In choosing where a drop starts, this share of a step along the line of sight does not count,
/// because it hardly shows.
const DEPTH_DISCOUNT: f32 = 0.8;
/// A new drop is warm, so that it shows what it does: it rises, and then goes round with the rest.
const DROP_TEMPERATURE: f32 = NEUTRAL + 0.15;
/// A line of sight picks a body when it comes this near, in cells.
const PICKING_DISTANCE: f32 = 0.7;

impl Fluid {
    fn is_full(&self) -> bool {
        self.volume() + self.owed.max(0.0) >= MAX_FILL as f32 * self.cells_when_full()
    }

    fn held_by(&self, pointer: u64) -> Option<usize> {
        self.bodies.iter().position(|body| body.held_by == Some(pointer))
    }

    /// Gives `pointer` an empty drop, and returns its centre: in free liquid on `chord`, or else as
    /// near to that as there is any.
    pub fn start_drop(
        &mut self,
        pointer: u64,
        chord: Chord,
        work: &mut Workspace,
    ) -> Result<Vec3, &'static str> {
        const FULL: &str = "the lamp is full; right click to take wax out";
        if self.is_full() || self.is_crowded() {
            return Err(FULL);
        }
        self.find_neighbours(work);
        let grid = self.grid;
        let middle = chord.middle();
        let sight = (chord.end - chord.start).normalize_or_zero();
        let cost = |point: &Vec3| {
            let offset = *point - middle;
            (offset - DEPTH_DISCOUNT * sight * sight.dot(offset)).length_squared()
        };
        let free = (0..grid.count())
            .filter(|at| work.neighbours.nearest(*at, self.casts.fence(&self.glass)) >= ROOM)
            .map(|at| grid.centre(at));
        let centre = free
            .filter(|point| self.interior.lamp_from_solver(*point).y > LOWEST_START)
            .min_by(|a, b| cost(a).total_cmp(&cost(b)))
            .ok_or(FULL)?;
        let mut body = work.take_body(grid);
        body.adopt_surface();
        body.temperature = DROP_TEMPERATURE;
        // It has not just broken off, so it has its full tension at once.
        body.age = f32::MAX;
        body.held_by = Some(pointer);
        self.bodies.push(body);
        Ok(centre)
    }

    /// Makes the drop that `pointer` holds a ball, as far as its neighbours leave room.
    pub fn grow_drop(&mut self, pointer: u64, centre: Vec3, radius: f32, work: &mut Workspace) {
        let Some(index) = self.held_by(pointer) else { return };
        if self.is_full() {
            return;
        }
        // The drop is emptied first, so that it is not its own neighbour.
        self.bodies[index].surface.0.clear();
        self.find_neighbours(work);
        let grid = self.grid;
        let body = &mut self.bodies[index];
        body.surface.shape(grid, centre.y - radius..centre.y + radius, |at, point| {
            let ball = (point.distance(centre) - radius) * grid.scale();
            let clear = HELD_GAP - work.neighbours.nearest(at, self.casts.fence(&self.glass));
            // A smooth maximum, because the grid cannot hold a sharp rim.
            let overlap = (1.0 - (ball - clear).abs() / RIM_ROUNDING).max(0.0);
            (ball.max(clear) + overlap * overlap * RIM_ROUNDING / 4.0) / grid.scale()
        });
        body.adopt_surface();
    }

    /// Sets the drop that `pointer` holds free.
    pub fn let_go(&mut self, pointer: u64) {
        if let Some(index) = self.held_by(pointer) {
            self.bodies[index].held_by = None;
        }
    }

    /// Takes away the drop that `pointer` holds.
    pub fn remove_held(&mut self, pointer: u64, work: &mut Workspace) {
        if let Some(index) = self.held_by(pointer) {
            self.remove(index, work);
        }
    }

    /// The frontmost body on `chord`.
    pub fn body_on(&self, chord: Chord) -> Option<usize> {
        chord.points().find_map(|point| self.body_at(point))
    }

    /// The body that is at `point`, or very near.
    pub(super) fn body_at(&self, point: Vec3) -> Option<usize> {
        let at = self.grid.cell_at(point);
        self.bodies.iter().position(|body| body.surface.distance(at) < PICKING_DISTANCE)
    }

    /// Takes a body away. The pool keeps its place, empty, and a cast stays as it is.
    pub fn remove(&mut self, index: usize, work: &mut Workspace) {
        if index == 0 {
            self.bodies[0].surface.0.clear();
            self.bodies[0].adopt_surface();
        } else if self.bodies[index].hold.is_none() {
            work.recycle(self.bodies.remove(index));
        }
    }
}
