//! The typesetter of a desktop: parley lays lines out in the built-in fonts and the system's, and vello draws them.

use super::{BUILT_IN_FAMILY, BUILT_IN_FONT, SECOND_FAMILY, SECOND_FONT, Strip, spacing_of};
use fontique::{Blob, Collection, CollectionOptions};
use image::RgbaImage;
use parley::{
    FontContext, FontFamily, FontFamilyName, FontWeight, GenericFamily, Layout, LayoutContext,
    OverflowWrap, PositionedLayoutItem, StyleProperty,
};
use std::{
    collections::{BTreeSet, HashMap},
    sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError},
};
use vello_cpu::{
    Glyph, Pixmap, RenderContext, Resources,
    color::AlphaColor,
    kurbo::{Affine, Stroke},
    peniko::ImageAlphaType,
};

/// The glyph that a font gives for a letter that it lacks.
const MISSING_GLYPH: u32 = 0;
/// The size that text is laid out at. Fonts' own units are about as fine.
const EM: f32 = 1000.0;

/// The fonts, and what is known of them.
struct Shop {
    fonts: FontContext,
    layouts: LayoutContext<()>,
    /// Listing the system's fonts takes a while, so it waits until some text may need them.
    has_system_fonts: bool,
    /// For each letter that the usual fonts for its script lack, some family that has it, if there is any.
    last_resorts: HashMap<char, Option<String>>,
}

fn shop() -> MutexGuard<'static, Shop> {
    static SHOP: LazyLock<Mutex<Shop>> = LazyLock::new(|| {
        let mut collection = Collection::new(CollectionOptions {
            system_fonts: false,
            ..CollectionOptions::default()
        });
        for font in [BUILT_IN_FONT, SECOND_FONT] {
            collection.register_fonts(Blob::new(Arc::new(font)), None);
        }
        let fonts = FontContext { collection, source_cache: Default::default() };
        Mutex::new(Shop {
            fonts,
            layouts: LayoutContext::new(),
            has_system_fonts: false,
            last_resorts: HashMap::new(),
        })
    });
    SHOP.lock().unwrap_or_else(PoisonError::into_inner)
}

fn named(family: &str) -> FontFamilyName<'_> {
    FontFamilyName::Named(family.into())
}

impl Shop {
    fn load_system_fonts(&mut self) {
        if !std::mem::replace(&mut self.has_system_fonts, true) {
            self.fonts.collection.load_system_fonts();
        }
    }

    fn lay_out(
        &mut self,
        text: &str,
        font: Option<&str>,
        weight: FontWeight,
        overflow: OverflowWrap,
    ) -> Layout<()> {
        if font.is_some() || !text.is_ascii() {
            self.load_system_fonts();
        }
        let families = font.into_iter().chain([BUILT_IN_FAMILY, SECOND_FAMILY]).map(named);
        // Left to itself, parley takes any font of the right script, however quaint. Many a sans-serif has emoji
        // with no colour, so it comes after those.
        let families =
            Vec::from_iter(families.chain(
                [GenericFamily::Emoji, GenericFamily::SansSerif].map(FontFamilyName::Generic),
            ));
        let mut builder = self.layouts.ranged_builder(&mut self.fonts, text, 1.0, false);
        builder.push_default(FontFamily::List(families.into()));
        builder.push_default(StyleProperty::FontSize(EM));
        builder.push_default(weight);
        builder.push_default(StyleProperty::LetterSpacing(spacing_of(text) * EM));
        builder.push_default(StyleProperty::OverflowWrap(overflow));
        // Chinese, Japanese and Korean share letters that each writes in its own way.
        static LOCALE: LazyLock<Option<String>> = LazyLock::new(sys_locale::get_locale);
        builder.push_default(StyleProperty::Locale(
            LOCALE.as_ref().and_then(|name| name.parse().ok()),
        ));
        for (start, letter) in text.char_indices() {
            if let Some(Some(family)) = self.last_resorts.get(&letter) {
                builder.push(FontFamily::Single(named(family)), start..start + letter.len_utf8());
            }
        }
        builder.build(text)
    }

    /// `text` in one bold line.
    fn line(&mut self, text: &str, font: Option<&str>) -> Layout<()> {
        let mut layout = self.lay_out(text, font, FontWeight::BOLD, OverflowWrap::Normal);
        layout.break_all_lines(None);
        layout
    }

    /// The letters of `text` that would come out as boxes.
    fn boxes(&mut self, text: &str, font: Option<&str>) -> BTreeSet<char> {
        let layout = self.line(text, font);
        let clusters = layout.lines().flat_map(|line| line.runs()).flat_map(|run| run.clusters());
        let missing =
            clusters.filter(|cluster| cluster.glyphs().any(|glyph| glyph.id == MISSING_GLYPH));
        missing.flat_map(|cluster| text[cluster.text_range()].chars()).collect()
    }

    /// The first family by name that has `letter`.
    fn family_with(&mut self, letter: char) -> Option<String> {
        let FontContext { collection, source_cache } = &mut self.fonts;
        let names: BTreeSet<String> = collection.family_names().map(str::to_owned).collect();
        names.into_iter().find(|name| {
            let glyph = collection.family_by_name(name).and_then(|family| {
                let font = family.default_font()?;
                font.charmap_index().charmap(font.load(Some(source_cache))?.data())?.map(letter)
            });
            glyph.is_some_and(|glyph| glyph != MISSING_GLYPH)
        })
    }
}

/// Whether there is a font family of this name.
pub fn has_family(name: &str) -> bool {
    let mut shop = shop();
    shop.load_system_fonts();
    shop.fonts.collection.family_id(name).is_some()
}

/// The letters of `text` that no font has.
pub fn lacking(text: &str, font: Option<&str>) -> Vec<char> {
    let mut shop = shop();
    let mut letters = shop.boxes(text, font);
    letters.retain(|letter| {
        if !shop.last_resorts.contains_key(letter) {
            let family = shop.family_with(*letter);
            shop.last_resorts.insert(*letter, family);
        }
        shop.last_resorts[letter].is_none()
    });
    letters.into_iter().collect()
}

/// Whether a paragraph of `text` runs from right to left.
pub fn is_right_to_left(text: &str) -> bool {
    !text.is_ascii() && shop().line(text, None).is_rtl()
}

/// The width of `line`.
pub fn measure(line: &str, font: Option<&str>) -> f32 {
    shop().line(line, font).width() / EM
}

/// `paragraph` in lines of up to `width`. A word that is wider sticks out, unless it `breaks_words`.
pub fn wrap<'a>(
    paragraph: &'a str,
    font: Option<&str>,
    width: f32,
    breaks_words: bool,
) -> Vec<&'a str> {
    if paragraph.is_empty() {
        return vec![paragraph];
    }
    let overflow = if breaks_words { OverflowWrap::Anywhere } else { OverflowWrap::Normal };
    let mut layout = shop().lay_out(paragraph, font, FontWeight::BOLD, overflow);
    layout.break_all_lines(Some(width * EM));
    layout.lines().filter_map(|line| paragraph.get(line.text_range())).collect()
}

/// A picture of `line`.
pub fn draw(line: &str, font: Option<&str>, strip: Strip) -> RgbaImage {
    let layout = shop().line(line, font);
    let [width, height] = strip.size;
    let scale = strip.em / EM;
    let mut canvas = RenderContext::new(width, height);
    let mut resources = Resources::new();
    canvas.set_paint(AlphaColor::from_rgb8(strip.ink, strip.ink, strip.ink));
    canvas.set_stroke(Stroke::new(strip.stroke.into()));
    canvas
        .set_transform(Affine::translate((f64::from(strip.origin[0]), f64::from(strip.origin[1]))));
    for item in layout.lines().flat_map(|line| line.items()) {
        let PositionedLayoutItem::GlyphRun(piece) = item else { continue };
        let run = piece.run();
        let coordinates = Vec::from_iter(run.normalized_coords().iter().map(|own| own.to_bits()));
        let glyphs = piece.positioned_glyphs().map(|glyph| Glyph {
            id: glyph.id,
            x: glyph.x * scale,
            y: (glyph.y - piece.baseline()) * scale,
        });
        for is_stroke in
            [true, false].into_iter().filter(|is_stroke| !is_stroke || strip.stroke > 0.0)
        {
            let pen = canvas
                .glyph_run(&mut resources, run.font())
                .font_size(strip.em)
                .hint(false)
                .normalized_coords(&coordinates);
            let drawn = if is_stroke {
                pen.stroke_glyphs(glyphs.clone())
            } else {
                pen.fill_glyphs(glyphs.clone())
            };
            if let Err(error) = drawn {
                log::warn!("in {line:?}, {error}");
            }
        }
    }
    let mut pixmap = Pixmap::new(width, height);
    canvas.flush();
    canvas.render(&mut pixmap, &mut resources);
    RgbaImage::from_vec(width.into(), height.into(), pixmap.take_rgba8(ImageAlphaType::Alpha))
        .unwrap_or_default()
}

/// The file of the font, of ordinary weight, that `letters` would be set in, and its number in that file.
#[cfg(feature = "app")]
pub fn font_with(letters: &str) -> Option<(Blob<u8>, u32)> {
    if !lacking(letters, None).is_empty() {
        return None;
    }
    let mut layout = shop().lay_out(letters, None, FontWeight::NORMAL, OverflowWrap::Normal);
    layout.break_all_lines(None);
    let font = layout.lines().next()?.runs().next()?.font();
    Some((font.data.clone(), font.index))
}
