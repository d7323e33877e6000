//! From SVG files and pictures to distance fields. docs/shapes.md has the method.

pub mod field;
mod outline;
mod raster;
mod source;
mod svg;
#[cfg(test)]
mod tests;

pub use source::{BUILT_IN, Source};
pub use svg::Fonts;

use crate::{Error, Result, asset::AssetFile, picture, task::pause};
use field::Field;
use outline::Outline;
use std::sync::{Arc, OnceLock};

/// The side of every field that is drawn, and the texels that it leaves free round the shape.
pub const SIDE: usize = 256;
const MARGIN: f32 = 28.0;
/// Its width, as a multiple of the shape's longer side.
pub const SPAN: f32 = SIDE as f32 / (SIDE as f32 - 2.0 * MARGIN);
/// How many texels from the edge the three channels differ; the shader reads them within 3.
const BAND: f32 = 4.5;
/// Larger pictures are shrunk to this before they are traced.
const TRACED_SIDE: u32 = 768;

/// A drawing, as a field that is ready to draw.
#[derive(Debug, PartialEq)]
pub struct Drawing {
    /// `None` for the built-in `nothing`.
    pub field: Option<Arc<Field>>,
    /// How far in from the edge its deepest point is.
    pub depth: f32,
    /// What was left out of it.
    pub notices: Vec<String>,
}

impl Drawing {
    /// Imports `source`, in slices. A built-in drawing is imported once.
    pub async fn import(source: &Source, fonts: Fonts) -> Result<Arc<Self>> {
        static IMPORTED: [OnceLock<Arc<Drawing>>; BUILT_IN.len()] = [const { OnceLock::new() }; _];
        match source {
            Source::BuiltIn(name) => {
                let Some(index) = BUILT_IN.iter().position(|(known, _)| known == name) else {
                    return Ok(Arc::new(Self { field: None, depth: 0.0, notices: Vec::new() }));
                };
                if let Some(known) = IMPORTED[index].get() {
                    return Ok(known.clone());
                }
                let imported = svg::import(BUILT_IN[index].1.as_bytes(), fonts).await;
                let (outline, notices) = imported.map_err(Error::Input)?;
                Ok(IMPORTED[index]
                    .get_or_init(|| Self::new(drawn_field(&outline), notices))
                    .clone())
            }
            Source::File(file) => {
                let (outline, notices) = read_outline(file, fonts).await?;
                pause().await;
                Ok(Self::new(drawn_field(&outline), notices))
            }
            Source::Field(named) => {
                pause().await;
                let picture = &picture::decode(&named.file, 2048)?;
                let ready = raster::FieldPicture { picture, range: named.range as f32 };
                let outline = ready.outline().ok_or_else(|| blank(&named.file))?;
                let mut field = drawn_field(&outline);
                ready.sharpen(&mut field, &outline, BAND);
                Ok(Self::new(field, Vec::new()))
            }
        }
    }

    fn new(field: Field, notices: Vec<String>) -> Arc<Self> {
        let depth = field.texels.iter().map(|texel| texel.w).fold(0.0, f32::max);
        Arc::new(Self { field: Some(Arc::new(field)), depth, notices })
    }
}

fn drawn_field(outline: &Outline) -> Field {
    Field::generate(outline, SIDE, MARGIN, BAND)
}

fn blank(file: &AssetFile) -> Error {
    let advice = "use one that is opaque on transparent, or dark on light";
    Error::in_file(&file.path, format!("no shape shows in it; {advice}"))
}

async fn read_outline(file: &AssetFile, fonts: Fonts) -> Result<(Outline, Vec<String>)> {
    let AssetFile { path, bytes, .. } = file;
    if picture::is_picture(file) {
        pause().await;
        let outline = raster::silhouette(&picture::decode(file, TRACED_SIDE)?);
        return Ok((outline.ok_or_else(|| blank(file))?, Vec::new()));
    }
    let wanted = "an SVG drawing, or a PNG, JPEG, WebP, GIF or BMP picture";
    crate::asset::refuse_other_kinds(path, bytes, &["gz"], wanted)?;
    let imported = svg::import(bytes, fonts).await;
    let (outline, notices) = imported.map_err(|why| Error::in_file(path, why))?;
    Ok((outline, notices.iter().map(|notice| format!("{}: {notice}", path.display())).collect()))
}

/// The RGBA bytes of a distance field file for the drawing in `file`, and what was left out of it.
pub async fn export(
    file: &AssetFile,
    side: u32,
    range: f32,
    fonts: Fonts,
) -> Result<(Vec<u8>, Vec<String>)> {
    let (outline, notices) = read_outline(file, fonts).await?;
    let field = Field::generate(&outline, side as usize, range / 2.0, (range / 2.0).max(BAND));
    Ok((field.to_bytes(range), notices))
}
