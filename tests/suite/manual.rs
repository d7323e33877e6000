//! The users' pages: every command in them works, and every link in any page leads somewhere.

use crate::{
    desktop::{Display, Process, eventually},
    goolamp, output_of, text_of,
};
use std::{fs, path::Path, process::Command};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const GUIDES: [&str; 9] =
    ["lamps", "rooms", "words", "desktop", "stream", "web", "reference", "scene", "cli"];
/// These build the project, so `.ci/run`, `scripts/check-install` and `scripts/check-web` run them.
const BUILDING: [&str; 3] = ["scripts/run wax-clock", "scripts/test", "scripts/web --serve"];

fn read(page: &str) -> String {
    fs::read_to_string(Path::new(ROOT).join(page)).unwrap()
}

/// The lines of the shell blocks of `page`, and the commands in its sentences.
fn commands_in(page: &str) -> Vec<&str> {
    let mut commands = Vec::new();
    for (index, part) in page.split("```").enumerate() {
        if index % 2 == 0 {
            commands.extend(
                part.split('`').skip(1).step_by(2).filter(|code| code.starts_with("goolamp ")),
            );
        } else if let Some(block) = part.strip_prefix("sh\n") {
            commands.extend(block.lines().map(|line| line.split(" # ").next().unwrap().trim()));
        }
    }
    commands
}

/// `line` in a shell on `display`, where `goolamp` is the toy.
fn in_shell(display: &Display, line: &str) -> Command {
    let toy = display.toy("");
    let mut shell = Command::new("sh");
    shell.args(["-c", &line.replacen("goolamp", "exec \"$0\"", 1)]).arg(toy.get_program());
    for (name, value) in toy.get_envs() {
        match value {
            Some(value) => shell.env(name, value),
            None => shell.env_remove(name),
        };
    }
    shell.current_dir(&display.home);
    shell
}

/// Runs a `render` command as it is written, but small and short, and decodes what it makes.
fn renders(display: &Display, line: &str) {
    let (before, rest) = line.split_once("--size ").unwrap();
    let (_, after) = rest.split_once(' ').unwrap();
    let before = before.replace("--seconds 300", "--seconds 3");
    output_of(&mut in_shell(display, &format!("{before} --size 64x48 --fps 1 {after}")));
    let made = display.home.path().join(line.rsplit(' ').next().unwrap());
    let to_pixels = ["-v", "error", "-f", "rawvideo", "-pix_fmt", "rgba", "-"];
    assert!(
        output_of(Command::new("ffmpeg").arg("-i").arg(made).args(to_pixels)).len() >= 64 * 48 * 4
    );
}

/// Runs a command that stays on the screen, until it has drawn something.
fn opens(display: &Display, line: &str) {
    let is_blank = || display.screenshot("root").pixels().all(|pixel| pixel.0 == [0; 3]);
    let mut toy = Process::start(&mut in_shell(display, line));
    eventually(line, || (!is_blank()).then_some(()));
    assert!(toy.0.try_wait().unwrap().is_none(), "{line}");
    drop(toy);
    eventually("the screen is bare again", || {
        display.run("xsetroot -solid black");
        is_blank().then_some(())
    });
}

#[test]
fn every_command_works() {
    let display = Display::new("400x300");
    let home = display.home.path();
    display.write("logo.svg", include_str!("../../assets/shapes/cat.svg"));
    fs::copy(Path::new(ROOT).join("docs/pictures/stream.jpg"), home.join("my-desk.jpg")).unwrap();
    fs::create_dir_all(home.join(".local/share/bash-completion/completions")).unwrap();
    let song = ["-v", "error", "-f", "lavfi", "-i", "sine=d=2", "song.mp3"];
    output_of(Command::new("ffmpeg").args(song).current_dir(home));

    let mut pages = Vec::from(GUIDES.map(|name| read(&format!("docs/{name}.md"))));
    pages.push(read("README.md"));
    let commands = Vec::from_iter(pages.iter().flat_map(|page| commands_in(page)));
    assert!(commands.len() > 25, "{commands:?}");
    for line in commands.into_iter().filter(|line| !BUILDING.contains(line)) {
        let arguments = line.strip_prefix("goolamp ").expect("each other command is goolamp's");
        match arguments.split(' ').next().unwrap() {
            "render" => renders(&display, line),
            // With a display, installing would also start a wallpaper that outlives the test.
            "install" | "uninstall" | "scene" | "info" | "completions" | "--stop-wallpaper" => {
                output_of(in_shell(&display, line).env_remove("DISPLAY"));
            }
            _ => opens(&display, line),
        }
    }
}

#[test]
fn the_command_line_page_has_the_help() {
    let page = read("docs/cli.md");
    for command in ["", "render", "simulate", "scene", "msdf", "install", "uninstall"] {
        let help = text_of(&mut goolamp(&format!("{command} --help")));
        let lines = Vec::from_iter(help.lines().map(str::trim_end));
        assert!(page.contains(&lines.join("\n")), "run scripts/docs to update docs/cli.md");
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let root = Path::new(ROOT);
    let docs = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = docs
        .filter(|path| path.is_file())
        .chain(["README.md", "CHANGELOG.md"].map(|name| root.join(name)));
    let anchor_of = |heading: &str| {
        let kept = |letter: &char| letter.is_alphanumeric() || " -".contains(*letter);
        String::from_iter(heading.chars().filter(kept)).trim().to_lowercase().replace(' ', "-")
    };
    let mut broken = Vec::new();
    for page in pages {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = |text: String| {
                text.lines().any(|line| line.starts_with('#') && anchor_of(line) == anchor)
            };
            if !(target.exists()
                && (anchor.is_empty() || fs::read_to_string(target).is_ok_and(has_heading)))
            {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
