//! The real binary in a real window, driven as a user would.

use crate::desktop::Desktop;
use image::{Rgb, RgbImage};

const GOO: Rgb<u8> = Rgb([0x76, 0x4c, 0xbe]);
const BACKGROUND: Rgb<u8> = Rgb([0xde, 0xd7, 0xff]);

fn goo_pixels(picture: &RgbImage) -> usize {
    picture.pixels().filter(|pixel| **pixel == GOO).count()
}

fn click_hold_and_space(backend: &str) {
    let mut desktop = Desktop::open("classic --size 480x320 --no-hint --scale 1", |command, _| {
        command.env("WGPU_BACKEND", backend).env("RUST_LOG", "goolamp=trace,warn");
    });
    desktop.shows("it is empty", |shot| shot.pixels().all(|pixel| *pixel == BACKGROUND));

    desktop.xdotool("key space mousemove --window WINDOW 150 100 mousedown 1");
    desktop.shows("the held blob grows", |shot| shot[(150, 100)] == GOO && shot[(150, 125)] == GOO);
    desktop.xdotool("mouseup 1");
    let stopped = desktop.still();
    assert!(stopped[(150, 100)] == GOO && stopped[(390, 260)] == BACKGROUND);
    desktop.toy.idles();

    // Held down, Space repeats; it must toggle only once.
    desktop.xdotool("keydown space sleep 1.2 keyup space");
    let moving = desktop.shows("it drifts", |shot| *shot != stopped);
    desktop.shows("it drifts on", |shot| *shot != moving);
    desktop.xdotool("key space");
    let area = goo_pixels(&desktop.still());
    assert!(area.abs_diff(goo_pixels(&stopped)) < area / 20);

    desktop.xdotool("key c");
    desktop.shows("it is cleared", |shot| goo_pixels(shot) == 0);
    desktop.xdotool("key ctrl+q");
    desktop.quits();
    assert_eq!(desktop.log().matches("Key(Space)").count(), 3);
}

#[test]
fn click_hold_and_space_on_vulkan() {
    click_hold_and_space("vulkan");
}

#[test]
fn click_hold_and_space_on_gl() {
    click_hold_and_space("gl");
}

#[test]
fn resizing_fullscreen_minimising_and_escape() {
    let arguments = "classic --size 480x320 --no-hint --scale 1 --set goo.blobs=[{radius=0.475,velocity=[0,0.1]}]";
    let mut desktop = Desktop::open(arguments, |_, _| {});
    let is_a_disc = |shot: &RgbImage| {
        let radius = f64::from(shot.width().min(shot.height())) * 0.495 / 2.0;
        (goo_pixels(shot) as f64 / (std::f64::consts::PI * radius * radius) - 1.0).abs() < 0.03
    };
    desktop.xdotool("windowsize WINDOW 240 600");
    desktop.shows("it is tall", |shot| shot.height() == 600 && is_a_disc(shot));
    desktop.xdotool("key f");
    desktop.shows("it is fullscreen", |shot| shot.width() == 1024 && is_a_disc(shot));
    desktop.xdotool("key Escape");
    desktop.shows("it is a window again", |shot| shot.width() == 240);

    desktop.xdotool("windowminimize --sync WINDOW");
    desktop.toy.idles();
    desktop.xdotool("windowactivate --sync WINDOW");
    let restored = desktop.shows("it is back", is_a_disc);
    desktop.shows("it moves again", |shot| *shot != restored);
    desktop.xdotool("key Escape");
    desktop.quits();
}
