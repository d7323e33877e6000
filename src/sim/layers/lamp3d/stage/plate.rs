//! A picture of a room, made ready to be lit.

use super::survey::Survey;
use image::{RgbaImage, imageops};
use std::sync::Arc;

/// A picture at each of its sizes, and what has been measured of it.
#[derive(Debug)]
pub struct Plate {
    /// Its mipmaps: each is half the last, down to one texel.
    pub levels: Vec<Arc<RgbaImage>>,
    pub survey: Survey,
}

impl Plate {
    pub fn new(picture: Arc<RgbaImage>) -> Self {
        let halved = |last: &Arc<RgbaImage>| {
            let [width, height] = [last.width(), last.height()].map(|side| (side / 2).max(1));
            (last.width().max(last.height()) > 1)
                .then(|| Arc::new(imageops::thumbnail(&**last, width, height)))
        };
        let levels: Vec<_> = std::iter::successors(Some(picture), halved).collect();
        Self { survey: Survey::of(&levels), levels }
    }

    /// Its width over its height.
    pub fn aspect(&self) -> f32 {
        self.levels[0].width() as f32 / self.levels[0].height() as f32
    }
}
