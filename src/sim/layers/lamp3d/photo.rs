//! The `[lamp3d.photo]` table.

use crate::{
    Result,
    asset::AssetFile,
    picture,
    settings::{Node, Problem, Range, Setting, settings},
};
use glam::DVec2;

/// The least and the most of a photograph's height that a lamp takes.
pub const SIZES: Range = 0.05..=2.0;

settings! {
    /// A photograph that is the room. Places are in shares of it, from its top left corner.
    struct Photo checked by has_file {
        /// The picture. A scene or a link that carries it has its pixels alone, at most 4096 a side.
        file: PhotoFile = PhotoFile::default();
        /// Where the middle of the first lamp's foot stands. Left out, it is guessed.
        foot: Option<DVec2> = None, 0.0..=1.0;
        /// The lamp's height, as a share of the photograph's. Left out, it is guessed.
        size: Option<f64> = None, SIZES;
        /// How far down the photograph the wall meets the table. Left out, it is a little above the foot.
        wall: Option<f64> = None, 0.0..=1.0;
        /// Degrees that its camera looked down at the lamp.
        pitch: f64 = 12.0, 0.0..=45.0;
        /// What is in the middle of a picture of another shape, as far as that leaves the lamp in sight.
        pan: DVec2 = DVec2::splat(0.5), 0.0..=1.0;
    }
}

fn has_file(photo: &Photo) -> Result<(), Problem> {
    if photo.file.0.path.as_os_str().is_empty() {
        return Err(Problem::new(
            "file",
            "a photo needs a `file`; name a picture, or drop one on the window".to_owned(),
        ));
    }
    Ok(())
}

/// A file that [`picture::as_photograph`] has made.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PhotoFile(pub AssetFile);

impl Setting for PhotoFile {
    fn visit_files(&mut self, visit: &mut dyn FnMut(&mut AssetFile)) {
        visit(&mut self.0);
    }

    fn read(&mut self, node: &Node, range: &Range) -> Result<()> {
        self.0.read(node, range)?;
        self.0 = picture::as_photograph(self.0.clone())?;
        Ok(())
    }

    fn write(&self) -> Option<toml::Value> {
        self.0.write()
    }

    fn allowed(&self, _: &Range) -> String {
        "a picture's file".to_owned()
    }
}
