//! Keeping a world up with the wall clock, within a budget of real time.

use crate::World;
use std::time::Duration;

/// Reads the time since any fixed moment. The host hands it in.
pub type WallClock<'a> = &'a dyn Fn() -> Duration;

/// After a longer gap, simulations carry on from where they were instead of racing to catch up.
const MAX_GAP: Duration = Duration::from_millis(250);
/// The real time that simulating may take between two frames. Past it, the world slows down.
const BUDGET: Duration = Duration::from_millis(50);
/// A world that has been over budget for this long is too heavy, and not just unlucky.
const PATIENCE: Duration = Duration::from_secs(2);

/// How far a world is behind the wall clock.
pub struct CatchUp {
    /// The moment that the world's time stands for.
    synced: Duration,
    /// What is left of this frame's budget.
    allowance: Duration,
    /// The time between frames.
    interval: Duration,
    /// Since when every frame has been over budget, and the world's seconds since then.
    overrun: Option<(Duration, f64)>,
}

impl CatchUp {
    /// For a world whose present is `now`.
    pub fn new(now: Duration) -> Self {
        Self { synced: now, allowance: BUDGET, interval: Duration::ZERO, overrun: None }
    }

    /// The moment at which the world will reach `time`.
    pub fn moment_of(&self, world: &World, time: f64) -> Duration {
        self.synced + Duration::from_secs_f64((time - world.time()).max(0.0))
    }

    /// Runs `world` towards now with what is left of the budget, and returns the seconds that it
    /// moved on. What it could not do stays owed.
    pub fn run(&mut self, world: &mut World, clock: WallClock<'_>) -> f64 {
        let now = clock();
        let start = world.time();
        let mut owed = now.saturating_sub(self.synced);
        if world.needs_ticks() && world.is_animating() {
            owed = owed.min(MAX_GAP.max(2 * self.interval));
        }
        let target = start + owed.as_secs_f64();
        advance_until(world, target, clock, now + self.allowance);
        self.allowance = self.allowance.saturating_sub(clock().saturating_sub(now));
        self.synced = now.saturating_sub(Duration::from_secs_f64((target - world.time()).max(0.0)));
        world.time() - start
    }

    /// Runs `world` towards now before a frame, with a new budget. What is still owed then is forgiven.
    pub fn run_for_frame(
        &mut self,
        world: &mut World,
        clock: WallClock<'_>,
        interval: Duration,
    ) -> f64 {
        self.allowance = (interval / 2).clamp(BUDGET, MAX_GAP);
        self.interval = interval;
        let now = clock();
        let passed = self.run(world, clock);
        self.overrun = (self.synced < now)
            .then(|| self.overrun.map_or((now, 0.0), |(since, seconds)| (since, seconds + passed)));
        self.synced = self.synced.max(now);
        passed
    }

    /// The share of real time at which the world is running, if it has long been too slow.
    pub fn slowed_to(&self) -> Option<f64> {
        let (since, seconds) = self.overrun?;
        let span = self.synced.saturating_sub(since);
        (span >= PATIENCE).then(|| seconds / span.as_secs_f64())
    }

    /// Runs a world that is fading out on by `seconds`, as far as a budget of its own allows.
    pub fn run_another(world: &mut World, seconds: f64, clock: WallClock<'_>) {
        advance_until(world, world.time() + seconds, clock, clock() + BUDGET / 2);
    }
}

/// Runs `world` towards `target` a tick at a time, and starts no tick after `deadline`, nor one whose
/// step another thread has not finished.
fn advance_until(world: &mut World, target: f64, clock: WallClock<'_>, deadline: Duration) {
    while let next = world.next_work_time()
        && next <= target
    {
        if clock() >= deadline || world.would_wait() {
            return;
        }
        world.advance_to(next);
    }
    world.advance_to(target);
}
