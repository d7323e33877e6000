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
}

#[test]
fn no_preset_jumps_at_the_seam_of_its_loop() {
    for preset in goolamp::Scene::presets() {
        let options = "--size 64x48 --at 1 --seconds 4 --fps 10 --loop --set look.hue_drift=6";
        let frames = output_of(&mut goolamp(&format!("render {preset} -o - {options}")));
        let frames: Vec<&[u8]> = frames.chunks(64 * 48 * 4).collect();
        let change = |at: usize| -> u32 {
            let pairs = frames[at].iter().zip(frames[(at + 1) % 40]);
            pairs.map(|(a, b)| u32::from(a.abs_diff(*b))).sum()
        };
        // The usual steps are those before the blend.
        let usual = (0..29).map(change).max().unwrap();
        assert!(change(39) <= usual + usual / 10, "{preset}: {} against {usual}", change(39));
        assert_eq!(usual == 0, preset == "classic");
    }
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

/// The RGBA frames of a clip, as ffmpeg decodes them with `options`.
fn decode(folder: &std::path::Path, options: &str, name: &str) -> Vec<u8> {
    let arguments = format!("-v error {options} -i {name} -f rawvideo -pix_fmt rgba -");
    output_of(Command::new("ffmpeg").args(arguments.split_whitespace()).current_dir(folder))
}

#[test]
fn a_transparent_scene_keeps_its_alpha_and_mp4_is_over_black() {
    let folder = tempfile::tempdir().unwrap();
    let render = |name: &str| {
        let mut command = goolamp(&format!(
            "render --set look.background=transparent --size 96x64 --seconds 0.2 -o {name}"
        ));
        command.current_dir(&folder);
        command
    };
    let frames = output_of(&mut render("-"));
    assert!(
        frames.chunks(4).any(|pixel| pixel[3] == 255)
            && frames.chunks(4).any(|pixel| pixel[3] < 20)
    );
    let mean_error = |decoded: &[u8], error: fn(&[u8], &[u8]) -> f64| {
        assert_eq!(decoded.len(), frames.len());
        frames.chunks(4).zip(decoded.chunks(4)).map(|(a, b)| error(a, b)).sum::<f64>()
            / (frames.len() / 4) as f64
    };
    // Only libvpx's own decoder reads WebM's alpha.
    for (name, options, limit) in
        [("a.apng", "", 0.0), ("a.mov", "", 1.0), ("a.webm", "-c:v libvpx-vp9", 4.0)]
    {
        output_of(&mut render(name));
        let error =
            mean_error(&decode(folder.path(), options, name), |a, b| a[3].abs_diff(b[3]).into());
        assert!(error <= limit, "{name}: {error}");
    }
    output_of(&mut render("a.webp"));
    let first = image::open(folder.path().join("a.webp")).unwrap().into_rgba8();
    assert!(first.chunks(4).zip(frames.chunks(4)).all(|(a, b)| a[3].abs_diff(b[3]) <= 1));

    assert!(
        String::from_utf8(render("a.mp4").output().unwrap().stderr).unwrap().contains("over black")
    );
    let over_black =
        |a: &[u8], b: &[u8]| (f64::from(a[0]) * f64::from(a[3]) / 255.0 - f64::from(b[0])).abs();
    assert!(mean_error(&decode(folder.path(), "", "a.mp4"), over_black) < 10.0);
}

#[test]
fn max_size_fits_a_clip_and_says_what_it_gave_up() {
    let folder = tempfile::tempdir().unwrap();
    let render = |name: &str, limit: &str| {
        let mut command =
            goolamp(&format!("render --size 160x90 --seconds 2 --max-size {limit} -o {name}"));
        command.current_dir(&folder);
        command
    };
    for (name, limit) in [("a.gif", 100_000), ("a.webp", 25_000)] {
        let said =
            String::from_utf8(render(name, &limit.to_string()).output().unwrap().stderr).unwrap();
        let bytes = folder.path().join(name).metadata().unwrap().len();
        assert!(
            said.contains("and not 160x90 at 30") && (limit / 2..=limit).contains(&bytes),
            "{said} {bytes}"
        );
    }
    assert_fails(&mut render("b.gif", "1KB"), 2, "raise --max-size");
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[test]
fn a_cycle_of_drawings_loops_at_its_natural_length() {
    let scene =
        "morph --set shape.files=['star','moon'] --set shape.hold=0.3 --set shape.duration=1.2";
    let frames = output_of(&mut goolamp(&format!(
        "render {scene} -o - --size 96x54 --fps 10 --at 0.5 --loop"
    )));
    let frames: Vec<&[u8]> = frames.chunks(96 * 54 * 4).collect();
    let change = |a: usize| {
        frames[a]
            .iter()
            .zip(frames[(a + 1) % 30])
            .map(|(a, b)| u32::from(a.abs_diff(*b)))
            .sum::<u32>()
    };
    assert!(frames.len() == 30 && change(29) <= (0..29).map(change).max().unwrap());
}

#[test]
fn a_gif_stores_only_changes_and_gives_up_colours_before_size() {
    let folder = tempfile::tempdir().unwrap();
    let bytes = |name| std::fs::metadata(folder.path().join(name)).unwrap().len();
    let render = |line: &str| output_of(goolamp(&format!("render {line}")).current_dir(&folder));
    for name in ["lamp3d", "classic"] {
        render(&format!("{name} --size 160x90 --seconds 2 --fps 10 -o a.gif"));
        let optimise = ["a.gif", "-coalesce", "-layers", "optimize", "b.gif"];
        output_of(Command::new("convert").args(optimise).current_dir(&folder));
        let [ours, theirs] = ["a.gif", "b.gif"].map(bytes);
        assert!(5 * ours <= 6 * theirs, "{name}: {ours} and {theirs}");
    }

    let words = "--text Hi --size 160x90 --seconds 2 --fps 15";
    render(&format!("{words} -o a.gif"));
    render(&format!("{words} --max-size {} -o b.gif", bytes("a.gif") * 6 / 10));
    assert_eq!(image::image_dimensions(folder.path().join("b.gif")).unwrap(), (160, 90));
}

#[test]
fn a_clock_repeats_from_the_same_time_and_follows_the_zone() {
    let picture = |now: &str| {
        output_of(&mut goolamp(&format!("render clock --size 64x36 --at 2 -o - --now {now}")))
    };
    assert!(
        picture("09:59:59") == picture("9:59:59") && picture("09:59:59") != picture("12:59:59")
    );
    let hour_in = |zone| {
        let state = text_of(goolamp("simulate clock --at 0").env("TZ", zone).env("LC_ALL", "C"));
        let state: Value = serde_json::from_str(&state).unwrap();
        state["clock"]["text"].as_str().unwrap()[..2].parse::<u32>().unwrap()
    };
    // The hour may turn between the two.
    assert!([6, 7].contains(&((24 - hour_in("UTC0") + hour_in("EAST-6")) % 24)));
}

#[test]
fn each_format_gives_back_the_colour_that_was_drawn() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.mov", "a.mp4", "a.webm", "a.gif", "a.apng", "a.webp"] {
        let scene = "classic --set look.background=#ff6000 --size 64x48 --seconds 0.2";
        output_of(goolamp(&format!("render {scene} -o {name}")).current_dir(&folder));
        let pixel = match name {
            // ffmpeg cannot read an animated WebP.
            "a.webp" => image::open(folder.path().join(name)).unwrap().into_rgba8().into_raw(),
            _ => decode(folder.path(), "", name),
        };
        let is_near =
            pixel.iter().zip([0xff, 0x60, 0x00]).all(|(own, wanted)| own.abs_diff(wanted) <= 3);
        assert!(is_near, "{name}: {:x?}", &pixel[..3]);
    }
}

/// An app that the Finder starts has no variables, and its region comes from the system.
#[cfg(target_os = "macos")]
#[test]
fn a_mac_counts_the_hours_as_its_system_does() {
    let ask = "ObjC.unwrap($.NSDateFormatter.dateFormatFromTemplateOptionsLocale('j', 0, $.NSLocale.currentLocale))";
    let pattern = text_of(Command::new("osascript").args(["-l", "JavaScript", "-e", ask]));
    let state = text_of(
        goolamp("simulate clock --at 0 --now 13:05").env_remove("LANG").env_remove("LC_ALL"),
    );
    assert!(state.contains(if pattern.contains('H') { "13:05" } else { "\"1:05" }), "{state}");
}
