//! Exported animations, as ffprobe reads them.

use crate::{cli::assert_fails, goolamp, output_of, text_of};
use serde_json::Value;
use std::process::Command;

#[test]
fn each_format_has_the_right_size_frame_count_and_length() {
    let folder = tempfile::tempdir().unwrap();
    for (name, [width, height]) in [
        ("a.gif", [64, 48]),
        ("a.apng", [64, 48]),
        ("a.mp4", [64, 48]),
        ("odd.gif", [65, 47]),
        ("a.webm", [64, 48]),
    ] {
        output_of(
            goolamp(&format!("render -o {name} --size {width}x{height} --seconds 1.5"))
                .current_dir(&folder),
        );
        let options = "-v error -of json -show_entries stream=width,height:packet=duration_time";
        let probe = text_of(
            Command::new("ffprobe").args(options.split(' ')).arg(name).current_dir(&folder),
        );
        let probe: Value = serde_json::from_str(&probe).unwrap();
        let frames = probe["packets"].as_array().unwrap();
        let seconds: f64 = frames
            .iter()
            .map(|frame| frame["duration_time"].as_str().unwrap().parse::<f64>().unwrap())
            .sum();
        assert_eq!(
            [&probe["streams"][0]["width"], &probe["streams"][0]["height"]],
            [width, height],
            "{name}"
        );
        assert!(
            frames.len() == 45 && (seconds - 1.5).abs() < 0.02,
            "{name}: {} frames, {seconds} s",
            frames.len()
        );
    }
    output_of(goolamp("render -o f-%03d.png --size 8x8 --seconds 1 --fps 3").current_dir(&folder));
    assert!(
        folder.path().join("f-002.png").exists() && folder.path().read_dir().unwrap().count() == 8
    );
    assert_fails(
        goolamp("render -o b.mp4 --size 8x8 --seconds 1").current_dir(&folder).env("PATH", ""),
        1,
        "need ffmpeg",
    );
}

#[test]
fn a_loop_ends_one_step_before_its_start() {
    let frames = output_of(&mut goolamp("render -o - --size 96x54 --seconds 4 --fps 15 --loop"));
    let frames: Vec<&[u8]> = frames.chunks(96 * 54 * 4).collect();
    let change = |a: usize, b: usize| {
        frames[a].iter().zip(frames[b]).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>()
    };
    assert!((change(59, 0) / change(0, 1) - 1.0).abs() < 0.2 && change(0, 15) > 3.0 * change(0, 1));
    assert_fails(&mut goolamp("render pond -o - --seconds 1 --loop"), 2, "goo alone");
}

#[cfg(target_os = "linux")]
#[test]
fn a_clip_ten_times_as_long_takes_the_same_memory() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.gif", "a.apng"] {
        let peak_kib = |seconds: &str| -> f64 {
            let arguments = [
                "render",
                "classic",
                "--set",
                "goo.random=9",
                "--size",
                "320x240",
                "-o",
                name,
                "--seconds",
                seconds,
            ];
            let mut command = Command::new("time");
            output_of(
                command
                    .args(["-f", "%M", "-o", "peak", env!("CARGO_BIN_EXE_goolamp")])
                    .args(arguments)
                    .current_dir(&folder),
            );
            std::fs::read_to_string(folder.path().join("peak")).unwrap().trim().parse().unwrap()
        };
        // Holding the longer clip's frames would take 90 MB.
        let (short, long) = (peak_kib("1"), peak_kib("10"));
        assert!(long < short + 8000.0, "{name}: {short} and {long} KiB");
    }
}
