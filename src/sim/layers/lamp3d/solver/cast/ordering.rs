//! Which bodies are held in moulds, and where their wax comes from and goes.

use super::{
    super::{
        body::Body,
        fluid::{Fluid, STEP_SECONDS, Spoon, Workspace},
        grid::{FLOOR, Grid, LANES},
        surface::{BAND, Block, LevelSet, ball_radius},
    },
    Bay,
    holding::{Dye, Hold},
    mould::Mould,
    screen::Screen,
};
use crate::sim::casting::Order;
use glam::{DVec2, FloatExt, Vec2, Vec3, Vec3Swizzles};
use std::{array::from_fn, f64::consts::TAU, sync::Arc};

/// With this many bodies of all kinds, wax that has melted out of moulds goes straight back to the rest.
const MOST_BODIES: usize = 64;
/// The temperature of a cast. It is hot enough to rise when it is let go.
const TEMPERATURE: f32 = 0.72;
/// The pieces of a drawing set out one after another, over this share of the time that one takes to rise.
const STAGGER: f32 = 0.4;
/// What has been let go gives up its colour in this time.
const FADING_SECONDS: f32 = 4.5;
/// The seconds in which a cast wanders to and fro along each axis. They share no factor.
const WANDER_PERIODS: DVec2 = DVec2::new(307.0, 193.0);
/// The liquid between a cast and the glass before it, and the screen behind it.
const FRONT_GAP: f32 = 1.5;
const BACK_GAP: f32 = 1.8;
/// How far the screen moves in a step, so that it pushes wax back and does not cut it.
const SCREEN_SPEED: f32 = 0.4;
/// The pool gives wax only while it has this share of all that is free. Then every free body gives some.
const POOL_RESERVE: f32 = 0.25;
/// The radius of the dent that a poke makes, at the usual resolution, and how near a spoon loosens a mould.
const DENT_RADIUS: f32 = 4.5;
const SPOON_REACH: f32 = 3.0;

impl Fluid {
    fn holds(&self) -> impl Iterator<Item = &Hold> {
        self.bodies.iter().filter_map(|body| body.hold.as_ref())
    }

    /// Whether all that is due has its shape.
    pub fn has_cast_all(&self) -> bool {
        self.holds().all(|hold| !hold.order.is_due || hold.formed == 1.0)
    }

    /// Takes `orders` in place of those that it had. What is no longer wanted melts, and what is new sets out.
    pub fn order_casts(&mut self, orders: Vec<Order>, bay: Bay, work: &mut Workspace) {
        let mut before = std::mem::take(&mut self.casts.orders);
        if std::mem::replace(&mut self.casts.bay, bay) != bay {
            before.clear();
        }
        for body in &mut self.bodies {
            let Some(hold) = &mut body.hold else { continue };
            match orders.iter().find(|order| order.carries_on(&hold.order)) {
                Some(order) => hold.order = order.clone(),
                None => body.melt(),
            }
        }
        for order in
            orders.iter().filter(|order| !before.iter().any(|old| old.is_shaped_like(order)))
        {
            self.fit_moulds(order, work);
        }
        self.casts.orders = orders;
        while self.bodies.len() > MOST_BODIES && self.withdraw(|body| body.hold.is_none(), work) {}
        // A ball that had not left the pool has no surface to melt.
        while self.withdraw(|body| body.hold.is_none() && body.surface.0.is_empty(), work) {}
        self.refresh_dyes();
    }

    /// Gives the moulds of `order` to the bodies that it has, or else to new ones.
    fn fit_moulds(&mut self, order: &Order, work: &mut Workspace) {
        let moulds = Mould::of(order, self.casts.bay.tallness);
        let is_own =
            |body: &Body| body.hold.as_ref().is_some_and(|hold| hold.order.carries_on(order));
        let mut own =
            Vec::from_iter((0..self.bodies.len()).filter(|index| is_own(&self.bodies[*index])));
        if own.len() != moulds.len() {
            own.drain(..).for_each(|index| self.bodies[index].melt());
        }
        let count = moulds.len() as f32;
        for (number, mould) in moulds.into_iter().enumerate() {
            let way = self.way_of(order, &mould);
            let mould = Arc::new(mould);
            if let Some(hold) = own.get(number).and_then(|index| self.bodies[*index].hold.as_mut())
            {
                hold.mould = mould;
                hold.way = way;
                continue;
            }
            let risen = -STAGGER * number as f32 / count;
            let mut body = work.take_body(self.grid);
            body.adopt_surface();
            body.temperature = TEMPERATURE;
            body.hold = Some(Hold {
                order: order.clone(),
                mould,
                way,
                middle: way[0],
                risen,
                formed: 0.0,
                firmness: 1.0,
            });
            self.bodies.push(body);
        }
    }

    /// Where the wax for `mould` leaves the pool, where it waits, and where it belongs.
    fn way_of(&self, order: &Order, mould: &Mould) -> [Vec3; 3] {
        let grid = self.grid;
        let bay = self.casts.bay;
        let middle = Vec3::new(grid.width as f32 - 1.0, 0.0, grid.depth as f32 - 1.0) / 2.0;
        let row = bay
            .front
            .map_or(middle.z + mould.half_size.z, |front| front - FRONT_GAP - mould.half_size.z);
        let home =
            (bay.middle + order.centre / Vec2::new(1.0, bay.tallness) + mould.offset).extend(row);
        // It waits behind the casts, so that it hides none of them.
        let radius = ball_radius(mould.volume);
        let behind = home.with_z(row - mould.half_size.z - radius);
        let is_clear = |level: &usize| {
            self.bodies[0].surface.distance(grid.index(behind.with_y(*level as f32).as_uvec3()))
                > 0.0
        };
        let highest = FLOOR + (self.tuning.aloft * grid.scale()) as usize;
        let start = behind.with_y((FLOOR..highest).find(is_clear).unwrap_or(highest) as f32 + 1.0);
        [start, behind.with_y((home.y - mould.half_size.y).max(start.y + radius)), home]
    }

    /// Takes away the last body that `is_wanted` picks, and gives its wax to the rest. Says whether there was one.
    fn withdraw(&mut self, is_wanted: impl Fn(&Body) -> bool, work: &mut Workspace) -> bool {
        let index = (1..self.bodies.len()).rfind(|index| {
            self.bodies[*index].held_by.is_none() && is_wanted(&self.bodies[*index])
        });
        let Some(index) = index else { return false };
        let body = self.bodies.remove(index);
        let given = -self.draw_wax(-body.volume);
        self.owed += body.volume - given;
        work.recycle(body);
        true
    }

    /// Takes up to `wanted` of the free wax, or gives that much if it is negative. Returns what it could.
    fn draw_wax(&mut self, wanted: f32) -> f32 {
        let is_giver = |body: &&mut Body| body.is_free() && !body.surface.0.is_empty();
        let free: f32 = self.bodies.iter_mut().filter(is_giver).map(|body| body.volume).sum();
        if free <= 0.0 {
            return 0.0;
        }
        let pool = &mut self.bodies[0];
        if pool.volume - wanted.max(0.0) > POOL_RESERVE * free {
            pool.volume -= wanted;
            return wanted;
        }
        let drawn = wanted.min(POOL_RESERVE * free);
        self.bodies.iter_mut().filter(is_giver).for_each(|body| body.volume *= 1.0 - drawn / free);
        drawn
    }

    fn wandered(&self) -> Vec2 {
        let seconds = self.steps as f64 * f64::from(STEP_SECONDS);
        (TAU * seconds / WANDER_PERIODS).map(f64::sin).as_vec2()
            / Vec2::new(1.0, self.casts.bay.tallness)
    }

    fn refresh_dyes(&mut self) {
        for body in &mut self.bodies {
            body.dye = body.hold.as_ref().map(Dye::of).or(body.dye.take());
        }
    }

    /// Before a stride of `seconds`: moves the moulds and the screen on, and gives each cast the wax that it needs.
    pub fn tend_moulds(&mut self, seconds: f32, spoon: Option<Spoon>) {
        let seconds = seconds * self.casts.haste;
        let wandered = self.wandered();
        for index in 1..self.bodies.len() {
            let body = &mut self.bodies[index];
            body.dye.iter_mut().for_each(|dye| dye.strength -= seconds / FADING_SECONDS);
            body.dye.take_if(|dye| dye.strength <= 0.0);
            let Some(hold) = &mut body.hold else { continue };
            hold.advance(seconds, hold.order.wander * wandered);
            let offset = |spoon: Spoon| {
                (spoon.point - self.grid.point(hold.middle)).xy() * self.grid.scale()
            };
            if spoon.is_some_and(|spoon| hold.mould.to_outline(offset(spoon)) < SPOON_REACH) {
                hold.firmness = 0.0;
            }
            let lack = hold.volume() - body.volume;
            if lack.abs() > 1.0 {
                self.bodies[index].volume += self.draw_wax(lack);
            }
        }
        self.refresh_dyes();
        self.move_screen();
    }

    /// Whether a mould or the screen is on its way.
    pub fn is_any_mould_moving(&self) -> bool {
        let screen = self.casts.screen.as_ref().map(|screen| (screen.row, screen.levels));
        self.holds().any(Hold::is_moving) || screen != self.wanted_screen()
    }

    /// The row and the levels that the screen should have, if there should be one.
    fn wanted_screen(&self) -> Option<(f32, [f32; 2])> {
        let of_hold = |hold: &Hold| {
            let home = hold.way[2];
            let reach = hold.mould.half_size.y + hold.order.wander.y;
            (home.z - hold.mould.half_size.z - BACK_GAP, [home.y - reach, home.y + reach])
        };
        let all = self.holds().map(of_hold);
        all.reduce(|(row, [low, high]), other| {
            (row.min(other.0), [low.min(other.1[0]), high.max(other.1[1])])
        })
    }

    /// Moves the screen a step's way towards that, and says whether it had to.
    fn move_screen(&mut self) -> bool {
        let wanted = self.wanted_screen();
        let now = self.casts.screen.as_ref().map(|screen| (screen.row, screen.levels));
        let Some((goal, levels)) = wanted.filter(|_| wanted != now) else {
            self.casts.screen.take_if(|_| wanted.is_none());
            return false;
        };
        let (row, old_levels) = now.unwrap_or((self.grid.depth as f32, levels));
        let towards = |from: f32, to: f32| to.clamp(from - SCREEN_SPEED, from + SCREEN_SPEED);
        let levels = [0, 1].map(|end| towards(old_levels[end], levels[end]));
        self.casts.screen = Some(Screen::new(self.grid, &self.glass, towards(row, goal), levels));
        true
    }

    /// After a stride of so many `steps`: pulls each cast towards its mould.
    pub fn hold_casts(&mut self, steps: u32, work: &mut Workspace) {
        for body in &mut self.bodies {
            let Some(hold) = body.hold.as_ref().filter(|_| body.volume > 0.0) else { continue };
            hold.shape(self.grid, body.volume, &mut work.mould);
            let pull = if body.surface.0.is_empty() { 1.0 } else { hold.pull(self.casts.haste) };
            let pull = 1.0 - (1.0 - pull).powi(steps as i32);
            body.pull_towards(&work.mould, pull, self.grid, &mut work.stand_in);
        }
    }

    /// Gives all that is due its shape with no time passing, and takes away what was melting. Says whether
    /// the free wax then needs some steps to get out of the way.
    pub fn cast_at_once(&mut self, work: &mut Workspace) -> bool {
        while self.withdraw(|body| body.hold.is_none() && body.dye.is_some(), work) {}
        let wandered = self.wandered();
        for index in 1..self.bodies.len() {
            let body = &mut self.bodies[index];
            let Some(hold) = body.hold.as_mut().filter(|hold| hold.order.is_due) else { continue };
            hold.risen = 1.0;
            hold.formed = 1.0;
            hold.middle = hold.way[2] + (hold.order.wander * wandered).extend(0.0);
            hold.shape(self.grid, hold.mould.volume, &mut body.surface);
            let lack = hold.mould.volume - body.volume;
            self.bodies[index].volume += self.draw_wax(lack);
        }
        for body in &mut self.bodies {
            body.surface.bring_to(body.volume);
            body.previous.0.clone_from(&body.surface.0);
        }
        self.refresh_dyes();
        self.casts.screen.is_none() && self.move_screen()
    }

    /// If the first wax on `sight` is a cast, dents it there and loosens its mould. Says whether it was.
    pub fn poke(&mut self, sight: impl Iterator<Item = Vec3>) -> bool {
        let grid = self.grid;
        let touch = |point: Vec3| Some((self.body_at(point)?, point));
        let Some((index, point)) = sight.into_iter().find_map(touch) else { return false };
        let body = &mut self.bodies[index];
        let Some(hold) = &mut body.hold else { return false };
        hold.firmness = 0.0;
        // Half way through, so that it bites a thin stroke in two and leaves a hollow in a broad face.
        let centre = point.with_z(point.z.midpoint(grid.point(hold.middle).z));
        let radius = (DENT_RADIUS * grid.fineness()).min(0.6 * body.radius());
        for block in &mut body.surface.0 {
            for (at, distance) in (block.at..).zip(&mut block.distance) {
                *distance = distance
                    .max(radius - grid.centre(at).distance(centre) * grid.scale())
                    .min(BAND);
            }
        }
        body.surface.bring_to(body.volume);
        body.previous.0.clone_from(&body.surface.0);
        true
    }
}

impl Body {
    /// Takes it out of its mould. Its tension then grows as a new drop's does.
    fn melt(&mut self) {
        self.hold = None;
        self.age = 0.0;
    }

    /// φ += pull (ψ − φ), wherever either has a band. `merged` is room to work in.
    pub fn pull_towards(
        &mut self,
        target: &LevelSet,
        pull: f32,
        grid: Grid,
        merged: &mut LevelSet,
    ) {
        /// What comes this near to the band's edge leaves the band, which it would otherwise only approach.
        const ALMOST_OUT: f32 = BAND - 0.05;
        let mut own = self.surface.0.iter().peekable();
        let mut wanted = target.0.iter().peekable();
        merged.0.clear();
        while let Some(at) = own.peek().into_iter().chain(wanted.peek()).map(|block| block.at).min()
        {
            let distances =
                |block: Option<&Block>| block.map_or([BAND; LANES], |block| block.distance);
            let from = distances(own.next_if(|block| block.at == at));
            let to = distances(wanted.next_if(|block| block.at == at));
            let pulled = from_fn(|lane| from[lane].lerp(to[lane], pull));
            merged.push(grid, at, pulled.map(|own| if own > ALMOST_OUT { BAND } else { own }));
        }
        std::mem::swap(&mut self.surface, merged);
        self.surface.bring_to(self.volume);
    }
}
