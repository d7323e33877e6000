//! From SVG files and pictures to distance fields. docs/shapes.md has the method.

pub mod field;
mod fonts;
mod outline;
pub mod paint;
mod raster;
mod source;
mod svg;
#[cfg(test)]
mod tests;
pub mod text;

pub use fonts::{FontBook, Fonts};
pub use source::{BUILT_IN, Source};

use crate::{Error, Result, asset::AssetFile, picture, task::pause};
use field::Field;
use glam::Vec2;
use outline::Outline;
use paint::Paint;
use source::ReadyField;
use std::sync::{Arc, OnceLock};
use svg::Svg;
use text::{Print, Words};

/// The side of a usual field, in texels.
pub const SIDE: usize = 256;
/// The texels that a usual field leaves free round the shape.
const MARGIN: f32 = 28.0;
/// A drawing whose edge is longer than this, as a multiple of its longer side, is intricate.
const INTRICATE: f32 = 12.0;
/// A drawing whose sides differ by more than this factor is elongated.
const ELONGATED: f32 = 2.2;
/// The side of an intricate or elongated drawing's field.
const FINE_SIDE: usize = 3 * SIDE;
/// The side of a usual drawing's paint, and of an elongated one's.
const PAINT_SIDE: usize = 1024;
const ELONGATED_PAINT_SIDE: usize = 2048;
/// A field's width, as a multiple of the shape's longer side.
pub const SPAN: f32 = SIDE as f32 / (SIDE as f32 - 2.0 * MARGIN);
/// How many texels from the edge the three channels differ; the shader reads them within 3.
const BAND: f32 = 4.5;
/// Larger pictures are shrunk to this before they are traced.
const TRACED_SIDE: u32 = 768;
/// Words are traced with up to so many pixels to an em, and about so many along them. So is a sketch of them.
const PRINT_EM: f32 = 280.0;
const PRINT_SIDE: f32 = 2000.0;
const SKETCH_EM: f32 = 56.0;
const SKETCH_SIDE: f32 = 600.0;
/// Larger ready fields are shrunk to this.
const MAX_READY_SIDE: u32 = 2048;

/// A drawing, as a field that is ready to draw.
#[derive(Debug, PartialEq)]
pub struct Drawing {
    /// `None` for the built-in `nothing`.
    pub field: Option<Arc<Field>>,
    /// Its own colours, if they were asked for and it has any.
    pub paint: Option<Arc<Paint>>,
    /// Its width and height, the longer being 1.
    pub extent: Vec2,
    /// How far in from the edge its deepest point is.
    pub depth: f32,
    /// The mean width of its strokes: twice its area over the length of its edge.
    pub mean_stroke: f32,
    /// What was left out of it.
    pub notices: Vec<String>,
}

impl Drawing {
    /// Imports `source`, in slices. A built-in drawing is imported once.
    pub async fn import(source: &Source, fonts: Fonts, own_colors: bool) -> Result<Arc<Self>> {
        match source {
            Source::BuiltIn(name) => Self::built_in(name, fonts).await,
            Source::Text(words) => Self::from_text(words).await,
            Source::File(file) if picture::is_picture(file) => {
                Self::from_picture(file, own_colors).await
            }
            Source::File(file) => Self::from_svg(file, fonts, own_colors).await,
            Source::Field(ready) => Self::from_ready_field(ready).await,
        }
    }

    async fn built_in(name: &str, fonts: Fonts) -> Result<Arc<Self>> {
        static IMPORTED: [OnceLock<Arc<Drawing>>; BUILT_IN.len()] = [const { OnceLock::new() }; _];
        let Some(index) = BUILT_IN.iter().position(|(known, _)| *known == name) else {
            let nothing = Self {
                field: None,
                paint: None,
                extent: Vec2::ONE,
                depth: 0.0,
                mean_stroke: 0.0,
                notices: Vec::new(),
            };
            return Ok(Arc::new(nothing));
        };
        if let Some(known) = IMPORTED[index].get() {
            return Ok(known.clone());
        }
        let (_, text) = BUILT_IN[index];
        let svg = Svg::import(text.as_bytes(), fonts, false).await.map_err(Error::Input)?;
        let drawing = IMPORTED[index].get_or_init(|| {
            let field = Field::generate(&svg.outline, SIDE, MARGIN, BAND);
            Self::new(&svg.outline, field, None, Vec::new())
        });
        Ok(drawing.clone())
    }

    async fn from_text(words: &Words) -> Result<Arc<Self>> {
        pause().await;
        let print = Print::of(words, PRINT_EM, PRINT_SIDE);
        let outline = raster::silhouette(&print.picture, false).ok_or_else(|| {
            Error::Input(format!(
                "no font here has anything to draw for {:?}; change the text",
                words.text
            ))
        })?;
        pause().await;
        let field = drawn_field(&outline);
        let paint = paint_of(&print, &outline, &field, paint_side(&outline));
        Ok(Self::new(&outline, field, paint, words.notices()))
    }

    /// `words` in little detail and at once, and their longer side in ems. `None` if nothing of them shows.
    pub fn sketch_of(words: &Words) -> Option<(Arc<Self>, f32)> {
        let print = Print::of(words, SKETCH_EM, SKETCH_SIDE);
        let outline = raster::silhouette(&print.picture, false)?;
        let field = Field::generate(&outline, SIDE, MARGIN, 0.0);
        let paint = paint_of(&print, &outline, &field, SIDE);
        Some((Self::new(&outline, field, paint, Vec::new()), outline.placement.1 / print.em))
    }

    async fn from_picture(file: &AssetFile, own_colors: bool) -> Result<Arc<Self>> {
        pause().await;
        let outline = silhouette(file, own_colors)?;
        pause().await;
        let field = drawn_field(&outline);
        let paint = if own_colors {
            let side = paint_side(&outline);
            let colors = picture::decode(file, side as u32)?;
            Some(raster::paint(&colors, TRACED_SIDE, &outline, &field, side))
        } else {
            None
        };
        Ok(Self::new(&outline, field, paint, Vec::new()))
    }

    async fn from_svg(file: &AssetFile, fonts: Fonts, own_colors: bool) -> Result<Arc<Self>> {
        let svg = read_svg(file, fonts, own_colors).await?;
        pause().await;
        let field = drawn_field(&svg.outline);
        pause().await;
        let paint = if own_colors {
            svg.paint(&field, paint_side(&svg.outline))
                .map_err(|why| Error::in_file(&file.path, why))?
        } else {
            None
        };
        Ok(Self::new(&svg.outline, field, paint, svg.notices))
    }

    async fn from_ready_field(named: &ReadyField) -> Result<Arc<Self>> {
        pause().await;
        let picture = &picture::decode(&named.file, MAX_READY_SIDE)?;
        let ready = raster::FieldPicture { picture, range: named.range as f32 };
        let outline = ready.outline().ok_or_else(|| blank(&named.file))?;
        let mut field = drawn_field(&outline);
        ready.sharpen(&mut field, &outline, BAND);
        Ok(Self::new(&outline, field, None, Vec::new()))
    }

    fn new(
        outline: &Outline,
        field: Field,
        paint: Option<Paint>,
        notices: Vec<String>,
    ) -> Arc<Self> {
        let depth = field.texels.iter().map(|texel| texel.w).fold(0.0, f32::max);
        let area = field.texels.iter().filter(|texel| texel.w > 0.0).count() as f32
            * field.texel().powi(2);
        let mean_stroke = 2.0 * area / outline.length();
        let field = Some(Arc::new(field));
        let paint = paint.map(Arc::new);
        Arc::new(Self { field, paint, extent: outline.extent(), depth, mean_stroke, notices })
    }
}

fn is_elongated(outline: &Outline) -> bool {
    outline.extent().min_element() * ELONGATED < 1.0
}

/// The field that the renderer draws from, as fine as `outline` needs.
fn drawn_field(outline: &Outline) -> Field {
    let side = if outline.length() > INTRICATE || is_elongated(outline) { FINE_SIDE } else { SIDE };
    Field::generate(outline, side, MARGIN * (side / SIDE) as f32, BAND)
}

fn paint_side(outline: &Outline) -> usize {
    if is_elongated(outline) { ELONGATED_PAINT_SIDE } else { PAINT_SIDE }
}

/// The error for a picture in which no shape was found.
fn blank(file: &AssetFile) -> Error {
    let advice = "use one that is opaque on transparent, or dark on light";
    Error::in_file(&file.path, format!("no shape shows in it; {advice}"))
}

fn silhouette(file: &AssetFile, own_colors: bool) -> Result<Outline> {
    raster::silhouette(&picture::decode(file, TRACED_SIDE)?, own_colors).ok_or_else(|| blank(file))
}

/// The colours of those letters of `print` that have their own, if any has.
fn paint_of(print: &Print, outline: &Outline, field: &Field, side: usize) -> Option<Paint> {
    let pictures = [&print.picture, print.inked.as_ref()?];
    let [colors, inked] =
        pictures.map(|picture| raster::paint(picture, u32::MAX, outline, field, side));
    Some(colors.cleared_by(&inked))
}

async fn read_svg(file: &AssetFile, fonts: Fonts, own_colors: bool) -> Result<Svg> {
    let AssetFile { path, bytes, .. } = file;
    let wanted = "an SVG drawing, or a PNG, JPEG, WebP, GIF or BMP picture";
    crate::asset::refuse_other_kinds(path, bytes, &["gz"], wanted)?;
    let mut svg =
        Svg::import(bytes, fonts, own_colors).await.map_err(|why| Error::in_file(path, why))?;
    for notice in &mut svg.notices {
        *notice = format!("{}: {notice}", path.display());
    }
    Ok(svg)
}

/// The RGBA bytes of a distance field file for the drawing in `file`, and what was left out of it.
#[cfg(desktop)]
pub async fn export(
    file: &AssetFile,
    side: u32,
    range: f32,
    fonts: Fonts,
) -> Result<(Vec<u8>, Vec<String>)> {
    let (outline, notices) = if picture::is_picture(file) {
        (silhouette(file, false)?, Vec::new())
    } else {
        read_svg(file, fonts, false).await.map(|svg| (svg.outline, svg.notices))?
    };
    let field = Field::generate(&outline, side as usize, range / 2.0, (range / 2.0).max(BAND));
    Ok((field.to_bytes(range), notices))
}
