//! Loudness, bass and beats. Each is measured against the loudest of the last seconds, so quiet and
//! loud tracks work alike. A beat is a peak of spectral flux: see Böck and Widmer, "Maximum filter
//! vibrato suppression for onset detection" (2013).

use crate::Command;
use rustfft::{Fft, FftPlanner, num_complex::Complex32};
use std::{collections::VecDeque, f32::consts::TAU, sync::Arc};

/// Measurements a second.
pub const RATE: u32 = 60;
/// About -70 dB of full scale. Anything quieter is the noise of a line.
const NOISE_FLOOR: f32 = 3e-4;
/// What is left of the loudest moment after each measurement: half in four seconds.
const FORGETTING: f32 = 0.997;
/// The bands from the bass up. Drums count more towards a beat than cymbals do.
const BANDS: [Band; 3] = [
    Band { top_hertz: 220.0, weight: 1.0 },
    Band { top_hertz: 2500.0, weight: 0.75 },
    Band { top_hertz: f32::MAX, weight: 0.62 },
];
/// The first two bins hold any constant offset, which cannot be heard.
const FIRST_AUDIBLE_BIN: usize = 2;
/// A note must be louder than it was in this many earlier measurements to count as new.
const MEMORY: usize = 6;
/// Measurements from one beat to the next, at the least: 225 a minute.
const SHORTEST_GAP: u32 = 16;
/// At a beat, the weighted loudness is this many times what it was just before, at the least.
const MIN_RISE: f32 = 1.1;
/// At a beat, the flux is past these shares of its recent peak and of the weighted loudness.
const MIN_SHARE_OF_PEAK_FLUX: f32 = 0.45;
const MIN_SHARE_OF_LOUDNESS: f32 = 0.33;

/// A range of frequencies, which starts where the one before it ends.
struct Band {
    top_hertz: f32,
    /// How much it counts towards a beat.
    weight: f32,
}

/// Takes one channel of samples, and measures them [`RATE`] times a second.
pub struct Analysis {
    sample_rate: u32,
    fft: Arc<dyn Fft<f32>>,
    window: Vec<f32>,
    samples: VecDeque<f32>,
    /// Counts up to the next measurement.
    phase: u32,
    /// The last [`MEMORY`] spectra, oldest first.
    spectra: VecDeque<Vec<f32>>,
    /// The largest loudness and flux of late.
    loudest: f32,
    sharpest: f32,
    since_beat: u32,
    /// Measurements in a row that have had nothing but zeros.
    since_sound: usize,
}

/// The Euclidean norm, which for a spectrum is the amplitude of the sound.
fn norm(values: impl Iterator<Item = f32>) -> f32 {
    values.map(|value| value * value).sum::<f32>().sqrt()
}

impl Analysis {
    /// Starts in silence, for `sample_rate` samples a second.
    pub fn new(sample_rate: u32) -> Self {
        // Long enough to hold two waves of the lowest bass.
        let count = (sample_rate as usize / 24).next_power_of_two().max(64);
        let hann = |index| 2.0 * (1.0 - (TAU * index as f32 / count as f32).cos()) / count as f32;
        Self {
            sample_rate,
            fft: FftPlanner::new().plan_fft_forward(count),
            window: (0..count).map(hann).collect(),
            samples: vec![0.0; count].into(),
            phase: 0,
            spectra: vec![vec![0.0; count / 2]; MEMORY].into(),
            loudest: 0.0,
            sharpest: 0.0,
            since_beat: SHORTEST_GAP,
            since_sound: 0,
        }
    }

    /// Takes the next sample of each channel, and gives a measurement if one is due.
    pub fn push(&mut self, channels: &[f32]) -> Option<Command> {
        let sample = channels.iter().sum::<f32>() / channels.len() as f32;
        self.samples.pop_front();
        self.samples.push_back(if sample.is_finite() { sample.clamp(-1e4, 1e4) } else { 0.0 });
        self.phase += RATE;
        self.phase = self.phase.checked_sub(self.sample_rate)?;
        Some(self.measure())
    }

    /// The magnitude of each frequency in the latest samples, under the Hann window.
    fn spectrum(&self) -> Vec<f32> {
        let windowed =
            self.samples.iter().zip(&self.window).map(|(sample, weight)| sample * weight);
        let mut bins: Vec<Complex32> = windowed.map(Complex32::from).collect();
        self.fft.process(&mut bins);
        bins[..bins.len() / 2].iter().map(|bin| bin.norm()).collect()
    }

    fn audible_bins(&self) -> std::ops::Range<usize> {
        FIRST_AUDIBLE_BIN..self.window.len() / 2
    }

    /// The index in [`BANDS`] of the band that holds `bin`.
    #[inline(always)]
    fn band(&self, bin: usize) -> usize {
        let hertz_per_bin = self.sample_rate as f32 / self.window.len() as f32;
        BANDS.iter().position(|band| bin as f32 * hertz_per_bin < band.top_hertz).unwrap_or(0)
    }

    /// The loudness of `spectrum`, with each band at its weight.
    fn weighted_loudness(&self, spectrum: &[f32]) -> f32 {
        norm(self.audible_bins().map(|bin| spectrum[bin] * BANDS[self.band(bin)].weight))
    }

    /// The spectral flux: how far the bins of `spectrum` have risen past their recent maxima.
    fn flux(&self, spectrum: &[f32]) -> f32 {
        norm(self.audible_bins().map(|bin| {
            // The very last spectrum is left out, since the same note may be half way into it.
            let earlier = self.spectra.iter().take(MEMORY - 1).map(|spectrum| spectrum[bin]);
            let rise = (spectrum[bin] - earlier.fold(0.0, f32::max)).max(0.0);
            rise * BANDS[self.band(bin)].weight
        }))
    }

    fn measure(&mut self) -> Command {
        self.loudest *= FORGETTING;
        self.sharpest *= FORGETTING;
        self.since_beat = self.since_beat.saturating_add(1);
        // An output sends zeros all day while nothing plays. Once every spectrum is empty, so is the next.
        let is_silent = self.samples.iter().all(|sample| *sample == 0.0);
        self.since_sound = if is_silent { self.since_sound.saturating_add(1) } else { 0 };
        if self.since_sound > MEMORY {
            return super::SILENCE;
        }

        let spectrum = self.spectrum();
        let loudness = norm(self.audible_bins().map(|bin| spectrum[bin]));
        let bass_bins = self.audible_bins().filter(|bin| self.band(*bin) == 0);
        let bass = norm(bass_bins.map(|bin| spectrum[bin]));
        let weighted = self.weighted_loudness(&spectrum);
        let weighted_at = |age: usize| self.weighted_loudness(&self.spectra[MEMORY - age]);
        let weighted_before = weighted_at(2).min(weighted_at(1));
        let flux = self.flux(&spectrum);
        self.spectra.pop_front();
        self.spectra.push_back(spectrum);

        self.loudest = self.loudest.max(loudness);
        self.sharpest = self.sharpest.max(flux);
        let is_heard = loudness > NOISE_FLOOR;
        let flux_threshold =
            (MIN_SHARE_OF_PEAK_FLUX * self.sharpest).max(MIN_SHARE_OF_LOUDNESS * weighted);
        let beat = is_heard
            && self.since_beat >= SHORTEST_GAP
            && weighted > MIN_RISE * weighted_before
            && flux > flux_threshold;
        if beat {
            self.since_beat = 0;
        }
        let share = |part: f32| if is_heard { f64::from(part / self.loudest) } else { 0.0 };
        Command::Sound { level: (share(loudness) * 1e4).round() / 1e4, bass: share(bass), beat }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::RngExt;

    /// The beats and the mean level in `seconds` of `wave`.
    fn hear(rate: u32, seconds: f32, mut wave: impl FnMut(f32) -> f32) -> (u32, f64) {
        let mut analysis = Analysis::new(rate);
        let samples = (0..(seconds * rate as f32) as u32).map(|at| wave(at as f32 / rate as f32));
        samples.filter_map(|sample| analysis.push(&[sample])).fold((0, 0.0), |sum, heard| {
            let Command::Sound { level, beat, .. } = heard else { panic!("{heard:?}") };
            (sum.0 + u32::from(beat), sum.1 + level / f64::from(seconds * RATE as f32))
        })
    }

    #[test]
    fn beats_are_counted_at_any_tempo_and_loudness_among_chords_and_cymbals() {
        for (tempo, rate) in [(70.0, 44_100), (100.0, 22_050), (128.0, 48_000), (170.0, 44_100)] {
            let period = 60.0 / tempo;
            let [loud, quiet] = [0.8, 0.05].map(|gain| {
                let mut random = rand_pcg::Pcg32::new(1, 1);
                hear(rate, 25.0 * period, |time| {
                    let (age, off_beat) = (time % period, (time + period / 2.0) % period);
                    let drum = (TAU * (50.0 * age - 2.0 * (-30.0 * age).exp())).sin()
                        * (-14.0 * age).exp();
                    let cymbal = random.random_range(-0.25..0.25) * (-60.0 * off_beat).exp();
                    let chord: f32 =
                        [220.0, 277.2, 329.6].map(|note| (TAU * note * time).sin()).iter().sum();
                    gain * (0.7 * drum + cymbal + 0.08 * chord)
                })
            });
            assert!(loud.0.abs_diff(25) <= 1 && quiet.0 == loud.0, "{tempo}: {loud:?} {quiet:?}");
            assert!((loud.1 - quiet.1).abs() < 0.01 && loud.1 > 0.2);
        }
    }

    #[test]
    fn a_steady_tone_or_hiss_has_one_beat_at_most_and_silence_has_none() {
        for note in [35.0, 60.0, 440.0, 3000.0] {
            let tone =
                |time: f32| if time < 9.0 { (TAU * (note * time).fract()).sin() } else { 0.0 };
            assert!(hear(44_100, 10.0, tone).0 <= 1, "{note}");
        }
        let mut random = rand_pcg::Pcg32::new(1, 1);
        assert!(hear(44_100, 10.0, |_| random.random_range(-0.5..0.5)).0 <= 1);
        assert_eq!(hear(8000, 3.0, |_| 0.0), (0, 0.0));
        assert_eq!(hear(8000, 1.0, |_| f32::NAN), (0, 0.0));
    }
}
