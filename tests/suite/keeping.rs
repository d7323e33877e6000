//! What the window remembers, and the desktop, by the mouse alone and by the keyboard alone.

use crate::{
    desktop::{Desktop, Display, Process, eventually},
    goolamp, text_of,
    user::User,
};
use goolamp::Scene;
use image::RgbImage;
use std::fs;

const GREEN_WAX: [u8; 3] = [0x62, 0xf0, 0x1e];

/// Ends a wallpaper that the toy has started, even if the test fails.
pub struct StopsWallpaper(pub std::process::Command);

impl Drop for StopsWallpaper {
    fn drop(&mut self) {
        let _ = self.0.status();
    }
}

fn count(shot: &RgbImage, is_wanted: fn([i32; 3]) -> bool) -> usize {
    shot.pixels().filter(|pixel| is_wanted(pixel.0.map(i32::from))).count()
}

fn is_green([r, g, b]: [i32; 3]) -> bool {
    g > 140 && g > r + 20 && g > b + 40
}

fn is_red([r, g, b]: [i32; 3]) -> bool {
    r > 170 && r > g + 70 && r > b + 100
}

/// The colour of the wax in the one of My scenes that is called `name`.
fn wax_of_in(user: &User, name: &str) -> Option<[u8; 3]> {
    Some(Scene::load(user.file(&format!("Documents/goolamp/{name}.toml"))).ok()?.basics().lamp_wax)
}

#[test]
fn a_lamp_is_made_ones_own_found_again_named_renamed_deleted_and_brought_back() {
    let user = User::open(Display::new("640x600"), "classic --size 400x560");
    user.press_all(&["Scenes", "Lava lamp"]);
    user.says("opened lamp3d");
    user.press_all(&[
        "Settings",
        "Green in blue",
        "Gold",
        "Restart",
        "Close",
        "Scenes",
        "Blank canvas",
    ]);
    user.says("opened classic");

    let user = user.come_back("--continue");
    user.says("opened classic");
    user.press("Scenes");
    user.sees("Lava lamp has your changes", true);
    user.sees("Blank canvas has your changes", false);
    user.press("Lava lamp");
    user.shows("the wax is green", |shot| count(shot, is_green) > 300);
    let stock = text_of(goolamp("scene lamp3d").env("HOME", user.file("")));
    assert_eq!(Scene::parse(&stock).unwrap(), Scene::preset("lamp3d").unwrap());
    user.press("Settings");
    user.finds_on("Gold", true);
    user.press("Reset");
    user.finds_on("Gold", false);
    user.press("Undo");
    user.finds_on("Gold", true);

    let wax_of = |name: &str| wax_of_in(&user, name);
    user.press_all(&["Keep as", "Keep it"]);
    eventually("it is saved", || wax_of("Green lava lamp").filter(|wax| *wax == GREEN_WAX));
    user.press("White in blue");
    eventually("it is updated", || wax_of("Green lava lamp").filter(|wax| *wax != GREEN_WAX));
    user.press_all(&[
        "Close",
        "Scenes",
        "More for Green lava lamp",
        "Rename",
        "Evening",
        "Rename it",
    ]);
    user.press_all(&["More for Evening", "Delete"]);
    user.sees("Evening", false);
    assert_eq!((wax_of("Evening"), wax_of("Green lava lamp")), (None, None));
    user.press_all(&["Undo", "More for Evening", "Make a copy"]);
    user.sees("Evening copy", true);
    assert!(wax_of("Evening").is_some() && wax_of("Evening") == wax_of("Evening copy"));
    eventually("it has a thumbnail", || {
        image::open(user.file(".config/goolamp/thumbnails").read_dir().ok()?.next()?.ok()?.path())
            .ok()
    });

    // Deleted scenes and earlier versions are there for the next sitting too.
    user.press_all(&["More for Evening", "Delete", "Close"]);
    let user = user.come_back("--continue --size 400x560");
    user.press("Scenes");
    user.goes_to("Bring back Evening", "shift+Tab");
    user.press("Bring back Evening");
    eventually("it is back", || wax_of_in(&user, "Evening"));
    user.press_all(&["Close", "Settings", "Green in blue", "Undo"]);
    user.finds_on("White in blue", true);
    user.press("Redo");
    user.finds_on("Green in blue", true);
    user.press_all(&["Earlier", "As you found it", "Settings"]);
    user.finds_on("White in blue", true);
}

#[test]
fn the_mouse_alone_sets_the_wallpaper_recolours_it_and_stops_it() {
    let user = User::open(Display::new("1000x520"), "lamp3d --size 380x480");
    let _stops = StopsWallpaper(user.display.toy("--stop-wallpaper"));
    user.xdotool("windowmove --sync WINDOW 0 0");
    let wallpaper_has = |is_wanted, least: usize| {
        let beside = image::imageops::crop_imm(&user.display.screenshot("root"), 420, 0, 580, 520)
            .to_image();
        count(&beside, is_wanted) >= least
    };
    user.press_all(&["Settings", "Red in clear", "Desktop", "Set as wallpaper"]);
    eventually("it is the wallpaper", || wallpaper_has(is_red, 500).then_some(()));
    user.finds_on("Set as wallpaper", true);
    user.press_all(&["Scene", "Green in blue"]);
    eventually("the wallpaper is green", || wallpaper_has(is_green, 500).then_some(()));
    text_of(&mut user.display.toy("install wallpaper --continue"));
    user.press_all(&["Desktop", "Set as wallpaper"]);
    user.finds_on("Set as wallpaper", false);
    user.finds_on("Start at login", false);
    assert!(!user.file(".config/autostart/goolamp-wallpaper.desktop").exists());
    eventually("it has gone", || (!wallpaper_has(is_green, 1)).then_some(()));
}

#[test]
fn the_screensaver_the_login_and_the_desk_each_have_a_switch() {
    let mut user = User::open(Display::new("900x760"), "classic --size 700x700");
    let holds = |user: &User, path, words| {
        fs::read_to_string(user.file(path)).is_ok_and(|text| text.contains(words))
    };
    user.press_all(&["Settings", "Desktop"]);
    for (switch, path, words) in [
        ("Use as screensaver", ".xscreensaver", "--root"),
        ("Start at login", ".config/autostart/goolamp-widget.desktop", "--continue"),
    ] {
        for is_on in [true, false] {
            user.press(switch);
            user.finds_on(switch, is_on);
            assert_eq!(holds(&user, path, words), is_on, "{switch}");
        }
    }
    let mut widget = Process::start(&mut user.display.toy("classic --widget --size 120x120"));
    user.finds_on("Put on the desk", true);
    user.press("Put on the desk");
    assert_eq!(widget.exit_code(), Some(0));
    user.finds_on("Put on the desk", false);

    user.press_all(&["Export", "GIF", "Small", "3 s", "Make it", "Close", "Quit"]);
    user.desktop.quits();
    assert_eq!(
        image::image_dimensions(user.file("Pictures/goolamp-0001.gif")).unwrap(),
        (480, 270)
    );
}

#[test]
fn the_keyboard_alone_opens_an_old_scene_recolours_it_and_closes_each_sheet() {
    let user = User::open(Display::new("900x600"), "classic --size 800x500");
    let old = user.file("Documents/goolamp/goolamp-0001.toml");
    fs::create_dir_all(old.parent().unwrap()).unwrap();
    fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/31170ce/classic.toml"), &old)
        .unwrap();
    for (key, title) in [("l", "goolamp-0001"), ("h", "Gestures and keys"), ("Tab", "Reset")] {
        user.xdotool(&format!("key {key}"));
        user.sees(title, true);
        user.xdotool("key Escape");
        user.sees(title, false);
    }
    user.xdotool("key l");
    user.sees("goolamp-0001", true);
    user.goes_to("goolamp-0001", "Tab");
    user.xdotool("key Return");
    user.says("goolamp-0001.toml");
    user.goes_to("Candy", "Tab");
    user.xdotool("key space");
    user.finds_on("Candy", true);
    eventually("it is saved", || fs::read_to_string(&old).unwrap().contains("candy").then_some(()));
}

#[test]
fn two_windows_keep_each_others_changes_and_broken_ones_are_set_aside() {
    let mut first = Desktop::open("classic --size 200x150 --set look.glow=5", |_, home| {
        fs::create_dir_all(home.join(".config/goolamp/presets")).unwrap();
        fs::write(home.join(".config/goolamp/presets/classic.toml"), "look = [").unwrap();
    });
    first.says("would not open");
    let config = first.display.home.path().join(".config/goolamp");
    assert_eq!(fs::read(config.join("goolamp-0001.toml")).unwrap(), b"look = [");

    let mut second = Process::start(&mut first.display.toy("classic --size 200x150"));
    let other = eventually("both show", || {
        let all = first.xdotool("search --onlyvisible --name goolamp");
        all.lines().find(|id| *id != first.window).map(str::to_owned)
    });
    first.xdotool(&format!(
        "windowfocus --sync {other} key m sleep 0.2 windowfocus --sync WINDOW key p key ctrl+q"
    ));
    first.quits();
    second.signal("TERM");
    assert_eq!(second.exit_code(), Some(0));
    let kept = fs::read_to_string(config.join("presets/classic.toml")).unwrap();
    assert!(
        kept.contains("material") && kept.contains("palette") && !kept.contains("glow"),
        "{kept}"
    );
}

#[test]
fn the_colours_that_version_1_kept_for_a_widget_come_back() {
    let desktop = Desktop::open(
        "classic --widget --size 200x150 --set goo.blobs=[{radius=0.5}]",
        |_, home| {
            fs::create_dir_all(home.join(".config/goolamp")).unwrap();
            let old = "[look]\nmaterial = 'flat'\npalette = '#00ff00'\n[goo]";
            fs::write(home.join(".config/goolamp/widget-classic.toml"), old).unwrap();
        },
    );
    desktop.shows("it is green", |shot| shot[(100, 60)].0 == [0, 255, 0]);
}
