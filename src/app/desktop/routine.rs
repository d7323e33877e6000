//! What a wallpaper or a widget does by itself: it slows down on a battery, stops while nobody can see
//! it, dims at night, and goes round the user's scenes.

use super::{
    claim::WIDGET, folders, jobs::Mailbox, power::Power, preferences, store_thread::StoreThread,
};
use crate::{
    app::{
        desktop_state::{Pace, Preferences},
        message::{Message, Routine},
    },
    scene::Pose,
    store::{Place, Request, Target, is_scene_file, name_of},
};
use chrono::Timelike;
use std::{
    path::PathBuf,
    sync::mpsc::{self, RecvTimeoutError, Sender},
    time::{Duration, SystemTime},
};

/// How often the lookout looks.
const PERIOD: Duration = Duration::from_secs(1);
/// The share of its light that the picture keeps at night.
const NIGHT_BRIGHTNESS: f32 = 0.3;
/// Dimming and brightening each take this long.
const DUSK_HOURS: f32 = 0.5;

/// A thread that sends each new [`Routine`], for as long as this lives.
pub struct Lookout {
    _alive: Sender<()>,
}

impl Lookout {
    /// One that also has `store` open each scene that the wallpaper is to show.
    pub fn for_wallpaper(mailbox: Mailbox, store: StoreThread) -> Self {
        let choice = folders::config().map(|folder| Place::Wallpaper.path(&folder));
        let chosen_at = move || choice.as_ref()?.metadata().ok()?.modified().ok();
        let mut last = (None, chosen_at());
        Self::start(mailbox.clone(), move |preferences| {
            let now = (scene_in_turn(preferences), chosen_at());
            match &now {
                _ if now == last => {}
                (Some(path), _) => {
                    store.send(Request::Open(Target::File(path.clone()), Pose::default()))
                }
                (None, _) => {
                    if let Err(error) = store.open(Place::Wallpaper) {
                        mailbox.send(Message::Said(error.to_string()));
                    }
                }
            }
            last = now;
        })
    }

    /// One that also lets other windows see the widget, and send it away.
    pub fn for_widget(mailbox: Mailbox) -> Self {
        let claim = WIDGET.share().inspect_err(|error| log::warn!("{error}"));
        Self::start(mailbox.clone(), move |_| {
            if claim.as_ref().is_ok_and(|claim| claim.is_revoked()) {
                mailbox.send(Message::Quit);
            }
        })
    }

    fn start(mailbox: Mailbox, mut also: impl FnMut(&Preferences) + Send + 'static) -> Self {
        let (alive, ended) = mpsc::channel();
        std::thread::spawn(move || {
            let power = Power::connect();
            let mut reader = preferences::Reader::default();
            let mut last = None;
            loop {
                let preferences = reader.read(|fault| _ = mailbox.send(Message::Said(fault)));
                also(&preferences);
                let routine = Routine {
                    pace: pace(&power, &preferences),
                    brightness: brightness(&preferences, hour_of_day()),
                    spans: preferences.spans,
                };
                if last.replace(routine.clone()).as_ref() != Some(&routine) {
                    log::debug!("{routine:?}");
                    mailbox.send(Message::Routine(routine));
                }
                if ended.recv_timeout(PERIOD) != Err(RecvTimeoutError::Timeout) {
                    return;
                }
            }
        });
        Self { _alive: alive }
    }
}

fn pace(power: &Power, preferences: &Preferences) -> Pace {
    if power.is_unseen() {
        Pace::Stop
    } else if power.is_on_battery() {
        preferences.on_battery
    } else {
        Pace::Full
    }
}

/// The local time, to the minute.
fn hour_of_day() -> f32 {
    let now = chrono::Local::now();
    now.hour() as f32 + now.minute() as f32 / 60.0
}

/// The share of its light that the picture has at `hour`.
fn brightness(preferences: &Preferences, hour: f32) -> f32 {
    let [start, end] = preferences.night.as_vec2().to_array();
    let into_night = (hour - start).rem_euclid(24.0);
    let length = (end - start).rem_euclid(24.0);
    let depth = (into_night.min(length - into_night) / DUSK_HOURS).clamp(0.0, 1.0);
    if preferences.dims_at_night { 1.0 - depth * (1.0 - NIGHT_BRIGHTNESS) } else { 1.0 }
}

/// The one of My scenes whose turn it is. That goes by the clock, so that a new login carries the round on.
fn scene_in_turn(preferences: &Preferences) -> Option<PathBuf> {
    let files = preferences.goes_round.then(|| folders::scenes().read_dir())?.ok()?;
    let mut paths: Vec<_> = files.flatten().map(|file| file.path()).collect();
    paths.retain(|path| is_scene_file(path) && !preferences.left_out.contains(&name_of(path)));
    paths.sort();
    let seconds = SystemTime::UNIX_EPOCH.elapsed().ok()?.as_secs_f64();
    let turn = (seconds / (60.0 * preferences.minutes_each)) as usize;
    Some(paths.swap_remove(turn.checked_rem(paths.len())?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_dims_gently_for_a_night_that_spans_midnight() {
        let preferences = Preferences { dims_at_night: true, ..Preferences::default() };
        let percent = [21.9, 22.25, 23.0, 3.0, 6.75, 7.0, 12.0]
            .map(|hour| (100.0 * brightness(&preferences, hour)).round());
        assert_eq!(percent, [100.0, 65.0, 30.0, 30.0, 65.0, 100.0, 100.0]);
        assert_eq!(brightness(&Preferences::default(), 3.0), 1.0);
    }
}
