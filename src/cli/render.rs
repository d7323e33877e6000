//! `goolamp render`.

use super::{MAX_STEPS, args::RenderArgs, print};
use crate::{
    Error, Frame, Offscreen, Result, World,
    app::signals,
    export::{Clip, GooLoop, Plan, palette_samples},
    files::Draft,
    input::half_extent,
};
use indicatif::{ProgressBar, ProgressStyle};
use std::sync::atomic::{AtomicBool, Ordering};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Where a clip's frames come from. They are asked for in order.
#[derive(Clone)]
struct Source<'a> {
    world: World,
    args: &'a RenderArgs,
    count: u32,
    looping: Option<&'a GooLoop>,
}

impl Source<'_> {
    fn frame(&mut self, index: u32) -> Result<Frame> {
        if let Some(looping) = self.looping {
            return check_interrupt().map(|()| looping.frame(index as f32 / self.count as f32));
        }
        let time = self.args.at + f64::from(index) / self.args.fps;
        // In short stretches, so that Ctrl+C is answered during a long simulation.
        while self.world.needs_ticks() && self.world.time() + 1.0 < time {
            check_interrupt()?;
            self.world.advance_to(self.world.time() + 1.0);
        }
        self.world.advance_to(time);
        check_interrupt().map(|()| self.world.frame())
    }
}

fn check_interrupt() -> Result<()> {
    match INTERRUPTED.load(Ordering::Relaxed) {
        true => Err(Error::Platform("interrupted; no unfinished file was left".to_owned())),
        false => Ok(()),
    }
}

/// Draws the picture or the clip that `args` asks for.
pub fn run(args: &RenderArgs) -> Result<()> {
    let count = args.seconds.map_or(1.0, |seconds| (seconds * args.fps).round());
    if !(1.0..=MAX_STEPS).contains(&count) {
        return Err(Error::Input(format!(
            "--seconds times --fps makes {count} frames; it must make from 1 to {MAX_STEPS}"
        )));
    }
    let (size, seconds, count) = (args.scene.size(), count / args.fps, count as u32);
    let is_raw = args.output.as_os_str() == "-";
    let plan = (!is_raw).then(|| Plan::new(&args.output, size, args.fps, count)).transpose()?;
    if !is_raw {
        // Before any draft exists, so that no signal can leave one behind.
        signals::on_termination(|| INTERRUPTED.store(true, Ordering::Relaxed));
        Draft::check(&args.output)?;
    }
    let mut world = args.scene.world_until(args.at + seconds)?;
    let looping = args.repeats.then(|| {
        world.advance_to(args.at);
        GooLoop::new(
            world.frame(),
            half_extent(size).as_vec2() * 2.0,
            (seconds * world.goo_speed()) as f32,
        )
    });
    let looping = looping.transpose()?;
    let mut source = Source { world, args, count, looping: looping.as_ref() };
    let mut offscreen = Offscreen::new(size)?;
    offscreen.set_shader(args.shader.into());

    let samples = || {
        let mut preview = source.clone();
        palette_samples(&mut offscreen, count, |index| preview.frame(index))
    };
    let mut clip = plan.map(|plan| Clip::create(&args.output, plan, samples)).transpose()?;
    // indicatif draws only on a terminal.
    let bar = if count > 1 { ProgressBar::new(count.into()) } else { ProgressBar::hidden() };
    bar.set_style(
        ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left")
            .unwrap_or(bar.style()),
    );
    for index in bar.wrap_iter(0..count) {
        let pixels = offscreen.render(&source.frame(index)?)?;
        // Ctrl+C stops ffmpeg too, and then that is not the news.
        clip.as_mut()
            .map_or_else(|| print(&pixels), |clip| clip.push(&pixels))
            .or_else(|error| check_interrupt().and(Err(error)))?;
    }
    bar.finish_and_clear();
    clip.map_or(Ok(()), Clip::finish).or_else(|error| check_interrupt().and(Err(error)))
}
