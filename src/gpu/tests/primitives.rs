//! Operators and primitives, against distances to dense polygons built from their descriptions.

use crate::testing::*;
use glam::DVec2;
use std::f64::consts::{PI, TAU};

const SIZE: [u32; 2] = [160, 160];
const K: f64 = 0.1;

fn arc(centre: DVec2, radius: f64, from: f64, to: f64) -> impl Iterator<Item = DVec2> {
    (0..=40).map(move |step| {
        centre + DVec2::from_angle(from + (to - from) * f64::from(step) / 40.0) * radius
    })
}

/// The signed distance to a primitive of radius 1.
fn primitive(name: &str, point: DVec2) -> f64 {
    let spikes = |tips: i32| {
        (0..2 * tips).map(move |i| {
            DVec2::from_angle(PI / 2.0 + f64::from(i) * PI / f64::from(tips))
                * [1.0, 0.5][i as usize % 2]
        })
    };
    let outline: Vec<DVec2> = match name {
        "circle" => return point.length() - 1.0,
        "ring" => return (point.length() - 1.0).max(0.5 - point.length()),
        "box" => (0..4)
            .map(|quarter| f64::from(quarter) * TAU / 4.0)
            .flat_map(|turn| {
                arc(DVec2::from_angle(turn).rotate(DVec2::splat(0.55)), 0.22, turn, turn + PI / 2.0)
            })
            .collect(),
        "capsule" => arc(DVec2::X * 0.55, 0.45, -PI / 2.0, PI / 2.0)
            .chain(arc(DVec2::X * -0.55, 0.45, PI / 2.0, 1.5 * PI))
            .collect(),
        "triangle" => spikes(3).collect(),
        "star" => spikes(5).collect(),
        _ => {
            let cleft = 0.3_f64.atan2(-0.4);
            let lobes = arc(DVec2::new(0.4, 0.25), 0.5, -PI / 4.0, cleft).chain(arc(
                DVec2::new(-0.4, 0.25),
                0.5,
                PI - cleft,
                1.25 * PI,
            ));
            lobes.chain([DVec2::new(0.0, -0.15 - 0.5 * 2_f64.sqrt())]).collect()
        }
    };
    -depth_in(&outline, point)
}

fn apply(op: &str, a: f64, b: f64) -> f64 {
    let rounding = |gap: f64| (K - gap.abs()).max(0.0).powi(2) / (4.0 * K);
    match op {
        "blend" => a.min(b) - rounding(a - b),
        "union" => a.min(b),
        "subtract" => a.max(-b),
        "intersect" => a.max(b),
        "smooth_subtract" => a.max(-b) + rounding(a + b),
        _ => a.max(b) + rounding(a - b),
    }
}

#[test]
fn each_operator_and_primitive_matches_the_cpu() {
    let ops = ["blend", "union", "subtract", "intersect", "smooth_subtract", "smooth_intersect"];
    for shape in ["circle", "box", "capsule", "ring", "triangle", "star", "heart"] {
        for op in ops {
            let blobs = format!(
                "{{position = [-0.25, 0], radius = 0.5}}, {{position = [0.2, 0.1], radius = 0.5, rotation = 30, shape = \"{shape}\", op = \"{op}\"}}, \
                 {{position = [0.5, -0.6], radius = 0.1}}"
            );
            let look = "material = \"flat\"\nbackground = \"transparent\"\nsoftness = 0.1";
            let frame = world_of(&format!("goo.blobs = [{blobs}]\n[look]\n{look}"), SIZE).frame();
            let [plain, tiled] = plain_and_tiled(&frame, SIZE);
            for (x, y, pixel) in plain.enumerate_pixels() {
                let point = point_of(&plain, x, y);
                let own = DVec2::from_angle(-PI / 6.0).rotate(point - DVec2::new(0.2, 0.1)) / 0.5;
                let pair = apply(
                    op,
                    point.distance(DVec2::new(-0.25, 0.0)) - 0.5,
                    0.5 * primitive(shape, own),
                );
                let t = (0.5
                    - apply("blend", pair, point.distance(DVec2::new(0.5, -0.6)) - 0.1) / 0.1)
                    .clamp(0.0, 1.0);
                let expected = 255.0 * t * t * (3.0 - 2.0 * t);
                assert!(
                    (f64::from(pixel[3]) - expected).abs() < 3.0,
                    "{op} {shape} at {point}: {pixel:?}, not {expected}"
                );
                assert!(pixel[3].abs_diff(tiled[(x, y)][3]) <= 2, "{op} {shape} tiled at {point}");
            }
        }
    }
}

#[test]
fn shift_click_carves_and_n_picks_the_next_primitive() {
    let mut world = preset("classic", &["goo.blobs=[{radius=0.6}]", "goo.moving=false"], SIZE);
    let bubble = crate::Command::Press {
        id: 0,
        position: [0.0; 2],
        button: crate::Button::Left,
        shift: true,
    };
    let n = crate::Command::Key(crate::Key::N);
    play(&mut world, [(0.0, n), (0.0, n), (0.0, n), (0.0, bubble), (0.8, RELEASE)]);
    let picture = draw(&world, SIZE);
    // A ring of background, with goo inside and outside it.
    assert_eq!([0.0, 0.31, 0.52].map(|x| pixel_at(&picture, x, 0.0)[0]), [0x76, 0xde, 0x76]);
}
