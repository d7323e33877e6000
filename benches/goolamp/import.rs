//! Importing an SVG file into a field that is ready to draw.

use crate::median;
use goolamp::{Result, Scene, World, internal::Stopwatch};
use std::{path::Path, time::Instant};

fn import_ms(path: &Path) -> Result<f64> {
    let mut scene = Scene::load(path)?;
    scene.set(["shape.timing=none"])?;
    let time = |_| {
        let start = Instant::now();
        World::new(&scene, [1280, 720]).map(|_| start.elapsed().as_secs_f64() * 1e3)
    };
    Ok(median((0..9).map(time).collect::<Result<_>>()?))
}

/// A usual icon against the bare fill, then a wavy outline of more and more segments.
pub fn svg() -> Result<()> {
    let mut stopwatch = Stopwatch::new([1920, 1080])?;
    let fill = median((0..31).map(|_| Ok(stopwatch.bare_fill()?.total)).collect::<Result<_>>()?);
    let icon = import_ms(&Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/shapes/cat.svg"))?;
    println!("an icon: {icon:.1} ms = {:.1} x the bare fill", icon / fill);

    let file = tempfile::Builder::new().suffix(".svg").tempfile().expect("a temporary file");
    for count in [100, 1000, 10_000] {
        let point = |index: i32| {
            let angle = f64::from(index) / f64::from(count) * std::f64::consts::TAU;
            let radius =
                40.0 + 6.0 * (7.0 * angle).sin() + f64::from(index % 2) * 100.0 / f64::from(count);
            format!("{},{} ", 50.0 + radius * angle.cos(), 50.0 + radius * angle.sin())
        };
        let points: String = (0..count).map(point).collect();
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100"><polygon points="{points}"/></svg>"#
        );
        std::fs::write(&file, svg).expect("a temporary file");
        println!("{count:6} segments: {:6.1} ms", import_ms(file.path())?);
    }
    Ok(())
}
