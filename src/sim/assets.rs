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

impl Assets {
    /// Loads what `settings` names.
    pub fn load(settings: &Settings) -> Result<Self> {
        Self::default().updated(&Settings::default(), settings)
    }

    /// The assets of `new`, where these are those of `old`: only what differs is loaded.
    pub fn updated(&self, old: &Settings, new: &Settings) -> Result<Self> {
        let picture =
            |held: &Option<Arc<RgbaImage>>, side, path: fn(&Settings) -> Option<&PathBuf>| {
                if path(old) == path(new) {
                    Ok(held.clone())
                } else {
                    path(new).map(|path| picture::load(path, side).map(Arc::new)).transpose()
                }
            };
        let shape = |source| {
            let known = old
                .shape
                .iter()
                .flat_map(|shape| &shape.files)
                .zip(&self.shapes)
                .find(|known| known.0 == source);
            known.map_or_else(|| Shape::load(source), |known| Ok(known.1.clone()))
        };
        let timing = |settings: &Settings| {
            settings.shape.as_ref().map(|shape| (shape.timing.clone(), shape.timing_angle))
        };
        Ok(Self {
            background: picture(&self.background, LARGEST_PICTURE, |settings| {
                match &settings.look.background {
                    Background::Picture(path) => Some(path),
                    _ => None,
                }
            })?,
            jelly_picture: picture(&self.jelly_picture, LARGEST_PICTURE, |settings| {
                settings.jelly.as_ref()?.picture.as_ref()
            })?,
            shapes: new
                .shape
                .iter()
                .flat_map(|shape| &shape.files)
                .map(shape)
                .collect::<Result<_>>()?,
            timing: if timing(old) == timing(new) {
                self.timing.clone()
            } else {
                new.shape.as_ref().map(timing_map).transpose()?.flatten()
            },
            water: WaterPictures {
                map: picture(&self.water.map, LARGEST_TILE, |settings| {
                    settings.water.as_ref()?.map.as_ref()
                })?,
                overlay: picture(&self.water.overlay, LARGEST_TILE, |settings| {
                    settings.water.as_ref()?.overlay.as_ref()
                })?,
            },
        })
    }
}
