//! The panel, files and modes, in a real window.

use crate::{
    desktop::{Desktop, Display, Process, eventually},
    goolamp, output_of,
    user::User,
};
use image::{Rgb, RgbImage};
use std::{fs, process::Command};

const GOO: Rgb<u8> = Rgb([0x76, 0x4c, 0xbe]);
const BACKGROUND: Rgb<u8> = Rgb([0xde, 0xd7, 0xff]);

fn is_empty(shot: &RgbImage) -> bool {
    shot.pixels().all(|pixel| *pixel == BACKGROUND)
}

#[test]
fn saving_screenshots_and_clips_make_files_that_reopen() {
    let mut desktop = Desktop::open("classic --size 480x320 --scale 1", |_, _| {});
    desktop.shows("the hint shows", |shot| !is_empty(shot));
    desktop.xdotool("key space mousemove --window WINDOW 150 100 mousedown 1 sleep 0.3 mouseup 1 sleep 0.3 key ctrl+s sleep 1 key Return");
    desktop.says("in My scenes");
    desktop.xdotool("key F12 F12 g sleep 0.5 key g");
    let [scene, picture, ..] = [
        "Documents/goolamp/Purple blank canvas.toml",
        "Pictures/Purple blank canvas-0001.png",
        "Pictures/Purple blank canvas-0002.png",
        "Pictures/Purple blank canvas-0001.mp4",
    ]
    .map(|name| {
        eventually(name, || {
            Some(desktop.display.home.path().join(name)).filter(|path| path.exists())
        })
    });
    let picture = image::open(picture).unwrap().into_rgba8();
    let reopened = output_of(goolamp("render -o - --size 480x320").arg(scene));
    assert_eq!(picture[(150, 100)].0[..3], GOO.0);
    assert!(
        picture.iter().zip(&reopened).all(|(a, b)| a.abs_diff(*b) <= 1),
        "the screenshot has no hint in it"
    );

    desktop.xdotool("key ctrl+q");
    desktop.quits();
    let resumed = Desktop::open_on(desktop.display, "--resume --no-hint", |_, _| {});
    resumed.shows("the goo is back", |shot| {
        shot.dimensions() == (480, 320) && shot[(150, 100)] == GOO
    });
}

#[test]
fn a_screenshot_is_of_the_scene_that_was_last_asked_for_even_if_that_is_still_opening() {
    let desktop = Desktop::open("classic --size 240x160 --no-hint", |_, _| {});
    desktop.shows("it is blank", |shot| shot[(5, 5)] == BACKGROUND);
    desktop.xdotool("key --delay 0 2 F12 8");
    desktop.says("saved");
    let picture = image::open(desktop.display.home.path().join("Pictures/goolamp-0001.png"));
    assert!(!is_empty(&picture.unwrap().into_rgb8()));
    desktop.shows("the blank canvas is back", |shot| shot[(5, 5)] == BACKGROUND);
}

#[test]
fn quitting_waits_for_a_screenshot_of_a_scene_that_is_still_opening() {
    let mut desktop = Desktop::open("classic --size 240x160 --no-hint", |_, _| {});
    desktop.shows("it is blank", |shot| shot[(5, 5)] == BACKGROUND);
    desktop.xdotool("key --delay 0 2 F12 Escape");
    desktop.quits();
    let picture = image::open(desktop.display.home.path().join("Pictures/goolamp-0001.png"));
    assert!(!is_empty(&picture.unwrap().into_rgb8()));
}

#[test]
fn an_edited_file_reloads_and_a_broken_edit_shows_its_error() {
    let scene = |color| format!("[look]\nmaterial = \"flat\"\nbackground = \"{color}\"");
    let desktop = Desktop::open("mine.toml --size 480x320 --no-hint", |_, home| {
        fs::write(home.join("mine.toml"), scene("#00f")).unwrap()
    });
    let edit =
        |text: String| fs::write(desktop.display.home.path().join("mine.toml"), text).unwrap();
    desktop.shows("it is blue", |shot| shot[(5, 5)] == Rgb([0, 0, 255]));
    edit(scene("#nonsense"));
    let broken = desktop.shows("the error shows", |shot| {
        shot.pixels().filter(|pixel| pixel[0] > 120).count() > 3000
    });
    assert_eq!(broken[(5, 5)], Rgb([0, 0, 255]));
    edit(scene("#0f0"));
    desktop.shows("it is green", |shot| shot.pixels().all(|pixel| *pixel == Rgb([0, 255, 0])));
}

#[test]
fn a_scene_that_is_too_heavy_says_so_and_still_quits() {
    let mut desktop =
        Desktop::open("jelly --size 320x180 --set jelly.grid=[57,32] --set speed=16", |_, _| {});
    desktop.says("too heavy");
    desktop.xdotool("key ctrl+q");
    desktop.quits();
}

#[test]
fn sixty_quick_preset_keys_do_not_pile_up() {
    let mut desktop = Desktop::open("classic --size 320x180 --no-hint", |_, _| {});
    let before = desktop.toy.memory_kib("VmHWM");
    desktop.xdotool(&format!(
        "key --delay 5{} 8 space mousemove --window WINDOW 99 99",
        " 2 7".repeat(30)
    ));
    desktop.shows("it ends on the last", is_empty);
    assert!(desktop.toy.memory_kib("VmHWM") < before + 200_000);
    desktop.xdotool("key ctrl+q");
    desktop.quits();
}

#[test]
fn a_window_of_the_default_size_grows_with_the_scale_factor() {
    for (size, expected) in [("", (600, 840)), ("--size 400x560", (400, 560))] {
        let desktop = Desktop::open_on(
            Display::new("1024x1024"),
            &format!("classic --widget {size}"),
            |command, _| {
                command.env("WINIT_X11_SCALE_FACTOR", "1.5");
            },
        );
        assert_eq!(desktop.screenshot().dimensions(), expected);
    }
}

#[test]
fn a_click_over_the_panel_makes_no_goo() {
    let desktop = Desktop::open("classic --size 800x600 --no-hint", |_, _| {});
    desktop.shows("it is empty", is_empty);
    desktop.xdotool("key space Tab mousemove --window WINDOW 788 320");
    desktop.shows("the panel opens", |shot| shot[(788, 320)][0] < 80);
    // The picture has shrunk to 53%, into the left of the window.
    desktop.xdotool("mousedown 1 sleep 0.2 mouseup 1 mousemove --window WINDOW 106 300 mousedown 1 sleep 0.2 mouseup 1 key Escape");
    desktop.shows("only the click beside it made goo", |shot| {
        shot[(200, 300)] == GOO && shot[(788, 320)] == BACKGROUND
    });
    desktop.xdotool("key ctrl+z");
    desktop.shows("that is undone", is_empty);
}

#[test]
fn dragging_the_stick_stretches_it_and_makes_no_goo() {
    let desktop = Desktop::open(
        "classic --size 400x400 --no-hint --set stick={position=[0,0],radius=0.5,color=\"#f00\"}",
        |_, _| {},
    );
    let red = Rgb([255, 0, 0]);
    let at_rest = desktop.shows("the knob is in the middle", |shot| {
        shot[(200, 200)] == BACKGROUND && shot[(280, 200)] == red
    });
    desktop
        .xdotool("mousemove --window WINDOW 200 200 mousedown 1 mousemove --window WINDOW 380 200");
    desktop.shows("the knob is at the rim", |shot| {
        shot[(200, 200)] == red && shot[(280, 200)] == BACKGROUND
    });
    desktop.xdotool("mouseup 1");
    // The bar comes and goes below these rows.
    desktop.shows("it springs back", |shot| {
        shot.rows().take(320).flatten().eq(at_rest.rows().take(320).flatten())
    });
    desktop.xdotool("keydown w");
    desktop
        .shows("W pushes it up", |shot| shot[(200, 200)] == red && shot[(200, 120)] == BACKGROUND);
    desktop.xdotool("keyup w");
}

#[test]
fn a_screensaver_fills_the_screen_and_quits_on_input() {
    let mut desktop = Desktop::open("classic --screensaver", |_, _| {});
    desktop.shows("it is fullscreen", |shot| shot.width() == 1024 && is_empty(shot));
    desktop.xdotool("key x");
    desktop.quits();
}

#[test]
fn the_mouse_alone_reaches_every_scene_changes_a_colour_pauses_and_quits() {
    let mut user = User::open(Display::new("700x600"), "goo --size 480x520");
    let mut names: Vec<_> = goolamp::Scene::presets().collect();
    // In the picker's order, to scroll little.
    let place = |name: &str| {
        crate::text_of(&mut goolamp(&format!("scene {name}")))
            .lines()
            .nth(2)
            .map(|line| (line.find(','), line.to_owned()))
    };
    names.sort_by_cached_key(|name| (*name == "classic", place(name)));
    for name in names {
        let text = crate::text_of(&mut goolamp(&format!("scene {name}")));
        user.press_all(&["Scenes", text.lines().next().unwrap().trim_start_matches("# ")]);
        user.says(&format!("opened {name}\n"));
    }
    user.shows("classic is back", |shot| shot[(5, 5)] == BACKGROUND);
    user.press("Pause");
    user.xdotool("mousemove --window WINDOW 100 100 sleep 0.2 mousedown 1 sleep 0.3 mouseup 1");
    assert_eq!(user.still()[(100, 100)], GOO);
    user.press_all(&["Colours", "Candy"]);
    user.shows("it is pink, on a dark ground", |shot| {
        shot[(100, 100)] == Rgb([0xff, 0x2d, 0x6f]) && shot[(5, 5)][1] < 20
    });
    user.press("Quit");
    user.desktop.quits();
}

fn is_on_top(desktop: &Desktop) -> bool {
    desktop.display.run(&format!("xprop -id {}", desktop.window)).contains("_NET_WM_STATE_ABOVE")
}

#[test]
fn the_mouse_alone_moves_resizes_and_recolours_the_widget_which_comes_back_so() {
    let mut desktop = Desktop::open("--widget --size 300x360 --fps 10 --no-hint", |_, _| {});
    let geometry = |desktop: &Desktop| {
        desktop.xdotool("getwindowgeometry WINDOW").split_once('\n').unwrap().1.to_owned()
    };
    let drag = |desktop: &Desktop, from: &str, by: &str| {
        let before = geometry(desktop);
        desktop.point_at(from);
        desktop.xdotool(&format!("mousedown 1 sleep 0.8 mousemove_relative -- {by} sleep 0.3 mousemove_relative -- {by} sleep 0.3 mouseup 1"));
        eventually("it has followed", || (geometry(desktop) != before).then_some(()));
    };
    let choose = |desktop: &Desktop, row: u8| {
        desktop.click(&desktop.over_the_foot(0.0, 38.0));
        desktop.click(&desktop.over_the_foot(30.0, 82.0 + 34.5 * f32::from(3 - row)));
    };
    drag(&desktop, "150 260", "-40 -20");
    drag(&desktop, &desktop.over_the_foot(48.0, 38.0), "30 70");
    choose(&desktop, 0);
    choose(&desktop, 1);
    eventually("it is no longer on top", || (!is_on_top(&desktop)).then_some(()));
    let left = geometry(&desktop);
    choose(&desktop, 2);
    desktop.window = eventually("it is a window", || {
        Some(desktop.display.toy_window()).filter(|window| *window != desktop.window)
    });
    desktop.shows("it is wide", |shot| shot.width() > 900);
    desktop.toy.signal("TERM");
    desktop.quits();

    let mut desktop = Desktop::open_on(desktop.display, "--widget --fps 10 --no-hint", |_, _| {});
    assert_eq!(geometry(&desktop), left);
    desktop.shows("the wax is green", |shot| {
        shot.pixels()
            .filter(|pixel| pixel[1] > 150 && pixel[1] > pixel[0] && pixel[2] < 120)
            .count()
            > 500
    });
    choose(&desktop, 3);
    desktop.quits();
}

#[test]
fn a_widget_that_cannot_be_transparent_still_shows_and_moves() {
    let desktop = Desktop::open("classic --widget --size 480x320 --no-hint", |_, _| {});
    desktop.shows("it is opaque and says so", |shot| shot[(5, 5)] == BACKGROUND && !is_empty(shot));
    eventually("it is kept on top", || is_on_top(&desktop).then_some(()));
    let before = desktop.xdotool("getwindowgeometry WINDOW");
    desktop.xdotool("mousemove --window WINDOW 99 99 keydown alt sleep 0.2 mousedown 1 sleep 0.3 mousemove_relative 40 0 sleep 0.2 mousemove_relative 40 0 sleep 0.2 mouseup 1 keyup alt");
    eventually("it has moved", || {
        (desktop.xdotool("getwindowgeometry WINDOW") != before).then_some(())
    });
}

#[test]
fn it_draws_under_wayland() {
    let runtime = tempfile::tempdir().unwrap();
    let options = [
        "--backend=headless-backend.so",
        "--use-pixman",
        "--socket=toy",
        "--idle-time=0",
        "--log=/dev/null",
    ];
    let _weston =
        Process::start(Command::new("weston").args(options).env("XDG_RUNTIME_DIR", runtime.path()));
    eventually("weston listens", || runtime.path().join("toy").exists().then_some(()));
    let log = runtime.path().join("protocol");
    let mut command = goolamp("--size 200x150 --widget");
    command
        .env("XDG_RUNTIME_DIR", runtime.path())
        .env("WAYLAND_DISPLAY", "toy")
        .env("HOME", runtime.path())
        .env("WAYLAND_DEBUG", "client");
    let mut toy = Process::start(command.stderr(fs::File::create(&log).unwrap()));
    let protocol = eventually("it has shown 30 frames", || {
        assert!(toy.0.try_wait().unwrap().is_none());
        fs::read_to_string(&log).ok().filter(|log| log.matches(".attach(wl_buffer").count() > 30)
    });
    assert!(protocol.contains("set_title(\"goolamp\")") && !protocol.contains("opaque\n"));
    assert!(protocol.contains("cannot keep itself on top"));

    // Like GNOME, weston has no layer shell.
    let mut wallpaper = goolamp("--wallpaper");
    wallpaper.env("XDG_RUNTIME_DIR", runtime.path()).env("WAYLAND_DISPLAY", "toy");
    crate::cli::assert_fails(&mut wallpaper, 1, "looping video");
}

#[test]
#[ignore = "takes ten minutes: scripts/test -- --ignored --nocapture ten_minutes"]
fn ten_minutes_in_a_window_leave_memory_flat() {
    let desktop = Desktop::open("playground --size 400x240 --fps 20", |_, _| {});
    let minute = |_| {
        for click in 0..30 {
            desktop.xdotool(&format!(
                "mousemove --window WINDOW {} 60 mousedown 1 sleep 0.1 mouseup 1 sleep 1.9",
                20 + 12 * click
            ));
        }
        desktop.toy.memory_kib("VmRSS")
    };
    let kib: Vec<u64> = (0..10).map(minute).collect();
    println!("resident KiB by minute: {kib:?}");
    assert!(kib[9] < kib[1] + 4096);
}
