//! What the sheets and the bar show.

use crate::{
    app::{
        desktop_state::DesktopState,
        driver::Overlay,
        options::{Mode, Options},
        platform::Surroundings,
    },
    scene::Settings,
    sim::layers::LayerId,
    store::{Catalog, Origin},
};
use glam::Vec2;
use std::{sync::Arc, time::Duration};

/// The thing that is picked.
#[derive(Clone, Copy)]
pub struct Picked {
    pub layer: LayerId,
    /// Its top left and bottom right, as shares of the picture.
    pub corners: [Vec2; 2],
    /// The point to carry it by, if not just any will do.
    pub handle: Option<Vec2>,
    pub can_be_removed: bool,
}

/// The player, its window and its desktop, at one moment.
#[derive(Default)]
pub struct View {
    pub settings: Settings,
    pub origin: Origin,
    pub catalog: Arc<Catalog>,
    pub desktop: Arc<DesktopState>,
    /// The window's, in pixels.
    pub size: [u32; 2],
    /// The blobs of goo that show.
    pub population: u32,
    pub frame_time: Duration,
    pub scale: f32,
    pub is_running: bool,
    /// Whether another scene is about to take this one's place.
    pub is_opening: bool,
    pub can_undo: bool,
    pub can_redo: bool,
    pub listens: bool,
    pub is_widget: bool,
    /// `None` where a window has no say in that.
    pub is_on_top: Option<bool>,
    pub surroundings: Surroundings,
    /// The top left and bottom right of a control that the scene draws, as shares of the picture.
    pub control_corners: Option<[Vec2; 2]>,
    /// Whether the scene has a clock.
    pub tells_time: bool,
    /// In seconds since midnight.
    pub time_of_day: f64,
    /// The seconds that a countdown has left, and those of all of it.
    pub countdown: Option<[f64; 2]>,
    pub picked: Option<Picked>,
    /// The layers that stay in front of the lamp though they should be in its wax, and why.
    pub cast_refusals: Vec<(LayerId, &'static str)>,
}

impl View {
    /// Of `frame`, in a window of `size`.
    pub fn new(
        frame: &Overlay<'_>,
        options: &Options,
        surroundings: Surroundings,
        size: [u32; 2],
    ) -> Self {
        let Overlay { player, frame_time, scale, .. } = *frame;
        let context = player.world().context();
        let picked = player.world().picked().map(|(layer, corners)| {
            let can_be_removed = player.world().without(player.settings(), layer).is_some();
            Picked { layer, corners, handle: player.world().picked_handle(), can_be_removed }
        });
        Self {
            time_of_day: context.wall.of_day(context.time),
            countdown: player.world().countdown(),
            picked,
            settings: player.settings(),
            origin: player.origin().clone(),
            catalog: Arc::default(),
            desktop: Arc::default(),
            size,
            population: player.world().population(),
            frame_time,
            scale,
            is_running: player.world().is_running(),
            is_opening: player.is_opening(),
            can_undo: player.can_undo(),
            can_redo: player.can_redo(),
            listens: options.listens,
            is_widget: options.mode == Mode::Widget,
            is_on_top: surroundings.sets_levels.then_some(!options.placement.is_coverable),
            surroundings,
            control_corners: player.world().control_corners(),
            tells_time: player.world().tells_time(),
            cast_refusals: player.world().cast_refusals(),
        }
    }
}
