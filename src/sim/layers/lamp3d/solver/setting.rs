//! Wax that has set: how soft each part of a body is, and the spires that grow out of a cold pool.

use super::{
    fluid::{Fluid, STEP_SECONDS, Workspace},
    grid::FLOOR,
    spires::Plug,
    surface::share,
    warmth::melted,
};

/// The plug reaches up to the last level that has this share of the wax of its widest.
const PLUG_SHARE: f32 = 0.5;
/// The fastest that it sinks, in cells a step.
const MAX_SINKING: f32 = 0.3;

impl Fluid {
    /// Gives each body the softness of its temperature. The pool has one for each level.
    pub(super) fn soften(&mut self, work: &mut Workspace) {
        for body in &mut self.bodies[1..] {
            body.softness.fill(melted(body.temperature));
        }
        let of_liquid = melted(self.warmth.liquid(1.0));
        let pool = &mut self.bodies[0];
        if self.warmth.chill() == 0.0 {
            pool.softness.fill(1.0);
            self.set_share = 0.0;
            return;
        }
        work.level_wax.fill(0.0);
        pool.softness.fill(0.0);
        for (at, distance) in pool.surface.cells() {
            let level = self.grid.place(at).y as usize;
            work.level_wax[level] += share(distance);
            pool.softness[level] += share(distance) * melted(self.pool.at(at, self.grid));
        }
        let mut set = work.level_wax.iter().sum::<f32>() - pool.softness.iter().sum::<f32>();
        // A level has the liquid's softness to the extent of one cell, so that one with no wax has some.
        for (softness, wax) in pool.softness.iter_mut().zip(&work.level_wax) {
            *softness = (*softness + of_liquid) / (wax + 1.0);
        }
        set += self.bodies[1..].iter().map(|own| own.volume * (1.0 - own.softness[0])).sum::<f32>();
        self.set_share = (set / self.volume().max(1.0)).clamp(0.0, 1.0);
    }

    /// After [`Self::soften`], adds to the pool what its jets leave in a step. Returns the cells by which
    /// it must sink to make up for that.
    pub(super) fn raise_spires(&mut self, heat: f32, work: &mut Workspace) -> f32 {
        if self.set_share == 0.0 {
            return 0.0;
        }
        let grid = self.grid;
        let widest = work.level_wax.iter().copied().fold(1.0, f32::max);
        let Some(top) = work.level_wax.iter().rposition(|wax| *wax > PLUG_SHARE * widest) else {
            return 0.0;
        };
        let pool = &mut self.bodies[0];
        let plug = Plug {
            volume: pool.volume / grid.cells_per_volume(),
            top: (top + 1 - FLOOR) as f32 / grid.scale(),
        };
        let before = pool.surface.volume();
        for bulb in 0..self.interior.bulbs() {
            let Some(tip) = self.spires.step(bulb, plug, self.warmth, heat, STEP_SECONDS) else {
                continue;
            };
            let ball = &mut work.stand_in;
            let heights = tip.centre.y - tip.radius..tip.centre.y + tip.radius;
            ball.shape(grid, heights, |_, point| point.distance(tip.centre) - tip.radius);
            self.pool.paint(ball, grid, self.warmth.liquid(heat));
            work.canvas.add(&pool.surface);
            work.canvas.add(ball);
            work.canvas.copy_to(&mut pool.surface);
            work.canvas.clear();
        }
        ((pool.surface.volume() - before) / widest).min(MAX_SINKING)
    }
}
