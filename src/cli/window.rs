//! `goolamp` with no subcommand: the window, the widget, the wallpaper or a screensaver.

use super::{args::WindowArgs, savers};
use crate::{
    Error, Result, Scene,
    app::{
        Mode, Options, Placement, SizeSource,
        desktop::{
            self,
            ambient::{self, Role, Show},
            install::{self, Part},
            launch::{Launch, open_session},
            placement,
            shell::Shell,
            terminal::leave_own_console,
            wallpaper,
        },
        tell,
    },
    asset::extension_of,
    drawing::Source,
    files::{DISK, system_fonts},
    picture,
    player::Config,
    scene::presets::{Preset, SHOWPIECE},
    store::{Place, Stored, Target, name_of},
};
use std::hash::{BuildHasher, RandomState};

/// For what runs all day.
const AMBIENT_FPS: f64 = 30.0;

/// Starts the host that `args` asks for.
pub fn run(args: &WindowArgs) -> Result<()> {
    if args.stop_wallpaper {
        let stopped = wallpaper::stop()?;
        tell(if stopped { "the wallpaper has stopped" } else { "no wallpaper was running" });
        if Shell::here().is_none() && install::installed().contains(&Part::Wallpaper) {
            tell("it starts again at login; `goolamp uninstall wallpaper` switches it off");
        }
        return Ok(());
    }
    if args.wallpaper && args.hosted.is_empty() && Shell::here().is_some() {
        let words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
        return super::install::run(
            Part::Wallpaper,
            words.filter(|word| word != "--wallpaper").collect(),
        );
    }
    match role(args)? {
        Some(role) => run_ambient(args, role),
        None => run_window(args),
    }
}

fn role(args: &WindowArgs) -> Result<Option<Role>> {
    let named = |text: String| {
        savers::window_id(&text).map_err(|why| Error::Input(format!("XSCREENSAVER_WINDOW: {why}")))
    };
    let variable = std::env::var("XSCREENSAVER_WINDOW").ok().filter(|text| !text.is_empty());
    let parent = args.window_id.map(Ok).or(variable.map(named)).transpose()?;
    if args.wallpaper {
        Ok(Some(Role::Wallpaper))
    } else if args.root || parent.is_some() {
        Ok(Some(Role::Guest(parent)))
    } else {
        Ok(args.screensaver.then_some(Role::Screensaver))
    }
}

fn options(args: &WindowArgs, mode: Mode, last: Option<Placement>) -> Options {
    let mut placement = last.unwrap_or(Placement::usual(mode));
    placement.size = args.scene.size.unwrap_or(placement.size);
    placement.fullscreen |= args.fullscreen;
    Options {
        mode,
        placement,
        size_source: match (args.scene.size, last) {
            (Some(_), _) => SizeSource::Given,
            (None, Some(_)) => SizeSource::Remembered,
            (None, None) => SizeSource::Usual,
        },
        monitor: args.monitor,
        shader: args.shader.into(),
        fps: args.fps,
        scale: args.scale.map(|scale| scale as f32),
        hint: !args.no_hint,
        listens: args.listen,
    }
}

fn is_named(args: &WindowArgs) -> bool {
    args.scene.scene.is_some() || args.scene.text.is_some()
}

/// The scene on the command line, or else the preset `usual`.
fn target(args: &WindowArgs, usual: &str) -> Result<Target> {
    let received = |title: &str, scene: Scene| Target::Received {
        title: title.to_owned(),
        scene: scene.into(),
    };
    Ok(match (args.scene.file(), &args.scene.scene) {
        (Some(path), _) if path.is_file() => Target::File(path.to_owned()),
        // A pipe can be read only once.
        (Some(path), _) => received(&name_of(path), Scene::load(path)?),
        (None, Some(name)) => Target::Scene(Preset::find(&name.to_string_lossy())?.into()),
        // The words themselves come with the command line's assignments, and so are not kept.
        (None, None) if args.scene.text.is_some() => {
            received("Words", Scene::of_drawing(Source::default())?)
        }
        (None, None) => Target::Scene(Preset::find(usual)?.into()),
    })
}

/// A number that differs in each run.
fn fresh_number() -> u64 {
    RandomState::new().hash_one(())
}

/// With no scene yet.
fn new_launch(args: &WindowArgs, is_unattended: bool) -> Launch {
    let config = Config {
        tour: None,
        seed: fresh_number(),
        files: DISK,
        fonts: system_fonts,
        local_time: Some(desktop::local_time::now),
        follows: true,
        is_unattended,
    };
    let mut launch = Launch::new(config, args.scene.assignments());
    let drawings = [&["svg", "svgz"], picture::EXTENSIONS].concat();
    launch.morphs_in = match args.scene.file() {
        Some(file) => drawings.contains(&&*extension_of(file)),
        None => args.scene.scene.is_none() && args.scene.text.is_some(),
    };
    launch
}

fn run_ambient(args: &WindowArgs, role: Role) -> Result<()> {
    let is_saver = role != Role::Wallpaper;
    let continues = !is_saver && args.continues && !is_named(args);
    let mut session = open_session(fresh_number() as u32)?;
    let mut launch = new_launch(args, true);
    let has_chosen = continues && launch.add_place(&mut session, Place::Wallpaper);
    let has_scene = match has_chosen {
        false if args.resume || continues => launch.add_place(&mut session, Place::Window),
        false if is_saver && !is_named(args) => launch.add_place(&mut session, Place::Screensaver),
        _ => has_chosen,
    };
    match target(args, if continues { SHOWPIECE } else { "goo" })? {
        Target::Scene(id) if let Some(preset) = id.preset() => {
            launch.add_unkept(Stored::stock(preset)?)
        }
        other => launch.add(&mut session, other)?,
    }
    launch.check_overrides()?;
    if is_saver {
        launch.config.tour = (!has_scene && !is_named(args)).then(|| launch.overrides.clone());
    } else {
        wallpaper::note_shows_chosen(has_chosen);
    }
    let fps = args.fps.or((role != Role::Screensaver).then_some(AMBIENT_FPS));
    let options = Options { fps, ..options(args, Mode::Window, None) };
    leave_own_console();
    ambient::run(
        role,
        Show { launch, session, options, spans: args.span, hosted: args.hosted.clone() },
    )
}

fn run_window(args: &WindowArgs) -> Result<()> {
    let mode = if args.widget {
        Mode::Widget
    } else if args.screensaver_settings {
        Mode::SaverSettings
    } else {
        Mode::Window
    };
    let is_back = args.resume || args.continues || mode != Mode::Window;
    let options = options(args, mode, is_back.then(|| placement::load(mode)).flatten());
    let mut session = open_session(fresh_number() as u32)?;
    let mut launch = new_launch(args, false);
    if args.resume {
        if !launch.add_place(&mut session, Place::Window) {
            tell("no window has been left yet, so the default scene opens");
        }
    } else if (args.continues || mode == Mode::SaverSettings) && !is_named(args) {
        launch.add_place(&mut session, placement::place_of(mode));
    }
    let usual = if mode == Mode::Window { "goo" } else { SHOWPIECE };
    launch.add(&mut session, target(args, usual)?)?;
    leave_own_console();
    desktop::run(launch, session, options)
}
