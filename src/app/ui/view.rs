//! What the panel and the bar show.

use crate::{
    app::options::{Mode, Options},
    player::Player,
    scene::Settings,
};
use std::time::Duration;

/// The player and its window, at one moment.
#[derive(Default)]
pub struct View {
    pub settings: Settings,
    pub scene_name: String,
    pub frame_time: Duration,
    pub scale: f32,
    pub is_running: bool,
    pub listens: bool,
    pub is_widget: bool,
    pub is_on_top: bool,
}

impl View {
    /// Of `player`, whose frames take `frame_time` at `scale`.
    pub fn new(player: &Player, options: &Options, frame_time: Duration, scale: f32) -> Self {
        Self {
            settings: player.settings(),
            scene_name: player.origin().name.clone(),
            frame_time,
            scale,
            is_running: player.world().is_running(),
            listens: options.listens,
            is_widget: options.mode == Mode::Widget,
            is_on_top: !options.placement.is_coverable,
        }
    }
}
