//! Capture on Windows and macOS, where cpal records an output as it would an input.

use super::ear::Ear;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use std::{
    error::Error,
    sync::mpsc,
    time::{Duration, Instant},
};

/// How often it looks for a new default output. An idle one sends nothing for this long.
const PERIOD: Duration = Duration::from_millis(500);

/// Hands `ear` what is playing, until it is not wanted or the output changes.
pub fn capture(ear: &mut Ear<'_>) -> Result<(), Box<dyn Error>> {
    let host = cpal::default_host();
    let device = host.default_output_device().ok_or("there is no sound output. Plug one in")?;
    let config = device.default_output_config()?.config();
    let (channels, rate) = (usize::from(config.channels.max(1)), config.sample_rate);
    let (sender, received) = mpsc::sync_channel(64);
    let failures = sender.clone();
    let stream = device.build_input_stream(
        config,
        move |samples: &[f32], _| drop(sender.try_send(Ok(samples.to_vec()))),
        move |failure| drop(failures.try_send(Err(failure))),
        None,
    )?;
    stream.play()?;
    let is_default =
        || host.default_output_device().is_some_and(|now| now.id().ok() == device.id().ok());
    while ear.is_wanted() && is_default() {
        let since = Instant::now();
        while since.elapsed() < PERIOD {
            let samples = received.recv_timeout(PERIOD).unwrap_or(Ok(Vec::new()))?;
            ear.hear(&samples, channels, rate);
        }
    }
    Ok(())
}
