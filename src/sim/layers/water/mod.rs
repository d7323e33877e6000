//! The water layer. docs/water.md has the method.

#[cfg(feature = "app")]
mod controls;
mod frame;
#[cfg(desktop)]
mod looping;
mod pond;
mod ripples;
mod settings;
mod slosh;
mod spray;
mod state;
mod surface;
mod waves;

pub use frame::{WaterFrame, WaterPictures};
pub use settings::{MAX_POINTS, WaterSettings};
pub use state::WaterState;
pub use surface::{Floater, Surface};

use crate::{
    Result,
    sim::{
        Activity, Context, Couplings, HitBounds, Layer, LiveLayer, Setup,
        clock::{Clock, TICK},
    },
};
use glam::DVec2;
use pond::Pond;

/// The longest side of the user's own textures.
const LARGEST_TILE: u32 = 1024;
/// Printed heights are rounded to one part in this, which hides the noise of an `f32`.
const PRINTED_SCALE: f64 = 1e7;

/// The water.
#[derive(Clone, Debug)]
pub struct WaterLayer {
    settings: WaterSettings,
    pond: Pond,
    pictures: WaterPictures,
    /// How far its maps have drifted along each axis, as motion runs.
    scroll: [Clock; 2],
}

impl WaterLayer {
    /// The surface at the world's `time`.
    pub fn surface(&self, time: f64) -> Surface {
        self.pond.surface(&self.settings, time, 0.0)
    }

    /// Whether the surface changes as motion runs.
    pub fn is_moving(&self, gravity: DVec2, lift: f64) -> bool {
        self.settings.amplitude * self.settings.speed > 0.0
            || self.settings.splash * lift != 0.0
            || self.pond.is_stirring(gravity.as_vec2())
    }

    /// The surface as `simulate` prints it.
    pub fn state(&self, context: &Context<'_>) -> WaterState {
        let heights = self.surface(context.time).heights;
        let point = |(index, height): (usize, &f32)| {
            let x = (2.0 * index as f64 / (heights.len() - 1) as f64 - 1.0) * context.half_extent.x;
            [x, (f64::from(*height) * PRINTED_SCALE).round() / PRINTED_SCALE]
        };
        WaterState { surface: heights.iter().enumerate().map(point).collect() }
    }
}

impl Layer for WaterLayer {
    type Settings = WaterSettings;
    type Frame = WaterFrame;

    async fn start(settings: WaterSettings, setup: &mut Setup) -> Result<Self> {
        let pictures = WaterPictures {
            map: setup.assets.picture(settings.map.as_ref(), LARGEST_TILE).await?,
            overlay: setup.assets.picture(settings.overlay.as_ref(), LARGEST_TILE).await?,
        };
        let pond = Pond::new(setup.half_extent, setup.random(4));
        Ok(Self { settings, pond, pictures, scroll: Default::default() })
    }

    fn settings(&self) -> &WaterSettings {
        &self.settings
    }

    fn restarts(&self, new: &WaterSettings, _: bool) -> bool {
        (&self.settings.map, &self.settings.overlay) != (&new.map, &new.overlay)
    }

    fn retune(&mut self, new: WaterSettings, _: &Context<'_>) {
        self.settings = new;
    }

    /// A restart only loads new pictures, so the motion carries on.
    fn follow(&mut self, old: Self, _: &Context<'_>) {
        self.pond = old.pond;
        self.scroll = old.scroll;
    }

    fn restore(&mut self, _: Self, _: &Context<'_>) {}

    fn snapshot(&self, _: &Context<'_>) -> WaterSettings {
        self.settings.clone()
    }

    fn frame(&self, context: &Context<'_>) -> Option<WaterFrame> {
        let lag = (1.0 - context.tick_share) * TICK as f32;
        let drift = DVec2::from(self.scroll.map(|clock| clock.at(context.motion)));
        Some(WaterFrame {
            heights: self.pond.surface(&self.settings, context.time, lag).heights,
            settings: self.settings.clone(),
            drift: drift.rem_euclid(DVec2::splat(WaterFrame::DRIFT_PERIOD)).as_vec2(),
            pictures: self.pictures.clone(),
            spray: self.pond.spray(&self.settings, lag),
        })
    }
}

impl LiveLayer for WaterLayer {
    fn sync(&mut self, context: &Context<'_>) {
        self.pond.wave_clock.set_rate(context.time, context.motion_rate * self.settings.speed);
        for (clock, rate) in self.scroll.iter_mut().zip(self.settings.scroll.to_array()) {
            clock.set_rate(context.motion, rate);
        }
    }

    fn tick(&mut self, context: &Context<'_>, couplings: &mut Couplings) {
        if let Some(surface) = &couplings.water {
            let splash = self.settings.splash as f32;
            for floater in &couplings.floaters {
                self.pond.disturb(surface, floater, splash);
            }
            self.pond.heave(splash * context.lift as f32);
            self.pond.tick(surface, context.gravity.as_vec2());
        }
    }

    fn activity(&self, context: &Context<'_>) -> Activity {
        Activity {
            due: None,
            steps: self.settings.splash * context.lift != 0.0
                || self.pond.is_stirring(context.gravity.as_vec2()),
            drifts: true,
            settles: false,
        }
    }

    fn hit_bounds(&self, _: &Context<'_>) -> HitBounds {
        HitBounds::Everywhere
    }

    fn resize(&mut self, half_extent: DVec2) {
        self.pond.half_width = half_extent.x as f32;
    }

    fn beat(&mut self, strength: f32, _: &Context<'_>) {
        self.pond.strike(strength);
    }

    fn touch(&mut self, position: DVec2, pressed: bool, context: &Context<'_>) {
        if context.is_running() {
            self.pond.touch(&self.surface(context.time), position.as_vec2(), pressed);
        }
    }
}
