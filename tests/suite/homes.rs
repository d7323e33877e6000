//! Each scene has one home: no window, editor, crash or lock loses a change to it.

use crate::{
    desktop::{Desktop, Display, Process, eventually},
    keeping::StopsWallpaper,
    output_of,
    user::User,
};
use goolamp::Scene;
use std::{
    fs, os::unix::fs::PermissionsExt, path::Path, process::Command, thread::sleep, time::Duration,
};

const MINE: &str = "Documents/goolamp/Mine.toml";
const CLASSIC: &str = ".config/goolamp/presets/classic.toml";
const SMALL: &str = "--size 200x150 --no-hint --fps 10";
const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];

/// A still scene with a background of this colour.
fn plain(color: &str) -> String {
    format!("# By hand\n[look]\nmaterial = 'flat'\nbackground = '{color}'\n[goo]\n")
}

fn display_with(files: &[(&str, &str)]) -> Display {
    let display = Display::new("900x600");
    files.iter().for_each(|(path, text)| display.write(path, text));
    display
}

fn open(display: Display, arguments: &str) -> Desktop {
    Desktop::open_on(display, &format!("{arguments} {SMALL}"), |_, _| {})
}

/// Ends the toy with `signal`, and opens it again with `arguments`.
fn reopen(mut desktop: Desktop, signal: &str, arguments: &str) -> Desktop {
    desktop.toy.signal(signal);
    desktop.exit_code();
    open(desktop.display, arguments)
}

/// A second toy beside that of `desktop`, and its window.
fn open_another(desktop: &Desktop, arguments: &str) -> (Process, String) {
    let toy = Process::start(&mut desktop.display.toy(arguments));
    let window = eventually("both show", || {
        let all = desktop.xdotool("search --onlyvisible --name goolamp");
        all.lines().find(|id| *id != desktop.window).map(str::to_owned)
    });
    (toy, window)
}

/// The text of the file at `path`, once it has `words`.
#[track_caller]
fn once_it_has(display: &Display, path: &str, words: &str) -> String {
    let text = || fs::read_to_string(display.home.path().join(path)).ok();
    eventually(&format!("{path} has {words}"), || text().filter(|text| text.contains(words)))
}

#[track_caller]
fn is_colored(desktop: &Desktop, color: [u8; 3]) {
    desktop.shows(&format!("it is {color:?}"), |shot| shot[(3, 3)].0 == color);
}

/// Whether any file in the toy's own folders has `words`.
fn is_kept_anywhere(display: &Display, words: &str) -> bool {
    let mut grep = Command::new("grep");
    grep.args(["-rqs", words, ".config/goolamp", "Documents"]).current_dir(&display.home);
    grep.status().unwrap().success()
}

#[test]
fn the_last_window_refers_to_its_scene_and_a_change_outlasts_touch_and_saving() {
    let mut desktop = open(display_with(&[(MINE, &plain("#f00"))]), MINE);
    is_colored(&desktop, RED);
    desktop.toy.signal("TERM");
    desktop.quits();
    desktop.display.write(MINE, &plain("#00f"));
    let mut desktop = open(desktop.display, "--continue");
    is_colored(&desktop, BLUE);

    desktop.xdotool("key bracketright");
    once_it_has(&desktop.display, MINE, "speed = 1.41");
    output_of(Command::new("touch").arg(desktop.display.home.path().join(MINE)));
    desktop.xdotool("sleep 1 key ctrl+s bracketright ctrl+q");
    desktop.quits();
    let text = once_it_has(&desktop.display, MINE, "speed = 2.0");
    assert!(text.contains(&plain("#00f")), "{text}");
}

#[test]
fn the_widget_and_the_window_share_a_preset_through_a_kill_a_reset_and_an_undo() {
    let widget = open(display_with(&[]), "classic --widget");
    once_it_has(&widget.display, ".config/goolamp/places/widget.toml", "classic");
    let window = reopen(widget, "KILL", "classic");
    window.xdotool("key bracketright");
    once_it_has(&window.display, CLASSIC, "speed = 1.41");
    let widget = reopen(window, "KILL", "--widget --continue");
    widget.xdotool("key bracketright");
    once_it_has(&widget.display, CLASSIC, "speed = 2.0");

    let Desktop { toy, display, .. } = widget;
    drop(toy);
    let user = User::open(display, "--continue --size 500x500");
    let (_widget, other) = open_another(&user, &format!("--widget --continue {SMALL}"));
    user.xdotool(&format!(
        "windowmove {other} 0 0 windowmove WINDOW 300 20 windowfocus --sync {other} key p p"
    ));
    once_it_has(&user.display, CLASSIC, "fruit");
    user.xdotool("windowfocus --sync WINDOW key Tab");
    user.finds_on("Fruit", true);
    user.press("Reset");
    eventually("it is reset", || {
        (!once_it_has(&user.display, CLASSIC, "").contains("fruit")).then_some(())
    });
    user.press("Undo");
    assert!(once_it_has(&user.display, CLASSIC, "fruit").contains("speed = 2.0"));
}

#[test]
fn two_windows_each_recolour_another_lamp_of_the_shelf() {
    let arguments = "shelf --set lamp3d.start=cold --set lamp3d.room=false --size 320x120 --fps 5";
    let mut first = Desktop::open(&format!("{arguments} --set lamp3d.picked=1"), |_, _| {});
    let (mut second, other) = open_another(&first, &format!("{arguments} --set lamp3d.picked=2"));
    first.xdotool(&format!("windowfocus --sync {other} key p windowfocus --sync WINDOW key p"));
    // Each takes the pair after its own.
    let colors = || {
        let text = fs::read_to_string(
            first.display.home.path().join(".config/goolamp/presets/shelf.toml"),
        )
        .ok()?;
        Some(
            text.lines().filter_map(|line| line.strip_prefix("wax = ")).take(2).collect::<String>(),
        )
    };
    eventually("both are kept", || colors().filter(|colors| colors == r##""#ff2d82""#f0e6d2""##));
    [&second, &first.toy].into_iter().for_each(|toy| toy.signal("TERM"));
    assert_eq!([second.exit_code(), first.exit_code()], [Some(0); 2]);
}

#[test]
fn the_wallpaper_and_its_scene_never_differ() {
    let user =
        User::open(display_with(&[(MINE, &plain("#00f"))]), &format!("{MINE} --size 400x520"));
    let _stops = StopsWallpaper(user.display.toy("--stop-wallpaper"));
    user.xdotool("windowmove --sync WINDOW 0 0");
    user.press_all(&["Settings", "Clock section"]);
    user.goes_to("The time", "Tab");
    user.xdotool("key Return");
    user.press_all(&["Desktop", "Set as wallpaper"]);
    user.finds_on("Set as wallpaper", true);
    user.press("Close");
    let mut user = user.come_back(&format!("{MINE} --size 400x520"));
    // The wallpaper has a window of the same name.
    let search =
        format!("search --sync --all --onlyvisible --pid {} --name goolamp", user.toy.0.id());
    user.desktop.window = user.xdotool(&search).trim().to_owned();
    user.xdotool("windowmove --sync WINDOW 0 0");
    let has_clock_on = |window: &str, color| {
        eventually("it has a clock", || {
            let shot = user.display.screenshot(window);
            let right_part = shot.enumerate_pixels().filter(|(x, ..)| *x > shot.width() / 2 + 10);
            let numerals = right_part.filter(|(.., pixel)| pixel[1] > 200).count();
            (shot[(shot.width() - 3, 3)].0 == color && numerals > 500).then_some(())
        });
    };
    ["root", &user.window].into_iter().for_each(|window| has_clock_on(window, BLUE));
    user.display.write(MINE, &once_it_has(&user.display, MINE, "[clock]").replace("#00f", "#f00"));
    ["root", &user.window].into_iter().for_each(|window| has_clock_on(window, RED));
    user.press_all(&["Settings", "Desktop"]);
    user.sees("On. It follows the changes that you make to this scene.", true);
}

#[test]
fn words_from_the_command_line_are_kept_nowhere_though_they_are_dragged() {
    let mut desktop = Desktop::open("classic --text Secret --size 400x300 --no-hint", |_, _| {});
    let before = desktop.still();
    desktop.xdotool("mousemove --window WINDOW 200 150 mousedown 1 sleep 0.2 mousemove_relative 0 -90 sleep 0.2 mouseup 1");
    desktop.shows("they have moved", |shot| (0..400).any(|x| shot[(x, 60)] != before[(x, 60)]));
    desktop.xdotool("key p ctrl+q");
    desktop.quits();
    assert!(
        is_kept_anywhere(&desktop.display, "candy")
            && !is_kept_anywhere(&desktop.display, "Secret")
    );
}

#[test]
fn a_wallpaper_or_a_screensaver_that_cannot_start_gives_way_names_its_file_and_stays() {
    let no_font = "[goo]\n[words]\ntext = '\u{50000}'";
    for (place, arguments) in
        [("wallpaper", "--wallpaper --continue"), ("screensaver", "--screensaver")]
    {
        let display = Display::new("160x120");
        display.write(&format!(".config/goolamp/{place}.toml"), no_font);
        let kept = format!("Documents/goolamp/From the {place}.toml");
        for _login in 0..2 {
            let _toy = Process::start(&mut display.toy(arguments));
            assert!(once_it_has(&display, "stderr", &kept).contains("no font"));
            eventually("something shows", || {
                display.screenshot("root").pixels().any(|pixel| pixel[0] > 150).then_some(())
            });
        }
        assert_eq!(once_it_has(&display, &kept, ""), no_font);
    }
}

#[test]
fn a_kept_scene_that_kills_the_program_as_it_starts_is_passed_over() {
    // Warming this up takes long enough for the test to strike.
    let slow = format!("{}[lamp3d]\nresolution = 112\nothers = [{{}}, {{}}, {{}}]", plain("#f00"));
    let display = display_with(&[(".config/goolamp/last.toml", &slow)]);
    let crashes = display.home.path().join(".config/goolamp/crashes");
    for count in 1..=2 {
        let mut toy = Process::start(&mut display.toy("--continue"));
        eventually("it is starting", || (crashes.read_dir().ok()?.count() == count).then_some(()));
        toy.signal("ABRT");
        assert_eq!(toy.exit_code(), None);
    }
    let desktop = open(display, "--continue");
    desktop.says("From the window.toml: goolamp has died while starting it");
    let kept = "Documents/goolamp/From the window.toml";
    assert_eq!(once_it_has(&desktop.display, kept, ""), slow);
}

#[test]
fn a_lock_that_is_never_given_up_neither_holds_the_window_nor_loses_a_change() {
    let dead_drafts =
        [".config/goolamp/presets/.goolampA1b2C3", "Documents/goolamp/.goolampzzzzzz"];
    let display = display_with(&[(dead_drafts[0], "half"), (dead_drafts[1], "half")]);
    let lock = fs::File::create(display.home.path().join(".config/goolamp/.lock")).unwrap();
    lock.lock().unwrap();
    let mut desktop = open(display, "classic");
    desktop.xdotool("key p");
    desktop.says("not kept yet");
    desktop.toy.signal("TERM");
    desktop.quits();
    assert!(dead_drafts.iter().all(|draft| !desktop.display.home.path().join(draft).exists()));
    drop(lock);
    let desktop = open(desktop.display, "classic");
    once_it_has(&desktop.display, CLASSIC, "candy");
}

#[test]
fn a_read_only_scene_and_one_outside_my_scenes_are_never_written_and_keep_their_changes() {
    for (path, mode) in [(MINE, 0o444), ("theirs.toml", 0o644)] {
        let display = display_with(&[(path, &plain("#00f"))]);
        let file = display.home.path().join(path);
        fs::set_permissions(&file, fs::Permissions::from_mode(mode)).unwrap();
        let desktop = open(display, path);
        desktop.xdotool("key bracketright");
        eventually("it is kept", || {
            is_kept_anywhere(&desktop.display, "speed = 1.41").then_some(())
        });
        let desktop = reopen(desktop, "TERM", path);
        desktop.xdotool("key bracketright");
        eventually("it went on from that", || {
            is_kept_anywhere(&desktop.display, "speed = 2.0").then_some(())
        });
        assert_eq!(fs::read_to_string(&file).unwrap(), plain("#00f"));
        assert_eq!(Scene::preset("goo").unwrap().save(&file).is_err(), mode == 0o444);
    }
}

#[test]
fn an_error_in_a_presets_file_is_at_its_own_line_and_a_devices_name_is_refused() {
    let display = display_with(&[(CLASSIC, "version = 1\n\n[goo]\nblend = 99\n")]);
    let user = User::open(display, "classic --size 400x480");
    user.says("classic.toml, line 4: goo.blend");
    user.xdotool("key ctrl+s");
    user.sees("Keep it", true);
    user.xdotool("type nul.txt");
    user.sees("Windows keeps that name for itself. Choose another.", true);
}

#[test]
fn with_a_large_photograph_ten_changes_write_little_and_an_open_picker_reads_nothing() {
    let display = display_with(&[]);
    let home = display.home.path().to_owned();
    let photograph = home.join("noise.png");
    output_of(
        Command::new("convert")
            .args("-size 1290x1290 xc: +noise Random -depth 8".split(' '))
            .arg(&photograph),
    );
    assert!(photograph.metadata().unwrap().len() > 4_990_000);
    let mut scene = Scene::preset("classic").unwrap();
    scene.set([format!("look.background={}", photograph.display())]).unwrap();
    fs::create_dir_all(home.join("Documents/goolamp")).unwrap();
    scene.save(home.join(MINE)).unwrap();

    let desktop = open(display, MINE);
    once_it_has(&desktop.display, ".config/goolamp/places/window.toml", "scene");
    let bytes = |field: &str| -> u64 {
        let io = fs::read_to_string(format!("/proc/{}/io", desktop.toy.0.id())).unwrap();
        io.lines().find_map(|line| line.strip_prefix(field)?.trim().parse().ok()).unwrap()
    };
    let before = bytes("write_bytes:");
    desktop.xdotool(&format!(
        "key --delay 400{}",
        " bracketright bracketleft".repeat(4) + " bracketright p"
    ));
    once_it_has(&desktop.display, MINE, "candy");
    let written = bytes("write_bytes:") - before;
    println!("ten changes wrote {written} bytes");
    assert!(written < 12_000_000, "{written}");

    desktop.xdotool("key l");
    eventually("it has its picture", || {
        home.join(".config/goolamp/thumbnails").read_dir().ok()?.next()?.ok()
    });
    eventually("it reads nothing", || {
        let before = bytes("rchar:");
        sleep(Duration::from_secs(2));
        (bytes("rchar:") == before).then_some(())
    });
}

#[test]
fn a_home_folder_of_the_last_release_opens_as_it_was_left() {
    let display = display_with(&[]);
    let old = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/fb675bb/home/.");
    output_of(Command::new("cp").arg("-r").arg(&old).arg(display.home.path()));
    let desktop = Desktop::open_on(display, "--continue --no-hint --scale 1", |_, _| {});
    let last = old.join(".config/goolamp/last.toml");
    let expected = output_of(crate::goolamp("render -o - --size 800x600").arg(last));
    let expected = image::RgbaImage::from_raw(800, 600, expected).unwrap();
    desktop.shows("it is as it was left", |shot| {
        let is_alike = |place: (u32, u32)| {
            (0..3).all(|part| shot[place][part].abs_diff(expected[place][part]) < 12)
        };
        shot.width() == 800 && [(150, 100), (700, 100)].into_iter().all(is_alike)
    });
    assert_ne!(expected[(150, 100)], expected[(700, 100)]);
}
