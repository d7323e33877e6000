//! The files that a scene names, loaded once.

use crate::{
    Result, picture,
    scene::{Settings, look::Background},
};
use image::RgbaImage;
use std::{path::PathBuf, sync::Arc};

/// Enough for a 4K display.
const BACKGROUND_SIDE: u32 = 4096;

/// Everything that is slow to load. Cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Assets {
    pub background: Option<Arc<RgbaImage>>,
    pub jelly_picture: Option<Arc<RgbaImage>>,
}

impl Assets {
    /// Loads what `settings` names.
    pub fn load(settings: &Settings) -> Result<Self> {
        let background = match &settings.look.background {
            Background::Picture(path) => Some(Arc::new(picture::load(path, BACKGROUND_SIDE)?)),
            _ => None,
        };
        let load = |path: Option<&PathBuf>, side| {
            path.map(|path| picture::load(path, side).map(Arc::new)).transpose()
        };
        let jelly_picture = load(
            settings.jelly.as_ref().and_then(|jelly| jelly.picture.as_ref()),
            BACKGROUND_SIDE,
        )?;
        Ok(Self { background, jelly_picture })
    }
}
