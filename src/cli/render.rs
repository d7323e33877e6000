//! `goolamp render`.

use super::{MAX_STEPS, advance, args::RenderArgs, print, warn};
use crate::{
    Error, Frame, Offscreen, Result, World,
    app::desktop::signals,
    asset::extension_of,
    export::{Clip, Fitting, Format, Loop, Plan, Soundtrack, numbered, palette_samples},
    files::{Draft, refuse_inputs},
    sound::{Decoder, Track},
};
use bytesize::ByteSize;
use indicatif::{ProgressBar, ProgressStyle};
use std::sync::Arc;

/// Where a clip's frames come from. They are asked for in order.
#[derive(Clone)]
struct Footage {
    world: World,
    start: f64,
    fps: f64,
    count: u32,
    looping: Option<Loop>,
    soundtrack: Option<Arc<Soundtrack>>,
}

impl Footage {
    fn frame(&mut self, index: u32, track: &mut Option<Track>) -> Result<Frame> {
        if let Some(looping) = &mut self.looping {
            return Ok(looping.frame(f64::from(index) / f64::from(self.count)));
        }
        advance(&mut self.world, track, self.start + f64::from(index) / self.fps)?;
        Ok(self.world.frame())
    }
}

fn frame_count(seconds: Option<f64>, fps: f64) -> Result<u32> {
    let count = seconds.map_or(1.0, |seconds| (seconds * fps).round());
    if !(1.0..=MAX_STEPS).contains(&count) {
        return Err(Error::Input(format!(
            "--seconds times --fps makes {count} frames; it must make from 1 to {MAX_STEPS}"
        )));
    }
    Ok(count as u32)
}

/// Whether the output's name asks for a single picture, as raw output does too unless told a length.
fn is_one_picture(args: &RenderArgs) -> bool {
    args.output.as_os_str() == "-"
        || (extension_of(&args.output) == "png" && numbered(&args.output, 0).is_none())
}

/// Draws the picture or the clip that `args` asks for.
pub fn run(args: &RenderArgs) -> Result<()> {
    let size = args.scene.size();
    let fps = args.fps;
    let is_raw = args.output.as_os_str() == "-";
    let mut count = frame_count(args.seconds, args.fps)?;
    if !is_raw {
        Plan::new(&args.output, size, fps, count, false)?;
        // Before any draft exists, so that no signal can leave one behind.
        signals::on_termination(|| signals::exit_interrupted());
        Draft::check(&args.output)?;
    }
    if let Some(track) =
        args.sound.as_deref().filter(|_| args.seconds.is_none() && !is_one_picture(args))
    {
        let length = Decoder::open(track)?.seconds()?;
        if length <= args.at {
            return Err(Error::in_file(
                track,
                format!("it ends after {length:.1} seconds; lower --at, or give --seconds"),
            ));
        }
        count = frame_count(Some((length - args.at).max(1.0 / fps)), fps)?;
    }
    let (scene, mut inputs) = args.scene.load_with_inputs()?;
    inputs.extend(args.sound.clone());
    let mut world = args.scene.world_until(&scene, args.at + f64::from(count) / fps, args.now)?;
    if args.repeats {
        count = frame_count(args.seconds.or(Some(Loop::natural_seconds(&world))), fps)?;
    }
    if !is_raw {
        let frames = (0..count).map_while(|index| numbered(&args.output, index));
        frames.chain([args.output.clone()]).try_for_each(|path| refuse_inputs(&path, &inputs))?;
    }
    let mut looping = None;
    if args.repeats {
        if world.state().clock.is_some() {
            warn("a clock stands still in a loop; leave out --loop for one that runs");
        }
        world.advance_to(args.at);
        looping = Some(Loop::new(world.clone(), f64::from(count) / fps)?);
    }
    let is_transparent = world.frame().is_transparent();
    let plan =
        (!is_raw).then(|| Plan::new(&args.output, size, fps, count, is_transparent)).transpose()?;
    if is_transparent && plan.is_some_and(|plan| plan.format == Format::Mp4) {
        warn("MP4 has no transparency, so the clip is over black; .webm, .mov and .webp keep it");
    }
    let soundtrack = soundtrack(args, plan)?.map(Arc::new);
    let source = Footage { world, start: args.at, fps, count, looping, soundtrack };
    match (args.max_size, plan) {
        (None, _) => draw(args, source, plan).and_then(|clip| clip.map_or(Ok(()), Clip::finish)),
        (Some(limit), Some(plan)) if plan.format != Format::Pngs => {
            draw_within(limit, args, &source, plan)
        }
        _ => Err(Error::Input(
            "--max-size takes a clip in one file, such as a .gif or a .webp".to_owned(),
        )),
    }
}

/// The sound for a video to carry. It is decoded first, so that damage is found before any drawing.
fn soundtrack(args: &RenderArgs, plan: Option<Plan>) -> Result<Option<Soundtrack>> {
    let video = plan.filter(|plan| plan.format.has_sound());
    let Some((path, plan)) = args.sound.as_deref().zip(video) else { return Ok(None) };
    let end = args.at + f64::from(plan.frames) / plan.fps;
    Soundtrack::decode(path, args.at..end, &args.output).map(Some)
}

/// Draws the clip again and again, each time more cheaply, until it has at most `limit` bytes.
fn draw_within(limit: u64, args: &RenderArgs, source: &Footage, wanted: Plan) -> Result<()> {
    let too_small = || {
        let limit = ByteSize(limit).display().si();
        let problem =
            format!("the clip cannot be made to fit {limit}; raise --max-size, or lower --seconds");
        Error::in_file(&args.output, problem)
    };
    let fitting = Fitting { wanted, limit, has_sound: source.soundtrack.is_some() };
    let mut plan = fitting.first_plan().ok_or_else(too_small)?;
    loop {
        let source = Footage { fps: plan.fps, count: plan.frames, ..source.clone() };
        let bytes =
            draw(args, source, Some(plan))?.map_or(Ok(0), |clip| clip.finish_within(limit))?;
        if bytes <= limit {
            break;
        }
        plan = fitting.next_plan(plan, bytes).ok_or_else(too_small)?;
    }
    if (plan.size, plan.fps) != (wanted.size, wanted.fps) {
        let [now, asked] = [plan, wanted].map(|Plan { size: [width, height], fps, .. }| {
            format!("{width}x{height} at {fps} frames a second")
        });
        warn(format_args!(
            "to fit {}, the clip is {now}, and not {asked}",
            ByteSize(limit).display().si()
        ));
    }
    Ok(())
}

/// Draws every frame: into a clip that is still to be finished or, with no plan, to standard output.
fn draw(args: &RenderArgs, mut source: Footage, plan: Option<Plan>) -> Result<Option<Clip>> {
    let count = source.count;
    let mut offscreen = Offscreen::new(plan.map_or(args.scene.size(), |plan| plan.size))?;
    offscreen.set_shader(args.shader.into());
    let open_track = || args.sound.as_deref().map(Track::open).transpose();
    let mut track = open_track()?;
    let samples = || {
        let mut preview = source.clone();
        let mut track = open_track()?;
        palette_samples(&mut offscreen, count, |index| preview.frame(index, &mut track))
    };
    let sound = source.soundtrack.clone();
    let mut clip = plan.map(|plan| Clip::create(&args.output, plan, sound, samples)).transpose()?;
    // indicatif draws only on a terminal.
    let bar = if count > 1 { ProgressBar::new(count.into()) } else { ProgressBar::hidden() };
    bar.set_style(
        ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left")
            .unwrap_or(bar.style()),
    );
    for index in bar.wrap_iter(0..count) {
        let pixels = offscreen.render(&source.frame(index, &mut track)?)?;
        clip.as_mut().map_or_else(|| print(&pixels), |clip| clip.push(&pixels))?;
    }
    bar.finish_and_clear();
    Ok(clip)
}
