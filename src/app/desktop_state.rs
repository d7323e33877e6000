//! Where goolamp runs on a desktop besides its window. The panel shows a [`DesktopState`], and changes
//! it by a [`DesktopRequest`].

use crate::{
    settings::{choices, settings},
    store::SceneId,
};
use glam::UVec2;
use std::path::PathBuf;

/// How things stand.
#[derive(Clone, Default, PartialEq)]
pub struct DesktopState {
    pub has_wallpaper: bool,
    /// The scene that the wallpaper refers to, and its title, unless it shows another.
    pub wallpaper_scene: Option<(SceneId, String)>,
    pub has_screensaver: bool,
    /// Why this desktop can have no wallpaper or no screensaver, and what would do instead.
    pub no_wallpaper: Option<String>,
    pub no_screensaver: Option<String>,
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

choices! {
    /// How fast the wallpaper and the widget run.
    enum Pace {
        Full = "full",
        Slow = "slow",
        Stop = "stop",
    }
}

/// A scene must have time to load and fade in, which takes three seconds. The most is a year.
const MINUTES_EACH: std::ops::RangeInclusive<f64> = 0.05..=525_600.0;

settings! {
    /// What the wallpaper and the widget do by themselves.
    struct Preferences {
        /// Their pace on a battery.
        on_battery: Pace = Pace::Slow;
        /// Whether they dim at night.
        dims_at_night: bool = false;
        /// The hours at which the night starts and ends.
        night: UVec2 = UVec2::new(22, 7), 0.0..=24.0;
        /// Whether the wallpaper is one picture across all monitors.
        spans: bool = false;
        /// Whether the wallpaper goes round My scenes.
        goes_round: bool = false;
        /// The names of those that it leaves out.
        left_out: Vec<String> = Vec::new(), 0.0..=10_000.0;
        /// How long each shows.
        minutes_each: f64 = 15.0, MINUTES_EACH;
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
