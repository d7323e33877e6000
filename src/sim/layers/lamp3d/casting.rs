//! The first lamp's side of casting: how much room it has, and when wax may take its time.

use super::{
    Lamp3dLayer,
    bottle::{LIQUID_INDEX, Side, TANK_SHOWN_SHARE},
    light::Light,
    solver::{Bay, FLOOR},
};
use crate::sim::{
    Context,
    casting::{Order, Refusal},
};
use glam::{Vec2, Vec3};

const NO_WAX: Refusal = "the lamp has too little wax to cast this in, so it stays in front; raise Amount, or switch Glitter off";
const COLD: Refusal = "the lamp is cold, so this stays in front until the wax has melted";

/// A lamp casts nothing with less of it filled than this, nor with more of its wax set than that.
const LEAST_FILL: f32 = 0.03;
const MOST_SET: f32 = 0.05;
/// The shares of a tank's picture that casts may take, and how far up it their middle is. The pool is below.
const TANK_ROOM: Vec2 = Vec2::new(0.93, 0.7);
const TANK_MIDDLE: f32 = 0.6;
/// In a round bottle: the height of their middle, the most that they reach up and down from it, and the gap that
/// they leave to the glass, all in the lamp's units.
const ROUND_MIDDLE: f32 = 0.88;
const ROUND_REACH: f32 = 0.5;
const ROUND_GAP: f32 = 0.05;
/// Wax that runs slower than this could not keep up with a clock, and so is cast at once.
const SLOWEST: f64 = 0.2;
/// So is wax that was stopped on its way, this many seconds after it was due.
const PATIENCE: f64 = 4.0;
/// Free wax gets so many unseen strides to make room for what is cast at once.
const ROOM_MAKING_STRIDES: u32 = 24;

/// When the casts last had to change.
#[derive(Clone, Copy, Debug, Default)]
pub struct CastTimes {
    /// The world's times of the last new order, and of the last jump of the clock that they have followed.
    ordered_at: f64,
    jumped_at: f64,
}

impl Lamp3dLayer {
    /// Where casts stand in the first lamp, and the size of that as it looks, in cells.
    fn bay(&self) -> (Bay, Vec2) {
        let fluid = &self.lamps[0].fluid;
        let interior = fluid.interior;
        let cells = fluid.grid.scale();
        let middle =
            Vec3::new(fluid.grid.width as f32 - 1.0, 0.0, fluid.grid.depth as f32 - 1.0) / 2.0;
        let at_height = |height: f32| {
            Vec2::new(
                middle.x,
                (height - interior.floor) / interior.stretch * cells + FLOOR as f32 - 0.5,
            )
        };
        match interior.side {
            Side::Flat(half_size) => {
                let whole = Vec2::new(2.0 * half_size.x * TANK_SHOWN_SHARE, interior.height);
                let shown = whole.min(Vec2::new(whole.y * self.aspect(), whole.x / self.aspect()));
                let height = whole.y / 2.0 + (TANK_MIDDLE - 0.5) * shown.y;
                let front = Some(middle.z + half_size.y * cells);
                (
                    Bay { middle: at_height(height), front, tallness: interior.stretch },
                    TANK_ROOM * shown * cells,
                )
            }
            Side::Round(profile) => {
                // The bottle is a lens, which widens all that is in it.
                let half_width = profile.radius(ROUND_MIDDLE + ROUND_REACH / 2.0) - ROUND_GAP;
                let bay = Bay {
                    middle: at_height(ROUND_MIDDLE),
                    front: None,
                    tallness: interior.stretch / LIQUID_INDEX,
                };
                (bay, 2.0 * cells * Vec2::new(half_width, ROUND_REACH / LIQUID_INDEX))
            }
        }
    }

    /// The width and the height that casts may take, in cells.
    pub fn room_for_casts(&self) -> Result<Vec2, Refusal> {
        let fluid = &self.lamps[0].fluid;
        if fluid.fill() < LEAST_FILL && fluid.casts.orders.is_empty() {
            return Err(NO_WAX);
        }
        if fluid.set_share > MOST_SET {
            return Err(COLD);
        }
        Ok(self.bay().1)
    }

    /// Has the first lamp cast `orders`, and melt all else.
    pub fn cast(&mut self, mut orders: Vec<Order>, context: &Context<'_>) {
        let has_jumped = std::mem::replace(&mut self.cast_times.jumped_at, context.wall.jumped_at)
            != context.wall.jumped_at;
        if orders.is_empty() && self.lamps[0].fluid.casts.orders.is_empty() {
            return;
        }
        let (bay, _) = self.bay();
        let heat = self.settings.lamp(0).bulb() as f32;
        let lamp = &mut self.lamps[0];
        let times = &mut self.cast_times;
        let is_stopped = context.motion_rate < SLOWEST;
        orders.retain(|order| order.is_due || !is_stopped);
        let haste = context.motion_rate.max(SLOWEST).recip() as f32;
        let casts = &lamp.fluid.casts;
        let is_new = orders != casts.orders || bay != casts.bay;
        let is_overdue = is_stopped && context.time > times.ordered_at + PATIENCE;
        let at_once = (is_new && (is_stopped || !lamp.has_run))
            || ((is_new || !lamp.fluid.has_cast_all()) && (has_jumped || is_overdue));
        if !is_new && !at_once && haste == casts.haste {
            return;
        }
        if is_new {
            times.ordered_at = context.time;
        }
        lamp.edit(|fluid, work| {
            fluid.casts.haste = haste;
            fluid.order_casts(orders, bay, work);
            if at_once && fluid.cast_at_once(work) {
                for _ in 0..ROOM_MAKING_STRIDES {
                    fluid.run_by_itself(heat, work);
                }
            }
        });
        if at_once {
            lamp.relight(Light::settle);
        }
    }
}
