//! The typesetter of the page, which is the browser's own. `web/text.js` drives it, and `native.rs` describes
//! each function.

use super::{BUILT_IN_FAMILY, BUILT_IN_FONT, SECOND_FAMILY, SECOND_FONT, Strip, spacing_of};
use image::RgbaImage;
use std::sync::Once;

mod script {
    use wasm_bindgen::prelude::wasm_bindgen;

    #[wasm_bindgen(module = "/web/text.js")]
    extern "C" {
        #[wasm_bindgen(js_name = addFont)]
        pub fn add_font(family: &str, bytes: &[u8]);
        #[wasm_bindgen(js_name = setType)]
        pub fn set_type(family: Option<&str>, spacing: f32);
        #[wasm_bindgen(js_name = hasFamily)]
        pub fn has_family(name: &str) -> bool;
        #[wasm_bindgen(js_name = isRightToLeft)]
        pub fn is_right_to_left(text: &str) -> bool;
        pub fn measure(line: &str) -> f32;
        #[wasm_bindgen(js_name = lineStarts)]
        pub fn line_starts(paragraph: &str, width: f32, breaks_words: bool) -> Vec<u32>;
        pub fn draw(
            line: &str,
            size: &[u16],
            origin: &[f32],
            em: f32,
            stroke: f32,
            ink: u8,
        ) -> Vec<u8>;
    }
}

/// Has the script set `text` in `font` from now on.
fn set_type(text: &str, font: Option<&str>) {
    static BUILT_IN: Once = Once::new();
    BUILT_IN.call_once(|| {
        script::add_font(BUILT_IN_FAMILY, BUILT_IN_FONT);
        script::add_font(SECOND_FAMILY, SECOND_FONT);
    });
    script::set_type(font, spacing_of(text));
}

pub use script::is_right_to_left;

pub fn has_family(name: &str) -> bool {
    set_type("", None);
    script::has_family(name)
}

/// A browser does not say what it lacks.
pub fn lacking(_: &str, _: Option<&str>) -> Vec<char> {
    Vec::new()
}

pub fn measure(line: &str, font: Option<&str>) -> f32 {
    set_type(line, font);
    script::measure(line)
}

pub fn wrap<'a>(
    paragraph: &'a str,
    font: Option<&str>,
    width: f32,
    breaks_words: bool,
) -> Vec<&'a str> {
    set_type(paragraph, font);
    let mut bounds = vec![0];
    bounds.extend(
        script::line_starts(paragraph, width, breaks_words).into_iter().map(|start| start as usize),
    );
    bounds.push(paragraph.len());
    bounds.windows(2).filter_map(|ends| paragraph.get(ends[0]..ends[1])).collect()
}

pub fn draw(line: &str, font: Option<&str>, strip: Strip) -> RgbaImage {
    set_type(line, font);
    let Strip { size, origin, em, stroke, ink } = strip;
    RgbaImage::from_vec(
        size[0].into(),
        size[1].into(),
        script::draw(line, &size, &origin, em, stroke, ink),
    )
    .unwrap_or_default()
}
