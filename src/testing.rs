//! Helpers that the unit tests share. A missing adapter fails a test; it never skips one.

use crate::{Button, Command, Frame, Scene, Shader, World, gpu};
use glam::DVec2;
use image::RgbaImage;

/// The size of most test worlds.
pub const WIDE: [u32; 2] = [1280, 720];

/// The world of a scene text.
pub fn world_of(scene: &str, size: [u32; 2]) -> World {
    World::new(&Scene::parse(scene).unwrap(), size).unwrap()
}

/// The world of a preset with `--set` assignments.
pub fn preset(name: &str, settings: &[&str], size: [u32; 2]) -> World {
    let mut scene = Scene::preset(name).unwrap();
    scene.set(settings).unwrap();
    World::new(&scene, size).unwrap()
}

/// The left mouse button going down.
pub fn press(x: f64, y: f64) -> Command {
    Command::Press { id: 0, position: [x, y], button: Button::Left, shift: false }
}

/// A right click.
pub fn right_click(x: f64, y: f64) -> Command {
    Command::Press { id: 0, position: [x, y], button: Button::Right, shift: false }
}

/// The mouse moving.
pub fn move_to(x: f64, y: f64) -> Command {
    Command::Move { id: 0, position: [x, y] }
}

/// The mouse letting go.
pub const RELEASE: Command = Command::Release { id: 0 };

/// Applies each command at its time.
pub fn play(world: &mut World, commands: impl IntoIterator<Item = (f64, Command)>) {
    for (time, command) in commands {
        world.advance_to(time);
        world.apply(command);
    }
}

/// Draws `world` as `goolamp render` does.
pub fn draw(world: &World, size: [u32; 2]) -> RgbaImage {
    draw_with(&world.frame(), size, Shader::Tiled)
}

/// Draws `frame` with a given shader.
pub fn draw_with(frame: &Frame, size: [u32; 2], shader: Shader) -> RgbaImage {
    gpu::tests::draw_on(
        wgpu::Backends::PRIMARY,
        wgpu::TextureFormat::Rgba8UnormSrgb,
        frame,
        size,
        shader,
    )
}

/// One frame as each shader draws it.
pub fn plain_and_tiled(frame: &Frame, size: [u32; 2]) -> [RgbaImage; 2] {
    [Shader::Plain, Shader::Tiled].map(|shader| draw_with(frame, size, shader))
}

/// The largest difference in any channel of any pixel.
pub fn difference(a: &RgbaImage, b: &RgbaImage) -> u8 {
    assert_eq!(a.dimensions(), b.dimensions());
    a.iter().zip(b.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

/// The world position of a pixel's centre.
pub fn point_of(picture: &RgbaImage, x: u32, y: u32) -> DVec2 {
    let size = DVec2::new(picture.width().into(), picture.height().into());
    (DVec2::new(x.into(), y.into()) + 0.5 - size / 2.0) * DVec2::new(2.0, -2.0) / size.min_element()
}

/// The pixel at a world position.
pub fn pixel_at(picture: &RgbaImage, x: f64, y: f64) -> [u8; 4] {
    let size = DVec2::new(picture.width().into(), picture.height().into());
    let pixel = DVec2::new(x, -y) * size.min_element() / 2.0 + size / 2.0;
    picture.get_pixel(pixel.x as u32, pixel.y as u32).0
}

/// Fails unless `actual` is within `tolerance` of `expected`.
#[track_caller]
pub fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!(
        (actual - expected).abs() <= tolerance,
        "{actual} is not within {tolerance} of {expected}"
    );
}

/// Each jelly blob's points.
pub fn outlines(world: &World) -> Vec<Vec<DVec2>> {
    let blobs = world.state().jelly.unwrap().blobs;
    blobs.into_iter().map(|blob| blob.points.into_iter().map(DVec2::from).collect()).collect()
}

/// The sides of a polygon.
pub fn edges(outline: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> + Clone {
    outline.iter().copied().zip(outline.iter().copied().cycle().skip(1))
}

/// The signed area of a polygon.
pub fn area(outline: &[DVec2]) -> f64 {
    edges(outline).map(|(a, b)| a.perp_dot(b) / 2.0).sum()
}

/// The mean of some points.
pub fn centre(outline: &[DVec2]) -> DVec2 {
    outline.iter().sum::<DVec2>() / outline.len() as f64
}

/// How far `point` is inside `outline`; negative outside.
pub fn depth_in(outline: &[DVec2], point: DVec2) -> f64 {
    let winding: f64 = edges(outline).map(|(a, b)| (a - point).angle_to(b - point)).sum();
    let gap =
        |(a, b): (DVec2, DVec2)| {
            point.distance(a.lerp(
                b,
                ((point - a).dot(b - a) / ((b - a).length_squared() + 1e-30)).clamp(0.0, 1.0),
            ))
        };
    edges(outline).map(gap).fold(f64::MAX, f64::min) * if winding.abs() > 3.0 { 1.0 } else { -1.0 }
}

/// Property tests run the same cases every time; `PROPTEST_CASES` asks for more of them.
pub fn seeded_cases() -> proptest::test_runner::Config {
    let cases =
        std::env::var("PROPTEST_CASES").ok().and_then(|cases| cases.parse().ok()).unwrap_or(100);
    let seed = std::env::var("PROPTEST_RNG_SEED").ok().and_then(|seed| seed.parse().ok());
    let rng_seed = proptest::test_runner::RngSeed::Fixed(seed.unwrap_or(1));
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
