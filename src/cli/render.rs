//! `goolamp render`.

use super::{MAX_STEPS, args::RenderArgs, print};
use crate::{Error, Offscreen, Result, save_png};

/// Draws the picture or the frames that `args` asks for.
pub fn run(args: &RenderArgs) -> Result<()> {
    let count = args.seconds.map_or(1.0, |seconds| (seconds * args.fps).round());
    if !(1.0..=MAX_STEPS).contains(&count) {
        return Err(Error::Input(format!(
            "--seconds times --fps makes {count} frames; it must make from 1 to {MAX_STEPS}"
        )));
    }
    let raw = args.output.as_os_str() == "-";
    let is_png = args.output.extension().is_some_and(|end| end.eq_ignore_ascii_case("png"));
    if !raw && (!is_png || count > 1.0) {
        return Err(Error::in_file(
            &args.output,
            "use a .png file for one picture, or - for raw frames",
        ));
    }
    let size = args.scene.size();
    let mut world = args.scene.world_until(args.at + count / args.fps)?;
    let mut offscreen = Offscreen::new(size)?;
    offscreen.set_shader(args.shader.into());
    for index in 0..count as u32 {
        world.advance_to(args.at + f64::from(index) / args.fps);
        let pixels = offscreen.render(&world.frame())?;
        if raw { print(pixels) } else { save_png(&args.output, size, &pixels) }?;
    }
    Ok(())
}
