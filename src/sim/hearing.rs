//! Sound as the layers feel it: smoothed so much that nothing can strobe.

use serde::Serialize;

/// Less than this does not show.
const FAINT: f64 = 1e-3;

/// A value that eases towards a target, as a closed form of time. It is two first-order lags in a
/// row, a critically damped filter, so that it also starts gently, as a liquid does.
#[derive(Clone, Copy, Debug, Default)]
struct Follower {
    target: f64,
    /// How far each lag was from the target at `since`.
    gaps: [f64; 2],
    since: f64,
}

impl Follower {
    /// The output of each lag at `time`, for a time constant of `seconds`. After t time constants,
    /// the gaps g₀ and g₁ have become g₀ exp(-t) and (g₁ + g₀ t) exp(-t).
    fn lags(&self, time: f64, seconds: f64) -> [f64; 2] {
        let age = (time - self.since) / seconds;
        let decay = (-age).exp();
        let [first, second] = self.gaps;
        [self.target + first * decay, self.target + (second + first * age) * decay]
    }

    /// Heads for `target` from `time` on, with no jump.
    fn aim(&mut self, time: f64, seconds: f64, target: f64) {
        let gaps = self.lags(time, seconds).map(|lag| lag - target);
        *self = Self { target, gaps, since: time };
    }
}

/// The lag of each part of a [`Pulse`], in seconds.
const LAGS: [f64; 3] = [0.06, 0.11, 0.45];

/// The shares of their radius by which small and large blobs swell at full bass.
const SMALL_SWELLING: f64 = 0.4;
const LARGE_SWELLING: f64 = 0.28;
/// From this radius up a blob counts as large, in world units.
const LARGE_RADIUS: f64 = 0.25;
/// The share by which full bass raises a bulb's heat.
const HEAT_GAIN: f64 = 0.7;
/// The share by which full loudness raises a glow.
const BRIGHTNESS_GAIN: f64 = 0.5;

/// A beat that comes sooner than this after the last one that showed does not show. So nothing flashes
/// more than three times a second, the limit of WCAG 2.3.1.
const MIN_BEAT_GAP: f64 = 0.34;
/// A beat's kick rises for this long, in seconds, and falls for about three times that.
const KICK_LAG: f64 = 0.075;
/// What a full kick adds: to a blob's radius, to the size of a drawing, to a glow, and to a bulb's light.
const KICK_SWELLING: f64 = 0.17;
const KICK_THROB: f64 = 0.05;
const KICK_GLOW: f64 = 1.3;
const KICK_LIGHT: f64 = 1.0;
/// Between beats a bulb is dimmer by this much, so that one whose wax is already white has room to rise.
const DIMMING: f64 = 0.7;
/// Wax quivers this many times a second after a beat.
const QUIVER_HERTZ: f64 = 3.0;

/// What sound is doing to the world now. Each part reaches about 1, and is 0 in silence.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pulse {
    /// The bass, as small things follow it.
    pub quick: f64,
    /// The bass, as large things follow it.
    pub slow: f64,
    /// The loudness, over about a second.
    pub breath: f64,
    /// The last beat, as it swells and dies away. This and the next two grow with the scene's `beat`.
    pub kick: f64,
    /// The last beat as a wobble, which swings both ways.
    pub quiver: f64,
    /// Whether there is music for beats to stand out from.
    pub presence: f64,
}

impl Pulse {
    /// Multiplies the radius of a blob.
    pub fn swelling(&self, radius: f64) -> f64 {
        let largeness = (radius / LARGE_RADIUS).min(1.0);
        1.0 + SMALL_SWELLING * self.quick * (1.0 - largeness)
            + LARGE_SWELLING * self.slow * largeness
            + KICK_SWELLING * self.kick
    }

    /// Multiplies the size of a drawing or of lettering.
    pub fn throb(&self) -> f32 {
        (1.0 + KICK_THROB * self.kick) as f32
    }

    /// Multiplies the heat of a bulb.
    pub fn heat(&self) -> f64 {
        1.0 + HEAT_GAIN * self.slow
    }

    /// Multiplies the light that bodies spill round them.
    pub fn glow(&self) -> f64 {
        (1.0 + BRIGHTNESS_GAIN * self.breath) * (1.0 + KICK_GLOW * self.kick)
    }

    /// Multiplies the light of a bulb.
    pub fn brightness(&self) -> f64 {
        (1.0 + BRIGHTNESS_GAIN * self.breath) * self.flare()
    }

    /// The beat's part of that.
    pub fn flare(&self) -> f64 {
        (1.0 + KICK_LIGHT * self.kick) / (1.0 + DIMMING * self.presence)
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
    /// It rests at 0, and each beat that shows knocks it. That was last at `kick.since`.
    kick: Follower,
}

impl Hearing {
    /// Takes in a moment of sound. It is felt `share` as strongly: not at all, while stopped.
    pub fn hear(&mut self, time: f64, level: f64, bass: f64, beat: bool, share: f64) {
        let beats = self.state.map_or(0, |state| state.beats) + u64::from(beat);
        self.state = Some(SoundState { level, beats });
        let has_rested = self.kick.gaps == [0.0; 2] || time - self.kick.since >= MIN_BEAT_GAP;
        if beat && has_rested && share > 0.0 {
            self.kick.aim(time, KICK_LAG, 0.0);
            // The second lag then follows e t exp(-t), whose peak is 1.
            self.kick.gaps[0] += std::f64::consts::E;
        }
        // Square roots lift the targets, since a drum is over long before a liquid could follow it.
        let targets = [bass, bass, level].map(f64::sqrt);
        for ((follower, lag), target) in self.followers.iter_mut().zip(LAGS).zip(targets) {
            follower.aim(time, lag, target * share);
        }
    }

    /// What is felt at `time`, in a scene whose `beat` is `strength`.
    pub fn pulse(&self, time: f64, strength: f64) -> Pulse {
        if self.state.is_none() {
            return Pulse::default();
        }
        let felt = |part: usize| (self.followers[part].lags(time, LAGS[part])[1] - FAINT).max(0.0);
        let kick = strength * (self.kick.lags(time, KICK_LAG)[1] - FAINT).max(0.0);
        let quiver = kick * (std::f64::consts::TAU * QUIVER_HERTZ * (time - self.kick.since)).sin();
        let presence = strength.min(1.0) * (2.0 * felt(2)).min(1.0);
        Pulse { quick: felt(0), slow: felt(1), breath: felt(2), kick, quiver, presence }
    }

    /// Whether the pulse is on its way anywhere.
    pub fn is_changing(&self, time: f64) -> bool {
        self.followers.iter().zip(LAGS).chain([(&self.kick, KICK_LAG)]).any(|(follower, lag)| {
            follower.lags(time, lag).iter().any(|value| (value - follower.target).abs() > FAINT)
        })
    }
}
