//! The options that have ffmpeg write each format, with the encoders that it was built with.

use super::plan::{Format, Plan};
use crate::{Error, Result};

/// An encoder's name, and its options.
type Encoder<'a> = (&'static str, &'a str);

/// With fewer bits a second than this, sound is better in one channel and without its highest notes.
const LEAST_STEREO_RATE: u32 = 48_000;

/// The encoders that one ffmpeg has: what `ffmpeg -encoders` prints.
pub struct Encoders(pub String);

impl Encoders {
    /// The first of `choices` that it has, as options.
    fn first_of(&self, choices: &[Encoder<'_>]) -> Result<String> {
        let is_there = |name: &str| self.0.split_whitespace().any(|word| word == name);
        match choices.iter().find(|(name, _)| is_there(name)) {
            Some((name, options)) => Ok(format!("{name} {options}")),
            None => Err(Error::Platform(format!(
                "this ffmpeg was built without {}, which this kind of file needs. Install a fuller \
                 ffmpeg, or write a .gif or .apng file",
                choices[0].0
            ))),
        }
    }

    /// The options for the sound of a video.
    pub fn sound_options(&self, plan: Plan) -> Result<String> {
        let limited = plan.sound_rate.map(|rate| format!("-b:a {rate}"));
        let or = |best| limited.as_deref().unwrap_or(best);
        let encoder = match plan.format {
            Format::WebM => {
                self.first_of(&[("libopus", or("-b:a 160k")), ("libvorbis", or("-q:a 5"))])
            }
            Format::Mov if limited.is_none() => self.first_of(&[("pcm_s16le", "")]),
            _ => self.first_of(&[("aac", or("-b:a 192k"))]),
        }?;
        let is_thin = plan.sound_rate.is_some_and(|rate| rate < LEAST_STEREO_RATE);
        let layout = if is_thin { "-ac 1 -ar 24000" } else { "-ac 2 -ar 48000" };
        Ok(format!("{layout} -c:a {encoder}"))
    }

    /// The options for the pictures of a clip.
    pub fn picture_options(&self, plan: Plan) -> Result<String> {
        let alpha = if plan.is_transparent { "a" } else { "" };
        // Halved colour, which every player takes, needs even sides: an odd one repeats its last line.
        let [right, bottom] = plan.size.map(|side| side % 2);
        let even_sides = format!(
            "pad=iw+{right}:ih+{bottom},fillborders=right={right}:bottom={bottom}:mode=smear,"
        );
        // An encoder may run ahead of its rate by what its buffer holds, which is one second's worth.
        let capped = plan
            .picture_rate
            .map_or(String::new(), |rate| format!("-maxrate {rate} -bufsize {rate}"));
        let rate_or =
            |best| plan.picture_rate.map_or(format!("-b:v {best}"), |rate| format!("-b:v {rate}"));
        let (filters, pixels_and_codec) = match plan.format {
            Format::WebP => {
                let encoder = self.first_of(&[("libwebp_anim", ""), ("libwebp", "")])?;
                return Ok(format!("-f webp -c:v {encoder} -pix_fmt bgra -quality 80 -loop 0"));
            }
            Format::Mov => {
                let encoder = self.first_of(&[("prores_ks", "-profile:v 4444")])?;
                (String::new(), format!("yuv{alpha}444p10le -f mov -c:v {encoder}"))
            }
            Format::WebM => {
                let encoder = self.first_of(&[(
                    "libvpx-vp9",
                    &format!("-crf 24 {} -cpu-used 4", rate_or("0")),
                )])?;
                (even_sides, format!("yuv{alpha}420p -f webm -c:v {encoder}"))
            }
            _ => {
                let mpeg4 = if capped.is_empty() { "-q:v 2".to_owned() } else { rate_or("") };
                let encoder = self.first_of(&[
                    ("libx264", &format!("-crf 17 {capped}")),
                    ("libopenh264", &rate_or("12M")),
                    ("mpeg4", &mpeg4),
                ])?;
                let over_black = if plan.is_transparent { "premultiply=inplace=1," } else { "" };
                (
                    even_sides + over_black,
                    format!("yuv420p -f mp4 -c:v {encoder} -movflags +faststart"),
                )
            }
        };
        // ProRes takes its matrix from the frames' tags, and not from the options.
        Ok(format!(
            "-vf {filters}scale=out_color_matrix=bt709,setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1 \
             -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv \
             -pix_fmt {pixels_and_codec}"
        ))
    }
}
