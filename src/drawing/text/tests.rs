//! Words in many scripts, against Pango's drawing of them in the same fonts.

use super::{Print, Words};
use image::{GrayImage, RgbaImage, imageops};
use std::process::Command;

fn words(text: &str) -> Words {
    Words::new(text).unwrap()
}

/// The alpha of `picture`, cropped to its ink, at one small size, and blurred.
fn silhouette(picture: &RgbaImage) -> GrayImage {
    let inked = || picture.enumerate_pixels().filter(|(_, _, pixel)| pixel[3] > 128);
    let [left, right] =
        [inked().map(|at| at.0).min(), inked().map(|at| at.0).max()].map(Option::unwrap);
    let [top, bottom] =
        [inked().map(|at| at.1).min(), inked().map(|at| at.1).max()].map(Option::unwrap);
    let alpha = GrayImage::from_fn(right - left, bottom - top, |x, y| {
        [picture[(left + x, top + y)][3]].into()
    });
    imageops::blur(&imageops::resize(&alpha, 160, 32, imageops::Triangle), 1.0)
}

fn correlation(a: &GrayImage, b: &GrayImage) -> f64 {
    let centred = |picture: &GrayImage| {
        let mean = picture.iter().map(|own| f64::from(*own)).sum::<f64>() / picture.len() as f64;
        Vec::from_iter(picture.iter().map(|own| f64::from(*own) - mean))
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let [a, b] = [a, b].map(centred);
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
}

#[test]
fn mixed_scripts_have_the_order_and_the_shapes_that_pango_gives_them() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("pango.png");
    for (text, font) in [
        ("नमस्ते Max", "Noto Sans Devanagari"),
        ("Hi दिवाली", "Noto Sans Devanagari"),
        ("أهلا Max وسهلا", "Noto Sans Arabic"),
        ("מזל טוב!", "Noto Sans Hebrew"),
        ("Party 🎉", "Quicksand"),
        ("🇸🇪 👍🏽 👨‍👩‍👧 ❤️", "Quicksand"),
        ("Hello 世界", "Noto Sans CJK SC"),
        ("สวัสดีปีใหม่", "Noto Sans Thai"),
    ] {
        let config = folder.path().join("fonts.conf");
        let fonts = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/fonts");
        std::fs::write(&config, format!("<fontconfig><include>/etc/fonts/fonts.conf</include><dir>{fonts}</dir></fontconfig>")).unwrap();
        let mut pango = Command::new("pango-view");
        pango.env("FONTCONFIG_FILE", config).args([
            "--no-display",
            "--background=transparent",
            "--hinting=none",
            "--text",
            text,
        ]);
        assert!(
            pango
                .arg(format!("--font={font},Quicksand Bold 80"))
                .arg("--output")
                .arg(&file)
                .status()
                .unwrap()
                .success()
        );
        let own = Words { font: Some(font.to_owned()), ..words(text) };
        assert_eq!(own.notices(), [""; 0], "{text}");
        let pictures =
            [Print::of(&own, 80.0, 2000.0).picture, image::open(&file).unwrap().into_rgba8()];
        let [ours, theirs] = pictures.each_ref().map(silhouette);
        assert!(correlation(&ours, &theirs) > 0.9, "{text}: {}", correlation(&ours, &theirs));
        assert_eq!(words(text).notices(), [""; 0], "{text}, with no font named");
    }
}

#[test]
fn only_emoji_have_colours_of_their_own() {
    assert!(Print::of(&words("Привіт, Καλημέρα ★"), 40.0, 2000.0).inked.is_none());
    let inked = Print::of(&words("I ❤️"), 40.0, 2000.0).inked.unwrap();
    let mean_column = |is_ink: bool| {
        let columns = Vec::from_iter(
            inked
                .enumerate_pixels()
                .filter(|at| at.2[3] == 255 && (at.2[0] > 128) == is_ink)
                .map(|at| at.0),
        );
        columns.iter().sum::<u32>() / columns.len() as u32
    };
    assert!(mean_column(true) + 20 < mean_column(false));
}

#[test]
fn lines_break_where_each_script_allows() {
    let lines = |text: &str, width| {
        Vec::from_iter(words(text).within(width).into_iter().map(|line| line.text))
    };
    for width in [2.0, 3.0, 4.0, 5.0] {
        assert!(
            lines("生日快乐，祝你健康，万事如意。", width)
                .iter()
                .all(|line| !line.starts_with(['，', '。']))
        );
    }
    assert_eq!(lines("สวัสดีปีใหม่", 0.5), ["สวัสดี", "ปี", "ใหม่"]);
    assert_eq!(lines("שלום Max!", 0.5), ["שלום", "\u{200f}Max!"]);
    assert_eq!(lines("one\n\ntwo", 9.0), ["one", "", "two"]);
    assert!(lines(&"m".repeat(60), 9.0).len() > 2);
    assert_eq!(words("Thank you all for coming").wrapped().text, "Thank you all\nfor coming");
}

#[test]
fn a_font_that_is_not_here_is_named() {
    let notices = |font: &str| Words { font: Some(font.to_owned()), ..words("Hi") }.notices();
    assert!(notices("No Such")[0].contains("\"No Such\"") && notices("DejaVu Sans").is_empty());
}
