//! Whole frames: moving, in several colours, at full resolution, with every pass.

use crate::{FULL_HD, median, passes};
use goolamp::{
    Result, Scene, Shader, World,
    internal::{Stopwatch, Timing},
};
use rand::RngExt;
use std::time::Instant;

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
    /// Of each of `runs` in turn, round and round, so that their ratios hold from run to run. One
    /// round warms up; then come from 5 to 41, as many as fit in two seconds a scene.
    fn take<const N: usize>(runs: [(Scene, Shader); N], size: [u32; 2]) -> Result<[Self; N]> {
        let start = |(scene, _): &(Scene, _)| Ok((World::new(scene, size)?, Stopwatch::new(size)?));
        let mut worlds: Vec<_> = runs.iter().map(start).collect::<Result<_>>()?;
        let mut all = [(); N].map(|()| Self { fills: Vec::new(), frames: Vec::new() });
        let start = Instant::now();
        for round in
            (0..=41).take_while(|round| *round <= 5 || start.elapsed().as_secs() < 2 * N as u64)
        {
            for (((world, stopwatch), (_, shader)), samples) in
                worlds.iter_mut().zip(&runs).zip(&mut all)
            {
                world.advance_to(3.0 + 0.1 * f64::from(round));
                // The first fill after a frame finds cold caches, which would flatter the ratio.
                stopwatch.bare_fill()?;
                let (fill, frame) =
                    (stopwatch.bare_fill()?, stopwatch.frame(&world.frame(), *shader)?);
                if round > 0 {
                    samples.fills.push(fill.total);
                    samples.frames.push(frame);
                }
            }
        }
        Ok(all)
    }

    /// How many times as long its frames take as the frames of `other` beside them.
    fn against(&self, other: &Self) -> f64 {
        median(
            self.frames.iter().zip(&other.frames).map(|(own, its)| own.total / its.total).collect(),
        )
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
    println!("size       blobs  fill ms  plain ms  tiled ms  plain/tiled  tiled/fill");
    for &size in sizes {
        for &count in counts {
            let scene = scattered(count, settings)?;
            let runs = [Shader::Plain, Shader::Tiled].map(|shader| (scene.clone(), shader));
            let [slow, samples] = Samples::take(runs, size)?;
            let (fill, plain, tiled) = (samples.fill(), slow.frame(), samples.frame());
            let (name, gain, cost) =
                (format!("{}x{}", size[0], size[1]), slow.against(&samples), tiled / fill);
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
    let describe = |label| {
        let times = timings.iter().map(|timing| passes::time_of(timing, label));
        format!("{label} {:.1}", median(times.collect()))
    };
    let each: Vec<_> = passes::labels(&timings[0]).into_iter().map(describe).collect();
    let wall = median(timings.iter().map(|timing| timing.wall).collect());
    format!("{}; wall {wall:.1}", each.join(", "))
}

/// Flat goo: plain against tiled against the bare fill.
pub fn goo() -> Result<()> {
    compare(sizes(), &[1, 8, 64], &["look.material=flat", "look.glow=0", "look.background=#101018"])
}

/// Lit and glowing goo: plain against tiled against the bare fill.
pub fn lit() -> Result<()> {
    compare(&[FULL_HD], &[64], &[])
}

/// Every preset at every size, and pass by pass at 1080p.
pub fn presets() -> Result<()> {
    for &size in sizes() {
        println!("{}x{}", size[0], size[1]);
        for name in Scene::presets() {
            let [samples] = Samples::take([(Scene::preset(name)?, Shader::Tiled)], size)?;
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

/// `morph` with a drawing in its own colours, against the same drawing in one colour.
pub fn own_colors() -> Result<()> {
    let logo = br##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">
        <circle cx="50" cy="50" r="50" fill="#1565c0"/><path d="M40 20h20v60H40z" fill="#fff"/></svg>"##;
    let text = Scene::preset("morph")?.to_toml().replace("\"heart\"", "\"a.svg\"");
    let scene = |own: bool| {
        let mut scene = Scene::parse_with_files(&text, &[("a.svg", logo)])?;
        scene.set([format!("shape.own_colors={own}"), "shape.progress=0".to_owned()])?;
        Ok::<_, goolamp::Error>((scene, Shader::Tiled))
    };
    let [one, own] = Samples::take([scene(false)?, scene(true)?], FULL_HD)?;
    println!("own colours {:.1} ms = {:.2} x one colour's", own.frame(), own.against(&one));
    Ok(())
}
