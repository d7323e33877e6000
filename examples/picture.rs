//! Renders a scene to a PNG file: `cargo run --release --example picture`.

use goolamp::{Offscreen, Scene, World};

fn main() -> goolamp::Result<()> {
    let size = [1280, 720];
    let mut scene = Scene::preset("lamp")?;
    scene.set(["look.palette=lagoon", "seed=3"])?;

    let mut world = World::new(&scene, size)?;
    world.advance_to(10.0);
    let pixels = Offscreen::new(size)?.render(&world.frame())?;
    goolamp::save_png("lamp.png", size, &pixels)
}
