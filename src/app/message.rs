//! What reaches a host from outside its event loop.

#[cfg(desktop)]
use super::desktop_state::DesktopState;
use super::desktop_state::Pace;
#[cfg(desktop)]
use crate::Command;
use crate::{
    Result,
    asset::AssetFile,
    picture,
    scene::is_drawing,
    store::{Reply, Target},
};
#[cfg(desktop)]
use std::sync::Arc;

/// What another thread, or the page, has to say.
pub enum Message {
    /// Some of the player's work is done.
    Loaded,
    /// A file that the user opened is being read.
    Reading,
    /// What has come of that. One follows each [`Self::Reading`].
    Read(Box<Message>),
    /// A file that the user opened, by what it should become.
    Scene(Target),
    Drawing(AssetFile),
    /// A picture with no holes.
    Opaque {
        file: AssetFile,
        /// It, as a lamp's room keeps it.
        photograph: AssetFile,
    },
    /// What has been done in one of the page's input elements.
    #[cfg(target_family = "wasm")]
    Typed(super::ui::fields::Typed),
    /// The browser has taken the canvas's WebGL context away.
    #[cfg(target_family = "wasm")]
    ContextLost,
    /// From a gamepad, or from what is heard.
    #[cfg(desktop)]
    Input(Command),
    Store(Reply),
    #[cfg(desktop)]
    Desktop(Arc<DesktopState>),
    #[cfg(desktop)]
    Routine(Routine),
    /// A screen reader has started and wants the whole interface, or asks for something to be done.
    #[cfg(desktop)]
    ScreenReader(Option<egui::accesskit::ActionRequest>),
    Said(String),
    Failed(String),
    /// One of the user's files could not be written.
    #[cfg(desktop)]
    NotSaved(String),
    #[cfg(desktop)]
    Quit,
}

/// What the power, the time of day and the user's preferences ask of a wallpaper or a widget.
#[derive(Clone, Debug, PartialEq)]
pub struct Routine {
    pub pace: Pace,
    /// The share of its light to show.
    pub brightness: f32,
    /// Whether a wallpaper is one picture across all monitors.
    #[cfg(desktop)]
    pub spans: bool,
}

impl Message {
    /// A scene replaces the one that plays, and a picture or a drawing joins it. `as_target` says how the
    /// store is to know a scene's file.
    pub fn for_file(file: AssetFile, as_target: fn(AssetFile) -> Result<Target>) -> Self {
        if is_drawing(&file) {
            Self::for_picture(file).unwrap_or_else(|error| Self::Failed(error.to_string()))
        } else {
            as_target(file).map_or_else(|error| Self::Failed(error.to_string()), Self::Scene)
        }
    }

    fn for_picture(file: AssetFile) -> Result<Self> {
        let file = picture::without_metadata(file)?;
        if !picture::is_opaque(&file) {
            return Ok(Self::Drawing(file));
        }
        Ok(Self::Opaque { photograph: picture::as_photograph(file.clone())?, file })
    }
}
