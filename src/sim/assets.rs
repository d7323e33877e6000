//! The files that a scene names, loaded once.

use crate::{
    Result, picture,
    scene::{Settings, look::Background},
};
use image::RgbaImage;
use std::sync::Arc;

/// Enough for a 4K display.
const BACKGROUND_SIDE: u32 = 4096;

/// Everything that is slow to load. Cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Assets {
    pub background: Option<Arc<RgbaImage>>,
}

impl Assets {
    /// Loads what `settings` names.
    pub fn load(settings: &Settings) -> Result<Self> {
        let background = match &settings.look.background {
            Background::Picture(path) => Some(Arc::new(picture::load(path, BACKGROUND_SIDE)?)),
            _ => None,
        };
        Ok(Self { background })
    }
}
