//! `goolamp install`: the arguments are made to work from any folder, and tried now, since nobody
//! would see their error at login.

use super::{
    args::{Cli, SceneArgs},
    print_line, warn,
};
use crate::{
    Error, Result, Scene, World,
    app::desktop::{
        install::{self, Part, Report},
        session,
        shell::Shell,
        wallpaper,
    },
    settings::write_table,
};
use clap::Parser;
use std::path::{Path, absolute};

/// Installs `part`, to be started with `arguments`.
pub fn run(part: Part, arguments: Vec<String>) -> Result<()> {
    let arguments = with_absolute_paths(&parse(part, &arguments)?, arguments)?;
    let scene = parse(part, &arguments)?;
    // It is not told the time: asking GNOME how it counts the hours can leave a file in the home.
    World::new(&scene.load()?, scene.size())?.notices().for_each(warn);
    print_report(install::install(part, &arguments)?);
    if part == Part::Wallpaper && session::has_display() {
        match wallpaper::start(&arguments) {
            Ok(advice) => print_line(advice.unwrap_or("started the wallpaper").to_owned()),
            Err(error) if Shell::here().is_some() => return Err(error),
            Err(error) => warn(error),
        }
    }
    Ok(())
}

/// Removes `part`, or else everything.
pub fn undo(part: Option<Part>) -> Result<()> {
    install::uninstall(part).map(print_report)
}

fn print_report(report: Report) {
    report.done.into_iter().chain(report.advice).for_each(print_line);
}

/// The scene that `arguments` name, read as they will be when `part` starts.
fn parse(part: Part, arguments: &[String]) -> Result<SceneArgs> {
    let start = ["goolamp"].into_iter().chain(part.flag());
    let cli = Cli::parse_from(start.chain(arguments.iter().map(String::as_str)));
    if cli.task.is_some() {
        let problem = "install takes a scene and a window's options, as in: lamp --fps 20";
        return Err(Error::Input(problem.to_owned()));
    }
    Ok(cli.window.scene)
}

fn with_absolute_paths(args: &SceneArgs, mut arguments: Vec<String>) -> Result<Vec<String>> {
    // A scene is changed along with the arguments, since only it knows which values are files.
    let mut scene = args.read("goo")?;
    scene.set(args.text_assignments())?;
    make_files_absolute(&mut scene);
    let mut previous = String::new();
    for word in &mut arguments {
        let original = word.clone();
        if previous == "--set" {
            *word = absolute_assignment(&mut scene, word)?;
        } else if let Some(assignment) = word.strip_prefix("--set=") {
            *word = format!("--set={}", absolute_assignment(&mut scene, assignment)?);
        } else if previous != "--text" && args.file() == Some(Path::new(word)) {
            let whole = absolute(&word).map_err(|cause| Error::in_file(Path::new(word), cause))?;
            *word = whole.display().to_string();
        }
        previous = original;
    }
    Ok(arguments)
}

/// Applies `assignment` to `scene`, and returns one that does the same from any folder.
fn absolute_assignment(scene: &mut Scene, assignment: &str) -> Result<String> {
    scene.0.assign_unchecked(assignment, &crate::files::DISK)?;
    if !make_files_absolute(scene) {
        return Ok(assignment.to_owned());
    }
    let key = assignment.split('=').next().unwrap_or_default().trim().to_lowercase();
    let all = toml::Value::Table(write_table(&mut scene.0));
    let value = key.split('.').try_fold(&all, |within, part| match part.parse::<usize>() {
        Ok(index) => within.get(index),
        Err(_) => within.get(part),
    });
    value.map(|value| format!("{key}={value}")).ok_or_else(|| {
        Error::Input(format!("--set {assignment}: give the file's whole path, from the root"))
    })
}

/// Says whether any of the scene's files had a relative path.
fn make_files_absolute(scene: &mut Scene) -> bool {
    let mut was_relative = false;
    scene.0.visit_files(&mut |file| {
        if !file.carried
            && file.path.is_relative()
            && let Ok(whole) = absolute(&file.path)
        {
            file.path = whole;
            was_relative = true;
        }
    });
    was_relative
}
