//! What the command line decides about the window.

use crate::Shader;
use serde::{Deserialize, Serialize};

/// What kind of window it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Window,
    Widget,
    Screensaver,
}

/// A window's size and place, in physical pixels.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Placement {
    pub size: [u32; 2],
    pub position: Option<[i32; 2]>,
    pub fullscreen: bool,
}

/// How to open the window.
#[derive(Clone, Debug)]
pub struct Options {
    pub mode: Mode,
    pub placement: Placement,
    /// Whether its size is only a default, which should grow with the display's scale factor.
    pub size_is_logical: bool,
    pub monitor: Option<usize>,
    pub shader: Shader,
    /// `None` follows the display.
    pub fps: Option<f64>,
    /// `None` adapts.
    pub scale: Option<f32>,
    pub hint: bool,
}
