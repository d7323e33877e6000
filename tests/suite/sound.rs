//! Sound files.

use crate::{cli::assert_fails, desktop::command_of, goolamp, output_of, text_of};
use serde_json::Value;
use std::{fs, path::Path, process::Command};

/// A drum, twice a second.
pub const DRUM: &str = r"sin(2*PI*60*mod(t\,0.5))*exp(-12*mod(t\,0.5))";
const TONE: &str = "0.5*sin(2*PI*110*t)";

/// Writes a sound file of `wave`, an expression of ffmpeg's.
pub fn make(folder: &Path, name: &str, wave: &str, seconds: u32) {
    let source = format!("aevalsrc={wave}:d={seconds}:s=22050");
    output_of(
        Command::new("ffmpeg").args(["-f", "lavfi", "-i", &source, name]).current_dir(folder),
    );
}

fn state(folder: &Path, arguments: &str) -> Value {
    serde_json::from_str(&text_of(goolamp(&format!("simulate {arguments}")).current_dir(folder)))
        .unwrap()
}

#[test]
fn every_kind_of_file_moves_every_layer_and_silence_moves_none() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for name in ["a.wav", "a.mp3", "a.flac", "a.ogg", "a.m4a", "a.aiff", "a.opus", "a.wma"] {
        make(folder, name, DRUM, 5);
        let sound = &state(folder, &format!("goo --at 9 --sound {name}"))["sound"];
        assert!(sound["beats"] == 10 && sound["level"] == 0.0, "{name}: {sound}");
    }
    make(folder, "silence.wav", "0", 5);
    let scene = "playground --set lamp3d.resolution=32 --at 3.1";
    let [plain, silent, moved] = ["", "--sound silence.wav", "--sound a.wav"]
        .map(|sound| state(folder, &format!("{scene} {sound}")));
    for layer in ["goo", "wax", "jelly", "water", "lamp3d"] {
        assert!(plain[layer] == silent[layer] && plain[layer] != moved[layer], "{layer}");
    }
    let lines = text_of(
        goolamp(&format!("simulate {scene} --every 0.1 --sound a.wav")).current_dir(folder),
    );
    assert_eq!(serde_json::from_str::<Value>(lines.lines().last().unwrap()).unwrap(), moved);
}

#[test]
fn a_video_carries_the_track_and_does_not_strobe() {
    let folder = tempfile::tempdir().unwrap();
    make(folder.path(), "a.mp3", DRUM, 3);
    let render = |name| {
        let arguments =
            format!("render --size 64x48 --at 2 --seconds 2 --set beat=0 --sound a.mp3 -o {name}");
        output_of(goolamp(&arguments).current_dir(&folder))
    };
    for name in ["a.mp4", "a.webm", "a.mov"] {
        render(name);
        let options = "-v error -of csv=p=0 -show_entries stream=codec_type:format=duration";
        let probe =
            text_of(Command::new("ffprobe").args(options.split(' ')).arg(folder.path().join(name)));
        assert!(probe.starts_with("video\naudio\n2.0"), "{name}: {probe}");
    }
    let frames = render("-");
    let light = |frame: &[u8]| {
        frame.chunks(4).flat_map(|pixel| &pixel[..3]).map(|value| f64::from(*value)).sum()
    };
    let lights: Vec<f64> = frames.chunks(64 * 48 * 4).map(light).collect();
    assert!(lights.windows(2).all(|pair| (pair[1] / pair[0] - 1.0).abs() < 0.05), "{lights:?}");
}

#[test]
fn a_damaged_or_huge_file_is_refused_and_a_long_one_takes_no_more_memory() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    make(folder, "short.wav", DRUM, 2);
    make(folder, "long.wav", DRUM, 400);
    let whole = fs::read(folder.join("short.wav")).unwrap();
    fs::write(folder.join("cut.wav"), &whole[..3000]).unwrap();
    fs::write(folder.join("text.mp3"), "not a song\n".repeat(500)).unwrap();
    make(folder, "a.opus", DRUM, 1);
    let mut without_ffmpeg = goolamp("simulate --at 1 --sound a.opus");
    assert_fails(without_ffmpeg.current_dir(folder).env("PATH", ""), 2, "install ffmpeg");
    fs::File::create(folder.join("huge.wav")).unwrap().set_len(3 << 30).unwrap();
    for (name, words) in [
        ("cut.wav", "cut short"),
        ("text.mp3", "WAV, MP3"),
        ("huge.wav", "limit"),
        ("no.ogg", "path"),
    ] {
        assert_fails(
            goolamp(&format!("simulate --at 1 --sound {name}")).current_dir(folder),
            2,
            words,
        );
    }
    let [short, long] = ["short.wav", "long.wav"].map(|name| {
        let mut command = Command::new("time");
        command.args([
            "-f",
            "%M",
            "-o",
            "peak",
            env!("CARGO_BIN_EXE_goolamp"),
            "simulate",
            "--at",
            "400",
        ]);
        output_of(command.args(["--sound", name]).current_dir(folder));
        fs::read_to_string(folder.join("peak")).unwrap().trim().parse::<u32>().unwrap()
    });
    assert!(long < short + 4000, "{short} and {long} KiB");
}

#[test]
fn a_file_that_players_take_is_carried_whole_whatever_ffmpeg_would_say_of_it() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    make(folder, "a.mp3", TONE, 1);
    make(folder, "a.flac", TONE, 3);
    let song = fs::read(folder.join("a.mp3")).unwrap();
    let flac = fs::read(folder.join("a.flac")).unwrap();
    // An ID3 tag of 32 bytes, with a cover that is said to be a PNG file and is none.
    let tag = b"ID3\x03\0\0\0\0\0\x20APIC\0\0\0\x16\0\0\0image/png\0\x03\0not a png";
    for (name, bytes, seconds_of_sound) in [
        ("cover.mp3", [tag, &song[..]].concat(), 1.0),
        ("joined.mp3", song.repeat(2), 2.0),
        ("cut.flac", flac[..flac.len() * 3 / 4].to_vec(), 2.0),
    ] {
        fs::write(folder.join(name), bytes).unwrap();
        let render = format!("render classic --size 16x16 --seconds 3 --sound {name} -o a.mp4");
        output_of(goolamp(&render).current_dir(folder));
        let samples = output_of(
            command_of("ffmpeg -v error -i a.mp4 -f s8 -ac 1 -ar 1000 -").current_dir(folder),
        );
        let last_sound =
            samples.iter().rposition(|sample| sample.cast_signed().abs() > 20).unwrap();
        assert!(
            (last_sound as f64 / 1000.0 - seconds_of_sound).abs() < 0.3,
            "{name}: {last_sound}"
        );
        let heard =
            state(folder, &format!("classic --at {} --sound {name}", seconds_of_sound - 0.3));
        assert!(heard["sound"]["level"].as_f64().unwrap() > 0.5, "{name}: {heard}");
    }
    // Damage is found before anything is drawn, and so with no adapter.
    fs::write(folder.join("stub.flac"), &flac[..flac.len() / 3]).unwrap();
    let mut render = goolamp("render --seconds 3 --sound stub.flac -o b.mp4");
    assert_fails(render.current_dir(folder).env("WGPU_BACKEND", "none"), 2, "cut short");
}

#[test]
fn with_no_length_a_video_is_as_long_as_its_song() {
    let folder = tempfile::tempdir().unwrap();
    make(folder.path(), "a.m4a", TONE, 3);
    let run = |line: &str| goolamp(&format!("render classic --size 16x16 --sound a.m4a {line}"));
    output_of(run("--at 1 -o a.mp4").current_dir(&folder));
    let probe = "ffprobe -v error -of csv=p=0 -show_entries format=duration a.mp4";
    let seconds: f64 = text_of(command_of(probe).current_dir(&folder)).trim().parse().unwrap();
    assert!((seconds - 2.0).abs() < 0.15, "{seconds}");
    assert_fails(run("--at 9 -o a.mp4").current_dir(&folder), 2, "lower --at");
}

#[test]
fn every_part_of_a_chained_file_plays_and_so_does_surround_sound() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    make(folder, "a.wav", DRUM, 2);
    let convert = |options: &str| {
        output_of(command_of(&format!("ffmpeg -i a.wav {options}")).current_dir(folder));
        fs::read(folder.join(options.rsplit(' ').next().unwrap())).unwrap()
    };
    let first = convert("first.ogg");
    for (name, second) in
        [("same.ogg", convert("second.ogg")), ("faster.ogg", convert("-ar 44100 third.ogg"))]
    {
        fs::write(folder.join(name), [first.clone(), second].concat()).unwrap();
        assert_eq!(
            state(folder, &format!("goo --at 9 --sound {name}"))["sound"]["beats"],
            8,
            "{name}"
        );
    }
    convert("-ac 6 six.m4a");
    assert_eq!(state(folder, "goo --at 9 --sound six.m4a")["sound"]["beats"], 4);
}

#[test]
fn max_size_thins_the_sound_too() {
    let folder = tempfile::tempdir().unwrap();
    make(folder.path(), "noise.mp3", r"random(0)-0.5", 6);
    for name in ["a.mp4", "a.webm"] {
        let arguments = format!(
            "render goo --size 160x90 --fps 15 --sound noise.mp3 --max-size 100KB -o {name}"
        );
        output_of(goolamp(&arguments).current_dir(&folder));
        let probe =
            format!("ffprobe -v error -of csv=p=0 -show_entries stream=codec_type,width {name}");
        assert_eq!(text_of(command_of(&probe).current_dir(&folder)), "video,160\naudio\n");
        assert!(folder.path().join(name).metadata().unwrap().len() <= 100_000);
    }
}
