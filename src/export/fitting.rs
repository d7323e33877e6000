//! Choosing what a clip gives up to fit a number of bytes.

use super::plan::{Format, Plan};

/// A clip comes down to this frame rate, then a GIF to fewer colours, and at last any clip to this
/// longer side.
const SLOWEST_FPS: f64 = 15.0;
const SMALLEST_SIDE: u32 = 48;
/// The share of the limit that is aimed at. The rest is for the container, and for the encoders' aim.
const AIM: f64 = 0.93;
/// The sound takes at most this share of a clip, within these bits a second.
const SOUND_SHARE: f64 = 0.5;
const SOUND_RATES: std::ops::RangeInclusive<f64> = 12_000.0..=160_000.0;
/// With fewer bits for each pixel of each frame, a smaller video looks better.
const FEWEST_BITS_PER_PIXEL: f64 = 0.04;

/// A clip that is to have at most `limit` bytes.
pub struct Fitting {
    pub wanted: Plan,
    pub limit: u64,
    pub has_sound: bool,
}

impl Fitting {
    /// So many `bytes`, as bits for each second of the clip.
    fn rate_of(&self, bytes: u64) -> f64 {
        8.0 * bytes as f64 * self.wanted.fps / f64::from(self.wanted.frames)
    }

    /// The bits a second for the sound.
    fn sound_rate(&self) -> f64 {
        let rate = SOUND_SHARE * AIM * self.rate_of(self.limit);
        if self.has_sound { rate.clamp(*SOUND_RATES.start(), *SOUND_RATES.end()) } else { 0.0 }
    }

    /// The first plan to try: the wanted one, unless its sound alone would take too much.
    pub fn first_plan(&self) -> Option<Plan> {
        let is_tight = self.has_sound && self.sound_rate() < *SOUND_RATES.end();
        if is_tight { self.next_plan(self.wanted, self.limit) } else { Some(self.wanted) }
    }

    /// A cheaper plan than `last`, which has made `bytes`. `None` if there is none.
    pub fn next_plan(&self, last: Plan, bytes: u64) -> Option<Plan> {
        let sound_rate = self.sound_rate();
        let room = AIM * self.rate_of(self.limit) - sound_rate;
        if room <= 0.0 {
            return None;
        }
        let plan = Plan { sound_rate: self.has_sound.then_some(sound_rate as u32), ..last };
        // A clip's bytes go roughly with its frames and its pixels.
        let share = (room / (self.rate_of(bytes) - sound_rate).max(room)).min(1.0);
        if !matches!(plan.format, Format::Mp4 | Format::WebM) {
            return self.shrunk(plan, if plan.sound_rate == last.sound_rate { share } else { 1.0 });
        }
        let rate = last.picture_rate.map_or(room, |rate| f64::from(rate) * share);
        let pixels_a_second = f64::from(plan.size[0]) * f64::from(plan.size[1]) * plan.fps;
        let share = rate / (FEWEST_BITS_PER_PIXEL * pixels_a_second);
        self.shrunk(Plan { picture_rate: Some(rate as u32), ..plan }, share.min(1.0))
    }

    /// `plan` with this `share` of its pixels a second.
    fn shrunk(&self, plan: Plan, mut share: f64) -> Option<Plan> {
        if share >= 1.0 {
            return Some(plan);
        }
        let fps = (plan.fps * share).floor().max(SLOWEST_FPS).min(plan.fps);
        share *= plan.fps / fps;
        let mut thrift = plan.thrift;
        while let Some((next, saving)) =
            thrift.next().filter(|_| plan.format == Format::Gif && share < 1.0)
        {
            thrift = next;
            // What that saves is only a guess, so the size waits for the next try.
            share = if thrift.next().is_some() { share / saving } else { 1.0 };
        }
        let size = plan.size.map(|side| (f64::from(side) * share.sqrt().min(1.0)).max(1.0) as u32);
        let frames =
            (f64::from(self.wanted.frames) * fps / self.wanted.fps).round().max(1.0) as u32;
        (size == plan.size || size[0].max(size[1]) >= SMALLEST_SIDE).then_some(Plan {
            size,
            fps,
            frames,
            thrift,
            ..plan
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_song_of_four_minutes_is_planned_into_five_megabytes_at_once() {
        let wanted = Plan::new("a.mp4".as_ref(), [1280, 720], 30.0, 7200, false).unwrap();
        let plan = Fitting { wanted, limit: 5_000_000, has_sound: true }.first_plan().unwrap();
        let rates = [plan.sound_rate, plan.picture_rate].map(Option::unwrap);
        assert_eq!((rates, plan.size, plan.fps), ([77_500; 2], [479, 269], 15.0));
    }
}
