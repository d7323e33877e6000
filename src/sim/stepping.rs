//! Running a stage on through time, and knowing when there is no need to.

use super::{
    clock::Ticks,
    goo::GooLayer,
    jelly::Surroundings,
    stage::{Stage, layer},
};
use crate::scene::stick::Steers;
use glam::DVec2;

/// The gravity that the stick adds at its rim: enough to lift things when pushed up.
const STICK_GRAVITY: f64 = 1.5;

impl Stage {
    /// Runs every layer up to `time`, tick by tick, with both kinds of tick in their true order.
    pub fn advance_to(&mut self, time: f64) {
        loop {
            let motion = self.needs_ticks().then(|| self.clock.time_of(self.motion_ticks.next()));
            let hand = self.hands_are_busy().then(|| self.hand_ticks.next());
            let [motion, hand] = [motion, hand].map(|due| due.unwrap_or(f64::INFINITY));
            let next = motion.min(hand);
            if next > time + Ticks::SLACK {
                break;
            }
            self.move_clocks_to(next.clamp(self.time, time));
            if hand <= motion {
                self.hand_ticks.count += 1;
                self.tick_hands();
            } else {
                self.motion_ticks.count += 1;
                self.tick_motion();
            }
        }
        self.move_clocks_to(time);
    }

    fn move_clocks_to(&mut self, time: f64) {
        self.time = time;
        if let Some(goo) = &mut self.goo {
            goo.advance_to(time);
        }
        if !self.needs_ticks() {
            self.motion_ticks.skip_to(self.clock.at(time));
        }
        if !self.hands_are_busy() {
            self.hand_ticks.skip_to(time);
        }
    }

    fn tick_motion(&mut self) {
        let (gravity, surface) = (self.gravity(), self.surface());
        if let (Some(stick), true) = (&self.stick, self.goo_is_moving())
            && let Some((goo, settings)) = layer!(mut self.goo)
        {
            goo.steer(stick.value, settings);
        }
        if let Some((wax, settings)) = layer!(mut self.wax) {
            wax.tick(settings, gravity);
        }
        let (shape, ground_moves) =
            (self.jelly.as_ref().and_then(|_| self.shape_frame()), self.ground_moves());
        if let Some((jelly, settings)) = layer!(mut self.jelly) {
            if ground_moves {
                jelly.wake();
            }
            let is_solid = self.settings.water.as_ref().is_some_and(|water| water.solid);
            let [water, ground] =
                [!is_solid, is_solid].map(|applies| surface.as_ref().filter(|_| applies));
            jelly.tick(
                settings,
                &Surroundings { gravity: gravity.as_vec2(), shape: shape.as_ref(), water, ground },
            );
        }
        if let Some((water, surface)) = self.water.as_mut().zip(surface) {
            self.jelly
                .iter()
                .filter(|jelly| jelly.is_awake())
                .for_each(|jelly| jelly.disturb(water, &surface));
            water.tick(&surface, gravity.as_vec2());
        }
    }

    /// The scene's gravity, tilted by the stick.
    fn gravity(&self) -> DVec2 {
        let tilt = layer!(self.stick).filter(|(_, settings)| settings.steers == Steers::Gravity);
        self.settings.gravity + tilt.map_or(DVec2::ZERO, |(stick, _)| stick.value * STICK_GRAVITY)
    }

    /// Whether a tick of motion would change anything. If not, any length of time passes at once.
    pub fn needs_ticks(&self) -> bool {
        self.wax.is_some()
            || self.jelly.as_ref().is_some_and(|jelly| jelly.is_awake() || self.ground_moves())
            || self.water_stirs()
            || self.has_character()
    }

    /// Whether something that jelly rests on is changing.
    fn ground_moves(&self) -> bool {
        layer!(self.shape)
            .is_some_and(|(shape, settings)| shape.is_changing(settings, self.motion()))
            || self.settings.water.as_ref().is_some_and(|water| water.amplitude * water.speed > 0.0)
            || self.water_stirs()
    }

    fn water_stirs(&self) -> bool {
        self.water.as_ref().is_some_and(|water| water.is_stirring(self.gravity().as_vec2()))
    }

    /// Whether the next frame would differ from this one.
    pub fn is_animating(&self) -> bool {
        let never_rests =
            self.settings.look.hue_drift != 0.0 || self.water.is_some() || self.ground_moves();
        (self.clock.is_running() && (never_rests || self.needs_ticks()))
            || self.hands_are_busy()
            || self.stick.as_ref().is_some_and(|stick| stick.is_wobbling(self.time))
            || self.goo.as_ref().is_some_and(GooLayer::is_animating)
    }
}
