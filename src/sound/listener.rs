//! Listening to what the computer is playing, on a thread of its own.

#[cfg(not(target_os = "linux"))]
use super::loopback::capture;
#[cfg(target_os = "linux")]
use super::pulse_audio::capture;
use super::{SILENCE, ear::Ear};
use crate::Command;
use std::{sync::Arc, thread, time::Duration};

const RETRY: Duration = Duration::from_secs(2);

/// While it lives, sound is captured.
pub struct Listener {
    _alive: Arc<()>,
}

impl Listener {
    /// Calls `report` with each measurement, and once with the reason if there is nothing to listen
    /// to. It keeps trying, since a sound server may start late or start again.
    pub fn start(mut report: impl FnMut(Result<Command, String>) + Send + 'static) -> Self {
        let own = Arc::new(());
        let alive = Arc::downgrade(&own);
        thread::spawn(move || {
            let mut ear = Ear::new(&alive, &mut report);
            let mut has_complained = false;
            while ear.is_wanted() {
                let outcome = capture(&mut ear);
                ear.tell(SILENCE);
                if let Err(cause) = outcome {
                    if !std::mem::replace(&mut has_complained, true) {
                        (ear.report)(Err(format!(
                            "cannot listen, so it plays on without sound: {cause}"
                        )));
                    }
                    thread::sleep(RETRY);
                }
            }
        });
        Self { _alive: own }
    }
}
