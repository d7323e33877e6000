//! The clock in a lamp's wax.

use super::{ClockLayer, DOT_HEIGHT, reading::Reading, width_of};
use crate::sim::{
    Context,
    casting::{Castable, Casting, Order, Refusal, fit},
    lettering::CREAM,
    paint::{Colors, Paint},
    stage::Area,
};
use glam::Vec2;

const TOO_QUICK: Refusal = "a countdown's seconds are too quick for wax, so it stays in front";
const TOO_FINE: Refusal = "the clock is too fine for this lamp's wax, so it stays in front; make it larger, or choose the tank";

/// The wax for the next minute sets out so many seconds before that.
const LEAD: f64 = 4.0;
/// All of these are in heights of a numeral. From the hours' middle to the minutes', when they are stacked.
const ROW_PITCH: f32 = 1.28;
/// The diameter of a colon's dot.
const DOT_SIZE: f32 = 0.22;
/// How far it wanders each way. From end to end that is more than a stroke's width.
const WANDER: f32 = 0.13;

impl ClockLayer {
    /// The orders for `text`, which is a time of day.
    fn orders_for(&self, text: &str, room: Area, context: &Context<'_>) -> Vec<Order> {
        let width = |row: &str| row.chars().map(width_of).sum::<f32>();
        let wander = if self.settings.wanders { WANDER } else { 0.0 };
        // The shape of the widest time decides, so that no hour is laid out or sized unlike the rest.
        let shapes = [Vec2::new(width("00:00"), 1.0), Vec2::new(width("00"), 1.0 + ROW_PITCH)];
        let [in_line, stacked] = shapes
            .map(|shape| shape + 2.0 * wander)
            .map(|shape| fit(shape, room, self.settings.size).size.y / shape.y);
        let height = in_line.max(stacked);
        let rows: Vec<&str> =
            if stacked > in_line { text.split(':').collect() } else { vec![text] };

        let mut orders = Vec::new();
        // From the last numeral back, which is the order in which their places stay the same.
        for (from_foot, row) in rows.iter().rev().enumerate() {
            let level = (from_foot as f32 - (rows.len() - 1) as f32 / 2.0) * ROW_PITCH;
            let mut right = width(row) / 2.0;
            for letter in row.chars().rev() {
                let middle = Vec2::new(right - width_of(letter) / 2.0, level);
                right -= width_of(letter);
                let parts = match letter.to_digit(10) {
                    Some(digit) => vec![(&self.numerals[digit as usize], 0.0, 1.0)],
                    None => {
                        [-DOT_HEIGHT, DOT_HEIGHT].map(|rise| (&self.dot, rise, DOT_SIZE)).into()
                    }
                };
                for (drawing, rise, size) in parts {
                    let place = orders.len();
                    let color = match self.settings.color {
                        None if self.settings.colorful => {
                            Colors::new(context.palette, 0.0).linear(Paint::Palette(place))
                        }
                        own => own.unwrap_or(CREAM).linear(),
                    };
                    let centre = room.centre + height * (middle + Vec2::Y * rise);
                    let order =
                        Order::new(("clock", place), drawing.clone(), centre, height * size, color);
                    orders.push(Order { wander: Vec2::splat(wander * height), ..order });
                }
            }
        }
        orders
    }
}

impl Castable for ClockLayer {
    fn wants_casting(&self) -> bool {
        self.settings.cast
    }

    fn orders(&mut self, room: Area, context: &Context<'_>) -> Result<Vec<Order>, Refusal> {
        if self.settings.counts_down() {
            return Err(TOO_QUICK);
        }
        let orders_at = |time| {
            self.orders_for(
                &Reading::new(&self.settings, 0.0, &Context { time, ..*context }).now,
                room,
                context,
            )
        };
        let mut orders = orders_at(context.time);
        // Any numeral could come next, so the finest of them all decides.
        if self
            .numerals
            .iter()
            .any(|drawing| Order { drawing: drawing.clone(), ..orders[0].clone() }.is_too_fine())
        {
            return Err(TOO_FINE);
        }
        for coming in orders_at(context.time + LEAD) {
            if !orders.iter().any(|order| order.carries_on(&coming)) {
                orders.push(Order { is_due: false, ..coming });
            }
        }
        Ok(orders)
    }

    fn casting(&mut self) -> &mut Casting {
        &mut self.casting
    }
}
