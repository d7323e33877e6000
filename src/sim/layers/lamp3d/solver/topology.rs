//! Bodies that come apart, and bodies that join the pool.

use super::{
    body::CONTACT,
    fluid::{Fluid, Workspace},
    grid::{FLOOR, Grid},
    pieces::Piece,
    pool::NEUTRAL,
    surface::{Canvas, LevelSet, ball_radius},
};

/// A free body is looked at this seldom, in steps; the pool, twice as often.
const SURVEY_STEPS: u64 = 4;
/// A piece with fewer cells than this cannot hold its shape, and goes back to its parent.
const SMALLEST_DROP: f32 = 16.0;
/// Only a body cooler than this counts as lying there. A warmer one is about to rise.
const MAX_RESTING_TEMPERATURE: f32 = NEUTRAL + 0.03;
/// A body this near to the lowest cells joins the pool at once, in cells.
const LANDING_GAP: f32 = 0.3;
/// The radius of the neck that first joins them, in cells.
const BRIDGE: f32 = 2.2;

/// A pool of less than this volume, in the solver's axes, is a puddle: too small to raise a column.
const PUDDLE: f32 = 0.014;
/// In a lamp with more wax than this, a puddle waits for that to come down and fill it.
const SCANT_WAX: f32 = 3.0 * PUDDLE;
/// A puddle leaves the floor whole when nothing has risen for this long.
const PUDDLE_SECONDS: f32 = 20.0;
/// It starts this far above the floor, in cells, so that it does not land again at once.
const PUDDLE_GAP: f32 = 2.0;
/// It leaves at this temperature, which takes it to the cap.
const PUDDLE_TEMPERATURE: f32 = 0.9;

impl Fluid {
    /// Makes a body of each piece that has come away from one.
    pub(super) fn split_bodies(&mut self, steps: u32, work: &mut Workspace) {
        for index in 0..self.bodies.len() {
            let period = if index == 0 { SURVEY_STEPS / 2 } else { SURVEY_STEPS };
            if self.has_reached(steps, period, index as u64) && self.bodies[index].is_free() {
                self.split(index, work);
            }
        }
        self.remove_vanished(work);
    }

    /// A drop that has been squeezed to nothing leaves its wax to the largest body.
    fn remove_vanished(&mut self, work: &mut Workspace) {
        while let Some(index) = (1..self.bodies.len()).find(|index| {
            self.bodies[*index].hold.is_none() && self.bodies[*index].surface.0.is_empty()
        }) {
            let gone = self.bodies.remove(index);
            if let Some(largest) = self
                .bodies
                .iter_mut()
                .filter(|body| body.hold.is_none())
                .max_by(|a, b| a.volume.total_cmp(&b.volume))
            {
                largest.volume += gone.volume;
            }
            work.recycle(gone);
        }
    }

    /// Looks for the pieces of one body, and cuts off those that leave it.
    fn split(&mut self, index: usize, work: &mut Workspace) {
        let is_pool = index == 0;
        let surface = &self.bodies[index].surface;
        work.canvas.lay(surface);
        let count = work.pieces.count(surface, &work.canvas);
        let is_whole = count == 1 && (!is_pool || touches_floor(surface, self.grid, 0.0));
        if count > 0 && !is_whole {
            work.pieces.measure(&work.canvas);
        }
        work.canvas.clear();
        if count == 0 && !is_pool {
            self.bodies[index].surface.0.clear();
        }
        if count == 0 || is_whole {
            return;
        }

        let mut leaving = leaving_pieces(&work.pieces.found, is_pool);
        if leaving == 0 {
            return;
        }
        for piece in 0..count {
            // A piece that is too small is cut off, but becomes no body. Its parent still holds to
            // that wax, so the corrector gives it back.
            if leaving & (1 << piece) == 0 || work.pieces.found[piece].volume < SMALLEST_DROP {
                continue;
            }
            if self.is_crowded() {
                leaving &= !(1 << piece);
            } else {
                self.add_piece(index, piece, work);
            }
        }
        let parent = &mut self.bodies[index];
        std::mem::swap(&mut parent.surface, &mut parent.previous);
        let stays = |piece: usize| leaving & (1 << piece) == 0;
        work.pieces.cut(&parent.previous, stays, &mut work.canvas, &mut parent.surface);
    }

    /// Makes a new body of one piece of the body at `index`, and takes its volume from that.
    fn add_piece(&mut self, index: usize, piece: usize, work: &mut Workspace) {
        let mut drop = work.take_body(self.grid);
        let parent = &mut self.bodies[index];
        work.pieces.cut(
            &parent.surface,
            |label| label == piece,
            &mut work.canvas,
            &mut drop.surface,
        );
        drop.adopt_surface();
        drop.temperature = if index == 0 {
            self.pool.mean_in(&drop.surface, self.grid)
        } else {
            parent.temperature
        };
        drop.dye.clone_from(&parent.dye);
        parent.volume = (parent.volume - drop.volume).max(0.0);
        if index == 0 && drop.temperature > NEUTRAL {
            self.pool.boost.relieve();
        }
        self.bodies.push(drop);
    }

    /// Makes a hot ball of a pool that is too small to raise a column. This is a cheat: wax clings
    /// to the floor, and the flow's grid is too coarse to peel so little of it off.
    pub(super) fn lift_puddle(&mut self, work: &mut Workspace) {
        let grid = self.grid;
        let volume = self.bodies[0].volume;
        let is_puddle = (SMALLEST_DROP..PUDDLE * grid.cells_per_volume()).contains(&volume);
        let is_due = self.pool.boost.quiet_seconds > PUDDLE_SECONDS;
        let is_scant = self.volume() < SCANT_WAX * grid.cells_per_volume();
        if !is_puddle || !is_scant || !is_due || self.is_crowded() {
            return;
        }
        let Some(measures) = self.bodies[0].measures else { return };
        let mut drop = work.take_body(grid);
        let pool = &mut self.bodies[0];
        let radius = ball_radius(volume) / grid.scale();
        let height = radius + PUDDLE_GAP / grid.scale();
        let centre = grid.point(measures.centre).with_y(height);
        drop.surface.shape(grid, 0.0..height + radius, |_, point| point.distance(centre) - radius);
        drop.adopt_surface();
        drop.volume = volume;
        drop.temperature = PUDDLE_TEMPERATURE;
        pool.surface.0.clear();
        pool.adopt_surface();
        self.pool.boost.relieve();
        self.bodies.push(drop);
    }

    /// Joins to the pool a body that has reached the floor, or has lain on the pool for a while. At
    /// most one joins in a stride.
    pub(super) fn merge_at_coil(&mut self, seconds: f32, work: &mut Workspace) {
        work.canvas.lay(&self.bodies[0].surface);
        let reach = self.tuning.coil_reach + self.extra_depth();
        let mut joining = None;
        for (index, body) in self.bodies.iter_mut().enumerate().skip(1) {
            if !body.is_free() {
                continue;
            }
            let contact = thinnest_film(&body.surface, &work.canvas, self.grid, reach)
                .filter(|_| body.temperature < MAX_RESTING_TEMPERATURE);
            body.resting = if contact.is_some() { body.resting + seconds } else { 0.0 };
            if body.resting > self.tuning.draining_seconds
                || touches_floor(&body.surface, self.grid, LANDING_GAP)
            {
                joining = Some((index, contact));
            }
        }
        if let Some((index, contact)) = joining {
            self.join_pool(index, contact, work);
        }
        work.canvas.clear();
    }

    /// Makes the pool, which is on the canvas, the union of itself, the body at `index`, and a small
    /// ball that bridges the film at the cell of their `contact`.
    fn join_pool(&mut self, index: usize, contact: Option<usize>, work: &mut Workspace) {
        let grid = self.grid;
        let canvas = &mut work.canvas;
        let body = self.bodies.remove(index);
        canvas.add(&body.surface);
        if let Some(contact) = contact {
            canvas.bridge(&body.surface, contact, BRIDGE);
        }
        self.pool.paint(&body.surface, grid, body.temperature);
        let pool = &mut self.bodies[0];
        canvas.copy_to(&mut pool.surface);
        pool.volume += body.volume;
        pool.measures = None;
        work.recycle(body);
    }
}

/// A bit for each piece that leaves its body. What is on the floor stays the pool, and the largest
/// piece of a free body stays that body.
fn leaving_pieces(pieces: &[Piece], is_pool: bool) -> u32 {
    let largest = (0..pieces.len()).max_by(|a, b| pieces[*a].volume.total_cmp(&pieces[*b].volume));
    let mut leaving = 0;
    for (index, piece) in pieces.iter().enumerate() {
        let stays = if is_pool { piece.touches_floor } else { Some(index) == largest };
        if !stays {
            leaving |= 1 << index;
        }
    }
    leaving
}

/// Whether `surface` is within `gap` of the lowest cells.
fn touches_floor(surface: &LevelSet, grid: Grid, gap: f32) -> bool {
    surface
        .cells()
        .take_while(|(at, _)| *at < (FLOOR + 1) * grid.plane())
        .any(|(_, distance)| distance < gap)
}

/// The cell in the film between `surface` and the pool on `canvas` where that is thinnest, if they
/// touch below the height `reach`.
fn thinnest_film(surface: &LevelSet, canvas: &Canvas, grid: Grid, reach: f32) -> Option<usize> {
    let reach = grid.cell_at(glam::Vec3::Y * reach);
    let low = surface.cells().take_while(|(at, _)| *at < reach);
    // The distance to the further of the two surfaces is least in the middle of the film.
    let to_both = low.map(|(at, own)| (at, own.max(canvas.field[at])));
    let touching = to_both.filter(|(_, distance)| *distance < CONTACT);
    touching.min_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(at, _)| at)
}
