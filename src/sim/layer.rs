//! What a layer is.

use super::{
    casting::Refusal,
    context::{Context, Setup},
    couplings::Couplings,
    pointer::{Grip, Pointer},
    stage::Area,
};
use crate::{Key, Result, settings::choices};
use glam::DVec2;

/// One kind of thing in the world, with the types that are its own. It holds its own table of
/// settings.
pub trait Layer: LiveLayer + Clone {
    /// Its table in a scene. For the panel, it implements `Controls`.
    type Settings;
    /// What the renderer needs to draw it. For clips, it implements `Looping`.
    type Frame;

    /// Starts it. Anything slow must [`pause`](crate::task::pause) first.
    fn start(
        settings: Self::Settings,
        setup: &mut Setup,
    ) -> impl Future<Output = Result<Self>> + Send;

    /// The settings in effect.
    fn settings(&self) -> &Self::Settings;

    /// Whether `new`, or a new seed, changes what it starts from, so that it cannot carry on.
    fn restarts(&self, new: &Self::Settings, reseeded: bool) -> bool;

    /// Takes settings under which it carries on. Nothing may jump.
    fn retune(&mut self, new: Self::Settings, context: &Context<'_>);

    /// Having restarted, takes what is worth keeping from the layer that it replaces.
    fn follow(&mut self, _old: Self, _context: &Context<'_>) {}

    /// Undoes gestures by going back to an earlier copy. The settings stay as they are.
    fn restore(&mut self, before: Self, context: &Context<'_>);

    /// Settings that start it as it is now.
    fn snapshot(&self, context: &Context<'_>) -> Self::Settings;

    /// What to draw now, if anything.
    fn frame(&self, context: &Context<'_>) -> Option<Self::Frame>;
}

/// What the world does to every layer in turn. A layer answers only the gestures that it has.
pub trait LiveLayer {
    /// Time has moved, or a rate or a setting has changed. Closed forms of time catch up here.
    fn sync(&mut self, context: &Context<'_>);

    /// One tick of motion. Layers tick from the back to the front.
    fn tick(&mut self, context: &Context<'_>, couplings: &mut Couplings);

    /// What it needs from time.
    fn activity(&self, context: &Context<'_>) -> Activity;

    /// The speed of its fastest part, in the world's units for a second of motion, if it can tell.
    #[cfg(feature = "app")]
    fn top_speed(&self, _context: &Context<'_>) -> f64 {
        f64::INFINITY
    }

    /// Starts its next step on another thread, if it has slow ones. That changes no result.
    #[cfg(feature = "app")]
    fn work_ahead(&mut self) {}

    /// Whether the next tick would have to wait for that thread.
    #[cfg(feature = "app")]
    fn would_wait(&self) -> bool {
        false
    }

    /// The picture has a new shape.
    fn resize(&mut self, half_extent: DVec2);

    /// Where a press can reach it.
    fn hit_bounds(&self, context: &Context<'_>) -> HitBounds;

    /// What it covers, if it is one thing that the user can carry about the picture.
    fn footprint(&self, _context: &Context<'_>) -> Option<Area> {
        None
    }

    /// The point of that to carry it by, if not just any will do.
    #[cfg(feature = "app")]
    fn handle(&self, _context: &Context<'_>) -> Option<glam::Vec2> {
        None
    }

    /// What the user should know about how it started.
    fn notices(&self) -> Vec<&str> {
        Vec::new()
    }

    /// Why it is not in a lamp's wax, if its settings say that it should be.
    fn cast_refusal(&self) -> Option<Refusal> {
        None
    }

    /// What `pointer` calls it, if a click can make more of it.
    fn tool(&self) -> Option<Tool> {
        None
    }

    /// Takes hold of whatever of it is under a new pointer, and says whether there is anything.
    fn grab(&mut self, _pointer: &Pointer, _context: &Context<'_>) -> bool {
        false
    }

    /// Makes something under a new pointer.
    fn make(&mut self, _pointer: &Pointer, _context: &Context<'_>) -> Made {
        Made { grip: Grip::Drags, refusal: None }
    }

    /// One tick of the world's time for its pointer that [grows](Grip::Grows) something.
    fn grow(&mut self, _pointer: &Pointer, _context: &Context<'_>) {}

    /// Its pointer has moved.
    fn drag(&mut self, _pointer: &Pointer, _context: &Context<'_>) {}

    /// Its pointer lets go.
    fn release(&mut self, _pointer: &Pointer, _context: &Context<'_>) {}

    /// Any pointer moves or is pressed here, whatever it holds.
    fn touch(&mut self, _position: DVec2, _pressed: bool, _context: &Context<'_>) {}

    /// A beat strikes, with a `strength` of about 1.
    fn beat(&mut self, _strength: f32, _context: &Context<'_>) {}

    /// The wheel or a pinch: looks `factor` times closer.
    fn zoom(&mut self, _factor: f64, _context: &Context<'_>) {}

    /// A right click: removes what is at `position`, and says whether there was anything.
    fn pop(&mut self, _position: DVec2, _context: &Context<'_>) -> bool {
        false
    }

    /// Removes all that clicks could have made.
    fn clear(&mut self) {}

    /// A key is pressed.
    fn key(&mut self, _key: Key, _context: &Context<'_>) -> Reply {
        Reply::Ignored
    }
}

choices! {
    /// What a click makes. With none named, the first whose layer is on.
    enum Tool {
        Goo = "goo",
        Wax = "wax",
        Jelly = "jelly",
        Lamp3d = "lamp3d",
    }
}

/// The outcome of [`LiveLayer::make`].
pub struct Made {
    pub grip: Grip,
    /// Why nothing came of it.
    pub refusal: Option<String>,
}

/// The part of the picture in which a layer takes presses. Outside all such parts, a widget lets a
/// click through to the window behind it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HitBounds {
    Everywhere,
    /// An upright strip between these two values of x, in the world's units.
    Strip {
        left: f32,
        right: f32,
    },
}

impl HitBounds {
    /// The smallest bounds that hold both.
    #[cfg(desktop)]
    pub fn union(self, other: Self) -> Self {
        match (self, other) {
            (Self::Strip { left, right }, Self::Strip { left: other_left, right: other_right }) => {
                Self::Strip { left: left.min(other_left), right: right.max(other_right) }
            }
            _ => Self::Everywhere,
        }
    }
}

/// The outcome of a key.
#[derive(PartialEq)]
pub enum Reply {
    Ignored,
    Done,
    /// Done, and this names what changed, since the picture may not show it.
    Says(String),
}

/// What a layer needs from time. With none of these, any length of it passes at once.
#[derive(Clone, Copy, Default)]
pub struct Activity {
    /// A tick of motion would change it.
    pub steps: bool,
    /// It changes as motion runs, without ticks.
    pub drifts: bool,
    /// It changes as the world's time runs, even when motion is stopped.
    pub settles: bool,
    /// The world's time at which it next changes by itself, though it stands still now.
    pub due: Option<f64>,
}
