//! What to draw, as plain data: the only thing that passes from the world to the renderer.

use super::layers::LayerFrames;
use crate::look::Look;
use image::RgbaImage;
use std::sync::Arc;

/// One moment of a [`World`](crate::World), ready for a [`Renderer`](crate::Renderer).
#[derive(Clone, Debug)]
pub struct Frame {
    pub(crate) look: Look,
    /// The background, if it is a picture.
    pub(crate) picture: Option<Arc<RgbaImage>>,
    pub(crate) layers: LayerFrames,
}

impl Frame {
    /// Whether it has no background.
    #[cfg(feature = "app")]
    #[cfg(desktop)]
    pub(crate) fn is_transparent(&self) -> bool {
        self.look.background == crate::look::Background::Transparent
    }
}
