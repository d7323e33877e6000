//! How much light a room has of its own.

use super::super::settings::Lamp3dSettings;

/// The hours between which the light rises, and between which it falls.
const DAWN: [f64; 2] = [6.0, 8.5];
const DUSK: [f64; 2] = [17.5, 21.0];
/// The light is `daylight` to this power, so that a slider's steps look even.
const EVENNESS: f64 = 1.7;

/// The share of its light by day that the room has, so many `minutes` after midnight.
pub fn room_light(settings: &Lamp3dSettings, minutes: f64) -> f32 {
    let through =
        |[start, end]: [f64; 2]| ((minutes / 60.0 - start) / (end - start)).clamp(0.0, 1.0);
    let day = if settings.follows_day { through(DAWN) - through(DUSK) } else { 0.0 };
    (settings.daylight + day * (1.0 - settings.daylight)).powf(EVENNESS) as f32
}
