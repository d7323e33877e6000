//! The left stick of a gamepad, read on a thread that sleeps until it moves.

use gilrs::{Axis, Gilrs};

/// Calls `report` with each new value of the stick, for as long as it returns true.
pub fn watch(mut report: impl FnMut([f64; 2]) -> bool + Send + 'static) {
    std::thread::spawn(move || {
        let Ok(mut pads) = Gilrs::new() else { return };
        let mut last = [0.0; 2];
        loop {
            let Some(event) = pads.next_event_blocking(None) else { continue };
            // gilrs has taken out the dead zone.
            let pad = pads.connected_gamepad(event.id);
            let value = [Axis::LeftStickX, Axis::LeftStickY]
                .map(|axis| pad.map_or(0.0, |pad| pad.value(axis).into()));
            if std::mem::replace(&mut last, value) != value && !report(value) {
                return;
            }
        }
    });
}
