//! What the wallpaper does by itself. Stand-ins on a private bus play UPower and logind.

use crate::{
    bus::Bus,
    desktop::{Display, Process, eventually},
    text_of,
};
use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

struct UPower(Arc<AtomicBool>);

#[zbus::interface(name = "org.freedesktop.UPower")]
impl UPower {
    #[zbus(property)]
    fn on_battery(&self) -> bool {
        self.0.load(Relaxed)
    }
}

struct Session(Arc<AtomicBool>);

#[zbus::interface(name = "org.freedesktop.login1.Session")]
impl Session {
    #[zbus(property)]
    fn locked_hint(&self) -> bool {
        self.0.load(Relaxed)
    }
}

#[track_caller]
fn corner_becomes(display: &Display, what: &str, is_right: impl Fn([u8; 3]) -> bool) {
    eventually(what, || is_right(display.screenshot("root")[(2, 2)].0).then_some(()));
}

#[test]
fn it_rests_on_a_battery_and_while_the_screen_is_locked() {
    let bus = Bus::start();
    let [on_battery, is_locked] = [true, false].map(|flag| Arc::new(AtomicBool::new(flag)));
    let services = bus.connect();
    services.object_server().at("/org/freedesktop/UPower", UPower(on_battery.clone())).unwrap();
    services
        .object_server()
        .at("/org/freedesktop/login1/session/auto", Session(is_locked.clone()))
        .unwrap();
    for name in ["org.freedesktop.UPower", "org.freedesktop.login1"] {
        services.request_name(name).unwrap();
    }
    let display = Display::new("320x200");
    let moves = || {
        let before = display.screenshot("root");
        eventually("it moves", || (display.screenshot("root") != before).then_some(()));
    };
    display.write(".config/goolamp/desktop.toml", "on_battery = 'stop'");
    let mut command =
        display.toy("classic --wallpaper --set goo.random=9 --set look.background=#fff");
    let toy = Process::start(command.env("DBUS_SYSTEM_BUS_ADDRESS", &bus.address));
    eventually("it shows, though it rests", || {
        display.screenshot("root").pixels().any(|own| own.0 == [255; 3]).then_some(())
    });
    toy.idles();
    display.write(".config/goolamp/desktop.toml", "on_battery = 'slow'");
    moves();
    on_battery.store(false, Relaxed);
    is_locked.store(true, Relaxed);
    toy.idles();
    is_locked.store(false, Relaxed);
    moves();
}

#[test]
fn install_starts_it_and_it_goes_round_the_users_scenes_and_dims_at_night() {
    struct Stops<'a>(&'a Display);
    impl Drop for Stops<'_> {
        fn drop(&mut self) {
            let _ = self.0.toy("--stop-wallpaper").status();
        }
    }
    let display = Display::new("320x200");
    let _stops = Stops(&display);
    for (name, color) in [("red", "#f00"), ("green", "#0f0"), ("white", "#fff")] {
        let scene = format!("look = {{material = 'flat', background = '{color}'}}\n[goo]");
        display.write(&format!("Documents/goolamp/{name}.toml"), &scene);
    }
    let said =
        text_of(display.toy("install wallpaper Documents/goolamp/white.toml").env("TZ", "UTC"));
    assert!(said.contains("started the wallpaper"), "{said}");
    corner_becomes(&display, "it shows", |color| color == [255; 3]);

    let hour = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs() / 3600;
    let night =
        format!("dims_at_night = true\nnight = [{}, {}]", (hour + 22) % 24, (hour + 3) % 24);
    display.write(".config/goolamp/desktop.toml", &night);
    // 30% of white's light, in sRGB.
    corner_becomes(&display, "it is dim", |color| color.iter().all(|part| part.abs_diff(149) <= 2));

    display.write(
        ".config/goolamp/desktop.toml",
        "goes_round = true\nminutes_each = 0.05\nleft_out = ['white']",
    );
    for wanted in [[255, 0, 0], [0, 255, 0]] {
        corner_becomes(&display, "it goes round", |color| color == wanted);
    }
}

#[test]
fn each_mistake_in_the_preferences_is_named_and_spoils_no_other_key() {
    let display = Display::new("160x120");
    display.write("Documents/goolamp/red.toml", "look = {material = 'flat', background = '#f00'}");
    let _toy = Process::start(&mut display.toy("classic --wallpaper"));
    for (mistake, words) in [
        ("dim_at_night = true", "line 1: dim_at_night: unknown key; did you mean `dims_at_night`"),
        ("night = [99, 7]", "night: expected a whole number from 0 to 24, but found 99"),
        ("minutes_each = -5", "minutes_each: expected a number from 0.05"),
    ] {
        display.write(".config/goolamp/desktop.toml", &format!("{mistake}\ngoes_round = true"));
        let log = || std::fs::read_to_string(display.home.path().join("stderr")).unwrap();
        eventually(words, || log().contains(words).then_some(()));
        corner_becomes(&display, "it goes round", |color| color == [255, 0, 0]);
        assert_eq!(log().matches(words).count(), 1);
    }
}
