//! Pictures and drawings, each decoded once.

use crate::{
    Result,
    asset::AssetFile,
    drawing::{Drawing, Fonts, Source},
    picture,
    settings::Setting,
    task::pause,
};
use image::RgbaImage;
use std::sync::Arc;

/// What has been decoded so far. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Assets {
    fonts: Fonts,
    pictures: Vec<(AssetFile, u32, Arc<RgbaImage>)>,
    /// Each with whether it has its own colours.
    drawings: Vec<(Source, bool, Arc<Drawing>)>,
}

impl Assets {
    /// A side that is enough for a 4K display.
    pub const LARGE: u32 = 4096;

    /// With nothing decoded yet.
    pub fn new(fonts: Fonts) -> Self {
        Self { fonts, pictures: Vec::new(), drawings: Vec::new() }
    }

    /// The picture in `file`, if there is one, with no side longer than `side`.
    pub async fn picture(
        &mut self,
        file: Option<&AssetFile>,
        side: u32,
    ) -> Result<Option<Arc<RgbaImage>>> {
        let Some(file) = file else { return Ok(None) };
        if let Some(known) = self.pictures.iter().find(|known| known.0 == *file && known.1 == side)
        {
            return Ok(Some(known.2.clone()));
        }
        pause().await;
        let picture = Arc::new(picture::decode(file, side)?);
        self.pictures.push((file.clone(), side, picture.clone()));
        Ok(Some(picture))
    }

    /// The drawing that `source` names.
    pub async fn drawing(&mut self, source: &Source, own_colors: bool) -> Result<Arc<Drawing>> {
        if let Some((.., known)) =
            self.drawings.iter().find(|known| known.0 == *source && known.1 == own_colors)
        {
            return Ok(known.clone());
        }
        let drawing = Drawing::import(source, self.fonts, own_colors).await?;
        self.drawings.push((source.clone(), own_colors, drawing.clone()));
        Ok(drawing)
    }

    /// Frees whatever came from a file that is not among `files`.
    pub fn keep_only(&mut self, files: &[AssetFile]) {
        self.pictures.retain(|(file, ..)| files.contains(file));
        self.drawings.retain_mut(|(source, ..)| {
            // Text is quick to draw again, and there is no end to it.
            let mut is_wanted = !matches!(source, Source::Text(_));
            source.visit_files(&mut |file| is_wanted &= files.contains(file));
            is_wanted
        });
    }
}
