//! The last stage of a stride, in which heat flows from the bulb to the wax, and from the wax to the liquid and the cap.
//!
//! Temperatures run from 0 to 1, and the bulb's heat is 1 as usual.

use super::{
    fluid::{Fluid, Workspace},
    forces::USUAL_RADIUS,
    pool::Climate,
    warmth::MOLTEN,
};

/// What the cap's temperature gains from 0, for each unit of heat above 1. A bulb near 3 holds the wax at the top.
const CAP_PER_EXTRA_HEAT: f32 = 0.28;
/// The cap is at most this multiple of the liquid's temperature, so a cold lamp has a cold cap.
const MAX_CAP_OVER_LIQUID: f32 = 2.0;
/// The cap cools a body fully when its top is this far into the cap's reach.
const CAP_COOLING_RAMP: f32 = 0.23;
/// A body with over this share of the wax is a giant. One that hangs below another never reaches the cap, and would
/// block the bottle for minutes. So as a cheat, after this many seconds the cap cools a giant wherever it is.
const GIANT_SHARE: f32 = 0.2;
const GIANT_SECONDS: f32 = 50.0;
/// A small body exchanges heat at most this many times as fast as a usual one.
const MAX_EXCHANGE_BY_SIZE: f32 = 3.0;
/// A cold liquid chills a free body at this share of the rate at which it chills the pool.
const FREE_CHILL: f32 = 0.2;

impl Fluid {
    /// Lets heat flow for `seconds`: from the bulb to the lamp, to the pool, and to the free bodies.
    pub(super) fn exchange_heat(&mut self, bulb: f32, seconds: f32, work: &Workspace) {
        // A lamp that is still warming up has not stalled, and nor does its mood change.
        let is_molten = self.warmth.liquid(bulb) > MOLTEN;
        self.pool.boost.wait(seconds, if is_molten { bulb } else { 0.0 }, self.pool.is_waiting());
        if is_molten {
            self.mood.step(seconds);
        }
        let heat = if bulb > 0.0 { self.pool.boost.felt_heat(bulb) } else { 0.0 };
        self.warmth.step(heat, seconds);
        let all_wax = self.volume() / self.grid.cells_per_volume();
        let climate = Climate { heat, warmth: self.warmth, spell: self.mood.spell() };
        self.pool.warm(&work.pool, all_wax, self.extra_depth(), climate, seconds);
        self.cool_free_bodies(heat, seconds);
    }

    /// Ages the free bodies, which take the liquid's temperature and cool under the cap.
    ///
    /// dT/dt = (a (liquid − T) + b (cap − T)) / radius is Newton's law of cooling for a ball, whose
    /// area over its volume makes a small one change sooner.
    fn cool_free_bodies(&mut self, heat: f32, seconds: f32) {
        let tuning = self.tuning;
        let mood = self.mood.cooling(tuning.tide_swing);
        let extra_heat = (heat - 1.0).max(0.0);
        let liquid = self.warmth.liquid(heat);
        let exchange = mood * tuning.liquid_exchange + FREE_CHILL * self.warmth.chill();
        let cooling_height = self.interior.solver_height() - tuning.cap_reach;
        let cap = (CAP_PER_EXTRA_HEAT * extra_heat).min(MAX_CAP_OVER_LIQUID * liquid);
        let giant = GIANT_SHARE * self.volume();
        for body in self.bodies.iter_mut().skip(1).filter(|body| body.is_free()) {
            body.age += seconds;
            let radius = body.radius() / self.grid.scale();
            let height = body.measures.map_or(0.0, |measures| self.grid.point(measures.centre).y);
            let top = height + radius;
            let is_old_giant = body.volume > giant && body.age > GIANT_SECONDS;
            let into_reach = ((top - cooling_height) / CAP_COOLING_RAMP).clamp(0.0, 1.0);
            let under_cap = if is_old_giant { 1.0 } else { into_reach };
            let from_liquid = exchange * (liquid - body.temperature);
            let from_cap = mood * tuning.cap_exchange * under_cap * (cap - body.temperature);
            let by_size = (USUAL_RADIUS / radius).min(MAX_EXCHANGE_BY_SIZE);
            body.temperature += seconds * by_size * (from_liquid + from_cap);
        }
    }
}
