//! From SVG files and pictures to distance fields. docs/shapes.md has the method.

pub mod field;
mod outline;
mod raster;
mod svg;
#[cfg(test)]
mod tests;

use crate::{
    Error, Result, files, picture,
    scene::shape::{BUILT_IN, NOTHING, Source},
};
use field::Field;
use outline::Outline;
use std::{
    path::Path,
    sync::{Arc, OnceLock},
};

/// The side of every field that is drawn, and the texels that it leaves free round the shape.
pub const SIDE: usize = 256;
const MARGIN: f32 = 28.0;
/// Its width, as a multiple of the shape's longer side.
pub const SPAN: f32 = SIDE as f32 / (SIDE as f32 - 2.0 * MARGIN);
/// How many texels from the edge the three channels differ; the shader reads them within 3.
const BAND: f32 = 4.5;
/// Larger pictures are shrunk to this before they are traced.
const TRACED_SIDE: u32 = 768;

/// A shape, ready to draw.
#[derive(Debug, PartialEq)]
pub struct Shape {
    /// `None` for the built-in `nothing`.
    pub field: Option<Arc<Field>>,
    /// How far in from the edge its deepest point is.
    pub depth: f32,
    /// What was left out of it.
    pub notices: Vec<String>,
}

impl Shape {
    /// Imports `source`. A built-in shape is imported once.
    pub fn load(source: &Source) -> Result<Arc<Self>> {
        static IMPORTED: [OnceLock<Arc<Shape>>; BUILT_IN.len()] = [const { OnceLock::new() }; _];
        let path = match source {
            Source::BuiltIn(NOTHING) => {
                return Ok(Arc::new(Self { field: None, depth: 0.0, notices: Vec::new() }));
            }
            Source::BuiltIn(name) => {
                let index = BUILT_IN.iter().position(|(known, _)| known == name).unwrap_or(0);
                if let Some(known) = IMPORTED[index].get() {
                    return Ok(known.clone());
                }
                let (outline, notices) =
                    svg::import(BUILT_IN[index].1.into()).map_err(Error::Input)?;
                let shape = Self::new(drawn_field(&outline), notices);
                return Ok(IMPORTED[index].get_or_init(|| shape).clone());
            }
            Source::File(path) | Source::Field(path, _) => path,
        };
        if let Source::Field(_, range) = source {
            let ready =
                raster::ReadyField { picture: &picture::load(path, 2048)?, range: *range as f32 };
            let outline = ready.outline().ok_or_else(|| blank(path))?;
            let mut field = drawn_field(&outline);
            ready.sharpen(&mut field, &outline, BAND);
            return Ok(Self::new(field, Vec::new()));
        }
        let (outline, notices) = read_outline(path)?;
        Ok(Self::new(drawn_field(&outline), notices))
    }

    fn new(field: Field, notices: Vec<String>) -> Arc<Self> {
        let depth = field.texels.iter().map(|texel| texel.w).fold(0.0, f32::max);
        Arc::new(Self { field: Some(Arc::new(field)), depth, notices })
    }
}

fn drawn_field(outline: &Outline) -> Field {
    Field::generate(outline, SIDE, MARGIN, BAND)
}

fn blank(path: &Path) -> Error {
    Error::in_file(
        path,
        "no shape shows in it; use one that is opaque on transparent, or dark on light",
    )
}

fn read_outline(path: &Path) -> Result<(Outline, Vec<String>)> {
    if files::has_extension(path, &["png", "jpg", "jpeg"]) {
        let outline = raster::silhouette(&picture::load(path, TRACED_SIDE)?);
        return Ok((outline.ok_or_else(|| blank(path))?, Vec::new()));
    }
    let (outline, notices) =
        svg::import(files::read(path, svg::MAX_BYTES)?).map_err(|why| Error::in_file(path, why))?;
    Ok((outline, notices.iter().map(|notice| format!("{}: {notice}", path.display())).collect()))
}

/// The RGBA bytes of a distance field file for the shape at `path`, and what was left out of it.
pub fn export(path: &Path, side: u32, range: f32) -> Result<(Vec<u8>, Vec<String>)> {
    let (outline, notices) = read_outline(path)?;
    let field = Field::generate(&outline, side as usize, range / 2.0, (range / 2.0).max(BAND));
    Ok((field.to_bytes(range), notices))
}
