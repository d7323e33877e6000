//! The `goolamp` command.

mod args;
mod info;
mod install;
mod render;
mod savers;
mod window;

use crate::{
    Error, Result, World,
    app::{
        desktop::{signals, terminal},
        tell,
    },
    asset, blocking, drawing, files,
    scene::{self, presets::Preset},
    sound::Track,
};
use args::{Cli, MsdfArgs, SimulateArgs, Task};
use clap::{CommandFactory, Parser};
use std::{
    io::{self, Write},
    process::ExitCode,
};

/// The most lines that `simulate` prints, and the most frames that `render` draws.
const MAX_STEPS: f64 = 10_000_000.0;

/// Runs the command line. Exits 0 when done, 2 for bad input and 1 for anything else.
pub fn main() -> ExitCode {
    // Silent unless asked: goolamp reports its own failures.
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("off")).init();
    let cli = Cli::parse_from(savers::translate(std::env::args_os().collect()));
    let opens_window = cli.task.is_none();
    let may_be_unseen = opens_window && terminal::has_own_console();
    let outcome = match cli.task {
        None => window::run(&cli.window),
        Some(Task::Render(args)) => render::run(&args),
        Some(Task::Simulate(args)) => simulate(&args),
        Some(Task::Scene { reference: true, .. }) => print(scene::reference::reference()),
        Some(Task::Scene { name: Some(name), .. }) => {
            Preset::find(&name).and_then(|preset| print(preset.text))
        }
        Some(Task::Scene { .. }) => list_presets(),
        Some(Task::Msdf(args)) => msdf(&args),
        Some(Task::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "goolamp", &mut script);
            print(script)
        }
        Some(Task::Install { part, arguments }) => install::run(part, arguments),
        Some(Task::Uninstall { part }) => install::undo(part),
        Some(Task::Info) => info::run(),
    };
    let status = match outcome {
        Ok(()) => 0,
        // The reader has seen enough.
        Err(Error::Write { cause, .. }) if cause.kind() == io::ErrorKind::BrokenPipe => 0,
        Err(error) => {
            tell(format_args!("error: {error}"));
            if may_be_unseen {
                terminal::show_in_dialog(&error.to_string());
            }
            if matches!(error, Error::Input(_)) { 2 } else { 1 }
        }
    };
    if opens_window {
        // Its threads may still be compiling a shader, or drawing a scene's small picture.
        signals::exit_now(status.into());
    }
    ExitCode::from(status)
}

/// Writes to standard output. Unlike `print!`, it does not panic on a closed pipe.
fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut out = io::stdout().lock();
    let written = out.write_all(bytes.as_ref()).and_then(|()| out.flush());
    written.map_err(|cause| Error::Write { path: "standard output".into(), cause })
}

fn print_line(line: String) {
    let _ = print(line + "\n");
}

fn warn(notice: impl std::fmt::Display) {
    tell(format_args!("warning: {notice}"));
}

/// Runs `world` on to `time`, to the sound of `track` if there is one.
fn advance(world: &mut World, track: &mut Option<Track>, time: f64) -> Result<()> {
    track.iter_mut().try_for_each(|track| track.play(world, time))?;
    world.advance_to(time);
    Ok(())
}

fn simulate(args: &SimulateArgs) -> Result<()> {
    // The nudge keeps 0.3 / 0.1 from coming out just under 3.
    let last = args.every.map_or(0.0, |every| (args.at / every + 1e-9).floor());
    if last > MAX_STEPS {
        return Err(Error::Input(format!(
            "that is more than the limit of {MAX_STEPS} lines; raise --every or lower --at"
        )));
    }
    let mut track = args.sound.as_deref().map(Track::open).transpose()?;
    let mut world = args.scene.world_until(&args.scene.load()?, args.at, args.now)?;
    for line in 0..=last as u32 {
        let time =
            args.every.map_or(args.at, |every| (every * f64::from(line) * 1e9).round() / 1e9);
        advance(&mut world, &mut track, time)?;
        print(serde_json::to_string(&world.state()).unwrap_or_default() + "\n")?;
    }
    Ok(())
}

fn msdf(args: &MsdfArgs) -> Result<()> {
    if args.range > f64::from(args.size) - 2.0 {
        return Err(Error::Input(format!(
            "a --range of {} leaves no room for the shape in {} texels; lower it or raise --size",
            args.range, args.size
        )));
    }
    let is_raw = args.output.as_os_str() == "-";
    let input = files::read_named(&args.input, asset::MAX_BYTES)?;
    if !is_raw {
        signals::on_termination(|| signals::exit_interrupted());
        files::refuse_inputs(&args.output, std::slice::from_ref(&args.input))?;
        files::Draft::check(&args.output)?;
    }
    let (bytes, notices) = blocking::wait_for(drawing::export(
        &input,
        args.size,
        args.range as f32,
        files::system_fonts,
    ))?;
    notices.iter().for_each(warn);
    if is_raw { print(bytes) } else { crate::save_png(&args.output, [args.size; 2], &bytes) }
}

fn list_presets() -> Result<()> {
    Preset::all()
        .iter()
        .try_for_each(|preset| print(format!("{:12}{}\n", preset.name, preset.summary())))
}
