//! A sound file, decoded a packet at a time as a world runs through it.

use super::{
    SILENCE,
    analysis::{Analysis, RATE},
};
use crate::{Command, Error, Result, World, asset::MIB};
use std::{
    collections::VecDeque,
    fs::File,
    io::ErrorKind,
    panic::{AssertUnwindSafe, catch_unwind},
    path::{Path, PathBuf},
};
use symphonia::core::{
    codecs::audio::AudioDecoder,
    errors::Error as Fault,
    formats::{FormatReader, TrackType},
    io::MediaSourceStream,
};

const MAX_BYTES: u64 = 2048 * MIB;
const SAMPLE_RATES: std::ops::RangeInclusive<u32> = 4000..=384_000;
/// Players skip a bad packet here and there. More than this many is damage.
const MAX_BAD_PACKETS: u32 = 8;

/// A sound file, and how far a world has heard it.
pub struct Track {
    path: PathBuf,
    /// Until its end.
    decoding: Option<Decoding>,
    waiting: VecDeque<Command>,
    /// How many measurements the world has had.
    heard: u64,
}

struct Decoding {
    format: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    analysis: Analysis,
    /// Samples of one channel so far, and as its header says.
    frames: (u64, Option<u64>),
    bad_packets: u32,
}

/// The outcome of some decoding of the file at `path`. A decoder's panic is damage like any other.
fn decoded<T>(path: &Path, work: impl FnOnce() -> Result<T, Fault>) -> Result<T> {
    let outcome = catch_unwind(AssertUnwindSafe(work));
    outcome.unwrap_or(Err(Fault::DecodeError("the decoder failed"))).map_err(|cause| {
        let remedy = "use a whole WAV, MP3, FLAC or Ogg Vorbis file";
        Error::in_file(path, format!("not a readable sound file ({cause}); {remedy}"))
    })
}

impl Track {
    /// Opens the file, and reads its first sound.
    pub fn open(path: &Path) -> Result<Self> {
        let unreadable =
            |cause| Error::in_file(path, format!("cannot read it: {cause}. Check the path"));
        let file = File::open(path).map_err(unreadable)?;
        if file.metadata().map_err(unreadable)?.len() > MAX_BYTES {
            let problem = format!("it is past the limit of {} MiB; shorten it", MAX_BYTES / MIB);
            return Err(Error::in_file(path, problem));
        }
        let decoding = Some(decoded(path, || Decoding::open(file))?);
        let mut track =
            Self { path: path.to_owned(), decoding, waiting: [SILENCE].into(), heard: 0 };
        track.decode()?;
        Ok(track)
    }

    /// Reads one packet, unless the file has ended.
    fn decode(&mut self) -> Result<()> {
        if let Some(decoding) = &mut self.decoding
            && !decoded(&self.path, || decoding.next_packet(&mut self.waiting))?
        {
            self.decoding = None;
            self.waiting.push_back(SILENCE);
        }
        Ok(())
    }

    /// Runs `world` on to `time`, with each moment of sound at its own time.
    pub fn play(&mut self, world: &mut World, time: f64) -> Result<()> {
        while let at = self.heard as f64 / f64::from(RATE)
            && at <= time + 1e-9
        {
            match self.waiting.pop_front() {
                Some(command) => {
                    world.advance_to(at.min(time));
                    world.apply(command);
                    self.heard += 1;
                }
                None if self.decoding.is_some() => self.decode()?,
                None => break,
            }
        }
        world.advance_to(time);
        Ok(())
    }
}

impl Decoding {
    fn open(file: File) -> Result<Self, Fault> {
        let stream = MediaSourceStream::new(Box::new(file), Default::default());
        let format = symphonia::default::get_probe().probe(
            &Default::default(),
            stream,
            Default::default(),
            Default::default(),
        )?;
        let no_sound = || Fault::Unsupported("it has no sound in it");
        let track = format.default_track(TrackType::Audio).ok_or_else(no_sound)?;
        let codec = track.codec_params.as_ref().and_then(|all| all.audio()).ok_or_else(no_sound)?;
        let rate = codec.sample_rate.filter(|rate| SAMPLE_RATES.contains(rate));
        Ok(Self {
            analysis: Analysis::new(rate.ok_or(Fault::Unsupported("its sample rate"))?),
            decoder: symphonia::default::get_codecs()
                .make_audio_decoder(codec, &Default::default())?,
            track: track.id,
            // A WAV file that was written to a pipe claims to be as long as any can be.
            frames: (0, track.num_frames.filter(|frames| *frames < 1 << 28)),
            bad_packets: 0,
            format,
        })
    }

    /// Adds the measurements of one packet to `heard`, and says whether there are more.
    fn next_packet(&mut self, heard: &mut VecDeque<Command>) -> Result<bool, Fault> {
        let packet = match self.format.next_packet() {
            Err(Fault::IoError(cause)) if cause.kind() == ErrorKind::UnexpectedEof => None,
            // The next song of a chained Ogg file.
            Err(Fault::ResetRequired) => return Ok(false),
            other => other?,
        };
        let Some(packet) = packet else {
            let (found, stated) = self.frames;
            let is_short = found == 0 || stated.is_some_and(|stated| found < stated / 2);
            return if is_short { Err(Fault::DecodeError("it is cut short")) } else { Ok(false) };
        };
        if packet.track_id != self.track {
            return Ok(true);
        }
        match self.decoder.decode(&packet) {
            Ok(sound) => {
                let mut samples = vec![0.0_f32; sound.samples_interleaved()];
                sound.copy_to_slice_interleaved(&mut samples);
                let frames = samples.chunks_exact(sound.num_planes().max(1));
                self.frames.0 += frames.len() as u64;
                heard.extend(frames.filter_map(|channels| self.analysis.push(channels)));
            }
            Err(Fault::DecodeError(_)) if self.bad_packets < MAX_BAD_PACKETS => {
                self.bad_packets += 1
            }
            Err(fault) => return Err(fault),
        }
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{WIDE, preset};
    use rand::RngExt;

    #[test]
    fn a_file_with_damaged_bytes_plays_or_is_refused() {
        let (folder, mut random) = (tempfile::tempdir().unwrap(), rand_pcg::Pcg32::new(1, 1));
        for name in ["a.wav", "a.mp3", "a.flac", "a.ogg"] {
            let (path, mut ffmpeg) =
                (folder.path().join(name), std::process::Command::new("ffmpeg"));
            ffmpeg
                .args("-v error -f lavfi -i sine=d=0.5:r=8000".split(' '))
                .arg(&path)
                .status()
                .unwrap();
            let whole = std::fs::read(&path).unwrap();
            for _ in 0..100 {
                let mut bytes = whole.clone();
                for end in [100, whole.len()] {
                    bytes[random.random_range(0..end)] = random.random();
                }
                std::fs::write(&path, bytes).unwrap();
                let mut world = preset("classic", &[], WIDE);
                match Track::open(&path).and_then(|mut track| track.play(&mut world, 0.4)) {
                    Ok(()) => assert!((0.0..=1.0).contains(&world.state().sound.unwrap().level)),
                    Err(error) => assert!(matches!(error, Error::Input(_))),
                }
            }
        }
    }
}
