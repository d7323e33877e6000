//! `goolamp` with no subcommand: the window.

use super::{args::WindowArgs, warn};
use crate::{
    Result, Scene, World,
    app::{self, Mode, Options, Placement, resume},
    files::{self, DISK, system_fonts},
    picture,
    player::{Config, Origin, Player, SEEDS},
};
use std::{
    hash::{BuildHasher, RandomState},
    time::Duration,
};

const WIDGET_SIZE: [u32; 2] = [400, 560];

/// Opens the window that `args` asks for.
pub fn run(args: &WindowArgs) -> Result<()> {
    let seed = RandomState::new().hash_one(());
    let size = args.scene.size.unwrap_or(if args.widget { WIDGET_SIZE } else { args.scene.size() });
    let start = |mut scene: Scene, size| {
        scene.0.common.seed.get_or_insert(seed % SEEDS);
        World::new(&scene, size)
    };
    let mut resumed = None;
    if args.resume {
        let last = match resume::load() {
            // A mistake in `--set` is the user's, and no fault of the last scene.
            Ok((scene, placement)) => {
                let size = args.scene.size.or(placement.map(|last| last.size)).unwrap_or(size);
                start(args.scene.adjust(scene)?, size)
                    .map(|world| (world, placement.map(|last| Placement { size, ..last })))
            }
            Err(error) => Err(error),
        };
        resumed = last
            .inspect_err(|error| {
                warn(format_args!("cannot resume, so the default scene opens: {error}"))
            })
            .ok();
        if resumed.is_none()
            && let Some(kept) = resume::set_aside()?
        {
            warn(format_args!("the last scene is kept as {}", kept.display()));
        }
    }
    let (mut world, last) = resumed
        .map_or_else(|| Ok::<_, crate::Error>((start(args.scene.load()?, size)?, None)), Ok)?;
    let mut placement = last.unwrap_or(Placement { size, position: None, fullscreen: false });
    placement.fullscreen |= args.fullscreen || args.screensaver;

    let file = args.scene.file().map(ToOwned::to_owned);
    if args.scene.text.is_some()
        || file.as_ref().is_some_and(|file| {
            files::has_extension(file, &[&["svg", "svgz"], picture::EXTENSIONS].concat())
        })
    {
        world.morph_in()?;
    }
    let name =
        args.scene.scene.as_ref().map_or("goo".to_owned(), |name| name.display().to_string());
    let config = Config {
        overrides: args.scene.assignments(),
        tours: args.screensaver && args.scene.scene.is_none() && !args.resume,
        seed,
        files: DISK,
        fonts: system_fonts,
    };
    let options = Options {
        mode: match (args.widget, args.screensaver) {
            (true, _) => Mode::Widget,
            (_, true) => Mode::Screensaver,
            _ => Mode::Window,
        },
        placement,
        size_is_logical: last.is_none() && args.scene.size.is_none(),
        monitor: args.monitor,
        shader: args.shader.into(),
        fps: args.fps,
        scale: args.scale.map(|scale| scale as f32),
        hint: !args.no_hint && !args.screensaver,
    };
    leave_own_console();
    app::run(
        Player::new(world, Origin { name, file }, placement.size, config, Duration::ZERO),
        options,
    )
}

/// Windows gives a program that is started by a double click a console, which nobody else uses:
/// see `GetConsoleProcessList` in Microsoft's documentation. One that a shell shares is kept.
fn leave_own_console() {
    #[cfg(windows)]
    // SAFETY: the list has room for as many ids as is said, and neither call keeps a pointer.
    unsafe {
        use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
        if GetConsoleProcessList([0; 2].as_mut_ptr(), 2) == 1 {
            FreeConsole();
        }
    }
}
