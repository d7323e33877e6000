//! Whole frames: moving, in several colours, at full resolution, with every pass.

use crate::median;
use goolamp::{
    Result, Scene, Shader, World,
    internal::{Stopwatch, Timing},
};
use rand::RngExt;
use std::time::Instant;

const FULL_HD: [u32; 2] = [1920, 1080];
const SIZES: [[u32; 2]; 3] = [[1280, 720], FULL_HD, [3840, 2160]];
/// The sizes to run: all three, or 1080p alone after `--quick`.
fn sizes() -> &'static [[u32; 2]] {
    if std::env::args().any(|arg| arg == "--quick") { &[FULL_HD] } else { &SIZES }
}

/// Frames of one scene, each with a bare fill timed just before it, so that a machine whose speed
/// wanders slows both alike.
struct Samples {
    fills: Vec<f64>,
    frames: Vec<Timing>,
}

impl Samples {
    /// One frame to warm up, then from 3 to 41, as many as fit in two seconds.
    fn take(
        stopwatch: &mut Stopwatch,
        scene: &Scene,
        size: [u32; 2],
        shader: Shader,
    ) -> Result<Self> {
        let mut world = World::new(scene, size)?;
        world.advance_to(3.0);
        stopwatch.bare_fill()?;
        stopwatch.frame(&world.frame(), shader)?;
        let (start, mut fills, mut frames) = (Instant::now(), Vec::new(), Vec::new());
        while frames.len() < 3 || (frames.len() < 41 && start.elapsed().as_secs() < 2) {
            world.advance_to(world.time() + 0.1);
            // The first fill after a frame finds cold caches, which would flatter the ratio.
            stopwatch.bare_fill()?;
            fills.push(stopwatch.bare_fill()?.total);
            frames.push(stopwatch.frame(&world.frame(), shader)?);
        }
        Ok(Self { fills, frames })
    }

    fn fill(&self) -> f64 {
        median(self.fills.clone())
    }

    fn frame(&self) -> f64 {
        median(self.frames.iter().map(|frame| frame.total).collect())
    }
}

/// `count` blobs of radius 0.05 to 0.2, spread evenly at random, in the look of `goo`.
fn scattered(count: u32, settings: &[&str]) -> Result<Scene> {
    let mut random = rand_pcg::Pcg32::new(7, 0);
    let mut blob = |_| {
        let [x, y, vx, vy] =
            [1.78, 1.0, 0.1, 0.2].map(|most: f64| random.random_range(-most..most));
        let radius: f64 = random.random_range(0.05..0.2);
        format!("{{position = [{x}, {y}], velocity = [{vx}, {vy}], radius = {radius}}}")
    };
    let blobs = format!("goo.blobs=[{}]", (0..count).map(&mut blob).collect::<Vec<_>>().join(","));
    let mut scene = Scene::preset("goo")?;
    scene.set([&["goo.random=0", "goo.blend=0.1", &blobs], settings].concat())?;
    Ok(scene)
}

fn compare(sizes: &[[u32; 2]], counts: &[u32], settings: &[&str]) -> Result<()> {
    for (index, &size) in sizes.iter().enumerate() {
        let mut stopwatch = Stopwatch::new(size)?;
        if index == 0 {
            println!("{}", stopwatch.describe());
            println!("size       blobs  fill ms  plain ms  tiled ms  plain/tiled  tiled/fill");
        }
        for &count in counts {
            let scene = scattered(count, settings)?;
            let plain = Samples::take(&mut stopwatch, &scene, size, Shader::Plain)?.frame();
            let samples = Samples::take(&mut stopwatch, &scene, size, Shader::Tiled)?;
            let (fill, tiled) = (samples.fill(), samples.frame());
            let (name, gain, cost) =
                (format!("{}x{}", size[0], size[1]), plain / tiled, tiled / fill);
            println!(
                "{name:10} {count:5} {fill:8.2} {plain:9.2} {tiled:9.2} {gain:12.1} {cost:11.2}"
            );
            if size == FULL_HD && count == 64 {
                println!("           {}", by_pass(&samples.frames));
            }
        }
    }
    Ok(())
}

fn by_pass(timings: &[Timing]) -> String {
    let mut labels = Vec::new();
    for (label, _) in &timings[0].passes {
        if !labels.contains(label) {
            labels.push(*label);
        }
    }
    let describe = |label: &&str| {
        let share = |timing: &Timing| {
            timing.passes.iter().filter(|pass| pass.0 == *label).map(|pass| pass.1).sum()
        };
        format!("{label} {:.1}", median(timings.iter().map(share).collect()))
    };
    let wall = median(timings.iter().map(|timing| timing.wall).collect());
    format!("{}; wall {wall:.1}", labels.iter().map(describe).collect::<Vec<_>>().join(", "))
}

/// Flat goo: plain against tiled against the bare fill.
pub fn goo() -> Result<()> {
    compare(sizes(), &[1, 8, 64], &["look.material=flat", "look.glow=0", "look.background=#101018"])
}

/// The same, lit and glowing.
pub fn lit() -> Result<()> {
    compare(&[FULL_HD], &[64], &[])
}

/// Every preset at every size, and pass by pass at 1080p.
pub fn presets() -> Result<()> {
    for &size in sizes() {
        let mut stopwatch = Stopwatch::new(size)?;
        println!("{}x{} on {}", size[0], size[1], stopwatch.describe());
        for name in Scene::presets() {
            let samples =
                Samples::take(&mut stopwatch, &Scene::preset(name)?, size, Shader::Tiled)?;
            let (fill, frame) = (samples.fill(), samples.frame());
            println!(
                "  {name:11} {frame:7.1} ms = {:4.1} x the bare fill of {fill:.2} ms",
                frame / fill
            );
            if size == FULL_HD {
                println!("              {}", by_pass(&samples.frames));
            }
        }
    }
    Ok(())
}

/// The 3D lamp at 1080p, whole and close up, against the flat lamp.
pub fn lamp3d() -> Result<()> {
    let mut stopwatch = Stopwatch::new(FULL_HD)?;
    for zoom in [1, 2, 8] {
        let mut scene = Scene::preset("lamp3d")?;
        scene.set([format!("lamp3d.zoom={zoom}")])?;
        let flat =
            Samples::take(&mut stopwatch, &Scene::preset("lamp")?, FULL_HD, Shader::Tiled)?.frame();
        let samples = Samples::take(&mut stopwatch, &scene, FULL_HD, Shader::Tiled)?;
        let frame = samples.frame();
        println!("zoom {zoom}: {frame:.1} ms = {:.1} x the flat lamp's {flat:.1} ms", frame / flat);
        println!("        {}", by_pass(&samples.frames));
    }
    Ok(())
}
