//! From a sound file, or from what the computer is playing, to [`Command::Sound`]s. No sound is
//! kept for longer than it takes to measure it.

mod analysis;
mod decoder;
mod listener;
#[cfg(not(target_os = "linux"))]
mod loopback;
mod meter;
#[cfg(target_os = "linux")]
mod pulse_audio;
mod track;
mod transcoder;

pub use decoder::Decoder;
pub use listener::Listener;
pub use track::Track;

use crate::Command;

/// What follows the last of any sound.
pub const SILENCE: Command = Command::Sound { level: 0.0, bass: 0.0, beat: false };
