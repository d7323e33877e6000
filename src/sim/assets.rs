//! The files that a scene names, loaded once.

use super::morph::timing_map;
use crate::{
    Result,
    frame::WaterPictures,
    picture,
    scene::{Settings, look::Background},
    shape::Shape,
};
use image::RgbaImage;
use std::{path::PathBuf, sync::Arc};

/// Enough for a 4K display.
const LARGEST_PICTURE: u32 = 4096;

const LARGEST_TILE: u32 = 1024;

/// Everything that is slow to load. Cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Assets {
    pub background: Option<Arc<RgbaImage>>,
    pub jelly_picture: Option<Arc<RgbaImage>>,
    /// One for each of `shape.files`.
    pub shapes: Vec<Arc<Shape>>,
    pub timing: Option<Arc<[f32]>>,
    pub water: WaterPictures,
}

fn load_picture(path: Option<&PathBuf>, side: u32) -> Result<Option<Arc<RgbaImage>>> {
    path.map(|path| picture::load(path, side).map(Arc::new)).transpose()
}

impl Assets {
    /// Loads what `settings` names.
    pub fn load(settings: &Settings) -> Result<Self> {
        let background = match &settings.look.background {
            Background::Picture(path) => Some(path),
            _ => None,
        };
        let jelly_picture = settings.jelly.as_ref().and_then(|jelly| jelly.picture.as_ref());
        Ok(Self {
            background: load_picture(background, LARGEST_PICTURE)?,
            jelly_picture: load_picture(jelly_picture, LARGEST_PICTURE)?,
            shapes: settings
                .shape
                .iter()
                .flat_map(|shape| &shape.files)
                .map(Shape::load)
                .collect::<Result<_>>()?,
            timing: settings.shape.as_ref().map(timing_map).transpose()?.flatten(),
            water: WaterPictures {
                map: load_picture(
                    settings.water.as_ref().and_then(|water| water.map.as_ref()),
                    LARGEST_TILE,
                )?,
                overlay: load_picture(
                    settings.water.as_ref().and_then(|water| water.overlay.as_ref()),
                    LARGEST_TILE,
                )?,
            },
        })
    }
}
