//! Clips that come back to where they began. Each layer knows how it does: see `sim/looping/`.

use crate::{Frame, Result, World, sim::looping::LoopTime};

/// The length of a loop of which no layer asks more.
const USUAL_SECONDS: f64 = 8.0;
/// The share of a loop over which its end is blended into its start, and the longest that takes.
const SEAM_SHARE: f64 = 0.25;
const MAX_SEAM_SECONDS: f64 = 6.0;

/// A stretch of a world, turned into a loop.
#[derive(Clone)]
pub struct Loop {
    /// The world as it runs on, and as it was one loop earlier: in the seam that leads to the start.
    running: World,
    earlier: World,
    /// The world at the start, and its frame.
    first: World,
    start: Frame,
    seconds: f64,
    /// 0 if no layer needs one.
    seam_seconds: f64,
}

impl Loop {
    /// The length that suits `world`.
    pub fn natural_seconds(world: &World) -> f64 {
        let needs = world.layers().loop_needs(&world.context());
        needs.period.unwrap_or(needs.least_seconds.max(USUAL_SECONDS))
    }

    /// A loop of `seconds`. It starts where `world` is or, if any layer must be blended, one seam later.
    pub fn new(mut world: World, seconds: f64) -> Result<Self> {
        world.set(["look.hue_drift=0"])?;
        world.stop_time_of_day();
        let needs_seam = world.layers().loop_needs(&world.context()).needs_seam;
        let seam_seconds =
            if needs_seam { (SEAM_SHARE * seconds).min(MAX_SEAM_SECONDS) } else { 0.0 };
        let earlier = world.clone();
        world.advance_to(world.time() + seam_seconds);
        Ok(Self {
            first: world.clone(),
            start: world.frame(),
            running: world,
            earlier,
            seconds,
            seam_seconds,
        })
    }

    /// The frame `share` of the way round. Frames must be asked for in order.
    pub fn frame(&mut self, share: f64) -> Frame {
        let now = self.first.time() + share * self.seconds;
        let mut into_seam = 0.0;
        if self.seam_seconds > 0.0 {
            self.running.advance_to(now);
            into_seam = (1.0 - (1.0 - share) * self.seconds / self.seam_seconds).max(0.0);
        }
        let earlier = (into_seam > 0.0).then(|| {
            self.earlier.advance_to(now - self.seconds);
            self.earlier.frame().layers
        });
        let time = LoopTime {
            context: &self.first.context(),
            seconds: self.seconds,
            share,
            // Smoothstep, so that the blend starts and ends gently.
            seam_weight: (into_seam * into_seam * (3.0 - 2.0 * into_seam)) as f32,
        };
        let running = self.running.frame().layers;
        let layers =
            self.first.layers().loop_frames(&self.start.layers, running, earlier.as_ref(), time);
        Frame { layers, look: self.start.look.clone(), picture: self.start.picture.clone() }
    }
}
