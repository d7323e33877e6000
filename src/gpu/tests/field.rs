//! Both goo shaders against the formulas, evaluated in `f64` from the scene's own numbers.

use crate::{color::Color, input::half_extent, testing::*};
use glam::{DVec2, DVec3};
use rand::RngExt;

const K: f64 = 0.1;

#[derive(Clone, Copy)]
struct Circle {
    position: DVec2,
    velocity: DVec2,
    radius: f64,
    color: Color,
}

fn scatter(seed: u64, count: usize, spread: DVec2) -> Vec<Circle> {
    let mut random = rand_pcg::Pcg32::new(seed, 0);
    let mut circle = |_| {
        let [x, y, vx, vy] = [(); 4].map(|()| random.random_range(-1.0..1.0));
        Circle {
            position: DVec2::new(x, y) * spread,
            velocity: DVec2::new(vx, vy) * 0.2,
            radius: random.random_range(0.02..0.2),
            color: Color(random.random()),
        }
    };
    (0..count).map(&mut circle).collect()
}

fn scene(circles: &[Circle], look: &str) -> String {
    let table = |c: &Circle| {
        let Circle { position, velocity, radius, color } = c;
        format!(
            "[[goo.blobs]]\nposition = {position}\nvelocity = {velocity}\nradius = {radius}\ncolor = \"{color}\"\n"
        )
    };
    format!(
        "[look]\nbackground = \"#000\"\n{look}\n{}",
        circles.iter().map(table).collect::<String>()
    )
}

fn smoothstep(low: f64, high: f64, x: f64) -> f64 {
    let t = ((x - low) / (high - low)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

fn field(circles: &[Circle], point: DVec2, extent: DVec2, time: f64) -> (f64, DVec3) {
    let (mut d, mut color) = (1e9, DVec3::ZERO);
    for circle in circles {
        let offset = point - circle.position - circle.velocity * time;
        let e = (offset - extent * (offset / extent).round()).length() - circle.radius;
        let h = (K - f64::abs(d - e)).max(0.0) / K;
        color = color.lerp(circle.color.linear().as_dvec3(), smoothstep(-K, K, d - e));
        d = d.min(e) - h * h * K / 4.0;
    }
    (d, color)
}

fn encode(linear: f64) -> f64 {
    255.0
        * if linear <= 0.0031308 { 12.92 * linear } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}

fn check(circles: &[Circle], size: [u32; 2], time: f64) {
    let extent = half_extent(size) * 2.0;
    let pixel = extent.x / f64::from(size[0]);
    for (inflate, softness) in [(0.025, 0.01), (0.0, 0.0)] {
        let look = format!("material = \"flat\"\ninflate = {inflate}\nsoftness = {softness}");
        let mut world = world_of(&scene(circles, &look), size);
        world.advance_to(time);
        let pictures = plain_and_tiled(&world.frame(), size);
        assert!(difference(&pictures[0], &pictures[1]) <= 2, "tiled differs from plain");
        for (x, y, _) in pictures[0].enumerate_pixels() {
            let (d, color) = field(circles, point_of(&pictures[0], x, y), extent, time);
            // How a pixel that an edge crosses is filtered is not part of the formula.
            if softness < pixel && (d - inflate).abs() < pixel / 2.0 {
                continue;
            }
            let half = f64::max(softness, 1e-9) / 2.0;
            let expected = color * (1.0 - smoothstep(-half, half, d - inflate));
            for (picture, channel) in pictures.iter().flat_map(|p| (0..3).map(move |c| (p, c))) {
                assert_near(picture[(x, y)][channel].into(), encode(expected[channel]), 2.0);
            }
        }
    }
}

#[test]
fn random_scenes_in_every_shape_of_picture() {
    for (seed, size) in
        [[480, 270], [250, 443], [800, 225], [1, 1], [3, 40]].into_iter().enumerate()
    {
        for count in [1, 8, 64] {
            check(&scatter(seed as u64, count, half_extent(size)), size, 1.7);
        }
    }
}

#[test]
fn across_the_seams() {
    let mut circles = scatter(10, 12, DVec2::splat(0.3));
    circles.iter_mut().for_each(|circle| circle.position += half_extent([480, 270]));
    check(&circles, [480, 270], 0.0);
    circles[3].radius = 0.97;
    check(&circles, [480, 270], 0.0);
}

#[test]
fn sixty_four_in_one_heap() {
    check(&scatter(11, 64, DVec2::splat(0.25)), [480, 270], 0.0);
}

#[test]
fn far_blobs_first() {
    let mut circles = scatter(12, 64, DVec2::ONE);
    circles.sort_by(|a, b| b.position.length().total_cmp(&a.position.length()));
    check(&circles, [400, 400], 0.0);
}

#[test]
fn day_seven() {
    for time in [604_800.0, 604_815.99] {
        check(&scatter(13, 20, DVec2::ONE), [480, 270], time);
    }
}

#[test]
fn lit_and_glowing_goo_is_the_same_tiled_as_plain() {
    for (seed, spread) in [(14, 1.8), (15, 0.3)] {
        let circles = scatter(seed, 64, DVec2::splat(spread));
        let frame = world_of(&scene(&circles, "glow = 1\nedge_length = 1"), [640, 360]).frame();
        let [plain, tiled] = plain_and_tiled(&frame, [640, 360]);
        assert!(difference(&plain, &tiled) <= 2, "{}", difference(&plain, &tiled));
    }
}

#[test]
fn any_mix_of_operators_primitives_and_a_morph_is_the_same_tiled_as_plain() {
    let mut random = rand_pcg::Pcg32::new(16, 0);
    for round in 0..24 {
        let size = [[640, 360], [300, 500]][round % 2];
        let mut blob = |_| {
            let [x, y] = [(); 2].map(|()| random.random_range(-1.8..1.8));
            let radius = random.random_range(0.0..0.4);
            let extra = [
                "",
                "",
                "",
                "",
                "",
                ", op = \"subtract\"",
                ", shape = \"star\"",
                ", shape = \"box\", op = \"smooth_subtract\"",
            ];
            format!(
                "{{position = [{x}, {y}], radius = {radius}{}}}",
                extra[random.random_range(0..extra.len())]
            )
        };
        let mut blobs: Vec<_> = (0..round + 4).map(&mut blob).collect();
        if round % 3 == 0 {
            blobs.insert(round / 2 + 2, "{radius = 0.9, op = \"intersect\"}".to_owned());
        }
        let (blobs, blend) = (
            format!("goo.blobs=[{}]", blobs.join(",")),
            format!("goo.blend={}", [0.0, 0.05, 0.2, 0.7][round % 4]),
        );
        let mut world =
            preset("morph", &["goo.random=0", "look.material=flat", &blobs, &blend], size);
        world.advance_to(round as f64 * 1.3);
        let [plain, tiled] = plain_and_tiled(&world.frame(), size);
        assert!(difference(&plain, &tiled) <= 2, "round {round}: {}", difference(&plain, &tiled));
    }
}

#[test]
fn cropping_the_tiles_takes_nothing_from_the_wax() {
    for (size, change) in [
        ([1280, 720], "wax.vessel=false"),
        ([500, 900], "wax.vessel=true"),
        ([160, 90], "look.inflate=0.03"),
        ([1280, 720], "wax.resolution=256"),
    ] {
        let mut world = preset("lamp", &[change], size);
        for time in [0.0, 4.0, 8.0] {
            world.advance_to(time);
            let [plain, tiled] = plain_and_tiled(&world.frame(), size);
            assert!(difference(&plain, &tiled) <= 2, "{change} at {time}");
        }
    }
}

#[test]
fn a_blob_that_comes_or_goes_does_not_jolt_its_neighbour() {
    let size = [400, 400];
    let mut world = preset("classic", &["goo.blobs=[{radius=0.3}]", "goo.grow_speed=0"], size);
    let alone = draw(&world, size);
    let changed = |world: &crate::World| {
        let picture = draw(world, size);
        picture.pixels().zip(alone.pixels()).filter(|(a, b)| a[0].abs_diff(b[0]) > 20).count()
    };
    world.apply(press(0.36, 0.0));
    let at_birth = changed(&world);
    play(&mut world, [(0.2, right_click(0.36, 0.0))]);
    let settled = changed(&world);
    world.advance_to(0.375);
    assert!(at_birth < 25 && settled > 250 && changed(&world) < 10, "{at_birth} {settled}");
}
