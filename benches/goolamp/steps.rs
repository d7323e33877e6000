//! The simulations, on the CPU.

use crate::median;
use goolamp::{Result, Scene, World};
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
        let (cells, substeps) = world.wax_work().unwrap_or_default();
        let per_substep = seconds * 5.0 / substeps as f64 / (cells as f64 * (cells as f64).log2());
        let (step, pace) = (seconds / span / 30.0 * 1e3, span / seconds);
        println!("{cells:7} {opens:12.0} {step:10.2} {pace:12.1} {:10.2}", per_substep * 1e9);
    }
    Ok(())
}
