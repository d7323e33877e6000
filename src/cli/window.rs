//! `goolamp` with no subcommand: the window.

use super::{args::WindowArgs, warn};
use crate::{
    Result, World,
    app::{self, Mode, Options, Placement},
    scene::is_drawing,
};

const WIDGET_SIZE: [u32; 2] = [400, 560];

/// Opens the window that `args` asks for.
pub fn run(args: &WindowArgs) -> Result<()> {
    let last = args.resume.then(app::load_last).and_then(|last| {
        last.inspect_err(|error| {
            warn(format_args!("cannot resume, so the default scene opens: {error}"))
        })
        .ok()
    });
    let (mut scene, placement) = match last {
        Some((scene, placement)) => (args.scene.adjust(scene)?, placement),
        None => (args.scene.load()?, None),
    };
    scene.0.seed.get_or_insert_with(app::fresh_seed);

    let size = if args.widget { WIDGET_SIZE } else { args.scene.size() };
    let mut placement = placement.unwrap_or(Placement { size, position: None, fullscreen: false });
    placement.size = args.scene.size.unwrap_or(placement.size);
    placement.fullscreen |= args.fullscreen || args.screensaver;
    let mut world = World::new(&scene, placement.size)?;
    let file = args.scene.file().map(ToOwned::to_owned);
    if file.as_deref().is_some_and(is_drawing) {
        world.morph_in()?;
    }
    let mode = match (args.widget, args.screensaver) {
        (true, _) => Mode::Widget,
        (_, true) => Mode::Screensaver { tours: args.scene.scene.is_none() && !args.resume },
        _ => Mode::Window,
    };
    let options = Options {
        name: args.scene.scene.as_ref().map_or("goo".to_owned(), |name| name.display().to_string()),
        file,
        mode,
        placement,
        monitor: args.monitor,
        shader: args.shader.into(),
        fps: args.fps,
        scale: args.scale.map(|scale| scale as f32),
        hint: !args.no_hint && !args.screensaver,
    };
    app::run(world, options)
}
