//! The goo layer: blobs that blend, each a closed form of time. docs/goo.md has the method.

mod blob;
mod blobs;
mod character;
#[cfg(feature = "app")]
mod controls;
mod eyes;
mod frame;
#[cfg(desktop)]
mod looping;
mod settings;
mod snapshot;
mod state;
#[cfg(test)]
mod tests;
mod upkeep;

pub use frame::{GooFrame, INTERSECTS, MIN_BLEND, SUBTRACTS, Slot};
pub use settings::{GooSettings, SLOTS};
pub use state::{GooBlobState, GooState};

use crate::{
    Key, Result,
    settings::Choice,
    sim::{
        Activity, Context, Couplings, Grip, HitBounds, Layer, LiveLayer, Made, Pointer, Reply,
        Setup, Tool,
    },
};
use blobs::Blobs;
use glam::DVec2;

/// The goo.
#[derive(Clone, Debug)]
pub struct GooLayer {
    settings: GooSettings,
    blobs: Blobs,
    /// Each pointer that holds a new blob, and that blob's id.
    held: Vec<(u64, u64)>,
}

impl GooLayer {
    /// Whether it runs: `goo.moving` can hold it while other layers go on.
    pub fn is_moving(&self, frozen: bool) -> bool {
        !frozen && self.settings.moving
    }

    /// How many blobs are staying, apart from the character.
    #[cfg(feature = "app")]
    pub fn count(&self) -> u32 {
        self.blobs.count()
    }

    /// Sets `goo.moving`, as Space does.
    pub fn set_moving(&mut self, moving: bool) {
        self.settings.moving = moving;
    }

    /// The blobs as `simulate` prints them.
    pub fn state(&self, context: &Context<'_>) -> GooState {
        self.blobs.state(self.is_moving(context.frozen))
    }

    /// The id of the blob that `pointer` holds.
    fn held_by(&self, pointer: &Pointer) -> Option<u64> {
        self.held.iter().find(|(id, _)| *id == pointer.id).map(|(_, blob)| *blob)
    }
}

impl Layer for GooLayer {
    type Settings = GooSettings;
    type Frame = GooFrame;

    async fn start(settings: GooSettings, setup: &mut Setup) -> Result<Self> {
        let blobs = Blobs::new(&settings, setup.half_extent, setup.time, setup.random(1));
        Ok(Self { settings, blobs, held: Vec::new() })
    }

    fn settings(&self) -> &GooSettings {
        &self.settings
    }

    fn restarts(&self, new: &GooSettings, reseeded: bool) -> bool {
        let old = &self.settings;
        reseeded
            || (old.random, old.random_radius, &old.blobs)
                != (new.random, new.random_radius, &new.blobs)
    }

    fn retune(&mut self, new: GooSettings, _: &Context<'_>) {
        self.settings = new;
        self.blobs.fill(&self.settings, true);
    }

    fn restore(&mut self, before: Self, _: &Context<'_>) {
        self.blobs.restore(&before.blobs);
    }

    fn snapshot(&self, context: &Context<'_>) -> GooSettings {
        let blobs = self.blobs.listed(context.palette);
        GooSettings { blobs, random: 0, ..self.settings }
    }

    fn frame(&self, context: &Context<'_>) -> Option<GooFrame> {
        Some(self.blobs.frame(&self.settings, context.look, context.colors()))
    }
}

impl LiveLayer for GooLayer {
    fn sync(&mut self, context: &Context<'_>) {
        self.blobs.advance_to(context.time);
        self.blobs.pulse = context.pulse;
        self.blobs.set_character(context.steering.is_some());
        let rate = if self.settings.moving { context.motion_rate } else { 0.0 };
        self.blobs.clock.set_rate(context.time, rate);
    }

    fn tick(&mut self, context: &Context<'_>, _: &mut Couplings) {
        if self.is_moving(context.frozen) {
            if let Some(stick) = context.steering {
                self.blobs.steer(stick, &self.settings);
            }
            self.blobs.shed(&self.settings);
        }
    }

    fn activity(&self, context: &Context<'_>) -> Activity {
        Activity {
            due: None,
            steps: context.steering.is_some() || (self.settings.moving && self.blobs.is_shedding()),
            drifts: false,
            settles: self.blobs.is_animating(),
        }
    }

    fn hit_bounds(&self, _: &Context<'_>) -> HitBounds {
        HitBounds::Everywhere
    }

    fn resize(&mut self, half_extent: DVec2) {
        self.blobs.resize(half_extent);
        self.blobs.fill(&self.settings, true);
    }

    fn tool(&self) -> Option<Tool> {
        Some(Tool::Goo)
    }

    fn make(&mut self, pointer: &Pointer, _: &Context<'_>) -> Made {
        let blob = self.blobs.press(pointer.position, pointer.shift, &self.settings);
        self.held.push((pointer.id, blob));
        // Its growth is a closed form, and needs no ticks.
        Made { grip: Grip::Drags, refusal: None }
    }

    fn drag(&mut self, pointer: &Pointer, _: &Context<'_>) {
        if let Some(blob) = self.held_by(pointer) {
            self.blobs.drag(blob, pointer.position);
        }
    }

    fn release(&mut self, pointer: &Pointer, context: &Context<'_>) {
        if let Some(blob) = self.held_by(pointer) {
            self.blobs.release(blob, pointer.throw(context.time), &self.settings);
            self.held.retain(|(id, _)| *id != pointer.id);
        }
    }

    fn pop(&mut self, position: DVec2, context: &Context<'_>) -> bool {
        self.blobs.pop(position, &self.settings, context.look)
    }

    fn clear(&mut self) {
        self.blobs.clear();
    }

    fn key(&mut self, key: Key, _: &Context<'_>) -> Reply {
        if key != Key::N {
            return Reply::Ignored;
        }
        self.settings.shape = self.settings.shape.next();
        Reply::Says(format!("new goo: {}", self.settings.shape.word()))
    }
}
