//! The simulations, on the CPU.

use crate::median;
use goolamp::{Button, Command, Result, Scene, World};
use std::time::Instant;

/// The median wall time, in seconds, of five runs of `span` simulated seconds each.
fn time_spans(world: &mut World, span: f64) -> f64 {
    let run = |_| {
        let start = Instant::now();
        world.advance_to(world.time() + span);
        start.elapsed().as_secs_f64()
    };
    median((0..5).map(run).collect())
}

/// A step of the lamp, at the default grid and at ten times the cells, on one core.
pub fn wax() -> Result<()> {
    println!("  cells  opens in ms  ms a step  x real time  ns a substep / (n log2 n)");
    for (resolution, span) in [(128, 8.0), (405, 0.5)] {
        let mut scene = Scene::preset("lamp")?;
        scene.set([format!("wax.resolution={resolution}")])?;
        let start = Instant::now();
        let mut world = World::new(&scene, [1280, 720])?;
        let opens = start.elapsed().as_secs_f64() * 1e3;
        let seconds = time_spans(&mut world, span);
        let (cells, substeps) = goolamp::internal::wax_work(&world).unwrap_or_default();
        let per_substep = seconds * 5.0 / substeps as f64 / (cells as f64 * (cells as f64).log2());
        let (step, pace) = (seconds / span / 30.0 * 1e3, span / seconds);
        println!("{cells:7} {opens:12.0} {step:10.2} {pace:12.1} {:10.2}", per_substep * 1e9);
    }
    Ok(())
}

/// The 3D lamps' solver, light and textures on one core: one lamp at the default grid and at 8 and 13
/// times the cells, and the other presets.
pub fn lamp3d() -> Result<()> {
    /// A frame is taken after each step, since that is what builds the textures.
    const STEPS_PER_SECOND: f64 = 15.0;
    let one_core = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("threads");
    println!("preset   resolution  opens in ms  ms a step  x real time");
    for (name, resolution, span) in [
        ("lamp3d", 48, 40.0),
        ("lamp3d", 96, 1.0),
        ("lamp3d", 112, 0.4),
        ("tank", 48, 20.0),
        ("wax-clock", 48, 60.0),
        ("shelf", 32, 20.0),
        ("glitter", 48, 10.0),
    ] {
        let mut scene = Scene::preset(name)?;
        scene.set([format!("lamp3d.resolution={resolution}")])?;
        let start = Instant::now();
        let mut world = World::new(&scene, [1280, 720])?;
        let opens = start.elapsed().as_secs_f64() * 1e3;
        let run = |_| {
            let start = Instant::now();
            for _ in 0..(span * STEPS_PER_SECOND).round() as u32 {
                world.advance_to(world.time() + 1.0 / STEPS_PER_SECOND);
                std::hint::black_box(world.frame());
            }
            start.elapsed().as_secs_f64()
        };
        let pace = span / one_core.install(|| median((0..5).map(run).collect()));
        let step = 1e3 / STEPS_PER_SECOND / pace;
        println!("{name:8} {resolution:10} {opens:12.0} {step:10.2} {pace:12.1}");
    }
    Ok(())
}

/// Square grids of jelly, every blob pressed against its neighbours, on one thread and on two.
pub fn jelly() -> Result<()> {
    println!(" blobs  us a blob and tick  x real time  gain from the second thread");
    for side in [8, 16, 32, 128] {
        let mut world =
            World::new(&Scene::parse(&format!("jelly.grid = [{side}, {side}]"))?, [1000, 1000])?;
        // While any blob is held, none sleeps.
        let position = [1.0 / f64::from(side); 2];
        world.apply(Command::Press { id: 0, position, button: Button::Left, shift: false });
        let (count, ticks) = (f64::from(side * side), f64::from((16_384 / (side * side)).max(3)));
        let [one, two] = [1, 2].map(|threads| {
            let pool =
                rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads");
            pool.install(|| time_spans(&mut world, ticks / 60.0)) / ticks
        });
        assert!(world.is_animating());
        println!(
            "{count:6} {:19.2} {:12.2} {:12.2}",
            two / count * 1e6,
            1.0 / (60.0 * two),
            one / two
        );
    }
    Ok(())
}

/// The first second of a grid of jelly falling into a pile, on one thread. The sizes take turns.
pub fn falling_pile() -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("threads");
    let mut piles = Vec::new();
    for side in [16, 128] {
        let scene =
            Scene::parse(&format!("jelly = {{grid = [{side}, {side}], anchored = false}}"))?;
        piles.push((World::new(&scene, [1000, 1000])?, f64::from(side * side), 0.0));
    }
    for tenth in 1..=10 {
        for (world, count, micros) in &mut piles {
            let start = Instant::now();
            pool.install(|| world.advance_to(f64::from(tenth) / 10.0));
            *micros += start.elapsed().as_secs_f64() * 1e6 / 60.0 / *count;
        }
    }
    let [few, many] = [piles[0].2, piles[1].2];
    println!(
        "falling: {few:.1} us a blob and tick at 256, {many:.1} at 16384 = {:.2} x",
        many / few
    );
    Ok(())
}
