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
    pictures: Vec<DecodedPicture>,
    drawings: Vec<ImportedDrawing>,
}

#[derive(Clone, Debug)]
struct DecodedPicture {
    file: AssetFile,
    /// The limit on its sides that it was decoded for, in pixels.
    side: u32,
    picture: Arc<RgbaImage>,
}

#[derive(Clone, Debug)]
struct ImportedDrawing {
    source: Source,
    own_colors: bool,
    drawing: Arc<Drawing>,
}

impl Assets {
    /// An empty store, which draws text with `fonts`.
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
        let known = self.pictures.iter().find(|known| known.file == *file && known.side == side);
        if let Some(known) = known {
            return Ok(Some(known.picture.clone()));
        }
        pause().await;
        let picture = Arc::new(picture::decode(file, side)?);
        self.pictures.push(DecodedPicture { file: file.clone(), side, picture: picture.clone() });
        Ok(Some(picture))
    }

    /// The drawing that `source` names.
    pub async fn drawing(&mut self, source: &Source, own_colors: bool) -> Result<Arc<Drawing>> {
        let known = self
            .drawings
            .iter()
            .find(|known| known.source == *source && known.own_colors == own_colors);
        if let Some(known) = known {
            return Ok(known.drawing.clone());
        }
        let drawing = Drawing::import(source, self.fonts, own_colors).await?;
        self.drawings.push(ImportedDrawing {
            source: source.clone(),
            own_colors,
            drawing: drawing.clone(),
        });
        Ok(drawing)
    }

    /// Frees whatever came from a file that is not among `files`.
    pub fn keep_only(&mut self, files: &[AssetFile]) {
        self.pictures.retain(|known| files.contains(&known.file));
        self.drawings.retain_mut(|ImportedDrawing { source, .. }| {
            // Text is quick to draw again, and there is no end to it.
            let mut is_wanted = !matches!(source, Source::Text(_));
            source.visit_files(&mut |file| is_wanted &= files.contains(file));
            is_wanted
        });
    }
}
