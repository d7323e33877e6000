//! The wallpaper and the screensaver, under real X servers, sway and xscreensaver.

use crate::{
    cli::assert_fails,
    desktop::{Desktop, Display, Process, eventually},
    goolamp, output_of, text_of,
};
use image::{Rgb, RgbImage};
use std::{
    fs,
    os::unix::fs::PermissionsExt,
    path::Path,
    process::{Command, Stdio},
};

pub const LAVENDER: Rgb<u8> = Rgb([0xde, 0xd7, 0xff]);
pub const RED: Rgb<u8> = Rgb([255, 0, 0]);
/// A scene whose one blob moves up the middle, and leaves the corners bare.
pub const MOVING: &str = "classic --set goo.blobs=[{velocity=[0,0.5]}]";
pub const A_RED_WINDOW: &str = "classic --set look.background=#f00 --no-hint --size 200x200";

/// The first picture from `shoot` that has each colour at its place.
#[track_caller]
pub fn shows(shoot: impl Fn() -> RgbImage, colors: &[((u32, u32), Rgb<u8>)]) -> RgbImage {
    eventually(&format!("it shows {colors:?}"), || {
        Some(shoot()).filter(|shot| {
            colors.iter().all(|((x, y), color)| shot.get_pixel_checked(*x, *y) == Some(color))
        })
    })
}

/// `line`, split at spaces, as a user who is not root: sway and xscreensaver refuse root.
pub fn unprivileged(line: &str, home: &Path) -> Command {
    let is_root = text_of(Command::new("id").arg("-u")).trim() == "0";
    if is_root {
        output_of(Command::new("chown").args(["-R", "65534:65534"]).arg(home));
    }
    let mut command = Command::new("setpriv");
    command.args(["--reuid=65534", "--regid=65534", "--clear-groups"].iter().filter(|_| is_root));
    command.args(line.split(' ')).current_dir(home).env("HOME", home).env("XDG_RUNTIME_DIR", home);
    command.stdout(Stdio::null()).stderr(Stdio::null());
    command
}

#[test]
fn under_x11_the_wallpaper_follows_the_monitors_lies_under_windows_and_rests_when_covered() {
    let display = Display::with_two_monitors();
    let root = || display.screenshot("root");
    let mut first = Process::start(&mut display.toy(&format!("{MOVING} --wallpaper")));
    let before = shows(root, &[((5, 5), LAVENDER), ((1820, 595), LAVENDER)]);
    eventually("it moves", || (root() != before).then_some(()));

    let windows = [0, 1].map(|monitor| {
        Process::start(
            &mut display.toy(&format!("{A_RED_WINDOW} --monitor {monitor} --fullscreen")),
        )
    });
    shows(root, &[((5, 5), RED), ((1820, 595), RED)]);
    first.idles();
    drop(windows);
    let _window = Process::start(&mut display.toy(&format!("{A_RED_WINDOW} --monitor 0")));
    let before = shows(root, &[((5, 5), LAVENDER), ((150, 150), RED)]);
    eventually("it moves again", || (root() != before).then_some(()));
    // A click goes through to the desktop, and the wallpaper never gets the keys.
    display.run("xdotool mousemove 900 700 click 1 sleep 0.5");
    let focused = display.run("xdotool getwindowfocus");
    let own = display.run(&format!("xdotool search --pid {}", first.0.id()));
    assert!(own.lines().count() == 2 && !own.contains(&focused));

    display.run("xrandr --output DUMMY1 --off");
    display.run("xrandr --output DUMMY1 --mode 800x600 --pos 1224x0");
    shows(root, &[((2020, 5), LAVENDER)]);

    let green = "classic --set look.background=#0f0 --wallpaper --monitor 1";
    let mut second = Process::start(&mut display.toy(green));
    assert!(eventually("the first quits", || first.0.try_wait().unwrap()).success());
    shows(root, &[((2020, 5), Rgb([0, 255, 0]))]);
    output_of(&mut display.toy("--stop-wallpaper"));
    assert!(eventually("the second quits", || second.0.try_wait().unwrap()).success());
}

#[test]
fn the_screensaver_covers_every_monitor() {
    let mut desktop =
        Desktop::open_on(Display::with_two_monitors(), "classic --screensaver", |_, _| {});
    shows(|| desktop.display.screenshot("root"), &[((5, 5), LAVENDER), ((1820, 595), LAVENDER)]);
    desktop.xdotool("click 1");
    desktop.quits();
}

#[test]
fn xscreensaver_starts_what_install_listed() {
    let display = Display::new("640x480");
    let home = display.home.path();
    // Where another user can run it.
    fs::copy(env!("CARGO_BIN_EXE_goolamp"), home.join("goolamp")).unwrap();
    fs::write(home.join(".xscreensaver"), "mode: one\nselected: 0\nfade: False\nlock: False\n")
        .unwrap();
    output_of(&mut unprivileged(
        "./goolamp install screensaver classic --set look.background=#f00",
        home,
    ));
    let _daemon = Process::start(
        unprivileged("xscreensaver --no-splash", home).env("DISPLAY", &display.name),
    );
    eventually("the picture shows", || {
        let mut activate = unprivileged("xscreensaver-command --activate", home);
        activate.env("DISPLAY", &display.name).status().unwrap();
        std::thread::sleep(std::time::Duration::from_secs(2));
        (display.screenshot("root")[(320, 240)] == RED).then_some(())
    });
    assert_fails(display.toy("-window-id 0x7777777").stderr(Stdio::piped()), 2, "no such window");
}

/// Sway, with two monitors that only grim sees.
struct Sway {
    _process: Process,
    home: tempfile::TempDir,
}

impl Sway {
    fn start(config: &str) -> Self {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path();
        fs::set_permissions(folder, fs::Permissions::from_mode(0o700)).unwrap();
        let always = "xwayland disable\nfor_window [app_id=goolamp] floating enable";
        fs::write(folder.join("config"), format!("{always}\n{config}\n")).unwrap();
        let mut command = unprivileged("sway -c config", folder);
        command.env("SWAYSOCK", folder.join("ipc")).envs([
            ("WLR_BACKENDS", "headless"),
            ("WLR_RENDERER", "pixman"),
            ("WLR_HEADLESS_OUTPUTS", "2"),
            ("WLR_LIBINPUT_NO_DEVICES", "1"),
        ]);
        let process = Process::start(&mut command);
        eventually("sway listens", || folder.join("ipc").exists().then_some(()));
        let sway = Self { _process: process, home };
        sway.tell("nop");
        sway
    }

    fn client(&self, mut command: Command) -> Command {
        let home = self.home.path();
        command.env("HOME", home).env("XDG_RUNTIME_DIR", home).env("WAYLAND_DISPLAY", "wayland-1");
        command.env_remove("XDG_CONFIG_HOME");
        command
    }

    fn tell(&self, order: &str) {
        output_of(Command::new("swaymsg").arg("-s").arg(self.home.path().join("ipc")).arg(order));
    }

    fn screenshot(&self) -> RgbImage {
        let png = output_of(self.client(Command::new("grim")).arg("-"));
        image::load_from_memory(&png).unwrap().into_rgb8()
    }
}

#[test]
fn under_sway_at_scale_1_5_the_wallpaper_has_the_monitors_pixels_and_leaves_the_bar() {
    const GREEN: Rgb<u8> = Rgb([0, 255, 0]);
    let sway = Sway::start(
        "output * resolution 600x450 scale 1.5 bg #000080 solid_color\n\
         bar {\nposition bottom\ncolors {\nbackground #00ff00\n}\n}",
    );
    let screen = || sway.screenshot();
    shows(screen, &[((5, 5), Rgb([0, 0, 128])), ((300, 445), GREEN)]);
    let log = sway.home.path().join("protocol");
    let mut wallpaper = sway.client(goolamp(&format!("{MOVING} --wallpaper")));
    wallpaper.env("WAYLAND_DEBUG", "client").stderr(fs::File::create(&log).unwrap());
    let _wallpaper = Process::start(&mut wallpaper);
    shows(screen, &[((5, 5), LAVENDER), ((595, 5), LAVENDER), ((300, 445), GREEN)]);
    let log = fs::read_to_string(log).unwrap();
    let buffers: Vec<_> = log.lines().filter(|line| line.contains(".create_buffer(")).collect();
    assert!(!buffers.is_empty() && buffers.iter().all(|line| line.contains(", 600, 450, ")));

    // The wallpaper shows on both sides of the widget's lamp.
    sway.tell("focus output HEADLESS-1");
    let _widget = Process::start(&mut sway.client(goolamp("--widget --size 300x200 --no-hint")));
    eventually("the widget shows", || {
        let shot = screen();
        let is_wax = |pixel: &&Rgb<u8>| pixel[0] > 200 && pixel[2] < 120;
        let is_clear = shot[(200, 225)] == LAVENDER && shot[(400, 225)] == LAVENDER;
        (shot.pixels().filter(is_wax).count() > 100 && is_clear).then_some(())
    });
}

#[test]
fn under_sway_the_wallpaper_is_on_every_monitor_lies_under_windows_and_rests_when_covered() {
    let sway = Sway::start("swaybg_command -\noutput * resolution 400x300");
    let client = |command| sway.client(command);
    let tell_sway = |order: &str| sway.tell(order);
    let screen = || sway.screenshot();
    let mut toy = Process::start(&mut client(goolamp(&format!("{MOVING} --wallpaper"))));
    let before = shows(screen, &[((5, 5), LAVENDER), ((795, 295), LAVENDER)]);
    eventually("it moves", || (screen() != before).then_some(()));
    let windows = [(1, 200), (2, 600)].map(|(monitor, x)| {
        tell_sway(&format!("focus output HEADLESS-{monitor}"));
        let window = Process::start(&mut client(goolamp(A_RED_WINDOW)));
        let shot = eventually("the window shows", || {
            Some(screen()).filter(|shot| {
                [200, 600].map(|x| shot[(x, 150)] == RED).iter().filter(|is| **is).count()
                    == monitor
            })
        });
        assert!(monitor == 2 || shot[(x - 195, 5)] == LAVENDER);
        tell_sway("fullscreen enable");
        window
    });
    toy.idles();
    drop(windows);
    tell_sway("create_output");
    shows(screen, &[((5, 5), LAVENDER), ((805, 5), LAVENDER)]);
    output_of(&mut client(goolamp("--stop-wallpaper")));
    assert!(eventually("it quits", || toy.0.try_wait().unwrap()).success());
}

/// A stopped scene with one blob, which only a picture across both monitors has on their seam.
fn blob_at(x: f64) -> String {
    format!(
        "classic --set goo.moving=false --set goo.blobs=[{{position=[{x},0.2],radius=0.4}}] --wallpaper --span"
    )
}

/// Waits until the blob has the same top and foot, in the columns on both sides of `seam`. The coarser monitor's
/// pixels are `pixel` of the screenshot's wide, and they may differ by one of those.
#[track_caller]
fn lies_across(shoot: impl Fn() -> RgbImage, seam: u32, rows: std::ops::Range<u32>, pixel: u32) {
    eventually("the blob lies across the seam", || {
        let shot = Some(shoot()).filter(|shot| shot.width() > seam)?;
        let [left, right] = [seam - pixel, seam].map(|x| {
            let mut of_goo = rows.clone().filter(|y| shot[(x, *y)] == Rgb([0x76, 0x4c, 0xbe]));
            Some([of_goo.next()?, of_goo.next_back()?])
        });
        let (left, right) = left.zip(right)?;
        (left[0].abs_diff(right[0]) <= pixel
            && left[1].abs_diff(right[1]) <= pixel
            && left[1] > left[0] + 40)
            .then_some(())
    });
}

#[test]
fn under_x11_one_picture_spans_unequal_monitors_while_one_goes_and_comes() {
    let display = Display::with_two_monitors();
    let _toy = Process::start(&mut display.toy(&blob_at(0.3)));
    lies_across(|| display.screenshot("root"), 1024, 0..600, 1);
    display.run("xrandr --output DUMMY1 --off");
    std::thread::sleep(std::time::Duration::from_secs(1));
    display.run("xrandr --output DUMMY1 --mode 800x600 --pos 1024x0");
    lies_across(|| display.screenshot("root"), 1024, 0..600, 1);
}

#[test]
fn under_sway_one_picture_spans_unequal_monitors_of_two_scales_and_one_that_comes() {
    let sway = Sway::start(
        "swaybg_command -\noutput HEADLESS-1 resolution 400x300 position 0 0\n\
         output HEADLESS-2 resolution 600x400 scale 2 position 400 20",
    );
    // grim draws all monitors at the largest scale.
    let _toy = Process::start(&mut sway.client(goolamp(&blob_at(0.3))));
    lies_across(|| sway.screenshot(), 800, 40..440, 2);
    sway.tell("output HEADLESS-3 resolution 100x100 position 0 300");
    sway.tell("create_output");
    shows(|| sway.screenshot(), &[((5, 700), LAVENDER)]);
    lies_across(|| sway.screenshot(), 800, 40..440, 2);
}

#[test]
#[ignore = "takes half an hour: scripts/test -- --ignored --nocapture half_an_hour"]
fn half_an_hour_as_wallpaper_leaves_memory_flat() {
    let display = Display::new("320x240");
    let toy = Process::start(&mut display.toy("lamp3d --wallpaper"));
    let minute = |_| {
        std::thread::sleep(std::time::Duration::from_secs(60));
        toy.memory_kib("VmRSS")
    };
    let kib: Vec<u64> = (0..30).map(minute).collect();
    println!("resident KiB by minute: {kib:?}");
    assert!(kib[29] < kib[1] + 4096);
}

#[test]
fn the_wallpaper_reloads_an_edited_scene_file() {
    let display = Display::new("320x240");
    let write = |color: &str| {
        let scene = format!("[goo]\n[look]\nmaterial = 'flat'\nbackground = '{color}'");
        fs::write(display.home.path().join("mine.toml"), scene).unwrap();
    };
    write("#ded7ff");
    let _wallpaper = Process::start(&mut display.toy("mine.toml --wallpaper"));
    shows(|| display.screenshot("root"), &[((5, 5), LAVENDER)]);
    write("#f00");
    shows(|| display.screenshot("root"), &[((5, 5), RED)]);
}
