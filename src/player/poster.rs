//! What a window shows until its first scene's shaders are compiled. The page has these as files.

use super::Player;
use crate::{
    Frame, Scene,
    look::{Background, Look},
};

/// Each preset's name, and a small picture of it.
const POSTERS: &[(&str, &[u8])] = &include!(concat!(env!("OUT_DIR"), "/posters.rs"));

impl Player {
    /// A frame that needs only the backdrop's small shader. It is the poster of the preset that plays, or
    /// where that would show other colours or pictures than the user's, the scene's background alone.
    pub fn poster(&self) -> Frame {
        let Frame { look, picture, .. } = self.world.frame();
        let plain = |background| Look { background, glow: 0.0, ..Look::default() };
        let mut frame = Frame { look: plain(look.background), picture, layers: Default::default() };
        if let Some(poster) =
            self.stock_poster().and_then(|bytes| image::load_from_memory(bytes).ok())
        {
            frame.look = plain(Background::Picture(Default::default()));
            frame.picture = Some(poster.into_rgba8().into());
        }
        frame
    }

    fn stock_poster(&self) -> Option<&'static [u8]> {
        let name = self.origin().id.preset()?.name;
        let mut settings = self.settings();
        let mut is_stock = settings.basics() == Scene::preset(name).ok()?.basics();
        settings.visit_files(&mut |_| is_stock = false);
        POSTERS.iter().find(|poster| is_stock && poster.0 == name).map(|poster| poster.1)
    }
}
