//! Nothing of the user's is lost when the disk fills, a signal comes or the display goes.

use crate::{
    cli::assert_fails,
    desktop::{Desktop, Process, eventually},
    goolamp, text_of,
};
use std::{fs, os::unix::fs::PermissionsExt, path::Path, process::Command};

/// Puts a program called ffmpeg, which runs `script`, first on `command`'s path.
fn fake_ffmpeg(command: &mut Command, folder: &Path, script: &str) {
    let (path, file) = (std::env::var("PATH").unwrap(), folder.join("ffmpeg"));
    fs::write(
        &file,
        format!("#!/bin/sh\ncase $* in *rawvideo*) {script};; *) echo libx264;; esac"),
    )
    .unwrap();
    fs::set_permissions(file, fs::Permissions::from_mode(0o755)).unwrap();
    command.env("PATH", format!("{}:{path}", folder.display()));
}

/// How many blobs the window was left with.
fn saved_goo(desktop: &Desktop) -> usize {
    let place = desktop.display.home.path().join(".config/goolamp/places/window.toml");
    fs::read_to_string(place).unwrap().matches("[[pose.played.goo.blobs]]").count()
}

fn with_one_blob() -> Desktop {
    let desktop = Desktop::open("classic --size 320x180 --no-hint", |_, _| {});
    desktop.xdotool("key space mousemove --window WINDOW 99 99 mousedown 1 sleep 0.3 mouseup 1");
    desktop.shows("there is goo", |shot| shot[(99, 99)] != shot[(300, 5)]);
    desktop
}

#[test]
fn a_full_disk_fails_says_why_and_keeps_the_old_clip() {
    for name in ["a.mp4", "a.webm", "a.gif", "a.apng"] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), "old").unwrap();
        let script = format!(
            "trap '' XFSZ; ulimit -f 4; exec \"$0\" render classic --set goo.random=8 --size 320x180 --seconds 4 -o {name}"
        );
        let mut command = Command::new("bash");
        command.args(["-c", &script, env!("CARGO_BIN_EXE_goolamp")]).current_dir(&folder);
        assert_fails(&mut command, 1, "File too large");
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), b"old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}

#[test]
fn a_killed_ffmpeg_gives_a_reason() {
    let (folder, mut command) =
        (tempfile::tempdir().unwrap(), goolamp("render -o a.mp4 --size 8x8 --seconds 1"));
    fake_ffmpeg(&mut command, folder.path(), "kill -s KILL $$");
    assert_fails(command.current_dir(&folder), 1, "SIGKILL");
}

#[test]
fn a_signal_during_a_render_leaves_the_old_file_and_no_other() {
    for (name, signal) in [("a.gif", "INT"), ("a.mp4", "INT"), ("a.mp4", "TERM"), ("a.apng", "HUP")]
    {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), "old").unwrap();
        let mut toy = Process::start(
            goolamp(&format!("render -o {name} --size 64x64 --seconds 9000")).current_dir(&folder),
        );
        let files = || folder.path().read_dir().unwrap().count();
        eventually("a draft appears", || (files() == 2).then_some(()));
        toy.signal(signal);
        assert!(toy.exit_code() == Some(1) && files() == 1, "{signal}");
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), b"old");
    }
}

#[test]
fn a_bad_folder_is_found_before_a_day_of_wax_is_simulated() {
    for arguments in [
        "render lamp --at 86000 -o no/such/a.png",
        "render lamp --at 86000 --seconds 1 -o no/f-%d.png",
    ] {
        assert_fails(goolamp(arguments).env("WGPU_BACKEND", "none"), 1, "folder exists");
    }
}

#[test]
fn a_signal_saves_the_scene_as_quitting_does() {
    for signal in ["TERM", "INT", "HUP"] {
        let mut desktop = with_one_blob();
        desktop.toy.signal(signal);
        desktop.quits();
        assert_eq!(saved_goo(&desktop), 1, "{signal}");
    }
}

#[test]
fn a_vanished_display_gives_a_message_and_saves_the_scene() {
    for keeps_moving in [false, true] {
        let mut desktop = with_one_blob();
        desktop.xdotool(if keeps_moving { "key space sleep 1.5" } else { "sleep 0.5" });
        desktop.display.server.signal("TERM");
        assert_eq!(desktop.exit_code(), Some(1), "{}", desktop.log());
        assert!(
            desktop.log().contains("display was lost") && !desktop.log().contains("panicked"),
            "{}",
            desktop.log()
        );
        assert_eq!(saved_goo(&desktop), 1);
    }
}

#[test]
fn a_last_scene_that_will_not_open_is_kept() {
    for (text, kept) in [
        ("version = 99", ".config/goolamp/goolamp-0001.toml"),
        ("words.text = '\u{50000}'", "Documents/goolamp/From the window.toml"),
    ] {
        let mut desktop = Desktop::open("--resume --size 320x180", |_, home| {
            fs::create_dir_all(home.join(".config/goolamp")).unwrap();
            fs::write(home.join(".config/goolamp/last.toml"), text).unwrap();
        });
        desktop.says(kept);
        desktop.xdotool("key ctrl+q");
        desktop.quits();
        assert_eq!(fs::read_to_string(desktop.display.home.path().join(kept)).unwrap(), text);
    }
}

#[test]
fn a_clip_that_fails_while_quitting_says_so() {
    let mut desktop = Desktop::open("classic --size 320x180", |command, home| {
        fake_ffmpeg(command, home, "cat >/dev/null; echo No space left >&2");
    });
    desktop.xdotool("key g sleep 0.3 key ctrl+q");
    assert_eq!(desktop.exit_code(), Some(1));
    desktop.says("the clip was not saved: ffmpeg failed: No space left");
}

#[test]
fn recording_takes_no_more_memory_as_it_goes_on() {
    let arguments = "lamp --size 320x180 --set wax={resolution=512,start='cold'} --set speed=0.02";
    let desktop = Desktop::open(arguments, |_, _| {});
    desktop.xdotool("key g sleep 2");
    desktop.says("recording");
    let before = desktop.toy.memory_kib("VmRSS");
    // Frames of these four seconds would take 700 MB.
    desktop.xdotool("sleep 4");
    assert!(desktop.toy.memory_kib("VmRSS") < before + 60_000);
    desktop.toy.signal("KILL");
}

#[test]
fn video_is_in_a_form_that_every_player_takes() {
    let folder = tempfile::tempdir().unwrap();
    for (name, codec) in [("a.mp4", "h264"), ("a.webm", "vp9")] {
        text_of(
            goolamp(&format!("render -o {name} --size 65x47 --seconds 0.2")).current_dir(&folder),
        );
        let options = "-v error -of csv=p=0 -show_entries stream=codec_name,width,height,pix_fmt,color_space,color_transfer,color_primaries";
        let probe = text_of(
            Command::new("ffprobe").args(options.split(' ')).arg(name).current_dir(&folder),
        );
        assert_eq!(probe.trim(), format!("{codec},66,48,yuv420p,bt709,iec61966-2-1,bt709"));
    }
}

#[test]
fn a_signal_ends_a_wait_that_would_last_hours() {
    for arguments in [
        "render lamp3d --loop --at 80000 -o a.gif",
        "render lamp3d --seconds 1 --at 80000 -o a.mp4",
        "render lamp --set wax.resolution=512 --set speed=16 --at 80000 -o a.png",
    ] {
        let folder = tempfile::tempdir().unwrap();
        let mut toy = Process::start(goolamp(arguments).current_dir(&folder));
        eventually("it is at work", || (toy.processor_hundredths() > 150).then_some(()));
        toy.signal("INT");
        assert_eq!(toy.exit_code(), Some(1), "{arguments}");
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}

#[test]
fn a_signal_gives_up_a_clip_that_quitting_waits_for() {
    let mut desktop = Desktop::open("classic --size 320x180", |command, home| {
        fake_ffmpeg(command, home, "exec sleep 600");
    });
    desktop.xdotool("key g sleep 0.3 key ctrl+q");
    desktop.says("gives it up");
    let pictures = desktop.display.home.path().join("Pictures");
    let files = || pictures.read_dir().map_or(0, Iterator::count);
    eventually("a draft appears", || (files() == 2).then_some(()));
    desktop.toy.signal("INT");
    assert_eq!((desktop.exit_code(), files()), (Some(1), 0));
}

#[test]
fn ffmpeg_may_grumble_but_must_have_the_encoder() {
    let folder = tempfile::tempdir().unwrap();
    let render = |name: &str| {
        let mut command = goolamp(&format!("render classic -o {name} --size 8x8 --seconds 1"));
        fake_ffmpeg(&mut command, folder.path(), "cat >/dev/null; echo no version information >&2");
        command.current_dir(&folder);
        command
    };
    text_of(&mut render("a.mp4"));
    assert_fails(&mut render("a.webp"), 1, "built without libwebp");
}

#[test]
fn a_bad_setting_is_no_fault_of_the_last_scene() {
    let home = tempfile::tempdir().unwrap();
    let config = home.path().join("goolamp");
    fs::create_dir(&config).unwrap();
    fs::write(config.join("last.toml"), "[goo]").unwrap();
    fs::write(home.path().join("bad.png"), "no picture").unwrap();
    let mut resume = goolamp("--resume --set look.background=bad.png");
    resume.current_dir(&home).env("XDG_CONFIG_HOME", home.path()).env("HOME", home.path());
    assert_fails(&mut resume, 2, "bad.png");
    assert_eq!(
        fs::read(home.path().join("Documents/goolamp/From the window.toml")).unwrap(),
        b"[goo]"
    );
}

#[test]
fn no_output_replaces_an_input_by_any_path() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    fs::write(file("c.svg"), include_str!("../../assets/shapes/cat.svg")).unwrap();
    fs::write(file("f-2.png"), include_bytes!("../../assets/goolamp.png")).unwrap();
    fs::write(file("scene.toml"), "look.background = 'f-2.png'").unwrap();
    std::os::unix::fs::symlink("f-2.png", file("soft.png")).unwrap();
    fs::hard_link(file("f-2.png"), file("hard.png")).unwrap();
    crate::sound::make(folder.path(), "v.mp4", crate::sound::DRUM, 1);
    let contents = || ["c.svg", "f-2.png", "v.mp4"].map(|name| fs::read(file(name)).unwrap());
    let before = contents();
    for arguments in [
        "render f-2.png -o ./f-2.png",
        "render goo --sound v.mp4 -o v.mp4",
        "msdf c.svg -o c.svg",
        "render scene.toml -o soft.png",
        "render scene.toml --set look.background=#000 -o hard.png",
        "render goo --set look.background=soft.png --seconds 1 -o f-%d.png",
    ] {
        assert_fails(goolamp(arguments).current_dir(&folder), 2, "would be lost");
    }
    assert!(contents() == before && folder.path().read_dir().unwrap().count() == 6);
}

#[test]
fn an_empty_scene_file_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for contents in ["", "\u{feff}\r\n", "\0\0\0"] {
        fs::write(folder.path().join("a.toml"), contents).unwrap();
        assert_fails(
            goolamp("simulate a.toml --at 0").current_dir(&folder),
            2,
            "this file is empty",
        );
    }
}

#[test]
fn a_picture_in_inks_or_greys_has_the_colours_of_its_profile() {
    let folder = tempfile::tempdir().unwrap();
    let run =
        |line: String| crate::output_of(crate::desktop::command_of(&line).current_dir(&folder));
    let profiles = "/usr/share/color/icc/ghostscript";
    for (color, profile, kind) in [
        ("rgb(21,149,76)", "default_cmyk", "ColorSeparation"),
        ("rgb(90,90,90)", "ps_gray", "Grayscale"),
    ] {
        let srgb = format!("-profile {profiles}/srgb.icc");
        run(format!(
            "convert -size 16x16 xc:{color} -type TrueColor {srgb} -profile {profiles}/{profile}.icc -type {kind} a.jpg"
        ));
        let expected = run(format!("convert a.jpg {srgb} -depth 8 rgb:-"));
        let mut render = goolamp("render classic --set look.background=a.jpg --size 16x16 -o -");
        let drawn = crate::output_of(render.current_dir(&folder));
        let is_near = (0..3).all(|part| drawn[part].abs_diff(expected[part]) <= 4);
        assert!(is_near && drawn[3] == 255, "{profile}: {:?} {:?}", &drawn[..4], &expected[..3]);
    }
}
