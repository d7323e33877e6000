//! The 3D lamp as it is drawn.

use super::super::solver::tests::Bench;
use crate::{
    Shader,
    gpu::tests::draw_on,
    sim::layers::lamp3d::{Distances, bottle},
    testing::*,
};
use glam::{Vec2, Vec3};
use std::sync::Arc;

/// How far from the axis a line of sight at `offset` from it passes a point `behind` it, in the plane
/// of a cylinder of `radius`: Snell's law at both faces of the glass, from an eye 9 away.
fn miss_by_snell(offset: f32, radius: f32, behind: f32) -> f32 {
    let eye = Vec2::new(0.0, 9.0);
    let (mut point, mut way) = (eye, (Vec2::new(offset, 0.0) - eye).normalize());
    for (radius, ratio) in [(radius + bottle::WALL, 1.0 / 1.5), (radius, 1.5 / 1.34)] {
        let along = -point.dot(way);
        point += way * (along - (radius * radius - point.length_squared() + along * along).sqrt());
        way = way.refract(point.normalize(), ratio);
    }
    way.perp_dot(Vec2::new(0.0, -behind) - point).abs()
}

#[test]
fn a_ball_behind_the_glass_is_as_wide_as_snells_law_says() {
    const RADIUS: f32 = 0.1;
    let size = [600, 600];
    // At the belly the glass is upright, and the camera is level with the ball.
    let (height, settings) =
        (0.36, ["lamp3d.fill=0", "lamp3d.zoom=4", "lamp3d.height=0.36", "lamp3d.liquid=#0000ff"]);
    for behind in [-0.2, 0.0, 0.2] {
        let mut bench = Bench::new(0.0);
        // From this turn the seam, whose ridge bends light too, is at the outline.
        let to_eye = glam::Quat::from_rotation_y(108_f32.to_radians()) * Vec3::Z;
        let centre = bench.fluid.interior.solver_from_lamp(Vec3::Y * height - to_eye * behind);
        bench.add_ball(0.5, centre, RADIUS);
        let mut frame = preset(
            "lamp3d",
            &[&settings[..], &["lamp3d.start=cold", "lamp3d.wax=#00ff00", "lamp3d.turn=108"]]
                .concat(),
            size,
        )
        .frame();
        let lamp = frame.layers.lamp3d.as_mut().unwrap();
        lamp.lamps[0].distances = Arc::new(Distances::new(&bench.fluid));
        let pixel = lamp.camera.scale() / 300.0;
        let picture = draw_with(&frame, size, Shader::Tiled);
        let green_in = |row| {
            (0..600).filter(|column| matches!(picture.get_pixel(*column, row).0, [_, green, blue, _] if green > blue)).count()
        };
        let drawn = (150..450).map(green_in).max().unwrap() as f32 * pixel / 2.0;
        let mut offsets = (0..3000).map(|step| step as f32 * 1e-4);
        let expected = offsets
            .find(|offset| {
                miss_by_snell(*offset, bench.fluid.interior.side.half_size(height).x, behind)
                    >= RADIUS
            })
            .unwrap();
        assert!(expected > 1.1 * RADIUS);
        assert_near(f64::from(drawn / expected), 1.0, 0.05);
    }
}

#[test]
fn on_a_transparent_background_there_is_only_the_lamp_and_its_glow() {
    let picture = draw(&preset("lamp3d", &["look.background=transparent"], [320, 180]), [320, 180]);
    let alpha = |x, y| pixel_at(&picture, x, y)[3];
    assert_eq!([alpha(0.0, 0.2), alpha(0.0, -0.7), alpha(0.0, 0.8)], [255; 3]);
    assert!((1..100).contains(&alpha(0.26, -0.1)));
    let is_far = |x: u32, y: u32| x.abs_diff(160) > 70 || y == 0 || y == 179;
    assert!(picture.enumerate_pixels().all(|(x, y, pixel)| !is_far(x, y) || pixel.0[3] <= 1));
}

#[test]
fn the_whole_lamp_fits_any_shape_and_both_back_ends_draw_it_alike() {
    let mut world = preset("lamp3d", &["look.background=transparent"], WIDE);
    for size in [[400, 90], [60, 400], [150, 150]] {
        world.apply(crate::Command::Resize(size));
        let [primary, gl] =
            [wgpu::Backends::PRIMARY, crate::gpu::tests::SECOND_BACKEND].map(|backends| {
                draw_on(
                    backends,
                    wgpu::TextureFormat::Rgba8UnormSrgb,
                    &world.frame(),
                    size,
                    Shader::Tiled,
                )
            });
        let solid: Vec<_> =
            primary.enumerate_pixels().filter(|(_, _, pixel)| pixel.0[3] == 255).collect();
        assert!(
            solid.len() > 500
                && solid
                    .iter()
                    .all(|(x, y, _)| (2..size[0] - 2).contains(x) && (2..size[1] - 2).contains(y))
        );
        let apart = primary.pixels().zip(gl.pixels()).filter(|(a, b)| {
            a[3] == 255 && (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 4)
        });
        assert!(apart.count() < 20, "{size:?}");
    }
}

#[test]
fn motion_is_as_even_across_a_step_as_within_one() {
    let mut world = preset("lamp3d", &["lamp3d.zoom=2"], [200, 300]);
    let pictures: Vec<_> = (0..13)
        .map(|frame| {
            world.advance_to(1.0 + f64::from(frame) / 60.0);
            draw(&world, [200, 300])
        })
        .collect();
    let change = |pair: &[image::RgbaImage]| {
        pair[0].iter().zip(pair[1].iter()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum()
    };
    let changes: Vec<f64> = pictures.windows(2).map(change).collect();
    let mean = changes.iter().sum::<f64>() / 12.0;
    assert!(changes.iter().all(|change| (0.7..1.4).contains(&(change / mean))), "{changes:?}");
}

#[test]
fn what_a_renderer_keeps_changes_no_file_and_hardly_changes_a_window() {
    // A smaller window would have a coarser bloom than a file.
    const SIZE: [u32; 2] = [600, 600];
    let mut world = preset("lamp3d", &["lamp3d.zoom=1.6"], SIZE);
    let [mut kept, mut live] = [(); 2].map(|()| crate::Offscreen::new(SIZE).unwrap());
    live.renderer.is_live = true;
    let mut frames_that_differ = 0;
    for frame in 1..=12 {
        world.advance_to(f64::from(frame) / 60.0);
        let [exact, shown] = [&mut kept, &mut live].map(|own| own.render(&world.frame()).unwrap());
        let far_off = exact.iter().zip(&shown).filter(|(a, b)| a.abs_diff(**b) > 10).count();
        assert!(far_off < exact.len() / 2000, "{far_off} in frame {frame}");
        frames_that_differ += usize::from(exact != shown);
    }
    assert!((4..12).contains(&frames_that_differ), "{frames_that_differ} frames kept something");

    // Wax that has gone must leave nothing in the textures, though only what is near wax is sent.
    world.apply(crate::Command::Key(crate::Key::C));
    let fresh = draw(&world, SIZE).into_raw();
    assert!([kept, live].iter_mut().all(|own| own.render(&world.frame()).unwrap() == fresh));
}

#[test]
fn no_bottles_metal_is_cut_off_by_the_box_that_it_is_drawn_in() {
    const SIZE: [u32; 2] = [160, 400];
    for bottle in ["classic", "rocket", "column"] {
        let bottle = format!("lamp3d.bottle={bottle}");
        let settings =
            [&bottle, "look.background=transparent", "lamp3d.start=cold", "lamp3d.heat=0"];
        let picture = draw(&preset("lamp3d", &settings, SIZE), SIZE);
        let alpha = |x, y| picture.get_pixel(x, y).0[3];
        // An outline is blurred, so only a cut goes from clear to solid in one pixel.
        let is_cut = |(x, y): (u32, u32)| {
            [(x + 1, y), (x, y + 1)]
                .iter()
                .any(|&(x2, y2)| alpha(x, y).abs_diff(alpha(x2, y2)) == 255)
        };
        let mut pixels = (0..SIZE[0] - 1).flat_map(|x| (0..SIZE[1] - 1).map(move |y| (x, y)));
        assert_eq!(pixels.find(|pixel| is_cut(*pixel)), None, "{bottle}");
    }
}
