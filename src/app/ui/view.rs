//! What the sheets and the bar show.

use crate::{
    World,
    app::{
        desktop_state::DesktopState,
        driver::Overlay,
        options::{Mode, Options},
        platform::Surroundings,
    },
    scene::Settings,
    sim::Layer,
    store::{Catalog, Origin},
};
use glam::Vec2;
use std::{sync::Arc, time::Duration};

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
    pub can_undo: bool,
    pub can_redo: bool,
    pub listens: bool,
    pub is_widget: bool,
    /// `None` where a window has no say in that.
    pub is_on_top: Option<bool>,
    pub surroundings: Surroundings,
    /// The top left and bottom right of the stick, if one shows, as shares of the picture.
    pub stick: Option<[Vec2; 2]>,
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
        Self {
            settings: player.settings(),
            origin: player.origin().clone(),
            catalog: Arc::default(),
            desktop: Arc::default(),
            size,
            population: player.world().layers().goo.as_ref().map_or(0, |goo| goo.count()),
            frame_time,
            scale,
            is_running: player.world().is_running(),
            can_undo: player.can_undo(),
            can_redo: player.can_redo(),
            listens: options.listens,
            is_widget: options.mode == Mode::Widget,
            is_on_top: surroundings.sets_levels.then_some(!options.placement.is_coverable),
            surroundings,
            stick: stick_corners(player.world()),
        }
    }
}

fn stick_corners(world: &World) -> Option<[Vec2; 2]> {
    let context = world.context();
    let stick = world.layers().stick.as_ref()?.frame(&context)?;
    let extent = 2.0 * context.half_extent.as_vec2();
    let centre = stick.centre * Vec2::new(1.0, -1.0);
    Some([-stick.radius, stick.radius].map(|reach| (centre + reach) / extent + 0.5))
}
