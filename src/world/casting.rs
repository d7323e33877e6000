//! Passing the orders of the clock, the words and the drawings to the 3D lamp.

use super::simulation::Simulation;
use crate::sim::{
    casting::{Casting, Refusal},
    stage::Area,
};
use glam::Vec2;

const NO_LAMP: Refusal =
    "only a 3D lamp can cast things in wax, so this stays in front; open a scene that has one";

impl Simulation {
    /// Shares the lamp's room out in rows among those that want it, and has the lamp cast what they order.
    pub(super) fn cast(&mut self) {
        let context = self.shared.context(&self.layers);
        let (lamp, mut layers) = self.layers.for_casting();
        let rows = layers.iter().flatten().filter(|layer| layer.wants_casting()).count() as f32;
        let mut orders = Vec::new();
        let mut row = 0.0;
        for layer in layers.iter_mut().flatten() {
            if !layer.wants_casting() {
                *layer.casting() = Casting::InFront;
                continue;
            }
            let whole = lamp.as_ref().map_or(Err(NO_LAMP), |lamp| lamp.room_for_casts());
            let ordered = whole.and_then(|whole| {
                let size = whole / Vec2::new(1.0, rows);
                layer.orders(
                    Area { centre: Vec2::Y * size.y * ((rows - 1.0) / 2.0 - row), size },
                    &context,
                )
            });
            *layer.casting() =
                ordered.as_ref().map_or_else(|why| Casting::Refused(why), |_| Casting::InWax);
            orders.extend(ordered.unwrap_or_default());
            row += 1.0;
        }
        if let Some(lamp) = lamp {
            lamp.cast(orders, &context);
        }
    }
}
