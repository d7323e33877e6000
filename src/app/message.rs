//! What reaches a host from outside its event loop.

use super::home::{Home, Pace};
use crate::{Command, Result, asset::AssetFile, picture, player::Origin, scene::is_drawing};
use std::{path::PathBuf, sync::Arc};

/// What another thread, or the page, has to say.
pub enum Message {
    /// Some of the player's work is done.
    Loaded,
    /// A file that the user opened, by what it should become.
    Scene(AssetFile),
    Drawing(AssetFile),
    Photograph(AssetFile),
    /// What has been done in one of the page's input elements.
    #[cfg(target_family = "wasm")]
    Typed(super::ui::fields::Typed),
    /// The browser has taken the canvas's WebGL context away.
    #[cfg(target_family = "wasm")]
    ContextLost,
    /// From a gamepad, or from what is heard.
    Input(Command),
    /// The scene has no name to be saved under.
    NeedsName,
    /// The scene from `old` has been saved or renamed.
    Moved {
        old: Origin,
        new: Origin,
        is_saved: bool,
    },
    Home(Arc<Home>),
    Routine(Routine),
    /// A screen reader has started and wants the whole interface, or asks for something to be done.
    ScreenReader(Option<egui::accesskit::ActionRequest>),
    Said(String),
    Failed(String),
    /// One of the user's files could not be written.
    NotSaved(String),
    Quit,
}

/// What the power, the time of day and the user's preferences ask of a wallpaper or a widget.
#[derive(Clone, Debug, PartialEq)]
pub struct Routine {
    pub pace: Pace,
    /// The share of its light to show.
    pub brightness: f32,
    /// The scene that a wallpaper should show, if not the one that it started with.
    pub scene: Option<PathBuf>,
}

impl Message {
    /// A scene replaces the one that plays, a photograph becomes its background, and a drawing joins it.
    pub fn for_file(file: Result<AssetFile>) -> Self {
        match file {
            Ok(file) if picture::is_photograph(&file) => Self::Photograph(file),
            Ok(file) if is_drawing(&file) => Self::Drawing(file),
            Ok(file) => Self::Scene(file),
            Err(error) => Self::Failed(error.to_string()),
        }
    }
}
