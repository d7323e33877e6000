//! From a sound file to samples, a packet at a time. What symphonia cannot play goes to ffmpeg.

use super::transcoder::{self, Transcoder};
use crate::{Error, Result, asset::MIB};
use std::{
    fs::File,
    io::{ErrorKind, Read},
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
/// For a file that only ffmpeg reads.
const USUAL_SAMPLE_RATE: u32 = 48_000;
/// Players skip a bad packet here and there. More than this many is damage.
const MAX_BAD_PACKETS: u32 = 8;
/// A header that states more frames than this is not believed: a WAV file that was written to a
/// pipe claims to be as long as any can be.
const MAX_STATED_FRAMES: u64 = 1 << 28;

/// This much of a file's start tells what kind it is.
const TELLING_BYTES: u64 = 4096;

/// A short stretch of sound.
pub struct Packet {
    /// Interleaved.
    samples: Vec<f32>,
    channels: usize,
}

impl Packet {
    /// The samples of each moment, one for each channel.
    pub fn frames(&self) -> impl ExactSizeIterator<Item = &[f32]> {
        self.samples.chunks_exact(self.channels)
    }
}

/// An open sound file.
pub struct Decoder {
    path: PathBuf,
    reader: Reader,
    sample_rate: u32,
    frames_found: u64,
}

enum Reader {
    Own(Box<OwnReader>),
    /// With why symphonia gave up, which stands until ffmpeg has done better.
    Ffmpeg(Transcoder, Option<Error>),
}

/// A file that symphonia reads.
struct OwnReader {
    container: Box<dyn FormatReader>,
    song: Song,
    frames_found: u64,
    bad_packets: u32,
}

/// The sound in such a file. A chained Ogg file has one after another.
struct Song {
    codec: Box<dyn AudioDecoder>,
    track_id: u32,
    sample_rate: u32,
    frames_stated: Option<u64>,
}

/// The outcome of some decoding. A decoder's panic is damage like any other.
fn guarded<T>(work: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or(Err(Fault::DecodeError("the decoder failed")))
}

/// The error for the file at `path`, which has this `cause`.
fn refusal(path: &Path, cause: Fault) -> Error {
    let mut start = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(TELLING_BYTES).read_to_end(&mut start));
    let kind = infer::get(&start).map(|kind| kind.extension().to_uppercase());
    let problem = match (cause, kind) {
        (Fault::Unsupported(_), Some(kind)) => {
            format!("this {kind} file has no sound of a kind that goolamp can play")
        }
        (Fault::Unsupported(_), None) => {
            "this is no kind of sound file that goolamp knows".to_owned()
        }
        (Fault::DecodeError(why), _) => format!("this sound file is damaged ({why})"),
        _ => "this sound file is damaged or incomplete".to_owned(),
    };
    let remedy = "use a whole WAV, MP3, M4A, FLAC, AIFF or Ogg Vorbis file, or install ffmpeg for other kinds";
    Error::in_file(path, format!("{problem}; {remedy}"))
}

/// Has ffmpeg read the file at `path` from `start` seconds on, since symphonia has met this `cause`.
fn hand_over(path: &Path, cause: Fault, start: f64, sample_rate: u32) -> Result<Reader> {
    let error = refusal(path, cause);
    match Transcoder::start(path, start, sample_rate) {
        Ok(transcoder) => Ok(Reader::Ffmpeg(transcoder, Some(error))),
        Err(_) => Err(error),
    }
}

impl Decoder {
    /// Opens the file at `path`.
    pub fn open(path: &Path) -> Result<Self> {
        let unreadable =
            |cause| Error::in_file(path, format!("cannot read it: {cause}. Check the path"));
        let file = File::open(path).map_err(unreadable)?;
        if file.metadata().map_err(unreadable)?.len() > MAX_BYTES {
            let problem = format!("it is past the limit of {} MiB; shorten it", MAX_BYTES / MIB);
            return Err(Error::in_file(path, problem));
        }
        let (sample_rate, reader) = match guarded(|| OwnReader::open(file)) {
            Ok(own) => (own.song.sample_rate, Reader::Own(own.into())),
            Err(cause) => (USUAL_SAMPLE_RATE, hand_over(path, cause, 0.0, USUAL_SAMPLE_RATE)?),
        };
        Ok(Self { path: path.to_owned(), reader, sample_rate, frames_found: 0 })
    }

    /// Its length in seconds. It is read to its end, since headers may be wrong.
    pub fn seconds(mut self) -> Result<f64> {
        while self.next_packet()?.is_some() {}
        Ok(self.frames_found as f64 / f64::from(self.sample_rate))
    }

    /// Frames a second.
    pub fn sample_rate(&self) -> u32 {
        self.sample_rate
    }

    /// The next stretch of sound, or `None` at the end.
    pub fn next_packet(&mut self) -> Result<Option<Packet>> {
        let packet = match &mut self.reader {
            Reader::Own(own) => match guarded(|| own.decode_packet()) {
                Ok(packet) => packet,
                Err(cause) if self.frames_found == 0 || matches!(cause, Fault::Unsupported(_)) => {
                    let start = self.frames_found as f64 / f64::from(self.sample_rate);
                    self.reader = hand_over(&self.path, cause, start, self.sample_rate)?;
                    return self.next_packet();
                }
                Err(cause) => return Err(refusal(&self.path, cause)),
            },
            Reader::Ffmpeg(transcoder, doubt) => match (transcoder.next_stretch(), doubt.take()) {
                (Ok(Some(samples)), _) => Some(Packet { samples, channels: transcoder::CHANNELS }),
                (_, Some(error)) => return Err(error),
                (Ok(None), None) => None,
                (Err(cause), None) => return Err(refusal(&self.path, cause.into())),
            },
        };
        self.frames_found += packet.as_ref().map_or(0, |packet| packet.frames().len() as u64);
        Ok(packet)
    }
}

impl Song {
    /// The one that `container` has come to.
    fn of(container: &dyn FormatReader) -> Result<Self, Fault> {
        let no_sound = || Fault::Unsupported("it has no sound in it");
        let track = container.default_track(TrackType::Audio).ok_or_else(no_sound)?;
        let codec = track.codec_params.as_ref().and_then(|all| all.audio()).ok_or_else(no_sound)?;
        let sample_rate = codec.sample_rate.filter(|rate| SAMPLE_RATES.contains(rate));
        Ok(Self {
            sample_rate: sample_rate.ok_or(Fault::Unsupported("its sample rate"))?,
            codec: symphonia::default::get_codecs()
                .make_audio_decoder(codec, &Default::default())?,
            track_id: track.id,
            frames_stated: track.num_frames.filter(|frames| *frames < MAX_STATED_FRAMES),
        })
    }
}

impl OwnReader {
    fn open(file: File) -> Result<Self, Fault> {
        let stream = MediaSourceStream::new(Box::new(file), Default::default());
        let container = symphonia::default::get_probe().probe(
            &Default::default(),
            stream,
            Default::default(),
            Default::default(),
        )?;
        Ok(Self { song: Song::of(&*container)?, container, frames_found: 0, bad_packets: 0 })
    }

    /// Goes on to the next song of a chained file. One at another rate is left to ffmpeg, which resamples.
    fn next_song(&mut self) -> Result<(), Fault> {
        let song = Song::of(&*self.container)?;
        if song.sample_rate != self.song.sample_rate {
            return Err(Fault::Unsupported("its sample rate changes"));
        }
        self.song = song;
        self.frames_found = 0;
        Ok(())
    }

    fn decode_packet(&mut self) -> Result<Option<Packet>, Fault> {
        loop {
            let mut encoded = match self.container.next_packet() {
                Ok(Some(encoded)) if encoded.track_id == self.song.track_id => encoded,
                Ok(Some(_)) => continue,
                Ok(None) => return self.end(),
                Err(Fault::IoError(cause)) if cause.kind() == ErrorKind::UnexpectedEof => {
                    return self.end();
                }
                Err(Fault::ResetRequired) => {
                    self.next_song()?;
                    continue;
                }
                Err(fault) => return Err(fault),
            };
            // Two MP3 files that were joined state the length of the first, and all that follows
            // it would be trimmed off as padding.
            if self.song.frames_stated.is_some_and(|stated| self.frames_found >= stated) {
                encoded.trim_end = Default::default();
            }
            match self.song.codec.decode(&encoded) {
                Ok(sound) => {
                    let mut samples = vec![0.0_f32; sound.samples_interleaved()];
                    sound.copy_to_slice_interleaved(&mut samples);
                    let packet = Packet { samples, channels: sound.num_planes().max(1) };
                    self.frames_found += packet.frames().len() as u64;
                    return Ok(Some(packet));
                }
                Err(Fault::DecodeError(_)) if self.bad_packets < MAX_BAD_PACKETS => {
                    self.bad_packets += 1;
                }
                Err(fault) => return Err(fault),
            }
        }
    }

    /// The end of the file, which is damage if less than half of it was there.
    fn end(&self) -> Result<Option<Packet>, Fault> {
        let least = self.song.frames_stated.map_or(0, |stated| stated / 2).max(1);
        if self.frames_found < least {
            Err(Fault::DecodeError("it is cut short"))
        } else {
            Ok(None)
        }
    }
}
