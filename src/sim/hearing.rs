//! Sound as the layers feel it: smoothed so much that nothing can strobe.

use serde::Serialize;

/// Less than this does not show.
const FAINT: f64 = 1e-3;

/// A value that eases towards a target, as a closed form of time. Two lags in a row, so that it
/// also starts gently, as a liquid does.
#[derive(Clone, Copy, Debug, Default)]
struct Follower {
    target: f64,
    /// How far each lag was from the target at `since`.
    gaps: [f64; 2],
    since: f64,
}

impl Follower {
    fn lags(&self, time: f64, seconds: f64) -> [f64; 2] {
        let age = (time - self.since) / seconds;
        [self.gaps[0], self.gaps[1] + self.gaps[0] * age]
            .map(|gap| self.target + gap * (-age).exp())
    }

    fn aim(&mut self, time: f64, seconds: f64, target: f64) {
        *self =
            Self { target, gaps: self.lags(time, seconds).map(|lag| lag - target), since: time };
    }
}

/// The lag of each part of a [`Pulse`], in seconds.
const LAGS: [f64; 3] = [0.06, 0.11, 0.45];

/// What sound is doing to the world now. Each part is from 0 to 1, and 0 in silence.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pulse {
    /// The bass, as small things follow it and as large ones do.
    pub quick: f64,
    pub slow: f64,
    /// The loudness, over about a second.
    pub breath: f64,
}

impl Pulse {
    /// Multiplies the radius of a blob.
    pub fn swelling(&self, radius: f64) -> f64 {
        let largeness = (radius / 0.25).min(1.0);
        1.0 + 0.4 * self.quick * (1.0 - largeness) + 0.28 * self.slow * largeness
    }

    /// Multiplies the heat of a bulb.
    pub fn heat(&self) -> f64 {
        1.0 + 0.7 * self.slow
    }

    /// Multiplies whatever glows.
    pub fn brightness(&self) -> f64 {
        1.0 + 0.5 * self.breath
    }
}

/// What has been heard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SoundState {
    /// Loudness now, from 0 to 1, against the loudest of the last seconds.
    pub level: f64,
    /// The beats so far.
    pub beats: u64,
}

/// Turns what is heard into a [`Pulse`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Hearing {
    /// `None` until there has been any sound input.
    pub state: Option<SoundState>,
    followers: [Follower; 3],
}

impl Hearing {
    /// Takes in a moment of sound. It is felt `share` as strongly: not at all, while stopped.
    pub fn hear(&mut self, time: f64, level: f64, bass: f64, beat: bool, share: f64) {
        let beats = self.state.map_or(0, |state| state.beats) + u64::from(beat);
        self.state = Some(SoundState { level, beats });
        // Roots, since a drum is over long before a liquid could follow it.
        let [level, bass] = [level, bass].map(f64::sqrt);
        for ((follower, lag), target) in
            self.followers.iter_mut().zip(LAGS).zip([bass, bass, level])
        {
            follower.aim(time, lag, target * share);
        }
    }

    /// What is felt at `time`.
    pub fn pulse(&self, time: f64) -> Pulse {
        if self.state.is_none() {
            return Pulse::default();
        }
        let felt = |part: usize| (self.followers[part].lags(time, LAGS[part])[1] - FAINT).max(0.0);
        Pulse { quick: felt(0), slow: felt(1), breath: felt(2) }
    }

    /// Whether the pulse is on its way anywhere.
    pub fn is_changing(&self, time: f64) -> bool {
        self.followers.iter().zip(LAGS).any(|(follower, lag)| {
            follower.lags(time, lag).iter().any(|value| (value - follower.target).abs() > FAINT)
        })
    }
}
