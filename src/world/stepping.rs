//! Running a simulation on through time, and knowing when there is no need to.

use super::simulation::Simulation;
#[cfg(feature = "app")]
use crate::sim::LiveLayer;
use crate::sim::{Activity, Couplings, Grip, Layer, clock::Ticks, layers::LayerId};

impl Simulation {
    /// Runs every layer up to `time`, tick by tick, with both kinds of tick in their true order.
    pub fn advance_to(&mut self, time: f64) {
        loop {
            let (motion, press) = self.next_ticks();
            if motion.min(press) > time + Ticks::SLACK {
                break;
            }
            self.move_clocks_to(motion.min(press).clamp(self.shared.time, time));
            if press <= motion {
                self.shared.pointer_ticks.count += 1;
                self.tick_pointers();
            } else {
                self.shared.motion_ticks.count += 1;
                self.tick_motion();
            }
        }
        self.move_clocks_to(time);
    }

    /// When the next tick of motion and the next of the pointers are due: never, if they are not needed.
    pub fn next_ticks(&self) -> (f64, f64) {
        let motion = self.shared.motion_clock.time_of(self.shared.motion_ticks.next());
        let if_needed = |is_needed, due| if is_needed { due } else { f64::INFINITY };
        (
            if_needed(self.needs_ticks(), motion),
            if_needed(self.pointers_are_busy(), self.shared.pointer_ticks.next()),
        )
    }

    fn move_clocks_to(&mut self, time: f64) {
        self.shared.time = time;
        self.sync();
        if !self.needs_ticks() {
            self.shared.motion_ticks.skip_to(self.shared.motion());
        }
        if !self.pointers_are_busy() {
            self.shared.pointer_ticks.skip_to(time);
        }
    }

    fn tick_motion(&mut self) {
        let context = self.shared.context(&self.layers);
        let layers = &mut self.layers;
        let is_felt = layers.jelly.is_some() || layers.wax.is_some();
        let mut couplings = Couplings {
            shape: layers
                .shape
                .as_ref()
                .filter(|_| is_felt)
                .and_then(|shape| shape.frame(&context)),
            water: layers.water.as_ref().map(|water| water.surface(context.time)),
            floaters: Vec::new(),
        };
        layers.for_each(|_, layer| layer.tick(&context, &mut couplings));
    }

    /// Grows what is held, and ends a tap of the stick.
    fn tick_pointers(&mut self) {
        if self.layers.stick.as_mut().is_some_and(|stick| stick.end_tap(self.shared.time)) {
            self.wake_jelly_after(LayerId::Stick);
        }
        let context = self.shared.context(&self.layers);
        for press in &self.presses {
            if let Some((id, Grip::Grows)) = press.holds
                && let Some(layer) = self.layers.get_mut(id)
            {
                layer.grow(&press.pointer, &context);
            }
        }
    }

    fn pointers_are_busy(&self) -> bool {
        self.presses.iter().any(|press| matches!(press.holds, Some((_, Grip::Grows))))
            || self.layers.stick.as_ref().is_some_and(|stick| stick.is_tapped())
    }

    fn any_layer(&self, test: impl Fn(Activity) -> bool) -> bool {
        let context = self.context();
        self.layers.iter().any(|(_, layer)| test(layer.activity(&context)))
    }

    /// Whether a tick of motion would change anything. If not, any length of time passes at once.
    pub fn needs_ticks(&self) -> bool {
        self.any_layer(|layer| layer.steps)
    }

    /// The speed of the fastest thing in the picture, in the world's units a second. It is infinite if
    /// anything changes in a way that has no speed.
    #[cfg(feature = "app")]
    pub fn top_speed(&self) -> f64 {
        let context = self.context();
        let speed = |(_, layer): (_, &dyn LiveLayer)| match layer.activity(&context) {
            Activity { settles: true, .. } => f64::INFINITY,
            Activity { steps: false, drifts: false, .. } => 0.0,
            _ => layer.top_speed(&context) * context.motion_rate,
        };
        if self.pointers_are_busy() || self.shared.hearing.is_changing(self.shared.time) {
            return f64::INFINITY;
        }
        self.layers.iter().map(speed).fold(0.0, f64::max)
    }

    /// Whether the next frame would differ from this one.
    pub fn is_animating(&self) -> bool {
        let runs = self.shared.motion_clock.is_running();
        (runs && self.shared.settings.look.hue_drift != 0.0)
            || self.pointers_are_busy()
            || self.shared.hearing.is_changing(self.shared.time)
            || self.any_layer(|layer| layer.settles || (runs && (layer.steps || layer.drifts)))
    }
}
