//! Tests of importing and morphing drawings.

mod looks;

use super::{field::median, *};
use crate::{
    Command, Key, Scene, World,
    blocking::wait_for,
    files::{self, system_fonts},
    testing::*,
};
use glam::{Vec2, Vec4Swizzles};
use resvg::tiny_skia;
use std::{io::Write, path::Path};

fn page(body: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 100 100">{body}</svg>"#
    )
}

fn try_import(bytes: &[u8]) -> Result<(Outline, Vec<String>), String> {
    wait_for(async { Ok(Svg::import(bytes, system_fonts, false).await) })
        .unwrap()
        .map(|svg| (svg.outline, svg.notices))
}

fn import(text: &str) -> (Outline, Vec<String>) {
    try_import(text.as_bytes()).unwrap_or_else(|why| panic!("{text}: {why}"))
}

/// Every pixel that resvg paints fully, or not at all, must be on that side of the field's edge.
fn assert_matches_resvg(text: &str) {
    let outline = import(text).0;
    let (field, (centre, side)) = (drawn_field(&outline), outline.placement);
    let fonts = usvg::Resolvers { font: system_fonts(), ..Default::default() };
    let tree = usvg::Tree::from_str(text, &Default::default(), &fonts).unwrap();
    let zoom = 400.0 / tree.size().width().max(tree.size().height());
    let mut pixmap = tiny_skia::Pixmap::new(400, 400).unwrap();
    resvg::render(&tree, tiny_skia::Transform::from_scale(zoom, zoom), &mut pixmap.as_mut());
    let (mut painted, mut wrong) = (0, 0);
    for (index, pixel) in pixmap.pixels().iter().enumerate() {
        let point = (Vec2::new((index % 400) as f32, (index / 400) as f32) + 0.5) / zoom;
        let on_page = point.x < tree.size().width() && point.y < tree.size().height();
        let inside = median(field.sample((point - centre) / side).xyz()) > 0.0;
        painted += u32::from(pixel.alpha() == 255);
        wrong += u32::from(on_page && pixel.alpha() == if inside { 0 } else { 255 });
    }
    assert!(painted > 1000 && wrong <= 5, "{wrong} of {painted} pixels are wrong in {text}");
}

#[test]
fn each_kind_of_drawing_matches_resvg() {
    let star = "M50 5L76 90L7 36H93L24 90Z";
    for body in [
        r#"<circle cx="35" cy="40" r="25"/><rect x="40" y="35" width="45" height="45" rx="8"/><ellipse cx="20" cy="85" rx="14" ry="6"/>"#,
        &format!(r#"<path d="{star}"/>"#),
        &format!(r#"<path fill-rule="evenodd" d="{star}"/>"#),
        r#"<path d="M10 10V45H45V10Z M55 55H90V90H55Z M65 65V80H80V65Z"/>"#,
        r#"<g fill="none" stroke="red" stroke-width="9"><path d="M10 40L30 15L50 40" stroke-linecap="round" stroke-linejoin="round"/><path d="M60 40L75 18L90 40" stroke-linecap="square" stroke-linejoin="bevel"/><polyline points="15,90 45,60 75,90"/></g>"#,
        r#"<circle cx="50" cy="50" r="35" fill="none" stroke="red" stroke-width="10" stroke-dasharray="20 8 3 8" stroke-dashoffset="5"/>"#,
        r#"<path d="M20 70A40 25 30 1 1 80 60Q50 95 20 70Z"/>"#,
        r#"<g transform="translate(50 50) rotate(25)"><g transform="scale(1.6 -0.7) skewX(20)"><circle r="20" fill="none" stroke="red" stroke-width="9"/></g></g>"#,
        r##"<symbol id="a" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></symbol><use href="#a" width="40" height="40"/><use xlink:href="#a" x="50" y="40" width="45" height="45"/>"##,
        r#"<style>.a{fill:none;stroke:red;stroke-width:8} #b{display:none}</style><rect class="a" x="20" y="20" width="60" height="50"/><circle id="b" r="70"/>"#,
        r#"<clipPath id="d"><rect width="70" height="100"/></clipPath><clipPath id="c" clip-path="url(#d)" clipPathUnits="objectBoundingBox"><circle cx=".5" cy=".5" r=".5"/></clipPath><path clip-path="url(#c)" d="M10 10H90L50 90Z"/>"#,
        r#"<clipPath id="c"><circle cx="50" cy="50" r="30"/></clipPath><rect width="100" height="100" clip-path="url(#c)"/><circle r="9"/>"#,
        r#"<circle cx="90" cy="50" r="40"/><rect width="20" height="20" opacity="0"/>"#,
        r#"<text x="5" y="70" font-size="55" font-weight="bold">g8</text>"#,
    ] {
        assert_matches_resvg(&page(body));
    }
    assert_matches_resvg(
        r#"<?xml version="1.0"?><!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg">]>
        <svg xmlns="&ns;" xmlns:editor="urn:editor" width="210mm" height="4in" viewBox="-0.5 -0.2 1 0.4">
        <editor:view zoom="2"/><switch><foreignObject requiredExtensions="urn:editor"/>
        <g editor:label="Layer 1"><circle r="0.15" style="fill:#123;stroke:none"/></g></switch></svg>"#,
    );
    BUILT_IN.iter().for_each(|(_, text)| assert_matches_resvg(text));
}

#[test]
fn every_way_of_saving_reads_alike() {
    let text = page(r#"<circle cx="50" cy="50" r="30"/>"#);
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    packed.write_all(text.as_bytes()).unwrap();
    let marked = format!("\u{feff}\r\n<?xml version=\"1.0\" encoding=\"UTF-16\"?>{text}");
    let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [packed.finish().unwrap(), utf16, marked.into()] {
        assert!(drawn_field(&try_import(&bytes).unwrap().0) == drawn_field(&import(&text).0));
    }
}

#[test]
fn what_is_left_out_is_named_and_no_other_file_is_read() {
    let linked = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/shapes/star.svg");
    let (outline, notices) = import(&page(&format!(
        r#"<rect width="100" height="100" fill="white"/><image href="{linked}" width="100" height="100"/>
        <filter id="f"><feGaussianBlur stdDeviation="1"/></filter><mask id="m"><circle r="200" fill="white"/></mask>
        <circle cx="50" cy="50" r="10" filter="url(#f)" mask="url(#m)"/>"#
    )));
    assert_near(outline.placement.1.into(), 20.0, 0.01);
    for word in ["background", "pictures", "filters"] {
        assert!(notices.iter().any(|notice| notice.contains(word)), "{word}: {notices:?}");
    }
}

#[test]
fn empty_damaged_and_excessive_files_are_refused() {
    let doubling: String = (1..40)
        .map(|i| format!(r##"<g id="a{i}"><use href="#a{0}"/><use href="#a{0}"/></g>"##, i - 1))
        .collect();
    // Every line of this star crosses nearly every other.
    let tip = |step: i32| 50.0 + 50.0 * Vec2::from_angle(step as f32 * 3.0);
    let star: String = (0..20_000).map(tip).map(|tip| format!("{},{} ", tip.x, tip.y)).collect();
    for (text, cause) in [
        (page(&format!(r#"<polygon points="{star}"/>"#)), "crossings"),
        (page(r#"<circle r="9" fill="none"/>"#), "nothing is painted"),
        (page("<circle"), "not a readable"),
        (page(&format!("{}{}", "<g>".repeat(100_000), "</g>".repeat(100_000))), "nested deeper"),
        (page(&format!(r#"<circle id="a0" r="9"/>{doubling}"#)), "<use> copies"),
        (page(r#"<path d="M0 0H1e5" stroke="red" stroke-dasharray="0.0001"/>"#), "segments"),
        (page(r#"<path d="M9 9A5 5 0 1 1 1e38 9"/>"#), "<path> on line 1 is far too large"),
        (page(r#"<path d="m9 9h1e38A5 5 0 0 1 9 20"/>"#), "far too large"),
        (page(r#"<path d="M9 9a1e15 1e60 0 1 1 9 9"/>"#), "far too large"),
        (page(r#"<circle r="1e38"/>"#), "far too large"),
    ] {
        let why = try_import(text.as_bytes()).unwrap_err();
        assert!(why.contains(cause), "{why}");
    }
}

#[test]
fn a_huge_radius_on_a_short_arc_or_a_pill_is_no_damage() {
    for (huge, plain) in [
        (r#"<path d="M9 9A1e9 1e9 0 0 1 90 9V90Z"/>"#, r#"<path d="M9 9H90V90Z"/>"#),
        (r#"<rect width="80" height="80" rx="3e38"/>"#, r#"<circle cx="40" cy="40" r="40"/>"#),
    ] {
        let [huge, plain] =
            [huge, plain].map(|body| Field::generate(&import(&page(body)).0, 32, 4.0, BAND));
        for point in (0..81).map(|i| Vec2::new((i % 9 - 4) as f32, (i / 9 - 4) as f32) / 4.0) {
            assert!((huge.sample(point).w - plain.sample(point).w).abs() < 0.01, "{point}");
        }
    }
}

#[test]
fn corners_of_a_64_texel_field_stay_sharp_at_1024_pixels() {
    let spike = |i: i32| {
        Vec2::from_angle(i as f32 * std::f32::consts::PI / 5.0 + 0.2) * [45.0, 20.0][i as usize % 2]
            + 50.0
    };
    let square = [(10.0, 10.0), (90.0, 10.0), (90.0, 90.0), (10.0, 90.0)].map(Vec2::from).to_vec();
    for corners in [square, (0..10).map(spike).collect()] {
        let points: String =
            corners.iter().map(|corner| format!("{},{} ", corner.x, corner.y)).collect();
        let outline = import(&page(&format!(r#"<polygon points="{points}"/>"#))).0;
        let mut field = Field::generate(&outline, 64, 4.0, BAND);
        // Through the file's eight bits.
        field.texels = field
            .to_bytes(8.0)
            .as_chunks::<4>()
            .0
            .iter()
            .map(|texel| texel.map(|v| f32::from(v) - 127.5).into())
            .collect();
        let pixel = field.span / 1024.0;
        let worst_miss = |depth: fn(glam::Vec4) -> f32| {
            let miss = |corner: &Vec2| {
                let corner = (corner - outline.placement.0) / outline.placement.1;
                let around = (0..161 * 161)
                    .map(|i| Vec2::new((i % 161 - 80) as f32, (i / 161 - 80) as f32) / 4.0);
                let nearest = |inside: bool| {
                    let on_side = around.clone().filter(|offset| {
                        (depth(field.sample(corner + offset * pixel)) > 0.0) == inside
                    });
                    on_side.map(Vec2::length).fold(99.0, f32::min)
                };
                nearest(true).max(nearest(false))
            };
            corners.iter().map(miss).fold(0.0, f32::max)
        };
        let (multi, single) =
            (worst_miss(|texel| median(texel.xyz())), worst_miss(|texel| texel.w));
        assert!(multi <= 2.0 && single > 3.5, "{multi} {single}");
    }
}

const SIZE: [u32; 2] = [300, 300];

/// A white-on-black world of the files `a.svg` and `b.svg`, and whatever `prepare` writes.
fn morph(a: &str, b: &str, settings: &str, prepare: impl FnOnce(&Path)) -> World {
    let folder = tempfile::tempdir().unwrap();
    let look = "look = {material = \"flat\", background = \"#000\", palette = [\"#fff\"]}";
    let files = if settings.contains("files") { "" } else { "files = [\"a.svg\", \"b.svg\"]" };
    for (name, text) in [
        ("a.svg", page(a)),
        ("b.svg", page(b)),
        ("scene.toml", format!("{look}\n[shape]\n{files}\n{settings}")),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    prepare(folder.path());
    World::new(&Scene::load(folder.path().join("scene.toml")).unwrap(), SIZE).unwrap()
}

const RING: &str = r#"<circle cx="50" cy="50" r="35" fill="none" stroke="red" stroke-width="20"/>"#;
const DISCS: &str = r#"<circle cx="25" cy="50" r="20"/><circle cx="75" cy="50" r="20"/>"#;

fn ring_to_discs(settings: &str) -> image::RgbaImage {
    draw(&morph(RING, DISCS, settings, |_| {}), SIZE)
}

fn is_lit(picture: &image::RgbaImage, x: f64, y: f64) -> bool {
    pixel_at(picture, x, y)[0] > 127
}

#[test]
fn both_ends_are_exactly_the_two_shapes_with_any_map() {
    let [ring, discs] = ["a", "b"].map(|name| ring_to_discs(&format!("files = [\"{name}.svg\"]")));
    assert!(is_lit(&ring, 0.0, 0.47) && !is_lit(&ring, 0.2, 0.0));
    assert!(!is_lit(&discs, 0.0, 0.47) && is_lit(&discs, 0.2, 0.0) && !is_lit(&discs, 0.0, 0.0));
    for timing in ["none", "linear", "radial", "conical", "noise"] {
        for (progress, end) in [(0, &ring), (1, &discs)] {
            assert!(
                difference(
                    &ring_to_discs(&format!("timing = \"{timing}\"\nprogress = {progress}")),
                    end
                ) <= 1
            );
        }
    }
    let halfway = ring_to_discs("progress = 0.5");
    assert!(
        is_lit(&halfway, 0.45, 0.0) && !is_lit(&halfway, 0.0, 0.47) && !is_lit(&halfway, 0.15, 0.0)
    );
}

#[test]
fn a_wipe_runs_the_way_it_is_turned_and_dark_goes_first() {
    let right_is_dark = |folder: &Path| {
        image::GrayImage::from_fn(8, 8, |x, _| [if x < 4 { 255 } else { 0 }].into())
            .save(folder.join("map.png"))
            .unwrap();
    };
    for (timing, left_first) in
        [("\"linear\"", true), ("\"linear\"\ntiming_angle = 180", false), ("\"map.png\"", false)]
    {
        let settings = format!("progress = 0.5\ntiming_spread = 5\ntiming = {timing}");
        let picture = draw(&morph(RING, DISCS, &settings, right_is_dark), SIZE);
        assert_eq!(
            [is_lit(&picture, -0.2, 0.0), is_lit(&picture, 0.2, 0.0)],
            [left_first, !left_first]
        );
    }
}

#[test]
fn a_shape_grows_out_of_nothing_overshoots_and_settles() {
    let mut world = morph(
        RING,
        RING,
        "files = [\"nothing\", \"circle\"]\nhold = 1\nduration = 1\novershoot = 0.3",
        |_| {},
    );
    let radii = [0.5, 1.3, 1.65, 2.5].map(|time| {
        world.advance_to(time);
        (draw(&world, SIZE).pixels().filter(|pixel| pixel[0] > 187).count() as f64
            / std::f64::consts::PI)
            .sqrt()
            / 150.0
    });
    assert!(radii[0] == 0.0 && (0.1..0.5).contains(&radii[1]), "{radii:?}");
    assert_near(radii[2], 0.6 * 1.3, 0.01);
    assert_near(radii[3], 0.6, 0.005);
    play(&mut world, [(2.5, Command::Key(Key::Space)), (2.5, Command::Key(Key::Left))]);
    assert!(!is_lit(&draw(&world, SIZE), 0.0, 0.0));
}

#[test]
fn silhouettes_and_ready_fields_are_shapes_too() {
    let reference = ring_to_discs("progress = 1");
    let prepare = |folder: &Path| {
        let file = files::read_named(&folder.join("b.svg"), 1000).unwrap();
        let (bytes, _) = wait_for(export(&file, 128, 8.0, system_fonts)).unwrap();
        crate::save_png(folder.join("field.png"), [128; 2], &bytes).unwrap();
        image::RgbaImage::from_fn(300, 300, |x, y| [9, 9, 9, reference[(x, y)][0]].into())
            .save(folder.join("alpha.png"))
            .unwrap();
        image::GrayImage::from_fn(300, 300, |x, y| [255 - reference[(x, y)][0]].into())
            .save(folder.join("ink.png"))
            .unwrap();
    };
    for file in ["{file = \"field.png\", range = 8}", "\"alpha.png\"", "\"ink.png\""] {
        let picture = draw(&morph(RING, DISCS, &format!("files = [{file}]"), prepare), SIZE);
        assert!(
            picture.pixels().zip(reference.pixels()).all(|(a, b)| a[0].abs_diff(b[0]) < 200),
            "{file}"
        );
    }
}

#[test]
fn goo_melts_into_the_shape_alike_tiled_and_plain() {
    let mut world = preset("morph", &["goo.random=30"], [480, 270]);
    for time in [1.0, 2.9, 4.0] {
        world.advance_to(time);
        let [plain, tiled] = plain_and_tiled(&world.frame(), [480, 270]);
        assert!(difference(&plain, &tiled) <= 2, "{} at {time}", difference(&plain, &tiled));
    }
    let bridge = "files = [\"circle\"]\n[[goo.blobs]]\nposition = [0.74, 0]\nradius = 0.1";
    assert!(is_lit(&draw(&morph(RING, RING, bridge, |_| {}), SIZE), 0.62, 0.0));
}

#[test]
fn jelly_lands_on_the_shape() {
    let shelf = r#"<rect x="5" y="45" width="90" height="4"/>"#;
    let mut world = morph(
        shelf,
        shelf,
        "files = [\"a.svg\"]\n[[jelly.blobs]]\nposition = [0, 0.8]\nvelocity = [0, -8]",
        |_| {},
    );
    world.advance_to(6.0);
    let lowest = outlines(&world)[0].iter().map(|point| point.y).fold(f64::MAX, f64::min);
    assert_near(lowest, 0.027, 0.01);
}

#[test]
fn an_import_runs_in_slices() {
    let file =
        AssetFile { path: "a.svg".into(), bytes: BUILT_IN[1].1.as_bytes().into(), carried: false };
    let mut task = crate::task::Task::new(async {
        Drawing::import(&Source::File(file), system_fonts, false).await
    });
    assert_eq!(std::iter::repeat_with(|| task.run_slice()).take_while(Option::is_none).count(), 4);
}

#[test]
fn webp_gif_and_bmp_are_read_and_other_kinds_are_refused_by_name() {
    use image::ImageFormat::{Bmp, Gif, WebP};
    let open = |text: &str, name, bytes: &[u8]| {
        World::new(&Scene::parse_with_files(text, &[(name, bytes)])?, SIZE)
    };
    let square =
        |x, y| if (8..24).contains(&x) && (8..24).contains(&y) { [0, 0, 0, 255] } else { [255; 4] };
    for format in [WebP, Gif, Bmp] {
        let mut bytes = std::io::Cursor::new(Vec::new());
        image::RgbaImage::from_fn(32, 32, |x, y| square(x, y).into())
            .write_to(&mut bytes, format)
            .unwrap();
        let frame = open("look.background = 'a.x'\nshape.files = ['a.x']", "a.x", bytes.get_ref())
            .unwrap()
            .frame();
        assert_near(frame.layers.shape.unwrap().distance(Vec2::ZERO).into(), -0.6, 0.02);
        assert_eq!(frame.picture.unwrap()[(1, 1)].0, [255; 4]);
    }
    for (bytes, kind) in [(&b"%PDF-1.7 and so on"[..], "PDF"), (b"II*\0\x08\0\0\0\0\0\0\0", "TIF")]
    {
        let file = AssetFile { path: "a.svg".into(), bytes: bytes.into(), carried: false };
        let as_scene =
            Scene::from_file(file, files::DISK).and_then(|scene| World::new(&scene, SIZE));
        for refusal in [
            as_scene,
            open("shape.files = ['a.svg']", "a.svg", bytes),
            open("look.background = 'a.png'", "a.png", bytes),
        ] {
            let message = refusal.unwrap_err().to_string();
            assert!(message.contains(&format!("this file is {kind}")), "{message}");
        }
    }
}

#[test]
fn text_in_a_missing_font_keeps_its_length_and_says_what_stands_in() {
    let width_in = |family: &str| {
        let text = format!(
            r#"<text y="40" font-family="{family}" font-weight="bold" font-size="10">Little Lamp</text>"#
        );
        let (outline, notices) = import(&page(&text));
        (outline.placement.1, notices.concat())
    };
    let (helvetica, _) = width_in("Helvetica");
    // By the widths in Adobe's metrics, it is 5.4 ems long, less the margins of its first and last letters.
    assert!((52.0..54.5).contains(&helvetica), "{helvetica}");
    let (unknown, notice) = width_in("No Such Font");
    assert!(
        unknown < 1.1 * helvetica && notice.contains("No Such Font is not installed"),
        "{notice}"
    );
    assert_eq!(width_in("sans-serif").1, "");
}

#[test]
fn figmas_angular_gradient_is_painted() {
    let style = "background:conic-gradient(from 90deg,rgba(255, 0, 0, 1) 0deg,rgba(0,0,255,1) 180deg,rgba(255,0,0,1) 360deg);height:100%";
    let svg = page(&format!(
        r#"<clipPath id="c"><circle cx="50" cy="50" r="48"/></clipPath><g clip-path="url(#c)"><g transform="matrix(.05 0 0 .05 50 50)">
        <foreignObject x="-1000" y="-1000" width="2000" height="2000"><div xmlns="http://www.w3.org/1999/xhtml" style="{style}"/></foreignObject></g></g>"#
    ));
    assert_eq!(import(&svg).1, [""; 0]);
    let text = "look.material = 'flat'\nshape = {files = ['a.svg'], own_colors = true, size = 1.8}";
    let scene = Scene::parse_with_files(text, &[("a.svg", svg.as_bytes())]).unwrap();
    let picture = draw(&World::new(&scene, [200; 2]).unwrap(), [200; 2]);
    for (x, y, red) in [(0.6, 0.0, 255), (0.0, 0.6, 128), (-0.6, 0.0, 0)] {
        let pixel = pixel_at(&picture, x, y);
        assert!(
            pixel[0].abs_diff(red) < 10 && pixel[2].abs_diff(255 - red) < 10,
            "{x} {y}: {pixel:?}"
        );
    }
}
