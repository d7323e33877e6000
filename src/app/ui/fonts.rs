//! The interface's fonts. What they lack comes from the typesetter that sets a scene's words.

use crate::{
    app::IS_WEB,
    drawing::text::{BUILT_IN_FAMILY, BUILT_IN_FONT, SECOND_FONT, Strip, typesetter},
};
use egui::{
    ColorImage, FontData, FontFamily, Vec2,
    epaint::text::{
        FontInsert, FontPriority, GlyphBitmap, GlyphRasterizer, GlyphRasterizerRequest,
        InsertFontFamily, RasterizedGlyph, has_emoji_presentation,
    },
};

/// Gives `context` its fonts.
pub fn install(context: &egui::Context) {
    // The page does without egui's own fonts, to be a smaller download.
    if IS_WEB {
        let families = [FontFamily::Proportional, FontFamily::Monospace];
        let uses =
            families.map(|family| InsertFontFamily { family, priority: FontPriority::Highest });
        for (name, file) in [("second", SECOND_FONT), (BUILT_IN_FAMILY, BUILT_IN_FONT)] {
            context.add_font(FontInsert::new(name, FontData::from_static(file), uses.to_vec()));
        }
    }
    // Given a whole font, egui joins and shapes its letters itself.
    #[cfg(desktop)]
    context.add_font_provider(std::sync::Arc::new(
        |request: &egui::epaint::text::FallbackRequest<'_>| {
            let (file, index) = typesetter::font_with(request.cluster)?;
            let name = format!("system {} {index}", file.id());
            let font = FontData { font: file.into_raw_parts().0, index, tweak: Default::default() };
            Some(FontInsert::new(&name, font, Vec::new()))
        },
    ));
    let emoji = GlyphRasterizer::new("emoji", |request| {
        has_emoji_presentation(request.cluster).then(|| draw(request))?
    });
    context.add_glyph_rasterizer(emoji.with_priority(FontPriority::Highest));
    context.add_glyph_rasterizer(GlyphRasterizer::new("the rest", draw));
}

/// One letter, as the typesetter draws it.
fn draw(request: &GlyphRasterizerRequest<'_>) -> Option<RasterizedGlyph> {
    let letter =
        Some(request.cluster).filter(|letter| typesetter::lacking(letter, None).is_empty())?;
    let width = typesetter::measure(letter, None);
    let strip = Strip { ink: u8::MAX, ..Strip::new(width, width, request.font_size_px) };
    let picture = typesetter::draw(letter, None, strip);
    let image = ColorImage::from_rgba_unmultiplied(
        [picture.width() as usize, picture.height() as usize],
        &picture,
    );
    let bitmap = GlyphBitmap {
        image,
        offset_px: -Vec2::from(strip.origin),
        is_color: has_emoji_presentation(letter),
    };
    Some(RasterizedGlyph { bitmap, advance_px: width * strip.em })
}
