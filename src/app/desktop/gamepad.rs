//! The left stick of a gamepad, read on a thread that sleeps until it moves.

use glam::DVec2;

/// Sticks do not come back exactly to the centre.
const DEAD_ZONE: f64 = 0.15;

fn without_dead_zone(raw: DVec2) -> [f64; 2] {
    (raw.normalize_or_zero() * ((raw.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0))
        .into()
}

/// Calls `report` with each new value of the stick, for as long as it returns true.
pub fn watch(mut report: impl FnMut([f64; 2]) -> bool + Send + 'static) {
    let mut last = [0.0; 2];
    std::thread::spawn(move || {
        read(move |raw| {
            let value = without_dead_zone(raw);
            std::mem::replace(&mut last, value) == value || report(value)
        });
    });
}

/// On Linux the kernel's joystick device needs no library, where gilrs would need udev's.
#[cfg(target_os = "linux")]
fn read(mut report: impl FnMut(DVec2) -> bool) {
    loop {
        if let Ok(device) = std::fs::File::open("/dev/input/js0")
            && !(follow(device, &mut report) && report(DVec2::ZERO))
        {
            return;
        }
        std::thread::sleep(std::time::Duration::from_secs(3));
    }
}

/// Reads `struct js_event`s until the device goes; false if `report` asked to stop.
#[cfg(target_os = "linux")]
fn follow(mut device: impl std::io::Read, report: &mut impl FnMut(DVec2) -> bool) -> bool {
    // Not the start-up events: some mice and sensors pose as joysticks held off centre.
    const AXIS_MOVED: u8 = 2;
    let (mut event, mut stick) = ([0; 8], DVec2::ZERO);
    while device.read_exact(&mut event).is_ok() {
        if let [.., first, second, AXIS_MOVED, axis @ (0 | 1)] = event {
            stick[axis.into()] = f64::from(i16::from_ne_bytes([first, second])) / 32_767.0;
            if !report(DVec2::new(stick.x, -stick.y)) {
                return false;
            }
        }
    }
    true
}

#[cfg(not(target_os = "linux"))]
fn read(mut report: impl FnMut(DVec2) -> bool) {
    let Ok(mut pads) = gilrs::Gilrs::new() else { return };
    loop {
        if let Some(event) = pads.next_event_blocking(None) {
            let pad = pads.gamepad(event.id);
            let [x, y] = [gilrs::Axis::LeftStickX, gilrs::Axis::LeftStickY]
                .map(|axis| pad.value(axis).into());
            if !report(DVec2::new(x, y)) {
                return;
            }
        }
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn axis_events_move_the_stick_and_others_do_not() {
        let event = |value: i16, kind, number| {
            [&[0; 4][..], &value.to_ne_bytes(), &[kind, number]].concat()
        };
        let events = [
            event(1, 1, 0),
            event(2000, 2, 0),
            event(0, 2, 0),
            event(-32_767, 2, 1),
            event(9, 2, 3),
        ]
        .concat();
        let mut seen = Vec::new();
        follow(&events[..], &mut |raw| {
            seen.push(without_dead_zone(raw));
            true
        });
        assert_eq!(seen, [[0.0, 0.0], [0.0, 0.0], [0.0, 1.0]]);
    }
}
