//! What keys do to a stage.

use super::{edits::Memento, stage::Stage};
use crate::scene::{Choice, MAX_SPEED, script::Key, wax::MAX_HEAT};
use glam::DVec2;

/// `[` and `]` multiply by this, so two presses double or halve the speed.
const SPEED_STEP: f64 = std::f64::consts::SQRT_2;
const MIN_KEY_SPEED: f64 = 1.0 / 16.0;
const HEAT_STEP: f64 = 0.2;
const TAP_SECONDS: f64 = 0.5;

impl Stage {
    /// A key that changes this run; the world handles those that replace it.
    pub fn key(&mut self, key: Key) {
        let (motion, running) = (self.motion(), self.clock.is_running());
        let settings = &mut self.settings;
        match key {
            Key::Space => self.toggle_motion(),
            Key::C => self.clear(),
            Key::Undo => self.undo(),
            Key::M => settings.look.material = settings.look.material.next(),
            Key::P => settings.look.palette = settings.look.palette.next(),
            Key::BracketLeft => {
                settings.speed =
                    (settings.speed / SPEED_STEP).max(MIN_KEY_SPEED.min(settings.speed));
            }
            Key::BracketRight => {
                settings.speed = (settings.speed * SPEED_STEP).clamp(MIN_KEY_SPEED, MAX_SPEED);
            }
            Key::J
                if let Some((jelly, settings)) =
                    self.jelly.as_mut().zip(settings.jelly.as_mut()) =>
            {
                settings.anchored = !settings.anchored;
                jelly.switch_arrangement(settings.anchored);
            }
            Key::N if let Some(goo) = &mut settings.goo => goo.shape = goo.shape.next(),
            Key::Left | Key::Right
                if let Some((shape, settings)) =
                    self.shape.as_mut().zip(settings.shape.as_ref()) =>
            {
                shape.step(settings, if key == Key::Left { -1 } else { 1 }, motion, running);
                self.wake_jelly();
            }
            Key::W => self.tap(DVec2::Y),
            Key::A => self.tap(DVec2::NEG_X),
            Key::S => self.tap(DVec2::NEG_Y),
            Key::D => self.tap(DVec2::X),
            Key::Up | Key::Down if let Some(wax) = &mut settings.wax => {
                let step = if key == Key::Up { HEAT_STEP } else { -HEAT_STEP };
                // Rounded, so that five steps down from 1 are exactly off.
                wax.heat = (((wax.heat + step) * 1e6).round() / 1e6).clamp(0.0, MAX_HEAT);
            }
            _ => {}
        }
        self.set_clocks();
    }

    fn tap(&mut self, direction: DVec2) {
        self.steer(direction);
        self.stick.iter_mut().for_each(|stick| stick.tap_ends = Some(self.time + TAP_SECONDS));
    }

    /// Stops everything if anything runs, and otherwise starts everything.
    fn toggle_motion(&mut self) {
        self.frozen = self.goo_is_moving() || (!self.frozen && self.has_more_than_goo());
        if let Some(goo) = &mut self.settings.goo {
            goo.moving = !self.frozen;
        }
    }

    fn clear(&mut self) {
        self.remember(Memento {
            goo: self.goo.clone(),
            wax: self.wax.clone(),
            jelly: self.jelly.clone(),
        });
        if let Some(goo) = &mut self.goo {
            goo.clear();
        }
        if let Some(wax) = &mut self.wax {
            wax.clear();
        }
        if let Some(jelly) = &mut self.jelly {
            jelly.clear();
        }
    }
}
