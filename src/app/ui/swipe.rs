//! A finger on a sheet, which may be the start of a swipe. egui would give it to any slider under it at once, so it
//! is held back until it has shown what it means.

use egui::{Vec2, vec2};
use winit::event::{Touch, TouchPhase};

/// A finger that has moved this many points has shown its direction.
const SLOP: f32 = 8.0;

/// What egui should hear of one of a finger's events.
#[derive(Debug, PartialEq)]
pub enum Heard {
    Nothing,
    /// The event, after the press that was held back if there is one.
    Event {
        after: Option<Touch>,
    },
    /// A scroll by so many points, where the finger went down.
    Scroll {
        by: f32,
        at: Vec2,
    },
}

/// The finger that is being watched, if one is.
#[derive(Default)]
pub struct Swipe {
    /// How it went down.
    start: Option<Touch>,
    /// How far down the window it last was, once it scrolls.
    scrolled_to: Option<f32>,
}

impl Swipe {
    /// Follows `touch`, which `is_on_sheet` or not, on a screen of so many `pixels_per_point`.
    pub fn follow(&mut self, touch: Touch, is_on_sheet: bool, pixels_per_point: f32) -> Heard {
        if touch.phase == TouchPhase::Started && is_on_sheet {
            *self = Self { start: Some(touch), scrolled_to: None };
            return Heard::Nothing;
        }
        let Some(start) = self.start.filter(|start| start.id == touch.id) else {
            return Heard::Event { after: None };
        };
        let [from, to] = [start, touch]
            .map(|own| vec2(own.location.x as f32, own.location.y as f32) / pixels_per_point);
        let moved = (to - from).abs();
        let heard = match (touch.phase, self.scrolled_to) {
            (TouchPhase::Moved, None) if moved.length() < SLOP => return Heard::Nothing,
            (TouchPhase::Moved, before) if before.is_some() || moved.y > moved.x => {
                self.scrolled_to = Some(to.y);
                return Heard::Scroll { by: to.y - before.unwrap_or(from.y), at: from };
            }
            (TouchPhase::Moved | TouchPhase::Ended, None) => Heard::Event { after: Some(start) },
            _ => Heard::Nothing,
        };
        self.start = None;
        heard
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use TouchPhase::{Ended, Moved, Started};

    fn touch(phase: TouchPhase, x: f64, y: f64) -> Touch {
        Touch {
            device_id: winit::event::DeviceId::dummy(),
            phase,
            location: (x, y).into(),
            force: None,
            id: 1,
        }
    }

    #[test]
    fn a_swipe_only_scrolls_and_a_tap_or_a_slide_only_presses() {
        let heard = |path: &[(TouchPhase, f64, f64)]| {
            let mut swipe = Swipe::default();
            assert_eq!(swipe.follow(touch(Started, 0.0, 0.0), true, 2.0), Heard::Nothing);
            Vec::from_iter(
                path.iter().map(|&(phase, x, y)| swipe.follow(touch(phase, x, y), true, 2.0)),
            )
        };
        let scroll = |by| Heard::Scroll { by, at: Vec2::ZERO };
        let press = || Heard::Event { after: Some(touch(Started, 0.0, 0.0)) };
        assert_eq!(
            heard(&[(Moved, 4.0, 20.0), (Moved, 90.0, 30.0), (Ended, 90.0, 30.0)]),
            [scroll(10.0), scroll(5.0), Heard::Nothing]
        );
        assert_eq!(heard(&[(Moved, 2.0, 3.0), (Ended, 2.0, 3.0)]), [Heard::Nothing, press()]);
        assert_eq!(
            heard(&[(Moved, 20.0, 3.0), (Moved, 20.0, 90.0)]),
            [press(), Heard::Event { after: None }]
        );
    }
}
