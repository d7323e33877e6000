//! What is printed or written on things. Each is a small drawing, 100 to a unit.

use crate::materials::{Material, rgb, worn};
use glam::{Vec2, Vec3};
use rand::RngExt;
use rand_pcg::Pcg32;
use resvg::tiny_skia::{Pixmap, Transform};
use std::sync::Arc;
use usvg::{FontdbResolver, Resolvers, fontdb::Database};

const FONT: &[u8] = include_bytes!("../../assets/fonts/Quicksand-Bold.ttf");
const PER_UNIT: f32 = 100.0;
const TEXELS_PER_UNIT: f32 = 200.0;

/// Paper of `size` and `color` with the SVG elements `marks` on it. `place` says where a point of the
/// thing is on it, in units from its top left corner.
pub fn printed(
    size: Vec2,
    color: u32,
    marks: &str,
    place: impl Fn(Vec3) -> Vec2 + Send + Sync + 'static,
) -> Material {
    let [width, height] = (size * PER_UNIT).to_array();
    let svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="Quicksand" font-weight="bold"><rect width="999" height="999" fill="#{color:06x}"/>{marks}</svg>"##
    );
    let mut fonts = Database::new();
    fonts.load_font_data(FONT.to_vec());
    let fonts = FontdbResolver::new(|| Arc::new(fonts));
    let resolvers = Resolvers { font: &fonts, ..Default::default() };
    let tree = usvg::Tree::from_str(&svg, &Default::default(), &resolvers).expect("our own SVG");
    let texels = (size * TEXELS_PER_UNIT).as_uvec2();
    let mut pixmap = Pixmap::new(texels.x, texels.y).expect("a print has an area");
    let zoom = TEXELS_PER_UNIT / PER_UNIT;
    resvg::render(&tree, Transform::from_scale(zoom, zoom), &mut pixmap.as_mut());
    let albedos = pixmap
        .pixels()
        .iter()
        .map(|own| rgb(u32::from_be_bytes([0, own.red(), own.green(), own.blue()])));
    let albedos = Vec::from_iter(albedos);
    worn(0.4, move |point| {
        let texel = (place(point) * TEXELS_PER_UNIT).as_uvec2().min(texels - 1);
        albedos[(texel.y * texels.x + texel.x) as usize]
    })
}

/// A line of `words`, whose letters are `size` high.
pub fn text(words: &str, [x, y]: [f32; 2], size: f32, color: u32) -> String {
    format!(r##"<text x="{x}" y="{y}" font-size="{size}" fill="#{color:06x}">{words}</text>"##)
}

/// Lines of hasty handwriting, between two corners.
pub fn handwriting([left, top, right, bottom]: [f32; 4], color: u32, random: &mut Pcg32) -> String {
    const LEADING: f32 = 12.0;
    let mut path = String::new();
    for line in 0..((bottom - top) / LEADING) as u32 {
        let mut x = left + random.random_range(0.0..4.0);
        let end = right - random.random_range(0.0..0.45) * (right - left);
        let slope = random.random_range(-0.06..0.02);
        while x < end {
            let y = top + LEADING * (line + 1) as f32 + slope * (x - left);
            path += &format!("M{x} {y}");
            for _ in 0..random.random_range(2..6) {
                let height: f32 = [3.5, 4.0, 5.0, 6.0, 12.0, -6.0][random.random_range(0..6)];
                let width = random.random_range(2.5..4.5);
                let slant = random.random_range(1.0..6.0);
                path += &format!(
                    "c{slant} {0} {1} {0} {width} 0",
                    -height,
                    random.random_range(-3.0..3.0)
                );
                x += width;
            }
            x += 4.5;
        }
    }
    format!(r##"<path d="{path}" fill="none" stroke="#{color:06x}" stroke-width="1.1"/>"##)
}

/// A month on a calendar 150 wide, from the height `top`, with its first days crossed off.
pub fn month(top: f32) -> String {
    let mut marks = text("October", [8.0, top], 15.0, 0x7a_2a_22);
    for day in 1..=31_u32 {
        let x = 6.0 + 20.0 * ((day + 2) % 7) as f32;
        let y = top + 6.0 + 20.0 * ((day + 2) / 7) as f32;
        marks += &format!(
            r##"<rect x="{x}" y="{y}" width="20" height="20" fill="none" stroke="#777" stroke-width="0.5"/>"##
        );
        marks += &text(&day.to_string(), [x + 2.0, y + 8.0], 7.5, 0x22_22_22);
        if day < 12 {
            let wobble = (day * 7 % 5) as f32;
            marks += &format!(
                r##"<path d="M{x} {}l18 {}" stroke="#223a80"/>"##,
                y + 18.0,
                wobble - 17.0
            );
        }
    }
    marks
}

/// A faded snapshot of a day out, between two corners: some sky, and a ragged bank of trees or rocks.
pub fn snapshot([left, top, right, bottom]: [f32; 4], seed: u32) -> String {
    const SKIES: [&str; 4] = ["#8fa9c4", "#c9b49a", "#b8c2c6", "#5f7896"];
    const GROUNDS: [&str; 3] = ["#39482a", "#6b5a40", "#2c3a42"];
    let width = right - left;
    let height = bottom - top;
    let sky = SKIES[seed as usize % SKIES.len()];
    let ground = GROUNDS[seed as usize % GROUNDS.len()];
    let horizon = 35 + seed * 17 % 30;
    let slope = seed * 29 % 40;
    format!(
        r##"<svg x="{left}" y="{top}" width="{width}" height="{height}" viewBox="0 0 100 100" preserveAspectRatio="none">
        <linearGradient id="sky" x2="0" y2=".7"><stop stop-color="{sky}"/><stop offset="1" stop-color="#ddd8cc"/></linearGradient>
        <filter id="ragged" color-interpolation-filters="sRGB">
        <feTurbulence type="fractalNoise" baseFrequency=".035" numOctaves="5" seed="{seed}" result="noise"/>
        <feDisplacementMap in="SourceGraphic" in2="noise" scale="60" xChannelSelector="R" yChannelSelector="G" result="bank"/>
        <feColorMatrix in="noise" values="0 0 3 0 -1  0 0 3 0 -1  0 0 2.6 0 -.9  0 0 0 0 1"/>
        <feComposite in2="bank" operator="arithmetic" k1="1.5" k3=".4"/></filter>
        <rect width="100" height="100" fill="url(#sky)"/>
        <path d="M-40 {horizon}l180 {slope}V160H-40zM{slope} 15h9v90h-9z" fill="{ground}" filter="url(#ragged)"/></svg>"##
    )
}
