//! Bodies that come apart, and bodies that join the pool.

use super::{
    body::FILM,
    grid::{FLOOR, Grid},
    pool::NEUTRAL,
    surface::{Canvas, Surface},
    tank::{MAX_BODIES, STEP_SECONDS, Tank, Workspace},
};

/// A free body is looked at this seldom, in steps; the pool, twice as often.
const SURVEY_STEPS: u64 = 4;
/// A piece with fewer cells than this cannot hold its shape, and goes back to its parent.
const SMALLEST_DROP: f32 = 16.0;
/// The coil breaks the film round any wax that lies on the pool below this height.
const COIL_REACH: f32 = 0.36;
const DRAINING_SECONDS: f32 = 2.5;
/// The radius of the neck that first joins them, in cells.
const BRIDGE: f32 = 2.2;

impl Tank {
    /// Makes a body of each piece that has come away from one.
    pub(super) fn split_bodies(&mut self, work: &mut Workspace) {
        for index in 0..self.bodies.len() {
            let period = if index == 0 { SURVEY_STEPS / 2 } else { SURVEY_STEPS };
            if (self.steps + index as u64).is_multiple_of(period)
                && self.bodies[index].held_by.is_none()
            {
                self.split(index, work);
            }
        }
        // A drop that has been squeezed to nothing leaves its wax to the largest body.
        while let Some(index) =
            (1..self.bodies.len()).find(|index| self.bodies[*index].surface.0.is_empty())
        {
            let gone = self.bodies.remove(index);
            if let Some(largest) =
                self.bodies.iter_mut().max_by(|a, b| a.volume.total_cmp(&b.volume))
            {
                largest.volume += gone.volume;
            }
            work.recycle(gone);
        }
    }

    fn split(&mut self, index: usize, work: &mut Workspace) {
        let (grid, is_pool, surface) = (self.grid, index == 0, &self.bodies[index].surface);
        work.canvas.add(surface);
        let count = work.pieces.count(surface, &work.canvas);
        let is_whole = count == 1 && (!is_pool || touches_floor(surface, grid, 0.0));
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

        // What is on the floor stays the pool, and the largest piece stays the body.
        let found = &work.pieces.found;
        let largest = (0..count).max_by(|a, b| found[*a].volume.total_cmp(&found[*b].volume));
        let leaves = |piece: &usize| {
            if is_pool { !found[*piece].touches_floor } else { Some(*piece) != largest }
        };
        let mut leaving = (0..count).filter(leaves).fold(0_u32, |mask, piece| mask | (1 << piece));
        if leaving == 0 {
            return;
        }
        for piece in (0..count).filter(move |piece| leaving & (1 << piece) != 0) {
            if work.pieces.found[piece].volume < SMALLEST_DROP {
                continue;
            }
            if self.bodies.len() == MAX_BODIES {
                leaving &= !(1 << piece);
                continue;
            }
            let (mut drop, parent) = (work.take_body(grid), &mut self.bodies[index]);
            work.pieces.cut(
                &parent.surface,
                |label| label == piece,
                &mut work.canvas,
                &mut drop.surface,
            );
            drop.adopt_surface();
            drop.temperature =
                if is_pool { self.pool.mean_in(&drop.surface, grid) } else { parent.temperature };
            parent.volume = (parent.volume - drop.volume).max(0.0);
            self.bodies.push(drop);
        }
        let parent = &mut self.bodies[index];
        std::mem::swap(&mut parent.surface, &mut parent.previous);
        work.pieces.cut(
            &parent.previous,
            |label| leaving & (1 << label) == 0,
            &mut work.canvas,
            &mut parent.surface,
        );
    }

    /// Joins to the pool any body that has reached the floor, or has lain on the pool for a while.
    pub(super) fn merge_at_coil(&mut self, work: &mut Workspace) {
        let (grid, canvas) = (self.grid, &mut work.canvas);
        canvas.add(&self.bodies[0].surface);
        let mut joining = None;
        for (index, body) in
            self.bodies.iter_mut().enumerate().skip(1).filter(|(_, body)| body.held_by.is_none())
        {
            let contact = thinnest_film(&body.surface, canvas, grid)
                .filter(|_| body.temperature < NEUTRAL + 0.03);
            body.resting = if contact.is_some() { body.resting + STEP_SECONDS } else { 0.0 };
            if body.resting > DRAINING_SECONDS || touches_floor(&body.surface, grid, 0.3) {
                joining = Some((index, contact));
            }
        }
        if let Some((index, contact)) = joining {
            let body = self.bodies.remove(index);
            canvas.add(&body.surface);
            if let Some(middle) = contact.map(|at| grid.place(at).as_vec3()) {
                for (at, _) in body.surface.cells() {
                    canvas.field[at] =
                        canvas.field[at].min(grid.place(at).as_vec3().distance(middle) - BRIDGE);
                }
            }
            self.pool.paint(&body.surface, grid, body.temperature);
            canvas.copy_to(&mut self.bodies[0].surface);
            (self.bodies[0].volume, self.bodies[0].measures) =
                (self.bodies[0].volume + body.volume, None);
            work.recycle(body);
        }
        work.canvas.clear();
    }
}

/// Whether `surface` is within `gap` of the lowest cells.
fn touches_floor(surface: &Surface, grid: Grid, gap: f32) -> bool {
    surface
        .cells()
        .take_while(|(at, _)| *at < (FLOOR + 1) * grid.plane())
        .any(|(_, distance)| distance < gap)
}

/// The cell in the film between `surface` and the pool on `canvas` where that is thinnest, if they
/// touch within the coil's reach.
fn thinnest_film(surface: &Surface, canvas: &Canvas, grid: Grid) -> Option<usize> {
    let reach = grid.cell_at(glam::Vec3::Y * COIL_REACH);
    let low = surface.cells().take_while(|(at, _)| *at < reach);
    let films =
        low.map(|(at, own)| (at, own.max(canvas.field[at]))).filter(|(_, half)| *half < 0.6 * FILM);
    films.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(at, _)| at)
}
