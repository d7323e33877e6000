//! The jelly layer: soft bodies by position-based dynamics. docs/jelly.md has the method.

mod blob;
mod constraints;
mod contact;
#[cfg(feature = "app")]
mod controls;
mod frame;
mod gestures;
mod lattice;
#[cfg(desktop)]
mod looping;
mod neighbours;
mod pile;
mod ring;
mod settings;
mod snapshot;
mod start;
mod state;
mod step;
mod substep;
mod surroundings;
#[cfg(test)]
mod tests;

pub use frame::JellyFrame;
pub use settings::JellySettings;
pub use state::{JellyBlobState, JellyState};

use crate::{
    Key, Result,
    sim::{
        Activity, Context, Couplings, Grip, HitBounds, Layer, LiveLayer, Made, Pointer, Reply,
        Setup, Tool,
    },
};
use glam::DVec2;
use pile::Pile;
use surroundings::Surroundings;

/// The stream of the scene's random numbers that scatters a free grid.
const RANDOM_STREAM: u64 = 3;
/// The user is told when the listed blobs are shrunk by a factor below this.
const NOTICEABLE_SHRINK: f64 = 0.99;

/// Soft blobs that fall, pile up and can be pulled about.
#[derive(Clone, Debug)]
pub struct JellyLayer {
    settings: JellySettings,
    pile: Pile,
    notice: Option<String>,
}

impl JellyLayer {
    /// Starts it stepping again, after anything that could move it.
    pub fn wake(&mut self) {
        self.pile.wake();
    }

    /// The blobs as `simulate` prints them.
    pub fn state(&self) -> JellyState {
        self.pile.state()
    }
}

impl Layer for JellyLayer {
    type Settings = JellySettings;
    type Frame = JellyFrame;

    async fn start(settings: JellySettings, setup: &mut Setup) -> Result<Self> {
        let picture =
            setup.assets.picture(settings.picture.as_ref(), crate::picture::SCREEN_SIDE).await?;
        let random = setup.random(RANDOM_STREAM);
        let (pile, shrink) =
            Pile::start(&settings, picture.as_deref(), setup.half_extent, random).await?;
        let notice = (shrink < NOTICEABLE_SHRINK).then(|| {
            format!("the jelly is shrunk to {:.0}% of its size, to fit the picture", 100.0 * shrink)
        });
        Ok(Self { settings, pile, notice })
    }

    fn settings(&self) -> &JellySettings {
        &self.settings
    }

    fn restarts(&self, new: &JellySettings, reseeded: bool) -> bool {
        let old = &self.settings;
        reseeded
            || old.grid != new.grid
            || old.square_cells != new.square_cells
            || old.particles != new.particles
            || old.picture != new.picture
            || old.blobs != new.blobs
    }

    fn retune(&mut self, new: JellySettings, _: &Context<'_>) {
        if new.anchored != self.settings.anchored {
            self.pile.switch_arrangement(new.anchored);
        }
        self.settings = new;
        // Gravity, the shape or the water may have changed as well.
        self.wake();
    }

    fn restore(&mut self, before: Self, _: &Context<'_>) {
        self.pile = before.pile.without_grabs();
    }

    fn snapshot(&self, context: &Context<'_>) -> JellySettings {
        let mut saved = self.settings.clone();
        self.pile.list_in(&mut saved, context.palette);
        saved
    }

    fn frame(&self, context: &Context<'_>) -> Option<JellyFrame> {
        Some(self.pile.frame(context.tick_share, context.colors(), self.settings.material))
    }
}

impl LiveLayer for JellyLayer {
    fn sync(&mut self, _: &Context<'_>) {}

    fn tick(&mut self, context: &Context<'_>, couplings: &mut Couplings) {
        if context.ground_moves {
            self.wake();
        }
        let water = |solid| couplings.water.as_ref().filter(|surface| surface.solid == solid);
        let around = Surroundings {
            gravity: context.gravity.as_vec2(),
            shape: couplings.shape.as_ref(),
            water: water(false),
            ground: water(true),
        };
        self.pile.tick(&self.settings, &around);
        if self.pile.is_awake() {
            couplings.floaters.extend(self.pile.floaters());
        }
    }

    fn activity(&self, context: &Context<'_>) -> Activity {
        Activity { steps: self.pile.is_awake() || context.ground_moves, ..Activity::default() }
    }

    fn hit_bounds(&self, _: &Context<'_>) -> HitBounds {
        HitBounds::Everywhere
    }

    fn resize(&mut self, half_extent: DVec2) {
        self.pile.resize(half_extent, self.settings.anchored);
    }

    fn notices(&self) -> Vec<&str> {
        self.notice.as_deref().into_iter().collect()
    }

    fn tool(&self) -> Option<Tool> {
        Some(Tool::Jelly)
    }

    fn grab(&mut self, pointer: &Pointer, _: &Context<'_>) -> bool {
        self.pile.grab(pointer.id, pointer.position, &self.settings)
    }

    fn make(&mut self, pointer: &Pointer, _: &Context<'_>) -> Made {
        Made {
            grip: Grip::Grows,
            refusal: self.pile.make(pointer.id, pointer.position, &self.settings).err(),
        }
    }

    fn grow(&mut self, pointer: &Pointer, context: &Context<'_>) {
        self.pile.inflate(pointer.id, !context.is_running());
    }

    fn drag(&mut self, pointer: &Pointer, _: &Context<'_>) {
        self.pile.drag(pointer.id, pointer.position);
    }

    fn release(&mut self, pointer: &Pointer, context: &Context<'_>) {
        self.pile.release(pointer.id, pointer.throw(context.time), &self.settings);
    }

    fn beat(&mut self, strength: f32, _: &Context<'_>) {
        self.pile.bounce(strength);
    }

    fn pop(&mut self, position: DVec2, _: &Context<'_>) -> bool {
        self.pile.pop(position)
    }

    fn clear(&mut self) {
        self.pile.clear();
    }

    fn key(&mut self, key: Key, _: &Context<'_>) -> Reply {
        if key != Key::J {
            return Reply::Ignored;
        }
        self.settings.anchored = !self.settings.anchored;
        self.pile.switch_arrangement(self.settings.anchored);
        Reply::Done
    }
}
