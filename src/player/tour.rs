//! The tour of the presets that a screensaver shows.

use crate::scene::presets::Preset;
use std::time::Duration;

/// How long each preset shows.
pub const STOP: Duration = Duration::from_secs(40);
/// These are still until someone plays with them.
const LEFT_OUT: [&str; 2] = ["classic", "jelly"];

/// The stop after `current`.
pub fn after(current: Option<&Preset>) -> &'static Preset {
    let place = Preset::all().iter().position(|preset| Some(preset) == current);
    let next = place.map_or(0, |index| index + 1);
    let mut round = Preset::all()[next..].iter().chain(Preset::all());
    round.find(|preset| !LEFT_OUT.contains(&preset.name)).unwrap_or(&Preset::all()[0])
}
