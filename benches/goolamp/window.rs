//! The 3D lamps as a window draws them: frames in a row, of which some keep parts of the last.

use crate::{FULL_HD, passes};
use goolamp::{
    Command, Result, Scene, Shader, World,
    internal::{Stopwatch, Timing},
};

const BYTES_PER_MB: f64 = 1e6;

/// One scene in one window.
struct Run {
    world: World,
    stopwatch: Stopwatch,
    has_sound: bool,
    /// The first makes the targets and compiles the shaders.
    first: Timing,
    frames: Vec<Timing>,
}

impl Run {
    fn new(preset: &str, settings: &[&str], size: [u32; 2]) -> Result<Self> {
        let mut scene = Scene::preset(preset)?;
        scene.set(settings)?;
        let mut world = World::new(&scene, size)?;
        world.advance_to(3.0);
        let mut stopwatch = Stopwatch::new(size)?;
        stopwatch.go_live();
        let first = stopwatch.frame(&world.frame(), Shader::Tiled)?;
        Ok(Self { world, stopwatch, has_sound: false, first, frames: Vec::new() })
    }

    fn next_frame(&mut self, fps: u32) -> Result<()> {
        if self.has_sound {
            // A drum, twice a second.
            let since_beat = self.frames.len() as u32 % (fps / 2);
            let level = (-f64::from(since_beat) / 8.0).exp();
            self.world.apply(Command::Sound { level, bass: level, beat: since_beat == 0 });
        }
        self.world.advance_to(self.world.time() + 1.0 / f64::from(fps));
        self.frames.push(self.stopwatch.frame(&self.world.frame(), Shader::Tiled)?);
        Ok(())
    }

    fn mean(&self, part: impl Fn(&Timing) -> f64) -> f64 {
        self.frames.iter().map(part).sum::<f64>() / self.frames.len() as f64
    }

    /// The mean time of each pass, with those that a frame leaves out as 0.
    fn by_pass(&self) -> String {
        let describe = |label: &str| {
            let mean = self.mean(|frame| passes::time_of(frame, label));
            format!("{} {mean:.1}", label.trim_start_matches("lamp3d: "))
        };
        passes::labels(&self.first).into_iter().map(describe).collect::<Vec<_>>().join(", ")
    }
}

/// At 1080p and 60 frames a second, each in turn with the flat lamp.
pub fn lamp3d() -> Result<()> {
    const FPS: u32 = 60;
    for (name, preset, setting) in [
        ("zoom 1", "lamp3d", "lamp3d.zoom=1"),
        ("zoom 2", "lamp3d", "lamp3d.zoom=2"),
        ("zoom 8", "lamp3d", "lamp3d.zoom=8"),
        ("the tank", "tank", "lamp3d.drift=false"),
        ("the shelf", "shelf", "lamp3d.drift=false"),
        ("with glitter", "glitter", "lamp3d.drift=false"),
        ("with drift", "lamp3d", "lamp3d.drift=true"),
        ("with sound", "lamp3d", "lamp3d.drift=false"),
    ] {
        let mut flat = Run::new("lamp", &[], FULL_HD)?;
        let mut run = Run::new(preset, &[setting], FULL_HD)?;
        run.has_sound = name == "with sound";
        for _ in 0..FPS / 2 {
            flat.next_frame(FPS)?;
            run.next_frame(FPS)?;
        }
        let mean = run.mean(|frame| frame.total);
        let slowest = run.frames.iter().map(|frame| frame.total).fold(0.0, f64::max);
        let ratio = mean / flat.mean(|frame| frame.total);
        println!(
            "{name}: {mean:.1} ms = {ratio:.2} x the flat lamp's; the slowest took {slowest:.1}"
        );
        println!("        {}", run.by_pass());
    }
    Ok(())
}

/// What the lamp sends to the GPU, and the targets that it keeps there.
pub fn bytes() -> Result<()> {
    println!("size       frames a second  MB sent a second  MB of targets");
    for (size, fps) in [([400, 560], 20), (FULL_HD, 30), ([3840, 2160], 30)] {
        let mut run = Run::new("lamp3d", &[], size)?;
        (0..fps).try_for_each(|_| run.next_frame(fps))?;
        let sent = run.mean(|frame| frame.bytes_sent as f64) * f64::from(fps) / BYTES_PER_MB;
        let targets = run.first.bytes_of_targets as f64 / BYTES_PER_MB;
        println!("{:10} {fps:15} {sent:17.1} {targets:14.1}", format!("{}x{}", size[0], size[1]));
    }
    Ok(())
}
