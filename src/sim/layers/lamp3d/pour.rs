//! How a lamp opens: the wax that is poured into its tank.

use super::{
    body::FILM,
    bottle,
    grid::Grid,
    pool::Pool,
    tank::{Drive, Tank, Workspace},
};
use crate::{sim::Random, task::pause};
use glam::{Vec2, Vec3};
use rand::RngExt;
use std::ops::Range;

/// The bottle's volume.
pub const CAPACITY: f32 = 0.8;
/// Wax past this share of it is refused.
pub const MAX_FILL: f64 = 0.35;
/// The share of a warm lamp's wax that may start as free blobs, and how many they are.
const FREE_SHARE: f32 = 0.42;
const FREE_BODIES: usize = 7;
/// A warm lamp runs this many steps before it shows, and up to as many again by its seed: enough for
/// its blobs to take their shapes, and for a column to be on its way.
const WARM_UP_STEPS: u32 = 90;

impl Tank {
    /// A tank with `fill` of it wax: cold, or else in full flow under a bulb at `heat`.
    pub async fn open(
        grid: Grid,
        fill: f32,
        heat: Option<f32>,
        mut random: Random,
        work: &mut Workspace,
    ) -> Self {
        let (temperature, wait) = if heat.is_some() { (0.4, 0.0) } else { (0.0, 8.0) };
        let pool = Pool::new(grid.coarse(), temperature, wait, Random::new(random.random(), 0));
        let mut tank = Self::new(grid, pool, random);
        let volume = fill * CAPACITY;
        if heat.is_some() {
            tank.scatter_blobs(FREE_SHARE * volume, work).await;
        }
        tank.pour_pool(volume - tank.volume() / grid.scale().powi(3), work);
        if let Some(heat) = heat {
            // A finer grid gets less time, to open as fast.
            let steps = tank.random.random_range(WARM_UP_STEPS..2 * WARM_UP_STEPS) as f32
                / tank.fineness().max(1.0).powi(3);
            for _ in 0..steps as u32 {
                pause().await;
                tank.step(Drive { heat, gravity: Vec3::NEG_Y, spoons: &[] }, work);
            }
        }
        tank
    }

    /// Blobs at all stages of the cycle, largest first.
    async fn scatter_blobs(&mut self, mut volume: f32, work: &mut Workspace) {
        let mut balls: Vec<(Vec3, f32)> = Vec::new();
        for attempt in 0..600 {
            // Three large ones, and then a few of all sizes.
            let sizes = if balls.len() < 3 && attempt < 400 { 0.13..0.175 } else { 0.05..0.12 };
            let most = (volume * 0.75 / std::f32::consts::PI).cbrt().max(0.04);
            let radius = self.random.random_range::<f32, _>(sizes).min(most);
            let across = Vec2::from_angle(self.random.random_range(0.0..std::f32::consts::TAU))
                * self.random.random_range(0.0..0.3);
            let centre = Vec3::new(across.x, self.random.random_range(0.62..1.9), across.y);
            let is_free =
                balls.iter().all(|(other, size)| centre.distance(*other) > radius + size + 0.05);
            if is_free
                && bottle::clearance(centre) > radius + 0.03
                && volume > 0.0
                && balls.len() < FREE_BODIES
            {
                balls.push((centre, radius));
                volume -= radius.powi(3) * std::f32::consts::PI / 0.75;
            }
        }
        for (index, (centre, radius)) in balls.into_iter().enumerate() {
            pause().await;
            let temperature = if index % 2 == 0 {
                self.random.random_range(0.65..0.9)
            } else {
                self.random.random_range(0.35..0.55)
            };
            self.add_body(work, temperature, centre.y - radius..centre.y + radius, |point| {
                point.distance(centre) - radius
            });
        }
    }

    fn pour_pool(&mut self, volume: f32, work: &mut Workspace) {
        let (grid, gap) = (self.grid, 0.6 * FILM / self.grid.scale());
        let (mut depth, mut poured) = (0.0, 0.0);
        while poured < volume {
            (depth, poured) = (
                depth + 1e-3,
                poured + 1e-3 * std::f32::consts::PI * (bottle::radius(depth) - gap).powi(2),
            );
        }
        if depth > 0.0 {
            self.find_neighbours(work);
            let clear = |at| gap - work.neighbours.nearest(at, &self.glass) / grid.scale();
            self.bodies[0]
                .surface
                .shape(grid, 0.0..depth, |at, point| (point.y - depth).max(clear(at)));
            self.bodies[0].adopt_surface();
        }
    }

    /// Adds a free body with the given signed distance, which lies within `heights`.
    pub fn add_body(
        &mut self,
        work: &mut Workspace,
        temperature: f32,
        heights: Range<f32>,
        distance: impl Fn(Vec3) -> f32,
    ) {
        let mut body = work.take_body(self.grid);
        body.surface.shape(self.grid, heights, |_, point| distance(point));
        body.adopt_surface();
        (body.temperature, body.age) = (temperature, f32::MAX);
        self.bodies.push(body);
    }
}
