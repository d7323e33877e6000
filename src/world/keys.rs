//! The keys that belong to no one layer. Every layer hears each key as well.

use super::simulation::Simulation;
use crate::{
    Key,
    scene::MAX_SPEED,
    settings::{Choice, Menu},
    sim::{Reply, layers::LayerId},
};

/// `[` and `]` multiply by this, so two presses double or halve the speed.
const SPEED_STEP: f64 = std::f64::consts::SQRT_2;
const MIN_KEY_SPEED: f64 = 1.0 / 16.0;

/// Why `key` does nothing, when no layer has answered it.
pub fn why_unanswered(key: Key) -> Option<&'static str> {
    Some(match key {
        Key::N => "N shapes new goo, and this scene has none; try 1",
        Key::J => "J anchors jelly, and this scene has none; try 3",
        Key::Up | Key::Down => "Up and Down turn a bulb, and this scene has no lamp; try 9",
        Key::Left | Key::Right => {
            "Left and Right change the drawing, and this scene has none; try 4"
        }
        Key::W | Key::A | Key::S | Key::D => "WASD pushes a stick, and this scene has none; try 5",
        _ => return None,
    })
}

impl Simulation {
    /// A key that changes this run; the world handles those that replace it.
    pub fn key(&mut self, key: Key) {
        let settings = &mut self.shared.settings;
        let look = &mut settings.look;
        let speed = &mut settings.speed;
        match key {
            Key::Space => self.toggle_motion(),
            Key::C => self.clear(),
            Key::Undo => self.undo(),
            Key::Redo => self.redo(),
            Key::M => {
                look.material = look.material.next();
                self.remark = Some(format!("material: {}", look.material.word()));
            }
            Key::P => {
                look.palette = look.palette.next();
                self.remark = look
                    .palette
                    .chosen()
                    .map(|index| format!("palette: {}", look.palette.names()[index]));
            }
            Key::BracketLeft | Key::BracketRight => {
                *speed = match key {
                    Key::BracketLeft => (*speed / SPEED_STEP).max(MIN_KEY_SPEED.min(*speed)),
                    _ => (*speed * SPEED_STEP).clamp(MIN_KEY_SPEED, MAX_SPEED),
                };
                self.remark = Some(format!("speed: {speed:.2}"));
            }
            _ => {}
        }
        let mut is_answered = false;
        for id in LayerId::FRONT_TO_BACK {
            let context = self.shared.context(&self.layers);
            match self.layers.get_mut(id).map_or(Reply::Ignored, |layer| layer.key(key, &context)) {
                Reply::Ignored => continue,
                Reply::Done => {}
                Reply::Says(text) => self.remark = Some(text),
            }
            is_answered = true;
            self.wake_jelly_after(id);
        }
        if let Some(why_unanswered) = why_unanswered(key).filter(|_| !is_answered) {
            self.remark = Some(why_unanswered.to_owned());
        }
        self.sync();
    }

    /// Whether anything runs.
    pub fn is_running(&self) -> bool {
        let frozen = self.shared.frozen;
        let goo_runs = self.layers.goo.as_ref().is_some_and(|goo| goo.is_moving(frozen));
        goo_runs || (!frozen && self.has_more_than_goo())
    }

    /// Whether any layer but the goo has motion of its own. A drawing that stands among goo has none.
    pub fn has_more_than_goo(&self) -> bool {
        let shape_cycles = self.layers.shape.as_ref().is_some_and(|shape| shape.cycles());
        self.layers.iter().any(|(id, _)| match id {
            LayerId::Goo | LayerId::Stick | LayerId::Words => false,
            LayerId::Shape => shape_cycles || self.layers.goo.is_none(),
            _ => true,
        })
    }

    /// Stops everything if anything runs, and otherwise starts everything.
    fn toggle_motion(&mut self) {
        self.shared.frozen = self.is_running();
        if let Some(goo) = &mut self.layers.goo {
            goo.set_moving(!self.shared.frozen);
        }
    }
}
