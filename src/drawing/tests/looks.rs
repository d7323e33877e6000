//! Drawings look as their owners know them: their colours, masks, strokes and words.

use super::{import, page};
use crate::{Scene, World, drawing::text::Words, testing::*};
use image::RgbaImage;

const SIZE: [u32; 2] = [200, 200];
const FLAT: &str = "look = {material = 'flat', background = 'transparent', glow = 0}\n";
const LETTER_ON_DISC: &str =
    r##"<circle cx="50" cy="50" r="50" fill="#1565c0"/><path d="M40 20h20v60H40z" fill="#fff"/>"##;

/// The drawing spans the picture, so that a place on a 100-unit page is a share of it.
fn picture_of(name: &str, file: &[u8], scene: &str) -> RgbaImage {
    let text = format!("{scene}\n[shape]\nfiles = ['{name}']\nown_colors = true\nsize = 2");
    draw(
        &World::new(&Scene::parse_with_files(&text, &[(name, file)]).unwrap(), SIZE).unwrap(),
        SIZE,
    )
}

fn flat(body: &str) -> RgbaImage {
    picture_of("a.svg", page(body).as_bytes(), FLAT)
}

#[track_caller]
fn assert_color(picture: &RgbaImage, [x, y]: [u32; 2], expected: [u8; 4]) {
    let found = picture.get_pixel(2 * x, 2 * y).0;
    let is_alike = if expected[3] == 0 {
        found[3] == 0
    } else {
        found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) < 6)
    };
    assert!(is_alike, "{found:?} at {x}, {y}");
}

#[test]
fn a_drawing_and_a_picture_of_it_keep_their_colours_and_inner_details() {
    let drawn = flat(LETTER_ON_DISC);
    let mut png = std::io::Cursor::new(Vec::new());
    drawn.write_to(&mut png, image::ImageFormat::Png).unwrap();
    for picture in [picture_of("a.png", png.get_ref(), FLAT), drawn] {
        assert_color(&picture, [50, 50], [255; 4]);
        assert_color(&picture, [1, 50], [0x15, 0x65, 0xc0, 255]);
        assert_color(&picture, [5, 5], [0; 4]);
    }
}

#[test]
fn only_a_white_page_is_dropped() {
    for (fill, corner) in [("#fff", [0; 4]), ("#f00", [255, 0, 0, 255])] {
        assert_color(
            &flat(&format!(r#"<rect width="100" height="100" fill="{fill}"/>{LETTER_ON_DISC}"#)),
            [5, 5],
            corner,
        );
    }
}

#[test]
fn goo_takes_a_drawings_colour_and_does_not_hide_it() {
    let goo = format!(
        "{FLAT}goo = {{moving = false, blend = 0.3, blobs = [{{position = [0.3, 0.3], radius = 0.68, color = '#ff0000'}}]}}"
    );
    let picture = picture_of("a.svg", page(LETTER_ON_DISC).as_bytes(), &goo);
    assert_color(&picture, [50, 40], [255; 4]);
    let [red, _, blue, alpha] = picture.get_pixel(176, 26).0;
    assert!(red > 150 && blue > 10 && alpha == 255, "{red} {blue} {alpha}");
}

#[test]
fn a_black_drawing_has_a_light_rim_only_on_a_dark_background() {
    let rim = |background| {
        let look = format!("look = {{background = '{background}', glow = 0}}");
        let picture =
            picture_of("a.svg", page(r#"<circle cx="50" cy="50" r="50"/>"#).as_bytes(), &look);
        (25..33).map(|step| picture.get_pixel(step, step)[2]).max().unwrap()
    };
    assert!(rim("#000") > 120 && rim("#0f0") < rim("#000"));
}

#[test]
fn masks_variables_and_fixed_strokes_are_as_a_browser_paints_them() {
    const BLACK: [u8; 4] = [0, 0, 0, 255];
    let frame = r#"<path d="M0 0h1v1H0zM99 99h1v1h-1z"/>"#;
    for (body, painted, clear) in [
        (
            r##"<mask id="m"><rect width="100" height="100" fill="#fff"/><circle cx="70" cy="50" r="25"/></mask><circle cx="50" cy="50" r="40" mask="url(#m)"/>"##,
            [20, 50],
            [70, 50],
        ),
        (
            r##"<mask id="m" fill="#fff"><path d="M20 20h60v60H20z"/></mask><path d="M20 20h60v60H20z" fill="none" stroke="#000" stroke-width="20" mask="url(#m)"/>"##,
            [25, 50],
            [15, 50],
        ),
        (
            r#"<circle cx="50" cy="50" r="40" style="fill:none;stroke:var(--ink, rgb(0,0,0));stroke-width:10"/>"#,
            [10, 50],
            [50, 50],
        ),
        (
            r#"<style>:root{--wide:30;--w:var(--wide)}</style><circle cx="50" cy="50" r="30" style="fill:none;stroke:#000;stroke-width:var(--w,1)"/>"#,
            [10, 50],
            [50, 50],
        ),
        (
            r##"<circle transform="translate(50 50) scale(10)" r="4" fill="none" stroke="#000" stroke-width="6" vector-effect="non-scaling-stroke"/>"##,
            [10, 50],
            [16, 50],
        ),
        (
            r##"<circle transform="translate(50 50) scale(10 1)" r="4" fill="none" stroke="#000" stroke-width="6" vector-effect="non-scaling-stroke"/><path transform="scale(16 1)" d="M1 70H5" stroke="#000" stroke-width="10" vector-effect="non-scaling-stroke"/>"##,
            [50, 73],
            [4, 50],
        ),
        (
            r##"<svg width="100" height="100" viewBox="0 0 4 100" preserveAspectRatio="none" stroke="#000"><path id="v" d="M1 20V80" stroke-width="10" vector-effect="non-scaling-stroke"/><use href="#v" x="2"/></svg>"##,
            [78, 50],
            [33, 50],
        ),
        (
            r#"<style>.line{vector-effect:non-scaling-stroke;stroke-width:6px}</style><g transform="translate(50 50) scale(10)"><circle class="line" r="4" style="fill:none;stroke:#000"/></g>"#,
            [10, 50],
            [16, 50],
        ),
        (
            r##"<defs><circle id="o" r="4" fill="none" stroke="#000" style="vector-effect:non-scaling-stroke"/></defs><use href="#o" stroke-width="6" transform="translate(50 50) scale(10)"/>"##,
            [10, 50],
            [16, 50],
        ),
        (
            r#"<g style="--ink:none"><path d="M50 20h30v60H50z" fill="var(--ink)"/></g><g style="--ink:#000"><path d="M20 20h30v60H20z" fill="var(--ink)"/></g>"#,
            [30, 50],
            [70, 50],
        ),
        (
            r#"<style>@media print{:root{--ink:none}} path{fill:var(--ink)} #b{--ink:none} .a{--ink:red} :root{--ink:red} .a{--ink:#000}</style><path class="a" d="M20 20h30v60H20z"/><path class="a" id="b" d="M50 20h30v60H50z"/><rect width="99" height="1"/>"#,
            [30, 50],
            [70, 50],
        ),
        (
            r##"<symbol id="s"><path d="M20 20h30v60H20z" fill="var(--ink, none)"/><use href="#s"/></symbol><use href="#s" x="30"/><use href="#s" style="--ink:#000"/>"##,
            [30, 50],
            [70, 50],
        ),
    ] {
        let picture = flat(&format!("{frame}{body}"));
        assert_color(&picture, painted, BLACK);
        assert_color(&picture, clear, [0; 4]);
    }
}

#[test]
fn words_are_only_letters_and_are_fitted_to_the_picture() {
    let extent =
        |text| crate::drawing::Drawing::sketch_of(&Words::new(text).unwrap()).unwrap().0.extent;
    assert!(extent("</text><b>&\"'\u{1}").y < 0.2 && extent("Zoë\nand\nMax").y == 1.0);
    assert!(Words::new(" \n").is_err() && Words::new(&"a".repeat(401)).is_err());

    let world = world_of(
        &format!("{FLAT}shape = {{fit = true, files = [{{text = 'Hello, world'}}]}}"),
        [320, 180],
    );
    let picture = draw(&world, [320, 180]);
    let columns =
        || picture.enumerate_pixels().filter(|(_, _, pixel)| pixel[3] > 127).map(|(x, _, _)| x);
    assert_near(f64::from(columns().max().unwrap() - columns().min().unwrap()) / 320.0, 0.84, 0.02);
    assert_eq!(world.notices().count(), 0);
    for (font, notices) in [("DejaVu Serif", 0), ("No Such Face", 1)] {
        let named = world_of(&format!("shape.files = [{{text = 'Hi', font = '{font}'}}]"), SIZE);
        assert_eq!(named.notices().count(), notices, "{font}");
    }
    assert_eq!(Scene::parse(&world.scene().to_toml()).unwrap(), world.scene());
}

#[test]
fn a_gap_too_thin_to_see_is_closed_and_one_that_shows_is_kept() {
    let depth_at_the_gap = |bend: f32| {
        let halves = format!(r#"<path d="M5 5H95V50H5z"/><path d="M5 50L50 {bend}L95 50V95H5z"/>"#);
        let outline = import(&page(&halves)).0;
        outline.nearest(glam::Vec2::ZERO, crate::drawing::outline::WHITE, f32::MAX).1.sqrt()
    };
    assert!(depth_at_the_gap(50.02) > 0.49 && depth_at_the_gap(50.5) < 0.01);
}

#[test]
fn a_melt_sinks_without_a_jump_and_stays_in_the_picture() {
    for next in ["nothing", "circle"] {
        let files = format!("files = [{{text = 'Hello, world'}}, '{next}']");
        let scene = format!("{FLAT}shape = {{fit = true, transition = 'melt', hold = 1, {files}}}");
        let (mut world, size) = (world_of(&scene, [160, 90]), [160, 90]);
        let mut moment = |step: u32| {
            world.advance_to(1.0 + f64::from(step) / 20.0);
            let [plain, tiled] = plain_and_tiled(&world.frame(), size);
            assert!(difference(&plain, &tiled) <= 2, "{next} at {step}");
            let covered = || tiled.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 127);
            assert!(covered().all(|(x, y, _)| (1..159).contains(&x) && (1..89).contains(&y)));
            let area = covered().count() as f64;
            (area, covered().map(|(_, y, _)| f64::from(y)).sum::<f64>() / area)
        };
        let moments: Vec<_> = (0..=40).map(&mut moment).collect();
        let ((area, row), (middle_area, middle_row)) = (moments[0], moments[20]);
        assert!(middle_area > 0.7 * area && middle_row > row + 10.0, "{next}: {moments:?}");
        let most = moments.iter().map(|moment| moment.0).fold(0.0, f64::max);
        assert!(moments.windows(2).all(|pair| (pair[0].0 - pair[1].0).abs() < 0.25 * most));
    }
}

/// The colours at some shares of the width along the middle of an SVG `body`, and its notices.
fn colors_across<const N: usize>(body: &str, shares: [f32; N]) -> ([[u8; 3]; N], Vec<String>) {
    let svg =
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{body}</svg>"#);
    let file = crate::asset::AssetFile {
        path: "a.svg".into(),
        bytes: svg.as_bytes().into(),
        carried: true,
    };
    let source = crate::drawing::Source::File(file);
    let drawing = crate::task::finish(crate::drawing::Drawing::import(
        &source,
        crate::files::system_fonts,
        true,
    ))
    .unwrap();
    let paint = drawing.paint.as_ref().unwrap().level(256.0);
    let at = |share: f32| {
        let x = (0.5 + (share - 0.5) / crate::drawing::SPAN) * paint.width() as f32;
        let [r, g, b, _] = paint[(x as u32, paint.height() / 2)].0;
        [r, g, b]
    };
    (shares.map(at), drawing.notices.clone())
}

#[test]
fn a_declaration_is_read_or_falls_back_as_in_a_browser() {
    for (disc, expected, lost) in [
        (r#"style="fill:#f00;fill:color(display-p3 0 1 0)""#, [0, 255, 0], ""),
        (r#"fill="oklch(1 0 0)""#, [255; 3], ""),
        (r#"style="fill:#f00;fill:mystery(1;2)""#, [255, 0, 0], "fill"),
        (r##"fill="#f00" style="fill:color-mix(in srgb, red, red)""##, [255, 0, 0], "fill"),
        (r#"fill="nonsense""#, [0, 0, 255], "fill"),
        (r#"class="a""#, [255, 255, 0], ""),
        (r#"style="opacity:calc(1)""#, [0, 0, 255], "opacity"),
    ] {
        let sheet = "<style><![CDATA[/* it's */ g > .a:first-child { fill: red; fill: hwb(60 0% 0%) }]]></style>";
        let body = format!(r#"{sheet}<g fill="blue"><circle cx="50" cy="50" r="40" {disc}/></g>"#);
        let ([color], notices) = colors_across(&body, [0.5]);
        assert_eq!(color, expected, "{disc}");
        assert!(
            notices.concat().ends_with(lost) && notices.is_empty() == lost.is_empty(),
            "{disc}: {notices:?}"
        );
    }
}

#[test]
fn embedded_pictures_are_drawn_and_the_rest_is_named() {
    use base64::Engine;
    let halves = image::RgbaImage::from_fn(40, 40, |x, _| {
        if x < 20 { [255, 0, 0, 255] } else { [0, 0, 255, 255] }.into()
    });
    let mut png = std::io::Cursor::new(Vec::new());
    halves.write_to(&mut png, image::ImageFormat::Png).unwrap();
    let data = base64::engine::general_purpose::STANDARD.encode(png.into_inner());
    let picture =
        format!(r#"<image width="100" height="100" href="data:image/png;base64,{data}"/>"#);
    let pattern = format!(
        r#"<pattern id="p" width="1" height="1">{picture}</pattern><rect width="100" height="100" fill="url(#p)"/>"#
    );
    for body in [&picture, &pattern] {
        assert_eq!(colors_across(body, [0.2, 0.8]), ([[255, 0, 0], [0, 0, 255]], Vec::new()));
    }
    let more = r#"<flowRoot><flowPara>Hi</flowPara></flowRoot><meshgradient/><image href="data:image/png;base64,AAAA"/>"#;
    let notices = colors_across(&format!("{}{more}", picture.repeat(70)), [0.5]).1.concat();
    assert!(
        ["flowed text", "<meshgradient>", "there may be 64"]
            .iter()
            .all(|words| notices.contains(words)),
        "{notices}"
    );
}

#[test]
fn a_letter_that_no_font_has_is_named_and_not_drawn_and_long_text_wraps() {
    let words = |text: &str| world_of(&format!("words.text = '{text}'"), SIZE);
    let extent = |world: &World| world.frame().layers.words.unwrap().0.extent;
    let unassigned = words("Hi\u{50000}");
    assert!(unassigned.notices().any(|notice| notice.contains("U+50000")));
    assert!(extent(&unassigned).distance(extent(&words("Hi"))) < 0.05);
    let long = extent(&words(&"Thank you all for coming. ".repeat(4)));
    assert!((1.5..4.0).contains(&(long.x / long.y)), "{long}");
}

#[test]
fn goo_round_a_logo_takes_its_colours() {
    let svg = br##"<svg xmlns="http://www.w3.org/2000/svg"><circle cx="50" cy="50" r="40" fill="#0055ff"/><circle cx="50" cy="50" r="20" fill="#ff5500"/></svg>"##;
    let file =
        crate::asset::AssetFile { path: "a.svg".into(), bytes: svg[..].into(), carried: true };
    let world = World::new(&Scene::from_file(file, crate::files::DISK).unwrap(), SIZE).unwrap();
    let palette: Vec<_> = world.context().palette.iter().map(ToString::to_string).collect();
    assert_eq!(palette, ["#0055ff", "#ff5500"]);
}
