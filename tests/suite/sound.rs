//! Sound files, and a real sound server.

use crate::{
    cli::assert_fails,
    desktop::{Desktop, Process, eventually},
    goolamp, output_of, text_of,
};
use serde_json::Value;
use std::{fs, path::Path, process::Command};

/// A drum, twice a second.
const DRUM: &str = r"sin(2*PI*60*mod(t\,0.5))*exp(-12*mod(t\,0.5))";

fn make(folder: &Path, name: &str, wave: &str, seconds: u32) {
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
    for name in ["a.wav", "a.mp3", "a.flac", "a.ogg"] {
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
        let arguments = format!("render --size 64x48 --at 2 --seconds 2 --sound a.mp3 -o {name}");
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
fn it_moves_to_a_real_server_which_may_start_late_and_change_its_output() {
    let arguments = "classic --set goo.blobs=[{radius=0.5}] --size 200x200 --no-hint --listen";
    let desktop = Desktop::open(arguments, |command, home| {
        command.env("PULSE_SERVER", format!("unix:{}/pulse-socket", home.display()));
    });
    desktop.says("no sound server");
    let home = desktop.display.home.path();
    let pulse = |line: &str| {
        let mut command = desktop.display.command(line);
        command.env("PULSE_SERVER", format!("unix:{}/pulse-socket", home.display()));
        command.current_dir(home).env("HOME", home).env("XDG_RUNTIME_DIR", home);
        command
    };
    let modules = [
        format!(
            "module-native-protocol-unix socket={}/pulse-socket auth-anonymous=1",
            home.display()
        ),
        "module-null-sink sink_name=speakers norewinds=1".to_owned(),
        "module-null-sink sink_name=headphones norewinds=1".to_owned(),
    ];
    let mut server = pulse("pulseaudio -n --daemonize=no --exit-idle-time=-1");
    let _server = Process::start(server.args(modules.iter().flat_map(|module| ["-L", module])));
    eventually("it listens", || {
        let listeners = pulse("pactl list short source-outputs").output().unwrap();
        (!listeners.stdout.is_empty()).then_some(())
    });
    make(home, "drum.wav", DRUM, 90);
    // At rest the blob ends at x = 152.
    let is_swollen = |shot: &image::RgbImage| shot[(155, 100)][1] < 100;
    for output in ["speakers", "headphones"] {
        desktop.shows("it is at rest", |shot| !is_swollen(shot));
        desktop.toy.idles();
        output_of(&mut pulse(&format!("pactl set-default-sink {output}")));
        let _song = Process::start(&mut pulse(&format!("paplay -d {output} drum.wav")));
        desktop.shows(output, is_swollen);
    }
}
