//! Where goolamp runs on a desktop besides its window. The panel shows a [`DesktopState`], and changes
//! it by a [`DesktopRequest`].

use crate::store::SceneId;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// How things stand.
#[derive(Clone, Default, PartialEq)]
pub struct DesktopState {
    pub has_wallpaper: bool,
    /// The scene that the wallpaper refers to, and its title, unless it shows another.
    pub wallpaper_scene: Option<(SceneId, String)>,
    pub has_screensaver: bool,
    pub has_widget: bool,
    pub at_login: Option<AtLogin>,
    pub preferences: Preferences,
}

/// What can start when the user logs in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AtLogin {
    Wallpaper,
    Widget,
}

/// How fast the wallpaper and the widget run.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Pace {
    Full,
    Slow,
    Stop,
}

/// What the wallpaper and the widget do by themselves.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct Preferences {
    pub on_battery: Pace,
    pub dims_at_night: bool,
    /// The hours at which the night starts and ends.
    pub night: [u8; 2],
    /// Whether the wallpaper goes round the saved scenes.
    pub goes_round: bool,
    /// The names of the saved scenes that it leaves out.
    pub left_out: Vec<String>,
    /// How long each shows.
    pub minutes_each: f64,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            on_battery: Pace::Slow,
            dims_at_night: false,
            night: [22, 7],
            goes_round: false,
            left_out: Vec::new(),
            minutes_each: 15.0,
        }
    }
}

/// What the user can ask for. "This scene" is the one that plays.
#[derive(Clone, Debug, PartialEq)]
pub enum DesktopRequest {
    ShowInFolder(PathBuf),
    /// Shows this scene as the wallpaper, or stops the wallpaper.
    Wallpaper(bool),
    /// Makes this scene the screensaver's, or takes goolamp out of the screensavers.
    Screensaver(bool),
    StopWidget,
    AtLogin(Option<AtLogin>),
    Prefer(Preferences),
}
