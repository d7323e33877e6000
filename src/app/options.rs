//! What the command line decides about the window.

use crate::Shader;
use serde::{Deserialize, Serialize};

/// What kind of window it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Window,
    Widget,
    /// A window whose scene is kept for the screensaver.
    #[cfg(desktop)]
    SaverSettings,
}

/// A window's size and place, in physical pixels.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Placement {
    pub size: [u32; 2],
    pub position: Option<[i32; 2]>,
    pub fullscreen: bool,
    /// Whether a widget lets other windows cover it.
    #[serde(default)]
    pub is_coverable: bool,
}

impl Placement {
    /// Where a window of this kind first opens. The size is in logical pixels.
    pub fn usual(mode: Mode) -> Self {
        let size = if mode == Mode::Widget { [400, 560] } else { [1280, 720] };
        Self { size, position: None, fullscreen: false, is_coverable: false }
    }
}

/// Where the size in a [`Placement`] comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg(desktop)]
pub enum SizeSource {
    /// It is only a default, which grows with the display's scale factor and shrinks to fit.
    Usual,
    /// The last window had it, perhaps on a larger screen.
    Remembered,
    /// The user has asked for exactly this.
    Given,
}

/// How to open the window.
#[derive(Clone, Debug)]
pub struct Options {
    pub mode: Mode,
    pub placement: Placement,
    #[cfg(desktop)]
    pub size_source: SizeSource,
    #[cfg(desktop)]
    pub monitor: Option<usize>,
    pub shader: Shader,
    /// `None` follows the display.
    pub fps: Option<f64>,
    /// `None` adapts.
    pub scale: Option<f32>,
    pub hint: bool,
    pub listens: bool,
}
